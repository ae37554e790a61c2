"""Which entries of a career log are the results of a scenario."""

import datetime
from itertools import takewhile
from typing import NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.model import log
from muster.character.model.character import Character, Event
from muster.forces.scenario import Aftermath, StoredScenario


class Results(NamedTuple):
    entries_before: int
    """How much of the log came before it."""
    first: Event | None
    """The first of its results in their log."""
    battle: Event | None
    """The entry that records it as fought, whether that names it yet or not."""


def results_of(character: Character, scenario: StoredScenario, day: datetime.date | None) -> Results:
    """Find the results that were recorded before a scenario was marked as played.

    They are those of its day that came after it was prepared, and after no other battle.
    """
    later = [each.place for each in character.history if day and each.entry.date and each.date > day]
    end = min(later, default=len(character.build.log))
    # With neither a length on record nor a day, nothing tells its results from older ones.
    start = scenario.logged.get(character.build.id, 0 if day else end)
    recent = [each for each in character.history if start <= each.place < end and each.date >= (day or each.date)]
    battles = [each for each in recent if isinstance(each.entry, log.ScenarioPlayed)]

    battle = entry_naming(character, scenario.id)
    if battle is None and scenario.type and battles and not _scenario_id(battles[-1]):
        battle = battles[-1]
    own = [battle] if battle else []
    if all(each is battle for each in battles):
        own += filter(_is_a_casualty, recent)
    first = min(own, key=lambda each: each.place, default=None)

    return Results(min(end, first.place) if first else end, first, battle)


def as_they_went_in(character: Character, scenario: StoredScenario, day: datetime.date | None) -> Character:
    """The character without a scenario's results, or anything later."""
    entries = character.build.log[: results_of(character, scenario, day).entries_before]
    before = evaluate(character.build.replace(log=entries), character.rules)
    before.today = day
    return before


def entry_naming(character: Character, scenario: str) -> Event | None:
    return next((each for each in character.history if _scenario_id(each) == scenario), None)


def aftermath_of(character: Character, scenario: str) -> Aftermath | None:
    """The entry that names a scenario, and the casualties that follow it on that day."""
    battle = entry_naming(character, scenario)
    if not (battle and isinstance(battle.entry, log.ScenarioPlayed)):
        return None
    after = (each for each in character.history if each.place > battle.place)
    own = takewhile(lambda each: each.date == battle.date and not isinstance(each.entry, log.ScenarioPlayed), after)
    return Aftermath(battle.entry, list(filter(_is_a_casualty, own)))


def _scenario_id(event: Event) -> str:
    return event.entry.scenario if isinstance(event.entry, log.ScenarioPlayed) else ""


def _is_a_casualty(event: Event) -> bool:
    match event.entry:
        case log.Wounded(lethal=lethal, bruise=bruise):
            return lethal > 0 or bruise > 0
        case log.ChangeStatus(status=status):
            return status in ("killed", "captured")
    return isinstance(event.entry, log.LoseMech | log.Injury)
