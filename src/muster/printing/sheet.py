"""The character sheet: a head with the figures used most, then two columns that carry over if they must."""

from muster.character import figures
from muster.character.model.character import Character
from muster.printing import masthead
from muster.printing.blocks import Blocks
from muster.printing.document import Document
from muster.printing.flow import GUTTER, Column, Section, below, pour_pages
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, BODY, FAINT, LABEL, RED, Box, Ink, Pen
from muster.printing.service_record import service_record
from muster.rules.book import Rules
from muster.rules.schema import COLUMNS

_FIELD_HEIGHT = 22
_KEY_HEIGHT = 50
_HEAD_HEIGHT = masthead.HEIGHT + 3 * _FIELD_HEIGHT + 10 + _KEY_HEIGHT
_PORTRAIT = (102.4, 128)
_MOST_EDGE_PIPS = 8


def print_sheet(document: Document, rules: Rules, character: Character | None) -> None:
    pen, body = document.pen, document.body
    columns = [Column(box) for box in below(body, body.y + _HEAD_HEIGHT).columns([1, 1], GUTTER)]
    blocks = Blocks(pen, columns[0].box.width, rules, character)
    left = [blocks.attributes(), blocks.condition(), blocks.advantages(), blocks.weapons()]
    right = [blocks.skills(), blocks.machine()]
    for section in (*blocks.lists(), blocks.equipment(), blocks.notes()):
        min(left, right, key=lambda side: sum(each.wanted_height for each in side)).append(section)
    rest = [*columns[1].pour(right), *columns[0].pour(left)]

    # A section with nothing in it is only room for a pencil, and is not worth another page.
    pages = [("Record sheet", columns)]
    pages += [("Record sheet, continued", page) for page in _further(document, [each for each in rest if each.rows], 2)]
    if character and document.options.service_record:
        pages += [
            ("Service record", page) for page in _further(document, service_record(pen, body.width, character), 1)
        ]

    document.bookmark(figures.full_name(character) if character else "Blank sheet")
    for number, (kind, page) in enumerate(pages, 1):
        if number == 1:
            _head(document, character)
        else:
            masthead.masthead(pen, body, kind, *_titles(character))
        for column in page:
            column.draw(pen, fill=number == 1)
        document.end_page(number, len(pages))


def _further(document: Document, sections: list[Section], columns: int) -> list[list[Column]]:
    return pour_pages(document, sections, masthead.HEIGHT + 2, columns)


def _titles(character: Character | None) -> tuple[str, str, str]:
    if character is None:
        return "", "", ""
    callsign, marks = character.build.callsign, ", ".join(figures.short_marks(character)).upper()
    return character.build.name, "  ·  ".join(filter(None, [character.rank, callsign and f"“{callsign}”"])), marks


def _head(document: Document, character: Character | None) -> None:
    pen, top = document.pen, document.body
    name = character.build.portrait if character else ""
    if portrait := name and document.options.portrait(name):
        frame = Box(top.right - _PORTRAIT[0], top.y, *_PORTRAIT)
        document.picture(portrait, frame.inset(2.4, 3))
        pen.panel(frame.inset(0.4, 0.4), 0.8, cut=3)
        top = top._replace(width=top.width - frame.width - 10)
    elif character and name:
        document.warnings.append(f"{character.build.name}'s portrait is missing. Choose it again in the wizard.")
    masthead.masthead(pen, top, "Record sheet", *_titles(character))
    if character is None:
        pen.text("NAME, RANK AND CALLSIGN", top.x + 64, top.y + masthead.HEIGHT - 7, LABEL)
    for line, fields in enumerate(_fields(character)):
        band = top.band(masthead.HEIGHT + 3 + line * _FIELD_HEIGHT, _FIELD_HEIGHT)
        for (label, _, value), cell in zip(fields, band.columns((share for _, share, _ in fields), 8), strict=True):
            pen.fit(label.upper(), cell.band(2, 7), LABEL)
            pen.fit(value, cell.band(9, _FIELD_HEIGHT - 9.5), BODY)
            pen.underline(cell)
    _key_figures(pen, document.body.band(_HEAD_HEIGHT - _KEY_HEIGHT, _KEY_HEIGHT), character)


def _fields(character: Character | None) -> list[list[tuple[str, float, str]]]:
    shares = [
        {"Regiment": 3.2, "Homeworld": 1.9, "Player": 1.9},
        {"School": 3.2, "Specialty": 1.9, "Race": 1.9},
        {"Priorities": 3.38, "Age": 1.3, "Height": 1.3, "Weight": 1.3},
    ]
    values: dict[str, str] = {}
    if character:
        build = character.build
        levels = {"'Mech" if key == "mech" else key.title(): getattr(build.priorities, key) for key in COLUMNS}
        values = {
            "Regiment": figures.unit_name(character),
            "Homeworld": build.homeworld,
            "Player": build.player,
            "School": figures.schooling(character),
            "Specialty": character.mos.name if character.mos else "",
            "Race": build.race,
            "Priorities": ", ".join(f"{key} {'–' if level is None else level}" for key, level in levels.items()),
            "Age": "" if character.age is None else str(character.age),
            "Height": build.height,
            "Weight": build.weight,
        }
    return [[(label, share, values.get(label, "")) for label, share in line.items()] for line in shares]


def _key_figures(pen: Pen, band: Box, character: Character | None) -> None:
    labels = (*figures.pilot_labels(character), "Initiative", "Edge", "Adventure Points", "C-bills")
    cells = band.inset(0.6).columns([1, 1, 1, 1, 1.15, 1.15], 6)
    for index, (label, cell) in enumerate(zip(labels, cells, strict=True)):
        pen.panel(cell, *((1.2, RED) if index < 2 else (0.6, BLACK)), cut=6)
        pen.fit(label.upper(), cell.band(3, 10).inset(3), LABEL._replace(size=6.8, colour=BLACK), "centre")
    if character is None:
        return
    pilot = figures.pilot_skills(character)
    skills = ((pilot.gunnery, pilot.gunnery_skill), (pilot.piloting, pilot.piloting_skill))
    for (target, skill), cell in zip(skills, cells, strict=False):
        pen.fit("–" if target is None else f"{target}+", cell.band(13, 26), Ink(25, BOLD), "centre")
        pen.fit("untrained" if target is None else skill, cell.band(39, 9).inset(6), FAINT.sized(6.3), "centre")
    pen.fit(f"2D6 + {character.attributes['ref']}", cells[2].band(13, 26).inset(4), Ink(16, BOLD), "centre")
    pen.fit(str(character.edge), cells[3].band(13, 26), Ink(20, BOLD), "centre")
    pips = character.edge if character.edge <= _MOST_EDGE_PIPS else 0
    for pip in range(pips):
        pen.lozenge(cells[3].x + cells[3].width / 2 + (pip - (pips - 1) / 2) * 8.6, cells[3].y + 42.5, 3.4, BLACK, 0.5)
    # These two change in play, so they are printed small, with room beside them.
    for amount, cell in zip((character.adventure_points, character.cbills), cells[4:], strict=True):
        pen.fit(f"{amount:,}", cell.band(14, 13).inset(6), Ink(11, BOLD))
