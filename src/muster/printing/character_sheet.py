"""The character sheet: a head with the figures used most, then two columns that carry over if they must."""

from dataclasses import replace
from itertools import product
from operator import mul
from typing import NamedTuple

from muster.printing import masthead, sheet_head
from muster.printing.blocks import Blocks
from muster.printing.document import Document
from muster.printing.flow import GUTTER, PageColumn, Section, Table, TableField, below, bullets, height_of, pour_pages
from muster.printing.pen import BODY, SMALL, STRONG, Box, Ink, Pen
from muster.rules.book import Rules
from muster.sheet.character import CharacterSheet
from muster.sheet.explanations import Rows, ServiceRecord


class _Spacing(NamedTuple):
    row: float
    above_heading: float
    most_blanks: int
    """How many lines for a pencil a section may ask for."""


_SPACINGS = (_Spacing(13.5, 7, 16), _Spacing(13, 6, 0), _Spacing(11.5, 3, 0))
Sides = tuple[list[Section], list[Section]]


def print_sheet(document: Document, rules: Rules, sheet: CharacterSheet | None) -> None:
    pen, body = document.pen, document.body
    first, second = map(PageColumn, below(body, body.y + sheet_head.HEIGHT).columns([1, 1], GUTTER))
    left, right = _sides(pen, first.box, rules, sheet)
    rest = [*second.pour(right), *first.pour(left)]

    # A section with nothing in it is only room for a pencil, and is not worth another page.
    pages = [("Record sheet", [first, second])]
    pages += [("Record sheet, continued", page) for page in _further(document, [each for each in rest if each.rows], 2)]
    if sheet and sheet.service_record:
        record = _service_record(pen, body.width, sheet.service_record)
        pages += [("Service record", page) for page in _further(document, record, 1)]

    document.bookmark(sheet.full_name if sheet else "Blank sheet")
    for number, (kind, page) in enumerate(pages, 1):
        if number == 1:
            sheet_head.draw_head(document, rules, sheet)
        else:
            sheet_head.draw_masthead(pen, body, kind, rules, sheet)
        for column in page:
            column.draw(pen, fill=number == 1)
        document.end_page(number, len(pages))


def _sides(pen: Pen, column: Box, rules: Rules, sheet: CharacterSheet | None) -> Sides:
    """The roomiest setting that fits on the page, or else the tightest."""
    for line, gap, most_blanks in _SPACINGS:
        blocks = Blocks(pen, column.width, rules, sheet, line)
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


def _service_record(pen: Pen, width: float, record: ServiceRecord) -> list[Section]:
    def section(
        title: str, columns: dict[str, tuple[float, Ink]], rows: Rows, aside: str = "", line: float = 13
    ) -> Section:
        table = Table(pen, width, [TableField(label, *column) for label, column in columns.items()], line)
        return Section(title, [table.row(*row) for row in rows], aside, table.labels())

    applications = {"School": (4, BODY), "MOS": (3, BODY), "Dice": (1.2, STRONG), "Outcome": (3, BODY)}
    rolls = {"Roll": (7.1, BODY), "Dice": (1.2, STRONG), "Target then": (1.5, BODY), "How": (1.4, BODY)}
    skills = {"Skill": (4, BODY), "Level": (1.2, STRONG), "From": (6, BODY)}
    career = {"No.": (0.5, SMALL), "Date": (1.2, SMALL), "Entry": (9.5, SMALL)}
    creation = [
        section("Applications", applications, record.applications or [("None",)], record.package),
        section("Ledger of rolls", rolls, record.rolls or [("None on record",)], "In order, undone or not"),
    ]
    return [
        *([] if record.as_written else creation),
        section("Where the skills came from", skills, record.skills),
        Section("Accounts", bullets(pen, record.accounts, width)),
        section("Career log", career, record.career or [("", "", "No entries yet")], line=11.5),
    ]
