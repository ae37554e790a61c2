"""A style's reminders and table, for the foot of a roster or a page of cards."""

from muster.printing.flow import Section, Table, TableField, bullets
from muster.printing.pen import SMALL, STRONG, Pen
from muster.styles.style import Style


def style_reference(pen: Pen, width: float, style: Style, pilots: int) -> list[Section]:
    rows = bullets(pen, style.reference(pilots), width)
    for line in style.table():
        fields = [
            TableField("", 48, STRONG),
            *[TableField("", (width - 48) / (len(line) - 1) - 4, SMALL, "centre")] * (len(line) - 1),
        ]
        rows.append(Table(pen, width, fields, 13).row(*line))
    return [Section(style.name, rows, keep_together=True)] if rows else []
