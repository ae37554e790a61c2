"""What the first release stored."""

import json
import shutil
from pathlib import Path

import pytest

from muster.roster.listing import entries
from muster.session.session import Session
from tests.support import stored

SAVED = Path(__file__).parents[1] / "saved" / "format-1"


@pytest.fixture
def old_roster(home):
    home.mkdir()
    shutil.copy(SAVED / "roster.json", home)
    return (SAVED / "roster.json").read_bytes()


def assert_whole(muster):
    """What was put into the files of format 1."""
    shown = muster("show", "akiko", "--json")
    akiko = shown.json
    assert (akiko["gunnery"], akiko["adventure_points"], akiko["cbills"]) == (3, 5, 500)
    assert akiko["house_rules"]["name"] == "Friday Night"
    assert len(muster("list", "--force", "First Lance", "--json").json) == 4
    assert shown.err == muster("list", "--json").err == ""


def test_a_roster_of_format_1_opens_whole_and_reading_leaves_it_as_it_is(muster, home, old_roster):
    assert_whole(muster)
    assert all(each.legal and not each.possessions and not each.build.story for each in stored())
    assert [path.read_bytes() for path in home.iterdir()] == [old_roster]


def test_its_first_change_migrates_it_with_a_backup_that_never_rotates(muster, home, old_roster):
    before = muster("list", "--json").json
    assert "roster.format-1-" in muster("date", "3059-02-01").err
    for day in range(2, 15):
        assert muster("date", f"3059-02-{day}").err == ""
    assert json.loads((home / "roster.json").read_bytes())["meta"]["1"]["format"] == 3
    assert [path.read_bytes() for path in home.glob("roster.format-1-*")] == [old_roster]
    assert muster("list", "--json").json == before
    assert_whole(muster)


def test_records_of_format_1_list_as_they_would_if_saved_afresh(muster, old_roster):
    listed = entries(Session().roster.read())
    for change in (("date", "3059-02-01"), ("award", "--all", "--adventure-points", "1")):
        muster(*change)
        assert entries(Session().roster.read()) == listed
    assert all(entry.battle_value and entry.rank_order for entry in listed)
    by_rank = sorted(listed, key=lambda entry: entry.rank_order)
    assert by_rank[-1].rank == "Chu-i" != by_rank[0].rank


@pytest.mark.parametrize("character", ["character.toml", "character.json", "sheet.pdf"])
def test_files_of_format_1_open_whole(muster, character):
    muster("import", SAVED / character, SAVED / "force.toml")
    assert_whole(muster)


def test_a_roster_of_format_1_can_be_imported_into_another(muster):
    muster("import", SAVED / "roster.json")
    assert_whole(muster)


def test_house_rules_of_format_1_open_whole(muster):
    assert "Hachiman Technical Institute" in muster("--rules", SAVED / "house-rules.toml", "rules", "hachiman").out
