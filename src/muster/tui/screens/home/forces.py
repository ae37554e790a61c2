"""The forces' tab."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Static

from muster.roster.listing import ForceEntry, entries, fielded, force_entries
from muster.roster.store import Contents
from muster.rules.describe import describe_total
from muster.rules.lookup import plain
from muster.session.forces import fetch_force, load_force
from muster.tui.forms.exporting import export_form
from muster.tui.forms.forces import ask_to_disband, force_form, party_form
from muster.tui.forms.printing import print_form
from muster.tui.screens.home.listing import ListingPane, RosterReading
from muster.tui.screens.home.roster import unit_of
from muster.tui.screens.lances import force_summary
from muster.tui.shell import routes
from muster.tui.shell.page import AppContext
from muster.tui.shell.picker import fits
from muster.tui.shell.table import Column

if TYPE_CHECKING:
    from muster.forces.order import OrderOfBattle


class ForceRow(NamedTuple):
    force: ForceEntry
    pilots: int
    players: int
    battle_value: int
    has_unvalued: bool

    @property
    def unit(self) -> str:
        return unit_of(self.force.regiment, self.force.faction)


_COLUMNS: list[Column[ForceRow]] = [
    Column("Force", lambda row: row.force.name, lambda row: plain(row.force.name), least=24),
    Column("Unit", lambda row: row.unit, lambda row: row.unit),
    Column("Pilots", lambda row: str(row.pilots), lambda row: -row.pilots, is_figure=True),
    Column("Players", lambda row: str(row.players or ""), lambda row: -row.players, least=7, is_figure=True),
    Column(
        "BV",
        lambda row: describe_total(row.battle_value, is_partial=row.has_unvalued),
        lambda row: -row.battle_value,
        least=7,
        is_figure=True,
    ),
]


class ForcesPane(ListingPane[ForceRow]):
    GUIDE = (
        "A force is lances of pilots, each a whole character in the roster. Roll one, or make the players into one. "
        "BV is Battle Value: two forces with the same total make a fair fight."
    )
    NOUN = "force"
    EMPTY = (
        "No forces yet",
        "A force is a lance, a company or a whole regiment of named pilots.\n"
        "Roll one, or make the players' characters into one.",
    )
    FILLING = ("roll", "party")
    USING = ("open", "print", "results", "export", "disband")
    BINDINGS = [
        Binding("enter", "open", "Open", show=False, tooltip="Its lances and pilots"),
        Binding("r,n", "roll", "Roll a force", show=False, tooltip="From a lance to a regiment, of any faction"),
        Binding("f", "party", "Form the party", show=False, tooltip="Make the players' characters into a force"),
        Binding("p", "print", "Print", show=False, tooltip="Print its roster, cards or sheets"),
        Binding("a", "results", "After the battle", show=False, tooltip="Awards, kills, wounds and losses"),
        Binding("x", "export", "Export", show=False, tooltip="For another Muster, MegaMek, a spreadsheet or a chat"),
        Binding("d,delete", "disband", "Disband", show=False, tooltip="Move the force and its NPCs to the bin"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        super().__init__(context, reading, _COLUMNS)

    def key_of(self, item: ForceRow) -> str:
        return item.force.id

    def read_items(self, contents: Contents) -> Sequence[ForceRow]:
        by_id = {entry.id: entry for entry in entries(contents)}
        rows = []
        for force in reversed(force_entries(contents)):
            pilots = fielded(force, by_id)
            players = sum(pilot.kind == "pc" for pilot in pilots)
            battle_value = sum(pilot.battle_value or 0 for pilot in pilots)
            has_unvalued = any(pilot.mech and pilot.battle_value is None for pilot in pilots)
            rows.append(ForceRow(force, len(pilots), players, battle_value, has_unvalued))
        return rows

    def narrowed(self, items: Sequence[ForceRow], typed: str) -> Iterable[ForceRow]:
        return (row for row in items if fits(typed, f"{row.force.name} {row.unit}"))

    def preview_of(self, item: ForceRow, contents: Contents) -> Widget:
        return Static(force_summary(load_force(self.session, contents, item.force.id)))

    def _fetch(self) -> "OrderOfBattle":
        return fetch_force(self.session, self.current_key)

    def action_open(self) -> None:
        self.context.go(routes.OpenForce(self.current_key))

    def action_results(self) -> None:
        self.context.go(routes.RecordResults(self.current_key))

    def action_roll(self) -> None:
        self.context.show(force_form(self.context))

    def action_party(self) -> None:
        self.context.show(party_form(self.context))

    def action_print(self) -> None:
        self.context.show(print_form(self.context, self._fetch()))

    def action_export(self) -> None:
        self.context.show(export_form(self.context, self._fetch()))

    def action_disband(self) -> None:
        ask_to_disband(self.context, self._fetch())
