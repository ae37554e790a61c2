"""Vehicles, fighters and battlesuits: their figures, their tables of issue, and house rules over them."""

from pathlib import Path

import pytest

from muster import MusterError, load_rules
from muster.rules.issue import issue_odds
from muster.rules.machines.tables import battle_tables
from muster.rules.schema.base import WEIGHT_CLASSES
from tests.printing.pages import assert_well_set, missing_from
from tests.support import every_design

TANK = """
[vehicles."Oni Tank"]
chassis = "Oni Tank"
tons = 50
motion = "hover"
move = [8, 12]
armour = { front = 30, left = 20, right = 20, rear = 10, turret = 25 }
carried = { turret = ["AC/10"], body = ["Ammo (AC/10) 20", "Karaoke machine"] }
battle_value = 800
"""


def house(text):
    Path("house.toml").write_text(text, encoding="utf-8")
    return load_rules("house.toml")


@pytest.mark.parametrize(
    ("name", "model", "armour", "move", "value"),
    [
        ("Kage", "[Laser](Sqd4)", 5, (1, 4), 126),
        ("Kanazuchi", "[Battle Claw](Sqd4)", 15, (1, 0), 372),
        ("Raiden", "[Laser](Sqd4)", 9, (1, 3), 231),
        ("Standard battle armour", "[Laser](Sqd4)", 9, (1, 3), 231),
        ("Elemental", "[Laser](Sqd5)", 10, (1, 3), 447),
    ],
)
def test_a_released_name_keeps_its_name_and_has_one_models_figures(rules, name, model, armour, move, value):
    suit = rules.machines.require(name.lower())
    assert (suit.name, suit.model, suit.armour, suit.move, suit.battle_value) == (name, model, armour, move, value)


# At 3/3 the multiplier is 1.44, and at 3/5 it is 1.2.
@pytest.mark.parametrize(
    ("name", "value"), [("Raiden", 333), ("Kanazuchi", 446), ("Longinus Battle Armor [Laser]", 253)]
)
def test_a_squad_that_cannot_climb_a_mech_counts_as_piloting_5(rules, name, value):
    assert rules.machines[name].value_with(3, 3) == value


def test_every_weapon_that_rolls_for_clusters_has_its_row(rules):
    mounts = [
        mount for table in ("mechs", "vehicles") for each in every_design(rules, table) for mount in each.loadout.mounts
    ]
    sizes = {size for mount in mounts for size in mount.weapon.cluster_sizes}
    for suit in every_design(rules, "suits"):
        sizes |= {each.weapon.missiles * alive for each in suit.loadout.mounts for alive in range(1, suit.troopers + 1)}
    assert {str(size) for size in sizes - {0, 1}} == set(battle_tables().cluster_hits)


def test_every_faction_has_designs_of_every_kind_by_3058(rules):
    for faction in rules.factions:
        tables = [("fighter", None), ("suit", None), *(("vehicle", weight) for weight in WEIGHT_CLASSES)]
        for arm, weight in tables:
            designs = [rules.machines[name] for name in issue_odds(rules, faction, arm, weight_class=weight, year=3058)]
            assert len(designs) >= 2
            assert all(each.kind == arm and each.year <= 3058 for each in designs)
            assert weight is None or {each.weight_class for each in designs} == {weight}


def test_a_vehicles_class_is_rolled_as_a_lances_is(rules):
    odds = issue_odds(rules, "combine", "vehicle")
    shares = [
        sum(n for name, n in odds.items() if rules.machines[name].weight_class == each) for each in WEIGHT_CLASSES
    ]
    assert shares == pytest.approx([15 / 36, 11 / 36, 7 / 36, 3 / 36])


def test_a_search_reads_no_design_and_goes_by_names_weapons_and_classes():
    machines = house('name = "Fresh"').machines
    assert machines.search("shilone")[0].startswith("Shilone")
    assert machines.search("hover gauss rifle medium", ["vehicle"])[0] == "Regulator Hovertank"
    assert "Mad Cat Prime" in machines.search("timber wolf lrm 20")
    assert machines.search("zzyzx") == []
    assert not machines._read


def test_house_rules_add_a_vehicle_that_prints_whole(muster):
    house(TANK)
    (npc,) = muster(
        "--rules", "house.toml", "npc", "--mech", "oni tank", "--gunnery", 4, "--piloting", 5, "--json"
    ).json
    assert (npc["machine_kind"], npc["weight_class"], npc["battle_value"]) == ("vehicle", "Medium", 800)
    muster("sheet", "--all", "--layout", "mech", "--paper", "a4", "-o", "out.pdf")
    assert missing_from(Path("out.pdf"), ["Turret 25", "AC/10 Turret 10 – 1–5 4+", "Karaoke machine"]) == []
    assert_well_set("out.pdf", "a4")


def test_house_rules_correct_and_ban_them():
    rules = house(
        "[fighters.Shilone]\narmour = { nose = 70 }\n[suits.Kage]\ndisabled = true\n"
        '[suits.Gnome]\nfigures = { A = "1" }'
    )
    shilone = rules.machines["Shilone SL-17"]
    assert (shilone.armour["nose"], shilone.armour["aft"], shilone.battle_value) == (70, 36, None)
    assert not any("Kage" in name for name in issue_odds(rules, "combine", "suit"))
    assert (rules.machines["Gnome"].armour, rules.machines["Gnome Battle Armor"].figures) == (None, {})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TANK.replace(", rear = 10", ""), "needs a figure for rear"),
        (TANK.replace("front = 30", "front = 900"), "less than or equal"),
        (TANK.replace("hover", "vtol"), "rotor"),
        ('[fighters."Shilone SL-71"]\ndisabled = true', "Did you mean Shilone SL-17"),
    ],
)
def test_a_wrong_design_is_refused_with_its_cause(text, said):
    with pytest.raises(MusterError, match=said):
        house(text)


@pytest.mark.parametrize(
    ("words", "texts"),
    [
        ("ppc", ["Inner Sphere: heat 10, damage 10, minimum range 3, range 6/12/18 hexes"]),
        ("aku-1x", ["Combat Value of 5,579"]),
        ("nda-1k", ["Combat Value of 4,194"]),
        ("shilone sl-17", ["(fighter)", "thrust 6/9", "Battle Value 1,230"]),
    ],
)
def test_the_rules_browser_has_weapons_and_every_design(muster, words, texts):
    told = " ".join(muster("rules", *words.split()).out.split())
    assert [text for text in texts if text not in told] == []


def test_a_house_rule_holds_for_a_suit_under_both_its_names():
    machines = house(
        '[suits.Raiden]\nbattle_value = 999\n[suits."Kage Light Battle Armor [Laser]"]\ndisabled = true'
    ).machines
    assert [machines[f"Raiden Battle Armor [{each}]"].battle_value for each in ("Laser", "MG")] == [999, 199]
    assert [machines[name].disabled for name in ("Kage", "Kage Light Battle Armor [MG]")] == [True, False]
