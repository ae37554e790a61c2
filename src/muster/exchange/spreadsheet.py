"""A table with a column for every figure: CSV for programs, and a workbook for people."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from typing import NamedTuple

from muster.character.figures import battle_value, marks, movement, thresholds
from muster.character.kit.loadout import equipment_of, tallied, weapons_of
from muster.character.model.character import Character
from muster.exchange.berths import Berth, berths_in
from muster.exchange.reports import character_figures
from muster.forces.order import OrderOfBattle

Cells = dict[str, object]

_NESTED = {"attributes": "{}", "characteristics": "{}", "saves": "{}_save", "unspent": "unspent_{}"}
_LEFT_OUT = ("skills", "problems", "waivers", "house_rules")
_FIRST_IN_A_WORKBOOK = (
    *("name", "callsign", "rank", "gunnery", "piloting", "mech", "battle_value", "edge", "status", "lethal", "bruise"),
    *("force", "battalion", "company", "lance", "commander"),
)
_WIDEST_COLUMN = 40


class _TableRow(NamedTuple):
    """The columns come in this order, which programs rely on."""

    figures: Cells
    skills: Cells
    campaign: Cells


def _row(character: Character, berth: Berth | None) -> _TableRow:
    build, figures = character.build, character_figures(character)
    row = {key: value for key, value in figures.items() if key not in _LEFT_OUT}
    row["tags"] = ", ".join(build.tags)
    for key, heading in _NESTED.items():
        row |= {heading.format(name): value for name, value in row.pop(key).items()}
    row |= {mode.lower(): value for mode, value in movement(character).items()}
    row |= {f"{part.lower()}_threshold": value for part, value in thresholds(character).items()}
    row |= {key: getattr(build, key) for key in ("race", "player", "homeworld", "height", "weight", "notes")}
    row["advantages"] = "; ".join(map(str, character.advantages))
    row["marks"] = " ".join(marks(character))
    skills = {f"{skill} {key}": value for skill, values in figures["skills"].items() for key, value in values.items()}
    return _TableRow(row, skills, _unit_cells(character, berth) | _campaign_cells(character))


def _unit_cells(character: Character, berth: Berth | None) -> Cells:
    if berth is None:
        return dict.fromkeys(("force", "battalion", "company", "lance", "commander"))
    order, lance = berth
    return {
        "force": order.force.name,
        "battalion": lance.battalion,
        "company": lance.company,
        "lance": lance.name,
        "commander": order.commander is order.pilots[character.build.id],
    }


def _campaign_cells(character: Character) -> Cells:
    build = character.build
    return {
        "faction": build.faction,
        "role": build.role,
        "gender": build.gender,
        "status": character.status,
        "lethal": character.wounds.lethal,
        "bruise": character.wounds.bruise,
        "kills": character.kills,
        "battle_value": battle_value(character),
        "weapons": "; ".join(tallied(weapon.name for weapon in weapons_of(character))),
        "equipment": "; ".join(tallied(equipment_of(character))),
        "hook": build.hook,
        "story": build.story,
    }


def _table(characters: Iterable[Character], orders: Sequence[OrderOfBattle]) -> tuple[list[str], list[Cells]]:
    berths = berths_in(orders)
    rows = [_row(character, berths.get(character.build.id)) for character in characters]
    headings = [
        *dict.fromkeys(key for row in rows for key in row.figures),
        *sorted({key for row in rows for key in row.skills}),
        *dict.fromkeys(key for row in rows for key in row.campaign),
    ]
    return headings, [row.figures | row.skills | row.campaign for row in rows]


def _csv_cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def as_csv(characters: Iterable[Character], orders: Sequence[OrderOfBattle] = ()) -> bytes:
    headings, rows = _table(characters, orders)
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, headings))
    writer.writerows([_csv_cell(row.get(key)) for key in headings] for row in rows)
    return text.getvalue().encode()


def as_xlsx(characters: Iterable[Character], orders: Sequence[OrderOfBattle] = ()) -> bytes:
    """The same columns, the most used first. Numbers are numbers, and text is text whatever it looks like."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    headings, rows = _table(characters, orders)
    headings = list(dict.fromkeys([*_FIRST_IN_A_WORKBOOK, *headings]))
    workbook = Workbook()
    workbook.properties.creator = "Muster"
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Roster", "B2"
    for column, heading in enumerate(headings, 1):
        values = [heading, *(row.get(heading) for row in rows)]
        for number, value in enumerate(values, 1):
            if value in (None, ""):
                continue
            cell = sheet.cell(number, column, value)  # type: ignore[call-overload]
            if isinstance(value, str):
                # Or openpyxl would make a formula of "=1+1", and Excel a number of the id "12e345" once it is edited.
                cell.data_type, cell.quotePrefix = "s", True
        sheet.cell(1, column).font = Font(bold=True)
        longest = max(len(str(value or "")) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(_WIDEST_COLUMN, longest + 4)
    sheet.auto_filter.ref = sheet.dimensions
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()
