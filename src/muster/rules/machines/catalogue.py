"""The catalogue: every machine by name, with house rules laid over it. A design is read when it is first asked for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from muster.errors import FieldError
from muster.rules.machines.blueprints import MELEE_WEAPONS, Blueprint, read_rows
from muster.rules.machines.model import CRAFT_TABLES, Machine, Mech, UnknownMachine, WeaponNote
from muster.rules.normalize import validate
from muster.rules.schema.base import MachineKind
from muster.search import Index, squash, words
from muster.text import listed

_NEEDED = {"chassis", "model", "tons", "weight_class", "move", "armour", "heat_sinks"}

# A house rule that changes one of these leaves no telling what is in which location.
_PLACED = ("tons", "armour", "weapons", "equipment", "clan")

_VALUED = (*_PLACED, "move", "heat_sinks", "double_heat_sinks")

_MOST_LISTED = 12

_HOW_TO_ADD = 'To add a design, give its totals under [mechs."Its name"] in a file of house rules.'


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["name"]: row for row in read_rows("mechs.csv")}


@cache
def _blueprint(name: str) -> Blueprint:
    return Blueprint.from_row(_rows()[name])


def chassis_names(chassis: str) -> list[str]:
    """List the names of a chassis: `Mad Cat (Timber Wolf)` is also a Mad Cat, and a Timber Wolf."""
    first, bracket, second = chassis.removesuffix(")").partition(" (")
    return [chassis, first, second] if bracket else [chassis]


def _spellings(name: str, entry: Mapping[str, Any]) -> list[str]:
    chassis, model = str(entry.get("chassis", "")), str(entry.get("model", ""))
    found = [text for each in chassis_names(chassis) for text in (f"{each} {model}", f"{model} {each}")]
    # "CN9-A" names one design, but "Prime" does not.
    if name.startswith(f"{model} ") or name not in _rows():
        found.append(model)
    return [text for text in (*found, *map(str, entry.get("aliases", ()))) if text.strip()]


def _agree(one: Mapping[str, Any], other: Mapping[str, Any], keys: Iterable[str]) -> bool:
    def comparable(value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value

    return all(comparable(one[key]) == comparable(other[key]) for key in keys)


def _is_addition(name: str, change: Mapping[str, Any]) -> bool:
    """Whether house rules give a whole design. A gamemaster's own Mad Cat takes nothing from ours."""
    return not _is_in_field_manual(name) and change.keys() >= _NEEDED


def _is_in_field_manual(name: str) -> bool:
    return name in _rows() and "DCMS" in _rows()[name]["traits"]


class MachineIndex(Index):
    """The one resolver from what a user types to a machine's name."""

    def __init__(self, kind: str, entries: Mapping[str, Mapping[str, Any]], usual: Sequence[Collection[str]]) -> None:
        """A chassis with several models, but only one in a group of `usual`, means that one."""
        super().__init__(kind, {name: _spellings(name, entry) for name, entry in entries.items()})
        self._entries, self._usual = entries, usual

    def models_of(self, chassis: str) -> list[str]:
        return [
            name
            for name, entry in self._entries.items()
            if "chassis" in entry and squash(chassis) in map(squash, chassis_names(str(entry["chassis"])))
        ]

    def candidates(self, text: str) -> list[str]:
        """What the text could mean: an exact name, or else a chassis' models, or else the names that have its words."""
        if found := self.exact(text):
            return [found]
        fitting = self.models_of(text) or self.containing(text)
        if len({self._entries[name].get("chassis", name) for name in fitting}) > 1:
            return fitting
        narrowed = ([name for name in fitting if name in group] for group in self._usual)
        return next((names for names in narrowed if len(names) == 1), fitting)

    def find(self, text: str) -> str | None:
        found = self.candidates(text)
        return found[0] if len(found) == 1 else None

    def miss(self, text: str) -> str:
        if len(models := self.models_of(text)) > 1:
            return f"The {self._entries[models[0]]['chassis']} has {len(models)} models."
        return f"{text[:80]!r} fits more than one design." if self.candidates(text) else super().miss(text)

    def suggest(self, text: str) -> str:
        if matches := self.candidates(text):
            is_long = len(matches) > _MOST_LISTED and not self.models_of(text)
            return "Give its chassis and its model." if is_long else f"Choose {listed(matches)}."
        nearest = self.nearest(text)
        return f"Did you mean {nearest}? {_HOW_TO_ADD}" if nearest else _HOW_TO_ADD


class Machines:
    """Every machine, by name.

    `tables` are the rules as written, in which `mechs` holds only the house rules' entries.
    """

    noun = "machine"

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._tables = tables
        self._changes: Mapping[str, Mapping[str, Any]] = tables.get("mechs", {})
        self._table_of = {name: table for table in CRAFT_TABLES for name in tables[table]}
        self._read: dict[str, Machine] = {}

    def __contains__(self, name: object) -> bool:
        return name in self._designs or name in self._table_of

    def every(self) -> list[Machine]:
        return [self[name] for name in (*self._designs, *self._table_of)]

    def __getitem__(self, name: str) -> Machine:
        """The machine of exactly this name, which is an `UnknownMachine` if the rules lack it."""
        if name not in self:
            return UnknownMachine(name=name)
        if name not in self._read:
            table = "mechs" if name in self._designs else self._table_of[name]
            try:
                self._read[name] = self._read_mech(name) if table == "mechs" else self._read_craft(table, name)
            except FieldError as error:
                raise error.under(table, name) from None
        return self._read[name]

    def entry(self, name: str) -> Machine | None:
        machine = self[name]
        return None if isinstance(machine, UnknownMachine) else machine

    def resolve(self, text: str) -> Machine:
        """The machine that a user means, or an `UnknownMachine`. Text that fits several is refused."""
        return self[self.names.require(text) if self.names.candidates(text) else text]

    def require(self, text: str) -> Machine:
        """As `resolve`, but it refuses a name that the rules lack too."""
        return self[self.names.require(text)]

    def listed_as(self, chassis: str, model: str) -> Machine | None:
        """The design in another program's list. Its names are exact, so only their case and order are forgiven."""
        typed = f"{chassis} {model}"
        name = self.mech_names.exact(typed)
        return self[name] if name and words(typed) in map(words, self.mech_names.spellings(name)) else None

    def in_service(self, names: Iterable[str], year: int | None) -> list[str]:
        """Those of these designs that exist by a year. With no year, all do."""
        return [name for name in names if year is None or self[name].year <= year]

    def of_kind(self, kind: MachineKind) -> list[Machine]:
        names = self._designs if kind == "mech" else self._table_of
        return [self[name] for name in names if self[name].kind == kind]

    @cached_property
    def names(self) -> MachineIndex:
        crafts = {name: self._tables[table][name] for name, table in self._table_of.items()}
        return MachineIndex(self.noun, self._designs | crafts, [self._assigned, {*self.home_designs, *crafts}])

    @cached_property
    def mech_names(self) -> MachineIndex:
        return MachineIndex(Mech.noun, self._designs, [self._assigned, set(self.home_designs)])

    @cached_property
    def home_designs(self) -> list[str]:
        """The 'Mechs that the Field Manual gives the Combine, and those that house rules add."""
        return [name for name in self._designs if self._is_home(name)]

    def _is_home(self, name: str) -> bool:
        return _is_in_field_manual(name) or _is_addition(name, self._changes.get(name, {}))

    @cached_property
    def _assigned(self) -> set[str]:
        """The designs on the Field Manual's assignment tables."""
        by_weight = self._tables["tables"]["mech"]["columns"].values()
        return {str(design) for columns in by_weight for column in columns.values() for design in column}

    @cached_property
    def _designs(self) -> dict[str, Mapping[str, Any]]:
        """Enough of each 'Mech to name it."""
        return _rows() | {name: {**_rows().get(name, {}), **change} for name, change in self._changes.items()}

    def _read_craft(self, table: str, name: str) -> Machine:
        return validate(CRAFT_TABLES[table], self._tables[table][name] | {"name": name})

    def _read_mech(self, name: str) -> Mech:
        mech = validate(Mech, self._totals(name) | {"name": name})
        is_as_built = name in _rows() and _agree(dict(mech), _blueprint(name).totals(), _PLACED)
        notes = {start: validate(WeaponNote, note) for start, note in self._tables["weapon_notes"].items()}
        texts = [
            note.text.replace("{damage}", str(note.damage(mech.tons)))
            for start, note in notes.items()
            if not note.disabled and any(weapon.startswith(start) for weapon in mech.weapons)
        ]
        damage = {weapon: notes[weapon].damage(mech.tons) for weapon in MELEE_WEAPONS}
        blueprint = _blueprint(name) if is_as_built else None
        worked_out = {"blueprint": blueprint, "notes": tuple(texts), "melee_damage": damage}
        return mech.model_copy(update=worked_out | {"dcms": self._is_home(name)})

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

    def key_for_change(self, typed: str, change: Mapping[str, Any]) -> str:
        """The design that an entry of house rules changes, or the name of the one that it adds."""
        index: Index = self.mech_names
        key = index.exact(typed) if "source" in change else index.find(typed)
        if _is_addition(key or typed, change):
            index, key = Index(Mech.noun, {name: index.names[name] for name in self.home_designs}), None
        elif key is None and "source" not in change and self.mech_names.candidates(typed):
            raise FieldError(("mechs", typed), index.miss(typed), index.suggest(typed))
        if key is None and "source" not in change and (near := index.nearest(typed, 0.8 if len(change) > 1 else 0.6)):
            hint = f"Did you mean {near}? To add a new one instead, give it a source."
            raise FieldError(("mechs", typed), f"There is no {typed!r} to change.", hint)
        return key or typed
