"""What a build's course costs with each spread of attributes, worked out once for all spreads that are alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, Priorities
from muster.character.model.character import Character, total
from muster.character.model.problems import Code, Problem
from muster.character.solver.feasibility import Tolerated, firm_problems, obliged
from muster.character.solver.skill_costs import SkillCosts, skill_costs_of
from muster.character.solver.spreads import Spread
from muster.rules.book import Rules
from muster.rules.schema import ATTRIBUTES
from muster.rules.terms import AttributeChange, NeedsTarget


class Bill(NamedTuple):
    """The fewest points that finish a course."""

    skills: int
    advantages: int


@dataclass
class Footing:
    """A course as it stands for all the spreads that agree in what it depends on."""

    skill_costs: SkillCosts
    fixed: Bill
    """For packages, admission and the advantages that are required."""
    changes: Spread
    """What race and school add to the attributes as bought."""
    _bills: dict[object, Bill | None] = field(default_factory=dict)

    def bill(self, caps: Mapping[str, int], floors: Mapping[str, int]) -> Bill | None:
        """With no skill above its cap or below its floor; None if the course cannot be finished so."""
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
        self._alike: dict[tuple[int, ...], Footing | Problem] = {}
        self._by_spread: dict[Spread, Footing | Problem] = {}

    def footing(self, spread: Spread) -> Footing | Problem:
        if spread not in self._by_spread:
            sums = tuple(sum(map(mul, spread, mask)) for mask in self._watched)
            if sums not in self._alike:
                self._alike[sums] = self._work_out(spread)
            self._by_spread[spread] = self._alike[sums]
        return self._by_spread[spread]

    def _work_out(self, spread: Spread) -> Footing | Problem:
        build = self.character.build.but(attributes=spread.as_table(), priorities=Priorities())
        character = obliged(build, self.character.rules)
        problems = firm_problems(character, self._tolerated)
        problems += [problem for problem in character.problems if problem.code == Code.ENTRANCE_REJECTED]
        if problems:
            return problems[0]
        packages = sum(part.amount for part in character.spending["skills"] if part.origin not in character.levels)
        changes = (character.attributes[name] - bought for name, bought in zip(ATTRIBUTES, spread, strict=True))
        fixed = Bill(packages, total(character.spending["advantages"]))
        return Footing(skill_costs_of(character), fixed, Spread(*changes))


def course_costs(build: Build, rules: Rules, tolerated: Tolerated) -> CourseCosts:
    """Shared by all builds that differ only in their ledger of rolls: a regiment's recruits try the same courses."""
    return _remembered(build.model_dump_json(exclude={"rolls", "house_rules"}), rules, frozenset(tolerated))


@lru_cache(maxsize=512)
def _remembered(build_as_json: str, rules: Rules, tolerated: Tolerated) -> CourseCosts:
    return CourseCosts(Build.model_validate_json(build_as_json), rules, tolerated)


def _watched_sums(character: Character) -> list[Spread]:
    """The sums of attributes that a course's cost can depend on, each as a 1 for every attribute in it."""
    rules, course = character.rules, character.course
    skills = [term.skill for _, term in character.having(NeedsTarget)]
    if character.kensai_kami:
        skills += rules.kensai_kami.skills
    characteristics = set(map(character.characteristic_of, skills))
    if course and course.entrance and character.build.training.applications[-1].dice:
        characteristics.add(course.entrance.save)
    groups = [getattr(rules.characteristics, name) for name in sorted(characteristics)]
    groups.append(("lrn",))
    groups += [(term.attribute,) for _, term in character.having(AttributeChange) if term.change < 0]
    groups += [(name,) for name in ATTRIBUTES if character.attributes[name] > character.highest[name]]
    return [Spread(*(group.count(name) for name in ATTRIBUTES)) for group in groups]
