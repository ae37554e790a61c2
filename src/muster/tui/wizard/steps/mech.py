from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import partial

from muster.character.choices.rolls import due_roll
from muster.character.evaluation.service import column_read, table_column
from muster.character.figures import explain_rating
from muster.dice import PLAIN, odds, percent
from muster.rules.reference import machine_lines
from muster.tui import fields
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import Act, Lines, Row, heading
from muster.tui.wizard.rolling import roll_rows
from muster.tui.wizard.step import WizardStep


class Mech(WizardStep):
    STEP = "mech"
    TITLE = "'Mech"
    GUIDE = "Your priority gives a weight class and your rating a column; 2D6 then picks the machine."

    def rows(self) -> Iterator[Row]:
        character = self.character
        parts = [self._choices(), self._table()]
        for part in parts if character.mech_by == "choice" else reversed(parts):
            yield from part

    def _table(self) -> Iterator[Row]:
        character = self.character
        if (call := due_roll(character, "mech")) and character.weight_class:
            yield heading(f"{character.weight_class} 'Mechs, column {column_read(character)}")
            designs = table_column(self.rules, character.weight_class, column_read(character))
            rolled = designs[sum(call.faces) - 2] if call.faces else ""
            yield from roll_rows(self, call, rolled or "2D6", partial(self._lines, rolled))
            if cells := [self.cell(option) for option in self.options("column")]:
                yield Row("Read", detail="One pilot in each lance may read the better column.", cells=cells)
            yield heading("Your chances")
            yield from self._chart(designs)

    def _choices(self) -> Iterator[Row]:
        character = self.character
        choices = sorted(self.options("design"), key=lambda each: getattr(self.rules.mechs.get(each.label), "tons", 0))
        if len(choices) > 1 or self.build.mech.design or character.mech_by == "free":
            yield heading("Choose a machine", "the table is for 'Mech pilots" * (character.mech_by == "free"))
            for option in choices:
                mech = self.rules.mechs.get(option.label)
                yield self.row(
                    option, value=f"{mech.tons} tons" if mech else "", detail=partial(self._lines, option.label)
                )
        if character.mech_by == "free":
            design = self.build.mech.design or ""
            yield Row(
                "Name any machine…", design * (not self.rules.machine(design)), self._name, "A fighter, a tank, a ship."
            )

    def first_focus(self) -> Hashable:
        return None if self.character.mech_by == "choice" else "roll"

    def _chart(self, designs: list[str]) -> Iterator[Row]:
        chances: dict[str, Fraction] = {}
        for total, design in enumerate(designs, 2):
            chances[design] = chances.get(design, Fraction(0)) + odds(PLAIN)[total]
        longest = 24 if self.app.is_wide else 12
        for design, chance in sorted(chances.items(), key=lambda pair: -pair[1]):
            bar = "▇" * max(1, round(longest * chance / max(chances.values())))
            totals = ", ".join(str(total) for total, each in enumerate(designs, 2) if each == design)
            detail = partial(self._lines, design, f"On a roll of {totals}.")
            chosen = True if design == self.character.mech else None
            yield Row(design, f"{percent(chance):>5} {bar}", detail=detail, chosen=chosen)

    def _lines(self, design: str, note: str = "") -> Lines:
        machine = self.rules.machine(design)
        return [*machine_lines(machine, self.rules), note] if machine else [f"{explain_rating(self.character)}."]

    def _name(self) -> None:
        def submit(values: Values) -> Act:
            design = self.rules.index("machine").exact(values["design"]) or values["design"] or None
            return partial(self.change, self.build.put("mech", design=design))

        self.app.push_screen(Form("Machine", [fields.line("design", "Name", self.build.mech.design or "")], submit))
