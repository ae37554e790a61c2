"""The critical hit table, laid out as the 'Mech stands, with its systems and heat sinks in the middle."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from muster.printing.flow import below
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, GREY, LABEL, PALE, Box, Ink, Pen
from muster.rules.machines.blueprints import ARMS, IDLE_PARTS, TORSOS, Blueprint, Component, Location
from muster.rules.machines.model import Mech

_NAMES: dict[Location, str] = {
    "HD": "Head",
    "CT": "Centre torso",
    "LT": "Left torso",
    "RT": "Right torso",
    "LA": "Left arm",
    "RA": "Right arm",
    "LL": "Left leg",
    "RL": "Right leg",
}
_QUAD_NAMES = _NAMES | {"LA": "Front left leg", "RA": "Front right leg", "LL": "Rear left leg", "RL": "Rear right leg"}
_COLUMNS: tuple[tuple[Location, ...], ...] = (("LA", "LT", "LL"), ("HD", "CT"), ("RA", "RT", "RL"))
_SYSTEMS = {"Engine": 3, "Gyro": 2, "Sensors": 2, "Life support": 1}
_DIE = 6
_TITLE_LINES = 1.55
_SINKS_ACROSS, _SINKS_DOWN, _MOST_SINKS = 10, 3, 45
_SLOT, _IDLE, _NUMBER = Ink(7.2), Ink(7.2, colour="#808080"), Ink(6.2, colour=GREY)
_TITLE = Ink(6.6, BOLD, BLACK, 0.4)
LINES = 30 + 3 * _TITLE_LINES
"""How many slots tall the table is."""


def draw_criticals(pen: Pen, mech: Mech | None, blueprint: Blueprint | None, box: Box) -> None:
    """Draw the critical hit tables. Without a blueprint, the slots are blank."""
    line = box.height / LINES
    names = _QUAD_NAMES if blueprint and blueprint.quad else _NAMES
    for column, locations in zip(box.columns([1, 1, 1], 5), _COLUMNS, strict=True):
        rest = column
        for location in locations:
            rest = _title(pen, rest, line, names[location])
            if blueprint:
                rest = _slots(pen, rest, line, blueprint.critical_table(location))
            else:
                rest = _blank_slots(pen, rest, line, 12 if location in (*TORSOS, *ARMS) else 6)
        if "CT" in locations:
            _heat_sinks(pen, _systems(pen, rest, line), line, mech)


def _title(pen: Pen, box: Box, line: float, title: str, aside: str = "") -> Box:
    """Draw a table's title. Like the functions below, it returns what is left of the box."""
    band = box.band(line * 0.35, line * 1.1)
    pen.shade(band)
    baseline = band.y + band.height / 2 + 2.2
    pen.text(title.upper(), band.x + 2, baseline, _TITLE)
    pen.text(aside, band.right - 2, baseline, _TITLE._replace(tracking=0), "right")
    return below(box, box.y + line * _TITLE_LINES)


def _numbers(pen: Pen, box: Box, count: int) -> None:
    pen.repeated(("slots", count), box, partial(_draw_numbers, pen, count))


def _draw_numbers(pen: Pen, count: int, box: Box) -> None:
    line = box.height / count
    for slot in range(count):
        pen.text(str(slot % _DIE + 1), box.x + 8.5, box.y + (slot + 0.5) * line + 2.2, _NUMBER)
    if count > _DIE:
        pen.line(box.x, box.y + _DIE * line, box.right, box.y + _DIE * line)
        for half, roll in enumerate(("1–3", "4–6")):
            pen.upright(roll, box.x + 5.2, box.y + (half + 0.5) * _DIE * line, LABEL)


def _slots(pen: Pen, box: Box, line: float, parts: Sequence[Component]) -> Box:
    y, left, count = box.y, box.x + 16.5, sum(part.slots for part in parts)
    for part in parts:
        takes_hits = bool(part.name) and part.name not in IDLE_PARTS
        name, ink = part.name or "Roll again", _SLOT if takes_hits else _IDLE
        if part.name.startswith("Ammo"):
            ink = ink._replace(weight=BOLD)
        ink = ink.sized(min(ink.size, ink.size * (box.right - left) / pen.width(name, ink)))
        if part.slots > 1 and takes_hits:
            pen.line(left - 2.2, y + 1.5, left - 2.2, y + part.slots * line - 1.5, 0.7, GREY)
        for _ in range(part.slots):
            pen.text(name, left, y + line / 2 + 2.2, ink)
            y += line
    _numbers(pen, box.band(0, count * line), count)
    return below(box, y)


def _blank_slots(pen: Pen, box: Box, line: float, count: int) -> Box:
    for slot in range(1, count + 1):
        pen.line(box.x + 15, box.y + slot * line, box.right, box.y + slot * line, 0.3)
    _numbers(pen, box.band(0, count * line), count)
    return below(box, box.y + count * line)


def _systems(pen: Pen, box: Box, line: float) -> Box:
    box, step = _title(pen, box, line, "System hits"), line * 1.15
    for row, (system, hits) in enumerate(_SYSTEMS.items()):
        middle = box.y + (row + 0.5) * step
        pen.text(system, box.x + 2, middle + 2.4, _SLOT)
        pen.circles([(box.x + 54 + 10 * hit, middle) for hit in range(hits)], 3.5)
    return below(box, box.y + len(_SYSTEMS) * step)


def _heat_sinks(pen: Pen, box: Box, line: float, mech: Mech | None) -> None:
    count, aside, kind = _SINKS_ACROSS * _SINKS_DOWN, "", "Single / double"
    if mech:
        count, kind = min(mech.heat_sinks, _MOST_SINKS), "Double" if mech.double_heat_sinks else "Single"
        aside = mech.chief_figures["Sinks"]
    box = _title(pen, box, line, "Heat sinks", aside)
    pen.text(kind, box.x + 2, box.y + 6.2, _SLOT)
    across = max(_SINKS_ACROSS, ceil(count / _SINKS_DOWN))
    step = box.width / across
    places = (divmod(sink, across) for sink in range(count))
    centres = [(box.x + (column + 0.5) * step, box.y + 8 + (row + 0.5) * step) for row, column in places]
    pen.circles(centres, min(3.5, step * 0.42), BLACK if mech else PALE)
