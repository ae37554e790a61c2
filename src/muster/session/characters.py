"""Loading, saving and binning characters."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, new_id
from muster.character.model.character import Character
from muster.errors import MusterError
from muster.roster import records
from muster.roster.listing import RosterEntry
from muster.roster.store import Contents, revision_of
from muster.rules.book import HouseRules, Rules
from muster.rules.tidy import Mistake, validate
from muster.session.session import Session

Warn = Callable[[str], None]


class EditConflict(MusterError):
    """Someone else changed or removed the character since it was opened."""


def rules_of(session: Session, carried: HouseRules | None, name: str) -> Rules:
    try:
        return session.rules_for(carried)
    except Mistake as mistake:
        error = mistake.within(f"The house rules that {name} carries")
        raise records.BadRecord(error.cause, error.mend) from None


def load(session: Session, contents: Contents, key: str) -> Character:
    record = contents.records("characters").get(key)
    if record is None:
        raise MusterError("That character is no longer in the roster.")
    build = records.build_from(record, contents)
    return evaluate(build, rules_of(session, build.house_rules, build.name))


def load_each(session: Session, contents: Contents, entries: Iterable[RosterEntry], warn: Warn) -> Iterator[Character]:
    """One bad record does not block the others."""
    for entry in entries:
        try:
            character = load(session, contents, entry.id)
        except records.BadRecord as error:
            warn(str(error))
        else:
            if notice := changed_figures(contents, character):
                warn(notice)
            yield character


def changed_figures(contents: Contents, character: Character) -> str:
    stored = contents.records("characters")[character.build.id].get("summary")
    now = records.summary_of(character)
    if not isinstance(stored, dict) or stored.get("figures") in (None, now["figures"]):
        return ""
    labels = {"skills": "Gunnery/Piloting", "mech": "'Mech"}
    changes = [
        f" {label} was {stored.get(key)!r}, and is {now[key]!r}."
        for key, label in labels.items()
        if stored.get(key) != now[key]
    ]
    return f"The rules now give {character.build.name} other figures than when saved.{''.join(changes)}"


def put(contents: Contents, characters: Sequence[Character]) -> None:
    prepared = [records.character_record(character) for character in characters]
    for character, record in zip(characters, prepared, strict=True):
        try:
            validate(Build, record["build"])  # What cannot be read back must never be written.
        except Mistake as mistake:
            raise mistake.within(character.build.name) from None
        records.keep_house_rules(contents, character.rules.house)
    contents.put("characters", prepared)


def save(session: Session, character: Character, revision: int | None) -> int:
    """`revision` is the one that was opened, or None for a new character. Returns the new one."""
    with session.roster.transaction() as contents:
        stored = contents.records("characters").get(character.build.id)
        if stored is not None and stored["build"] == records.character_record(character)["build"]:
            revision = revision_of(stored)  # Confirming twice makes one character.
        if (None if stored is None else revision_of(stored)) != revision:
            what = "purged" if stored is None else "changed"
            cause = f"{character.build.name} was {what} elsewhere after you opened this."
            raise EditConflict(cause, "Nothing was overwritten. Save yours as a copy.")
        put(contents, [character])
        return revision_of(contents.records("characters")[character.build.id])


def change(session: Session, keys: Sequence[str], edit: Callable[[Character], Build]) -> list[Character]:
    """Edits each character as it is stored at this moment: all of them, or none."""
    with session.roster.transaction() as contents:
        before = [load(session, contents, key) for key in keys]
        after = [evaluate(edit(character), character.rules) for character in before]
        put(contents, after)
    return after


def duplicate(session: Session, key: str) -> Character:
    with session.roster.transaction() as contents:
        original = load(session, contents, key)
        copy = evaluate(original.build.but(id=new_id(), name=f"{original.build.name[:190]} (copy)"), original.rules)
        put(contents, [copy])
    return copy
