"""The scenarios' tab."""

from collections.abc import Iterable, Sequence

from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Static

from muster.roster.listing import ScenarioEntry, scenario_entries
from muster.roster.store import Contents
from muster.rules.lookup import plain
from muster.session import scenarios
from muster.tui.forms.printing import print_form
from muster.tui.forms.scenarios import scenario_form
from muster.tui.screens.briefing import briefing
from muster.tui.screens.home.listing import ListingPane, RosterReading
from muster.tui.shell import routes
from muster.tui.shell.page import AppContext
from muster.tui.shell.picker import fits
from muster.tui.shell.table import Column

_COLUMNS: list[Column[ScenarioEntry]] = [
    Column("Scenario", lambda entry: entry.type, lambda entry: entry.type, least=14),
    Column("Ground", lambda entry: entry.terrain, lambda entry: entry.terrain, least=9),
    Column("Attacker", lambda entry: entry.attacker, lambda entry: plain(entry.attacker)),
    Column("Defender", lambda entry: entry.defender, lambda entry: plain(entry.defender)),
]


class ScenariosPane(ListingPane[ScenarioEntry]):
    GUIDE = (
        "A scenario is one battle: its kind, its mapsheets and two forces. It prints with the forces as they then are."
    )
    NOUN = "scenario"
    EMPTY = (
        "No scenarios yet",
        "A scenario is a battle ready to play: the ground, the objective,\n"
        "and an enemy rolled to give your players a fair fight.",
    )
    FILLING = ("roll",)
    USING = ("open", "print", "delete")
    BINDINGS = [
        Binding("enter", "open", "Open", show=False, tooltip="The briefing and both sides"),
        Binding("r,n", "roll", "Roll a scenario", show=False, tooltip="Its kind, its mapsheets and the enemy"),
        Binding("p", "print", "Print", show=False, tooltip="The players' briefing, or the gamemaster's"),
        Binding("d,delete", "delete", "Delete", show=False, tooltip="Move it to the bin; its forces stay"),
    ]

    def __init__(self, context: AppContext, reading: RosterReading) -> None:
        super().__init__(context, reading, _COLUMNS)

    def key_of(self, item: ScenarioEntry) -> str:
        return item.id

    def read_items(self, contents: Contents) -> Sequence[ScenarioEntry]:
        return scenario_entries(contents)[::-1]

    def narrowed(self, items: Sequence[ScenarioEntry], typed: str) -> Iterable[ScenarioEntry]:
        return (each for each in items if fits(typed, f"{each.type} {each.terrain} {each.attacker} {each.defender}"))

    def preview_of(self, item: ScenarioEntry, contents: Contents) -> Widget:
        return Static(briefing(scenarios.load_scenario(self.session, contents, item.id)))

    def action_open(self) -> None:
        self.context.go(routes.OpenScenario(self.current_key))

    def action_roll(self) -> None:
        self.context.show(scenario_form(self.context))

    def action_print(self) -> None:
        self.context.show(print_form(self.context, scenarios.fetch_scenario(self.session, self.current_key)))

    def action_delete(self) -> None:
        scenarios.delete(self.session, self.current_key)
        self.changed("The scenario went to the bin. Its forces stay.")
