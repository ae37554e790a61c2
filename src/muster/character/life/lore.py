"""The lore that fits a character, and `Casting`, which deals it out so that many people differ."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from muster.character.life.grammar import echoes
from muster.character.model.character import Character
from muster.character.model.log import FIRST_DAY
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.factions import Lore

# What stands in for lore that a faction or a role lacks.
_ANY_FACTION = "inner-sphere"
_ANY_CLAN = "clan"
_ANY_ROLE = "civilian"
_SINCE = re.compile(r"(\d{4}): (.+)")
_BIRTHRIGHT = {"peoples", "homeworlds", "homelands", "extra_height", "manners", "flaws", "pastimes"}


def lore_of(character: Character, year: int | None = None) -> Lore:
    """The wordings that suit a character, by default in their present year."""
    build, year = character.build, year or (character.today or character.date).year
    is_bondsman = character.is_clan and not character.faction.clan
    return lore_for(character.rules, build.faction, build.role, year, is_bondsman)


@lru_cache(maxsize=256)
def lore_for(
    rules: Rules, faction: str, role: str | None = None, year: int = FIRST_DAY.year, is_bondsman: bool = False
) -> Lore:
    """Gather the wordings for a character, without those of a later year.

    Each list is the role's if it has one, or else the faction's, or else one that would suit any faction.
    """
    lore = _layered(Lore(), rules, _ANY_CLAN if rules.faction(faction).clan else _ANY_FACTION, faction)
    if role:
        lore = _layered(lore, rules, _ANY_ROLE, role, lore.for_roles)
    if is_bondsman:  # They serve the captor, but were born and named in a Clan.
        lore = _laid_over(lore, _layered(Lore(), rules, _ANY_CLAN).model_dump(include=_BIRTHRIGHT))
        lore = _layered(lore, rules, "bondsman")
    lists = {field: _as_of(value, year) for field, value in lore if isinstance(value, tuple)}
    return _laid_over(lore, lists | {"phrases": {key: _as_of(each, year) for key, each in lore.phrases.items()}})


def _as_of(wordings: tuple[str, ...], year: int) -> tuple[str, ...]:
    dated = ((_SINCE.match(wording), wording) for wording in wordings)
    return tuple(since[2] if since else wording for since, wording in dated if not since or int(since[1]) <= year)


def _layered(lore: Lore, rules: Rules, *keys: str | None) -> Lore:
    for key in keys:
        lore = _laid_over(lore, _gathered(rules, key))
    return lore


def _laid_over(lore: Lore, changes: dict[str, Any]) -> Lore:
    return lore.model_copy(update=changes | {"phrases": lore.phrases | changes.get("phrases", {})})


def _gathered(rules: Rules, key: str | None, seen: tuple[str, ...] = ()) -> dict[str, Any]:
    """The keys that one entry sets, joined to those of the entries that it shares."""
    if key is None or key not in rules.lore or key in seen or rules.lore[key].disabled:
        return {}
    entry = rules.lore[key]
    parts = [_gathered(rules, shared, (*seen, key)) for shared in entry.shares]
    parts.append({field: value for field, value in entry if value})
    gathered: dict[str, Any] = {}
    for part in parts:
        for field, value in part.items():
            if isinstance(value, tuple):
                gathered[field] = (*gathered.get(field, ()), *value)
            elif field == "phrases":
                gathered[field] = gathered.get(field, {}) | value
            else:
                gathered[field] = value
    return gathered


_MOST_DRAWS = 50
_MOST_PASSES = 3


class Casting:
    """Deals out names and wordings without repeats. `taken` holds the names and callsigns that are in use already."""

    def __init__(self, dice: Dice, taken: Iterable[str] = ()) -> None:
        self.dice = dice
        self._taken = set(taken)
        self._decks: dict[tuple[str, ...], list[str]] = {}

    def deal(self, cards: tuple[str, ...], after: str = "") -> str:
        """Draw a card. None comes up twice until all have come up once. With no cards, it returns a blank.

        A card that would echo the text that it comes `after` is passed over, if another will do.
        """
        for _ in range(_MOST_PASSES if after else 0):
            if not echoes(card := self._next(cards), after):
                return card
        return self._next(cards)

    def _next(self, cards: tuple[str, ...]) -> str:
        deck = self._decks.setdefault(cards, [])
        if not deck:
            deck += cards
        return deck.pop(self.dice.between(0, len(deck) - 1)) if deck else ""

    def deal_free(self, cards: tuple[str, ...]) -> str:
        """One that nobody had before this casting, while there are any."""
        return self.deal(tuple(card for card in cards if card not in self._taken) or cards)

    def unused(self, draw: Callable[[], str]) -> str:
        """Draw a name that is not taken, and take it."""
        # Enough people exhaust any list, and must then share.
        for _ in range(_MOST_DRAWS):
            if (drawn := draw()) not in self._taken:
                break
        self._taken.add(drawn)
        return drawn
