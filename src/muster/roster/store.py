"""The roster: every change is one locked transaction on a fresh TinyDB, committed by one atomic write."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from tinydb import TinyDB
from tinydb.table import Document

from muster.errors import InputError, MusterError
from muster.files import reason, write_atomically
from muster.roster.backups import Backup, Backups
from muster.roster.storage import FORMAT, Damage, ReadOnce, TooNew, decode, empty_tables

Table = Literal["characters", "forces", "house_rules"]
Stored = dict[str, Any]
LOCK_SECONDS = 15.0
_BODY: dict[Table, str] = {"characters": "build", "forces": "force", "house_rules": "rules"}


class RosterDamaged(InputError):
    def __init__(self, cause: str, backup: Backup | None) -> None:
        self.offer = "start an empty roster, since there is no good backup"
        if backup:
            saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.path.stat().st_mtime))
            self.offer = f"go back to the backup of {saved} (characters: {backup.characters}; {backup.path})"
        super().__init__(cause, f"Run 'muster recover' to {self.offer}.")


class Contents:
    """The roster at one moment. Changes reach the file only inside `Roster.transaction`."""

    def __init__(self, storage: ReadOnce) -> None:
        self.storage = storage
        self._database = TinyDB(storage=lambda: storage)
        self._records: dict[Table, dict[str, Document]] = {}

    def records(self, table: Table) -> dict[str, Document]:
        """By our own id, oldest first. Records without one, or that repeat one, stay in the file untouched."""
        if table not in self._records:
            found = self._records[table] = {}
            for record in sorted(self._database.table(table), key=lambda record: record.doc_id):
                if isinstance(record.get("id"), str) and isinstance(record.get(_BODY[table]), dict):
                    found.setdefault(record["id"], record)
        return self._records[table]

    @cached_property
    def unreadable(self) -> int:
        tables: tuple[Table, ...] = ("characters", "forces")
        return sum(
            len(self._database.table(table)) - len(self.records(table)) + len(self.storage.unreadable[table])
            for table in tables
        )

    def put(self, table: Table, records: Iterable[Stored]) -> None:
        """Each gets the next revision, and keeps any keys that only the stored record has."""
        known, number = self.records(table), self.storage.next_number(table)
        written: dict[str, Document] = {}
        replaced = {}
        for record in records:
            old = known.get(record["id"])
            if old is not None:
                replaced[old.doc_id] = True
            whole = {**(old or {}), **record, "revision": revision_of(old) + 1}
            written[record["id"]] = Document(whole, old.doc_id if old is not None else number + len(written))
        if replaced:
            self._database.table(table).remove(doc_ids=list(replaced))
        if written:
            self._database.table(table).insert_multiple(written.values())
        known.update(written)

    def remove(self, table: Table, ids: Iterable[str]) -> None:
        known = self.records(table)
        if numbers := [known.pop(key).doc_id for key in ids if key in known]:
            self._database.table(table).remove(doc_ids=numbers)


def revision_of(record: Stored | None) -> int:
    revision = record.get("revision") if record else 0
    return revision if isinstance(revision, int) else 0


class Roster:
    def __init__(self, home: Path, lock_seconds: float = LOCK_SECONDS) -> None:
        self.home, self.path = home, home / "roster.json"
        self.backups = Backups(home)
        self._lock_seconds = lock_seconds

    def read(self) -> Contents:
        """Needs no lock, since a commit replaces the whole file at once."""
        content = self._bytes()
        try:
            return Contents(ReadOnce(empty_tables() if content is None else decode(content)))
        except TooNew as version:
            cause = f"{self.path} is format {version}, from a newer Muster; this one reads format {FORMAT}."
            raise InputError(cause, "It is untouched. Upgrade Muster to open it.") from None
        except Damage as damage:
            cause = f"The roster {self.path} is damaged: {damage}. It has not been written over."
            with suppress(InputError):
                cause += f" A copy is set aside as {self.backups.set_aside(content or b'', 'damaged').name}."
            raise RosterDamaged(cause, self.backups.newest_good()) from None

    def _bytes(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            mend = "Check its permissions, or set MUSTER_HOME to another folder."
            raise InputError(f"Cannot read the roster {self.path}: {reason(error)}.", mend) from None

    @contextmanager
    def transaction(self) -> Iterator[Contents]:
        """All of its changes are stored, or on any exception none."""
        with self._locked():
            if not self.path.exists() and (orphan := self.backups.newest_good()):
                self.backups.set_aside(orphan.content, "earlier")  # A new roster's backups will push it out.
            contents = self.read()
            yield contents
            if contents.storage.changed:
                content = contents.storage.content()
                write_atomically(self.path, content)
                self.backups.keep(content)

    def recover(self) -> Backup | None:
        """Replace a damaged or missing roster with the newest good backup, or failing that an empty one."""
        with self._locked():
            with suppress(RosterDamaged):
                self.read()
                if self.path.exists():
                    raise MusterError(f"The roster {self.path} is not damaged.", "Nothing was changed.")
            if (damaged := self._bytes()) is not None:
                self.backups.set_aside(damaged, "damaged")
            backup = self.backups.newest_good()
            write_atomically(self.path, backup.content if backup else ReadOnce(empty_tables()).content())
            return backup

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self.home / "roster.lock", timeout=self._lock_seconds)
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            lock.acquire(poll_interval=0.01)
        except Timeout:
            cause = f"Another program has held the lock {lock.lock_file} for {self._lock_seconds:g} seconds."
            raise InputError(cause, "Nothing was changed. Close the other Muster, and try again.") from None
        except OSError as error:
            mend = "Nothing was changed. Check its permissions and free space, or set MUSTER_HOME to another folder."
            raise InputError(f"Cannot write in {self.home}: {reason(error)}.", mend) from None
        try:
            self._sweep()
            yield
        finally:
            lock.release()

    def _sweep(self) -> None:
        """Removes what killed writers left. Settings are written here without the lock, hence the minute's grace."""
        for path in (*self.home.glob(".*.tmp"), *self.backups.folder.glob(".*.tmp")):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - 60:
                    path.unlink()
