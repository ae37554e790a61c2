"""Characters for the rule tests: a legal graduate of each school, to change one choice at a time.

Unless a test says otherwise, everyone has
    27 attribute points, 24 skill points, 2 advantage points and a Light 'Mech, rolled on a 7;
    BLD 3, REF 6, ITN 5, LRN 5, CHA 3, which cost 3 + 6 + 10 + 5 + 3 = 27;
    and so Athletic 9, Physical 7, Mental 8, Social 10.
"""

import re

from muster import evaluate, read_build
from muster.rules.book import HouseRules
from muster.rules.house import rules_with

GUNNERY, PILOTING = "Gunnery/BattleMech", "Piloting/BattleMech"
HISTORY = "SI: Military History"
MECH = "battlemech-pilot"

# Priorities, as Race, Attributes, Skills, Advantages, 'Mech.
USUAL = (0, 3, 4, 2, 1)
THIRTY_ATTRIBUTE_POINTS = (0, 4, 3, 2, 1)  # and 20 skill points
FOUR_ADVANTAGE_POINTS = (0, 3, 2, 4, 1)  # and 16 skill points

SLOTS = {
    "basic-academy": (2, 2, 2, 1, 1, 1),
    "advanced-academy": (3, 3, 2, 2, 1, 1),
    "basic-university": (2, 2, 2, 2, 1, 1, 1, 1),
    "advanced-university": (3, 3, 2, 2, 2, 1, 1, 1),
}
SIXES, ONES = (6, 6, 6), (1, 1, 1)

# `slots` lists skills from the package's highest slot down.
GRADUATES = {
    None: {},
    "standard": {
        "package": "basic-academy",
        "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Survival"],
    },
    "aii": {
        "mos": "aerospace-pilot",
        "package": "advanced-academy",
        "slots": ["Gunnery/Aerospace", "Piloting/Aerospace", "Small Arms", "Medtech", "Survival", "Unarmed Combat"],
    },
    "an-ting": {
        "package": "basic-university",
        "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Tactics", "Leadership", "Survival"],
    },
    "dieron": {
        "package": "basic-academy",
        "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Training", "Unarmed Combat"],
        "bought": {GUNNERY: 3},
    },
    "dover": {
        "package": "basic-university",
        "dice": SIXES,
        "slots": [
            *(GUNNERY, PILOTING, "SI: General Science", "SI: Literature"),
            *("Small Arms", "Medtech", "Tactics", "Leadership"),
        ],
    },
    "galedon": {
        "package": "advanced-academy",
        "dice": SIXES,
        "slots": [GUNNERY, PILOTING, "Survival", "Unarmed Combat", "Small Arms", "Medtech"],
        "bonus": {"Perception": 1},
    },
    "osaka": {
        "package": "basic-academy",
        "slots": [GUNNERY, PILOTING, "Blade", "Survival", "Leadership", "Unarmed Combat"],
        "bought": {GUNNERY: 3, "Small Arms": 1, "Medtech": 1},
        "bonus": {"Tactics": 1},
        "advantages": ["Wealth 1"],
    },
    "pagoda": {
        "package": "basic-university",
        "dice": SIXES,
        "slots": [GUNNERY, PILOTING, "Protocol", "Small Arms", "Bureaucracy", "Medtech", "Blade", "Tactics"],
        "advantages": ["Title 1"],
    },
    "sun-tzu": {
        "package": "basic-academy",
        "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Unarmed Combat"],
    },
    "sun-zhang": {
        "package": "advanced-academy",
        "dice": SIXES,
        "slots": [GUNNERY, PILOTING, "Blade", "Small Arms", "Medtech", "Survival"],
        "bonus": {"Tactics": 2, HISTORY: 1, "Unarmed Combat": 1},
    },
    "proserpina": {
        "package": "basic-university",
        "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Tactics", "Leadership", "Survival"],
    },
    "wisdom": {
        "package": "advanced-university",
        "dice": SIXES,
        "slots": [GUNNERY, PILOTING, "Leadership", "Strategy", "Tactics", "Medtech", "Small Arms", "Blade"],
        "bonus": {"Perception": 3, "Protocol": 2, "Computer": 1},
    },
}

# Changes for the two graduates that more than one file needs.
SPECIALIST = {
    "mos": "battlefield-specialist",
    "dice": SIXES,
    "slots": [
        *(GUNNERY, PILOTING, "Gunnery/Battlesuit", "Piloting/Battlesuit"),
        *("Blade", "Medtech", "Small Arms", "Unarmed Combat"),
    ],
    "bonus": {"Tactics": 2, "Stealth": 1, "Perception": 1},
}
TROOPER = {"mos": "armored-infantry", "swap": {GUNNERY: "Gunnery/Battlesuit", PILOTING: "Piloting/Battlesuit"}}


def purchase(text):
    """From "Toughness", "Wealth 2", "Natural Aptitude: Blade" or "Contact 2: yakuza"."""
    name, points, detail = re.fullmatch(r"(.+?)(?: (\d))?(?:: (.+))?", text).groups()
    return {"name": name} | ({"points": int(points)} if points else {}) | ({"detail": detail} if detail else {})


def make(school=None, *, house=None, **changes):
    """The school's graduate, evaluated. `house` is the tables of some house rules.

    `swap` renames skills in the slots, and `rejected_by` lists earlier applications as (school, MOS).
    A keyword that is not placed in a table below goes at the top of the character file.
    """
    choices = GRADUATES[school] | changes

    def table(*keys, **renamed):
        keys = {key: key for key in keys} | renamed
        return {key: value for key, name in keys.items() if (value := choices.pop(name, None)) is not None}

    slots, swap = choices.pop("slots", {}), choices.pop("swap", {})
    if isinstance(slots, list):
        slots = dict(zip(slots, SLOTS[choices["package"]], strict=False))
    applications = [{"school": name, "mos": mos, "dice": list(ONES)} for name, mos in choices.pop("rejected_by", [])]
    if school:
        applications.append({"school": school, "mos": choices.pop("mos", MECH), "dice": list(choices.pop("dice", ()))})
    columns = ("race", "attributes", "skills", "advantages", "mech")
    tables = {
        "name": "Test Pilot",
        "priorities": dict(zip(columns, choices.pop("priorities", USUAL), strict=False)),
        "attributes": {"bld": 3, "ref": 6, "itn": 5, "lrn": 5, "cha": 3} | table("bld", "ref", "itn", "lrn", "cha"),
        "training": {"applications": applications} | table("package", "cadre_tour", "kensai_kami", "kensai_kami_dice"),
        "skills": {"package": {swap.get(skill, skill): level for skill, level in slots.items()}}
        | table("boost", "second_package", "bonus", "bought"),
        "advantages": [purchase(text) for text in choices.pop("advantages", [])],
        "service": table("regiment", "battalion", "company", "mentored", "drill", "pledged", "rating"),
        "mech": {"dice": [3, 4]} | table("column", "design", dice="mech_dice"),
    }
    rules = rules_with(HouseRules(name="Test", rules=house) if house else None)
    return evaluate(read_build(tables | choices, rules), rules)


def legal(school=None, **changes):
    """As `make`, for a character who must break no rule."""
    character = make(school, **changes)
    assert character.problems == [], character.problems
    return character


def codes(character):
    return sorted(problem.code for problem in character.problems)


def faults(character):
    return sorted((problem.code, problem.subject) for problem in character.problems)


def advice(character):
    return {problem.code for problem in character.advice}


def spent(character, pool):
    return character.budgets[pool] - character.unspent(pool)


def split(text):
    """A list of names written as "Blade, Small Arms"."""
    return [name.strip() for name in text.split(",") if name.strip()]


def entry(kind, **keys):
    return {"kind": kind, **keys}


def award(skill, skill_points, adventure_points=0):
    points = {"skill_points": skill_points, "adventure_points": adventure_points}
    return entry("award", **points, **({"skill": skill} if skill else {}))


def improve(skill):
    return entry("improve", skill=skill)


def months(count):
    return entry("months", months=count)


def transfer(regiment, **posting):
    return entry("transfer", regiment=regiment, **posting)


def _rated(name, numbers):
    """From "8th A, 11th B"."""
    return {f"{entry[:-2]} {name}": entry[-1] for entry in split(numbers)}


# All 73 regiments, with their equipment ratings.
REGIMENTS = {
    **_rated("Alshain Avengers", "8th A, 11th B, 14th A, 15th B"),
    **_rated("Benjamin Regulars", "2nd D, 3rd C, 6th C, 9th D, 15th D, 17th B, 22nd F"),
    **_rated("Dieron Regulars", "2nd B, 3rd C, 8th C, 12th B, 15th D, 22nd B, 24th C, 40th C, 44th C, 45th D"),
    **_rated("Galedon Regulars", "2nd F, 5th C, 12th D, 16th D, 17th D, 19th F, 21st C, 32nd D, 42nd D"),
    **_rated("Pesht Regulars", "4th C, 6th D, 7th F, 9th C, 10th C"),
    **_rated("Genyosha", "1st A, 2nd A"),
    **{"Otomo": "B", "Izanagi Warriors": "C", "Sun Zhang Academy Cadres": "C", "1st Shin Legion": "C"},
    **_rated("Sword of Light", "1st B, 2nd A, 5th C, 7th A, 8th B"),
    **_rated("Amphigean Light Assault Group", "1st B, 7th D"),
    **_rated("An Ting Legion", "2nd C, 6th D"),
    **_rated("Arkab Legion", "2nd C, 4th C, 6th D"),
    **_rated("Night Stalkers", "2nd D, 3rd D"),
    **_rated("Proserpina Hussars", "1st A, 3rd B"),
    **_rated("Ghost", "1st B, 3rd D, 5th D, 6th B, 7th B, 10th D, 11th F, 12th F"),
    **_rated("Legion of Vega", "2nd D, 11th C, 16th D"),
    **{f"Ryuken-{number}": "A" for number in ("ni", "san", "yon", "go", "roku")},
}
