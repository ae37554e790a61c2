"""The roster: every change is one locked transaction on a fresh TinyDB, committed by one atomic write."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from muster.errors import InputError, MusterError
from muster.files import read_bytes, reason, retry_while_in_use, write_atomically
from muster.roster.migration import update_summaries
from muster.roster.records import Contents
from muster.roster.storage import FORMAT, Backup, Backups, Damage, ReadOnce, Tables, TooNew, empty_tables, parse_tables

LOCK_SECONDS = 15.0


class RosterDamaged(InputError):
    """The roster is damaged, or missing where there was one."""

    def __init__(self, cause: str, backup: Backup | None, otherwise: str = "") -> None:
        self.offer = "start an empty roster, since there is no good backup"
        if backup:
            saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.path.stat().st_mtime))
            self.offer = f"go back to the backup of {saved} (characters: {backup.characters}; {backup.path})"
        super().__init__(cause, f"Run 'muster recover' to {self.offer}. {otherwise}".strip())


def read_other_roster(path: Path) -> Contents | None:
    """Read another roster's file. Returns None for a file that is no roster."""
    with suppress(OSError, ValueError, Damage, TooNew):
        content = read_bytes(path) if path.is_file() else b""  # A pipe can be read only once.
        if b'"meta"' in content[:100]:
            return Contents(ReadOnce(parse_tables(content)))
    return None


class Roster:
    def __init__(self, home: Path, lock_seconds: float = LOCK_SECONDS) -> None:
        self.home, self.path = home, home / "roster.json"
        self.backups = Backups(home)
        self._lock_seconds = lock_seconds

    def read(self) -> Contents:
        """Read the roster. That needs no lock, since a commit replaces the whole file at once."""
        contents = Contents(ReadOnce(self._tables()))
        update_summaries(contents)
        return contents

    def _tables(self) -> Tables:
        content = self._bytes()
        if content is None:
            self._refuse_if_lost()
            return empty_tables()
        try:
            return parse_tables(content)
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
        if unreadable := sum(store.unreadable for store in contents.stores):
            remarks.append(f"Records in {self.path} that cannot be read: {unreadable}. They are kept as they are.")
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
            hint = "Check its permissions, or set MUSTER_HOME to another folder."
            raise InputError(f"Cannot read the roster {self.path}: {reason(error)}.", hint) from None

    @contextmanager
    def transaction(self) -> Iterator[Contents]:
        """Lock the roster and give its contents to change. All of the changes are stored, or on any exception none."""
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
        from filelock import FileLock, Timeout  # Slow to import, and reading needs no lock.

        lock = FileLock(self.home / "roster.lock", timeout=self._lock_seconds)
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            lock.acquire(poll_interval=0.01)
        except Timeout:
            cause = f"Another program has held the lock {lock.lock_file} for {self._lock_seconds:g} seconds."
            raise InputError(cause, "Nothing was changed. Close the other Muster, and try again.") from None
        except OSError as error:
            hint = "Nothing was changed. Check its permissions and free space, or set MUSTER_HOME to another folder."
            raise InputError(f"Cannot write in {self.home}: {reason(error)}.", hint) from None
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
