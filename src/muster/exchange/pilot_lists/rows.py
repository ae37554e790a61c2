"""The rows of a CSV file or an Excel workbook, and what the columns of their header mean."""

import csv
import datetime
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

from muster.errors import InputError
from muster.exchange.pilot_lists.pilots import one_line
from muster.files import LARGEST_FILE, MEGABYTE
from muster.search import squash


class Heading(Enum):
    NAME = auto()
    PILOT = auto()
    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    CALLSIGN = auto()
    GUNNERY = auto()
    PILOTING = auto()
    GUNNERY_FIRST = auto()
    PILOTING_FIRST = auto()
    MECH = auto()
    UNIT = auto()
    CHASSIS = auto()
    MODEL = auto()
    RANK = auto()
    GENDER = auto()
    FACTION = auto()
    EDGE = auto()
    NOTES = auto()
    STATUS = auto()
    KILLS = auto()
    HITS = auto()
    LETHAL = auto()
    BRUISE = auto()
    FORCE = auto()
    BATTALION = auto()
    COMPANY = auto()
    LANCE = auto()
    COMMANDER = auto()


_WORDS = {
    Heading.NAME: "name, names, full name, character, character name, person",
    Heading.PILOT: "pilot, pilots, pilot name, pilot's name, mechwarrior, mekwarrior, mechwarrior name, warrior, crew",
    Heading.GIVEN_NAME: "first name, given name, forename",
    Heading.FAMILY_NAME: "last name, family name, surname, bloodname",
    Heading.CALLSIGN: "callsign, nick, nickname, handle, alias",
    Heading.GUNNERY: "gunnery, gunnery skill, gunnery target, gun, guns, gun skill, gnry, g, gs, gsl, "
    "gunnery mech, gunnery mek, gunnery battlemech, mech gunnery",
    Heading.PILOTING: "piloting, piloting skill, piloting target, pilot skill, pil, plt, p, ps, psl, psr, "
    "piloting mech, piloting mek, piloting battlemech, mech piloting",
    Heading.GUNNERY_FIRST: "gp, gunnery piloting, gun pil, gun pilot, gunnery and piloting, skills, skill",
    Heading.PILOTING_FIRST: "pg, piloting gunnery, pil gun, pilot gun, piloting and gunnery",
    Heading.MECH: "mech, mechs, mek, battlemech, battlemek, omnimech, design, machine, ride, mech name, mech type, "
    "mech design, assigned mech",
    Heading.UNIT: "unit, unit name, unit assignment, assigned unit",
    Heading.CHASSIS: "chassis, mech chassis",
    Heading.MODEL: "model, variant, config, configuration, mech model, mech variant",
    Heading.RANK: "rank",
    Heading.GENDER: "gender, sex",
    Heading.FACTION: "faction, affiliation",
    Heading.EDGE: "edge",
    Heading.NOTES: "notes, note, comments, comment, remarks",
    Heading.STATUS: "status",
    Heading.KILLS: "kills",
    Heading.HITS: "hits, pilot hits, wounds",
    Heading.LETHAL: "lethal",
    Heading.BRUISE: "bruise",
    Heading.FORCE: "force, force name",
    Heading.BATTALION: "battalion, cluster",
    Heading.COMPANY: "company, binary, trinary",
    Heading.LANCE: "lance, star, lance name",
    Heading.COMMANDER: "commander, co, leader",
}
_MEANINGS = {squash(word): heading for heading, words in _WORDS.items() for word in words.split(", ")}
_NAMES = {Heading.NAME, Heading.PILOT, Heading.GIVEN_NAME, Heading.FAMILY_NAME, Heading.CALLSIGN}
_BOTH_SKILLS = {Heading.GUNNERY_FIRST, Heading.PILOTING_FIRST}
_LONGEST_HEADING = 60

Columns = dict[Heading, int]


def _meaning(cell: str) -> Heading | None:
    """What is in brackets may be the meaning, as in "Skills (P/G)", or an aside, as in "Gunnery (0-8)"."""
    cell = cell[:_LONGEST_HEADING]
    outside, _, inside = re.sub(r"[)\]]", "", cell).replace("[", "(").partition("(")
    if _MEANINGS.get(squash(inside)) in _BOTH_SKILLS:
        return _MEANINGS[squash(inside)]
    return _MEANINGS.get(squash(cell)) or _MEANINGS.get(squash(outside))


def columns_of(cells: Sequence[str]) -> Columns:
    """The place of each heading in this row. Of two that mean the same, the first."""
    columns: Columns = {}
    for index, cell in enumerate(cells):
        if heading := _meaning(cell):
            columns.setdefault(heading, index)
    has_design = not columns.keys().isdisjoint({Heading.MECH, Heading.CHASSIS})
    if Heading.UNIT in columns:
        columns.setdefault(Heading.FORCE if has_design else Heading.MECH, columns.pop(Heading.UNIT))
    if Heading.PILOT in columns and Heading.NAME in columns:
        if Heading.GUNNERY in columns and Heading.PILOTING not in columns:  # Name, Gun, Pilot.
            columns[Heading.PILOTING] = columns.pop(Heading.PILOT)
        elif not has_design:  # A list of units, where the name is the 'Mech's.
            columns.setdefault(Heading.MECH, columns[Heading.NAME])
    if Heading.PILOT in columns:
        columns[Heading.NAME] = columns.pop(Heading.PILOT)
    if Heading.CHASSIS in columns:
        columns.setdefault(Heading.MECH, columns.pop(Heading.CHASSIS))
    return columns


def lacking(columns: Columns) -> list[str]:
    """The columns that a table of pilots needs, and this header does not have."""
    missing = ["Name"] if _NAMES.isdisjoint(columns) else []
    if _BOTH_SKILLS.isdisjoint(columns):
        missing += [each.name.title() for each in (Heading.GUNNERY, Heading.PILOTING) if each not in columns]
    return missing


MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
HEADER_WITHIN = 50
"""Rows that are not empty."""
_SEPARATORS = ",;\t|"

Rows = dict[int, list[str]]
"""Those that are not empty, by their number as a spreadsheet shows it."""


def _text(value: object) -> str:
    if isinstance(value, datetime.date):  # What Excel makes of 4/5. Day and month cannot be told apart again.
        return f"{value:%Y-%m-%d}"
    text = "" if value is None else one_line(str(value))
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _rows(cells: Iterable[Sequence[object]], origin: str) -> Rows:
    rows = {}
    for number, values in enumerate(cells, 1):
        if not any(value not in (None, "") for value in values):
            continue
        if number > MOST_ROWS:
            raise InputError(f"{origin} is over the limit of {MOST_ROWS:,} rows.", "Split it.")
        if any(row := [_text(value) for value in values[:MOST_COLUMNS]]):
            rows[number] = row
    return rows


def _split(text: str, separator: str, *, strict: bool = False) -> Iterable[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def headings_in(text: str, separator: str) -> int:
    """How many known headings the likeliest header has, if this is the separator."""
    with suppress(csv.Error):
        first_rows = islice(filter(any, _split(text, separator)), HEADER_WITHIN)
        return max((len(columns_of(row[:MOST_COLUMNS])) for row in first_rows), default=0)
    return 0


def separator_of(text: str) -> str:
    """The one that makes most sense of the header. Titles and decimal commas mislead `csv.Sniffer`."""
    return max(_SEPARATORS, key=lambda separator: headings_in(text, separator))


def csv_rows(text: str, origin: str) -> Rows:
    separator = separator_of(text)
    try:
        rows = _rows(_split(text, separator), origin)
    except csv.Error as error:
        raise InputError(f"{origin} cannot be read as a table: {error}.", "Look for a quote left open.") from None
    try:
        list(_split(text, separator, strict=True))
    except csv.Error as error:
        # An open quote would swallow every row after it. Other stray quotes do no harm.
        if "end of data" in str(error):
            raise InputError(f"{origin}, row {max(rows, default=1)}: a quote is never closed.", "Close it.") from None
    return rows


def workbook_rows(content: bytes, origin: str) -> dict[str, Rows]:
    """Each sheet's, by its name. A formula counts as the value that was last worked out for it."""
    from openpyxl import load_workbook

    if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > LARGEST_FILE:
        raise InputError(f"{origin} unpacks to over the limit of {LARGEST_FILE // MEGABYTE} MB.", "Split it.")
    sheets = {}
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as workbook,
        ):
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Many programs record them wrongly.
                rows = _rows(sheet.iter_rows(values_only=True), origin)
                width = max(map(len, rows.values()), default=0)
                sheets[one_line(sheet.title)] = {at: row + [""] * (width - len(row)) for at, row in rows.items()}
    except InputError:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise InputError(f"{origin} is a damaged Excel workbook.", "Save it again, or as CSV.") from None
    return sheets
