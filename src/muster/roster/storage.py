"""The roster's file as TinyDB sees it, and the backups of it."""

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tinydb import Storage

from muster.errors import InputError
from muster.files import write_atomically

FORMAT = 3
TABLES = ("meta", "characters", "forces", "scenarios", "house_rules")
Tables = dict[str, dict[str, Any]]


class Damage(Exception):
    """The bytes are not a roster."""


class TooNew(Exception):
    pass


def parse_tables(content: bytes) -> Tables:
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


KEPT = 10
_SET_ASIDE = re.compile(r"roster\.(damaged|earlier|format-\d+)-[0-9a-f]{8}\.json")


class Backup(NamedTuple):
    path: Path
    content: bytes
    characters: int


class Backups:
    def __init__(self, home: Path) -> None:
        self._home, self.folder = home, home / "backups"

    def _newest_first(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self.folder.glob("roster-" + "[0-9]" * 9 + ".json"), reverse=True)
        return []

    def keep(self, content: bytes) -> None:
        """Write a backup. The change is already safe in the roster, so a backup that fails must not fail it."""
        older = self._newest_first()
        number = int(older[0].stem[-9:]) + 1 if older else 1
        with suppress(InputError, OSError):
            write_atomically(self.folder / f"roster-{number:09}.json", content, durable=False)
            for path in older[KEPT - 1 :]:
                path.unlink()

    def newest_good(self) -> Backup | None:
        for path in self._newest_first():
            with suppress(OSError, Damage, TooNew):
                content = path.read_bytes()
                return Backup(path, content, len(parse_tables(content).get("characters", {})))
        return None

    def set_aside(self, content: bytes, label: str) -> Path:
        """Keep a copy outside the rotation. It is named by its content, so the same damage met twice makes one copy."""
        path = self._home / f"roster.{label}-{sha256(content).hexdigest()[:8]}.json"
        if not path.exists():
            write_atomically(path, content)
        return path

    def all_set_aside(self) -> list[Path]:
        return [path for path in self._home.glob("roster.*.json") if _SET_ASIDE.fullmatch(path.name)]
