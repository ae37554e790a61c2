"""Machines' weapons, and what each faction fields, in short plain words."""

from muster.rules.book import Rules
from muster.rules.machines.reminders import notes_on
from muster.rules.machines.tables import battle_tables
from muster.rules.machines.weapons import TECH_NAMES, weapons_of
from muster.rules.schema.base import ARM_NAMES
from muster.text import capitalised


def weapon_lines() -> dict[str, list[str]]:
    """For each weapon's name, the figures of every make of it."""
    lines: dict[str, list[str]] = {}
    for tech, maker in TECH_NAMES.items():
        for name, weapon in weapons_of(tech).items():
            lines.setdefault(name, []).append(f"{maker}: {weapon.description}")
    notes = battle_tables().notes
    return {name: [*figures, *notes_on([name], notes)] for name, figures in lines.items()}


def unit_lines(faction: str, rules: Rules) -> list[str]:
    lines = []
    for arm, plural in ARM_NAMES.items():
        formation = rules.formation(faction, arm)
        sizes = ", ".join(f"{size} {lances * formation.lance_size}" for size, lances in formation.units.items())
        lines.append(f"{'Squads of suits' if arm == 'suit' else capitalised(plural)} in each unit: {sizes}.")
    return lines


def issue_lines(faction: str, rules: Rules) -> list[str]:
    table = rules.issue_table(faction)
    lists = {
        f"{column} vehicles".replace("VTOL vehicles", "VTOLs"): shares for column, shares in table.vehicles.items()
    }
    lists |= {"Fighters": table.fighters, "Battlesuits": table.suits}
    lines = [
        f"{title}: {', '.join(f'{design} ({share})' for design, share in shares.items())}."
        for title, shares in lists.items()
    ]
    return ["Each design with its share of the rolls.", *lines]
