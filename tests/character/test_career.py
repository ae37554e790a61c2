"""Dates, taking entries back, merging, and what a battle leaves behind."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster import evaluate
from muster.character.career import EntryRefused, advances, with_entry, without_entry
from muster.character.log_merging import maybe_doubled, merge_logs, new_entries
from muster.character.model import log
from tests.character.making import GUNNERY, advice, award, codes, entry, legal, make, months


def after(*entries, **changes):
    return legal("standard", log=entries, **changes)


def on(day, tables):
    return tables | {"date": day}


def days(character):
    return [str(event.date) for event in character.history]


def taken_back(character, index):
    return evaluate(without_entry(character.build, index), character.rules)


def test_the_date_follows_months_that_are_taken_back():
    pilot = after(on("3059-01-01", months(60)), on("3064-01-01", award(None, 0, 1)), on("3064-01-01", months(2)))
    assert pilot.date == date(3064, 3, 1)
    pilot = taken_back(pilot, 0)
    assert (days(pilot), pilot.date) == (["3059-01-01", "3059-01-01"], date(3059, 3, 1))


def test_a_date_that_was_chosen_stays():
    pilot = after(months(2), on("3059-03-01", award(None, 0, 1)), on("3059-07-04", award(None, 0, 2)), months(1))
    assert days(taken_back(pilot, 0)) == ["3059-01-01", "3059-07-04", "3059-07-04"]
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


def points(amount, day=None, key=""):
    return log.Award(kind="award", adventure_points=amount, date=day and date(3059, 1, day), id=key)


def test_a_merge_keeps_like_entries_apart_by_their_ids_and_falls_by_date():
    shared = [points(1, 1), points(1, 1)]
    player, gamemaster = [*shared, points(4, 9, "p")], [*shared, points(4, 5, "g"), points(4, 9, "h")]
    merged = merge_logs(player, gamemaster)
    assert [each.id for each in merged] == ["", "", "g", "h", "p"]
    assert new_entries(player, merged) == [2, 3]


def test_an_entry_that_was_edited_in_one_copy_is_kept_in_both_forms():
    assert sorted(each.adventure_points for each in merge_logs([points(1, 1, "a")], [points(2, 1, "a")])) == [1, 2]


def test_an_entry_that_moved_with_a_take_back_is_still_the_same_entry():
    build = after(on("3059-01-01", months(6)), on("3059-07-01", award(None, 0, 1))).build
    merged = merge_logs(without_entry(build, 0).log, build.log)
    assert [(each.kind, str(each.date)) for each in merged] == [("months", "3059-01-01"), ("award", "3059-07-01")]


ADDED = st.lists(st.tuples(st.integers(1, 2), st.none() | st.integers(1, 3), st.booleans()), max_size=4)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(ADDED, ADDED, ADDED)
def test_merging_is_alike_from_either_side_and_however_often(start, ours, theirs):
    def written(name, added, scale):
        return [points(n * scale, day, f"{name}{at}" if has_id else "") for at, (n, day, has_id) in enumerate(added)]

    shared, own, other = written("s", start, 1), written("o", ours, 10), written("t", theirs, 100)
    merged = merge_logs([*shared, *own], [*shared, *other])
    assert merged == merge_logs([*shared, *other], [*shared, *own])
    assert [each for each in merged if each not in other] == [*shared, *own]
    assert [each for each in merged if each not in own] == [*shared, *other]
    for again in ([*shared, *own], [*shared, *other], merged):
        assert merge_logs(merged, again) == merge_logs(again, merged) == merged


def test_what_both_copies_recorded_separately_is_pointed_out_from_either_side():
    shared = [points(4, 1, "s")]
    player = [*shared, points(4, 2, "p"), points(5, 3, "q"), points(5, 4, "r")]
    gamemaster = [*shared, points(4, 9, "g").replace(note="the raid"), points(4, 10, "h")]
    assert maybe_doubled(player, gamemaster) == maybe_doubled(gamemaster, player) == [4]
    assert maybe_doubled(merge_logs(player, gamemaster), gamemaster) == []


def test_twelve_months_from_the_last_of_january_end_on_the_last_of_january():
    pilot = after(on("3059-01-31", months(12)), award(None, 0, 1))
    assert pilot.history[-1].date == date(3060, 1, 31)
