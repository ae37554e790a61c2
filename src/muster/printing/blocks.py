"""The sections of a character sheet. Without a character, each is blank, for a pencil."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.career.prices import improvement_price
from muster.character.kit.loadout import Protection, armour_of, equipment_of, tallied, weapons_of
from muster.character.model.character import Character
from muster.dice import BEST_OF_THREE
from muster.printing import fighting
from muster.printing.cells import figure_line, panels
from muster.printing.flow import Row, Section, Table, TableField, bullets, listing, paragraph
from muster.printing.fonts import BOLD
from muster.printing.machines.suit_sheet import craft_figures, own_damage_track
from muster.printing.pen import ACCENT, BODY, FAINT, SMALL, STRONG, Box, Ink, Pen
from muster.printing.wording import dotted, regiment_rules
from muster.rules.book import Rules
from muster.rules.describe import counted, describe_weapons, weapon_notes
from muster.rules.models import Craft, Mech
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS

_MOST_TALLY_BOXES = 10
_MECH_FIGURES = ("Tons", "Walk", "Run", "Jump", "Armour", "Sinks", "BV")
_PROSE = Ink(8.4)
_SKILL = (
    TableField("Skill", 100, BODY),
    TableField("Char.", 19, FAINT),
    TableField("Level", 34, Ink(9.6, BOLD), "centre"),
)
_IN_ARMOUR, _NO_ARMOUR = TableField("Armour", 28, STRONG._replace(colour=ACCENT), "centre"), TableField("", 4, BODY)
_SKILL_POINTS = (TableField("Skill Points", 60, FAINT), TableField("", 10, FAINT, "right"))


class Blocks:
    """`line` is the height of a table's row, and the rest is as roomy as that."""

    def __init__(self, pen: Pen, width: float, rules: Rules, character: Character | None, line: float) -> None:
        self.pen, self.width, self.rules, self.character, self.line = pen, width, rules, character, line
        self.protection = armour_of(character) if character else Protection({})
        self.ruled_line = Row(line, pen.underline)

    def attributes(self) -> Section:
        character = self.character
        scores, targets = dict.fromkeys(map(str, ATTRIBUTES), ""), dict.fromkeys(map(str, CHARACTERISTICS), "")
        moves = dict.fromkeys(("Walk", "Run", "Sprint", "Evade"), "")
        if character:
            scores = {name: f"{character.attributes[name]} ({character.saves[name]}+)" for name in ATTRIBUTES}
            targets = {name: f"{character.characteristic(name)}+" for name in CHARACTERISTICS}
            moves = {mode: str(value) for mode, value in figures.movement(character).items()}
        height = self.line + 16
        rows = [panels(self.pen, scores, 12.5, height), panels(self.pen, targets, 12.5, height)]
        rows.append(figure_line(self.pen, moves))
        return Section("Attributes", rows, f"Saves: {self.rules.saving_throw}", keep_together=True)

    def condition(self) -> Section:
        character = self.character
        labels, *rows = fighting.condition_monitor(self.pen, self.width, self.rules, character, self.line + 0.5)
        notes = ["Use 2 × BLD boxes in each row."]
        if character:
            notes = [f"Consciousness roll: {character.consciousness_throw}."]
            notes += [f"Injured: {injury}." for injury in character.injuries]
        rows += paragraph(self.pen, " ".join(notes), self.width, FAINT)
        return Section("Condition", rows, fighting.WOUND_KEY, labels)

    def armour(self) -> Section:
        labels, *rows = fighting.armour_rows(self.pen, self.width, self.character, self.protection, self.line - 1.5)
        return Section("Armour", rows, "Damage threshold, and what is absorbed", labels, keep_together=True)

    def weapons(self) -> Section:
        table = fighting.WeaponRows(self.pen, self.width, self.line)
        rows = [table.row(weapon) for weapon in weapons_of(self.character)] if self.character else []
        aside = "Hexes and target; tick off shots"
        return Section("Weapons", rows, aside, table.labels, self.ruled_line, 0.5, least_blanks=1 if rows else 5)

    def skills(self) -> Section:
        character, pen = self.character, self.pen
        is_hindered = self.protection.physical or self.protection.athletic
        fields = [*_SKILL, _IN_ARMOUR if is_hindered else _NO_ARMOUR, *_SKILL_POINTS]
        table = Table(pen, self.width, fields, self.line, gap=2)
        price = improvement_price(character, "", 1).skill_points if character else self.rules.advancement.skill_points
        tally = min(max(1, price), _MOST_TALLY_BOXES)

        def row(texts: Sequence[str] = (), points: int = 0) -> Row:
            def boxes(box: Box) -> None:
                cell = table.cell("Skill Points", box)
                step = cell.width / _MOST_TALLY_BOXES
                pen.squares(cell.x, box.y + (box.height - step) / 2, step, tally, step, stroked=points)

            return table.row(*texts, extra=boxes)

        rows, aside = [], "2D6; untrained, lowest two of 3D6"
        if character:
            skills = figures.skills_on_record(character)
            rows = [row(self._skill(character, skill), character.skill_points.get(skill, 0)) for skill in skills]
            if BEST_OF_THREE in map(character.throw, skills):
                aside = f"* {BEST_OF_THREE}"
        return Section("Skills", rows, aside, table.labels(), row(), appetite=3, least_blanks=5 if rows else 16)

    def _skill(self, character: Character, skill: str) -> list[str]:
        target, worn = character.target(skill), fighting.target_in(self.protection, character, skill)
        return [
            f"{skill} *" if character.throw(skill) == BEST_OF_THREE else skill,
            character.characteristic_of(skill)[:3].title(),
            f"{character.level(skill)} ({target}+)",
            "" if worn == target else f"{worn}+",
            "",
            str(character.skill_points.get(skill) or ""),
        ]

    def advantages(self) -> Section:
        character, rows, aside = self.character, [], ""
        if character:
            rows += listing(self.pen, map(str, character.advantages), self.width, BODY)
        if character and character.budgets.get("advantages"):
            aside = f"{counted(character.budgets['advantages'], 'point')}, {character.unspent('advantages')} left"
        if character and character.spending["advantages"]:
            spent = ", ".join(f"{part.amount} on {part.origin}" for part in character.spending["advantages"])
            rows += paragraph(self.pen, f"Points spent: {spent}.", self.width, FAINT)
        return Section("Advantages", rows, aside, blank=self.ruled_line, appetite=0.2, least_blanks=0 if rows else 1)

    def machine(self) -> list[Section]:
        """No section for someone who has no machine and no claim to one."""
        character, pen = self.character, self.pen
        blanks = figure_line(pen, dict.fromkeys(_MECH_FIGURES, ""))
        if character is None:
            return [Section("Machine", [self.ruled_line, blanks], blank=self.ruled_line, least_blanks=2)]
        design = character.mech or ""
        name = Row(17, lambda box: pen.fit(design, box.band(2, 15), Ink(12.5, BOLD)))
        aside = dotted(
            character.weight_class, f"rating {character.equipment_rating}" if character.faction.is_rated else ""
        )
        machine = self.rules.machine(design)
        if isinstance(machine, Mech):
            return [Section("BattleMech", [name, *self._mech(character, machine)], aside, keep_together=True)]
        if isinstance(machine, Craft):
            rows = [name, *own_damage_track(pen, design), *craft_figures(pen, machine)]
            rows += bullets(pen, machine.notes, self.width)
            return [Section("Battlesuit" if design in self.rules.suits else "Posting", rows, aside)]
        if design:
            return [Section("Machine", [name, blanks], aside, blank=self.ruled_line, least_blanks=2)]
        if character.weight_class and not character.build.role:
            return [Section("Machine", [], aside, blank=self.ruled_line, appetite=0.2, least_blanks=1)]
        return []

    def _mech(self, pilot: Character, mech: Mech) -> list[Row]:
        sinks = f"{mech.heat_sinks} ({2 * mech.heat_sinks})" if mech.double_heat_sinks else mech.heat_sinks
        worth = figures.battle_value(pilot)
        values = (mech.tons, *mech.move, mech.armour, sinks, "" if worth is None else f"{worth:,}")
        rows = [figure_line(self.pen, dict(zip(_MECH_FIGURES, map(str, values), strict=True)))]
        rows += paragraph(self.pen, dotted(describe_weapons(mech), ", ".join(mech.equipment)), self.width, _PROSE)
        return rows + bullets(self.pen, weapon_notes(mech, self.rules), self.width, FAINT)

    def equipment(self) -> Section:
        character = self.character
        items = tallied(equipment_of(character)) if character else []
        rows = listing(self.pen, items, self.width, _PROSE)
        aside = f"Allowance {character.equipment_cbills:,} C-bills" if character and character.equipment_cbills else ""
        return Section("Equipment", rows, aside, blank=self.ruled_line, least_blanks=1 if items else 2)

    def lists(self) -> list[Section]:
        character, pen = self.character, self.pen
        if character is None:
            return [Section("Modifiers and regiment rules", [], blank=self.ruled_line, least_blanks=3)]
        modifiers = bullets(pen, figures.standing_modifiers(character), self.width)
        found = [
            Section("Standing modifiers", modifiers, "On the target; minus helps"),
            Section("Regiment rules", bullets(pen, regiment_rules(character), self.width)),
            Section("For the gamemaster", bullets(pen, figures.marks(character), self.width)),
        ]
        return [section for section in found if section.rows]

    def life(self) -> Section:
        """The line to play them by, the story and the notes."""
        title, rows = "Notes", []
        if self.character:
            build = self.character.build
            texts = ((build.hook, _PROSE._replace(weight=BOLD)), (build.story, _PROSE), (build.notes, SMALL))
            rows = [row for text, ink in texts if text for row in paragraph(self.pen, text, self.width, ink)]
            if build.story or build.hook:
                title = "Life and notes"
        return Section(title, rows, blank=self.ruled_line, least_blanks=1)
