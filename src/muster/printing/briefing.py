"""A scenario's briefing page."""

from collections import Counter

from muster.character.figures import full_name
from muster.forces.force import tonnage
from muster.forces.initiative import battle_rules, initiative
from muster.forces.scenario import Scenario
from muster.printing.document import Document
from muster.printing.flow import Field, Section, Table, bullets
from muster.printing.masthead import print_pages
from muster.printing.pen import BODY, STRONG
from muster.rules.describe import signed


def print_briefing(document: Document, scenario: Scenario) -> None:
    pen, width, rule = document.pen, document.body.width, scenario.rule
    sides = {"Attacker": scenario.attacker, "Defender": scenario.defender}
    table = Table(pen, width, [Field("", 1, STRONG), *(Field(role, 2.5, BODY) for role in sides)], 16)
    facts = {
        "Force": [side.force.name for side in sides.values()],
        "Commander": [full_name(side.commander) if side.commander else "Vacant" for side in sides.values()],
        "Regiment": [side.force.regiment or "None" for side in sides.values()],
        "Strength": [f"{len(side.everyone())} 'Mechs, {tonnage(side.everyone()):,} tons" for side in sides.values()],
        "Quality": [f"{side.force.experience}, rating {side.force.equipment_rating}" for side in sides.values()],
        "Initiative": [
            ", ".join(
                f"{signed(initiative(side, scenario.terrain, night=night).bonus)} {time}"
                for time, night in (("by day", False), ("at night", True))
            )
            for side in sides.values()
        ],
    }
    sheets = [f"{name} × {count}" if count > 1 else name for name, count in Counter(scenario.mapsheets).items()]
    pairs = Table(pen, width, [Field("", 1, BODY)] * 2)
    specials = [f"{role}: {line}" for role, side in sides.items() for line in battle_rules(side)] + scenario.remarks
    sections = [
        Section("Forces", [table.row(label, *cells) for label, cells in facts.items()], labels=table.labels()),
        Section(
            "Mapsheets",
            [pairs.row(*sheets[start : start + 2]) for start in range(0, len(sheets), 2)],
            f"{len(scenario.mapsheets)} · {scenario.terrain or 'mixed'} terrain",
        ),
        Section("Set-up", bullets(pen, rule.setup, width, BODY)),
        Section("Victory", bullets(pen, rule.victory, width, BODY)),
        Section("Special rules", bullets(pen, specials, width, BODY)),
        Section("In every scenario", bullets(pen, scenario.attacker.rules.tables.mapsheets.general, width, BODY)),
    ]
    document.bookmark(f"{scenario.type}: briefing")
    subtitle = f"{rule.about}  ·  seed {scenario.seed}"
    print_pages(document, "Briefing", scenario.type, subtitle, [section for section in sections if section.rows])
