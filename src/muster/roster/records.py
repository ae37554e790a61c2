"""The roster at one moment: one store of records each for characters, forces and scenarios."""

import datetime
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

from tinydb import TinyDB
from tinydb.table import Document

from muster.character.engine.figures import battle_value, pilot_skills, short_marks
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.record import new_id
from muster.errors import FieldError, InputError, MusterError
from muster.forces.force import Force
from muster.forces.scenario import StoredScenario
from muster.roster.storage import ReadOnce
from muster.rules.book import HouseRules
from muster.rules.normalize import validate

Stored = dict[str, Any]
Body = TypeVar("Body", Build, Force, StoredScenario)
DELETED, DISBANDED, REPLACED = "deleted", "disbanded", "replaced"


class BadRecord(InputError):
    pass


class EditConflict(MusterError):
    """Someone else changed or removed the thing since the user was shown it."""


class Records(Generic[Body]):
    """One table, by id. A record has its body under `body_key`, a revision, and whether it is in the bin."""

    def __init__(self, contents: "Contents", model: type[Body], noun: str, body_key: str) -> None:
        self._contents: Contents = contents
        self._model: type[Body] = model
        self.noun: str = noun
        self.body_key: str = body_key
        self._table = contents.database.table(f"{noun}s")

    @cached_property
    def raw(self) -> dict[str, Document]:
        """The records, oldest first. Those without an id, or that repeat one, stay in the file untouched."""
        found: dict[str, Document] = {}
        for record in sorted(self._table, key=lambda record: record.doc_id):
            if isinstance(record.get("id"), str) and isinstance(record.get(self.body_key), dict):
                found.setdefault(record["id"], record)
        return found

    @property
    def unreadable(self) -> int:
        return len(self._table) - len(self.raw) + len(self._contents.storage.unreadable[self._table.name])

    def __contains__(self, key: object) -> bool:
        return key in self.raw

    def listed(self, *, binned: bool = False) -> list[Stored]:
        return [record for record in self.raw.values() if is_binned(record) == binned]

    def is_binned(self, key: str) -> bool:
        return key in self.raw and is_binned(self.raw[key])

    def is_present(self, key: str) -> bool:
        return key in self.raw and not is_binned(self.raw[key])

    def why_binned(self, key: str) -> str:
        """Why a record is in the bin. Empty for one that is not."""
        return str(self.raw[key].get("why_binned") or DELETED) if self.is_binned(key) else ""

    def revision(self, key: str) -> int:
        return revision_of(self.raw.get(key))

    def name_in(self, record: Stored) -> str:
        return str(record[self.body_key].get("name") or "Unnamed")

    def free_id(self, key: str) -> str:
        """A seed that is used again gives the same ids, and must not replace what it made before."""
        return new_id() if key in self.raw else key

    def with_id(self, record: Stored, key: str) -> Stored:
        return {**record, "id": key, self.body_key: record[self.body_key] | {"id": key}}

    def load(self, key: str) -> Body:
        """Load a record, from the bin too."""
        if key not in self.raw:
            raise EditConflict(f"That {self.noun} is no longer in the roster.")
        return self.read(self.raw[key])

    def read(self, record: Stored) -> Body:
        tables = record[self.body_key]
        try:
            body = validate(self._model, tables | {"id": record["id"]})
            return body.replace(house_rules=self._contents.whole(body.house_rules)) if body.house_rules else body
        except FieldError as error:
            origin = f"The record {record['id']!r} ({self.name_in(record)[:80]!r}) cannot be read"
            hint = "It is kept as it is in roster.json; fix it there, or import it again."
            raise BadRecord(error.within(origin).cause, hint) from None

    def put(self, body: Body) -> None:
        self._contents.keep_house_rules(body.house_rules)
        self.put_records([record_of(body, self.body_key, body.house_rules)])

    def put_records(self, records: Iterable[Stored]) -> None:
        """Give each the next revision, and keep any keys that only the stored record has."""
        number = self._contents.storage.next_number(self._table.name)
        written: dict[str, Document] = {}
        for record in records:
            old = self.raw.get(record["id"])
            whole = {**(old or {}), **record, "revision": revision_of(old) + 1}
            written[record["id"]] = Document(whole, old.doc_id if old else number + len(written))
        if replaced := [record.doc_id for key, record in written.items() if key in self.raw]:
            self._table.remove(doc_ids=replaced)
        if written:
            self._table.insert_multiple(written.values())
        self.raw.update(written)

    def remove(self, keys: Iterable[str]) -> None:
        if numbers := [self.raw.pop(key).doc_id for key in keys if key in self.raw]:
            self._table.remove(doc_ids=numbers)

    def move_to_bin(self, keys: Iterable[str], why: str = DELETED) -> None:
        present = [key for key in keys if self.is_present(key)]
        self.put_records({"id": key, "binned": True, "why_binned": why} for key in present)

    def restore(self, keys: Iterable[str]) -> None:
        self.put_records([{"id": key, "binned": False, "why_binned": ""} for key in keys if self.is_binned(key)])


class Contents:
    """The whole roster at one moment. Changes reach the file only inside `Roster.transaction`."""

    def __init__(self, storage: ReadOnce) -> None:
        self.storage = storage
        self.database = TinyDB(storage=lambda: storage)
        self.characters = Records(self, Build, "character", "build")
        self.forces = Records(self, Force, "force", "force")
        self.scenarios = Records(self, StoredScenario, "scenario", "scenario")
        self.stores: list[Records[Any]] = [self.characters, self.forces, self.scenarios]
        self.notices: list[str] = []
        """What the user is to be told, once the changes are stored."""

    @property
    def meta(self) -> Stored:
        """The format, and what belongs to the whole table."""
        meta: Stored = self.storage.read()["meta"]["1"]
        return meta

    def set_meta(self, key: str, value: object) -> None:
        if self.meta.get(key) != value:
            self.database.table("meta").update({key: value}, doc_ids=[1])

    @property
    def date(self) -> datetime.date | None:
        """The table's date. None until one is first given: each log then goes by its own last day."""
        with suppress(ValueError):
            return datetime.date.fromisoformat(str(self.meta.get("date")))
        return None

    def set_date(self, day: datetime.date | None) -> None:
        self.set_meta("date", day.isoformat() if day else None)

    @cached_property
    def _house_rules(self) -> dict[object, Any]:
        records = self.database.table("house_rules").all()[::-1]
        return {str(record.get("id")): record["rules"] for record in records if isinstance(record.get("rules"), dict)}

    def keep_house_rules(self, house: HouseRules | None) -> None:
        """Store them once, however many records carry them."""
        if house and house.hash not in self._house_rules:
            record = {"id": house.hash, "rules": house.rules, "revision": 1}
            self.database.table("house_rules").insert(Document(record, self.storage.next_number("house_rules")))
            self._house_rules[house.hash] = house.rules

    def whole(self, named: HouseRules) -> HouseRules:
        """The house rules of which a record has only the name and the hash."""
        if named.hash not in self._house_rules:
            raise FieldError(("house_rules",), "Its house rules are missing from the roster.")
        return named.model_copy(update={"rules": self._house_rules[named.hash]})


def is_binned(record: Stored) -> bool:
    return record.get("binned") is True


def revision_of(record: Stored | None) -> int:
    revision = record.get("revision") if record else 0
    return revision if isinstance(revision, int) else 0


def record_of(body: Build | Force | StoredScenario, body_key: str, house: HouseRules | None) -> Stored:
    """Make the record to store. Its house rules must be stored too, by `Contents.keep_house_rules`."""
    tables = body.replace(house_rules=None).tables()
    if house:
        tables["house_rules"] = {"name": house.name, "hash": house.hash}
    return {"id": body.id, "binned": False, body_key: tables}


def character_record(character: Character) -> Stored:
    return record_of(character.build, "build", character.rules.house) | {"summary": summary_of(character)}


def summary_of(character: Character) -> Stored:
    """What lists show, so that thousands need not be evaluated. It is never printed on a sheet."""
    return {
        "rank": character.rank,
        "rank_order": character.faction.rank_order(character.rank),
        "regiment": character.posting.regiment or "",
        "school": character.school.label if character.school else "",
        "mech": character.mech or "",
        "skills": str(pilot_skills(character)),
        "battle_value": battle_value(character),
        "status": character.status,
        "marks": ", ".join(short_marks(character)),
        "figures": checksum_of(character),
    }


def checksum_of(character: Character) -> str:
    """Checksum a character's figures.

    To notice when corrected rules change the figures. Rosters of every format hold it, so it must never change.
    """
    targets = {skill: character.target(skill) for skill in sorted(character.levels)}
    figures = [character.attributes, character.saves, targets, character.edge, character.cbills, character.mech]
    return f"{zlib.crc32(repr(figures).encode()):08x}"
