"""The fields of a form: the widget for each, and how what was typed is read."""

import datetime
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from textual.widget import Widget
from textual.widgets import Input, TextArea

from muster.errors import InputError
from muster.rules.schema.base import LONGEST_NAME, LONGEST_NOTE
from muster.search import Index
from muster.session.dates import parse_date
from muster.text import clean_text
from muster.tui.kit.controls import Dropdown, FollowingDropdown, NameBox, NameSuggester, PathInput, ProseBox, Tick
from muster.tui.kit.numbers import NumberBox
from muster.tui.kit.pick_button import PickButton

Values = dict[str, Any]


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


def prose(key: str, label: str, value: str = "", about: str = "", *, grows: bool = False) -> Field:
    """With `grows`, it starts one line high, for a form with many other fields."""
    widget = ProseBox(value, compact=True, highlight_cursor_line=False, classes="grows" if grows else "")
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


def suggested_number(
    key: str, label: str, suggest: Callable[[Values], int | None], low: int, high: int, about: str, *, unset: str
) -> Field:
    """A number that follows the form's dropdowns, until the user changes it."""
    field, suggested = number(key, label, None, low, high, about, unset=unset), ""

    def follow(chosen: Values) -> bool:
        nonlocal suggested
        if isinstance(field.widget, Input) and field.widget.value == suggested:
            field.widget.value = suggested = str(suggest(chosen) or "")
        return True

    return field.when(follow)


def picked(
    key: str,
    label: str,
    offered: Mapping[str, tuple[str, str]],
    value: Sequence[str],
    about: str,
    *,
    several: bool = True,
    changed: Callable[[Sequence[str]], object] = lambda value: None,
) -> Field:
    """People from a long list. Its value is their keys."""
    widget = PickButton(label, offered, value, several=several, changed=changed)
    return Field(key, label, widget, lambda: widget.value, about)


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

    widget = NameBox(value, placeholder=unset, suggester=NameSuggester(index, likely), compact=True)
    about = about or "Start typing, and → or a click accepts what is suggested."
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
    """A dropdown whose choices follow the form's other dropdowns. It is hidden while it has only one."""
    widget = FollowingDropdown(kind_of)

    def follow(chosen: Values) -> bool:
        choices = choices_for(chosen) or {"": None}
        widget.offer(choices)
        return len(choices) > 1

    return Field(key, label, widget, widget.read, about, follow)


def one_of(key: str, label: str, names: Iterable[Any], unset: str = "", value: Any = None, about: str = "") -> Field:
    choices: dict[str, Any] = {unset: None} if unset else {}
    return choice(key, label, choices | {str(name): name for name in names}, value, about)


def switch(key: str, label: str, value: bool = False, about: str = "", *, caption: str = "") -> Field:
    widget = Tick(caption, value)
    return Field(key, label, widget, lambda: widget.value, about)


def path_field(key: str, label: str, value: str = "", about: str = "", *, hint: str = "") -> Field:
    """A file to read. Its value is a `Path`, or None while it is empty."""
    widget = PathInput(value, hint, to_save=False)
    return Field(key, label, widget, widget.read, about)


def destination_field(key: str, label: str, about: str, hint: str) -> Field:
    """A field for where to write. Its value is the text as typed, since a slash at the end means a folder."""
    widget = PathInput("", hint, to_save=True)
    return Field(key, label, widget, lambda: widget.text, about)
