"""A file that Muster does not read is told for what it is."""

import gzip
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader, PdfWriter

from tests.support import AKIKO, HOUSE_RULES, stored

SAVED = Path(__file__).parents[1] / "saved" / "format-1"


def archive(part):
    content = BytesIO()
    with ZipFile(content, "w") as zipped:
        zipped.writestr(part, "<a/>")
    return content.getvalue()


def rebuilt():
    writer, content = PdfWriter(), BytesIO()
    writer.add_page(PdfReader(SAVED / "sheet.pdf").pages[0])
    writer.write(content)
    return content.getvalue()


FILES = {
    "sheet.pdf": (rebuilt, "another program (pypdf) made or rebuilt"),
    "hero.docx": (lambda: archive("word/document.xml"), "a Word document"),
    "pilots.ods": (lambda: archive("content.xml"), "OpenDocument"),
    "pilots.xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Office file"),
    "game.cpnx.gz": (lambda: gzip.compress(b"<campaign/>"), "MekHQ campaign"),
    "game.cpnx": (lambda: b'<?xml version="1.0"?>\n<!-- <unit> --><campaign/>', "is a MekHQ campaign"),
    "atlas.mtf": (lambda: b"chassis:Atlas\nmodel:AS7-D\n\nMass:100\n", "MegaMek design"),
    "page.toml": (lambda: b"<!DOCTYPE html><html><p>", "a web page"),
    "face.toml": (lambda: b"\x89PNG\r\n\x1a\n", "a PNG picture"),
    "actor.json": (lambda: b'{"name": "A", "type": "pc", "system": {}, "items": []}', "another program's file"),
    "letter.txt": (lambda: b"Dear Tai-sa,\nI resign.", "text of no kind"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_says_what_the_file_is_and_what_muster_reads(muster, name):
    make, what = FILES[name]
    Path(name).write_bytes(make())
    told = " ".join(muster("import", name, status=2).err.split())
    assert what in told
    assert "Muster reads its own character and force files" in told


@pytest.mark.parametrize(("path", "told"), [(HOUSE_RULES, "--rules"), (SAVED / "roster.json", "whole roster")])
def test_our_own_other_files_are_told_apart(muster, path, told):
    assert told in " ".join(muster("check", path, status=2).err.split())


def test_a_pdf_with_bytes_before_its_header_is_still_read(muster):
    Path("mailed.pdf").write_bytes(b"\xef\xbb\xbf" + (SAVED / "sheet.pdf").read_bytes())
    muster("import", "mailed.pdf")
    assert len(stored()) == 1


def test_check_does_not_pass_people_whom_it_would_have_to_invent(muster):
    Path("a.csv").write_text("Name,G,P\nAnn,4,5")
    assert "Import it" in muster("check", "a.csv", status=2).err


def test_everything_in_json_carries_forces_and_scenarios(muster, monkeypatch, tmp_path):
    muster("import", AKIKO)
    muster("scenario", "--night")
    before = [muster("list", *which, "--json").json for which in ([], ["--forces"], ["--scenarios"])]
    muster("export", "--all", "-o", "all.json")
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", "all.json")
    assert [muster("list", *which, "--json").json for which in ([], ["--forces"], ["--scenarios"])] == before
    assert [len(each) for each in before[1:]] == [2, 1]
