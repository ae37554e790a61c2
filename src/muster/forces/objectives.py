"""A scenario type's victory conditions, fitted to the forces that meet."""

from collections.abc import Mapping
from math import ceil

from muster.forces.order import OrderOfBattle
from muster.rules.prose.scenarios import BY_THE_BOOK, filled_in
from muster.rules.schema.base import MachineKind
from muster.rules.schema.generation import ScenarioType, Side
from muster.text import counted


def kinds_in(order: OrderOfBattle) -> set[MachineKind | None]:
    return {pilot.machine.kind for pilot in order.ready() if pilot.machine}


def victory_for(rule: ScenarioType, sides: Mapping[Side, OrderOfBattle]) -> list[str]:
    attacker, defender = sides["Attacker"], sides["Defender"]
    # The book's number is that share of the attackers only while they come in the type's own ratio.
    share = ceil(attacker.strength * rule.defender_size / rule.attacker_size)
    kinds = kinds_in(attacker)
    crippled = BY_THE_BOOK["crippled"]
    if kinds - {"mech", None}:
        crippled = f"unable to move, or for a 'Mech {crippled}" if "mech" in kinds else "unable to move"
    return filled_in(rule.victory, {"kills": counted(min(defender.strength, share), "unit"), "crippled": crippled})
