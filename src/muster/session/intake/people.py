"""What becomes of each person in a file: someone new, a copy, a replacement, a merge, or nothing."""

from collections.abc import Sequence

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.exchange.pilot_lists.pilots import ListedPilot
from muster.forces.scenario import StoredScenario
from muster.roster.listing import RosterEntry, entry_of
from muster.roster.records import Contents, Stored, character_record, is_binned, record_of
from muster.rules.book import Rules
from muster.rules.house import rules_with
from muster.session.careers import Recorded, events_since, with_new_entry
from muster.session.dates import move_date_back
from muster.session.intake.batch import Batch
from muster.session.intake.battles import scenario_of
from muster.session.intake.copies import describe_difference, entries_text, merge_own_file
from muster.session.intake.identity import Arrival, Finding, KnownPeople, identify
from muster.session.intake.news import LEADER, News, news_of, news_of_squadmate
from muster.session.intake.questions import Answers, Unanswered
from muster.session.lists_seen import ListsSeen, lists_seen, remember
from muster.text import joined

_FROM_A_LIST = "A merge takes only what befell them; to replace makes a new NPC of the name."
_A_PLAYERS = "That is a player's character, and a list would make an NPC of them."
_NOT_BY_A_SCRIPT = "Use --on-conflict merge for wounds and status, or import it in a terminal or the app, to be asked."
_OFFERED_AT_ONCE = 6


class PeopleBatch(Batch[Build]):
    def __init__(self, contents: Contents, rules: Rules, answers: Answers, report: list[str], scenario: str) -> None:
        """`scenario` is the id of the one that a battle's record is of, if the user said."""
        super().__init__(contents.characters, answers, report)
        self._contents, self._known = contents, KnownPeople(contents, rules)
        self._lists_seen: dict[str, ListsSeen] = {}
        self._has_taken_back_today = False
        self._named = scenario
        self._battle: StoredScenario | None = None
        self.battles: dict[str, str] = {}
        """For the id of each battle's record that was merged, that of its scenario."""
        self.newcomers: set[str] = set()
        self.battle_news: list[str] = []
        """A line on each stored pilot whom a battle's record changes."""

    def commit(self) -> None:
        super().commit()
        if self._has_taken_back_today:
            move_date_back(self._contents)
        remember(self._contents, self._lists_seen)

    def take_file(self, arrivals: Sequence[Arrival]) -> dict[str, str]:
        """Returns the id that each now has, by the one that they came with. It is empty for anyone left out."""
        is_a_list = any(each.listed for each in arrivals)
        new_ids: dict[str, str] = {}
        for group in [arrivals] if is_a_list else ([each] for each in arrivals):
            placed: set[str] = set()
            findings = identify(self._known, group)
            self._battle = self._scenario_of(group, findings)
            for arrival, finding in zip(group, findings, strict=True):
                self.number += 1
                finding = finding._replace(
                    candidates=tuple(each for each in finding.candidates if each.id not in placed)
                )
                key = new_ids[arrival.record["id"]] = self._take(arrival, finding)
                placed.add(key)
                if key:
                    self._known.learn(self.records[key])
        new_ids.pop("", None)
        return new_ids

    def _scenario_of(self, group: Sequence[Arrival], findings: Sequence[Finding]) -> StoredScenario | None:
        record = next((each.listed.list_id for each in group if each.listed and each.listed.fought), None)
        if record is None:
            return None
        return scenario_of(
            self._contents, record, {finding.match for finding in findings if finding.match}, self._named
        )

    def _take(self, arrival: Arrival, finding: Finding) -> str:
        if finding.match:
            return self._settle(self.records[finding.match], arrival, is_chosen=False)
        answer = self._asked_who(arrival, finding.candidates) if finding.candidates else "new"
        if isinstance(answer, RosterEntry):
            return self._settle(self.records[answer.id], arrival, is_chosen=True)
        name = self.store.name_in(arrival.record)
        if answer == "skip":
            self.report.append(f"Skipped {name}, who may be in the roster already")
            return ""
        namesakes = self._known.called(name)
        return self._add(arrival, f", beside another of that name ({namesakes[0].id})" if namesakes else "")

    def _asked_who(self, arrival: Arrival, candidates: Sequence[RosterEntry]) -> RosterEntry | str:
        """Returns one of the candidates, "new" or "skip"."""
        if self.answers.ordered in ("copy", "skip"):
            return "new" if self.answers.ordered == "copy" else "skip"
        offered = {str(number): each for number, each in enumerate(candidates[:_OFFERED_AT_ONCE], 1)}
        others = candidates[_OFFERED_AT_ONCE:]
        own, pilot = entry_of(arrival.record), arrival.listed
        facts = joined(pilot.where, own.mech, pilot.named_force) if pilot else own.mech
        name = (pilot.name or "A pilot with no name") if pilot else own.name
        lines = [f"Muster is not sure who {name}{f' ({facts})' if facts else ''} is. It may be:"]
        lines += [f"  {number}. {each.description}." for number, each in offered.items()]
        question = Unanswered(
            self.topic(None, " ".join(each.id for each in offered.values())),
            "Who is this?",
            "\n".join(lines) + "\n",
            dict.fromkeys(offered, "")
            | ({"more": f"More offers {len(others):,} more."} if others else {})
            | {"new": "New imports them as someone else.", "skip": "Skip leaves them out."},
            "Import it in a terminal or the app, to be asked; or put their id in the file, as externalId or id.",
        )
        answer = self.answers.to(question)
        return self._asked_who(arrival, others) if answer == "more" else offered.get(answer, answer)

    def _add(self, arrival: Arrival, remark: str = "") -> str:
        key = self.add(arrival.record, remark)
        self.newcomers.add(key)
        if arrival.listed:
            self._note_as_merged(key, arrival.listed)
        return key

    def _settle(self, there: Stored, arrival: Arrival, *, is_chosen: bool) -> str:
        answer, record = self._answer(there, arrival, is_chosen=is_chosen), arrival.record
        if answer == "copy":
            copy = self.store.read(record).as_another("")
            return self._add(arrival._replace(record=record | record_of(copy, "build", copy.house_rules)))
        if answer == "replace":
            self.replace(there, record, describe_difference(self, there, record))
        elif answer == "skip":
            self.skip(there)
        elif arrival.listed:
            self._take_news(there, arrival.listed)
        else:
            today = self._contents.date
            taken = merge_own_file(self, there, self.store.with_id(record, there["id"]), today)
            self._has_taken_back_today |= any(entry.taken_back and entry.date == today for entry in taken)
        return str(there["id"])

    def _answer(self, there: Stored, arrival: Arrival, *, is_chosen: bool) -> str:
        """A player's character is asked about by name, and a list replaces one only on such an answer."""
        answers, entry = self.answers, self._known.by_key[there["id"]]
        policy, more, hint = answers.policy, "", ""
        if arrival.listed and arrival.listed.fought and not answers.ordered:
            return "merge"  # All of a battle's news is put to the user at once, afterwards.
        if entry.kind == "pc" and arrival.listed and policy == "replace":
            policy, more, hint = None, _A_PLAYERS, _NOT_BY_A_SCRIPT
        elif entry.kind == "pc" and not answers.ordered and policy in ("replace", "merge"):
            policy = None
        if answer := answers.given.get(self.topic(there)) or policy:
            return answer
        more = more or (_FROM_A_LIST if arrival.listed else describe_difference(self, there, arrival.record))
        if len(self._known.called(entry.name)) > 1:
            more = f"That is {entry.description}. {more}"
        has_the_name = self._known.bare(self.store.name_in(arrival.record)) == self._known.bare(entry.name)
        raise self.clash(there, there if is_chosen or has_the_name else arrival.record, more, hint=hint)

    def _take_news(self, there: Stored, pilot: ListedPilot) -> None:
        key, stored = there["id"], self._character(there)
        news = news_of(pilot, stored, self._seen(key), self._battle)
        is_renamed = pilot.name and self._known.bare(pilot.name) != self._known.bare(stored.build.name)
        self._write_news(stored, news, pilot, f", listed as {pilot.name}" if is_renamed else "")
        self.restore(key)
        self._note_as_merged(key, pilot)
        for number, other in enumerate(news.squadmates, LEADER + 1):
            if other in self.records and not is_binned(self.records[other]):
                mate = self._character(self.records[other])
                entries = news_of_squadmate(pilot, number, mate, self._battle)
                self._write_news(mate, News(entries, []), pilot, f", trooper {number} of that squad")

    def _character(self, record: Stored) -> Character:
        build = self.store.read(record)
        return evaluate(build, rules_with(build.house_rules))

    def _write_news(self, before: Character, news: News, pilot: ListedPilot, listed_as: str) -> None:
        there, after, remarks = self.records[before.build.id], before, list(news.remarks)
        for entry in news.entries:
            after = with_new_entry(self._contents, after, entry)
        events = events_since(before, after)
        if is_full := Recorded(after, events).needs_a_fate:
            remarks.append(f"{is_full} They are still active, so record their fate.")
        self.report.append(f"Merged {self.title(there)}{listed_as}: took {entries_text(len(events))}")
        self.report += [f"  {line}" for line in (*(f"{event.date} {event}" for event in events), *remarks)]
        if events:
            self.write(there | character_record(after))
        if events and self._battle:
            self.battles[pilot.list_id] = self._battle.id
        if events and pilot.fought:
            told = joined(*(f"{event}." for event in events), *remarks, by=" ")
            self.battle_news.append(f"{before.build.name}{listed_as}: {told}")

    def _seen(self, key: str) -> ListsSeen:
        return self._lists_seen.get(key) or lists_seen(self._contents, key)

    def _note_as_merged(self, key: str, pilot: ListedPilot) -> None:
        seen = self._seen(key)
        exported = seen.as_exported(pilot)
        is_unchanged = pilot.hits in (0, exported.hits) and pilot.wounds in ((0, 0), (exported.lethal, exported.bruise))
        if pilot.fought or not (is_unchanged and pilot.status in ("active", exported.status)):
            self._lists_seen[key] = seen.replace(merged=pilot.own_news_id)
