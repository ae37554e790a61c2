import pytest

from muster.rules.house import load_rules


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Shuts out the user's own roster, folder and locale."""
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "home"))
    for name in ("MUSTER_FONT", "LC_ALL", "LC_PAPER", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def rules():
    return load_rules()
