"""Small parts that several layouts share: figures with their labels, tally boxes, and a style's reminders."""

from collections.abc import Mapping
from math import ceil

from muster.printing.flow import Row, Section, Table, TableField, bullets
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, GREY, LABEL, SMALL, STRONG, Box, Ink, Pen
from muster.styles.style import Style

_FIGURE = Ink(10.5, BOLD)


def panels(pen: Pen, values: Mapping[str, str], size: float, height: float) -> Row:
    ink = Ink(size, BOLD)

    def draw(box: Box) -> None:
        cells = box.band(3, height - 3).columns([1] * len(values), 4)
        for (label, value), cell in zip(values.items(), cells, strict=True):
            pen.panel(cell, 0.5, GREY, 3.5)
            pen.fit(label.upper(), cell.band(1.5, 8).inset(2), LABEL, "centre")
            pen.fit(value, cell.band(8.5, cell.height - 10).inset(2), ink, "centre")

    return Row(height, lambda box: pen.repeated((ink, *values.items()), box, draw))


def figure_line(pen: Pen, values: Mapping[str, str]) -> Row:
    """A row of small figures, each over its label."""

    def draw(box: Box) -> None:
        for (label, value), cell in zip(values.items(), box.columns([1] * len(values), 6), strict=True):
            pen.fit(value, cell.band(2, 12), _FIGURE, "centre")
            pen.underline(cell.band(2, 12))
            pen.fit(label.upper(), cell.band(14.5, 8), LABEL, "centre")

    return Row(24, lambda box: pen.repeated(("line", *values.items()), box, draw))


def draw_edge_pips(pen: Pen, x: float, y: float, count: int) -> None:
    for pip in range(count):
        pen.lozenge(x + (pip - (count - 1) / 2) * 8.6, y, 3.4, BLACK, 0.5)


def tally_width(count: int, size: float) -> float:
    """The width of a tally. Boxes go in fives, with half a box between; this counts the gap after the last."""
    return (count + ceil(count / 5) / 2) * size


def tally_room(width: float, size: float) -> int:
    return 5 * int((width + size / 2) / tally_width(5, size))


def tally_rows(pen: Pen, width: float, count: int, size: float) -> list[Row]:
    across = tally_room(width, size)

    def row(boxes: int) -> Row:
        def draw(box: Box) -> None:
            for start in range(0, boxes, 5):
                pen.squares(box.x + tally_width(start, size), box.y + 1.3, size, min(5, boxes - start), size)

        return Row(size + 2, draw)

    return [row(min(across, count - start)) for start in range(0, count, across)]


def style_reference(pen: Pen, width: float, style: Style, pilots: int) -> list[Section]:
    rows = bullets(pen, style.reference(pilots), width)
    for line in style.table():
        fields = [
            TableField("", 48, STRONG),
            *[TableField("", (width - 48) / (len(line) - 1) - 4, SMALL, "centre")] * (len(line) - 1),
        ]
        rows.append(Table(pen, width, fields, 13).row(*line))
    return [Section(style.name, rows, keep_together=True)] if rows else []
