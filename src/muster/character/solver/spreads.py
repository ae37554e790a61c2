"""The ways to set the five priorities and to buy the five attributes."""

from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from muster.character.model.build import Attributes, Priorities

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
