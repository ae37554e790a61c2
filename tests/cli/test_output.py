"""What is written, and what it is never written over."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from muster.session import characters, exporting, output
from muster.session.session import Session
from tests.support import at_a_terminal, run_process, stored


@pytest.fixture
def with_portrait(party):
    Image.new("RGB", (40, 50), "red").save("face.png")
    name = characters.keep_picture(Session(), Path("face.png"))
    return characters.edit(Session(), party[0], party[0].build.but(portrait=name))


def test_a_terminal_is_asked_before_a_file_is_written_over_and_a_script_is_not(muster, party, monkeypatch):
    Path("akiko.md").write_text("mine")
    muster("export", "akiko", "-o", "akiko.md")
    assert "Akiko" in Path("akiko.md").read_text(encoding="utf-8")
    asked = at_a_terminal(monkeypatch, False, True)
    muster("export", "samir", "-o", "akiko.md", status=130)
    assert "Akiko" in Path("akiko.md").read_text(encoding="utf-8")
    muster("export", "samir", "-o", "akiko.md")
    assert "Samir" in Path("akiko.md").read_text(encoding="utf-8")
    assert "akiko.md already exists" in asked[0]


@pytest.mark.parametrize("command", [("export", "akiko", "-o"), ("sheet", "akiko", "-o"), ("npc", "--pdf")])
def test_a_command_never_writes_over_its_own_input(muster, party, command):
    Path("r.toml").write_text("[starting]\nedge = 2\n")
    assert "reads from" in muster("--rules", "r.toml", *command, "./r.toml", status=2).err
    assert (Path("r.toml").read_text(), len(stored())) == ("[starting]\nedge = 2\n", 3)


def test_everything_as_json_has_the_forces_and_scenarios(muster, party, monkeypatch, tmp_path):
    muster("force", "--name", "Party", "--pilot", "akiko", "--pilot", "samir")
    muster("scenario", "--defender", "party", "--seed", "1")
    lists = [("list", "--json"), ("list", "--forces", "--json"), ("list", "--scenarios", "--json")]
    before = [muster(*command).json for command in lists]
    muster("export", "--all", "-o", "all.json")
    assert "Forces and scenarios are left out" in muster("export", "--all", "--format", "toml", "-o", "all").err
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", "all.json")
    assert [muster(*command).json for command in lists] == before


def test_a_portrait_goes_with_an_export_or_is_said_to_be_missing(muster, with_portrait, home):
    name = with_portrait.build.portrait
    muster("export", "akiko", "-o", "out/akiko.toml")
    assert Path("out", name).is_file()
    assert "Portraits are left out" in muster("export", "akiko", "--format", "toml", "-o", "-").err
    (home / "portraits" / name).unlink()
    assert f"portrait {name} is missing" in muster("export", "akiko", "-o", "akiko.json").err


def test_a_browser_gets_one_download_with_every_file_and_portrait(with_portrait):
    name, content = output.as_download(exporting.export(Session(), stored(), "toml"))
    files = {"akiko-mori.toml", "samir-haddad.toml", "toshiro-endo.toml", with_portrait.build.portrait}
    assert (name, set(zipfile.ZipFile(BytesIO(content)).namelist())) == ("characters.zip", files)
    assert output.as_download(exporting.export(Session(), stored()[1:2], "toml"))[0] == "samir-haddad.toml"


def test_a_pipe_gets_utf_8_whatever_the_code_page(party):
    windows = {"PYTHONIOENCODING": "cp1252"}
    explained = run_process("show", "toshiro", "--explain", env=windows).stdout.decode()
    assert "Tōshirō Endō" in explained
    assert " − level" in explained
    assert json.loads(run_process("show", "toshiro", "--json", env=windows).stdout)["name"] == "Tōshirō Endō"
