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
from muster.files import read_bytes, reason, retry_while_in_use, write_atomically
from muster.roster.backups import Backup, Backups
from muster.roster.storage import FORMAT, Damage, ReadOnce, Tables, TooNew, decode, empty_tables

Table = Literal["characters", "forces", "scenarios", "house_rules"]
Stored = dict[str, Any]
LOCK_SECONDS = 15.0
BODY: dict[Table, str] = {"characters": "build", "forces": "force", "scenarios": "scenario", "house_rules": "rules"}


class RosterDamaged(InputError):
    """Or missing, where there was one."""

    def __init__(self, cause: str, backup: Backup | None, otherwise: str = "") -> None:
        self.offer = "start an empty roster, since there is no good backup"
        if backup:
            saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.path.stat().st_mtime))
            self.offer = f"go back to the backup of {saved} (characters: {backup.characters}; {backup.path})"
        super().__init__(cause, f"Run 'muster recover' to {self.offer}. {otherwise}".strip())


class Contents:
    """The roster at one moment. Changes reach the file only inside `Roster.transaction`."""

    def __init__(self, storage: ReadOnce) -> None:
        self.storage = storage
        self._database = TinyDB(storage=lambda: storage)
        self._records: dict[Table, dict[str, Document]] = {}
        self.notices: list[str] = []
        """What the user is to be told, once the changes are stored."""

    @property
    def meta(self) -> Stored:
        """The format, and what belongs to the whole table."""
        meta: Stored = self.storage.read()["meta"]["1"]
        return meta

    def set_meta(self, key: str, value: object) -> None:
        if self.meta.get(key) != value:
            self._database.table("meta").update({key: value}, doc_ids=[1])

    def records(self, table: Table) -> dict[str, Document]:
        """By our own id, oldest first. Records without one, or that repeat one, stay in the file untouched."""
        if table not in self._records:
            found = self._records[table] = {}
            for record in sorted(self._database.table(table), key=lambda record: record.doc_id):
                if isinstance(record.get("id"), str) and isinstance(record.get(BODY[table]), dict):
                    found.setdefault(record["id"], record)
        return self._records[table]

    @cached_property
    def unreadable(self) -> int:
        tables: tuple[Table, ...] = ("characters", "forces", "scenarios")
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


def is_binned(record: Stored) -> bool:
    return record.get("binned") is True


def revision_of(record: Stored | None) -> int:
    revision = record.get("revision") if record else 0
    return revision if isinstance(revision, int) else 0


def read_other_roster(path: Path) -> Contents | None:
    """None for a file that is no roster."""
    with suppress(OSError, ValueError, Damage, TooNew):
        content = read_bytes(path) if path.is_file() else b""  # A pipe can be read only once.
        if b'"meta"' in content[:100]:
            return Contents(ReadOnce(decode(content)))
    return None


class Roster:
    def __init__(self, home: Path, lock_seconds: float = LOCK_SECONDS) -> None:
        self.home, self.path = home, home / "roster.json"
        self.backups = Backups(home)
        self._lock_seconds = lock_seconds

    def read(self) -> Contents:
        """Needs no lock, since a commit replaces the whole file at once."""
        contents = Contents(ReadOnce(self._tables()))
        if contents.meta["format"] < FORMAT:
            from muster.roster.migration import complete_summaries

            complete_summaries(contents.records("characters").values())
        return contents

    def _tables(self) -> Tables:
        content = self._bytes()
        if content is None:
            self._refuse_if_lost()
            return empty_tables()
        try:
            return decode(content)
        except TooNew as version:
            cause = f"{self.path} is format {version}, from a newer Muster; this one reads format {FORMAT}."
            raise InputError(cause, "It is untouched. Upgrade Muster to open it.") from None
        except Damage as damage:
            cause = f"The roster {self.path} is damaged: {damage}. It has not been written over."
            with suppress(InputError):
                cause += f" A copy is set aside as {self.backups.set_aside(content, 'damaged').name}."
            raise RosterDamaged(cause, self.backups.newest_good()) from None

    def _refuse_if_lost(self) -> None:
        backup = self.backups.newest_good()
        if backup is None or self.path.exists():  # Another process may have made its first commit meanwhile.
            return
        cause = f"The roster {self.path} is missing, though there was one."
        if copies := self._conflict_copies():
            cause += f" Beside it lies what may be a sync program's conflict copy: {copies}."
        raise RosterDamaged(cause, backup, f"To start afresh instead, move {self.backups.folder} away.")

    def _conflict_copies(self) -> str:
        ours = {self.path, *self.backups.all_set_aside()}
        return ", ".join(sorted(path.name for path in self.home.glob("roster*.json*") if path not in ours))

    def remarks(self, contents: Contents) -> list[str]:
        """What lies in or beside the roster that lists do not show."""
        remarks = []
        if contents.unreadable:
            remarks.append(
                f"Records in {self.path} that cannot be read: {contents.unreadable}. They are kept as they are."
            )
        if copies := self._conflict_copies():
            remarks.append(
                f"{self.home} holds what may be a sync program's conflict copy of the roster: {copies}. "
                "Import it, merging, to take what it holds; then move it away."
            )
        return remarks

    def _bytes(self) -> bytes | None:
        try:
            return retry_while_in_use(self.path.read_bytes)
        except FileNotFoundError:
            return None
        except OSError as error:
            mend = "Check its permissions, or set MUSTER_HOME to another folder."
            raise InputError(f"Cannot read the roster {self.path}: {reason(error)}.", mend) from None

    @contextmanager
    def transaction(self) -> Iterator[Contents]:
        """All of its changes are stored, or on any exception none."""
        with self._locked():
            contents = self.read()
            yield contents
            if contents.storage.changed:
                self._commit(contents)

    def _commit(self, contents: Contents) -> None:
        if (old_format := contents.meta["format"]) < FORMAT:
            kept = self.backups.set_aside(self._bytes() or b"", f"format-{old_format}")
            contents.notices.append(f"The roster is now of format {FORMAT}. As it was before, it is kept in {kept}.")
            contents.set_meta("format", FORMAT)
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
