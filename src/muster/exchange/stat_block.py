"""A character in a few lines: for a terminal, or as Markdown to paste into a chat."""

import re
from collections.abc import Sequence

from muster.character.engine.loadout import ReadyWeapon
from muster.sheet.character import CharacterSheet, SkillLine
from muster.sheet.force import ForceSheet, assignments_in
from muster.text import amount_text, dotted, joined, tallied, target_text


def heading(sheet: CharacterSheet) -> str:
    return f'{sheet.full_name} "{sheet.callsign}"' if sheet.callsign else sheet.full_name


def stat_lines(sheet: CharacterSheet) -> list[tuple[str, str]]:
    """The lines of a stat block, as labels and text. Lines with nothing to say are left out."""
    pilot, machine, wounds = sheet.pilot, sheet.machine, sheet.wounds
    marked = f"{wounds.lethal} lethal and {wounds.bruise} bruise, of {sheet.all_boxes} boxes"
    lines = [
        *(("Note", mark) for mark in sheet.marks),
        ("Status", sheet.fate.title()),
        ("Faction", sheet.foreign_faction),
        ("Role", sheet.role.name if sheet.role else sheet.role_id or ""),
        ("Unit", sheet.unit),
        ("Training", "" if sheet.role_id and not sheet.school else joined(sheet.schooling, sheet.specialty)),
        ("Person", joined(sheet.race, *sheet.person, sheet.as_written and "as written")),
        ("Gunnery/Piloting", str(pilot) if pilot.gunnery is not None or pilot.piloting is not None else ""),
        ("Machine", joined(machine.name, machine.summary, by=": ") if machine else ""),
        ("Armament", machine.armament if machine else ""),
        ("Battle Value", amount_text(sheet.battle_value)),
        ("Attributes", ", ".join(f"{key.upper()} {line}" for key, line in sheet.attributes.items())),
        ("Characteristics", ", ".join(f"{key.title()} {target}+" for key, target in sheet.characteristics.items())),
        ("Skills", ", ".join(map(_skill, sheet.skills))),
        ("Advantages", ", ".join(sheet.advantages)),
        ("Points", f"Edge {sheet.edge}, {sheet.adventure_points} AP, {sheet.cbills:,} C-bills"),
        *(("Modifier", line) for line in sheet.standing_modifiers),
        *(("Regiment", line) for line in sheet.regiment_rules),
        *(("Not in force", line) for line in sheet.rules_not_in_force),
        ("Kills", str(sheet.kills or "")),
        ("Wounds", marked if wounds.boxes else ""),
        ("Injuries", "; ".join(sheet.injuries)),
        ("Weapons", "; ".join(tallied(map(_weapon, sheet.weapons)))),
        ("Armour", _armour(sheet)),
        ("Equipment", ", ".join(tallied(name for name in sheet.equipment if name not in sheet.protection.worn))),
        ("Tags", ", ".join(sheet.tags)),
        ("Manner", " ".join(sheet.hook.split())),
        ("Story", " ".join(sheet.story.split())),
        ("Notes", " ".join(sheet.notes.split())),
    ]
    return [(label, text) for label, text in lines if text]


def _skill(line: SkillLine) -> str:
    return f"{line.name} {line.level} ({joined(line.targets, line.points and f'{line.points} SP')})"


def _armour(sheet: CharacterSheet) -> str:
    slowed = [f"{mode} {hexes} becomes {worn}" for mode, (hexes, worn) in sheet.movement.items() if worn != hexes]
    worn = joined(*sheet.protection.worn)
    return joined(worn and f"{worn}.", *sheet.protection.explanation, slowed and f"{', '.join(slowed)}.", by=" ")


def _weapon(weapon: ReadyWeapon) -> str:
    """Describe a weapon, as in "Auto-Pistol (2D6, 6+/8+/10+ at 1–2/3–4/5–8, 10 shots)"."""
    reach = "/".join(band.hexes for band in weapon.bands)
    aim = joined("/".join(map(target_text, weapon.targets)), reach and f"at {reach}", by=" ")
    details = joined(
        weapon.damage, aim, weapon.is_untrained and "untrained", weapon.shot_boxes > 1 and f"{weapon.shots} shots"
    )
    return f"{weapon.name} ({details})" if details else weapon.name


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&@#])", r"\\\1", text)


def as_markdown(sheet: CharacterSheet) -> str:
    lines = [f"- **{label}:** {_literal(text)}" for label, text in stat_lines(sheet)]
    return "\n".join([f"**{_literal(heading(sheet))}**", "", *lines]) + "\n"


def as_text(sheets: Sequence[CharacterSheet], forces: Sequence[ForceSheet] = ()) -> str:
    """Write several stat blocks: first of those in no force, then of each force's pilots under their lance."""
    if len(sheets) == 1:
        return as_markdown(*sheets)
    assignments, wanted = assignments_in(forces), {sheet.id for sheet in sheets}
    blocks = [as_markdown(sheet) for sheet in sheets if sheet.id not in assignments]
    for force in forces:
        sections = []
        for lance in force.lances:
            if pilots := [each for each in lance.pilots if each.id in wanted and assignments[each.id].lance is lance]:
                sections += [f"## {_literal(lance.title)}\n", *map(as_markdown, pilots)]
        if sections:
            facts = dotted(*force.facts, force.commander and f"led by {force.commander.full_name}")
            blocks += [f"# {_literal(force.name)}\n\n{_literal(facts)}\n", *sections]
    return "\n".join(blocks)
