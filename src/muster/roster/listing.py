"""The roster as lists, from the summaries stored with it, and searching them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from muster.forces.scenario import MIXED, ON_FOOT
from muster.roster.records import Contents, Stored, is_binned
from muster.rules.schema.base import DEFAULT_FACTION
from muster.search import search
from muster.text import joined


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
    forces: tuple[str, ...]
    """The names of those in which they have a seat."""
    has_namesake: bool = False

    def __str__(self) -> str:
        return f"{self.name or 'Unnamed'} ({self.id})"

    @property
    def distinct_name(self) -> str:
        """For a list that shows machines, but not forces."""
        name = self.name or "Unnamed"
        return f"{name} ({', '.join(self.forces)})" if self.has_namesake and self.forces else name

    @property
    def description(self) -> str:
        """All that tells namesakes apart."""
        fate = "" if self.status == "active" else self.status
        facts = joined(
            self.kind.upper(), self.rank, self.mech or self.role, *self.forces, fate, self.binned and "in the bin"
        )
        return f"{self}, {facts}"


class ForceEntry(NamedTuple):
    id: str
    name: str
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
    title: str
    winner: str
    is_played: bool
    force_ids: tuple[str, ...]
    people: tuple[str, ...]
    """The ids of its cast, and of the enemy's leader."""
    prepared_for: tuple[str, ...]
    """The ids of those who were to take part, when it was prepared."""

    @property
    def result(self) -> str:
        return self.winner or ("to come" if self.is_played else "")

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


def entry_of(record: Stored, forces: Iterable[str] = (), *, has_namesake: bool = False) -> RosterEntry:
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
        faction=_text(build.get("faction")) or DEFAULT_FACTION,
        role=_text(build.get("role")),
        battle_value=_number(summary.get("battle_value")),
        rank_order=_number(summary.get("rank_order")) or 0,
        forces=tuple(forces),
        has_namesake=has_namesake,
    )


def external_ids(record: Stored) -> tuple[str, str]:
    """The ids that another program gave a pilot and their machine."""
    external = record["build"].get("external")
    return (_text(external.get("id")), _text(external.get("unit_id"))) if isinstance(external, dict) else ("", "")


def entries(contents: Contents, *, binned: bool = False) -> list[RosterEntry]:
    """List the characters. The players' come first, so that NPCs never bury them."""
    forces_of: dict[str, list[str]] = {}
    for force in [*force_entries(contents), *(force_entries(contents, binned=True) if binned else ())]:
        for pilot in force.seats:
            forces_of.setdefault(pilot, []).append(force.name)
    store = contents.characters
    records = store.listed(binned=binned)
    names = Counter(map(store.name_in, records))
    found = (
        entry_of(each, forces_of.get(each["id"], ()), has_namesake=names[store.name_in(each)] > 1) for each in records
    )
    return sorted(found, key=lambda entry: entry.kind != "pc")


def active_players(among: Iterable[RosterEntry]) -> list[RosterEntry]:
    return [entry for entry in among if entry.kind == "pc" and entry.status == "active"]


def has_players(contents: Contents) -> bool:
    return any(_kind_of(record) == "pc" for record in contents.characters.listed())


def force_entry(record: Stored) -> ForceEntry:
    force = record["force"]
    seats = [seat for lance in _items(force.get("lances"), dict) for seat in _items(lance.get("seats"), dict)]
    return ForceEntry(
        id=record["id"],
        name=_text(force.get("name")),
        seats=tuple(_text(seat.get("pilot")) for seat in seats),
    )


def force_entries(contents: Contents, *, binned: bool = False) -> list[ForceEntry]:
    return [force_entry(record) for record in contents.forces.listed(binned=binned)]


def scenario_entries(contents: Contents, *, binned: bool = False) -> list[ScenarioEntry]:
    forces = {key: _text(record["force"].get("name")) for key, record in contents.forces.raw.items()}

    def entry(record: Stored) -> ScenarioEntry:
        scenario = record["scenario"]
        keys = tuple(filter(None, (_text(scenario.get(side)) for side in ("attacker", "defender"))))
        played, logged = (each if isinstance(each, dict) else {} for each in map(scenario.get, ("played", "logged")))
        names = [_text(each.get("name")) for each in _items(played.get("forces"), dict)]
        attacker, defender, *_ = *(names or [forces.get(key, "") for key in keys]), "", ""
        return ScenarioEntry(
            id=record["id"],
            name=_text(scenario.get("name")) or _text(scenario.get("type")),
            type=_text(scenario.get("type")) or ON_FOOT,
            terrain=(_text(scenario.get("terrain")) or MIXED) if keys else "",
            attacker=attacker,
            defender=defender,
            title=_text(scenario.get("title")),
            winner=_text(scenario.get("winner")),
            is_played=bool(played),
            force_ids=keys,
            people=(*_items(scenario.get("cast"), str), _text(scenario.get("lead"))),
            prepared_for=tuple(logged),
        )

    return [entry(record) for record in contents.scenarios.listed(binned=binned)]


def unplayed_scenarios(contents: Contents) -> list[ScenarioEntry]:
    """Those that follow their forces and cast, and so depend on them."""
    return [entry for entry in scenario_entries(contents) if not entry.is_played]


def search_roster(among: Iterable[RosterEntry], typed: str) -> list[RosterEntry]:
    """Search what lists show of each character, and the names of their forces."""

    def details(entry: RosterEntry) -> list[str]:
        service = [entry.rank, entry.regiment, entry.school, entry.faction, *entry.forces]
        return [*service, *entry.tags, entry.kind, entry.role, entry.skills, entry.marks, entry.status]

    return search(typed, among, lambda entry: (entry.name, entry.callsign, entry.mech), details)
