"""Makes forces of the pilots who were listed in one, with the list's names and commanders."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange.pilot_lists.pilots import ListedPilot, PilotList, UnitPath, quoted
from muster.forces.force import LANCE_SIZE, MOST_LANCES, MOST_SEATS, Force, Lance, arrange, seat_arm
from muster.forces.npc import id_from
from muster.forces.order import OrderOfBattle, lance_weight, seniority
from muster.forces.party import arm_of, force_of, seat_for
from muster.rules.book import Rules

Members = Sequence[tuple[ListedPilot, Character]]
_MOST_IN_A_FORCE = MOST_LANCES * LANCE_SIZE
_MOST_OF_A_SIZE = 99


def refuse_too_many_units(listing: PilotList) -> None:
    """To be called before the pilots are rolled, which takes a while."""
    forces: dict[str, Counter[UnitPath]] = {}
    for pilot in listing.pilots:
        if pilot.unit and any(pilot.unit[1:]):
            forces.setdefault(pilot.unit.force, Counter())[pilot.unit] += 1
    for name, units in forces.items():
        limits = {
            "lances": (
                sum(ceil(size / (MOST_SEATS if unit.lance else LANCE_SIZE)) for unit, size in units.items()),
                MOST_LANCES,
            ),
            "companies": (len({(unit.battalion, unit.company) for unit in units}), _MOST_OF_A_SIZE),
        }
        for noun, (count, most) in limits.items():
            if count > most:
                cause = f"{listing.origin}: the force {quoted(name)} has {count:,} {noun}, over the limit of {most}."
                raise InputError(cause, "Share them among several forces, in a column headed Force.")


def forces_in(listing: PilotList, enrolled: Members, rules: Rules) -> list[Force]:
    groups: dict[str, list[tuple[ListedPilot, Character]]] = {}
    for pilot, npc in enrolled:
        if pilot.unit:
            groups.setdefault(pilot.unit.force, []).append((pilot, npc))
    forces = []
    for name, members in groups.items():
        if len(members) > _MOST_IN_A_FORCE and not any(pilot.unit and pilot.unit.lance for pilot, _ in members):
            listing.remark(
                "", f"The {len(members):,} pilots of {quoted(name)} are too many for a force, and are in none."
            )
        else:
            forces.append(_force(name, members, rules))
    return forces


def _force(name: str, members: Members, rules: Rules) -> Force:
    order = force_of(name, [npc for _, npc in members[:_MOST_IN_A_FORCE]], rules)
    order = replace(order, pilots={npc.build.id: npc for _, npc in members})
    groups: dict[UnitPath, list[Character]] = {}
    for pilot, npc in members:
        groups.setdefault(pilot.unit or UnitPath(), []).append(npc)
    lances: list[tuple[UnitPath, list[Character]]] = []
    for unit, npcs in groups.items():
        size = MOST_SEATS if unit.lance else order.formation.lance_size
        lances += [(unit, npcs[start : start + size]) for start in range(0, len(npcs), size)]
    # Each entry of a list is a unit, so a trooper's seat stands for a whole squad.
    seating = [
        (lance_weight(npcs, rules), [seat_for(npc).replace(arm=seat_arm(arm_of([npc]))) for npc in npcs])
        for _, npcs in lances
    ]
    paths = [unit for unit, _ in lances]
    arranged = zip(arrange(seating, order.formation), paths, strict=True)
    key = id_from([name, list(order.pilots)])
    force = order.force.replace(id=key, lances=tuple(_placed(*each, paths) for each in arranged))
    return _with_commanders(replace(order, force=force), members)


def _with_commanders(order: OrderOfBattle, members: Members) -> Force:
    """Those whom the list marks command. Failing any, a rank that it gives comes before one that was rolled."""
    marked = [npc for pilot, npc in members if pilot.commands]
    ranked = [npc for pilot, npc in members if pilot.rank == npc.rank and npc.status == "active"]
    listed_ranks = {npc.build.id: seniority(npc) for npc in ranked}
    chosen = max(marked or ranked, key=lambda npc: listed_ranks.get(npc.build.id, (-1, -1)), default=None)
    force = order.force
    if len(marked) > 1:
        keys = {npc.build.id for npc in marked}
        leaders = (next((seat.pilot for seat in lance.seats if seat.pilot in keys), None) for lance in force.lances)
        lances = (lance.replace(led_by=key) for lance, key in zip(force.lances, leaders, strict=True))
        force = force.replace(lances=tuple(lances))
    if chosen and chosen is not replace(order, force=force).commander:
        return force.replace(led_by=chosen.build.id)
    return force


def _placed(lance: Lance, unit: UnitPath, paths: Sequence[UnitPath]) -> Lance:
    """Give a lance the names that the list gave it, and number its company and battalion in the list's order."""
    lance = lance.replace(name=f"Lance {unit.lance}" if unit.lance.isdecimal() else unit.lance or lance.name)
    if not any(each.company or each.battalion for each in paths):
        return lance
    battalions = list(dict.fromkeys(each.battalion for each in paths))
    companies = list(dict.fromkeys(each.company for each in paths if each.battalion == unit.battalion))
    battalion, battalion_name = _numbered(unit.battalion, battalions)
    company, company_name = _numbered(unit.company, companies)
    return lance.replace(battalion=battalion, battalion_name=battalion_name, company=company, company_name=company_name)


def _numbered(name: str, among: Sequence[str]) -> tuple[int | None, str | None]:
    """A unit's number, and its name unless all of them have only numbers."""
    if not name:
        return None, None
    if all(re.fullmatch("([1-9][0-9]?)?", each) for each in among):
        return int(name), None
    return among.index(name) + 1, name
