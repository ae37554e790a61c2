"""The Field Manual's Selecting Mapsheets."""

from math import ceil

from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.models import ScenarioType
from muster.rules.schema import Terrain


def roll_mapsheets(units: int, rule: ScenarioType, terrain: Terrain | None, rules: Rules, dice: Dice) -> list[str]:
    """Players own one of each, so a repeat is rolled again for as long as the tables have another."""
    tables = rules.tables.mapsheets
    count = ceil(units / tables.mechs_per_sheet)
    count = (ceil(count / 2) if rule.half_the_sheets else count) + rule.extra_sheets
    table = tables.terrain[terrain] if terrain else [sheet for each in tables.random for sheet in each]
    suitable = [sheet for sheet in table if not sheet.startswith(rule.avoid)] or table
    sheets: list[str] = []
    while len(sheets) < count:
        sheets += dice.shuffled(dict.fromkeys(suitable, 1.0))
    return sheets[:count]
