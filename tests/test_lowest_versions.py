"""The lowest versions that pyproject.toml allows can be installed together, and work."""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from tests.support import ROOT

# Between them, these use every library.
TESTS = [
    "tests/cli/test_typing.py",
    "tests/exchange/test_writing.py",
    "tests/exchange/test_round_trips.py",
    "tests/roster/test_format_2.py",
    "tests/test_files.py",
    "tests/tui/forms/test_files.py",
    "tests/tui/test_server.py",
]


@pytest.mark.slow
def test_muster_works_with_the_lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = [*project["dependencies"], *project["optional-dependencies"]["serve"]]
    lowest = [requirement.partition(",")[0].replace(">=", "==") for requirement in requirements]
    venv.create("lowest", with_pip=True)
    python = Path("lowest", "Scripts" if sys.platform == "win32" else "bin", "python").absolute()
    for arguments in (["pip", "install", "-q", f"{ROOT}[test]", *lowest], ["pytest", "-q", *TESTS]):
        done = subprocess.run([python, "-m", *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
