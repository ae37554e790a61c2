"""The sections of a character sheet. Without a character, each is blank, for a pencil."""

from collections.abc import Sequence
from math import ceil

from muster.character import figures
from muster.character.career.replay import improvement_price
from muster.character.model.character import Character
from muster.dice import BEST_OF_THREE
from muster.printing.flow import Field, Row, Section, Table, bullets, paragraph
from muster.printing.fonts import BOLD
from muster.printing.pen import BODY, FAINT, GREY, LABEL, SMALL, STRONG, Box, Ink, Pen
from muster.rules.book import Rules
from muster.rules.describe import describe_weapons, weapon_notes
from muster.rules.models import Craft, Mech
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS

_BLANK_BOXES = 16
_SMALLEST_BOX = 8
_MOST_TALLY_BOXES = 10


class Blocks:
    def __init__(self, pen: Pen, width: float, rules: Rules, character: Character | None) -> None:
        self.pen, self.width, self.rules, self.character = pen, width, rules, character
        self.ruled_line = Row(14.5, pen.underline)

    def _panels(self, cells: Sequence[tuple[str, str]], ink: Ink, height: float) -> Row:
        def draw(box: Box) -> None:
            for (label, value), cell in zip(cells, box.band(3, height - 3).columns([1] * len(cells), 4), strict=True):
                self.pen.panel(cell, 0.5, GREY, 3.5)
                self.pen.fit(label.upper(), cell.band(2, 9).inset(2), LABEL, "centre")
                self.pen.fit(value, cell.band(10, cell.height - 12).inset(2), ink, "centre")

        return Row(height, draw)

    def _figures(self, cells: Sequence[tuple[str, str]]) -> Row:
        """Small figures in a line, each over its label."""

        def draw(box: Box) -> None:
            for (label, value), cell in zip(cells, box.columns([1] * len(cells), 6), strict=True):
                self.pen.fit(value, cell.band(2, 13), Ink(10.5, BOLD), "centre")
                self.pen.underline(cell.band(2, 13))
                self.pen.fit(label.upper(), cell.band(16, 8), LABEL, "centre")

        return Row(25, draw)

    def attributes(self) -> Section:
        me = self.character
        scores = [(key, f"{me.attributes[key]} ({me.saves[key]}+)" if me else "") for key in ATTRIBUTES]
        targets = [(key, f"{me.characteristic(key)}+" if me else "") for key in CHARACTERISTICS]
        moves = figures.movement(me) if me else dict.fromkeys(("Walk", "Run", "Sprint", "Evade"), "")
        rows = [
            self._panels(scores, Ink(12.5, BOLD), 34),
            self._panels(targets, Ink(12.5, BOLD), 34),
            self._figures([(mode, str(value)) for mode, value in moves.items()]),
        ]
        return Section("Attributes", rows, f"Saves: {self.rules.saving_throw}", keep_together=True)

    def condition(self) -> Section:
        me, pen, rule = self.character, self.pen, self.rules.condition
        fields = [Field("Wound", 38, STRONG), Field("Factor", 25, BODY, "centre"), Field("", 141, BODY)]
        table = Table(pen, self.width, [*fields, Field("Conscious", 37, STRONG, "right")], 16)
        room = table.cell(2, Box(0, 0, 0, 0)).width
        count = max(1, figures.condition_boxes(me)) if me else _BLANK_BOXES
        across = ceil(count / ceil(count * (_SMALLEST_BOX + 1) / room))
        step, lines = min(14.5, room / across), ceil(count / across)

        def boxes(box: Box) -> None:
            top = box.y + (box.height - step * lines + 1.6) / 2
            for line in range(lines):
                in_line = min(across, count - line * across)
                pen.squares(table.cell(2, box).x, top + line * step, step - 1.6, in_line, step)

        rows = [
            table.row(name, str(factor), "", f"{target}+", extra=boxes)._replace(height=max(16, step * lines + 2))
            for factor, (name, target) in enumerate(zip(rule.rows, rule.consciousness, strict=True), 1)
        ]
        limits = figures.thresholds(me) if me else dict.fromkeys(rule.thresholds, "")
        rows.append(self._figures([(f"{part} threshold", str(limit)) for part, limit in limits.items()]))
        dice = f"Consciousness roll: {me.consciousness_throw}." if me else "Use 2 × BLD boxes in each row."
        rows += paragraph(
            pen, " ".join([dice, *(f"Injured: {each}." for each in (me.injuries if me else ()))]), self.width, FAINT
        )
        return Section("Condition", rows, "/ bruise   × lethal", table.labels())

    def skills(self) -> Section:
        me, pen = self.character, self.pen
        fields = [Field("Skill", 106, BODY), Field("Char.", 22, FAINT), Field("Level", 42, Ink(10, BOLD), "centre")]
        table = Table(pen, self.width, [*fields, Field("Skill Points", 64, FAINT), Field("", 11, FAINT, "right")])
        price = improvement_price(me, "", 1).skill_points if me else self.rules.advancement.skill_points
        tally = min(max(1, price), _MOST_TALLY_BOXES)

        def row(*texts: str, points: int = 0) -> Row:
            def boxes(box: Box) -> None:
                cell = table.cell(3, box)
                step = cell.width / _MOST_TALLY_BOXES
                pen.squares(cell.x, box.y + (box.height - step) / 2, step, tally, step, filled=points)

            return table.row(*texts, extra=boxes)

        rows, gifted = [], False
        for skill in figures.skills_on_record(me) if me else ():
            if me:
                points, is_gift = me.skill_points.get(skill, 0), me.throw(skill) == BEST_OF_THREE
                gifted |= is_gift
                level, kind = f"{me.level(skill)} ({me.target(skill)}+)", me.characteristic_of(skill)[:3].title()
                rows.append(row(skill + " *" * is_gift, kind, level, "", str(points or ""), points=points))
        aside = f"* {BEST_OF_THREE}" if gifted else "2D6; untrained, lowest two of 3D6"
        return Section("Skills", rows, aside, table.labels(), row(), appetite=3, least_blanks=2)

    def advantages(self) -> Section:
        me = self.character
        held = [str(each) for each in me.advantages] if me else []
        rows = paragraph(self.pen, "  ·  ".join(held), self.width, BODY) if held else []
        return Section("Advantages", rows, blank=self.ruled_line, appetite=0.2, least_blanks=0 if held else 1)

    def machine(self) -> Section:
        me, pen = self.character, self.pen
        machine = self.rules.machine(me.mech or "") if me else None
        aside = " · ".join(filter(None, [me.weight_class, f"rating {me.equipment_rating}"])) if me else ""
        name = Row(19, lambda box: pen.fit(me.mech or "" if me else "", box.band(2, 17), Ink(13, BOLD)))
        if isinstance(machine, Mech):
            return Section("BattleMech", [name, *self._mech(machine)], aside, keep_together=True)
        if isinstance(machine, Craft):
            title = "Battlesuit" if me and me.mech in self.rules.suits else "Posting"
            return Section(title, [name, *self._craft(machine)], aside)
        if me and not me.mech:
            return Section("Machine", [], aside, blank=self.ruled_line, appetite=0.2, least_blanks=1)
        cells = [(label, "") for label in ("Tons", "Walk", "Run", "Jump", "Armour", "Heat sinks")]
        return Section("Machine", [name, self._figures(cells)], aside, blank=self.ruled_line, least_blanks=2)

    def _mech(self, mech: Mech) -> list[Row]:
        sinks = f"{mech.heat_sinks} ({2 * mech.heat_sinks})" if mech.double_heat_sinks else mech.heat_sinks
        values = (mech.tons, *mech.move, mech.armour, sinks)
        cells = list(zip(("Tons", "Walk", "Run", "Jump", "Armour", "Heat sinks"), map(str, values), strict=True))
        rows = [self._figures(cells), *paragraph(self.pen, describe_weapons(mech), self.width, BODY)]
        notes = [*filter(None, [", ".join(mech.equipment)]), *weapon_notes(mech, self.rules)]
        return rows + bullets(self.pen, notes, self.width)

    def _craft(self, craft: Craft) -> list[Row]:
        cells = list(craft.figures.items())
        across = 4 if len(cells) % 4 == 0 else 3
        rows = [self._figures(cells[start : start + across]) for start in range(0, len(cells), across)]
        return rows + bullets(self.pen, craft.notes, self.width)

    def weapons(self) -> Section:
        shares = {"Damage": 46, "Short": 27, "Med.": 27, "Long": 27, "Shots": 24}
        fields = [Field("Weapon", 90, BODY), *(Field(key, share, SMALL, "centre") for key, share in shares.items())]
        table = Table(self.pen, self.width, fields)
        weapons = self.character.build.weapons if self.character else ()
        rows = [table.row(each.name, each.damage, each.short, each.medium, each.long, each.shots) for each in weapons]
        return Section("Weapons", rows, labels=table.labels(), blank=self.ruled_line, least_blanks=2)

    def equipment(self) -> Section:
        me = self.character
        table = Table(self.pen, self.width, [Field("", 1, BODY)] * 2)
        items = me.build.equipment if me else ()
        rows = [table.row(*items[start : start + 2]) for start in range(0, len(items), 2)]
        aside = f"Allowance {me.equipment_cbills:,} C-bills" if me and me.equipment_cbills else ""
        return Section("Equipment", rows, aside, blank=self.ruled_line, least_blanks=2)

    def lists(self) -> list[Section]:
        """Those that go wherever there is room."""
        me, pen = self.character, self.pen
        if me is None:
            return [Section("Modifiers and regiment rules", [], blank=self.ruled_line, least_blanks=3)]
        found = [
            Section(
                "Standing modifiers",
                bullets(pen, figures.standing_modifiers(me), self.width),
                "On the target; minus helps",
            ),
            Section("Regiment rules", bullets(pen, figures.regiment_rules(me), self.width)),
            Section("For the gamemaster", bullets(pen, figures.marks(me), self.width)),
        ]
        return [section for section in found if section.rows]

    def notes(self) -> Section:
        text = self.character.build.notes if self.character else ""
        rows = paragraph(self.pen, text, self.width, Ink(8.6)) if text else []
        return Section("Notes", rows, blank=self.ruled_line, least_blanks=1)
