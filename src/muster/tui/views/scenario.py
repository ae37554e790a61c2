"""A scenario as the gamemaster reads it."""

from muster.sheet.scenario import ScenarioSheet
from muster.text import capitalised, dotted, joined
from muster.tui.kit.text import HEADING, MUTED, Columns, TableColumn, TextLine, bulleted, labelled, stacked, styled

_SIDE = Columns(
    TableColumn("Side"), TableColumn("Units", 5, True), TableColumn("BV", 7, True), TableColumn("Init.", 5, True)
)


def briefing(night: ScenarioSheet, width: int) -> list[TextLine]:
    head = [styled(night.about, "bold"), styled(capitalised(dotted(*night.facts)), MUTED)]
    sides = [line.stylize(MUTED) for line in _SIDE.headings(width) if night.sides]
    for side, force in night.sides.items():
        figures = map(str, (force.units, force.battle_value, night.initiative[side]))
        sides += _SIDE.row([labelled(side, force.name), *figures], width)
    words = {"Situation": night.situation, "Your notes": night.notes}
    special = [f"{side}: {line}" for side in night.sides for line in night.rules_of(side)]
    sections = {
        "Cast": [joined(dotted(each.full_name, each.trade, each.fate), each.notes, by=". ") for each in night.cast],
        "The party": [dotted(each.full_name, each.trade) for each in night.party],
        "Victory": night.victory,
        "Set-up": night.setup,
        "Mapsheets": night.mapsheets,
        "Special rules": [*night.conditions, *special],
        "In every scenario": night.general_rules,
        "When it was rolled": night.remarks,
    }
    return stacked(
        [
            [line for line in head if line],
            sides,
            *([styled(title, HEADING), styled(text)] for title, text in words.items() if text),
            *([styled(title, HEADING), *bulleted(lines, width)] for title, lines in sections.items() if lines),
        ]
    )
