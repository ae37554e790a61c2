"""Muster's drawing of a machine, with a pip for each point of armour or structure, and the figures of a 'Mech.

A figure gives its centre line and its right side, in points from the top of that line. The left is their mirror.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from math import ceil, copysign, log
from typing import NamedTuple

from muster.printing.fonts import BOLD
from muster.printing.masthead import Shape, symmetrical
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


# fmt: off
_TORSO: dict[str, Plate] = {
    "HD": Plate(
        symmetrical([(8, 14), (15, 21), (16, 43), (10, 51)]), (Patch((0, 26.5), (0, 49.5), 23),), (0, 6)
    ),
    "CT": Plate(
        symmetrical([(11, 53.5), (18, 45), (22, 50), (22, 120), (17, 131), (7, 141)]),
        (Patch((0, 55.5), (0, 129), 37),), (0, 153),
    ),
    "RT": Plate(
        [(18.5, 41.5), (18, 30), (46, 26), (60, 35), (60, 94), (48, 111), (24.5, 117), (24.5, 49)],
        (Patch((42, 40), (41.5, 100), 31),), (42, 17),
    ),
}
_WAIST = bar(0, 108, 36, 132)
_SHOULDER = bar(56, 46, 70, 66)
_VENT = [(23, 32.5), (45, 29.5), (52, 34), (23, 36)]
_VISOR = symmetrical([(7, 18), (11.5, 22.5), (8, 25.5), (2, 24)])
_AERIAL = [(12, 22), (19, 4), (20, 4.4), (15, 24)]

BIPED_ARMOUR = Figure(
    222, 256, 6.2,
    _TORSO | {
        "RA": Plate(
            [(63.5, 33), (70, 25), (92, 29), (102, 42), (102, 68), (95, 75), (96, 85), (106, 91), (108, 140),
             (102, 148), (83, 148), (77, 141), (75, 93), (79, 86), (77, 76), (63.5, 69)],
            (Patch((82, 36), (83, 69), 31), Patch((90.5, 91), (92.5, 143), 24)), (92, 17),
        ),
        "RL": Plate(
            [(25, 121), (49, 115), (56, 124), (58, 168), (55, 175), (57, 185), (66, 192), (66, 230), (63, 237),
             (76, 247), (77, 255), (24, 255), (24, 247), (32, 237), (27, 229), (26, 194), (30, 186), (28, 176),
             (20, 168), (16, 136)],
            (Patch((37.5, 126), (40, 170), 31), Patch((46, 189), (46.5, 234), 32)), (90, 214),
        ),
    },
    (_WAIST, _SHOULDER, _AERIAL, bar(84, 146, 101, 155), bar(86, 154, 91, 174), bar(94, 154, 99, 169)),
    (
        _VENT, [(77.4, 78), (95.3, 77.5), (95.8, 83), (78.6, 84)], [(28.4, 178), (55.4, 177), (56.6, 183), (29.6, 184)],
        [(32, 237), (63, 237), (67.5, 240.5), (29.2, 240.5)], bar(40, 247, 41.5, 255), bar(58, 247, 59.5, 255),
    ),
    (_VISOR,),
)

QUAD_ARMOUR = Figure(
    222, 256, 6.2,
    _TORSO | {
        "RA": Plate(
            [(63.5, 60), (72, 49), (92, 53), (103, 70), (107, 116), (102, 124), (102, 134), (107, 142), (101, 214),
             (98, 224), (109, 238), (110, 247), (64, 247), (65, 238), (78, 224), (75, 214), (73, 143), (79, 134),
             (78, 124), (69, 114)],
            (Patch((83, 61), (88.5, 117), 27), Patch((90, 142), (88, 214), 23)), (90, 39),
        ),
        "RL": Plate(
            [(25, 121), (49, 115), (58, 124), (62, 158), (58, 165), (58, 172), (62, 178), (57, 214), (54, 219),
             (60, 226), (60, 232), (25, 232), (25, 226), (31, 219), (28, 214), (26, 178), (30, 172), (29, 165),
             (22, 158), (18, 134)],
            (Patch((39, 125), (42, 161), 31.6), Patch((44, 176), (42.5, 215), 26)), (40, 244),
        ),
    },
    (_WAIST, bar(56, 64, 72, 88), _AERIAL, bar(60, 29, 74, 34), bar(52, 33, 70, 42)),
    (
        _VENT, [(78.2, 126), (102, 126), (102, 132), (78.8, 132)], [(29.2, 166), (58, 166), (58, 171), (29.8, 171)],
        [(78, 224), (98, 224), (101, 228), (74.3, 228)], bar(79, 239, 80.5, 247), bar(94, 239, 95.5, 247),
        [(31, 219), (54, 219), (56.5, 222), (28.5, 222)],
    ),
    (_VISOR,),
    quad=True,
)

REAR_ARMOUR = Figure(
    88, 90, 5.8,
    {
        "CT": Plate(
            symmetrical([(10, 19), (15, 23), (15, 58), (8, 66)]), (Patch((0, 24), (0, 60), 27),), (0, 75)
        ),
        "RT": Plate(
            [(17, 20), (34, 16), (42, 22), (42, 53), (35, 60), (17, 62)], (Patch((29.5, 22), (29.5, 57), 21),), (29, 8)
        ),
    },
    (symmetrical([(4, 8), (8, 12), (8, 22)]),),
    caption="REAR ARMOUR",
)

_SKELETON: dict[str, Plate] = {
    "HD": Plate(symmetrical([(7, 13), (12, 18), (12, 26), (8, 30)]), (Patch((0, 17), (0, 27), 21),), (0, 5)),
    "CT": Plate(symmetrical([(11, 32), (15, 36), (15, 84), (9, 91)]), (Patch((0, 35), (0, 87), 26.5),), (0, 100)),
    "RT": Plate(
        [(17, 31), (34, 26), (41, 32), (41, 73), (34, 81), (17, 83)], (Patch((29, 32), (29, 78), 20),), (31, 14)
    ),
}
_SPINE = (bar(0, 28, 4, 34), bar(12, 38, 50, 44), bar(0, 80, 28, 89))

BIPED_STRUCTURE = Figure(
    132, 146, 5.6,
    _SKELETON | {
        "RA": Plate(
            [(44, 32), (48, 28), (57, 30), (61, 36), (65, 92), (61, 98), (51, 98), (47.5, 93)],
            (Patch((52.5, 34), (56.5, 94), 13.5),), (59, 109),
        ),
        "RL": Plate(
            [(18, 86), (36, 84), (41, 89), (44, 135), (50, 141), (50, 145), (17, 145), (17, 141), (20, 136), (16, 90)],
            (Patch((28.5, 89), (32, 137), 20),), (60, 127),
        ),
    },
    _SPINE,
)

QUAD_STRUCTURE = BIPED_STRUCTURE._replace(
    plates=_SKELETON | {
        "RA": Plate(
            [(44, 37), (48, 33), (57, 35), (62, 42), (64, 80), (61, 133), (65, 140), (65, 145), (44, 145), (44, 140),
             (48, 133), (46, 80)],
            (Patch((54, 42), (55, 122), 13.5),), (52.5, 24),
        ),
        "RL": Plate(
            [(18, 86), (36, 84), (41, 89), (41, 129), (43, 134), (17, 134), (19, 129), (17, 90)],
            (Patch((29, 88), (30, 131), 20),), (27, 141),
        ),
    },
    quad=True,
)
# fmt: on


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
