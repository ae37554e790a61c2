"""Makes a whole NPC of each listed pilot, and forces of those who were listed in one."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import pilot_skills, wounds_for
from muster.character.model import log
from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import InputError, MusterError
from muster.exchange.pilot_lists.pilots import ListedPilot, PilotList, UnitPath, quoted
from muster.forces.force import LANCE_SIZE, MOST_LANCES, MOST_SEATS, Force, Lance, arrange
from muster.forces.npc import Recruiter, id_from
from muster.forces.party import force_of, seating_of
from muster.forces.requests import NpcRequest
from muster.rules.book import Rules
from muster.text import listed

_MOST_REASONS = 5


def enrol(listing: PilotList, rules: Rules, today: datetime.date | None) -> tuple[list[Character], list[Force]]:
    """Make NPCs and forces of a list's pilots. The same pilots give the same people, however the file was saved."""
    fingerprint = id_from([(pilot.name, pilot.gunnery, pilot.piloting) for pilot in listing.pilots])
    recruiter = Recruiter(rules, Dice(int(fingerprint, 16)), [pilot.name for pilot in listing.pilots])
    namesakes: Counter[str] = Counter()
    enrolled: list[tuple[ListedPilot, Character]] = []
    for pilot in listing.pilots:
        namesakes[pilot.name] += 1
        # By name, so that importing the file again, even edited, is noticed.
        key = id_from(["listed", pilot.name or fingerprint, namesakes[pilot.name]])
        try:
            enrolled.append((pilot, _npc(pilot, key, recruiter, today, listing)))
        except MusterError as error:
            listing.skip(pilot.where, pilot.name, error.cause.rstrip("."))
    if not enrolled:
        reasons = " ".join(listing.remarks[:_MOST_REASONS])
        raise InputError(
            f"{listing.origin} holds no pilot that Muster can read.", reasons or "Check that it was saved."
        )
    _name_unknown_designs(listing, rules)

    forces: dict[str, list[tuple[ListedPilot, Character]]] = {}
    for pilot, npc in enrolled:
        if pilot.unit:
            forces.setdefault(pilot.unit.force, []).append((pilot, npc))
    for name, members in list(forces.items()):
        is_in_lances = any(pilot.unit and pilot.unit.lance for pilot, _ in members)
        if not is_in_lances and len(members) > MOST_LANCES * LANCE_SIZE:
            listing.remark(
                "", f"The {len(members):,} pilots of {quoted(name)} are too many for a force, and are in none."
            )
            del forces[name]
    return [npc for _, npc in enrolled], [_force(name, members, rules) for name, members in forces.items()]


def _npc(
    pilot: ListedPilot, key: str, recruiter: Recruiter, today: datetime.date | None, listing: PilotList
) -> Character:
    rules, faction = recruiter.rules, recruiter.rules.faction(pilot.faction)
    rank = faction.rank_names.find(pilot.rank) if pilot.rank else None
    notes = [pilot.notes]
    if pilot.rank and rank is None:
        listing.remark(pilot.where, f"{quoted(pilot.rank)} is no rank of {faction.label}, and is kept in the notes.")
        notes.append(f"Listed with the rank of {pilot.rank}.")
    request = NpcRequest(
        exact=True,
        name=pilot.name,
        callsign=pilot.callsign,
        gender=pilot.gender,
        rank=rank or "",
        faction=pilot.faction,
        gunnery=pilot.gunnery,
        piloting=pilot.piloting,
        edge=pilot.edge,
        mech=pilot.design.name if pilot.design else None,
        no_regiment=True,
        note="\n".join(filter(None, notes)),
        today=today,
    )
    npc = recruiter.recruit(request)
    if not pilot.name:
        listing.remark(pilot.where, f"The pilot has no name, and is called {npc.build.name}.")
    _name_what_differs(pilot, npc, listing)
    entries = (*(_spelt(entry, pilot) for entry in npc.build.log), *_news(pilot, npc, today or npc.date))
    return evaluate(npc.build.replace(id=key, log=entries), rules)


def _name_what_differs(pilot: ListedPilot, npc: Character, listing: PilotList) -> None:
    """Remark on the figures that could not be matched.

    Every character has some Edge, and no two skills so far apart as 0 and 8.
    """
    skills = pilot_skills(npc)
    figures = [
        ("Gunnery", pilot.gunnery, skills.gunnery),
        ("Piloting", pilot.piloting, skills.piloting),
        ("Edge", pilot.edge, npc.edge),
    ]
    for label, given, kept in figures:
        if given not in (None, kept):
            listing.remark(pilot.where, f"{npc.build.name}'s {label} {given} is {kept}, the nearest that is legal.")


def _spelt(entry: log.LogEntry, pilot: ListedPilot) -> log.LogEntry:
    if isinstance(entry, log.ChangeMech) and pilot.design and entry.design == pilot.design.name:
        return entry.replace(chassis=pilot.design.chassis, model=pilot.design.model)
    return entry


def _news(pilot: ListedPilot, npc: Character, day: datetime.date) -> list[log.LogEntry]:
    """What has befallen the pilot."""
    entries: list[log.LogEntry] = []
    if pilot.kills:
        entries.append(log.ScenarioPlayed(kind="scenario", date=day, kills=pilot.kills))
    wounds = pilot.wounds if pilot.wounds.boxes else wounds_for(pilot.hits, npc)
    if wounds.boxes:
        entries.append(log.Wounded(kind="wounds", date=day, lethal=wounds.lethal, bruise=wounds.bruise))
    if pilot.lost_mech:
        entries.append(log.LoseMech(kind="mech-lost", date=day))
    if pilot.status != "active":
        entries.append(log.ChangeStatus(kind="status", date=day, status=pilot.status))
    return entries


def _name_unknown_designs(listing: PilotList, rules: Rules) -> None:
    names = {pilot.design.name: pilot.where for pilot in reversed(listing.pilots) if pilot.design}
    for name, where in reversed(names.items()):
        if name not in rules.machines:
            models = rules.machines.names.models_of(name)
            lack = f"It could be the {listed(models)}" if models else "Muster has no figures for it"
            listing.remark(where, f"The design {quoted(name)} is kept by name. {lack}.")


def _force(name: str, members: Sequence[tuple[ListedPilot, Character]], rules: Rules) -> Force:
    order = force_of(name, [npc for _, npc in members], rules)
    groups: dict[UnitPath, list[Character]] = {}
    for pilot, npc in members:
        groups.setdefault(pilot.unit or UnitPath(), []).append(npc)
    lances: list[tuple[UnitPath, list[Character]]] = []
    for unit, npcs in groups.items():
        size = MOST_SEATS if unit.lance else order.faction.lance_size
        lances += [(unit, npcs[start : start + size]) for start in range(0, len(npcs), size)]
    seating = [seating_of(npcs, rules) for _, npcs in lances]
    paths = [unit for unit, _ in lances]
    arranged = zip(arrange(seating, order.faction), paths, strict=True)
    force = order.force.replace(id=id_from(["listed", name]), lances=tuple(_placed(*each, paths) for each in arranged))

    chosen = next((npc for pilot, npc in members if pilot.commands), None)
    if chosen and chosen is not replace(order, force=force).commander:
        return force.replace(led_by=chosen.build.id)
    return force


def _placed(lance: Lance, unit: UnitPath, paths: Sequence[UnitPath]) -> Lance:
    """Give a lance the name that the list gave it, and number its company and battalion in the list's order."""
    lance = lance.replace(name=f"Lance {unit.lance}" if unit.lance.isdecimal() else unit.lance or lance.name)
    if not any(each.company or each.battalion for each in paths):
        return lance
    battalions = list(dict.fromkeys(each.battalion for each in paths))
    companies = list(dict.fromkeys(each.company for each in paths if each.battalion == unit.battalion))
    return lance.replace(
        battalion=battalions.index(unit.battalion) + 1 if unit.battalion else None,
        company=companies.index(unit.company) + 1 if unit.company else None,
    )
