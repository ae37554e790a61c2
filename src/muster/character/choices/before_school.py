"""What the steps before School share: they are judged alone, but for any rejection on record."""

from muster.character.choices.option import Choices
from muster.character.model.build import Attributes, Build
from muster.character.model.problems import Problem
from muster.character.model.wishes import Wishes
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import firm_problems, obliged, up_to
from muster.dice import Dice
from muster.rules.schema import COLUMNS, Column


class EarlyChoices(Choices):
    def _obstacle(self, changed: Build) -> Problem | None:
        rules = self.rules
        alone = up_to(changed.put("training", applications=()), rules, "attributes")
        if self.STEP == "priorities":
            alone = alone.but(attributes=Attributes())
        if problems := firm_problems(obliged(alone, rules), self._tolerated):
            return problems[0]
        if rejected := self._rejections_only(changed):
            enrolled = enrol(rejected.but(attributes=alone.attributes, advantages=()), rules, Wishes(), Dice(0))
            if isinstance(enrolled, Problem):
                return self._closed("After the rejection on record, no school would be open.")
        return None

    def _rejections_only(self, build: Build) -> Build | None:
        """The build with just the applications that failed, which bind what follows; None if there are none."""
        applications = build.training.applications
        failed = applications if self.character.admission == "rejected" else applications[:-1]
        if not failed:
            return None
        # Ones all round, so that a rejection stands whatever the attributes become.
        last = failed[-1].but(dice=(1,) * self.rules.saving_throw.size)
        return up_to(build, self.rules, "school").put("training", applications=(*failed[:-1], last), cadre_tour=False)

    def _with_priority(self, build: Build, column: Column, level: int) -> Build:
        """Changing a priority swaps two, unless priorities are flexible."""
        changes: dict[str, int | None] = {column: level}
        holders = [other for other in COLUMNS if other != column and getattr(build.priorities, other) == level]
        if holders and not self.rules.options.flexible_priorities:
            changes[holders[0]] = getattr(build.priorities, column)
        return build.put("priorities", **changes)
