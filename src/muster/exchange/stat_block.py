"""A character in a few lines: for a terminal, or as Markdown to paste into a chat."""

import re

from muster.character import figures
from muster.character.model.character import Character
from muster.rules.describe import describe_mech, describe_weapons
from muster.rules.schema import CHARACTERISTICS


def heading(character: Character) -> str:
    callsign = character.build.callsign
    return figures.full_name(character) + (f' "{callsign}"' if callsign else "")


def stat_lines(character: Character) -> list[tuple[str, str]]:
    """Labels and their text. Lines with nothing to say are left out."""
    build, pilot, mos = character.build, figures.pilot_skills(character), character.mos
    mech = character.rules.mechs.get(character.mech or "")
    about = [
        build.race,
        character.age is not None and f"age {character.age}",
        build.homeworld and f"of {build.homeworld}",
    ]
    saves = character.saves
    lines = [
        *(("Note", mark) for mark in figures.marks(character)),
        ("Unit", figures.unit_name(character)),
        ("Training", ", ".join(filter(None, [figures.schooling(character), mos.name if mos else None]))),
        ("Person", ", ".join(part for part in (*about, build.height, build.weight) if part)),
        ("Gunnery/Piloting", str(pilot) if pilot.gunnery is not None or pilot.piloting is not None else ""),
        ("Machine", f"{character.mech}: {describe_mech(mech)}" if mech else character.mech or ""),
        ("Armament", describe_weapons(mech) if mech else ""),
        ("Attributes", ", ".join(f"{key.upper()} {n} ({saves[key]}+)" for key, n in character.attributes.items())),
        ("Characteristics", ", ".join(f"{key.title()} {character.characteristic(key)}+" for key in CHARACTERISTICS)),
        ("Skills", ", ".join(_skill(character, skill) for skill in figures.skills_on_record(character))),
        ("Advantages", ", ".join(map(str, character.advantages))),
        ("Points", f"Edge {character.edge}, {character.adventure_points} AP, {character.cbills:,} C-bills"),
        *(("Modifier", line) for line in figures.standing_modifiers(character)),
        *(("Regiment", line) for line in figures.regiment_rules(character)),
        ("Injuries", "; ".join(character.injuries)),
        ("Weapons", ", ".join(weapon.name for weapon in build.weapons)),
        ("Equipment", ", ".join(build.equipment)),
        ("Tags", ", ".join(build.tags)),
        ("Notes", " ".join(build.notes.split())),
    ]
    return [(label, text) for label, text in lines if text]


def _skill(character: Character, skill: str) -> str:
    points = character.skill_points.get(skill)
    return f"{skill} {character.level(skill)} ({character.target(skill)}+{f', {points} SP' if points else ''})"


def as_markdown(character: Character) -> str:
    def literal(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|~&@#])", r"\\\1", text)

    lines = [f"- **{label}:** {literal(text)}" for label, text in stat_lines(character)]
    return "\n".join([f"**{literal(heading(character))}**", "", *lines]) + "\n"
