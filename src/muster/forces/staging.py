"""Rolls a scenario by the Field Manual's Creating Scenarios: its type, ground and mapsheets."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from muster.character.engine.figures import battle_value
from muster.dice import Dice
from muster.errors import InputError, MusterError
from muster.forces.npc import Recruiter, id_from
from muster.forces.objectives import kinds_in
from muster.forces.order import OrderOfBattle
from muster.forces.party import refuse_both_sides
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import Scenario, Words
from muster.forces.sides import SideRoller, attackers_level, like_the_leader, worth
from muster.progress import Progress, no_progress
from muster.rules.book import Rules
from muster.rules.schema.base import EXPERIENCES, TERRAINS, Terrain
from muster.rules.schema.generation import ScenarioType, Side
from muster.text import counted, listed

_FOR_ROLLED_SIDES = (
    "size",
    "name",
    "regiment",
    "rating",
    "experience",
    "weight_class",
    "arm",
    "enemy",
    "balance",
    "lead",
)
_FOR_BATTLES = ("type", "terrain", "attacker", "defender", *_FOR_ROLLED_SIDES)


def roll_scenario(request: ScenarioRequest, rules: Rules, dice: Dice, progress: Progress = no_progress) -> Scenario:
    _check(request)
    words = Words.model_validate(request.texts())
    cast = list({each.build.id: each for each in request.cast}.values())
    if request.on_foot:
        key = id_from([dice.seed, words.title])
        return Scenario(id=key, seed=dice.seed, rules=rules, words=words, cast=cast, night=request.night)
    if request.lead:
        request = like_the_leader(request, request.lead, rules)
    request = request.replace(
        attacker=request.attacker and replace(request.attacker.fielded(), remarks=[]),
        defender=request.defender and replace(request.defender.fielded(), remarks=[]),
    )
    name = request.type or dice.pick(_fitting_types(request, rules))
    rule = rules.scenarios[name]
    if rule.disabled:
        raise MusterError(f"The house rules ban the scenario type {name}.", "Choose another.")
    if conflict := _experience_conflict(name, request, rules):
        raise MusterError(conflict, "Choose another experience level, force or type.")

    known = [*(pilot for side in request.given for pilot in side.everyone()), *cast, request.lead]
    recruiter = Recruiter(rules, dice, [each.build.name for each in known if each])
    attacker, defender = SideRoller(request, rule, recruiter, progress).both()
    ground = request.terrain or dice.pick(TERRAINS)
    terrain = next((each for each in TERRAINS if each == ground), None)
    return Scenario(
        id=id_from([dice.seed, name, ground, request.night, attacker.force.id, defender.force.id]),
        seed=dice.seed,
        type=name,
        rules=rules,
        words=words,
        cast=cast,
        terrain=terrain,
        night=request.night,
        mapsheets=roll_mapsheets(attacker.strength + defender.strength, rule, terrain, rules, dice),
        sides={"Attacker": attacker, "Defender": defender},
        side_against_enemy=_side_against_enemy(request),
        lead=request.lead.build.id if request.lead else "",
        remarks=[
            *recruiter.remarks,
            *dict.fromkeys(attacker.remarks + defender.remarks),
            *_remarks(name, rule, request, attacker, defender),
        ],
        stored=frozenset(side.force.id for side in request.given),
    )


def _refuse_options(request: ScenarioRequest, keys: Sequence[str], reason: str) -> None:
    if asked := [key for key in keys if getattr(request, key)]:
        raise InputError(f"{reason}, so --{asked[0].removesuffix('_class')} has nothing to apply to.", "Leave it out.")


def _check(request: ScenarioRequest) -> None:
    if request.on_foot:
        _refuse_options(request, _FOR_BATTLES, "A night on foot has no forces")
    if request.attacker and request.defender:
        if request.attacker.force.id == request.defender.force.id:
            raise MusterError("One force cannot be both sides.", "Name another, or let one side be rolled.")
        refuse_both_sides(request.attacker, request.defender)
        _refuse_options(request, _FOR_ROLLED_SIDES, "Both sides are stored forces")
    if request.given and request.size and not request.given[0].is_of_size(request.size):
        cause = f"The stored force is a {request.given[0].size}, and sets the size of the other."
        raise InputError(cause, "Leave out the size.")
    for side in request.given:
        if not side.ready():
            raise MusterError(f"{side.force.name} has nobody left to fight.", "Fill it, or name another force.")


def _side_against_enemy(request: ScenarioRequest) -> Side | None:
    """The side that stands against the enemy, if that is known.

    Unless an enemy is asked for, a stored force of another faction may well be the enemy itself.
    """
    is_one_combine_force = len(request.given) == 1 and request.given[0].faction.is_home
    if request.has_an_enemy or is_one_combine_force:
        return "Attacker" if request.attacker else "Defender"
    return None


def _remarks(
    name: str, rule: ScenarioType, request: ScenarioRequest, attacker: OrderOfBattle, defender: OrderOfBattle
) -> list[str]:
    remarks = []
    if request.is_balanced:
        enemy, other = (defender, attacker) if request.attacker else (attacker, defender)
        share = enemy.battle_value / other.battle_value
        values = f"{enemy.battle_value:,} against {other.battle_value:,}"
        remarks.append(f"Battle Value when rolled: {values}, which is {share:.0%}.")
        if any(enemy.room_in(lance, enemy.arm_of(lance)) for lance in enemy.force.lances):
            if enemy.faction.clan:
                how = "bid down to"
            else:
                how = "is under strength, with" if len(enemy.force.lances) == 1 else "fields"
            remarks.append(f"{enemy.force.name} {how} {counted(enemy.strength, 'unit')}, to keep the balance.")
        if uncounted := [pilot.build.name for pilot in other.ready() if not battle_value(pilot)]:
            remarks.append(f"Not counted, having no machine to field: {listed(uncounted, 'and')}.")
    elif not _are_in_ratio(attacker, defender, rule):
        remarks.append(f"{name} is meant for forces in the ratio {rule.attacker_size} to {rule.defender_size}.")
    if rule.on_the_ground and kinds_in(attacker if rule.on_the_ground == "Attacker" else defender) == {"fighter"}:
        remarks.append(f"In {name} the {rule.on_the_ground.lower()} needs units on the ground, and has only fighters.")
    return remarks


def _are_in_ratio(attacker: OrderOfBattle, defender: OrderOfBattle, rule: ScenarioType) -> bool:
    attackers, defenders = (side.strength * worth(side.faction.clan) for side in (attacker, defender))
    return attackers * rule.defender_size == defenders * rule.attacker_size


def _experience_conflict(name: str, request: ScenarioRequest, rules: Rules) -> str:
    step = rules.scenarios[name].defender_experience
    level = attackers_level(request, rules.scenarios[name])
    is_free = len(request.given) == 2 or (request.has_an_enemy and not request.experience)
    if level is None or is_free or 0 <= level < len(EXPERIENCES) - step:
        return ""
    limits = f"the attacker is at most {EXPERIENCES[-1 - step]}, and the defender at least {EXPERIENCES[step]}"
    return f"In {name} the defender is the more experienced: {limits}."


def _fitting_types(request: ScenarioRequest, rules: Rules) -> list[str]:
    allowed = {name: rules.scenarios[name] for name in rules.scenarios.offered or rules.scenarios}
    fitting = {name: rule for name, rule in allowed.items() if not _experience_conflict(name, request, rules)}
    fitting = {name: rule for name, rule in fitting.items() if not _only_flies(request, rule.on_the_ground)}
    if request.attacker and request.defender:
        attacker, defender = request.attacker, request.defender
        fitting = {name: rule for name, rule in fitting.items() if _are_in_ratio(attacker, defender, rule)}
    elif request.is_balanced:
        fitting = {name: rule for name, rule in fitting.items() if rule.attacker_size == rule.defender_size}
    return list(fitting or allowed)


def _only_flies(request: ScenarioRequest, side: Side | None) -> bool:
    given = request.attacker if side == "Attacker" else request.defender
    return side is not None and (kinds_in(given) if given else set(request.arms)) == {"fighter"}


def roll_mapsheets(units: int, rule: ScenarioType, terrain: Terrain | None, rules: Rules, dice: Dice) -> list[str]:
    """Roll the mapsheets.

    Players own one of each, so a repeat is rolled again for as long as the tables have another.
    """
    tables = rules.tables.mapsheets
    count = ceil(units / tables.mechs_per_sheet)
    count = (ceil(count / 2) if rule.half_the_sheets else count) + rule.extra_sheets
    table = tables.terrain[terrain] if terrain else [sheet for each in tables.random for sheet in each]
    suitable = [sheet for sheet in table if not sheet.startswith(rule.avoid)] or table
    sheets: list[str] = []
    while len(sheets) < count:
        sheets += dice.shuffled(dict.fromkeys(suitable, 1.0))
    return sheets[:count]
