"""What a character owns, and what it cost: the stage of `evaluate`, and the log's purchases and sales.

Well-Equipped pays before C-bills do. A sale undoes a purchase, each purse getting back what it paid, so that
neither issued kit nor the allowance can be turned into money.
"""

from muster.character.model import log
from muster.character.model.character import Character, Possession
from muster.character.model.problems import Code
from muster.text import counted


class CannotTrade(Exception):
    """An item cannot be bought or sold. Its text is the reason."""


def judge_kit(character: Character) -> None:
    for number, typed in enumerate(character.build.weapons, 1):
        if typed.skill:
            character.check_name(character.rules.skills, typed.skill, "kit", f"weapons[{number}].skill")
    kit = character.build.kit
    if not (kit.issued or kit.bought):
        return
    stock = character.rules.goods
    character.possessions = [Possession(stock.names.find_or_keep(text)) for text in kit.issued]
    funds = spendable(character)
    for number, text in enumerate(kit.bought, 1):
        name = stock.names.find_or_keep(text)
        goods = stock.get(name)
        if goods is None:
            cause = f"At kit.bought[{number}]: {stock.names.miss(name)}"
            character.flag(Code.NAME_UNKNOWN, "kit", name, cause, stock.names.suggest(name))
            continue
        if goods.disabled:
            character.flag(Code.NAME_BANNED, "kit", name, f"The house rules ban the {name}.", "Sell it.")
        elif goods.cost is None:
            cause = f"The {name} has no price, and cannot be bought."
            character.flag(Code.KIT_UNPRICED, "kit", name, cause, "Sell it, or have it issued.")
        _pay(character, name, goods.cost or 0)
    if character.cbills < 0:
        cause = f"The purchases cost {counted(funds - character.cbills, 'C-bill')}, with {funds:,} to spend."
        character.flag(Code.KIT_MONEY, "kit", "", cause, "Sell something, or take Wealth or Well-Equipped.")


def spendable(character: Character) -> int:
    return character.equipment_cbills + max(0, character.cbills)


def price_of(character: Character, name: str, agreed: int | None = None) -> int:
    """The price agreed, or else the catalogue's. Raises `CannotTrade` if the character cannot have it for that."""
    goods = character.rules.goods.get(name)
    if goods and goods.disabled:
        raise CannotTrade("the house rules ban it.")
    if agreed is not None:
        price = agreed
    elif goods is None:
        raise CannotTrade(f"the rules have no equipment {name!r}, and no price is given.")
    elif goods.cost is None:
        raise CannotTrade("it has no known price, so it can only be issued or given.")
    else:
        price = goods.cost
    if price > spendable(character):
        raise CannotTrade(f"it costs {counted(price, 'C-bill')}, with {spendable(character):,} to spend.")
    return price


def buy(character: Character, entry: log.Buy) -> str:
    name = character.rules.goods.names.find_or_keep(entry.item)
    bought = _pay(character, name, price_of(character, name, entry.price))
    return f"paid {describe_payment(bought)}" if bought.was_paid_for else ""


def sell(character: Character, entry: log.Sell) -> str:
    sold = next_to_go(character, entry.item)
    character.possessions.reverse()
    character.possessions.remove(sold)
    character.possessions.reverse()
    character.cbills += sold.cbills
    character.equipment_cbills += sold.allowance
    return f"got back {describe_payment(sold)}" if sold.was_paid_for else ""


def next_to_go(character: Character, text: str) -> Possession:
    """The item that a sale would take: of several alike, the last to come. Raises `CannotTrade` if there is none."""
    name = character.rules.goods.names.find_or_keep(text)
    for possession in reversed(character.possessions):
        if possession.name == name:
            return possession
    raise CannotTrade(f"the character has no {name}.")


def describe_payment(possession: Possession) -> str:
    purses = []
    if possession.cbills:
        purses.append(counted(possession.cbills, "C-bill"))
    if possession.allowance:
        purses.append(f"{possession.allowance:,} of the equipment allowance")
    return " and ".join(purses) or "nothing"


def _pay(character: Character, name: str, price: int) -> Possession:
    allowance = min(price, character.equipment_cbills)
    bought = Possession(name, cbills=price - allowance, allowance=allowance)
    character.cbills -= bought.cbills
    character.equipment_cbills -= bought.allowance
    character.possessions.append(bought)
    return bought
