import pytest

from muster import Dice, evaluate
from muster.character.engine.loadout import armour_of
from muster.character.kit import issue_kit
from tests.character.making import GUNNERY, PILOTING, legal, make


def issued(character):
    return set(issue_kit(character, Dice(1)).kit.issued)


def test_a_sun_zhang_graduate_has_the_swords_and_one_who_was_refused_has_not():
    assert {"Katana", "Wakizashi"} <= issued(legal("sun-zhang"))
    assert "Katana" not in issued(make("sun-zhang", dice=(1, 1, 1)))


def test_a_trooper_has_a_rifle_and_flak():
    swap = {GUNNERY: "Support Weapons", PILOTING: "Unarmed Combat"}
    assert {"Rifle", "Flak Vest", "Flak Helmet"} <= issued(make("standard", mos="infantry", swap=swap))


def test_an_officers_sidearm_takes_the_place_of_a_soldiers():
    assert {name for name in issued(legal("standard", rank="Tai-i")) if "Pistol" in name} == {"Nakjama Laser Pistol"}


@pytest.mark.parametrize(("faction", "rank"), [("davion", "Captain"), ("lyran", "Hauptmann"), ("pirate", "Boss")])
def test_an_enemy_officer_carries_nothing_of_the_combine(faction, rank):
    assert not issued(make("standard", faction=faction, rank=rank)) & {"Katana", "Wakizashi", "Nakjama Laser Pistol"}


def test_a_kit_costs_nothing_keeps_purchases_and_hinders_no_pilot():
    before = legal("standard", advantages=["Wealth 1"], kit={"bought": ["Noteputer"]})
    after = evaluate(issue_kit(before, Dice(1)), before.rules)
    assert (after.legal, after.cbills, after.build.kit.bought) == (True, 4500, ("Noteputer",))
    assert "Neurohelmet" in after.build.kit.issued
    assert armour_of(after).explanation == []


def test_house_rules_ban_items_and_add_kits():
    house = {
        "armour": {"Flak Vest": {"disabled": True}},
        "kits": {"Our sidearm": {"to": {"schools": "standard"}, "slot": "sidearm", "weapons": ["Blazer"]}},
    }
    kit = issued(legal("standard", house=house))
    assert "Blazer" in kit
    assert not kit & {"Flak Vest", "Pistol", "Auto-Pistol"}


def test_no_kit_misspells_the_catalogue(rules):
    stock = rules.goods
    for kit in rules.kits.values():
        assert set(kit.weapons) <= set(rules.weapons)
        assert set(kit.stowed) <= set(rules.armour)
        for name in (*kit.items, *kit.one_of):
            assert stock.names.find(name) or not stock.names.nearest(name, 0.85), name
