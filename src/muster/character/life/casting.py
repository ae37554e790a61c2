"""`Casting`: draws for many people at once, so that they differ."""

from collections.abc import Callable, Iterable

from muster.character.life.wording import echoes
from muster.dice import Dice

_MOST_DRAWS = 50
_MOST_PASSES = 3


class Casting:
    """`taken` holds the names and callsigns that are in use already."""

    def __init__(self, dice: Dice, taken: Iterable[str] = ()) -> None:
        self.dice = dice
        self._taken = set(taken)
        self._decks: dict[tuple[str, ...], list[str]] = {}

    def deal(self, cards: tuple[str, ...], after: str = "") -> str:
        """Nothing comes up twice until everything has come up once. With no cards, it is blank.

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
        """Something that is not taken, and from then on is."""
        # Enough people exhaust any list, and must then share.
        for _ in range(_MOST_DRAWS):
            if (drawn := draw()) not in self._taken:
                break
        self._taken.add(drawn)
        return drawn
