"""Which stored scenario a battle's record is of."""

from collections.abc import Set

from muster.character.model.log import ScenarioPlayed
from muster.roster.listing import force_entry, scenario_entries
from muster.roster.records import Contents


def battle_among(contents: Contents, pilots: Set[str], likeliest: str = "") -> ScenarioPlayed:
    """The log entry for a battle between these stored pilots.

    It names a scenario that has some of them on each side: the first that is not played, or else today's last.
    """

    def meets(forces: tuple[str, ...]) -> bool:
        stored = contents.forces.raw
        return bool(forces) and all(key in stored and pilots & set(force_entry(stored[key]).seats) for key in forces)

    fitting = [contents.scenarios.load(each.id) for each in scenario_entries(contents) if meets(each.force_ids)]
    candidates = [
        *(each for each in fitting if each.id == likeliest),
        *(each for each in fitting if not each.played),
        *(each for each in reversed(fitting) if each.played and each.played.date == contents.date),
    ]
    return candidates[0].log_entry() if candidates else ScenarioPlayed(kind="scenario")
