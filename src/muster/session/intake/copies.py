"""Merging a character's own file with the roster's copy, and telling what came of it."""

import datetime
from collections.abc import Iterator
from functools import partial

from dateutil.relativedelta import relativedelta

from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import all_boxes
from muster.character.engine.log_text import summarise
from muster.character.log_merging import changed_entries, ids_of, maybe_doubled, rival_fates, rival_figures
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import LONGEST_LOG, LogEntry
from muster.errors import FieldError
from muster.roster.records import BadRecord, Stored, character_record
from muster.rules.house import rules_with
from muster.session.characters import unreadable
from muster.session.dates import YEARS_TO_QUERY
from muster.session.intake.batch import Batch
from muster.session.intake.questions import Unanswered
from muster.session.merging import Disagreement, MergedCopy, differences, merge_copies
from muster.text import joined, listed


def entries_text(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def describe_difference(batch: Batch[Build], there: Stored, arrival: Stored) -> str:
    try:
        ours, theirs = (batch.store.read(each) for each in (there, arrival))
    except BadRecord:
        return "The stored record cannot be read."
    facts = []
    if keys := [key for key in differences(ours, theirs) if key != "log"]:
        facts.append(f"They differ in {listed(keys, 'and')}.")
    if ours.house_rules != theirs.house_rules:
        facts.append("They carry different house rules.")
    own, given = set(ids_of(ours.log)), set(ids_of(theirs.log))
    for holder, extra in (("roster", own - given), ("file", given - own)):
        if extra:
            facts.append(f"Only the {holder} has {entries_text(len(extra))} of the career log.")
    if changed := len(changed_entries(ours.log, theirs.log)) - len(given - own):
        facts.append(f"One has changed or taken back {entries_text(changed)} of the career log.")
    return " ".join(facts) or "They are the same."


def merge_own_file(batch: Batch[Build], there: Stored, arrival: Stored, today: datetime.date | None) -> list[LogEntry]:
    """Returns the entries that the file added or changed."""
    ours, theirs = (batch.store.read(each) for each in (there, arrival))

    def refusal(cause: str) -> Unanswered:
        return batch.clash(there, arrival, cause, ("copy", "replace", "skip"))

    try:
        merge = merge_copies(ours, theirs, partial(_chosen_version, batch, there))
    except Disagreement as what:
        raise refusal(f"They disagree about {what}, and so cannot be merged.") from None
    except FieldError as error:
        limit = f"{LONGEST_LOG:,} log entries" if error.place == ("log",) else f"its {error.place[0]}. {error.reason}"
        raise refusal(f"Merged, the character would be over the limit of {limit.rstrip('.')}.") from None
    merged = evaluate(merge.build, rules_with(ours.house_rules))
    if problems := unreadable(merged):
        raise refusal(f"They cannot be merged under the rules that the roster's copy has. {problems[0].cause}")
    taken = changed_entries(ours.log, merge.build.log)
    details = f", and {listed(merge.taken, 'and')}" if merge.taken else ""
    batch.report.append(f"Merged {batch.title(there)}: took {entries_text(len(taken))}{details}")
    events = (event for event in merged.whole_log if event.flaw or event.place in taken)
    batch.report += [f"  {event.date} {event}" for event in events]
    batch.report += [f"  {line}" for line in _remarks(ours, theirs, merge, merged)]
    if taken and today and relativedelta(merged.date, today).years >= YEARS_TO_QUERY:
        batch.report.append(f"  The log now reaches {merged.date}, years past the table's date. Is a date mistyped?")
    batch.restore(there["id"])
    if merge.build != ours:  # A second copy of every record could be more than the memory holds.
        batch.write(batch.records[there["id"]] | character_record(merged))
    return [merge.build.log[place] for place in taken]


def _chosen_version(batch: Batch[Build], there: Stored, ours: LogEntry, theirs: LogEntry) -> LogEntry:
    """One id is one entry, so one that was edited in either copy is asked about."""
    build = batch.store.read(there)
    character = evaluate(build, rules_with(build.house_rules))
    own, given = (joined(each.date, summarise(each, character), by=" ") for each in (ours, theirs))
    question = Unanswered(
        batch.topic(there, ours.id),
        "Which entry is right?",
        f"One entry of {build.name}'s log reads “{own}” in the roster, and “{given}” in the file.",
        {"roster": "Roster keeps the entry as it is here.", "file": "File takes it as the file has it."},
        "Import it in a terminal or the app, to be asked which is right; or correct the file.",
    )
    return ours if batch.answers.to(question) == "roster" else theirs


def _remarks(ours: Build, theirs: Build, merge: MergedCopy, merged: Character) -> Iterator[str]:
    logs, events = (ours.log, theirs.log, merge.build.log), merged.whole_log
    for place in maybe_doubled(*logs):
        yield f"Both copies have this, and both are kept: {events[place].date} {events[place].text}."
        yield "If it happened only once, take one back in the app."
    if fates := rival_fates(*logs):
        yield f"The copies disagree: {fates[0]} in the roster, and {fates[1]} in the file. Both entries are kept."
        yield f"{ours.name} is now {merged.status}. If that is wrong, take the entry back in the app."
    for figure, place in rival_figures(*logs, merged.rules).items():
        yield f"Both copies set {figure}, and this one stands: {events[place].date} {events[place].text}."
        yield "If that is wrong, take the entry back in the app."
    if merged.wounds.boxes > all_boxes(merged) and merge.build.log != ours.log:
        yield f"The wounds of both copies come to {merged.wounds.boxes} boxes, of {all_boxes(merged)}. Take some back."
    if merge.passed_over:
        yield f"Kept the roster's {listed(merge.passed_over, 'and')}, where the file differs."
