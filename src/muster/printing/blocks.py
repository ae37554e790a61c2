"""The sections of a character sheet. Without a character, each is blank, for a pencil."""

from collections.abc import Sequence

from muster.dice import BEST_OF_THREE
from muster.printing import fighting
from muster.printing.cells import figure_line, panels
from muster.printing.flow import Row, Section, Table, TableField, bullets, hanging, listing, paragraph
from muster.printing.fonts import BOLD
from muster.printing.machines.suit_sheet import craft_figures, own_damage_track
from muster.printing.pen import ACCENT, BODY, FAINT, SMALL, STRONG, Box, Ink, Pen
from muster.rules.book import Rules
from muster.rules.machines.model import Craft, Machine, UnknownMachine
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS
from muster.sheet.character import CharacterSheet, SkillLine
from muster.text import amount_text, dotted, tallied

_MOST_TALLY_BOXES = 10
_MECH_FIGURES = ("Tons", "Walk", "Run", "Jump", "Armour", "Sinks", "BV")
_PROSE = Ink(8.4)
_ADVANTAGE = Ink(8.4, BOLD)
_WIDEST_ADVANTAGE = 0.33
_SKILL = (
    TableField("Skill", 100, BODY),
    TableField("Char.", 19, FAINT),
    TableField("Level", 34, Ink(9.6, BOLD), "centre"),
)
_IN_ARMOUR, _NO_ARMOUR = TableField("Armour", 33, STRONG._replace(colour=ACCENT), "centre"), TableField("", 4, BODY)
_SKILL_POINTS = (TableField("Skill Points", 60, FAINT), TableField("", 10, FAINT, "right"))


class Blocks:
    """Makes the sections of one sheet. `line` is the height of a table's row, and the rest is as roomy as that."""

    def __init__(self, pen: Pen, width: float, rules: Rules, sheet: CharacterSheet | None, line: float) -> None:
        self.pen, self.width, self.rules, self.sheet, self.line = pen, width, rules, sheet, line
        self.ruled_line = Row(line, pen.underline)

    def attributes(self) -> Section:
        sheet = self.sheet
        scores, targets = dict.fromkeys(map(str, ATTRIBUTES), ""), dict.fromkeys(map(str, CHARACTERISTICS), "")
        moves = dict.fromkeys(("Walk", "Run", "Sprint", "Evade"), "")
        if sheet:
            scores = {name: str(sheet.attributes[name]) for name in ATTRIBUTES}
            targets = {name: f"{sheet.characteristics[name]}+" for name in CHARACTERISTICS}
            moves = {mode: str(value) for mode, value in sheet.movement.items()}
        height = self.line + 16
        rows = [panels(self.pen, scores, 12.5, height), panels(self.pen, targets, 12.5, height)]
        rows.append(figure_line(self.pen, moves))
        return Section("Attributes", rows, f"Saves: {self.rules.saving_throw}", keep_together=True)

    def condition(self) -> Section:
        sheet = self.sheet
        labels, *rows = fighting.condition_monitor(self.pen, self.width, self.rules, sheet, self.line + 0.5)
        notes = ["Use 2 × BLD boxes in each row."]
        if sheet:
            notes = [f"Consciousness roll: {sheet.consciousness_throw}."]
            notes += [f"Injured: {injury}." for injury in sheet.injuries]
        rows += paragraph(self.pen, " ".join(notes), self.width, FAINT)
        return Section("Condition", rows, fighting.WOUND_KEY, labels)

    def armour(self) -> Section:
        labels, *rows = fighting.armour_rows(self.pen, self.width, self.sheet, self.line - 1.5)
        return Section("Armour", rows, "Damage threshold, and what is absorbed", labels, keep_together=True)

    def weapons(self) -> Section:
        table = fighting.WeaponRows(self.pen, self.width, self.line)
        rows = [table.row(weapon) for weapon in self.sheet.weapons] if self.sheet else []
        aside = "Hexes and target; tick off shots"
        return Section("Weapons", rows, aside, table.labels, self.ruled_line, 0.5, least_blanks=1 if rows else 5)

    def skills(self) -> Section:
        sheet, pen = self.sheet, self.pen
        skills = sheet.skills if sheet else []
        is_hindered = any(line.is_hindered for line in skills)
        fields = [*_SKILL, _IN_ARMOUR if is_hindered else _NO_ARMOUR, *_SKILL_POINTS]
        table = Table(pen, self.width, fields, self.line, gap=2)
        price = sheet.skill_points_a_level if sheet else self.rules.advancement.skill_points
        tally = min(max(1, price), _MOST_TALLY_BOXES)

        def row(texts: Sequence[str] = (), points: int = 0) -> Row:
            def boxes(box: Box) -> None:
                cell = table.cell("Skill Points", box)
                step = cell.width / _MOST_TALLY_BOXES
                pen.squares(cell.x, box.y + (box.height - step) / 2, step, tally, step, stroked=points)

            return table.row(*texts, extra=boxes)

        rows = [row(self._skill(line), line.points) for line in skills]
        aside = f"* {BEST_OF_THREE}" if any(line.is_gifted for line in skills) else "2D6; untrained, lowest two of 3D6"
        return Section("Skills", rows, aside, table.labels(), row(), grow_weight=3, least_blanks=5 if rows else 16)

    def _skill(self, line: SkillLine) -> list[str]:
        return [
            f"{line.name} *" if line.is_gifted else line.name,
            line.characteristic[:3].title(),
            f"{line.level} ({line.target}+)",
            f"{line.in_armour}+" if line.is_hindered else "",
            "",
            str(line.points or ""),
        ]

    def advantages(self) -> Section:
        """Each has what it does beside its name, or under a long one."""
        pen, lines = self.pen, self.sheet.advantage_lines if self.sheet else []
        needed = {held: pen.width(held, _ADVANTAGE) + 6 for held, _ in lines}
        indent = max((each for each in needed.values() if each <= self.width * _WIDEST_ADVANTAGE), default=8)
        rows: list[Row] = []
        for held, about in lines:
            is_beside = bool(about) and needed[held] <= indent
            if not is_beside:
                rows += paragraph(pen, held, self.width, _ADVANTAGE)
            if about:
                text = paragraph(pen, about, self.width - indent)
                rows += hanging(pen, held if is_beside else "", _ADVANTAGE, indent, text)
        return Section("Advantages", rows, blank=self.ruled_line, grow_weight=0.2, least_blanks=0 if rows else 1)

    def machine(self) -> list[Section]:
        """The section on the machine. There is none for someone who has no machine and no claim to one."""
        sheet, pen = self.sheet, self.pen
        blanks = figure_line(pen, dict.fromkeys(_MECH_FIGURES, ""))
        if sheet is None:
            return [Section("Machine", [self.ruled_line, blanks], blank=self.ruled_line, least_blanks=2)]
        machine = sheet.machine
        name = Row(17, lambda box: pen.fit(sheet.machine_name, box.band(2, 15), Ink(12.5, BOLD)))
        is_rated = sheet.faction.is_rated and (machine is None or machine.kind in (None, "mech"))
        aside = dotted(sheet.weight_class, is_rated and f"rating {sheet.equipment_rating}")
        if machine and not isinstance(machine, UnknownMachine):
            rows = [name, *self._figures_of(sheet, machine)]
            return [Section(machine.heading, rows, aside, keep_together=not isinstance(machine, Craft))]
        if machine:
            return [Section("Machine", [name, blanks], aside, blank=self.ruled_line, least_blanks=2)]
        if sheet.weight_class and not sheet.role_id:
            return [Section("Machine", [], aside, blank=self.ruled_line, grow_weight=0.2, least_blanks=1)]
        return []

    def _figures_of(self, pilot: CharacterSheet, machine: Machine) -> list[Row]:
        pen, rows = self.pen, []
        if figures := machine.chief_figures:
            rows.append(figure_line(pen, figures | {"BV": amount_text(pilot.battle_value)}))
        rows += own_damage_track(pen, machine)
        if carried := dotted(machine.armament, machine.fittings):
            rows += paragraph(pen, carried, self.width, _PROSE)
        if isinstance(machine, Craft):
            return [*rows, *craft_figures(pen, machine), *bullets(pen, machine.notes, self.width)]
        return rows + bullets(pen, machine.notes, self.width, FAINT)

    def equipment(self) -> Section:
        sheet = self.sheet
        items = tallied(sheet.equipment) if sheet else []
        rows = listing(self.pen, items, self.width, _PROSE)
        aside = f"Allowance {sheet.allowance:,} C-bills" if sheet and sheet.allowance else ""
        return Section("Equipment", rows, aside, blank=self.ruled_line, least_blanks=1 if items else 2)

    def lists(self) -> list[Section]:
        sheet, pen = self.sheet, self.pen
        if sheet is None:
            return [Section("Modifiers and regiment rules", [], blank=self.ruled_line, least_blanks=3)]
        modifiers = bullets(pen, sheet.standing_modifiers, self.width)
        regiment = bullets(pen, sheet.regiment_rules, self.width)
        if sheet.rules_not_in_force:
            regiment += paragraph(pen, "Not in force for this character:", self.width, FAINT._replace(weight=BOLD))
            regiment += bullets(pen, sheet.rules_not_in_force, self.width, FAINT)
        found = [
            Section("Standing modifiers", modifiers, "On the target; minus helps"),
            Section("Regiment rules", regiment),
            Section("For the gamemaster", bullets(pen, sheet.marks, self.width)),
        ]
        return [section for section in found if section.rows]

    def life(self) -> Section:
        """The line to play them by, the story and the notes."""
        title, rows = "Notes", []
        if sheet := self.sheet:
            texts = ((sheet.hook, _PROSE._replace(weight=BOLD)), (sheet.story, _PROSE), (sheet.notes, SMALL))
            rows = [row for text, ink in texts if text for row in paragraph(self.pen, text, self.width, ink)]
            if sheet.story or sheet.hook:
                title = "Life and notes"
        return Section(title, rows, blank=self.ruled_line, least_blanks=1)
