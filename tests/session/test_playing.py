"""A scenario follows its forces until it is played, and then keeps them as they fought."""

import json
from pathlib import Path

import pytest

from muster.forces.scenario import Words
from muster.roster.records import EditConflict
from muster.session import scenarios
from muster.session.playing import mark_as_unplayed
from muster.session.session import Session
from muster.session.subjects import fetch_scenario
from tests.session.nights import battle_of, called, career, names_in, night, pilots_of
from tests.support import HOUSE_RULES, pdf_text

BOTH = ["Akiko Mori", "Samir Haddad"]


def prepare(muster, title, *options):
    muster(
        "scenario", "--title", title, "--defender", "herons", "--type", "stand-up fight", *options, "--seed", len(title)
    )


def play(muster, title, *options):
    return muster("record", "--scenario", title, "--winner", "defender", *options)


def defenders(muster, title):
    return names_in(night(muster, title)["defender"])


@pytest.fixture
def raid(muster, party):
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "samir")
    prepare(muster, "Raid")


@pytest.fixture(params=["3059-02-01", None], ids=["dated", "undated"])
def any_date(muster, request):
    if request.param:
        muster("date", request.param)


@pytest.mark.parametrize("is_marked_first", [True, False])
def test_the_dead_stay_in_it_whichever_is_recorded_first(muster, any_date, raid, is_marked_first):
    before = night(muster, "Raid")
    if is_marked_first:
        play(muster, "raid")
    muster("record", "samir", "--status", "killed", "--lose-mech")
    muster("record", "akiko", "--kills", 2, "--lethal", 3)
    play(muster, "raid")
    assert night(muster, "Raid")["defender"] == before["defender"]
    assert career("Akiko") == ["Fought in “Raid”, 2 kills", "Took 3 lethal damage"]
    assert career("Samir") == ["Fought in “Raid”", "Lost the DRG-1N Dragon", "Killed"]
    assert career(names_in(before["attacker"])[0]) == ["Fought in “Raid”"]


@pytest.mark.parametrize("is_marked_first", [True, False])
def test_two_nights_that_were_prepared_together_keep_their_own_results(muster, any_date, raid, is_marked_first):
    prepare(muster, "Return")
    for title, fallen in (("Raid", "Samir"), ("Return", "Akiko")):
        battle = battle_of(muster, title)
        battle.kill("Akiko", battle.enemies[0])
        battle.move(fallen, "salvage", hits="Dead")
        if is_marked_first:
            play(muster, title)
        muster("import", battle.save(), "--yes")
        play(muster, title)
    assert (defenders(muster, "Raid"), defenders(muster, "Return")) == (BOTH, ["Akiko Mori"])
    assert career("Akiko") == ["Fought in “Raid”, 1 kill", "Fought in “Return”, 1 kill", "Killed"]


def test_one_who_fell_on_an_earlier_day_or_before_it_was_prepared_did_not_fight(muster, raid):
    muster("record", "samir", "--status", "killed", "--date", "3059-02-01")
    prepare(muster, "Same day")
    play(muster, "same day")
    play(muster, "raid", "--date", "3059-03-01")
    assert defenders(muster, "Raid") == defenders(muster, "Same day") == ["Akiko Mori"]
    assert career("Samir") == ["Killed"]


def test_marked_late_with_its_date_it_is_as_it_was_then(muster, raid):
    muster("record", "samir", "--status", "killed", "--date", "3059-02-01")
    muster("record", "akiko", "--mech", "AS7-D Atlas", "--date", "3059-03-01")
    play(muster, "raid", "--date", "3059-02-01")
    assert [each["mech"] for each in pilots_of(night(muster, "Raid")["defender"])] == ["RTX1-O Raptor", "DRG-1N Dragon"]
    assert [str(event.date) for event in called("Akiko").history] == ["3059-02-01", "3059-03-01"]


def test_another_winner_changes_nothing_else_and_a_later_battle_is_its_own(muster, raid):
    play(muster, "raid")
    muster("record", "akiko", "--scenario", "raid", "--kills", 1)
    muster("record", "--scenario", "raid", "--winner", "draw")
    muster("record", "akiko", "--kills", 3)
    assert night(muster, "Raid")["winner"] == "draw"
    assert career("Akiko") == ["Fought in “Raid”, 1 kill", "Fought a scenario, 3 kills"]


def test_it_can_be_marked_as_unplayed_again(muster, raid):
    play(muster, "raid")
    muster("record", "samir", "--status", "killed")
    mark_as_unplayed(Session(), night(muster, "Raid")["id"])
    assert (night(muster, "Raid")["winner"], defenders(muster, "Raid")) == (None, ["Akiko Mori"])
    assert (career("Akiko"), career("Samir")) == ([], ["Killed"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scenario raid", "who won"),
        ("akiko --winner draw", "is for a scenario"),
        ("--scenario raid --winner draw --kills 2", "Nobody is selected"),
        ("akiko --scenario raid --months 2", "between nights"),
    ],
)
def test_half_a_result_is_refused(muster, raid, options, message):
    assert message in muster("record", *options.split(), status=2).err
    assert (night(muster, "Raid")["winner"], career("Akiko")) == (None, [])


def test_only_an_unplayed_one_follows_a_party_that_is_formed_again(muster, raid):
    prepare(muster, "Return")
    play(muster, "raid")
    told = muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "toshiro").err
    assert ("Return is not played yet" in told, "Raid" in told) == (True, False)
    assert (defenders(muster, "Raid"), defenders(muster, "Return")) == (BOTH, ["Akiko Mori", "Tōshirō Endō"])


def test_purge_names_what_depends_on_a_force_and_a_played_one_outlives_it(muster, raid):
    prepare(muster, "Return")
    play(muster, "raid")
    before = night(muster, "Raid")
    muster("delete", "--force", "herons", "--disband")
    muster("delete", "--all")
    for told in (muster("purge", status=2).err, muster("purge", "--yes").err):
        assert ("Return" in told, "without Herons" in told, "Raid" in told) == (True, True, False)
    assert night(muster, "Raid") == before
    muster("sheet", "--scenario", "raid", "--layout", "packet", "--players")


def test_disbanding_the_enemy_spares_a_villain_whom_a_scenario_needs(muster, raid):
    muster("npc", "--name", "Dorian Wirth", "--mech", "Jenner JR7-D")
    prepare(muster, "Duel", "--lead", "dorian", "--name", "Foes")
    muster("delete", "--force", "foes", "--disband")
    assert called("Dorian").status == "active"


def test_on_foot_the_party_is_the_players_in_the_cast_or_else_them_all(muster, party):
    muster("record", "toshiro", "--status", "retired")
    for title, cast in (("All", []), ("One", ["--cast", "samir"])):
        muster("scenario", "--on-foot", "--title", title, *cast)
        play(muster, title)
    assert career("Samir") == ["Took part in “All”", "Took part in “One”"]
    assert (career("Akiko"), career("Tōshirō")) == (["Took part in “All”"], ["Retired"])


@pytest.mark.parametrize("command", ["export --all -o all.json", "list --scenarios --json"])
def test_played_and_unplayed_nights_go_into_another_roster_whole(muster, monkeypatch, command):
    muster("--rules", HOUSE_RULES, "force", "--size", "lance", "--name", "Herons", "--seed", 1)
    muster("npc", "--role", "doctor", "--name", "Ito")
    words = ("--situation", "One.\n\nTwo.", "--notes", "[/] <b>", "--cast", "ito")
    prepare(muster, "Raid", *words)
    muster("scenario", "--on-foot", "--title", "Tea", *words)
    play(muster, "raid")
    before = muster("list", "--scenarios", "--json").json
    if printed := muster(*command.split()).out.removeprefix("all.json\n"):
        Path("all.json").write_text(printed, encoding="utf-8")
    monkeypatch.setenv("MUSTER_HOME", "other")
    muster("import", "all.json", "--on-conflict", "merge")
    after = muster("list", "--scenarios", "--json").json
    assert after == before


def test_a_copy_of_a_scenario_has_the_copies_of_its_cast(muster, raid):
    muster("scenario", "--on-foot", "--title", "Tea", "--cast", "toshiro")
    muster("export", "--all", "-o", "all.json")
    muster("import", "all.json", "--on-conflict", "copy")
    _, original, _, copy = muster("list", "--scenarios", "--json").json
    assert len({*original["cast"], *copy["cast"]}) == 2


@pytest.mark.parametrize(("change", "message"), [({"winner": "draw"}, "'played'"), ({"type": None}, "a type")])
def test_a_scenario_that_is_not_whole_is_refused(muster, raid, change, message):
    muster("export", "--all", "-o", "all.json")
    *rest, scenario = json.loads(Path("all.json").read_bytes())
    Path("all.json").write_text(json.dumps([*rest, scenario | change]), encoding="utf-8")
    assert message in muster("import", "all.json", "--on-conflict", "replace", status=2).err


def test_two_windows_edit_different_words_but_not_the_same(muster, raid):
    session = Session()
    seen = fetch_scenario(session, night(muster, "Raid")["id"])
    scenarios.rewrite(session, seen, Words(title="Raid", notes="Mine."), [])
    scenarios.rewrite(session, seen, Words(title="Ambush"), [called("Tōshirō").build.id])
    with pytest.raises(EditConflict, match="notes"):
        scenarios.rewrite(session, seen, Words(title="Raid", notes="Theirs."), [])
    assert (night(muster, "Ambush")["notes"], len(night(muster, "Ambush")["cast"])) == ("Mine.", 1)
    muster("sheet", "--scenario", "ambush")


def test_its_first_result_fixes_who_was_in_it(muster, raid):
    assert "still needs its winner" in muster("record", "samir", "--scenario", "raid", "--status", "killed").err
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "toshiro")
    muster("delete", "samir")
    muster("date", "3059-06-01")
    assert (night(muster, "Raid")["winner"], defenders(muster, "Raid")) == (None, BOTH)
    play(muster, "raid")
    assert (defenders(muster, "Raid"), career("Akiko"), career("Tōshirō")) == (BOTH, ["Fought in “Raid”"], [])


def saved_battle(muster, title, kills, file="after.mul"):
    battle = battle_of(muster, title)
    for victim in battle.enemies[:kills]:
        battle.kill("Akiko", victim)
        battle.move(victim, "salvage", hits="1")
    return battle.save(file)


@pytest.fixture
def rematch(muster, raid):
    muster("date", "3059-02-01")
    prepare(muster, "Rematch", "--attacker", night(muster, "Raid")["attacker"]["id"])


def test_two_battles_between_the_same_forces_come_home_in_turn_and_once(muster, rematch):
    for file in (saved_battle(muster, "raid", 2, "one.mul"), saved_battle(muster, "rematch", 1), "one.mul"):
        muster("import", file, "--yes")
    assert career("Akiko") == ["Fought in “Raid”, 2 kills", "Fought in “Rematch”, 1 kill"]


def test_a_battle_goes_to_the_scenario_that_was_just_won_or_that_is_named(muster, rematch):
    first = saved_battle(muster, "rematch", 1, "one.mul")
    play(muster, "rematch")
    muster("import", first, "--yes")
    prepare(muster, "Third time", "--attacker", night(muster, "Raid")["attacker"]["id"])
    muster("import", saved_battle(muster, "third", 2), "--scenario", "third", "--yes")
    assert career("Akiko") == ["Fought in “Rematch”, 1 kill", "Fought in “Third time”, 2 kills"]


def test_a_battle_that_comes_home_a_week_late_counts_once(muster, raid):
    file = saved_battle(muster, "raid", 1)
    play(muster, "raid", "--date", "3059-02-01")
    muster("date", "3059-02-08")
    muster("import", file, "--yes")
    assert career("Akiko") == ["Fought in “Raid”, 1 kill"]


def test_a_recurring_villain_does_not_draw_a_battle_to_the_wrong_scenario(muster, raid):
    muster("npc", "--name", "Dorian Wirth", "--mech", "Locust LCT-1V", "--seed", 1)
    for title in ("One", "Second"):
        prepare(muster, title, "--lead", "dorian")
    muster("import", saved_battle(muster, "second", 0), "--yes")
    assert career("Akiko") == ["Fought in “Second”"]


def test_kills_are_corrected_aloud_and_outlive_a_change_of_mind(muster, raid):
    muster("record", "akiko", "--scenario", "raid", "--kills", 2)
    assert "2 kills" in muster("record", "akiko", "--scenario", "raid", "--kills", 0).err
    assert called("Akiko").kills == 0
    muster("record", "akiko", "--scenario", "raid", "--kills", 1)
    muster("record", "akiko", "--scenario", "raid", "--bruise", 1)
    mark_as_unplayed(Session(), night(muster, "Raid")["id"])
    play(muster, "raid")
    assert career("Akiko") == ["Fought in “Raid”, 1 kill", "Took 1 bruise damage"]
    assert "another battle" in muster("record", "akiko", "--kills", 1).err


def test_a_players_copy_from_before_the_kills_merges_as_one_battle(muster, raid):
    file = saved_battle(muster, "raid", 2)
    play(muster, "raid")
    muster("export", "akiko", "-o", "akiko.toml")
    muster("import", file, "--yes")
    muster("import", "akiko.toml", "--on-conflict", "merge")
    assert career("Akiko") == ["Fought in “Raid”, 2 kills"]


def test_a_night_on_foot_takes_no_battles_kills(muster, raid):
    muster("scenario", "--on-foot", "--title", "Tea")
    muster("record", "akiko", "--kills", 2)
    play(muster, "tea")
    assert career("Akiko") == ["Fought a scenario, 2 kills", "Took part in “Tea”"]


@pytest.mark.parametrize("command", ["list --scenarios --json", "sheet --scenario raid --attach -o old.pdf"])
def test_a_played_scenarios_copies_never_undo_what_came_after(muster, raid, command):
    play(muster, "raid")
    muster("record", "samir", "--status", "killed")
    Path("old.json").write_text(muster(*command.split()).out, encoding="utf-8")
    muster("import", "old.pdf" if "sheet" in command else "old.json", "--on-conflict", "replace")
    assert (called("Samir").status, defenders(muster, "Raid")) == ("killed", BOTH)


def test_a_merge_takes_the_winner_from_a_copy_that_has_one(muster, raid, home):
    unplayed = (home / "roster.json").read_bytes()
    play(muster, "raid")
    muster("export", "--all", "-o", "all.json")
    (home / "roster.json").write_bytes(unplayed)
    muster("import", "all.json", "--on-conflict", "merge")
    assert night(muster, "Raid")["winner"] == "defender"


def test_it_follows_a_party_that_was_disbanded_first_but_nobody_fights_on_both_sides(muster, raid):
    turncoat = pilots_of(night(muster, "Raid")["attacker"])[0]
    muster("delete", "--force", "herons", "--disband")
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", turncoat["id"])
    assert defenders(muster, "Raid") == ["Akiko Mori", turncoat["name"]]
    for command in ("export --scenario raid -o lists/", "record --scenario raid --winner draw"):
        assert "both sides" in muster(*command.split(), status=1).err


def test_the_briefing_tells_what_came_of_it_and_the_players_only_of_their_own(muster, raid):
    enemy = names_in(night(muster, "Raid")["attacker"])[0]
    muster("record", "akiko", enemy, "--scenario", "raid", "--kills", 1, "--status", "captured")
    for options, is_told in (([], True), (["--players"], False)):
        text = pdf_text(muster("sheet", "--scenario", "raid", *options).out.strip())
        assert ("Akiko Mori: 1 kill. Captured." in text, f"{enemy}: 1 kill" in text) == (True, is_told)


def test_another_scenarios_battle_is_not_taken_for_the_one_that_is_named(muster, raid):
    muster("scenario", "--title", "Elsewhere", "--size", "lance")
    assert (
        "Nobody in this battle"
        in muster("import", saved_battle(muster, "raid", 1), "--scenario", "elsewhere", "-y", status=1).err
    )
    assert career("Akiko") == []


@pytest.mark.parametrize(("options", "kills"), [([], 3), (["--scenario", "raid"], 1)])
def test_a_second_record_is_another_battle_unless_it_is_said_to_correct_the_first(
    muster, any_date, raid, options, kills
):
    muster("import", saved_battle(muster, "raid", 2), "--yes")
    muster("import", saved_battle(muster, "raid", 1), *options, "--yes")
    assert called("Akiko").kills == kills
