"""A command that changes someone never guesses who is meant."""

from pathlib import Path

import pytest

from tests.support import AKIKO, stored

PEOPLE = {
    "aaaa00000001": ("Fox Tanaka", "Heron"),
    "aaaa00000002": ("Pim Vos", "Fox"),
    "805d00000003": ("Rolf Berg", "Bear"),
    "805d00000004": ("Rolf Berg (copy)", "Cub"),
    "face00000005": ("June", "Talon"),
    "bbbb00000006": ("June Furey", "Face"),
    "7c1e00000007": ("Ada Low", "Wren"),
}


@pytest.fixture(autouse=True)
def people(muster):
    for key, (name, callsign) in PEOPLE.items():
        text = AKIKO.read_text(encoding="utf-8").replace("Akiko Mori", name).replace("Heron", callsign)
        Path(f"{key}.toml").write_text(f'id = "{key}"\n{text}', encoding="utf-8")
    muster("import", "*.toml")


@pytest.mark.parametrize(
    "command",
    [
        "record fox --status killed",
        "award fox --adventure-points 1",
        "improve fox --skill blade",
        "delete fox",
        "edit fox",
        "force --name Party --pilot fox",
    ],
)
def test_a_word_that_is_one_persons_name_and_anothers_callsign_is_refused(muster, home, command):
    before = (home / "roster.json").read_bytes()
    refusal = muster(*command.split(), status=1).err
    assert "Fox Tanaka (aaaa00000001), PC, Chu-i, RTX1-O Raptor; Pim Vos (aaaa00000002)" in refusal
    assert (home / "roster.json").read_bytes() == before


def test_the_same_holds_in_the_bin(muster):
    muster("delete", "--all")
    assert "more than one" in muster("restore", "fox", status=1).err


@pytest.mark.parametrize("word", ["june", "face", "rolf"])
def test_any_word_that_fits_two_people_is_refused(muster, word):
    assert "more than one" in muster("record", word, "--kills", 1, status=1).err


@pytest.mark.parametrize(
    ("typed", "name"),
    [("fox tanaka", "Fox Tanaka"), ("rolf berg", "Rolf Berg"), ("7c1e", "Ada Low"), ("face00000005", "June")],
)
def test_a_full_name_or_an_id_is_enough(muster, typed, name):
    muster("record", typed, "--kills", 1)
    assert [each.build.name for each in stored() if each.kills] == [name]


@pytest.mark.parametrize("stray", ["7", "7c1"])
def test_a_stray_number_is_not_taken_for_an_id(muster, stray):
    assert "An id needs at least 4" in muster("record", "pim", "--kills", 1, stray, status=1).err
    assert not any(each.kills for each in stored())


def test_a_command_that_only_shows_takes_the_best_match(muster):
    assert muster("show", "fox", "--json").json["name"] == "Pim Vos"
