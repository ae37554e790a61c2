"""A battlesuit squad's record sheet: its troopers for BattleTech, and the suit's own figures for MechWarrior."""

from collections.abc import Sequence

from muster.printing.cells import panels, tally_rows
from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, below, bullets, hanging, height_of, scale_to_fit
from muster.printing.fonts import BOLD
from muster.printing.machines import armament
from muster.printing.machines.charts import (
    GAP,
    TWO_DICE,
    chart_section,
    cluster_lines,
    grid,
    notes_section,
    skill_section,
)
from muster.printing.machines.cockpit import Crew, draw_head, pilots_rules
from muster.printing.machines.columns import draw_column, facts_of
from muster.printing.machines.figure import draw_figure
from muster.printing.machines.suit_figure import QUAD_SUIT, SUIT
from muster.printing.pen import ACCENT, BLACK, FAINT, LABEL, Box, Ink, Pen
from muster.rules.machines.model import Craft, Machine, Suit
from muster.sheet.character import CharacterSheet

_CREW = Crew("Squad leader", "Anti-'Mech", takes_hits=False)
_BLANK_ARMOUR = 18
_MOST_CAPACITY = 600
_TROOPER_HEIGHT, _NAME_HEIGHT = 146, 24
_TRACK_LABEL, _LEAST_FOR_NOTES = 90, 35
_MOST_FOR_MECHWARRIOR = 0.45
"""Of the room under the troopers."""


def craft_figures(pen: Pen, craft: Craft, across: int = 0) -> list[Row]:
    cells = list(craft.figures.items())
    across = across or (4 if len(cells) % 4 == 0 else 3)
    return [panels(pen, dict(cells[start : start + across]), 10, 24) for start in range(0, len(cells), across)]


def own_damage_track(pen: Pen, machine: Machine) -> list[Row]:
    """A suit's pips for its wearer's sheet: its armour, and then the trooper. Empty if the armour is not known."""
    armour = machine.armour if isinstance(machine, Suit) else None
    if armour is None:
        return []

    def draw(box: Box) -> None:
        left, middle = box.x + 62, box.y + box.height / 2
        step = min(10, (box.right - left) / (armour + 1))
        pen.fit(f"ARMOUR {armour} + 1", box._replace(width=56), LABEL)
        pen.circles([(left + point * step, middle) for point in range(armour)], step * 0.4)
        pen.circles([(left + armour * step + 2, middle)], step * 0.4, ACCENT, 1.5)

    return [Row(13, draw)]


def print_suit_sheet(document: Document, suit: Suit, squad: Sequence[CharacterSheet]) -> None:
    """Print one sheet for a squad. `squad` are its named troopers, the leader first."""
    pen, leader = document.pen, squad[0] if squad else None
    room = draw_head(document, "Battlesuit record sheet", facts_of(suit), suit, leader, _CREW)
    aside = "The helmet's pip is the trooper" if suit.armour is None else f"Armour {suit.armour}, and 1 for the trooper"
    row = Row(_TROOPER_HEIGHT, lambda box: _draw_troopers(pen, box, suit, squad))
    troopers = Section("Squad", [row], aside, gap=GAP)
    PageColumn(room, [troopers]).draw(pen, fill=False)
    rest = _draw_for_mechwarrior(pen, below(room, room.y + troopers.height), suit, squad)
    left, right = rest.columns([1.32, 1], 12)

    def shooting(width: float) -> list[Section]:
        """They go in whichever column is the shorter."""
        return [chart_section(pen, width, "target"), chart_section(pen, width, "mech_hits")]

    def arms(width: float) -> list[Section]:
        return [
            armament.weapons_section(pen, width, suit, leader),
            *armament.ammunition_section(pen, width, suit),
            *notes_section(pen, width, "Equipment", armament.equipment_notes(suit)),
            *notes_section(pen, width, "Battlefield rules", pilots_rules(leader, _CREW)),
            *(shooting(width) if suit.is_anti_mech else []),
        ]

    def tables(width: float) -> list[Section]:
        tubes = {1, *(mount.weapon.missiles for mount in suit.loadout.mounts)}
        sizes = cluster_lines((each * alive for each in tubes for alive in range(1, suit.troopers + 1)), "Size")
        sections = [chart_section(pen, width, "squad_hits", more=grid(pen, [TWO_DICE, *sizes]))]
        if suit.is_anti_mech:
            skill = leader.pilot.piloting if leader else None
            sections += [
                skill_section(pen, width, "anti_mech", skill, "Anti-'Mech"),
                chart_section(pen, width, "swarm_hits"),
            ]
        return sections if suit.is_anti_mech else [*sections, *shooting(width)]

    used = min(rest.height, max(height_of(arms(left.width)), height_of(tables(right.width))))
    draw_column(pen, left.band(0, used), arms)
    draw_column(pen, right.band(0, used), tables)
    if rest.height - used > _LEAST_FOR_NOTES:
        draw_column(pen, below(rest, rest.y + used), lambda width: [], notes_at=0)
    document.end_page(1, 1)


def _draw_troopers(pen: Pen, box: Box, suit: Suit, squad: Sequence[CharacterSheet]) -> None:
    figure = QUAD_SUIT if "quad" in suit.traits else SUIT
    points = {"armour": _BLANK_ARMOUR if suit.armour is None else suit.armour, "trooper": 1}
    for number, frame in enumerate(box.inset(0.4, 2).columns([1] * suit.troopers, 5)):
        pen.panel(frame, 0.7, BLACK, 6)
        pen.text(str(number + 1), frame.x + 6, frame.y + 17, Ink(13, BOLD))
        drawing = frame.band(6, frame.height - _NAME_HEIGHT - 8).inset(4)
        draw_figure(pen, drawing, figure, points, known=suit.armour is not None)
        name = frame.band(frame.height - _NAME_HEIGHT, _NAME_HEIGHT - 2).inset(6)
        if number < len(squad):
            pen.fit(squad[number].full_name, name.band(0, 12), Ink(9.5, BOLD), "centre")
            pen.fit(squad[number].called, name.band(12, 9), FAINT, "centre")
        else:
            pen.underline(name.band(0, 16))


def _draw_for_mechwarrior(pen: Pen, box: Box, suit: Suit, squad: Sequence[CharacterSheet]) -> Box:
    """Draw what the role-playing game needs across the bottom, if anything is known. Returns the room above it."""
    capacity = suit.figures.get("Damage capacity", "")
    boxes = int(capacity) if capacity.isdecimal() and int(capacity) <= _MOST_CAPACITY else 0

    def sections(width: float) -> list[Section]:
        rows = [*craft_figures(pen, suit, 12), *bullets(pen, [*suit.notes, *suit.details], width, Ink(7.6))]
        rows += [Row(3, lambda box: None)] * bool(boxes)
        for number in range(1, max(1, len(squad)) + 1):
            track = tally_rows(pen, width - _TRACK_LABEL, boxes, 6.5)
            rows += hanging(pen, f"DAMAGE TO SUIT {number}", LABEL, _TRACK_LABEL, track)
        return [Section("In MechWarrior, and other rules", rows, suit.about, gap=GAP)] if rows else []

    height = min(height_of(sections(box.width)), box.height * _MOST_FOR_MECHWARRIOR)
    foot = below(box, box.bottom - height)
    with pen.shrunk(foot, scale_to_fit(foot, lambda width: height_of(sections(width)) - 0.01)) as room:
        PageColumn(room, sections(room.width)).draw(pen, fill=False)
    return box.band(0, box.height - height)
