"""Which entries of a log are the results of a scenario, when they were recorded before it was marked as played."""

import datetime
from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.model import log
from muster.character.model.character import Character, Event
from muster.forces.scenario import StoredScenario


class Results(NamedTuple):
    before: Character
    """The character as they went into it."""
    first: Event | None
    """The first of its results in their log."""
    battle: Event | None
    """The entry that records it as fought, whether that names it or not."""


def results_of(character: Character, scenario: StoredScenario, day: datetime.date | None) -> Results:
    """Find a scenario's results: the casualties of its day that came after it was prepared, and in no other battle."""
    history, entries = character.history, character.build.log
    # With neither a length on record nor a day, nothing tells its results from older ones.
    logged = scenario.logged.get(character.build.id, 0 if day else len(entries))
    since = [each for each in history if each.place >= logged and (day is None or each.date >= day)]
    later = [each for each in history if day and each.entry.date and each.date > day]
    results = [each for each in since if _is_a_result(each.entry) and not (later and each.place >= later[0].place)]
    battles = [each for each in results if isinstance(each.entry, log.ScenarioPlayed)]

    first = next(iter(results), None)
    if battle := next((each for each in history if _names(each.entry) == scenario.id), None):
        first = first if battles[:1] == [battle] else battle
    elif battles:
        battle = None if _names(battles[-1].entry) else battles[-1]
        first = first if battles == [battle] else battle

    end = min((each.place for each in (first, *later) if each), default=len(entries))
    before = evaluate(character.build.replace(log=entries[:end]), character.rules)
    before.today = day
    return Results(before, first, battle)


def _names(entry: log.LogEntry) -> str:
    """The id of the scenario that an entry names, if any."""
    return entry.scenario if isinstance(entry, log.ScenarioPlayed) else ""


def _is_a_result(entry: log.LogEntry) -> bool:
    match entry:
        case log.Wounded():
            return entry.lethal > 0 or entry.bruise > 0
        case log.ChangeStatus():
            return entry.status in ("killed", "captured")
    return isinstance(entry, log.ScenarioPlayed | log.LoseMech | log.Injury)
