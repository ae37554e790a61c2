from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.printing.pages import assert_well_set, missing_from, page_count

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
