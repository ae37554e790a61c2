"""The output of --json. Its keys are a promise to scripts."""

from typing import Any

from muster.character.figures import battle_value, pilot_skills, skills_on_record
from muster.character.kit.loadout import equipment_of, weapons_of
from muster.character.model.character import POOLS, Character
from muster.character.model.problems import Problem
from muster.exchange.writing import character_tables, force_tables
from muster.forces.force import Lance
from muster.forces.order import OrderOfBattle, total_battle_value
from muster.forces.scenario import Scenario
from muster.rules.book import HouseRules
from muster.rules.schema import CHARACTERISTICS

Report = dict[str, Any]


def _problem(problem: Problem) -> Report:
    return {"code": problem.code, "step": problem.step, "subject": problem.subject, "message": problem.message}


def _house_rules(house: HouseRules | None) -> Report | None:
    return {"name": house.name, "hash": house.hash} if house else None


def _waivers(character: Character) -> list[Report]:
    return [{"code": each.code, "subject": each.subject, "note": each.note} for each in character.build.waivers]


def character_figures(character: Character) -> Report:
    build, course, pilot = character.build, character.course, pilot_skills(character)
    return {
        "id": build.id or None,
        "name": build.name,
        "callsign": build.callsign or None,
        "rank": character.rank or None,
        "kind": build.kind,
        "tags": list(build.tags),
        "age": character.age,
        "regiment": character.posting.regiment,
        "school": course and course.school_id,
        "mos": course and course.mos_id,
        "attributes": dict(character.attributes),
        "characteristics": {name: character.characteristic(name) for name in CHARACTERISTICS},
        "saves": character.saves,
        "skills": {
            skill: {
                "level": character.level(skill),
                "target": character.target(skill),
                "skill_points": character.skill_points.get(skill, 0),
            }
            for skill in skills_on_record(character)
        },
        "gunnery": pilot.gunnery,
        "piloting": pilot.piloting,
        "edge": character.edge,
        "cbills": character.cbills,
        "adventure_points": character.adventure_points,
        "unspent": {pool: character.unspent(pool) for pool in POOLS},
        "equipment_rating": character.equipment_rating,
        "weight_class": character.weight_class,
        "mech": character.mech,
        "legal": character.legal,
        "problems": [_problem(problem) for problem in character.problems],
        "waivers": _waivers(character),
        "house_rules": _house_rules(character.rules.house),
    }


def _at_the_table(character: Character) -> Report:
    build = character.build
    return {
        "faction": build.faction,
        "role": build.role,
        "status": character.status,
        "wounds": character.wounds._asdict(),
        "kills": character.kills,
        "homeworld": build.homeworld or None,
        "story": build.story,
        "battle_value": battle_value(character),
        "weapons": [
            {"name": weapon.name, "skill": weapon.skill, "target": weapon.target, "damage": weapon.damage}
            for weapon in weapons_of(character)
        ],
        "equipment": equipment_of(character),
    }


def character_report(character: Character) -> Report:
    return character_figures(character) | _at_the_table(character) | {"build": character_tables(character)}


def check_report(file: str, character: Character) -> Report:
    """`house_rules` are those that the file carries, which the check has not honoured."""
    return {
        "file": file,
        "legal": character.legal,
        "problems": [_problem(problem) for problem in character.problems],
        "advice": [_problem(advice) for advice in character.advice],
        "waivers": _waivers(character),
        "house_rules": _house_rules(character.build.house_rules),
        "character": character_figures(character) | _at_the_table(character) | {"build": character.build.tables()},
    }


def _name_of(pilot: Character | None) -> str | None:
    return pilot.build.name if pilot else None


def _lance_report(order: OrderOfBattle, lance: Lance, written: Report) -> Report:
    pilots = order.in_lance(lance)
    return written | {
        "company": lance.company,
        "battalion": lance.battalion,
        "weight_class": order.weight_of(lance),
        "commander": _name_of(order.commander_of(lance)),
        "vacancies": len(lance.seats) - len(pilots),
        "battle_value": total_battle_value(pilots),
        "pilots": [character_report(pilot) for pilot in pilots],
    }


def force_report(order: OrderOfBattle) -> Report:
    tables = force_tables(order, with_pilots=False)
    lances = zip(order.force.lances, tables.pop("lances"), strict=True)
    return tables | {
        "regiment": order.force.regiment,
        "experience": order.experience,
        "commander": _name_of(order.commander),
        "battle_value": order.battle_value,
        "lances": [_lance_report(order, lance, written) for lance, written in lances],
    }


def scenario_report(scenario: Scenario) -> Report:
    """It has all that is stored, so that it can be imported."""
    house = scenario.rules.house
    return {
        "id": scenario.id,
        "seed": scenario.seed,
        "type": scenario.type,
        "terrain": scenario.terrain,
        "night": scenario.night,
        "mapsheets": scenario.mapsheets,
        "initiative": {side.lower(): scenario.initiative(side).bonus for side in scenario.sides},
        "players_side": scenario.players_side and scenario.players_side.lower(),
        "remarks": scenario.remarks,
        "house_rules": house and house.model_dump(mode="json"),
        "attacker": force_report(scenario.attacker),
        "defender": force_report(scenario.defender),
    }
