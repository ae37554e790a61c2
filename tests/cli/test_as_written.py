"""A character from paper: Mariko Endo, who has Athletic 7, Physical 6, Mental 7 and Social 8."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import pdf_text, stored

MARIKO = """
name = "Mariko Endo"
rank = "Sho-sa"

[service]
regiment = "2nd Legion of Vega"

[as_written]
attributes = { bld = 5, ref = 6, itn = 6, lrn = 5, cha = 4 }
skills = { "Gunnery/BattleMech" = 5, "Piloting/BattleMech" = 4, Tactics = 3 }
advantages = ["Toughness", "Contact 2 (DCMS)"]
edge = 3
mech = "DRG-5K Grand Dragon"
school = "sun-zhang"
"""


def written(old="", new=""):
    Path("mariko.toml").write_text(MARIKO.replace(old, new), encoding="utf-8")
    return "mariko.toml"


def test_she_has_the_figures_of_the_paper_and_no_others(muster):
    muster("import", written())
    mariko = muster("show", "mariko", "--json").json
    targets = {skill: figures["target"] for skill, figures in mariko["skills"].items()}
    assert targets == {"Gunnery/BattleMech": 1, "Piloting/BattleMech": 2, "Tactics": 4}
    assert [mariko[key] for key in ("edge", "legal", "as_written", "adjustments")] == [3, True, True, []]
    assert [mariko[key] for key in ("school", "mos", "mech")] == [
        "sun-zhang",
        "battlemech-pilot",
        "DRG-5K Grand Dragon",
    ]


def test_check_cannot_vouch_for_her_and_says_only_that(muster):
    (verdict,) = muster("check", written(), "--json", status=1).json
    assert [problem["code"] for problem in verdict["problems"]] == ["creation.not-recorded"]


def test_advantages_on_paper_bring_no_edge_or_money_again(muster):
    muster("import", written('"Toughness"', '"Extra Edge 2", "Wealth 2"'))
    assert (stored()[0].edge, stored()[0].cbills) == (3, 0)


def test_an_advantage_keeps_what_the_paper_says_of_it(muster):
    muster("import", written("Toughness", "Reputation (an ace)"))
    assert str(stored()[0].advantages[0]) == "Reputation (an ace)"


def test_other_spellings_read_the_same(muster):
    muster("import", written('"Gunnery/BattleMech" = 5', '"gunnery/mech" = "5"'))
    assert stored()[0].target("Gunnery/BattleMech") == 1


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Tactics", "Tactcs", "Tactics"),
        ("Tactics = 3", "Tactics = 30", "9"),
        (", cha = 4", "", "CHA must be given"),
        ("bld = 5", "bld = 0", "The nearest is 1"),
        ("Toughness", "Tuffness", "Toughness"),
        ("Contact 2", "Contact 7", "The nearest is"),
        ("Toughness", "Contact 1 (dcms)", "Contact is given twice"),
        ("sun-zhang", "sun-zang", "Did you mean sun-zhang"),
    ],
)
def test_a_slip_is_named_and_nobody_is_stored(muster, old, new, told):
    refusal = muster("import", written(old, new), status=None)
    assert (bool(refusal.status), told in refusal.err, stored()) == (True, True, [])


def test_she_is_awarded_improved_merged_printed_and_exported(muster, monkeypatch, tmp_path):
    muster("import", written())
    muster("export", "mariko", "-o", "copy.toml")
    muster("award", "mariko", "--skill", "tactics", "--skill-points", 10, "--adventure-points", 5)
    muster("improve", "mariko", "--skill", "tactics")
    assert "Gunnery/BattleMech" in muster("improve", "mariko", "--skill", "gunnery", status=1).err
    muster("export", "mariko", "-o", "later.json")

    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", "copy.toml")
    muster("set", "mariko", "--skill", "gunnery=2+")
    muster("import", "later.json", "--on-conflict", "merge")
    (mariko,) = stored()
    assert (mariko.legal, mariko.target("Tactics"), mariko.adventure_points) == (True, 3, 1)

    muster("sheet", "mariko", "--service-record", "-o", "mariko.pdf")
    printed = pdf_text("mariko.pdf")
    assert all(text in printed for text in ("as written", "Tactics Men 4 (3+)", "Phy 4 (2+)", "Sun Zhang"))
    assert "APPLICATIONS" not in printed.upper()
    (unit,) = ElementTree.fromstring(muster("export", "mariko", "--format", "mul", "-o", "-").out)
    assert (unit.get("model"), unit[0].get("gunnery"), unit[0].get("piloting")) == ("DRG-5K", "2", "2")
