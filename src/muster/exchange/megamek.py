"""A MegaMek unit list."""

from collections.abc import Collection, Iterable
from xml.etree import ElementTree

from muster.character.evaluation.service import MECH_GUNNERY, MECH_PILOTING
from muster.character.figures import short_marks
from muster.character.model.character import Character
from muster.errors import MusterError

_VERSION = "0.51.0"
_WORST_SKILL = 8


def as_mul(characters: Iterable[Character], commanders: Collection[str] = ()) -> tuple[bytes, list[str]]:
    """The list, and a line on each character who was left out, or whose skills MegaMek could not take as they are."""
    unit, remarks = ElementTree.Element("unit", version=_VERSION), []
    for character in characters:
        build, mech = character.build, character.rules.mechs.get(character.mech or "")
        if mech is None:
            has = f"the {character.mech} is not a 'Mech that Muster knows" if character.mech else "no 'Mech"
            remarks.append(f"{build.name} is left out: {has}.")
            continue
        entity = ElementTree.SubElement(unit, "entity", chassis=mech.chassis, model=mech.model)
        if build.id in commanders:
            entity.set("commander", "true")
        pilot = ElementTree.SubElement(entity, "pilot", name=build.name, nick=build.callsign)
        for key, skill in (("gunnery", MECH_GUNNERY), ("piloting", MECH_PILOTING)):
            target = character.target(skill)
            clamped = min(_WORST_SKILL, max(0, target))
            pilot.set(key, str(clamped))
            if clamped != target:
                remarks.append(f"{build.name}'s {key.title()} {target} is clamped to {clamped}.")
            elif not character.level(skill):
                remarks.append(f"{build.name} lacks {skill}, and is listed at the untrained {target}.")
        pilot.set("edge", f"edge {character.edge}")
        if marks := short_marks(character):
            remarks.append(f"A unit list cannot show that {build.name} is marked: {', '.join(marks)}.")
    if not len(unit):
        raise MusterError(" ".join([*remarks[:5], "Nobody is left for the list."]), "Select a pilot who has a 'Mech.")
    ElementTree.indent(unit)
    text = ElementTree.tostring(unit, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(), remarks
