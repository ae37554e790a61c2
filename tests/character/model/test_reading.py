"""Ordinary input is read, a mistake is reported once, and a copy is checked."""

import pytest

from muster import MusterError, read_build
from muster.character.engine.figures import modifiers_for, modifiers_that_count, pilot_skills
from muster.character.model.build import Build
from muster.errors import FieldError
from muster.rules.prose.articles import look_up, worth_showing
from muster.search import plain
from muster.sheet.explanations import explain_budgets, service_record
from muster.text import clean_text
from tests.character.making import GUNNERY, TROOPER, award, codes, entry, faults, improve, legal, make


@pytest.mark.parametrize(
    ("copy", "error"),
    [
        (lambda build: build.replace(nmae="B"), TypeError),
        (lambda build: build.put("attributes", rfe=6), TypeError),
        (lambda build: build.replace(name=7), FieldError),
        (lambda build: build.replace(name="x" * 201), FieldError),
        (lambda build: build.replace(attributes=6), FieldError),
        (lambda build: build.put("attributes", ref="six"), FieldError),
    ],
)
def test_a_copy_refuses_a_wrong_key_or_value(copy, error):
    with pytest.raises(error):
        copy(Build())


def test_a_copy_refuses_what_could_not_be_read_back_and_leaves_the_original_alone():
    build = Build(name="A")
    with pytest.raises(MusterError, match=r"tags.*500"):
        build.replace(name="B", tags=tuple(map(str, range(501))))
    assert (build.replace(name="B").name, build.name) == ("B", "A")


@pytest.mark.parametrize("tables", [{}, {"format": 1}, {"format": 2}, {"format": 3}])
def test_whatever_is_written_says_format_3(tables):
    assert read_build(tables).tables()["format"] == 3


@pytest.mark.parametrize(
    ("package", "mos", "meant"),
    [
        ("Advanced Academy Package", "BattleMech Pilot MOS", ("advanced-academy", "battlemech-pilot")),
        ("Basic Academy Skill Package", "MechWarrior MOS", ("basic-academy", "battlemech-pilot")),
    ],
)
def test_the_books_own_words_are_read(package, mos, meant):
    training = read_build(
        {"training": {"package": package, "applications": [{"school": "dover", "mos": mos}]}}
    ).training
    assert (training.package, training.applications[0].mos) == meant


@pytest.mark.parametrize(
    ("school", "changes", "unknown"),
    [
        ("sun-zhang", {"package": "Advansed", "slots": {GUNNERY: 3}}, "Advansed"),
        ("sun-zhang", {"mos": "Pilat", "cadre_tour": True}, "Pilat"),
        ("sun-zhang", {"swap": {GUNNERY: "Gunery"}}, "Gunery"),
        ("pagoda", {"advantages": ["Titel 1"]}, "Titel"),
        ("standard", {"regiment": "99th Pesht", "mentored": True, "pledged": True}, "99th Pesht"),
        ("standard", {"log": [award("Blaed", 10, 2), improve("Blade")]}, "Blaed"),
    ],
)
def test_one_unknown_name_is_one_problem(school, changes, unknown):
    assert faults(make(school, **changes)) == [("name.unknown", unknown)]


def test_an_unknown_name_hides_no_unrelated_problem_and_none_once_it_is_waived():
    assert codes(make("sun-zhang", mos="Pilat", cha=4)) == ["attributes.overspent", "name.unknown"]
    waivers = [{"code": "name.unknown", "subject": "Titel"}]
    assert codes(make("pagoda", advantages=["Titel 1"], waivers=waivers)) == ["advantages.needed"]


def test_letters_with_strokes_are_found_without_them():
    assert plain("Søren Łukasz Đorđević Æsa") == "soren lukasz dordevic aesa"


def test_invisible_characters_are_cleaned_from_files_and_from_typing():
    pasted, cleaned = "para\x1fgraph\r\nnon\x1ebreaking\x0bzero\u200bwidth", "paragraph\nnon-breaking\nzerowidth"
    build = read_build({"name": "\u202aAki\xadko\tMori\u202c", "notes": pasted})
    assert (build.name, build.notes, clean_text(pasted, 100, lines=True)) == ("Akiko Mori", cleaned, cleaned)


@pytest.mark.parametrize(("text", "told"), [("ab\x1b[2J", r"U\+001B, at letter 3"), ("a\u202eb", r"U\+202E")])
def test_a_character_that_matters_is_named(text, told):
    with pytest.raises(MusterError, match=told):
        clean_text(text, 100)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("small arms", "Small Arms"),
        ("timber wolf prime", "Mad Cat Prime"),
        ("laser pistol", "Laser Pistol"),
        ("davion", "House Davion"),
        ("isf agent", "ISF agent"),
    ],
)
def test_an_entry_that_is_named_is_the_only_one_given_in_full(rules, text, title):
    assert [article.title.lower() for article in worth_showing(text, look_up(text, rules))] == [title.lower()]


def test_sun_zhangs_penalty_with_an_ting_replaces_its_bonus():
    ticked = modifiers_for(legal("sun-zhang", regiment="17th Benjamin Regulars"), "Leadership")
    assert [term.change for _, term in ticked] == [-1, 2, -1]
    assert [term.change for _, term in modifiers_that_count(ticked)] == [2, -1]
    assert [term.change for _, term in modifiers_that_count(ticked[:1])] == [-1]


def test_the_advantage_points_are_accounted_for_with_admission():
    line = explain_budgets(legal("sun-zhang", advantages=["Wealth 1"]))[-1]
    assert line == "Advantages: 0 of 2 points left (spent on Admission to Sun Zhang: 1; Wealth 1: 1)"


def test_the_ledger_has_rolls_and_allowed_rerolls_in_order():
    roll = {"what": "Dover", "dice": [1, 1, 2], "target": 9, "how": "rolled"}
    rolls = [roll, roll | {"dice": [6, 5, 2], "how": "typed"}]
    assert service_record(make(rolls=rolls, leaves=[{"what": "Dover", "after_rolls": 1}])).rolls == [
        ("Dover", "1 1 2", "9+", "rolled"),
        ("Dover: the gamemaster allowed another try", "", "", "allowed"),
        ("Dover", "6 5 2", "9+", "typed"),
    ]


@pytest.mark.parametrize(
    ("changes", "design", "shown"),
    # Physical is 7 and Athletic 9. A 'Mech needs two Physical skills, and a suit one of each.
    [(TROOPER, "Behemoth", "7/7"), (TROOPER, "JR7-D Jenner", "7/7"), ({}, "Elemental", "7/9"), ({}, "Kage", "7/9")],
)
def test_a_machine_that_one_is_not_trained_for_has_the_untrained_targets(changes, design, shown):
    assert str(pilot_skills(legal("standard", **changes, log=[entry("mech", design=design)]))) == shown
