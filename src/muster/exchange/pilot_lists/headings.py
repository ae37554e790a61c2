"""What the columns of a table of pilots mean, by the words that people head them with."""

import re
from collections.abc import Mapping
from enum import Enum, auto

from muster.search import squash


class Heading(Enum):
    ID = auto()
    NAME = auto()
    PILOT = auto()
    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    CALLSIGN = auto()
    GUNNERY = auto()
    PILOTING = auto()
    GUNNERY_FIRST = auto()
    PILOTING_FIRST = auto()
    MECH = auto()
    UNIT = auto()
    CHASSIS = auto()
    MODEL = auto()
    RANK = auto()
    GENDER = auto()
    FACTION = auto()
    EDGE = auto()
    NOTES = auto()
    STATUS = auto()
    KILLS = auto()
    HITS = auto()
    LETHAL = auto()
    BRUISE = auto()
    FORCE = auto()
    BATTALION = auto()
    COMPANY = auto()
    LANCE = auto()
    COMMANDER = auto()
    AERO = auto()


_WORDS = {
    Heading.ID: "id, pilot id, external id, uuid",
    Heading.NAME: "name, names, full name, character, character name, person",
    Heading.PILOT: "pilot, pilots, pilot name, pilot's name, mechwarrior, mekwarrior, mechwarrior name, warrior, crew",
    Heading.GIVEN_NAME: "first name, given name, forename",
    Heading.FAMILY_NAME: "last name, family name, surname, bloodname",
    Heading.CALLSIGN: "callsign, nick, nickname, handle, alias",
    Heading.GUNNERY: "gunnery, gunnery skill, gunnery target, gun, guns, gun skill, gnry, g, gs, gsl, "
    "gunnery mech, gunnery mek, gunnery battlemech, mech gunnery",
    Heading.PILOTING: "piloting, piloting skill, piloting target, pilot skill, pil, plt, p, ps, psl, psr, "
    "piloting mech, piloting mek, piloting battlemech, mech piloting",
    Heading.GUNNERY_FIRST: "gp, gunnery piloting, gun pil, gun pilot, gunnery and piloting, skills, skill",
    Heading.PILOTING_FIRST: "pg, piloting gunnery, pil gun, pilot gun, piloting and gunnery",
    Heading.MECH: "mech, mechs, mek, battlemech, battlemek, omnimech, design, machine, ride, mech name, mech type, "
    "mech design, assigned mech",
    Heading.UNIT: "unit, unit name, unit assignment, assigned unit",
    Heading.CHASSIS: "chassis, mech chassis",
    Heading.MODEL: "model, variant, config, configuration, mech model, mech variant",
    Heading.RANK: "rank",
    Heading.GENDER: "gender, sex",
    Heading.FACTION: "faction, affiliation",
    Heading.EDGE: "edge",
    Heading.NOTES: "notes, note, comments, comment, remarks",
    Heading.STATUS: "status",
    Heading.KILLS: "kills",
    Heading.HITS: "hits, pilot hits, wounds",
    Heading.LETHAL: "lethal",
    Heading.BRUISE: "bruise",
    Heading.FORCE: "force, force name",
    Heading.BATTALION: "battalion, cluster",
    Heading.COMPANY: "company, binary, trinary",
    Heading.LANCE: "lance, star, lance name",
    Heading.COMMANDER: "commander, co, leader",
    Heading.AERO: "aero, aerospace, skill level",
}
_MEANINGS = {squash(word): heading for heading, words in _WORDS.items() for word in words.split(", ")}
_NAMES = {Heading.NAME, Heading.PILOT, Heading.GIVEN_NAME, Heading.FAMILY_NAME, Heading.CALLSIGN}
_BOTH_SKILLS = {Heading.GUNNERY_FIRST, Heading.PILOTING_FIRST}
_MEKHQS_OWN = {Heading.MECH, Heading.UNIT}
_LONGEST_HEADING = 60

Columns = dict[Heading, int]


def _meaning(cell: str) -> Heading | None:
    """What is in brackets may be the meaning, as in "Skills (P/G)", or an aside, as in "Gunnery (0-8)"."""
    cell = cell[:_LONGEST_HEADING]
    outside, _, inside = re.sub(r"[)\]]", "", cell).replace("[", "(").partition("(")
    if _MEANINGS.get(squash(inside)) in _BOTH_SKILLS:
        return _MEANINGS[squash(inside)]
    return _MEANINGS.get(squash(cell)) or _MEANINGS.get(squash(outside))


def columns_of(cells: Mapping[int, str]) -> Columns:
    """The place of each heading in this row. Of two that mean the same, the first."""
    columns: Columns = {}
    for index, cell in cells.items():
        if heading := _meaning(cell):
            columns.setdefault(heading, index)
    if columns.pop(Heading.AERO, None) is not None and columns.keys() >= _MEKHQS_OWN and _lacks_skills(columns):
        columns[Heading.GUNNERY_FIRST] = columns.pop(Heading.MECH)  # MekHQ heads skills by the kind of machine.
    has_design = not columns.keys().isdisjoint({Heading.MECH, Heading.CHASSIS})
    if Heading.UNIT in columns:
        columns.setdefault(Heading.FORCE if has_design else Heading.MECH, columns.pop(Heading.UNIT))
    if Heading.PILOT in columns and Heading.NAME in columns:
        if Heading.GUNNERY in columns and Heading.PILOTING not in columns:  # Name, Gun, Pilot.
            columns[Heading.PILOTING] = columns.pop(Heading.PILOT)
        elif not has_design:  # A list of units, where the name is the 'Mech's.
            columns.setdefault(Heading.MECH, columns[Heading.NAME])
    if Heading.PILOT in columns:
        columns[Heading.NAME] = columns.pop(Heading.PILOT)
    if Heading.CHASSIS in columns:
        columns.setdefault(Heading.MECH, columns.pop(Heading.CHASSIS))
    return columns


def _lacks_skills(columns: Columns) -> bool:
    return columns.keys().isdisjoint({*_BOTH_SKILLS, Heading.GUNNERY, Heading.PILOTING})


def lacking(columns: Columns) -> list[str]:
    """The columns that a table of pilots needs, and this header does not have."""
    missing = ["Name"] if _NAMES.isdisjoint(columns) else []
    if _BOTH_SKILLS.isdisjoint(columns):
        missing += [each.name.title() for each in (Heading.GUNNERY, Heading.PILOTING) if each not in columns]
    return missing
