"""Adding an entry to a career log, taking one back, and what the points earned could buy."""

from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.engine.replay import edge_price, improvement_price
from muster.character.log_merging import ids_of
from muster.character.model import log
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import LONGEST_LOG, LogEntry, MonthsPass, YearsOfService, end_of, moments
from muster.character.model.problems import Code
from muster.errors import MusterError


class EntryRefused(MusterError):
    """A log entry cannot be added. `reason` is the cause, without the character's name."""

    def __init__(self, character: Character, reason: str, hint: str) -> None:
        self.reason = reason[0].upper() + reason[1:]
        super().__init__(f"{character.build.name}: {self.reason}", hint)


def with_entry(character: Character, entry: LogEntry) -> Character:
    """Raises `EntryRefused` if the entry would not hold."""
    build = character.build
    if len(build.log) >= LONGEST_LOG:
        raise EntryRefused(character, f"The log is at its limit of {LONGEST_LOG:,} entries.", "Take some back.")
    after = evaluate(build.replace(log=(*build.log, entry)), character.rules)
    if flaw := after.history[-1].flaw:
        raise EntryRefused(character, flaw, "Nothing was changed.")
    for problem in after.problems:
        if problem.code == Code.NAME_BANNED and problem not in character.problems:
            raise EntryRefused(character, problem.cause, problem.hint)
    return after


def without_entry(build: Build, index: int) -> Build:
    """Take one entry out of the log.

    If it passed months, the entries dated by the day that those led to move back. Any dated otherwise stay.
    """
    log = build.log
    kept = [*log[:index], *log[index + 1 :]]
    if not isinstance(log[index], MonthsPass | YearsOfService):
        return build.replace(log=tuple(kept))
    times, ids = list(moments(log)), ids_of(log)
    day = times[index].day
    for at in range(index + 1, len(log)):
        entry = log[at]
        if times[at].runs_backwards:
            continue
        if times[at].day != times[at - 1].reached:
            break
        if entry.date:
            kept[at - 1] = entry.replace(id=ids[at], date=day)
        day = end_of(entry, day)
    return build.replace(log=tuple(kept))


class Advance(NamedTuple):
    label: str
    price: str
    about: str
    entry: log.LogEntry
    reason: str
    """Why it cannot be had yet; empty if it can."""


def advances(character: Character) -> list[Advance]:
    """The next level of each skill on record, the next point of Edge, and the Kensai Kami."""

    def offer(label: str, price: str, about: str, entry: log.LogEntry) -> Advance:
        return Advance(label, price, about, entry, refusal(character, entry))

    found = []
    for skill in character.skills_on_record:
        level, held = character.level(skill) + 1, character.skill_points.get(skill, 0)
        skill_points, adventure_points = improvement_price(character, skill, level)
        price = f"{held}/{skill_points} SP, {adventure_points} AP"
        about = f"Level {level} takes {skill_points} Skill Points in it, and {adventure_points} AP."
        found.append(offer(f"{skill} {level}", price, about, log.Improve(kind="improve", skill=skill)))
    edge = log.RaiseEdge(kind="edge")
    found.append(offer(f"Edge {character.edge + 1}", f"{edge_price(character)} AP", "One more reroll.", edge))
    kensai = character.rules.kensai_kami
    if character.faction.has_kensai_kami and not (character.kensai_kami or kensai.disabled):
        found.append(offer(f"Attend the {kensai.name}", "", kensai.about, log.AttendKensaiKami(kind="kensai-kami")))
    return found


def refusal(character: Character, entry: log.LogEntry) -> str:
    try:
        with_entry(character, entry)
    except EntryRefused as refused:
        return refused.reason
    return ""
