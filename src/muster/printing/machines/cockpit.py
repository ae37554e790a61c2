"""The pilot, as a machine's record sheet shows them."""

from muster.printing.cells import draw_edge_pips
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, FAINT, GREY, LABEL, Box, Ink, Pen
from muster.sheet.character import CharacterSheet
from muster.text import dotted, target_text

HEIGHT = 45
# BattleTech's consciousness numbers, for a pilot's first five hits.
_HITS = ("3+", "5+", "7+", "10+", "11+", "Dead")
_MOST_EDGE_PIPS = 5


def draw_hits(pen: Pen, box: Box, pilot: CharacterSheet | None) -> None:
    pen.fit("HITS; ROLL TO STAY CONSCIOUS", box.band(1.5, 8), LABEL.sized(5.6))
    step = box.width / len(_HITS)
    size = min(step - 3, box.height - 18)
    pen.squares(box.x, box.y + 10, size, len(_HITS), step, pilot.hits if pilot else 0)
    for index, label in enumerate(_HITS):
        pen.text(label, box.x + index * step + size / 2, box.y + size + 17, FAINT.sized(6.2), "centre")


def draw_pilot(pen: Pen, box: Box, pilot: CharacterSheet | None, *, with_hits: bool = True) -> None:
    band = box.band(5, 36).inset(0.4)
    if with_hits:
        band, hits = band.columns([2.6, 1], 9)
        draw_hits(pen, hits, pilot)
    who, *cells = band.columns([band.width - 162, 49, 49, 49], 5)
    pen.fit("PILOT", who.band(0, 8), LABEL)
    values = ["", "", ""]
    if pilot:
        skills = pilot.pilot
        values = [target_text(skills.gunnery), target_text(skills.piloting), str(pilot.edge)]
        pen.fit(pilot.full_name, who.band(8, 17), Ink(14, BOLD))
        pen.fit(dotted(pilot.called, pilot.unit, pilot.flags), who.band(25, 11), FAINT.sized(8))
    else:
        pen.underline(who.band(0, 30))
    for label, value, cell in zip(("Gunnery", "Piloting", "Edge"), values, cells, strict=True):
        is_edge = label == "Edge"
        pen.panel(cell, 0.6 if is_edge else 1.2, GREY if is_edge else ACCENT, 4.5)
        pen.fit(label.upper(), cell.band(2, 8).inset(2), LABEL._replace(colour=BLACK), "centre")
        if is_edge and pilot and pilot.edge <= _MOST_EDGE_PIPS:
            pen.fit(value, cell.band(10, 15), Ink(15, BOLD), "centre")
            draw_edge_pips(pen, cell.x + cell.width / 2, cell.bottom - 6.5, pilot.edge)
        else:
            pen.fit(value, cell.band(10, 23).inset(2), Ink(20, BOLD), "centre")
