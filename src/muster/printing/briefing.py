"""A scenario's briefing: the gamemaster's with both sides, or the players' with nothing of their enemy."""

from collections import Counter
from dataclasses import replace

from muster.character.figures import full_name
from muster.forces.initiative import battle_rules
from muster.forces.order import OrderOfBattle, tonnage
from muster.forces.scenario import NIGHT, Scenario, Side
from muster.printing.banners import shared_banner
from muster.printing.document import Document
from muster.printing.flow import Section, Table, TableField, bullets
from muster.printing.job import Reader
from muster.printing.masthead import print_pages
from muster.printing.pen import BODY, STRONG, Pen
from muster.printing.wording import dotted
from muster.rules.describe import counted


def sides_for(scenario: Scenario, reader: Reader) -> dict[Side, OrderOfBattle]:
    if reader == "gamemaster":
        return scenario.sides
    own = scenario.sides[scenario.players_side]
    # A side that was rolled with the scenario has its seed, from which the enemy could be rolled again.
    return {scenario.players_side: replace(own, force=own.force.but(seed=0))}


def _facts(order: OrderOfBattle, initiative: str) -> dict[str, str]:
    pilots = order.ready()
    is_all_mechs = all(pilot.mech in pilot.rules.mechs for pilot in pilots)
    strength = counted(len(pilots), "'Mech" if is_all_mechs else "warrior")
    return {
        "Force": order.force.name,
        "Serves": order.force.regiment or order.faction.name,
        "Commander": full_name(order.commander) if order.commander else "Vacant",
        "Strength": f"{strength}, {tonnage(pilots):,} tons",
        "Battle Value": f"{order.battle_value:,}",
        "Quality": dotted(order.experience, f"rating {order.force.equipment_rating}" if order.faction.is_rated else ""),
        "Initiative": initiative,
    }


def _forces(pen: Pen, width: float, scenario: Scenario, reader: Reader) -> Section:
    sides, is_secret = sides_for(scenario, reader), reader == "players"
    table = Table(
        pen, width, [TableField("", 1, STRONG), *(TableField(side, 5 / len(sides), BODY) for side in sides)], 16
    )
    facts = [_facts(order, str(scenario.initiative(side, secret=is_secret))) for side, order in sides.items()]
    rows = [table.row(label, *(each[label] for each in facts)) for label in facts[0]]
    aside = "* A special rule may change it" if any("*" in each["Initiative"] for each in facts) else ""
    return Section("Your force" if is_secret else "Forces", rows, aside, table.labels())


def _special_rules(scenario: Scenario, reader: Reader) -> list[str]:
    lines = [NIGHT] if scenario.night else []
    for side, order in sides_for(scenario, reader).items():
        reasons = scenario.initiative(side).reasons if reader == "gamemaster" else []
        lines += [f"{side}: {line}" for line in dict.fromkeys([*battle_rules(order), *reasons])]
    return lines + scenario.remarks if reader == "gamemaster" else lines


def print_briefing(document: Document, scenario: Scenario) -> None:
    pen, width, rule, reader = document.pen, document.body.width, scenario.rule, document.options.reader
    sheets = [f"{name} × {count}" if count > 1 else name for name, count in Counter(scenario.mapsheets).items()]
    pairs = Table(pen, width, [TableField("", 1, BODY)] * 2)
    time = "at night" if scenario.night else "by day"
    sections = [
        _forces(pen, width, scenario, reader),
        Section(
            "Mapsheets",
            [pairs.row(*sheets[start : start + 2]) for start in range(0, len(sheets), 2)],
            dotted(str(len(scenario.mapsheets)), f"{scenario.terrain or 'mixed'} terrain", time),
        ),
        Section("Set-up", bullets(pen, rule.setup, width, BODY)),
        Section("Victory", bullets(pen, rule.victory, width, BODY)),
        Section("Special rules", bullets(pen, _special_rules(scenario, reader), width, BODY)),
        Section("In every scenario", bullets(pen, scenario.rules.tables.mapsheets.general, width, BODY)),
    ]
    kind, subtitle = "Briefing", rule.about
    if reader == "gamemaster":
        kind, subtitle = "Gamemaster's briefing", f"{rule.about} Seed {scenario.seed}."
    title = f"{scenario.type}, at night" if scenario.night else scenario.type
    banner = shared_banner(scenario.sides[scenario.players_side].everyone())
    document.bookmark(f"{scenario.type}: briefing")
    print_pages(document, banner, kind, title, subtitle, [section for section in sections if section.rows])
