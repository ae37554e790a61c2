"""The record sheet on screen: compact for a pane at the side, or in full."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content

from muster.character.model.character import Character
from muster.rules.machines.model import Mech
from muster.sheet.character import CharacterSheet, character_sheet
from muster.sheet.explanations import explain_all
from muster.text import joined, tallied, target_text
from muster.tui.kit.pane import Pane
from muster.tui.kit.text import (
    FAINT,
    HEADING,
    MUTED,
    WARNING,
    Painter,
    TextLine,
    gauge,
    hanging,
    labelled,
    listing,
    ruled,
    side_by_side,
    spread,
    stacked,
    styled,
)
from muster.tui.views.machine import machine_lines, mech_figures

_LEAST_COLUMN = 35
_GAP = 3
_DOT = styled(" · ", MUTED)


def _section(title: str, lines: list[TextLine], width: int, note: str = "") -> list[TextLine]:
    return [ruled(title, width, note), *lines] if lines else []


def _joined(*parts: object) -> Content:
    return _DOT.join(styled(part) for part in parts if part)


def _awaited(title: str, width: int) -> list[TextLine]:
    return [styled(f"{title.upper()} ", MUTED) + styled("┄" * (width - len(title) - 1), FAINT), ""]


def _name(sheet: CharacterSheet) -> Content:
    fate = sheet.fate and f"  {sheet.fate.upper()}"
    return Content.assemble((sheet.full_name, "bold"), (sheet.called and f" {sheet.called}", HEADING), (fate, WARNING))


def _calling(sheet: CharacterSheet) -> tuple[Content, str]:
    """What they are, and where they learnt it."""
    calling = _joined(
        sheet.foreign_faction, sheet.is_clan and sheet.race, sheet.role and sheet.role.name, sheet.specialty
    )
    return calling, sheet.schooling if sheet.is_trained else ""


def _attributes(sheet: CharacterSheet, width: int, *, saves: bool) -> list[TextLine]:
    targets = [labelled(name.title(), f"{target:>2}+") for name, target in sheet.characteristics.items()]
    targets.append(labelled("Edge", f"{sheet.edge:>2} "))
    gauges = [
        Content.assemble((f"{name.upper()} ", MUTED), (f"{value} ", "bold"), gauge(value, highest))
        for name, (value, _, highest) in sheet.attributes.items()
    ]
    longest = max(line.cell_length for line in gauges)
    lines: list[TextLine] = []
    for line, attribute, target in zip(gauges, sheet.attributes.values(), targets, strict=True):
        save = labelled(" save", f"{attribute.save:>2}+") if saves and width >= longest + 22 else ""
        lines.append(spread(line.truncate(longest, pad=True) + save, target, width))
    return _section("Attributes", lines, width)


def _skills(sheet: CharacterSheet, width: int, *, with_points: bool) -> list[TextLine]:
    skills = [skill for skill in sheet.skills if skill.level or with_points]
    is_hindered = any(skill.is_hindered for skill in skills)
    lines: list[TextLine] = []
    for skill in sorted(skills, key=lambda skill: -skill.level):
        points = f"{skill.points} SP  " if skill.points and with_points else ""
        right = Content.assemble((points, MUTED), f"{skill.level} ", (f"{skill.target:>3}+", "bold"))
        if is_hindered:
            right += styled(f"{target_text(skill.in_armour) if skill.is_hindered else '':>4}", WARNING)
        lines.append(spread(skill.name, right, width))
    return _section("Skills", lines, width, "level, roll, in armour" if is_hindered else "level, roll")


def _advantages(sheet: CharacterSheet, width: int) -> list[TextLine]:
    return _section("Advantages", [joined(*sheet.advantages)] if sheet.advantages else [], width)


def _described_advantages(sheet: CharacterSheet, width: int) -> list[TextLine]:
    lines: list[TextLine] = [styled(held) + styled(f" {about}", MUTED) for held, about in sheet.advantage_lines]
    return _section("Advantages", lines, width)


def _weapons(sheet: CharacterSheet, width: int) -> list[TextLine]:
    lines: list[TextLine] = []
    for weapon in sheet.weapons:
        rolls = "/".join(map(str, weapon.targets))
        right = Content.assemble((f"{weapon.damage} ", MUTED), (rolls and f"{rolls}+", "bold"))
        lines.append(spread(weapon.name, right, width))
    return _section("Weapons", lines, width, "damage, roll by range")


def _equipment(sheet: CharacterSheet, width: int) -> list[TextLine]:
    lines: list[TextLine] = [*filter(None, [", ".join(tallied(sheet.equipment))])]
    lines += [styled(line, MUTED) for line in sheet.protection.explanation]
    purses = {"C-bills": sheet.cbills, "For equipment": sheet.allowance}
    lines += [labelled(name, f"{amount:,}") for name, amount in purses.items() if amount]
    return _section("Equipment", lines, width)


def _condition(sheet: CharacterSheet, width: int) -> list[TextLine]:
    rule, boxes = sheet.rules.condition, sheet.boxes_a_row
    marks = ("■" * sheet.wounds.lethal + "▨" * sheet.wounds.bruise).ljust(sheet.all_boxes, "□")
    lines: list[TextLine] = []
    for row, (name, target) in enumerate(zip(rule.rows, rule.consciousness, strict=True)):
        track = styled(marks[row * boxes : (row + 1) * boxes], FAINT).highlight_regex("[■▨]+", style=HEADING)
        lines.append(spread(styled(f"{name:<9}", MUTED) + track, f"{target}+", width))
    lines.append(Content(" ").join(labelled(mode, pace.hexes) for mode, pace in sheet.movement.items()))
    if sheet.is_slowed:
        lines.append(styled(f"In armour: {'/'.join(str(pace.in_armour) for pace in sheet.movement.values())}", WARNING))
    lines += [styled(injury, WARNING) for injury in sheet.injuries]
    return _section("Condition", lines, width, "to stay conscious")


def _career(sheet: CharacterSheet, width: int) -> list[TextLine]:
    counts = {"Adventure Points": sheet.adventure_points, "Months served": sheet.months, "Kills": sheet.kills}
    return _section("Career", [spread(styled(name, MUTED), str(n), width) for name, n in counts.items() if n], width)


def compact_sheet(sheet: CharacterSheet, width: int, *, is_growing: bool = False) -> list[TextLine]:
    """A sheet that `is_growing` keeps a place for what is still to come."""
    machine: list[TextLine] = [styled(sheet.machine_name, "bold")] if sheet.machine else []
    if isinstance(sheet.machine, Mech):
        machine += [mech_figures(sheet.machine)[0], styled(sheet.machine.armament, MUTED)]
    elif sheet.machine and sheet.machine.summary:
        machine += [sheet.machine.summary, styled(sheet.machine.armament, MUTED)]
    carried = ", ".join(tallied([*(weapon.name for weapon in sheet.weapons), *sheet.equipment]))
    sections = {
        "Skills": _skills(sheet, width, with_points=False),
        "Advantages": _advantages(sheet, width),
        "Machine": _section("Machine", machine, width),
        "Kit": _section("Kit", [carried] if carried else [], width),
    }
    if is_growing:
        sections = {title: lines or _awaited(title, width) for title, lines in sections.items()}
    header: list[TextLine] = [_name(sheet), *(part for part in (*_calling(sheet), sheet.unit) if part)]
    if sheet.tags:
        header.append(styled(f"Tags: {', '.join(sheet.tags)}", MUTED))
    return stacked([header, _attributes(sheet, width, saves=False), *sections.values()])


def _header(sheet: CharacterSheet, width: int) -> Iterator[TextLine]:
    details = [*sheet.person, *sheet.tags, sheet.as_written and "as written"]
    yield _name(sheet)
    yield from filter(None, [_joined(*_calling(sheet), sheet.unit), _joined(*details).stylize(MUTED)])
    if sheet.wounds.boxes:
        yield styled(f"Wounded: {sheet.wounds.lethal} lethal, {sheet.wounds.bruise} bruise", WARNING)
    for mark in sheet.marks:
        yield from hanging(styled("! ", WARNING), styled(mark, WARNING), width)


def rules_not_in_force(sheet: CharacterSheet, width: int) -> list[TextLine]:
    return listing("Regiment rules not in force", sheet.rules_not_in_force, width)


def full_sheet(sheet: CharacterSheet, width: int) -> list[TextLine]:
    count = max(1, min(3, (width + _GAP) // (_LEAST_COLUMN + _GAP)))
    column = (width + _GAP) // count - _GAP
    body = [_attributes(sheet, column, saves=True), _condition(sheet, column)]
    mind = [_skills(sheet, column, with_points=True), _described_advantages(sheet, column), _career(sheet, column)]
    kit = [_weapons(sheet, column), _equipment(sheet, column)]
    columns = {1: [body + mind + kit], 2: [body + kit, mind], 3: [body, mind, kit]}[count]
    life: list[TextLine] = [
        part for part in (styled(sheet.story), styled(sheet.hook, "italic"), styled(sheet.notes)) if part
    ]
    pilot = ", ".join(f"{title} {target}+" for title, _, target in sheet.chief_skills if target is not None)
    return stacked(
        [
            _header(sheet, width),
            _section("The life so far", life, width),
            side_by_side([stacked(blocks) for blocks in columns], [column] * count, _GAP),
            _section(sheet.machine_name, machine_lines(sheet.machine, width) if sheet.machine else [], width, pilot),
            listing("To remember", [*sheet.standing_modifiers, *sheet.regiment_rules], width),
            rules_not_in_force(sheet, width),
        ]
    )


def formulas(character: Character, width: int) -> list[TextLine]:
    explained = [*explain_all(character), *(weapon.explanation for weapon in character_sheet(character).weapons)]
    return listing("Where every figure comes from", list(filter(None, explained)), width)


class SheetView(Pane):
    """A character's sheet on the screen. The full one takes the focus, to be scrolled."""

    BINDINGS = [Binding("f", "toggle_formulas", "Formulas", tooltip="Where every figure comes from, or the sheet")]

    def __init__(
        self, *, full: bool = False, is_growing: bool = False, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.can_focus = full
        self._layout_of_sheet = full_sheet if full else partial(compact_sheet, is_growing=is_growing)
        self._character: Character | None = None
        self._preface: Painter | None = None
        self.shows_formulas = False

    def show(self, character: Character | None, preface: Painter | None = None) -> None:
        """Show a sheet, under any `preface`."""
        self._character, self._preface = character, preface
        self.paint(self._lines)

    def _lines(self, width: int) -> list[TextLine]:
        if self._character is None:
            return []
        if self.shows_formulas:
            return formulas(self._character, width)
        preface = self._preface(width) if self._preface else ()
        return stacked([preface, self._layout_of_sheet(character_sheet(self._character), width)])

    def action_toggle_formulas(self) -> None:
        self.shows_formulas = not self.shows_formulas
        self.paint(self._lines)
        self.scroll_home(animate=False)
