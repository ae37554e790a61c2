"""Joining two copies of one career log. One id is one entry."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from muster.character.engine.set_figures import figures_named
from muster.character.model.build import Build
from muster.character.model.log import ChangeStatus, LogEntry, MonthsPass, ScenarioPlayed, SetFigures, end_of
from muster.character.model.problems import Code
from muster.rules.book import Rules

_STATE = ("taken_back", "put_back")

ChooseVersion = Callable[[LogEntry, LogEntry], LogEntry]
"""Given the two versions of an entry that was edited in one copy, returns the one that stands."""


class _Turn(NamedTuple):
    """What decides between entries that neither copy puts in order. On one day, a death comes last."""

    day: datetime.date
    is_death: bool
    id: str


def _written(entry: LogEntry, *without: str) -> str:
    """What an entry says. Whether it is taken back is no part of that."""
    return entry.model_dump_json(include=type(entry).model_fields.keys() - {*_STATE, *without}, exclude_defaults=True)


def ids_of(entries: Sequence[LogEntry]) -> list[str]:
    """Give each entry an id of its own.

    One that has none, or repeats another's, is known by what it says, and by how many before it said the same.
    """
    taken = {entry.id for entry in entries}
    repeats = Counter[str]()
    ids: dict[str, None] = {}
    for entry in entries:
        found = "" if entry.id in ids else entry.id
        while not found:
            text = _written(entry)
            repeats[text] += 1
            derived = sha256(f"{repeats[text]} {text}".encode()).hexdigest()[:12]
            found = "" if derived in taken else derived
        ids[found] = None
    return list(ids)


def by_id(entries: Sequence[LogEntry]) -> dict[str, LogEntry]:
    return dict(zip(ids_of(entries), entries, strict=True))


def with_log(build: Build, entries: Sequence[LogEntry]) -> Build:
    """Give a build a log with more entries in it. A waiver names an entry by its number, and so moves with it."""
    waivers = build.waivers
    if any(waiver.code == Code.CAREER_ENTRY for waiver in waivers):
        numbers = {key: str(number) for number, key in enumerate(ids_of(entries), 1)}
        moved = {str(old): numbers[key] for old, key in enumerate(ids_of(build.log), 1) if key in numbers}
        waivers = tuple(
            each.replace(subject=moved.get(each.subject, each.subject)) if each.code == Code.CAREER_ENTRY else each
            for each in waivers
        )
    return build.replace(log=tuple(entries), waivers=waivers)


def merge_logs(ours: Sequence[LogEntry], theirs: Sequence[LogEntry], choose: ChooseVersion) -> tuple[LogEntry, ...]:
    """Every entry of both, once. The result is the same from either side, and merging again changes nothing.

    Each log keeps its order, and where that leaves a choice the entries fall by date.
    """
    entries = by_id(ours)
    for key, entry in by_id(theirs).items():
        entries[key] = _joined(entries[key], entry, choose) if key in entries else entry
    queues = [_turns({key: entries[key] for key in ids_of(log)}) for log in (ours, theirs)]
    merged = []
    while heads := [next(iter(queue.values())) for queue in queues if queue]:
        # An entry that both have waits until it is next in both.
        ready = [head for head in heads if sum(head.id in queue for queue in queues) == _count(heads, head.id)]
        key = min(ready or heads).id
        merged.append(entries[key])
        for queue in queues:
            queue.pop(key, None)
    return tuple(merged)


def _count(turns: Sequence[_Turn], key: str) -> int:
    return sum(turn.id == key for turn in turns)


def _joined(ours: LogEntry, theirs: LogEntry, choose: ChooseVersion) -> LogEntry:
    """One entry from its two copies. It is taken back, or not, as in the copy that decided that last."""
    if ours == theirs:
        return ours
    put_back, taken_back = max((each.put_back, each.taken_back) for each in (ours, theirs))
    is_same = _written(ours, "id") == _written(theirs, "id")
    chosen = ours if is_same else _fuller_battle(ours, theirs) or choose(ours, theirs)
    return chosen.replace(id=max(ours.id, theirs.id), taken_back=taken_back, put_back=put_back)


def _fuller_battle(ours: LogEntry, theirs: LogEntry) -> LogEntry | None:
    """A battle's entry gains its name and its kills later. Returns the copy that says all that the other does."""
    if not isinstance(ours, ScenarioPlayed):
        return None
    own, other = (each.model_dump(exclude_defaults=True, exclude=set(_STATE)).items() for each in (ours, theirs))
    return ours if own >= other else theirs if other >= own else None


def _turns(entries: dict[str, LogEntry]) -> dict[str, _Turn]:
    """An undated entry counts as of the latest day that is given before it."""
    turns, reached = {}, datetime.date.min
    for key, entry in entries.items():
        is_death = isinstance(entry, ChangeStatus) and entry.status == "killed"
        turns[key] = _Turn(entry.date or reached, is_death, key)
        if entry.date:
            reached = max(reached, end_of(entry, entry.date) if isinstance(entry, MonthsPass) else entry.date)
    return turns


def changed_entries(before: Sequence[LogEntry], after: Sequence[LogEntry]) -> list[int]:
    """Where in `after` the entries are that `before` lacks, or has otherwise."""
    known = by_id(before)

    def is_known(key: str, entry: LogEntry) -> bool:
        old = known.get(key)
        return old is not None and (old.taken_back, _written(old, "id")) == (entry.taken_back, _written(entry, "id"))

    return [place for place, (key, entry) in enumerate(by_id(after).items()) if not is_known(key, entry)]


def _one_sided(ours: Sequence[LogEntry], theirs: Sequence[LogEntry], merged: Sequence[LogEntry]) -> dict[int, bool]:
    """Where in the merged log the entries in force are that only one copy has, and whether that copy is ours."""
    own, other = set(ids_of(ours)), set(ids_of(theirs))
    return {
        place: key in own
        for place, (key, entry) in enumerate(by_id(merged).items())
        if (key in own) != (key in other) and not entry.taken_back
    }


def maybe_doubled(ours: Sequence[LogEntry], theirs: Sequence[LogEntry], merged: Sequence[LogEntry]) -> list[int]:
    """Where in the merged log an entry says what one from the other copy has said: both may have recorded one event."""
    unmatched = Counter[tuple[bool, str]]()
    doubled = []
    for place, is_ours in _one_sided(ours, theirs, merged).items():
        event = _written(merged[place], "id", "date", "note")
        if unmatched[not is_ours, event]:
            unmatched[not is_ours, event] -= 1
            doubled.append(place)
        else:
            unmatched[is_ours, event] += 1
    return doubled


def rival_fates(
    ours: Sequence[LogEntry], theirs: Sequence[LogEntry], merged: Sequence[LogEntry]
) -> tuple[str, str] | None:
    """Our status and theirs, if each copy recorded a different one without knowing of the other's."""
    last = {}
    for place, is_ours in _one_sided(ours, theirs, merged).items():
        if isinstance(entry := merged[place], ChangeStatus):
            last[is_ours] = entry.status
    return (last[True], last[False]) if len(set(last.values())) == 2 else None


def rival_figures(
    ours: Sequence[LogEntry], theirs: Sequence[LogEntry], merged: Sequence[LogEntry], rules: Rules
) -> dict[str, int]:
    """The figures that each copy set in its own way, with where in the merged log the entry is that stands."""
    last = defaultdict[str, dict[bool, int]](dict)
    for place, is_ours in _one_sided(ours, theirs, merged).items():
        if isinstance(entry := merged[place], SetFigures):
            for figure in figures_named(entry, rules):
                last[figure][is_ours] = place
    return {
        figure: max(places.values())
        for figure, places in last.items()
        if len({_written(merged[place], "id", "date", "note") for place in places.values()}) == 2
    }
