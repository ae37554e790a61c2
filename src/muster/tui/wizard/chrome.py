"""What surrounds every step: the bar of steps, the points left, and the lines that say what is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message

from muster.character.drafting.draft import WizardStep
from muster.character.model.character import POOLS, Character
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import ACCENT, FAINT, HEADING, MUTED, WARNING, TextLine, clickable, styled, wrapped

Standing = Literal["ahead", "seen", "to do", "upset"]
_MOST_HINTED_LINES = 3


class Stop(NamedTuple):
    step: WizardStep
    title: str
    short: str
    standing: Standing


class StepBar(Canvas):
    """The steps' names over a track. A click on either goes to the step."""

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        step: WizardStep

    def __init__(self) -> None:
        super().__init__()
        self._stops: Sequence[Stop] = ()
        self._current: WizardStep | None = None
        self._hovered: str | None = None

    def show(self, stops: Sequence[Stop], current: WizardStep | None) -> None:
        self._stops, self._current = stops, current
        self.paint(partial(_bar, stops, current, self._hovered))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event.style.meta.get("key"))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, step: str | None) -> None:
        if step != self._hovered:
            self._hovered = step
            self.show(self._stops, self._current)

    def on_click(self, event: events.Click) -> None:
        if step := event.style.meta.get("key"):
            self.post_message(self.Chosen(step))


def _bar(stops: Sequence[Stop], current: WizardStep | None, hovered: str | None, width: int) -> list[Content]:
    names = [stop.title for stop in stops]
    if len(" ".join(names)) > width:
        names = [stop.short for stop in stops]
    spare = max(0, width - len(" ".join(names)))
    labels, track = [], []
    for place, (stop, name) in enumerate(zip(stops, names, strict=True)):
        room = len(name) + spare * (place + 1) // len(stops) - spare * place // len(stops)
        style = {"ahead": MUTED, "seen": "", "to do": "", "upset": WARNING}[stop.standing]
        if stop.step == current:
            style = HEADING
        label = styled(name.center(room), style)
        labels.append(clickable(label.stylize("on $panel") if stop.step == hovered else label, stop.step))
        track.append(clickable(_track(stop.standing, stop.step == current, room), stop.step))
    return [Content(" ").join(line).truncate(width) for line in (labels, track)]


def _track(standing: Standing, is_current: bool, width: int) -> Content:
    line = "▀" if is_current else "━"
    if standing == "upset":
        return styled(" ! ".center(width, line), f"bold {WARNING}")
    if standing == "to do" and not is_current:
        return styled(" ? ".center(width, "─"), MUTED)
    if standing == "ahead":
        return styled("─" * width, FAINT)
    return styled(line * width, ACCENT if is_current else "$primary")


def points_left(character: Character, step: WizardStep, width: int) -> list[Content]:
    parts = []
    for pool in POOLS:
        left = character.unspent(pool)
        amount = styled(left, "bold" if left else MUTED)
        if left < 0:
            amount = styled(f"{-left} over", f"bold {WARNING}")
        parts.append(Content.assemble((f"{pool.title()} ", HEADING if pool == step else MUTED), amount))
    line = Content("  ").join(parts)
    leads = (lead for lead in ("Points left:  ", "Left: ") if len(lead) + line.cell_length <= width)
    line = styled(next(leads, ""), MUTED) + line
    return [line.pad_left(max(0, width - line.cell_length)).truncate(width)]


def notice(lines: Sequence[TextLine], hint: str, most: int, width: int) -> list[Content]:
    """The lines under a step. The hint gives way to anything that needs the room."""
    shown, hinted = wrapped(lines, width), wrapped([styled(hint, MUTED)], width)
    if not shown or len(shown) + len(hinted) <= _MOST_HINTED_LINES:
        return shown + hinted
    if len(shown) > most:
        return [*shown[: most - 1], styled("… and more: F1 or ? shows it all.", MUTED)]
    return shown
