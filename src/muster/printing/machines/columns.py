"""What the record sheets of all kinds share in their layout."""

from collections.abc import Callable, Mapping, Sequence

from muster.printing.flow import PageColumn, Row, Section, below, height_of, scale_to_fit
from muster.printing.machines.charts import GAP, NOTE
from muster.printing.pen import FAINT, Box, Pen
from muster.rules.machines.model import Machine
from muster.rules.machines.names import chassis_names
from muster.text import dotted

_MARK, _MARK_LINE = 7, 11.5


def facts_of(machine: Machine, build: str = "") -> str:
    """The line under a design's name. `build` says what sort of its kind it is."""
    other_names = [name for name in chassis_names(machine.chassis) if name not in machine.name and "(" not in name]
    origin = "Clan" if machine.clan else "Inner Sphere"
    return dotted(*other_names, machine.weight, machine.weight_class, f"{origin} {build}".strip(), machine.year)


def draw_column(pen: Pen, box: Box, sections: Callable[[float], list[Section]], notes_at: int | None = None) -> None:
    """Draw the sections that are made for a width: smaller if need be, and with lines for notes in any spare room.

    `notes_at` is the place of those among the sections. Without it there are none.
    """
    with pen.shrunk(box, scale_to_fit(box, lambda width: height_of(sections(width)))) as room:
        column = PageColumn(room, sections(room.width))
        lines = Section("Notes", [], blank=Row(13, pen.underline), least_blanks=1, gap=GAP)
        if notes_at is not None and lines.wanted_height <= column.room:
            column.sections.insert(notes_at, lines)
        column.draw(pen, fill=True)


def draw_foot(pen: Pen, box: Box, sections: list[Section]) -> Box:
    """Draw sections across the bottom of a box. Returns the room above them."""
    above = box.band(0, box.height - height_of(sections))
    PageColumn(below(box, above.bottom), sections).draw(pen, fill=False)
    return above


def damage_marks(pen: Pen, systems: Mapping[str, Sequence[str]], note: Sequence[Row] = ()) -> Section:
    """Boxes to tick for each system that can be hit, each with what that hit costs."""

    def row(line: Sequence[tuple[str, Sequence[str]]]) -> Row:
        def draw(box: Box) -> None:
            baseline = box.bottom - 3
            for (name, marks), cell in zip(line, box.columns([1, 1], 6), strict=False):
                pen.text(name, cell.x, baseline, NOTE)
                x = cell.x + indent
                for mark in marks:
                    pen.squares(x, baseline - _MARK + 1, _MARK, 1, _MARK)
                    pen.text(mark, x + _MARK + 1.5, baseline, FAINT.sized(6.6))
                    x += _MARK + 5 + pen.width(mark, FAINT.sized(6.6))

        return Row(_MARK_LINE, draw)

    items, indent = list(systems.items()), max(pen.width(name, NOTE) for name in systems) + 4
    return Section("Critical damage", [*(row(items[at : at + 2]) for at in range(0, len(items), 2)), *note], gap=GAP)
