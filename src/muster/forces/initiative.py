"""What the regiments' rules do to Initiative, as far as the battle is known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from muster.forces.order import OrderOfBattle
from muster.rules.prose.terms import describe_term
from muster.rules.schema.base import Terrain
from muster.rules.schema.terms import BattleTerm, Initiative, Modifier, Note, Term
from muster.text import signed

Verdict = bool | None
"""Whether a condition holds, or None if that is not known."""


class InitiativeModifier(NamedTuple):
    bonus: int
    reasons: list[str]
    """The rules that make up the bonus, or took part of it away."""
    besides: list[str]
    """The rules that may apply too, but turn on how the battle goes or on something not known."""

    def __str__(self) -> str:
        return f"{signed(self.bonus)}*" if self.besides else signed(self.bonus)


@dataclass(frozen=True)
class Battle:
    """A battle as one side meets it. What is None is not known. Numbers are those at the start."""

    own: OrderOfBattle
    terrain: Terrain | None = None
    night: bool = False
    scenario: str | None = None
    defending: bool | None = None
    enemy: OrderOfBattle | None = None

    @property
    def odds(self) -> float | None:
        """How many units it has for each of the enemy's."""
        return self.own.strength / max(1, self.enemy.strength) if self.enemy else None

    def is_as_large_as(self, units: int) -> Verdict:
        """Whether the engagement has this many units. It is as large as its larger side."""
        if self.own.strength >= units:
            return True
        return self.enemy.strength >= units if self.enemy else None

    def for_the_enemy(self) -> "Battle | None":
        if self.enemy is None:
            return None
        return replace(self, own=self.enemy, enemy=self.own, defending=not self.defending)


def _terms(order: OrderOfBattle) -> tuple[Term, ...]:
    regiment = order.rules.regiments.get(order.force.regiment or "")
    return regiment.terms if regiment else ()


def _conditions(term: Initiative, battle: Battle) -> Iterator[Verdict]:
    terrain, enemy, odds = battle.terrain, battle.enemy, battle.odds
    yield from _conditions_of_size(term, battle)
    if term.night:
        yield battle.night
    if term.terrain:
        yield terrain in term.terrain if terrain else None
    if term.except_terrain:
        yield terrain not in term.except_terrain if terrain else None
    if term.scenario:
        yield battle.scenario == term.scenario if battle.scenario else None
    if term.defending:
        yield battle.defending
    if term.against_clans:
        yield enemy.faction.clan if enemy else None
    if term.enemy_experience:
        yield enemy.experience == term.enemy_experience if enemy else None
    # Losses change the odds, so a rule that does not hold at the start may come to.
    if term.odds_above is not None:
        yield (odds is not None and odds > term.odds_above) or None
    if term.unless_outnumbered:
        yield odds is None or odds >= 1 or None
    if term.battalion or term.company:
        yield _is_posted_there(term, battle.own)
    if term.when or term.mentor:
        yield None


def _conditions_of_size(term: Initiative, battle: Battle) -> Iterator[Verdict]:
    own, enemy = battle.own, battle.enemy
    if term.most_units:
        yield own.strength <= term.most_units
    if term.enemy_least_units:
        yield enemy.strength >= term.enemy_least_units if enemy else None
    if term.least_engagement:
        yield battle.is_as_large_as(term.least_engagement)
    if term.most_engagement:
        is_larger = battle.is_as_large_as(term.most_engagement + 1)
        yield None if is_larger is None else not is_larger
    if term.least_lances:
        yield len(own.force.lances) >= term.least_lances
    if term.most_lances:
        yield len(own.force.lances) <= term.most_lances
    if term.enemy_least_lances:
        yield len(enemy.force.lances) >= term.enemy_least_lances if enemy else None


def _is_posted_there(term: Initiative, order: OrderOfBattle) -> Verdict:
    """Whether the force is the battalion or company that a rule names.

    Known only if every pilot has a posting, and they all give the same answer.
    """
    answers: set[Verdict] = set()
    for pilot in order.ready():
        posting = pilot.posting
        if (term.battalion and not posting.battalion) or (term.company and not posting.company):
            return None
        answers.add(term.battalion in (None, posting.battalion) and term.company in (None, posting.company))
    return answers.pop() if len(answers) == 1 else None


def _sifted(battle: Battle) -> tuple[list[Initiative], list[Initiative]]:
    """The side's rules that hold, and those that may."""
    holding, possible = [], []
    for term in _terms(battle.own):
        if isinstance(term, Initiative):
            verdicts = set(_conditions(term, battle))
            if verdicts <= {True}:
                holding.append(term)
            elif False not in verdicts:
                possible.append(term)
    return holding, possible


def initiative_in(battle: Battle) -> InitiativeModifier:
    rules, odds, other_side = battle.own.rules, battle.odds, battle.for_the_enemy()
    ours, possible = _sifted(battle)
    theirs, _ = _sifted(other_side) if other_side else ([], [])
    bonus, reasons = 0, []
    besides = [describe_term(term, rules) for term in possible if not term.on_opponent]
    for term in ours:
        if term.on_opponent or term.denies_terrain:
            continue
        text = describe_term(term, rules)
        if term.bonus >= 0 and term in theirs:
            reasons.append(f"Cancelled, as both sides have it: {text}")
        elif term.bonus > 0 and term.terrain and any(each.denies_terrain for each in theirs):
            reasons.append(f"Denied by the enemy's regiment: {text}")
        elif term.outcome:
            besides.append(text)
        else:
            bonus += term.bonus * (max(1, int(odds)) if term.times_odds and odds else 1)
            reasons.append(text)
            if term.times_odds or term.unless_outnumbered or term.odds_above:
                besides.append(text)
    for term in theirs:
        if term.on_opponent and term not in ours:
            bonus += term.bonus
            reasons.append(f"From the enemy's regiment: {describe_term(term, rules)}")
    return InitiativeModifier(bonus, reasons, besides)


def initiative(order: OrderOfBattle, terrain: Terrain | None, *, night: bool = False) -> InitiativeModifier:
    """The Initiative of a force with no enemy yet. Without a terrain, only the rules that hold on any ground count."""
    return initiative_in(Battle(order, terrain, night))


def battle_rules(order: OrderOfBattle) -> list[str]:
    shown = BattleTerm | Modifier | Note
    return [describe_term(term, order.rules) for term in _terms(order) if isinstance(term, shown)]
