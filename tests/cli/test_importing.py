"""Clashes on import: nothing that was in the roster is lost, whatever the answer."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import AKIKO, at_a_terminal, stored

TEXT = AKIKO.read_text(encoding="utf-8")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def notes_of(character):
    return [entry.note for entry in character.build.log]


def test_a_clash_of_ids_names_whoever_is_there_and_replacing_bins_them(muster):
    muster("import", write("akiko.toml", f'id = "aaaaaaaaaaaa"\n{TEXT}'))
    write("kenji.toml", f'id = "aaaaaaaaaaaa"\n{TEXT.replace("Akiko Mori", "Kenji")}')
    assert "Kenji has the id of Akiko Mori" in muster("import", "kenji.toml", status=1).err
    assert "replaces Akiko Mori" in muster("import", "kenji.toml", "--on-conflict", "replace").out
    muster("delete", "kenji")
    assert "stays in the bin" in muster("restore", "--all").err
    muster("restore", "akiko")
    assert [each.build.name for each in stored()] == ["Kenji", "Akiko Mori"]


def test_replacing_by_an_older_sheet_says_what_differs_and_keeps_the_awards_in_the_bin(muster):
    muster("import", AKIKO)
    muster("sheet", "akiko", "-o", "akiko.pdf")
    muster("award", "akiko", "--adventure-points", "7")
    assert "Only the roster has 1 entry" in muster("import", "akiko.pdf", "--on-conflict", "replace").out
    assert [[each.adventure_points for each in stored(binned)] for binned in (False, True)] == [[0], [7]]


def test_two_files_with_one_id_lose_neither(muster):
    files = [write(f"{name}.toml", f'id = "abc"\n{TEXT.replace("Akiko Mori", name)}') for name in ("Ann", "Bo")]
    assert "Bo has the id of Ann" in muster("import", *files, status=1).err
    muster("import", *files, "--on-conflict", "replace")
    assert [[each.build.name for each in stored(binned)] for binned in (False, True)] == [["Bo"], ["Ann"]]


def test_replacing_by_the_same_leaves_the_bin_empty(muster):
    muster("import", AKIKO)
    muster("import", AKIKO, "--on-conflict", "replace")
    assert (len(stored()), stored(binned=True)) == (1, [])


def test_a_replaced_force_goes_to_the_bin(muster):
    muster("force", "--size", "lance", "--name", "Iron Lance")
    muster("export", "--force", "iron", "-o", "force.toml")
    write("force.toml", Path("force.toml").read_text(encoding="utf-8").replace("Iron Lance", "Tin Lance"))
    muster("import", "force.toml", "--on-conflict", "replace")
    muster("restore", "--force", "iron lance")
    assert [force["name"] for force in muster("list", "--forces", "--json").json] == ["Tin Lance", "Iron Lance"]


@pytest.fixture
def two_copies(muster, monkeypatch, tmp_path):
    """A gamemaster's and a player's, which have each been played. Returns what switches between their rosters."""

    def go_to(roster):
        monkeypatch.setenv("MUSTER_HOME", str(tmp_path / roster))

    go_to("gamemaster")
    muster("import", AKIKO)
    muster("award", "akiko", "--adventure-points", "1", "--note", "shared", "--date", "3059-02-01")
    shutil.copytree(tmp_path / "gamemaster", tmp_path / "player")
    for roster, day in (("player", "3059-03-01"), ("gamemaster", "3059-04-01")):
        go_to(roster)
        for _ in range(2):
            muster("award", "akiko", "--adventure-points", "10", "--note", roster, "--date", day)
        muster("export", "akiko", "-o", f"{roster}.toml", "--overwrite")
    return go_to


def test_a_merge_keeps_every_entry_once_in_either_direction_however_often(muster, two_copies):
    for roster, other in (("gamemaster", "player"), ("player", "gamemaster")):
        two_copies(roster)
        report = muster("import", f"{other}.toml", "--on-conflict", "merge").out
        assert "took 2 entries" in report
        assert f"Awarded 10 AP ({other})" in report
        assert "took 0 entries" in muster("import", f"{other}.toml", f"{roster}.toml", "--on-conflict", "merge").out
        (akiko,) = stored()
        assert notes_of(akiko) == ["shared", "player", "player", "gamemaster", "gamemaster"]
        assert akiko.adventure_points == 41


def test_a_merge_adds_details_and_says_which_it_passed_over(muster):
    muster("import", write("ours.toml", f'equipment = ["Rope"]\nnotes = "Owes Sato."\n{TEXT}'))
    theirs = f'equipment = ["Lantern"]\nnotes = "Hates rain."\nhomeworld = "Luthien"\n{TEXT.replace("Heron", "Owl")}'
    for _ in range(2):
        assert (
            "Kept the roster's callsign" in muster("import", write("theirs.toml", theirs), "--on-conflict", "merge").out
        )
    build = stored()[0].build
    assert (build.equipment, build.notes) == (("Rope", "Lantern"), "Owes Sato.\nHates rain.")
    assert (build.homeworld, build.callsign) == ("Luthien", "Heron")


def test_copies_that_disagree_about_creation_are_refused_or_asked_about(muster, two_copies, monkeypatch):
    write("player.toml", Path("player.toml").read_text(encoding="utf-8").replace("bld = 4", "bld = 3"))
    assert "disagree about attributes" in muster("import", "player.toml", "--on-conflict", "merge", status=1).err
    assert notes_of(stored()[0]) == ["shared", "gamemaster", "gamemaster"]
    asked = at_a_terminal(monkeypatch, "copy")
    muster("import", "player.toml", "--on-conflict", "merge")
    assert asked[0].endswith("Copy, replace or skip?")
    assert [each.build.attributes.bld for each in stored()] == [4, 3]


def test_points_spent_in_both_copies_are_flagged_and_neither_entry_is_dropped(muster, two_copies):
    for roster in ("player", "gamemaster"):
        two_copies(roster)
        muster("import", "gamemaster.toml", "--on-conflict", "replace")
    muster("award", "akiko", "--skill", "blade", "--skill-points", "10")
    muster("export", "akiko", "-o", "both.toml")
    muster("improve", "akiko", "--skill", "blade")
    muster("export", "akiko", "-o", "gamemaster.toml", "--overwrite")
    two_copies("player")
    muster("import", "both.toml", "--on-conflict", "merge")
    muster("improve", "akiko", "--skill", "blade")
    assert "does not hold" in muster("import", "gamemaster.toml", "--on-conflict", "merge").out
    assert [entry.kind for entry in stored()[0].build.log].count("improve") == 2


def test_a_conflict_copy_of_the_roster_is_mentioned_and_can_be_merged(muster, two_copies, tmp_path):
    copy = tmp_path / "gamemaster" / "roster (conflicted copy).json"
    shutil.copy(tmp_path / "player" / "roster.json", copy)
    assert copy.name in muster("list").err
    muster("import", copy, "--on-conflict", "merge")
    assert stored()[0].adventure_points == 41


@pytest.mark.parametrize("form", ["my\\ pilot.toml", "'my pilot.toml' ", "file://{folder}/my%20pilot.toml", "my*.toml"])
@pytest.mark.skipif(Path.cwd().drive != "", reason="These are the forms of macOS and Linux.")
def test_a_dragged_in_path_is_opened(muster, form):
    write("my pilot.toml", TEXT)
    muster("import", form.format(folder=Path.cwd()))
    assert len(stored()) == 1


def test_a_namesake_with_an_id_of_its_own_is_imported_and_pointed_out(muster):
    muster("import", AKIKO)
    assert "beside another of that name" in muster("import", write("other.toml", f'id = "abc"\n{TEXT}')).out
    assert len(stored()) == 2


def test_a_unit_list_that_comes_back_from_a_battle_brings_its_casualties_and_no_twins(muster, party):
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "samir", "--pilot", "toshiro")
    muster("export", "--force", "herons", "-o", "after.mul")
    unit_list = ElementTree.parse("after.mul")
    for pilot, hits in zip(unit_list.iter("pilot"), ("3", "Dead", "0"), strict=True):
        pilot.set("hits", hits)
    unit_list.write("after.mul", encoding="utf-8")
    assert "Akiko Mori is already in the roster" in muster("import", "after.mul", status=1).err
    for _ in range(2):
        muster("import", "after.mul", "--on-conflict", "merge")
        # With Build 4 a row has 8 boxes, and the third hit is halfway along the third.
        facts = [(each.wounds.lethal, each.status, len(each.build.log)) for each in stored()]
        assert facts == [(20, "active", 1), (0, "killed", 1), (0, "active", 0)]
    assert len(muster("list", "--forces", "--json").json) == 1


def test_a_workbook_that_comes_back_unchanged_changes_nothing(muster, party):
    muster("record", "akiko", "--lethal", "9", "--bruise", "2")
    before = [each.build for each in stored()]
    muster("export", "--all", "-o", "party.xlsx")
    muster("import", "party.xlsx", "--on-conflict", "merge")
    assert [each.build for each in stored()] == before


def test_what_both_copies_recorded_for_themselves_is_kept_twice_and_pointed_out(muster, two_copies):
    for roster in ("player", "gamemaster"):
        two_copies(roster)
        muster("record", "akiko", "--kills", "2", "--date", "3059-05-01")
        muster("export", "akiko", "-o", f"{roster}.toml", "--overwrite")
    assert "Both copies have this" in muster("import", "player.toml", "--on-conflict", "merge").out
    assert stored()[0].kills == 4


def test_a_merge_does_not_pass_over_a_different_kit(muster):
    text = 'id = "aaaaaaaaaaaa"\n' + AKIKO.read_text(encoding="utf-8")
    for file, piece in (("vest.toml", "Flak Vest"), ("helmet.toml", "Flak Helmet")):
        Path(file).write_text(f'{text}\n[kit]\nissued = ["{piece}"]', encoding="utf-8")
    muster("import", "vest.toml")
    assert "only the file has Flak Helmet" in muster("import", "helmet.toml", "--on-conflict", "merge", status=None).err
    assert stored()[0].build.kit.issued == ("Flak Vest",)


def with_award(points, more=""):
    return f'{TEXT}\n[[log]]\nkind = "award"\nid = "one"\nadventure_points = {points}\n{more}'


@pytest.mark.parametrize(("answer", "points"), [("roster", 50), ("file", 5)])
def test_one_id_is_one_entry(muster, monkeypatch, answer, points):
    muster("import", write("50.toml", with_award(50)))
    assert (
        "“Awarded 5 AP” in the file"
        in muster("import", write("5.toml", with_award(5)), "--on-conflict", "merge", status=1).err
    )
    at_a_terminal(monkeypatch, answer)
    muster("import", "5.toml", "--on-conflict", "merge")
    assert stored()[0].adventure_points == points


def test_rival_fates_are_pointed_out(muster):
    for status in ("killed", "captured"):
        write("copy.toml", f'{TEXT}\n[[log]]\nkind = "status"\nstatus = "{status}"')
        told = muster("import", "copy.toml", "--on-conflict", "merge").out
    assert ("killed in the roster, and captured in the file" in told, stored()[0].status) == (True, "killed")


def test_older_notes_and_armour_taken_off_are_no_disagreement(muster):
    kit = '[kit]\nissued = ["Flak Vest"]'
    muster("import", write("new.toml", f'notes = "Owes Sato, and Ito."\n{TEXT}\n{kit}'))
    muster(
        "import",
        write("old.toml", f'notes = "Owes Sato"\n{TEXT}\n{kit}\nstowed = ["Flak Vest"]'),
        "--on-conflict",
        "merge",
    )
    assert (stored()[0].build.notes, stored()[0].build.kit.stowed) == ("Owes Sato, and Ito.", ())


@pytest.mark.slow
def test_two_logs_that_are_too_long_together_name_the_character_and_the_limit(muster):
    for copy in "ab":
        entries = "".join(f'\n[[log]]\nkind = "cbills"\namount = 1\nid = "{copy}{number}"' for number in range(2501))
        write(f"{copy}.toml", TEXT + entries)
    told = muster("import", "a.toml", "b.toml", "--on-conflict", "merge", status=1).err
    assert "Akiko Mori" in told
    assert "limit of 5,000 log entries" in told
