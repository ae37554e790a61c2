"""The head of a character sheet: who it is, and the figures used most."""

from functools import cache, partial

from muster.character import figures
from muster.character.kit.loadout import armour_of
from muster.character.model.character import Character
from muster.printing import masthead, wording
from muster.printing.banners import banner_of, own_banner
from muster.printing.cells import draw_edge_pips
from muster.printing.document import Document
from muster.printing.fighting import target_in
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, BODY, FAINT, LABEL, Box, Ink, Pen
from muster.rules.book import Rules
from muster.rules.describe import counted
from muster.rules.schema import COLUMNS, DEFAULT_FACTION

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


def draw_masthead(pen: Pen, box: Box, kind: str, rules: Rules, character: Character | None) -> None:
    if character is None:
        masthead.masthead(pen, box, banner_of(rules.faction(DEFAULT_FACTION)), kind, "", "")
        pen.text("NAME, RANK AND CALLSIGN", box.x + 64, box.y + masthead.HEIGHT - 7, LABEL)
        return
    kills = counted(character.kills, "kill") if character.kills else ""
    subtitle = wording.dotted(character.rank, wording.called(character), kills)
    masthead.masthead(pen, box, own_banner(character), kind, character.build.name, subtitle, wording.flags(character))


def draw_head(document: Document, rules: Rules, character: Character | None) -> None:
    pen, top = document.pen, _draw_portrait(document, character) if character else document.body
    draw_masthead(pen, top, "Record sheet", rules, character)
    fields = top.band(masthead.HEIGHT + 3, len(_FIELDS) * _FIELD_HEIGHT)
    is_clan = character is not None and character.faction.clan
    pen.repeated(("fields", is_clan), fields, partial(_draw_field_labels, pen, _CLAN_LABELS if is_clan else {}))
    keys = document.body.band(HEIGHT - _KEY_HEIGHT, _KEY_HEIGHT).inset(0.6)
    titles = wording.skill_titles(wording.chief_skills(character)) if character else ["Gunnery", "Piloting"]
    pen.repeated(("key figures", *titles), keys, partial(_draw_key_panels, pen, titles))
    if character:
        cells = _field_cells(fields)
        for label, value in _field_values(character).items():
            pen.fit(value, cells[label].band(9, _FIELD_HEIGHT - 9.5), BODY)
        _draw_key_figures(pen, keys, character)


def _draw_portrait(document: Document, character: Character) -> Box:
    """Returns the room beside it."""
    body, name = document.body, character.build.portrait
    portrait = document.options.portrait(name) if name else None
    if not portrait:
        if name:
            document.warnings.append(f"{character.build.name}'s portrait is missing. Choose it again in the wizard.")
        return body
    frame = Box(body.right - _PORTRAIT_WIDTH, body.y, _PORTRAIT_WIDTH, _PORTRAIT_HEIGHT)
    document.picture(portrait, frame.inset(2.4, 3))
    document.pen.panel(frame.inset(0.4, 0.4), 0.8, cut=3)
    return body._replace(width=body.width - frame.width - 10)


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


def _field_values(character: Character) -> dict[str, str]:
    build = character.build
    levels = {"'Mech" if key == "mech" else key.title(): getattr(build.priorities, key) for key in COLUMNS}
    return {
        "Regiment": figures.unit_name(character),
        "Homeworld": build.homeworld,
        "Player": build.player,
        "School": figures.schooling(character),
        "Specialty": wording.trade(character),
        "Race": build.race,
        "Priorities": ", ".join(f"{key} {'–' if level is None else level}" for key, level in levels.items()),
        "Age": "" if character.age is None else str(character.age),
        "Gender": build.gender[:1].upper() + build.gender[1:],
        "Height": build.height,
        "Weight": build.weight,
    }


def _draw_key_panels(pen: Pen, skills: list[str], box: Box) -> None:
    titles = [*skills, "Initiative", "Edge", "Adventure Points", "C-bills"]
    for title, cell in zip(titles, box.columns(_KEY_SHARES, 6), strict=True):
        weight, colour = (1.2, ACCENT) if title in skills else (0.6, BLACK)
        pen.panel(cell, weight, colour, cut=6)
        pen.fit(title.upper(), cell.band(3, 10).inset(5), _KEY_TITLE, "centre")


def _draw_key_figures(pen: Pen, box: Box, character: Character) -> None:
    *skills, initiative, edge, points, cbills = box.columns(_KEY_SHARES, 6)
    for skill, cell in zip(wording.chief_skills(character), skills, strict=True):
        target = character.target(skill) if character.level(skill) else None
        pen.fit(wording.target_text(target), cell.band(12, 23), Ink(24, BOLD), "centre")
        pen.fit(_under_target(character, skill), cell.band(35, 9).inset(6), FAINT.sized(6.3), "centre")
    pen.fit(wording.initiative_roll(character), initiative.band(12, 24).inset(4), Ink(16, BOLD), "centre")
    pen.fit(str(character.edge), edge.band(12, 22), Ink(20, BOLD), "centre")
    if character.edge <= _MOST_EDGE_PIPS:
        draw_edge_pips(pen, edge.x + edge.width / 2, edge.bottom - 7.5, character.edge)
    # These two change in play, so they are printed small, with room beside them.
    for amount, cell in ((character.adventure_points, points), (character.cbills, cbills)):
        pen.fit(f"{amount:,}", cell.band(14, 13).inset(6), Ink(11, BOLD))


def _under_target(character: Character, skill: str) -> str:
    if not character.level(skill):
        return "untrained"
    worn = target_in(armour_of(character), character, skill)
    if worn != character.target(skill):
        return f"{worn}+ in armour"
    return skill if "/" in skill else f"level {character.level(skill)}"
