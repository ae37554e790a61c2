"""Each open wizard keeps its draft in a file of its own, which it holds locked until it ends or dies."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from muster.errors import InputError
from muster.files import reason, write_atomically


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

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def set_aside(self) -> Path:
        """For a draft that cannot be read: it is kept, but not offered again."""
        with suppress(OSError):
            self.path.rename(self.path.with_suffix(".damaged"))
        self.discard()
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
