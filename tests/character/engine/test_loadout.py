"""The standard graduate has Physical 7 and Small Arms 2, Athletic 9 and Blade 1."""

import pytest

from muster.character.engine.figures import pilot_skills
from muster.character.engine.loadout import armour_of, equipment_of, weapons_of
from muster.rules.prose.articles import look_up
from muster.sheet.character import skill_line
from muster.text import tallied
from tests.character.making import codes, legal, make


def carrying(*names, **changes):
    return legal("standard", kit={"issued": list(names), "stowed": changes.pop("stowed", [])}, **changes)


def bands(weapon):
    return [(band.hexes, band.target) for band in weapon.bands]


@pytest.mark.parametrize(
    ("name", "damage", "shots", "expected"),
    [
        ("Auto-Pistol", "2D6", 10, [("1–2", 5), ("3–4", 7), ("5–8", 9)]),
        ("Pulse Laser Rifle", "3D6+2", 5, [("1–6", 3), ("7–14", 5), ("15–28", 7)]),
        ("Hold-Out Needler Pistol", "1D6", 5, [("1", 5)]),
        ("Shotgun", "3D6+2", 2, [("1–3", 5), ("4", 7), ("5", 9)]),
    ],
)
def test_a_gun_has_a_target_at_each_range_that_it_reaches(name, damage, shots, expected):
    [weapon] = weapons_of(carrying(name))
    assert (weapon.skill, weapon.damage, weapon.shot_boxes, bands(weapon)) == ("Small Arms", damage, shots, expected)


def test_a_katana_is_a_sword_and_a_wakizashi_a_knife():
    weapons = weapons_of(carrying("katana", "WAKIZASHI"))
    assert [(each.name, each.target, each.damage, each.bands) for each in weapons] == [
        ("Katana", 8, "2D6+2", ()),
        ("Wakizashi", 8, "1D6-1", ()),
    ]


def test_an_untrained_weapon_says_which_dice_to_roll():
    [bow] = weapons_of(carrying("Longbow"))
    assert (bow.target, bow.notes) == (9, "silent; untrained: lowest two of 3D6")


def test_armour_makes_weapons_harder_to_use_and_says_why():
    character = carrying("Pistol", "Sword", "Ablative Jacket", "Ablative Pants", "Flak Helmet")
    pistol, sword = weapons_of(character)
    assert ([band.target for band in pistol.bands], sword.target) == ([6, 8, 10], 11)
    assert pistol.explanation == "Pistol 6+ = Small Arms 5, armour +1"
    protection = armour_of(character)
    assert protection.by_location == {
        "Head": "Flak Helmet",
        "Torso": "Ablative Jacket",
        "Arms": "Ablative Jacket",
        "Legs": "Ablative Pants",
    }
    assert protection.slowed(9) == 4
    assert protection.explanation == [
        "Ablative Jacket: +1 to Physical targets, +1 to Athletic targets.",
        "Ablative Pants: +2 to Athletic targets, 1/2 movement.",
    ]
    assert (skill_line(character, "Medtech", armour_of(character)).in_armour, str(pilot_skills(character))) == (
        7,
        "5/5",
    )


def test_only_the_newest_piece_on_a_part_is_worn_and_nothing_that_is_stowed():
    character = carrying("Combat Armor", "Flak Vest", "Neurohelmet", stowed=["neurohelmet"])
    assert (list(armour_of(character).worn), skill_line(character, "Blade", armour_of(character)).in_armour) == (
        ["Flak Vest"],
        8,
    )
    assert equipment_of(character) == ["Combat Armor", "Flak Vest", "Neurohelmet"]


def test_free_text_stays_free_even_if_the_catalogue_has_the_name():
    typed = [{"name": "Pistol", "damage": "9D6", "short": "5"}, {"name": "Heirloom", "skill": "Blade"}]
    character = legal("standard", weapons=typed, equipment=["Combat Armor", "Rope", "Rope"])
    pistol, heirloom = weapons_of(character)
    assert (pistol.damage, pistol.target, bands(pistol), heirloom.target) == ("9D6", None, [("5", None)], 8)
    assert (armour_of(character).worn, tallied(equipment_of(character))) == ({}, ["Combat Armor", "Rope ×2"])


def test_a_typed_weapon_with_an_unknown_skill_is_reported_and_has_no_target():
    character = make("standard", weapons=[{"name": "Whip", "skill": "Whipping"}])
    assert (codes(character), weapons_of(character)[0].target) == (["name.unknown"], None)


def test_house_rules_correct_and_add_equipment():
    house = {
        "weapons": {"pistol": {"damage": "5D6", "long": 9}, "Pistols": {"short": "1-2", "skill": "small arms"}},
        "armour": {"Lamellar": {"covers": ["torso"], "capacity": 9, "physical": 3}},
        "combat": {"ranges": {"long": 5}},
    }
    pistol, pair = weapons_of(carrying("Pistol", "Pistols", "Lamellar", house=house))
    assert (pistol.damage, bands(pistol)[-1], bands(pair)) == ("5D6", ("5–9", 13), [("1-2", 8)])


@pytest.mark.parametrize(
    ("text", "title", "words"),
    [
        ("laser rifle", "Laser Rifle", "1–9 / 10–21 / 22–42"),
        ("flak vest", "Flak Vest", "ballistic 1/2"),
        ("medkit", "Medkit", "10 C-bills"),
        ("hit locations", "Hit locations", "4: Left arm, Head, Torso, Torso, Right arm, Left leg"),
        ("combat modifiers", "Combat modifiers", "Aimed at the head: ranged +6, melee +4"),
    ],
)
def test_equipment_can_be_looked_up(rules, text, title, words):
    article = look_up(text, rules)[0]
    assert article.title == title
    assert words in " ".join(article.lines)
