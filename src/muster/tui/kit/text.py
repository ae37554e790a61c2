"""Styled text, and ways to lay it out. Styles name the theme's colours, and no text is ever read as markup."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

ACCENT = "$accent"
HEADING = "bold $accent"
MUTED = "$secondary"
FAINT = "$border-blurred"
WARNING = "$warning"
GOOD = "$success"
CHIP = "$foreground on $panel"
CHOSEN = "bold #ffffff on $primary"

_ROOMY = 70

TextLine = Content | str
Act = Callable[[], object]
Painter = Callable[[int], Iterable[TextLine]]
"""Gives the lines that suit a width. Any that are too long are wrapped."""


def styled(text: object = "", style: str = "") -> Content:
    return Content.assemble((str(text), style))


def as_content(words: TextLine) -> Content:
    return Content(words) if isinstance(words, str) else words


def fixed(*lines: TextLine) -> Painter:
    """A painter for text that is the same at any width."""
    return lambda width: lines


def labelled(label: str, value: object) -> Content:
    return Content.assemble((f"{label} ", MUTED), str(value))


def ruled(title: str, width: int, note: str = "") -> Content:
    """A heading, with a line that runs to the note at its right."""
    ending = f" {note}" if note and len(title) + len(note) + 4 <= width else ""
    line = "─" * (width - len(title) - len(ending) - 1)
    return Content.assemble((title.upper(), HEADING), " ", (line, FAINT), (ending, MUTED))


def spread(left: TextLine, right: TextLine, width: int) -> Content:
    """One line, with the left part cut short if both do not fit."""
    right = as_content(right)
    room = max(1, width - right.cell_length - 1)
    return Content.assemble(as_content(left).truncate(room, ellipsis=True, pad=True), " ", right)


def wrapped(lines: Iterable[TextLine], width: int) -> list[Content]:
    width = max(1, width)
    found = []
    for line in map(as_content, lines):
        if line.cell_length <= width and "\n" not in line.plain:
            found.append(line)
        else:
            found += line.wrap(width)
    return found


def hanging(lead: TextLine, text: TextLine, width: int) -> list[Content]:
    """A paragraph whose later lines stand clear of what leads it."""
    lead = as_content(lead)
    first, *rest = wrapped([text], width - lead.cell_length)
    return [lead + first, *(line.pad_left(lead.cell_length) for line in rest)]


def bulleted(texts: Iterable[str], width: int) -> list[Content]:
    return [line for text in texts for line in hanging(styled("• ", ACCENT), text, width)]


def listing(title: str, texts: Sequence[str], width: int) -> list[TextLine]:
    """Bullets under a heading, or nothing if there are none."""
    return [ruled(title, width), *bulleted(texts, width)] if texts else []


def side_by_side(columns: Sequence[Iterable[TextLine]], widths: Sequence[int], gap: int = 3) -> list[Content]:
    rows = zip_longest(*map(wrapped, columns, widths), fillvalue=Content())
    return [
        Content(" " * gap).join(cell.truncate(width, pad=True) for cell, width in zip(row, widths, strict=True))
        for row in rows
    ]


def grid(rows: Sequence[Sequence[TextLine]], width: int) -> list[Content]:
    """Lay out columns as wide as their text, up to a third of the width. The last one has the rest."""
    widths = [
        min(width // 3, max(as_content(cell).cell_length for cell in column)) for column in zip(*rows, strict=True)
    ]
    widths[-1:] = [width - sum(widths[:-1]) - 2 * (len(widths) - 1)]
    return [line for row in rows for line in side_by_side([[cell] for cell in row], widths, gap=2)]


def stacked(blocks: Iterable[Iterable[TextLine]]) -> list[TextLine]:
    """The blocks that have anything in them, with a blank line between each two."""
    lines: list[TextLine] = []
    for block in filter(None, map(list, blocks)):
        lines += ["", *block]
    return lines[1:]


def gauge(value: int, most: int, full: str = "■", empty: str = "□") -> Content:
    return Content.assemble((full * value, ACCENT), (empty * (most - value), FAINT))


def meter(share: Fraction, width: int) -> Content:
    """Draw a bar for a chance. Only nothing is shown as empty, and only certainty as full."""
    filled = round(share * width)
    if 0 < share < 1:
        filled = max(1, min(width - 1, filled))
    return gauge(filled, width, "━", "─")


@cache
def _pressing(key: str) -> Style:
    return Style.from_meta({"key": key})


def clickable(words: TextLine, key: str) -> Content:
    """Mark text in a row of a `ChoiceList`, so that a click on it does what the row does for that key."""
    return as_content(words).stylize(_pressing(key))


def chip(text: str, key: str, style: str = CHIP) -> Content:
    return clickable(styled(f" {text} ", style), key)


class TableColumn(NamedTuple):
    title: str
    width: int = 0
    """Those with none share what is left."""
    right: bool = False
    needs: int = 0
    """It is left out of a table narrower than this."""


def column_gap(width: int) -> int:
    return 2 if width >= _ROOMY else 1


class Columns:
    def __init__(self, *columns: TableColumn) -> None:
        self._columns = columns

    def headings(self, width: int) -> list[Content]:
        return self.row([column.title for column in self._columns], width)

    def row(self, cells: Sequence[TextLine], width: int) -> list[Content]:
        shown = [
            (column, as_content(cell))
            for column, cell in zip_longest(self._columns, cells, fillvalue="")
            if isinstance(column, TableColumn) and width >= column.needs
        ]
        flexible = sum(not column.width for column, _ in shown)
        gap = column_gap(width)
        spare = width - sum(column.width + gap for column, _ in shown) + gap
        fitted = []
        for column, cell in shown:
            room = column.width or max(1, spare // flexible)
            if column.right:
                cell = cell.pad_left(max(0, room - cell.cell_length))
            fitted.append(cell.truncate(room, ellipsis=True, pad=True))
        return [Content(" " * gap).join(fitted)]
