from io import BytesIO
from itertools import combinations, pairwise
from math import dist

import pytest
from reportlab.pdfgen.canvas import Canvas

from muster.printing.fonts import Typeface
from muster.printing.machines import hull_figures, suit_figure
from muster.printing.machines.figure import bar, draw_figure
from muster.printing.pen import Box, Pen

TANK = {"front": 112, "right": 75, "left": 75, "rear": 66}
SIDES = list(TANK)
HULL, SMALL, FIGHTER, SUIT = Box(0, 0, 225, 300), Box(0, 0, 225, 95), Box(0, 0, 265, 310), Box(0, 0, 95, 105)
# Each figure, with its box and the most that each plate must hold.
CASES = {
    **{motion: (figure, HULL, TANK | {"turret": 74}) for motion, figure in hull_figures.TANK_ARMOUR.items()},
    **{f"{motion}, no turret": (figure, HULL, TANK) for motion, figure in hull_figures.TANK_ARMOUR.items()},
    "tank structure": (hull_figures.TANK_STRUCTURE, SMALL, dict.fromkeys([*SIDES, "turret"], 10)),
    "tank structure, no turret": (hull_figures.TANK_STRUCTURE, SMALL, dict.fromkeys(SIDES, 10)),
    "vtol": (hull_figures.VTOL_ARMOUR, HULL, dict.fromkeys(SIDES, 40) | {"rotor": 2}),
    "vtol structure": (hull_figures.VTOL_STRUCTURE, SMALL, dict.fromkeys([*SIDES, "rotor"], 5)),
    "fighter": (
        hull_figures.FIGHTER_ARMOUR,
        FIGHTER,
        {"nose": 138, "right_wing": 106, "left_wing": 106, "SI": 15, "aft": 82},
    ),
    "suit": (suit_figure.SUIT, SUIT, {"armour": 18, "trooper": 1}),
    "quad suit": (suit_figure.QUAD_SUIT, SUIT, {"armour": 18, "trooper": 1}),
}
PIP_LINE, PLATE_LINE = 0.5, 1.1


class Tracing(Pen):
    """Keeps what is drawn, in order."""

    def __init__(self, figure, box, points, known=True):
        super().__init__(Canvas(BytesIO()), Typeface(None), box.height)
        self.shapes, self.plates, self.words, self.writing = [], [], [], []
        draw_figure(self, box, figure, points, known=known)

    def polygon(self, points, colour, weight=0, fill=""):
        self.shapes.append(points)

    def circles(self, centres, radius, colour):
        self.plates.append((len(self.shapes) - 1, centres, radius))

    def text(self, text, x, baseline, ink, align="left"):
        if text:
            width = self.width(text, ink)
            left = x - width / 2 if align == "centre" else x
            self.words.append(text)
            self.writing.append((bar(left, baseline - 0.7 * ink.size, left + width, baseline), len(self.shapes)))

    def line(self, x1, y1, x2, y2, weight, colour):
        self.writing.append((bar(x1, y1 - 6, x2, y2), len(self.shapes)))


def edges(shape):
    return [(start, end) for start, end in pairwise([*shape, shape[0]]) if start != end]


def inside(point, shape):
    x, y = point
    return (
        sum((y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges(shape))
        % 2
    )


def from_edge(point, shape):
    (x, y), distances = point, []
    for (x1, y1), (x2, y2) in edges(shape):
        along = min(1, max(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2)))
        distances.append(dist(point, (x1 + along * (x2 - x1), y1 + along * (y2 - y1))))
    return min(distances)


def near(points, shape, reach):
    """The points that are close enough to the shape to be worth measuring."""
    across, down = zip(*shape, strict=True)
    left, top, right, bottom = min(across) - reach, min(down) - reach, max(across) + reach, max(down) + reach
    return [(x, y) for x, y in points if left < x < right and top < y < bottom]


def touching(points, shape, reach):
    return [point for point in near(points, shape, reach) if inside(point, shape) or from_edge(point, shape) < reach]


def dotted(shape):
    """Points round a shape, close enough together that no other slips between them."""
    return [
        (x1 + (x2 - x1) * step / 40, y1 + (y2 - y1) * step / 40)
        for (x1, y1), (x2, y2) in edges(shape)
        for step in range(40)
    ]


# The three kinds of tank share their plates.
@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith(("wheeled", "hover, "))])
def test_any_number_of_pips_stay_on_their_plate_and_clear_of_all_else(name):
    figure, box, most = CASES[name]
    heaviest = Tracing(figure, box, most)
    places = {index: set() for index, _, _ in heaviest.plates}
    for count in range(max(most.values()) + 1):
        points = {location: min(count, limit) for location, limit in most.items()}
        drawn = Tracing(figure, box, points)
        assert [len(pips) for _, pips, _ in drawn.plates] == list(points.values())
        for (index, pips, radius), limit in zip(drawn.plates, most.values(), strict=True):
            assert 2 * radius >= 5.2
            if count <= limit:
                assert all(dist(*pair) > 2 * radius + PIP_LINE for pair in combinations(pips, 2)), (index, count)
                places[index].update(pips)
    for index, _, radius in heaviest.plates:
        pips, outline, reach = places[index], heaviest.shapes[index], radius + (PIP_LINE + PLATE_LINE) / 2
        assert [pip for pip in pips if not inside(pip, outline) or from_edge(pip, outline) < reach] == []
        for shape in [*heaviest.shapes[index + 1 :], *(shape for shape, _ in heaviest.writing)]:
            assert touching(pips, shape, reach) == []


@pytest.mark.parametrize(("figure", "box", "most"), CASES.values(), ids=CASES)
@pytest.mark.parametrize("known", [True, False])
def test_labels_touch_nothing_and_all_is_inside_the_box(figure, box, most, known):
    drawn = Tracing(figure, box, most, known)
    everything = [*drawn.shapes, *(shape for shape, _ in drawn.writing)]
    assert all(0 <= x <= box.width and 0 <= y <= box.height for shape in everything for x, y in shape)
    for writing, drawn_before in drawn.writing:
        dots, own = dotted(writing), max(index for index, _, _ in drawn.plates if index < drawn_before)
        in_view = drawn.shapes
        # A plate in the middle of a machine carries its own label, and hides whatever is under it.
        if inside(dots[0], drawn.shapes[own]):
            assert min(from_edge(dot, drawn.shapes[own]) for dot in dots) > 1.5
            in_view = drawn.shapes[own + 1 :]
        assert [shape for shape in in_view if touching(dots, shape, 1.5)] == []


def test_labels_are_words_in_capitals_and_a_suit_has_none():
    words = " ".join(Tracing(*CASES["fighter"]).words)
    assert words == "NOSE 138 RIGHT WING 106 LEFT WING 106 SI 15 AFT 82"
    assert Tracing(*CASES["suit"]).words == []


def test_a_vehicle_with_no_turret_has_neither_its_plate_nor_its_gun():
    armed, bare = Tracing(*CASES["tracked"]), Tracing(*CASES["tracked, no turret"])
    assert "TURRET" not in bare.words
    assert len(armed.shapes) - len(bare.shapes) == 1 + len(
        hull_figures.TANK_ARMOUR["tracked"].plates["turret"].fittings
    )
