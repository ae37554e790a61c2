"""Rolls the sides of a scenario that were not given: to a size, or to match the other."""

from math import ceil

from muster.character.engine.figures import battle_value
from muster.character.model.character import Character
from muster.character.solver.tastes import experience_in
from muster.errors import MusterError
from muster.forces.balance import Goal, roll_balanced, unknown_value
from muster.forces.generation import pilots_in, roll_force
from muster.forces.npc import Recruiter
from muster.forces.order import OrderOfBattle, unvalued
from muster.forces.party import arm_of, refuse_the_fallen
from muster.forces.requests import ForceRequest, ScenarioRequest
from muster.progress import Progress
from muster.rules.book import Rules
from muster.rules.schema.base import EXPERIENCES, Experience
from muster.rules.schema.generation import ScenarioType, Side

# The Field Manual's advice for a fair fight between a Clan and the Inner Sphere.
_CLAN_ODDS = 2
_LONGEST_STEM = 180


def like_the_leader(request: ScenarioRequest, lead: Character, rules: Rules) -> ScenarioRequest:
    """Check the leader, and let them settle what was left open: the enemy's faction, regiment and arm."""
    name, faction = lead.build.name, request.enemy or lead.build.faction
    refuse_the_fallen([lead])
    for side in request.given:
        if lead.build.id in side.pilots:
            raise MusterError(f"{name} is in {side.force.name}, and cannot lead its enemy.", "Take them out of it.")
    if not (lead.machine and lead.machine.takes_the_field):
        raise MusterError(f"{name} has no machine to lead a battle in.", "Give them one, or put them in the cast.")
    if request.is_balanced and battle_value(lead) is None:
        raise unknown_value([f"{name}'s {lead.mech}"])
    own = lead.posting.regiment
    # With both sides rolled, a regiment is the other side's.
    is_theirs = request.given and own and own in rules.regiments_of(faction) and rules.regiments.allows(own)
    return request.replace(
        enemy=faction,
        regiment=request.regiment or (own if is_theirs else None),
        arm=request.arm or (arm_of([lead]),),
    )


class SideRoller:
    def __init__(self, request: ScenarioRequest, rule: ScenarioType, recruiter: Recruiter, progress: Progress) -> None:
        self.request, self.rule, self.recruiter, self.progress = request, rule, recruiter, progress
        self.rules = rules = recruiter.rules
        self.sizes: dict[Side, int] = {"Attacker": rule.attacker_size, "Defender": rule.defender_size}
        level = attackers_level(request, rule)
        if level is None:
            rolled = recruiter.dice.on_table(rules.tables.experience.results, 2)
            level = EXPERIENCES.index(experience_in(request.regiment, rolled, rules))
            level = min(level, len(EXPERIENCES) - 1 - rule.defender_experience)
        self.levels: dict[Side, int] = {"Attacker": level, "Defender": level + rule.defender_experience}

    def both(self) -> tuple[OrderOfBattle, OrderOfBattle]:
        attacker, defender = self.request.attacker, self.request.defender
        if attacker:
            return attacker, defender or self._against("Defender", attacker)
        if defender or self.request.has_an_enemy:
            defender = defender or self._of_the_size_asked("Defender")
            return self._against("Attacker", defender), defender
        return self._of_the_size_asked("Attacker"), self._of_the_size_asked("Defender")

    def _wanted(self, side: Side) -> ForceRequest:
        wanted = self.request
        if wanted.name and not self.request.given:
            wanted = wanted.replace(name=f"{wanted.name[:_LONGEST_STEM]} ({side.lower()})")
        return wanted

    def _experience(self, side: Side, regiment: str | None) -> Experience:
        experience = EXPERIENCES[min(len(EXPERIENCES) - 1, max(0, self.levels[side]))]
        return experience if self.request.experience else experience_in(regiment, experience, self.rules)

    def _of_the_size_asked(self, side: Side) -> OrderOfBattle:
        wanted = self._wanted(side)
        pilots = pilots_in(wanted, self.rules) * self.sizes[side]
        wanted = wanted.replace(pilots=pilots, lead=None, experience=self._experience(side, wanted.regiment))
        return roll_force(wanted, self.recruiter, self.progress)

    def _against(self, side: Side, other: OrderOfBattle) -> OrderOfBattle:
        request, wanted = self.request, self._wanted(side)
        if request.enemy and request.enemy != wanted.faction:
            # With both sides rolled, a regiment that was named is the other side's.
            wanted = wanted.replace(faction=request.enemy, regiment=wanted.regiment if request.given else None)
        if other.faction.is_rated and not wanted.regiment:
            wanted = wanted.replace(rating=wanted.rating or other.force.equipment_rating)
        share = request.balance / 100 if request.balance else self.rule.share_of(side)
        numbers = share * worth(other.faction.clan) / worth(self.rules.faction(wanted.faction).clan)
        wanted = wanted.replace(size=None, pilots=ceil(other.strength * numbers))
        experience = self._experience(side, wanted.regiment)

        if not request.is_balanced:
            weights = {other.usual_weight_in(lance) for lance in other.force.lances}
            weight_class = wanted.weight_class or (weights.pop() if len(weights) == 1 else None)
            wanted = wanted.replace(experience=experience, weight_class=weight_class)
            return roll_force(wanted, self.recruiter, self.progress)
        if unknown := [
            pilot
            for pilot in unvalued(other.in_units(other.everyone()))
            if pilot.machine and pilot.machine.takes_the_field
        ]:
            raise unknown_value(f"{pilot.build.name}'s {pilot.mech}" for pilot in unknown)
        if not other.battle_value:
            cause = (
                f"Nobody in {other.force.name} has a machine with a known Battle Value, so there is nothing to match."
            )
            raise MusterError(cause, "Give them machines, or roll the enemy as a force of its own.")
        wanted = wanted.replace(experience=wanted.experience and experience)
        return roll_balanced(wanted, Goal(other.battle_value, share), experience, self.recruiter, self.progress)


def worth(is_clan: bool) -> int:
    """How many units of the Inner Sphere one unit counts as."""
    return _CLAN_ODDS if is_clan else 1


def attackers_level(request: ScenarioRequest, rule: ScenarioType) -> int | None:
    """The attacker's level of experience.

    Against a stored force, a named experience is that of the side that is rolled.
    """
    if named := request.experience:
        is_defenders = request.attacker is not None and request.defender is None
        return EXPERIENCES.index(named) - (rule.defender_experience if is_defenders else 0)
    if request.attacker:
        return EXPERIENCES.index(request.attacker.experience)
    if request.defender:
        return EXPERIENCES.index(request.defender.experience) - rule.defender_experience
    return None
