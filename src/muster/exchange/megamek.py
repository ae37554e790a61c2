"""Writes a MegaMek unit list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from xml.etree import ElementTree

from muster.character.evaluation.service import MECH_GUNNERY, MECH_PILOTING
from muster.character.figures import short_marks
from muster.character.model import log
from muster.character.model.character import Character
from muster.errors import MusterError
from muster.exchange.berths import Berth, berths_in
from muster.exchange.hits import hits_of
from muster.forces.order import OrderOfBattle

# MegaMek refuses a list from a version newer than its own.
_VERSION = "0.51.0"
_WORST_SKILL = 8
_MOST_REASONS = 5


def as_mul(characters: Iterable[Character], orders: Sequence[OrderOfBattle] = ()) -> tuple[bytes, list[str]]:
    """The list, and a line on each character who was left out, or whose skills MegaMek could not take as they are."""
    unit, remarks = ElementTree.Element("unit", version=_VERSION), []
    berths, unit_ids = berths_in(orders), _UnitIds()
    entities: dict[str, ElementTree.Element] = {}
    for character in characters:
        names = _chassis_and_model(character)
        if character.status != "active" or names is None:
            remarks.append(f"{character.build.name} is left out: {_why_left_out(character)}.")
            continue
        entity = entities[character.build.id] = ElementTree.SubElement(unit, "entity", names)
        ElementTree.SubElement(entity, "pilot", _pilot(character, remarks))
        if berth := berths.get(character.build.id):
            ElementTree.SubElement(entity, "Force", force=unit_ids.path_to(berth))
    if not len(unit):
        more = f"So are {len(remarks) - _MOST_REASONS} more. " if len(remarks) > _MOST_REASONS else ""
        cause = " ".join([*remarks[:_MOST_REASONS], f"{more}Nobody is left for the list."])
        raise MusterError(cause, "Select a pilot who has a 'Mech.")
    for order in orders:
        present = {key: pilot for key, pilot in order.pilots.items() if key in entities and berths[key].order is order}
        if commander := replace(order, pilots=present).commander:
            entities[commander.build.id].set("commander", "true")
    ElementTree.indent(unit)
    text = ElementTree.tostring(unit, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(), remarks


def _chassis_and_model(character: Character) -> dict[str, str] | None:
    """A design that the rules lack is spelt as the list that brought it had it."""
    if mech := character.rules.mechs.get(character.mech or ""):
        return {"chassis": mech.chassis, "model": mech.model}
    for entry in reversed(character.build.log):
        if isinstance(entry, log.ChangeMech) and entry.design == character.mech and entry.chassis:
            return {"chassis": entry.chassis, "model": entry.model}
    return None


def _why_left_out(character: Character) -> str:
    if character.status != "active":
        return character.status
    return f"the {character.mech} is not a 'Mech that Muster knows" if character.mech else "no 'Mech"


def _pilot(character: Character, remarks: list[str]) -> dict[str, str]:
    build = character.build
    pilot = {"name": build.name, "nick": build.callsign}
    for key, skill in (("gunnery", MECH_GUNNERY), ("piloting", MECH_PILOTING)):
        target = character.target(skill)
        clamped = min(_WORST_SKILL, max(0, target))
        pilot[key] = str(clamped)
        if clamped != target:
            remarks.append(f"{build.name}'s {key.title()} {target} is clamped to {clamped}.")
        elif not character.level(skill):
            remarks.append(f"{build.name} lacks {skill}, and is listed at the untrained {target}.")
    pilot["edge"] = f"edge {character.edge}"
    if build.gender in ("female", "male"):
        pilot["gender"] = build.gender.upper()
    if character.faction.clan:
        pilot["clanperson"] = "true"
    if hits := hits_of(character):
        pilot["hits"] = str(hits)
    if marks := short_marks(character):
        remarks.append(f"A unit list cannot show that {build.name} is marked: {', '.join(marks)}.")
    return pilot


class _UnitIds:
    """MegaMek tells one lance or company from another by a number."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, ...], int] = {}

    def path_to(self, berth: Berth) -> str:
        """As in "Iron Company|1||1st Lance|2||"."""
        order, lance = berth
        path: tuple[str, ...] = (order.force.id,)
        text = ""
        for name in (order.force.name, *order.units_above(lance), lance.name):
            path = (*path, name)
            number = self._ids.setdefault(path, len(self._ids) + 1)
            text += f"{name.replace('|', '/')}|{number}||"
        return text
