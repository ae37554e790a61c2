"""Copies of the roster after each of its last few changes, and a place for what must not be lost."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from muster.errors import InputError
from muster.files import write_atomically
from muster.roster.storage import Damage, TooNew, decode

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
        """The change is already safe in the roster, so a backup that fails must not fail it."""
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
                return Backup(path, content, len(decode(content).get("characters", {})))
        return None

    def set_aside(self, content: bytes, label: str) -> Path:
        """Out of the rotation's reach. Named by its content, so that meeting the same damage twice makes one copy."""
        path = self._home / f"roster.{label}-{sha256(content).hexdigest()[:8]}.json"
        if not path.exists():
            write_atomically(path, content)
        return path

    def all_set_aside(self) -> list[Path]:
        return [path for path in self._home.glob("roster.*.json") if _SET_ASIDE.fullmatch(path.name)]
