"""Decides whether someone in a file is someone in the roster: by id, then by name with machine and force."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from muster.exchange.pilot_lists.pilots import ListedPilot, is_same_design
from muster.exchange.pilot_lists.ranks import split_name
from muster.roster.listing import RosterEntry, entries, entry_of, external_ids
from muster.roster.records import REPLACED, Contents, Stored
from muster.rules.book import Rules, built_in_rules
from muster.search import squash, words

_SHORTEST_UNIQUE_ID = 12
"""Ours are so long, and MegaMek's longer. Any two lists may have a "1" or a "p-2"."""
_OUR_KIND_OF_ID = re.compile("[0-9a-f]{12}")


class Arrival(NamedTuple):
    """Someone in a file. With `listed`, the record was made up to fit a list, and its id follows from that list."""

    record: Stored
    listed: ListedPilot | None = None


class Finding(NamedTuple):
    """With neither a match nor candidates, they are new."""

    match: str | None = None
    candidates: tuple[RosterEntry, ...] = ()
    """Who they may be, the likeliest first, when it is not sure."""


class KnownPeople:
    """The roster and its bin, by ids and by names. Those whom an import replaced are found only by their own id."""

    def __init__(self, contents: Contents, rules: Rules) -> None:
        self._rules = rules
        self.by_key: dict[str, RosterEntry] = {}
        self.other_ids: dict[str, tuple[str, str]] = {}
        self._by_id: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for entry in [*entries(contents), *entries(contents, binned=True)]:
            self.by_key[entry.id] = entry
            if contents.characters.why_binned(entry.id) != REPLACED:
                self._index(entry, contents.characters.raw[entry.id])

    def learn(self, record: Stored) -> None:
        """Take note of someone who was just stored or changed, whom a later file may name."""
        key = record["id"]
        entry = self.by_key[key] = entry_of(record, self.by_key[key].forces if key in self.by_key else ())
        self._index(entry, record)

    def _index(self, entry: RosterEntry, record: Stored) -> None:
        key = entry.id
        self.other_ids[key] = external_ids(record)
        for each in filter(None, (key, *self.other_ids[key])):
            self._by_id.setdefault(each, set()).add(key)
        self._by_name.setdefault(self.bare(entry.name), set()).add(key)

    def bare(self, name: str) -> str:
        """A name as names are compared: without rank, callsign, case or accents."""
        return " ".join(words(split_name(name, self._rules).name)) or name

    def with_id(self, *ids: str) -> list[RosterEntry]:
        return [self.by_key[key] for key in sorted({key for each in ids for key in self._by_id.get(each, ())})]

    def called(self, name: str, *, binned: bool = False) -> list[RosterEntry]:
        found = (self.by_key[key] for key in sorted(self._by_name.get(self.bare(name), ())))
        return [each for each in found if each.binned == binned] if name else []


class _Clue(IntEnum):
    DOUBTFUL_ID = 0
    NAME = 1
    ID = 2
    ID_AND_NAME = 3


class _Lead(NamedTuple):
    """One reason to think that the arrival of this number is that character."""

    weight: tuple[int, ...]
    """The kind of clue, and then what tells between two of that kind."""
    is_enough: bool
    number: int
    entry: RosterEntry


def identify(known: KnownPeople, arrivals: Sequence[Arrival]) -> list[Finding]:
    """Find each of the people in one list. No two of them are the same character.

    The weightiest leads go first. One is followed only if it is enough by itself, and has no rival of equal weight.
    """
    leads = [lead for number, arrival in enumerate(arrivals) for lead in _leads(known, number, arrival)]
    leads.sort(key=lambda lead: lead.weight, reverse=True)
    matches: dict[int, str] = {}
    claimed, disputed, unsure = set[str](), set[str](), set[int]()
    for _, equals in groupby(leads, key=lambda lead: lead.weight):
        live = [
            each for each in equals if not (each.number in matches or each.number in unsure or each.entry.id in claimed)
        ]
        rivals = Counter[int | str](side for each in live for side in (each.number, each.entry.id))
        for _, is_enough, number, entry in live:
            if is_enough and rivals[number] == rivals[entry.id] == 1 and entry.id not in disputed:
                matches[number] = entry.id
                claimed.add(entry.id)
            else:
                unsure.add(number)
                disputed.add(entry.id)
    candidates: dict[int, dict[str, RosterEntry]] = {}
    for lead in leads:
        if lead.number in unsure and lead.entry.id not in claimed:
            candidates.setdefault(lead.number, {})[lead.entry.id] = lead.entry
    return [Finding(matches.get(at), tuple(candidates.get(at, {}).values())) for at in range(len(arrivals))]


def _leads(known: KnownPeople, number: int, arrival: Arrival) -> list[_Lead]:
    if arrival.listed is None:
        return list(_leads_from_own_file(known, number, entry_of(arrival.record)))
    leads = list(_leads_by_id(known, number, arrival.listed, arrival.record["id"]))
    if not any(lead.weight[0] == _Clue.ID_AND_NAME for lead in leads):
        leads += _leads_by_name(known, number, arrival.listed)
    return leads


def _leads_from_own_file(known: KnownPeople, number: int, own: RosterEntry) -> Iterator[_Lead]:
    """Its id is the last word. Without one, a machine only has to choose among namesakes."""
    if own.id in known.by_key:
        yield _Lead((_Clue.ID,), True, number, known.by_key[own.id])
    elif not own.id:
        namesakes = known.called(own.name)
        for entry in namesakes:
            agreement = (entry.kind == own.kind) + (entry.mech == own.mech)
            yield _Lead((_Clue.NAME, agreement), len(namesakes) == 1 or agreement == 2, number, entry)


def _leads_by_id(known: KnownPeople, number: int, pilot: ListedPilot, made_up_id: str) -> Iterator[_Lead]:
    """A long id is enough. A short one needs the name, or for someone nameless the machine, to bear it out."""
    name, ids = known.bare(pilot.name), pilot.external
    given = ids.id or ids.unit_id
    is_long = len(given) >= _SHORTEST_UNIQUE_ID
    for entry in known.with_id(given, made_up_id):
        pilots_id, machines_id = known.other_ids[entry.id]
        has_id = bool(given) and given in (entry.id, pilots_id if ids.id else machines_id)
        has_name = name == known.bare(entry.name)
        machine, force = _machine_agrees(pilot, entry), _force_agrees(pilot, entry)
        is_unique = has_id and is_long and bool(ids.id or has_name or not name)  # A machine may have a new pilot.
        is_borne_out = has_id and (has_name if name else bool(machine)) and (machine, force) != (False, False)
        is_same_list = entry.id == made_up_id
        yields_to_the_living = entry.binned and bool(known.called(pilot.name))
        if is_unique or ((is_borne_out or is_same_list) and not yields_to_the_living):
            clue = _Clue.ID_AND_NAME if has_name else _Clue.ID
            yield _Lead((clue, is_unique, not entry.binned, is_same_list, bool(machine)), True, number, entry)
        elif has_id and (machine or is_long or set(name.split()) & set(words(entry.name))):
            yield _Lead((_Clue.DOUBTFUL_ID,), False, number, entry)


def _leads_by_name(known: KnownPeople, number: int, pilot: ListedPilot) -> Iterator[_Lead]:
    """A name is enough if nothing speaks against it.

    A full name that only one person has outweighs another rank, and either another machine or another id.
    """
    namesakes = known.called(pilot.name) or known.called(pilot.name, binned=True)
    is_unique_full_name, given = len(namesakes) == 1 and " " in known.bare(pilot.name), pilot.external.id
    for entry in namesakes:
        machine, force = _machine_agrees(pilot, entry), _force_agrees(pilot, entry)
        rank = squash(pilot.rank) == squash(entry.rank) if pilot.rank and entry.rank else None
        other_id = known.other_ids[entry.id][0]
        has_another_id = bool(given and given != other_id and (other_id or _OUR_KIND_OF_ID.fullmatch(given)))
        signs = [machine, force, rank, False if has_another_id else None]
        has_only_a_new_machine = not has_another_id and (force or not pilot.named_force)
        is_enough = False not in signs or (
            is_unique_full_name and force is not False and (machine or has_only_a_new_machine)
        )
        yield _Lead((_Clue.NAME, signs.count(True) - signs.count(False)), bool(is_enough), number, entry)


def _machine_agrees(pilot: ListedPilot, entry: RosterEntry) -> bool | None:
    """None if either has none."""
    return is_same_design(pilot.design.name, entry.mech, built_in_rules()) if pilot.design and entry.mech else None


def _force_agrees(pilot: ListedPilot, entry: RosterEntry) -> bool | None:
    return squash(pilot.named_force) in map(squash, entry.forces) if pilot.named_force and entry.forces else None
