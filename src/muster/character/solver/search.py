"""Tries priorities and attributes on one build, until some pay for its course."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import add, mul
from typing import NamedTuple

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem
from muster.character.model.wishes import Wishes
from muster.character.solver.course_costs import Bill, Footing, course_costs
from muster.character.solver.feasibility import Tolerated, firm_problems, obstacle, with_obligations
from muster.character.solver.spreads import Ranking, Spread, all_rankings, full_spreads
from muster.character.solver.tastes import hoped_targets
from muster.rules.book import Rules
from muster.rules.schema import ATTRIBUTES, COLUMNS

_OUT_OF_REACH = Problem(Code.WISH_UNMET, "skills", "", "No attributes and skill levels give those targets.")


class Fit(NamedTuple):
    character: Character
    obliged: Character
    """The same, with the advantages that there is no choice about."""


class Search:
    def __init__(self, build: Build, rules: Rules, wishes: Wishes, tolerated: Tolerated) -> None:
        self.build, self.rules, self.wishes, self.tolerated = build, rules, wishes, tolerated
        self._costs = course_costs(build, rules, tolerated)
        self.character = self._costs.character
        self.prices = Spread(*(rules.attributes[name].cost for name in ATTRIBUTES))
        self.race = rules.races.get(build.race) or rules.races["Human"]
        self.hopes = hoped_targets(self.character, wishes)
        """Targets that the points must pay for too, until `give_up_hopes`."""
        self.has_given_up = False
        self._attributes_of = {skill: self._attributes_behind(skill) for skill in (*wishes.targets, *self.hopes)}
        self._may_reach = set(range(wishes.least_level, rules.advancement.highest_level + 1))
        self._problem: Problem | None = None
        self._too_dear: tuple[Ranking, Spread] | None = None

    def _attributes_behind(self, skill: str) -> Spread:
        names = getattr(self.rules.characteristics, self.character.characteristic_of(skill))
        return Spread(*(names.count(name) for name in ATTRIBUTES))

    def rankings(self, *, keeping: bool) -> list[Ranking]:
        """All that allow the race; with `keeping`, only those that keep the priorities of the build."""
        fixed = tuple(getattr(self.build.priorities, column) if keeping else None for column in COLUMNS)
        flexible = self.rules.priorities.flexible_total if self.rules.options.flexible_priorities else None
        return [ranking for ranking in all_rankings(fixed, flexible) if ranking.race >= self.race.priority]

    def spreads(self, points: int, *, keeping: bool) -> list[Spread]:
        """All that use up the points; with `keeping`, only those that keep the attributes of the build."""
        ranges = []
        for name in ATTRIBUTES:
            change = self.race.changes.get(name, 0)
            low, high = max(0, 1 - change), self.character.highest[name] - change
            if keeping and (value := getattr(self.build.attributes, name)) is not None:
                low = high = value
            ranges.append(range(low, max(low, high) + 1))
        return full_spreads(tuple(ranges), self.prices, points)

    def first_fit(self, rankings: Iterable[Ranking], spreads: Callable[[int], Sequence[Spread]]) -> Fit | None:
        """`spreads` gives those to try for a number of attribute points, in order."""
        if self._is_too_lucky():
            return None
        hopeless = set()
        for ranking in rankings:
            budgets = (ranking.attributes, ranking.skills, ranking.advantages)
            if budgets in hopeless:
                continue
            spread = self._first_affordable(ranking, spreads(self.rules.priorities.attributes[ranking.attributes]))
            if spread is None:
                hopeless.add(budgets)
                continue
            character = evaluate(self._with(ranking, spread), self.rules)
            fit = Fit(character, with_obligations(character))
            firm = firm_problems(fit.obliged, self.tolerated)
            if not firm:
                return fit
            self._problem, self._too_dear = firm[0], None
        return None

    def give_up_hopes(self) -> None:
        self.hopes, self.has_given_up = {}, True
        self._problem = self._too_dear = None

    def _is_too_lucky(self) -> bool:
        return self.wishes.most_edge is not None and self.character.edge > self.wishes.most_edge

    def reason(self) -> Problem | None:
        """Why nothing fitted."""
        if self._too_dear:
            return obstacle(self._with(*self._too_dear), self.rules, self.tolerated) or self._problem
        return self._problem

    def _with(self, ranking: Ranking, spread: Spread) -> Build:
        return self.build.but(priorities=ranking.as_table(), attributes=spread.as_table())

    def _first_affordable(self, ranking: Ranking, spreads: Sequence[Spread]) -> Spread | None:
        table = self.rules.priorities
        budget = Bill(table.skills[ranking.skills], table.advantages[ranking.advantages])
        # Once there is a reason to give, a package that is too dear by itself needs no spread tried.
        if self._costs.package_cost > budget.skills and (self._problem or self._too_dear):
            return None
        for spread in spreads:
            bill = self._bill(spread, budget)
            if bill is None:
                continue
            if bill.skills <= budget.skills and bill.advantages <= budget.advantages:
                return spread
            if self._problem is None and self._too_dear is None:
                self._too_dear = ranking, spread
        return None

    def _bill(self, spread: Spread, budget: Bill) -> Bill | None:
        footing = self._costs.footing(spread)
        if isinstance(footing, Problem):
            self._problem = self._problem or footing
            return None
        if footing.fixed.skills > budget.skills or footing.fixed.advantages > budget.advantages:
            return footing.fixed
        caps = self._levels_for(self.wishes.targets, spread, footing)
        bill = None
        if self._may_reach.issuperset(caps.values()):
            bill = footing.bill(caps, self._levels_for(self.hopes, spread, footing))
        if bill is None and caps:
            self._problem, self._too_dear = _OUT_OF_REACH, None
        return bill

    def _levels_for(self, targets: Mapping[str, int], spread: Spread, footing: Footing) -> dict[str, int]:
        base, values = self.rules.characteristics.base, tuple(map(add, spread, footing.changes))
        return {
            skill: base - sum(map(mul, values, self._attributes_of[skill])) - target
            for skill, target in targets.items()
        }
