"""The forces' tab, and the scenarios'."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.binding import Binding

from muster.forces.order import OrderOfBattle
from muster.roster.listing import ScenarioEntry, force_entries, scenario_entries
from muster.roster.records import BadRecord, Contents
from muster.search import plain, search
from muster.session import scenarios
from muster.session.subjects import fetch_force, fetch_scenario, load_force, load_scenario
from muster.sheet.force import ForceHeading, force_heading, force_sheet
from muster.sheet.scenario import scenario_sheet
from muster.tui.forms.files import export_form
from muster.tui.forms.forces import ask_to_disband, force_form, party_form
from muster.tui.forms.printing import print_form
from muster.tui.forms.scenarios import scenario_form
from muster.tui.kit.page import AppContext, OpenForce, OpenScenario, RecordResults
from muster.tui.kit.table import Column
from muster.tui.kit.text import Painter
from muster.tui.screens.home.listing import ListingPane, RosterReading
from muster.tui.views.force import force_summary
from muster.tui.views.scenario import briefing

_FORCE_COLUMNS: list[Column[ForceHeading]] = [
    Column("Force", lambda force: force.name, lambda force: plain(force.name), least=24),
    Column("Unit", lambda force: force.serves, lambda force: force.serves),
    Column("Pilots", lambda force: str(force.active_pilots), lambda force: -force.active_pilots, is_figure=True),
    Column("Players", lambda force: str(force.players or ""), lambda force: -force.players, least=7, is_figure=True),
    Column("BV", lambda force: str(force.battle_value), lambda force: -force.battle_value.amount, 7, is_figure=True),
]


class ForcesPane(ListingPane[ForceHeading]):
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
        super().__init__(context, reading, _FORCE_COLUMNS)

    def key_of(self, item: ForceHeading) -> str:
        return item.id

    def read_items(self, contents: Contents) -> Sequence[ForceHeading]:
        headings = []
        for entry in reversed(force_entries(contents)):
            try:
                headings.append(force_heading(load_force(self.session, contents, entry.id)))
            except BadRecord as error:
                self.session.warn(str(error))
        return headings

    def narrowed(self, items: Sequence[ForceHeading], typed: str) -> Iterable[ForceHeading]:
        return search(typed, items, lambda force: [force.name], lambda force: [force.serves])

    def preview_of(self, item: ForceHeading, contents: Contents) -> Painter:
        return partial(force_summary, force_sheet(load_force(self.session, contents, item.id)))

    def _fetch(self) -> OrderOfBattle:
        return fetch_force(self.session, self.chosen_keys[0])

    def open(self, item: ForceHeading) -> None:
        self.context.go(OpenForce(item.id))

    def action_results(self) -> None:
        self.context.go(RecordResults(self.chosen_keys[0]))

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


_SCENARIO_COLUMNS: list[Column[ScenarioEntry]] = [
    Column(
        "Scenario", lambda entry: entry.title or entry.type, lambda entry: plain(entry.title or entry.type), least=20
    ),
    Column("Attacker", lambda entry: entry.attacker, lambda entry: plain(entry.attacker)),
    Column("Defender", lambda entry: entry.defender, lambda entry: plain(entry.defender)),
    Column("Winner", lambda entry: entry.result.capitalize(), lambda entry: entry.result, least=8),
]


class ScenariosPane(ListingPane[ScenarioEntry]):
    GUIDE = (
        "A scenario is one game night: your words, a cast, and for a battle its mapsheets and two forces. It follows "
        "the forces as they change until it is played, and then keeps them as they fought."
    )
    NOUN = "scenario"
    EMPTY = (
        "No scenarios yet",
        "A scenario is a night ready to play: your words, the people to meet,\n"
        "and an enemy rolled to give your players a fair fight.",
    )
    FILLING = ("roll",)
    USING = ("open", "print", "delete")
    BINDINGS = [
        Binding("enter", "open", "Open", show=False, tooltip="The briefing and both sides"),
        Binding(
            "r,n", "roll", "Prepare a scenario", show=False, tooltip="Your words, a cast, the ground and the enemy"
        ),
        Binding("p", "print", "Print", show=False, tooltip="The gamemaster's packet, or the players'"),
        Binding("d,delete", "delete", "Delete", show=False, tooltip="Move it to the bin; its forces stay"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        super().__init__(context, reading, _SCENARIO_COLUMNS)

    def key_of(self, item: ScenarioEntry) -> str:
        return item.id

    def read_items(self, contents: Contents) -> Sequence[ScenarioEntry]:
        return scenario_entries(contents)[::-1]

    def narrowed(self, items: Sequence[ScenarioEntry], typed: str) -> Iterable[ScenarioEntry]:
        return search(typed, items, lambda each: [each.title, each.type, each.terrain, each.attacker, each.defender])

    def preview_of(self, item: ScenarioEntry, contents: Contents) -> Painter:
        return partial(briefing, scenario_sheet(load_scenario(self.session, contents, item.id)))

    def open(self, item: ScenarioEntry) -> None:
        self.context.go(OpenScenario(item.id))

    def action_roll(self) -> None:
        self.context.show(scenario_form(self.context))

    def action_print(self) -> None:
        self.context.show(print_form(self.context, fetch_scenario(self.session, self.chosen_keys[0])))

    def action_delete(self) -> None:
        (scenario,) = self.table.chosen
        scenarios.delete(self.session, scenario.id)
        self.changed(f"{scenario.name} went to the bin. Its forces stay.")
