"""A character in a few lines: for a terminal, or as Markdown to paste into a chat."""

import re
from collections.abc import Sequence
from functools import partial

from muster.character import figures
from muster.character.kit.loadout import ReadyWeapon, armour_of, equipment_of, tallied, weapons_of
from muster.character.model.character import Character
from muster.exchange.berths import berths_in
from muster.forces.order import OrderOfBattle
from muster.rules.describe import describe_mech, describe_weapons
from muster.rules.schema import CHARACTERISTICS, DEFAULT_FACTION


def heading(character: Character) -> str:
    name, callsign = figures.full_name(character), character.build.callsign
    return f'{name} "{callsign}"' if callsign else name


def stat_lines(character: Character) -> list[tuple[str, str]]:
    """Labels and their text. Lines with nothing to say are left out."""
    build, pilot, saves = character.build, figures.pilot_skills(character), character.saves
    mech, role = character.rules.mechs.get(character.mech or ""), _role(character)
    protection = armour_of(character)
    lines = [
        *(("Note", mark) for mark in figures.marks(character)),
        ("Status", character.status.title() if character.status != "active" else ""),
        ("Faction", character.faction.name if build.faction != DEFAULT_FACTION else ""),
        ("Role", role),
        ("Unit", figures.unit_name(character)),
        ("Training", _training(character)),
        ("Person", _person(character)),
        ("Gunnery/Piloting", str(pilot) if pilot.gunnery is not None or pilot.piloting is not None else ""),
        ("Machine", f"{character.mech}: {describe_mech(mech)}" if mech else character.mech or ""),
        ("Armament", describe_weapons(mech) if mech else ""),
        ("Battle Value", f"{value:,}" if (value := figures.battle_value(character)) else ""),
        ("Attributes", ", ".join(f"{key.upper()} {n} ({saves[key]}+)" for key, n in character.attributes.items())),
        ("Characteristics", ", ".join(f"{key.title()} {character.characteristic(key)}+" for key in CHARACTERISTICS)),
        ("Skills", ", ".join(_skill(character, skill) for skill in figures.skills_on_record(character))),
        ("Advantages", ", ".join(map(str, character.advantages))),
        ("Points", f"Edge {character.edge}, {character.adventure_points} AP, {character.cbills:,} C-bills"),
        *(("Modifier", line) for line in figures.standing_modifiers(character)),
        *(("Regiment", line) for line in figures.regiment_rules(character)),
        ("Kills", str(character.kills or "")),
        ("Wounds", _wounds(character)),
        ("Injuries", "; ".join(character.injuries)),
        ("Weapons", "; ".join(tallied(map(partial(_weapon, character), weapons_of(character))))),
        ("Armour", " ".join([", ".join(protection.worn) + ".", *protection.explanation]) if protection.worn else ""),
        ("Equipment", ", ".join(tallied(name for name in equipment_of(character) if name not in protection.worn))),
        ("Tags", ", ".join(build.tags)),
        ("Manner", " ".join(build.hook.split())),
        ("Story", " ".join(build.story.split())),
        ("Notes", " ".join(build.notes.split())),
    ]
    return [(label, text) for label, text in lines if text]


def _role(character: Character) -> str:
    key = character.build.role
    return character.rules.roles[key].name if key and key in character.rules.roles else key or ""


def _training(character: Character) -> str:
    if character.build.role and character.course is None:
        return ""
    return ", ".join(filter(None, [figures.schooling(character), character.mos.name if character.mos else ""]))


def _person(character: Character) -> str:
    build = character.build
    age = "" if character.age is None else f"age {character.age}"
    homeworld = f"of {build.homeworld}" if build.homeworld else ""
    return ", ".join(filter(None, [build.race, build.gender, age, homeworld, build.height, build.weight]))


def _skill(character: Character, skill: str) -> str:
    points = character.skill_points.get(skill)
    tally = f", {points} SP" if points else ""
    return f"{skill} {character.level(skill)} ({character.target(skill)}+{tally})"


def _wounds(character: Character) -> str:
    wounds = character.wounds
    if not wounds.boxes:
        return ""
    boxes = figures.condition_boxes(character) * len(character.rules.condition.rows)
    return f"{wounds.lethal} lethal and {wounds.bruise} bruise, of {boxes} boxes"


def _weapon(character: Character, weapon: ReadyWeapon) -> str:
    """As in "Auto-Pistol (2D6, 6+/8+/10+ at 1–2/3–4/5–8, 10 shots)"."""
    targets = [band.target for band in weapon.bands] or [weapon.target]
    to_hit = "/".join(f"{target}+" for target in targets if target is not None)
    reach = "/".join(band.hexes for band in weapon.bands)
    aim = " ".join(filter(None, [to_hit, reach and f"at {reach}"]))
    shots = f"{weapon.shots} shots" if weapon.shot_boxes > 1 else ""
    untrained = "untrained" if weapon.skill and not character.level(weapon.skill) else ""
    details = ", ".join(filter(None, [weapon.damage, aim, untrained, shots]))
    return f"{weapon.name} ({details})" if details else weapon.name


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&@#])", r"\\\1", text)


def as_markdown(character: Character) -> str:
    lines = [f"- **{label}:** {_literal(text)}" for label, text in stat_lines(character)]
    return "\n".join([f"**{_literal(heading(character))}**", "", *lines]) + "\n"


def as_text(characters: Sequence[Character], orders: Sequence[OrderOfBattle] = ()) -> str:
    """Several stat blocks: first of those in no force, then of each force's pilots under their lance."""
    if len(characters) == 1:
        return as_markdown(*characters)
    berths = berths_in(orders)
    wanted = {character.build.id: character for character in characters}
    blocks = [as_markdown(character) for character in characters if character.build.id not in berths]
    for order in orders:
        sections = []
        for lance in order.force.lances:
            keys = (pilot.build.id for pilot in order.in_lance(lance))
            if pilots := [wanted[key] for key in keys if key in wanted and berths[key].lance is lance]:
                sections += [f"## {_literal(order.title_of(lance))}\n", *map(as_markdown, pilots)]
        if sections:
            commander = f" · led by {figures.full_name(order.commander)}" if order.commander else ""
            blocks += [f"# {_literal(order.force.name)}\n\n{_literal(order.facts() + commander)}\n", *sections]
    return "\n".join(blocks)
