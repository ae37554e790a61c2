import os
import subprocess
import sys
from pathlib import Path

import pytest

import muster as package
from muster.cli import COMMANDS
from tests.support import AKIKO, EXAMPLES, run_process, stored


def names(outcome):
    return [each["name"] for each in outcome.json]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(muster, command):
    assert f"muster {command}" in muster(command, "--help").out


def test_version_and_completion(muster):
    assert package.__version__ in muster("--version").out
    assert "_MUSTER_COMPLETE" in muster("completion", "bash").out
    words = {"_MUSTER_COMPLETE": "bash_complete", "COMP_WORDS": "muster npc --school sun", "COMP_CWORD": "3"}
    assert run_process(env=words).stdout.split() == [b"plain,sun-tzu", b"plain,sun-zhang"]


def test_check_judges_in_order_and_stores_nothing(muster, home):
    Path("cheat.toml").write_text(AKIKO.read_text(encoding="utf-8").replace("bld = 4", "bld = 5"), encoding="utf-8")
    verdicts = muster("check", "cheat.toml", *EXAMPLES, "--json", status=1).json
    assert [each["legal"] for each in verdicts] == [False, True, True, True]
    assert {"file", "problems", "advice", "waivers", "house_rules", "character"} < verdicts[0].keys()
    assert verdicts[0]["problems"][0]["code"] == "attributes.overspent"
    assert not home.exists()


def test_one_who_breaks_a_rule_is_stored_and_marked(muster):
    Path("paper.toml").write_text(AKIKO.read_text(encoding="utf-8").replace("dice = [2, 4, 6]", ""), encoding="utf-8")
    assert "breaks a rule" in muster("import", "paper.toml").err
    assert "not legal" in muster("list").out
    assert "breaks a rule" in muster("sheet", "akiko").err


@pytest.mark.parametrize(
    ("answer", "callsigns"), [("skip", ["Heron"]), ("replace", ["Owl"]), ("copy", ["Heron", "Owl"])]
)
def test_a_clash_on_import_needs_an_answer(muster, answer, callsigns):
    muster("import", AKIKO)
    Path("new.toml").write_text(AKIKO.read_text(encoding="utf-8").replace("Heron", "Owl"), encoding="utf-8")
    assert "--on-conflict" in muster("import", EXAMPLES[1], "new.toml", status=1).err
    assert len(stored()) == 1
    muster("import", "new.toml", "--on-conflict", answer)
    assert [each.build.callsign for each in stored()] == callsigns


def test_who_is_an_id_its_start_a_name_or_a_callsign(muster, party):
    key = party[0].build.id
    for who in (key, key[:7], "AKIKO MORI", "heron"):
        assert muster("show", who, "--json").json["id"] == key
    assert muster("show", "toshiro endo", "--json").json["name"] == "Tōshirō Endō"
    assert "Did you mean Akiko Mori?" in muster("show", "Akiko Mory", status=1).err
    muster("import", AKIKO, "--on-conflict", "copy")
    assert key in muster("show", "akiko", status=1).err


def test_selections(muster, party):
    muster("npc", "-n", "2", "--tag", "Guards")
    muster("force", "--size", "lance", "--name", "Iron Lance")
    counts = {"--all": 9, "--kind pc": 3, "--kind NPC": 6, "--tag guards": 2, "--force iron": 4, "akiko samir": 2}
    assert {each: len(muster("list", *each.split(), "--json").json) for each in counts} == counts
    assert names(muster("list", "--json"))[:3] == [each.build.name for each in party]


def test_the_bin(muster, party):
    muster("delete", status=2)
    muster("delete", "akiko", "samir")
    muster("restore", "samir")
    assert names(muster("list", "--bin", "--json")) == ["Akiko Mori"]
    muster("purge", "--yes")
    assert (len(stored()), stored(binned=True)) == (2, [])


def test_award_and_improve(muster, party):
    assert "Skill Points" in muster("improve", "akiko", "--skill", "gunnery/mech", status=1).err
    muster("award", "--all", "--skill", "gunnery/mech", "--skill-points", "5", "--adventure-points", "5")
    muster("improve", "akiko", "--skill", "gunnery/mech")  # With the cadre tour's 5 she has the 10 that it takes.
    akiko = muster("show", "akiko", "--json").json
    assert (akiko["gunnery"], akiko["adventure_points"]) == (2, 0)
    assert "Physical 7 − level 5 (package 3, bought 1, career 1)" in muster("show", "akiko", "--explain").out


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("second sword of light", "Equipment rating A"),
        ("SZMA", "Mental save"),
        ("Gunnery/Mech", "Physical"),
        ("akuma", "279"),
        ("dover washouts", "not the book's"),
        ("inazuma", "Field Manual"),
        ("sunder configuration", "breaks off"),
        ("mrm 20", "125,000"),
    ],
)
def test_rules_are_found_with_their_source(muster, words, found):
    assert found in " ".join(muster("rules", *words.split()).out.split())


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["lst"], "list?"),
        (["npc", "--regiment", "2nd sword of lite"], "2nd Sword of Light?"),
        (["npc", "-n", "100001"], "100000"),
        (["check", "missing.toml"], "missing.toml"),
        ([], "needs a terminal"),
    ],
)
def test_wrong_usage_says_what_is_wrong(muster, arguments, told):
    assert told in muster(*arguments, status=2).err


@pytest.mark.parametrize("command", [["sheet"], ["export", "--format", "json"]])
@pytest.mark.parametrize("target", ["home/roster.json", "home/../home/ROSTER.json", "home/backups/x.json"])
def test_output_never_lands_on_the_roster(muster, party, command, target):
    assert "Muster's own roster" in muster(*command, "-o", target, status=2).err
    assert len(stored()) == 3


def test_a_closed_pipe_ends_quietly(party):
    reading, writing = os.pipe()
    os.close(reading)
    result = run_process("list", capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("module", "unneeded"),
    [("muster.cli", {"pydantic", "reportlab", "textual"}), ("muster.tui.app", {"reportlab", "pypdf", "openpyxl"})],
)
def test_help_and_the_app_start_without_the_libraries_that_they_do_not_need(module, unneeded):
    script = f"import sys, {module}; print(sorted({unneeded} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
