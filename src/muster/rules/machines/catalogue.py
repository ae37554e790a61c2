"""The catalogue: every machine by name, with house rules laid over it. A design is read when it is first asked for."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

from muster.errors import FieldError
from muster.rules.data_files import overlay
from muster.rules.machines.design_files import Row, design_file
from muster.rules.machines.model import KINDS, Machine, Mech, UnknownMachine, WeaponNote, kind_of
from muster.rules.machines.names import Entries, MachineIndex, UsualDesigns, searchable_designs
from muster.rules.normalize import validate
from muster.search import Index, Searchable, search_prepared, words

# A house rule that changes one of these leaves no telling what is in which location of a 'Mech.
_PLACED = ("tons", "armour", "weapons", "equipment", "clan")
# And one that changes any of these, what a design is worth.
_VALUED = (*_PLACED, "move", "heat_sinks", "double_heat_sinks", "carried", "motion", "integrity", "troopers", "stealth")
_OF_A_FAMILY = ("disabled", "dcms")
_OF_ITS_STANDARD_MODELS = ("about", "figures", "notes", "details", "source")


def _rows(table: str) -> Mapping[str, Row]:
    return design_file(KINDS[table].file)


def _agree(one: Mapping[str, Any], other: Mapping[str, Any], keys: Iterable[str]) -> bool:
    def comparable(value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value

    return all(comparable(one.get(key)) == comparable(other.get(key)) for key in keys)


def _is_addition(table: str, name: str, change: Mapping[str, Any]) -> bool:
    """Whether house rules give a whole design. A gamemaster's own Mad Cat takes nothing from ours."""
    return change.keys() >= KINDS[table].needed and not (table == "mechs" and _is_in_field_manual(name))


def _is_in_field_manual(name: str) -> bool:
    return name in _rows("mechs") and "DCMS" in _rows("mechs")[name]["traits"]


class Machines:
    """Every machine, by name.

    `tables` are the rules as written, which hold only the machines of `data/machines.toml` and of house rules.
    `issued` lists the designs on the factions' tables, which are slow to read and seldom needed.
    """

    noun = "machine"

    def __init__(self, tables: Mapping[str, Any], issued: Callable[[], Collection[str]]) -> None:
        self._tables, self._issued = tables, issued
        self._written: dict[str, Entries] = {table: tables.get(table, {}) for table in KINDS}
        self._read: dict[str, Machine] = {}
        self._indexes: dict[str, MachineIndex] = {}

    def table_of(self, name: object) -> str | None:
        """The table that has a design. What house rules call it comes before what the catalogue does."""
        written = (table for table, entries in self._written.items() if name in entries)
        return next(written, None) or next((table for table in KINDS if name in _rows(table)), None)

    def __contains__(self, name: object) -> bool:
        return self.table_of(name) is not None

    def __getitem__(self, name: str) -> Machine:
        """The machine of exactly this name, which is an `UnknownMachine` if the rules lack it."""
        if name not in self._read:
            table = self.table_of(name)
            if table is None:
                return UnknownMachine(name=name)
            try:
                self._read[name] = self._load(table, name)
            except FieldError as error:
                raise error.under(table, name) from None
        return self._read[name]

    def entry(self, name: str) -> Machine | None:
        machine = self[name]
        return None if isinstance(machine, UnknownMachine) else machine

    def resolve(self, text: str) -> Machine:
        """The machine that a user means, or an `UnknownMachine`. Text that fits several is refused."""
        return self.require(text) if text in self or self.names.candidates(text) else self[text]

    def require(self, text: str) -> Machine:
        """As `resolve`, but it refuses a name that the rules lack too."""
        return self[text if text in self else self.names.require(text)]

    def listed_as(self, chassis: str, model: str, kind: str | None = None) -> Machine | None:
        """The design in another program's list. Its names are exact, so only their case and order are forgiven.

        `kind` decides between a 'Mech and a fighter whose names differ only in punctuation.
        """
        model = "" if model == "(Standard)" else model  # As older versions of MegaMek have it.
        typed, found = f"{chassis} {model}", []
        for index in (self.names_in(table) for table, each in KINDS.items() if each.takes_the_field):
            name = index.exact(typed)
            if name and words(typed) in map(words, index.spellings(name)):
                found.append(self[name])
        found = [each for each in found if kind in (None, each.kind)]
        return max(found, key=lambda each: (each.chassis, each.model) == (chassis, model), default=None)

    def by_any_name(self, name: str) -> Machine:
        """As looking it up, but a design that an older release kept by another program's name is found too."""
        return self[name if name in self else self.names.exact(name) or name]

    def in_service(self, names: Iterable[str], year: int | None) -> list[str]:
        """Those of these designs that exist by a year. With no year, all do."""
        return [name for name in names if year is None or self[name].year <= year]

    def written(self) -> list[Machine]:
        """The machines of `data/machines.toml`, and those that house rules add or change."""
        return [self[name] for entries in self._written.values() for name in entries]

    def search(self, text: str, kinds: Collection[str] = ()) -> list[str]:
        """The designs that fit some words of their names, weapons or class, the best first. It reads none of them."""
        tables = [table for table, model in KINDS.items() if not kinds or kind_of(model) in kinds]
        return search_prepared(text, chain.from_iterable(self._searchable[table] for table in tables))

    @cached_property
    def _searchable(self) -> dict[str, list[tuple[str, Searchable]]]:
        return {table: searchable_designs(KINDS[table], self.names_in(table)) for table in KINDS}

    @cached_property
    def names(self) -> MachineIndex:
        entries = {name: entry for table in KINDS for name, entry in self._entries[table].items()}
        return MachineIndex(self.noun, entries, self._usual)

    def names_in(self, table: str) -> MachineIndex:
        if table not in self._indexes:
            self._indexes[table] = MachineIndex(KINDS[table].noun, self._entries[table], self._usual)
        return self._indexes[table]

    @cached_property
    def _entries(self) -> dict[str, Entries]:
        """Enough of each machine to name it."""
        return {
            table: {
                name: {**_rows(table).get(name, {}), **self._written[table].get(name, {})}
                for name in (*self._written[table], *_rows(table))
                if self.table_of(name) == table
            }
            for table in KINDS
        }

    def _usual(self) -> UsualDesigns:
        by_weight = self._tables["tables"]["mech"]["columns"].values()
        assigned = {str(design) for columns in by_weight for column in columns.values() for design in column}
        return UsualDesigns(assigned, home=set(self.home_designs), issued={*self.home_designs, *self._issued()})

    @cached_property
    def home_designs(self) -> list[str]:
        """The 'Mechs that the Field Manual gives the Combine, and those that house rules add."""
        return [name for name in dict.fromkeys((*_rows("mechs"), *self._written["mechs"])) if self._is_home(name)]

    def _is_home(self, name: str) -> bool:
        return _is_in_field_manual(name) or _is_addition("mechs", name, self._written["mechs"].get(name, {}))

    def _load(self, table: str, name: str) -> Machine:
        machine = validate(KINDS[table], self._figures(table, name) | {"name": name})
        return self._with_weapon_notes(machine) if isinstance(machine, Mech) else machine

    def _figures(self, table: str, name: str) -> dict[str, Any]:
        """A design's figures: those of the catalogue, under whatever is written about it."""
        change = self._written_about(table, name)
        row = _rows(table).get(change.get("like", name))
        if row is None:
            return change
        built_in = KINDS[table].tables_from(row)
        if _is_addition(table, name, change):
            return {"source": "House rules", "clan": built_in["clan"], **change}
        figures = overlay(built_in | self._inherited(table, row), change)
        if "battle_value" not in change and not _agree(figures, built_in, _VALUED):
            figures["battle_value"] = None
        if not _agree(figures, built_in, _PLACED):
            figures.pop("blueprint", None)
        return figures

    def _written_about(self, table: str, name: str) -> dict[str, Any]:
        """A Raiden and the model that it is `like` are one design, so what is written about either holds for both."""
        entries = self._written[table]
        own = dict(entries.get(name, {}))
        for other, entry in entries.items():
            if name == entry.get("like") or other == own.get("like"):
                own = overlay({key: entry[key] for key in entry.keys() - {"like", "aliases"}}, own)
        return own

    def _inherited(self, table: str, row: Row) -> dict[str, Any]:
        """What is written about the Kage holds for the Kage's other models: a ban for all, its notes for some."""
        keys = (*_OF_A_FAMILY, *(_OF_ITS_STANDARD_MODELS if row["model"].startswith("[") else ()))
        for entry in self._written[table].values():
            if _rows(table).get(entry.get("like", ""), {}).get("chassis") == row["chassis"]:
                return {"dcms": True} | {key: entry[key] for key in keys if key in entry}
        return {}

    def _with_weapon_notes(self, mech: Mech) -> Mech:
        notes = {start: validate(WeaponNote, note) for start, note in self._tables["weapon_notes"].items()}
        texts = [
            note.text.replace("{damage}", str(note.damage(mech.tons)))
            for start, note in notes.items()
            if not note.disabled and any(weapon.startswith(start) for weapon in mech.weapons)
        ]
        damage = {start: note.damage(mech.tons) for start, note in notes.items()}
        return mech.model_copy(update={"notes": tuple(texts), "melee_damage": damage, "dcms": self._is_home(mech.name)})

    def key_for_change(self, table: str, typed: str, change: Mapping[str, Any]) -> str:
        """The design that an entry of house rules changes, or the name of the one that it adds."""
        names = self.names_in(table)
        index: Index = names
        key = index.exact(typed) if "source" in change else index.find(typed)
        # A suit or a ship may be added with nothing but its figures for MechWarrior.
        if _is_addition(table, key or typed, change) or (key not in self._written[table] and "figures" in change):
            own = self.home_designs if table == "mechs" else self._written[table]
            index = Index(index.kind, {name: names.names[name] for name in own})
            key = None if table == "mechs" else index.exact(typed)
        elif key is None and "source" not in change and names.candidates(typed):
            raise FieldError((table, typed), index.miss(typed), index.suggest(typed))
        if key is None and "source" not in change and (near := index.nearest(typed, 0.8 if len(change) > 1 else 0.6)):
            hint = f"Did you mean {near}? To add a new one instead, give it a source."
            raise FieldError((table, typed), f"There is no {typed!r} to change.", hint)
        return key or typed
