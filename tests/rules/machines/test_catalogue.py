"""The designs: their figures, their names, house rules over them, and Battle Value."""

from pathlib import Path

import pytest

from muster import MusterError, load_rules
from muster.rules.machines.blueprints import LOCATIONS
from tests.support import every_design

TOTALS = 'tons = 75\nweight_class = "Heavy"\nmove = [5, 8, 0]\narmour = 200\nheat_sinks = 15\n'


def house(text):
    Path("house.toml").write_text(text, encoding="utf-8")
    return load_rules("house.toml").machines


def test_the_akuma_is_as_the_field_manual_prints_it(rules):
    akuma = rules.machines["AKU-1X Akuma"].blueprint
    assert [akuma.armour[at] for at in ("HD", "CT", "LT", "RA", "LL")] == [9, 43, 28, 30, 38]
    assert [akuma.structure[at] for at in ("HD", "CT", "LT", "RA", "LL")] == [3, 29, 19, 15, 19]
    assert akuma.rear_armour == {"CT": 15, "LT": 10, "RT": 10}
    left_arm = [(part.name, part.slots) for part in akuma.critical_table("LA")[3:7]]
    assert left_arm == [("ER PPC", 3), ("Medium Pulse Laser", 1), ("Streak SRM 4", 1), ("Ammo (Streak SRM 4) 25", 1)]
    assert sum(each.shots for each in akuma.loadout.ammunition if each.name == "MRM 30") == 16


def test_every_design_is_soundly_built(rules):
    mechs = every_design(rules, "mechs")
    assert (len(mechs), len(rules.machines.home_designs)) == (1779, 125)
    for name, design in ((mech.name, mech.blueprint) for mech in mechs):
        slots = [sum(part.slots for part in design.critical_table(at)) for at in LOCATIONS]
        assert slots == [6, 12, 12, 12, *([6, 6] if design.quad else [12, 12]), 6, 6], name
        assert design.armour["HD"] <= 9
        for at in LOCATIONS[1:]:
            assert design.armour[at] + design.rear_armour.get(at, 0) <= 2 * design.structure[at], name


def test_a_weapon_in_two_locations_is_one_weapon(rules):
    assert rules.machines["AXM-1N Axman"].weapons["AC/20"] == 1


def test_the_field_manuals_table_has_designs_of_the_right_weight(rules):
    for weight_class, columns in rules.tables.mech.columns.items():
        assert {rules.machines[name].weight_class for column in columns.values() for name in column} == {weight_class}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Timber Wolf Prime", "Mad Cat Prime"),
        ("prime timber wolf", "Mad Cat Prime"),
        ("Mad Cat (Timber Wolf) A", "Mad Cat A"),
        ("Centurion CN9-A", "CN9-A Centurion"),
        ("cn9d", "CN9-D Centurion"),
        ("Tora WFT-1", "WFT-1 Wolf Trap"),
        ("Stone Rhino", "Behemoth"),
        ("Viper", "Viper"),
        ("Viper A", "Dragonfly A"),
        ("akuma", "AKU-1X Akuma"),
        ("Mongrel Prime", "Grendel Prime"),
        ("marauder ii c", "Marauder II C"),
        ("marauder iic", "Marauder IIC"),
        ("tomahawk c", "Tomahawk C"),
        ("tomahawk 'c'", "Tomahawk 'C'"),
        ("SL-17 Shilone", "Shilone SL-17"),
        ("Shilone", "Shilone SL-17"),
        ("Devastator", "DVS-2 Devastator"),
        ("Kage Light Battle Armor", "Kage"),
        ("kage mg", "Kage Light Battle Armor [MG]"),
    ],
)
def test_a_design_is_named_either_way_in_either_order(rules, typed, name):
    assert rules.machines.require(typed).name == name


def test_few_designs_share_a_spelling_and_the_older_one_has_it(rules):
    index = rules.machines.names
    shared = {
        text: index.find(text) for name, texts in index.names.items() for text in texts if index.find(text) != name
    }
    assert set(shared.values()) == {"Grendel Prime", "Tomahawk C"}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Timber Wolf", "Mad Cat A, Mad Cat B, Mad Cat C"),
        ("Urbie", "house rules"),
        ("Atlsa AS7-D", "AS7-D Atlas"),
    ],
)
def test_a_chassis_lists_its_models_and_an_unknown_design_says_how_to_add_it(rules, typed, said):
    with pytest.raises(MusterError, match=said):
        rules.machines.require(typed)


def test_in_a_file_a_chassis_with_one_dcms_model_means_that_one(rules):
    assert len(rules.machines.names.models_of("Quickdraw")) > 1
    assert rules.machines.names_in("mechs").find("Quickdraw") is None
    assert rules.machines.names_in("mechs").find("Stalker STK") == "STK-3F Stalker"


def test_house_rules_correct_ban_and_add():
    mechs = house(
        '[mechs."Timber Wolf A"]\ndisabled = true\n'
        '[mechs."Jenner JR7-D"]\narmour = 80\n'
        '[mechs."PNT-9R"]\nheat_sinks = 14\nbattle_value = 800\n'
        f'[mechs."ZZ-1 Zaku"]\nchassis = "Zaku"\nmodel = "ZZ-1"\n{TOTALS}'
    )
    assert mechs["Mad Cat A"].disabled
    jenner, panther = mechs["JR7-D Jenner"], mechs["PNT-9R Panther"]
    assert (jenner.armour, jenner.tons, jenner.battle_value, jenner.blueprint) == (80, 35, None, None)
    assert (panther.heat_sinks, panther.battle_value, panther.blueprint.tons) == (14, 800, 35)
    assert mechs.require("zaku").name in mechs.home_designs


@pytest.mark.parametrize("name", ["Mad Cat Prime", "Timber Wolf Prime", "Mad Cat"])
def test_a_gamemasters_own_mad_cat_takes_nothing_from_ours(name):
    mechs = house(f'[mechs."{name}"]\nchassis = "Mad Cat"\nmodel = "Prime"\n{TOTALS}weapons = {{ PPC = 2 }}')
    assert mechs.require(name).name == name
    assert (mechs[name].weapons, mechs[name].armour, mechs[name].battle_value) == ({"PPC": 2}, 200, None)


@pytest.mark.parametrize(
    ("text", "said"),
    [('[mechs."JR7-D Jener"]\narmour = 80', "JR7-D Jenner"), ("[mechs.Zaku]\ntons = 50\narmour = 1", "missing")],
)
def test_a_misspelt_or_partial_design_is_refused(text, said):
    with pytest.raises(MusterError, match=said):
        house(text)


# The AS7-D is 1,897: times 1, 1.32, 2.42 and 0.64. The table ends at 0 and at 8.
@pytest.mark.parametrize(
    ("gunnery", "piloting", "worth"), [(4, 5, 1897), (3, 4, 2504), (-1, 0, 4591), (9, 9, 1214), (5, 4, 1878)]
)
def test_battle_value_follows_the_pilot(rules, gunnery, piloting, worth):
    assert rules.machines["AS7-D Atlas"].value_with(gunnery, piloting) == worth


@pytest.mark.parametrize(("typed", "stranger"), [("Dragon", "Dragonfly"), ("Jenner", "IIC")])
def test_a_chassis_with_several_models_offers_them_and_is_never_a_near_name(muster, party, typed, stranger):
    offered = muster("record", "akiko", "--mech", typed, status=2).err
    assert f" {typed}" in offered.partition("Choose")[2]
    assert stranger not in offered
    picked = muster("npc", "--mech", typed, "--seed", 1, "--json").json[0]["mech"]
    assert picked in offered


def test_a_chassis_with_one_model_on_the_assignment_tables_means_it_in_every_command(muster, party):
    muster("record", "akiko", "--mech", "Stalker")
    assert muster("show", "akiko", "--json").json["mech"] == "STK-3F Stalker"
    assert muster("npc", "--mech", "Stalker", "--json").json[0]["mech"] == "STK-3F Stalker"


@pytest.mark.parametrize("typed", ["5M", "Wolf", "Dog", "Black Hawk"])
def test_words_that_fit_several_designs_are_refused_by_commands_and_house_rules(rules, typed):
    with pytest.raises(MusterError, match="Choose"):
        rules.machines.require(typed)
    with pytest.raises(MusterError, match="Choose"):
        house(f'[mechs."{typed}"]\ndisabled = true')


def test_house_rules_lend_a_stored_pilot_new_machines_and_never_change_a_known_one(muster):
    muster("npc", "--mech", "Mad Cat Prime", "--name", "Cat", "--seed", 1)
    own = f'[mechs."Mad Cat Prime"]\nchassis = "Mad Cat"\nmodel = "Prime"\n{TOTALS}battle_value = 500\n'
    Path("house.toml").write_text(own + '[suits.Oni]\nfigures = { Armour = "10" }')
    assert muster("--rules", "house.toml", "show", "cat").out == muster("show", "cat").out
    assert "Oni" in muster("--rules", "house.toml", "record", "cat", "--mech", "oni").out
