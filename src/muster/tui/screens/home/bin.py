"""The bin's tab."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.binding import Binding

from muster.roster.records import Contents
from muster.search import plain, search
from muster.session.bin import BinEntry, binned, purge, restore
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.table import Column
from muster.tui.kit.text import MUTED, styled
from muster.tui.screens.home.listing import MarkingPane, RosterReading

_COLUMNS: list[Column[BinEntry]] = [
    Column("Name", lambda entry: entry.name or "Unnamed", lambda entry: plain(entry.name), least=24),
    Column("Kind", lambda entry: entry.kind.title(), lambda entry: entry.kind, least=9),
    Column("Why", lambda entry: styled(entry.why.capitalize(), MUTED), lambda entry: entry.why),
]


class BinPane(MarkingPane[BinEntry]):
    GUIDE = "Whatever is deleted, replaced, disbanded or discarded waits here. Only Purge destroys anything."
    NOUN = "item"
    EMPTY = (
        "The bin is empty",
        "Whatever you delete, replace, disband or discard waits here,\nand can be brought back.",
    )
    USING = ("restore", "restore_all", "purge")
    HAS_PREVIEW = False
    BINDINGS = [
        Binding("r", "restore", "Restore", show=False, tooltip="Bring back what is marked, or else this one"),
        Binding("a", "restore_all", "Restore all", show=False, tooltip="Bring back all that is listed"),
        Binding("P", "purge", "Purge", show=False, tooltip="Remove for good what is marked, or else this one"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        super().__init__(context, reading, _COLUMNS)

    def key_of(self, item: BinEntry) -> str:
        return f"{item.kind} {item.id}"

    def name_of(self, item: BinEntry) -> str:
        return item.name or "Unnamed"

    def read_items(self, contents: Contents) -> Sequence[BinEntry]:
        return binned(self.session)[::-1]

    def narrowed(self, items: Sequence[BinEntry], typed: str) -> Iterable[BinEntry]:
        return search(typed, items, lambda entry: [entry.name], lambda entry: [entry.kind, entry.why])

    def open(self, item: BinEntry) -> None:
        """Ask first, or a second Enter would restore the next one."""
        answers: Answers = {"Restore": partial(self._restore, [item]), "Back": None}
        self.context.show(Question("Restore it?", f"{self.name_of(item)} would come back from the bin.", answers))

    def action_restore(self) -> None:
        self._restore(self.table.chosen)

    def action_restore_all(self) -> None:
        self._restore(self.table.items)

    def _restore(self, chosen: Sequence[BinEntry]) -> None:
        restore(self.session, chosen)
        self.table.unmark(chosen)
        self.changed(f"Restored: {self.named(chosen)}.")

    def action_purge(self) -> None:
        chosen = self.table.chosen
        answers: Answers = {"Remove for good": partial(purge, self.session, chosen, yes=True), "Keep": None}
        self.context.show(Question("Purge?", f"{self.named(chosen)} will be gone for good.", answers, default="Keep"))
