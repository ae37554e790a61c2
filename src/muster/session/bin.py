"""To the bin, back, and gone. `purge` is the only use case that destroys anything."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from muster.roster import drafts
from muster.roster.listing import entries, force_entries, scenario_entries
from muster.roster.portraits import unused_portraits
from muster.roster.store import Contents, Stored, Table, is_binned
from muster.session.session import Session

BinKind = Literal["character", "force", "scenario", "draft"]
DISBANDED = "disbanded"
REPLACED = "replaced"
_TABLES: dict[BinKind, Table] = {"character": "characters", "force": "forces", "scenario": "scenarios"}


class BinEntry(NamedTuple):
    kind: BinKind
    id: str
    name: str
    why: str = ""

    def __str__(self) -> str:
        return f"{self.name or 'Unnamed'} ({self.id})"


def move_to_bin(contents: Contents, table: Table, keys: Iterable[str], why: str) -> None:
    known = contents.records(table)
    present = [key for key in keys if key in known and not is_binned(known[key])]
    contents.put(table, [{"id": key, "binned": True, "why_binned": why} for key in present])


def was_disbanded(record: Stored) -> bool:
    return is_binned(record) and record.get("why_binned") == DISBANDED


def was_replaced(record: Stored) -> bool:
    return is_binned(record) and record.get("why_binned") == REPLACED


def delete(session: Session, keys: Iterable[str]) -> None:
    """Characters. Their seats stand vacant until they are restored."""
    with session.transaction() as contents:
        move_to_bin(contents, "characters", keys, "deleted")


def binned(session: Session) -> list[BinEntry]:
    contents = session.roster.read()

    def entry(kind: BinKind, key: str, name: str) -> BinEntry:
        return BinEntry(kind, key, name, str(contents.records(_TABLES[kind])[key].get("why_binned") or "deleted"))

    return [
        *(entry("character", each.id, each.name) for each in entries(contents, binned=True)),
        *(entry("force", each.id, each.name) for each in force_entries(contents, binned=True)),
        *(entry("scenario", each.id, each.name) for each in scenario_entries(contents, binned=True)),
        *(BinEntry("draft", key, name, "discarded") for key, name in drafts.binned_drafts(session.home)),
    ]


def _still_binned(contents: Contents, kind: BinKind, keys: Iterable[str]) -> list[str]:
    known = contents.records(_TABLES[kind])
    return [key for key in dict.fromkeys(keys) if key in known and is_binned(known[key])]


def _ids(chosen: Sequence[BinEntry], kind: BinKind) -> list[str]:
    return [entry.id for entry in chosen if entry.kind == kind]


def restore(session: Session, chosen: Sequence[BinEntry]) -> None:
    """A force brings back the NPCs who went to the bin when it was disbanded."""
    with session.transaction() as contents:
        keys = {kind: _ids(chosen, kind) for kind in _TABLES}
        disbanded = {key for key, record in contents.records("characters").items() if was_disbanded(record)}
        for force in force_entries(contents, binned=True):
            if force.id in keys["force"]:
                keys["character"] += disbanded.intersection(force.seats)
        for kind, table in _TABLES.items():
            found = _still_binned(contents, kind, keys[kind])
            contents.put(table, [{"id": key, "binned": False, "why_binned": ""} for key in found])
    drafts.restore_drafts(session.home, _ids(chosen, "draft"))


def purge(session: Session, seen: Sequence[BinEntry]) -> int:
    """Destroy what the user saw in the bin, and the portraits that nothing uses. Returns how many entries went."""
    count = 0
    with session.transaction() as contents:
        for kind, table in _TABLES.items():
            keys = _still_binned(contents, kind, _ids(seen, kind))
            contents.remove(table, keys)
            count += len(keys)
    count += drafts.purge_drafts(session.home, _ids(seen, "draft"))
    with session.transaction():  # An import stores its portraits and then its characters, under this lock.
        for portrait in unused_portraits(session.home):
            portrait.unlink(missing_ok=True)
    return count
