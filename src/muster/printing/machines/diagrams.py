"""The right of a 'Mech's sheet: where it is hit and how much that place can take, with the tables of a battle."""

from dataclasses import replace
from functools import partial

from muster.printing.flow import PageColumn, Row, Section, below, height_of
from muster.printing.machines import mech_figure
from muster.printing.machines.armament import cluster_sizes
from muster.printing.machines.charts import GAP, cluster_lines, grid, movement_section
from muster.printing.machines.figure import draw_figure
from muster.printing.pen import FAINT, Box, Pen
from muster.rules.machines.blueprints import LOCATIONS, TORSOS, Blueprint, Location, structure_of
from muster.rules.machines.model import Mech
from muster.rules.machines.tables import chart

_LEAST_FIGURES = 385
"""With their two headings."""
_STRUCTURE_SHARE = 0.365
# Enough faint pips for nearly any design, to be inked in.
_MOST_ARMOUR: dict[Location, int] = dict(zip(LOCATIONS, (9, 50, 32, 32, 34, 34, 42, 42), strict=True))
_MOST_REAR: dict[Location, int] = dict(zip(TORSOS, (20, 15, 15), strict=True))
_HEAVIEST = 100
_TRANSFER = "Damage passes inward: from a limb to the torso on its side, and from there to the centre."


def _hit_locations(pen: Pen, mech: Mech | None) -> Section:
    locations = chart("mech_hits")
    lines = [*locations.rows, *cluster_lines(cluster_sizes(mech))]
    aside = "Arms: front legs; * critical" if mech and mech.motion == "Quad" else locations.aside
    return Section("Hit location", [*grid(pen, lines), *grid(pen, chart("biped_blows").rows)], aside, gap=GAP)


def has_room_for(pen: Pen, box: Box, mech: Mech | None, notes: list[Section]) -> bool:
    return box.height - height_of([_hit_locations(pen, mech), *notes]) >= _LEAST_FIGURES


def draw_diagrams(pen: Pen, box: Box, mech: Mech | None, blueprint: Blueprint | None, notes: list[Section]) -> None:
    """Draw the armour and structure diagrams, in whatever room the tables and the notes leave."""
    moves = movement_section(pen, box.width, "attacker")
    armour = Section("Armour", [], _armour_total(mech, blueprint), gap=GAP)
    structure = Section("Structure and rear armour", [], gap=GAP)
    rest = [moves, _hit_locations(pen, mech), *notes]
    # Players know the modifiers for movement by heart, and need pips that take a pencil more.
    if not has_room_for(pen, box, mech, [moves, *notes]):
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
    shape = mech_figure.QUAD_ARMOUR if blueprint and blueprint.quad else mech_figure.BIPED_ARMOUR
    points = blueprint.armour if blueprint else _MOST_ARMOUR
    draw_figure(pen, box.inset(0, 1), shape, points, known=bool(blueprint))


def _draw_structure(pen: Pen, mech: Mech | None, blueprint: Blueprint | None, box: Box) -> None:
    is_quad = bool(blueprint and blueprint.quad)
    shape = mech_figure.QUAD_STRUCTURE if is_quad else mech_figure.BIPED_STRUCTURE
    inside, beside = box.inset(0, 1).columns([shape.width, mech_figure.REAR_ARMOUR.width], 2)
    points = structure_of(mech.tons, is_quad) if mech else {}
    draw_figure(pen, inside, shape, points or structure_of(_HEAVIEST), known=bool(points))
    back, rear = beside.band(0, beside.height * 0.68), blueprint.rear_armour if blueprint else _MOST_REAR
    draw_figure(pen, back, mech_figure.REAR_ARMOUR, rear, known=bool(blueprint))
    pen.fit(_TRANSFER, below(beside, back.bottom + 6).inset(5), FAINT.sized(6.6), "centre")
