"""The example characters give the figures that come with them."""

import json
import tomllib
from pathlib import Path

import pytest

from muster import evaluate, read_build
from muster.exchange.reports import character_report

FOLDER = Path(__file__).parents[2] / "examples"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def report_on(file, rules):
    tables = tomllib.loads((FOLDER / file).read_text(encoding="utf-8"))
    return character_report(evaluate(read_build(tables, rules), rules))


def test_every_example_has_its_figures():
    assert sorted(EXPECTED) == sorted(path.name for path in FOLDER.glob("*.toml"))
    assert len(EXPECTED) == 3


@pytest.mark.parametrize("file", EXPECTED)
def test_an_example_is_legal_and_gives_every_expected_figure(rules, file):
    report = report_on(file, rules)
    assert {key: report[key] for key in EXPECTED[file]} == EXPECTED[file]
    assert (report["legal"], report["problems"]) == (True, [])


@pytest.mark.parametrize(
    ("file", "name", "rank", "school", "regiment"),
    [
        ("akiko-mori.toml", "Akiko Mori", "Chu-i", "sun-zhang", "2nd Sword of Light"),
        ("samir-haddad.toml", "Samir Haddad", None, "an-ting", "6th An Ting Legion"),
        ("toshiro-endo.toml", "Tōshirō Endō", None, "pagoda", None),
    ],
)
def test_a_report_says_who_the_character_is(rules, file, name, rank, school, regiment):
    report = report_on(file, rules)
    assert [report[key] for key in ("name", "rank", "school", "regiment")] == [name, rank, school, regiment]
    assert (report["mos"], report["adventure_points"]) == ("battlemech-pilot", 0)


@pytest.mark.parametrize("file", EXPECTED)
def test_the_build_in_a_report_reads_back_to_the_same_report(rules, file):
    report = json.loads(json.dumps(report_on(file, rules)))
    assert character_report(evaluate(read_build(report["build"], rules), rules)) == report
