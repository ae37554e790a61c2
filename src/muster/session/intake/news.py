"""What a unit list or a table tells of someone who is in the roster. It never heals or revives, and counts once."""

from typing import NamedTuple

from muster.character.engine.figures import FATAL_HITS, hits_of, pilot_skills, wounds_for
from muster.character.model import log
from muster.character.model.character import Character
from muster.exchange.pilot_lists.pilots import ListedPilot, one_line, quoted
from muster.rules.machines.model import WORST_SKILL
from muster.search import squash
from muster.session.lists_seen import ListsSeen
from muster.text import counted, joined, listed


class News(NamedTuple):
    entries: list[log.LogEntry]
    remarks: list[str]


def news_of(pilot: ListedPilot, stored: Character, seen: ListsSeen) -> News:
    entries, remarks = _casualties(pilot, stored, seen), []
    logged = {entry.id for entry in stored.build.log}
    is_counted = seen.merged == pilot.own_news_id or any(
        pilot.entry_id(kind) in logged for kind in ("wounds", "status")
    )
    if entries and is_counted:
        entries = []
        remarks.append("This list has been counted already. If it is of another battle, record that one yourself.")
    elif not entries and (pilot.hits > hits_of(stored) or pilot.wounds.boxes > stored.wounds.boxes):
        why = "they are on record as killed" if stored.status == "killed" else "they had them when they were exported"
        remarks.append(f"The wounds are not taken, since {why}.")
    if others := _not_taken(pilot, stored, entries):
        remarks.append(f"Not taken, since a merge takes only wounds and status: {listed(others, 'and')}.")
    return News([entry.replace(id=pilot.entry_id(entry.kind)) for entry in entries], remarks)


def _casualties(pilot: ListedPilot, stored: Character, seen: ListsSeen) -> list[log.LogEntry]:
    if stored.status == "killed":
        return []
    entries: list[log.LogEntry] = []
    lethal = _new(pilot.wounds.lethal, seen.lethal, stored.wounds.lethal)
    bruise = _new(pilot.wounds.bruise, seen.bruise, stored.wounds.bruise)
    if not pilot.wounds.boxes and (hits := _new(pilot.hits, seen.hits, hits_of(stored))):
        lethal = max(0, wounds_for(min(FATAL_HITS - 1, hits_of(stored) + hits), stored).boxes - stored.wounds.boxes)
    if lethal or bruise:
        entries.append(log.Wounded(kind="wounds", lethal=lethal, bruise=bruise))
    if pilot.status not in ("active", seen.status) and (stored.status == "active" or pilot.status == "killed"):
        entries.append(log.ChangeStatus(kind="status", status=pilot.status))
    return entries


def _new(in_the_list: int, exported: int, now: int) -> int:
    """What is beyond both what went out and what is on record. A list with less than went out is not that one."""
    return max(0, in_the_list - (max(exported, now) if in_the_list >= exported else now))


def _not_taken(pilot: ListedPilot, stored: Character, entries: list[log.LogEntry]) -> list[str]:
    """What the list says, and the roster does not."""
    build, skills = stored.build, pilot_skills(stored)
    gunnery, piloting = (min(WORST_SKILL, max(0, target or 0)) for target in (skills.gunnery, skills.piloting))
    design = pilot.design.name if pilot.design else ""
    is_status_taken = any(isinstance(entry, log.ChangeStatus) for entry in entries)
    attributes = [
        each.name for each in pilot.external.megamek if each not in build.external.megamek and each.name != "edge"
    ]
    differences = {
        f"Gunnery {pilot.gunnery}": pilot.gunnery != gunnery,
        f"Piloting {pilot.piloting}": pilot.piloting != piloting,
        f"the {design}": design and squash(design) != squash(stored.mech or ""),
        "the loss of the 'Mech": pilot.lost_mech and stored.mech,
        f"Edge {pilot.edge}": pilot.edge and pilot.edge != stored.edge,
        counted(pilot.kills, "kill"): pilot.kills and pilot.kills != stored.kills,
        f"the rank of {pilot.rank}": pilot.rank and squash(pilot.rank) != squash(stored.rank),
        f"the callsign {pilot.callsign}": pilot.callsign
        and squash(pilot.callsign) not in squash(joined(build.callsign, build.name)),
        f"the gender {pilot.gender}": pilot.gender and squash(pilot.gender) != squash(build.gender),
        f"the status {pilot.status}": pilot.status not in ("active", stored.status) and not is_status_taken,
        f"the notes {quoted(one_line(pilot.notes))}": pilot.notes not in build.notes,
        f"MegaMek's {', '.join(attributes)}": attributes,
    }
    return [text for text, differs in differences.items() if differs]
