"""What a merge takes from a unit list or a table, and what becomes of its forces."""

import pytest

from tests.session.intake.lists import fates, forces, merge, table, unit, unit_list, with_hits
from tests.support import AKIKO, at_a_terminal, stored


@pytest.fixture
def akiko(muster):
    """With Build 4 a row has 8 boxes, and a hit is halfway along its row: 4, 12, 20."""
    muster("import", AKIKO)
    return lambda: stored()[0].wounds


def exported(muster, file="out.mul"):
    muster("export", "--all", "-o", file, "--overwrite")
    return file


def test_a_list_counts_once(muster, akiko):
    after = with_hits(exported(muster), 3)
    merge(muster, after)
    assert akiko() == (20, 0)
    muster("record", "akiko", "--lethal", "-20")
    exported(muster, "next.mul")
    assert "counted already" in merge(muster, after).out
    assert akiko() == (0, 0)
    merge(muster, with_hits("next.mul", 3))
    assert akiko() == (20, 0)


def test_correcting_one_pilot_in_a_list_does_not_wound_another_again(muster, party):
    merge(muster, with_hits(exported(muster), 3, 1))
    muster("record", "akiko", "--lethal", "-20")
    merge(muster, with_hits("out.mul", 3, "Dead"))
    assert (stored()[0].wounds, stored()[1].status) == ((0, 0), "killed")


@pytest.mark.parametrize(("hits", "lethal"), [(2, 0), (3, 4), (5, 20)])
def test_only_hits_beyond_those_exported_are_new(muster, akiko, hits, lethal):
    muster("record", "akiko", "--bruise", "10")
    exported(muster)
    muster("record", "akiko", "--bruise", "-10")
    exported(muster, "next.mul")
    merge(muster, with_hits("out.mul", hits))
    assert akiko() == (lethal, 0)


def test_an_old_table_neither_wounds_nor_captures_again(muster, akiko):
    muster("record", "akiko", "--lethal", "5", "--status", "captured")
    exported(muster, "out.csv")
    muster("record", "akiko", "--lethal", "-5", "--status", "active")
    exported(muster, "next.csv")
    assert "not taken again" in merge(muster, "out.csv").out
    assert (akiko(), fates()) == ((0, 0), [("Akiko Mori", "active")])


def test_what_is_not_taken_is_named(muster):
    muster("import", table("Name,G,P,Mech,Notes\nHana Ito,3,4,AS7-D,Likes tea"))
    told = merge(muster, table("Name,G,P,Mech,Kills,Notes\nHana Ito,1,4,LCT-1V,5,Owes money")).out
    assert "Gunnery 1, the LCT-1V Locust, 5 kills and the notes “Owes money”" in told


def test_an_export_that_comes_straight_back_has_nothing_to_remark(muster, party):
    muster("force", "--size", "lance")
    for file in ("out.mul", "out.xlsx"):
        assert all(line.endswith("took 0 entries") for line in merge(muster, exported(muster, file)).out.splitlines())


def test_a_disbanded_force_comes_back_with_its_list_and_is_named(muster):
    muster("import", unit_list(unit("Ann Lee"), unit("Bo Ek")))
    muster("delete", "--force", "foes", "--disband")
    told = merge(muster, "foes.mul").out
    assert all(f"Restored {name}" in told for name in ("Ann Lee", "Bo Ek", "the force foes"))
    assert forces(muster) == [("foes", ["Ann Lee", "Bo Ek"])]


def test_stored_pilots_get_no_force_named_after_the_file(muster, party):
    muster("force", "--name", "Out", "--pilot", "akiko")
    muster("delete", "--force", "out", "--disband")
    merge(muster, exported(muster))
    assert forces(muster) == []


@pytest.mark.parametrize(
    ("answer", "after"),
    [("join", [("foes", ["Ann Lee", "Bo Ek"])]), ("another", [("foes", ["Ann Lee"]), ("foes 2", ["Bo Ek"])])],
)
def test_next_weeks_pilots_join_the_force_or_form_another(muster, monkeypatch, answer, after):
    muster("import", unit_list(unit("Ann Lee")))
    assert "without Bo Ek" in merge(muster, unit_list(unit("Bo Ek")), status=1).err
    at_a_terminal(monkeypatch, answer)
    merge(muster, "foes.mul")
    assert forces(muster) == after


def test_a_newcomer_sits_with_the_comrades_that_the_list_gives_them(muster):
    first = [unit("Ann Lee", force="Red/Anvil"), unit("Bo Ek", force="Red/Hammer")]
    muster("import", unit_list(*first))
    merge(muster, unit_list(*first, unit("Cy Oh", force="Red/Anvil"), unit("Di Wu", force="Red/Tongs")))
    (force,) = muster("list", "--forces", "--json").json
    assert [(each["name"], len(each["pilots"])) for each in force["lances"]] == [
        ("Anvil", 2),
        ("Hammer", 1),
        ("Tongs", 1),
    ]


def test_a_list_that_megamek_saved_is_taken_for_the_latest_export(muster, akiko):
    muster("record", "akiko", "--bruise", "10")
    exported(muster)
    muster("record", "akiko", "--bruise", "-10")
    told = merge(muster, unit_list(unit("Akiko Mori", "Raptor RTX1-O", hits="3"))).out
    assert (akiko(), "not taken again" in told) == ((4, 0), True)


def test_healing_and_another_force_are_named_as_not_taken(muster, akiko):
    muster("force", "--name", "Red", "--pilot", "akiko")
    muster("record", "akiko", "--lethal", "5")
    exported(muster, "out.csv")
    told = merge(muster, table(f"Id,Name,G,P,Lethal,Force\n{stored()[0].build.id},Akiko Mori,3,4,0,Blue")).out
    assert ("the healing" in told, "Not seated in Blue" in told, akiko()) == (True, True, (5, 0))


def test_wounds_in_a_table_are_cut_down_to_the_monitor(muster, akiko):
    outcome = merge(muster, table("Name,G,P,Lethal\nAkiko Mori,3,4,200\nBo Ek,4,5,200"))
    assert "monitor is full" in outcome.out
    assert [each.wounds.lethal for each in stored()] == [40, 10 * stored()[1].attributes["bld"]]


def test_an_edge_of_0_is_named_as_not_taken_only_where_it_is_written(muster, akiko):
    assert "Edge 0" in merge(muster, table("Name,G,P,Edge\nAkiko Mori,3,4,0")).out
    assert "Edge" not in merge(muster, unit_list(unit("Akiko Mori", "Raptor RTX1-O"))).out
