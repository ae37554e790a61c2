"""Real files of format 3, as Muster wrote them. A later format must still open them whole."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from muster import load_rules

SAVED = Path(__file__).parents[1] / "saved" / "format-3"


def assert_whole(muster):
    """What was put into Akiko Mori and the Thorns."""
    shown = muster("show", "akiko", "--json")
    akiko, build = shown.json, shown.json["build"]
    assert (shown.err, akiko["legal"], akiko["house_rules"]["name"]) == ("", True, "The League")
    # She was 22 on the first day of 3059. Her death was taken back, and her award taken back and put back.
    assert (akiko["age"], build["start_date"], akiko["status"], akiko["adventure_points"]) == (
        24,
        "3059-01-01",
        "active",
        5,
    )
    assert [(each["kind"], each.get("taken_back"), each.get("put_back")) for each in build["log"]] == [
        ("award", None, 1),
        ("status", True, None),
        ("wounds", None, None),
        ("wounds", None, None),
    ]

    assert [each["edge"] for each in muster("list", "--force", "Thorns", "--json").json] == [2, 0, 0]
    edda, _, colm = ElementTree.fromstring(muster("export", "--force", "Thorns", "--format", "mul", "-o", "-").out)
    assert (edda.get("externalId"), edda[0].get("externalId"), edda[0].get("advantages")) == ("u-1", "p-1", "sniper")
    assert edda[0].get("edge") == "edge 2::edge_when_ko"
    assert (colm.get("commander"), colm[1].get("force")) == ("true", "Thorns|1||Hedge|2||Bramble|5||Hammer|6||")


@pytest.mark.parametrize("character", ["character.toml", "character.json", "sheet.pdf"])
def test_its_files_open_whole(muster, character):
    muster("import", SAVED / character, SAVED / "force.toml")
    assert_whole(muster)


def test_its_roster_opens_whole_and_remembers_the_hits_that_were_exported(muster, home):
    home.mkdir()
    shutil.copy(SAVED / "roster.json", home)
    assert_whole(muster)
    assert muster("date").out.strip() == "3061-02-01"
    Path("after.csv").write_text("Name,G,P,Hits\nAkiko Mori,3,4,2", encoding="utf-8")
    assert "took 0 entries" in muster("import", "after.csv", "--on-conflict", "merge").out


def test_its_house_rules_are_the_edition_that_its_characters_carry(muster):
    muster("import", SAVED / "character.toml")
    assert (
        load_rules(SAVED / "house-rules.toml").house.hash
        == muster("show", "akiko", "--json").json["house_rules"]["hash"]
    )


def test_its_character_from_paper_opens_with_the_figures_that_were_set(muster):
    muster("import", SAVED / "as-written.toml")
    mariko = muster("show", "mariko", "--json").json
    # REF 5 and ITN 6 give Physical 7, for Gunnery 5 and Piloting 4. Tactics was removed.
    assert [mariko[key] for key in ("gunnery", "piloting", "edge", "mech")] == [2, 3, 0, "AS7-K Atlas"]
    assert (mariko["as_written"], len(mariko["adjustments"]), "Tactics" in mariko["skills"]) == (True, 7, False)


def test_its_force_of_other_arms_opens_whole(muster):
    muster("import", SAVED / "arms.toml")
    root = ElementTree.fromstring(muster("export", "--force", "Sparrows", "--format", "mul", "-o", "-").out)
    assert [(each.get("chassis"), each.get("type")) for each in root] == [
        ("Kage Light Battle Armor", "Jump"),
        ("Kage Light Battle Armor", "Jump"),
        ("Gnat Gunship", "VTOL"),
    ]


def test_its_roster_of_game_nights_opens_whole(muster, home):
    home.mkdir()
    shutil.copy(SAVED / "nights.json", home / "roster.json")
    listed = muster("list", "--scenarios", "--json")
    bridge, tea = listed.json
    assert (listed.err, bridge["title"], bridge["notes"], bridge["winner"]) == ("", "Bridge", "A decoy.", "attacker")
    assert [pilot["mech"] for pilot in bridge["defender"]["lances"][0]["pilots"]] == ["RTX1-O Raptor", "DRG-1N Dragon"]
    assert (bridge["attacker"]["commander"], bridge["cast"]) == ("Lucian", [bridge["lead"]])
    assert (tea["type"], tea["situation"], tea["winner"], tea["cast"]) == (
        None,
        "You are invited.",
        None,
        bridge["cast"],
    )
    assert muster("show", "samir", "--json").json["status"] == "killed"
    told = muster("show", "akiko", "--explain").out
    assert ("Fought in “Bridge”, 2 kills" in told, "on Light 'Mechs, column A" in told) == (True, True)
