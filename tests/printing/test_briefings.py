import re
from itertools import chain
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.printing.pages import assert_well_set, missing_from, page_count
from tests.support import pdf_text

OUT = Path("out.pdf")
SEED = 90210


@pytest.fixture
def scenario(muster):
    muster("force", "--size", "lance", "--name", "Iron Lance", "--regiment", "2nd genyosha", "--seed", 3)
    arguments = ["--defender", "Iron Lance", "--enemy", "smoke-jaguar", "--type", "breakthrough", "--night"]
    return muster("scenario", *arguments, "--seed", SEED, "--json").json


def pilots(force):
    return [pilot for lance in force["lances"] for pilot in lance["pilots"]]


def secrets(scenario):
    enemy = scenario["attacker"]
    names = [f"{pilot['rank']} {pilot['name']}" for pilot in pilots(enemy)]
    mechs = [pilot["mech"] for pilot in pilots(enemy)]
    return [*names, *mechs, enemy["name"], f"BV {enemy['battle_value']:,}", "Clan Smoke Jaguar", str(SEED)]


def test_the_gamemasters_briefing_is_short_has_both_sides_and_says_that_it_is_night(muster, scenario):
    muster("sheet", "--scenario", scenario["id"], "--paper", "letter", "--attach", "-o", OUT)
    assert page_count(OUT) == 2
    assert_well_set(OUT, "letter")
    assert missing_from(OUT, [*secrets(scenario), "Iron Lance", "Fought at night"]) == [str(SEED)]
    assert missing_from(OUT, ["keep the balance", "when rolled"]) == ["keep the balance", "when rolled"]
    assert missing_from(OUT, ["equal points are a draw", "any full hex", "a push, a charge or death from above"]) == []
    assert PdfReader(OUT).attachments


@pytest.mark.parametrize(
    ("layout", "pages"), [("roster", 1), ("sheet", 5), ("cards", 1), ("cast", 1), ("mech", 4), ("packet", 9)]
)
def test_the_players_pages_give_away_nothing(muster, scenario, layout, pages):
    muster("sheet", "--scenario", scenario["id"], "--players", "--layout", layout, "-o", OUT)
    assert page_count(OUT) == pages
    hidden, reader = secrets(scenario), PdfReader(OUT)
    assert missing_from(OUT, hidden) == hidden
    besides = " ".join([*reader.metadata.values(), *(mark.title for mark in reader.outline)])
    assert [secret for secret in hidden if secret in besides] == []
    assert not reader.attachments


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_company_and_a_full_cast_still_have_one_page_a_side(muster, paper):
    cast = [("--cast", each["id"]) for each in muster("npc", "-n", 6, "--seed", 1, "--json").json]
    words = ("--situation", "The river is rising. " * 25, "--notes", "The convoy is a decoy. " * 25)
    battle = ("--size", "company", "--regiment", "2nd genyosha", "--type", "breakthrough", "--night", "--seed", 1)
    rolled = muster("scenario", *battle, *words, *chain(*cast), "--json", "--paper", paper, "--pdf", OUT).json
    assert page_count(OUT) == 2
    assert_well_set(OUT, paper)
    assert missing_from(OUT, [each["name"] for side in ("attacker", "defender") for each in pilots(rolled[side])]) == []


def test_a_battalion_follows_its_page_and_no_word_of_long_notes_is_lost(muster):
    notes = " ".join(f"word{number}" for number in range(2000))
    rolled = muster("scenario", "--size", "battalion", "--type", "extraction", "--notes", notes, "--json", "--pdf", OUT)
    assert_well_set(OUT, "a4")
    names = [each["name"] for side in ("attacker", "defender") for each in pilots(rolled.json[side])]
    assert missing_from(OUT, [*names, *notes.split(), "The order of battle follows"]) == []


@pytest.mark.parametrize("layout", ["roster", "cast", "packet"])
@pytest.mark.parametrize("words", [5, 100])
def test_a_villains_notes_are_wherever_the_gamemaster_looks(muster, scenario, layout, words):
    notes = " ".join(f"plot{number}" for number in range(words))
    muster("set", pilots(scenario["attacker"])[0]["id"], "--notes", notes)
    muster("sheet", "--scenario", scenario["id"], "--layout", layout, "-o", OUT)
    assert_well_set(OUT, "a4")
    assert missing_from(OUT, [notes]) == []


def test_both_briefings_give_a_lance_the_same_mission_and_another_night_another(muster, scenario):
    def mission(key, *options):
        muster(
            "sheet", "--scenario", key, "--style", "modern", "--layout", "roster", *options, "-o", OUT, "--overwrite"
        )
        return re.search(r"MISSION: (\w+)", pdf_text(OUT))[1]

    others = [muster("scenario", "--defender", "Iron Lance", "--seed", seed, "--json").json["id"] for seed in (1, 2, 4)]
    missions = [mission(key) for key in others]
    assert missions == [mission(key, "--players") for key in others]
    assert len(set(missions)) > 1
