"""What becomes of an import that the roster already has: a copy, a replacement, a merge, or nothing."""

from collections.abc import Container, Sequence
from typing import Any, Literal, NamedTuple, get_args

from muster.character.engine.evaluate import evaluate
from muster.character.log_merging import maybe_doubled, new_entries
from muster.character.model.record import new_id
from muster.errors import MusterError
from muster.roster import records
from muster.roster.records import REPLACED, Contents, Records, Stored, is_binned, revision_of
from muster.rules.house import rules_with
from muster.search import plain
from muster.session.careers import with_new_entry
from muster.session.characters import unreadable
from muster.session.merging import Disagreement, differences, merge_copies
from muster.session.results import casualties
from muster.text import listed

Answer = Literal["copy", "replace", "skip", "merge"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)
_WITHOUT_MERGE: tuple[Answer, ...] = ("copy", "replace", "skip")
_FROM_A_LIST = "A merge takes only wounds and status from such a list; to replace makes a new NPC of the name."


class Clash(NamedTuple):
    """A question about one import. Its answer holds only while the stored record is at this revision."""

    noun: str
    number: int
    name: str
    revision: int


class Unanswered(MusterError):
    def __init__(self, clash: Clash, cause: str, choices: Sequence[Answer] = ANSWERS) -> None:
        super().__init__(cause, f"Nothing was imported. Say what to do with --on-conflict {listed(choices)}.")
        self.clash, self.choices = clash, choices


class Intake:
    """One import, inside its transaction. A file may clash with an earlier one of the same import, too."""

    def __init__(
        self, contents: Contents, answers: dict[Clash, Answer], for_all: Answer | None, listed_only: Container[str]
    ) -> None:
        """Those `listed_only` come from a unit list or a table, so their ids and all but a few figures are made up."""
        self._listed_only = listed_only
        self._contents, self._answers, self._for_all = contents, answers, for_all
        self._store: Records[Any] = contents.characters
        self.report: list[str] = []

    def _called(self, name: str) -> str:
        return name if self._store is self._contents.characters else f"the {self._store.noun} {name}"

    def take(self, store: Records[Any], arrivals: Sequence[Stored]) -> dict[str, str]:
        """Store records, matched by id or, lacking one, by name. Returns the id that each now has, by its old one."""
        self._store = store
        known: dict[str, Stored] = dict(store.raw)
        by_name = {plain(self._store.name_in(record)): key for key, record in known.items() if not is_binned(record)}
        stored_by_name = dict(by_name)
        written: dict[str, Stored] = {}
        new_ids = {}
        for number, arrival in enumerate(arrivals):
            name = self._store.name_in(arrival)
            there = known.get(arrival["id"] or by_name.get(plain(name), ""))
            if there is None and arrival["id"] in self._listed_only:
                there = known.get(stored_by_name.pop(plain(name), ""))
            if there is None:
                outcome = [self._store.with_id(arrival, arrival["id"] or new_id())]
                namesake = f", beside another of that name ({by_name[plain(name)]})" if plain(name) in by_name else ""
                self.report.append(f"Imported {self._called(name)} ({outcome[0]['id']}){namesake}")
            else:
                outcome = self._settle(Clash(store.noun, number, name, revision_of(there)), there, arrival)
            key = outcome[0]["id"] if outcome else (there or arrival)["id"]
            if arrival["id"]:
                new_ids[arrival["id"]] = key
            by_name.setdefault(plain(name), key)
            for record in outcome:
                known[record["id"]] = written[record["id"]] = record
        store.put_records(written.values())
        return new_ids

    def _settle(self, clash: Clash, there: Stored, arrival: Stored) -> list[Stored]:
        """The records to write, the arrival's first."""
        answer = self._answers.get(clash) or self._for_all
        is_listed_pilot = clash.noun == "character" and arrival["id"] in self._listed_only
        if answer is None:
            difference = _FROM_A_LIST if is_listed_pilot else self._difference(clash, there, arrival)
            raise Unanswered(clash, f"{self._situation(clash, there)} {difference}".strip())
        title = self._called(clash.name)
        if answer == "copy":
            copy = self._store.with_id(arrival, new_id())
            self.report.append(f"Imported {title} ({copy['id']})")
            return [copy]
        arrival = self._store.with_id(arrival, there["id"])
        if answer == "replace":
            return self._replace(clash, there, arrival)
        if answer == "merge" and is_listed_pilot:
            return self._take_casualties(clash, there, arrival)
        if answer == "merge" and clash.noun == "character":
            return self._merge(clash, there, arrival)
        self.report.append(f"Skipped {title} ({there['id']})")
        return []

    def _situation(self, clash: Clash, there: Stored) -> str:
        name, where = self._store.name_in(there), "the bin" if is_binned(there) else "the roster"
        if plain(name) != plain(clash.name):
            return f"{clash.name} has the id of {name} ({there['id']}), already in {where}."
        return f"{name} is already in {where}."

    def _difference(self, clash: Clash, there: Stored, arrival: Stored) -> str:
        if clash.noun != "character":
            return ""
        try:
            ours, theirs = (self._contents.characters.read(each) for each in (there, arrival))
        except records.BadRecord:
            return "The stored record cannot be read."
        facts = []
        if keys := [key for key in differences(ours, theirs) if key != "log"]:
            facts.append(f"They differ in {listed(keys, 'and')}.")
        if ours.house_rules != theirs.house_rules:
            facts.append("They carry different house rules.")
        for holder, log, other in (("roster", ours.log, theirs.log), ("file", theirs.log, ours.log)):
            if extra := new_entries(other, log):
                facts.append(f"Only the {holder} has {_entries(len(extra))} of the career log.")
        return " ".join(facts) or "They are the same."

    def _replace(self, clash: Clash, there: Stored, arrival: Stored) -> list[Stored]:
        body = self._store.body_key
        self.report.append(f"Imported {self._called(clash.name)} ({there['id']})")
        if there[body] | {"format": 0} == arrival[body] | {"format": 0}:
            return [arrival]
        old = self._store.with_id(there, new_id()) | {"binned": True, "why_binned": REPLACED}
        fate = f"It replaces {self._store.name_in(old)}, now in the bin as {old['id']}."
        self.report.append(f"  {fate} {self._difference(clash, there, arrival)}".rstrip())
        return [arrival, old]

    def _take_casualties(self, clash: Clash, there: Stored, arrival: Stored) -> list[Stored]:
        builds = (self._contents.characters.read(each) for each in (there, arrival))
        ours, listed_pilot = (evaluate(build, rules_with(build.house_rules)) for build in builds)
        entries = casualties(ours, listed_pilot)
        self.report.append(f"Merged {clash.name} ({there['id']}): took {_entries(len(entries))}")
        for entry in entries:
            ours = with_new_entry(self._contents, ours, entry)
            self.report.append(f"  {ours.history[-1].date} {ours.history[-1].text}")
        return [records.character_record(ours)] if entries else []

    def _merge(self, clash: Clash, there: Stored, arrival: Stored) -> list[Stored]:
        ours, theirs = (self._contents.characters.read(each) for each in (there, arrival))
        try:
            merge = merge_copies(ours, theirs)
        except Disagreement as what:
            cause = f"{self._situation(clash, there)} They disagree about {what}, and so cannot be merged."
            raise Unanswered(clash, cause, _WITHOUT_MERGE) from None
        merged = evaluate(merge.build, rules_with(ours.house_rules))
        if problems := unreadable(merged):
            cause = f"{clash.name} cannot be merged under the rules that the roster's copy has. {problems[0].cause}"
            raise Unanswered(clash, cause, _WITHOUT_MERGE)
        taken = new_entries(ours.log, merge.build.log)
        details = f", and {listed(merge.taken, 'and')}" if merge.taken else ""
        self.report.append(f"Merged {clash.name} ({there['id']}): took {_entries(len(taken))}{details}")
        for index, event in enumerate(merged.history):
            if event.flaw:
                self.report.append(f"  {event.date} {event.text}. It does not hold: {event.flaw}")
            elif index in taken:
                self.report.append(f"  {event.date} {event.text}")
        for index in maybe_doubled(ours.log, theirs.log):
            twin = merged.history[index]
            self.report.append(f"  Both copies have this, and both are kept: {twin.date} {twin.text}.")
            self.report.append("  If it happened only once, take one back in the app.")
        if merge.passed_over:
            self.report.append(f"  Kept the roster's {listed(merge.passed_over, 'and')}, where the file differs.")
        if is_binned(there):
            self.report.append("  Restored from the bin.")
        elif merge.build == ours:
            return []  # A second copy of every record could be more than the memory holds.
        return [records.character_record(merged)]


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"
