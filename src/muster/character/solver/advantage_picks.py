"""Sensible advantages for the points that are left."""

from collections.abc import Iterator

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Purchase
from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.character.solver.feasibility import firm_problems
from muster.dice import Dice
from muster.rules.terms import Discount

_SKILLS_FOR_AN_APTITUDE = 4
"""A gift is for one of the character's best few skills."""


def spend_advantage_points(character: Character, wishes: Wishes, dice: Dice, kept: tuple[Purchase, ...]) -> Character:
    """The purchases in `kept` stay as they are, and so does a 'Mech that is already rolled."""
    if not _may_have_more(character):
        return character
    rules, rolled = character.rules, bool(character.build.mech.dice)
    appeals = {name: rules.advantages[name].appeal for name in rules.offered("advantage")}
    order = dice.shuffled({name: appeal for name, appeal in appeals.items() if appeal})
    for name in sorted(order, key=lambda name: name not in wishes.advantages):
        may_raise = name in wishes.advantages and all(purchase.name != name for purchase in kept)
        for purchases in _ways_to_buy(character, name, may_raise, dice):
            tried = evaluate(character.build.but(advantages=purchases), rules)
            if not firm_problems(tried) and not (rolled and tried.mech != character.mech):
                character = tried
                break
        if not _may_have_more(character):
            break
    return character


def _may_have_more(character: Character) -> bool:
    """There are points left, or a discount that has saved nothing yet."""
    if character.unspent("advantages") > 0:
        return True
    bought = [held for held in character.advantages if not held.granted_by]
    has_saved = any(held.cost < (held.level if held.rule.levels else held.rule.cost) for held in bought)
    return bool(character.having(Discount)) and not has_saved


def _ways_to_buy(character: Character, name: str, may_raise: bool, dice: Dice) -> Iterator[tuple[Purchase, ...]]:
    rule, owned, left = character.rules.advantages[name], character.build.advantages, character.unspent("advantages")
    discounts = [term for _, term in character.having(Discount) if name in (term.advantages or [name])]
    if character.has(name):
        if may_raise and rule.edge:
            others = tuple(purchase for purchase in owned if purchase.name != name)
            yield from ((*others, Purchase(name=name, points=points)) for points in range(rule.levels or 0, 1, -1))
        return
    least_cost = 1 if rule.levels else rule.cost
    if least_cost > left + sum(term.points for term in discounts):
        return
    details = [""]
    if rule.detail == "skill":
        details = sorted(character.levels, key=lambda skill: -character.level(skill))[:_SKILLS_FOR_AN_APTITUDE]
    elif rule.detail == "subject":
        details = [*(term.subject for term in discounts if term.subject), *rule.subjects, "an old friend"]
    points = dice.between(1, max(1, min(left, rule.levels))) if rule.levels else None
    yield from ((*owned, Purchase(name=name, points=points, detail=detail)) for detail in details)
