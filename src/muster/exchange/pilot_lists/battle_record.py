"""What MegaMek's record of a battle says only between its lines: who has which kills, and who was captured."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from muster.exchange.pilot_lists.pilots import ListedPilot, PilotList, quoted
from muster.text import counted

# An ejected pilot is listed again, as a unit with one of these for a chassis.
EJECTED_CHASSIS = ("MechWarrior", "MekWarrior", "Pilot", "Vehicle Crew")
# A record takes the side of whoever saved it. Its other two sections have units of either side.
_IS_OURS = {"survivors": True, "allies": True, "retreated": False}


class Unit(NamedTuple):
    """One entity of a record. An ejected pilot has two."""

    pilot: ListedPilot
    section: str
    id: str
    name: str
    """Its chassis and model."""
    is_abandoned: bool
    carrier: str
    """The id of the unit that picked it up."""

    @property
    def is_wrecked(self) -> bool:
        return self.section == "devastated" or self.is_abandoned or self.pilot.status == "killed"


class Kill(NamedTuple):
    victim: str
    killer: str


def read_battle(listing: PilotList, units: Sequence[Unit], kills: Sequence[Kill]) -> None:
    """Give the record's pilots their kills, and mark those who were captured."""
    by_id = {unit.id: unit for unit in units if unit.id}
    for unit in units:
        unit.pilot.fought = True
    machines = [kill for kill in kills if not kill.victim.startswith(tuple(f"{each} " for each in EJECTED_CHASSIS))]
    for kill in machines:
        if killer := by_id.get(kill.killer):
            killer.pilot.kills += 1
    if unclaimed := sum(kill.killer not in by_id for kill in machines):
        listing.remark("", f"It has {counted(unclaimed, 'kill')} that it credits to none of its pilots.")

    for unit in units:
        if unit.carrier and unit.pilot.status == "active":
            carrier = by_id.get(unit.carrier)
            is_captured = carrier and _is_captured(unit, carrier, units, kills)
            if is_captured:
                unit.pilot.status = "captured"
            elif is_captured is None:
                who = quoted(unit.pilot.name) if unit.pilot.name else "The pilot"
                doubt = (
                    "was picked up, but the list does not show whether an enemy got away with them. If so, record it."
                )
                listing.remark(unit.pilot.where, f"{who} {doubt}")


def _is_standing(unit: Unit, units: Sequence[Unit], kills: Sequence[Kill]) -> bool | None:
    """Whether a unit came through the battle. None if a kill may be of it or of its twin."""
    if unit.is_wrecked or unit.section != "salvage":
        return not unit.is_wrecked
    killed = sum(bool(re.match(rf"{re.escape(unit.name)}( #\d+| ID:\d+)* \(", kill.victim)) for kill in kills)
    twins = [each for each in units if each.name == unit.name and each.section in ("salvage", "devastated")]
    if killed <= sum(each.is_wrecked for each in twins):
        return True
    return False if killed >= len(twins) else None


def _is_captured(passenger: Unit, carrier: Unit, units: Sequence[Unit], kills: Sequence[Kill]) -> bool | None:
    """Whether an enemy carried a pilot off. None if the record does not tell."""
    if not (is_standing := _is_standing(carrier, units, kills)):
        return is_standing
    own_force = passenger.pilot.named_force
    if own_force and own_force == carrier.pilot.named_force:
        return False
    # A unit that still stands under salvage is the enemy's.
    is_ours, is_carrier_ours = _is_ours(passenger.pilot, units), bool(_is_ours(carrier.pilot, units))
    if is_ours is not None:
        return is_ours != is_carrier_ours
    # One of ours whom we had picked up would be among the survivors.
    return True if is_carrier_ours or (own_force and carrier.pilot.named_force) else None


def _is_ours(pilot: ListedPilot, units: Sequence[Unit]) -> bool | None:
    """By where the record lists them, or else anyone of their force."""
    own = [unit for unit in units if unit.pilot is pilot]
    comrades = [unit for unit in units if pilot.named_force and unit.pilot.named_force == pilot.named_force]
    return next((_IS_OURS[unit.section] for unit in (*own, *comrades) if unit.section in _IS_OURS), None)
