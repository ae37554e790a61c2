"""Real processes against a real roster. MUSTER_TEST_KILLS=200 runs the long form."""

import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pytest

from muster.roster.records import EditConflict
from muster.roster.store import Roster
from muster.session.editing import Editor
from muster.session.session import Session
from tests.roster import writer
from tests.support import AKIKO, first_quick, run_process, stored

KILLS = int(os.environ.get("MUSTER_TEST_KILLS", "24"))
posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX's limits and permissions.")


def start_writer(home, name, first, last=-1):
    command = [sys.executable, writer.__file__, str(home), name, str(first), str(last)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def state(home, name):
    records = Roster(home).read().characters.raw
    return {key: record["build"]["name"] for key, record in records.items() if key.startswith(f"{name}-")}


@pytest.mark.parametrize("kills", first_quick(1, [6, KILLS]))
def test_kills_during_inserts_edits_and_deletes_lose_nothing(home, kills):
    with Roster(home).transaction() as contents:
        contents.characters.put_records([{"id": f"old-{n}", "build": {"name": "x" * 5000}} for n in range(200)])
    pick, step, interrupted = random.Random(1), 0, []
    for kill in range(kills):
        with start_writer(home, "w", step) as process:
            process.stdout.readline()
            began = time.perf_counter()
            process.stdout.readline()
            commit_takes = time.perf_counter() - began
            while (line := process.stdout.readline().split())[0] != "committing" or int(line[1]) % 3 != kill % 3:
                pass
            time.sleep(pick.uniform(0, commit_takes))
            process.kill()
            word, last = [line, *(each.split() for each in process.stdout if each.endswith("\n"))][-1]
        acknowledged = int(last) - (word == "committing")
        found = state(home, "w")
        assert found in (writer.state_after(acknowledged, "w"), writer.state_after(acknowledged + 1, "w"))
        assert len(state(home, "old")) == 200
        step = int(found["w-count"]) + 1
        interrupted += [int(last) % 3] * (word == "committing")
    assert set(interrupted) == {0, 1, 2} or kills < KILLS  # A few kills may all miss one kind of commit.


@pytest.mark.slow
def test_eight_writers_at_once_lose_nothing(home):
    for process in [start_writer(home, f"w{n}", 0, 14) for n in range(8)]:
        process.communicate()
        assert process.returncode == 0
    assert [state(home, f"w{n}") for n in range(8)] == [writer.state_after(13, f"w{n}") for n in range(8)]
    assert Roster(home).read().characters.raw["total"]["build"]["age"] == 8 * 14


@posix_only
@pytest.mark.parametrize("command", [("npc",), ("delete", "akiko"), ("sheet", "akiko", "-o", "old.pdf")])
def test_a_full_disk_leaves_every_file_as_it_was(party, home, command):
    import resource

    Path("old.pdf").write_bytes(b"earlier")
    before = (home / "roster.json").read_bytes()
    no_bytecode = {"PYTHONDONTWRITEBYTECODE": "1"}  # The limit would cut it short, and break later imports.
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    result = run_process(*command, env=no_bytecode, preexec_fn=limit)
    assert result.returncode == 2
    assert b"Nothing was changed" in result.stderr
    assert ((home / "roster.json").read_bytes(), Path("old.pdf").read_bytes()) == (before, b"earlier")
    assert not list(Path().rglob("*.tmp"))


# Root may write anywhere, so the process gives that up, once it has imported what it needs from root's folders.
_AS_A_USER = """
import os, sys, filelock, difflib
import muster.cli.roster
from muster.cli import main
if os.getuid() == 0:
    os.setuid(65534)
main()
"""


@posix_only
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(party, home):
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "roster.json")
        roster.write_bytes((home / "roster.json").read_bytes())
        Path(folder).chmod(0o555)
        listed, deleted = (
            subprocess.run(
                [sys.executable, "-c", _AS_A_USER, *command],
                env=os.environ | {"MUSTER_HOME": folder},
                capture_output=True,
                text=True,
                check=False,
            )
            for command in (["list"], ["delete", "akiko"])
        )
        assert "Akiko Mori" in listed.stdout
        assert deleted.returncode == 2
        assert "permission denied" in deleted.stderr
        assert roster.read_bytes() == (home / "roster.json").read_bytes()


def test_an_editor_cannot_overwrite_what_another_process_changed(party):
    editors = [Editor.opening(Session(), party[0].build.id) for _ in range(2)]
    for editor, callsign in zip(editors, ("Crane", "Owl"), strict=True):
        editor.change(editor.build.replace(callsign=callsign), "identity")
    assert run_process("award", "akiko", "--adventure-points", "3").returncode == 0
    editors[0].save()
    with pytest.raises(EditConflict):
        editors[1].save()
    editors[1].save(as_copy=True)
    akikos = [each for each in stored() if each.build.name == "Akiko Mori"]
    assert [(each.build.callsign, each.adventure_points) for each in akikos] == [("Crane", 3), ("Owl", 0)]


_KILLED_WIZARD = """
import os
from muster.dice import Dice
from muster.session.editing import Editor
from muster.session.session import Session
editor = Editor.new(Session(), Dice())
editor.change(editor.build.replace(name="Hana"), "identity")
os._exit(9)
"""


def test_a_draft_outlives_its_process():
    subprocess.run([sys.executable, "-c", _KILLED_WIZARD], check=False)
    assert [editor.build.name for editor in Editor.abandoned(Session(), [])] == ["Hana"]


@posix_only
def test_ctrl_c_stores_nothing_by_halves(muster, home):
    muster("import", AKIKO)
    before = (home / "roster.json").read_bytes()
    script = "from signal import *; from muster.cli import main; signal(SIGALRM, default_int_handler); alarm(2); main()"
    result = subprocess.run([sys.executable, "-c", script, "npc", "-n", "100000"], capture_output=True, check=False)
    assert (result.returncode, result.stderr.strip()) == (130, b"Stopped.")
    assert (home / "roster.json").read_bytes() == before
