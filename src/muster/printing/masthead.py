"""The top of a page, with its faction's banner. The devices are Muster's own, and none is a real badge."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import cos, radians, sin
from typing import NamedTuple

from muster.printing.document import Document
from muster.printing.flow import Section, pour_pages
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, BODY, GREY, Box, Ink, Pen, Point
from muster.rules.schema.factions import Faction
from muster.sheet.character import CharacterSheet
from muster.text import dotted

Shape = Sequence[Point]


class Device(NamedTuple):
    """An emblem, drawn in a square from -1 to 1."""

    frame: Shape
    solid: list[Shape]
    hollow: tuple[Shape, ...] = ()


def _ring(corners: int, radius: float, inner: float = 0, x: float = 0, y: float = 0) -> Shape:
    """A regular polygon with a corner at the top; with `inner`, a star."""
    radii = [radius, inner] * corners if inner else [radius] * corners
    angles = (radians(360 * index / len(radii)) for index in range(len(radii)))
    return [(x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in zip(radii, angles, strict=True)]


def _turned(shape: Shape, degrees: float) -> Shape:
    angle = radians(degrees)
    return [(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in shape]


def symmetrical(right_half: Shape) -> Shape:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _claw(x: float, length: float) -> Shape:
    return _turned([(x, -length), (x + 0.13, -length / 3), (x + 0.06, length), (x - 0.1, -length / 5)], 24)


_HEXAGON = _ring(6, 1)
_OCTAGON = _turned(_ring(8, 1), 22.5)
_SHIELD = symmetrical([(0.62, -0.95), (0.82, -0.75), (0.82, 0.38), (0, 1)])
_SWORD = symmetrical(
    [
        (0, -0.76),
        (0.1, -0.56),
        (0.08, 0.2),
        (0.3, 0.2),
        (0.24, 0.32),
        (0.05, 0.32),
        (0.05, 0.56),
        (0.11, 0.62),
        (0, 0.72),
    ]
)
_SABRE = [(0.1, -0.8), (0.12, -0.3), (0.06, 0.36), (0.24, 0.36), (0.24, 0.44), (0.05, 0.44), (0.05, 0.74)]
_SABRE += [(-0.05, 0.74), (-0.05, 0.44), (-0.2, 0.44), (-0.2, 0.36), (-0.06, 0.36), (-0.1, -0.5)]
_TOWER = [(0.1, -0.66), (0.1, -0.48), (0.24, -0.48), (0.24, -0.66), (0.44, -0.66), (0.44, -0.3), (0.3, -0.18)]
_TOWER += [(0.36, 0.42), (0.12, 0.42), (0.12, 0.14), (0, 0.02)]
_PEAKS = [(-0.68, 0.3), (-0.36, -0.24), (-0.22, -0.04), (0.06, -0.62), (0.34, -0.08), (0.44, -0.2), (0.68, 0.3)]
_DEVICES = {
    # A lance of four, its leader filled in.
    "lance": Device(
        _ring(4, 1),
        [_ring(4, 0.34, y=-0.42)],
        tuple(_ring(4, 0.31, x=x, y=y) for x, y in ((-0.42, 0), (0.42, 0), (0, 0.42))),
    ),
    "claws": Device(_HEXAGON, [_claw(-0.36, 0.54), _claw(0, 0.72), _claw(0.36, 0.54)]),
    "nova": Device(_HEXAGON, [_ring(4, 0.8, 0.17), _turned(_ring(4, 0.52, 0.17), 45)], (_ring(12, 0.6),)),
    "peaks": Device(_HEXAGON, [_PEAKS, [(-0.56, 0.4), (0.56, 0.4), (0.38, 0.5), (-0.38, 0.5)]]),
    "blade": Device(_SHIELD, [_SWORD, _ring(4, 0.16, x=-0.44, y=-0.3), _ring(4, 0.16, x=0.44, y=-0.3)]),
    "tower": Device(_SHIELD, [symmetrical(_TOWER)]),
    "coin": Device(_OCTAGON, [_ring(4, 0.36)], (_ring(24, 0.68), _ring(4, 0.54))),
    "sabres": Device(_OCTAGON, [_turned(_SABRE, 42), [(-x, y) for x, y in _turned(_SABRE, 42)]]),
    "star": Device(_OCTAGON, [_ring(5, 0.7, 0.28, y=0.04)]),
}


class Banner(NamedTuple):
    heading: str = ""
    device: str = "star"
    colour: str = "#3d4a57"

    def hoist(self, pen: Pen, x: float, y: float, radius: float) -> None:
        """Draws the device, and makes the faction's colour the accent of all that follows."""
        pen.accent = self.colour
        pen.repeated(self.device, Box(x - radius, y - radius, 2 * radius, 2 * radius), partial(self._draw_device, pen))

    def _draw_device(self, pen: Pen, box: Box) -> None:
        device, radius = _DEVICES[self.device], box.width / 2
        x, y, reach = box.x + radius, box.y + radius, radius * 0.96

        def placed(shape: Shape) -> Shape:
            return [(x + across * reach, y + down * reach) for across, down in shape]

        pen.polygon(placed(device.frame), BLACK, radius / 18)
        for shape in device.hollow:
            pen.polygon(placed(shape), ACCENT, radius / 24)
        for shape in device.solid:
            pen.polygon(placed(shape), ACCENT)


NO_BANNER = Banner()


def banner_of(faction: Faction) -> Banner:
    return Banner(faction.heading or faction.name, faction.device, faction.colour)


def own_banner(sheet: CharacterSheet) -> Banner:
    """The banner of a character's faction. A civilian's has the realm's name, not its army's."""
    banner, role = banner_of(sheet.faction), sheet.role
    return banner._replace(heading=sheet.faction.name) if role and not role.military else banner


def shared_banner(sheets: Iterable[CharacterSheet]) -> Banner:
    banners = {banner_of(sheet.faction) for sheet in sheets}
    return banners.pop() if len(banners) == 1 else NO_BANNER


HEIGHT = 62
_KICKER = Ink(7.5, BOLD, ACCENT, 1.5)


def masthead(
    pen: Pen, box: Box, banner: Banner, kind: str, title: str, subtitle: str, marks: str = "", *, reserved: float = 0
) -> None:
    """Draw the head of a page. `reserved` is kept clear to the right of the titles."""
    banner.hoist(pen, box.x + 27, box.y + 27, 27)
    text = Box(box.x + 64, box.y, box.width - 64, HEIGHT)
    pen.fit(dotted(banner.heading, kind).upper(), text.band(0, 11), _KICKER)
    text = text._replace(width=text.width - reserved)
    pen.fit(title, text.band(12, 30), Ink(25, BOLD))
    line, room = text.band(43, 14), pen.width(marks, _KICKER) + 8 if marks else 0
    pen.fit(marks, line._replace(x=line.right - room, width=room), _KICKER, "right")
    pen.fit(subtitle, line._replace(width=line.width - room), BODY._replace(size=10.5, colour=GREY))
    pen.underline(box.band(0, HEIGHT - 2), 1.6, BLACK)
    pen.underline(box.band(0, HEIGHT + 0.5), 0.5, ACCENT)


def fits_one_page(document: Document, sections: Sequence[Section]) -> bool:
    return len(pour_pages(document, sections, HEIGHT + 2, 1)) == 1


def print_pages(
    document: Document,
    banner: Banner,
    kind: str,
    title: str,
    subtitle: str,
    sections: Sequence[Section],
    columns: int = 1,
) -> None:
    """Print sections under a masthead, for as many pages as it takes."""
    pages = pour_pages(document, sections, HEIGHT + 2, columns)
    for number, page in enumerate(pages, 1):
        masthead(document.pen, document.body, banner, kind, title, subtitle)
        for column in page:
            column.draw(document.pen, fill=False)
        document.end_page(number, len(pages))
