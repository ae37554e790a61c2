import gc
import io
import json
import random
from typing import NamedTuple

import pytest

from muster.cli import main
from muster.rules.house import load_rules
from tests.support import store_examples

# With so much loaded, collecting garbage as often as Python would takes a fifth of the run.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Shuts out the user's own roster, folder and locale, and makes unseeded dice repeatable."""
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "home"))
    for name in ("MUSTER_FONT", "LC_ALL", "LC_PAPER", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    seeds = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: seeds)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def rules():
    return load_rules()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def muster(monkeypatch, capsys):
    """Runs a command in this process, and checks its exit status."""
    monkeypatch.setenv("MUSTER_DEBUG", "1")

    def run(*arguments, status=0):
        monkeypatch.setattr("sys.argv", ["muster", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO())
        try:
            main()
            code = 0
        except SystemExit as stop:
            code = stop.code
        outcome = Outcome(code, *capsys.readouterr())
        assert status in (None, code), outcome.err or outcome.out
        return outcome

    return run


@pytest.fixture
def party():
    """The three worked examples, stored."""
    return store_examples()
