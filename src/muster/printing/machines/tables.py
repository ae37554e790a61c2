"""The tables that a battle needs, so that no rulebook has to be open."""

from collections.abc import Iterable, Sequence
from functools import partial

from muster.printing.flow import Row
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, GREY, WASH, WHITE, Box, Ink, Pen
from muster.rules.blueprints import mech_tables
from muster.rules.describe import signed

_ROLLS = [str(roll) for roll in range(2, 13)]
_HOTTEST = 30
_CELL, _STUB, _EFFECT = Ink(7.2), Ink(7.2, BOLD), Ink(6.3)
_LINE, _STUB_WIDTH = 9, 41
_HEAT_HEIGHT = 31


def _line(pen: Pen, stub: str, cells: Sequence[str], *, is_head: bool = False) -> Row:
    def draw(box: Box) -> None:
        if is_head:
            pen.shade(box)
        else:
            pen.underline(box, 0.3)
        baseline, step = box.bottom - 2.2, (box.width - _STUB_WIDTH) / len(cells)
        pen.text(stub, box.x + 2, baseline, _STUB)
        for index, cell in enumerate(cells):
            pen.text(cell, box.x + _STUB_WIDTH + (index + 0.5) * step, baseline, _STUB if is_head else _CELL, "centre")

    return Row(_LINE, lambda box: pen.repeated((stub, *cells), box, draw))


def hit_rows(pen: Pen, cluster_sizes: Iterable[int]) -> list[Row]:
    tables = mech_tables()
    rows = [_line(pen, "2D6", _ROLLS, is_head=True)]
    rows += [_line(pen, side, locations) for side, locations in tables.hit_locations.items()]
    for size in sorted(set(cluster_sizes)):
        rows.append(_line(pen, f"Cluster {size}", [str(hits) for hits in tables.cluster_hits[str(size)]]))
    return rows


def to_hit_rows(pen: Pen) -> list[Row]:
    rows = []
    for whose, changes in mech_tables().to_hit.items():
        rows.append(_line(pen, whose, list(changes), is_head=True))
        rows.append(_line(pen, "", [signed(change) for change in changes.values()]))
    return rows


def heat_scale(pen: Pen) -> Row:
    """For the foot of the page, where a paper clip can mark it."""
    return Row(_HEAT_HEIGHT, lambda box: pen.repeated("heat scale", box, partial(_draw_heat_scale, pen)))


def _draw_heat_scale(pen: Pen, box: Box) -> None:
    effects = mech_tables().heat
    for heat, cell in enumerate(box.band(0, 14).columns([1] * (_HOTTEST + 1))):
        effect = effects.get(str(heat), "")
        corners = [(cell.x, cell.y), (cell.right, cell.y), (cell.right, cell.bottom), (cell.x, cell.bottom)]
        pen.polygon(corners, GREY, 0.5, WASH if effect else WHITE)
        middle = cell.x + cell.width / 2
        pen.text(str(heat), middle, cell.y + 10, Ink(8.5, BOLD, BLACK if effect else GREY), "centre")
        for line, word in enumerate(effect.split()):
            ink = _EFFECT if word.isalpha() else _EFFECT._replace(weight=BOLD)
            pen.text(word, middle, cell.bottom + 7 + 7 * line, ink.sized(5.8) if len(word) > 3 else ink, "centre")
