"""What a regiment's rules do to a force's Initiative."""

from typing import NamedTuple

from muster.forces.force import OrderOfBattle
from muster.rules.describe import describe_term, signed
from muster.rules.schema import Terrain
from muster.rules.terms import IN_BATTLE, Initiative, Term


class InitiativeModifier(NamedTuple):
    bonus: int
    besides: list[str]
    """The rules that may apply too, but turn on the battle or on one part of the regiment."""

    def __str__(self) -> str:
        return signed(self.bonus) + "*" * bool(self.besides)


def _terms(order: OrderOfBattle) -> tuple[Term, ...]:
    regiment = order.rules.regiments.get(order.force.regiment or "")
    return regiment.terms if regiment else ()


def initiative(order: OrderOfBattle, terrain: Terrain | None, *, night: bool = False) -> InitiativeModifier:
    """Without a terrain, only the rules that hold on any ground count."""
    lances, bonus, besides = len(order.force.lances), 0, []
    for term in _terms(order):
        if not isinstance(term, Initiative) or (term.night and not night):
            continue
        if not (term.least_lances or 0) <= lances <= (term.most_lances or lances):
            continue
        if terrain and (terrain in term.except_terrain or terrain not in (term.terrain or [terrain])):
            continue
        ground_unknown = terrain is None and (term.terrain or term.except_terrain)
        if term.when or term.outcome or term.battalion or term.company or ground_unknown:
            besides.append(describe_term(term, order.rules))
        else:
            bonus += term.bonus
    return InitiativeModifier(bonus, besides)


def battle_rules(order: OrderOfBattle) -> list[str]:
    shown = (term for term in _terms(order) if isinstance(term, IN_BATTLE) or term.kind in ("modifier", "note"))
    return [describe_term(term, order.rules) for term in shown]
