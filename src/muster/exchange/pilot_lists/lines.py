"""A table's rows under their headings: which can be read, and which unit each is in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from muster.exchange.pilot_lists.headings import Columns, Heading, columns_of, lacking
from muster.exchange.pilot_lists.pilots import MOST_PILOTS, PilotList, mention_few, one_line, quoted
from muster.exchange.pilot_lists.rows import IS_A_DATE, Row

UNITS = (Heading.FORCE, Heading.BATTALION, Heading.COMPANY, Heading.LANCE)


@dataclass
class Line:
    """What one row says in the columns that are read."""

    number: int
    cells: defaultdict[Heading, str]
    flaws: dict[Heading, str]
    first_cell: str
    refusal: str
    """Why the row as a whole is not read, if it is not."""

    @property
    def has_skills(self) -> bool:
        given = (self.cells[each] for each in (Heading.GUNNERY, Heading.GUNNERY_FIRST, Heading.PILOTING_FIRST))
        return not self.refusal and any(text[:1].isdecimal() for text in given)


def lines_under(header: Row, rows: Iterable[Row], listing: PilotList, sheet: str) -> list[Line]:
    """Remarks on the columns that are not read, and on units' names that are taken from the row above."""
    first_columns = columns = columns_of(header.cells)
    width, used, lines, pilots = header.width, set(header.cells), [], 0
    for row in rows:
        used |= {column for column in row.cells if column < width}
        line = _line(row, columns, width)
        if not line.has_skills and not lacking(again := columns_of(row.cells)):  # Each lance may have its own header.
            columns, width = again, row.width
            continue
        lines.append(line)
        pilots += line.has_skills
        if pilots > MOST_PILOTS:
            raise listing.too_many()
    unread = sorted(used - set(first_columns.values()))
    if names := [quoted(one_line(header.cells[at])) if at in header.cells else f"column {at + 1}" for at in unread]:
        listing.remark(f"{sheet}row {header.number}", f"Columns that are not read: {mention_few(names)}.")
    # Muster's own table fills every cell of those who are in a force.
    if Heading.LETHAL not in columns and (filled := sorted(set(_fill_down(lines)))):
        where = f"{sheet}{'row' if len(filled) == 1 else 'rows'} {mention_few(filled)}"
        listing.remark(where, "A unit's name that is left empty is taken from the row above. Write - for none.")
    return lines


def _line(row: Row, columns: Columns, width: int) -> Line:
    cells = defaultdict[Heading, str](str)
    flaws = {}
    for heading, at in columns.items():
        text, flaw = row.cells.get(at, ""), row.flaws.get(at)
        cells[heading] = text if heading == Heading.NOTES else one_line(text)
        if flaw and (heading, flaw) != (Heading.NOTES, IS_A_DATE):
            flaws[heading] = f"cell {_letters(at)}{row.number} {flaw}"
    refusal = "the row is hidden" if row.is_hidden else ""
    if max(row.cells, default=0) >= width:
        refusal = "it has more cells than there are headings, so they may be out of place"
    return Line(row.number, cells, flaws, one_line(next(iter(row.cells.values()), "")), refusal)


def _letters(column: int) -> str:
    """A column as a spreadsheet calls it: A for 0, and AA for 26."""
    more, last = divmod(column, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]


def _fill_down(lines: Sequence[Line]) -> Iterator[int]:
    """A unit's name is often written once, or in a merged cell. Yields the rows that take it from the one above.

    In a column that repeats a name, an empty cell means no unit.
    """
    for level, unit in enumerate(UNITS):
        if any(above.cells[unit] == line.cells[unit] not in ("", "-") for above, line in pairwise(lines)):
            continue
        for above, line in pairwise(lines):
            is_given = line.cells[unit] or unit in line.flaws
            if is_given or any(above.cells[outer] != line.cells[outer] for outer in UNITS[:level]):
                continue
            if unit in above.flaws:
                line.flaws[unit] = above.flaws[unit]
            elif above.cells[unit] not in ("", "-"):
                line.cells[unit] = above.cells[unit]
                yield line.number
