"""The roster: the first screen. It lists from stored summaries, and loads a whole character only to preview one."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.binding import Binding

from muster.errors import MusterError
from muster.roster.listing import RosterEntry, entries
from muster.roster.store import Contents
from muster.rules.lookup import plain
from muster.tui.page import TAB_KEYS, Page
from muster.tui.widgets.rows import Lines, Row

if TYPE_CHECKING:
    from muster.tui.screens.roster_actions import RosterActions

_ORDERS: dict[str, Callable[[RosterEntry], Any]] = {
    "newest": lambda entry: 0,
    "name": lambda entry: plain(entry.name),
    "regiment": lambda entry: (not entry.regiment, entry.regiment),
    "Gunnery": lambda entry: (not entry.skills[:1].isdigit(), len(entry.skills), entry.skills),
    "machine": lambda entry: (not entry.mech, entry.mech),
}
_BIN = 3
_NEEDS_SOMEONE = ("edit", "print", "duplicate", "tag", "award", "export", "delete")


class RosterPage(Page):
    HELP = (
        "Enter opens a character's page, with its rolls and career. Space marks several, and printing, tags, "
        "awards, exports and the bin then apply to all of those. The search covers names, tags, regiments and machines."
    )
    TABS = ("Everyone", "Players", "NPCs", "Bin")
    TYPES_ANYWHERE = False
    BINDINGS = [
        Binding("n", "run('new')", "New", tooltip="Make a character in the wizard"),
        Binding("e", "run('edit')", "Edit", tooltip="Change the character's creation in the wizard"),
        Binding("p", "run('print')", "Print", tooltip="Print sheets, cards or a roster"),
        Binding("r", "run('restore')", "Restore", tooltip="Bring back from the bin"),
        Binding("P", "run('purge')", "Purge", tooltip="Remove for good all who are listed"),
        Binding("g", "run('gamemaster')", "Gamemaster", tooltip="NPCs, forces, scenarios and house rules"),
        Binding("slash", "search", "Search", tooltip="Search by name, tag, regiment or machine"),
        Binding("s", "sort", "Sort", tooltip="Sort by the next order"),
        Binding("space", "mark", "Mark", show=False, tooltip="Mark or unmark this character"),
        Binding("asterisk", "mark_all", "Mark all", show=False, tooltip="Mark all who are listed, or none"),
        Binding("t", "run('tag')", "Tags", show=False, tooltip="Add or remove tags"),
        Binding("a", "run('award')", "Award", show=False, tooltip="Award points to those marked"),
        Binding("c", "run('duplicate')", "Duplicate", show=False, tooltip="Make a copy of the character"),
        Binding("d,delete", "run('delete')", "Delete", show=False, tooltip="Move to the bin"),
        Binding("i", "run('import_files')", "Import", show=False, tooltip="Import a TOML, JSON or PDF file"),
        Binding("x", "run('export')", "Export", show=False, tooltip="Export as TOML, JSON, CSV, MegaMek or text"),
        Binding("b", "run('blank')", "Blank sheet", show=False, tooltip="Print a sheet to fill in by hand"),
        Binding("h", "run('house_rules')", "House rules", show=False, tooltip="Choose a house-rules file"),
        Binding("u", "run('drafts')", "Drafts", show=False, tooltip="Go on with an unfinished character"),
        Binding("escape", "back", show=False),
        Binding("q", "app.quit", "Quit", show=False),
        *TAB_KEYS,
    ]

    def __init__(self, *, new: bool, edit: str | None) -> None:
        super().__init__()
        self._opening = (new, edit)
        self.contents: Contents | None = None
        self.listed: list[RosterEntry] = []
        self.marked: set[str] = set()
        self._entries: dict[bool, list[RosterEntry]] = {False: [], True: []}
        self._failure: MusterError | None = None
        self._order = "newest"
        self.has_started = False

    @property
    def actions(self) -> "RosterActions":
        from muster.tui.screens.roster_actions import RosterActions

        return RosterActions(self)

    def on_mount(self) -> None:
        self.browser.offer_entry("/ searches")
        self.call_after_refresh(self.set_timer, 0.02, self._start)

    def _start(self) -> None:
        from muster.tui.screens.start import start

        self.has_started = True
        with self.app.reporting():
            is_empty = not any(self._entries.values())
            start(self.actions, self._failure, new=self._opening[0], edit=self._opening[1], is_empty=is_empty)
        self.redraw()

    def refresh_page(self) -> None:
        known = {entry.id for each in self._entries.values() for entry in each}
        try:
            contents = self.contents = self.app.session.roster.read()
            self._entries = {binned: entries(contents, binned=binned) for binned in (False, True)}
            self._failure = None
        except MusterError as error:
            self.contents, self._entries, self._failure = None, {False: [], True: []}, error
        self.redraw(next((entry.id for entry in self._entries[False] if known and entry.id not in known), None))

    def caption(self) -> str:
        marked = f", {len(self.marked)} marked" * bool(self.marked)
        return f"Roster: {len(self.listed):,}, sorted by {self._order}{marked}"

    def redraw(self, focus: Hashable = None, *, from_top: bool = False) -> None:
        search, kind = self.browser.search, {1: "pc", 2: "npc"}.get(self.tab)
        chosen = [entry for entry in reversed(self._entries[self.tab == _BIN]) if kind in (None, entry.kind)]
        chosen = [entry for entry in chosen if entry.fits(search)] if search else chosen
        self.listed = sorted(chosen, key=lambda entry: (entry.kind != "pc", _ORDERS[self._order](entry)))
        self.marked &= {entry.id for entry in self._entries[self.tab == _BIN]}
        super().redraw(focus, from_top=from_top)
        self.refresh_bindings()

    def rows(self) -> Iterator[Row]:
        if self._failure:
            yield Row("! The roster cannot be read", "", self._start, str(self._failure), style="warning")
        elif self.contents and self.contents.unreadable:
            about = f"They are kept as they are in {self.app.session.roster.path}."
            yield Row(f"! Unreadable records: {self.contents.unreadable}", detail=about, style="warning")
        is_wide = self.app.is_wide
        for entry in self.listed:
            machine = entry.mech if is_wide else entry.mech.partition(" ")[0]
            value = f"{entry.skills:<4}{'!' if entry.marks else ' '} {entry.kind.upper():<3} {machine[:26]}"
            act, preview = partial(self._open, entry), partial(self._preview, entry)
            yield Row(
                (entry.name or "Unnamed").ljust(20), value, act, preview, entry.id in self.marked or None, key=entry.id
            )
        if not self.listed and not self.browser.search and not self._failure:
            if self.tab == _BIN:
                yield Row("The bin is empty")
            else:
                yield Row("Make a character", "", partial(self.action_run, "new"), "The wizard takes five minutes.")
                yield Row("Roll NPCs or a force", "", partial(self.action_run, "gamemaster"), "For the gamemaster.")

    def _preview(self, entry: RosterEntry) -> Lines:
        if self.has_started and self.contents:
            return self.actions.preview(self.contents, entry)
        return [Text(f"{entry.rank} {entry.name}".strip(), "heading"), entry.regiment, entry.school, entry.mech]

    def _open(self, entry: RosterEntry) -> None:
        self.actions.restore() if self.tab == _BIN else self.actions.open(entry.id)

    @property
    def current(self) -> str | None:
        row = self.browser.menu.row
        return row.key if row and isinstance(row.key, str) else None

    @property
    def selected(self) -> list[str]:
        """Those marked, or else the one under the cursor."""
        marked = [entry.id for entry in self._entries[self.tab == _BIN] if entry.id in self.marked]
        return marked or ([self.current] if self.current else [])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = parameters[0] if action == "run" else action
        if name == "gamemaster":
            return self.tab != _BIN
        if name in ("restore", "purge"):
            return self.tab == _BIN and bool(self.listed)
        return name not in _NEEDS_SOMEONE or (self.tab != _BIN and bool(self.listed))

    def action_run(self, name: str) -> None:
        if name not in _NEEDS_SOMEONE or self.selected:
            getattr(self.actions, name)()

    def action_search(self) -> None:
        self.set_focus(self.browser.entry)

    def action_sort(self) -> None:
        orders = [*_ORDERS]
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self.redraw(from_top=True)

    def action_mark(self) -> None:
        if self.current:
            self.marked ^= {self.current}
            self.redraw()
            self.browser.menu.action_move(1)

    def action_mark_all(self) -> None:
        self.marked = set() if self.marked else {entry.id for entry in self.listed}
        self.redraw()

    def leave(self) -> None:
        self.marked.clear()
        self.set_focus(self.browser.menu)
        self.redraw()
