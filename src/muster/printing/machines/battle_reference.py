"""One page of the tables that the record sheets have no room for."""

from collections.abc import Iterable
from functools import partial

from muster.printing import masthead
from muster.printing.document import Document
from muster.printing.flow import GUTTER, Section, below, bullets, paragraph
from muster.printing.machines.charts import TWO_DICE, cluster_lines, grid
from muster.printing.machines.columns import draw_column, draw_foot
from muster.printing.masthead import Banner
from muster.printing.pen import FAINT, SMALL, Ink, Pen
from muster.rules.machines.tables import battle_tables, chart
from muster.rules.prose.terms import describe_source

_COLUMNS = (
    ("attacker", "target", "terrain", "other_modifiers", "determining_criticals", "clusters"),
    ("piloting_rolls", "falling", "mech_hits", "blows", "biped_blows", "quad_blows"),
)
_MARKS = (
    "The figures are Total Warfare's, as MegaMek has them. Agreed: its code and its printed tables are the same. "
    "Single: some or all were found in only one. If your rulebook differs, follow it."
)
_TITLES = {
    "attacker": "Attacker's movement",
    "target": "Target's movement, in hexes",
    "biped_blows": "Punch and kick on a biped",
    "quad_blows": "Punch and kick on a quad",
}
_CELL, _LINE = Ink(8.2), 11.5


def _section(pen: Pen, width: float, name: str) -> Section:
    found = chart(name)
    lines = (
        [TWO_DICE, *cluster_lines(map(int, battle_tables().cluster_hits), "Size")] if name == "clusters" else found.rows
    )
    rows = [*(grid(pen, lines, _CELL, _LINE) if lines else []), *bullets(pen, found.notes, width, SMALL)]
    return Section(_TITLES.get(name, found.title), rows, describe_source(found), gap=5)


def _sections(pen: Pen, names: Iterable[str], width: float) -> list[Section]:
    return [_section(pen, width, name) for name in names]


def print_battle_reference(document: Document, banner: Banner) -> None:
    pen, body = document.pen, document.body
    document.bookmark("Battle reference")
    masthead.masthead(
        pen, body, banner, "Battle reference", "On the field", "Terrain, critical hits and Piloting Skill Rolls"
    )
    room = below(body, body.y + masthead.HEIGHT)
    room = draw_foot(pen, room, [Section("Sources", paragraph(pen, _MARKS, room.width, FAINT))])
    for box, names in zip(room.columns([1, 1], GUTTER), _COLUMNS, strict=True):
        draw_column(pen, box, partial(_sections, pen, names))
    document.end_page(1, 1)
