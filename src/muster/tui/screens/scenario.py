"""One scenario: its briefing and both sides, and all that is done with it from preparing to looking back."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.widgets import Footer, Static

from muster.rules.book import Rules
from muster.rules.schema.generation import Side
from muster.session.subjects import fetch_scenario
from muster.sheet.scenario import scenario_sheet
from muster.text import dotted
from muster.tui.forms.files import import_form, megamek_form
from muster.tui.forms.printing import print_form
from muster.tui.forms.scenarios import winner_form, words_form
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import BACK, AppContext, OpenForce, Page, RecordNight, masthead
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import styled
from muster.tui.views.force import force_summary
from muster.tui.views.scenario import briefing

_GUIDE = (
    "This is the gamemaster's view. Print makes your packet, or the players', which has no secret. To play in MegaMek, "
    "export both sides, and bring the saved battle home. From its first result on, it keeps its forces as they fought."
)


class ScenarioPage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        BACK,
        Binding("e", "edit", "Edit", show=False, tooltip="Its title, situation, notes and cast"),
        Binding("a", "open('Attacker')", "Attacker", show=False, tooltip="Open the attacking force, as it is today"),
        Binding("d", "open('Defender')", "Defender", show=False, tooltip="Open the defending force, as it is today"),
        Binding("x", "export", "Export to MegaMek", show=False, tooltip="A unit list for each side"),
        Binding(
            "i", "bring_home", "Import the battle", show=False, tooltip="The unit list that MegaMek saved after it"
        ),
        Binding("b", "results", "After the battle", show=False, tooltip="The players' awards and losses, and who won"),
        Binding("w", "winner", "Winner", show=False, tooltip="Mark it as played"),
        Binding("p", "print", "Print", show=False, tooltip="The gamemaster's packet, or the players'"),
    ]

    def __init__(self, context: AppContext, key: str) -> None:
        super().__init__(context)
        self.scenario = fetch_scenario(self.session, key)
        self._title, self._status = Static(classes="title"), Static(classes="status")
        self._briefing = Canvas(classes="panel reading")
        self._sides = {side: Canvas(classes="panel reading") for side in self.scenario.sides}

    def compose(self) -> ComposeResult:
        yield masthead(self._title, self._status)
        of_a_battle = ("open('Attacker')", "open('Defender')", "export", "bring_home") if self._sides else ()
        yield ActionBar(self, "edit", *of_a_battle)
        self._briefing.border_title = "Briefing"
        with VerticalScroll(id="battle"):
            yield self._briefing
            if self._sides:
                yield VerticalGroup(*self._sides.values())
        with Horizontal(classes="toolbar"):
            yield ActionBar(self, "back")
            yield Static(classes="subject")
            yield ActionBar(self, "results", "winner", "print", primary="print")
        yield Footer(compact=True)

    def rules_in_use(self) -> Rules:
        return self.scenario.rules

    def guide(self) -> Mapping[str, str]:
        return {"A scenario": _GUIDE}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._sides) or action not in ("open", "export", "bring_home")

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        with self.leaving_on_error():
            self.scenario = fetch_scenario(self.session, self.scenario.id)
            sheet = scenario_sheet(self.scenario)
            self._title.update(styled(sheet.heading))
            state = "Played" if self.scenario.winner else "Needs its winner" if sheet.result else "Not played yet"
            seed = sheet.seed is not None and f"Seed {sheet.seed}"
            self._status.update(styled(dotted(state, seed)))
            self._briefing.paint(partial(briefing, sheet))
            for side, force in sheet.sides.items():
                self._sides[side].border_subtitle = "as it fought" if sheet.result else "as it stands today"
                self._sides[side].border_title = side
                self._sides[side].paint(partial(force_summary, force))

    def action_edit(self) -> None:
        self.show(words_form(self.context, self.scenario))

    def action_open(self, side: Side) -> None:
        self.go(OpenForce(self.scenario.sides[side].force.id))

    def action_export(self) -> None:
        self.show(megamek_form(self.context, self.scenario))

    def action_bring_home(self) -> None:
        self.show(import_form(self.context, self.scenario))

    def action_results(self) -> None:
        scenario = self.scenario
        if scenario.players_side or not scenario.sides:
            self.go(RecordNight(scenario.id, scenario.players_side))
            return
        text = "\n".join(f"{side}: {order.force.name}" for side, order in scenario.sides.items())
        answers: Answers = {side: partial(self.go, RecordNight(scenario.id, side)) for side in scenario.sides}
        self.show(Question("Which side is the players'?", text, answers | {"Back": None}, default="Back"))

    def action_winner(self) -> None:
        self.show(winner_form(self.context, self.scenario))

    def action_print(self) -> None:
        self.show(print_form(self.context, self.scenario))
