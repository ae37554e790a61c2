"""A table with a column for every figure: CSV for programs, and a workbook for people."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from typing import Any

from muster.exchange.reports import sheet_figures
from muster.sheet.character import CharacterSheet
from muster.sheet.force import ForceSheet, PilotAssignment, assignments_in
from muster.text import tallied

Cells = dict[str, Any]

_NESTED = {"attributes": "{}", "characteristics": "{}", "saves": "{}_save", "unspent": "unspent_{}", "wounds": "{}"}
_FIRST = (
    *("name", "callsign", "rank", "gunnery", "piloting", "mech", "battle_value", "edge", "status", "lethal", "bruise"),
    *("force", "battalion", "company", "lance", "commander"),
)
_WIDEST_COLUMN = 40


def _row(sheet: CharacterSheet, assignment: PilotAssignment | None) -> Cells:
    row: Cells = {detail.key: text for detail, text in sheet.details.items()} | sheet_figures(sheet)
    for key, heading in _NESTED.items():
        row |= {heading.format(name): value for name, value in row.pop(key).items()}
    row |= {f"{skill} {key}": value for skill, values in row.pop("skills").items() for key, value in values.items()}
    row |= {mode.lower(): pace.hexes for mode, pace in sheet.movement.items()}
    row |= {f"{part.lower()}_threshold": value for part, value in sheet.thresholds.items()}
    if assignment:
        force, lance = assignment
        row |= {"force": force.name, "lance": lance.name}
        row |= {"battalion": lance.battalion_name or lance.battalion, "company": lance.company_name or lance.company}
        row["commander"] = force.commander is not None and force.commander.id == sheet.id
    return row | {
        "race": sheet.race,
        "tags": ", ".join(sheet.tags),
        "advantages": "; ".join(sheet.advantages),
        "weapons": "; ".join(tallied(weapon.name for weapon in sheet.weapons)),
        "equipment": "; ".join(tallied(sheet.equipment)),
        "marks": " ".join(sheet.marks),
        "adjustments": " ".join(sheet.adjustments),
        "hook": sheet.hook,
        "notes": sheet.notes,
    }


def _table(sheets: Iterable[CharacterSheet], forces: Sequence[ForceSheet]) -> tuple[list[str], list[Cells]]:
    """The columns that are used most come first, and the skills, whose headings alone have a space, last."""
    assignments = assignments_in(forces)
    rows = [_row(sheet, assignments.get(sheet.id)) for sheet in sheets]
    headings = dict.fromkeys([*_FIRST, *(key for row in rows for key in row)])
    return sorted(headings, key=lambda key: key if " " in key else ""), rows


def _csv_cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def as_csv(sheets: Iterable[CharacterSheet], forces: Sequence[ForceSheet] = ()) -> bytes:
    headings, rows = _table(sheets, forces)
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, headings))
    writer.writerows([_csv_cell(row.get(key)) for key in headings] for row in rows)
    return text.getvalue().encode()


def as_xlsx(sheets: Iterable[CharacterSheet], forces: Sequence[ForceSheet] = ()) -> bytes:
    """Write a workbook, in which numbers are numbers, and text is text whatever it looks like."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    headings, rows = _table(sheets, forces)
    workbook = Workbook()
    workbook.properties.creator = "Muster"
    page = workbook.worksheets[0]
    page.title, page.freeze_panes = "Roster", "B2"
    for column, heading in enumerate(headings, 1):
        values = [heading, *(row.get(heading) for row in rows)]
        for number, value in enumerate(values, 1):
            if value in (None, ""):
                continue
            cell = page.cell(number, column, value)
            if isinstance(value, str):
                # Or openpyxl would make a formula of "=1+1", and Excel a number of the id "12e345" once it is edited.
                cell.data_type, cell.quotePrefix = "s", True
        page.cell(1, column).font = Font(bold=True)
        longest = max(len(str(value or "")) for value in values)
        page.column_dimensions[get_column_letter(column)].width = min(_WIDEST_COLUMN, longest + 4)
    page.auto_filter.ref = page.dimensions
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()
