"""Every 'Mech design by name, with house rules laid over them. A design is read when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from muster.errors import InputError
from muster.rules.blueprints import Blueprint, mech_tables, read_rows
from muster.rules.lookup import Index, listed, squash
from muster.rules.models import Mech
from muster.rules.tidy import Mistake, validate

_NEEDED = {"chassis", "model", "tons", "weight_class", "move", "armour", "heat_sinks"}
# A house rule that changes one of these leaves no telling what is in which location.
_PLACED = ("tons", "armour", "weapons", "equipment", "clan")
_VALUED = (*_PLACED, "move", "heat_sinks", "double_heat_sinks")
_WORST_SKILL = 8
_MOST_LISTED = 12
_HOW_TO_ADD = 'To add a design, give its totals under [mechs."Its name"] in a file of house rules.'


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["name"]: row for row in read_rows("mechs.csv")}


@cache
def _blueprint(name: str) -> Blueprint:
    return Blueprint.from_row(_rows()[name])


def _is_dcms(name: str) -> bool:
    return name in _rows() and "DCMS" in _rows()[name]["traits"]


def chassis_names(chassis: str) -> list[str]:
    """`Mad Cat (Timber Wolf)` is also a Mad Cat, and a Timber Wolf."""
    first, bracket, second = chassis.removesuffix(")").partition(" (")
    return [chassis, first, second] if bracket else [chassis]


def _spellings(name: str, entry: Mapping[str, Any]) -> list[str]:
    chassis, model = str(entry.get("chassis", "")), str(entry.get("model", ""))
    found = [text for each in chassis_names(chassis) for text in (f"{each} {model}", f"{model} {each}")]
    # "CN9-A" names one design, but "Prime" does not.
    if name.startswith(f"{model} ") or name not in _rows():
        found.append(model)
    return [text for text in (*found, *map(str, entry.get("aliases", ()))) if text.strip()]


class DesignIndex(Index):
    """Words that fit several designs, but only one of `usual`, mean that one: a file's "Centurion" is the DCMS's."""

    def __init__(self, kind: str, names: Mapping[str, Iterable[str]], usual: Iterable[str]) -> None:
        super().__init__(kind, names, shortened=True)
        self._usual = Index(kind, {name: names[name] for name in usual}, shortened=True)

    def find(self, text: str) -> str | None:
        if text in self.names:
            return text
        return self._usual.exact(text) or self.exact(text) or self._usual.find(text) or super().find(text)

    def miss(self, text: str) -> str:
        return f"{text[:80]!r} fits more than one design." if len(self.containing(text)) > 1 else super().miss(text)

    def suggest(self, text: str) -> str:
        matches = self.containing(text)
        if 0 < len(matches) <= _MOST_LISTED:
            return f"Did you mean {listed(matches)}?"
        if matches:
            return "Give its chassis and its model."
        nearest = self.nearest(text)
        return f"Did you mean {nearest}? {_HOW_TO_ADD}" if nearest else _HOW_TO_ADD


class Mechs(Mapping[str, Mech]):
    """`changes` are the house rules' entries, under the keys that `house_key` gives."""

    def __init__(self, changes: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        self._changes = changes or {}
        self._read: dict[str, Mech] = {}

    def check(self) -> None:
        """Raises `Mistake` for a house rule that makes no design."""
        for name in self._changes:
            try:
                self[name]
            except Mistake as mistake:
                raise Mistake(("mechs", name, *mistake.place), mistake.cause, mistake.mend) from None

    @cached_property
    def _entries(self) -> dict[str, Mapping[str, Any]]:
        """Enough of each to name it."""
        return _rows() | {name: {**_rows().get(name, {}), **change} for name, change in self._changes.items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> Mech:
        if name not in self._entries:
            raise KeyError(name)
        if name not in self._read:
            self._read[name] = validate(Mech, self._totals(name))
        return self._read[name]

    def _totals(self, name: str) -> dict[str, Any]:
        change = self._changes.get(name, {})
        if name not in _rows():
            return dict(change)
        built_in = _blueprint(name).totals()
        if _is_addition(name, change):
            return {"source": "House rules", "clan": built_in["clan"], **change}
        totals = built_in | dict(change) | {"weapons": built_in["weapons"] | change.get("weapons", {})}
        if "battle_value" not in change and not _agree(totals, built_in, _VALUED):
            totals["battle_value"] = None
        return totals

    def blueprint(self, name: str) -> Blueprint | None:
        """None for a design of which only totals are known. Movement and heat sinks are to be had from its `Mech`."""
        if name not in _rows() or not _agree(dict(self[name]), _blueprint(name).totals(), _PLACED):
            return None
        return _blueprint(name)

    @cached_property
    def dcms(self) -> list[str]:
        """Those that the Field Manual gives the Combine, and those that house rules add."""
        return [name for name in self if _is_dcms(name) or _is_addition(name, self._changes.get(name, {}))]

    def index(self, kind: str = "'Mech", others: Mapping[str, Iterable[str]] | None = None) -> Index:
        """`others` are further machines, with their spellings."""
        others = others or {}
        spellings = {name: _spellings(name, entry) for name, entry in self._entries.items()}
        return DesignIndex(kind, {**spellings, **others}, [*self.dcms, *others])

    def models_of(self, chassis: str) -> list[str]:
        wanted = squash(chassis)
        return [
            name for name, entry in self._entries.items() if wanted in map(squash, chassis_names(str(entry["chassis"])))
        ]

    def named(self, text: str) -> str:
        """The one design that a user means. A chassis of several models is refused, with a list of them."""
        index = self.index()
        if found := index.exact(text):
            return found
        matches = self.models_of(text) or index.containing(text)
        if len(matches) == 1:
            return matches[0]
        if self.models_of(text):
            chassis = self._entries[matches[0]]["chassis"]
            raise InputError(f"The {chassis} has {len(matches)} models.", f"Choose {listed(matches)}.")
        raise InputError(index.miss(text), index.suggest(text))


def _agree(one: Mapping[str, Any], other: Mapping[str, Any], keys: Iterable[str]) -> bool:
    def comparable(value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value

    return all(comparable(one[key]) == comparable(other[key]) for key in keys)


def _is_addition(name: str, change: Mapping[str, Any]) -> bool:
    """A gamemaster's whole Mad Cat is their own design, and takes nothing from ours."""
    return not _is_dcms(name) and change.keys() >= _NEEDED


def house_key(typed: str, change: Mapping[str, Any]) -> str:
    """The design that an entry of house rules changes, or the name of the one that it adds."""
    built_in = Mechs()
    index = built_in.index()
    key = index.exact(typed) if "source" in change else index.find(typed)
    if _is_addition(key or typed, change):
        index = Index("'Mech", {name: index.names[name] for name in built_in.dcms})
        key = None
    if key is None and "source" not in change and (near := index.nearest(typed, 0.8 if len(change) > 1 else 0.6)):
        mend = f"Did you mean {near}? To add a new one instead, give it a source."
        raise Mistake(("mechs", typed), f"There is no {typed!r} to change.", mend)
    return key or typed


def battle_value(mech: Mech, gunnery: int | None, piloting: int | None) -> int | None:
    """Adjusted for a pilot's targets. The table runs from 0 to 8, and the untrained count as 8."""
    if mech.battle_value is None:
        return None

    def on_table(target: int | None) -> int:
        return _WORST_SKILL if target is None else min(max(target, 0), _WORST_SKILL)

    hundredths = mech_tables().battle_value[on_table(gunnery)][on_table(piloting)]
    return (mech.battle_value * hundredths + 50) // 100
