"""The one rule for whom an action applies to: those marked and in view, or else the one that is highlighted."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from textual.content import Content

from muster.tui.kit.choices import pick
from muster.tui.kit.picker import Menu
from muster.tui.kit.table import Column, Item, ItemTable
from muster.tui.kit.text import ACCENT, MUTED, styled


class MarkedTable(ItemTable[Item]):
    """A table whose first column marks rows."""

    def __init__(
        self,
        columns: Sequence[Column[Item]],
        key: Callable[[Item], Hashable],
        on_open: Callable[[Item], object],
        name_of: Callable[[Item], str],
    ) -> None:
        super().__init__([Column("", self._mark_cell, least=1, on_click=self.toggle_mark), *columns], key, on_open)
        self._name_of = name_of
        self._marks: set[Hashable] = set()

    def _mark_cell(self, item: Item) -> Content:
        return styled("●", ACCENT) if self._key_of(item) in self._marks else styled("○", MUTED)

    @property
    def marked(self) -> list[Item]:
        return [item for item in self.items if self._key_of(item) in self._marks]

    @property
    def chosen(self) -> list[Item]:
        return self.marked or super().chosen

    def with_one(self, act: Callable[[Item], object]) -> None:
        """Ask which is meant if several are marked, or if the one that is has been scrolled away."""
        marked, current = self.marked, self.current
        rows = (self.list.choices[self.items.index(item)] for item in marked)
        if current is None or (len(marked) < 2 and all(map(self.list.is_in_sight, rows))):
            super().with_one(act)
            return
        picks = [pick(self._name_of(current), partial(act, current), "highlighted")]
        picks += [pick(self._name_of(item), partial(act, item), "marked") for item in marked if item is not current]
        self.app.push_screen(Menu("Which one?", picks))

    def toggle_mark(self, item: Item) -> None:
        self._mark(self._marks ^ {self._key_of(item)})

    def toggle_all(self) -> None:
        self._mark(set() if self.marked else set(map(self._key_of, self.items)))

    def unmark(self, items: Sequence[Item] | None = None) -> None:
        """Take the marks off these, or else off all."""
        self._mark(set() if items is None else self._marks.difference(map(self._key_of, items)))

    def _mark(self, keys: set[Hashable]) -> None:
        self._marks = keys
        self.list.redraw()
        self.show_caption()

    def show_caption(self) -> None:
        self.border_title = f"{self.caption} · {len(self.marked):,} marked" if self.marked else self.caption
