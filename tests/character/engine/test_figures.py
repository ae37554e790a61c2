"""Targets, dice and the figures on a sheet. See making.py for the figures that everyone starts with."""

from fractions import Fraction

import pytest

from muster.character.engine.figures import condition_boxes, movement, pilot_skills, short_marks, thresholds
from muster.dice import BEST_OF_THREE, PLAIN, WORST_OF_THREE, chance, succeeds
from muster.sheet.explanations import describe_marks, explain_attribute, explain_characteristic, explain_skill
from tests.character.making import FOUR_ADVANTAGE_POINTS, GUNNERY, PILOTING, TROOPER, legal, make, spent, split


def family(name, subskills):
    return [f"{name}/{subskill}" for subskill in split(subskills)]


GUNNERIES = family("Gunnery", "Aerospace, Artillery, BattleMech, Battlesuit, Conventional, Spacecraft")
PILOTINGS = family("Piloting", "Aerospace, BattleMech, Spacecraft, VTOL")
# By the untrained target: Athletic 9, Physical 7, Mental 8, Social 10.
SKILLS = {
    9: [
        *split("Acrobatics, Archery, Blade, Climbing, Jump Pack, Piloting/Battlesuit, Riding, Running, Swimming"),
        "Unarmed Combat",
    ],
    7: [
        *(*GUNNERIES, *PILOTINGS, *family("Drive", "Ground, Naval")),
        *split("Escape Artist, Quickdraw, Small Arms, Stealth, Support Weapons, Throwing Weapons, Zero-G Operations"),
    ],
    8: [
        *family("Communications", "Conventional, Hyperpulse Generator"),
        *family("Technician", "Aerospace, BattleMech, Battlesuit, Electronics, Mechanic, Spacecraft, Weapons"),
        *split("Administration, Alternate Identity, Appraisal, Career: Merchant, Computer, Cryptography, Demolitions"),
        *split("Disguise, Engineering, Forgery, Gambling, Medtech, Navigation, Perception, Security Systems"),
        *split("SI: Calligraphy, Strategy, Survival, Tactics, Tinker, Tracking"),
    ],
    10: [
        *split("Bureaucracy, Impersonation, Interrogation, Leadership, Negotiation, Protocol, Scrounge, Seduction"),
        *split("Streetwise, Training"),
    ],
}
COMBAT = {
    *(*GUNNERIES, *PILOTINGS, "Piloting/Battlesuit"),
    *split("Archery, Blade, Quickdraw, Small Arms, Support Weapons, Throwing Weapons, Unarmed Combat"),
}


def test_a_characteristic_is_18_less_two_attributes():
    character = legal(bld=1, ref=2, itn=4, lrn=6, cha=3)
    assert [character.characteristic(name) for name in ("athletic", "physical", "mental", "social")] == [15, 12, 8, 11]


@pytest.mark.parametrize(
    ("house", "saves"),
    [(None, [12, 6, 8, 8, 12]), ({"options": {"attribute_saves": "12-x"}}, [9, 6, 7, 7, 9])],
    ids=["18-2x", "12-x"],
)
def test_attribute_saves_under_each_switch(house, saves):
    character = legal(house=house)
    assert character.saves == dict(zip(("bld", "ref", "itn", "lrn", "cha"), saves, strict=True))
    assert character.characteristic("mental") == 8


def test_there_are_no_other_skills(rules):
    names = {skill.partition(":")[0] for skills in SKILLS.values() for skill in skills}
    assert set(rules.skills) == names


@pytest.mark.parametrize("untrained", SKILLS)
def test_a_target_is_the_characteristic_less_the_level_and_a_combat_aptitude_costs_3(untrained):
    novice = legal()
    for skill in SKILLS[untrained]:
        gifted = legal(priorities=FOUR_ADVANTAGE_POINTS, bought={skill: 2}, advantages=[f"Natural Aptitude: {skill}"])
        assert (novice.target(skill), gifted.target(skill)) == (untrained, untrained - 2), skill
        assert spent(gifted, "advantages") == (3 if skill in COMBAT else 2), skill


@pytest.mark.parametrize(
    ("target", "percent"),
    [*enumerate([99.5, 98.1, 94.9, 89.4, 80.6, 68.1, 52.3, 35.6, 19.9, 7.4], 3), (13, 7.4), (20, 7.4), (2, 99.5)],
)
def test_the_chance_of_a_saving_roll(target, percent):
    assert round(float(chance(BEST_OF_THREE, target)) * 100, 1) == percent


def test_the_chances_of_skilled_and_untrained_rolls():
    assert [chance(PLAIN, target) * 36 for target in (0, 3, 7, 8, 12, 15)] == [35, 35, 21, 15, 1, 1]
    assert chance(WORST_OF_THREE, 12) == Fraction(1, 216)  # three sixes
    assert chance(WORST_OF_THREE, 3) == Fraction(200, 216)  # all but the 16 throws with two ones or more


def test_which_dice_count_and_that_2_and_12_ignore_the_target():
    assert (BEST_OF_THREE.total([2, 6, 3]), WORST_OF_THREE.total([2, 6, 3])) == (9, 5)
    assert [succeeds(*roll) for roll in [(7, 7), (6, 7), (2, 2), (2, -1), (12, 14)]] == [
        True,
        False,
        False,
        False,
        True,
    ]


def test_training_aptitude_and_toughness_choose_the_dice():
    gifted = legal("standard", advantages=["Natural Aptitude: Medtech"])
    assert [gifted.throw(skill) for skill in ("Medtech", "Blade", "Gambling")] == [BEST_OF_THREE, PLAIN, WORST_OF_THREE]
    assert gifted.consciousness_throw == PLAIN
    assert legal(advantages=["Toughness"]).consciousness_throw == BEST_OF_THREE
    assert legal("galedon").consciousness_throw == BEST_OF_THREE


@pytest.mark.parametrize(
    ("school", "changes", "walk", "run", "sprint"),
    [(None, {}, 3, 9, 12), (None, {"bought": {"Running": 2}}, 3, 11, 14), ("galedon", {}, 4, 10, 14)],
)
def test_movement(school, changes, walk, run, sprint):
    assert movement(legal(school, **changes)) == {"Walk": walk, "Run": run, "Sprint": sprint, "Evade": 6}


def test_the_condition_monitor_and_thresholds_follow_bld(rules):
    character = legal("galedon")  # BLD 4
    assert condition_boxes(character) == 8
    by_part = {part.lower()[:3]: value for part, value in thresholds(character).items()}
    assert by_part == {"hea": 8, "tor": 24, "arm": 12, "leg": 12}
    assert rules.condition.rows == ("Good", "Fair", "Poor", "Serious", "Critical")
    assert rules.condition.consciousness == (3, 5, 7, 10, 11)


@pytest.mark.parametrize(
    ("school", "changes", "shown"),
    [
        ("dieron", {}, "4/5"),
        ("aii", {}, "4/4"),
        ("standard", TROOPER, "5/7"),  # Piloting/Battlesuit is Athletic
        ("standard", {"mos": "cavalry", "swap": {GUNNERY: "Gunnery/Conventional", PILOTING: "Piloting/VTOL"}}, "5/5"),
        (None, {"bought": {GUNNERY: 1}}, "6/–"),
    ],
)
def test_a_pilots_gunnery_and_piloting_are_the_targets_of_the_mos_skills(school, changes, shown):
    assert str(pilot_skills(legal(school, **changes))) == shown


def test_a_figure_explains_itself():
    character = legal("an-ting", bought={"Blade": 2}, boost="Blade")
    assert explain_skill(character, "Blade").startswith("Blade 6+ = Athletic 9 − level 3 (package 1, bought 1,")
    assert explain_characteristic(character, "physical") == "Physical 7+ = 18 − (REF 6 + ITN 5)"
    assert explain_attribute(character, "bld") == "BLD 3 (bought 3); save 12+ = 18 − 2 × 3"


@pytest.mark.parametrize(
    ("changes", "marks"),
    [
        ({}, []),
        ({"cha": 4}, ["not legal"]),
        ({"cha": 4, "waivers": [{"code": "attributes.overspent"}]}, ["waiver"]),
        ({"house": {"options": {"starting_cbills": 1}}}, ["house rules"]),
    ],
)
def test_a_broken_waived_or_changed_rule_is_marked(changes, marks):
    character = make(**changes)
    assert (short_marks(character), len(describe_marks(character))) == (marks, len(marks))
