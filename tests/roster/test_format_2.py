"""Real files of format 2, as Muster wrote them. They never change: a later format must still open them whole."""

import json
import shutil
from pathlib import Path

import pytest

from muster import load_rules

SAVED = Path(__file__).parents[1] / "saved" / "format-2"


def assert_whole(muster):
    """What was put into Akiko Mori and Alpha Star."""
    shown = muster("show", "akiko", "--json")
    akiko, build = shown.json, shown.json["build"]
    assert (shown.err, akiko["legal"], akiko["house_rules"]["name"]) == ("", True, "The League")
    assert (akiko["gunnery"], akiko["piloting"], akiko["adventure_points"], akiko["kills"]) == (3, 4, 5, 2)
    assert (akiko["mech"], akiko["wounds"]) == ("Mad Cat Prime", {"lethal": 3, "bruise": 1})
    # 500 to start with, less 2 for a knife and the 30 that was agreed for a medkit. The issued sword was sold.
    assert (akiko["cbills"], akiko["equipment"]) == (468, ["Medkit"])
    assert [weapon["name"] for weapon in akiko["weapons"]] == ["Laser Pistol", "Knife", "Grandfather's bow"]
    assert akiko["story"] == "Dover’s examiners never met her.\nSun Zhang did."
    assert (build["gender"], build["hook"]) == ("female", "Bows before every duel.")
    assert build["leaves"] == [{"what": "Sun Zhang entrance", "after_rolls": 1}]
    assert len({entry["id"] for entry in build["log"]}) == 7
    assert {entry["date"] for entry in build["log"]} == {"3058-06-01"}

    star = muster("list", "--force", "Alpha Star", "--json").json
    assert {(pilot["faction"], pilot["legal"]) for pilot in star} == {("smoke-jaguar", True)}
    assert (len(star), [pilot["name"] for pilot in star if pilot["status"] == "killed"]) == (5, ["June"])


@pytest.mark.parametrize("character", ["character.toml", "character.json", "sheet.pdf"])
def test_its_files_open_whole(muster, character):
    muster("import", SAVED / character, SAVED / "force.toml")
    assert_whole(muster)


def test_its_roster_opens_whole(muster, home):
    home.mkdir()
    shutil.copy(SAVED / "roster.json", home)
    assert_whole(muster)
    assert muster("date").out.strip() == "3058-06-01"
    assert [(each["role"], each["legal"]) for each in muster("list", "--tag", "clinic", "--json").json] == [
        ("doctor", True)
    ]
    assert [(each["faction"], each["legal"]) for each in muster("list", "--bin", "--json").json] == [("marik", True)]
    assert "Alpha Star" in muster("list", "--scenarios").out
    muster("sheet", "--scenario", "dcd22dbe9e9f", "--layout", "packet", "-o", "packet.pdf")
    (before,) = muster("list", "--scenarios", "--json").json
    muster("record", "--scenario", "dcd22dbe9e9f", "--winner", "draw")
    (after,) = muster("list", "--scenarios", "--json").json
    assert (before["winner"], before["title"], before["cast"], after["winner"]) == (None, None, [], "draw")
    assert after["mapsheets"] == before["mapsheets"] != []


def test_its_house_rules_are_the_edition_that_its_characters_carry():
    assert load_rules(SAVED / "house-rules.toml").house.hash == "0bedeb49357a"


def test_its_first_change_makes_its_roster_format_3_and_keeps_the_old_one(muster, home):
    home.mkdir()
    shutil.copy(SAVED / "roster.json", home)
    before = muster("list", "--json").json
    assert "roster.format-2-" in muster("npc").err
    assert json.loads((home / "roster.json").read_bytes())["meta"]["1"]["format"] == 3
    assert [path.read_bytes() for path in home.glob("roster.format-2-*")] == [(SAVED / "roster.json").read_bytes()]
    assert muster("list", "--json").json[:-1] == before
    assert_whole(muster)
