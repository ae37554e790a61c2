"""The right of a 'Mech's sheet: where it is hit and how much that place can take, with the tables of a battle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from muster.printing.flow import PageColumn, Row, Section, below, height_of
from muster.printing.fonts import BOLD
from muster.printing.machines import figure
from muster.printing.machines.armament import armaments
from muster.printing.pen import BLACK, FAINT, GREY, WASH, WHITE, Box, Ink, Pen
from muster.rules.machines.blueprints import LOCATIONS, TORSOS, Blueprint, Location, mech_tables, structure_of
from muster.rules.machines.model import Mech
from muster.text import signed

GAP = 4
_LEAST_FIGURES = 375
_STRUCTURE_SHARE = 0.365
# Enough faint pips for nearly any design, to be inked in.
_MOST_ARMOUR: dict[Location, int] = dict(zip(LOCATIONS, (9, 50, 32, 32, 34, 34, 42, 42), strict=True))
_MOST_REAR: dict[Location, int] = dict(zip(TORSOS, (20, 15, 15), strict=True))
_HEAVIEST = 100
_TRANSFER = "Damage passes inward: from a limb to the torso on its side, and from there to the centre."


def draw_diagrams(pen: Pen, box: Box, mech: Mech | None, blueprint: Blueprint | None, notes: list[Section]) -> None:
    """Draw the armour and structure diagrams, in whatever room the tables and the notes leave."""
    weapons = [each.weapon for each in armaments(mech, blueprint) if each.weapon] if mech else []
    sizes = [weapon.cluster_size for weapon in weapons if weapon.cluster_size]
    aside = "Arms: front legs; * critical" if blueprint and blueprint.quad else "* May be a critical hit"
    hits = Section("Hit location", hit_rows(pen, sizes), aside, gap=GAP)
    moves = Section("To hit", to_hit_rows(pen), "+1 a hex from minimum range in", gap=GAP)
    armour = Section("Armour", [], _armour_total(mech, blueprint), gap=GAP)
    structure = Section("Structure and rear armour", [], gap=GAP)
    rest = [moves, hits, *notes]
    # Players know the modifiers for movement by heart, and need pips that take a pencil more.
    if box.height - height_of([armour, structure, *rest]) < _LEAST_FIGURES:
        rest.remove(moves)
    room = box.height - height_of([armour, structure, *rest])
    outside = Row(room * (1 - _STRUCTURE_SHARE), partial(_draw_armour, pen, blueprint))
    inside = Row(room * _STRUCTURE_SHARE, partial(_draw_structure, pen, mech, blueprint))
    PageColumn(box, [replace(armour, rows=[outside]), replace(structure, rows=[inside]), *rest]).draw(pen, fill=False)


def _armour_total(mech: Mech | None, blueprint: Blueprint | None) -> str:
    if mech is None:
        return "Ink in a pip for each point"
    return f"{mech.armour} points" if blueprint else f"Ink in {mech.armour} points, rear included"


def _draw_armour(pen: Pen, blueprint: Blueprint | None, box: Box) -> None:
    shape = figure.QUAD_ARMOUR if blueprint and blueprint.quad else figure.BIPED_ARMOUR
    points = blueprint.armour if blueprint else _MOST_ARMOUR
    figure.draw_figure(pen, box.inset(0, 1), shape, points, known=bool(blueprint))


def _draw_structure(pen: Pen, mech: Mech | None, blueprint: Blueprint | None, box: Box) -> None:
    is_quad = bool(blueprint and blueprint.quad)
    shape = figure.QUAD_STRUCTURE if is_quad else figure.BIPED_STRUCTURE
    inside, beside = box.inset(0, 1).columns([shape.width, figure.REAR_ARMOUR.width], 2)
    points = structure_of(mech.tons, is_quad) if mech else {}
    figure.draw_figure(pen, inside, shape, points or structure_of(_HEAVIEST), known=bool(points))
    back, rear = beside.band(0, beside.height * 0.68), blueprint.rear_armour if blueprint else _MOST_REAR
    figure.draw_figure(pen, back, figure.REAR_ARMOUR, rear, known=bool(blueprint))
    pen.fit(_TRANSFER, below(beside, back.bottom + 6).inset(5), FAINT.sized(6.6), "centre")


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
    """The heat scale, for the foot of the page, where a paper clip can mark it."""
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
