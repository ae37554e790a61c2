"""What the manual shows is run, page by page, as a reader would run it."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from muster import __version__, load_rules
from muster.rules.prose.articles import articles
from tests.support import AKIKO, HOUSE_RULES, ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def commands(page):
    return [
        shlex.split(line)[1:]
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("muster")
    ]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_work(muster, page, monkeypatch):
    served = []
    monkeypatch.setattr("muster.cli.app.serve", lambda session, port: served.append(port))
    for file in (AKIKO, HOUSE_RULES):
        shutil.copytree(file.parent, file.parent.relative_to(ROOT))
    for arguments in commands(page):
        if arguments[0] == "edit":
            assert "needs a terminal" in muster(*arguments, status=2).err
        else:
            outcome = muster(*arguments)
            assert outcome.out or outcome.err or served


def test_the_character_file_is_legal_with_nothing_unspent(muster):
    Path("hana.toml").write_text(blocks(DOCS / "file-format.md", "toml")[0], encoding="utf-8")
    assert muster("check", "hana.toml", "--json").json[0]["advice"] == []


@pytest.mark.parametrize("text", blocks(DOCS / "house-rules.md", "toml"), ids=len)
def test_the_house_rules_load(text):
    Path("house.toml").write_text(text, encoding="utf-8")
    assert load_rules("house.toml").house.rules


def test_the_faction_added_in_house_rules_fields_a_company(muster):
    Path("marik.toml").write_text(blocks(DOCS / "house-rules.md", "toml")[-1], encoding="utf-8")
    force = muster("--rules", "marik.toml", "force", "--faction", "marik", "--size", "company", "--json").json
    pilots = [pilot for lance in force["lances"] for pilot in lance["pilots"]]
    assert len(pilots) == 12
    assert all(pilot["legal"] and pilot["homeworld"] in ("Atreus", "Oriente", "Regulus") for pilot in pilots)


def test_the_python_example_runs():
    names = {}
    exec(blocks(DOCS / "architecture.md", "python")[0], names)
    assert names["tables"]["name"] == "Hana Ito"


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"(?m)^## To (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[0] == __version__


def test_every_ruling_is_listed(rules):
    page = (DOCS / "rulings.md").read_text(encoding="utf-8")
    assert [line for each in articles(rules) if each.kind == "ruling" for line in each.lines if line not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.slow
def test_the_python_example_passes_mypy():
    Path("example.py").write_text(blocks(DOCS / "architecture.md", "python")[0], encoding="utf-8")
    checked = subprocess.run([sys.executable, "-m", "mypy", "--strict", "example.py"], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
