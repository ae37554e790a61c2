"""The character sheet: a head with the figures used most, then two columns that carry over if they must."""

from dataclasses import replace
from itertools import product
from operator import mul

from muster.character import figures
from muster.character.kit.loadout import armour_of
from muster.character.model.character import Character
from muster.printing import masthead
from muster.printing.banners import banner_of, own_banner
from muster.printing.blocks import Blocks
from muster.printing.cells import draw_edge_pips
from muster.printing.document import Document
from muster.printing.fighting import target_in
from muster.printing.flow import GUTTER, PageColumn, Section, below, height_of, pour_pages
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, LABEL, Box, Ink, Pen
from muster.printing.service_record import service_record
from muster.printing.wording import (
    called,
    chief_skills,
    dotted,
    flags,
    initiative_roll,
    skill_titles,
    target_text,
    trade,
    trained_target,
)
from muster.rules.book import Rules
from muster.rules.schema import COLUMNS, DEFAULT_FACTION

_FIELD_HEIGHT = 21
_KEY_HEIGHT = 46
_HEAD_HEIGHT = masthead.HEIGHT + 3 * _FIELD_HEIGHT + 9 + _KEY_HEIGHT
_PORTRAIT = (100, 125)
_MOST_EDGE_PIPS = 8
# The height of a table's row, the gap above a heading, and the most blank lines that a section may ask for.
_SETTINGS = ((13.5, 7, 16), (13, 6, 0), (11.5, 3, 0))
Sides = tuple[list[Section], list[Section]]


def print_sheet(document: Document, rules: Rules, character: Character | None) -> None:
    pen, body = document.pen, document.body
    columns = [PageColumn(box) for box in below(body, body.y + _HEAD_HEIGHT).columns([1, 1], GUTTER)]
    left, right = _sides(pen, columns[0].box, rules, character)
    rest = [*columns[1].pour(right), *columns[0].pour(left)]

    # A section with nothing in it is only room for a pencil, and is not worth another page.
    pages = [("Record sheet", columns)]
    pages += [("Record sheet, continued", page) for page in _further(document, [each for each in rest if each.rows], 2)]
    if character and document.options.service_record:
        pages += [
            ("Service record", page) for page in _further(document, service_record(pen, body.width, character), 1)
        ]

    document.bookmark(figures.full_name(character) if character else "Blank sheet")
    for number, (kind, page) in enumerate(pages, 1):
        if number == 1:
            _head(document, rules, character)
        else:
            _masthead(pen, body, kind, rules, character)
        for column in page:
            column.draw(pen, fill=number == 1)
        document.end_page(number, len(pages))


def _sides(pen: Pen, column: Box, rules: Rules, character: Character | None) -> Sides:
    """The roomiest setting that fits on the page, or else the tightest."""
    for line, gap, most_blanks in _SETTINGS:
        blocks = Blocks(pen, column.width, rules, character, line)
        left = [blocks.attributes(), blocks.condition(), blocks.weapons(), blocks.armour()]
        right = [blocks.skills(), blocks.advantages()]
        loose = [*blocks.machine(), blocks.equipment(), *blocks.lists(), blocks.life()]
        sides = [
            [replace(section, gap=gap, least_blanks=min(section.least_blanks, most_blanks)) for section in each]
            for each in (left, right, loose)
        ]
        left, right = _balanced(*sides)
        if max(height_of(left), height_of(right)) <= column.height:
            break
    return left, right


def _balanced(left: list[Section], right: list[Section], loose: list[Section]) -> Sides:
    """Shares out the loose sections so that the longer side is as short as can be."""
    lead = sum(section.wanted_height for section in left) - sum(section.wanted_height for section in right)
    heights = [section.wanted_height for section in loose]
    signs = min(product((1, -1), repeat=len(loose)), key=lambda signs: abs(lead + sum(map(mul, signs, heights))))
    for section, sign in zip(loose, signs, strict=True):
        (left if sign > 0 else right).append(section)
    return left, right


def _further(document: Document, sections: list[Section], columns: int) -> list[list[PageColumn]]:
    return pour_pages(document, sections, masthead.HEIGHT + 2, columns)


def _masthead(pen: Pen, box: Box, kind: str, rules: Rules, character: Character | None) -> None:
    if character is None:
        masthead.masthead(pen, box, banner_of(rules.faction(DEFAULT_FACTION)), kind, "", "")
        pen.text("NAME, RANK AND CALLSIGN", box.x + 64, box.y + masthead.HEIGHT - 7, LABEL)
        return
    subtitle = dotted(character.rank, called(character))
    masthead.masthead(pen, box, own_banner(character), kind, character.build.name, subtitle, flags(character))


def _head(document: Document, rules: Rules, character: Character | None) -> None:
    pen, top = document.pen, document.body
    name = character.build.portrait if character else ""
    if portrait := name and document.options.portrait(name):
        frame = Box(top.right - _PORTRAIT[0], top.y, *_PORTRAIT)
        document.picture(portrait, frame.inset(2.4, 3))
        pen.panel(frame.inset(0.4, 0.4), 0.8, cut=3)
        top = top._replace(width=top.width - frame.width - 10)
    elif character and name:
        document.warnings.append(f"{character.build.name}'s portrait is missing. Choose it again in the wizard.")
    _masthead(pen, top, "Record sheet", rules, character)
    for line, fields in enumerate(_fields(character)):
        band = top.band(masthead.HEIGHT + 3 + line * _FIELD_HEIGHT, _FIELD_HEIGHT)
        for (label, _, value), cell in zip(fields, band.columns((share for _, share, _ in fields), 8), strict=True):
            pen.fit(label.upper(), cell.band(2, 7), LABEL)
            pen.fit(value, cell.band(9, _FIELD_HEIGHT - 9.5), BODY)
            pen.underline(cell)
    _key_figures(pen, document.body.band(_HEAD_HEIGHT - _KEY_HEIGHT, _KEY_HEIGHT), character)


def _fields(character: Character | None) -> list[list[tuple[str, float, str]]]:
    shares = [
        {"Regiment": 3.2, "Homeworld": 1.9, "Player": 1.9},
        {"School": 3.2, "Specialty": 1.9, "Race": 1.9},
        {"Priorities": 3.38, "Age": 0.7, "Gender": 1.13, "Height": 1.03, "Weight": 1.03},
    ]
    values: dict[str, str] = {}
    if character:
        build = character.build
        levels = {"'Mech" if key == "mech" else key.title(): getattr(build.priorities, key) for key in COLUMNS}
        values = {
            "Regiment": figures.unit_name(character),
            "Homeworld": build.homeworld,
            "Player": build.player,
            "School": figures.schooling(character),
            "Specialty": trade(character),
            "Race": build.race,
            "Priorities": ", ".join(f"{key} {'–' if level is None else level}" for key, level in levels.items()),
            "Age": "" if character.age is None else str(character.age),
            "Gender": build.gender.capitalize(),
            "Height": build.height,
            "Weight": build.weight,
        }
        if not character.faction.dcms and not character.posting.regiment:
            shares[0] = {"Unit": 3.2, "Homeworld": 1.9, "Player": 1.9}
    return [[(label, share, values.get(label, "")) for label, share in line.items()] for line in shares]


def _key_figures(pen: Pen, band: Box, character: Character | None) -> None:
    first, second, initiative, edge, points, cbills = band.inset(0.6).columns([1, 1, 1, 1, 1.15, 1.15], 6)
    skills = chief_skills(character) if character else ("Gunnery", "Piloting")
    title = LABEL._replace(size=6.8, colour=BLACK)
    for label, cell in zip(skill_titles(skills), (first, second), strict=True):
        pen.panel(cell, 1.2, ACCENT, cut=6)
        pen.fit(label.upper(), cell.band(3, 10).inset(5), title, "centre")
    for label, cell in {"Initiative": initiative, "Edge": edge, "Adventure Points": points, "C-bills": cbills}.items():
        pen.panel(cell, 0.6, BLACK, cut=6)
        pen.fit(label.upper(), cell.band(3, 10).inset(3), title, "centre")
    if character is None:
        return
    for skill, cell in zip(skills, (first, second), strict=True):
        pen.fit(target_text(trained_target(character, skill)), cell.band(12, 23), Ink(24, BOLD), "centre")
        pen.fit(_under_target(character, skill), cell.band(35, 9).inset(6), FAINT.sized(6.3), "centre")
    pen.fit(initiative_roll(character), initiative.band(12, 24).inset(4), Ink(16, BOLD), "centre")
    pen.fit(str(character.edge), edge.band(12, 22), Ink(20, BOLD), "centre")
    if character.edge <= _MOST_EDGE_PIPS:
        draw_edge_pips(pen, edge.x + edge.width / 2, edge.bottom - 7.5, character.edge)
    # These two change in play, so they are printed small, with room beside them.
    for amount, cell in ((character.adventure_points, points), (character.cbills, cbills)):
        pen.fit(f"{amount:,}", cell.band(14, 13).inset(6), Ink(11, BOLD))


def _under_target(character: Character, skill: str) -> str:
    if not character.level(skill):
        return "untrained"
    worn = target_in(armour_of(character), character, skill)
    if worn != character.target(skill):
        return f"{worn}+ in armour"
    return skill if "/" in skill else f"level {character.level(skill)}"
