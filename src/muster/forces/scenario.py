"""Rolls a scenario by the Field Manual's Creating Scenarios."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import OrderOfBattle
from muster.forces.generation import ForceRequest, Progress, roll_force, unwatched
from muster.forces.npc import Recruiter
from muster.rules.book import Rules
from muster.rules.models import ScenarioType
from muster.rules.schema import EXPERIENCES, TERRAINS, Experience, Terrain

MIXED = "Mixed"
"""In place of a terrain: the Random Mapsheet Tables."""


@dataclass(frozen=True)
class ScenarioRequest:
    forces: ForceRequest
    """For each side that is rolled. Its size is the smaller side's, and its experience the attacker's."""
    type: str | None = None
    terrain: str | None = None
    attacker: OrderOfBattle | None = None
    defender: OrderOfBattle | None = None


@dataclass(frozen=True)
class Scenario:
    seed: int
    type: str
    rule: ScenarioType
    terrain: Terrain | None
    mapsheets: list[str]
    attacker: OrderOfBattle
    defender: OrderOfBattle
    remarks: list[str]
    stored: frozenset[str]
    """The ids of the forces that were given, not rolled."""

    def with_rolled_sides(self, change: Callable[[OrderOfBattle], OrderOfBattle]) -> "Scenario":
        attacker, defender = (
            side if side.force.id in self.stored else change(side) for side in (self.attacker, self.defender)
        )
        return replace(self, attacker=attacker, defender=defender)


def briefing_lines(scenario: Scenario) -> list[str]:
    rule = scenario.rule
    return [
        f"{scenario.type} (seed {scenario.seed}): {rule.about}",
        f"Mapsheets ({scenario.terrain or MIXED}): {'; '.join(scenario.mapsheets)}",
        *(f"Set-up: {line}" for line in rule.setup),
        *(f"Victory: {line}" for line in rule.victory),
    ]


def roll_scenario(request: ScenarioRequest, rules: Rules, dice: Dice, progress: Progress = unwatched) -> Scenario:
    if request.attacker and request.defender and request.attacker.force.id == request.defender.force.id:
        raise MusterError("One force cannot be both sides.", "Name another, or let one side be rolled.")
    name = request.type or dice.pick(_fitting_types(request, rules))
    rule = rules.scenarios[name]
    if rule.disabled:
        raise MusterError(f"The house rules ban the scenario type {name}.", "Choose another.")
    if conflict := _experience_conflict(name, request, rules):
        raise MusterError(conflict, "Choose another experience level, force or type.")

    stored = [side for side in (request.attacker, request.defender) if side]
    recruiter = Recruiter(rules, dice, [pilot.build.name for side in stored for pilot in side.everyone()])
    level = _attackers_level(request, rule)
    if level is None:
        level = EXPERIENCES.index(dice.on_table(rules.tables.experience.results, 2))
        level = min(level, len(EXPERIENCES) - 1 - rule.defender_experience)

    unit: float = request.forces.lances
    if request.attacker:
        unit = len(request.attacker.force.lances) / rule.attacker_size
    elif request.defender:
        unit = len(request.defender.force.lances) / rule.defender_size

    def rolled(role: str, size: int, experience: Experience) -> OrderOfBattle:
        wanted = replace(request.forces, lances=ceil(unit * size), experience=experience)
        if stored:
            matching = {lance.weight_class for lance in stored[0].force.lances}
            wanted = replace(
                wanted,
                rating=wanted.rating or (None if wanted.regiment else stored[0].force.equipment_rating),
                weight_class=wanted.weight_class or (matching.pop() if len(matching) == 1 else None),
            )
        elif wanted.name:
            wanted = replace(wanted, name=f"{wanted.name[:180]} ({role})")
        order = roll_force(wanted, recruiter, progress)
        return _halved(order) if unit * size % 1 == 0.5 else order

    attacker = request.attacker or rolled("attacker", rule.attacker_size, EXPERIENCES[level])
    defender = request.defender or rolled("defender", rule.defender_size, EXPERIENCES[level + rule.defender_experience])
    ground = request.terrain or dice.pick(TERRAINS)
    terrain = next((each for each in TERRAINS if each == ground), None)
    units = len(attacker.everyone()) + len(defender.everyone())
    remarks = recruiter.remarks
    if len(attacker.everyone()) * rule.defender_size != len(defender.everyone()) * rule.attacker_size:
        remarks.append(f"{name} is meant for forces in the ratio {rule.attacker_size} to {rule.defender_size}.")
    sheets = roll_mapsheets(units, rule, terrain, rules, dice)
    return Scenario(
        dice.seed, name, rule, terrain, sheets, attacker, defender, remarks, frozenset(side.force.id for side in stored)
    )


def _halved(order: OrderOfBattle) -> OrderOfBattle:
    """With half of its last lance, to face a stored force that must be twice its size."""
    *whole, lance = order.force.lances
    force = order.force.but(lances=(*whole, lance.but(seats=lance.seats[: len(lance.seats) // 2])))
    return OrderOfBattle(force, {key: order.pilots[key] for key in force.pilot_ids()}, order.rules)


def _attackers_level(request: ScenarioRequest, rule: ScenarioType) -> int | None:
    """Against a stored force, a named experience is that of the side that is rolled."""
    if named := request.forces.experience:
        is_defenders = request.attacker is not None and request.defender is None
        return EXPERIENCES.index(named) - rule.defender_experience * is_defenders
    if request.attacker:
        return EXPERIENCES.index(request.attacker.force.experience)
    if request.defender:
        return EXPERIENCES.index(request.defender.force.experience) - rule.defender_experience
    return None


def _experience_conflict(name: str, request: ScenarioRequest, rules: Rules) -> str:
    step = rules.scenarios[name].defender_experience
    level = _attackers_level(request, rules.scenarios[name])
    if level is None or (request.attacker and request.defender) or 0 <= level < len(EXPERIENCES) - step:
        return ""
    limits = f"the attacker is at most {EXPERIENCES[-1 - step]}, and the defender at least {EXPERIENCES[step]}"
    return f"In {name} the defender is the more experienced: {limits}."


def _fitting_types(request: ScenarioRequest, rules: Rules) -> list[str]:
    allowed = rules.offered("scenario type") or list(rules.scenarios)
    fitting = [name for name in allowed if not _experience_conflict(name, request, rules)]
    if request.attacker and request.defender:
        attackers, defenders = len(request.attacker.force.lances), len(request.defender.force.lances)
        sizes = {name: rules.scenarios[name] for name in fitting}
        fitting = [
            name for name, rule in sizes.items() if attackers * rule.defender_size == defenders * rule.attacker_size
        ]
    return fitting or allowed


def roll_mapsheets(units: int, rule: ScenarioType, terrain: Terrain | None, rules: Rules, dice: Dice) -> list[str]:
    """Players own one of each, so a repeat is rolled again for as long as the tables have another."""
    tables = rules.tables.mapsheets
    count = ceil(units / tables.mechs_per_sheet)
    count = (ceil(count / 2) if rule.half_the_sheets else count) + rule.extra_sheets
    table = tables.terrain[terrain] if terrain else [sheet for each in tables.random for sheet in each]
    suitable = [sheet for sheet in table if not sheet.startswith(rule.avoid)] or table
    sheets: list[str] = []
    while len(sheets) < count:
        sheets += dice.shuffled(dict.fromkeys(suitable, 1.0))
    return sheets[:count]
