"""The dossiers, and the pictures of dice and 'Mechs."""

import re

import pytest

from muster.dice import BEST_OF_THREE, PLAIN, WORST_OF_THREE
from muster.rules.prose.dossiers import about_corps, regiment_dossier, school_dossier
from muster.tui.kit.dice import dropped_die, kept_sum
from muster.tui.kit.text import wrapped
from muster.tui.views.machine import machine_lines, outline
from tests.support import every_design


def test_every_school_and_regiment_has_a_dossier_of_its_own(rules):
    schools = [school_dossier(key, rules) for key in rules.schools]
    regiments = [regiment_dossier(name, rules) for name in rules.regiments]
    assert len({each.place for each in schools + regiments}) == 12 + 73
    assert len({each.yes for each in schools}) == 12
    assert all(each.who for each in schools)
    assert all(each.known_for and about_corps(each) for each in regiments)
    selective = {course.school_id for course in rules.open_courses if course.entrance}
    assert len({school_dossier(key, rules).no for key in selective}) == len(selective)


@pytest.mark.parametrize(
    ("faces", "throw", "dropped", "text"),
    [
        ((5, 2, 2), BEST_OF_THREE, 2, "5 + 2 = 7"),
        ((1, 6, 3), BEST_OF_THREE, 0, "6 + 3 = 9"),
        ((1, 6, 3), WORST_OF_THREE, 1, "1 + 3 = 4"),
        ((4, 4), PLAIN, None, "4 + 4 = 8"),
    ],
)
def test_the_die_that_does_not_count_is_the_one_dropped(faces, throw, dropped, text):
    assert (dropped_die(faces, throw), kept_sum(faces, throw)) == (dropped, text)


def test_an_outline_has_each_locations_armour_in_its_place(rules):
    rows = [re.findall(r"\d+", line.plain) for line in outline(rules.machines["AKU-1X Akuma"].blueprint)]
    assert [" ".join(row) for row in rows if row] == ["9", "30 28 43 28 30", "38 38", "10 15 10"]


def test_every_design_shows_all_its_armour_within_a_narrow_pane(rules):
    for mech in every_design(rules, "mechs")[::5]:
        assert sum(map(int, re.findall(r"\d+", " ".join(map(str, outline(mech.blueprint)))))) == mech.armour
        assert max(line.cell_length for line in wrapped(machine_lines(mech, 74), 74)) <= 74
