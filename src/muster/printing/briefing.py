"""A scenario's briefing: the gamemaster's with both sides, or the players' with nothing of their enemy."""

from collections import Counter

from muster.character.figures import full_name
from muster.forces.briefing import Briefing
from muster.forces.order import OrderOfBattle, describe_battle_value, describe_tonnage
from muster.printing.banners import shared_banner
from muster.printing.document import Document
from muster.printing.flow import Section, Table, TableField, bullets
from muster.printing.masthead import print_pages
from muster.printing.pen import BODY, STRONG, Pen
from muster.printing.wording import dotted
from muster.rules.describe import counted


def _facts(order: OrderOfBattle, initiative: str) -> dict[str, str]:
    pilots = order.ready()
    is_all_mechs = all(pilot.mech in pilot.rules.mechs for pilot in pilots)
    strength = counted(len(pilots), "'Mech" if is_all_mechs else "warrior")
    return {
        "Force": order.force.name,
        "Serves": order.force.regiment or order.faction.name,
        "Commander": full_name(order.commander) if order.commander else "Vacant",
        "Strength": f"{strength}, {describe_tonnage(pilots)} tons",
        "Battle Value": describe_battle_value(pilots),
        "Quality": dotted(order.experience, f"rating {order.force.equipment_rating}" if order.faction.is_rated else ""),
        "Initiative": initiative,
    }


def _forces(pen: Pen, width: float, briefing: Briefing) -> Section:
    sides = briefing.sides
    table = Table(
        pen, width, [TableField("", 1, STRONG), *(TableField(side, 5 / len(sides), BODY) for side in sides)], 16
    )
    facts = [_facts(order, str(briefing.initiatives[side])) for side, order in sides.items()]
    rows = [table.row(label, *(each[label] for each in facts)) for label in facts[0]]
    aside = "* A special rule may change it" if any("*" in each["Initiative"] for each in facts) else ""
    if briefing.is_for_players:
        return Section("Your force", rows, dotted(aside, "The enemy may change your Initiative"), table.labels())
    return Section("Forces", rows, aside, table.labels())


def print_briefing(document: Document, briefing: Briefing) -> None:
    pen, width, rule = document.pen, document.body.width, briefing.rules.scenarios[briefing.type]
    sheets = [f"{name} × {count}" if count > 1 else name for name, count in Counter(briefing.mapsheets).items()]
    pairs = Table(pen, width, [TableField("", 1, BODY)] * 2)
    time = "at night" if briefing.night else "by day"
    sections = [
        _forces(pen, width, briefing),
        Section(
            "Mapsheets",
            [pairs.row(*sheets[start : start + 2]) for start in range(0, len(sheets), 2)],
            dotted(str(len(briefing.mapsheets)), f"{briefing.terrain or 'mixed'} terrain", time),
        ),
        Section("Set-up", bullets(pen, rule.setup, width, BODY)),
        Section("Victory", bullets(pen, rule.victory, width, BODY)),
        Section("Special rules", bullets(pen, briefing.special_rules, width, BODY)),
        Section("In every scenario", bullets(pen, briefing.rules.tables.mapsheets.general, width, BODY)),
    ]
    kind, subtitle, (own, *_) = "Briefing", rule.about, briefing.sides.values()
    if record := briefing.record:
        kind, subtitle = "Gamemaster's briefing", f"{rule.about} Seed {record.seed}."
        own = briefing.sides[record.players_side or "Defender"]
    title = f"{briefing.type}, at night" if briefing.night else briefing.type
    banner = shared_banner(own.everyone())
    document.bookmark(f"{briefing.type}: briefing")
    print_pages(document, banner, kind, title, subtitle, [section for section in sections if section.rows])
