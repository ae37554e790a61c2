"""Rolled people suit the table's date, their school and their station."""

import pytest

from tests.forces.people import GUNNERY, PILOTING, commonest, npcs
from tests.support import stored


def rolled(muster, *arguments):
    return muster("npc", *arguments, "--seed", 1, "--json").json


def test_a_lance_of_3025_has_machines_of_3025(muster):
    muster("date", "3025-01-01")
    told = muster("force", "--size", "lance", "--regiment", "2nd sword of light", "--seed", 1).err
    assert [each.machine.year <= 3025 for each in stored()] == [True] * 4
    assert "too early" not in told


def test_a_table_with_nothing_old_enough_is_used_as_it_is_with_a_word(muster):
    muster("date", "3025-01-01")
    outcome = muster("npc", "--faction", "davion", "--weight", "heavy", "--seed", 1)
    assert (stored()[0].weight_class, "too early" in outcome.err) == ("Heavy", True)


def test_nobody_is_posted_to_a_ghost_regiment_before_there_were_any(muster):
    muster("date", "3025-01-01")
    assert not [each for each in rolled(muster, "-n", 40, "--school", "osaka") if "Ghost" in (each["regiment"] or "")]


def test_a_graduate_begins_on_the_tables_date(muster):
    muster("date", "3060-05-01")
    rolled(muster)
    assert str(stored()[0].date) == "3060-05-01"


def test_a_fight_with_the_clans_before_they_came_is_queried(muster):
    muster("date", "3025-01-01")
    assert "before 3049" in muster("scenario", "--size", "lance", "--enemy", "nova-cat", "--seed", 1).err


@pytest.mark.parametrize("name", ["Hanako Sato", "Sato Hanako"])
def test_a_given_name_suggests_the_gender(muster, name):
    (hanako,) = rolled(muster, "--name", name)
    assert (hanako["build"]["gender"].lower(), "They " in hanako["story"]) == ("female", False)


def test_a_trades_title_is_a_rank_that_takes_years(muster):
    (boss,) = rolled(muster, "--role", "yakuza", "--rank", "oyabun")
    assert (boss["rank"], boss["age"] >= 35) == ("Oyabun", True)


def test_guards_who_are_rolled_together_serve_together(muster):
    (regiment,) = {each["regiment"] for each in rolled(muster, "--role", "guard", "-n", 4)}
    assert regiment


def test_a_callsign_in_the_roster_is_not_dealt_again(muster):
    (would_be,) = rolled(muster, "--no-save")
    muster("npc", "--name", "Akira Ono", "--seed", 2)
    muster("set", "ono", "--callsign", would_be["callsign"])
    (other,) = rolled(muster)
    assert (other["name"], other["callsign"] != would_be["callsign"]) == (would_be["name"], True)


def test_a_veteran_of_the_wisdom_of_the_dragon_is_a_strategist_and_an_officer():
    for npc in npcs(8, school="wisdom", experience="Veteran"):
        assert (npc.level("Strategy") >= 4, npc.level("Acrobatics") < npc.level("Strategy")) == (True, True)
        assert npc.rank in npc.faction.ranks.officers


def test_star_colonels_differ_and_have_had_time_to_rise():
    colonels = npcs(8, faction="smoke-jaguar", rank="Star Colonel")
    assert len({(each.target(GUNNERY), each.target(PILOTING)) for each in colonels}) >= 3
    assert max(each.age for each in colonels) > 30


def test_a_yakuza_and_a_noble_are_built_differently():
    gangsters, nobles = (npcs(12, role=role) for role in ("yakuza", "noble"))
    assert commonest(tuple(each.attributes.values()) for each in gangsters + nobles) <= 6
    assert sum(each.attributes["cha"] for each in gangsters) < sum(each.attributes["cha"] for each in nobles)
    assert sum(each.attributes["bld"] for each in gangsters) > sum(each.attributes["bld"] for each in nobles)
