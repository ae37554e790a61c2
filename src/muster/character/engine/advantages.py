"""Advantages with their discounts, and the Edge and money that they bring."""

from muster.character.model.build import Purchase
from muster.character.model.character import Character, HeldAdvantage, Part
from muster.character.model.problems import Code
from muster.character.model.reading import ATTRIBUTE_NAMES
from muster.rules.book import Rules
from muster.rules.schema.terms import BansAdvantage, Discount, Edge, EdgeOffer, FreeAdvantage, NeedsAdvantage
from muster.search import mentions, squash
from muster.text import counted


def judge_advantages(character: Character) -> None:
    rules = character.rules
    character.advantages = [
        HeldAdvantage(term.advantage, rules.advantages[term.advantage], granted_by=origin)
        for origin, term in character.terms_of(FreeAdvantage)
    ]
    for number, purchase in enumerate(character.build.advantages, 1):
        if character.check_name(character.rules.advantages, purchase.name, "advantages", f"advantages[{number}]"):
            character.advantages.append(_judge_purchase(character, purchase, f"advantages[{number}].detail"))
    bought = [held for held in character.advantages if not held.granted_by]
    _apply_discounts(bought, [term for _, term in character.terms_of(Discount)], rules)
    character.spending["advantages"] += [Part(str(held), held.cost) for held in bought]
    _judge_school_demands(character)
    _count_edge(character)
    _count_money(character)


def _is_combat(skill: str, rules: Rules) -> bool:
    rule = rules.skills.entry(skill)
    return rule is not None and rule.combat


def _judge_purchase(character: Character, purchase: Purchase, place: str) -> HeldAdvantage:
    name, detail, rules = purchase.name, purchase.detail, character.rules
    rule = rules.advantages[name]

    def flag(code: Code, cause: str, hint: str) -> None:
        character.flag(code, "advantages", name, cause, hint)

    level, cost = 1, rule.cost
    if rule.levels:
        level = cost = purchase.points or 1
        if level > rule.levels:
            flag(Code.ADVANTAGES_LEVEL, f"{name} takes 1 to {rule.levels} points, not {level}.", "Lower it.")
    else:
        if rule.combat_cost is not None and _is_combat(detail, rules):
            cost = rule.combat_cost
        if purchase.points not in (None, cost):
            flag(
                Code.ADVANTAGES_LEVEL,
                f"{name} has no levels, and costs {cost} before any discount.",
                "Leave out its points.",
            )

    for held in character.advantages:
        if held.name == name and (rule.detail is None or squash(held.detail) == squash(detail)):
            free = f", free from {held.granted_by}" if held.granted_by else ""
            flag(Code.ADVANTAGES_REPEATED, f"{held} is already held{free}.", "Remove the repeat.")
            break
    if rule.humans_only and character.is_clan:
        flag(Code.ADVANTAGES_RACE, f"{name} is for humans only.", "Remove it.")

    if rule.detail == "subject" and not detail:
        character.advise(Code.ADVANTAGES_DETAIL, "advantages", name, f"{name} does not say with whom, or where.")
    elif rule.detail and not detail:
        flag(Code.ADVANTAGES_DETAIL, f"{name} does not name its {rule.detail}.", "Give it as the detail.")
    elif rule.detail == "attribute" and detail not in ATTRIBUTE_NAMES.names:
        cause = f"At {place}: {ATTRIBUTE_NAMES.miss(detail)}"
        character.flag(Code.NAME_UNKNOWN, "advantages", detail, cause, ATTRIBUTE_NAMES.suggest(detail))
    elif (
        rule.detail == "skill"
        and character.check_name(character.rules.skills, detail, "advantages", place)
        and not character.level(detail)
    ):
        flag(
            Code.ADVANTAGES_SKILL,
            f"{name} is for {detail}, which the character does not hold.",
            "Learn it, or choose another.",
        )
    return HeldAdvantage(name, rule, level, detail, cost)


def _fits(discount: Discount, held: HeldAdvantage, rules: Rules) -> bool:
    return (
        (not discount.advantages or held.name in discount.advantages)
        and (not discount.subject or mentions(held.detail, discount.subject))
        and not (discount.combat_only and held.rule.detail == "skill" and not _is_combat(held.detail, rules))
    )


def _apply_discounts(bought: list[HeldAdvantage], discounts: list[Discount], rules: Rules) -> None:
    """Spend discounts, the narrowest first, so that a wide one is not wasted where a narrow one would do."""

    def fitting(discount: Discount) -> list[HeldAdvantage]:
        return [held for held in bought if _fits(discount, held, rules)]

    for discount in sorted(discounts, key=lambda discount: (discount.once, len(fitting(discount)))):
        dearest_first = sorted(fitting(discount), key=lambda held: -held.cost)
        for held in dearest_first[:1] if discount.once else dearest_first:
            held.cost = max(0, held.cost - discount.points)


def _judge_school_demands(character: Character) -> None:
    for origin, ban in character.terms_of(BansAdvantage):
        if character.has(ban.advantage):
            cause = f"{origin} does not allow {ban.advantage}."
            character.flag(Code.ADVANTAGES_BANNED, "advantages", ban.advantage, cause, "Remove it.")
    for origin, need in character.terms_of(NeedsAdvantage):
        levels = [held.level for held in character.advantages if held.name == need.advantage]
        if not levels:
            cause = f"{origin} needs {need.advantage}."
            character.flag(Code.ADVANTAGES_NEEDED, "advantages", need.advantage, cause, "Take it.", pending=True)
        elif need.points and need.points not in levels:
            cause = f"{origin} needs {need.advantage} at exactly {counted(need.points, 'point')}."
            character.flag(Code.ADVANTAGES_NEEDED, "advantages", need.advantage, cause, "Change its level.")


def _count_edge(character: Character) -> None:
    def meets(offer: EdgeOffer) -> bool:
        return all(
            character.characteristic(character.characteristic_of(skill)) - character.bought_levels.get(skill, 0) <= most
            for skill, most in offer.targets.items()
        )

    character.edge_parts = [Part("everyone", character.rules.starting.edge)]
    character.edge_parts += [Part(origin, term.points) for origin, term in character.terms_of(Edge)]
    for held in character.advantages:
        if held.rule.edge:
            usual = held.edge
            character.edge_parts.append(Part(held.name, usual))
            for origin, offer in character.terms_of(EdgeOffer):
                if held.level <= len(offer.edge) and offer.edge[held.level - 1] > usual and meets(offer):
                    held.offered_edge = offer.edge[held.level - 1] - usual
                    character.edge_parts.append(Part(origin, held.offered_edge))
                    break


def _count_money(character: Character) -> None:
    used_up = {term.advantage for _, term in character.terms_of(NeedsAdvantage) if term.used_up}
    character.cbills = character.rules.options.starting_cbills
    for held in character.advantages:
        if held.name not in used_up:
            cbills, allowance = money_of(held)
            character.cbills += cbills
            character.equipment_cbills += allowance


def money_of(held: HeldAdvantage) -> tuple[int, int]:
    """The C-bills that an advantage brings, and its allowance for equipment."""
    return _at_level(held.rule.cbills, held.level), _at_level(held.rule.equipment_cbills, held.level)


def _at_level(amounts: tuple[int, ...], level: int) -> int:
    return amounts[level - 1] if level <= len(amounts) else 0
