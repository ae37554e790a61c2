"""A vehicle's record sheet: a tank's or a VTOL's, on one page."""

from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, height_of
from muster.printing.machines import armament, hull_figures
from muster.printing.machines.charts import (
    GAP,
    TWO_DICE,
    chart_section,
    cluster_lines,
    grid,
    movement_section,
    notes_section,
)
from muster.printing.machines.cockpit import Crew, draw_head, pilots_rules
from muster.printing.machines.columns import damage_marks, draw_column, draw_foot, facts_of
from muster.printing.machines.figure import draw_figure
from muster.printing.pen import Box, Pen
from muster.rules.machines.hulls import Vehicle
from muster.sheet.character import CharacterSheet

_CREW = Crew("Commander", "Driving", takes_hits=False)
_INITIALS = {"front": "F", "left": "L", "right": "R", "rear": "Rr", "turret": "T"}
_STRUCTURE_SHARE = 0.24


def print_vehicle_sheet(document: Document, vehicle: Vehicle, pilot: CharacterSheet | None) -> None:
    pen, sort = document.pen, "vtol" if vehicle.is_vtol else "ground"
    facts = facts_of(vehicle, f"{vehicle.motion_text} OmniVehicle" if vehicle.omni else vehicle.motion_text)
    room = draw_head(document, "Vehicle record sheet", facts, vehicle, pilot, _CREW)
    above = draw_foot(pen, room, [chart_section(pen, room.width, f"{sort}_criticals")])
    left, right = above.columns([1.32, 1], 12)

    def sections(width: float) -> list[Section]:
        clusters = cluster_lines(armament.cluster_sizes(vehicle))
        equipment = armament.equipment_notes(vehicle)
        engine = "Its engine burns fuel." if vehicle.burns_fuel else "It has a fusion engine."
        return [
            armament.weapons_section(pen, width, vehicle, pilot),
            *armament.ammunition_section(pen, width, vehicle, size=7),
            *notes_section(pen, width, "Equipment", [*equipment, engine]),
            *notes_section(pen, width, "Battlefield rules", pilots_rules(pilot, _CREW)),
            _critical_damage(pen, vehicle),
            chart_section(pen, width, f"{sort}_hits", more=grid(pen, [TWO_DICE, *clusters]) if clusters else []),
            *([] if vehicle.is_vtol else [chart_section(pen, width, "motive")]),
        ]

    draw_column(pen, left, sections, notes_at=-2 if vehicle.is_vtol else -3)
    _draw_diagrams(pen, right, vehicle)
    document.end_page(1, 1)


def _critical_damage(pen: Pen, vehicle: Vehicle) -> Section:
    faces = [_INITIALS[face] for face in vehicle.armour if face in _INITIALS]
    systems = {"Sensors": ["+1", "+2", "+3", "out"], "Stabilisers": faces}
    if vehicle.is_vtol:
        systems |= {"Pilot": ["+2"], "Co-pilot": ["+1"], "Flight stabiliser": ["+3"], "Engine": [""]}
    else:
        systems |= {"Driver": ["+2"], "Commander": ["+1"], "Motive": ["+1", "+2", "+3"], "Engine": [""]}
    if "turret" in vehicle.armour:
        systems["Turret"] = ["jammed", "locked"]
    return damage_marks(pen, systems)


def _draw_diagrams(pen: Pen, box: Box, vehicle: Vehicle) -> None:
    armour = hull_figures.VTOL_ARMOUR if vehicle.is_vtol else hull_figures.TANK_ARMOUR[vehicle.motion.lower()]
    structure = hull_figures.VTOL_STRUCTURE if vehicle.is_vtol else hull_figures.TANK_STRUCTURE
    points = {str(face): count for face, count in vehicle.armour.items()}

    def sections(room: float) -> list[Section]:
        outside = Row(room * (1 - _STRUCTURE_SHARE), lambda box: draw_figure(pen, box.inset(0, 1), armour, points))
        inside = Row(
            room * _STRUCTURE_SHARE, lambda box: draw_figure(pen, box.inset(0, 1), structure, vehicle.structure)
        )
        return [
            Section("Armour", [outside], f"{vehicle.total_armour} points", gap=GAP),
            Section("Structure", [inside], gap=GAP),
            movement_section(pen, box.width, "vehicle_attacker"),
        ]

    PageColumn(box, sections(box.height - height_of(sections(0)))).draw(pen, fill=False)
