"""A table of items that fits its columns to its width, sorts by a click on a heading, and fills as it is scrolled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widgets import DataTable

Item = TypeVar("Item")
_BATCH = 60
"""Rows are added this many at a time: ten thousand at once would take seconds."""
_FIRST_ROWS = 10
"""Drawing a row takes milliseconds, so the top of a new table is painted a frame ahead of the rest."""
_PADDING = 2
_MOST_SLACK = 4


@dataclass(frozen=True)
class Column(Generic[Item]):
    heading: str
    cell: Callable[[Item], str | Text]
    order: Callable[[Item], Any] | None = None
    """Without it, the column does not sort."""
    least: int = 6
    """It is not cut shorter than this."""
    needs: int = 0
    """It is left out of a table narrower than this."""
    is_figure: bool = False


class ItemTable(DataTable[Text], Generic[Item]):
    BINDINGS = [Binding("home", "scroll_top", show=False), Binding("end", "scroll_bottom", show=False)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With whole rows to choose from, Left and Right are the screen's."""
        return self.cursor_type != "row" or action not in ("cursor_left", "cursor_right")

    def __init__(self, columns: Sequence[Column[Item]], key: Callable[[Item], object], id: str | None = None) -> None:
        super().__init__(cursor_type="row", id=id, classes="panel")
        self.items: list[Item] = []
        """In the order shown, with those not yet scrolled to."""
        self.sorted_by: Column[Item] | None = None
        self._is_reversed = False
        self._columns, self._key_of = columns, key
        self._given: list[Item] = []
        self._fitted: list[Column[Item]] = []
        self._width_fitted = 0

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor_row] if 0 <= self.cursor_row < len(self.items) else None

    def show(self, items: Iterable[Item], *, focus: object = None, from_top: bool = False) -> None:
        """The cursor goes to the item whose key is `focus`, or else stays with its own, or else in its place."""
        if focus is None and self.current is not None and not from_top:
            focus = self._key_of(self.current)
        self._given = self.items = list(items)
        if self.sorted_by and self.sorted_by.order:
            self.items = sorted(self._given, key=self.sorted_by.order, reverse=self._is_reversed)
        place = 0 if from_top else min(self.cursor_row, len(self.items) - 1)
        within_reach = enumerate(self.items[: max(self.row_count, 5 * _BATCH)])
        self._draw(next((number for number, item in within_reach if self._key_of(item) == focus), max(place, 0)))

    def _draw(self, cursor: int) -> None:
        top, across, is_first_paint = self.scroll_y, self.cursor_column, not self._width_fitted
        self.clear(columns=True)
        self._width_fitted = self.size.width
        for column, width in self._fit(self.items[: cursor + _BATCH]):
            self.add_column(self._heading(column), width=width)
        if is_first_paint:
            self._add_rows(cursor + _FIRST_ROWS)
            self.call_after_refresh(self._add_rows, cursor + _BATCH)
        else:
            self._add_rows(cursor + _BATCH)
        self.move_cursor(row=cursor, column=across, scroll=False)
        if cursor:
            self.call_after_refresh(self._scroll_back, top)

    def _scroll_back(self, top: float) -> None:
        self.scroll_to(y=top, animate=False, immediate=True)
        self.move_cursor(row=self.cursor_row)

    def _heading(self, column: Column[Item]) -> Text:
        arrow = "▴" if self._is_reversed else "▾"
        label = column.heading + arrow if column is self.sorted_by else column.heading
        return Text(label, justify="right" if column.is_figure else "left")

    def _fit(self, sample: Sequence[Item]) -> list[tuple[Column[Item], int]]:
        """Columns give way where that cuts the fewest cells, and room to spare is shared out."""
        room = (self.size.width or self.app.size.width - 2) - self.styles.scrollbar_size_vertical
        columns = self._fitted = [column for column in self._columns if column.needs <= room]
        lengths = [[min(cell_len(str(column.cell(item))), room) for item in sample] for column in columns]
        floors = [cell_len(self._heading(column).plain) for column in columns]
        widths = [max(floor, *each, 1) for floor, each in zip(floors, lengths, strict=True)]
        room -= _PADDING * len(columns)
        places = range(len(columns))

        def harm(place: int) -> tuple[bool, int, int]:
            """Of taking a letter off this column."""
            cut = sum(length >= widths[place] for length in lengths[place])
            return widths[place] <= max(columns[place].least, floors[place]), cut, -widths[place]

        for _ in range(sum(widths) - room):
            if can_give := [place for place in places if widths[place] > 1]:
                widths[min(can_give, key=harm)] -= 1
        wordy = [place for place in places if columns[place].heading and not columns[place].is_figure] or [0]
        slack = min(_MOST_SLACK, (room - sum(widths)) // len(wordy))
        for place in wordy:
            widths[place] += max(slack, 0)
        widths[wordy[-1]] += max(room - sum(widths), 0)
        return list(zip(columns, widths, strict=True))

    def _cells(self, item: Item) -> list[Text]:
        cells = []
        for column in self._fitted:
            cell = column.cell(item)
            text = Text(cell) if isinstance(cell, str) else cell
            text.no_wrap, text.overflow, text.justify = True, "ellipsis", "right" if column.is_figure else "left"
            cells.append(text)
        return cells

    def _add_rows(self, up_to: int) -> None:
        self.add_rows(map(self._cells, self.items[self.row_count : up_to]))

    def redraw_rows(self, rows: Iterable[int]) -> None:
        """For a change to their cells that leaves the order as it is."""
        for row in rows:
            if row < self.row_count:
                for column, cell in zip(self.ordered_columns, self._cells(self.items[row]), strict=True):
                    self.update_cell(self.ordered_rows[row].key, column.key, cell)

    def on_resize(self) -> None:
        if self._fitted and self.size.width != self._width_fitted:
            self._draw(self.cursor_row)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.row_count and new_value + 1.2 * self.size.height >= self.row_count:
            self._add_rows(self.row_count + 2 * _BATCH)

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        column = self._fitted[event.column_index]
        if column.order:
            self._sort(column, reverse=column is self.sorted_by and not self._is_reversed)

    def sort_by_next(self) -> None:
        """Through the columns that sort, and then back to the order given."""
        orders = [None, *(column for column in self._fitted if column.order)]
        at = orders.index(self.sorted_by) if self.sorted_by in orders else 0
        self._sort(orders[(at + 1) % len(orders)], reverse=False)

    def _sort(self, column: Column[Item] | None, *, reverse: bool) -> None:
        self.sorted_by, self._is_reversed = column, reverse
        self.show(self._given, from_top=True)

    def row_hit(self, event: events.MouseEvent, column: Column[Item]) -> int | None:
        meta = event.style.meta
        is_hit = column in self._fitted and meta.get("column") == self._fitted.index(column)
        return meta["row"] if is_hit and meta["row"] >= 0 else None
