"""The roster as lists, from the summaries stored with it, and searching them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from muster.roster.store import Contents, Stored, is_binned
from muster.rules.lookup import plain, words

COMBINE = "combine"
"""The faction of whoever names none. The rules have it too, but listing must not load their models."""


class RosterEntry(NamedTuple):
    id: str
    name: str
    callsign: str
    kind: str
    tags: tuple[str, ...]
    rank: str
    regiment: str
    school: str
    mech: str
    skills: str
    marks: str
    binned: bool
    status: str
    faction: str
    role: str
    battle_value: int | None
    rank_order: int
    """Higher for the senior."""

    def __str__(self) -> str:
        return f"{self.name or 'Unnamed'} ({self.id})"


class ForceEntry(NamedTuple):
    id: str
    name: str
    regiment: str
    experience: str
    """As it was rolled or formed."""
    faction: str
    seats: tuple[str, ...]
    """The id of each seat's pilot, who may since have gone."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


class ScenarioEntry(NamedTuple):
    id: str
    name: str
    type: str
    terrain: str
    attacker: str
    defender: str
    """The names of the forces."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


def _text(value: Any) -> str:
    if not isinstance(value, str):
        return ""
    return value if value.isprintable() else "".join(letter if letter.isprintable() else " " for letter in value)


def _number(value: Any) -> int | None:
    return value if isinstance(value, int) else None


def _items(value: Any, kind: type) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []


def _kind_of(record: Stored) -> str:
    return "npc" if record["build"].get("kind") == "npc" else "pc"


def entry_of(record: Stored) -> RosterEntry:
    build = record["build"]
    summary = record["summary"] if isinstance(record.get("summary"), dict) else {}
    return RosterEntry(
        id=record["id"],
        name=_text(build.get("name")),
        callsign=_text(build.get("callsign")),
        kind=_kind_of(record),
        tags=tuple(map(_text, _items(build.get("tags"), str))),
        rank=_text(summary.get("rank")),
        regiment=_text(summary.get("regiment")),
        school=_text(summary.get("school")),
        mech=_text(summary.get("mech")),
        skills=_text(summary.get("skills")),
        marks=_text(summary.get("marks")),
        binned=is_binned(record),
        status=_text(summary.get("status")) or "active",
        faction=_text(build.get("faction")) or COMBINE,
        role=_text(build.get("role")),
        battle_value=_number(summary.get("battle_value")),
        rank_order=_number(summary.get("rank_order")) or 0,
    )


def entries(contents: Contents, *, binned: bool = False) -> list[RosterEntry]:
    """The players' characters come first, so that NPCs never bury them."""
    records = (record for record in contents.records("characters").values() if is_binned(record) == binned)
    return sorted(map(entry_of, records), key=lambda entry: entry.kind != "pc")


def has_players(contents: Contents) -> bool:
    return any(_kind_of(record) == "pc" and not is_binned(record) for record in contents.records("characters").values())


def _force_entry(record: Stored) -> ForceEntry:
    force = record["force"]
    seats = [seat for lance in _items(force.get("lances"), dict) for seat in _items(lance.get("seats"), dict)]
    return ForceEntry(
        id=record["id"],
        name=_text(force.get("name")),
        regiment=_text(force.get("regiment")),
        experience=_text(force.get("experience")),
        faction=_text(force.get("faction")) or COMBINE,
        seats=tuple(_text(seat.get("pilot")) for seat in seats),
    )


def force_entries(contents: Contents, *, binned: bool = False) -> list[ForceEntry]:
    return [_force_entry(record) for record in contents.records("forces").values() if is_binned(record) == binned]


def fielded(force: ForceEntry, by_id: Mapping[str, RosterEntry]) -> list[RosterEntry]:
    """Its pilots who can take the field."""
    return [by_id[key] for key in force.seats if key in by_id and by_id[key].status == "active"]


def scenario_entries(contents: Contents, *, binned: bool = False) -> list[ScenarioEntry]:
    forces = {key: _text(record["force"].get("name")) for key, record in contents.records("forces").items()}

    def entry(record: Stored) -> ScenarioEntry:
        scenario = record["scenario"]
        return ScenarioEntry(
            id=record["id"],
            name=_text(scenario.get("name")) or _text(scenario.get("type")),
            type=_text(scenario.get("type")),
            terrain=_text(scenario.get("terrain")) or "Mixed",
            attacker=forces.get(_text(scenario.get("attacker")), ""),
            defender=forces.get(_text(scenario.get("defender")), ""),
        )

    return [entry(record) for record in contents.records("scenarios").values() if is_binned(record) == binned]


def search(contents: Contents, among: Iterable[RosterEntry], typed: str) -> list[RosterEntry]:
    """Those with every word typed, or part of one, in what lists show of them or in the name of their force."""
    forces_of: dict[str, list[str]] = {}
    for force in force_entries(contents):
        for pilot in force.seats:
            forces_of.setdefault(pilot, []).append(force.name)
    parts, wanted = plain(typed).split(), words(typed)
    may_be_respelt = bool(wanted) and list(wanted) != parts

    def fits(entry: RosterEntry) -> bool:
        units = " ".join([entry.regiment, *forces_of.get(entry.id, ())])
        facts = [entry.name, entry.callsign, entry.kind, *entry.tags, entry.rank, units, entry.school, entry.mech]
        text = plain(" ".join([*facts, entry.skills, entry.marks, entry.status, entry.faction, entry.role]))
        if all(part in text for part in parts):
            return True
        # "second" means the 2nd, but not the 22nd.
        return may_be_respelt and all(word in (words(units) if word.isdigit() else text) for word in wanted)

    return list(filter(fits, among))
