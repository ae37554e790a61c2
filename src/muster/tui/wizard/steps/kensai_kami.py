"""The Kensai Kami: a roll that costs nothing, for a place that does."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from muster.character.choices.failures import missed_kensai_kami
from muster.character.choices.school import KensaiChoices
from muster.character.engine.rolls import DueRoll
from muster.dice import percent
from muster.rules.prose.dossiers import kensai_kami_dossier
from muster.session.editing import Editor
from muster.text import counted, listed
from muster.tui.kit.dialogs import ActButton, Answers
from muster.tui.kit.dice import dice_lines
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas, Pane
from muster.tui.kit.text import (
    GOOD,
    MUTED,
    WARNING,
    TextLine,
    labelled,
    listing,
    meter,
    ruled,
    side_by_side,
    stacked,
    styled,
)
from muster.tui.wizard.dossier import gains
from muster.tui.wizard.rolling import RollEvent, Stakes, Verdict
from muster.tui.wizard.step import StepView, offer_roll

_DICE_WIDTH = 19
_LADDER_RUNGS = 4


class KensaiStep(StepView):
    STEP, TITLE, SHORT = "kensai-kami", "Kensai Kami", "Kensai"
    GUIDE = "This step is optional: Next passes it by. The roll costs nothing, and you may still refuse the place."
    BINDINGS = [Binding("r", "roll", "Roll", tooltip="Roll for a place, or look at the roll again")]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._standing = Canvas()
        self._roll = ActButton("Roll", self.action_roll)
        self._place = ActButton("Place", self._toggle_place)
        self._dossier = Pane("The Kensai Kami: are you among the best?", more="F1 shows it all", classes="panel")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._standing, self._roll, self._place, classes="strip")
        yield self._dossier

    def begin(self) -> Widget | None:
        self.update()
        return next((each for each in (self._place, self._roll) if each.display), None)

    def update(self, cursor: Hashable = None) -> None:
        due, attends = self.editor.due_roll("kensai-kami"), self.build.training.kensai_kami
        is_offered = bool(due and due.faces) and not missed_kensai_kami(self.character)
        offer_roll(self._roll, "Roll for a place", due)
        self._place.offer("Give up the place" if attends else "Take the place", shown=attends or is_offered)
        standing = styled(
            "Optional: roll for a place, or go on" if due and due.chance else "Out of your reach: go on", MUTED
        )
        if missed_kensai_kami(self.character):
            standing = styled("No place was offered", MUTED)
        if attends or is_offered:
            standing = styled("You have a place" if attends else "A place is offered", f"bold {GOOD}")
        self._standing.paint(lambda width: [standing])
        self._dossier.paint(self._lines)

    def explanation(self) -> Mapping[str, str]:
        return {self.rules.kensai_kami.name: "\n".join(map(str, self._lines(66)))}

    def _lines(self, width: int) -> list[TextLine]:
        rule, dossier, due = self.rules.kensai_kami, kensai_kami_dossier(), self.editor.due_roll("kensai-kami")
        odds: list[TextLine] = [styled(f"It is only for those with {listed(rule.skills, 'and')}.", WARNING)]
        if due:
            targets = " + ".join(str(self.character.target(skill)) for skill in rule.skills)
            need = f"Two dice must beat your {listed(rule.skills, 'and')} targets together: {targets}."
            beside: list[TextLine] = [need, "", self._chance(due)]
            odds = [*side_by_side([dice_lines(due.faces or (0, 0)), beside], [_DICE_WIDTH, width - _DICE_WIDTH - 3])]
        terms = listing(
            f"For {counted(rule.advantage_points, 'advantage point')}", gains(rule.terms, self.rules), width
        )
        who: list[TextLine] = [labelled("Who goes:", dossier.who)]
        ladder = self._ladder(due, width) if due and not due.faces and self.is_tall else []
        return stacked([[dossier.place], odds, terms, who, ladder])

    def _ladder(self, due: DueRoll, width: int) -> list[TextLine]:
        """What better targets would buy, while there is time to go back for them."""
        lines: list[TextLine] = [ruled("Each skill level in either helps", width)]
        for levels in range(_LADDER_RUNGS):
            better = replace(due, target=(due.target or 0) - levels)
            lines.append(
                styled(f"{counted(levels, 'level')} more" if levels else "As you are", MUTED).truncate(16, pad=True)
                + self._chance(better)
            )
        return lines

    def _chance(self, due: DueRoll) -> Content:
        return Content.assemble(
            (f"You need {due.target:<2} ", "bold"), meter(due.chance, 20), f" {percent(due.chance)}"
        )

    def _toggle_place(self) -> None:
        choices = KensaiChoices(self.build, self.rules)
        self.take(choices.decline() if self.build.training.kensai_kami else choices.attend())

    def action_roll(self) -> None:
        if self.editor.due_roll("kensai-kami"):
            event = RollEvent(self.context, self.editor, "kensai-kami", self._stakes, self._verdict, self.changed)
            self.context.show(event)

    def _price(self) -> str:
        rule = self.rules.kensai_kami
        cost = f"A place costs {counted(rule.advantage_points, 'advantage point')}."
        return " ".join([cost, *gains(rule.terms, self.rules)])

    def _stakes(self, due: DueRoll) -> Stakes:
        lines: list[TextLine] = [
            self._chance(due),
            "",
            labelled("If you pass:", self._price()),
            labelled("If you fail:", "Nothing is lost."),
        ]
        return Stakes(f"You need {due.target}", lines)

    def _verdict(self, due: DueRoll) -> Verdict:
        dossier = kensai_kami_dossier()
        onward: Answers = {"Next ›": self.go_on, "Stay here": None}
        if missed_kensai_kami(self.character):
            return Verdict(styled("NO PLACE", f"bold {WARNING}"), [styled(dossier.no, "italic")], onward)
        if not self.build.training.kensai_kami:
            onward = {"Take the place": self._toggle_place, "Not now": None}
        return Verdict(styled("INVITED", f"bold {GOOD}"), [styled(dossier.yes, "italic"), "", self._price()], onward)
