"""The roster's tab. Keys act on those who are marked and in view, or else on the one under the cursor."""

from collections.abc import Iterable, Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from muster.roster.listing import RosterEntry, entries, search_roster
from muster.roster.records import Contents
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION
from muster.search import plain
from muster.session.bin import delete
from muster.session.characters import changed_figures, duplicate, fetch_all, load
from muster.sheet.character import character_sheet
from muster.text import amount_text
from muster.tui.forms.careers import award_form
from muster.tui.forms.details import tags_form
from muster.tui.forms.files import export_form, import_form
from muster.tui.forms.forces import party_form
from muster.tui.forms.npcs import npc_form
from muster.tui.forms.printing import print_characters
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.dialogs import Question
from muster.tui.kit.page import AppContext, CopyFromPaper, EditCharacter, NewCharacter, OpenCharacter
from muster.tui.kit.table import Column
from muster.tui.kit.text import MUTED, WARNING, Painter, stacked, styled
from muster.tui.screens.home.listing import MarkingPane, RosterReading
from muster.tui.views.sheet import compact_sheet

_KINDS = {"Everyone": None, "Players": "pc", "NPCs": "npc"}


def name_cell(entry: RosterEntry) -> Content:
    name = entry.distinct_name
    if entry.status != "active":
        return styled(name, MUTED)
    return Content.assemble(("! " if entry.marks else "", WARNING), (name, "bold" if entry.kind == "pc" else ""))


def _fate(entry: RosterEntry) -> Content:
    return styled("" if entry.status == "active" else f" ({entry.status})", MUTED)


def _skill_order(entry: RosterEntry) -> list[int]:
    """The best first, and last those who are no pilots."""
    return [int(target) if target.isdigit() else 99 for target in entry.skills.split("/")]


def _columns(rules: Rules) -> list[Column[RosterEntry]]:
    def machine_or_role(entry: RosterEntry) -> Content:
        if entry.mech or not entry.role:
            return styled(entry.mech)
        return styled(rules.roles[entry.role].name if entry.role in rules.roles else entry.role, "italic")

    def unit(entry: RosterEntry) -> str:
        if entry.regiment or entry.faction == DEFAULT_FACTION:
            return entry.regiment
        return rules.factions[entry.faction].name if entry.faction in rules.factions else entry.faction

    def battle_value(entry: RosterEntry) -> str:
        return amount_text(entry.battle_value)

    return [
        Column("Name", name_cell, lambda entry: plain(entry.name), least=18, ending=_fate),
        Column("Rank", lambda entry: entry.rank, lambda entry: -entry.rank_order, least=7),
        Column("Kind", lambda entry: styled(entry.kind.upper(), MUTED), least=4),
        Column("G/P", lambda entry: entry.skills.replace("–/–", ""), _skill_order, least=4),
        Column("Machine", machine_or_role, lambda entry: (not entry.mech, entry.mech, entry.role), least=16),
        Column("BV", battle_value, lambda entry: -(entry.battle_value or 0), needs=82, is_figure=True),
        Column("Unit", unit, lambda entry: (not entry.regiment, entry.regiment, entry.faction), least=12),
        Column("Tags", lambda entry: styled(", ".join(entry.tags), MUTED), needs=108),
    ]


class RosterPane(MarkingPane[RosterEntry]):
    GUIDE = (
        "Enter or a double click opens a character. Space, or a click on ○, marks several: every button then applies "
        "to those of them in view. The search covers names, tags, units and machines.\n"
        "G/P is Gunnery and Piloting: the roll needed on two dice, so lower is better. BV is Battle Value, what pilot "
        "and machine are worth in a fight. ! marks someone who breaks a rule, has one waived, or follows house rules."
    )
    NOUN = "character"
    EMPTY = ("Nobody has enlisted yet", "Your characters live here, and the gamemaster's.\nOne takes five minutes.")
    FILLING = ("new", "from_paper", "npcs", "import_files")
    USING = ("open", "edit", "print", "award", "tag", "export", "duplicate", "form_force", "delete")
    BINDINGS = [
        Binding("enter", "open", "Open", show=False, tooltip="The sheet, rolls, career and shop"),
        Binding("n", "new", "New character", show=False, tooltip="Make a character in the wizard"),
        Binding("m", "from_paper", "From paper", show=False, tooltip="Copy a character in, figure by figure"),
        Binding("r", "npcs", "Roll NPCs", show=False, tooltip="Pilots, or people of any trade"),
        Binding("i", "import_files", "Import", show=False, tooltip="A character file, sheet, unit list or table"),
        Binding("e", "edit", "Edit", show=False, tooltip="Set any figure; a new character opens in the wizard"),
        Binding("p", "print", "Print", show=False, tooltip="Print sheets, cards, a cast list or a roster"),
        Binding("a", "award", "Award", show=False, tooltip="Award points"),
        Binding("t", "tag", "Tags", show=False, tooltip="Add or remove tags"),
        Binding("x", "export", "Export", show=False, tooltip="For another Muster, MegaMek, a spreadsheet or a chat"),
        Binding("d,delete", "delete", "Delete", show=False, tooltip="Move to the bin"),
        Binding("c", "duplicate", "Copy", show=False, tooltip="Make a duplicate of the character"),
        Binding("f", "form_force", "Form a force", show=False, tooltip="Make a force of those who are marked"),
        Binding("k", "next_kind", "Everyone ▾", show=False, tooltip="List everyone, only players, or only NPCs"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        super().__init__(context, reading, _columns(context.session.given_rules))
        self.table.border_subtitle = "G/P: Gunnery and Piloting, lower is better"
        self._kind = "Everyone"
        self._kind_button = ActionBar(self, "next_kind")
        self._newcomer: str | None = None

    def name_of(self, item: RosterEntry) -> str:
        return item.distinct_name

    def beside_search(self) -> ComposeResult:
        yield from super().beside_search()
        yield self._kind_button

    def key_of(self, item: RosterEntry) -> str:
        return item.id

    def read_items(self, contents: Contents) -> Sequence[RosterEntry]:
        """List the characters: players first, and of each kind the newest first."""
        known = {entry.id for entry in self.everything}
        found = sorted(entries(contents), key=lambda entry: entry.kind == "pc")[::-1]
        self._newcomer = next((entry.id for entry in found if known and entry.id not in known), None)
        return found

    def newcomer(self) -> str | None:
        key, self._newcomer = self._newcomer, None
        return key

    def narrowed(self, items: Sequence[RosterEntry], typed: str) -> Iterable[RosterEntry]:
        chosen = [entry for entry in items if _KINDS[self._kind] in (None, entry.kind)]
        return search_roster(chosen, typed) if typed else chosen

    def guide(self) -> Mapping[str, str]:
        entry = self.table.current
        if entry is None:
            return {}
        facts = [entry.rank, entry.school, entry.regiment, entry.mech, *entry.tags, entry.marks]
        return {entry.name: " · ".join(filter(None, facts))}

    def preview_of(self, item: RosterEntry, contents: Contents) -> Painter:
        character = load(self.session, contents, item.id)
        sheet, notice = character_sheet(character), changed_figures(contents, character)
        return lambda width: stacked([[styled(f"! {notice}", WARNING)] if notice else [], compact_sheet(sheet, width)])

    def action_next_kind(self) -> None:
        kinds = list(_KINDS)
        self._kind = kinds[(kinds.index(self._kind) + 1) % len(kinds)]
        self._kind_button.relabel(f"{self._kind} ▾")
        self.redraw(from_top=True)

    def open(self, item: RosterEntry) -> None:
        self.context.go(OpenCharacter(item.id))

    def action_new(self) -> None:
        self.context.go(NewCharacter())

    def action_from_paper(self) -> None:
        self.context.go(CopyFromPaper())

    def action_edit(self) -> None:
        self.table.with_one(lambda entry: self.context.go(EditCharacter(entry.id)))

    def action_npcs(self) -> None:
        self.context.show(npc_form(self.context))

    def action_import_files(self) -> None:
        self.context.show(import_form(self.context))

    def action_print(self) -> None:
        print_characters(self.context, self.chosen_keys)

    def action_export(self) -> None:
        self.context.show(export_form(self.context, fetch_all(self.session, self.chosen_keys)))

    def action_award(self) -> None:
        self.context.show(award_form(self.context, fetch_all(self.session, self.chosen_keys)))

    def action_tag(self) -> None:
        self.context.show(tags_form(self.context, self.chosen_keys))

    def action_form_force(self) -> None:
        self.context.show(party_form(self.context, self.chosen_keys))

    def action_duplicate(self) -> None:
        chosen = self.table.chosen
        duplicate(self.session, self.chosen_keys)
        self.table.unmark(chosen)
        self.changed(f"Copied {self.named(chosen)}.")

    def action_delete(self) -> None:
        chosen = self.table.chosen

        def to_bin() -> None:
            delete(self.session, [entry.id for entry in chosen])
            self.table.unmark(chosen)
            self.changed(f"{self.named(chosen)} went to the bin. The Bin tab can undo that.")

        if chosen == [self.table.current]:
            to_bin()
        else:  # The marks may be left over from something else.
            text = f"{self.named(chosen)} would go to the bin."
            self.context.show(Question("Delete those who are marked?", text, {"Delete": to_bin, "Back": None}))
