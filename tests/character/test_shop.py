"""Well-Equipped 1 gives 1,000 C-bills of equipment, and Wealth 1 gives 5,000 C-bills."""

import random

import pytest

from muster import MusterError, evaluate
from muster.character.engine.loadout import armour_of, equipment_of, weapons_of
from muster.character.shop import (
    KITS,
    categories,
    gift,
    holdings,
    purchase,
    sale,
    wares,
    with_bought,
    with_given,
    with_sold,
    with_worn,
)
from tests.character.making import codes, entry, legal, make

BOTH = ["Well-Equipped 1", "Wealth 1"]


def purses(character):
    return character.equipment_cbills, character.cbills


def again(character, build):
    return evaluate(build, character.rules)


def logged(character, entries):
    return again(character, character.build.replace(log=(*character.build.log, *entries)))


def test_the_allowance_is_spent_before_money():
    character = legal("standard", advantages=BOTH, kit={"bought": ["laser pistol", "Noteputer"]})
    assert purses(character) == (0, 4750)


def test_overspending_at_creation_is_a_problem_that_says_by_how_much():
    character = make("standard", advantages=["Well-Equipped 1"], kit={"bought": ["Laser Rifle"]})
    assert codes(character) == ["kit.money"]
    assert "1,250 C-bills, with 1,000 to spend" in character.problems[0].message


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("Laser Pistl", "name.unknown", "Laser Pistol"),
        ("Blazer", "kit.unpriced", "no price"),
        ("SMG", "name.banned", "ban"),
    ],
)
def test_what_cannot_have_been_bought(name, code, words):
    character = make(
        "standard", advantages=BOTH, kit={"bought": [name]}, house={"weapons": {"SMG": {"disabled": True}}}
    )
    assert codes(character) == [code]
    assert words in character.problems[0].message


def test_a_sale_gives_each_purse_back_what_it_paid():
    kit = {"issued": ["Laser Pistol"], "bought": ["Laser Rifle"]}
    sales = [entry("sell", item="Laser Rifle"), entry("sell", item="Laser Pistol")]
    character = legal("standard", advantages=BOTH, kit=kit, log=sales)
    assert (purses(character), weapons_of(character)) == ((1000, 5000), [])
    assert [event.text.partition(": ")[2] for event in character.history] == [
        "got back 250 C-bills and 1,000 of the equipment allowance",
        "",
    ]


def test_a_purchase_keeps_its_price_when_the_rules_change():
    purchases = [each.model_dump(exclude_none=True) for each in purchase(legal("standard", advantages=BOTH), "rifle")]
    dearer = legal("standard", advantages=BOTH, log=purchases, house={"weapons": {"Rifle": {"cost": 9000}}})
    assert purses(dearer) == (920, 5000)


@pytest.mark.parametrize("bad", [entry("buy", item="Rifle"), entry("sell", item="Rifle"), entry("buy", item="Moon")])
def test_a_trade_that_does_not_hold_changes_nothing(bad):
    character = make("standard", log=[bad])
    assert (codes(character), purses(character), character.possessions) == (["career.entry"], (0, 0), [])


def test_wares_have_prices_targets_and_reasons():
    character = legal("standard", advantages=["Well-Equipped 1"], kit={"issued": ["Rifle"]})
    rifles = {ware.name: ware for ware in wares(character, "Rifles")}
    assert (rifles["Rifle"].price, rifles["Rifle"].target, rifles["Rifle"].owned, rifles["Rifle"].reason) == (
        80,
        5,
        1,
        "",
    )
    assert rifles["Pulse Laser Rifle"].target == 3
    assert rifles["Pulse Laser Rifle"].reason == "It costs 2,000 C-bills, with 1,000 to spend."
    assert "no known price" in rifles["Blazer"].reason
    with pytest.raises(MusterError, match="costs 2,000"):
        with_bought(character, "Pulse Laser Rifle")


def test_the_shop_at_creation_cannot_spend_what_was_earned_later():
    character = legal("standard", log=[entry("cbills", amount=500)])
    with pytest.raises(MusterError, match="with 0 to spend"):
        with_bought(character, "Rifle")
    assert purses(logged(character, purchase(character, "Rifle"))) == (0, 420)


def test_armour_is_put_on_and_taken_off():
    character = legal("standard", kit={"issued": ["Flak Vest", "Flak Helmet", "Flak Jacket"]})
    character = again(character, with_worn(character, "Flak Vest"))
    assert list(armour_of(character).worn) == ["Flak Vest", "Flak Helmet"]
    character = again(character, with_worn(character, "Flak Vest"))
    assert [holding.worn for holding in holdings(character)] == [False, True, False]


def test_a_house_rules_weapon_and_kit_can_still_be_picked():
    house = {
        "weapons": {"Service pistol": {"damage": "2D6", "short": "1-2"}},
        "kits": {"Field kit": {"weapons": ["service pistol"], "items": ["Rations for a week"]}},
    }
    character = legal("standard", house=house)
    assert categories(character.rules)[-1] == KITS
    assert [ware.name for ware in wares(character, KITS)] == ["Field kit"]
    for given in (
        again(character, with_given(character, "Field kit")),
        logged(character, gift(character, "Field kit")),
    ):
        assert given.legal
        assert ([each.name for each in weapons_of(given)], equipment_of(given)) == (
            ["Service pistol"],
            ["Rations for a week"],
        )


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_trades_makes_money(seed):
    chance = random.Random(seed)
    names = ["Laser Pistol", "Laser Rifle", "Flak Vest", "Jump Pack", "Blazer"]
    character = legal("standard", advantages=BOTH, kit={"issued": names})
    trades = 0
    for _ in range(30):
        name = chance.choice(names)
        try:
            if len(character.build.log) or chance.random() < 0.1:
                character = logged(character, chance.choice([purchase, gift, sale])(character, name))
            else:
                character = again(character, chance.choice([with_bought, with_given, with_sold])(character, name))
        except MusterError:
            continue
        trades += 1
        assert character.legal
    assert trades >= 10
    while character.possessions:
        character = logged(character, sale(character, character.possessions[0].name))
    assert purses(character) == (1000, 5000)
