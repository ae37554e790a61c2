"""Portraits, house rules and waivers that come with someone else's file."""

from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from muster import Dice
from muster.session.editing import Editor
from muster.session.session import Session
from tests.support import AKIKO, stored

STRONGER = '[house_rules]\nname = "Friday Night"\n[house_rules.rules.priorities]\nattributes = [18, 21, 24, 27, 60]\n'


def write_akiko(path, first="", last="", name="Akiko Mori", bld=4):
    text = AKIKO.read_text(encoding="utf-8").replace("Akiko Mori", name).replace("bld = 4", f"bld = {bld}")
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"{first}\n{text}\n{last}", encoding="utf-8")


def picture(path, colour="red"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 50), colour).save(path)


def portraits(home):
    return sorted(path.name for path in home.glob("portraits/*"))


@pytest.mark.parametrize("portrait", ["../private/passport.jpg", "ABSOLUTE", "link.jpg"])
def test_a_portrait_outside_the_characters_folder_is_not_read(muster, home, portrait):
    private = Path("private/passport.jpg").absolute()
    picture(private)
    write_akiko("inbox/akiko.toml", f"portrait = '{portrait.replace('ABSOLUTE', str(private))}'")
    Path("inbox/link.jpg").symlink_to(private)
    assert "outside the folder" in muster("import", "inbox/akiko.toml").err
    muster("sheet", "akiko", "-o", "out.pdf")
    assert (portraits(home), len(PdfReader("out.pdf").pages[0].images)) == ([], 0)


def test_a_portrait_below_the_characters_folder_is_read(muster, home):
    picture("inbox/faces/akiko.png")
    write_akiko("inbox/akiko.toml", "portrait = 'faces/akiko.png'")
    muster("import", "inbox/akiko.toml")
    assert portraits(home) == [stored()[0].build.portrait]


def test_a_refused_import_leaves_no_portrait(muster, home):
    picture("face.png")
    write_akiko("akiko.toml", "portrait = 'face.png'")
    muster("import", AKIKO)
    muster("import", "akiko.toml", status=1)
    assert portraits(home) == []


def test_purge_removes_the_portraits_that_nothing_uses(muster, home):
    for name, colour in (("Gone", "red"), ("Here", "green"), ("Drafted", "blue")):
        picture(f"{name}.png", colour)
        write_akiko(f"{name}.toml", f"portrait = '{name}.png'", name=name)
        muster("import", f"{name}.toml")
    _, here, drafted = (each.build.portrait for each in stored())
    editor = Editor.new(Session(), Dice(1))
    editor.change(editor.build.replace(portrait=drafted), "identity")
    muster("delete", "gone", "drafted")
    muster("purge", "--yes")
    assert portraits(home) == sorted([here, drafted])


def test_purge_removes_a_portrait_that_was_left_behind_though_the_bin_is_empty(muster, home):
    picture(home / "portraits" / "portrait-0123456789ab.jpg")
    (home / "drafts" / "a sync program's folder").mkdir(parents=True)
    assert "1 unused portrait" in muster("purge", status=2).err
    muster("purge", "--yes")
    assert portraits(home) == []


def test_an_import_says_which_house_rules_come_with_it_and_what_they_allow(muster):
    write_akiko("cheat.toml", last=STRONGER, bld=6)
    told = muster("import", "cheat.toml").err
    assert "Akiko Mori brings the house rules Friday Night" in told
    assert "priorities.attributes was [18, 21, 24, 27, 30], and is [18, 21, 24, 27, 60]" in told
    assert "Without the house rules Friday Night, Akiko Mori would break a rule" in told


def test_an_import_says_which_figures_house_rules_change(muster):
    terms = "terms = [{ kind = 'edge', points = 5 }]"
    write_akiko("cheat.toml", last=f"[house_rules]\nname = 'Ours'\n[house_rules.rules.races.Human]\n{terms}")
    assert "Without the house rules Ours, Akiko Mori would have Edge 2, not 7." in muster("import", "cheat.toml").err


def test_an_import_says_what_each_waiver_allows(muster):
    write_akiko("cheat.toml", bld=6)
    (problem,) = muster("check", "cheat.toml", "--json", status=1).json[0]["problems"]
    waiver = f"[[waivers]]\ncode = '{problem['code']}'\nsubject = '{problem['subject']}'\nnote = 'She asked nicely'"
    write_akiko("cheat.toml", last=waiver, bld=6)
    told = muster("import", "cheat.toml").err
    assert f"Akiko Mori brings a waiver of {problem['code']} (She asked nicely), which allows this: " in told
    assert problem["message"].startswith(told.partition("allows this: ")[2].strip())


@pytest.mark.parametrize(
    ("entry", "meant"),
    [
        ('weapons."Auto-Pistl"', "Did you mean Auto-Pistol?"),
        ('armour."Flak Vets"', "Did you mean Flak Vest?"),
        ("gear.Medkt", "Did you mean Medkit?"),
        ("advantages.Xyzzy", "There is no 'Xyzzy' to ban."),
    ],
)
def test_a_misspelt_ban_is_refused(muster, entry, meant):
    Path("house.toml").write_text(f"[{entry}]\ndisabled = true")
    assert meant in muster("--rules", "house.toml", "list", status=2).err


def test_so_is_one_with_other_keys_but_not_a_ban_on_the_gamemasters_own_entry(muster):
    Path("house.toml").write_text("[weapons.Auto-Pistl]\ndisabled = true\nabout = 'Not at my table'")
    assert "Did you mean Auto-Pistol?" in muster("--rules", "house.toml", "list", status=2).err
    Path("house.toml").write_text("[weapons.Harpoon]\ndisabled = true\ndamage = '2D6'")
    muster("--rules", "house.toml", "list")


def test_a_character_who_carries_a_misspelt_ban_still_opens(muster):
    write_akiko(
        "akiko.toml", last='[house_rules]\nname = "T"\n[house_rules.rules.weapons."Auto-Pistl"]\ndisabled = true'
    )
    muster("import", "akiko.toml")
    assert muster("show", "akiko", "--json").json["legal"]
