"""The rows of a table, one at a time, and how they are read from a CSV file."""

import csv
import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from muster.errors import InputError
from muster.exchange.pilot_lists.headings import columns_of
from muster.files import MEGABYTE
from muster.text import NOT_TEXT, without_invisibles

MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
HEADER_WITHIN = 50
"""Rows that are not empty."""
_SEPARATORS = ",;\t|"
_ERRORS = ("#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!")
IS_A_DATE = "has become a date, so format it as text and type it again"


@dataclass
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[int, str] = field(default_factory=dict)
    """Those that are not empty, by column from 0."""
    flaws: dict[int, str] = field(default_factory=dict)
    """For each cell that does not say what was meant, why."""
    width: int = MOST_COLUMNS
    """In a CSV file, how many cells it has, empty ones too."""
    is_hidden: bool = False


class Table(NamedTuple):
    """A CSV file, or a sheet of a workbook. Rows are read only as they are needed, and empty ones are passed over."""

    name: str
    rows: Iterator[Row]
    is_hidden: bool = False


def row_of(number: int, values: Sequence[object]) -> Row:
    row = Row(number)
    for column, value in enumerate(values):
        if value is None or value == "":
            continue
        if isinstance(value, datetime.date | datetime.time):  # What Excel makes of 4/5, or of 1-2.
            text, row.flaws[column] = str(value).removesuffix(" 00:00:00"), IS_A_DATE
        else:
            text = without_invisibles(str(value), lines=True)
        if found := NOT_TEXT.search(text):
            row.flaws[column] = f"holds a control character (U+{ord(found[0]):04X}), such as a terminal's colour code"
        elif text in _ERRORS:
            row.flaws[column] = f"holds the error {text}"
        if text:
            row.cells[column] = text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text
    return row


def within_limits(rows: Iterable[Row], origin: str) -> Iterator[Row]:
    """The rows that are not empty."""
    for row in rows:
        if used := row.cells or row.flaws:
            if row.number > MOST_ROWS:
                raise InputError(f"{origin} is over the limit of {MOST_ROWS:,} rows.", "Split it.")
            if max(used) >= MOST_COLUMNS:
                cause = f"{origin}, row {row.number} is over the limit of {MOST_COLUMNS:,} columns."
                raise InputError(cause, "Take out those that Muster does not read.")
            yield row


def _split(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    """Raises `csv.Error` before an overlong row is split, since its cells could fill the memory."""
    row_start = position = 0

    def lines() -> Iterator[str]:
        nonlocal position
        for line in re.finditer(r".*\n|.+", text):
            position = line.end()
            if position - row_start > MEGABYTE:
                raise csv.Error("it is over the limit of 1 MB for a row")
            yield line[0]

    for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict):
        row_start = position
        yield row


def headings_in(text: str, separator: str) -> int:
    """How many known headings the likeliest header has, if this is the separator."""
    with suppress(csv.Error):
        first_rows = islice(filter(any, _split(text[:MEGABYTE], separator)), HEADER_WITHIN)
        return max((len(columns_of(dict(enumerate(row[:MOST_COLUMNS])))) for row in first_rows), default=0)
    return 0


def separator_of(text: str) -> str:
    """The one that makes most sense of the header. Titles and decimal commas mislead `csv.Sniffer`."""
    return max(_SEPARATORS, key=lambda separator: headings_in(text, separator))


def csv_table(text: str, origin: str) -> Table:
    separator = separator_of(text)
    _refuse_an_open_quote(text, separator, origin)
    return Table("", within_limits(_csv_rows(text, separator, origin), origin))


def _csv_rows(text: str, separator: str, origin: str) -> Iterator[Row]:
    number = 0
    try:
        for number, values in enumerate(_split(text, separator), 1):
            if any(values):
                yield replace(row_of(number, values), width=len(values))
    except csv.Error as error:
        raise InputError(
            f"{origin}, row {number + 1} cannot be read: {error}.", "Shorten it, or look for a quote left open."
        ) from None


def _refuse_an_open_quote(text: str, separator: str, origin: str) -> None:
    """It would swallow every row after it. Other stray quotes do no harm."""
    whole_rows = 0
    try:
        for _ in islice(_split(text, separator, strict=True), MOST_ROWS):
            whole_rows += 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise InputError(f"{origin}, row {whole_rows + 1}: a quote is never closed.", "Close it.") from None
