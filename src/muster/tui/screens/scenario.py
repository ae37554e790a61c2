"""One scenario: the briefing, and both sides."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.widgets import Footer, Static

from muster.forces.scenario import Side
from muster.rules.book import Rules
from muster.session.subjects import fetch_scenario
from muster.sheet.force import scenario_sheet
from muster.tui.forms.printing import print_form
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import BACK, AppContext, OpenForce, Page, RecordResults, masthead
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import styled
from muster.tui.views.force import briefing, force_summary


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
        self._briefing = Canvas(classes="panel reading")
        self._sides = {side: Canvas(classes="panel reading") for side in self.scenario.sides}

    def compose(self) -> ComposeResult:
        scenario = self.scenario
        yield masthead(
            Static(styled(scenario.type), classes="title"), Static(f"Seed {scenario.seed}", classes="status")
        )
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
            self.scenario = fetch_scenario(self.session, self.scenario.id)
            sheet = scenario_sheet(self.scenario)
            self._briefing.paint(partial(briefing, sheet))
            for side, force in sheet.sides.items():
                self._sides[side].border_subtitle = "as it stands today"
                self._sides[side].border_title = side
                self._sides[side].paint(partial(force_summary, force))

    def action_open(self, side: Side) -> None:
        self.go(OpenForce(self.scenario.sides[side].force.id))

    def action_results(self) -> None:
        scenario = self.scenario
        if scenario.players_side:
            self._record_results(scenario.players_side)
            return
        text = "\n".join(f"{side}: {order.force.name}" for side, order in scenario.sides.items())
        answers: Answers = {side: partial(self._record_results, side) for side in scenario.sides}
        self.show(Question("Which side is the players'?", text, answers | {"Back": None}, default="Back"))

    def _record_results(self, side: Side) -> None:
        self.go(RecordResults(self.scenario.sides[side].force.id, self.scenario.type))

    def action_print(self) -> None:
        self.show(print_form(self.context, self.scenario))
