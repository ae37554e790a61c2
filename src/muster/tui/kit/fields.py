"""The fields of a form: the widget for each, and how what was typed is read."""

import datetime
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Select, TextArea

from muster.errors import InputError
from muster.files import typed_path
from muster.rules.schema.base import LONGEST_NAME, LONGEST_NOTE
from muster.search import Index
from muster.session.dates import parse_date
from muster.text import clean_text
from muster.tui.kit.buttons import FlatButton
from muster.tui.kit.numbers import NumberBox
from muster.tui.kit.text import styled

Values = dict[str, Any]


class Dropdown(Select[int], inherit_bindings=False):
    """A `Select` that leaves Up and Down to the form, to move between fields."""

    BINDINGS = [
        Binding("enter,space", "show_overlay", "List the choices", show=False),
        Binding("left", "cycle(-1)", "The choice before", show=False),
        Binding("right", "cycle(1)", "The next choice", show=False),
    ]

    def __init__(self, labels: list[str], at: int = 0, id: str | None = None) -> None:
        super().__init__(_numbered(labels), value=at, allow_blank=False, compact=True, id=id)
        self.labels = labels

    def offer(self, labels: list[str], at: int) -> None:
        self.labels = labels
        self.set_options(_numbered(labels))
        self.value = at
        self.mutate_reactive(type(self).value)  # The same place may have another label now.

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


@dataclass
class Field:
    key: str
    label: str
    widget: Widget
    read: Callable[[], Any]
    """Raises `InputError`."""
    about: str = ""
    applies: Callable[[Values], object] | None = None

    def when(self, applies: Callable[[Values], object]) -> "Field":
        """Show the field only while this holds of the form's dropdowns and ticks. While hidden, its value is None."""
        return replace(self, applies=applies)

    @property
    def entry(self) -> Any:
        """What is in the widget, unread."""
        widget = self.widget.box if isinstance(self.widget, PathInput) else self.widget
        return widget.text if isinstance(widget, TextArea) else getattr(widget, "value", None)


def typed(
    key: str, label: str, read: Callable[[str], Any], value: object = "", about: str = "", hint: str = ""
) -> Field:
    widget = Input("" if value is None else str(value), placeholder=hint, compact=True)
    return Field(key, label, widget, lambda: read(widget.value.strip()), about)


def line(key: str, label: str, value: str = "", about: str = "", *, required: bool = False, hint: str = "") -> Field:
    def read(text: str) -> str:
        if required and not text:
            raise InputError("It is empty.", "Fill it in.")
        return clean_text(text, LONGEST_NAME)

    return typed(key, label, read, value, about, hint)


def comma_list(key: str, label: str, value: Iterable[str] = (), about: str = "") -> Field:
    before = tuple(value)

    def read(text: str) -> tuple[str, ...]:
        if text == ", ".join(before):
            return before  # An item from a file may itself hold a comma.
        return tuple(dict.fromkeys(clean_text(item, LONGEST_NAME) for item in text.split(",") if item.strip()))

    return typed(key, label, read, ", ".join(before), about or "With commas between them.")


def prose(key: str, label: str, value: str = "", about: str = "") -> Field:
    widget = TextArea(value, compact=True, highlight_cursor_line=False)
    widget.cursor_location = widget.document.end
    return Field(
        key, label, widget, lambda: clean_text(widget.text, LONGEST_NOTE, lines=True), about or "Tab moves on."
    )


def whole_number(text: str, low: int, high: int) -> int:
    try:
        found = int(text.replace(",", "").replace("−", "-"))
    except ValueError:
        found = None
    if found is None or not low <= found <= high:
        raise InputError(f"Give a whole number from {low:,} to {high:,}.")
    return found


def number(
    key: str, label: str, value: int | None, low: int = 0, high: int = 100_000, about: str = "", *, unset: str = ""
) -> Field:
    """A field for a whole number.

    With `unset`, which says what an empty field means, an empty one gives None. Without, it gives 0.
    """

    def read(text: str) -> int | None:
        if not text and unset:
            return None
        return whole_number(text or "0", low, high)

    widget = NumberBox("" if value is None else str(value), placeholder=unset, compact=True)
    return Field(key, label, widget, lambda: read(widget.value.strip()), about)


def date(key: str, label: str, value: datetime.date | None, about: str = "", hint: str = "") -> Field:
    return typed(key, label, lambda text: parse_date(text) if text else None, value, about, hint)


class NameSuggester(Suggester):
    """Completes a name, but never with another than the one that Enter would take."""

    def __init__(self, index: Index, likely: Iterable[str] = ()) -> None:
        super().__init__(case_sensitive=False)
        self._index, self._likely = index, tuple(likely)

    async def get_suggestion(self, value: str) -> str | None:
        meant = self._index.find(value)
        names = [meant] if meant else [*self._likely, *self._index.names]
        return next((name for name in names if name.casefold().startswith(value)), None)


def named(
    key: str,
    label: str,
    index: Index,
    value: str = "",
    about: str = "",
    *,
    unset: str = "",
    resolve: Callable[[str], str] | None = None,
    likely: Iterable[str] = (),
) -> Field:
    """A name in the rules, completed as it is typed and forgiven as on the command line.

    It must be filled in, unless `unset` says what an empty field means. A suggestion counts only once it is accepted.
    """

    def read(text: str) -> str | None:
        if not text:
            if unset:
                return None
            raise InputError("It is empty.", "Fill it in.")
        return clean_text((resolve or index.require)(clean_text(text, LONGEST_NAME)), LONGEST_NAME)

    widget = Input(value, placeholder=unset, suggester=NameSuggester(index, likely), compact=True)
    about = about or "Start typing, and → accepts what is suggested."
    return Field(key, label, widget, lambda: read(widget.value.strip()), about)


def choice(key: str, label: str, choices: Mapping[str, Any], value: Any = None, about: str = "") -> Field:
    values = list(choices.values())
    widget = Dropdown(list(choices), values.index(value) if value in values else 0)
    return Field(key, label, widget, lambda: values[widget.selection or 0], about)


def depending(
    key: str,
    label: str,
    choices_for: Callable[[Values], Mapping[str, Any]],
    about: str = "",
    kind_of: Callable[[Any], Hashable] = lambda value: value,
) -> Field:
    """A dropdown whose choices follow the form's other dropdowns. It is hidden while it has only one.

    What the user last chose, or else a choice of the same kind, is chosen again whenever it is on offer.
    """
    widget = Dropdown([""])
    values: list[Any] = [None]
    offered_at, wanted = 0, None

    def follow(chosen: Values) -> bool:
        nonlocal offered_at, wanted
        if (at := widget.selection or 0) != offered_at:
            offered_at, wanted = at, kind_of(values[at])
        choices = choices_for(chosen) or {"": None}
        if list(choices) != widget.labels or list(choices.values()) != values:
            values[:] = choices.values()
            offered_at = next((place for place, value in enumerate(values) if kind_of(value) == wanted), 0)
            widget.offer(list(choices), offered_at)
        return len(choices) > 1

    return Field(key, label, widget, lambda: values[widget.selection or 0], about, follow)


def one_of(key: str, label: str, names: Iterable[Any], unset: str = "", value: Any = None, about: str = "") -> Field:
    choices: dict[str, Any] = {unset: None} if unset else {}
    return choice(key, label, choices | {str(name): name for name in names}, value, about)


def switch(key: str, label: str, value: bool = False, about: str = "", *, caption: str = "") -> Field:
    widget = Tick(caption, value)
    return Field(key, label, widget, lambda: widget.value, about)


_LONGEST_PATH = 4000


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


def path_field(key: str, label: str, value: str = "", about: str = "", *, hint: str = "") -> Field:
    """A file to read. Its value is a `Path`, or None while it is empty."""
    widget = PathInput(value, hint, to_save=False)
    return Field(key, label, widget, widget.read, about)


def destination_field(key: str, label: str, about: str, hint: str) -> Field:
    """A field for where to write. Its value is the text as typed, since a slash at the end means a folder."""
    widget = PathInput("", hint, to_save=True)
    return Field(key, label, widget, lambda: widget.text, about)
