import json

import pytest
from filelock import FileLock

from muster.errors import InputError
from muster.roster.store import Roster
from muster.session.editing import Editor
from muster.session.session import Session
from tests.support import AKIKO, stored


def rewrite(home, edit):
    tables = json.loads((home / "roster.json").read_bytes())
    edit(tables)
    (home / "roster.json").write_text(json.dumps(tables))


@pytest.mark.parametrize(("share", "named"), [(0.5, "cut short"), (0, "it is empty")])
def test_a_damaged_roster_is_named_set_aside_and_recovered(muster, party, home, share, named):
    roster = home / "roster.json"
    damaged = roster.read_bytes()[: int(roster.stat().st_size * share)]
    roster.write_bytes(damaged)
    for command in (["list"], ["npc"], ["import", AKIKO]):
        message = muster(*command, status=2).err
        assert all(part in message for part in (str(roster), named, "muster recover", "characters: 3"))
    assert roster.read_bytes() == damaged
    muster("recover")
    assert len(stored()) == 3
    assert [path.read_bytes() for path in home.glob("roster.damaged-*")] == [damaged]


def test_a_missing_roster_is_not_taken_for_an_empty_one(muster, party, home):
    (home / "roster.json").rename(home / "roster.sync-conflict-20261225.json")
    for command in ("list", "npc"):
        message = muster(command, status=2).err
        assert all(part in message for part in ("missing", "muster recover", "roster.sync-conflict-20261225.json"))
    muster("recover")
    assert len(stored()) == 3


def test_a_roster_and_its_backups_removed_together_start_afresh(muster, party, home):
    (home / "roster.json").unlink()
    (home / "backups").rename(home / "old")
    assert "Nobody to list" in muster("list").err


def test_recovery_passes_over_a_damaged_backup(muster, party, home):
    muster("delete", "akiko")
    max((home / "backups").iterdir()).write_text("{")
    (home / "roster.json").write_text("")
    muster("recover")
    assert len(stored()) == 3


def test_a_sound_roster_is_not_recovered(muster, party):
    assert "not damaged" in muster("recover", status=1).err


def test_backups_rotate(muster, party, home):
    for _ in range(12):
        muster("award", "akiko", "--adventure-points", "1")
    assert len(list((home / "backups").iterdir())) == 10


@pytest.mark.parametrize("bad", ["text", None, {"id": 7}, {"id": "x", "build": {"name": "Bad", "attributes": 3}}])
def test_one_bad_record_blocks_no_other_and_is_kept(muster, party, home, bad):
    rewrite(home, lambda tables: tables["characters"].update({"2": bad}))
    listed = muster("list", "--json")
    assert [each["name"] for each in listed.json] == ["Akiko Mori", "Tōshirō Endō"]
    assert "kept" in listed.err
    muster("npc")
    assert json.loads((home / "roster.json").read_bytes())["characters"]["2"] == bad


def test_a_newer_format_is_refused_untouched(muster, party, home):
    rewrite(home, lambda tables: tables["meta"]["1"].update(format=4))
    before = (home / "roster.json").read_bytes()
    for command in ("list", "npc", "recover"):
        assert "newer Muster" in muster(command, status=2).err
    assert (home / "roster.json").read_bytes() == before


def test_a_lock_that_never_frees_is_named(party, home):
    refusal = pytest.raises(InputError, match=r"held the lock .*roster\.lock")
    with FileLock(home / "roster.lock"), refusal, Roster(home, lock_seconds=0.05).transaction():
        pass


def test_unknown_keys_survive_a_save(muster, party, home):
    def add_keys(tables):
        tables["campaigns"] = {"1": {"name": "Luthien"}}
        record = tables["characters"]["1"]
        record["pinned"] = record["build"]["motto"] = record["build"]["training"]["applications"][0]["essay"] = "kept"

    rewrite(home, add_keys)
    muster("award", "akiko", "--adventure-points", "1")
    editor = Editor.opening(Session(), party[0].build.id)
    editor.change(editor.build.replace(callsign="Crane"), "identity")
    editor.save()
    assert (home / "roster.json").read_text(encoding="utf-8").count('"kept"') == 3
    assert json.loads((home / "roster.json").read_bytes())["campaigns"] == {"1": {"name": "Luthien"}}
    muster("export", "akiko", "-o", "akiko.toml")
    muster("check", "akiko.toml")


def test_figures_that_corrected_rules_change_are_told(muster, party, rules, monkeypatch):
    assert muster("show", "akiko").err == ""
    monkeypatch.setattr(rules, "starting", rules.starting.model_copy(update={"edge": 2}))
    assert "other figures than when saved" in muster("show", "akiko").err
