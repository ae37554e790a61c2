"""macOS and Windows, as far as they can be played on Linux: Muster is told that it is there, and meets their errors."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import AKIKO

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They play the other systems on Linux.")


@pytest.mark.parametrize(
    ("platform", "variables", "folder"),
    [
        ("darwin", ["XDG_DATA_HOME"], "Library/Application Support/muster"),
        ("linux", [], ".local/share/muster"),
        ("linux", ["XDG_DATA_HOME"], "XDG_DATA_HOME/muster"),
    ],
)
def test_the_roster_is_where_the_manual_says(tmp_path, platform, variables, folder):
    # A new process, since a library that chose the folder would look at the platform when it is imported.
    pretence = f"import fcntl, filelock, sys, zoneinfo; sys.platform = {platform!r}; fcntl.F_FULLFSYNC = 51"
    program = f"{pretence}; from muster.cli import main; main()"
    environment = {key: value for key, value in os.environ.items() if key not in ("MUSTER_HOME", "XDG_DATA_HOME")}
    environment |= {"HOME": str(tmp_path)} | {name: str(tmp_path / name) for name in variables}
    subprocess.run([sys.executable, "-c", program, "date", "3059-02-01"], env=environment, check=True)
    assert list(tmp_path.rglob("roster.json")) == [tmp_path / folder / "roster.json"]


def test_on_macos_a_change_is_flushed_from_the_drives_cache(muster, party, monkeypatch, home):
    import fcntl

    flushed = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, command: flushed.append((command, os.fstat(file).st_ino)))
    monkeypatch.setattr(sys, "platform", "darwin")
    muster("date", "3059-02-01")
    assert flushed == [(51, (home / "roster.json").stat().st_ino), (51, home.stat().st_ino)]


def test_a_reader_that_meets_a_writer_waits_for_it(muster, monkeypatch):
    muster("import", AKIKO)
    read_bytes, refusals = Path.read_bytes, [PermissionError(errno.EACCES, "Permission denied")] * 3

    def as_on_windows(path):
        if path.name == "roster.json" and refusals:
            raise refusals.pop()
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", as_on_windows)
    assert "Akiko Mori" in muster("list").out


def test_on_windows_quitting_a_pager_is_no_error(muster, party, monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    muster("list")  # Loads the libraries while the platform is the real one.
    with monkeypatch.context() as windows:
        windows.setattr("muster.cli._drop_output", lambda: None)  # It would close the test's own output.
        windows.setattr("muster.cli.sys", type("Windows", (), vars(sys) | {"platform": "win32"}))
        windows.setattr(sys, "stdout", ClosedPipe())
        assert muster("list").err == ""
