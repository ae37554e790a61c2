"""The head of a record sheet: the machine's name and pace, and its pilot."""

from typing import NamedTuple

from muster.dice import BEST_OF_THREE
from muster.printing import masthead
from muster.printing.cells import draw_edge_pips
from muster.printing.document import Document
from muster.printing.flow import below
from muster.printing.fonts import BOLD
from muster.printing.masthead import NO_BANNER, banner_of
from muster.printing.pen import ACCENT, BLACK, FAINT, GREY, LABEL, Box, Ink, Pen
from muster.rules.machines.model import Machine, Mech
from muster.sheet.character import CharacterSheet
from muster.text import amount_text, dotted, target_text

_HEIGHT = 45
_PANEL, _VALUE_PANEL = 33, 64
# BattleTech's consciousness numbers, for a pilot's first five hits.
_HITS = ("3+", "5+", "7+", "10+", "11+", "Dead")
_MOST_EDGE_PIPS = 5


def draw_hits(pen: Pen, box: Box, pilot: CharacterSheet | None) -> None:
    is_tough = pilot and pilot.consciousness_throw == BEST_OF_THREE
    pen.fit("HITS; ROLL TO STAY CONSCIOUS" + (" *" if is_tough else ""), box.band(1.5, 8), LABEL.sized(5.6))
    step = box.width / len(_HITS)
    size = min(step - 3, box.height - 18)
    pen.squares(box.x, box.y + 10, size, len(_HITS), step, pilot.hits if pilot else 0)
    for index, label in enumerate(_HITS):
        pen.text(label, box.x + index * step + size / 2, box.y + size + 17, FAINT.sized(6.2), "centre")


class Crew(NamedTuple):
    """What one kind of record sheet calls its pilot and their second skill."""

    title: str = "Pilot"
    piloting: str = "Piloting"
    takes_hits: bool = True


def draw_head(
    document: Document, heading: str, facts: str, machine: Machine | None, pilot: CharacterSheet | None, crew: Crew
) -> Box:
    """Bookmark the page and draw its head. Returns the room that is left."""
    pen, body, name = document.pen, document.body, machine.name if machine else ""
    document.bookmark(dotted(name or "Blank 'Mech sheet", pilot.name if pilot else ""))
    values = dict.fromkeys(() if machine and machine.move else Mech.pace_names, "")
    values |= {label: str(pace) for label, pace in machine.paces.items()} if machine else {}
    base = machine.battle_value if machine else None
    values["Battle Value"] = amount_text(pilot.battle_value if pilot else base)
    widths = [*[_PANEL] * (len(values) - 1), _VALUE_PANEL]
    room = sum(widths) + 4 * len(widths)
    banner = banner_of(pilot.faction) if pilot else NO_BANNER
    masthead.masthead(pen, body, banner, heading, name, facts, reserved=room + 2)
    cells = Box(body.right - room + 4, body.y + 16, room - 4.5, 39).columns(widths, 4)
    for (label, value), cell in zip(values.items(), cells, strict=True):
        pen.panel(cell, 0.6, GREY, 4.5)
        pen.fit(label.upper(), cell.band(2.5, 8).inset(2), LABEL, "centre")
        pen.fit(value, cell.band(11, 20).inset(3), Ink(17, BOLD), "centre")
    if base is not None:
        note = f"base {base:,}" if pilot else "with skills of 4/5"
        pen.fit(note, cells[-1].band(30, 7).inset(5), FAINT.sized(6.2), "centre")
    _draw_pilot(pen, below(body, body.y + masthead.HEIGHT), pilot, crew)
    return below(body, body.y + masthead.HEIGHT + _HEIGHT)


def pilots_rules(pilot: CharacterSheet | None, crew: Crew) -> list[str]:
    """What the stars in the head mean, and the rules that the pilot brings to the field."""
    if pilot is None:
        return []
    lucky = pilot.lucky_rolls(("Gunnery", crew.piloting), takes_hits=crew.takes_hits)
    return [*(f"* {line}" for line in lucky), *pilot.battle_rules]


def _draw_pilot(pen: Pen, box: Box, pilot: CharacterSheet | None, crew: Crew) -> None:
    band = box.band(5, 36).inset(0.4)
    if crew.takes_hits:
        band, hits = band.columns([2.6, 1], 9)
        draw_hits(pen, hits, pilot)
    who, *cells = band.columns([band.width - 162, 49, 49, 49], 5)
    pen.fit(crew.title.upper(), who.band(0, 8), LABEL)
    values = ["", "", ""]
    if pilot:
        values = [target_text(target) + "*" * line.is_gifted for _, line, target in pilot.chief_skills]
        values.append(str(pilot.edge))
        pen.fit(pilot.full_name, who.band(8, 17), Ink(14, BOLD))
        pen.fit(dotted(pilot.called, pilot.unit, pilot.flags), who.band(25, 11), FAINT.sized(8))
    else:
        pen.underline(who.band(0, 30))
    for label, value, cell in zip(("Gunnery", crew.piloting, "Edge"), values, cells, strict=True):
        is_edge = label == "Edge"
        pen.panel(cell, 0.6 if is_edge else 1.2, GREY if is_edge else ACCENT, 4.5)
        pen.fit(label.upper(), cell.band(2, 8).inset(2), LABEL._replace(colour=BLACK), "centre")
        if is_edge and pilot and pilot.edge <= _MOST_EDGE_PIPS:
            pen.fit(value, cell.band(10, 15), Ink(15, BOLD), "centre")
            draw_edge_pips(pen, cell.x + cell.width / 2, cell.bottom - 6.5, pilot.edge)
        else:
            pen.fit(value, cell.band(10, 23).inset(2), Ink(20, BOLD), "centre")
