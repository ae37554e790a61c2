"""Pilot cards, eight to a page, with cut marks."""

from collections.abc import Sequence

from muster.character import figures
from muster.character.model.character import Character
from muster.printing.document import Document
from muster.printing.flow import Column
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, BODY, FAINT, GREY, LABEL, RED, SMALL, Box, Ink, Pen
from muster.printing.reference import style_reference
from muster.rules.describe import describe_weapons
from muster.styles.style import Style

_ACROSS, _DOWN = 2, 4
_MARK = 7
_BEST_SKILLS = 5
# BattleTech's consciousness numbers, for a pilot's first five hits.
_HITS = ("3", "5", "7", "10", "11", "Dead")


def print_cards(document: Document, characters: Sequence[Character], style: Style) -> None:
    pen, body, per_page = document.pen, document.body, _ACROSS * _DOWN
    reference = style_reference(pen, body.width, style, len(characters))
    foot = sum(section.height for section in reference)
    grid = Box(body.x, body.y, body.width, body.height - foot).inset(_MARK + 2, _MARK + 2)
    width, height = grid.width / _ACROSS, grid.height / _DOWN
    starts = range(0, len(characters), per_page)
    for number, start in enumerate(starts, 1):
        for index, character in enumerate(characters[start : start + per_page]):
            row, column = divmod(index, _ACROSS)
            _card(pen, Box(grid.x + column * width, grid.y + row * height, width, height).inset(4, 4), character, style)
        for x in (grid.x + column * width for column in range(_ACROSS + 1)):
            pen.line(x, grid.y - 2, x, grid.y - 2 - _MARK, 0.4, BLACK)
            pen.line(x, grid.bottom + 2, x, grid.bottom + 2 + _MARK, 0.4, BLACK)
        for y in (grid.y + row * height for row in range(_DOWN + 1)):
            pen.line(grid.x - 2, y, grid.x - 2 - _MARK, y, 0.4, BLACK)
            pen.line(grid.right + 2, y, grid.right + 2 + _MARK, y, 0.4, BLACK)
        Column(Box(body.x, body.bottom - foot, body.width, foot), reference).draw(pen, fill=False)
        document.end_page(number, len(starts))


def _card(pen: Pen, frame: Box, character: Character, style: Style) -> None:
    build, mech = character.build, character.rules.mechs.get(character.mech or "")
    pen.panel(frame, 0.8, BLACK, 8)
    card = frame.inset(9, 5)
    # The bands are shares of the card, so that one layout serves any paper.
    unit, y, bands = card.height / 158, card.y, []
    for share in (32, 43, 15, 10, 20, 20, 18):
        bands.append(Box(card.x, y, card.width, share * unit))
        y += share * unit
    head, numbers, machine, stats, weapons, skills, foot = bands

    pen.emblem(head.x + 11, head.y + head.height / 2 - 1, 11.5)
    title = Box(head.x + 28, head.y, head.width - 28, head.height)
    pen.fit(build.name or "Unnamed", title.band(0, head.height * 0.6), Ink(14, BOLD))
    about = [character.rank, build.callsign and f"“{build.callsign}”", character.posting.regiment]
    pen.fit(" · ".join(filter(None, about)), title.band(head.height * 0.6, head.height * 0.34), FAINT)
    pen.underline(head, 0.8, RED)

    *cells, hits = numbers.band(4, numbers.height - 7).columns([1, 1, 0.8, 2.6], 4)
    values = (*style.skills(character), str(character.edge))
    for label, value, cell in zip((*figures.pilot_labels(character), "Edge"), values, cells, strict=True):
        pen.panel(cell, 0.5, GREY, 3.5)
        pen.fit(label.upper(), cell.band(1.5, 8).inset(2), LABEL.sized(5.6), "centre")
        pen.fit(value, cell.band(9, cell.height - 10).inset(2), Ink(18, BOLD), "centre")
    pen.fit("HITS TAKEN", hits.band(1.5, 8).inset(3), LABEL.sized(5.6))
    step = (hits.width - 3) / len(_HITS)
    size = min(step - 3, hits.height - 18)
    pen.squares(hits.x + 3, hits.y + 10, size, len(_HITS), step)
    for index, label in enumerate(_HITS):
        pen.text(label, hits.x + 3 + index * step + size / 2, hits.bottom - 1, FAINT.sized(6.2), "centre")

    pen.fit(character.mech or (character.mos.name if character.mos else "No machine"), machine, Ink(11, BOLD))
    if mech:
        pen.fit(f"{mech.tons} tons · move {style.movement(mech)} · armour {mech.armour}", stats, BODY.sized(8.4))
        pen.fit(describe_weapons(mech), weapons, SMALL)
    elif craft := character.rules.suits.get(character.mech or "") or character.rules.ships.get(character.mech or ""):
        pen.fit(craft.about, stats, BODY.sized(8.4))
        pen.fit(", ".join(f"{key} {value}" for key, value in list(craft.figures.items())[:6]), weapons, SMALL)
    pen.underline(weapons)
    best = figures.best_skills(character)[:_BEST_SKILLS]
    listing = ", ".join(f"{skill} {character.target(skill)}+" for skill in best)
    pen.fit(listing, skills.inset(0, 0.5), SMALL, shrinks_first=False)

    note = " · ".join(filter(None, [style.pilot_note(character), ", ".join(figures.short_marks(character)).upper()]))
    fuel = style.fuel(mech) if mech else 0
    pen.fit(note, foot.band(0, foot.height / (2 if fuel else 1)), Ink(7.8, BOLD, RED))
    if fuel:
        pen.fit("JUMP FUEL", foot.band(foot.height / 2, foot.height / 2), LABEL.sized(5.6))
        step = (foot.width - 46) / fuel
        pen.squares(foot.x + 38, foot.y + foot.height * 0.75 - 3, 6, fuel, step)
