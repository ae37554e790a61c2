"""Which stored scenario a battle's record is of, and the scenarios that come in files."""

from collections.abc import Set
from contextlib import suppress

from muster.errors import MusterError
from muster.forces.scenario import StoredScenario
from muster.roster.listing import force_entry, scenario_entries
from muster.roster.records import BadRecord, Contents, Stored
from muster.session.intake.batch import Batch


def scenario_of(contents: Contents, record: str, pilots: Set[str], named: str = "") -> StoredScenario | None:
    """Find the scenario of the battle's record that has this id and these stored pilots, unless the user `named` it.

    Some of them must be on each side. It is the one that they fit best, and of equals the one that is due.
    """
    scenarios = []
    for entry in scenario_entries(contents):
        with suppress(BadRecord):
            scenarios.append(contents.scenarios.load(entry.id))
    scenarios = [each for each in scenarios if each.force_ids]
    if taken := [each for each in scenarios if each.played and record in each.played.records]:
        return taken[0]

    def sides(scenario: StoredScenario) -> list[set[str]]:
        if scenario.played:
            return [set(force.pilot_ids()) for force in scenario.played.forces]
        stored = contents.forces.raw
        return [set(force_entry(stored[key]).seats) if key in stored else set() for key in scenario.force_ids]

    def misfits(scenario: StoredScenario) -> int:
        return len(set(pilots).difference(*sides(scenario)))

    if named:
        scenario = contents.scenarios.load(named)
        if misfits(scenario) == len(pilots):
            raise MusterError(f"Nobody in this battle is in the forces of {scenario.name}.", "Nothing was imported.")
        return scenario
    played = [(each, each.played) for each in reversed(scenarios) if each.played]
    in_turn = [
        *(each for each, night in played if night.date == contents.date and not night.records),
        *(each for each in scenarios if not each.played),
        *(each for each, night in played if not night.records),
    ]
    return min((each for each in in_turn if all(pilots & side for side in sides(each))), key=misfits, default=None)


class ScenarioBatch(Batch[StoredScenario]):
    def merge(self, there: Stored, arrival: Stored) -> None:
        """The scenario stays as it is here, unless only the other copy knows how it went."""
        super().merge(there, arrival)
        ours, theirs = self.records[there["id"]], arrival["scenario"]
        if news := {key: theirs[key] for key in ("played", "winner") if key in theirs and key not in ours["scenario"]}:
            self.write(ours | {"scenario": ours["scenario"] | news})
            self.report.append("  It is now played, as in the file.")
