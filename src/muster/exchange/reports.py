"""The output of --json. Its keys are a promise to scripts."""

from typing import Any

from muster.character.model.character import Character
from muster.character.model.problems import Problem
from muster.exchange.own_files import character_tables, force_tables
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario
from muster.rules.book import HouseRules
from muster.rules.machines.model import UnknownMachine
from muster.rules.schema.generation import SIDES
from muster.sheet.character import CharacterSheet, character_sheet
from muster.sheet.explanations import describe_adjustments
from muster.sheet.force import LanceSheet, force_sheet

Report = dict[str, Any]


def _problem(problem: Problem) -> Report:
    return {"code": problem.code, "step": problem.step, "subject": problem.subject, "message": problem.message}


def sheet_figures(sheet: CharacterSheet) -> Report:
    """The figures that JSON and the spreadsheets share."""
    return {
        "id": sheet.id or None,
        "name": sheet.name,
        "callsign": sheet.callsign or None,
        "rank": sheet.rank or None,
        "kind": sheet.kind,
        "tags": list(sheet.tags),
        "age": int(age) if (age := sheet.detail("age")) else None,
        "regiment": sheet.regiment,
        "school": sheet.school_id,
        "mos": sheet.mos_id,
        "attributes": {name: line.value for name, line in sheet.attributes.items()},
        "characteristics": sheet.characteristics,
        "saves": {name: line.save for name, line in sheet.attributes.items()},
        "skills": {
            line.name: {"level": line.level, "target": line.target, "skill_points": line.points}
            for line in sheet.skills
        },
        "gunnery": sheet.pilot.gunnery,
        "piloting": sheet.pilot.piloting,
        "edge": sheet.edge,
        "cbills": sheet.cbills,
        "adventure_points": sheet.adventure_points,
        "unspent": sheet.unspent,
        "equipment_rating": sheet.equipment_rating,
        "weight_class": sheet.weight_class,
        "mech": sheet.machine_name or None,
        "machine_kind": None if isinstance(sheet.machine, UnknownMachine | None) else sheet.machine.kind,
        "legal": sheet.legal,
        "as_written": sheet.as_written,
        "adjustments": sheet.adjustments,
        "faction": sheet.faction_id,
        "role": sheet.role_id,
        "status": sheet.status,
        "wounds": sheet.wounds._asdict(),
        "kills": sheet.kills,
        "homeworld": sheet.detail("homeworld") or None,
        "story": sheet.story,
        "battle_value": sheet.battle_value,
        "weapons": [
            {"name": weapon.name, "skill": weapon.skill, "target": weapon.target, "damage": weapon.damage}
            for weapon in sheet.weapons
        ],
        "equipment": sheet.equipment,
    }


def _verdict(character: Character, house: HouseRules | None) -> Report:
    return {
        "problems": [_problem(problem) for problem in character.problems],
        "waivers": [
            {"code": each.code, "subject": each.subject, "note": each.note} for each in character.build.waivers
        ],
        "house_rules": {"name": house.name, "hash": house.hash} if house else None,
    }


def character_report(character: Character) -> Report:
    return _character_report(character, character_sheet(character))


def _character_report(character: Character, sheet: CharacterSheet) -> Report:
    return sheet_figures(sheet) | _verdict(character, character.rules.house) | {"build": character_tables(character)}


def check_report(file: str, character: Character) -> Report:
    """The verdict on a character file.

    `house_rules` are those that the file carries, which the check has not honoured.
    """
    return {
        "file": file,
        "legal": character.legal,
        **_verdict(character, character.build.house_rules),
        "adjustments": describe_adjustments(character),
        "advice": [_problem(advice) for advice in character.advice],
        "character": character_report(character) | {"build": character.build.tables()},
    }


def _lance_report(order: OrderOfBattle, lance: LanceSheet) -> Report:
    return {
        "company": lance.company,
        "battalion": lance.battalion,
        "weight_class": lance.weight_class,
        "commander": lance.commander and lance.commander.name,
        "vacancies": len(lance.seats) - len(lance.pilots),
        "battle_value": lance.battle_value.amount,
        "pilots": [_character_report(order.pilots[pilot.id], pilot) for pilot in lance.pilots],
    }


def force_report(order: OrderOfBattle) -> Report:
    sheet, tables = force_sheet(order), force_tables(order, with_pilots=False)
    lances = zip(sheet.lances, tables.pop("lances"), strict=True)
    return tables | {
        "regiment": sheet.regiment,
        "experience": sheet.experience,
        "commander": sheet.commander and sheet.commander.name,
        "battle_value": sheet.battle_value.amount,
        "lances": [written | _lance_report(order, lance) for lance, written in lances],
    }


def scenario_report(scenario: Scenario) -> Report:
    """A scenario as JSON, with all that is stored, so that it can be imported."""
    house, sides = scenario.rules.house, scenario.sides
    return {
        "id": scenario.id,
        **{key: text or None for key, text in scenario.words.texts().items()},
        "cast": [each.build.id for each in scenario.cast],
        "lead": scenario.lead or None,
        "winner": scenario.winner,
        "seed": scenario.seed,
        "type": scenario.type,
        "terrain": scenario.terrain,
        "night": scenario.night,
        "mapsheets": scenario.mapsheets,
        "initiative": {side.lower(): scenario.initiative(side).bonus for side in scenario.sides},
        "players_side": scenario.players_side and scenario.players_side.lower(),
        "remarks": scenario.remarks,
        "house_rules": house and house.model_dump(mode="json"),
        **{side.lower(): force_report(sides[side]) if sides else None for side in SIDES},
        "cast_files": [] if scenario.played else list(map(character_tables, scenario.cast)),
        "played": scenario.played and scenario.played.without_unknown_keys().tables(),
    }
