"""Printing, importing and exporting."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from textual.widgets import Input

from muster.tui import serving
from muster.tui.kit.controls import PathInput
from tests.support import AKIKO, first_quick, pdf_text, stored
from tests.tui.driving import running


async def test_two_keys_print_a_pilot_with_their_mech_sheet(party, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", lambda path: opened.append(Path(path)))
    async with running() as user:
        await user.press("end", "p", "enter", "o")
    assert opened == [Path("sheets/akiko-mori.pdf").absolute()]
    assert "shut down" in pdf_text(opened[0]).lower()


@pytest.mark.parametrize(
    ("layout", "has_heat_scale"),
    first_quick(1, [("Machines' record", True), ("Cast", False), ("Pilot cards", False), ("Roster", False)]),
)
async def test_every_layout_prints(party, layout, has_heat_scale):
    async with running() as user:
        await user.press("asterisk", "p")
        await user.submit(layout=layout, output="out.pdf")
    text = pdf_text(Path("out.pdf")).lower()
    assert all(each.build.name.lower() in text for each in party)
    assert ("shut down" in text) == has_heat_scale


async def test_any_design_prints_with_no_pilot(party):
    async with running() as user:
        await user.press("g", *"fill in", "enter")
        await user.submit(layout="A machine", design="Timber Wolf Prime", output="out.pdf")
    assert "timber wolf" in pdf_text(Path("out.pdf")).lower()


async def test_printing_asks_before_it_replaces_a_file(party):
    Path("mine.pdf").write_text("precious")
    async with running() as user:
        await user.press("p")
        await user.submit(output="mine.pdf")
        await user.press("enter")
        assert Path("mine.pdf").read_text() == "precious"
        await user.press("ctrl+s", "w")
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")


async def test_a_refused_print_changes_nothing(party, home):
    Path("mine.pdf").write_text("precious")
    Path("mine.pdf").chmod(0o444)
    async with running() as user:
        await user.press("p")
        await user.submit(output="mine.pdf", paper="Letter")
        assert "read-only" in await user.reads()
    assert (Path("mine.pdf").read_text(), (home / "settings.json").exists()) == ("precious", False)


@pytest.mark.parametrize("form", ["i", "p"], ids=["open", "save"])
@pytest.mark.parametrize("typed", ["akiko*", "x" * 300], ids=["star", "long"])
@pytest.mark.slow
async def test_no_name_crashes_the_browse_dialog(party, form, typed):
    async with running() as user:
        await user.press(form)
        user.app.screen.query(PathInput).first().action_browse()
        await user.settle()
        box = user.app.screen.query_one(Input)
        box.focus().value = typed
        await user.rest()
        await user.press("enter")
        assert ("too long" in await user.reads()) == (len(typed) > 255)


async def test_a_file_is_picked_as_well_as_typed(party):
    shutil.copy(AKIKO, "pilot.toml")
    async with running() as user:
        await user.press("i")
        await user.click("Browse")
        await user.app.workers.wait_for_complete()
        await user.click("pilot.toml")
        await user.click("Open")
        await user.click("Import")
        await user.click(" Copy ")
    assert len(stored()) == 4


@pytest.mark.parametrize("typed", first_quick(1, ["my\\ pilot.toml", "'my pilot.toml'", "URI"]))
async def test_a_path_that_was_dragged_in_is_opened(muster, typed):
    muster("npc")
    path = Path(shutil.copy(AKIKO, "my pilot.toml")).absolute()
    async with running() as user:
        await user.press("i")
        await user.submit(path=typed.replace("URI", path.as_uri()))
    assert stored()[0].build.name == "Akiko Mori"


async def test_a_clash_names_who_is_there_and_whoever_is_replaced_goes_to_the_bin(muster):
    text = 'id = "aaaaaaaaaaaa"\n' + AKIKO.read_text(encoding="utf-8")
    Path("akiko.toml").write_text(text, encoding="utf-8")
    Path("kenji.toml").write_text(text.replace("Akiko Mori", "Kenji"), encoding="utf-8")
    muster("import", "akiko.toml")
    async with running() as user:
        await user.press("i")
        await user.submit(path="kenji.toml")
        assert "Akiko Mori" in await user.reads()
        await user.press("r")
    assert [each.build.name for each in [*stored(), *stored(binned=True)]] == ["Kenji", "Akiko Mori"]


async def test_a_merge_does_not_bring_again_what_was_taken_back(party, muster):
    muster("award", "akiko", "--adventure-points", 2)
    muster("export", "akiko", "-o", "copy.toml")
    async with running() as user:
        await user.press("end", "enter", "tab", "tab", "tab", "enter", "t", "escape", "a", "5", "enter", "i")
        await user.submit(path="copy.toml")
        await user.press("m")
    assert stored()[0].adventure_points == 5


async def test_a_list_asks_which_namesake_is_meant(muster):
    for design in ("AS7-D", "JR7-D"):
        muster("npc", "--name", "Orlan", "--mech", design)
    Path("after.csv").write_text("Name,G,P,Status\nOrlan,4,5,KIA", encoding="utf-8")
    async with running() as user:
        await user.press("i")
        await user.submit(path="after.csv")
        (number,) = re.findall(r"(\d)\. Orlan [^.]* Jenner", await user.reads())
        await user.press(number, "m")
    assert [each.status for each in stored()] == ["active", "killed"]


async def test_one_answer_for_all_does_not_replace_a_players_character(party, muster):
    muster("npc", "--name", "Hana Ito")
    Path("foes.csv").write_text("Name,G,P\nHana Ito,0,1\nAkiko Mori,4,5", encoding="utf-8")
    async with running() as user:
        await user.press("i")
        await user.submit(path="foes.csv")
        await user.press("r")
        assert "Akiko Mori is already in the roster. That is a player's character" in await user.reads()
        await user.press("s")
    assert stored()[0].build == party[0].build
    assert [each.build.name for each in stored(binned=True)] == ["Hana Ito"]


async def test_everything_is_exported_with_its_forces(party, muster):
    muster("force", "--name", "Iron", "--pilot", "akiko")
    async with running() as user:
        await user.press("g", *"everything", "enter")
        await user.submit(output="all.json")
    names = [record["name"] for record in json.loads(Path("all.json").read_bytes())]
    assert names == [*(each.build.name for each in party), "Iron"]


async def test_in_a_browser_several_files_are_one_download(party, monkeypatch):
    sent = []
    monkeypatch.setattr(serving, "deliver", lambda app, name, content: sent.append(Path(name).write_bytes(content)))
    async with running(is_served=True) as user:
        await user.press("asterisk", "x", "ctrl+s")
    assert len(sent) == 1
    assert len(zipfile.ZipFile("characters.zip").namelist()) == 3
