"""What is written, and what it is never written over."""

import json
import sys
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
    return characters.edit(Session(), party[0], party[0].build.replace(portrait=name))


WRITERS = [
    "export akiko --format json -o",
    "sheet akiko -o",
    "sheet --blank -o",
    "npc --pdf",
    "force --size lance --pdf",
    "force --name Party --pilot akiko --fill --pdf",
    "scenario --pdf",
]


@pytest.mark.parametrize("command", WRITERS)
def test_a_script_replaces_a_file_only_with_overwrite(muster, party, home, command):
    Path("thesis.docx").write_text("mine")
    roster = (home / "roster.json").read_bytes()
    assert "--overwrite" in muster(*command.split(), "thesis.docx", status=2).err
    assert (Path("thesis.docx").read_text(), (home / "roster.json").read_bytes()) == ("mine", roster)
    muster(*command.split(), "thesis.docx", "--overwrite")
    assert Path("thesis.docx").read_bytes().startswith((b"%PDF", b"{"))


def test_the_file_is_refused_before_anything_is_rolled(muster):
    Path("mine.pdf").write_text("mine")
    impossible = ("--name", "Sato", "-n", 2)
    assert "already exists" in muster("npc", *impossible, "--pdf", "mine.pdf", status=2).err


@pytest.mark.parametrize("options", [[], ["--overwrite"]])
def test_a_read_only_file_is_never_replaced(muster, party, options):
    Path("kept.toml").write_text("mine")
    Path("kept.toml").chmod(0o444)
    assert "read-only" in muster("export", "akiko", "-o", "kept.toml", *options, status=2).err
    assert Path("kept.toml").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names.")
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_redirected_stream_is_added_to(party, stream):
    log = Path("log.txt")
    log.write_text("Earlier\n")
    with log.open("a") as file:
        run_process(
            "export", "akiko", "--format", "text", "-o", f"/dev/{stream}", capture_output=False, **{stream: file}
        )
    assert log.read_text(encoding="utf-8").startswith("Earlier\n**Chu-i Akiko Mori")


def test_a_portrait_replaces_no_other_file(muster, with_portrait):
    muster("export", "akiko", "-o", "first.toml")
    muster("export", "akiko", "-o", "second.toml")
    Path(with_portrait.build.portrait).write_text("retouched")
    assert "--overwrite" in muster("export", "akiko", "-o", "third.toml", status=2).err
    assert (Path(with_portrait.build.portrait).read_text(), Path("third.toml").exists()) == ("retouched", False)


def test_a_script_purges_only_with_yes(muster, party):
    muster("delete", "akiko")
    refusal = run_process("purge", stdin=None, input=b"n\n")
    assert (refusal.returncode, b"--yes" in refusal.stderr, len(stored(binned=True))) == (2, True, 1)
    muster("purge", "--yes")
    assert stored(binned=True) == []


def test_a_terminal_is_asked_before_a_file_is_written_over(muster, party, monkeypatch):
    muster("export", "akiko", "-o", "akiko.md")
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


def test_everything_as_toml_says_what_is_left_out(muster, party):
    muster("force", "--name", "Party", "--pilot", "akiko", "--pilot", "samir")
    assert "Forces and scenarios are left out" in muster("export", "--all", "--format", "toml", "-o", "all").err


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
