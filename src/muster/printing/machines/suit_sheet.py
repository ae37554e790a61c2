"""A battlesuit's record sheet: the squad's damage tracks for BattleTech, and the suit's own for MechWarrior."""

from muster.printing import masthead
from muster.printing.cells import panels, tally_rows
from muster.printing.document import Document
from muster.printing.flow import PageColumn, Row, Section, below, bullets, height_of, scale_to_fit
from muster.printing.fonts import BOLD
from muster.printing.machines import cockpit
from muster.printing.masthead import NO_BANNER, banner_of
from muster.printing.pen import ACCENT, BLACK, BODY, LABEL, PALE, Box, Ink, Pen
from muster.rules.machines.model import Craft, Machine, Suit
from muster.sheet.character import CharacterSheet
from muster.text import dotted

_BLANK_TROOPERS, _BLANK_ARMOUR = 5, 18
_MOST_CAPACITY = 600


def craft_figures(pen: Pen, craft: Craft) -> list[Row]:
    cells = list(craft.figures.items())
    across = 4 if len(cells) % 4 == 0 else 3
    return [panels(pen, dict(cells[start : start + across]), 10, 24) for start in range(0, len(cells), across)]


def _draw_track(pen: Pen, x: float, y: float, armour: int, radius: float, colour: str = BLACK) -> None:
    """Draw a pip for each point of armour, and then one, in the accent, for the trooper."""
    step = radius * 2.5
    pen.circles([(x + radius + point * step, y) for point in range(armour)], radius, colour)
    pen.circles([(x + radius + armour * step + 2, y)], radius, ACCENT, radius / 2.6)


def own_damage_track(pen: Pen, machine: Machine) -> list[Row]:
    """A suit's damage track, for a character's sheet. Empty if its armour is not known."""
    figures = machine.squad if isinstance(machine, Suit) else None
    if figures is None:
        return []

    def draw(box: Box) -> None:
        pen.fit(f"ARMOUR {figures['armour']} + 1", box._replace(width=56), LABEL)
        _draw_track(pen, box.x + 58, box.y + box.height / 2, figures["armour"], 4)

    return [Row(13, draw)]


def _squad(pen: Pen, suit: Suit) -> Section:
    figures = suit.squad
    armour, troopers = (figures["armour"], figures["troopers"]) if figures else (_BLANK_ARMOUR, _BLANK_TROOPERS)
    values = dict.fromkeys(("Ground MP", "Jump MP", "Armour", "Troopers"), "")
    if figures:
        values = dict(
            zip(values, map(str, (figures["ground"], figures["jump"], f"{armour} + 1", troopers)), strict=True)
        )

    def trooper(number: int) -> Row:
        def draw(box: Box) -> None:
            frame = box.band(5, box.height - 5).inset(0.4)
            pen.panel(frame, 0.7, BLACK, 6)
            pen.fit(str(number), Box(frame.x + 6, frame.y, 22, frame.height), Ink(18, BOLD), "centre")
            pen.text("TROOPER", frame.x + 34, frame.y + 10, LABEL)
            pen.line(frame.x + 34, frame.bottom - 6, frame.x + 160, frame.bottom - 6)
            _draw_track(pen, frame.x + 174, frame.y + frame.height / 2, armour, 7, BLACK if figures else PALE)

        return Row(38, draw)

    aside = dotted("The last pip is the trooper", f"armour: {figures['source']}" if figures else "")
    return Section("In BattleTech", [panels(pen, values, 16, 38), *map(trooper, range(1, troopers + 1))], aside)


def _sections(pen: Pen, width: float, suit: Suit, pilot: CharacterSheet | None) -> list[Section]:
    capacity = suit.figures.get("Damage capacity", "")
    boxes = int(capacity) if capacity.isdecimal() and int(capacity) <= _MOST_CAPACITY else 0
    sections = [
        _squad(pen, suit),
        Section("In MechWarrior", craft_figures(pen, suit)),
        Section("Damage capacity", tally_rows(pen, width, boxes, 9.5), f"{boxes} points"),
        Section("Rules", bullets(pen, [*suit.notes, *suit.details], width, BODY.sized(8.6))),
        Section("Battlefield rules", bullets(pen, pilot.battle_rules if pilot else [], width, BODY.sized(8.6))),
    ]
    return [section for section in sections if section.rows]


def print_suit_sheet(document: Document, suit: Suit, pilot: CharacterSheet | None) -> None:
    pen, body, name = document.pen, document.body, suit.name
    document.bookmark(dotted(name, pilot.name if pilot else ""))
    masthead.masthead(
        pen, body, banner_of(pilot.faction) if pilot else NO_BANNER, "Battlesuit record sheet", name, suit.about
    )
    cockpit.draw_pilot(pen, below(body, body.y + masthead.HEIGHT), pilot, with_hits=False)
    rest = below(body, body.y + masthead.HEIGHT + cockpit.HEIGHT)
    notes = Section("Notes", [], blank=Row(14.5, pen.underline), least_blanks=1)
    scale = scale_to_fit(rest, lambda width: height_of(_sections(pen, width, suit, pilot)) + notes.wanted_height)
    with pen.shrunk(rest, scale) as box:
        PageColumn(box, [*_sections(pen, box.width, suit, pilot), notes]).draw(pen, fill=True)
    document.end_page(1, 1)
