"""The roster's tab. Keys act on those who are marked and in view, or else on the one under the cursor."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Static

from muster.roster.listing import RosterEntry, entries, search
from muster.roster.store import Contents
from muster.rules.lookup import plain
from muster.tui.screens.home.listing import ListingPane, RosterReading
from muster.tui.shell import routes
from muster.tui.shell.actions import ActionBar
from muster.tui.shell.look import ACCENT, MUTED, WARNING
from muster.tui.shell.page import AppContext
from muster.tui.shell.table import Column

_KINDS = {"Everyone": None, "Players": "pc", "NPCs": "npc"}
_WITHOUT_BUTTONS = ("mark", "mark_all", "duplicate", "form_force")


def name_cell(entry: RosterEntry) -> Text:
    name = entry.name or "Unnamed"
    if entry.status != "active":
        return Text.assemble((name, MUTED), (f" ({entry.status})", MUTED))
    return Text.assemble(("! " if entry.marks else "", WARNING), (name, "bold" if entry.kind == "pc" else ""))


def _skill_order(entry: RosterEntry) -> list[int]:
    """The best first, and last those who are no pilots."""
    return [int(target) if target.isdigit() else 99 for target in entry.skills.split("/")]


def machine_or_role(entry: RosterEntry) -> Text:
    return Text(entry.mech) if entry.mech else Text(_spelt_out(entry.role), "italic")


def unit_of(regiment: str, faction: str) -> str:
    return regiment or ("" if faction == "combine" else _spelt_out(faction))


def _spelt_out(key: str) -> str:
    return key.replace("-", " ").title().replace("Isf", "ISF")


_COLUMNS: list[Column[RosterEntry]] = [
    Column("Name", name_cell, lambda entry: plain(entry.name), least=18),
    Column("Rank", lambda entry: entry.rank, lambda entry: -entry.rank_order, least=7),
    Column("Kind", lambda entry: Text(entry.kind.upper(), MUTED), least=4),
    Column("G/P", lambda entry: entry.skills.replace("–/–", ""), _skill_order, least=4),
    Column("Machine", machine_or_role, lambda entry: (not entry.mech, entry.mech, entry.role), least=16),
    Column(
        "BV",
        lambda entry: f"{entry.battle_value:,}" if entry.battle_value else "",
        lambda entry: -(entry.battle_value or 0),
        needs=84,
        is_figure=True,
    ),
    Column(
        "Unit",
        lambda entry: unit_of(entry.regiment, entry.faction),
        lambda entry: (not entry.regiment, entry.regiment, entry.faction),
        least=12,
    ),
    Column("Tags", lambda entry: Text(", ".join(entry.tags), MUTED), needs=110),
]


class RosterPane(ListingPane[RosterEntry]):
    GUIDE = (
        "Enter opens a character. Space, or a click in the first column, marks several: printing, awards, tags, "
        "exports and the bin then apply to those of them in view. The search covers names, tags, units and machines.\n"
        "G/P is Gunnery and Piloting: the roll needed on two dice, so lower is better. BV is Battle Value, what pilot "
        "and 'Mech are worth in a fight. ! marks someone who breaks a rule, or has one waived."
    )
    NOUN = "character"
    EMPTY = ("Nobody has enlisted yet", "Your characters live here, and the gamemaster's.\nOne takes five minutes.")
    FILLING = ("new", "npcs", "import_files")
    USING = ("open", "edit", "print", "award", "tag", "export", "delete")
    BINDINGS = [
        Binding("enter", "open", "Open", show=False, tooltip="The sheet, rolls, career and shop"),
        Binding("n", "new", "New character", show=False, tooltip="Make a character in the wizard"),
        Binding("r", "npcs", "Roll NPCs", show=False, tooltip="Pilots, or people of any trade"),
        Binding("i", "import_files", "Import", show=False, tooltip="A character file, sheet, unit list or table"),
        Binding("e", "edit", "Edit", show=False, tooltip="Change the character's creation in the wizard"),
        Binding("p", "print", "Print", show=False, tooltip="Print sheets, cards, a cast list or a roster"),
        Binding("a", "award", "Award", show=False, tooltip="Award points"),
        Binding("t", "tag", "Tags", show=False, tooltip="Add or remove tags"),
        Binding("x", "export", "Export", show=False, tooltip="For another Muster, MegaMek, a spreadsheet or a chat"),
        Binding("d,delete", "delete", "Delete", show=False, tooltip="Move to the bin"),
        Binding("space", "mark", "Mark", tooltip="Mark or unmark this character"),
        Binding("asterisk", "mark_all", "Mark all", show=False, tooltip="Mark all who are listed, or none"),
        Binding("c", "duplicate", "Duplicate", show=False, tooltip="Make a copy of the character"),
        Binding("f", "form_force", "Form a force", show=False, tooltip="Make a force of those who are marked"),
        Binding("k", "next_kind", "Everyone ▾", show=False, tooltip="List everyone, only players, or only NPCs"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        self._marked: set[str] = set()
        self._mark_column: Column[RosterEntry] = Column("", self._mark_cell, least=1)
        super().__init__(context, reading, [self._mark_column, *_COLUMNS])
        self.table.border_subtitle = "G/P: Gunnery and Piloting, lower is better"
        self._kind = "Everyone"
        self._kind_button = ActionBar(self, "next_kind")
        self._read_from: Contents | None = None
        self._entries: list[RosterEntry] = []
        self._newcomer: str | None = None

    def _mark_cell(self, entry: RosterEntry) -> Text:
        return Text("●", ACCENT) if entry.id in self._marked else Text("○", MUTED)

    def beside_search(self) -> ComposeResult:
        yield self._kind_button

    def key_of(self, item: RosterEntry) -> str:
        return item.id

    def read_items(self, contents: Contents) -> Sequence[RosterEntry]:
        """Players first, and of each kind the newest first."""
        if contents is not self._read_from:
            known = {entry.id for entry in self._entries}
            newest_first = entries(contents)[::-1]
            self._entries = sorted(newest_first, key=lambda entry: entry.kind != "pc")
            self._read_from = contents
            self._newcomer = next((entry.id for entry in self._entries if known and entry.id not in known), None)
        return self._entries

    def newcomer(self) -> str | None:
        key, self._newcomer = self._newcomer, None
        return key

    def narrowed(self, items: Sequence[RosterEntry], typed: str) -> Iterable[RosterEntry]:
        chosen = [entry for entry in items if _KINDS[self._kind] in (None, entry.kind)]
        return search(self._read_from, chosen, typed) if typed and self._read_from else chosen

    def caption(self) -> str:
        marked = self._marked_in_view()
        return f"{super().caption()} · {len(marked):,} marked" if marked else super().caption()

    def guide(self) -> Mapping[str, str]:
        entry = self.table.current
        if entry is None:
            return {}
        facts = [entry.rank, entry.school, entry.regiment, entry.mech, *entry.tags, entry.marks]
        return {entry.name: " · ".join(filter(None, facts))}

    def preview_of(self, item: RosterEntry, contents: Contents) -> Widget:
        from muster.session.characters import changed_figures, load
        from muster.tui.views.sheet import SheetView

        character = load(self.session, contents, item.id)
        view = SheetView(full=False)
        view.show(character)
        notice = changed_figures(contents, character)
        return VerticalGroup(Static(Text(f"! {notice}", WARNING)), view) if notice else view

    def _marked_in_view(self) -> list[RosterEntry]:
        return [entry for entry in self.table.items if entry.id in self._marked]

    @property
    def _selected(self) -> list[str]:
        return [entry.id for entry in self._marked_in_view()] or [self.current_key]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.table.items) if action in _WITHOUT_BUTTONS else super().check_action(action, parameters)

    def _toggle_mark(self, row: int) -> None:
        self._marked ^= {self.table.items[row].id}
        self.table.redraw_rows([row])
        self.table.border_title = self.caption()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        row = self.table.row_hit(event, self._mark_column)
        if row is not None:
            self._toggle_mark(row)

    def action_mark(self) -> None:
        self._toggle_mark(self.table.cursor_row)
        self.table.action_cursor_down()

    def action_mark_all(self) -> None:
        self._marked = set() if self._marked_in_view() else {entry.id for entry in self.table.items}
        self.redraw()

    def action_clear(self) -> None:
        if not self.search.value:
            self._marked.clear()
            self.redraw()
        super().action_clear()

    def action_next_kind(self) -> None:
        kinds = list(_KINDS)
        self._kind = kinds[(kinds.index(self._kind) + 1) % len(kinds)]
        self._kind_button.relabel(f"{self._kind} ▾")
        self.redraw(from_top=True)

    def action_open(self) -> None:
        self.context.go(routes.OpenCharacter(self.current_key))

    def action_new(self) -> None:
        self.context.go(routes.NewCharacter())

    def action_edit(self) -> None:
        self.context.go(routes.EditCharacter(self.current_key))

    def action_npcs(self) -> None:
        from muster.tui.forms.npcs import npc_form

        self.context.show(npc_form(self.context))

    def action_import_files(self) -> None:
        from muster.tui.forms.importing import import_form

        self.context.show(import_form(self.context))

    def action_print(self) -> None:
        from muster.tui.forms.printing import print_characters

        print_characters(self.context, self._selected)

    def action_export(self) -> None:
        from muster.session.characters import fetch_all
        from muster.tui.forms.exporting import export_form

        self.context.show(export_form(self.context, fetch_all(self.session, self._selected)))

    def action_award(self) -> None:
        from muster.session.characters import fetch_all
        from muster.tui.forms.careers import AWARD, entry_form

        self.context.show(entry_form(self.context, AWARD, fetch_all(self.session, self._selected)))

    def action_tag(self) -> None:
        from muster.tui.forms.details import tags_form

        self.context.show(tags_form(self.context, self._selected))

    def action_form_force(self) -> None:
        from muster.tui.forms.forces import party_form

        self.context.show(party_form(self.context, self._selected))

    def action_duplicate(self) -> None:
        from muster.session.characters import duplicate

        duplicate(self.session, self.current_key)
        self.changed()

    def action_delete(self) -> None:
        from muster.session.bin import delete

        keys = self._selected
        who = next(entry.name for entry in self.table.items if entry.id in keys)
        delete(self.session, keys)
        self._marked -= set(keys)
        others = f" and {len(keys) - 1:,} more" if len(keys) > 1 else ""
        self.changed(f"{who}{others} went to the bin. Its tab restores them.")
