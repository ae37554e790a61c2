"""The rows of a CSV file or an Excel workbook, as text."""

import csv
import datetime
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

from muster.errors import InputError
from muster.exchange.pilot_lists.columns import columns_of
from muster.exchange.pilot_lists.listing import one_line
from muster.files import LARGEST_FILE, MEGABYTE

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
