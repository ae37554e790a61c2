"""Sections of measured rows, poured into columns and carried over to further pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from muster.printing.document import Document
from muster.printing.pen import (
    BLACK,
    HEADING,
    LABEL,
    LEADING,
    LEAST_SHRINK,
    NO_BREAK,
    SMALL,
    TIGHT_LEADING,
    Align,
    Box,
    Ink,
    Pen,
)

GUTTER = 16
_HEADING_HEIGHT = 15
_GAP = 8
_SHRINK = 0.96
_DESCENT = 0.27
_TALLEST_ROW = 300
_WIDEST_ASIDE = 0.7
_LONGEST_UNBROKEN = 32
_NOWHERE = Box(0, 0, 0, 0)


class Row(NamedTuple):
    height: float
    draw: Callable[[Box], None]


@dataclass(frozen=True)
class Section:
    title: str
    rows: Sequence[Row]
    aside: str = ""
    labels: Row | None = None
    """Column headings, repeated wherever the section goes on."""
    blank: Row | None = None
    """A line for a pencil. Spare room is filled with these, in proportion to `grow_weight`."""
    grow_weight: float = 1.0
    least_blanks: int = 0
    keep_together: bool = False
    gap: float = _GAP
    """Above its heading."""

    @property
    def overhead(self) -> float:
        return self.gap + _HEADING_HEIGHT + (self.labels.height if self.labels else 0)

    @cached_property
    def height(self) -> float:
        return self.overhead + height_of(self.rows)

    @property
    def wanted_height(self) -> float:
        return self.height + (self.blank.height * self.least_blanks if self.blank else 0)


@dataclass
class PageColumn:
    box: Box
    sections: list[Section] = field(default_factory=list)

    @property
    def room(self) -> float:
        return self.box.height - height_of(self.sections)

    def pour(self, waiting: Sequence[Section]) -> list[Section]:
        """Takes what fits, and returns the rest."""
        for index, section in enumerate(waiting):
            if section.height <= self.room:
                self.sections.append(section)
                continue
            room, count = self.room - section.overhead, 0
            while count < len(section.rows) and (room := room - section.rows[count].height) >= 0:
                count += 1
            if self.sections and (section.keep_together or count < 2):
                return list(waiting[index:])
            count = max(1, count)
            self.sections.append(replace(section, rows=section.rows[:count], blank=None))
            title = section.title.removesuffix(", continued") + ", continued"
            rest = [replace(section, title=title, rows=section.rows[count:])] if section.rows[count:] else []
            return [*rest, *waiting[index + 1 :]]
        return []

    def draw(self, pen: Pen, *, fill: bool) -> None:
        blanks = self._share_out_blanks(fill)
        # What the blank lines leave goes between the sections, so that both columns end level.
        spare = self.room
        for section, count in zip(self.sections, blanks, strict=True):
            spare -= section.blank.height * count if section.blank else 0
        slack = min(spare / max(1, len(self.sections) - 1), _GAP) if fill else 0
        y = self.box.y - slack
        for section, count in zip(self.sections, blanks, strict=True):
            rows = [_heading(pen, section), section.labels, *section.rows, *[section.blank] * count]
            y = stack(below(self.box, y + slack + section.gap), filter(None, rows)).y

    def _share_out_blanks(self, fill: bool) -> list[int]:
        """One at a time: first to those short of their least, and then to the hungriest."""
        counts, room = [0] * len(self.sections), self.room
        while takers := [
            (count >= section.least_blanks, (count + 1) / section.grow_weight, index, section.blank.height)
            for index, (section, count) in enumerate(zip(self.sections, counts, strict=True))
            if section.blank and section.blank.height <= room and (fill or count < section.least_blanks)
        ]:
            *_, index, height = min(takers)
            counts[index] += 1
            room -= height
        return counts


def _heading(pen: Pen, section: Section) -> Row:
    title, aside = section.title.upper(), section.aside.upper()

    def draw(box: Box) -> None:
        line = box.band(0, box.height - 2)
        pen.lozenge(line.x + 3, line.y + line.height / 2 - 0.5, 2.8)
        aside_width = min(pen.width(aside, LABEL) + 6, line.width * _WIDEST_ASIDE)
        pen.fit(title, Box(line.x + 10, line.y, line.width - 10 - aside_width, line.height - 1), HEADING)
        pen.fit(aside, Box(line.right - aside_width, line.y + 1, aside_width, line.height - 1), LABEL, "right")
        pen.underline(line, 0.8, BLACK)

    return Row(_HEADING_HEIGHT, lambda box: pen.repeated(("heading", title, aside), box, draw))


def height_of(parts: Iterable[Row | Section]) -> float:
    return sum(part.height for part in parts)


def stack(box: Box, rows: Iterable[Row]) -> Box:
    """Draws the rows from the top of the box, and returns what is left of it."""
    y = box.y
    for row in rows:
        row.draw(Box(box.x, y, box.width, row.height))
        y += row.height
    return below(box, y)


def scale_to_fit(box: Box, height_at: Callable[[float], float]) -> float:
    """The scale at which something fits a box. `height_at` measures it at a given width."""
    scale = 1.0
    while height_at(box.width / scale) * scale > box.height:
        scale *= _SHRINK
    return scale


def below(box: Box, y: float) -> Box:
    return Box(box.x, y, box.width, box.bottom - y)


def paragraph(pen: Pen, text: str, width: float, ink: Ink = SMALL, *, bullet: bool = False) -> list[Row]:
    """A row for each line, so that it can break across pages."""
    indent = 8 if bullet else 0
    lines = pen.wrap(text, ink, width - indent)

    def row(number: int, line: str) -> Row:
        def draw(box: Box) -> None:
            if bullet and number == 0:
                pen.lozenge(box.x + 2.5, box.bottom - ink.size * 0.55, 1.3, BLACK)
            pen.text(line, box.x + indent, box.bottom - ink.size * _DESCENT, ink)

        return Row(ink.size * LEADING + (0 if number else 2), draw)

    return [row(number, line) for number, line in enumerate(lines)]


def listing(pen: Pen, items: Iterable[str], width: float, ink: Ink = SMALL) -> list[Row]:
    """Lay out items with commas between them, and no short one broken across lines."""
    whole = [item.replace(" ", NO_BREAK) if len(item) < _LONGEST_UNBROKEN else item for item in items]
    return paragraph(pen, ", ".join(whole), width, ink) if whole else []


def hanging(pen: Pen, label: str, ink: Ink, indent: float, rows: Sequence[Row]) -> list[Row]:
    """Indent the lines of a paragraph in small print, and put a label before the first."""

    def moved(row: Row, text: str) -> Row:
        def draw(box: Box) -> None:
            pen.text(text, box.x, box.bottom - SMALL.size * _DESCENT, ink)
            row.draw(Box(box.x + indent, box.y, box.width - indent, box.height))

        return Row(row.height, draw)

    return [moved(row, "" if number else label) for number, row in enumerate(rows)]


def bullets(pen: Pen, texts: Sequence[str], width: float, ink: Ink = SMALL) -> list[Row]:
    return [row for text in texts for row in paragraph(pen, text, width, ink, bullet=True)]


class TableField(NamedTuple):
    """A column of a table."""

    label: str
    share: float
    ink: Ink
    align: Align = "left"


class Table:
    """A table whose rows grow as tall as their longest cell needs."""

    def __init__(
        self, pen: Pen, width: float, fields: Sequence[TableField], height: float = 14.5, gap: float = 4
    ) -> None:
        self._pen, self._fields, self._height = pen, fields, height
        self._cells = Box(0, 0, width, 0).columns((field.share for field in fields), gap)
        self._labels = [field.label for field in fields]
        self._key = (width, gap, *fields)

    def cell(self, label: str, row: Box = _NOWHERE) -> Box:
        return self._placed(self._cells[self._labels.index(label)], row)

    @staticmethod
    def _placed(cell: Box, row: Box) -> Box:
        return Box(row.x + cell.x, row.y, cell.width, row.height)

    def labels(self) -> Row:
        def draw(box: Box) -> None:
            for each, cell in zip(self._fields, self._cells, strict=True):
                self._pen.fit(each.label.upper(), self._placed(cell, box), LABEL, each.align)

        return Row(10, lambda box: self._pen.repeated(self._key, box, draw))

    def row(self, *texts: str, extra: Callable[[Box], None] | None = None, ruled: bool = True) -> Row:
        pen, height = self._pen, self._height
        for text, each, cell in zip(texts, self._fields, self._cells, strict=False):
            if text and pen.width(text, each.ink) * LEAST_SHRINK > cell.width:
                lines = len(pen.wrap(text, each.ink, cell.width))
                height = max(height, min(lines * each.ink.size * TIGHT_LEADING + 4, _TALLEST_ROW))

        def write(box: Box) -> None:
            for text, each, cell in zip(texts, self._fields, self._cells, strict=False):
                pen.fit(text, self._placed(cell, box), each.ink, each.align)
            if ruled:
                pen.underline(box)

        def draw(box: Box) -> None:
            pen.repeated((self._key, texts, ruled), box, write)
            if extra:
                extra(box)

        return Row(height, draw)


def pour_pages(document: Document, sections: Sequence[Section], top: float, columns: int) -> list[list[PageColumn]]:
    pages = []
    while sections:
        page = [PageColumn(box) for box in below(document.body, document.body.y + top).columns([1] * columns, GUTTER)]
        for column in page:
            sections = column.pour(sections)
        pages.append(page)
    return pages
