"""Cases of `evaluate` in which a changed condition went unnoticed by the other tests."""

import pytest

from tests.character.making import GUNNERY, MECH, ONES, PILOTING, advice, faults, legal, make

WASHED_OUT = {
    "dice": ONES,
    "slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Survival", "Leadership", "Bureaucracy"],
}


@pytest.mark.parametrize(
    ("school", "changes", "code", "is_pending"),
    [
        ("pagoda", {"advantages": []}, "advantages.needed", True),
        ("osaka", {"advantages": ["Wealth 2"]}, "advantages.needed", False),
        ("sun-zhang", {"dice": ()}, "entrance.unrolled", True),
        ("sun-zhang", {"dice": ONES}, "entrance.rejected", True),
        (None, {"package": "basic-academy"}, "school.missing", True),
        ("standard", {"package": None, "slots": {}}, "school.package", True),
        ("dieron", {"package": "advanced-academy"}, "school.package", False),
        ("standard", {"slots": {GUNNERY: 2}}, "skills.unfilled", True),
        ("standard", {"slots": {GUNNERY: 2}}, "skills.required", True),
        ("standard", {"slots": {GUNNERY: 3}}, "skills.slots", False),
        ("galedon", {"bought": {"Blade": 3}}, "skills.elective-cap", True),
        ("standard", {"mech_dice": []}, "mech.unrolled", True),
        ("standard", {"name": ""}, "name.missing", True),
        ("standard", {"priorities": (0, 3, 4)}, "priorities.missing", True),
    ],
)
def test_what_is_only_not_done_yet_is_told_from_what_must_be_taken_back(school, changes, code, is_pending):
    problems = make(school, **changes).problems
    assert {problem.pending for problem in problems if problem.code == code} == {is_pending}


def test_a_washout_is_no_graduate():
    house = {"regiments": {"4th Pesht Regulars": {"terms": [{"kind": "needs-school", "school": "dover"}]}}}
    posted = {"house": house, "regiment": "4th Pesht Regulars"}
    legal("dover", **posted)
    assert faults(make("dover", **posted, **WASHED_OUT)) == [("regiment.school", "4th Pesht Regulars")]


def test_a_clan_warrior_may_not_take_an_academys_package_even_without_applying():
    warrior = make(race="Clan MechWarrior", priorities=(2, 3, 4, 0, 1), package="basic-academy")
    assert ("school.race", "") in faults(warrior)


def test_a_mos_that_is_banned_at_one_school_is_a_problem_only_there():
    house = {"schools": {"sun-tzu": {"mos": {MECH: {"disabled": True}}}}}
    assert faults(make("sun-tzu", house=house)) == [("name.banned", MECH)]
    legal("standard", house=house)


def test_a_wrong_package_is_blamed_on_the_school_that_it_does_not_suit():
    (here,) = [each for each in make("dieron", package="advanced-academy").problems if each.code == "school.package"]
    (earlier,) = make("standard", rejected_by=[("sun-zhang", MECH)]).problems
    assert here.cause.endswith("takes the Basic Academy package.")
    assert earlier.cause.startswith("The Advanced Academy package stays after Sun Zhang's rejection")


def test_a_banned_kensai_kami_and_a_banned_design_are_problems():
    gifted = {"bought": {GUNNERY: 3, PILOTING: 3}, "kensai_kami": True, "kensai_kami_dice": [6, 6]}
    assert faults(make("standard", house={"kensai_kami": {"disabled": True}}, **gifted)) == [
        ("name.banned", "Kensai Kami")
    ]
    chosen = make("standard", house={"mechs": {"PNT-9R Panther": {"disabled": True}}}, design="PNT-9R Panther")
    assert ("name.banned", "PNT-9R Panther") in faults(chosen)


def test_an_unknown_school_with_a_known_mos_is_a_problem_and_no_crash():
    assert faults(make("standard", rejected_by=[("nowhere", MECH)])) == [("name.unknown", "nowhere")]


def test_flexible_priorities_that_are_all_spent_earn_no_advice():
    house = {"options": {"flexible_priorities": True}}
    assert "priorities.unspent" not in advice(legal("standard", house=house))
    assert "priorities.unspent" in advice(legal("standard", house=house, priorities=(0, 3, 4, 1, 1)))
