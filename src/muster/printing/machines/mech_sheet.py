"""A 'Mech's record sheet: always one page. What is not known of the design is left blank, for a pencil."""

from dataclasses import dataclass, replace

from muster.character import figures
from muster.character.model.character import Character
from muster.printing import masthead
from muster.printing.banners import NO_BANNER, banner_of
from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, below, bullets, height_of, scale_to_fit
from muster.printing.fonts import BOLD
from muster.printing.machines import armament, cockpit, criticals, figure, tables
from muster.printing.pen import FAINT, GREY, LABEL, Box, Ink, Pen
from muster.printing.wording import dotted
from muster.rules.blueprints import LOCATIONS, TORSOS, Location, structure_of
from muster.rules.book import Rules
from muster.rules.describe import weapon_notes
from muster.rules.designs import chassis_names

_GAP = 4
_NOTE = Ink(7.2)
# The heights of a weapon's row and of a critical slot, and whether each of a machine gun's shots has a box.
_SETTINGS = ((13, 8.8, True), (12, 8.3, True), (11, 7.9, True), (11, 7.9, False), (10.6, 7.6, False))
_MOST_MOVED = 70
_LEAST_FIGURES = 375
_HEAD_PANELS = 176
_STRUCTURE_SHARE = 0.365
# Enough faint pips for nearly any design, to be inked in.
_MOST_ARMOUR: dict[Location, int] = dict(zip(LOCATIONS, (9, 50, 32, 32, 34, 34, 42, 42), strict=True))
_MOST_REAR: dict[Location, int] = dict(zip(TORSOS, (20, 15, 15), strict=True))
_HEAVIEST = 100
_HEAT_KEY = "Avoid shutdown or ammo explosion on the roll shown. Life support hit: 1 pilot hit at 15, 2 at 25"
_TRANSFER = "Damage passes inward: from a limb to the torso on its side, and from there to the centre."


def print_mech_sheet(document: Document, rules: Rules, design: str, pilot: Character | None) -> None:
    """`design` is empty for a blank sheet."""
    pen, body = document.pen, document.body
    sheet = _MechSheet(pen, rules, design, pilot)
    document.bookmark(dotted(design or "Blank 'Mech sheet", pilot.build.name if pilot else ""))
    sheet.draw_head(body)
    cockpit.draw_pilot(pen, below(body, body.y + masthead.HEIGHT), pilot)

    heat = Section("Heat", [tables.heat_scale(pen)], _HEAT_KEY, gap=_GAP)
    top = masthead.HEIGHT + cockpit.HEIGHT
    middle = body.band(top, body.height - top - heat.height)
    sheet.draw_columns(*middle.columns([1.32, 1], 12))
    PageColumn(below(body, middle.bottom), [heat]).draw(pen, fill=False)
    document.end_page(1, 1)


@dataclass
class _MechSheet:
    pen: Pen
    rules: Rules
    design: str
    pilot: Character | None

    def __post_init__(self) -> None:
        self.mech = self.rules.mechs.get(self.design)
        self.blueprint = self.rules.mechs.blueprint(self.design)
        self.armaments = armament.armaments(self.mech, self.blueprint) if self.mech else []
        self.quad = bool(self.blueprint and self.blueprint.quad)

    def draw_head(self, body: Box) -> None:
        pen, mech, pilot = self.pen, self.mech, self.pilot
        banner = banner_of(pilot.faction) if pilot else NO_BANNER
        masthead.masthead(
            pen, body, banner, "'Mech record sheet", self.design, self._facts(), reserved=_HEAD_PANELS + 6
        )
        values = dict.fromkeys(("Walk", "Run", "Jump", "Battle Value"), "")
        if mech:
            worth = figures.battle_value(pilot) if pilot else mech.battle_value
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
        other_name = "".join(chassis_names(mech.chassis)[2:])
        build = ""
        if blueprint:
            build = "Clan" if blueprint.clan else "Inner Sphere"
            build += " OmniMech" if "omni" in blueprint.traits else ""
        year = str(blueprint.year) if blueprint else mech.source
        return dotted(other_name, f"{mech.tons} tons", mech.weight_class, build, year)

    def draw_columns(self, left: Box, right: Box) -> None:
        """The figures take whatever room the right has left, so notes go there only if the left is full."""
        notes, moved = self._notes(left.width), []
        sections = self._setting(left, notes)
        if height_of(sections) > left.height and height_of(last := self._notes(right.width)[-1:]) <= _MOST_MOVED:
            notes, moved = notes[:-1], last
            sections = self._setting(left, notes)
        PageColumn(right, self._figures(right, moved)).draw(self.pen, fill=False)

        def tightest(width: float) -> list[Section]:
            return self._setting(left._replace(width=width), self._notes(width)[: len(notes)])

        scale = 1.0
        if height_of(sections) > left.height:
            scale = scale_to_fit(left, lambda width: height_of(tightest(width)))
            sections = tightest(left.width / scale)
        lines = Section("Notes", [], blank=Row(13, self.pen.underline), least_blanks=1, gap=_GAP)
        if height_of(sections) + lines.wanted_height <= left.height:
            sections.insert(-1, lines)
        with self.pen.shrunk(left, scale) as box:
            PageColumn(box, sections).draw(self.pen, fill=True)

    def _setting(self, box: Box, notes: list[Section]) -> list[Section]:
        """The roomiest that fits, or else the tightest."""
        for row, slot, every_shot in _SETTINGS:
            ammunition = self._ammunition(box.width, size=row - 5, every_shot=every_shot)
            sections = [self._weapons(box.width, row), *ammunition, *notes, self._criticals(slot)]
            if height_of(sections) <= box.height:
                break
        return sections

    def _weapons(self, width: float, height: float) -> Section:
        gunnery = figures.pilot_skills(self.pilot).gunnery if self.pilot else None
        weapons = armament.WeaponTable(self.pen, width, height, gunnery)
        rows = [weapons.row(each, self.mech, self.rules) for each in self.armaments] if self.mech else []
        aside = "Hexes, and what to add to Gunnery" if gunnery is None else "Hexes, and this pilot's base to-hit"
        blank = None if rows else weapons.table.row()
        return Section("Weapons", rows, aside, weapons.table.labels(), blank, appetite=5, gap=_GAP)

    def _ammunition(self, width: float, *, size: float, every_shot: bool) -> list[Section]:
        if self.blueprint:
            rows = armament.ammunition_rows(self.pen, width, self.blueprint, size=size, every_shot=every_shot)
        else:
            rows = [armament.blank_ammunition(self.pen, width, size)] * 4
        return [Section("Ammunition", rows, gap=_GAP)] if rows else []

    def _criticals(self, slot: float) -> Section:
        row = Row(
            slot * criticals.LINES, lambda box: criticals.draw_criticals(self.pen, box, self.mech, self.blueprint)
        )
        return Section("Critical hits", [row], "Grey: roll again" if self.blueprint else "", gap=_GAP)

    def _notes(self, width: float) -> list[Section]:
        mech, pilot = self.mech, self.pilot
        notes = {
            "Equipment": [*armament.equipment_notes(mech, self.blueprint), *weapon_notes(mech, self.rules)]
            if mech
            else [],
            "Battlefield rules": cockpit.battlefield_rules(pilot) if pilot else [],
        }
        return [
            Section(title, bullets(self.pen, lines, width, _NOTE), gap=_GAP) for title, lines in notes.items() if lines
        ]

    def _figures(self, box: Box, notes: list[Section]) -> list[Section]:
        sizes = [size for each in self.armaments if each.weapon and (size := each.weapon.cluster_size)]
        aside = "Arms: front legs; * critical" if self.quad else "* May be a critical hit"
        hits = Section("Hit location", tables.hit_rows(self.pen, sizes), aside, gap=_GAP)
        moves = Section("To hit", tables.to_hit_rows(self.pen), "+1 a hex from minimum range in", gap=_GAP)
        armour = Section("Armour", [], self._armour_aside(), gap=_GAP)
        structure = Section("Structure and rear armour", [], gap=_GAP)
        rest = [moves, hits, *notes]
        # Players know the modifiers for movement by heart, and need pips that take a pencil more.
        if box.height - height_of([armour, structure, *rest]) < _LEAST_FIGURES:
            rest.remove(moves)
        room = box.height - height_of([armour, structure, *rest])
        armour = replace(armour, rows=[Row(room * (1 - _STRUCTURE_SHARE), self._draw_armour)])
        structure = replace(structure, rows=[Row(room * _STRUCTURE_SHARE, self._draw_structure)])
        return [armour, structure, *rest]

    def _armour_aside(self) -> str:
        if self.mech is None:
            return "Ink in a pip for each point"
        return f"{self.mech.armour} points" if self.blueprint else f"Ink in {self.mech.armour} points, rear included"

    def _draw_armour(self, box: Box) -> None:
        shape = figure.QUAD_ARMOUR if self.quad else figure.BIPED_ARMOUR
        points = self.blueprint.armour if self.blueprint else _MOST_ARMOUR
        figure.draw_figure(self.pen, box.inset(0, 1), shape, points, quad=self.quad, known=bool(self.blueprint))

    def _draw_structure(self, box: Box) -> None:
        blueprint = self.blueprint
        shape = figure.QUAD_STRUCTURE if self.quad else figure.BIPED_STRUCTURE
        inside, behind = box.inset(0, 1).columns([shape.width, figure.REAR_ARMOUR.width], 2)
        points = structure_of(self.mech.tons, self.quad) if self.mech else {}
        figure.draw_figure(
            self.pen, inside, shape, points or structure_of(_HEAVIEST), quad=self.quad, known=bool(points)
        )
        rear = blueprint.rear_armour if blueprint else _MOST_REAR
        figure.draw_figure(
            self.pen, behind.band(0, behind.height * 0.68), figure.REAR_ARMOUR, rear, known=bool(blueprint)
        )
        self.pen.fit(_TRANSFER, below(behind, behind.y + behind.height * 0.72).inset(3), FAINT.sized(6.6), "centre")
