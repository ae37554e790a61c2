from collections.abc import Hashable, Iterator

from muster.character.choices.rolls import due_roll
from muster.dice import percent
from muster.rules.describe import counted, describe_term
from muster.rules.lookup import listed
from muster.tui.widgets.rows import Row, heading
from muster.tui.wizard.rolling import roll_rows
from muster.tui.wizard.step import WizardStep


class KensaiKami(WizardStep):
    STEP, TITLE, SHORT = "kensai-kami", "Kensai Kami", "Kensai"
    GUIDE = "An optional stint at the Combine's school for its best MechWarriors. The roll is free; a place is not."

    def rows(self) -> Iterator[Row]:
        rule = self.rules.kensai_kami
        terms = " ".join(describe_term(term, self.rules) for term in rule.terms)
        about = f"{rule.about}\nA place costs {counted(rule.advantage_points, 'advantage point')}. {terms}"
        yield heading(rule.name, "optional")
        if call := due_roll(self.character, "kensai-kami"):
            odds = f"2D6 must pass the sum of your targets in {listed(rule.skills, 'and')}: {call.target}+."
            outcome = f"{call.target}+, {percent(call.chance)}"
            if call.faces:
                outcome = "a place is offered" if sum(call.faces) >= (call.target or 0) else "no place"
            yield from roll_rows(self, call, outcome, lambda: [f"{odds} Failing costs nothing.", about])
        yield from (self.row(option, detail=about, focus="next") for option in self.options("kensai-kami"))

    def first_focus(self) -> Hashable:
        return "roll" if self.character.kensai_target else "next"
