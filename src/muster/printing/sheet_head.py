"""The head of a character sheet: who it is, and the figures used most."""

from functools import cache, partial

from muster.printing import masthead
from muster.printing.cells import draw_edge_pips
from muster.printing.document import Document
from muster.printing.fonts import BOLD
from muster.printing.masthead import banner_of, own_banner
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, LABEL, Box, Ink, Pen
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION
from muster.sheet.character import CharacterSheet, SkillLine
from muster.text import capitalised, counted, dotted, target_text

# Each line's fields, with their shares of its width.
_FIELDS = (
    {"Regiment": 3.2, "Homeworld": 1.9, "Player": 1.9},
    {"School": 3.2, "Specialty": 1.9, "Race": 1.9},
    {"Priorities": 3.38, "Age": 0.7, "Gender": 1.13, "Height": 1.03, "Weight": 1.03},
)
_CLAN_LABELS = {"Regiment": "Unit", "School": "Training"}
_FIELD_HEIGHT = 21
_KEY_HEIGHT = 46
_KEY_SHARES = (1, 1, 1, 1, 1.15, 1.15)
_KEY_TITLE = LABEL._replace(size=6.8, colour=BLACK)
_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT = 100, 125
_MOST_EDGE_PIPS = 8
HEIGHT = masthead.HEIGHT + len(_FIELDS) * _FIELD_HEIGHT + 9 + _KEY_HEIGHT


def draw_masthead(pen: Pen, box: Box, kind: str, rules: Rules, sheet: CharacterSheet | None) -> None:
    if sheet is None:
        masthead.masthead(pen, box, banner_of(rules.faction(DEFAULT_FACTION)), kind, "", "")
        pen.text("NAME, RANK AND CALLSIGN", box.x + 64, box.y + masthead.HEIGHT - 7, LABEL)
        return
    kills = counted(sheet.kills, "kill") if sheet.kills else ""
    subtitle = dotted(sheet.rank, sheet.called, kills)
    masthead.masthead(pen, box, own_banner(sheet), kind, sheet.name, subtitle, sheet.flags)


def draw_head(document: Document, rules: Rules, sheet: CharacterSheet | None) -> None:
    pen, top = document.pen, _draw_portrait(document, sheet) if sheet else document.body
    draw_masthead(pen, top, "Record sheet", rules, sheet)
    fields = top.band(masthead.HEIGHT + 3, len(_FIELDS) * _FIELD_HEIGHT)
    is_clan = sheet is not None and sheet.faction.clan
    pen.repeated(("fields", is_clan), fields, partial(_draw_field_labels, pen, _CLAN_LABELS if is_clan else {}))
    keys = document.body.band(HEIGHT - _KEY_HEIGHT, _KEY_HEIGHT).inset(0.6)
    titles = [each.title for each in sheet.chief_skills] if sheet else ["Gunnery", "Piloting"]
    pen.repeated(("key figures", *titles), keys, partial(_draw_key_panels, pen, titles))
    if sheet:
        cells = _field_cells(fields)
        values = _field_values(sheet)
        for label, cell in cells.items():
            pen.fit(values[label], cell.band(9, _FIELD_HEIGHT - 9.5), BODY)
        _draw_key_figures(pen, keys, sheet)


def _draw_portrait(document: Document, sheet: CharacterSheet) -> Box:
    """Returns the room beside it."""
    body = document.body
    frame = Box(body.right - _PORTRAIT_WIDTH, body.y, _PORTRAIT_WIDTH, _PORTRAIT_HEIGHT)
    is_drawn = draw_portrait(document, frame, sheet.portrait, sheet.name)
    return body._replace(width=body.width - frame.width - 10) if is_drawn else body


def draw_portrait(document: Document, frame: Box, name: str, whose: str) -> bool:
    """Draw the portrait that is stored under this name. Returns whether there is one."""
    portrait = document.portrait(name) if name else None
    if portrait:
        document.picture(portrait, frame.inset(2.4, 3))
        document.pen.panel(frame.inset(0.4, 0.4), 0.8, cut=3)
    elif name:
        document.warnings.append(f"{whose}'s portrait is missing. Choose it again in the wizard.")
    return bool(portrait)


@cache
def _field_cells(box: Box) -> dict[str, Box]:
    cells: dict[str, Box] = {}
    for line, shares in enumerate(_FIELDS):
        cells |= zip(shares, box.band(line * _FIELD_HEIGHT, _FIELD_HEIGHT).columns(shares.values(), 8), strict=True)
    return cells


def _draw_field_labels(pen: Pen, renamed: dict[str, str], box: Box) -> None:
    for label, cell in _field_cells(box).items():
        pen.fit(renamed.get(label, label).upper(), cell.band(2, 7), LABEL)
        pen.underline(cell)


def _field_values(sheet: CharacterSheet) -> dict[str, str]:
    priorities = [f"{key} {'–' if level is None else level}" for key, level in sheet.priorities.items()]
    if sheet.as_written:
        is_copied_too = any(level is not None for level in sheet.priorities.values())
        priorities = [*priorities, "as written"] if is_copied_too else ["None on record: copied as written"]
    return {detail.label: text for detail, text in sheet.details.items()} | {
        "Regiment": sheet.unit,
        "School": sheet.schooling,
        "Specialty": sheet.trade,
        "Race": sheet.race,
        "Priorities": ", ".join(priorities),
        "Gender": capitalised(sheet.detail("gender")),
    }


def _draw_key_panels(pen: Pen, skills: list[str], box: Box) -> None:
    titles = [*skills, "Initiative", "Edge", "Adventure Points", "C-bills"]
    for title, cell in zip(titles, box.columns(_KEY_SHARES, 6), strict=True):
        weight, colour = (1.2, ACCENT) if title in skills else (0.6, BLACK)
        pen.panel(cell, weight, colour, cut=6)
        pen.fit(title.upper(), cell.band(3, 10).inset(5), _KEY_TITLE, "centre")


def _draw_key_figures(pen: Pen, box: Box, sheet: CharacterSheet) -> None:
    *skills, initiative, edge, points, cbills = box.columns(_KEY_SHARES, 6)
    for (_, line, target), cell in zip(sheet.chief_skills, skills, strict=True):
        pen.fit(target_text(target), cell.band(12, 23), Ink(24, BOLD), "centre")
        pen.fit(_under_target(line), cell.band(35, 9).inset(6), FAINT.sized(6.3), "centre")
    pen.fit(sheet.initiative_roll, initiative.band(12, 24).inset(4), Ink(16, BOLD), "centre")
    pen.fit(str(sheet.edge), edge.band(12, 22), Ink(20, BOLD), "centre")
    if sheet.edge <= _MOST_EDGE_PIPS:
        draw_edge_pips(pen, edge.x + edge.width / 2, edge.bottom - 7.5, sheet.edge)
    # These two change in play, so they are printed small, with room beside them.
    for amount, cell in ((sheet.adventure_points, points), (sheet.cbills, cbills)):
        pen.fit(f"{amount:,}", cell.band(14, 13).inset(6), Ink(11, BOLD))


def _under_target(line: SkillLine) -> str:
    if not line.level:
        return "untrained"
    if line.is_hindered:
        return f"{line.in_armour}+ in armour"
    return line.name if "/" in line.name else f"level {line.level}"
