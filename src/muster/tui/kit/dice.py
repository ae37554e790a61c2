"""Dice that are seen to fall."""

from collections.abc import Sequence

from textual.content import Content
from textual.message import Message
from textual.timer import Timer

from muster.dice import Throw
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import HEADING, MUTED, styled

_PIPS = {
    0: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
# What passes while they tumble is for show, and so takes nothing from the seeded dice.
_PASSING = (3, 6, 2, 5, 1, 4, 6, 2, 4, 1, 5)
_FRAME_SECONDS = 0.07
_FIRST_LANDS, _FRAMES_BETWEEN = 7, 3


def dropped_die(faces: Sequence[int], throw: Throw) -> int | None:
    """The place of the die that does not count."""
    if len(faces) < 3:
        return None
    unwanted = min(faces) if throw.keep == "highest" else max(faces)
    return max(place for place, face in enumerate(faces) if face == unwanted)


def kept_sum(faces: Sequence[int], throw: Throw) -> str:
    dropped = dropped_die(faces, throw)
    kept = [str(face) for place, face in enumerate(faces) if place != dropped]
    return f"{' + '.join(kept)} = {throw.total(faces)}"


def _die(face: int, *, is_dim: bool) -> list[Content]:
    if is_dim:
        return [styled(line, MUTED) for line in ("╭┄┄┄┄┄┄┄╮", *(f"┆ {pips} ┆" for pips in _PIPS[face]), "╰┄┄┄┄┄┄┄╯")]
    rows = [Content.assemble("│ ", (pips, HEADING), " │") for pips in _PIPS[face]]
    return [styled("╭───────╮"), *rows, styled("╰───────╯")]


def dice_lines(faces: Sequence[int], dimmed: Sequence[int | None] = ()) -> list[Content]:
    """Draw dice. A face of 0 is a die not yet thrown."""
    dice = [_die(face, is_dim=place in dimmed) for place, face in enumerate(faces)]
    return [Content(" ").join(row) for row in zip(*dice, strict=True)]


class DiceTray(Canvas):
    """Dice that tumble. Its screen should call `land` on any key while it `is_tumbling`."""

    DEFAULT_CSS = "DiceTray { width: 29; height: 5; }"

    class Landed(Message):
        pass

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._faces: Sequence[int] = ()
        self._throw = Throw(2)
        self._frame = 0
        self._timer: Timer | None = None

    @property
    def is_tumbling(self) -> bool:
        return self._timer is not None

    def show(self, faces: Sequence[int], throw: Throw) -> None:
        """Show dice at rest. With no faces, they wait to be thrown."""
        self.paint(lambda width: dice_lines(faces or [0] * throw.size, [dropped_die(faces, throw)]))

    def tumble(self, faces: Sequence[int], throw: Throw) -> None:
        self._faces, self._throw, self._frame = faces, throw, 0
        if self._timer is None:
            self._timer = self.set_interval(_FRAME_SECONDS, self._turn)
        if self.app.animation_level == "none":
            self.land()

    def _turn(self) -> None:
        self._frame += 1
        landed = max(0, (self._frame - _FIRST_LANDS) // _FRAMES_BETWEEN + 1)
        if landed >= len(self._faces):
            self.land()
            return
        rolling = range(landed, len(self._faces))
        faces = [*self._faces[:landed], *(_PASSING[(self._frame + 4 * place) % len(_PASSING)] for place in rolling)]
        self.paint(lambda width: dice_lines(faces))

    def land(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None
            self.show(self._faces, self._throw)
            self.post_message(self.Landed())
