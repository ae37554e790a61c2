"""The character sheet: a head with the figures used most, then two columns that carry over if they must."""

from dataclasses import replace
from itertools import product
from operator import mul
from typing import NamedTuple

from muster.character import figures
from muster.character.model.character import Character
from muster.printing import masthead, sheet_head
from muster.printing.blocks import Blocks
from muster.printing.document import Document
from muster.printing.flow import GUTTER, PageColumn, Section, below, height_of, pour_pages
from muster.printing.pen import Box, Pen
from muster.printing.service_record import service_record
from muster.rules.book import Rules


class _Spacing(NamedTuple):
    row: float
    above_heading: float
    most_blanks: int
    """How many lines for a pencil a section may ask for."""


_SPACINGS = (_Spacing(13.5, 7, 16), _Spacing(13, 6, 0), _Spacing(11.5, 3, 0))
Sides = tuple[list[Section], list[Section]]


def print_sheet(
    document: Document, rules: Rules, character: Character | None, *, with_service_record: bool = False
) -> None:
    pen, body = document.pen, document.body
    first, second = map(PageColumn, below(body, body.y + sheet_head.HEIGHT).columns([1, 1], GUTTER))
    left, right = _sides(pen, first.box, rules, character)
    rest = [*second.pour(right), *first.pour(left)]

    # A section with nothing in it is only room for a pencil, and is not worth another page.
    pages = [("Record sheet", [first, second])]
    pages += [("Record sheet, continued", page) for page in _further(document, [each for each in rest if each.rows], 2)]
    if character and with_service_record:
        record = service_record(pen, body.width, character)
        pages += [("Service record", page) for page in _further(document, record, 1)]

    document.bookmark(figures.full_name(character) if character else "Blank sheet")
    for number, (kind, page) in enumerate(pages, 1):
        if number == 1:
            sheet_head.draw_head(document, rules, character)
        else:
            sheet_head.draw_masthead(pen, body, kind, rules, character)
        for column in page:
            column.draw(pen, fill=number == 1)
        document.end_page(number, len(pages))


def _sides(pen: Pen, column: Box, rules: Rules, character: Character | None) -> Sides:
    """The roomiest setting that fits on the page, or else the tightest."""
    for line, gap, most_blanks in _SPACINGS:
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
