"""A 'Mech's physical attacks."""

from math import ceil
from typing import NamedTuple

from muster.rules.machines.blueprints import ARMS, Location
from muster.rules.machines.model import Mech

SWORD_TARGET = 3
"""The Field Manual's base to-hit, whatever the pilot's skill."""


class Blow(NamedTuple):
    name: str
    to_hit: int
    """Added to Piloting."""
    damage: str
    is_contested: bool = False
    """Whether the attacker's Piloting less the target's is added too."""


def blows_of(mech: Mech) -> list[Blow]:
    """Those that it can make. A 'Mech of which only totals are known is taken to have whole arms."""
    tons, blueprint = mech.tons, mech.blueprint

    def has(part: str, arm: Location) -> bool:
        return blueprint is None or blueprint.has(part, arm)

    def punch(arm: Location) -> tuple[int, str]:
        if not has("Lower Arm Actuator", arm):
            return 2, str(ceil(tons / 10) // 2)
        return 0 if has("Hand Actuator", arm) else 1, str(ceil(tons / 10))

    left, right = map(punch, ARMS)
    punches = [Blow("Punch", *left)] if left == right else [Blow("L punch", *left), Blow("R punch", *right)]
    is_biped = mech.motion == "Biped"
    possible = [
        *((each, is_biped) for each in punches),
        (Blow("Kick", -2, str(tons // 5)), True),
        (Blow("Push", -1, "–"), is_biped),
        (Blow("Club", -1, str(tons // 5)), is_biped and all(has("Hand Actuator", arm) for arm in ARMS)),
        (Blow("Charge", 0, f"{tons / 10:g} a hex", is_contested=True), True),
        (Blow("Death from above", 0, str(ceil(3 * tons / 10)), is_contested=True), mech.paces["Jump"] > 0),
    ]
    return [blow for blow, can in possible if can]
