from collections.abc import Iterator
from functools import partial

from muster.rules.describe import counted
from muster.rules.lookup import listed
from muster.rules.reference import race_lines
from muster.rules.schema import COLUMNS, WEIGHT_CLASSES, Column
from muster.tui.widgets.rows import Lines, Row, heading
from muster.tui.wizard.step import WizardStep

_ABOUT: dict[Column, str] = {
    "race": "Humans need none; the Clan races need more.",
    "attributes": "Points for body and mind. They set every target that you roll against.",
    "skills": "Points for a school's package of skills, and for more levels.",
    "advantages": "Points for luck, talent, rank and friends. Some schools charge one for admission.",
    "mech": "The weight class of your machine.",
}


class Priorities(WizardStep):
    STEP, TITLE, SHORT = "priorities", "Priorities", "Priority"
    GUIDE = "Rank what matters to you, from 4 (most) to 0. Use ← → or a digit."

    def rows(self) -> Iterator[Row]:
        rule = "each is used once, so two swap"
        if self.rules.options.flexible_priorities:
            spent = sum(getattr(self.build.priorities, column) or 0 for column in COLUMNS)
            rule = f"{spent} of {self.rules.priorities.flexible_total} points spent"
        yield heading("4 matters most", rule)
        for index, column in enumerate(COLUMNS):
            cells = [self.cell(option, str(n)) for n, option in enumerate(self.options("priority")[index * 5 :][:5])]
            level = getattr(self.build.priorities, column)
            label = "'Mech" if column == "mech" else column.title()
            yield Row(
                label,
                "" if level is None else self._gives(column, level),
                None,
                partial(self._detail, column),
                cells=cells,
            )
        yield heading("Race")
        for option in self.options("race"):
            race = self.rules.races[option.label]
            yield self.row(option, value=f"priority {race.priority}", detail=partial(race_lines, race, self.rules))

    def first_focus(self) -> str:
        return "Attributes"

    def _gives(self, column: Column, level: int) -> str:
        if column == "race":
            open_races = [name for name in self.rules.offered("race") if self.rules.races[name].priority <= level]
            best = max(open_races, key=lambda name: self.rules.races[name].priority, default="none")
            return f"up to {best}" if len(open_races) > 1 else best
        if column == "mech":
            return ("none", *WEIGHT_CLASSES)[level]
        return counted(getattr(self.rules.priorities, column)[level], "point")

    def _detail(self, column: Column) -> Lines:
        gives = listed((f"{level} gives {self._gives(column, level)}" for level in range(5)), "and")
        return [_ABOUT[column], f"{gives}.", f"{self.proposed(f'priorities/{column}')} Use ← → or a digit.".strip()]
