"""The changes that one import makes to one kind of record, and its report of them."""

from collections.abc import Sequence
from typing import Generic

from muster.character.model.record import new_id
from muster.roster.records import REPLACED, Body, Records, Stored, is_binned, revision_of
from muster.search import plain
from muster.session.intake.questions import POLICIES, Answers, Policy, Topic, Unanswered
from muster.text import listed

_MEANINGS: dict[Policy, str] = {
    "merge": "Merge adds what the file has to the one that is here.",
    "copy": "Copy keeps both, as two.",
    "replace": "Replace puts the one that is here in the bin.",
    "skip": "Skip leaves this one out.",
}


class Batch(Generic[Body]):
    """Inside the import's transaction. A file may clash with an earlier one of the same import, too."""

    def __init__(self, store: Records[Body], answers: Answers, report: list[str]) -> None:
        self.store: Records[Body] = store
        self.answers, self.report = answers, report
        self.records: dict[str, Stored] = dict(store.raw)
        self.number = 0
        """Of the arrival in hand."""
        self._written: dict[str, Stored] = {}

    def write(self, record: Stored) -> None:
        self.records[record["id"]] = self._written[record["id"]] = record

    def commit(self) -> None:
        self.store.put_records(self._written.values())

    def topic(self, there: Stored | None, detail: str = "") -> Topic:
        return Topic(self.store.noun, self.number, revision_of(there), detail)

    def title(self, record: Stored) -> str:
        name = f"{self.store.name_in(record)} ({record['id']})"
        return name if self.store.noun == "character" else f"the {self.store.noun} {name}"

    def add(self, arrival: Stored, remark: str = "") -> str:
        """Store something new, under its own id if that is free. Returns the id."""
        key: str = arrival["id"] if arrival["id"] and arrival["id"] not in self.records else new_id()
        self.write(self.store.with_id(arrival, key))
        self.report.append(f"Imported {self.title(self.records[key])}{remark}")
        return key

    def replace(self, there: Stored, arrival: Stored, difference: str = "") -> None:
        arrival, body = self.store.with_id(arrival, there["id"]), self.store.body_key
        self.write(arrival)
        self.report.append(f"Imported {self.title(arrival)}")
        if there[body] | {"format": 0} != arrival[body] | {"format": 0}:
            old = self.store.with_id(there, new_id()) | {"binned": True, "why_binned": REPLACED}
            self.write(old)
            self.report.append(
                f"  It replaces {self.store.name_in(old)}, now in the bin as {old['id']}. {difference}".rstrip()
            )

    def skip(self, there: Stored) -> None:
        self.report.append(f"Skipped {self.title(there)}")

    def restore(self, key: str) -> None:
        if is_binned(self.records[key]):
            self.write(self.records[key] | {"binned": False, "why_binned": ""})
            self.report.append(f"  Restored {self.title(self.records[key])} from the bin.")

    def clash(
        self,
        there: Stored,
        arrival: Stored,
        more: str = "",
        choices: Sequence[Policy] = POLICIES,
        *,
        hint: str = "",
    ) -> Unanswered:
        """The question of what becomes of an arrival that is here already."""
        name, arriving = self.store.name_in(there), self.store.name_in(arrival)
        where = "the bin" if is_binned(there) else "the roster"
        situation = f"{name} is already in {where}."
        if plain(name) != plain(arriving):
            situation = f"{arriving} has the id of {name} ({there['id']}), already in {where}."
        return Unanswered(
            self.topic(there),
            "Already here",
            f"{situation} {more}".strip(),
            {choice: meaning for choice, meaning in _MEANINGS.items() if choice in choices},
            hint or f"Say what to do with --on-conflict {listed(choices)}.",
            is_general=self.answers.policy is None and choices == POLICIES,
        )

    def answer_for(self, there: Stored) -> str | None:
        return self.answers.given.get(self.topic(there)) or self.answers.policy

    def take(self, arrival: Stored) -> str:
        """Take a force or a scenario from one of our own files. Returns the id that it now has."""
        self.number += 1
        there = self.records.get(arrival["id"]) if arrival["id"] else self._of_the_same_name(arrival)
        answer = self.answer_for(there) if there else None
        if there is None or answer == "copy":
            return self.add(arrival)
        if answer is None:
            raise self.clash(there, arrival)
        if answer == "replace":
            self.replace(there, arrival)
        elif answer == "merge":
            self.merge(there, arrival)
        else:
            self.skip(there)
        return str(there["id"])

    def merge(self, there: Stored, arrival: Stored) -> None:
        self.report.append(f"Kept {self.title(there)}")
        self.restore(there["id"])

    def _of_the_same_name(self, arrival: Stored) -> Stored | None:
        name = plain(self.store.name_in(arrival))
        present = (each for each in self.records.values() if not is_binned(each))
        return next((each for each in present if plain(self.store.name_in(each)) == name), None)
