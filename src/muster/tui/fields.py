"""The fields of a form: the widget for each, and how what was typed is read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Select, TextArea

from muster.errors import InputError
from muster.rules.lookup import Index
from muster.rules.schema import LONGEST_NAME, LONGEST_NOTE, clean_text


class Choice(Select[int], inherit_bindings=False):
    BINDINGS = [
        Binding("enter,space", "show_overlay", "List the choices", show=False),
        Binding("left", "cycle(-1)", "The choice before", show=False),
        Binding("right", "cycle(1)", "The next choice", show=False),
    ]

    def __init__(self, labels: list[str], at: int) -> None:
        super().__init__(
            ((Text(label), n) for n, label in enumerate(labels)), value=at, allow_blank=False, compact=True
        )
        self._count = len(labels)

    def action_cycle(self, by: int) -> None:
        self.value = ((self.selection or 0) + by) % self._count


@dataclass
class Field:
    key: str
    label: str
    widget: Widget
    read: Callable[[], Any]
    """Raises `InputError`."""
    about: str = ""
    applies: Callable[[Mapping[str, Any]], bool] | None = None
    """Given the form's choices; a field that does not apply is hidden."""


def typed(key: str, label: str, read: Callable[[str], Any], value: object = "", about: str = "") -> Field:
    widget = Input("" if value is None else str(value), compact=True)
    return Field(key, label, widget, lambda: read(widget.value.strip()), about)


def line(key: str, label: str, value: str = "", about: str = "", *, required: bool = False) -> Field:
    def read(text: str) -> str:
        if required and not text:
            raise InputError("It is empty.", "Fill it in.")
        return clean_text(text, LONGEST_NAME)

    return typed(key, label, read, value, about)


def comma_list(key: str, label: str, value: Iterable[str] = (), about: str = "") -> Field:
    before = tuple(value)

    def read(text: str) -> tuple[str, ...]:
        if text == ", ".join(before):
            return before  # An item from a file may itself hold a comma.
        return tuple(dict.fromkeys(clean_text(item, LONGEST_NAME) for item in text.split(",") if item.strip()))

    return typed(key, label, read, ", ".join(before), about or "With commas between them.")


def prose(key: str, label: str, value: str = "", about: str = "") -> Field:
    widget = TextArea(value, compact=True, highlight_cursor_line=False)
    return Field(key, label, widget, lambda: clean_text(widget.text, LONGEST_NOTE, lines=True), about)


def number(
    key: str,
    label: str,
    value: int | None,
    low: int = 0,
    high: int = 100_000,
    about: str = "",
    *,
    optional: bool = False,
) -> Field:
    def read(text: str) -> int | None:
        if not text and (optional or low <= 0):
            return None if optional else 0
        try:
            if low <= (found := int(text.replace(",", "").replace("−", "-"))) <= high:
                return found
        except ValueError:
            pass
        raise InputError(f"Give a whole number from {low:,} to {high:,}.")

    return typed(key, label, read, value, about)


def named(
    key: str,
    label: str,
    index: Index,
    value: str = "",
    about: str = "",
    *,
    required: bool = True,
    or_as_typed: bool = False,
    likely: Iterable[str] = (),
) -> Field:
    """A name in the rules, completed as it is typed and forgiven as on the command line."""

    def read(text: str) -> str | None:
        if not text:
            if required:
                raise InputError("It is empty.", "Fill it in.")
            return None
        text = clean_text(text, LONGEST_NAME)
        return index.exact(text) or text if or_as_typed else clean_text(index.require(text), LONGEST_NAME)

    field = typed(key, label, read, value, about)
    if isinstance(field.widget, Input):
        field.widget.suggester = SuggestFromList([*likely, *index.names], case_sensitive=False)
    field.about = about or "Start typing; → takes the suggestion."
    return field


def path(key: str, label: str, value: str = "", about: str = "") -> Field:
    """A file dragged onto a terminal comes in quotes."""

    def read(text: str) -> Path | None:
        try:
            return Path(clean_text(text, 4000).strip("\"'")).expanduser() if text else None
        except RuntimeError:
            raise InputError(f"There is no home folder for {text}.", "Give the whole path.") from None

    return typed(key, label, read, value, about)


def choice(key: str, label: str, choices: Mapping[str, Any], value: Any = None, about: str = "") -> Field:
    values = list(choices.values())
    widget = Choice(list(choices), values.index(value) if value in values else 0)
    return Field(key, label, widget, lambda: values[widget.selection or 0], about)


def one_of(key: str, label: str, names: Iterable[Any], unset: str = "", value: Any = None, about: str = "") -> Field:
    return choice(key, label, ({unset: None} if unset else {}) | {str(name): name for name in names}, value, about)


def switch(key: str, label: str, value: bool = False, about: str = "") -> Field:
    return choice(key, label, {"No": False, "Yes": True}, value, about)
