"""What schools do to attributes, Edge, advantages and rolls; the Kensai Kami. See making.py for starting figures."""

import pytest

from muster.character.engine.figures import modifiers_for
from muster.sheet.character import character_sheet
from tests.character.making import (
    FOUR_ADVANTAGE_POINTS,
    GRADUATES,
    GUNNERY,
    PILOTING,
    SPECIALIST,
    THIRTY_ATTRIBUTE_POINTS,
    codes,
    faults,
    legal,
    make,
    spent,
)

RICH = {"priorities": FOUR_ADVANTAGE_POINTS}
# Wisdom's package needs Skills at 3, so 4 advantage points leave 24 for attributes: 2 + 5 + 10 + 4 + 3.
RICH_AT_WISDOM = {"priorities": (0, 2, 3, 4, 1), "bld": 2, "ref": 5, "lrn": 4}
DROPSHIP = {
    "mos": "dropship-pilot",
    "swap": {"Gunnery/Aerospace": "Zero-G Operations", "Piloting/Aerospace": "Piloting/Spacecraft"}
    | {"Unarmed Combat": "Computer"},
}
KENSAI = {"kensai_kami": True, "kensai_kami_dice": [6, 6]}


@pytest.mark.parametrize("school", GRADUATES)
class TestEverySchool:
    def test_only_an_ting_and_osaka_give_edge(self, school):
        assert legal(school).edge == (2 if school in ("an-ting", "osaka") else 1)

    def test_only_galedon_changes_attributes_or_gives_an_advantage(self, school):
        character = legal(school)
        bld, cha, free = (4, 2, ["Toughness"]) if school == "galedon" else (3, 3, [])
        assert character.attributes == {"bld": bld, "ref": 6, "itn": 5, "lrn": 5, "cha": cha}
        assert [held.name for held in character.advantages if held.granted_by] == free
        assert spent(character, "attributes") == 27

    def test_only_the_pagoda_gives_a_heavier_mech(self, school):
        assert legal(school).weight_class == ("Medium" if school == "pagoda" else "Light")

    def test_only_sun_tzu_and_sun_zhang_modify_rolls(self, school):
        character = legal(school)
        found = {
            skill: sorted(term.change for _, term in modifiers_for(character, skill))
            for skill in ("Tactics", "Strategy", "Protocol", "Streetwise", "Blade", GUNNERY)
        }
        expected = {"sun-tzu": {"Tactics": [2]}, "sun-zhang": {"Protocol": [-1, 2], "Streetwise": [-1, 2]}}
        assert {skill: changes for skill, changes in found.items() if changes} == expected.get(school, {})


def test_sun_zhangs_modifiers_say_whom_they_are_for():
    when = {term.change: term.when for _, term in modifiers_for(legal("sun-zhang"), "Protocol")}
    assert "Combine" in when[-1]
    assert "An Ting" in when[2]
    assert len(character_sheet(legal("sun-zhang")).standing_modifiers) == 2


@pytest.mark.parametrize(
    ("school", "changes", "edge"),
    [
        ("aii", {}, [2, 4, 5]),  # 1 + 1, 1 + 3, 1 + 4
        ("aii", DROPSHIP, [2, 3, 4]),
        ("dieron", {"bought": {GUNNERY: 4, PILOTING: 3}}, [3, 4, 5]),  # 3+ and 4+, so n points give n + 1
        ("dieron", {"bought": {GUNNERY: 4}}, [2, 3, 4]),  # Piloting is 5+
        ("dieron", {"bought": {GUNNERY: 3, PILOTING: 3}}, [2, 3, 4]),  # Gunnery is 4+
        ("an-ting", {}, [3, 4, 5]),
        ("standard", {}, [2, 3, 4]),
    ],
)
def test_edge_for_one_two_and_three_points(school, changes, edge):
    # 24 attribute points (1 + 6 + 10 + 4 + 3) leave room for 20 skill points and 4 advantage points.
    means = {"priorities": (0, 2, 3, 4, 1), "bld": 1, "lrn": 4}
    for points in (1, 2, 3):
        character = legal(school, **means, **changes, advantages=[f"Extra Edge {points}"])
        assert (character.edge, spent(character, "advantages")) == (edge[points - 1], points)


def test_dierons_offer_gives_nothing_unless_edge_is_bought():
    assert legal("dieron", bought={GUNNERY: 4, PILOTING: 3}).edge == 1


@pytest.mark.parametrize(
    ("school", "changes", "advantages", "points"),
    [
        ("dover", {}, ["Natural Aptitude: Tactics"], 1),  # 2 − 1
        ("dover", {}, [f"Natural Aptitude: {GUNNERY}"], 2),  # 3 − 1
        ("dover", {}, ["Natural Aptitude: Tactics", f"Natural Aptitude: {GUNNERY}"], 3),  # on each
        ("dover", {}, ["Sixth Sense"], 2),
        ("proserpina", {}, ["Natural Aptitude: Blade"], 2),  # 3 − 1
        ("proserpina", {}, ["Sixth Sense"], 1),
        ("proserpina", SPECIALIST, ["Sixth Sense"], 1),
        ("proserpina", {}, ["Natural Aptitude: Tactics"], 2),  # not a combat skill
        ("proserpina", {}, ["Natural Aptitude: Tactics", "Sixth Sense"], 3),
        ("proserpina", {}, ["Natural Aptitude: Blade", "Sixth Sense"], 4),  # 3 + 2, less 1 once
        ("proserpina", {}, ["Combat Sense"], 2),
        ("wisdom", RICH_AT_WISDOM, [], 1),  # admission is never discounted
        ("wisdom", RICH_AT_WISDOM, ["Ambidextrous"], 1),  # free
        ("wisdom", RICH_AT_WISDOM, ["Wealth 3"], 3),  # 1 + 3 − 1
        ("wisdom", RICH_AT_WISDOM, ["Toughness", "Sixth Sense"], 4),  # 1 + 2 + 2, less 1 once
        ("wisdom", RICH_AT_WISDOM, ["Ambidextrous", "Reputation"], 2),
        ("an-ting", {}, ["Natural Aptitude: Tactics", "Sixth Sense"], 4),
    ],
)
def test_discounts(school, changes, advantages, points):
    assert spent(legal(school, **RICH | changes, advantages=advantages), "advantages") == points


def test_a_discount_leaves_the_level_alone():
    assert legal("wisdom", advantages=["Wealth 2"]).cbills == 50_000
    assert legal("wisdom", advantages=["Extra Edge 2"]).edge == 3


def test_galedons_changes_reach_the_characteristics_and_saves():
    character = legal("galedon")
    assert (character.characteristic("athletic"), character.characteristic("social")) == (8, 11)
    assert (character.saves["bld"], character.saves["cha"]) == (10, 14)


def test_galedon_may_take_bld_past_6_but_not_cha_below_1():
    assert legal("galedon", priorities=THIRTY_ATTRIBUTE_POINTS, bld=6).attributes["bld"] == 7
    assert faults(make("galedon", priorities=THIRTY_ATTRIBUTE_POINTS, bld=7, cha=2)) == [("attributes.high", "bld")]
    assert legal("galedon", cha=2).attributes["cha"] == 1
    assert faults(make("galedon", cha=1)) == [("attributes.low", "cha")]


@pytest.mark.parametrize(
    ("school", "advantages", "expected"),
    [
        ("galedon", ["Wealth 1"], []),
        ("galedon", ["Well-Equipped 1"], [("advantages.banned", "Well-Equipped")]),
        ("galedon", ["Toughness"], [("advantages.repeated", "Toughness")]),
        ("osaka", ["Wealth 1", "Well-Equipped 1"], []),
        ("osaka", ["Wealth 1", "Title 1"], [("advantages.banned", "Title")]),
        ("osaka", ["Wealth 1", "Land Grant"], [("advantages.banned", "Land Grant")]),
        ("osaka", [], [("advantages.needed", "Wealth")]),
        ("osaka", ["Wealth 2"], [("advantages.needed", "Wealth")]),
        ("pagoda", ["Title 3"], []),
    ],
)
def test_advantages_that_a_school_bans_or_needs(school, advantages, expected):
    assert faults(make(school, **RICH, advantages=advantages)) == expected


def test_osakas_wealth_costs_its_point_and_yields_no_money():
    character = legal("osaka")
    assert (spent(character, "advantages"), character.cbills) == (1, 0)


@pytest.mark.parametrize(
    ("priority", "weight_class"), [(0, "Light"), (1, "Medium"), (2, "Heavy"), (3, "Assault"), (4, "Assault")]
)
def test_the_pagoda_raises_the_mech_priority_by_one(priority, weight_class):
    character = legal("pagoda", house={"options": {"flexible_priorities": True}}, priorities=(0, 3, 1, 1, priority))
    assert character.weight_class == weight_class


@pytest.mark.parametrize(
    ("school", "advantages", "design", "expected"),
    [
        ("pagoda", ["Title 1", "Land Grant"], "KIM-2A Komodo", []),
        ("pagoda", ["Title 1", "Land Grant"], "JR7-K Jenner", ["mech.weight"]),  # Light was raised to Medium
        ("pagoda", ["Title 1", "Land Grant"], "DRG-1N Dragon", ["mech.weight"]),
        ("pagoda", ["Title 1"], "KIM-2A Komodo", ["mech.choice"]),
        ("an-ting", ["Title 1", "Land Grant"], "JR7-K Jenner", ["mech.choice"]),
    ],
)
def test_a_landed_pagoda_graduate_chooses_a_design_of_the_weight_class(school, advantages, design, expected):
    character = make(school, advantages=advantages, design=design, mech_dice=[])
    assert (character.mech, codes(character)) == (design, expected)


class TestKensaiKami:
    def test_costs_a_point_and_gives_tactics_edge_and_standing(self):
        character = legal("an-ting", **KENSAI)
        assert (spent(character, "advantages"), spent(character, "skills")) == (1, 12)
        assert (character.level("Tactics"), character.edge) == (2, 3)  # An Ting gave 1 of each
        ((_, modifier),) = modifiers_for(character, "Protocol")
        assert (modifier.change, "DCMS" in modifier.when) == (-1, True)
        assert modifiers_for(character, "Tactics") == []

    @pytest.mark.parametrize(
        ("changes", "dice", "expected"),
        [
            ({}, [6, 5], []),  # targets 5 + 5
            ({}, [5, 5], ["kensai-kami.roll"]),
            ({"boost": GUNNERY}, [5, 5], []),  # 4 + 5
            ({"boost": GUNNERY}, [5, 4], ["kensai-kami.roll"]),
            ({"ref": 5}, [6, 6], ["kensai-kami.roll"]),  # 6 + 6, and 12 is not above 12
            ({}, [], ["kensai-kami.unrolled"]),
            ({}, [6, 6, 6], ["kensai-kami.unrolled"]),
        ],
    )
    def test_needs_2d6_above_the_sum_of_both_targets(self, changes, dice, expected):
        assert codes(make("an-ting", **changes, kensai_kami=True, kensai_kami_dice=dice)) == expected

    def test_needs_both_mech_skills_but_no_school(self):
        assert codes(make(bought={GUNNERY: 2, PILOTING: 2}, **KENSAI)) == []
        assert codes(make(bought={GUNNERY: 5}, **KENSAI)) == ["kensai-kami.skills"]
        assert codes(make("aii", **KENSAI)) == ["kensai-kami.skills"]

    def test_the_roll_alone_costs_and_gives_nothing(self):
        for dice in ([6, 6], [1, 1]):
            character = legal("standard", kensai_kami_dice=dice)
            assert (spent(character, "advantages"), character.level("Tactics"), character.edge) == (0, 0, 1)

    def test_its_point_is_due_in_full(self):
        assert spent(legal("wisdom", **KENSAI), "advantages") == 2
        assert codes(make("sun-zhang", **KENSAI, advantages=["Reputation"])) == ["advantages.overspent"]

    @pytest.mark.parametrize(
        ("school", "changes", "tactics"),
        [
            ("standard", {}, 1),  # not held before
            ("sun-zhang", {}, 3),  # a bonus skill at 2
            ("sun-tzu", {"bought": {"Tactics": 4}}, 5),
            ("sun-tzu", {"bought": {"Tactics": 5}}, 5),  # LRN
            ("an-ting", {"bought": {"Tactics": 2}, "boost": "Tactics"}, 4),  # after An Ting's +1
        ],
    )
    def test_raises_tactics_up_to_lrn(self, school, changes, tactics):
        assert legal(school, **KENSAI, **changes).level("Tactics") == tactics
