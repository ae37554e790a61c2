"""Regiments at creation, equipment ratings and machines. See making.py for the figures that everyone starts with."""

import pytest

from muster.character.engine.figures import modifiers_for, pilot_skills
from muster.rules.machines.model import Suit
from muster.sheet.character import character_sheet
from tests.character.making import (
    FOUR_ADVANTAGE_POINTS,
    GUNNERY,
    MECH,
    ONES,
    PILOTING,
    REGIMENTS,
    SPECIALIST,
    TROOPER,
    codes,
    faults,
    legal,
    make,
    spent,
)

BENJAMIN = {"regiment": "6th Benjamin Regulars", "pledged": True}
AN_TING = {"regiment": "6th An Ting Legion", "pledged": True}
YAKUZA = [f"{number} Ghost" for number in ("1st", "3rd", "5th", "6th", "10th", "11th", "12th")]
OTHER_COLUMN = {"22nd Benjamin Regulars": "D", "21st Galedon Regulars": "B"}
LIFTS = ["Land Grant", "Title 1", "Contact 1: DCMS", "Well-Connected 1: Draconis Combine"]
FLEXIBLE = {"options": {"flexible_priorities": True}}


def test_all_73_regiments_are_offered(rules):
    assert len(REGIMENTS) == 73
    assert sorted(rules.regiments.offered) == sorted(REGIMENTS)


@pytest.mark.parametrize("regiment", REGIMENTS)
def test_what_a_regiment_does_at_creation(regiment):
    """Galedon's graduate, since every regiment takes one."""
    member = legal("galedon", regiment=regiment, advantages=["Contact 1: yakuza"])
    assert member.equipment_rating == REGIMENTS[regiment]
    assert spent(member, "advantages") == 1 + (regiment not in YAKUZA)
    assert (member.levels, member.edge, member.skill_points) == (legal("galedon").levels, 1, {})

    assert codes(make("standard", regiment=regiment)) == ["regiment.school"] * (regiment == "2nd Galedon Regulars")
    takes_pledge = regiment in (BENJAMIN["regiment"], AN_TING["regiment"])
    assert ("pledge.none" in codes(make("an-ting", regiment=regiment, pledged=True))) != takes_pledge
    columns = {column for column in "ABCDF" if make("galedon", regiment=regiment, column=column).legal}
    assert columns == {REGIMENTS[regiment], OTHER_COLUMN.get(regiment, REGIMENTS[regiment])}


def test_an_unknown_regiment_is_a_problem():
    assert faults(make(regiment="Wolf's Dragoons")) == [("name.unknown", "Wolf's Dragoons")]


def test_the_2nd_galedon_does_not_take_someone_whom_galedon_rejected():
    character = make("sun-zhang", rejected_by=[("galedon", MECH)], regiment="2nd Galedon Regulars")
    assert codes(character) == ["regiment.school"]


class TestPledges:
    @pytest.mark.parametrize("school", ["sun-zhang", "wisdom"])
    @pytest.mark.parametrize("dice", [(), ONES])
    def test_the_6th_benjamin_passes_the_roll_but_not_the_point(self, school, dice):
        character = legal(school, **BENJAMIN, dice=dice)
        assert (character.admission, spent(character, "advantages")) == ("admitted", 1)

    @pytest.mark.parametrize(
        ("school", "changes"), [("galedon", {}), ("dover", {}), ("pagoda", {}), ("proserpina", SPECIALIST)]
    )
    def test_the_6th_benjamin_is_legal_elsewhere_but_passes_no_other_roll(self, school, changes):
        assert codes(make(school, **BENJAMIN, **changes)) == []
        assert codes(make(school, **BENJAMIN, **changes | {"dice": ()})) == ["entrance.unrolled"]

    def test_a_pledged_applicant_cannot_have_been_rejected(self):
        assert codes(make("galedon", **BENJAMIN, rejected_by=[("sun-zhang", MECH)])) == ["entrance.no-rejection"]
        assert codes(make("sun-zhang", **BENJAMIN, rejected_by=[("galedon", MECH)], dice=())) == []

    @pytest.mark.parametrize(
        ("changes", "leadership", "training"),
        [
            ({}, 2, 1),  # from 1 and from nothing
            ({"bought": {"Leadership": 3, "Training": 2}}, 4, 3),  # no cap of 3 here
            ({"bought": {"Leadership": 2}, "boost": "Leadership"}, 4, 1),  # after An Ting's own +1
            ({"bought": {"Leadership": 3}, "lrn": 3}, 3, 1),
        ],
    )
    def test_the_6th_an_ting_adds_leadership_and_training_up_to_lrn(self, changes, leadership, training):
        character = legal("an-ting", **AN_TING, **changes)
        assert (character.level("Leadership"), character.level("Training")) == (leadership, training)

    @pytest.mark.parametrize("school", ["proserpina", None])
    def test_the_6th_an_ting_needs_its_university(self, school):
        assert codes(make(school, **AN_TING)) == ["pledge.school"]

    def test_joining_without_a_pledge_gives_nothing(self):
        assert codes(make("sun-zhang", regiment=BENJAMIN["regiment"], dice=ONES)) == ["entrance.rejected"]
        assert legal("an-ting", regiment=AN_TING["regiment"]).levels == legal("an-ting").levels

    def test_a_pledge_needs_a_regiment(self):
        assert codes(make("an-ting", pledged=True)) == ["pledge.none"]


@pytest.mark.parametrize(
    ("school", "advantages", "points"),
    [
        ("standard", ["Contact 3: yakuza"], 2),
        ("standard", ["Contact 2: DCMS"], 2),
        ("standard", ["Well-Connected 2: yakuza"], 2),
        ("standard", ["Contact 1: yakuza", "Contact 1: a yakuza oyabun"], 1),  # one Contact only
        # At Wisdom, 1 for admission and two discounts.
        ("wisdom", ["Contact 2: yakuza"], 1),
        ("wisdom", ["Contact 1: yakuza"], 1),  # no cost goes below 0
        ("wisdom", ["Contact 1: yakuza", "Reputation"], 1),  # each goes where it saves a point
        ("wisdom", ["Reputation", "Contact 1: yakuza"], 1),
    ],
)
def test_a_ghost_regiment_takes_a_point_off_one_yakuza_contact(school, advantages, points):
    assert spent(legal(school, regiment="1st Ghost", advantages=advantages), "advantages") == points


class TestStandingModifiers:
    def changes(self, regiment, skill):
        return [term.change for _, term in modifiers_for(legal("galedon", regiment=regiment), skill)]

    def test_the_17th_benjamin_helps_social_rolls(self):
        assert [self.changes("17th Benjamin Regulars", skill) for skill in ("Protocol", "Tactics")] == [[-1], []]

    def test_the_8th_sword_helps_in_gathering_information(self):
        assert (
            self.changes("8th Sword of Light", "Streetwise") == self.changes("8th Sword of Light", "Computer") == [-2]
        )

    @pytest.mark.parametrize(
        ("regiment", "gunnery", "piloting"), [("12th Galedon Regulars", [-1], [-1]), ("11th Legion of Vega", [], [-2])]
    )
    def test_surprise_and_skidding_bear_on_the_mech_skills(self, regiment, gunnery, piloting):
        assert (self.changes(regiment, GUNNERY), self.changes(regiment, PILOTING)) == (gunnery, piloting)

    def test_no_other_regiment_changes_a_social_roll(self):
        found = {regiment for regiment in REGIMENTS if self.changes(regiment, "Protocol")}
        assert found == {"17th Benjamin Regulars", "8th Sword of Light"}

    def test_the_11th_ghost_notes_its_black_market(self):
        assert "black" in " ".join(character_sheet(legal(regiment="11th Ghost")).standing_modifiers).lower()


@pytest.mark.parametrize(
    ("school", "changes", "rating"),
    [
        ("standard", {"rating": "F", "regiment": "Ryuken-ni"}, "F"),  # the gamemaster's comes first
        ("galedon", {"rating": "B"}, "B"),
        ("standard", {"rating": "F", "advantages": LIFTS}, "F"),
        ("standard", {"regiment": "12th Ghost", "advantages": LIFTS}, "F"),  # then the regiment's
        ("sun-zhang", {"regiment": "Otomo", "cadre_tour": True}, "B"),
        ("galedon", {"advantages": LIFTS[:3]}, "F"),  # then the last one served with
        ("sun-zhang", {"cadre_tour": True, "advantages": LIFTS[:3]}, "C"),
        ("sun-zhang", {}, "D"),  # one who never served starts at D
        (None, {}, "D"),
        *(("standard", {"advantages": [lift]}, "C") for lift in LIFTS),
        ("standard", {"advantages": LIFTS[:2]}, "B"),
        ("standard", {"advantages": LIFTS[1:]}, "A"),
        ("standard", {"advantages": LIFTS}, "A"),
        ("standard", {"advantages": ["Title 3"]}, "C"),  # a step for the advantage, not for each point
        ("standard", {"advantages": ["Contact 1: DCMS", "Contact 1: a DCMS quartermaster"]}, "C"),
        ("standard", {"advantages": ["Contact 1: yakuza", "Well-Connected 1: ComStar", "Wealth 2"]}, "D"),
    ],
)
def test_the_equipment_rating(school, changes, rating):
    assert legal(school, priorities=FOUR_ADVANTAGE_POINTS, **changes).equipment_rating == rating


# 'Mech priority, roll, and the models in columns A, B, C, D and F.
ROWS = [
    (1, 2, "JVN-10P OW-1 LCT-1V PNT-10K UM-R60"),
    (1, 5, "OW-1 JVN-10P PNT-9R JR7-D JVN-10N"),
    (1, 12, "SDR-7M RTX1-O JR7-D JR7-K SDR-5K"),
    (2, 2, "DMO-1K FS9-O WVR-6K SCP-1O CDA-2A"),  # the book misprints SCP-1O with a zero
    (2, 4, "WFT-1 LNX-9Q ASN-23 CLN-7V PXH-1"),
    (2, 8, "WVR-7K DMO-1K WTH-2 WVR-6K HBK-4G"),
    (3, 3, "DAI-01 BHKU-O OSR-2D OSR-2C CRD-3K"),
    (3, 4, "DGR-3F BHKU-O JM6-DD CPLT-K2 CPLT-C1"),
    (3, 12, "NDA-1K AV1-O MAD-3R QKD-5M WHM-6K"),
    (4, 2, "OBK-M10 GUN-1ERD HTM-27Y CGR-3K BLR-1G"),
    (4, 3, "NG-C3A CGR-3K HTM-27U BNC-3E GOL-1H"),
    (4, 12, "AKU-1X OBK-M10 SD1-O VTR-9K LGB-0W"),
]


@pytest.mark.parametrize(("priority", "roll", "models"), ROWS)
def test_a_row_of_the_mech_table(priority, roll, models):
    pilot = {"house": FLEXIBLE, "priorities": (0, 3, 1, 0, priority), "mech_dice": [roll // 2, roll - roll // 2]}
    assert [legal("standard", **pilot, rating=rating).mech.split()[0] for rating in "ABCDF"] == models.split()


@pytest.mark.parametrize(
    ("regiment", "column", "usual", "instead"),
    [
        ("22nd Benjamin Regulars", "D", "UM-R60 UrbanMech", "PNT-10K Panther"),
        ("21st Galedon Regulars", "B", "LCT-1V Locust", "OW-1 Owens"),
    ],
)
def test_two_regiments_may_read_the_same_roll_in_a_better_column(regiment, column, usual, instead):
    assert legal("standard", regiment=regiment, mech_dice=[1, 1]).mech == usual
    character = legal("standard", regiment=regiment, mech_dice=[1, 1], column=column)
    assert (character.mech, character.equipment_rating) == (instead, REGIMENTS[regiment])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"mech_dice": []}, ["mech.unrolled"]),
        ({"mech_dice": [3]}, ["mech.unrolled"]),
        ({"mech_dice": [2, 3], "design": "JR7-D Jenner"}, []),  # what Light, D, 5 gives anyway
        ({"mech_dice": [2, 3], "design": "JR7-K Jenner"}, ["mech.choice"]),
        ({"column": "A"}, ["mech.column"]),
    ],
)
def test_a_human_mech_pilot_takes_what_the_table_gives(changes, expected):
    assert codes(make("standard", **changes)) == expected
    assert codes(make(bought={PILOTING: 1}, **changes)) == expected


@pytest.mark.parametrize(
    ("school", "changes", "weight_class"),
    [
        ("aii", {}, "Light"),
        (None, {"bought": {GUNNERY: 2}}, "Light"),
        ("standard", {"priorities": (1, 3, 4, 2, 0)}, None),
        (None, {"race": "Clan MechWarrior", "priorities": (2, 3, 4, 0, 1), "package": "clan-warrior-primary"}, "Light"),
    ],
)
def test_everyone_else_keeps_the_weight_class_and_names_any_machine(school, changes, weight_class):
    assert legal(school, **changes).mech is None  # though the dice are there
    for design in ("AS7-D Atlas", "Homebuilt Digger"):
        character = legal(school, **changes, design=design, mech_dice=[])
        assert (character.mech, character.weight_class) == (design, weight_class)


@pytest.mark.parametrize("suit", ["Raiden", "Kage", "Kanazuchi"])
def test_armored_infantry_may_choose_a_battlesuit(rules, suit):
    character = legal("an-ting", **TROOPER, design=suit, mech_dice=[])
    assert (character.mech, isinstance(character.machine, Suit)) == (suit, True)
    assert pilot_skills(character) == ("Gunnery/Battlesuit", "Piloting/Battlesuit", 5, 7)  # 7 − 2 and 9 − 2


@pytest.mark.parametrize(
    ("suit", "row"),
    [("Kage", ["60", "+0", "+2", "300,000 C-bills"]), ("Kanazuchi", ["180", "+3", "+5", "550,000 C-bills"])],
)
def test_a_battlesuits_figures(rules, suit, row):
    assert [rules.machines[suit].figures[key] for key in ("Damage capacity", "Physical", "Athletic", "Cost")] == row
