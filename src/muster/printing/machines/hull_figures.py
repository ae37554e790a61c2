"""Muster's drawings of vehicles and fighters, seen from above with the front at the top.

As with a 'Mech, a figure gives its centre line and its right side, and the left is their mirror.
"""

from itertools import pairwise
from math import cos, dist, radians, sin

from muster.printing.machines.figure import Figure, Plate, Spread, bar
from muster.printing.masthead import Shape, symmetrical
from muster.printing.pen import Point


def _turned(shape: Shape, pivot: Point, degrees: float) -> Shape:
    """Turn a shape clockwise about its origin, and put that on the pivot."""
    (x, y), across, down = pivot, cos(radians(degrees)), sin(radians(degrees))
    return [(x + dx * across - dy * down, y + dx * down + dy * across) for dx, dy in shape]


def _disc(middle: Point, radius: float, sides: int = 8) -> Shape:
    return [_turned([(radius, 0)], middle, (side + 0.5) * 360 / sides)[0] for side in range(sides)]


def _chamfered(left: float, top: float, right: float, bottom: float, cut: float) -> Shape:
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    return [*upper, (right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]


def _repeated(shape: Shape, count: int, step: float) -> tuple[Shape, ...]:
    """Copies of a shape down the page: the links of a track, or the slats of a grille."""
    return tuple([(x, y + index * step) for x, y in shape] for index in range(count))


def _wheel(top: float) -> tuple[Shape, ...]:
    tread = [(73, top + 4), (88, top + 1.5), (90, top + 3), (90, top + 6.2), (73, top + 8.7)]
    return _chamfered(62, top, 86.5, top + 45, 4), *_repeated(tread, 6, 6.8)


def _fan(middle: Point, radius: float) -> tuple[Shape, ...]:
    blade = [(0, 0), (radius * 0.92, -radius * 0.38), (radius, radius * 0.14)]
    return _disc(middle, radius * 0.3), *(_turned(blade, middle, degrees) for degrees in range(0, 360, 60))


def _skirt(hem: Shape) -> tuple[Shape, ...]:
    """The folds of a hovercraft's skirt, each running from the hem to a point hidden under the hull."""
    folds: list[Shape] = []
    for (x1, y1), (x2, y2) in pairwise(hem):
        count = round(dist((x1, y1), (x2, y2)) / 15)
        for fold in range(count):
            ends = [(x1 + (x2 - x1) * at / count, y1 + (y2 - y1) * at / count) for at in (fold + 0.04, fold + 0.96)]
            roots = [(x * 0.6, 32 + y * 0.8) for x, y in reversed(ends)]
            folds.append([*ends, *roots])
    return tuple(folds)


def _rotor(hub: Point, root: float, tip: float, chord: float, degrees: float) -> tuple[Shape, ...]:
    """Four blades, raised and lowered by some degrees from the beam so that they pass between the plates' pips."""
    neck, shoulder = chord / 4, root + chord
    leading = [(root, -neck), (shoulder, -neck), (shoulder + chord, -chord / 2), (tip - chord, -chord / 2)]
    blade = [*leading, (tip, chord / 2), (shoulder + chord / 2, chord / 2), (shoulder, neck), (root, neck)]
    return tuple(_turned(blade, hub, angle) for angle in (degrees, -degrees, 180 + degrees, 180 - degrees))


# fmt: off
_GLACIS = Spread(symmetrical([(51, 43), (62, 54), (62, 81), (45, 93)]), (0, 67))
_TANK_PLATES = {
    "front": Plate(
        symmetrical([(30, 30), (56, 35), (68, 50), (68, 84), (46, 100)]),
        (_GLACIS._replace(aisle=11),), (0, 5), without_turret=(_GLACIS,),
    ),
    "right": Plate(
        [(47.5, 102), (68, 87), (70, 95), (79, 104), (79, 230), (70, 239), (68, 248), (47.5, 236)],
        (Spread(bar(53, 106, 73.5, 229), (63.2, 167.5)),), (101.5, 167), stacked=True,
    ),
    "rear": Plate(
        symmetrical([(46, 238), (68, 251), (68, 269), (56, 281)]),
        (Spread(symmetrical([(44, 244), (58, 253), (58, 269), (52, 275)]), (0, 260)),), (0, 294),
    ),
    "turret": Plate(
        symmetrical([(12, 119), (15, 111), (24, 113), (41, 136), (41, 178), (34, 189), (34, 201), (28, 207)]),
        (Spread(symmetrical([(23, 127), (34, 139), (34, 174), (26, 188)]), (0, 158)),), (0, 198.5),
        fittings=(
            symmetrical([(3, 20), (3, 66), (4.4, 69), (4.4, 104), (8, 107), (10.5, 119)]),
            symmetrical([(3.5, 13), (5.5, 15), (5.5, 24), (3, 27)]),
        ),
    ),
}
# The turret hides the roof and its hatches, which are there for a vehicle that has none.
_DECK = (
    symmetrical([(45, 102.5), (45, 235.5)]),
    symmetrical([(20, 124), (34, 140), (34, 178), (24, 200)]), _disc((0, 148), 15), _disc((0, 148), 10.5),
    bar(-4, 146.5, 4, 149.5), _chamfered(2, 170, 20, 193, 3), bar(5, 178, 7.5, 185),
)
_HULL = symmetrical([(56, 40), (66, 52), (66, 268), (54, 278)])
_GRILLES = _repeated(bar(4, 212, 38, 214.6), 5, 4.3)
_EXHAUST = [(34, 280), (52, 280), (50, 287), (36, 287)]
_PERISCOPE = [(25, 105.5), (42, 105.5), (42, 114), (39, 114), (35.5, 110), (28, 110)]
_HEADLAMP = [(33, 32.8), (52, 36.5), (52, 38.7), (33, 35.8)]
_TANK = Figure(225, 300, 5.6, _TANK_PLATES, glass=(_PERISCOPE, _HEADLAMP), panels=_DECK)
_HOVER_FAN = (23, 221.3)

TANK_ARMOUR: dict[str, Figure] = {
    "tracked": _TANK._replace(
        frame=(
            _HULL, _EXHAUST, bar(72.5, 26, 76, 287), [(64, 24), (85, 24), (88, 29), (61, 29)],
            *_repeated(bar(60, 30.3, 88.5, 36.2), 35, 7.26), [(61, 284.4), (88, 284.4), (85, 289.4), (64, 289.4)],
        ),
        trim=_GRILLES,
    ),
    "wheeled": _TANK._replace(
        frame=(
            _HULL, _EXHAUST, [(0, 24), (40, 24), (52, 28), (52, 31), (39, 27.5), (0, 27.5)], bar(18, 26, 23, 32),
            *_wheel(44), *_wheel(100), *_wheel(178), *_wheel(234),
        ),
        trim=_GRILLES,
    ),
    "hover": _TANK._replace(
        frame=_skirt([(0, 17), (30, 19), (58, 25), (78, 44), (88, 74), (88, 256), (82, 276), (64, 287), (0, 287)]),
        panels=(
            symmetrical([(30, 26), (57, 31.5), (72, 48), (80, 76), (80, 254), (74, 271), (60, 281)]),
            *_DECK, _disc(_HOVER_FAN, 12.8, 24), [(70, 248), (74, 240), (78, 254), (78, 294), (74, 299), (70, 290)],
        ),
        trim=_fan(_HOVER_FAN, 11),
    ),
}

_SMALL_GLACIS = Spread(bar(-33, 16, 33, 19), (0, 17.3))

TANK_STRUCTURE = Figure(
    225, 95, 5.6,
    {
        "front": Plate(
            symmetrical([(27, 8), (39, 13), (39, 21), (24, 27)]),
            (_SMALL_GLACIS._replace(aisle=6),), (68, 14), without_turret=(_SMALL_GLACIS,),
        ),
        "right": Plate(
            [(24.5, 29), (39, 23.2), (42, 28), (42, 72), (39, 76.8), (24.5, 71)],
            (Spread(bar(29.3, 33, 37.2, 67), (33.25, 50)),), (68, 50),
        ),
        "rear": Plate(
            symmetrical([(24, 73), (39, 79), (39, 87), (32, 93)]), (Spread(bar(-26, 78, 26, 88), (0, 83)),), (68, 86)
        ),
        "turret": Plate(
            symmetrical([(14, 31), (20.5, 37), (20.5, 62), (16.5, 69.5)]),
            (Spread(bar(-14, 36.5, 14, 45), (0, 40.8)),), (0, 58), stacked=True,
            fittings=(symmetrical([(2.6, 0), (2.6, 4), (1.7, 5), (1.7, 25), (4, 27), (5, 31)]),),
        ),
    },
    (bar(0, 14, 37, 86), *_repeated(bar(34, 5, 47, 9.1), 18, 5)),
    panels=(bar(-22.5, 29, 22.5, 71), _disc((0, 50), 11), _disc((0, 50), 7.5), bar(-3, 49, 3, 51)),
)

_HUB = (0, 134)

VTOL_ARMOUR = Figure(
    225, 300, 5.6,
    {
        "front": Plate(
            symmetrical([(5, 19), (13, 26), (23, 56), (26, 98), (9, 116)]),
            (Spread(symmetrical([(17.3, 62), (20, 96), (13, 104)]), (0, 82)),), (0, 5),
        ),
        "right": Plate(
            [(19, 125), (33, 109), (44, 107), (72, 109.5), (72, 158.5), (44, 161), (33, 159), (19, 143)],
            (Spread(bar(33, 114, 67, 154), (50, 134)),),
            (95.5, 134), stacked=True,
        ),
        "rear": Plate(
            symmetrical([(9, 152), (25, 169), (23, 194), (12, 226), (7, 240), (4, 288)]),
            (Spread(symmetrical([(12, 164), (19, 172), (17.5, 193), (7, 224)]), (0, 188)),), (37, 216),
            fittings=(bar(4, 282, 11, 285), [(10, 268), (13, 271), (12, 283.5), (13, 296), (10, 299), (9, 283.5)]),
        ),
        "rotor": Plate(
            _disc(_HUB, 15), (Spread(bar(-8, 131, 8, 137), _HUB),), (94, 44),
            fittings=_rotor(_HUB, 14, 110, 8.5, 45),
        ),
    },
    (
        _chamfered(-28, 104, 28, 164, 8), bar(1, 12, 3, 22), _chamfered(72, 108, 82, 158, 3),
        [(73.5, 109), (75, 100), (76.5, 109)], [(77.5, 109), (79, 100), (80.5, 109)],
        bar(47, 94, 50, 110), bar(45, 102, 52, 110), _chamfered(56, 100, 66, 116, 2),
        # The sweep of the rotor, dashed.
        *(_turned(bar(110, -2, 110.5, 2), _HUB, degrees) for degrees in range(-42, 84, 4)),
        *(_turned(bar(110, -2, 110.5, 2), _HUB, degrees) for degrees in range(-82, -44, 4)),
    ),
    ([(33, 252), (36, 255), (37, 275), (34, 273)],),
    ([(0.7, 25), (4, 25), (9, 30), (12, 39), (0.7, 37.5)], [(0.7, 39), (12.5, 40.5), (16, 52), (10, 56), (0.7, 56)]),
    panels=(
        [(4, 251), (34, 258), (34, 269), (4, 268)], [(24, 76), (30, 80), (33, 100), (24, 109)],
        [(22, 160), (32, 168), (30, 186), (22, 192)],
    ),
)

VTOL_STRUCTURE = Figure(
    225, 95, 5.6,
    {
        "front": Plate(
            symmetrical([(3, 1), (8, 5), (12.5, 15), (12.5, 27), (7, 31)]),
            (Spread(bar(-7.4, 16.3, 7.4, 24.7), (0, 20.5)),), (29, 5),
        ),
        "right": Plate(
            [(16, 41), (25, 34.5), (45, 35.5), (45, 52.5), (25, 53.5), (16, 47)],
            (Spread(bar(25, 40, 40.3, 48), (32.5, 44)),), (72, 44),
        ),
        "rear": Plate(
            symmetrical([(7, 57), (11, 61), (9, 81), (3, 86), (2, 94)]),
            (Spread(bar(-4.2, 62, 4.2, 79), (0, 70.5)),), (34, 89),
        ),
        "rotor": Plate(
            _chamfered(-13, 33, 13, 55, 5), (Spread(bar(-7.5, 39.5, 7.5, 48.5), (0, 44)),), (80, 12),
            fittings=_rotor((0, 44), 13, 66, 4.6, 31),
        ),
    },
    (bar(0, 28, 7, 60), bar(0, 41, 20, 47), _chamfered(45, 31, 50, 55, 1.5), [(0, 85), (13, 88), (13, 92), (0, 91)]),
    glass=(symmetrical([(2.5, 4), (6, 7), (7.5, 11.5)]),),
)

FIGHTER_ARMOUR = Figure(
    265, 310, 5.6,
    {
        "nose": Plate(
            symmetrical([(1.5, 13), (10, 27), (23, 64), (29, 100), (41, 126), (41, 160), (27, 174)]),
            (Spread(symmetrical([(18, 70), (23.5, 101), (35.5, 127), (35.5, 158), (25, 168)]), (0, 126)),), (0, 5),
        ),
        "right_wing": Plate(
            [(43.5, 128), (54, 140), (64, 166), (122, 218), (125, 266), (108, 258), (43.5, 262)],
            (Spread([(50.5, 160), (55, 160), (59, 169), (116, 221), (118, 250), (50.5, 252)], (76, 219)),), (98, 146),
        ),
        "SI": Plate(
            _chamfered(-25, 176.5, 25, 214, 5), (Spread(bar(-18, 182.5, 18, 197), (0, 189.7)),), (0, 206.5)
        ),
        "aft": Plate(
            symmetrical([(27, 216.5), (41, 228), (41, 270), (35, 283)]),
            (Spread(symmetrical([(25, 222.5), (35, 231), (35, 269), (31, 277)]), (0, 250)),), (0, 304),
        ),
    },
    (
        bar(0, 128, 45, 258), [(6, 283), (33, 283), (31, 290), (8, 290)], [(9, 291), (30, 291), (28, 297), (11, 297)],
        [(31, 98), (42, 102), (47, 134), (34, 130)], bar(74, 156, 77, 180), bar(72, 168, 79, 184),
        bar(88, 174, 91, 194), bar(86, 184, 93, 196), [(122, 208), (125, 194), (128, 208), (130, 272), (124.5, 272)],
    ),
    ([(42, 232), (44.5, 240), (46.5, 260), (53, 292), (49, 296), (40, 268)],),
    ([(0.7, 29), (3, 29), (8, 38), (9, 44), (0.7, 42)], [(0.7, 43.5), (9.3, 45.5), (11, 57), (6, 64), (0.7, 64)]),
    panels=(
        [(20, 62), (50, 88), (51, 96), (26, 91)], [(29.5, 175), (41, 163.5), (41, 225), (29.5, 215.5)],
        [(52, 260), (78, 258), (78, 268), (52, 271)], [(80, 258), (105, 256), (105, 265), (80, 267.8)],
    ),
)
# fmt: on
