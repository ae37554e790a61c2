"""The scenario types in short plain words."""

from collections.abc import Iterable, Mapping

from muster.rules.book import Rules
from muster.rules.schema.generation import ScenarioType
from muster.text import counted, joined, listed

_FACES = 6
BY_THE_BOOK = {"kills": "as many units as it began with", "crippled": "a leg or the gyro lost"}


def filled_in(lines: Iterable[str], values: Mapping[str, str]) -> list[str]:
    """Fill the gaps in victory conditions. `str.format` would trip over any other brace in house rules."""
    return [line.replace("{kills}", values["kills"]).replace("{crippled}", values["crippled"]) for line in lines]


def scenario_lines(scenario: ScenarioType, rules: Rules) -> list[str]:
    return [
        _forces(scenario),
        _experience(scenario),
        _mapsheets(scenario, rules),
        *(f"Set-up: {line}" for line in scenario.setup),
        *(f"Victory: {line}" for line in filled_in(scenario.victory, BY_THE_BOOK)),
    ]


def every_scenario_lines(rules: Rules) -> list[str]:
    """The table of types, and the rules that they share."""
    names = list(rules.scenarios.offered)
    table = f"Choose one: {listed(names)}." if names else "The house rules ban them all."
    if len(names) == _FACES:
        table = f"Choose one, or roll 1D6: {', '.join(f'{face} {name}' for face, name in enumerate(names, 1))}."
    return [table, *rules.tables.mapsheets.general]


def _forces(scenario: ScenarioType) -> str:
    if scenario.attacker_size == scenario.defender_size:
        return "Forces: equal in size."
    return f"Forces: {counted(scenario.attacker_size, 'attacker')} to {counted(scenario.defender_size, 'defender')}."


def _experience(scenario: ScenarioType) -> str:
    if scenario.defender_experience:
        return f"Experience: the defender is {counted(scenario.defender_experience, 'level')} above the attacker."
    return "Experience: usually the same on both sides."


def _mapsheets(scenario: ScenarioType, rules: Rules) -> str:
    count = joined(
        f"one for every {counted(rules.tables.mapsheets.mechs_per_sheet, 'unit')} in play",
        scenario.half_the_sheets and "then halved (round up)",
        scenario.extra_sheets and f"and {scenario.extra_sheets} more",
    )
    avoid = f" Avoid {listed(scenario.avoid, 'and')}." if scenario.avoid else ""
    return f"Mapsheets: {count}.{avoid}"
