"""Entrance rolls, and what follows each failure. See making.py for the figures that everyone starts with."""

import pytest

from muster import evaluate
from tests.character.making import (
    FOUR_ADVANTAGE_POINTS,
    GRADUATES,
    GUNNERY,
    MECH,
    ONES,
    PILOTING,
    SIXES,
    SPECIALIST,
    TROOPER,
    codes,
    faults,
    legal,
    make,
    spent,
)

# School, changes, target, the lowest passing dice, and dice one short. The lowest die is dropped.
ROLLS = [
    ("dover", {}, 9, (4, 1, 5), (4, 4, 4)),  # Mental 8, with 1 off the roll
    ("galedon", {}, 9, (4, 1, 5), (4, 4, 4)),  # Athletic 9, though a graduate's BLD makes it 8
    ("pagoda", {}, 10, (1, 4, 6), (4, 5, 4)),  # Social 10
    ("sun-zhang", {}, 8, (4, 4, 1), (3, 3, 4)),  # Mental 8
    ("proserpina", SPECIALIST, 9, (4, 1, 5), (4, 4, 4)),  # Athletic 9
    ("wisdom", {}, 10, (1, 4, 6), (4, 5, 4)),  # Social 10
]
REJECTED_SPECIALIST = [("proserpina", "battlefield-specialist")]
ADVANCED = {"package": "advanced-university"}
STANDARD_EIGHT = [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Survival", "Leadership", "Bureaucracy"]


@pytest.mark.parametrize(("school", "changes", "target", "passing", "failing"), ROLLS, ids=[row[0] for row in ROLLS])
class TestEveryRoll:
    def test_passes_at_its_target(self, school, changes, target, passing, failing):
        character = legal(school, **changes | {"dice": passing})
        assert (character.entrance_target, character.admission) == (target, "admitted")

    def test_fails_one_below(self, school, changes, target, passing, failing):
        character = make(school, **changes | {"dice": failing})
        if school == "dover":
            assert character.admission == "washed-out"
        else:
            assert (character.admission, faults(character)) == ("rejected", [("entrance.rejected", school)])

    def test_needs_all_three_dice(self, school, changes, target, passing, failing):
        for dice in [(), (6, 6)]:
            assert codes(make(school, **changes | {"dice": dice})) == ["entrance.unrolled"]


@pytest.mark.parametrize("school", ["standard", "aii", "an-ting", "dieron", "osaka", "sun-tzu", "proserpina"])
def test_the_other_schools_have_no_roll(school):
    character = legal(school)
    assert (character.entrance_target, character.admission) == (None, "admitted")


def test_with_the_2d6_switch_an_entrance_roll_has_two_dice():
    house = {"options": {"saving_dice": "2d6"}}
    assert codes(make("sun-zhang", house=house, dice=(4, 4))) == []
    assert codes(make("sun-zhang", house=house, dice=(4, 3))) == ["entrance.rejected"]
    assert codes(make("sun-zhang", house=house, dice=SIXES)) == ["entrance.unrolled"]


def test_a_kept_12_passes_dover_before_the_penalty():
    slow = {"itn": 2, "lrn": 3}  # Mental 13, so 14 with the penalty
    assert legal("dover", **slow, dice=(6, 1, 6)).admission == "admitted"
    assert make("dover", **slow, dice=(6, 5, 5)).admission == "washed-out"


def test_an_11_does_not_pass_dover_at_mental_11():
    assert make("dover", itn=4, lrn=3, dice=(6, 5, 1)).admission == "washed-out"  # 11 − 1 = 10


@pytest.mark.parametrize(
    ("school", "changes", "points"),
    [
        ("galedon", {}, 1),
        ("sun-zhang", {}, 1),
        ("wisdom", {}, 1),
        ("dover", {}, 0),
        ("proserpina", SPECIALIST, 0),
        ("pagoda", {}, 1),  # the Title alone
    ],
)
def test_three_schools_charge_an_advantage_point(school, changes, points):
    assert spent(legal(school, **changes), "advantages") == points


@pytest.mark.parametrize("school", ["galedon", "sun-zhang", "wisdom"])
def test_the_point_is_due_from_the_admitted_and_from_nobody_else(school):
    no_points = (1, 3, 4, 0, 2)
    assert codes(make(school, priorities=no_points)) == ["advantages.overspent"]
    assert spent(make(school, dice=ONES), "advantages") == 0


@pytest.mark.parametrize(
    ("first", "then", "changes", "expected"),
    [
        ("galedon", "sun-zhang", {}, []),
        ("galedon", "aii", {}, []),
        ("galedon", "sun-tzu", {"package": "advanced-academy"}, []),
        ("galedon", "standard", {"package": "advanced-academy"}, []),
        ("galedon", "proserpina", TROOPER | {"package": "advanced-academy"}, []),
        ("galedon", "galedon", {}, ["entrance.repeated"]),
        ("galedon", "galedon", TROOPER, ["entrance.repeated"]),
        ("galedon", "sun-tzu", {}, ["school.package"]),  # the Advanced Academy package stays
        ("galedon", "an-ting", {}, ["school.package"]),
        ("sun-zhang", "galedon", {}, []),
        ("sun-zhang", "aii", {}, []),
        ("sun-zhang", "standard", {"package": "advanced-academy"}, []),
        ("sun-zhang", "proserpina", TROOPER | {"package": "advanced-academy"}, ["entrance.next"]),  # no academy
        ("sun-zhang", "sun-zhang", {}, ["entrance.repeated"]),
        ("sun-zhang", "dieron", {}, ["school.package"]),
        ("wisdom", "an-ting", ADVANCED, []),
        ("wisdom", "dover", ADVANCED, []),
        ("wisdom", "pagoda", ADVANCED, []),
        ("wisdom", "proserpina", ADVANCED, []),
        ("wisdom", "standard", ADVANCED | {"slots": STANDARD_EIGHT}, ["entrance.next"]),  # not a DCMS university
        ("wisdom", "an-ting", {}, ["school.package"]),
        ("wisdom", "wisdom", {}, ["entrance.repeated"]),
        ("pagoda", "dieron", {"advantages": ["Title 1"]}, []),  # she had bought no package yet
        ("pagoda", "an-ting", {"advantages": ["Title 1", "Land Grant"]}, []),  # she need not use her estate
        ("pagoda", "an-ting", {}, ["advantages.needed"]),  # every applicant has a Title
        ("pagoda", "osaka", {"advantages": ["Title 1", "Wealth 1"]}, ["advantages.banned"]),
        ("pagoda", "pagoda", {}, ["entrance.repeated"]),
    ],
)
def test_where_a_rejected_applicant_may_go(first, then, changes, expected):
    assert codes(make(then, rejected_by=[(first, MECH)], **changes)) == expected


def test_a_school_that_rejects_gives_and_takes_nothing():
    character = legal("sun-tzu", package="advanced-academy", rejected_by=[("galedon", MECH), ("sun-zhang", MECH)])
    assert character.attributes == {"bld": 3, "ref": 6, "itn": 5, "lrn": 5, "cha": 3}
    assert (character.advantages, character.equipment_rating) == ([], "D")
    assert (spent(character, "advantages"), spent(character, "skills")) == (0, 15)


def test_the_limits_of_an_early_rejection_outlast_a_later_one():
    twice = [("sun-zhang", MECH), ("galedon", MECH)]
    assert codes(make("proserpina", **TROOPER, package="advanced-academy", rejected_by=twice)) == ["entrance.next"]
    assert codes(make("sun-zhang", rejected_by=twice)) == ["entrance.repeated"]
    noble = {"advantages": ["Title 1"], "rejected_by": [("wisdom", MECH), ("pagoda", MECH)]}
    assert codes(make("an-ting", **noble, **ADVANCED)) == []
    assert codes(make("an-ting", **noble)) == ["school.package"]


def test_a_rejection_stands_even_if_its_dice_would_now_pass(rules):
    build = legal("sun-zhang", rejected_by=[("galedon", MECH)]).build
    first, last = build.training.applications
    character = evaluate(build.put("training", applications=(first.replace(dice=SIXES), last)), rules)
    assert (character.problems, character.course.school_id, character.attributes["bld"]) == ([], "sun-zhang", 3)


@pytest.mark.parametrize("first", ["an-ting", "dover", "proserpina", "standard"])
def test_nobody_leaves_a_school_that_cannot_reject(first):
    assert faults(make("pagoda", rejected_by=[(first, MECH)])) == [("entrance.no-rejection", first)]


@pytest.mark.parametrize(
    ("school", "changes", "expected"),
    [
        ("proserpina", {}, []),
        ("proserpina", TROOPER, []),
        ("proserpina", SPECIALIST, ["entrance.next"]),
        (
            "proserpina",
            {"mos": "aerospace-pilot", "swap": {GUNNERY: "Gunnery/Aerospace", PILOTING: "Piloting/Aerospace"}},
            ["entrance.next"],
        ),
        ("an-ting", {}, ["entrance.next"]),
    ],
)
def test_a_failed_specialist_stays_at_proserpina_in_a_suit_or_a_mech(school, changes, expected):
    assert codes(make(school, rejected_by=REJECTED_SPECIALIST, **changes)) == expected


def test_a_failed_specialist_keeps_the_university_package_and_gets_no_bonus_skills():
    failed = {"rejected_by": REJECTED_SPECIALIST, **TROOPER}
    assert codes(make("proserpina", **failed, package="advanced-academy")) == ["school.package"]
    assert codes(make("proserpina", **failed, bonus={"Stealth": 1})) == ["skills.not-offered"]


def test_the_pagoda_needs_a_title_whatever_the_roll():
    assert faults(make("pagoda", advantages=[])) == [("advantages.needed", "Title")]
    assert faults(make("pagoda", advantages=["Land Grant"], dice=ONES)) == [("advantages.needed", "Title")]


def test_a_land_grant_opens_the_pagoda_after_a_failed_roll():
    character = legal("pagoda", dice=ONES, advantages=["Title 1", "Land Grant"])
    assert (character.admission, character.level("Protocol"), character.weight_class) == ("admitted", 3, "Medium")


class TestDoverWashout:
    def washout(self, **changes):
        return make("dover", **{"dice": ONES, "slots": STANDARD_EIGHT} | changes)

    def test_keeps_the_package_and_fills_it_from_the_standard_lists(self):
        character = self.washout()
        assert (character.problems, character.course.school_id, spent(character, "skills")) == ([], "dover", 12)
        assert set(character.curriculum.skills) == {
            *STANDARD_EIGHT,
            *("Support Weapons", "Unarmed Combat", "Technician/BattleMech"),
        }

    def test_may_not_use_dovers_list(self):
        assert faults(self.washout(slots=GRADUATES["dover"]["slots"])) == [
            ("skills.not-listed", skill) for skill in ("SI: General Science", "SI: Literature", "Tactics")
        ]

    def test_still_needs_the_standard_required_skills(self):
        assert ("skills.required", "Medtech") in faults(self.washout(swap={"Medtech": "Unarmed Combat"}))

    def test_pays_in_full_for_an_aptitude(self):
        character = self.washout(priorities=FOUR_ADVANTAGE_POINTS, advantages=["Natural Aptitude: Blade"])
        assert (character.problems, spent(character, "advantages")) == ([], 3)
