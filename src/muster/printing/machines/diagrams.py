"""The right of a 'Mech's sheet: where it is hit, and how much that place can take."""

from dataclasses import replace
from functools import partial

from muster.printing.flow import PageColumn, Row, Section, below, height_of
from muster.printing.machines import figure, tables
from muster.printing.machines.armament import armaments
from muster.printing.pen import FAINT, Box, Pen
from muster.rules.blueprints import LOCATIONS, TORSOS, Blueprint, Location, structure_of
from muster.rules.models import Mech

GAP = 4
_LEAST_FIGURES = 375
_STRUCTURE_SHARE = 0.365
# Enough faint pips for nearly any design, to be inked in.
_MOST_ARMOUR: dict[Location, int] = dict(zip(LOCATIONS, (9, 50, 32, 32, 34, 34, 42, 42), strict=True))
_MOST_REAR: dict[Location, int] = dict(zip(TORSOS, (20, 15, 15), strict=True))
_HEAVIEST = 100
_TRANSFER = "Damage passes inward: from a limb to the torso on its side, and from there to the centre."


def draw_diagrams(pen: Pen, box: Box, mech: Mech | None, blueprint: Blueprint | None, notes: list[Section]) -> None:
    """The figures take whatever room the tables and the notes leave."""
    weapons = [each.weapon for each in armaments(mech, blueprint) if each.weapon] if mech else []
    sizes = [weapon.cluster_size for weapon in weapons if weapon.cluster_size]
    aside = "Arms: front legs; * critical" if blueprint and blueprint.quad else "* May be a critical hit"
    hits = Section("Hit location", tables.hit_rows(pen, sizes), aside, gap=GAP)
    moves = Section("To hit", tables.to_hit_rows(pen), "+1 a hex from minimum range in", gap=GAP)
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
