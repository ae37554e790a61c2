"""A scenario as the gamemaster reads it."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from muster.forces.order import describe_battle_value
from muster.forces.scenario import MIXED, NIGHT, Scenario
from muster.tui.shell.look import HEADING, MUTED, WARNING, bullets


def briefing(scenario: Scenario) -> RenderableType:
    sides = Table(box=None, expand=True, pad_edge=False, header_style=MUTED)
    sides.add_column("Side", ratio=1, no_wrap=True)
    for heading in ("Units", "BV", "Init."):
        sides.add_column(heading, justify="right")
    for side, order in scenario.sides.items():
        figures = (order.strength, describe_battle_value(order.everyone()), scenario.initiative(side))
        sides.add_row(Text.assemble((f"{side} ", MUTED), order.force.name), *map(str, figures))
    parts: list[RenderableType] = [Text(scenario.rule.about, "bold"), "", sides]
    initiatives = {side: scenario.initiative(side) for side in scenario.sides}
    sections = {
        f"Mapsheets: {scenario.terrain or MIXED}": scenario.mapsheets,
        "Night": [NIGHT] if scenario.night else [],
        "Set-up": scenario.rule.setup,
        "Victory": scenario.rule.victory,
        **{f"{side}'s Initiative": [*each.reasons, *each.besides] for side, each in initiatives.items()},
    }
    for heading, lines in sections.items():
        if lines:
            parts += ["", Text(heading, HEADING), bullets(lines)]
    return Group(*parts, "", *(Text(f"! {remark}", WARNING) for remark in scenario.remarks))
