"""A 'Mech's record sheet: always one page. What is not known of the design is left blank, for a pencil."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from muster.printing import masthead
from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, below, bullets, height_of, scale_to_fit
from muster.printing.fonts import BOLD
from muster.printing.machines import armament, cockpit, criticals
from muster.printing.machines.diagrams import GAP, draw_diagrams, heat_scale
from muster.printing.masthead import NO_BANNER, banner_of
from muster.printing.pen import FAINT, GREY, LABEL, Box, Ink, Pen
from muster.rules.machines.catalogue import chassis_names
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
_NOTE = Ink(7.2)
_TALLEST_MOVED_NOTE = 70
_HEAD_PANELS = 176
_HEAT_KEY = "Avoid shutdown or ammo explosion on the roll shown. Life support hit: 1 pilot hit at 15, 2 at 25"


def print_mech_sheet(document: Document, machine: Machine | None, pilot: CharacterSheet | None) -> None:
    """Print a 'Mech's record sheet. For no machine, or one that the rules lack, the sheet is blank."""
    pen, body, design = document.pen, document.body, machine.name if machine else ""
    sheet = _MechSheet(pen, design, machine if isinstance(machine, Mech) else None, pilot)
    document.bookmark(dotted(design or "Blank 'Mech sheet", pilot.name if pilot else ""))
    sheet.draw_head(body)
    cockpit.draw_pilot(pen, below(body, body.y + masthead.HEIGHT), pilot)

    heat = Section("Heat", [heat_scale(pen)], _HEAT_KEY, gap=GAP)
    top = masthead.HEIGHT + cockpit.HEIGHT
    middle = body.band(top, body.height - top - heat.height)
    sheet.draw_columns(*middle.columns([1.32, 1], 12))
    PageColumn(below(body, middle.bottom), [heat]).draw(pen, fill=False)
    document.end_page(1, 1)


@dataclass
class _MechSheet:
    pen: Pen
    design: str
    mech: Mech | None
    pilot: CharacterSheet | None

    def __post_init__(self) -> None:
        self.blueprint = self.mech.blueprint if self.mech else None
        self.armaments = armament.armaments(self.mech, self.blueprint) if self.mech else []

    def draw_head(self, body: Box) -> None:
        pen, mech, pilot = self.pen, self.mech, self.pilot
        banner = banner_of(pilot.faction) if pilot else NO_BANNER
        masthead.masthead(
            pen, body, banner, "'Mech record sheet", self.design, self._facts(), reserved=_HEAD_PANELS + 6
        )
        values = dict.fromkeys(("Walk", "Run", "Jump", "Battle Value"), "")
        if mech:
            worth = pilot.battle_value if pilot else mech.battle_value
            values = dict(zip(values, [*map(str, mech.move), "" if worth is None else f"{worth:,}"], strict=True))
        cells = Box(body.right - _HEAD_PANELS, body.y + 16, _HEAD_PANELS - 0.5, 39).columns([1, 1, 1, 1.9], 4)
        for (label, value), cell in zip(values.items(), cells, strict=True):
            pen.panel(cell, 0.6, GREY, 4.5)
            pen.fit(label.upper(), cell.band(2.5, 8).inset(2), LABEL, "centre")
            pen.fit(value, cell.band(11, 20).inset(3), Ink(17, BOLD), "centre")
        if mech and mech.battle_value is not None:
            base = f"base {mech.battle_value:,}" if pilot else "for a 4/5 pilot"
            pen.fit(base, cells[-1].band(30, 7).inset(5), FAINT.sized(6.2), "centre")

    def _facts(self) -> str:
        mech, blueprint = self.mech, self.blueprint
        if mech is None:
            return "Tons ______"
        build = "Clan" if mech.clan else "Inner Sphere"
        if blueprint is None:
            return dotted(f"{mech.tons} tons", mech.weight_class, f"{build} weapons", "house rules")
        if "omni" in blueprint.traits:
            build += " OmniMech"
        other_names = [name for name in chassis_names(mech.chassis) if name not in self.design and "(" not in name]
        return dotted(*other_names, f"{mech.tons} tons", mech.weight_class, build, str(blueprint.year))

    def draw_columns(self, left: Box, right: Box) -> None:
        """Draw the two columns.

        If the left is full its last note moves to the right, and if that is not enough it is printed smaller.
        """
        notes = self._notes(right.width)

        def sections(width: float) -> list[Section]:
            return self._setting(left._replace(width=width), self._notes(width)[: len(notes) - len(moved)])

        moved: list[Section] = []
        if height_of(sections(left.width)) > left.height and height_of(notes[-1:]) <= _TALLEST_MOVED_NOTE:
            moved = notes[-1:]
        draw_diagrams(self.pen, right, self.mech, self.blueprint, moved)
        with self.pen.shrunk(left, scale_to_fit(left, lambda width: height_of(sections(width)))) as box:
            column = PageColumn(box, sections(box.width))
            lines = Section("Notes", [], blank=Row(13, self.pen.underline), least_blanks=1, gap=GAP)
            if lines.wanted_height <= column.room:
                column.sections.insert(-1, lines)
            column.draw(self.pen, fill=True)

    def _setting(self, box: Box, notes: list[Section]) -> list[Section]:
        """The roomiest that fits, or else the tightest."""
        for density in _DENSITIES:
            weapons, ammunition = self._weapons(box.width, density.weapon_row), self._ammunition(box.width, density)
            sections = [weapons, *ammunition, *notes, self._criticals(density.critical_slot)]
            if height_of(sections) <= box.height:
                break
        return sections

    def _weapons(self, width: float, height: float) -> Section:
        gunnery = self.pilot.pilot.gunnery if self.pilot else None
        weapons = armament.WeaponTable(self.pen, width, height, gunnery)
        rows = [weapons.row(each, self.mech) for each in self.armaments] if self.mech else []
        aside = "Hexes, and what to add to Gunnery" if gunnery is None else "Hexes, and this pilot's base to-hit"
        blank = None if rows else weapons.table.row()
        return Section("Weapons", rows, aside, weapons.table.labels(), blank, grow_weight=5, gap=GAP)

    def _ammunition(self, width: float, density: _Density) -> list[Section]:
        size = density.ammunition_box
        if self.blueprint:
            rows = armament.ammunition_rows(self.pen, width, self.blueprint, size=size, every_shot=density.every_shot)
        else:
            rows = [armament.blank_ammunition(self.pen, width, size)] * 4
        return [Section("Ammunition", rows, gap=GAP)] if rows else []

    def _criticals(self, slot: float) -> Section:
        draw = partial(criticals.draw_criticals, self.pen, self.mech, self.blueprint)
        aside = "Grey: roll again" if self.blueprint else ""
        return Section("Critical hits", [Row(slot * criticals.LINES, draw)], aside, gap=GAP)

    def _notes(self, width: float) -> list[Section]:
        notes = {}
        if mech := self.mech:
            notes["Equipment"] = [*armament.equipment_notes(mech, self.blueprint), *mech.notes]
        if self.pilot:
            notes["Battlefield rules"] = self.pilot.battle_rules
        sections = [Section(title, bullets(self.pen, lines, width, _NOTE), gap=GAP) for title, lines in notes.items()]
        return [section for section in sections if section.rows]
