"""Adding to career logs, taking entries back, and the table's date, which new entries take."""

import datetime
from collections.abc import Sequence
from contextlib import suppress

from muster.character.career import with_entry, without_entry
from muster.character.engine.evaluate import evaluate
from muster.character.log_merging import ids_of
from muster.character.model.character import Character
from muster.character.model.log import LogEntry, moments
from muster.character.model.record import new_id
from muster.errors import ConfirmationNeeded, InputError, MusterError
from muster.roster.records import Contents, EditConflict
from muster.session.characters import load_to_change, put
from muster.session.session import Session
from muster.session.subjects import comrades_of
from muster.styles import STYLES

Addition = tuple[Character, Sequence[LogEntry]]
"""A character as the user saw it, and what is to go into its log."""


def record(
    session: Session, seen: Sequence[Character], entries: Sequence[LogEntry], *, backdate: bool = False
) -> list[Character]:
    """The same entries for each."""
    return record_each(session, [(character, entries) for character in seen], backdate=backdate)


def record_each(session: Session, additions: Sequence[Addition], *, backdate: bool = False) -> list[Character]:
    """Add all the entries, or none. A date that runs backwards needs confirmation."""
    with session.transaction() as contents:
        changed: dict[str, Character] = {}
        for seen, entries in additions:
            character = changed.get(seen.build.id) or load_to_change(session, contents, seen.build.id)
            _refuse_surprises(seen, character, entries)
            for entry in entries:
                character = with_new_entry(contents, character, entry, backdate=backdate)
                _ask_fan_rules(session, contents, character, entry)
            changed[seen.build.id] = character
        put(contents, list(changed.values()))
    return list(changed.values())


def with_new_entry(contents: Contents, character: Character, entry: LogEntry, *, backdate: bool = False) -> Character:
    """Gives the entry its id and its date."""
    return with_entry(character, _dated(contents, character, entry, backdate=backdate).replace(id=new_id()))


def _refuse_surprises(seen: Character, stored: Character, entries: Sequence[LogEntry]) -> None:
    """Refuse entries that, after a change made elsewhere, would do or cost something else than was on the screen."""
    if seen.build == stored.build:
        return
    for entry in entries:
        seen, stored = (
            evaluate(each.build.replace(log=(*each.build.log, entry)), stored.rules) for each in (seen, stored)
        )
        shown, now = seen.history[-1], stored.history[-1]
        if shown.text != now.text and not (shown.flaw or now.flaw):
            cause = f"{seen.build.name} was changed elsewhere, so that this would be: {now.text}."
            raise EditConflict(cause, "Nothing was changed. Look again, and choose once more.")


def _dated(contents: Contents, character: Character, entry: LogEntry, *, backdate: bool) -> LogEntry:
    """A later day than the table's becomes the table's. An entry left undated follows the one before it."""
    name, today = character.build.name, contents.date
    if entry.date is None:
        if today is None or not _runs_backwards(character, entry.replace(date=today)):
            return entry.replace(date=today)
        contents.notices.append(
            f"{name}'s log has reached {character.date}, past the table's date, and goes on from there."
        )
    elif _runs_backwards(character, entry):
        if not backdate:
            cause = f"{entry.date} runs backwards: for {name} it is already {character.date}."
            raise ConfirmationNeeded(cause, "Record it all the same?", "backdate")
    elif today is None or entry.date > today:
        contents.set_date(entry.date)
        contents.notices.append(f"The table's date is now {entry.date}, and new entries take it.")
    return entry


def _runs_backwards(character: Character, entry: LogEntry) -> bool:
    *_, last = moments([*character.build.log, entry])
    return last.runs_backwards


def _ask_fan_rules(session: Session, contents: Contents, after: Character, entry: LogEntry) -> None:
    for style in (kind() for kind in STYLES.values()):
        is_its_own = any(advance.kind == entry.kind for advance in style.advances().values())
        if is_its_own and (refusal := style.refusal(after, comrades_of(session, contents, after.build.id))):
            raise MusterError(refusal)


def take_back(session: Session, seen: Character, index: int) -> Character:
    """Take one entry out of a log. Later entries stay, and are flagged if they no longer hold."""
    with session.transaction() as contents:
        character = load_to_change(session, contents, seen.build.id)
        key, stored_keys = ids_of(seen.build.log)[index], ids_of(character.build.log)
        if key not in stored_keys:
            raise EditConflict("That entry was taken back elsewhere.", "Look again.")
        at, log = stored_keys.index(key), character.build.log
        # A twin without an id is known by its place among its like, and would inherit this one's.
        log = tuple(
            each.replace(id=own) if each == log[at] else each for each, own in zip(log, stored_keys, strict=True)
        )
        character = evaluate(without_entry(character.build.replace(log=log), at), character.rules)
        put(contents, [character])
    return character


def parse_date(text: str) -> datetime.date:
    with suppress(ValueError):
        return datetime.datetime.strptime(text.strip(), "%Y-%m-%d").date()
    raise InputError(f"{text[:40]!r} is not a date.", "Give it as year, month and day, such as 3059-01-31.")


def set_table_date(session: Session, day: datetime.date | None) -> None:
    with session.transaction() as contents:
        contents.set_date(day)
