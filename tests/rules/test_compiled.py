"""The ready-made copy of the built-in rules never stands in for data that has changed."""

import shutil

import pytest

from muster.rules import compiled
from muster.rules.book import RuleTables
from muster.rules.folder import DATA
from muster.rules.loading import built_in_rules
from muster.rules.source import read_toml


def load_again(folder):
    """As a new process would."""
    read_toml.cache_clear()
    return built_in_rules.__wrapped__(folder)


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr(compiled, "FILE", tmp_path / "rules.pickle")
    return shutil.copytree(DATA, tmp_path / "data")


def test_the_copy_is_used_and_gives_the_same_rules(data, monkeypatch):
    first = load_again(data)
    monkeypatch.setattr("muster.rules.loading.assemble", None)
    second = load_again(data)
    assert [name for name in RuleTables.model_fields if getattr(first, name) != getattr(second, name)] == []
    assert second.index("school").find("SZMA") == "sun-zhang"


def test_a_change_to_the_data_is_read(data):
    load_again(data)
    packages = data / "packages.toml"
    packages.write_text(packages.read_text(encoding="utf-8").replace("cost = 9", "cost = 10"), encoding="utf-8")
    assert load_again(data).packages["basic-academy"].cost == 10


def test_a_damaged_or_unwritable_copy_is_done_without(data, monkeypatch):
    load_again(data)
    compiled.FILE.write_bytes(compiled.FILE.read_bytes()[:-500])
    assert load_again(data).packages["basic-academy"].cost == 9
    monkeypatch.setattr(compiled, "FILE", compiled.FILE / "no-folder")
    assert load_again(data).packages["basic-academy"].cost == 9
