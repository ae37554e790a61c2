"""Stat blocks for personal combat and conversation, four to a page."""

from collections.abc import Sequence
from itertools import product

from muster.character import figures
from muster.character.kit.loadout import Protection, armour_of, equipment_of, ready_weapon, tallied, weapons_of
from muster.character.model.character import Character
from muster.dice import BEST_OF_THREE
from muster.printing import fighting
from muster.printing.banners import banner_of
from muster.printing.cells import panels
from muster.printing.document import Document
from muster.printing.flow import Row, height_of, listing, paragraph, scale_to_fit, stack
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, FAINT, Box, Ink, Pen
from muster.printing.wording import allegiance, called, dotted, flags, initiative_roll, trade
from muster.rules.describe import describe_term
from muster.rules.equipment import Weapon
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS
from muster.rules.terms import Modifier

_ACROSS, _DOWN = 2, 2
_GUTTER = 8
_LINE = 11.5
_MINOR = FAINT.sized(7.2)
_SPACE = Row(3, lambda box: None)


def print_cast(document: Document, characters: Sequence[Character]) -> None:
    pen, body = document.pen, document.body.inset(0.5, 0.5)
    height = (body.height - _GUTTER * (_DOWN - 1) - 2) / _DOWN
    places = product(range(_DOWN), body.columns([1] * _ACROSS, _GUTTER))
    frames = [column.band(row * (height + _GUTTER), height) for row, column in places]
    starts = range(0, len(characters), len(frames))
    for number, start in enumerate(starts, 1):
        for frame, character in zip(frames, characters[start:], strict=False):
            document.bookmark(figures.full_name(character))
            _draw_block(pen, frame, character)
        document.end_page(number, len(starts))


def draw_name_plate(pen: Pen, box: Box, character: Character, about: str) -> None:
    """The head of a stat block or a card."""
    banner_of(character.faction).hoist(pen, box.x + 11.5, box.y + box.height / 2 - 1, 11.5)
    marks, mark_ink = flags(character), Ink(7, BOLD, ACCENT, 0.5)
    room = min(pen.width(marks, mark_ink) + 4, 80) if marks else 0
    title = Box(box.x + 29, box.y, box.width - 29, box.height * 0.6)
    pen.fit(figures.full_name(character), title._replace(width=title.width - room), Ink(14, BOLD))
    pen.fit(marks, title._replace(x=title.right - room, width=room), mark_ink, "right")
    pen.fit(about, title.band(title.height, box.height * 0.34), FAINT)
    pen.underline(box, 0.8, ACCENT)


def _draw_block(pen: Pen, frame: Box, character: Character) -> None:
    pen.panel(frame, 0.8, BLACK, 8)
    inside = frame.inset(7, 5)
    scale = scale_to_fit(inside, lambda width: height_of(_rows(pen, width, character)))
    with pen.shrunk(inside, scale) as box:
        spare = stack(box, _rows(pen, box.width, character))
        stack(spare, [Row(13, pen.underline)] * int((spare.height - 4) / 13))


def skill_target(character: Character, protection: Protection, skill: str) -> str:
    text = f"{skill} {fighting.target_in(protection, character, skill)}+"
    return f"{text} ({BEST_OF_THREE})" if character.throw(skill) == BEST_OF_THREE else text


def _reminders(character: Character) -> list[str]:
    lines = [describe_term(term, character.rules) for _, term in character.having(Modifier)]
    if character.consciousness_throw == BEST_OF_THREE:
        lines.append(f"Consciousness roll: {BEST_OF_THREE}.")
    return lines + [f"Injured: {injury}." for injury in character.injuries]


def _rows(pen: Pen, width: float, character: Character) -> list[Row]:
    build, rules, protection = character.build, character.rules, armour_of(character)
    age = f"age {character.age}" if character.age else ""
    about = dotted(called(character), trade(character), allegiance(character), age)
    rows = [Row(29, lambda box: draw_name_plate(pen, box, character, about))]
    if build.hook:
        rows += paragraph(pen, build.hook, width, Ink(8.4, BOLD))

    scores = {name.upper(): f"{character.attributes[name]} ({character.saves[name]}+)" for name in ATTRIBUTES}
    targets = {name.title(): f"{character.characteristic(name)}+" for name in CHARACTERISTICS}
    rows.append(panels(pen, scores | {"Edge": str(character.edge)}, 9.6, 24))
    rows.append(panels(pen, {"Initiative": initiative_roll(character)} | targets, 9.6, 24))

    rows += listing(pen, (skill_target(character, protection, skill) for skill in sorted(character.levels)), width)
    moves = [f"{mode} {value}" for mode, value in figures.movement(character).items()]
    held = [*map(str, character.advantages), *filter(None, [character.mech]), *tallied(equipment_of(character))]
    rows += listing(pen, [*moves, *held], width, _MINOR)
    if reminders := _reminders(character):
        rows += paragraph(pen, " ".join(reminders), width, _MINOR)

    weapons = fighting.WeaponRows(pen, width, _LINE)
    unarmed = ready_weapon(character, "Unarmed", Weapon(source="", skill="Unarmed Combat"), protection)
    rows += [_SPACE, weapons.labels, *map(weapons.row, [*weapons_of(character), unarmed])]
    rows += [_SPACE, *fighting.armour_rows(pen, width, character, protection, line=9.5)]
    rows += [_SPACE, *fighting.condition_monitor(pen, width, rules, character, _LINE)]
    return rows
