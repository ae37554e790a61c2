"""The skills that each school gives and demands. See making.py for the figures that everyone starts with."""

import pytest

from muster.character.engine.skills import slots_of
from tests.character.making import (
    GRADUATES,
    GUNNERY,
    HISTORY,
    PILOTING,
    SPECIALIST,
    advice,
    codes,
    faults,
    legal,
    make,
    spent,
    split,
)

NAVAL = "SI: Naval History"
SECOND = {"Blade": 2, "Survival": 2, "Computer": 2, "Leadership": 1, "Demolitions": 1, "Drive/Ground": 1}


def given(school, table):
    return GRADUATES[school].get(table, {})


@pytest.mark.parametrize(
    ("school", "changes", "levels", "points"),
    [
        ("galedon", {}, [1], 15),
        ("osaka", {}, [1], 14),  # 9, 3 for Gunnery, 1 each for Small Arms and Medtech
        ("sun-zhang", {}, [2, 1, 1], 15),
        ("proserpina", SPECIALIST, [2, 1, 1], 12),
        ("wisdom", {}, [3, 2, 1], 18),
    ],
)
def test_bonus_skills(school, changes, levels, points):
    bonus = (GRADUATES[school] | changes)["bonus"]
    character = legal(school, **changes)
    assert [character.level(skill) for skill in bonus] == levels
    assert spent(character, "skills") == points

    def with_(**tables):
        return make(school, **changes | tables)

    first, *others = bonus
    rest = {skill: bonus[skill] for skill in others}
    assert codes(with_(bonus=rest)) == ["skills.unfilled"]
    assert codes(with_(bonus=bonus | {first: levels[0] + 1})) == ["skills.slots"]
    assert codes(with_(bonus=bonus | {"Strategy" if school == "osaka" else "Gambling": 1})) == ["skills.slots"]
    assert codes(with_(bought=given(school, "bought") | {first: levels[0] + 1})) == ["skills.bonus-raised"]
    assert ("skills.twice", PILOTING) in faults(with_(bonus=rest | {PILOTING: levels[0]}))
    # Any skill will do, except at Osaka.
    assert codes(with_(bonus=rest | {"Gambling": levels[0]})) == ["skills.not-listed"] * (school == "osaka")


@pytest.mark.parametrize("school", [s for s, row in GRADUATES.items() if "bonus" not in row])
def test_no_other_school_gives_bonus_skills(school):
    assert faults(make(school, bonus={"Gambling": 1})) == [("skills.not-offered", "bonus")]


def test_a_bonus_skill_may_not_pass_lrn():
    assert ("skills.above-lrn", "Perception") in faults(make("wisdom", lrn=2))


@pytest.mark.parametrize(
    ("school", "skill", "level", "package", "to_raise"), [("aii", NAVAL, 2, 15, 3), ("sun-tzu", "Tactics", 1, 9, 2)]
)
def test_a_free_skill_costs_nothing_takes_no_slot_and_may_be_raised(school, skill, level, package, to_raise):
    character = legal(school)
    assert (character.level(skill), spent(character, "skills")) == (level, package)
    raised = legal(school, bought={skill: level + 1})
    assert (raised.level(skill), spent(raised, "skills")) == (level + 1, package + to_raise)
    assert ("skills.twice", skill) in faults(make(school, swap={"Unarmed Combat": skill}))


def test_the_aii_university_package_adds_the_dropship_and_jumpship_skills():
    eight = [*given("aii", "slots")[:4], "Piloting/Spacecraft", "Zero-G Operations", "Computer", "Navigation"]
    assert legal("aii", package="basic-university", slots=eight).level(NAVAL) == 2
    assert faults(make("aii", package="basic-university", slots=eight, swap={"Navigation": "Strategy"})) == [
        ("skills.required", "Navigation"),
        ("skills.required-first", ""),
    ]
    # A DropShip pilot has six required, and two slots for anything on the three lists.
    swap = {"Gunnery/Aerospace": "Strategy", "Piloting/Aerospace": "Technician/Aerospace"}
    assert codes(make("aii", mos="dropship-pilot", package="basic-university", slots=eight, swap=swap)) == []
    assert faults(make("aii", swap={"Survival": "Navigation"})) == [("skills.not-listed", "Navigation")]


@pytest.mark.parametrize(
    ("changes", "level", "expected"),
    [
        ({"boost": GUNNERY}, 3, []),
        ({"boost": "Gambling"}, 1, []),  # neither held nor on the list
        ({"boost": "Blade", "bought": {"Blade": 2}}, 3, []),  # it comes after the points
        ({"boost": GUNNERY, "bought": {GUNNERY: 3}}, 3, ["skills.boost-cap"]),
        ({"boost": GUNNERY, "lrn": 2}, 2, ["skills.boost-cap"]),
    ],
)
def test_an_ting_adds_one_level_up_to_3_or_lrn(changes, level, expected):
    character = make("an-ting", **changes)
    assert (character.level(changes["boost"]), codes(character)) == (level, expected)


def test_an_tings_level_is_free_optional_and_its_own():
    assert spent(legal("an-ting", boost=GUNNERY), "skills") == 12
    assert "skills.boost-unused" in advice(legal("an-ting"))
    assert faults(make("proserpina", boost=GUNNERY)) == [("skills.not-offered", "boost")]


@pytest.mark.parametrize("school", ["dieron", "osaka"])
def test_dieron_and_osaka_need_gunnery_4_and_piloting_5(school):
    bought = given(school, "bought")
    character = legal(school)
    assert (character.target(GUNNERY), character.target(PILOTING)) == (4, 5)  # 7 − 3 and 7 − 2
    assert faults(make(school, bought=bought | {GUNNERY: 2})) == [("skills.target", GUNNERY)]
    # REF 5 makes Physical 8.
    assert faults(make(school, ref=5, bought=bought | {GUNNERY: 4})) == [("skills.target", PILOTING)]
    assert codes(make(school, ref=5, bought=bought | {GUNNERY: 4, PILOTING: 3})) == []


class TestDieronsSecondPackage:
    def test_costs_another_9(self):
        character = legal("dieron", second_package=SECOND)
        assert spent(character, "skills") == 9 + 3 + 9
        assert SECOND.items() <= character.levels.items()

    def test_must_be_afforded(self):
        assert codes(make("dieron", second_package=SECOND, priorities=(0, 4, 3, 2, 1))) == ["skills.overspent"]

    def test_draws_on_the_electives_of_basic_training_and_the_other_standard_lists(self):
        offered = slots_of(legal("dieron", second_package=SECOND))["second_package"].skills
        assert set(offered) == set(
            split(
                "Blade, Bureaucracy, Leadership, Support Weapons, Survival, Unarmed Combat, Technician/Aerospace,"
                "Gunnery/Artillery, Technician/Mechanic, Drive/Ground, Demolitions, Technician/Battlesuit,"
                "Communications/Conventional, Computer, Gunnery/Spacecraft, Piloting/VTOL"
            )
        )

    @pytest.mark.parametrize(
        ("sixth", "code"),
        [
            ({"Technician/BattleMech": 1}, "skills.not-listed"),
            ({"Gunnery/Aerospace": 1}, "skills.not-listed"),  # required there, not elective
            ({"Tactics": 1}, "skills.not-listed"),
            ({"Unarmed Combat": 1}, "skills.twice"),
            ({"Drive/Ground": 2}, "skills.slots"),
            ({}, "skills.unfilled"),
        ],
    )
    def test_refuses_a_wrong_sixth_skill(self, sixth, code):
        assert codes(make("dieron", second_package=dict(list(SECOND.items())[:5]) | sixth)) == [code]

    def test_holds_its_skills_to_level_2(self):
        assert codes(make("dieron", second_package=SECOND, bought={GUNNERY: 3, "Leadership": 2})) == []
        raised = make("dieron", second_package=SECOND, bought={GUNNERY: 3, "Blade": 3})
        assert faults(raised) == [("skills.second-cap", "Blade")]

    def test_is_dierons_alone(self):
        assert ("skills.not-offered", "second_package") in faults(make("sun-tzu", second_package=SECOND))


@pytest.mark.parametrize("skill", ["SI: General Science", "SI: Literature"])
def test_dover_needs_science_and_literature_at_2(skill):
    low = {skill: "Medtech", "Medtech": skill}
    assert faults(make("dover", swap=low)) == [("skills.minimum", skill)]
    assert codes(make("dover", swap=low, bought={skill: 2})) == []


@pytest.mark.parametrize(
    ("bought", "over"),
    [
        ({"Blade": 2}, []),  # Survival and Unarmed Combat are both 2
        ({"Blade": 3}, ["Blade"]),
        ({"Technician/BattleMech": 3}, ["Technician/BattleMech"]),
        ({"Blade": 3, "Survival": 3}, ["Blade"]),  # the lower of the two counts
        ({"Blade": 3, "Unarmed Combat": 3}, ["Blade"]),
        ({"Gambling": 3}, []),  # not an elective
        ({GUNNERY: 4}, []),
    ],
)
def test_no_galedon_elective_passes_survival_or_unarmed_combat(bought, over):
    assert faults(make("galedon", bought=bought)) == [("skills.elective-cap", skill) for skill in over]


def test_galedons_cap_rises_with_both_skills():
    slots = ["Survival", "Unarmed Combat", GUNNERY, PILOTING, "Small Arms", "Medtech"]
    assert legal("galedon", slots=slots, bought={"Blade": 3}).level("Blade") == 3


def test_galedon_caps_the_cavalry_skill_that_was_not_taken_as_required():
    cavalry = {"mos": "cavalry", "swap": {GUNNERY: "Gunnery/Conventional", PILOTING: "Piloting/VTOL"}}
    assert codes(make("galedon", **cavalry, bought={"Drive/Ground": 2})) == []
    assert faults(make("galedon", **cavalry, bought={"Drive/Ground": 3})) == [("skills.elective-cap", "Drive/Ground")]


@pytest.mark.parametrize("skill", ["Small Arms", "Medtech"])
def test_osaka_needs_small_arms_and_medtech_bought_with_points(skill):
    bought = {name: level for name, level in given("osaka", "bought").items() if name != skill}
    assert ("skills.must-buy", skill) in faults(make("osaka", bought=bought))
    assert faults(make("osaka", swap={"Survival": skill})) == [("skills.not-listed", skill)]


def test_osakas_bonus_skill_may_be_strategy():
    character = legal("osaka", bonus={"Strategy": 1})
    assert (character.level("Strategy"), character.level("Tactics")) == (1, 0)


@pytest.mark.parametrize(
    ("changes", "protocol", "bureaucracy"),
    [
        ({}, 3, 2),  # from slots of 2 and 1
        ({"bought": {"Protocol": 3, "Bureaucracy": 2}}, 3, 3),
        ({"bought": {"Protocol": 4, "Bureaucracy": 3}}, 4, 3),  # points may pass 3; the gift may not
        ({"lrn": 2}, 2, 2),
    ],
)
def test_the_pagoda_adds_to_protocol_and_bureaucracy_up_to_3_or_lrn(changes, protocol, bureaucracy):
    character = legal("pagoda", **changes)
    assert (character.level("Protocol"), character.level("Bureaucracy")) == (protocol, bureaucracy)


class TestSunZhangsEightRequiredSkills:
    ELSEWHERE = {"Tactics": 2, "Gambling": 1, "Perception": 1}

    def test_the_two_without_slots_may_be_bought(self):
        character = legal("sun-zhang", bonus=self.ELSEWHERE, bought={HISTORY: 1, "Unarmed Combat": 1})
        assert spent(character, "skills") == 15 + 1 + 1

    def test_all_must_be_held(self):
        lacking = [("skills.required", HISTORY), ("skills.required", "Unarmed Combat")]
        assert faults(make("sun-zhang", bonus=self.ELSEWHERE)) == lacking

    def test_leave_no_slot_for_an_elective(self):
        character = make("sun-zhang", swap={"Survival": "Leadership"}, bought={"Survival": 1})
        assert codes(character) == ["skills.required-first"]


@pytest.mark.parametrize(
    ("mos", "craft"),
    [("battlemech-pilot", "BattleMech"), ("aerospace-pilot", "Aerospace"), ("armored-infantry", "Battlesuit")],
)
def test_the_cadre_tour_gives_5_skill_points_in_small_arms_and_the_mos_skills(mos, craft):
    gunnery, piloting = f"Gunnery/{craft}", f"Piloting/{craft}"
    cadet = {"mos": mos, "swap": {GUNNERY: gunnery, PILOTING: piloting}}
    toured, stayed = legal("sun-zhang", **cadet, cadre_tour=True), legal("sun-zhang", **cadet)
    assert (toured.skill_points, stayed.skill_points) == ({gunnery: 5, piloting: 5, "Small Arms": 5}, {})
    assert (toured.levels, spent(toured, "skills")) == (stayed.levels, 15)


def test_only_sun_zhang_has_a_cadre_tour():
    character = make("galedon", cadre_tour=True)
    assert (codes(character), character.skill_points) == (["school.tour"], {})


def test_of_two_cavalry_skills_one_is_required_and_the_other_an_elective():
    cavalry = {"mos": "cavalry", "slots": ["Gunnery/Conventional", "Small Arms", "Medtech", "Blade", "Survival"]}
    for sixth, expected in [
        ("Drive/Ground", []),
        ("Piloting/VTOL", []),
        ("Leadership", ["required", "required-first"]),
    ]:
        character = make("standard", **cavalry | {"slots": [*cavalry["slots"], sixth]})
        assert codes(character) == [f"skills.{code}" for code in expected]
    both = {"slots": [*cavalry["slots"], "Drive/Ground"], "swap": {"Blade": "Piloting/VTOL"}}
    assert codes(make("standard", **cavalry | both)) == []
