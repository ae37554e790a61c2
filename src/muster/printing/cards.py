"""Pilot cards, eight to a page with cut marks, and stat blocks for personal combat, four to a page."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from muster.dice import BEST_OF_THREE
from muster.printing import fighting
from muster.printing.cells import panels, style_reference
from muster.printing.document import Document
from muster.printing.fighting import WeaponRows
from muster.printing.flow import PageColumn, Row, Section, hanging, height_of, listing, paragraph, scale_to_fit, stack
from muster.printing.fonts import BOLD
from muster.printing.machines.cockpit import draw_hits
from muster.printing.machines.suit_sheet import own_damage_track
from muster.printing.masthead import banner_of, print_pages, shared_banner
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, LABEL, SMALL, STRONG, Box, Ink, Pen
from muster.rules.machines.model import Machine
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS
from muster.sheet.character import CharacterSheet, SkillLine
from muster.styles.style import Style
from muster.text import dotted, joined, tallied

T = TypeVar("T")
_ACROSS, _DOWN = 2, 4
_MARK = 7
_BEST_SKILLS = 5
_HOOK, _NOTE = Ink(7.8, BOLD), Ink(7.8, BOLD, ACCENT)


def print_cards(document: Document, sheets: Sequence[CharacterSheet], style: Style) -> None:
    pen, body, per_page = document.pen, document.body, _ACROSS * _DOWN
    reference = style_reference(pen, body.width, style, len(sheets))
    foot = height_of(reference)
    grid = Box(body.x, body.y, body.width, body.height - foot).inset(_MARK + 2, _MARK + 2)
    width, height = grid.width / _ACROSS, grid.height / _DOWN
    starts = range(0, len(sheets), per_page)
    for number, start in enumerate(starts, 1):
        for index, sheet in enumerate(sheets[start : start + per_page]):
            row, column = divmod(index, _ACROSS)
            _card(pen, Box(grid.x + column * width, grid.y + row * height, width, height).inset(4, 4), sheet)
        for x in (grid.x + column * width for column in range(_ACROSS + 1)):
            pen.line(x, grid.y - 2, x, grid.y - 2 - _MARK, 0.4, BLACK)
            pen.line(x, grid.bottom + 2, x, grid.bottom + 2 + _MARK, 0.4, BLACK)
        for y in (grid.y + row * height for row in range(_DOWN + 1)):
            pen.line(grid.x - 2, y, grid.x - 2 - _MARK, y, 0.4, BLACK)
            pen.line(grid.right + 2, y, grid.right + 2 + _MARK, y, 0.4, BLACK)
        PageColumn(Box(body.x, body.bottom - foot, body.width, foot), reference).draw(pen, fill=False)
        document.end_page(number, len(starts))


def _card(pen: Pen, frame: Box, sheet: CharacterSheet) -> None:
    pen.panel(frame, 0.8, BLACK, 8)
    card = frame.inset(9, 5)

    chief = [each.line.name for each in sheet.chief_skills]
    is_gunner = any(skill.startswith("Gunnery/") for skill in chief)
    is_pilot = bool(sheet.machine) or (is_gunner and not sheet.is_noncombatant)
    others = [line for line in sheet.best_skills if line.name not in chief][:_BEST_SKILLS]
    about = dotted(sheet.called, "" if is_pilot else sheet.trade, sheet.allegiance)

    def rows(width: float) -> list[Row]:
        found = [Row(29, lambda box: draw_name_plate(pen, box, sheet, about))]
        found += _pilot(pen, width, sheet) if is_pilot else _on_foot(pen, width, sheet)
        found += listing(pen, map(skill_target, others), width)
        for text, ink in ((sheet.hook, _HOOK), (sheet.styled.note, _NOTE)):
            if text:
                found += paragraph(pen, text, width, ink)
        return found

    with pen.shrunk(card, scale_to_fit(card, lambda width: height_of(rows(width)))) as box:
        stack(box, rows(box.width))


def _pilot(pen: Pen, width: float, sheet: CharacterSheet) -> list[Row]:
    machine = sheet.machine
    skills = zip(sheet.chief_skills, sheet.styled.skills, strict=True)
    values = {title: text + "*" * line.is_gifted for (title, line, _), text in skills}
    numbers = panels(pen, values | {"Edge": str(sheet.edge)}, 18, 38)
    worth = sheet.battle_value

    def draw_numbers(box: Box) -> None:
        skills, hits = box.columns([1.1, 1], 7)
        numbers.draw(skills)
        draw_hits(pen, hits.band(3, hits.height - 3), sheet)

    def draw_design(box: Box) -> None:
        name, value = box.band(3, box.height - 3).columns([4, 1])
        pen.fit(sheet.machine_name or sheet.trade, name, Ink(11, BOLD))
        pen.fit("" if worth is None else f"BV {worth:,}", value, STRONG, "right")

    rows = [Row(numbers.height, draw_numbers), Row(16, draw_design)]
    if machine:
        rows += own_damage_track(pen, machine)
        armour = machine.chief_figures.get("Armour") if machine.tons else ""
        facts = dotted(machine.weight, machine.move and f"move {sheet.styled.movement}", armour and f"armour {armour}")
        labelled = ", ".join(_protection(machine))
        for text in filter(None, (facts, machine.armament, labelled or machine.about)):
            rows += paragraph(pen, text, width, SMALL)
        rows += _fuel(pen, sheet.styled.fuel)
    for line in sheet.lucky_rolls(each.title for each in sheet.chief_skills):
        rows += paragraph(pen, f"* {line}", width, SMALL)
    return [*rows, Row(3, pen.underline)]


def _protection(machine: Machine) -> list[str]:
    """The first of a suit's figures for MechWarrior, which are what it absorbs and how it moves."""
    return [f"{label} {figure}" for label, figure in list(machine.figures.items())[:6]]


def _fuel(pen: Pen, jumps: int) -> list[Row]:
    def draw(box: Box) -> None:
        pen.fit("JUMP FUEL", box, LABEL.sized(5.6))
        pen.squares(box.x + 38, box.y + 2, 6, jumps, (box.width - 46) / jumps)

    return [Row(10, draw)] if jumps else []


def _on_foot(pen: Pen, width: float, sheet: CharacterSheet) -> list[Row]:
    values = {title: _both_targets(line) if line.level else "–" for title, line, _ in sheet.chief_skills}
    values |= {"Initiative": sheet.initiative_roll, "Edge": str(sheet.edge)}
    weapons = WeaponRows(pen, width, 11.5)
    rows = [weapons.row(weapon) for weapon in sheet.weapons]
    return [panels(pen, values, 15, 34), *([weapons.labels, *rows] if rows else [])]


_BLOCKS_ACROSS, _BLOCKS_DOWN = 2, 2
_GUTTER = 8
_LINE = 11.5
_MOST_NOTES = 280
_LABEL_WIDTH = 46
_SPACE = Row(3, lambda box: None)


def in_quarters(document: Document, items: Sequence[T]) -> Iterator[tuple[Box, T]]:
    """Give each item a quarter of a page, and end each page once its items are drawn."""
    body = document.body.inset(0.5, 0.5)
    height = (body.height - _GUTTER * (_BLOCKS_DOWN - 1) - 2) / _BLOCKS_DOWN
    places = product(range(_BLOCKS_DOWN), body.columns([1] * _BLOCKS_ACROSS, _GUTTER))
    frames = [column.band(row * (height + _GUTTER), height) for row, column in places]
    starts = range(0, len(items), len(frames))
    for number, start in enumerate(starts, 1):
        yield from zip(frames, items[start:], strict=False)
        document.end_page(number, len(starts))


def excerpt(notes: str) -> str:
    """As much of someone's notes as fits beside their figures."""
    return notes if len(notes) <= _MOST_NOTES else f"{notes[:_MOST_NOTES].rstrip()}…"


def _on_card(notes: str) -> str:
    return excerpt(" / ".join(filter(None, notes.splitlines())))


def print_cast(document: Document, sheets: Sequence[CharacterSheet]) -> None:
    """Print stat blocks, and then in full any notes that are too long for theirs."""
    for frame, sheet in in_quarters(document, sheets):
        document.bookmark(sheet.full_name)
        _draw_block(document.pen, frame, sheet)
    if wordy := [sheet for sheet in sheets if len(_on_card(sheet.notes)) > _MOST_NOTES]:
        width = document.body.width
        sections = [Section(sheet.full_name, paragraph(document.pen, sheet.notes, width, BODY)) for sheet in wordy]
        document.bookmark("Notes on the cast")
        print_pages(document, shared_banner(wordy), "Cast", "Notes", "Those that are too long for a card", sections)


def draw_name_plate(pen: Pen, box: Box, sheet: CharacterSheet, about: str) -> None:
    """Draw the head of a stat block or a card."""
    banner_of(sheet.faction).hoist(pen, box.x + 11.5, box.y + box.height / 2 - 1, 11.5)
    marks, mark_ink = sheet.flags, Ink(7, BOLD, ACCENT, 0.5)
    room = min(pen.width(marks, mark_ink) + 4, 80) if marks else 0
    title = Box(box.x + 29, box.y, box.width - 29, box.height * 0.6)
    pen.fit(sheet.full_name, title._replace(width=title.width - room), Ink(14, BOLD))
    pen.fit(marks, title._replace(x=title.right - room, width=room), mark_ink, "right")
    pen.fit(about, title.band(title.height, box.height * 0.34), FAINT)
    pen.underline(box, 0.8, ACCENT)


def _draw_block(pen: Pen, frame: Box, sheet: CharacterSheet) -> None:
    pen.panel(frame, 0.8, BLACK, 8)
    inside = frame.inset(7, 5)
    scale = scale_to_fit(inside, lambda width: height_of(_rows(pen, width, sheet)))
    with pen.shrunk(inside, scale) as box:
        spare = stack(box, _rows(pen, box.width, sheet))
        stack(spare, [Row(13, pen.underline)] * int((spare.height - 4) / 13))


def _both_targets(line: SkillLine) -> str:
    return f"{line.target}+ ({line.in_armour}+ in armour)" if line.is_hindered else f"{line.target}+"


def skill_target(line: SkillLine) -> str:
    return joined(line.name, _both_targets(line), line.is_gifted and f"({BEST_OF_THREE})", by=" ")


def _reminders(sheet: CharacterSheet) -> list[str]:
    lines = list(sheet.roll_modifiers)
    if sheet.consciousness_throw == BEST_OF_THREE:
        lines.append(f"Consciousness roll: {BEST_OF_THREE}.")
    return lines + [f"Injured: {injury}." for injury in sheet.injuries]


def _rows(pen: Pen, width: float, sheet: CharacterSheet) -> list[Row]:
    age = sheet.detail("age") and f"age {sheet.detail('age')}"
    about = dotted(sheet.called, sheet.trade, sheet.allegiance, age)
    rows = [Row(29, lambda box: draw_name_plate(pen, box, sheet, about))]
    if sheet.hook:
        rows += paragraph(pen, sheet.hook, width, Ink(8.4, BOLD))
    if sheet.notes:
        lines = paragraph(pen, _on_card(sheet.notes), width - _LABEL_WIDTH)
        rows += hanging(pen, "NOTES", LABEL._replace(colour=ACCENT), _LABEL_WIDTH, lines)

    scores = {name.upper(): str(sheet.attributes[name]) for name in ATTRIBUTES}
    targets = {name.title(): f"{sheet.characteristics[name]}+" for name in CHARACTERISTICS}
    rows.append(panels(pen, scores | {"Edge": str(sheet.edge)}, 9.6, 24))
    rows.append(panels(pen, {"Initiative": sheet.initiative_roll} | targets, 9.6, 24))

    lists = {
        "Skills": [skill_target(line) for line in sheet.skills if line.level],
        "Movement": [f"{mode} {value}" for mode, value in sheet.movement.items()],
        "Advantages": sheet.advantages,
        "Machine": [sheet.machine.name, *_protection(sheet.machine)] if sheet.machine else [],
        "Gear": tallied(sheet.equipment),
        "Remember": [" ".join(reminders)] if (reminders := _reminders(sheet)) else [],
    }
    for label, items in lists.items():
        rows += hanging(pen, label.upper(), LABEL, _LABEL_WIDTH, listing(pen, items, width - _LABEL_WIDTH))

    weapons = fighting.WeaponRows(pen, width, _LINE)
    rows += [_SPACE, weapons.labels, *map(weapons.row, [*sheet.weapons, sheet.unarmed])]
    rows += [_SPACE, *fighting.armour_rows(pen, width, sheet, line=9.5)]
    rows += [_SPACE, *fighting.condition_monitor(pen, width, sheet.rules, sheet, _LINE)]
    return rows
