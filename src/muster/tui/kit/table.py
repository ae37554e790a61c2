"""A table of items that fits its columns to its width, and sorts by a click on a heading."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from textual import events
from textual.content import Content

from muster.tui.kit.choices import Choice, ChoiceList, ChoiceTable, RowList
from muster.tui.kit.dialogs import reporting
from muster.tui.kit.text import CHOSEN, Columns, TableColumn, TextLine, as_content, clickable, column_gap

Item = TypeVar("Item")
_MEASURED_ROWS = 200
_MOST_SLACK = 4
_NARROWEST_TARGET = 3


@dataclass(frozen=True, eq=False)
class Column(Generic[Item]):
    heading: str
    cell: Callable[[Item], TextLine]
    order: Callable[[Item], Any] | None = None
    """Without it, the column does not sort."""
    least: int = 6
    """It is not cut shorter than this."""
    needs: int = 0
    """It is left out of a table narrower than this."""
    is_figure: bool = False
    on_click: Callable[[Item], object] | None = None
    ending: Callable[[Item], TextLine] = lambda item: ""
    """What follows the cell, and stays whole when that is cut."""

    def length(self, item: Item) -> int:
        return sum(as_content(part).cell_length for part in (self.cell(item), self.ending(item)) if part)

    def within(self, item: Item, room: int) -> Content:
        ending = as_content(self.ending(item))
        return as_content(self.cell(item)).truncate(max(1, room - ending.cell_length), ellipsis=True) + ending


class ItemTable(ChoiceTable, Generic[Item]):
    """A table of items. A click moves the cursor. Enter does `on_open`, as does a double click."""

    DEFAULT_CSS = "ItemTable > Canvas { padding: 0 2 0 1; text-style: bold; }"

    def __init__(
        self,
        columns: Sequence[Column[Item]],
        key: Callable[[Item], Hashable],
        on_open: Callable[[Item], object] = lambda item: None,
    ) -> None:
        self._rows = RowList()
        super().__init__(rows=self._rows, classes="panel")
        self.headings.display = True
        self.items: list[Item] = []
        """In the order shown."""
        self.caption = ""
        self.sorted_by: Column[Item] | None = None
        self.cursor_column: Column[Item] | None = None
        """For a grid, whose cursor is one cell."""
        self._columns, self._key_of, self._on_open = columns, key, on_open
        self._is_reversed = False
        self._given: list[Item] = []
        self._layouts: dict[int, dict[Column[Item], int]] = {}

    @property
    def cursor_row(self) -> int:
        return self.list.highlighted or 0

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor_row] if self.cursor_row < len(self.items) else None

    @property
    def chosen(self) -> list[Item]:
        """Those that an action applies to."""
        return self.items[self.cursor_row : self.cursor_row + 1]

    def with_one(self, act: Callable[[Item], object]) -> None:
        """Do something that can be done to only one."""
        for item in self.chosen:
            act(item)

    def show_caption(self) -> None:
        self.border_title = self.caption

    def show(self, items: Iterable[Item], *, focus: Hashable = None, from_top: bool = False) -> None:
        """Put the cursor on the item whose key is `focus`, or else keep it with its own item, or else in its place."""
        self._given = self.items = list(items)
        if self.sorted_by and self.sorted_by.order:
            self.items = sorted(self._given, key=self.sorted_by.order, reverse=self._is_reversed)
        self._layouts = {}
        rows = (
            Choice(self._key_of(item), partial(self._row, at, item), partial(self.with_one, self._on_open))
            for at, item in enumerate(self.items)
        )
        self.list.show(rows, focus)
        if from_top:
            self.list.to_top()
        self.headings.paint(self._headings)
        self.list.post_message(ChoiceList.Pointed())

    def _heading(self, column: Column[Item]) -> str:
        arrow = "▴" if self._is_reversed else "▾"
        return column.heading + arrow if column is self.sorted_by else column.heading

    def _headings(self, width: int) -> list[Content]:
        return self._laid_out(lambda column, room: self._heading(column), width)

    def _row(self, at: int, item: Item, width: int) -> list[Content]:
        def cell(column: Column[Item], room: int) -> Content:
            is_cursor = at == self.cursor_row and column is self.cursor_column
            return column.within(item, room).stylize(CHOSEN) if is_cursor else column.within(item, room)

        lines = self._laid_out(cell, width)
        return lines if self.cursor_column else self._rows.lit(at, lines)

    def _laid_out(self, cell: Callable[[Column[Item], int], TextLine], width: int) -> list[Content]:
        if width not in self._layouts:
            self._layouts[width] = self._fit(width)
        widths = self._layouts[width]
        layout = Columns(*(TableColumn("", room, column.is_figure) for column, room in widths.items()))
        cells: list[TextLine] = []
        for column, room in widths.items():
            text = as_content(cell(column, room))
            spare = max(0, room - text.cell_length)
            text = text.pad_left(spare) if column.is_figure else text.pad_right(spare)
            cells.append(clickable(text, str(self._columns.index(column))))
        return layout.row(cells, width)

    def _fit(self, room: int) -> dict[Column[Item], int]:
        """Narrow the columns where that cuts the fewest cells, and share out any room to spare."""
        columns, sample = [column for column in self._columns if column.needs <= room], self.items[:_MEASURED_ROWS]
        lengths = {each: [min(each.length(item), room) for item in sample] for each in columns}
        widths = {column: max(len(self._heading(column)), *lengths[column], 1) for column in columns}
        room -= column_gap(room) * (len(columns) - 1)

        def harm_of_narrowing(column: Column[Item]) -> tuple[bool, int, int]:
            cut = sum(length >= widths[column] for length in lengths[column])
            return widths[column] <= max(column.least, len(self._heading(column))), cut, -widths[column]

        for _ in range(sum(widths.values()) - room):
            if can_give := [column for column in columns if widths[column] > 1]:
                widths[min(can_give, key=harm_of_narrowing)] -= 1
        wordy = [column for column in columns if column.heading and not column.is_figure] or columns[:1]
        slack = min(_MOST_SLACK, (room - sum(widths.values())) // len(wordy))
        for column in wordy:
            widths[column] += max(slack, 0)
        widths[wordy[-1]] += max(room - sum(widths.values()), 0)
        return widths

    def on_click(self, event: events.Click) -> None:
        row, column = event.style.meta.get("option"), self._column_at(event)
        if row is None:
            if column and column.order:
                self._sort(column, reverse=column is self.sorted_by and not self._is_reversed)
            return
        self.list.highlighted = row
        on_click = column.on_click if column else None
        if event.chain == 1 and on_click:
            on_click(self.items[row])
        elif event.chain == 2 and (self.cursor_column or not on_click):
            with reporting(self.app):
                self._on_open(self.items[row])

    def _column_at(self, event: events.Click) -> Column[Item] | None:
        """The column under the pointer. The gaps beside the first count as part of it, since it may be narrow."""
        if key := event.style.meta.get("key"):
            return self._columns[int(key)]
        is_beside_first = 0 <= event.screen_x - self.list.region.x <= _NARROWEST_TARGET
        return self._columns[0] if is_beside_first else None

    def sort_by_next(self) -> None:
        """Go through the columns that sort, and then back to the order given."""
        shown = next(reversed(self._layouts.values()), self._columns)
        orders = [None, *(column for column in shown if column.order)]
        at = orders.index(self.sorted_by) if self.sorted_by in orders else 0
        self._sort(orders[(at + 1) % len(orders)], reverse=False)

    def _sort(self, column: Column[Item] | None, *, reverse: bool) -> None:
        self.sorted_by, self._is_reversed = column, reverse
        self.show(self._given, from_top=True)
