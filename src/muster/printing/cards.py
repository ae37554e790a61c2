"""Pilot cards, eight to a page, with cut marks."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.kit.loadout import armour_of, weapons_of
from muster.character.model.character import Character
from muster.printing.cast import draw_name_plate, skill_target
from muster.printing.cells import panels
from muster.printing.document import Document
from muster.printing.fighting import WeaponRows, target_in
from muster.printing.flow import PageColumn, Row, height_of, listing, paragraph, scale_to_fit, stack
from muster.printing.fonts import BOLD
from muster.printing.machines.cockpit import draw_hits
from muster.printing.machines.suit_sheet import own_damage_track
from muster.printing.pen import ACCENT, BLACK, LABEL, SMALL, STRONG, Box, Ink, Pen
from muster.printing.style_reference import style_reference
from muster.printing.wording import (
    allegiance,
    called,
    chief_skills,
    dotted,
    initiative_roll,
    is_noncombatant,
    skill_titles,
    target_text,
    trade,
)
from muster.rules.describe import describe_weapons
from muster.styles.style import Style

_ACROSS, _DOWN = 2, 4
_MARK = 7
_BEST_SKILLS = 5
_HOOK, _NOTE = Ink(7.8, BOLD), Ink(7.8, BOLD, ACCENT)


def print_cards(document: Document, characters: Sequence[Character], style: Style) -> None:
    pen, body, per_page = document.pen, document.body, _ACROSS * _DOWN
    reference = style_reference(pen, body.width, style, len(characters))
    foot = height_of(reference)
    grid = Box(body.x, body.y, body.width, body.height - foot).inset(_MARK + 2, _MARK + 2)
    width, height = grid.width / _ACROSS, grid.height / _DOWN
    starts = range(0, len(characters), per_page)
    for number, start in enumerate(starts, 1):
        for index, character in enumerate(characters[start : start + per_page]):
            row, column = divmod(index, _ACROSS)
            _card(pen, Box(grid.x + column * width, grid.y + row * height, width, height).inset(4, 4), character, style)
        for x in (grid.x + column * width for column in range(_ACROSS + 1)):
            pen.line(x, grid.y - 2, x, grid.y - 2 - _MARK, 0.4, BLACK)
            pen.line(x, grid.bottom + 2, x, grid.bottom + 2 + _MARK, 0.4, BLACK)
        for y in (grid.y + row * height for row in range(_DOWN + 1)):
            pen.line(grid.x - 2, y, grid.x - 2 - _MARK, y, 0.4, BLACK)
            pen.line(grid.right + 2, y, grid.right + 2 + _MARK, y, 0.4, BLACK)
        PageColumn(Box(body.x, body.bottom - foot, body.width, foot), reference).draw(pen, fill=False)
        document.end_page(number, len(starts))


def _card(pen: Pen, frame: Box, character: Character, style: Style) -> None:
    pen.panel(frame, 0.8, BLACK, 8)
    card = frame.inset(9, 5)

    chief, protection = chief_skills(character), armour_of(character)
    is_gunner = any(skill.startswith("Gunnery/") for skill in chief)
    is_pilot = bool(character.mech) or (is_gunner and not is_noncombatant(character))
    others = [skill for skill in figures.best_skills(character) if skill not in chief][:_BEST_SKILLS]
    about = dotted(called(character), "" if is_pilot else trade(character), allegiance(character))

    def rows(width: float) -> list[Row]:
        found = [Row(29, lambda box: draw_name_plate(pen, box, character, about))]
        found += _pilot(pen, width, character, style) if is_pilot else _on_foot(pen, width, character)
        found += listing(pen, (skill_target(character, protection, skill) for skill in others), width)
        for text, ink in ((character.build.hook, _HOOK), (style.figures(character).note, _NOTE)):
            if text:
                found += paragraph(pen, text, width, ink)
        return found

    with pen.shrunk(card, scale_to_fit(card, lambda width: height_of(rows(width)))) as box:
        stack(box, rows(box.width))


def _pilot(pen: Pen, width: float, character: Character, style: Style) -> list[Row]:
    design, rules = character.mech or "", character.rules
    values = dict(zip(skill_titles(chief_skills(character)), style.figures(character).skills, strict=True))
    numbers = panels(pen, values | {"Edge": str(character.edge)}, 18, 38)
    worth = figures.battle_value(character)

    def draw_numbers(box: Box) -> None:
        skills, hits = box.columns([1.1, 1], 7)
        numbers.draw(skills)
        draw_hits(pen, hits.band(3, hits.height - 3), character)

    def draw_design(box: Box) -> None:
        name, value = box.band(3, box.height - 3).columns([4, 1])
        pen.fit(design or trade(character), name, Ink(11, BOLD))
        pen.fit("" if worth is None else f"BV {worth:,}", value, STRONG, "right")

    rows = [Row(numbers.height, draw_numbers), Row(16, draw_design)]
    if mech := rules.mechs.get(design):
        rows += paragraph(pen, f"{mech.tons} tons · move {style.movement(mech)} · armour {mech.armour}", width, SMALL)
        rows += paragraph(pen, describe_weapons(mech), width, SMALL)
        rows += _fuel(pen, style.fuel(mech))
    elif craft := rules.suits.get(design) or rules.ships.get(design):
        rows += own_damage_track(pen, design)
        chief_figures = ", ".join(f"{key} {value}" for key, value in list(craft.figures.items())[:6])
        rows += paragraph(pen, chief_figures or craft.about, width, SMALL)
    return [*rows, Row(3, pen.underline)]


def _fuel(pen: Pen, jumps: int) -> list[Row]:
    def draw(box: Box) -> None:
        pen.fit("JUMP FUEL", box, LABEL.sized(5.6))
        pen.squares(box.x + 38, box.y + 2, 6, jumps, (box.width - 46) / jumps)

    return [Row(10, draw)] if jumps else []


def _on_foot(pen: Pen, width: float, character: Character) -> list[Row]:
    protection, skills = armour_of(character), chief_skills(character)
    targets = [target_in(protection, character, skill) if character.level(skill) else None for skill in skills]
    values = dict(zip(skill_titles(skills), map(target_text, targets), strict=True))
    values |= {"Initiative": initiative_roll(character), "Edge": str(character.edge)}
    weapons = WeaponRows(pen, width, 11.5)
    rows = [weapons.row(weapon) for weapon in weapons_of(character)]
    return [panels(pen, values, 15, 34), *([weapons.labels, *rows] if rows else [])]
