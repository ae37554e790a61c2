"""Adding to career logs, and taking entries back."""

from collections.abc import Sequence

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import LONGEST_LOG, LogEntry
from muster.errors import MusterError
from muster.session.characters import change
from muster.session.session import Session


def with_entry(character: Character, entry: LogEntry) -> Character:
    """Raises `MusterError` if the entry would not hold. One with no date gets the character's present day."""
    build = character.build
    if len(build.log) >= LONGEST_LOG:
        raise MusterError(f"{build.name}'s log is at its limit of {LONGEST_LOG:,} entries.", "Take some back.")
    after = evaluate(build.but(log=(*build.log, entry.but(date=entry.date or character.date))), character.rules)
    if flaw := after.history[-1].flaw:
        raise MusterError(f"{build.name}: {flaw[0].upper()}{flaw[1:]}", "Nothing was changed.")
    for problem in after.problems:
        if problem.code == "name.banned" and problem not in character.problems:
            raise MusterError(f"{build.name}: {problem.cause}", problem.mend)
    return after


def record(session: Session, keys: Sequence[str], entry: LogEntry) -> list[Character]:
    return change(session, keys, lambda character: with_entry(character, entry).build)


def take_back(session: Session, seen: Character, index: int) -> Character:
    def without(character: Character) -> Build:
        log = character.build.log
        if log[: index + 1] != seen.build.log[: index + 1]:
            raise MusterError("The log was changed elsewhere.", "Look again, and choose the entry once more.")
        return character.build.but(log=log[:index] + log[index + 1 :])

    return change(session, [seen.build.id], without)[0]
