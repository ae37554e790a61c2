"""A 'Mech's record sheet: always one page. What is not known of the design is left blank, for a pencil."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from muster.printing.document import Document
from muster.printing.flow import Row, Section, height_of
from muster.printing.machines import armament, criticals
from muster.printing.machines.charts import GAP, grid, heat_scale, notes_section, to_hit_text
from muster.printing.machines.cockpit import Crew, draw_head, pilots_rules
from muster.printing.machines.columns import draw_column, draw_foot, facts_of
from muster.printing.machines.diagrams import draw_diagrams, has_room_for
from muster.printing.pen import Box, Pen
from muster.rules.machines.blows import blows_of
from muster.rules.machines.model import Machine, Mech
from muster.sheet.character import CharacterSheet
from muster.text import dotted


class _Density(NamedTuple):
    weapon_row: float
    ammunition_box: float
    critical_slot: float
    every_shot: bool = True


_DENSITIES = (
    _Density(13, 8, 8.8),
    _Density(12, 7, 8.3),
    _Density(11, 6, 7.9),
    _Density(11, 6, 7.9, every_shot=False),
    _Density(10.6, 5.6, 7.6, every_shot=False),
)
_HEAT_KEY = "Avoid shutdown or ammo explosion on the roll shown. Life support hit: 1 pilot hit at 15, 2 at 25"


def print_mech_sheet(document: Document, machine: Machine | None, pilot: CharacterSheet | None) -> None:
    """Print a 'Mech's record sheet. For no machine, or one that the rules lack, the sheet is blank."""
    pen, mech = document.pen, machine if isinstance(machine, Mech) else None
    room = draw_head(document, "'Mech record sheet", _facts(mech), machine, pilot, Crew())
    middle = draw_foot(pen, room, [heat_scale(pen, "mech", _HEAT_KEY)])
    _MechSheet(pen, mech, pilot).draw_columns(*middle.columns([1.32, 1], 12))
    document.end_page(1, 1)


def _facts(mech: Mech | None) -> str:
    if mech is None:
        return "Tons ______"
    if mech.blueprint is None:
        return dotted(
            mech.weight, mech.weight_class, f"{'Clan' if mech.clan else 'Inner Sphere'} weapons", "house rules"
        )
    return facts_of(mech, "OmniMech" if "omni" in mech.blueprint.traits else "")


@dataclass
class _MechSheet:
    pen: Pen
    mech: Mech | None
    pilot: CharacterSheet | None

    def __post_init__(self) -> None:
        self.blueprint = self.mech.blueprint if self.mech else None

    def draw_columns(self, left: Box, right: Box) -> None:
        """Draw the two columns.

        If the left is full its last note moves to the right, and if that is not enough it is printed smaller.
        """
        notes = self._notes(right.width)

        def sections(width: float) -> list[Section]:
            return self._setting(left._replace(width=width), self._notes(width)[: len(notes) - len(moved)])

        moved: list[Section] = []
        if height_of(sections(left.width)) > left.height and has_room_for(self.pen, right, self.mech, notes[-1:]):
            moved = notes[-1:]
        draw_diagrams(self.pen, right, self.mech, self.blueprint, moved)
        draw_column(self.pen, left, sections, notes_at=-1)

    def _setting(self, box: Box, notes: list[Section]) -> list[Section]:
        """The roomiest that fits, or else the tightest."""
        for density in _DENSITIES:
            weapons = armament.weapons_section(self.pen, box.width, self.mech, self.pilot, density.weapon_row)
            ammunition = self._ammunition(box.width, density)
            sections = [self._with_blows(weapons), *ammunition, *notes, self._criticals(density.critical_slot)]
            if height_of(sections) <= box.height:
                break
        return sections

    def _ammunition(self, width: float, density: _Density) -> list[Section]:
        size = density.ammunition_box
        if self.mech and self.blueprint:
            return armament.ammunition_section(self.pen, width, self.mech, size=size, every_shot=density.every_shot)
        return [armament.blank_ammunition(self.pen, width, size)]

    def _with_blows(self, weapons: Section) -> Section:
        if self.mech is None:
            return weapons
        blows, piloting = blows_of(self.mech), self.pilot.pilot.piloting if self.pilot else None
        targets = [to_hit_text(piloting, each.to_hit) + " ‡" * each.is_contested for each in blows]
        lines = [
            ["Physical", *(each.name for each in blows)],
            ["Piloting" if piloting is None else "To hit", *targets],
            ["Damage", *(each.damage for each in blows)],
        ]
        aside = f"{weapons.aside}. ‡ Add own Piloting less target's"
        return replace(weapons, rows=[*weapons.rows, *grid(self.pen, lines)], aside=aside, blank=None)

    def _criticals(self, slot: float) -> Section:
        draw = partial(criticals.draw_criticals, self.pen, self.mech, self.blueprint)
        aside = "Grey: roll again" if self.blueprint else ""
        return Section("Critical hits", [Row(slot * criticals.LINES, draw)], aside, gap=GAP)

    def _notes(self, width: float) -> list[Section]:
        equipment = [*armament.equipment_notes(self.mech), *self.mech.notes] if self.mech else []
        return [
            *notes_section(self.pen, width, "Equipment", [" ".join(equipment)] if equipment else []),
            *notes_section(self.pen, width, "Battlefield rules", pilots_rules(self.pilot, Crew())),
        ]
