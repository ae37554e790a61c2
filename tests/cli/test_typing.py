"""Ordinary input, on every system."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from muster.roster.listing import entries, search_roster
from muster.session.session import Session
from tests.support import AKIKO, stored


def found(text):
    contents = Session().roster.read()
    return [entry.name for entry in search_roster(entries(contents), text)]


def test_letters_that_a_keyboard_lacks_need_not_be_typed(muster):
    muster("npc", "--name", "Søren Łukasz")
    for who in ("soren", "lukasz"):
        assert muster("show", who, "--json").json["name"] == "Søren Łukasz"
        assert found(who) == ["Søren Łukasz"]


def test_the_search_knows_ordinals_and_forces(muster, party):
    muster("npc", "--name", "Sato", "--regiment", "5th sword of light", "--mech", "AS7-D")
    muster("force", "--name", "Night Herons", "--pilot", "samir", "--pilot", "sato")
    assert found("second sword") == found("2nd swo") == ["Akiko Mori"]
    assert found("night herons") == ["Samir Haddad", "Sato"]
    assert found("fifth night") == ["Sato"]


def test_invisible_characters_are_cleaned_from_what_is_pasted(muster):
    muster("npc", "--name", "Ha\u200bna\u001f Ito")
    muster("award", "hana", "--adventure-points", "1", "--note", "para\u001fgraph")
    assert (stored()[0].build.name, stored()[0].build.log[-1].note) == ("Hana Ito", "paragraph")


def test_too_many_tags_store_nothing(muster):
    tags = [part for number in range(501) for part in ("--tag", f"t{number}")]
    assert "500" in muster("npc", *tags, status=2).err
    assert not stored()
    muster("npc", *tags[:1000], "--tag", "T0")
    assert len(stored()[0].build.tags) == 500


def test_rules_gives_the_entry_first_and_briefly(muster):
    lines = muster("rules", "small arms").out.splitlines()
    assert lines[0] == "Small Arms (skill)"
    assert len(lines) < 20
    assert "Sun Zhang" in muster("rules", "schools").out


def test_on_windows_a_note_is_not_expanded(muster, party, monkeypatch):
    class Windows:
        name = "nt"

        def __getattr__(self, attribute):
            return getattr(os, attribute)

    monkeypatch.setattr(click.core, "os", Windows())
    Path("kills.txt").touch()
    muster("award", "akiko", "--adventure-points", "1", "--note", "$MUSTER_HOME", "--skill-points", "0")
    muster("award", "akiko", "--adventure-points", "1", "--note", "kills*")
    assert [entry.note for entry in stored()[0].build.log] == ["$MUSTER_HOME", "kills*"]


def in_shell(shell, script, *options):
    program = shutil.which(shell)
    if program is None or os.name == "nt":
        pytest.skip(f"It needs {shell}, on macOS or Linux.")
    Path("muster").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m muster "$@"\n')
    Path("muster").chmod(0o755)
    environment = os.environ | {"PATH": f"{Path.cwd()}:{os.environ['PATH']}", "HOME": str(Path.cwd())}
    done = subprocess.run(
        [program, *options, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert done.stderr == ""
    return done.stdout.splitlines()


@pytest.mark.parametrize(
    ("typed", "completed"), [(r"2nd\ sw", r"2nd\ Sword\ of\ Light"), ('"2nd sw', "2nd Sword of Light")]
)
def test_bash_completes_a_name_with_spaces_as_one_word(typed, completed):
    script = f"""eval "$(muster completion bash)"; COMP_WORDS=(muster npc --regiment '{typed}'); COMP_CWORD=3
        _muster_completion muster; printf '%s\\n' "${{COMPREPLY[@]}}" """
    assert in_shell("bash", script) == [completed]


def test_zsh_needs_no_setting_up():
    assert in_shell("zsh", 'eval "$(muster completion zsh)"; print $_comps[muster]', "-f") == ["_muster_completion"]


def test_fish_completes_a_school():
    script = 'muster completion fish | source; complete -C "muster npc --school sun"'
    assert in_shell("fish", script, "--no-config") == ["sun-tzu", "sun-zhang"]


def test_powershell_completes_a_name_with_spaces_as_one_word():
    script = """muster completion powershell | Out-String | Invoke-Expression
        foreach ($line in 'muster npc --regiment "2nd sw', 'muster rec', 'muster sheet --paper ') {
            (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText }"""
    assert in_shell("pwsh", script, "-NoProfile") == ["'2nd Sword of Light'", "record", "recover", "a4", "letter"]


def test_every_shell_is_offered(muster):
    assert "compinit" in muster("completion", "zsh").out
    assert "Register-ArgumentCompleter" in muster("completion", "powershell").out
    assert "complete" in muster("completion", "fish").out


def test_a_character_copied_from_a_chat_is_read_without_its_fence(muster):
    Path("pasted.toml").write_text(f"```toml\n{AKIKO.read_text(encoding='utf-8')}```\n", encoding="utf-8")
    assert "Akiko Mori is legal" in muster("check", "pasted.toml").out


def test_json_with_a_comment_is_not_taken_for_toml(muster):
    Path("hana.json").write_text('// Mine\n{"name": "Hana"}')
    assert "not valid JSON" in muster("check", "hana.json", status=2).err


def test_an_empty_option_is_one_that_is_not_given(muster):
    assert muster("npc", "--mech", "", "--seed", 1, "--no-save").out == muster("npc", "--seed", 1, "--no-save").out
    muster("scenario", "--attacker", "", "--no-save")


def test_the_search_finds_part_of_a_machines_name(muster):
    muster("npc", "--name", "Goro", "--mech", "Grasshopper", "--seed", 1)
    assert found("hopper") == ["Goro"]
