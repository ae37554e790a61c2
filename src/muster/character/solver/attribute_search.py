"""Priorities and attributes that suit a course: proposed afresh, or the nearest to a player's own."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, Priorities
from muster.character.model.character import Character, Problem, total
from muster.character.model.wishes import Wishes
from muster.character.solver.feasibility import Tolerated, firm_problems, obliged, obstacle
from muster.character.solver.skill_costs import skill_costs_of
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema import ATTRIBUTES, COLUMNS, WEIGHT_CLASSES
from muster.rules.terms import AttributeChange, HeavierMech, NeedsTarget

Spread = tuple[int, ...]
"""Five numbers: attributes as bought, or priorities, in their usual order."""

# How much each step of an attribute is worth: most for getting clear of a crippling 1 or 2.
_WORTH = (-40, -20, -8, 0, 1.3, 2.3, 3.0, *(3.0 + 0.5 * step for step in range(1, 40)))


class _Cost(NamedTuple):
    skills: int
    advantages: int


@lru_cache(maxsize=256)
def _all_priorities(fixed: tuple[int | None, ...], flexible_total: int | None) -> list[Spread]:
    if None not in fixed:
        return [tuple(level or 0 for level in fixed)]
    every = permutations(range(5)) if flexible_total is None else product(range(5), repeat=5)
    fitting = [
        levels
        for levels in every
        if all(want in (None, level) for want, level in zip(fixed, levels, strict=True))
        and (flexible_total is None or sum(levels) <= flexible_total)
    ]
    most = max(map(sum, fitting), default=0)
    return [levels for levels in fitting if sum(levels) == most]


@lru_cache(maxsize=256)
def _full_spreads(ranges: tuple[range, ...], costs: Spread, points: int) -> list[Spread]:
    """Every spread that leaves no attribute able to rise. More never hurts, so only these need trying."""
    found = []
    for first in product(*ranges[:-1]):
        left = points - sum(map(int.__mul__, first, costs))
        last = min(ranges[-1][-1], left // costs[-1])
        left -= last * costs[-1]
        spread = (*first, last)
        if last >= ranges[-1][0] and not any(
            value < span[-1] and cost <= left for value, span, cost in zip(spread, ranges, costs, strict=True)
        ):
            found.append(spread)
    return found


class _Search:
    """Tries priorities and attributes on one build. A course's cost is worked out once for all that are alike."""

    def __init__(self, build: Build, rules: Rules, wishes: Wishes, tolerated: Tolerated) -> None:
        self.build, self.rules, self.wishes, self.tolerated = build, rules, wishes, tolerated
        self.character = evaluate(build, rules)
        self.race = rules.races.get(build.race) or rules.races["Human"]
        self.prices = tuple(rules.attributes[name].cost for name in ATTRIBUTES)
        self.reason: Problem | None = None
        self.kept: dict[str, int] = {}
        self._costs: dict[Spread, _Cost | None] = {}
        self._watched = _watched_attributes(self.character, wishes)

    def ranges(self, fixed: Sequence[int | None]) -> tuple[range, ...]:
        found = []
        for name, value in zip(ATTRIBUTES, fixed, strict=True):
            change = self.race.changes.get(name, 0)
            low, high = max(0, 1 - change), self.character.highest[name] - change
            if value is not None:
                low, high = value, max(high, value) if name in self.wishes.raisable else value
            found.append(range(low, max(low, high) + 1))
        return tuple(found)

    def priorities(self, fixed: tuple[int | None, ...]) -> list[Spread]:
        flexible = self.rules.priorities.flexible_total if self.rules.options.flexible_priorities else None
        return [levels for levels in _all_priorities(fixed, flexible) if levels[0] >= self.race.priority]

    def first_fit(self, priorities: Iterable[Spread], spreads: Callable[[int], Sequence[Spread]]) -> Build | None:
        table, hopeless = self.rules.priorities, set()
        for levels in priorities:
            _, attributes, skills, advantages, _ = levels
            if (attributes, skills, advantages) in hopeless:
                continue
            for spread in spreads(table.attributes[attributes]):
                cost = self._cost(spread)
                if cost and cost.skills <= table.skills[skills] and cost.advantages <= table.advantages[advantages]:
                    build = self._with(spread).put("priorities", **dict(zip(COLUMNS, levels, strict=True)))
                    if not (firm := firm_problems(obliged(build, self.rules), self.tolerated)):
                        return build
                    self.reason = firm[0]
                    break
                if cost and self.reason is None:
                    build = self._with(spread).put("priorities", **dict(zip(COLUMNS, levels, strict=True)))
                    self.reason = obstacle(build, self.rules, self.tolerated)
            else:
                hopeless.add((attributes, skills, advantages))
        return None

    def _with(self, spread: Spread) -> Build:
        return self.build.put("attributes", **dict(zip(ATTRIBUTES, spread, strict=True)))

    def _cost(self, spread: Spread) -> _Cost | None:
        key = tuple([sum([spread[index] for index in group]) for group in self._watched])
        if key not in self._costs:
            self._costs[key] = self._work_out_cost(spread)
        return self._costs[key]

    def _work_out_cost(self, spread: Spread) -> _Cost | None:
        character = obliged(self._with(spread).but(priorities=Priorities()), self.rules)
        problems = firm_problems(character, self.tolerated)
        problems += [problem for problem in character.problems if problem.code == "entrance.rejected"]
        if problems:
            self.reason = self.reason or problems[0]
            return None
        costs = skill_costs_of(character, self.wishes.targets)
        highest = self.rules.advancement.highest_level
        plan = costs.keeping(self.kept).cheapest()
        if plan is None or not all(1 <= costs.caps[skill] <= highest for skill in self.wishes.targets):
            if self.wishes.targets:
                self.reason = Problem("wish.unmet", "skills", "", "No attributes and skill levels give those targets.")
            return None
        packages = sum(part.amount for part in character.spending["skills"] if part.origin not in character.levels)
        return _Cost(packages + plan.cost, total(character.spending["advantages"]))


def _watched_attributes(character: Character, wishes: Wishes) -> list[tuple[int, ...]]:
    """The sums of attributes that a course's cost can depend on."""
    skills = [*wishes.targets, *(term.skill for _, term in character.having(NeedsTarget))]
    skills += character.rules.kensai_kami.skills if character.kensai_kami else ()
    characteristics = set(map(character.characteristic_of, skills))
    if character.course and character.course.entrance and character.build.training.applications[-1].dice:
        characteristics.add(character.course.entrance.save)
    groups = [getattr(character.rules.characteristics, name) for name in sorted(characteristics)]
    groups += [("lrn",), *((term.attribute,) for _, term in character.having(AttributeChange) if term.change < 0)]
    groups += [(name,) for name in ATTRIBUTES if character.attributes[name] > character.highest[name]]
    return [tuple(map(ATTRIBUTES.index, group)) for group in groups]


def fit(build: Build, rules: Rules, wishes: Wishes, dice: Dice, tolerated: Tolerated = ()) -> Build | Problem:
    """Fill in the priorities and attributes that are missing, so that the build's course can be finished."""
    search = _Search(build, rules, wishes, tolerated)
    search.kept = build.skills.bought
    ranges = search.ranges([getattr(build.attributes, name) for name in ATTRIBUTES])
    worth = _attribute_worth(search, dice)

    @lru_cache
    def spreads(points: int) -> list[Spread]:
        bld, ref, itn, lrn, cha = worth
        return sorted(
            _full_spreads(ranges, search.prices, points),
            key=lambda s: -(bld[s[0]] + ref[s[1]] + itn[s[2]] + lrn[s[3]] + cha[s[4]]),
        )

    fitted = search.first_fit(_ranked_priorities(search, dice), spreads)
    if fitted is None and None not in dict(build.attributes).values() and None not in dict(build.priorities).values():
        search.reason = obstacle(build, rules, tolerated) or search.reason
    if fitted is None and search.kept:
        search.reason = _bought_too_low(build, rules) or search.reason
    fallback = Problem("wish.unmet", "priorities", "", "No priorities and attributes give all that is asked.")
    return fitted or search.reason or fallback


def _bought_too_low(build: Build, rules: Rules) -> Problem | None:
    """The skill that the cheapest way to finish would raise past the level that it is bought to."""
    plan = skill_costs_of(obliged(build, rules)).affordable()
    if plan is None:
        return None
    reached = {skill: level for skill, (_, level) in plan.slots.items()} | plan.bought
    for skill, level in build.skills.bought.items():
        if reached.get(skill, 0) > level:
            cause = f"This needs {skill} at level {reached[skill]}, and it is bought to {level}."
            return Problem("wish.unmet", "skills", skill, cause, "Raise it.")
    return None


def _attribute_worth(search: _Search, dice: Dice) -> list[list[float]]:
    character = search.character
    weights = {"bld": 1.5, "ref": 1.5, "itn": 3.0, "lrn": 2.0, "cha": 1.2}
    for wanted in (character.mos.attributes if character.mos else {}, search.wishes.attributes):
        weights |= {name: max(weight, weights[name]) for name, weight in wanted.items()}
    if character.course and character.course.entrance:
        for name in getattr(search.rules.characteristics, character.course.entrance.save):
            weights[name] += 1
    is_mechwarrior = character.mos is not None and character.mos.machine == "mech"
    advised = search.rules.starting.mechwarrior_advice if is_mechwarrior else {}
    worth = []
    for name in ATTRIBUTES:
        weight = dice.vary(weights[name], 0.45)
        change = sum(part.amount for part in character.attribute_parts[name][1:])
        least = advised.get(name, 0) - change
        worth.append([weight * (_WORTH[max(0, bought + change)] - 2 * (bought < least)) for bought in range(21)])
    return worth


def _ranked_priorities(search: _Search, dice: Dice) -> list[Spread]:
    character, wishes = search.character, search.wishes
    fixed = tuple(getattr(search.build.priorities, column) for column in COLUMNS)
    needs_mech = character.mos is not None and character.mos.machine == "mech"
    steps = sum(term.steps for _, term in character.having(HeavierMech))
    usual = {"race": 0.0, "attributes": 10.0, "skills": 7.0, "advantages": 3.0, "mech": 5.0 * needs_mech}
    weights = [dice.vary(wishes.priorities.get(column, usual[column]), 0.5) for column in COLUMNS]
    priorities = search.priorities(fixed)
    if wishes.weight_class and fixed[4] is None:
        wanted = WEIGHT_CLASSES.index(wishes.weight_class) + 1
        priorities = [levels for levels in priorities if min(4, levels[4] + steps) == wanted]
    _, attributes, skills, advantages, mech = weights
    return sorted(
        priorities,
        key=lambda p: (
            needs_mech and p[4] + steps == 0,
            -(attributes * p[1] ** 0.7 + skills * p[2] ** 0.7 + advantages * p[3] ** 0.7 + mech * p[4] ** 0.7),
            p[4],
        ),
    )


def refit(build: Build, rules: Rules) -> Build | None:
    """The build with the least change to its priorities and attributes that lets it be finished."""
    search = _Search(build, rules, Wishes(), ())
    own_priorities = tuple(getattr(build.priorities, column) or 0 for column in COLUMNS)
    own = tuple(search.character.attribute_parts[name][0].amount for name in ATTRIBUTES)
    own_price = sum(map(int.__mul__, own, search.prices))
    had_mech = search.character.weight_class is not None

    def distance(one: Spread, other: Spread) -> int:
        return sum(abs(a - b) for a, b in zip(one, other, strict=True))

    def upset(spread: Spread) -> int:
        """Several small cuts hurt less than one deep one, and those to REF and ITN hurt a pilot most."""
        return sum(weight * (new - old) ** 2 for new, old, weight in zip(spread, own, (1, 2, 3, 1, 1), strict=True))

    @lru_cache
    def spreads(points: int) -> list[Spread]:
        every = _full_spreads(search.ranges([None] * 5), search.prices, points)
        return [own] * (own_price <= points) + sorted(every, key=lambda spread: (upset(spread), -min(spread)))

    priorities = sorted(
        search.priorities((None,) * 5),
        key=lambda p: (
            had_mech and p[4] == 0,
            max(0, own_priorities[1] - p[1]),
            sum(map(int.__ne__, p, own_priorities)),
            distance(p, own_priorities),
        ),
    )
    return search.first_fit(priorities, spreads)


def describe_refit(before: Build, after: Build) -> str:
    changes = []
    for table, keys in (("priorities", COLUMNS), ("attributes", ATTRIBUTES)):
        pairs = [
            (key, getattr(getattr(before, table), key) or 0, getattr(getattr(after, table), key) or 0) for key in keys
        ]
        for key, old, new in sorted(pairs, key=lambda pair: pair[2] < pair[1]):
            if new != old:
                name = key.upper() if table == "attributes" else "'Mech" if key == "mech" else key.title()
                changes.append(
                    f"{'raise' if new > old else 'lower'} {name} to {'priority ' * (table == 'priorities')}{new}"
                )
    return ", ".join(changes)
