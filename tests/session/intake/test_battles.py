"""What comes home from the record of a battle."""

from pathlib import Path

import pytest

from tests.session.intake.lists import merge
from tests.session.nights import battle_of, called, career, enlist
from tests.support import at_a_terminal

DRAGON = '<entity chassis="Dragon" model="DRG-1N" externalId="u-1">{}<Force force="Iron Lance|1||"/></entity>'
PANTHER = '<entity chassis="Panther" model="PNT-9R" externalId="u-2">{}<Force force="Iron Lance|1||"/></entity>'
ROLF, PIM, ULRIC = (f'<pilot name="{name}" gunnery="4" piloting="5"/>' for name in ("Rolf Aune", "Pim Oduya", "Ulric"))
ATLAS = f'<entity chassis="Atlas" model="AS7-D" externalId="u-9">{ULRIC}</entity>'
EMPTY_DRAGON = DRAGON.format(ROLF.replace("/>", ' ejected="true"/>'))


def on_foot(carrier):
    return f'<entity chassis="MechWarrior" model="Rolf Aune" type="Leg" pickUpId="{carrier}">{ROLF}</entity>'


def kill(victim, killer):
    return f'<kill killed="{victim} (Raiders)" killer="{killer}"/>'


def record(survivors="", **sections):
    sections = {"survivors": PANTHER.format(PIM) + survivors, **sections}
    text = "".join(f"<{name}>{units}</{name}>" for name, units in sections.items())
    Path("after.mul").write_text(f"<record>{text}</record>", encoding="utf-8")
    return "after.mul"


@pytest.fixture
def iron_lance(muster):
    Path("before.mul").write_text(f"<unit>{DRAGON.format(ROLF)}{PANTHER.format(PIM)}</unit>", encoding="utf-8")
    muster("import", "before.mul")


def lost_battle():
    kills = kill("Locust LCT-1V", "u-2") + kill("Pilot Wen Tal", "u-2") + kill("Wasp WSP-1A", "None")
    return record(salvage=on_foot("u-9"), retreated=ATLAS, devastated=EMPTY_DRAGON, kills=kills)


def test_a_capture_a_lost_machine_and_a_kill_are_taken_once(muster, iron_lance):
    assert "1 kill that it credits to none" in merge(muster, lost_battle()).err
    muster("record", "rolf", "--status", "active", "--mech", "Dragon DRG-1N")
    assert "counted already" in merge(muster, "after.mul").out
    assert career("Rolf") == ["Fought a scenario", "Lost the DRG-1N Dragon", "Captured", "Returned to duty"]
    assert (career("Pim"), called("Rolf").mech) == (["Fought a scenario, 1 kill"], "DRG-1N Dragon")


@pytest.mark.parametrize(
    ("sections", "status"),
    [
        ({"survivors": on_foot("u-9"), "retreated": ATLAS}, "captured"),
        ({"survivors": on_foot("u-9"), "salvage": ATLAS}, "captured"),
        ({"survivors": on_foot("u-2"), "retreated": ATLAS}, "active"),
        ({"survivors": on_foot("u-9"), "allies": ATLAS}, "active"),
        ({"survivors": on_foot("u-9"), "salvage": ATLAS, "kills": kill("Atlas AS7-D", "u-2")}, "active"),
    ],
    ids=["carried off", "the enemy holds the field", "by a comrade", "by an ally", "the carrier fell"],
)
def test_only_an_enemy_who_is_left_standing_captures(muster, iron_lance, sections, status):
    merge(muster, record(**sections, devastated=EMPTY_DRAGON))
    assert called("Rolf").status == status


def test_a_carrier_who_is_not_listed_is_pointed_out(muster, iron_lance):
    assert "whether an enemy got away" in merge(muster, record(on_foot("u-7"), devastated=EMPTY_DRAGON)).err
    assert called("Rolf").status == "active"


def test_salvage_is_kept_and_pointed_out(muster, iron_lance):
    assert "listed as salvage, and is kept" in merge(muster, record(salvage=EMPTY_DRAGON)).out
    assert called("Rolf").mech == "DRG-1N Dragon"


def test_a_borrowed_machine_is_not_the_pilots_own(muster, iron_lance):
    muster("record", "rolf", "--mech", "Jenner JR7-D")
    merge(muster, lost_battle())
    assert called("Rolf").mech == "JR7-D Jenner"


def test_a_terminal_is_shown_it_all_and_asked_once_and_a_script_must_say_yes(muster, iron_lance, monkeypatch):
    assert "--yes" in muster("import", lost_battle(), status=1).err
    asked = at_a_terminal(monkeypatch, False, True)
    muster("import", "after.mul", "--on-conflict", "merge", status=130)
    assert career("Rolf") == []
    muster("import", "after.mul")
    assert all(each in asked[1] for each in ("Lost the DRG-1N Dragon. Captured.", "1 kill", "New to the roster: Ulric"))
    assert (len(asked), called("Rolf").status) == (2, "captured")


@pytest.fixture
def squad(muster):
    for name, rank in (("Ai", "heishi"), ("Bo", "gunsho"), ("Cho", "heishi")):
        enlist(muster, name, "--mech", "Kage", "--rank", rank)
    muster("force", "--name", "Shadows", "--pilot", "ai", "--pilot", "bo", "--pilot", "cho")
    muster("scenario", "--title", "Raid", "--defender", "shadows", "--type", "stand-up fight", "--seed", 1)
    return battle_of(muster, "raid")


def statuses():
    return [called(name).status for name in ("Bo", "Ai", "Cho")]


def test_a_dead_trooper_is_the_one_who_had_that_number_when_the_squad_went_out(muster, squad):
    squad.lose_trooper("Bo", 2)
    squad.lose_trooper("Bo", 4)
    merge(muster, squad.save())
    assert statuses() == ["active", "killed", "active"]
    assert career("Cho") == ["Fought in “Raid”"]
    battle_of(muster, "raid")  # Now Cho is the second.
    merge(muster, "after.mul")
    assert statuses() == ["active", "killed", "active"]


def test_the_leader_is_the_first_trooper(muster, squad):
    squad.lose_trooper("Bo", 1)
    merge(muster, squad.save())
    assert statuses() == ["killed", "active", "active"]


def test_a_destroyed_squad_loses_everyone(muster, squad):
    squad.kill(squad.enemies[0], "Bo")
    merge(muster, squad.save())
    assert (statuses(), called("Cho").mech) == (["killed"] * 3, None)


@pytest.mark.parametrize(("twin", "status"), [("devastated", "captured"), ("retreated", "active")])
def test_a_kill_of_the_carriers_twin_is_not_the_carriers(muster, iron_lance, twin, status):
    other = ATLAS.replace("u-9", "u-8").replace("Ulric", "Vera")
    sections = {"salvage": ATLAS, "kills": kill("Atlas AS7-D #2", "u-2"), twin: other}
    merge(muster, record(on_foot("u-9"), **sections))
    assert called("Rolf").status == status
