"""A scenario as the gamemaster reads it."""

from muster.sheet.scenario import ScenarioSheet
from muster.text import capitalised, dotted, joined
from muster.tui.kit.text import HEADING, MUTED, Columns, TableColumn, TextLine, bulleted, labelled, stacked, styled

_SIDE = Columns(
    TableColumn("Side"), TableColumn("Units", 5, True), TableColumn("BV", 7, True), TableColumn("Init.", 5, True)
)


def briefing(scenario: ScenarioSheet, width: int) -> list[TextLine]:
    head = [styled(scenario.about, "bold"), styled(capitalised(dotted(*scenario.facts)), MUTED)]
    sides = [line.stylize(MUTED) for line in _SIDE.headings(width) if scenario.sides]
    for side, force in scenario.sides.items():
        figures = map(str, (force.units, force.battle_value, scenario.initiative[side]))
        sides += _SIDE.row([labelled(side, force.name), *figures], width)
    words = {"Situation": scenario.situation, "Your notes": scenario.notes}
    special = [f"{side}: {line}" for side in scenario.sides for line in scenario.rules_of(side)]
    sections = {
        "Results": scenario.result_lines(scenario.pilots),
        "Cast": [joined(dotted(each.full_name, each.trade, each.fate), each.notes, by=". ") for each in scenario.cast],
        "The party": [dotted(each.full_name, each.trade) for each in scenario.party],
        "Victory": scenario.victory,
        "Set-up": scenario.setup,
        "Mapsheets": scenario.mapsheets,
        "Special rules": [*scenario.conditions, *special],
        "In every scenario": scenario.general_rules,
        "When it was rolled": scenario.remarks,
    }
    return stacked(
        [
            [line for line in head if line],
            sides,
            *([styled(title, HEADING), styled(text)] for title, text in words.items() if text),
            *([styled(title, HEADING), *bulleted(lines, width)] for title, lines in sections.items() if lines),
        ]
    )
