"""A list to pick one thing from, which typing narrows."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, OptionList, Static

from muster.rules.lookup import plain, words
from muster.tui.shell.dialogs import HELP_KEYS, Act, Dialog, button, frame

_MOST_SHOWN = 200
_TALLEST, _LINES_AROUND = 20, 10
STEERING_KEYS = [
    Binding("up", "steer('cursor_up')", show=False),
    Binding("down", "steer('cursor_down')", show=False),
    Binding("pageup", "steer('page_up')", show=False),
    Binding("pagedown", "steer('page_down')", show=False),
]
"""For a screen whose list is steered while its search box keeps the focus."""


def fits(search: str, text: str) -> bool:
    """Each word is part of one in the text. A number must be whole, so that "2nd" does not find the 22nd."""
    there = words(text)
    return all(any(each == word if word.isdigit() else word in each for each in there) for word in words(search))


class Pick(NamedTuple):
    label: str
    act: Act
    """Done once the picker has closed."""
    note: str = ""
    """At the right of the label."""
    about: str = ""
    """Under the list, while the cursor is on it."""


class Picker(Dialog):
    AUTO_FOCUS = "Input"
    BINDINGS = [*HELP_KEYS, *STEERING_KEYS]

    def __init__(self, title: str, picks: Iterable[Pick]) -> None:
        super().__init__()
        self.heading = title
        self._picks = list(picks)
        self._shown: list[Pick] = []
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._about = Static(classes="note")

    def compose(self) -> ComposeResult:
        with frame(self.heading, "picker"):
            yield Input(placeholder="Type to search", compact=True)
            yield self._list
            yield self._about
            with Horizontal(classes="buttons"):
                yield button("Choose", "steer('select')", primary=True)
                yield button("Cancel", "cancel")

    def on_mount(self) -> None:
        self.query_one(".picker").styles.height = min(len(self._picks), _TALLEST) + _LINES_AROUND
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, search: str) -> None:
        found = [pick for pick in self._picks if fits(search, f"{pick.label} {pick.note} {pick.about}")]
        found.sort(key=lambda pick: (not plain(pick.label).startswith(plain(search)), not fits(search, pick.label)))
        self._shown = found[:_MOST_SHOWN]
        self._list.set_options(map(pick_row, self._shown))
        self._list.highlighted = 0 if found else None
        self._about.update("" if found else "Nothing fits.")

    def on_option_list_option_highlighted(self) -> None:
        if self._list.highlighted is not None:
            self._about.update(Text(self._shown[self._list.highlighted].about))

    def on_input_submitted(self) -> None:
        self._choose(self._list.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, index: int | None) -> None:
        if index is not None and index < len(self._shown):
            self.close(self._shown[index].act)

    async def action_steer(self, action: str) -> None:
        if self._shown:
            await self._list.run_action(action)


def pick_row(pick: Pick) -> Table:
    row = Table.grid(expand=True, padding=(0, 1), pad_edge=True)
    row.add_column(no_wrap=True, ratio=1)
    row.add_column(no_wrap=True, justify="right", max_width=38)
    row.add_row(Text(pick.label), Text(pick.note, "dim"))
    return row
