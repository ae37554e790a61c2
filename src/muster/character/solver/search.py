"""Tries priorities and attributes on one build, until some pay for its course."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build, Priorities, Wishes
from muster.character.model.character import Character, total
from muster.character.model.problems import Code, Problem
from muster.character.solver.feasibility import Tolerated, firm_problems, obliged, obstacle, with_obligations
from muster.character.solver.skill_costs import SkillCosts, skill_costs_of
from muster.character.solver.spreads import Ranking, Spread, all_rankings, full_spreads
from muster.character.solver.tastes import hoped_targets
from muster.rules.book import Rules
from muster.rules.schema.base import ATTRIBUTES, COLUMNS, DEFAULT_RACE
from muster.rules.schema.terms import AttributeChange, NeedsTarget


class Bill(NamedTuple):
    """The fewest points that finish a course."""

    skills: int
    advantages: int


@dataclass
class CourseTerms:
    """A course as it stands for all the spreads that agree in what it depends on."""

    skill_costs: SkillCosts
    fixed: Bill
    """For packages, admission and the advantages that are required."""
    changes: Spread
    """What race and school add to the attributes as bought."""
    _bills: dict[object, Bill | None] = field(default_factory=dict)

    def bill(self, caps: Mapping[str, int], floors: Mapping[str, int]) -> Bill | None:
        """Price the course with no skill above its cap or below its floor. None if it cannot be finished so."""
        key = tuple((skill, cap) for skill, cap in caps.items() if cap < self.skill_costs.lrn), tuple(floors.items())
        if key not in self._bills:
            costs = self.skill_costs.keeping(caps)
            for skill, level in floors.items():
                costs = costs.at_least(skill, max(1, level))
            plan = costs.cheapest()
            self._bills[key] = plan and Bill(self.fixed.skills + plan.cost, self.fixed.advantages)
        return self._bills[key]


class CourseCosts:
    def __init__(self, build: Build, rules: Rules, tolerated: Tolerated) -> None:
        self.character = evaluate(build, rules)
        package = rules.packages.get(build.training.package or "")
        self.package_cost = package.cost if package else 0
        self._tolerated = tolerated
        self._watched = _watched_sums(self.character)
        self._alike: dict[tuple[int, ...], CourseTerms | Problem] = {}
        self._by_spread: dict[Spread, CourseTerms | Problem] = {}

    def course_terms(self, spread: Spread) -> CourseTerms | Problem:
        if spread not in self._by_spread:
            sums = tuple(sum(map(mul, spread, mask)) for mask in self._watched)
            if sums not in self._alike:
                self._alike[sums] = self._work_out(spread)
            self._by_spread[spread] = self._alike[sums]
        return self._by_spread[spread]

    def _work_out(self, spread: Spread) -> CourseTerms | Problem:
        build = self.character.build.replace(attributes=spread.as_table(), priorities=Priorities())
        character = obliged(build, self.character.rules)
        problems = firm_problems(character, self._tolerated)
        problems += [problem for problem in character.problems if problem.code == Code.ENTRANCE_REJECTED]
        if problems:
            return problems[0]
        packages = sum(part.amount for part in character.spending["skills"] if part.origin not in character.levels)
        changes = (character.attributes[name] - bought for name, bought in zip(ATTRIBUTES, spread, strict=True))
        fixed = Bill(packages, total(character.spending["advantages"]))
        return CourseTerms(skill_costs_of(character), fixed, Spread(*changes))


def course_costs(build: Build, rules: Rules, tolerated: Tolerated) -> CourseCosts:
    """Work out what a course costs.

    Shared by all builds that differ only in their ledger of rolls: a regiment's recruits try the same courses.
    """
    return _remembered(build.model_dump_json(exclude={"rolls", "house_rules"}), rules, frozenset(tolerated))


@lru_cache(maxsize=512)
def _remembered(build_as_json: str, rules: Rules, tolerated: Tolerated) -> CourseCosts:
    return CourseCosts(Build.model_validate_json(build_as_json), rules, tolerated)


def _watched_sums(character: Character) -> list[Spread]:
    """The sums of attributes that a course's cost can depend on, each as a 1 for every attribute in it."""
    rules, course = character.rules, character.course
    skills = [term.skill for _, term in character.terms_of(NeedsTarget)]
    if character.kensai_kami:
        skills += rules.kensai_kami.skills
    characteristics = set(map(character.characteristic_of, skills))
    if course and course.entrance and character.build.training.applications[-1].dice:
        characteristics.add(course.entrance.save)
    groups = [getattr(rules.characteristics, name) for name in sorted(characteristics)]
    groups.append(("lrn",))
    groups += [(term.attribute,) for _, term in character.terms_of(AttributeChange) if term.change < 0]
    groups += [(name,) for name in ATTRIBUTES if character.attributes[name] > character.highest[name]]
    return [Spread(*(group.count(name) for name in ATTRIBUTES)) for group in groups]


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
        self.race = rules.races.get(build.race) or rules.races[DEFAULT_RACE]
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
        """Find the first priorities and attributes that suit the course.

        `spreads` gives those to try for a number of attribute points, in order.
        """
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
        return self.build.replace(priorities=ranking.as_table(), attributes=spread.as_table())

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
        course_terms = self._costs.course_terms(spread)
        if isinstance(course_terms, Problem):
            self._problem = self._problem or course_terms
            return None
        if course_terms.fixed.skills > budget.skills or course_terms.fixed.advantages > budget.advantages:
            return course_terms.fixed
        caps = self._levels_for(self.wishes.targets, spread, course_terms)
        bill = None
        if self._may_reach.issuperset(caps.values()):
            bill = course_terms.bill(caps, self._levels_for(self.hopes, spread, course_terms))
        if bill is None and caps:
            self._problem, self._too_dear = _OUT_OF_REACH, None
        return bill

    def _levels_for(self, targets: Mapping[str, int], spread: Spread, course_terms: CourseTerms) -> dict[str, int]:
        base, values = self.rules.characteristics.base, tuple(map(add, spread, course_terms.changes))
        return {
            skill: base - sum(map(mul, values, self._attributes_of[skill])) - target
            for skill, target in targets.items()
        }
