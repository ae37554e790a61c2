"""What becomes of each force in a file, and of the newcomers in one that the roster has already."""

from collections.abc import Container
from itertools import chain, count

from muster.errors import FieldError, InputError
from muster.exchange.pilot_lists.pilots import mention_few
from muster.forces.force import MOST_LANCES, Force
from muster.forces.party import only_with, with_newcomers
from muster.roster.listing import force_entry
from muster.roster.records import DISBANDED, REPLACED, Contents, Stored, is_binned, record_of
from muster.rules.house import rules_with
from muster.rules.schema.base import LONGEST_NAME
from muster.search import squash
from muster.session.intake.batch import Batch
from muster.session.intake.people import PeopleBatch
from muster.session.intake.questions import Unanswered


def _record(force: Force) -> Stored:
    return record_of(force, "force", force.house_rules)


class ForceBatch(Batch[Force]):
    def __init__(self, contents: Contents, people: PeopleBatch) -> None:
        super().__init__(contents.forces, people.answers, people.report)
        self._people = people

    def take_own(self, force: Force) -> str:
        return self.take(_record(force))

    def take_listed(self, force: Force, *, is_named: bool) -> None:
        """Take a force that was made from a list. Unless it `is_named` there, it is only called after the file."""
        self.number += 1
        members = set(force.pilot_ids())
        newcomers = members & self._people.newcomers
        if not members:
            return
        there = self._counterpart(force, members, is_named=is_named)
        if there is None:
            if founders := members if is_named else newcomers:
                self.add(_record(only_with(force, founders)))
        elif self.answers.policy == "replace" and self._has_name_of(there, force):
            self.replace(there, _record(only_with(force, members)))
        elif newcomers - self._members(there) and not self._do_they_join(there, force, is_named=is_named):
            self.add(_record(only_with(force, newcomers).replace(name=self._free_name(force))))
        elif newcomers - self._members(there) or (is_binned(there) and self._is_back(members)):
            self.merge(there, _record(force))
        if there and is_named:
            namesakes = (each for each in self.records.values() if self._has_name_of(each, force))
            if outsiders := members - newcomers - {key for each in namesakes for key in self._members(each)}:
                names = self._names(force, outsiders)
                self.report.append(f"Not seated in {force.name}, since a list moves nobody who is stored: {names}")

    def _free_name(self, force: Force) -> str:
        taken = {squash(self.store.name_in(each)) for each in self.records.values() if not is_binned(each)}
        names = chain([force.name], (f"{force.name[: LONGEST_NAME - 6]} {number}" for number in count(2)))
        return next(name for name in names if squash(name) not in taken)

    def _members(self, record: Stored) -> set[str]:
        return set(force_entry(record).seats) - {""}

    def _is_back(self, members: set[str]) -> bool:
        return any(not is_binned(self._people.records[key]) for key in members)

    def _has_name_of(self, record: Stored, force: Force) -> bool:
        return squash(self.store.name_in(record)) == squash(force.name)

    def _counterpart(self, force: Force, members: set[str], *, is_named: bool) -> Stored | None:
        """The stored force that has these pilots, or else this name."""

        def likeness(record: Stored) -> tuple[bool, bool, bool, int]:
            shared = len(members & self._members(record))
            return shared > 0, not is_binned(record), self._has_name_of(record, force), shared

        def may_be(record: Stored) -> bool:
            shares, is_standing, has_name, _ = likeness(record)
            if is_standing:
                return shares or has_name
            # A party that was disbanded does not come back because its players fought again.
            was_disbanded_with = any(self._people.store.why_binned(key) == DISBANDED for key in members)
            return shares and record.get("why_binned") != REPLACED and ((is_named and has_name) or was_disbanded_with)

        return max(filter(may_be, self.records.values()), key=likeness, default=None)

    def _do_they_join(self, there: Stored, force: Force, *, is_named: bool) -> bool:
        policy, has_name = self.answers.policy, self._has_name_of(there, force)
        if policy in ("copy", "skip"):
            return False
        if policy == "merge" and has_name and (is_named or self._members(there) & set(force.pilot_ids())):
            return True
        name, newcomers = self.store.name_in(there), self._names(force, self._people.newcomers - self._members(there))
        question = Unanswered(
            self.topic(there, "newcomers"),
            "Do they join it?",
            f"The force {name} is already in the roster, without {newcomers}.",
            {
                "join": f"Join gives them seats in {name}.",
                "another": f"Another forms a new force, called {self._free_name(force)}.",
            },
            "Import it in a terminal or the app, to be asked; or give them a force in the file. "
            "With --on-conflict copy or skip, they form another.",
        )
        return self.answers.to(question) == "join"

    def _names(self, force: Force, among: Container[str]) -> str:
        people = self._people
        names = (people.store.name_in(people.records[key]) for key in force.pilot_ids() if key in among)
        return mention_few(names)

    def merge(self, there: Stored, arrival: Stored) -> None:
        """The force stays as it is here, and takes in those whom this import brought."""
        ours, theirs = self.store.read(there), self.store.read(arrival)
        newcomers = (set(theirs.pilot_ids()) & self._people.newcomers) - set(ours.pilot_ids())
        if newcomers:
            formation = rules_with(ours.house_rules).formation(ours.faction)
            try:
                self.write(there | {"force": _record(with_newcomers(ours, theirs, newcomers, formation))["force"]})
            except FieldError:
                cause = f"With its new pilots, {ours.name} would be over the limit of {MOST_LANCES} lances."
                raise InputError(cause, "Nothing was imported. Give them another force in the file.") from None
        joining = f", and seated {self._names(theirs, newcomers)} in it" if newcomers else ""
        self.report.append(f"Kept {self.title(there)}{joining}")
        if is_binned(there):
            self.restore(there["id"])
            for key in ours.pilot_ids():
                if self._people.store.why_binned(key) == DISBANDED:
                    self._people.restore(key)
