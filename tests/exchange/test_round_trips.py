"""Muster reads whatever it writes."""

import json
import sys
from pathlib import Path

import pytest
from PIL import Image

from muster.session import characters
from muster.session.session import Session
from muster.tui import serving
from tests.support import HOUSE_RULES, run_process, stored
from tests.tui.driving import running

LISTS = [("list", "--json"), ("list", "--forces", "--json"), ("list", "--scenarios", "--json"), ("date",)]


@pytest.fixture
def move_house(monkeypatch, tmp_path):
    """Call it, and commands get a new, empty roster."""
    return lambda: monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))


def copies(muster, count, **changes):
    """So many files' tables, of one rolled NPC."""
    build = muster("npc", "--seed", 1, "--no-save", "--json").json[0]["build"]
    return [build | {"id": f"{number:012}", "name": f"Pilot {number}"} | changes for number in range(count)]


@pytest.mark.parametrize("file", ["all.json", "home/roster.json"])
def test_everything_comes_back(muster, party, move_house, file):
    muster("date", "3058-04-01")
    muster("force", "--name", "Party", "--pilot", "akiko", "--pilot", "samir")
    muster("scenario", "--defender", "party", "--seed", "1")
    before = [muster(*command).out for command in LISTS]
    muster("export", "--all", "-o", "all.json")
    move_house()
    muster("import", file)
    assert [muster(*command).out for command in LISTS] == before


def test_scenarios_come_back_though_their_forces_are_in_the_bin(muster, party, move_house):
    muster("force", "--name", "Party", "--pilot", "akiko")
    for seed in (1, 2):
        enemy = muster("scenario", "--defender", "party", "--seed", seed, "--json").json["attacker"]
    muster("delete", "--force", enemy["id"], "--disband")
    muster("force", "--name", "Party", "--pilot", "akiko", "--pilot", "samir")
    before = [muster(*command).out for command in LISTS]
    muster("export", "--all", "-o", "all.json")
    move_house()
    for _ in range(2):
        muster("import", "all.json", "--on-conflict", "replace")
        assert [muster(*command).out for command in LISTS] == before


def test_an_import_does_not_move_a_date_that_is_set(muster, party):
    muster("date", "3058-04-01")
    muster("export", "--all", "-o", "all.json")
    muster("date", "3057-01-01")
    assert "stays 3057-01-01" in muster("import", "all.json", "--on-conflict", "skip").out
    assert muster("date").out.strip() == "3057-01-01"


def test_a_scenario_printed_as_json_comes_back(muster, move_house):
    printed = muster("--rules", HOUSE_RULES, "scenario", "--enemy", "nova-cat", "--night", "--seed", 1, "--json")
    Path("scenario.json").write_text(printed.out, encoding="utf-8")
    move_house()
    muster("import", "scenario.json")
    assert muster("list", "--scenarios", "--json").json == [printed.json]


def test_scenarios_that_share_a_force_come_back(muster, party, move_house):
    muster("force", "--name", "Party", "--pilot", "akiko")
    for seed in (1, 2):
        muster("scenario", "--defender", "party", "--seed", seed)
    listed = muster("list", "--scenarios", "--json")
    Path("scenarios.json").write_text(listed.out, encoding="utf-8")
    move_house()
    muster("import", "scenarios.json")
    assert muster("list", "--scenarios", "--json").json == listed.json


async def test_a_browsers_download_comes_back_with_its_portrait(muster, party, monkeypatch, move_house, tmp_path):
    Image.new("RGB", (40, 50), "red").save("face.png")
    portrait = characters.keep_picture(Session(), Path("face.png"))
    characters.edit(Session(), party[0], party[0].build.replace(portrait=portrait))
    monkeypatch.setattr(serving, "deliver", lambda app, name, content: Path(name).write_bytes(content))
    async with running(is_served=True) as user:
        await user.press("asterisk", "x", "ctrl+s")
    move_house()
    muster("import", "characters.zip")
    assert {each.build.name for each in stored()} == {each.build.name for each in party}
    assert (tmp_path / "elsewhere" / "portraits" / portrait).is_file()


@pytest.mark.slow
def test_a_pdf_of_over_a_thousand_sheets_comes_back(muster, move_house):
    Path("many.json").write_text(json.dumps(copies(muster, 1001, kind="pc")))
    muster("import", "many.json")
    muster("sheet", "--all", "-o", "many.pdf")
    move_house()
    assert muster("import", "many.pdf").out.count("Imported") == 1001


@pytest.mark.slow
def test_a_unit_list_of_more_pilots_than_a_force_holds_comes_back(muster, move_house):
    Path("many.json").write_text(json.dumps(copies(muster, 801)))
    muster("import", "many.json")
    muster("export", "--all", "-o", "many.mul")
    move_house()
    imported = muster("import", "many.mul")
    assert (imported.out.count("Imported"), "too many for a force" in imported.err) == (801, True)


def test_an_export_too_large_to_import_says_so(muster):
    wordy = copies(muster, 108, notes="語" * 20_000)
    Path("wordy.json").write_text(json.dumps(wordy))
    muster("import", "wordy.json")
    muster("force", "--name", "Wordy", *(f"--pilot={each['id']}" for each in wordy))
    assert "over the 4 MB that can be imported" in muster("export", "--force", "wordy", "-o", "wordy.toml").err


def in_a_gigabyte(*arguments):
    import resource

    return run_process(*arguments, timeout=900, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9,) * 2))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limit on memory.")
@pytest.mark.parametrize("entries", [0, 5000], ids=["many people", "long logs"])
def test_the_largest_export_is_imported_in_a_gigabyte(muster, entries):
    def as_exported(tables):
        return json.dumps(tables, indent=2, ensure_ascii=False).encode() + b"\n"

    log = [{"kind": "award", "id": f"{number:012}", "adventure_points": 1} for number in range(entries)]
    changes = {"notes": "𠮷", "log": log}  # One such letter makes Python take four bytes for every letter of the file.
    count = 63 * 2**20 // len(as_exported(copies(muster, 1, **changes)))
    Path("all.json").write_bytes(as_exported(copies(muster, count, **changes)))
    assert 62 * 2**20 < Path("all.json").stat().st_size <= 64 * 2**20
    done = in_a_gigabyte("import", "all.json")
    assert (done.stderr, done.stdout.count(b"Imported")) == (b"", count)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limit on memory.")
def test_a_file_that_fills_the_memory_is_named():
    Path("hollow.json").write_text("[" + "{}," * 20_000_000 + "{}]")
    done = in_a_gigabyte("import", "hollow.json")
    assert (done.returncode, b"hollow.json is too much for this computer's memory" in done.stderr) == (2, True)
