"""Loading characters, and every way of changing one but by the career log."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem
from muster.character.model.record import new_id
from muster.errors import FieldError, MusterError
from muster.files import read_bytes
from muster.roster import records
from muster.roster.listing import RosterEntry
from muster.roster.portraits import keep_portraits, make_portrait
from muster.roster.records import BadRecord, Contents, EditConflict, Stored, is_binned, revision_of
from muster.rules.book import HouseRules, Rules
from muster.rules.house import built_in_with_designs_of, rules_with
from muster.rules.schema.base import LONGEST_NAME
from muster.search import plain
from muster.session.merging import merge_edits
from muster.session.remarks import describe_edition
from muster.session.session import Session


@contextmanager
def _carried_by(name: str) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        raise BadRecord(error.within(f"The house rules that {name} carries").cause, error.hint) from None


def rules_of(session: Session, carried: HouseRules | None, name: str) -> Rules:
    with _carried_by(name):
        return session.rules_for(carried)


def stored_rules(session: Session, carried: HouseRules | None, name: str) -> Rules:
    """The rules of something in the roster. To what carries none, --rules lends only the machines that it adds."""
    return rules_of(session, carried, name) if carried else built_in_with_designs_of(session.given_rules)


def _by_own_rules(session: Session, build: Build) -> Character:
    """Evaluate a stored character by the rules that they carry, or by a new edition that has all they need."""
    if session.has_edition_of(build.house_rules):
        renewed = evaluate(build, session.given_rules)
        if not unreadable(renewed):
            return renewed
    with _carried_by(build.name):
        return evaluate(build, rules_with(build.house_rules))


def load(session: Session, contents: Contents, key: str) -> Character:
    """Load a character to look at, from the bin too."""
    return evaluate_stored(session, contents.characters.load(key), contents.date)


def evaluate_stored(session: Session, build: Build, today: datetime.date | None) -> Character:
    """Evaluate a stored build to look at."""
    if build.house_rules is None:
        character = evaluate(build, stored_rules(session, None, build.name))
    else:
        character = _by_own_rules(session, build)
    character.today = today
    return character


def _refuse_binned(contents: Contents, key: str) -> None:
    if contents.characters.is_binned(key):
        name = contents.characters.name_in(contents.characters.raw[key])
        raise EditConflict(f"{name} has been moved to the bin.", "Nothing was changed. Restore them first.")


def load_present(session: Session, contents: Contents, key: str) -> Character:
    _refuse_binned(contents, key)
    return load(session, contents, key)


def load_to_change(session: Session, contents: Contents, key: str) -> Character:
    """Load a character under the rules that they will be stored with."""
    _refuse_binned(contents, key)
    character = _by_own_rules(session, contents.characters.load(key))
    if session.has_edition_of(character.build.house_rules) and character.rules is not session.given_rules:
        problem, *_ = unreadable(evaluate(character.build, session.given_rules))
        contents.notices.append(f"{character.build.name} keeps the old edition of the house rules. {problem.cause}")
    return character


def load_each(session: Session, contents: Contents, entries: Iterable[RosterEntry]) -> Iterator[Character]:
    """Load each character in turn. One bad record does not block the others."""
    for entry in entries:
        try:
            character = load(session, contents, entry.id)
        except records.BadRecord as error:
            session.warn(str(error))
        else:
            if notice := changed_figures(contents, character):
                session.warn(notice)
            yield character


def fetch(session: Session, key: str) -> Character:
    return fetch_all(session, [key])[0]


def fetch_to_change(session: Session, key: str) -> Character:
    character = load_to_change(session, contents := session.roster.read(), key)
    character.today = contents.date
    return character


def fetch_all(session: Session, keys: Iterable[str]) -> list[Character]:
    """Load characters as they are stored at this moment."""
    contents = session.roster.read()
    return [load_present(session, contents, key) for key in keys]


def unreadable(character: Character) -> list[Problem]:
    """The problems that would stop a character's file from being imported. Any other rule may be broken."""
    codes = (Code.NAME_UNKNOWN, Code.NAME_MISSING, Code.CREATION_FIGURE)
    return [problem for problem in character.problems if problem.code in codes]


def changed_figures(contents: Contents, character: Character) -> str:
    stored = contents.characters.raw[character.build.id].get("summary")
    if not isinstance(stored, dict) or stored.get("figures") in (None, records.checksum_of(character)):
        return ""
    now = records.summary_of(character)
    labels = {"skills": "Gunnery/Piloting", "mech": "Machine"}
    changes = [
        f" {label} was {stored.get(key)!r}, and is {now[key]!r}."
        for key, label in labels.items()
        if stored.get(key) != now[key]
    ]
    return f"The rules now give {character.build.name} other figures than when saved.{''.join(changes)}"


def put(contents: Contents, characters: Sequence[Character]) -> None:
    """Store characters. A record that would not change keeps its revision."""
    changed = []
    for character in characters:
        character.today = contents.date
        record = records.character_record(character)
        stored: Stored = contents.characters.raw.get(character.build.id) or {}
        if any(stored.get(key) != value for key, value in record.items()):
            _tell_of_edition(contents, stored, character)
            contents.keep_house_rules(character.rules.house)
            changed.append(record)
    contents.characters.put_records(changed)


def _tell_of_edition(contents: Contents, stored: Stored, character: Character) -> None:
    house = character.rules.house
    old = contents.characters.read(stored).house_rules if stored and house else None
    if house and old and old.hash != house.hash:
        changes = describe_edition(old.rules, house.rules)
        contents.notices.append(f"{character.build.name} takes on the new edition of {house.name}: {changes}.")


def edited(stored: Character, seen: Build, wanted: Build) -> Character:
    """The stored character, with what the user changed between `seen` and `wanted`."""
    after = evaluate(merge_edits(seen, wanted, stored.build), stored.rules)
    refuse_unreadable(after, stored.problems)
    return after


def refuse_unreadable(character: Character, had_already: Sequence[Problem] = ()) -> None:
    for problem in unreadable(character):
        if problem not in had_already:
            raise MusterError(problem.cause, f"{problem.hint} Nothing was changed.")


def edit(session: Session, seen: Character, build: Build) -> Character:
    """Stores what differs between `seen` and `build`, beside whatever was changed elsewhere meanwhile."""
    with session.transaction() as contents:
        character = edited(load_to_change(session, contents, seen.build.id), seen.build, build)
        put(contents, [character])
    return character


def save(session: Session, character: Character, revision: int | None, opened: Build | None = None) -> int:
    """Store a character, and return the new revision. `revision` is the one that was opened, or None for a new one.

    Given the build as it was `opened`, changes made elsewhere since are kept if they do not clash.
    """
    build = character.build
    with session.transaction() as contents:
        stored = contents.characters.raw.get(build.id)
        if stored is None and revision is not None:
            raise _overtaken(build, "purged")
        if stored is None:
            refuse_unreadable(character)
        else:
            if is_binned(stored):
                raise _overtaken(build, "moved to the bin")
            current = load_to_change(session, contents, build.id)
            is_saved_already = stored["build"] == records.character_record(character)["build"]
            if opened is not None:
                character = edited(current, opened, build)
            elif is_saved_already or revision_of(stored) == revision:
                character = evaluate(build, current.rules)
            else:
                raise _overtaken(build, "changed")
        put(contents, [character])
        return contents.characters.revision(build.id)


def _overtaken(build: Build, what: str) -> EditConflict:
    cause = f"{build.name} was {what} elsewhere after you opened this."
    return EditConflict(cause, "Nothing was overwritten. Save yours as a copy.")


def retag(session: Session, keys: Sequence[str], add: Sequence[str], remove: Sequence[str] = ()) -> list[Character]:
    def retagged(character: Character) -> Character:
        kept = [tag for tag in character.build.tags if tag not in remove]
        return evaluate(character.build.replace(tags=distinct_tags([*kept, *add])), character.rules)

    with session.transaction() as contents:
        characters = [retagged(load_to_change(session, contents, key)) for key in keys]
        put(contents, characters)
    return characters


def distinct_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Drop repeated tags. Selections forgive case and accents, so "Guards" and "guards" are one tag."""
    first: dict[str, str] = {}
    for tag in tags:
        first.setdefault(plain(tag), tag)
    return tuple(first.values())


def duplicate(session: Session, keys: Iterable[str]) -> list[Character]:
    copies = []
    with session.transaction() as contents:
        for key in keys:
            original = load_to_change(session, contents, key)
            name = original.build.name[: LONGEST_NAME - len(" (copy)")] + " (copy)"
            copies.append(evaluate(original.build.as_another(new_id()).replace(name=name), original.rules))
        put(contents, copies)
    return copies


def keep_picture(session: Session, path: Path) -> str:
    """Returns the name for a build's `portrait`."""
    name, portrait = make_portrait(read_bytes(path), str(path))
    keep_portraits(session.home, {name: portrait})
    return name
