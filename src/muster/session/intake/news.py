"""What a unit list or a table tells of someone who is in the roster. It never heals or revives, and counts once."""

from collections.abc import Sequence
from typing import NamedTuple

from muster.character.engine.figures import FATAL_HITS, hits_of, pilot_skills, wounds_for
from muster.character.model import log
from muster.character.model.character import Character
from muster.exchange.pilot_lists.pilots import ListedPilot, is_same_design, one_line, quoted
from muster.forces.scenario import StoredScenario
from muster.rules.machines.base import battletech_skill
from muster.search import squash
from muster.session.lists_seen import ListsSeen, Shown
from muster.text import counted, joined, listed

LEADER = 1
"""Their number in a squad, on its sheet and in MegaMek."""


class News(NamedTuple):
    entries: list[log.LogEntry]
    remarks: list[str]
    squadmates: Sequence[str] = ()
    """Those for whom it has news too."""


def news_of(pilot: ListedPilot, stored: Character, seen: ListsSeen, scenario: StoredScenario | None) -> News:
    """`scenario` is the one that a battle's record is of."""
    exported, remarks = seen.as_exported(pilot), []
    casualties = _casualties(pilot, stored, exported)
    fought = [_battle(scenario).replace(kills=pilot.kills)] if pilot.fought and stored.status != "killed" else []
    entries = [entry.replace(id=pilot.entry_id(entry.kind)) for entry in (*fought, *casualties)]
    logged = {entry.id for entry in stored.build.log}
    is_counted = (
        seen.merged == pilot.own_news_id
        or any(pilot.entry_id(kind) in logged for kind in ("scenario", *(entry.kind for entry in entries)))
        or bool(pilot.fought and scenario and scenario.played and pilot.list_id in scenario.played.records)
    )
    if entries and is_counted:
        entries = []
        remarks.append("This list has been counted already. If it is of another battle, record that one yourself.")
    elif casualties != _casualties(pilot, stored, Shown()):
        remarks.append("The wounds and status that they had when they were exported are not taken again.")
    elif stored.status == "killed" and (pilot.hits > hits_of(stored) or pilot.wounds.boxes > stored.wounds.boxes):
        remarks.append("The wounds are not taken, since they are on record as killed.")
    if pilot.is_salvage and _has_the_machine(pilot, stored):
        remarks.append(f"The {stored.mech} is listed as salvage, and is kept. If it is not recovered, record its loss.")
    if others := _not_taken(pilot, stored, exported):
        remarks.append(f"Not taken, since a merge takes only what befell them: {listed(others, 'and')}.")
    return News(entries, remarks, exported.squadmates if pilot.fought and not is_counted else ())


def news_of_squadmate(
    squad: ListedPilot, number: int, stored: Character, scenario: StoredScenario | None
) -> list[log.LogEntry]:
    """What befell the trooper of this number. The squad's kills are its leader's."""
    entries: list[log.LogEntry] = [_battle(scenario)]
    if squad.lost_mech and _has_the_machine(squad, stored):
        entries.append(log.LoseMech(kind="mech-lost"))
    if squad.status == "killed" or number in squad.dead_troopers:
        entries.append(log.ChangeStatus(kind="status", status="killed"))
    return [entry.replace(id=squad.entry_id(entry.kind)) for entry in entries if stored.status != "killed"]


def _battle(scenario: StoredScenario | None) -> log.ScenarioPlayed:
    return scenario.log_entry() if scenario else log.ScenarioPlayed(kind="scenario")


def _has_the_machine(pilot: ListedPilot, stored: Character) -> bool:
    return bool(pilot.design and stored.mech and is_same_design(pilot.design.name, stored.mech, stored.rules))


def _casualties(pilot: ListedPilot, stored: Character, exported: Shown) -> list[log.LogEntry]:
    if stored.status == "killed":
        return []
    entries: list[log.LogEntry] = []
    lethal = _new(pilot.wounds.lethal, exported.lethal, stored.wounds.lethal)
    bruise = _new(pilot.wounds.bruise, exported.bruise, stored.wounds.bruise)
    if not pilot.wounds.boxes and (hits := _new(pilot.hits, exported.hits, hits_of(stored))):
        lethal = max(0, wounds_for(min(FATAL_HITS - 1, hits_of(stored) + hits), stored).boxes - stored.wounds.boxes)
    if lethal or bruise:
        entries.append(log.Wounded(kind="wounds", lethal=lethal, bruise=bruise))
    if pilot.lost_mech and _has_the_machine(pilot, stored):
        entries.append(log.LoseMech(kind="mech-lost"))
    status = "killed" if pilot.fought and LEADER in pilot.dead_troopers else pilot.status
    if status not in ("active", exported.status) and (stored.status == "active" or status == "killed"):
        entries.append(log.ChangeStatus(kind="status", status=status))
    return entries


def _new(in_the_list: int, exported: int, now: int) -> int:
    """What is beyond both what went out and what is on record. A list with less than went out is not that one."""
    return max(0, in_the_list - (max(exported, now) if in_the_list >= exported else now))


def _not_taken(pilot: ListedPilot, stored: Character, exported: Shown) -> list[str]:
    """What the list says, and the roster does not."""
    build, skills = stored.build, pilot_skills(stored)
    gunnery, piloting = (battletech_skill(target or 0) for target in (skills.gunnery, skills.piloting))
    design = pilot.design.name if pilot.design else ""
    is_healed = pilot.wounds.boxes < min(exported.lethal + exported.bruise, stored.wounds.boxes)
    attributes = [
        each.name for each in pilot.external.megamek if each not in build.external.megamek and each.name != "edge"
    ]
    differences = {
        f"Gunnery {pilot.gunnery}": pilot.gunnery != gunnery,
        f"Piloting {pilot.piloting}": pilot.piloting != piloting,
        f"the {design}": design and not _has_the_machine(pilot, stored) and (stored.mech or not pilot.lost_mech),
        f"Edge {pilot.edge}": pilot.edge not in (None, stored.edge) and not pilot.is_edge_implied,
        counted(pilot.kills, "kill"): pilot.kills not in (0, stored.kills) and not pilot.fought,
        f"the rank of {pilot.rank}": pilot.rank and squash(pilot.rank) != squash(stored.rank),
        f"the callsign {pilot.callsign}": pilot.callsign
        and squash(pilot.callsign) not in squash(joined(build.callsign, build.name)),
        f"the gender {pilot.gender}": pilot.gender and squash(pilot.gender) != squash(build.gender),
        f"the status {pilot.status}": pilot.status not in ("active", "killed", stored.status)
        and stored.status != "active",
        "the healing": is_healed and pilot.external.id == build.id and not pilot.hits,
        f"the notes {quoted(one_line(pilot.notes))}": pilot.notes not in build.notes,
        f"MegaMek's {', '.join(attributes)}": attributes,
    }
    return [text for text, differs in differences.items() if differs]
