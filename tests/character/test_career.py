"""Dates, taking entries back, and what a battle leaves behind."""

from datetime import date

import pytest

from muster import evaluate
from muster.character.career import EntryRefused, advances, with_entry, with_taken_back
from muster.character.model import log
from tests.character.making import GUNNERY, advice, award, codes, entry, legal, make, months


def after(*entries, **changes):
    return legal("standard", log=entries, **changes)


def on(day, tables):
    return tables | {"date": day}


def days(character):
    return [str(event.date) for event in character.history]


def taken_back(character, index):
    return evaluate(with_taken_back(character.build, index, True), character.rules)


def test_the_date_follows_months_that_are_taken_back():
    pilot = after(on("3059-01-01", months(60)), award(None, 0, 1), months(2))
    assert pilot.date == date(3064, 3, 1)
    pilot = taken_back(pilot, 0)
    assert (days(pilot), pilot.date) == (["3059-01-01", "3059-01-01"], date(3059, 3, 1))


def test_a_date_that_was_chosen_stays():
    pilot = after(months(2), on("3059-03-01", award(None, 0, 1)), on("3059-07-04", award(None, 0, 2)), months(1))
    assert days(taken_back(pilot, 0)) == ["3059-03-01", "3059-07-04", "3059-07-04"]
    assert days(taken_back(pilot, 1)) == ["3059-01-01", "3059-07-04", "3059-07-04"]


@pytest.mark.parametrize("earlier", [[], [on("3059-01-01", award(None, 0, 1))]])
def test_a_date_that_runs_backwards_is_noticed_and_takes_nothing_with_it(earlier):
    pilot = after(*earlier, on("2026-12-25", award(None, 0, 1)), award(None, 0, 1))
    assert days(pilot)[-2:] == ["2026-12-25", "3059-01-01"]
    assert "career.date" in advice(pilot)


@pytest.mark.parametrize("earlier", [[], [on("3049-01-01", entry("service", months=120))]])
def test_a_campaign_may_start_in_3058(earlier):
    pilot = after(*earlier, on("3058-05-01", award(None, 0, 1)), months(3))
    assert (pilot.date, "career.date" in advice(pilot)) == (date(3058, 8, 1), False)


@pytest.mark.parametrize(
    ("rank", "text"),
    [
        ("Tai-sa", "Promoted to Tai-sa"),
        ("Chu-i", "Demoted to Chu-i"),
        ("Tai-i", "Confirmed as Tai-i"),
        ("Liaison", "Appointed Liaison"),
    ],
)
def test_a_change_of_rank_is_called_what_it_is(rank, text):
    assert after(entry("promote", rank=rank), rank="Tai-i").history[0].text == text


def test_wounds_add_up_heal_and_clear():
    hurt = [entry("wounds", lethal=3, bruise=2), entry("wounds", lethal=4, bruise=-5)]
    assert after(*hurt).wounds == (7, 0)
    assert after(*hurt).history[1].text == "Took 4 lethal damage, and healed 5 bruise"
    assert after(*hurt, entry("recovery")).wounds == (0, 0)


def test_kills_add_up_and_the_last_status_stands():
    pilot = after(entry("scenario", kills=2), entry("status", status="Captured"), entry("scenario", kills=1))
    assert (pilot.kills, pilot.status, after().status) == (3, "captured", "active")
    assert with_entry(pilot, log.ChangeStatus(kind="status", status="active")).status == "active"


def test_a_mech_is_lost_once():
    pilot = after(entry("mech", design="JR7-D Jenner"), entry("mech-lost"))
    assert (pilot.mech, pilot.history[1].text) == (None, "Lost the JR7-D Jenner")
    with pytest.raises(EntryRefused, match="no machine to lose"):
        with_entry(pilot, log.LoseMech(kind="mech-lost"))


def test_a_purchase_needs_the_money_and_a_sale_the_item():
    bought = [entry("cbills", amount=25), entry("buy", item="Sword")]  # It costs 10.
    assert (after(*bought).cbills, [each.name for each in after(*bought).possessions]) == (15, ["Sword"])
    assert (after(*bought, entry("sell", item="Sword")).cbills, after().possessions) == (25, [])
    assert codes(make("standard", log=[entry("buy", item="Sword"), entry("sell", item="Sword")])) == 2 * [
        "career.entry"
    ]


def test_only_what_can_be_paid_for_is_open():
    offers = {each.label: each for each in advances(after(award(GUNNERY, 10, 3), award("Blade", 9)))}
    assert [label for label, each in offers.items() if not each.reason] == [f"{GUNNERY} 3"]
    assert (offers["Blade 2"].price, offers["Edge 2"].price) == ("9/10 SP, 2 AP", "20 AP")


def test_twelve_months_from_the_last_of_january_end_on_the_last_of_january():
    pilot = after(on("3059-01-31", months(12)), award(None, 0, 1))
    assert pilot.history[-1].date == date(3060, 1, 31)
