"""Adding to career logs, taking entries back and putting them back."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from muster.character.career import (
    as_found_by,
    possible_wounds,
    says_nothing,
    with_battle_completed,
    with_entry,
    with_taken_back,
)
from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import all_boxes, unit_name
from muster.character.engine.log_text import summarise
from muster.character.log_merging import ids_of
from muster.character.model import log
from muster.character.model.character import Character, Event
from muster.character.model.log import LogEntry, end_of, is_late, months_before
from muster.character.model.record import new_id
from muster.errors import ConfirmationNeeded, MusterError
from muster.forces.looking_back import entry_naming
from muster.roster.listing import unplayed_scenarios
from muster.roster.records import Contents, EditConflict
from muster.session.characters import load_to_change, put
from muster.session.dates import YEARS_TO_QUERY, move_date_back, move_date_on, present_day, refuse_real_date
from muster.session.session import Session
from muster.session.subjects import comrades_of
from muster.styles import STYLES
from muster.text import first_few, listed

_YEARS_TO_STOP_A_SCRIPT = 10
_MOST_DOUBTS = 3

Addition = tuple[Character, Sequence[LogEntry]]
"""A character as the user saw it, and what is to go into its log."""


class Recorded(NamedTuple):
    character: Character
    events: list[Event]
    """Those that were added. An entry that says nothing is not."""

    @property
    def lines(self) -> list[str]:
        return [event.text for event in self.events] or ["That is on record already, or would change nothing."]

    @property
    def needs_a_fate(self) -> str:
        """What to say if these wounds have filled the condition monitor of someone who is still active."""
        character = self.character
        is_full = character.status == "active" and character.wounds.boxes >= all_boxes(character)
        if is_full and any(isinstance(event.entry, log.Wounded) for event in self.events):
            return f"{character.build.name}'s condition monitor is full."
        return ""


class _Doubt(NamedTuple):
    cause: str
    stops_a_script: bool


def record(
    session: Session, seen: Sequence[Character], entries: Sequence[LogEntry], *, yes: bool = False
) -> list[Recorded]:
    """The same entries for each."""
    return record_each(session, [(character, entries) for character in seen], yes=yes)


def record_each(session: Session, additions: Sequence[Addition], *, yes: bool = False) -> list[Recorded]:
    """Add all the entries, or none. A late one, a jump of years and one for the dead need confirmation."""
    with session.transaction() as contents:
        return record_in(session, contents, additions, yes=yes)


def record_in(session: Session, contents: Contents, additions: Sequence[Addition], *, yes: bool) -> list[Recorded]:
    """As `record_each`, within a transaction."""
    stored = {seen.build.id: load_to_change(session, contents, seen.build.id) for seen, _ in additions}
    changed, doubts, days = dict(stored), list[_Doubt](), []
    for seen, entries in additions:
        key = seen.build.id
        for entry in _as_meant(seen, changed[key], entries):
            before, changed[key] = changed[key], with_new_entry(contents, changed[key], entry)
            if changed[key] is not before:
                _ask_fan_rules(session, contents, changed[key], *events_since(before, changed[key]))
                doubts += _doubts(contents, before, entry)
                days += [entry.date] if entry.date and not is_late(before.build.log, entry) else []
    if doubts and not yes:
        raise _confirmation(doubts)
    if days:
        move_date_on(contents, max(days))
    put(contents, list(changed.values()))
    return [Recorded(character, events_since(stored[key], character)) for key, character in changed.items()]


def pass_time(contents: Contents, start: datetime.date, months: int, *, yes: bool) -> None:
    """Move the table's date on by some months."""
    end = log.months_later(start, months)
    if (doubts := list(_doubts_of_a_jump(start, end))) and not yes:
        raise _confirmation(doubts)
    move_date_on(contents, end)


def events_since(before: Character, after: Character) -> list[Event]:
    """The entries that were added, or completed."""
    known = {entry.id: entry for entry in before.build.log}
    return [event for event in after.history if event.entry.id and known.get(event.entry.id) != event.entry]


def with_new_entry(contents: Contents, character: Character, entry: LogEntry) -> Character:
    """Give an entry its date and an id, and add as much of it as can be. If that is nothing, returns `character`."""
    entry = _dated(contents, character, entry)
    if isinstance(entry, log.ScenarioPlayed) and (earlier := _same_battle(contents, character, entry)):
        after = with_battle_completed(character, earlier, entry)
        if after is not character and isinstance(earlier.entry, log.ScenarioPlayed) and earlier.entry.tallies:
            contents.notices.append(f"That takes the place of {character.build.name}'s entry: {earlier.text}.")
        return after
    entry = entry.replace(id=entry.id or new_id())
    then = as_found_by(character, entry)
    if isinstance(entry, log.Wounded) and (possible := possible_wounds(then, entry)) != entry:
        monitor = f"{then.wounds.lethal} lethal and {then.wounds.bruise} bruise marked, of {all_boxes(then)} boxes"
        asked, entry = summarise(entry.replace(note=""), then), possible
        contents.notices.append(
            f"On {entry.date or then.date} {character.build.name} had {monitor}, so “{asked}” is cut down to fit."
        )
    if says_nothing(then, entry):
        return character
    after = with_entry(character, entry)
    if entry.date is None and contents.date:
        contents.notices.append(
            f"{character.build.name}'s log has reached {character.date}, past the table's date, and goes on from there."
        )
    return _of_the_same_age(contents, character, after)


def _same_battle(contents: Contents, character: Character, entry: log.ScenarioPlayed) -> Event | None:
    """The entry that has this battle already.

    One that names no scenario brings the kills for a scenario that lacks them, unless another is waiting to be played.
    """
    if entry.scenario:
        return entry_naming(character, entry.scenario)
    last = _scenario_just_fought(character, entry)
    if (
        not last
        or last.tallies
        or any(character.build.id in each.prepared_for for each in unplayed_scenarios(contents))
    ):
        return None
    return entry_naming(character, last.scenario)


def _scenario_just_fought(character: Character, entry: log.ScenarioPlayed) -> log.ScenarioPlayed | None:
    """The character's last battle, if it was a stored scenario, and on this entry's day."""
    for earlier, _, day, *_ in reversed(character.history):
        if isinstance(earlier, log.ScenarioPlayed) and not earlier.on_foot:
            return earlier if earlier.scenario and day == (entry.date or character.date) else None
    return None


def _of_the_same_age(contents: Contents, before: Character, after: Character) -> Character:
    """A new first date in the log is no new birthday."""
    today = present_day(contents, before.build.kind)
    start = before.start_date or (today and months_before(today, before.months))
    if start and after.build.age is not None and after.start_date != start and (before.start_date or after.start_date):
        return evaluate(after.build.replace(start_date=start), after.rules)
    return after


def _dated(contents: Contents, character: Character, entry: LogEntry) -> LogEntry:
    """An entry with no date takes the table's, unless the log is past that: then it follows the one before it."""
    if entry.date:
        refuse_real_date(entry.date)
        return entry
    dated = entry.replace(date=contents.date or (None if character.history else character.build.start_date))
    return entry if is_late(character.build.log, dated) else dated


def _doubts(contents: Contents, character: Character, entry: LogEntry) -> Iterator[_Doubt]:
    name, today = character.build.name, max(character.date, contents.date or character.date)
    befits_the_dead = isinstance(entry, log.LoseMech) or (
        isinstance(entry, log.ChangeStatus) and entry.status == "active"
    )
    if as_found_by(character, entry).status == "killed" and not befits_the_dead:
        yield _Doubt(f"{name} is on record as killed.", stops_a_script=True)
    if isinstance(entry, log.ChangeMech) and entry.roll and character.mech:
        yield _Doubt(f"{name} still has the {character.mech}, and the roll would replace it.", stops_a_script=False)
    if isinstance(entry, log.ScenarioPlayed) and not entry.scenario:
        last = _scenario_just_fought(character, entry)
        if last and not _same_battle(contents, character, entry):
            cause = f"This is another battle for {name}. Results of “{last.title}” are recorded with that scenario."
            yield _Doubt(cause, stops_a_script=False)
    if entry.date and is_late(character.build.log, entry):
        cause = f"For {name} it is already {character.date}, so this goes into the log earlier, at {entry.date}."
        yield _Doubt(cause, stops_a_script=False)
    elif entry.date:
        yield from _doubts_of_a_jump(today, entry.date)


def _doubts_of_a_jump(today: datetime.date, day: datetime.date) -> Iterator[_Doubt]:
    if (years := relativedelta(day, today).years) >= YEARS_TO_QUERY:
        cause = f"{day} is {years} years after {today}, and everyone ages with the table's date."
        yield _Doubt(cause, stops_a_script=years >= _YEARS_TO_STOP_A_SCRIPT)


def _confirmation(doubts: Sequence[_Doubt]) -> ConfirmationNeeded:
    gravest_first = sorted(dict.fromkeys(doubts), key=lambda doubt: not doubt.stops_a_script)
    cause = " ".join(first_few((doubt.cause for doubt in gravest_first), _MOST_DOUBTS)).removesuffix(".") + "."
    return ConfirmationNeeded(cause, "Record it all the same?", "yes", stops_a_script=gravest_first[0].stops_a_script)


def _as_meant(seen: Character, stored: Character, entries: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """After a change made elsewhere, refuse an entry that would do or cost something else than was on the screen."""
    for entry in entries:
        if seen.build == stored.build:
            yield entry
        elif isinstance(entry, log.Transfer):
            yield _only_what_was_changed(entry, seen, stored)
        else:
            seen, stored = (
                evaluate(each.build.replace(log=(*each.build.log, entry)), stored.rules) for each in (seen, stored)
            )
            shown, now = seen.history[-1], stored.history[-1]
            if shown.text != now.text and not (shown.flaw or now.flaw):
                raise changed_elsewhere(f"{seen.build.name} was changed elsewhere, so that this would be: {now.text}.")
            yield entry


def _only_what_was_changed(entry: log.Transfer, seen: Character, stored: Character) -> log.Transfer:
    """A transfer gives the whole posting, and would otherwise undo one that was made elsewhere."""
    mine, theirs = entry.changes_from(seen.posting), stored.posting.changes_from(seen.posting)
    if clashes := [key for key in mine if theirs.get(key, mine[key]) != mine[key]]:
        now = unit_name(stored) or "no regiment"
        raise changed_elsewhere(f"{seen.build.name}'s {listed(clashes, 'and')} changed elsewhere, and it is now {now}.")
    return entry.replace(**theirs)


def changed_elsewhere(cause: str) -> EditConflict:
    return EditConflict(cause, "Nothing was changed. Look again, and choose once more.")


def _ask_fan_rules(session: Session, contents: Contents, after: Character, event: Event) -> None:
    for style in (kind() for kind in STYLES.values()):
        is_its_own = any(advance.kind == event.entry.kind for advance in style.advances().values())
        if is_its_own and (
            refusal := style.refusal(after, comrades_of(session, contents, after.build.id), event.place)
        ):
            raise MusterError(refusal)


def take_back(session: Session, seen: Character, place: int) -> Character:
    """Take back the entry at this place in the log. Later entries stay, and are flagged if they no longer hold."""
    with session.transaction() as contents:
        character = _set_taken_back(session, contents, seen, place, taken_back=True)
        entry = seen.build.log[place]
        if contents.date in (entry.date, entry.date and end_of(entry, entry.date)):
            move_date_back(contents)
        character.today = contents.date
    return character


def put_back(session: Session, seen: Character, place: int) -> Character:
    """Undo `take_back`."""
    with session.transaction() as contents:
        character = _set_taken_back(session, contents, seen, place, taken_back=False)
        if (day := seen.build.log[place].date) and contents.date:
            move_date_on(contents, day)
        character.today = contents.date
    return character


def _set_taken_back(
    session: Session, contents: Contents, seen: Character, place: int, *, taken_back: bool
) -> Character:
    stored = load_to_change(session, contents, seen.build.id)
    key, keys = ids_of(seen.build.log)[place], ids_of(stored.build.log)
    if key not in keys or stored.build.log[keys.index(key)].taken_back == taken_back:
        raise changed_elsewhere(f"That entry was {'taken' if taken_back else 'put'} back elsewhere.")
    character = evaluate(with_taken_back(stored.build, keys.index(key), taken_back), stored.rules)
    character = _of_the_same_age(contents, stored, character)
    put(contents, [character])
    return character
