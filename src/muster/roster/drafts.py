"""Each open wizard keeps its draft in a file of its own, which it holds locked until it ends or dies."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from muster.errors import InputError
from muster.files import reason, write_atomically

_BINNED = ".binned"


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)

    @classmethod
    def new(cls, home: Path) -> "DraftFile":
        return cls(home / "drafts" / f"{os.urandom(6).hex()}.json")

    def claim(self) -> bool:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            raise InputError(f"Cannot keep a draft in {self.path.parent}: {reason(error)}.") from None
        return True

    def write(self, content: bytes) -> None:
        self.claim()
        write_atomically(self.path, content, durable=False)

    def read(self) -> Any:
        return json.loads(self.path.read_bytes())

    def release(self) -> None:
        self._lock.release()

    def to_bin(self) -> None:
        """Move the draft to the bin, from which it can be brought back until that is purged."""
        _rename(self.path, _BINNED)
        self.remove()

    def remove(self) -> None:
        """Delete a draft that holds nothing but what is stored."""
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def set_aside(self) -> Path:
        """Rename a draft that cannot be read, so that it is kept but not offered again."""
        with suppress(OSError):
            self.path.rename(self.path.with_suffix(".damaged"))
        self.remove()
        return self.path.with_suffix(".damaged")


def abandoned_drafts(home: Path) -> Iterator[DraftFile]:
    """Those that no running wizard holds, the newest first. Each is claimed; release it if it is not wanted."""
    dated = []
    for path in (home / "drafts").glob("*.json"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    for _, path in sorted(dated, reverse=True):
        draft = DraftFile(path)
        with suppress(InputError):
            if draft.claim() and path.exists():
                yield draft


def has_drafts(home: Path) -> bool:
    return any((home / "drafts").glob("*.json"))


class BinnedDraft(NamedTuple):
    id: str
    name: str


def binned_drafts(home: Path) -> list[BinnedDraft]:
    return [BinnedDraft(path.stem, _name_in(path)) for path in _binned_files(home)]


def restore_drafts(home: Path, keys: Iterable[str]) -> int:
    """Take drafts out of the bin, to be offered at the next start. Returns how many there were."""
    paths = _binned_files(home, set(keys))
    for path in paths:
        _rename(path, ".json")
    return len(paths)


def purge_drafts(home: Path, keys: Iterable[str]) -> int:
    paths = _binned_files(home, set(keys))
    for path in paths:
        path.unlink(missing_ok=True)
    return len(paths)


def _binned_files(home: Path, keys: set[str] | None = None) -> list[Path]:
    return sorted(path for path in (home / "drafts").glob(f"*{_BINNED}") if keys is None or path.stem in keys)


def _rename(path: Path, suffix: str) -> None:
    try:
        path.replace(path.with_suffix(suffix))
    except FileNotFoundError:
        return  # Another window got there first.
    except OSError as error:
        raise InputError(f"Cannot move the draft {path}: {reason(error)}.", "Check its permissions.") from None


def _name_in(path: Path) -> str:
    try:
        name = str(json.loads(path.read_bytes())["build"]["name"])
    except (OSError, ValueError, RecursionError, KeyError, TypeError):
        name = ""
    return "".join(filter(str.isprintable, name)) or "Unnamed"
