"""One scenario: the briefing, and both sides."""

from collections.abc import Mapping
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.widgets import Footer, Static

from muster.forces.scenario import Side
from muster.rules.book import Rules
from muster.session.scenarios import fetch_scenario
from muster.tui.forms.printing import print_form
from muster.tui.screens.briefing import briefing
from muster.tui.screens.lances import force_summary
from muster.tui.shell import routes
from muster.tui.shell.actions import ActionBar
from muster.tui.shell.dialogs import Answers, Question
from muster.tui.shell.page import BACK, AppContext, Page, masthead


class ScenarioPage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        BACK,
        Binding("a", "open('Attacker')", "Attacker", show=False, tooltip="Open the attacking force"),
        Binding("d", "open('Defender')", "Defender", show=False, tooltip="Open the defending force"),
        Binding(
            "b", "results", "After the battle", show=False, tooltip="Record what came of it, for the players' side"
        ),
        Binding("p", "print", "Print", show=False, tooltip="The players' briefing, or the gamemaster's"),
    ]

    def __init__(self, context: AppContext, key: str) -> None:
        super().__init__(context)
        self.scenario = fetch_scenario(self.session, key)
        self._briefing = Static(classes="panel reading")
        self._sides = {side: Static(classes="panel reading") for side in self.scenario.sides}

    def compose(self) -> ComposeResult:
        scenario = self.scenario
        yield masthead(Static(Text(scenario.type), classes="title"), Static(f"Seed {scenario.seed}", classes="status"))
        self._briefing.border_title = "Briefing"
        yield VerticalScroll(self._briefing, VerticalGroup(*self._sides.values()), id="battle")
        with Horizontal(classes="toolbar"):
            yield ActionBar(self, "back")
            yield Static(classes="subject")
            yield ActionBar(self, "open('Attacker')", "open('Defender')", "results", "print", primary="print")
        yield Footer(compact=True)

    def rules_in_use(self) -> Rules:
        return self.scenario.rules

    def guide(self) -> Mapping[str, str]:
        return {"A scenario": "This is the gamemaster's view. Printed for the players, it tells nothing of the enemy."}

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        with self.leaving_on_error():
            scenario = self.scenario = fetch_scenario(self.session, self.scenario.id)
            self._briefing.update(briefing(scenario))
            for side, order in scenario.sides.items():
                self._sides[side].border_subtitle = "as it stands today"
                self._sides[side].border_title = side
                self._sides[side].update(force_summary(order, is_brief=False))

    def action_open(self, side: Side) -> None:
        self.go(routes.OpenForce(self.scenario.sides[side].force.id))

    def action_results(self) -> None:
        scenario = self.scenario
        if scenario.players_side:
            self._record_results(scenario.players_side)
            return
        text = "\n".join(f"{side}: {order.force.name}" for side, order in scenario.sides.items())
        answers: Answers = {side: partial(self._record_results, side) for side in scenario.sides}
        self.show(Question("Which side is the players'?", text, answers | {"Back": None}, default="Back"))

    def _record_results(self, side: Side) -> None:
        self.go(routes.RecordResults(self.scenario.sides[side].force.id, self.scenario.type))

    def action_print(self) -> None:
        self.show(print_form(self.context, self.scenario))
