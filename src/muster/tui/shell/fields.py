"""The fields of a form: the widget for each, and how what was typed is read."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Select, TextArea

from muster.errors import InputError
from muster.rules.lookup import Index
from muster.rules.schema import LONGEST_NAME, LONGEST_NOTE
from muster.rules.text import clean_text
from muster.session.calendar import parse_date

Values = dict[str, Any]


class Dropdown(Select[int], inherit_bindings=False):
    """Up and Down are left to the form, to move between fields."""

    BINDINGS = [
        Binding("enter,space", "show_overlay", "List the choices", show=False),
        Binding("left", "cycle(-1)", "The choice before", show=False),
        Binding("right", "cycle(1)", "The next choice", show=False),
    ]

    def __init__(self, labels: list[str], at: int = 0, id: str | None = None) -> None:
        super().__init__(_numbered(labels), value=at, allow_blank=False, compact=True, id=id)
        self.labels = labels

    def offer(self, labels: list[str]) -> None:
        if labels != self.labels:
            self.labels = labels
            self.set_options(_numbered(labels))
            self.mutate_reactive(type(self).value)  # The first is chosen as before, but it has another label.

    def action_cycle(self, by: int) -> None:
        self.value = ((self.selection or 0) + by) % len(self.labels)


def _numbered(labels: list[str]) -> list[tuple[Text, int]]:
    return [(Text(label), number) for number, label in enumerate(labels)]


class Tick(Checkbox):
    """A stock checkbox tells on from off by colour alone."""

    BINDINGS = [Binding("left,right", "toggle_button", "Yes or no", show=False)]

    def __init__(self, label: str, value: bool = False, id: str | None = None) -> None:
        super().__init__(Text(label), value, compact=True, id=id)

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
        """Shown only while this holds of the form's dropdowns and ticks. While hidden, its value is None."""
        return replace(self, applies=applies)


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
    """With `unset`, which says what an empty field means, an empty one gives None. Without, it gives 0."""

    def read(text: str) -> int | None:
        if not text and unset:
            return None
        return whole_number(text or "0", low, high)

    return typed(key, label, read, value, about, unset)


def date(key: str, label: str, value: datetime.date | None, about: str = "", hint: str = "") -> Field:
    return typed(key, label, lambda text: parse_date(text) if text else None, value, about, hint)


def named(
    key: str,
    label: str,
    index: Index,
    value: str = "",
    about: str = "",
    *,
    unset: str = "",
    or_as_typed: bool = False,
    likely: Iterable[str] = (),
) -> Field:
    """A name in the rules, completed as it is typed and forgiven as on the command line.

    It must be filled in, unless `unset` says what an empty field means.
    """
    suggestions = [*likely, *index.names]

    def read(text: str) -> str | None:
        if not text:
            if unset:
                return None
            raise InputError("It is empty.", "Fill it in.")
        text = clean_text(text, LONGEST_NAME)
        suggested = next((name for name in suggestions if name.casefold().startswith(text.casefold())), None)
        if found := index.exact(text) or suggested:
            return found
        return text if or_as_typed else clean_text(index.require(text), LONGEST_NAME)

    suggester = SuggestFromList(suggestions, case_sensitive=False)
    widget = Input(value, placeholder=unset, suggester=suggester, compact=True)
    about = about or "Start typing, and the rest is suggested."
    return Field(key, label, widget, lambda: read(widget.value.strip()), about)


def choice(key: str, label: str, choices: Mapping[str, Any], value: Any = None, about: str = "") -> Field:
    values = list(choices.values())
    widget = Dropdown(list(choices), values.index(value) if value in values else 0)
    return Field(key, label, widget, lambda: values[widget.selection or 0], about)


def depending(key: str, label: str, choices_for: Callable[[Values], Mapping[str, Any]], about: str = "") -> Field:
    """Its choices follow the form's other dropdowns, and it is hidden while it has but one."""
    widget = Dropdown([""])
    values: list[Any] = [None]

    def follow(chosen: Values) -> bool:
        choices = choices_for(chosen) or {"": None}
        values[:] = choices.values()
        widget.offer(list(choices))
        return len(choices) > 1

    return Field(key, label, widget, lambda: values[widget.selection or 0], about, follow)


def one_of(key: str, label: str, names: Iterable[Any], unset: str = "", value: Any = None, about: str = "") -> Field:
    choices: dict[str, Any] = {unset: None} if unset else {}
    return choice(key, label, choices | {str(name): name for name in names}, value, about)


def switch(key: str, label: str, value: bool = False, about: str = "", *, caption: str = "") -> Field:
    widget = Tick(caption, value)
    return Field(key, label, widget, lambda: widget.value, about)
