"""Seeded dice, and exact odds. All of Muster's randomness comes through `Dice`."""

import random
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")


class Throw(NamedTuple):
    """How many dice to roll, and which two of them count."""

    size: int
    keep: Literal["highest", "lowest"] = "highest"

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=self.keep == "highest")[:2])

    def __str__(self) -> str:
        return "2D6" if self.size == 2 else f"{self.keep} two of {self.size}D6"


PLAIN = Throw(2)
BEST_OF_THREE = Throw(3)
WORST_OF_THREE = Throw(3, "lowest")


def succeeds(total: int, target: int) -> bool:
    """Whether a roll meets its target. Kept dice of 2 always fail, and of 12 always succeed."""
    return total == 12 or (total != 2 and total >= target)


@cache
def odds(throw: Throw) -> dict[int, Fraction]:
    """The chance of each total, from 2 to 12."""
    totals = [throw.total(faces) for faces in product(range(1, 7), repeat=throw.size)]
    return {total: Fraction(totals.count(total), len(totals)) for total in range(2, 13)}


@cache
def chance(throw: Throw, target: int) -> Fraction:
    return sum((share for total, share in odds(throw).items() if succeeds(total, target)), Fraction(0))


def percent(share: Fraction) -> str:
    return f"{float(share):.1%}"


class Dice:
    """Seeded dice: the same seed gives the same rolls. Without one, a seed is drawn and kept in `seed`."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = random.SystemRandom().randrange(1_000_000_000) if seed is None else seed
        self._source = random.Random(self.seed)

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(self.between(1, 6) for _ in range(count))

    def between(self, low: int, high: int) -> int:
        return self._source.randint(low, high)

    def on_table(self, results: Sequence[T], count: int = 1) -> T:
        """Roll `count` dice on a table that lists its results from the lowest total up."""
        return results[sum(self.roll(count)) - count]

    def pick(self, choices: Sequence[T]) -> T:
        return self._source.choice(choices)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self._source.choices(list(weights), list(weights.values()))[0]

    def shuffled(self, weights: Mapping[T, float]) -> list[T]:
        """A random order in which heavier choices tend to come first."""
        return sorted(weights, key=lambda choice: self._source.expovariate(weights[choice]))

    def vary(self, value: float, spread: float) -> float:
        return value * self._source.uniform(1 - spread, 1 + spread)
