"""The roster's file as TinyDB sees it: read once, and written by the transaction alone."""

import json
from typing import Any

from tinydb import Storage

FORMAT = 2
TABLES = ("meta", "characters", "forces", "scenarios", "house_rules")
Tables = dict[str, dict[str, Any]]


class Damage(Exception):
    """The bytes are not a roster."""


class TooNew(Exception):
    pass


def decode(content: bytes) -> Tables:
    if not content.strip():
        raise Damage("it is empty")
    try:
        tables: Tables = json.loads(content)
    except (ValueError, RecursionError):
        raise Damage("it is cut short, or is not JSON") from None
    try:
        version = tables["meta"]["1"]["format"]
    except (KeyError, TypeError):
        raise Damage("it has no format version") from None
    if type(version) is int and version > FORMAT:
        raise TooNew(version)
    if version not in range(1, FORMAT + 1) or not all(isinstance(tables.get(name, {}), dict) for name in TABLES):
        raise Damage("its tables are not a roster's")
    return tables


def empty_tables() -> Tables:
    return {name: {} for name in TABLES} | {"meta": {"1": {"format": FORMAT}}}


class ReadOnce(Storage):
    """Keeps from TinyDB the records that would trip it, and puts them back in `content`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.changed = False
        self.unreadable: Tables = {}
        for name in TABLES:
            table = tables.setdefault(name, {})
            bad = [key for key, record in table.items() if not (_is_number(key) and isinstance(record, dict))]
            self.unreadable[name] = {key: table.pop(key) for key in bad}

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables, self.changed = data, True

    def next_number(self, table: str) -> int:
        keys = [*self._tables[table], *self.unreadable[table]]
        return 1 + max((int(key) for key in keys if _is_number(key)), default=0)

    def content(self) -> bytes:
        whole = self._tables | {name: self._tables[name] | self.unreadable[name] for name in TABLES}
        text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="backslashreplace")  # A lone surrogate becomes its JSON escape.


def _is_number(key: str) -> bool:
    return key.isascii() and key.isdecimal() and len(key) < 16 and not key.startswith("0")
