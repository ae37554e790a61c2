"""Sensible advantages for the points that are left."""

from collections.abc import Iterator

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Purchase, Wishes
from muster.character.model.character import Character
from muster.character.model.reading import with_canonical_detail
from muster.character.solver.feasibility import firm_problems
from muster.character.solver.tastes import tastes, unbecoming, wished_advantages
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.terms import Discount

_SKILLS_FOR_AN_APTITUDE = 4
"""A gift is for one of the character's best few skills."""


def purchase_of(wanted: str, rules: Rules) -> Purchase:
    """Read an advantage as a concept or a role names it: "Contact: yakuza"."""
    name, _, detail = wanted.partition(":")
    return with_canonical_detail(Purchase(name=rules.advantages.names.require(name), detail=detail.strip()), rules)


def spend_advantage_points(character: Character, wishes: Wishes, dice: Dice, kept: tuple[Purchase, ...]) -> Character:
    """Spend the advantage points that are left.

    The purchases in `kept` stay as they are, and so does a 'Mech that is already rolled.
    """
    if not may_have_more(character):
        return character
    rolled = bool(character.build.mech.dice)
    for wanted in _shopping_list(character, wishes, dice):
        for purchases in _ways_to_buy(character, wanted, kept, dice):
            tried = evaluate(character.build.replace(advantages=purchases), character.rules)
            changes_mech = rolled and tried.mech != character.mech
            is_too_lucky = wishes.most_edge is not None and tried.edge > max(wishes.most_edge, character.edge)
            if not (firm_problems(tried) or changes_mech or is_too_lucky):
                character = tried
                break
        if not may_have_more(character):
            break
    return character


def may_have_more(character: Character) -> bool:
    """Whether there are points left, or a discount that has saved nothing yet."""
    if character.unspent("advantages") > 0:
        return True
    bought = [held for held in character.advantages if not held.granted_by]
    has_saved = any(held.cost < (held.level if held.rule.levels else held.rule.cost) for held in bought)
    return bool(character.terms_of(Discount)) and not has_saved


def _shopping_list(character: Character, wishes: Wishes, dice: Dice) -> list[Purchase]:
    """What is wished for, then what a role or a regiment makes likely, then anything that is not out of place."""
    rules, role = character.rules, character.role
    wanted = list(wished_advantages(character, wishes))
    if role:
        wanted += dice.shuffled(dict.fromkeys(role.perks, 1.0))
    likely = [purchase_of(text, rules) for text in wanted]
    for _, discount in character.terms_of(Discount):
        if discount.subject:
            likely += [Purchase(name=name, detail=discount.subject) for name in discount.advantages]

    out_of_place = set()
    if regiment := rules.regiments.get(character.posting.regiment or ""):
        out_of_place |= unbecoming(regiment, rules)
    if character.faction.clan or character.is_clan:
        out_of_place |= set(tastes().not_among_clans)
    if role or character.build.training.no_school:
        out_of_place |= set(tastes().of_the_well_born)
    appeals = {name: rules.advantages[name].appeal for name in rules.advantages.offered if name not in out_of_place}
    others = dice.shuffled({name: appeal for name, appeal in appeals.items() if appeal})
    return [each for each in likely if rules.advantages.allows(each.name)] + [Purchase(name=name) for name in others]


def _ways_to_buy(
    character: Character, wanted: Purchase, kept: tuple[Purchase, ...], dice: Dice
) -> Iterator[tuple[Purchase, ...]]:
    """The character's purchases with `wanted` among them, or at a higher level if it is there already."""
    name, owned, left = wanted.name, character.build.advantages, character.unspent("advantages")
    rule = character.rules.advantages[name]
    if character.has(name):
        for place, purchase in enumerate(owned):
            if purchase.name == name and purchase not in kept and rule.levels and purchase.points is None:
                most = min(rule.levels, 1 + max(0, left))
                points = most if rule.edge else dice.between(1, most)
                yield (*owned[:place], purchase.replace(points=points), *owned[place + 1 :])
        return
    discounts = [term for _, term in character.terms_of(Discount) if name in (term.advantages or [name])]
    least_cost = 1 if rule.levels else rule.cost
    if least_cost > left + sum(term.points for term in discounts):
        return
    level = dice.between(1, max(1, min(left, rule.levels))) if rule.levels else None
    for detail in [wanted.detail] if wanted.detail else _details(character, name, dice):
        yield (*owned, Purchase(name=name, points=level, detail=detail))


def _details(character: Character, name: str, dice: Dice) -> list[str]:
    """The skills or subjects that an advantage might be for, the likeliest first."""
    rule = character.rules.advantages[name]
    if rule.detail == "skill":
        return sorted(character.levels, key=lambda skill: -character.level(skill))[:_SKILLS_FOR_AN_APTITUDE]
    if rule.detail != "subject":
        return [""]
    subjects = tastes().subjects.get(name) or ("an old friend",)
    # Only the first of the Field Manual's own subjects would suit anyone who serves the Combine.
    if character.faction.is_home and rule.subjects and dice.between(0, 1):
        subjects = rule.subjects[:1]
    return [dice.pick(subjects)]
