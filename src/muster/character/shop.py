"""The shop: what a character may buy and sell, and why not.

At creation a trade changes the build's `kit`. Afterwards it is a log entry.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from muster.character.engine.evaluate import created
from muster.character.engine.loadout import armour_of, ready_weapon
from muster.character.engine.possessions import CannotTrade, describe_payment, next_to_go, price_of
from muster.character.kit import contents
from muster.character.model import log
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.record import LONGEST_LIST
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.prose.equipment import describe_goods, describe_kit, describe_penalties, range_bands
from muster.rules.schema.equipment import Armour, Weapon
from muster.text import capitalised, listed

KITS = "Kits"
"""The category of the house rules' kits that nobody is issued unasked."""


class Ware(NamedTuple):
    """One with a `reason` cannot be bought, though the gamemaster may still give it."""

    name: str
    price: int | None
    figures: str
    target: int | None
    owned: int
    reason: str
    about: str


@dataclass(frozen=True)
class Holding:
    """Something that a character owns.

    `refund` is what selling one brings, in words. `worn` is None for all but armour.
    """

    name: str
    count: int
    origin: str
    refund: str
    worn: bool | None


def before_career(character: Character) -> Character:
    """The character whose money and kit the shop at creation deals with."""
    return created(character.build, character.rules) if character.build.log else character


def categories(rules: Rules) -> list[str]:
    found = list(dict.fromkeys(rules.goods[name].category for name in rules.goods.offered))
    return [*found, KITS] if _kits_to_pick(rules) else found


def wares(character: Character, category: str) -> list[Ware]:
    """List what is for sale in a category, the cheapest first."""
    rules = character.rules
    found = [ware(character, name) for name in rules.goods.offered if rules.goods[name].category == category]
    if category == KITS:
        for name in _kits_to_pick(rules):
            kit = rules.kits[name]
            found.append(Ware(name, None, describe_kit(kit), None, 0, "A kit is issued, not bought.", kit.about))
    return sorted(found, key=lambda each: (each.price is None, each.price or 0))


def ware(character: Character, name: str) -> Ware:
    owned = sum(possession.name == name for possession in character.possessions)
    goods = character.rules.goods.get(name)
    if goods is None:
        return Ware(name, None, "", None, owned, "It is not in the catalogue.", "")
    target, figures, about = None, [], [goods.about, *describe_goods(goods)]
    if isinstance(goods, Weapon):
        target = ready_weapon(character, name, goods, armour_of(character)).target
        figures = [goods.damage, " / ".join(range_bands(goods).values())]
        if goods.skill and not character.level(goods.skill):
            about.append(f"Untrained in {goods.skill}, you would roll the {character.throw(goods.skill)}.")
    elif isinstance(goods, Armour):
        figures = [listed(goods.covers, "and").capitalize(), describe_penalties(goods).replace(" targets", "")]
    summary, details = ", ".join(filter(None, figures)), " ".join(filter(None, about))
    return Ware(name, goods.cost, summary, target, owned, _why_closed(character, name), details)


def _why_closed(character: Character, name: str) -> str:
    try:
        price_of(character, name)
    except CannotTrade as refusal:
        return capitalised(str(refusal))
    return ""


def holdings(character: Character) -> list[Holding]:
    worn = armour_of(character).worn
    found = []
    for name, number in Counter(possession.name for possession in character.possessions).items():
        last = next_to_go(character, name)
        origin = "bought" if last.was_paid_for else "issued"
        is_worn = name in worn if name in character.rules.armour else None
        found.append(Holding(name, number, origin, describe_payment(last), is_worn))
    return found


def with_bought(character: Character, name: str) -> Build:
    [entry] = purchase(before_career(character), name)
    kit = character.build.kit
    return character.build.replace(kit=kit.replace(bought=_lengthened(kit.bought, entry.item)))


def with_given(character: Character, name: str) -> Build:
    kit = character.build.kit
    names = [entry.item for entry in gift(character, name)]
    return character.build.replace(kit=kit.replace(issued=_lengthened(kit.issued, *names)))


def with_sold(character: Character, name: str) -> Build:
    """Takes back a purchase, or else hands in what was issued."""
    kit, stock = character.build.kit, character.rules.goods

    def without_one(texts: tuple[str, ...]) -> tuple[str, ...]:
        places = [
            place
            for place, text in enumerate(texts)
            if stock.names.find_or_keep(text) == stock.names.find_or_keep(name)
        ]
        return tuple(text for place, text in enumerate(texts) if place != max(places, default=None))

    if (bought := without_one(kit.bought)) != kit.bought:
        return character.build.replace(kit=kit.replace(bought=bought))
    if (issued := without_one(kit.issued)) != kit.issued:
        return character.build.replace(kit=kit.replace(issued=issued))
    raise MusterError(f"There is no {name} in the kit.", "What was bought later is sold on the career page.")


def with_worn(character: Character, name: str) -> Build:
    """Stows a piece of armour that is worn; puts on one that is not, and stows whatever is in its way."""
    rules, kit = character.rules, character.build.kit
    owned = {each.name: rules.armour[each.name] for each in character.possessions if each.name in rules.armour}
    if name not in owned:
        raise MusterError(f"The character has no armour called {name}.", "Choose a piece that is in the kit.")
    stowed = set(map(rules.goods.names.find_or_keep, kit.stowed))
    if name in armour_of(character).worn:
        stowed.add(name)
    else:
        stowed |= {other for other, piece in owned.items() if set(piece.covers) & set(owned[name].covers)}
        stowed.remove(name)
    return character.build.replace(kit=kit.replace(stowed=tuple(sorted(stowed))))


def purchase(character: Character, text: str) -> tuple[log.Buy, ...]:
    """The entry records the price, so that later rules leave it as it was."""
    name = character.rules.goods.names.require(text)
    with _refusing(f"The {name} cannot be bought"):
        return (log.Buy(kind="buy", item=name, price=price_of(character, name)),)


def gift(character: Character, text: str) -> tuple[log.Buy, ...]:
    """One thing, or all of a kit, for nothing."""
    rules = character.rules
    if text in _kits_to_pick(rules):
        names = contents(rules.kits[text], rules, Dice())
    else:
        names = [rules.goods.names.require(text)]
    with _refusing(f"The {text} cannot be given"):
        return tuple(log.Buy(kind="buy", item=name, price=price_of(character, name, 0)) for name in names)


def sale(character: Character, text: str) -> tuple[log.Sell, ...]:
    with _refusing(f"The {text} cannot be sold"):
        return (log.Sell(kind="sell", item=next_to_go(character, text).name),)


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except CannotTrade as reason:
        raise MusterError(f"{what}: {reason}", "Choose something else.") from None


def _lengthened(names: tuple[str, ...], *more: str) -> tuple[str, ...]:
    if len(names) + len(more) > LONGEST_LIST:
        raise MusterError(f"The limit is {LONGEST_LIST} things.", "Sell something first.")
    return (*names, *more)


def _kits_to_pick(rules: Rules) -> list[str]:
    return [name for name, kit in rules.kits.items() if kit.to is None and not kit.disabled]
