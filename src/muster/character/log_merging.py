"""Joining two copies of one career log."""

import datetime
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from muster.character.model.log import LogEntry, moments


class _Identity(NamedTuple):
    """What makes two entries the same. The date is no part of it, since taking months back moves later entries."""

    id: str
    content: str
    repeat: int


class _Placed(NamedTuple):
    day: datetime.date
    entry: LogEntry


def _written(entry: LogEntry, *without: str) -> str:
    return entry.model_dump_json(exclude=set(without), exclude_defaults=True)


def ids_of(entries: Sequence[LogEntry]) -> list[str]:
    """Give each entry an id.

    An entry written without an id is known by what it says, and by how many before it said the same.
    """
    taken = {entry.id for entry in entries}
    repeats = Counter[str]()
    ids = []
    for entry in entries:
        found = entry.id
        while not found:
            text = _written(entry)
            repeats[text] += 1
            derived = sha256(f"{repeats[text]} {text}".encode()).hexdigest()[:12]
            found = "" if derived in taken else derived
        ids.append(found)
    return ids


def _identified(entries: Sequence[LogEntry]) -> dict[_Identity, _Placed]:
    repeats = Counter[tuple[str, str]]()
    identified = {}
    for entry, key, moment in zip(entries, ids_of(entries), moments(entries), strict=True):
        content = _written(entry, "id", "date")
        repeats[key, content] += 1
        identified[_Identity(key, content, repeats[key, content])] = _Placed(moment.day, entry)
    return identified


def merge_logs(one: Sequence[LogEntry], other: Sequence[LogEntry]) -> tuple[LogEntry, ...]:
    """Every entry of both, once. The result is the same from either side, and merging again changes nothing.

    Each log keeps its order. Between the entries that both have, the rest fall by date.
    """
    logs = [_identified(one), _identified(other)]
    shared = logs[0].keys() & logs[1].keys()
    merged = []
    while any(logs):
        heads = [next(iter(log.items())) for log in logs if log]
        _, _, identity = min((identity in shared, placed.day, identity) for identity, placed in heads)
        copies = [log.pop(identity).entry for log in logs if identity in log]
        merged.append(max(copies, key=lambda entry: (entry.date or datetime.date.min, entry.id)))
    return tuple(merged)


def new_entries(before: Sequence[LogEntry], after: Sequence[LogEntry]) -> list[int]:
    """Where in `after` the entries are that `before` lacks."""
    known = _identified(before)
    return [index for index, identity in enumerate(_identified(after)) if identity not in known]


def maybe_doubled(ours: Sequence[LogEntry], theirs: Sequence[LogEntry]) -> list[int]:
    """Where in the merged log an entry says what one from the other copy has said: both may have recorded one event."""
    own, other = _identified(ours), _identified(theirs)
    unmatched = Counter[tuple[bool, str]]()
    doubled = []
    for index, (identity, placed) in enumerate(_identified(merge_logs(ours, theirs)).items()):
        is_ours = identity in own
        if is_ours and identity in other:
            continue
        event = _written(placed.entry, "id", "date", "note")
        if unmatched[not is_ours, event]:
            unmatched[not is_ours, event] -= 1
            doubled.append(index)
        else:
            unmatched[is_ours, event] += 1
    return doubled
