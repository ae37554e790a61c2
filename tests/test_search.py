import pytest

from muster.search import Index, search, squash

SCHOOLS = {
    "AII": ["Aerospace and Interstellar Institute"],
    "Sun Tzu": ["Sun Tzu School of Combat"],
    "Sun Zhang": ["Sun Zhang MechWarrior Academy", "SZMA"],
}


@pytest.mark.parametrize(
    ("query", "found"),
    [("aerospace inst", ["AII"]), ("szma", ["Sun Zhang"]), ("sun", ["Sun Tzu", "Sun Zhang"]), ("sun inst", [])],
)
def test_a_search_looks_through_every_name_of_a_thing(query, found):
    assert search(query, SCHOOLS, Index("school", SCHOOLS).spellings) == found


def test_a_whole_name_comes_before_part_of_one_and_that_before_a_mention():
    things = {"Kit": "with a blade", "Vibroblade": "", "Blade": "", "Rope": ""}
    assert search("blade", things, lambda name: [name], lambda name: [things[name]]) == ["Blade", "Vibroblade", "Kit"]


def test_a_number_must_be_whole():
    regiments = ["22nd Dieron Regulars", "2nd Dieron Regulars"]
    assert search("second dieron", regiments, lambda name: [name]) == ["2nd Dieron Regulars"]


def test_a_marauder_ii_c_is_no_marauder_iic():
    assert squash("Marauder II C") != squash("Marauder IIC")
