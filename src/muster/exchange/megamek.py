"""Writes a MegaMek unit list."""

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from muster.errors import MusterError
from muster.exchange.pilot_lists.unit_list import MARK, READ_ATTRIBUTES
from muster.rules.machines.base import battletech_skill
from muster.rules.machines.model import Machine
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet, PilotAssignment, assignments_in, squads_among, squads_in
from muster.text import listed

# MegaMek refuses a list from a version newer than its own.
_VERSION = "0.51.0"
# MegaMek spends Edge only on the occasions that are listed.
_EDGE_TRIGGERS = "::".join(f"edge_when_{each}" for each in ("headhit", "tac", "ko", "explosion", "masc_fails"))
_FIGHTERS_EDGE_TRIGGERS = "::".join(
    f"edge_when_aero_{each}" for each in ("alt_loss", "explosion", "ko", "lucky_crit", "nuke_crit", "unit_cargo_lost")
)
_MOST_REASONS = 5


def as_mul(
    sheets: Iterable[CharacterSheet], forces: Sequence[ForceSheet] = (), mark: str = ""
) -> tuple[bytes, list[str]]:
    """The list, and a line on each character who was left out, or whose skills MegaMek could not take as they are."""
    unit, remarks = ElementTree.Element("unit", version=_VERSION), []
    if mark:
        unit.set(MARK, mark)
    assignments, unit_ids = assignments_in(forces), _UnitIds()
    entities: dict[str, ElementTree.Element] = {}
    for sheet, *squadmates in squads_among(sheets, squads_in(forces)):
        machine = sheet.machine
        if sheet.fate or not (machine and machine.chassis):
            lack = f"the {machine.name} is no design that MegaMek could field" if machine else "no machine"
            remarks.append(f"{sheet.name} is left out: {sheet.fate or lack}.")
            continue
        entity = entities[sheet.id] = ElementTree.SubElement(
            unit, "entity", chassis=machine.chassis, model=machine.model, externalId=sheet.external.unit_id or sheet.id
        )
        if machine.motion:
            entity.set("type", machine.motion)
        ElementTree.SubElement(entity, "pilot", _pilot(sheet, machine, remarks))
        if squadmates:
            names = listed((each.name for each in squadmates), "and")
            remarks.append(f"{sheet.name}'s squad is one unit, which stands for {names} too.")
        if assignment := assignments.get(sheet.id):
            ElementTree.SubElement(entity, "Force", force=unit_ids.path_to(assignment))
            if assignment.lance.led_by == sheet.id:
                entity.set("commander", "true")
    if not len(unit):
        more = f"So are {len(remarks) - _MOST_REASONS} more. " if len(remarks) > _MOST_REASONS else ""
        cause = " ".join([*remarks[:_MOST_REASONS], f"{more}Nobody is left for the list."])
        raise MusterError(cause, "Select a pilot who has a machine.")
    for force in forces:
        present = (key for key in force.succession if key in entities and assignments[key].force is force)
        if commander := next(present, None):
            entities[commander].set("commander", "true")
    ElementTree.indent(unit)
    text = ElementTree.tostring(unit, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(), remarks


def _pilot(sheet: CharacterSheet, machine: Machine, remarks: list[str]) -> dict[str, str]:
    kept = {each.name: each.value for each in sheet.external.megamek}
    pilot = {"name": sheet.name, "nick": sheet.callsign, "externalId": sheet.external.id or sheet.id}
    for key, (_, skill, _) in zip(("gunnery", "piloting"), sheet.chief_skills, strict=True):
        clamped = battletech_skill(skill.target)
        pilot[key] = str(clamped)
        if clamped != skill.target:
            remarks.append(f"{sheet.name}'s {key.title()} {skill.target} is clamped to {clamped}.")
        elif not skill.level:
            remarks.append(f"{sheet.name} lacks {skill.name}, and is listed at the untrained {skill.target}.")
    triggers = kept.pop("edge", _FIGHTERS_EDGE_TRIGGERS if machine.kind == "fighter" else _EDGE_TRIGGERS)
    if machine.crew_size > 1:
        pilot["size"] = str(machine.crew_size)
    if sheet.edge:
        pilot["edge"] = f"edge {sheet.edge}::{triggers}"
    if sheet.detail("gender") in ("female", "male"):
        pilot["gender"] = sheet.detail("gender").upper()
    if sheet.faction.clan:
        pilot["clanperson"] = "true"
    if sheet.hits:
        pilot["hits"] = str(sheet.hits)
    if sheet.short_marks:
        remarks.append(f"A unit list cannot show that {sheet.name} is marked: {', '.join(sheet.short_marks)}.")
    return pilot | {name: value for name, value in kept.items() if name.lower() not in (*READ_ATTRIBUTES, *pilot)}


class _UnitIds:
    """Numbers the lances and companies, which is how MegaMek tells one from another."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, ...], int] = {}

    def path_to(self, assignment: PilotAssignment) -> str:
        """A lance's place in its force, as in "Iron Company|1||1st Lance|2||"."""
        force, lance = assignment
        path: tuple[str, ...] = (force.id,)
        text = ""
        for name in (force.name, *lance.units_above, lance.name):
            path = (*path, name)
            number = self._ids.setdefault(path, len(self._ids) + 1)
            text += f"{name.replace('|', '/')}|{number}||"
        return text
