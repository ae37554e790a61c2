"""The CSV files of `data/designs`."""

import csv
from collections.abc import Iterator, Mapping
from functools import cache

from muster.rules.data_files import DATA

Row = dict[str, str]


def _lines(file: str) -> list[str]:
    text = (DATA / "designs" / file).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def read_rows(file: str) -> Iterator[Row]:
    return csv.DictReader(_lines(file))


def items_in(cell: str) -> list[str]:
    return [text for text in cell.split("; ") if text]


def numbers_in(cell: str) -> list[int]:
    return [int(text) for text in cell.split()]


class DesignFile(Mapping[str, Row]):
    """A file's designs by name, which is the first column. A line is taken apart only when it is asked for."""

    def __init__(self, file: str) -> None:
        heading, *lines = _lines(file)
        self._columns = heading.split(",")
        self._lines = {line.partition(",")[0]: line for line in lines}

    def __getitem__(self, name: str) -> Row:
        return dict(zip(self._columns, next(csv.reader([self._lines[name]])), strict=True))

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


@cache
def design_file(file: str) -> Mapping[str, Row]:
    """With no file, there are no designs."""
    return DesignFile(file) if file else {}
