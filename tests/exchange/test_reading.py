"""Files as people save and type them."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from muster import MusterError, evaluate, load_rules, read_build
from muster.exchange.reading import read_file
from muster.exchange.reports import character_report
from muster.exchange.stat_block import as_markdown
from muster.session.session import Session
from muster.sheet.character import character_sheet
from tests.support import AKIKO, HOUSE_RULES

CLEAN = AKIKO.read_text(encoding="utf-8").replace('"Heron"', '"Héron"')
ENCODINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "keys in capitals": lambda text: re.sub(r"(?m)^\w+ =|^\[+[a-z.]+\]", lambda m: m[0].upper(), text).encode(),
    "stray spaces": lambda text: re.sub(r'= "(.*?)"', r'=  " \1 " ', text).encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").encode(),
    "numbers in quotes": lambda text: re.sub(r"(?m)= (\d+)$", r'= "\1"', text).encode(),
}
SPELLINGS = {
    "2nd Sword of Light": "Second Sword of Light",
    '"sun-zhang"': '"SZMA"',
    'school = "sun-zhang"': 'school = "Sun Zhang MechWarrior Academy"',
    '"Gunnery/BattleMech" = 4': '"Gunnery/Mech" = 4',
    '"Piloting/BattleMech"': '"piloting/’mech"',
    "bld =": "Build =",
    '"advanced-academy"': '"Advanced Academy"',
    "Chu-i": "CHU-I",
}


def judged(muster, content):
    Path("typed.toml").write_bytes(content)
    return muster("check", "typed.toml", "--json", status=None).json


@pytest.mark.parametrize("way", ENCODINGS)
def test_a_character_file_reads_the_same_however_it_was_saved(muster, way):
    assert judged(muster, ENCODINGS[way](CLEAN)) == judged(muster, CLEAN.encode())


@pytest.mark.parametrize("way", ENCODINGS)
def test_house_rules_read_the_same_however_they_were_saved(way):
    Path("house.toml").write_bytes(ENCODINGS[way](HOUSE_RULES.read_text(encoding="utf-8")))
    assert load_rules("house.toml").house == load_rules(HOUSE_RULES).house


@pytest.mark.parametrize(("clean", "typed"), SPELLINGS.items())
def test_names_are_forgiven(muster, clean, typed):
    assert clean in CLEAN
    assert judged(muster, CLEAN.replace(clean, typed).encode()) == judged(muster, CLEAN.encode())


@pytest.mark.parametrize(
    ("clean", "typed", "told"),
    [
        ("cadre_tour", "cadre_tuor", ["training.cadre_tuor", "cadre_tour?"]),
        ("Medtech", "Medteck", ["skills.package", "Medtech?"]),
        ('"galedon"', '"galleon"', ["applications[1].school", "galedon?"]),
        ("bld = 4", "bld = 4.5", ["attributes.bld", "4.5"]),
        ("[1, 3, 4]", "[1, 3, 7]", ["dice[3]", "6"]),
        ("Akiko Mori", "Akiko\\u001b[2J", ["name", "control character"]),
        ('name = "Akiko', 'format = 4\nname = "Akiko', ["newer Muster"]),
        ("[priorities]", "[priorities", ["line 6"]),
    ],
)
def test_a_mistake_gives_the_file_the_place_and_the_nearest_name(muster, home, clean, typed, told):
    Path("typo.toml").write_text(CLEAN.replace(clean, typed), encoding="utf-8")
    message = muster("import", AKIKO, "typo.toml", status=2).err
    assert all(part in message for part in ["typo.toml", *told]), message
    assert not (home / "roster.json").exists()


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda: "# " + "x" * 5_000_000, "4 MB"),
        (lambda: '{"a":' * 5000 + "1" + "}" * 5000, "20 levels"),
        (lambda: "a." * 5000 + "b = 1", "20 levels"),
        (lambda: f'name = "{"x" * 201}"', "200"),
        (lambda: json.dumps({"name": "x", "log": [{"kind": "edge"}] * 5001}), "5000"),
    ],
)
def test_what_passes_a_limit_is_refused_by_name(muster, content, told):
    Path("big.toml").write_text(content())
    assert told in muster("check", "big.toml", status=2).err


def test_a_portrait_past_the_limit_is_refused(muster):
    Image.new("1", (8000, 8000)).save("huge.png")
    Path("a.toml").write_text('name = "A"\nportrait = "huge.png"')
    assert "60,000,000 pixels" in muster("import", "a.toml", status=2).err


def assert_read_whole_or_refused_by_name(content, is_house):
    path = Path("damaged.toml")
    path.write_bytes(content)
    try:
        found = [load_rules(path)] if is_house else list(read_file(path, Session().rules_for).characters)
    except MusterError as error:
        assert "damaged.toml" in error.cause
        return
    for each in () if is_house else found:
        character = evaluate(each.build, each.rules)
        report = json.loads(json.dumps(character_report(character)))
        assert read_build(report["build"], each.rules).replace(house_rules=None) == each.build.replace(house_rules=None)
        assert as_markdown(character_sheet(character))


SAVED = Path(__file__).parents[1] / "saved" / "format-1"
SAMPLES = [AKIKO, HOUSE_RULES, SAVED / "character.toml", SAVED / "force.toml"]
ODD_VALUES = [None, True, -1, 0, 7, 10**30, 1.5, float("inf"), "", "x", "\x1b", "\ud800", [], [[]], [1], {}, {"a": 1}]
QUICK = settings(max_examples=250, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@QUICK
@given(st.sampled_from([*SAMPLES, SAVED / "character.json", SAVED / "sheet.pdf"]), st.data())
def test_damaged_bytes_give_a_result_or_a_known_error(sample, data):
    content = sample.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.sampled_from([start, start + 1, start + 30, len(content)]))
    assert_read_whole_or_refused_by_name(
        content[:start] + data.draw(st.binary(max_size=4)) + content[end:], sample == HOUSE_RULES
    )


def places(tables):
    for key, value in tables.items() if isinstance(tables, dict) else enumerate(tables):
        yield tables, key
        if isinstance(value, dict | list):
            yield from places(value)


@QUICK
@given(st.sampled_from(SAMPLES), st.integers(0, 10**6), st.sampled_from(ODD_VALUES))
def test_any_value_in_any_place_gives_a_result_or_a_known_error(sample, index, value):
    tables = tomllib.loads(sample.read_text(encoding="utf-8"))
    table, key = (found := list(places(tables)))[index % len(found)]
    table[key] = value
    assert_read_whole_or_refused_by_name(json.dumps(tables, default=str).encode(), sample == HOUSE_RULES)
