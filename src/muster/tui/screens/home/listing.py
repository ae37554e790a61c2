"""What the home screen's tabs have in common: a search box, a table, a preview, buttons, and a word when empty."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input, Static

from muster.errors import MusterError
from muster.roster.records import Contents
from muster.text import counted, first_few_listed, joined
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.marks import MarkedTable
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Pane
from muster.tui.kit.tabbed import PagePane
from muster.tui.kit.table import Column, Item, ItemTable
from muster.tui.kit.text import ACCENT, HEADING, MUTED, WARNING, Painter, fixed, styled
from muster.tui.kit.theme import WIDE

_MOST_NAMED = 5
_PREVIEW_DELAY = 0.08
"""Seconds for which the cursor must rest: a preview loads a whole record."""


@dataclass
class RosterReading:
    """The last reading of the roster, which all the tabs share."""

    contents: Contents | None = None
    failure: MusterError | None = None


class RosterChanged(Message):
    pass


class ListingPane(PagePane, Generic[Item]):
    can_focus = True  # While it is empty, so that its keys still work.
    NOUN: ClassVar[str]
    EMPTY: ClassVar[tuple[str, str]]
    """A heading, and what the tab is for."""
    FILLING: ClassVar[tuple[str, ...]] = ()
    """The actions that add to the list."""
    USING: ClassVar[tuple[str, ...]] = ()
    """Those that need something in it."""
    HAS_PREVIEW: ClassVar[bool] = True
    BINDINGS = [
        Binding("slash", "search", "Search", tooltip="Search this list"),
        Binding("s", "sort", "Sort", tooltip="Sort by the next column; a click on a heading does too"),
        Binding("escape", "clear", show=False),
        Binding("down", "focus_table", show=False),
    ]

    def __init__(self, context: AppContext, reading: RosterReading, columns: Sequence[Column[Item]]) -> None:
        super().__init__(context)
        self.reading = reading
        self.table = self.make_table(columns)
        self.search = Input(placeholder="/ Search", compact=True, classes="search")
        self.preview = Pane(classes="panel preview")
        self._preview_timer: Timer | None = None
        self.read_from: Contents | None = None
        self.everything: Sequence[Item] = []
        self._using = ActionBar(self, *self.USING, primary=self.USING[0], classes="using")

    def make_table(self, columns: Sequence[Column[Item]]) -> ItemTable[Item]:
        return ItemTable(columns, self.key_of, self.open)

    def key_of(self, item: Item) -> str:
        raise NotImplementedError

    def open(self, item: Item) -> None:
        raise NotImplementedError

    def read_items(self, contents: Contents) -> Sequence[Item]:
        raise NotImplementedError

    def narrowed(self, items: Sequence[Item], typed: str) -> Iterable[Item]:
        raise NotImplementedError

    def preview_of(self, item: Item, contents: Contents) -> Painter:
        raise NotImplementedError

    @property
    def chosen_keys(self) -> list[str]:
        return [self.key_of(item) for item in self.table.chosen]

    def beside_search(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        yield Horizontal(self.search, *self.beside_search(), ActionBar(self, *self.FILLING), classes="toolbar")
        with Horizontal(classes="lists"):
            yield self.table
            if self.HAS_PREVIEW:
                yield self.preview
        yield self._using

    def redraw(self, *, from_top: bool = False) -> None:
        if self.reading.contents is not self.read_from:
            self.read_from = self.reading.contents
            self.everything = self.read_items(self.read_from) if self.read_from else []
        everything = self.everything
        self.table.show(self.narrowed(everything, self.search.value), focus=self.newcomer(), from_top=from_top)
        self.table.caption = self.caption()
        self.table.show_caption()
        self._show_as_empty(not everything)
        self._using.update()
        self.refresh_bindings()
        if not from_top:  # Then nobody is typing, so there is nothing to wait for.
            self._show_preview()

    def newcomer(self) -> str | None:
        """The key of what was added since the last time, for the cursor to go to."""
        return None

    def caption(self) -> str:
        shown = len(self.table.items)
        return joined(
            shown != len(self.everything) and f"{shown:,} of", counted(len(self.everything), self.NOUN), by=" "
        )

    def _show_as_empty(self, is_empty: bool) -> None:
        if is_empty and not self.query(".welcome"):
            heading, purpose = self.EMPTY
            words = Content.assemble(("◆\n\n", ACCENT), (heading, HEADING), "\n\n", (purpose, MUTED))
            buttons = ActionBar(self, *self.FILLING, primary=next(iter(self.FILLING), ""))
            self.mount(Vertical(Static(words), buttons, classes="welcome panel"))
        was_empty = self.has_class("empty")
        self.set_class(is_empty, "empty")
        self.can_focus = is_empty
        if is_empty != was_empty and self.display:
            self.take_focus()

    def take_focus(self) -> None:
        self.screen.set_focus(self if self.has_class("empty") else self.table.list)

    def changed(self, news: str = "") -> None:
        self.post_message(RosterChanged())
        if news:
            self.context.tell(news, keep_others=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("search", "sort"):
            return bool(self.everything)
        return action not in self.USING or bool(self.table.items)

    def action_search(self) -> None:
        self.screen.set_focus(self.search)

    def action_sort(self) -> None:
        self.table.sort_by_next()

    def action_clear(self) -> None:
        self.search.value = ""
        self.take_focus()

    @on(Input.Submitted)
    def action_focus_table(self) -> None:
        self.take_focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.redraw(from_top=True)

    def action_open(self) -> None:
        self.table.with_one(self.open)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" and self.has_focus and self.FILLING:
            event.stop()  # Or it would go on to the form that it opens.
            self.app.call_later(self.app.run_action, self.FILLING[0], self)

    @on(ChoiceList.Pointed)
    @on(events.Resize)
    def _preview_soon(self) -> None:
        if self._preview_timer:
            self._preview_timer.stop()
        self._preview_timer = self.set_timer(_PREVIEW_DELAY, self._show_preview)

    def _show_preview(self) -> None:
        if not self.HAS_PREVIEW or self.app.size.width < WIDE:
            return
        item, contents = self.table.current, self.reading.contents
        try:
            self.preview.paint(self.preview_of(item, contents) if item and contents else fixed())
        except MusterError as error:
            self.preview.paint(fixed(styled(f"! {error}", WARNING)))


class MarkingPane(ListingPane[Item]):
    """A tab whose actions can apply to several at once."""

    BINDINGS = [
        Binding("space", "mark", "Mark", tooltip="Mark or unmark this one"),
        Binding("asterisk", "mark_all", "Mark all", show=False, tooltip="Mark all that are listed, or none"),
    ]
    table: MarkedTable[Item]

    def name_of(self, item: Item) -> str:
        raise NotImplementedError

    def make_table(self, columns: Sequence[Column[Item]]) -> MarkedTable[Item]:
        return MarkedTable(columns, self.key_of, self.open, self.name_of)

    def beside_search(self) -> ComposeResult:
        yield ActionBar(self, "mark_all")

    def named(self, items: Sequence[Item]) -> str:
        return first_few_listed(map(self.name_of, items), _MOST_NAMED)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.table.items) if action == "mark" else super().check_action(action, parameters)

    def action_mark(self) -> None:
        self.table.toggle_mark(self.table.items[self.table.cursor_row])
        self.table.list.action_cursor_down()

    def action_mark_all(self) -> None:
        self.table.toggle_all()

    def action_clear(self) -> None:
        if not self.search.value:
            self.table.unmark()
        super().action_clear()
