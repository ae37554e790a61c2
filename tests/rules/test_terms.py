"""Every kind of term does something, and house rules that put one where it does not are warned of."""

from typing import get_args

import pytest

from muster.rules.normalize import kind_of
from muster.rules.prose.articles import regiment_lines, school_lines
from muster.rules.schema.terms import RegimentTerm, SchoolTerm
from muster.sheet.character import character_sheet
from tests.character.making import GUNNERY, award, codes, improve, legal, make, months, transfer

GHOSTS = "3rd Ghost"
DRILL = ["Blade", "Small Arms", "Medtech", "Leadership"]
# For each kind, its keys, and what a standard graduate must choose for it to show.
EXAMPLES = {
    "needs-advantage": ({"advantage": "Title"}, {}),
    "bans-advantage": ({"advantage": "Title"}, {"advantages": ["Title 1"]}),
    "needs-target": ({"skill": GUNNERY, "at_most": 4}, {}),
    "needs-level": ({"skill": GUNNERY, "at_least": 3}, {}),
    "needs-bought": ({"skill": "Stealth"}, {}),
    "needs-school": ({"school": "dover"}, {}),
    "elective-cap": ({"skills": ["Stealth"]}, {}),
    "attribute": ({"attribute": "bld", "change": 1}, {}),
    "free-advantage": ({"advantage": "Toughness"}, {}),
    "edge": ({"points": 1}, {}),
    "edge-offer": ({"edge": [2]}, {"advantages": ["Extra Edge 1"]}),
    "free-skill": ({"skill": "Stealth", "level": 1}, {}),
    "bonus-skills": ({"levels": [1]}, {}),
    "boost": ({"cap": 3}, {"boost": "Blade"}),
    "increment": ({"skill": "Blade"}, {}),
    "discount": ({}, {"advantages": ["Toughness"]}),
    "second-package": (
        {"package": "basic-academy", "skills": ["Stealth"], "cap": 2},
        {"second_package": {"Stealth": 2}},
    ),
    "heavier-mech": ({"steps": 1}, {}),
    "choose-mech": ({}, {"design": "PNT-9R Panther"}),
    "served-with": ({"regiment": "Otomo"}, {"regiment": None}),
    "tour": ({"regiment": "Otomo", "skill_points": 5}, {"cadre_tour": True}),
    "waive-entrance": ({"schools": ["dover"]}, {"school": "dover", "dice": ()}),
    "column": ({"column": "A"}, {"column": "A"}),
    "modifier": ({"change": -1, "when": "at night"}, {}),
    "note": ({"text": "Wears red."}, {}),
    "award-multiplier": ({"times": 2, "skills": ["Blade"]}, {"log": [award("Blade", 1)]}),
    "improve-discount": ({"points": 1, "skills": ["Blade"]}, {"log": [award("Blade", 10, 1), improve("Blade")]}),
    "improve-cost": ({"skill_points": 5}, {"log": [award("Blade", 5, 2), improve("Blade")]}),
    "drill": ({"months": 1, "skill_points": 1}, {"drill": DRILL, "log": [months(1)]}),
    "initiative": ({"bonus": 1}, {}),
    "battlefield": ({"text": "May hide."}, {}),
    "commander-note": ({"text": "Has a flag."}, {}),
}
SCHOOL_KINDS = sorted(map(kind_of, get_args(SchoolTerm)))
REGIMENT_KINDS = sorted(map(kind_of, get_args(RegimentTerm)))


def outcome(house, choices):
    character = make(house=house, **{"school": "standard", "regiment": GHOSTS} | choices)
    return (
        (codes(character), character.attributes, character.levels, character.skill_points, character.edge),
        (list(map(str, character.advantages)), character.unspent("advantages"), character.mech),
        (character_sheet(character).standing_modifiers, character_sheet(character).regiment_rules),
    )


def on_regiment(*written):
    return {"regiments": {GHOSTS: {"terms": list(written)}}}


def on_school(*written):
    return {"schools": {"standard": {"terms": list(written)}}}


@pytest.mark.parametrize("kind", SCHOOL_KINDS)
def test_every_term_that_goes_with_a_character_does_something(kind):
    keys, choices = EXAMPLES[kind]
    house = {"races": {"Human": {"terms": [{"kind": kind, **keys}]}}}
    assert outcome(house, choices) != outcome(None, choices)
    assert not make(house=house).rules.warnings


# Skill dice bear only on generated pilots.
@pytest.mark.parametrize("kind", [kind for kind in REGIMENT_KINDS if kind != "skill-dice"])
def test_every_term_of_a_regiment_does_something(kind):
    keys, choices = EXAMPLES[kind]
    house = on_regiment({"kind": kind, **keys})
    assert outcome(house, choices) != outcome(on_regiment(), choices)
    assert not make(house=house).rules.warnings


def test_a_regiments_edge_is_for_those_made_there_and_says_so():
    house = on_regiment({"kind": "edge", "points": 2}, {"kind": "needs-level", "skill": "Blade", "at_least": 1})
    recruit = legal("standard", house=house, regiment=GHOSTS)
    assert (recruit.edge, legal("standard", house=house, log=[transfer(GHOSTS)]).edge) == (3, 1)
    assert regiment_lines(recruit.rules.regiments[GHOSTS], recruit.rules)[1] == "Only if made here: Edge +2."
    edge, level = recruit.rules.warnings
    assert "regiments.'3rd Ghost'.terms[1]: edge" in edge
    assert "terms[2]: needs-level" in level
    assert "nothing on a transfer" in level


def test_a_schools_term_cannot_wait_and_is_not_described_as_waiting():
    graduate = legal("standard", house=on_school({"kind": "edge", "points": 1, "after_months": 6}))
    assert graduate.edge == 2
    assert "Edge +1." in school_lines(graduate.rules.schools["standard"], graduate.rules)
    assert "schools.standard.terms[1]: after_months does nothing" in graduate.rules.warnings[0]


@pytest.mark.parametrize(
    "house",
    [
        on_school({"kind": "initiative", "bonus": 1}),
        on_school({"kind": "waive-entrance", "schools": ["standard"]}),
        on_regiment({"kind": "edge", "points": 1, "after_months": 6}),
        on_regiment({"kind": "discount", "after_months": 6}),
    ],
)
def test_a_term_that_can_do_nothing_loads_with_a_warning_and_is_left_out(house):
    rules = legal("standard", house=house, regiment=GHOSTS, log=[months(6)]).rules
    (warning,) = rules.warnings
    assert "does nothing" in warning
    assert rules.schools["standard"].terms == rules.regiments[GHOSTS].starting == ()
    assert "after 6 months" not in " ".join(regiment_lines(rules.regiments[GHOSTS], rules)).lower()
