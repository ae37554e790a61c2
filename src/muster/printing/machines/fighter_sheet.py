"""An aerospace fighter's record sheet, on one page, with its attacks on the ground."""

from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, Table, TableField, height_of, paragraph
from muster.printing.machines import armament
from muster.printing.machines.armament import NAME, TEXT, draw_target
from muster.printing.machines.charts import (
    GAP,
    NOTE,
    chart_section,
    grid,
    heat_scale,
    notes_section,
    skill_section,
    to_hit_text,
)
from muster.printing.machines.cockpit import Crew, draw_head, pilots_rules
from muster.printing.machines.columns import damage_marks, draw_column, draw_foot, facts_of
from muster.printing.machines.figure import draw_figure
from muster.printing.machines.hull_figures import FIGHTER_ARMOUR
from muster.printing.pen import Box, Pen
from muster.rules.machines.hulls import Fighter
from muster.rules.machines.tables import chart
from muster.rules.machines.weapons import AEROSPACE_BANDS, Mount
from muster.sheet.character import CharacterSheet

_HEAT_KEY = "Avoid random movement, shutdown, ammo explosion or a pilot hit on the roll shown"
_SYSTEMS = {
    "Avionics": ["+1", "+2", "+5"],
    "Engine": ["−2 thrust", "−4", "out"],
    "Sensors": ["+1", "+2", "+5"],
    "Life support": ["+2"],
    "FCS": ["+2", "+4", "out"],
    "Landing gear": ["+5"],
}
_WHAT_THEY_COST = (
    "Avionics and life support add to control rolls, sensors and FCS to attacks, and the gear to landing. "
    "Each engine hit adds 2 heat."
)
_TURNS = 10
_SINK, _SINK_LINE = 3.4, 9.5


def print_fighter_sheet(document: Document, fighter: Fighter, pilot: CharacterSheet | None) -> None:
    pen, gunnery = document.pen, pilot.pilot.gunnery if pilot else None
    facts = facts_of(fighter, "OmniFighter" if fighter.omni else "")
    room = draw_head(document, "Fighter record sheet", facts, fighter, pilot, Crew())
    left, right = draw_foot(pen, room, [heat_scale(pen, "fighter", _HEAT_KEY)]).columns([1.22, 1], 12)

    def sections(width: float) -> list[Section]:
        return [
            _weapons(pen, width, fighter, gunnery),
            *armament.ammunition_section(pen, width, fighter, size=7),
            *notes_section(pen, width, "Equipment", armament.equipment_notes(fighter)),
            *notes_section(pen, width, "Battlefield rules", pilots_rules(pilot, Crew())),
            _heat_sinks(pen, width, fighter),
            damage_marks(pen, _SYSTEMS, paragraph(pen, _WHAT_THEY_COST, width, NOTE)),
            skill_section(pen, width, "air_to_ground", gunnery, "Gunnery"),
            chart_section(pen, width, "control"),
        ]

    draw_column(pen, left, sections, notes_at=-4)
    _draw_diagram(pen, right, fighter)
    document.end_page(1, 1)


def _weapons(pen: Pen, width: float, fighter: Fighter, gunnery: int | None) -> Section:
    fields = [TableField("", 7, TEXT), TableField("Weapon", 66, NAME)]
    fields += [TableField(label, 17, TEXT, "centre") for label in ("Loc.", "Heat")]
    bands, nearest = {}, 1
    for furthest, modifier in AEROSPACE_BANDS.values():
        bands[f"{nearest}–{furthest}"], nearest = modifier, furthest + 1
    (_, *attacks), (_, *modifiers), _ = chart("air_to_ground").rows
    on_the_ground = {attack: int(modifier) for attack, modifier in zip(attacks[:2], modifiers, strict=False)}
    fields += [TableField(label, 31, TEXT, "centre") for label in bands]
    table = Table(pen, width, [*fields, *(TableField(label, 25, TEXT, "right") for label in on_the_ground)], 12.5, 2)

    def figures(box: Box, mount: Mount) -> None:
        weapon = mount.weapon
        for (label, modifier), damage in zip(bands.items(), weapon.aerospace, strict=False):
            cell = table.cell(label, box)
            pen.line(cell.x, box.y + 2, cell.x, box.bottom - 2)
            draw_target(pen, cell, to_hit_text(gunnery, modifier + weapon.to_hit), beside=str(damage))
        for (label, modifier), can in zip(on_the_ground.items(), (True, weapon.can_strafe), strict=True):
            if can and weapon.aerospace and mount.location != "aft":
                draw_target(pen, table.cell(label, box), to_hit_text(gunnery, modifier + weapon.to_hit))

    def row(mount: Mount, count: int) -> Row:
        texts = (str(count), mount.name, armament.location_name(fighter, mount.location))
        heat, damage = str(mount.weapon.aerospace_heat), "" if mount.weapon.aerospace else "–"
        return table.row(*texts, heat, damage, extra=lambda box: figures(box, mount))

    rows = [row(*each) for each in armament.batteries(fighter).items()] or [table.row("", "None")]
    aside = f"By hexes: damage, and {'what to add to Gunnery' if gunnery is None else 'the base to-hit'}"
    return Section("Weapons", rows, aside, table.labels(), gap=GAP)


def _heat_sinks(pen: Pen, width: float, fighter: Fighter) -> Section:
    across = int(width / _SINK_LINE)
    places = [divmod(sink, across) for sink in range(fighter.heat_sinks)]

    def draw(box: Box) -> None:
        centres = [(box.x + (column + 0.5) * _SINK_LINE, box.y + (row + 0.5) * _SINK_LINE) for row, column in places]
        pen.circles(centres, _SINK)

    aside = f"{fighter.chief_figures['Sinks']}, {'double' if fighter.double_heat_sinks else 'single'}"
    return Section("Heat sinks", [Row(_SINK_LINE * (places[-1][0] + 1 if places else 1), draw)], aside, gap=GAP)


def _draw_diagram(pen: Pen, box: Box, fighter: Fighter) -> None:
    points = {str(face): count for face, count in fighter.armour.items()} | {"SI": fighter.integrity}
    faces = [face.replace("_", " ").capitalize() for face in fighter.thresholds]
    thresholds = grid(pen, [["", *faces], ["Threshold", *map(str, fighter.thresholds.values())]])
    log = [
        ["Turn", *map(str, range(1, _TURNS + 1))],
        *([what, *[""] * _TURNS] for what in ("Velocity", "Altitude", "Fuel")),
    ]

    def sections(room: float) -> list[Section]:
        drawing = Row(room, lambda box: draw_figure(pen, box.inset(0, 2.5), FIGHTER_ARMOUR, points))
        return [
            Section("Armour", [drawing, *thresholds], f"{fighter.total_armour} points", gap=GAP),
            chart_section(pen, box.width, "fighter_hits"),
            Section("Flight record", grid(pen, log, height=10.5), f"{fighter.fuel} points of fuel", gap=GAP),
        ]

    PageColumn(box, sections(box.height - height_of(sections(0)))).draw(pen, fill=False)
