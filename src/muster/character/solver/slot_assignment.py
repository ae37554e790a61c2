"""The cheapest way to hand slots to skills, as a puzzle of numbers alone. Many courses share one answer."""

from functools import cache, lru_cache
from typing import NamedTuple

from muster.character.evaluation.skills import cost_of


class SlotKind(NamedTuple):
    level: int
    number: int
    may_stay_open: bool


class Claimant(NamedTuple):
    """A skill that might take a slot."""

    floor: int
    """The level that it must reach, by slot or by purchase."""
    needs_slot: bool
    kinds: tuple[int, ...]
    """The places, among the kinds of slot, of those that it may take."""


class _Answer(NamedTuple):
    cost: int
    picks: tuple[int | None, ...]


@lru_cache(maxsize=4096)
def assign(claimants: tuple[Claimant, ...], kinds: tuple[SlotKind, ...]) -> tuple[int | None, ...] | None:
    """For each claimant the place of its kind of slot, or None for no slot. None if the slots cannot be filled."""

    @cache
    def best(served: int, left: tuple[int, ...]) -> _Answer | None:
        to_fill = sum(number for number, kind in zip(left, kinds, strict=True) if not kind.may_stay_open)
        if to_fill > len(claimants) - served:
            return None
        if served == len(claimants):
            return _Answer(0, ())
        claimant, found = claimants[served], None
        picks: list[int | None] = [
            place for place in claimant.kinds if left[place] and (claimant.floor or not kinds[place].may_stay_open)
        ]
        if not claimant.needs_slot:
            picks.append(None)
        for pick in picks:
            rest = best(served + 1, tuple(n - 1 if place == pick else n for place, n in enumerate(left)))
            if rest is None:
                continue
            cost = rest.cost + cost_of(claimant.floor, 0 if pick is None else kinds[pick].level)
            if found is None or cost < found.cost:
                found = _Answer(cost, (pick, *rest.picks))
            if cost == 0:
                break
        return found

    answer = best(0, tuple(kind.number for kind in kinds))
    return answer.picks if answer else None
