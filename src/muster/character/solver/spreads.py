"""The ways to set priorities and buy attributes, and which of them a character would rather have."""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from muster.character.model.build import Attributes, Priorities, Wishes
from muster.character.model.character import Character
from muster.character.solver.tastes import specialty_of
from muster.dice import Dice
from muster.rules.schema.base import ATTRIBUTES, COLUMNS, WEIGHT_CLASSES, Attribute, Column
from muster.rules.schema.terms import HeavierMech

HIGHEST_PRIORITY = 4


class Spread(NamedTuple):
    """Attributes as bought, before race and school."""

    bld: int
    ref: int
    itn: int
    lrn: int
    cha: int

    def price(self, costs: "Spread") -> int:
        return sum(value * cost for value, cost in zip(self, costs, strict=True))

    def as_table(self) -> Attributes:
        return Attributes(bld=self.bld, ref=self.ref, itn=self.itn, lrn=self.lrn, cha=self.cha)


class Ranking(NamedTuple):
    """A priority for each column."""

    race: int
    attributes: int
    skills: int
    advantages: int
    mech: int

    def as_table(self) -> Priorities:
        return Priorities(
            race=self.race, attributes=self.attributes, skills=self.skills, advantages=self.advantages, mech=self.mech
        )


@lru_cache(maxsize=256)
def all_rankings(fixed: tuple[int | None, ...], flexible_total: int | None) -> list[Ranking]:
    """Every ranking that keeps the `fixed` priorities and wastes no priority point."""
    if None not in fixed:
        return [Ranking(*(level or 0 for level in fixed))]
    levels = range(HIGHEST_PRIORITY + 1)
    every = permutations(levels) if flexible_total is None else product(levels, repeat=len(fixed))
    fitting = [
        Ranking(*ranking)
        for ranking in every
        if all(wanted in (None, level) for wanted, level in zip(fixed, ranking, strict=True))
        and (flexible_total is None or sum(ranking) <= flexible_total)
    ]
    most = max(map(sum, fitting), default=0)
    return [ranking for ranking in fitting if sum(ranking) == most]


@lru_cache(maxsize=256)
def full_spreads(ranges: tuple[range, ...], costs: Spread, points: int) -> list[Spread]:
    """Every spread that leaves no attribute able to rise. More never hurts, so only these need trying."""
    *others, charisma = ranges
    found = []
    for bld, ref, itn, lrn in product(*others):
        left = points - bld * costs.bld - ref * costs.ref - itn * costs.itn - lrn * costs.lrn
        cha = min(charisma.stop - 1, left // costs.cha)
        if cha < charisma.start:
            continue
        spread = Spread(bld, ref, itn, lrn, cha)
        left -= cha * costs.cha
        if not any(value + 1 in span and cost <= left for value, span, cost in zip(spread, ranges, costs, strict=True)):
            found.append(spread)
    return found


# What an attribute is worth at each value from 0: most is gained by getting clear of a crippling 1 or 2.
_WORTH = (-40, -20, -8, 0, 1.3, 2.3, 3.0, *(3.0 + 0.5 * step for step in range(1, 40)))
LOWEST_SOUND_ATTRIBUTE = 3
# ITN feeds three characteristics, and LRN caps every skill.
_ATTRIBUTE_WEIGHTS: dict[Attribute, float] = {"bld": 1.5, "ref": 1.5, "itn": 5.0, "lrn": 2.0, "cha": 1.2}
_FOR_AN_ENTRANCE_ROLL = 1.0
"""Added to the weight of the attributes that the roll is made against."""
_BELOW_THE_ADVICE = 2.0
"""Taken from the worth for each point below what some tables ask of a MechWarrior."""
_BRED_TO = 1
"""What a race is bred for is advised to be within this of its highest value: nobody expects a slight Elemental."""
_BRED_FOR = 6.0
"""Its least weight, so that it does not give way to REF."""
_ATTRIBUTE_WHIM = 0.45
"""How far one person's weights stray from the usual, as a share of them."""

# By worth alone everyone would have the same middling BLD and CHA, so each person is born to a value of them.
_LEFT_TO_NATURE: tuple[Attribute, ...] = ("bld", "cha")
_NATURES = {3: 3.0, 4: 2.5, 5: 2.8, 6: 3.4}
"""A 6 is often more than the points allow, so it is aimed at more often than it is had."""
_AGAINST_NATURE = 2.5
"""For each step away: more than another attribute would gain by the point, unless that one is badly needed."""
_WANTED = 3.0
"""An attribute of this weight is not left to nature."""

# Attributes count in every roll and can hardly be raised later; a 'Mech counts only to one who can drive it.
_PRIORITY_WEIGHTS: dict[Column, float] = {
    "race": 0.0,
    "attributes": 12.0,
    "skills": 7.0,
    "advantages": 3.0,
    "mech": 5.0,
}
_IN_A_TRADE: dict[Column, float] = {"attributes": 11.0, "skills": 9.0, "advantages": 5.0}
"""With no package, every skill is paid for in full."""
_PRIORITY_WHIM = 0.5
_DIMINISHING_RETURNS = 0.7
"""A priority is worth its level to this power, so that the step up from nothing counts for most."""


def drives_a_mech(character: Character, wishes: Wishes) -> bool:
    mos = specialty_of(character, wishes)
    return mos is not None and mos.machine == "mech"


def spread_worth(character: Character, wishes: Wishes, dice: Dice) -> Callable[[Spread], float]:
    """One person's taste in attributes."""
    weights = _attribute_weights(character, wishes)
    advised = character.rules.starting.mechwarrior_advice if drives_a_mech(character, wishes) else {}
    race = character.rules.races.get(character.build.race)
    if race and race.changes:
        bred_for = max(race.changes, key=race.changes.__getitem__)
        advised = advised | {bred_for: race.highest[bred_for] - _BRED_TO}
        weights[bred_for] = max(weights[bred_for], _BRED_FOR)

    def worth_by_value_bought(name: Attribute) -> list[float]:
        weight = dice.vary(weights[name], _ATTRIBUTE_WHIM)
        bought, *changes = character.attribute_parts[name]
        change = sum(part.amount for part in changes)
        nature = None
        if name in _LEFT_TO_NATURE and weights[name] < _WANTED and not (race and name in race.changes):
            nature = dice.weighted(_NATURES)
        most = max(bought.amount, character.highest[name] + sum(abs(part.amount) for part in changes))
        worths = []
        for value in range(change, change + most + 1):
            shortfall = _BELOW_THE_ADVICE * max(0, advised.get(name, 0) - value)
            unnatural = _AGAINST_NATURE * abs(value - nature) if nature else 0
            worths.append(weight * (_WORTH[max(0, value)] - shortfall) - unnatural)
        return worths

    bld, ref, itn, lrn, cha = map(worth_by_value_bought, ATTRIBUTES)
    return lambda spread: bld[spread.bld] + ref[spread.ref] + itn[spread.itn] + lrn[spread.lrn] + cha[spread.cha]


def _attribute_weights(character: Character, wishes: Wishes) -> dict[Attribute, float]:
    weights = dict(_ATTRIBUTE_WEIGHTS)
    for calling in (specialty_of(character, wishes), character.role, wishes):
        if calling:
            weights |= {name: max(weight, weights[name]) for name, weight in calling.attributes.items()}
    if character.course and character.course.entrance:
        for name in getattr(character.rules.characteristics, character.course.entrance.save):
            weights[name] += _FOR_AN_ENTRANCE_ROLL
    return weights


def best_first(rankings: list[Ranking], character: Character, wishes: Wishes, dice: Dice) -> list[Ranking]:
    """Those that give the weight class wished for, in one person's order of taste."""
    needs_mech = drives_a_mech(character, wishes)
    steps_up = sum(term.steps for _, term in character.terms_of(HeavierMech))
    usual = _PRIORITY_WEIGHTS if needs_mech else _PRIORITY_WEIGHTS | {"mech": 0.0}
    if role := character.role:
        usual = usual | _IN_A_TRADE | role.priorities
    weights = {column: dice.vary(wishes.priorities.get(column, usual[column]), _PRIORITY_WHIM) for column in COLUMNS}
    if wishes.weight_class and character.build.priorities.mech is None:
        wanted = WEIGHT_CLASSES.index(wishes.weight_class) + 1
        rankings = [ranking for ranking in rankings if min(HIGHEST_PRIORITY, ranking.mech + steps_up) == wanted]

    def dislike(ranking: Ranking) -> tuple[bool, float, int]:
        is_dispossessed = needs_mech and ranking.mech + steps_up == 0
        worth = (
            weights["attributes"] * ranking.attributes**_DIMINISHING_RETURNS
            + weights["skills"] * ranking.skills**_DIMINISHING_RETURNS
            + weights["advantages"] * ranking.advantages**_DIMINISHING_RETURNS
            + weights["mech"] * ranking.mech**_DIMINISHING_RETURNS
        )
        return is_dispossessed, -worth, ranking.mech

    return sorted(rankings, key=dislike)
