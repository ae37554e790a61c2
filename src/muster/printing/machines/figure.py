"""Muster's drawing of a machine, with a pip for each point of armour or structure.

A figure gives its centre line and its right side, in points from the top of that line. The left is their mirror.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from math import ceil, copysign, log
from typing import NamedTuple

from muster.printing.fonts import BOLD
from muster.printing.masthead import Shape
from muster.printing.pen import ACCENT, BLACK, GREY, LABEL, PALE, WASH, WHITE, Box, Ink, Pen, Point
from muster.rules.machines.blueprints import Location

_LEFT_OF = {"RT": "LT", "RA": "LA", "RL": "LL", "right": "left", "right_wing": "left_wing"}
QUAD_LEGS = {"LA": "FLL", "RA": "FRL", "LL": "RLL", "RL": "RRL"}
_WIDEST_PITCH = 1.45  # In pips' diameters: any wider, and a few pips no longer read as a group.
_NUMBER = Ink(9.5, BOLD)
_DARK, _PANEL = "#4d4d4d", "#c9c9c9"


class Patch(NamedTuple):
    """Room for pips: a band of some width, round a line that may lean."""

    top: Point
    bottom: Point
    width: float

    @property
    def height(self) -> float:
        return self.bottom[1] - self.top[1]

    def pips(self, count: int, widest_pitch: float) -> Iterator[Point]:
        """Place the pips in equal rows, so that they are easy to count."""
        if not count:
            return

        def pitch(across: int) -> float:
            return min(self.width / across, self.height / ceil(count / across), widest_pitch)

        across = max(range(1, count + 1), key=lambda across: (pitch(across), count % across == 0, -across))
        rows, step = ceil(count / across), pitch(across)
        (top_x, top_y), (bottom_x, _) = self.top, self.bottom
        for row in range(rows):
            down = self.height / 2 + (row - (rows - 1) / 2) * step
            middle, in_row = top_x + (bottom_x - top_x) * down / self.height, min(across, count - row * across)
            for column in range(in_row):
                yield middle + (column - (in_row - 1) / 2) * step, top_y + down


class Spread(NamedTuple):
    """Room for pips on a broad or tapering plate: they gather round its middle, and take its shape as they fill it."""

    area: Shape
    """Where the centre of a pip may be."""
    middle: Point
    aisle: float = 0
    """The width of a strip down the middle that is kept clear, for a gun to lie over."""

    @property
    def width(self) -> float:
        return max(x for x, _ in self.area) - min(x for x, _ in self.area)

    @property
    def height(self) -> float:
        return max(y for _, y in self.area) - min(y for _, y in self.area)

    def pips(self, count: int, widest_pitch: float) -> Iterator[Point]:
        """Place the pips on the most open grid that holds them."""
        if not count:
            return

        def untidiness(rows: list[list[Point]]) -> float:
            out_of_shape = abs(log(max(map(len, rows)) / len(rows) * self.height / self.width))
            spare = sum(map(len, rows)) - count
            ragged = max(map(len, rows)) * len(rows) / (count + spare) - 1
            return out_of_shape + 4 * ragged + (0.5 + spare / len(rows[-1]) if spare else 0)

        step = widest_pitch
        while not (grids := list(self._grids(count, step))):
            step *= 0.98
        *full, last = min(grids, key=untidiness)
        for row in full:
            yield from row
        spare = sum(map(len, full)) + len(last) - count
        # A short row is centred, unless that would push a pip into the aisle.
        nudge = step / 2 if spare % 2 and not self.aisle else 0
        for x, y in last[spare // 2 :][: len(last) - spare]:
            yield x + nudge, y

    def _grids(self, count: int, step: float) -> Iterator[list[list[Point]]]:
        """For each number of columns, the fewest rows that hold the pips."""
        middle_x, middle_y = self.middle
        stride, span = 2 if self.aisle else 1, cache(self._span)
        # A grid may be larger than the area, whose middle need not be its centre.
        most_across, most_down = (ceil(1.5 * length / step) + 1 for length in (self.width, self.height))
        for across in range(stride, most_across + 1, stride):
            offsets = [(column - (across - 1) / 2) * step for column in range(across)]
            columns = [middle_x + offset + copysign(self.aisle / 2, offset) for offset in offsets]
            for down in range(ceil(count / across), most_down + 1):
                levels = (middle_y + (row - (down - 1) / 2) * step for row in range(down))
                kept = [(y, [x for x in columns if left <= x <= right]) for y in levels for left, right in span(y)]
                if (room := sum(len(row) for _, row in kept)) >= count:
                    rows = [[(x, y) for x in row] for y, row in kept if row]
                    if room - count < len(rows[-1]):
                        yield rows
                    break

    def _span(self, y: float) -> list[tuple[float, float]]:
        """The area's left and right at some depth, if it reaches there."""
        edges = pairwise([*self.area, self.area[0]])
        ends = [x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges if (y1 > y) != (y2 > y)]
        return [(min(ends), max(ends))] if ends else []


class Plate(NamedTuple):
    outline: Shape
    patches: tuple[Patch | Spread, ...]
    label: Point | None = None
    stacked: bool = False
    """Whether the label has its number under its name, to be narrow."""
    fittings: tuple[Shape, ...] = ()
    """What comes and goes with the plate, such as a turret's gun. They are mirrored only if the plate is."""
    without_turret: tuple[Spread, ...] = ()
    """Where the pips go instead, if there is no turret's gun to keep clear of."""

    def pips(self, count: int, diameter: float) -> Iterator[Point]:
        room = sum(patch.width * patch.height for patch in self.patches)
        for patch in self.patches:
            share = round(count * patch.width * patch.height / room)
            yield from patch.pips(share, diameter * _WIDEST_PITCH)
            count, room = count - share, room - patch.width * patch.height


class Figure(NamedTuple):
    width: float
    height: float
    pip: float
    """A pip's diameter."""
    plates: dict[str, Plate]
    frame: tuple[Shape, ...] = ()
    """Joints and guns, behind the plates."""
    trim: tuple[Shape, ...] = ()
    """Bands across them."""
    glass: tuple[Shape, ...] = ()
    caption: str = ""
    quad: bool = False
    panels: tuple[Shape, ...] = ()
    """Parts that take no pips, between the frame and the plates."""


def bar(left: float, top: float, right: float, bottom: float) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def draw_figure(
    pen: Pen, box: Box, figure: Figure, points: Mapping[str, int] | Mapping[Location, int], *, known: bool = True
) -> None:
    """Draw a machine's outline with its pips, leaving out any plate that `points` does not name.

    As large as the box allows. If the points are not `known`, the pips are faint and the numbers left blank.
    """
    counts: dict[str, int] = dict(points.items())
    scale = min(box.width / figure.width, box.height / figure.height)
    centre, top = box.x + box.width / 2, box.y + (box.height - figure.height * scale) / 2

    def placed(shape: Shape, side: int) -> Shape:
        return [(centre + side * x * scale, top + y * scale) for x, y in shape]

    def paint(shapes: tuple[Shape, ...], colour: str) -> None:
        for shape in shapes:
            pen.polygon(placed(shape, 1), colour)
            pen.polygon(placed(shape, -1), colour)

    paint(figure.frame, _DARK)
    for panel in figure.panels:
        for side in (1, -1):
            pen.polygon(placed(panel, side), BLACK, 0.7 * scale, _PANEL)
    for right, plate in figure.plates.items():
        if plate.without_turret and "turret" not in counts:
            plate = plate._replace(patches=plate.without_turret)
        sides = {right: 1, _LEFT_OF[right]: -1} if right in _LEFT_OF else {right: 1}
        for location, side in sides.items():
            if location not in counts:
                continue
            pen.polygon(placed(plate.outline, side), BLACK, 1.1 * scale, WASH if known else WHITE)
            pips = placed(list(plate.pips(counts[location], figure.pip)), side)
            pen.circles(pips, figure.pip * scale / 2, BLACK if known else PALE)
            for fitting in plate.fittings:
                pen.polygon(placed(fitting, side), _DARK)
            if plate.label:
                name = QUAD_LEGS.get(location, location) if figure.quad else location.replace("_", " ").upper()
                (middle,) = placed([plate.label], side)
                _label(pen, middle, name, str(counts[location]) if known else "", plate.stacked)
    paint(figure.trim, _DARK)
    paint(figure.glass, ACCENT)
    pen.text(figure.caption, centre, top + figure.height * scale, LABEL._replace(colour=BLACK), "centre")


def _label(pen: Pen, middle: Point, name: str, number: str, stacked: bool) -> None:
    x, y = middle
    blank = 14
    name_width, number_width = pen.width(name, LABEL) + 2, pen.width(number, _NUMBER) or blank
    left, baseline = x - (name_width + number_width) / 2, y + 3
    if stacked:
        pen.text(name, x, y - 3, LABEL, "centre")
        left, baseline = x - number_width / 2, y + 6
    else:
        pen.text(name, left, baseline, LABEL)
        left += name_width
    pen.text(number, left, baseline, _NUMBER)
    if not number:
        pen.line(left, baseline + 1, left + blank, baseline + 1, 0.5, GREY)
