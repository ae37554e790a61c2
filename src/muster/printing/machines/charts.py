"""The small tables of a battle, and the heat scale."""

from collections.abc import Iterable, Sequence
from functools import partial

from muster.printing.flow import Row, Section, bullets
from muster.printing.fonts import BOLD
from muster.printing.pen import BLACK, GREY, WASH, WHITE, Box, Ink, Pen
from muster.rules.machines.tables import battle_tables, chart
from muster.text import signed

GAP = 4
NOTE = Ink(7.2)
TWO_DICE = ("2D6", *map(str, range(2, 13)))
_EFFECT = Ink(6.3)
_LEAST_LABEL, _LINE = 41, 9
_HOTTEST, _HEAT_HEIGHT = 30, 31


def to_hit_text(skill: int | None, change: int) -> str:
    """The roll that is needed or, with no pilot, what to add to the skill."""
    return signed(change) if skill is None else f"{skill + change}+".replace("-", "−")


def grid(pen: Pen, lines: Sequence[Sequence[str]], ink: Ink = NOTE, height: float = _LINE) -> list[Row]:
    """A table whose first line is its head. Its columns share the spare room equally."""
    bold = ink._replace(weight=BOLD)
    label, *needed = (max(pen.width(cell, bold) for cell in column) + 2 for column in zip(*lines, strict=True))
    label = max(label + 2, _LEAST_LABEL)

    def draw(box: Box) -> None:
        spare = (box.width - label - sum(needed)) / len(needed)
        cells = Box(box.x + label, 0, box.width - label, 0).columns(width + spare for width in needed)
        for number, (first, *texts) in enumerate(lines):
            band = box.band(number * height, height)
            if number:
                pen.underline(band, 0.3)
            else:
                pen.shade(band)
            baseline = band.y + height / 2 + ink.size * 0.32
            pen.text(first, box.x + 2, baseline, bold)
            for text, cell in zip(texts, cells, strict=True):
                if not any(texts):  # A line to fill in.
                    pen.line(cell.x, band.y, cell.x, band.bottom, 0.3)
                pen.text(text, cell.x + cell.width / 2, baseline, ink if number else bold, "centre")

    key = (ink, *map(tuple, lines))
    return [Row(height * len(lines), lambda box: pen.repeated(key, box, draw))]


def cluster_lines(sizes: Iterable[int], label: str = "Cluster") -> list[list[str]]:
    table = battle_tables().cluster_hits
    return [[f"{label} {size}", *map(str, table[str(size)])] for size in sorted(set(sizes)) if str(size) in table]


def chart_section(pen: Pen, width: float, name: str, *, more: Sequence[Row] = ()) -> Section:
    """A chart with its notes. `more` comes between the two."""
    found = chart(name)
    rows = [*(grid(pen, found.rows) if found.rows else []), *more, *bullets(pen, found.notes, width, NOTE)]
    return Section(found.title, rows, found.aside, gap=GAP)


def skill_section(pen: Pen, width: float, name: str, skill: int | None, skill_name: str) -> Section:
    """A chart whose modifiers, such as +2, become this pilot's rolls."""
    found = chart(name)
    lines = [[to_hit_text(skill, int(cell)) if cell.startswith("+") else cell for cell in row] for row in found.rows]
    aside = f"What to add to {skill_name}" if skill is None else "Base to-hit"
    return Section(found.title, [*grid(pen, lines), *bullets(pen, found.notes, width, NOTE)], aside, gap=GAP)


def movement_section(pen: Pen, width: float, attacker: str) -> Section:
    return chart_section(pen, width, attacker, more=grid(pen, chart("target").rows))


def notes_section(pen: Pen, width: float, title: str, lines: Sequence[str]) -> list[Section]:
    """It is left out if there is nothing to say."""
    return [Section(title, bullets(pen, lines, width, NOTE), gap=GAP)] if lines else []


def heat_scale(pen: Pen, kind: str, key: str) -> Section:
    """The heat scale, for the foot of the page, where a paper clip can mark it."""
    draw = partial(_draw_heat_scale, pen, kind)
    return Section("Heat", [Row(_HEAT_HEIGHT, lambda box: pen.repeated(("heat", kind), box, draw))], key, gap=GAP)


def _draw_heat_scale(pen: Pen, kind: str, box: Box) -> None:
    effects = battle_tables().heat[kind]
    for heat, cell in enumerate(box.band(0, 14).columns([1] * (_HOTTEST + 1))):
        effect = effects.get(str(heat), "")
        corners = [(cell.x, cell.y), (cell.right, cell.y), (cell.right, cell.bottom), (cell.x, cell.bottom)]
        pen.polygon(corners, GREY, 0.5, WASH if effect else WHITE)
        middle = cell.x + cell.width / 2
        pen.text(str(heat), middle, cell.y + 10, Ink(8.5, BOLD, BLACK if effect else GREY), "centre")
        for line, word in enumerate(effect.split()):
            ink = _EFFECT if word.isalpha() else _EFFECT._replace(weight=BOLD)
            pen.text(word, middle, cell.bottom + 7 + 7 * line, ink.sized(5.8) if len(word) > 3 else ink, "centre")
