"""The widgets that forms are made of, where the stock ones will not do."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import Button, Checkbox, Input, OptionList, Select, TextArea

from muster.errors import InputError
from muster.files import typed_path
from muster.search import Index
from muster.text import clean_text
from muster.tui.kit.buttons import FlatButton
from muster.tui.kit.text import styled

_LONGEST_PATH = 4000


class Dropdown(Select[int], inherit_bindings=False):
    """A `Select` that leaves Up and Down to the form, to move between fields."""

    BINDINGS = [
        Binding("enter,space", "show_overlay", "List the choices", show=False),
        Binding("left", "cycle(-1)", "The choice before", show=False),
        Binding("right", "cycle(1)", "The next choice", show=False),
        Binding("tab,ctrl+s", "take_highlighted", show=False),
    ]

    def __init__(self, labels: list[str], at: int = 0, id: str | None = None) -> None:
        super().__init__(_numbered(labels), value=at, allow_blank=False, compact=True, id=id)
        self.labels = labels

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take_highlighted" or self.expanded

    def action_take_highlighted(self) -> None:
        """Leaving an open list would drop the choice that the user is looking at."""
        self.query_one(OptionList).action_select()

    def action_cycle(self, by: int) -> None:
        self.value = ((self.selection or 0) + by) % len(self.labels)


def _numbered(labels: list[str]) -> list[tuple[Text, int]]:
    # Typing in an open `Select` finds Rich's `Text`, but not Textual's `Content`.
    return [(Text(label), number) for number, label in enumerate(labels)]


class Tick(Checkbox):
    """A stock checkbox tells on from off by colour alone."""

    BINDINGS = [Binding("left,right", "toggle_button", "Yes or no", show=False)]

    def __init__(self, label: str, value: bool = False, id: str | None = None) -> None:
        super().__init__(styled(label), value, compact=True, id=id)

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "✓" if self.value else " "


class ProseBox(TextArea):
    """At its first and last line, it leaves Up and Down to the form."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cursor_up" and not parameters:
            return not self.navigator.is_first_wrapped_line(self.cursor_location)
        if action == "cursor_down" and not parameters:
            return not self.navigator.is_last_wrapped_line(self.cursor_location)
        return True


class FollowingDropdown(Dropdown):
    """What the user last chose, or else a choice of the same kind, is chosen again whenever it is on offer."""

    def __init__(self, kind_of: Callable[[Any], Hashable]) -> None:
        super().__init__([""])
        self._kind_of = kind_of
        self._choices: Mapping[str, Any] = {"": None}
        self._offered_at = 0
        self._wanted: Hashable = None

    def read(self) -> Any:
        return list(self._choices.values())[self.selection or 0]

    def offer(self, choices: Mapping[str, Any]) -> None:
        if self.selection != self._offered_at:
            self._offered_at, self._wanted = self.selection or 0, self._kind_of(self.read())
        if choices != self._choices:
            kinds = [self._kind_of(value) for value in choices.values()]
            self._choices, self.labels = choices, list(choices)
            self.set_options(_numbered(self.labels))
            self.value = self._offered_at = kinds.index(self._wanted) if self._wanted in kinds else 0
            self.mutate_reactive(type(self).value)  # The same place may have another label now.


class NameSuggester(Suggester):
    """Completes a name, but never with another than the one that Enter would take."""

    def __init__(self, index: Index, likely: Iterable[str] = ()) -> None:
        super().__init__(case_sensitive=False)
        self._index, self._likely = index, tuple(likely)

    async def get_suggestion(self, value: str) -> str | None:
        meant = self._index.find(value)
        names = [meant] if meant else [*self._likely, *self._index.names]
        return next((name for name in names if name.casefold().startswith(value)), None)


class NameBox(Input):
    async def on_click(self, event: events.Click) -> None:
        """A click on the suggestion accepts it, as → does."""
        offset = event.get_content_offset(self)
        suggestion = await self.suggester.get_suggestion(self.value.casefold()) if self.suggester else None
        if self.value and offset and suggestion and len(self.value) <= offset.x < len(suggestion):
            self.value, self.cursor_position = suggestion, len(suggestion)


class PathInput(Horizontal):
    BINDINGS = [Binding("ctrl+o", "browse", "Browse for the file", show=False)]

    def __init__(self, value: str, hint: str, *, to_save: bool) -> None:
        super().__init__()
        self.box = Input(value, placeholder=hint, compact=True)
        self._to_save = to_save

    def compose(self) -> ComposeResult:
        yield self.box
        yield FlatButton("Browse…")

    @property
    def text(self) -> str:
        return clean_text(self.box.value.strip(), _LONGEST_PATH)

    def read(self) -> Path | None:
        return typed_path(self.text) if self.text else None

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.action_browse()

    def action_browse(self) -> None:
        from muster.tui.kit.file_pickers import OpenPicker, SavePicker

        if self.screen.is_active:
            # The picker's suggestions take what is typed as a pattern, and crash on one such as akiko*.
            picker = SavePicker if self._to_save else OpenPicker
            self.app.push_screen(picker(self._nearest_folder(), suggest_completions=False), self._picked)

    def _nearest_folder(self) -> Path:
        try:
            typed = (self.read() or Path()).absolute()
        except InputError:
            return Path()
        return next(filter(os.path.isdir, [typed, *typed.parents]), Path())

    def _picked(self, path: Path | None) -> None:
        if path:
            self.box.value = str(path)
        self.box.focus()
