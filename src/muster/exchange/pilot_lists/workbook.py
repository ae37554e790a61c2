"""The sheets of an Excel workbook, as tables."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml import ElementTree

from muster.errors import InputError
from muster.exchange.pilot_lists.pilots import one_line, quoted
from muster.exchange.pilot_lists.rows import Row, Table, row_of, within_limits
from muster.files import LARGEST_FILE, MEGABYTE

_NEVER_CALCULATED = "is a formula that was never calculated, so open the workbook in a spreadsheet and save it"


@contextmanager
def _reporting_damage(origin: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of every kind.
        raise InputError(f"{origin} is a damaged Excel workbook.", "Save it again, or as CSV.") from None


@contextmanager
def workbook_tables(content: bytes, origin: str) -> Iterator[list[Table]]:
    """A formula counts as the value that was last worked out for it."""
    from openpyxl import load_workbook

    archive = ZipFile(BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
        raise InputError(f"{origin} unpacks to over the limit of {LARGEST_FILE // MEGABYTE} MB.", "Split it.")
    with (
        _reporting_damage(origin),
        closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as workbook,
    ):
        parts, tables = _sheet_parts(archive), []
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Many programs record them wrongly.
            name = one_line(sheet.title)
            rows = _rows(sheet.iter_rows(values_only=True), _row_elements(archive, parts[sheet.title]))
            tables.append(
                Table(name, within_limits(rows, f"{origin}, sheet {quoted(name)}"), sheet.sheet_state != "visible")
            )
        yield tables


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet is, by its name."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): str(PurePosixPath("/xl", link.get("Target", ""))).lstrip("/") for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {each.get("name", ""): paths[link] for each in sheets for key, link in each.items() if key.endswith("}id")}


def _row_elements(archive: ZipFile, part: str) -> Iterator[tuple[int, Element]]:
    """A sheet's own XML. Read row by row, openpyxl tells neither what is hidden nor what was never calculated."""
    number = 0
    for _, element in ElementTree.iterparse(archive.open(part)):
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            yield number, element
            element.clear()


def _rows(all_values: Iterable[Sequence[object]], elements: Iterator[tuple[int, Element]]) -> Iterator[Row]:
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.utils.escape import unescape

    numbered = enumerate(all_values, 1)
    for number, element in elements:
        values = next((values for at, values in numbered if at >= number), ())
        row = row_of(number, [unescape(value) if isinstance(value, str) else value for value in values])
        row.is_hidden = element.get("hidden") in ("1", "true")
        for place, cell in enumerate(element.iterfind("{*}c"), 1):
            column = (coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else place) - 1
            if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                row.flaws[column] = _NEVER_CALCULATED
        yield row
