"""Adding an entry to a career log, taking one back or putting it back, and what the points earned could buy."""

from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import all_boxes
from muster.character.engine.replay import edge_price, improvement_price
from muster.character.engine.set_figures import would_change
from muster.character.log_merging import with_log
from muster.character.model import log
from muster.character.model.build import Build
from muster.character.model.character import Character, Event
from muster.character.model.log import LONGEST_LOG, LogEntry, place_for
from muster.character.model.problems import Code
from muster.errors import MusterError


class EntryRefused(MusterError):
    """A log entry cannot be added. `reason` is the cause, without the character's name."""

    def __init__(self, character: Character, reason: str, hint: str) -> None:
        self.reason = reason[0].upper() + reason[1:]
        super().__init__(f"{character.build.name}: {self.reason}", hint)


def with_entry(character: Character, entry: LogEntry) -> Character:
    """Put an entry in at its date. Raises `EntryRefused` if it would not hold, or if a later one then would not."""
    entries = character.build.log
    if len(entries) >= LONGEST_LOG:
        hint = "Export the character, sum up old entries in the file, and import it with --on-conflict replace."
        raise EntryRefused(character, f"The log is at its limit of {LONGEST_LOG:,} entries.", hint)
    place = place_for(entries, entry)
    after = evaluate(with_log(character.build, (*entries[:place], entry, *entries[place:])), character.rules)
    had_flaws = {event.place + (event.place >= place) for event in character.history if event.flaw}
    for event in after.history:
        if event.flaw and event.place not in had_flaws:
            later = "" if event.place == place else f"Then the entry of {event.date} ({event.text}) would not hold: "
            raise EntryRefused(character, later + event.flaw, "Nothing was changed.")
    if isinstance(entry, log.Wounded) and after.wounds.boxes > max(all_boxes(after), character.wounds.boxes):
        cause = f"With the wounds that came later, that is {after.wounds.boxes} boxes, of {all_boxes(after)}."
        raise EntryRefused(character, cause, "Nothing was changed. Record any healing in between first.")
    for problem in after.problems:
        if problem.code == Code.NAME_BANNED and problem not in character.problems:
            raise EntryRefused(character, problem.cause, problem.hint)
    return after


def with_battle_completed(character: Character, earlier: Event, entry: log.ScenarioPlayed) -> Character:
    """Put whatever `entry` gives into the earlier entry for the same battle, so that the battle counts once."""
    given = entry.model_dump(exclude_unset=True, exclude={"id", "date"})
    completed = earlier.entry.replace(**{key: value for key, value in given.items() if value != ""})
    is_new = completed.model_dump() != earlier.entry.model_dump()
    return with_entry_replaced(character, earlier, completed) if is_new else character


def with_entry_replaced(character: Character, old: Event, entry: LogEntry) -> Character:
    entries = character.build.log
    build = character.build.replace(log=(*entries[: old.place], entry, *entries[old.place + 1 :]))
    return evaluate(build, character.rules)


def with_entry_before(character: Character, later: Event, entry: LogEntry) -> Character:
    """Put an entry in just before another, on its day."""
    entries, entry = character.build.log, entry.replace(date=later.entry.date)
    return evaluate(
        with_log(character.build, (*entries[: later.place], entry, *entries[later.place :])), character.rules
    )


def as_found_by(character: Character, entry: LogEntry) -> Character:
    """The character as they were on the day of a new entry."""
    entries = character.build.log
    place = place_for(entries, entry)
    return (
        character if place == len(entries) else evaluate(character.build.replace(log=entries[:place]), character.rules)
    )


def possible_wounds(character: Character, entry: log.Wounded) -> log.Wounded:
    """Cut wounds down to what the condition monitor allows: only marked boxes heal, and only free ones are marked."""
    lethal, bruise = max(entry.lethal, -character.wounds.lethal), max(entry.bruise, -character.wounds.bruise)
    free = max(0, all_boxes(character) - character.wounds.boxes - min(0, lethal) - min(0, bruise))
    lethal = min(lethal, free)
    return entry.replace(lethal=lethal, bruise=min(bruise, free - max(0, lethal)))


def says_nothing(character: Character, entry: LogEntry) -> bool:
    """Whether an entry would leave the character just as it finds them."""
    match entry:
        case log.Award():
            return not (entry.skill_points or entry.adventure_points)
        case log.Study():
            return not entry.skill_points
        case log.SetFigures():
            return not would_change(character, entry)
        case log.Cbills():
            return not entry.amount
        case log.Wounded():
            return not (entry.lethal or entry.bruise)
        case log.Recovery():
            return not (character.injuries or character.wounds.boxes)
        case log.Promote():
            return entry.rank == character.rank
        case log.ChangeStatus():
            return entry.status == character.status
        case log.ChangeMech():
            return entry.design == character.mech and not entry.roll
        case log.Transfer():
            return not (entry.regiment or character.posting.regiment) or not entry.changes_from(character.posting)
    return False


def with_taken_back(build: Build, place: int, taken_back: bool) -> Build:
    """Take back the entry at this place in the log, or put it back."""
    entry = build.log[place]
    entry = entry.replace(taken_back=taken_back, put_back=entry.put_back + (not taken_back))
    return build.replace(log=(*build.log[:place], entry, *build.log[place + 1 :]))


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
