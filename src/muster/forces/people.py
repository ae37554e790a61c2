"""Names, callsigns, homeworlds and lines to play NPCs by."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from muster.dice import Dice
from muster.rules.loading import read_extra
from muster.rules.schema import Count, Experience, Model, Name

_OWN_PEOPLE_IN_A_REGIMENT = 4
"""Times as many as all the others together."""


class People(Model):
    share: Count
    given: tuple[Name, ...]
    family: tuple[Name, ...]
    homeworlds: tuple[Name, ...] = ()


class Career(Model):
    months: tuple[Count, Count]
    ranks: tuple[Count, Count]
    levels: tuple[Count, Count]


class Lore(Model):
    homeworlds: tuple[Name, ...]
    callsigns: tuple[Name, ...]
    manners: tuple[Name, ...]
    hooks: tuple[Name, ...]
    duties: tuple[Name, ...]
    careers: dict[Experience, Career]
    peoples: dict[Name, People]


@cache
def lore() -> Lore:
    return read_extra("people.toml", Lore)


class Persona(NamedTuple):
    name: str
    callsign: str
    homeworld: str
    line: str


class Casting:
    """Hands out personas that differ from each other, and from the names and callsigns `taken`."""

    def __init__(self, dice: Dice, taken: Iterable[str] = ()) -> None:
        self._dice = dice
        self._taken = set(taken)
        self._decks: dict[tuple[str, ...], list[str]] = {}

    def persona(self, own_people: str = "") -> Persona:
        book, dice = lore(), self._dice
        shares = {name: float(people.share) for name, people in book.peoples.items()}
        if own_people in shares:
            shares[own_people] = _OWN_PEOPLE_IN_A_REGIMENT * sum(shares.values())
        people = book.peoples[dice.weighted(shares)]
        name = self._unused(lambda: f"{self._deal(people.given)} {self._deal(people.family)}")
        self._taken.add(name)
        callsign = self._unused(lambda: self._deal(book.callsigns))
        line = f"{self._deal(book.manners)} {self._deal(book.hooks)}"
        return Persona(name, callsign, dice.pick(people.homeworlds or book.homeworlds), line)

    def _deal(self, cards: tuple[str, ...]) -> str:
        """Nothing comes up twice until everything has come up once."""
        deck = self._decks.setdefault(cards, [])
        if not deck:
            deck += self._dice.shuffled(dict.fromkeys(cards, 1.0))
        return deck.pop()

    def _unused(self, draw: Callable[[], str]) -> str:
        # Tens of thousands of NPCs exhaust the lists, and must then share names.
        for _ in range(50):
            if (drawn := draw()) not in self._taken:
                break
        return drawn
