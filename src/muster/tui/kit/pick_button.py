"""A form's field for choosing from a list that is too long for a dropdown."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.widgets import Button

from muster.text import joined
from muster.tui.kit.buttons import FlatButton
from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import styled


class PickButton(FlatButton):
    """Shows what is chosen. Pressed, it opens a list in which choosing a thing again takes it away."""

    def __init__(
        self,
        title: str,
        offered: Mapping[str, tuple[str, str]],
        value: Sequence[str] = (),
        *,
        several: bool = True,
        changed: Callable[[Sequence[str]], object] = lambda value: None,
    ) -> None:
        """`offered` has a label and a note for each key."""
        super().__init__("")
        self._title, self._offered, self._several, self._changed = title, offered, several, changed
        self.value = tuple(value)

    @property
    def value(self) -> tuple[str, ...]:
        return self._value

    @value.setter
    def value(self, keys: tuple[str, ...]) -> None:
        self._value = keys
        names = joined(*(self._offered[key][0] for key in keys))
        count = f"{len(keys)}: " if len(keys) > 1 else ""
        self.label = styled(f"{count}{names or 'Nobody'}  (Enter changes it)")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self.screen.is_active:
            keys = dict.fromkeys([*self.value, *self._offered])
            self.app.push_screen(Menu(self._title, map(self._choice, keys)))

    def _choice(self, key: str) -> Choice:
        label, note = self._offered[key]
        if key in self.value:
            return pick(f"✓ {label}", partial(self._toggle, key), note, "Chosen. Enter takes them out again.")
        return pick(label, partial(self._toggle, key), note, "Enter chooses them.")

    def _toggle(self, key: str) -> None:
        others = tuple(each for each in self.value if each != key and self._several)
        self.value = others if key in self.value else (*others, key)
        self._changed(self.value)
