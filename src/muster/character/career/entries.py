"""Adding an entry to a log, and taking one back."""

from muster.character.career.dates import end_of, moments
from muster.character.career.merging import ids_of
from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import LONGEST_LOG, LogEntry, MonthsPass, YearsOfService
from muster.character.model.problems import Code
from muster.errors import MusterError


class EntryRefused(MusterError):
    """`reason` is the cause, without the character's name."""

    def __init__(self, character: Character, reason: str, mend: str) -> None:
        self.reason = reason[0].upper() + reason[1:]
        super().__init__(f"{character.build.name}: {self.reason}", mend)


def with_entry(character: Character, entry: LogEntry) -> Character:
    """Raises `EntryRefused` if the entry would not hold."""
    build = character.build
    if len(build.log) >= LONGEST_LOG:
        raise EntryRefused(character, f"The log is at its limit of {LONGEST_LOG:,} entries.", "Take some back.")
    after = evaluate(build.but(log=(*build.log, entry)), character.rules)
    if flaw := after.history[-1].flaw:
        raise EntryRefused(character, flaw, "Nothing was changed.")
    for problem in after.problems:
        if problem.code == Code.NAME_BANNED and problem not in character.problems:
            raise EntryRefused(character, problem.cause, problem.mend)
    return after


def without_entry(build: Build, index: int) -> Build:
    """If it passed months, the entries dated by the day that those led to move back. Any dated otherwise stay."""
    log = build.log
    kept = [*log[:index], *log[index + 1 :]]
    if not isinstance(log[index], MonthsPass | YearsOfService):
        return build.but(log=tuple(kept))
    times, ids = list(moments(log)), ids_of(log)
    day = times[index].day
    for at in range(index + 1, len(log)):
        entry = log[at]
        if times[at].runs_backwards:
            continue
        if times[at].day != times[at - 1].reached:
            break
        if entry.date:
            kept[at - 1] = entry.but(id=ids[at], date=day)
        day = end_of(entry, day)
    return build.but(log=tuple(kept))
