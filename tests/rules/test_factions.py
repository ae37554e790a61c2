"""Factions are data, and nothing of the Combine leaks into another."""

from pathlib import Path

import pytest

from muster import MusterError, evaluate, load_rules, read_build
from muster.character.career import advances
from muster.rules.schema.base import RATINGS, WEIGHT_CLASSES
from tests.character.making import GUNNERY, PILOTING, advice, codes, entry, faults, legal, make, transfer

MARIK = Path(__file__).with_name("marik.toml")
CLANS = ["smoke-jaguar", "nova-cat", "ghost-bear"]
CLAN_WARRIOR = {"race": "Clan MechWarrior", "priorities": (2, 3, 4, 0, 1), "package": "clan-warrior-primary"}


def test_every_table_has_designs_of_its_own_weight_class_and_the_odds_of_two_dice(rules):
    assert set(rules.factions) == {"combine", "davion", "lyran", "mercenary", "pirate", *CLANS}
    for faction in rules.factions:
        for weight_class in WEIGHT_CLASSES:
            for rating in RATINGS:
                odds = rules.mech_odds(faction, weight_class, rating)
                assert {rules.machines[design].weight_class for design in odds} == {weight_class}
                assert sum(odds.values()) == (72 if (faction, rating) == ("mercenary", "B") else 36)


def test_a_design_has_its_share_unless_it_is_banned(rules):
    jaguars = rules.mech_odds("smoke-jaguar", "Light", "D")
    assert (jaguars["Peregrine"], jaguars["Hankyu A"]) == (1, 6)
    banned = make(house={"mechs": {"Hankyu A": {"disabled": True}}}).rules
    assert banned.mech_odds("smoke-jaguar", "Light", "D").keys() == jaguars.keys() - {"Hankyu A"}


@pytest.mark.parametrize("clan", CLANS)
def test_a_clan_has_stars_and_no_school(rules, clan):
    faction = rules.faction(clan)
    sizes = {size: stars * faction.lance_size for size, stars in faction.units.items()}
    assert sizes == {"star": 5, "binary": 10, "trinary": 15, "cluster": 45}
    assert (faction.skill_dice, rules.schools_of(clan)) == (2, [])


@pytest.mark.parametrize(
    ("school", "changes", "fault"),
    [
        ("sun-tzu", {}, ("faction.school", "sun-tzu")),
        ("standard", {"regiment": "1st Ghost"}, ("faction.regiment", "1st Ghost")),
        ("standard", {"rank": "chu-i"}, ("faction.rank", "Chu-i")),
        ("standard", {"kensai_kami": True, "kensai_kami_dice": [6, 6]}, ("faction.kensai-kami", "")),
        ("standard", {"log": [transfer("1st Ghost")]}, ("career.entry", "1")),
        ("standard", {"log": [entry("promote", rank="Tai-i")]}, ("career.entry", "1")),
        (
            "standard",
            {"log": [entry("kensai-kami")], "bought": {GUNNERY: 3, PILOTING: 3, "Tactics": 1}},
            ("career.entry", "1"),
        ),
        (None, CLAN_WARRIOR, ("faction.race", "Clan MechWarrior")),
    ],
)
def test_what_is_legal_in_the_combine_is_closed_to_davion(school, changes, fault):
    gifted = {"bought": {GUNNERY: 3, PILOTING: 3}} if "kensai_kami" in changes else {}
    legal(school, **changes, **gifted)
    assert faults(make(school, faction="davion", **changes, **gifted)) == [fault]


def test_the_combines_table_and_kensai_kami_are_not_offered_to_others():
    pilot = legal("standard", faction="lyran", advantages=["Land Grant"])
    assert (pilot.mech, pilot.kensai_target, pilot.equipment_rating) == (None, None, "D")
    assert not [advance for advance in advances(pilot) if "Kensai" in advance.label]
    assert legal("standard", faction="lyran", design="Hunchback HBK-4G").mech == "HBK-4G Hunchback"


def test_a_clans_soldiers_are_of_its_races_but_its_technicians_need_not_be():
    legal(faction="nova cat", **CLAN_WARRIOR)
    assert codes(make(faction="nova-cat")) == ["faction.race"]
    legal(faction="nova-cat", role="technician")


def test_ranks_are_the_factions_own():
    pilot = legal("standard", faction="davion", rank="leftenant", log=[entry("promote", rank="CAPTAIN")])
    assert (pilot.build.rank, pilot.rank, pilot.history[0].text) == ("Leftenant", "Captain", "Promoted to Captain")
    assert "rank.unknown" not in advice(pilot)
    assert "rank.unknown" in advice(legal("standard", rank="Captain"))


def test_house_marik_needs_no_code(muster):
    rules = load_rules(MARIK)
    assert rules.mech_odds("marik", "Light", "D") == {"LCT-1V Locust": 2, "HER-1A Hermes": 1}
    assert read_build({"faction": "free worlds league", "rank": "force commander"}, rules).rank == "Force Commander"

    lance = muster("--rules", MARIK, "force", "--faction", "marik", "--size", "lance", "--seed", 1, "--json").json
    pilots = lance["lances"][0]["pilots"]
    assert (lance["faction"], len(pilots), pilots[0]["rank"]) == ("marik", 4, "Lieutenant")
    designs = {design for weight_class in WEIGHT_CLASSES for design in rules.mech_odds("marik", weight_class, "D")}
    for pilot in pilots:
        assert (pilot["legal"], pilot["school"], pilot["regiment"]) == (True, "standard", None)
        assert pilot["mech"] in designs
        assert pilot["homeworld"] in ("Atreus", "Oriente", "Regulus")
        assert pilot["name"].split()[-1] in ("Brett", "Halas", "Humphreys", "Stewart")


def test_a_school_and_a_regiment_can_belong_to_one_faction():
    school = {"name": "NAIS", "dcms": False, "packages": ["basic-academy"], "source": "Ours"}
    lists = {"required": [GUNNERY, PILOTING], "electives": ["Blade", "Computer", "Medtech", "Tactics"]}
    house = {
        "schools": {"nais": school | {"mos": {"battlemech-pilot": lists}}},
        "regiments": {"Davion Guards": {"rating": "A", "dcms": False}},
        "factions": {"davion": {"schools": ["nais"], "regiments": ["Davion Guards"]}},
    }
    guard = make(house=house, faction="davion", regiment="Davion Guards")
    assert (guard.problems, guard.rules.schools_of("davion")) == ([], ["nais"])
    assert "nais" not in guard.rules.schools_of("combine")
    assert codes(evaluate(guard.build.replace(faction="combine"), guard.rules)) == ["faction.regiment"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[factions.liao]\nname = "House Liao"', r"factions\.liao: A faction needs a table of mechs"),
        ('[factions.davion.mechs.Light]\n"Locusst LCT-1V" = 1', r"Did you mean LCT-1V Locust\?"),
        ('[factions.davion.ranks.commands]\nlanse = "Cadet"', "command a lanse"),
    ],
)
def test_a_mistake_in_a_faction_is_reported_on_loading(text, told):
    Path("house.toml").write_text(text, encoding="utf-8")
    with pytest.raises(MusterError, match=told):
        load_rules("house.toml")
