"""Months that pass, and new machines."""

from collections import Counter

import pytest

from muster import Dice
from muster.character.new_machine import roll_machine
from muster.session.careers import take_back
from muster.session.session import Session
from tests.session.nights import called, enlist
from tests.support import pdf_text


class LoadedDice(Dice):
    def __init__(self, *faces):
        self.faces = iter(faces)

    def between(self, low, high):
        return next(self.faces)


@pytest.fixture
def herons(muster, party):
    muster("date", "3059-01-31")
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "samir")


def test_months_for_a_party_move_the_date_until_all_are_taken_back(muster, herons):
    muster("record", "--force", "herons", "--months", 3)
    akiko = called("Akiko")
    assert (akiko.months, akiko.unplaced_skill_points, called("Tōshirō").months) == (3, 3 * akiko.attributes["lrn"], 0)
    for name, today in (("Akiko", "3059-04-30"), ("Samir", "3059-04-30")):
        assert muster("date").out.strip() == today
        take_back(Session(), called(name), 0)
    assert muster("date").out.strip() == "3059-01-31"


def test_months_for_one_or_for_npcs_leave_the_date(muster, herons):
    muster("npc", "-n", 2, "--tag", "guards")
    muster("record", "akiko", "--months", 2)
    muster("record", "--tag", "guards", "--months", 2)
    assert (muster("date").out.strip(), str(called("Akiko").date)) == ("3059-01-31", "3059-03-31")


def test_the_dice_are_read_in_the_regiments_column_and_the_last_mechs_class(muster, party):
    # Akiko's Raptor came of 2D6 in column A of the Light table, so the same dice give it again.
    akiko = called("Akiko")
    entry = roll_machine(akiko, LoadedDice(*akiko.build.mech.dice))
    assert (entry.design, entry.dice, entry.table) == ("RTX1-O Raptor", akiko.build.mech.dice, "Light 'Mechs, column A")
    muster("record", "akiko", "--mech", "AS7-D Atlas")
    muster("record", "akiko", "--lose-mech")
    assert roll_machine(called("Akiko"), Dice(1)).table == "Assault 'Mechs, column A"


def test_of_a_group_only_the_dispossessed_roll_and_a_second_try_shows(muster, herons):
    muster("record", "samir", "--lose-mech")
    muster("record", "--force", "herons", "--roll-mech")
    take_back(Session(), called("Samir"), 1)
    muster("record", "samir", "--roll-mech")
    samir = called("Samir")
    assert (called("Akiko").history, samir.machine.weight_class) == ([], "Heavy")
    muster("sheet", "samir", "--service-record", "-o", "samir.pdf")
    for entry, how in zip(samir.build.log[1:], ("taken back", "rolled"), strict=True):
        assert f"{entry.dice[0]} + {entry.dice[1]} – {how}" in pdf_text("samir.pdf")


def test_one_who_still_has_a_machine_is_warned_and_a_doctor_is_refused(muster, herons):
    assert "still has the RTX1-O Raptor" in muster("record", "akiko", "--roll-mech").err
    muster("npc", "--role", "doctor", "--name", "Ito")
    assert "no machine that is issued" in muster("record", "ito", "--roll-mech", status=1).err


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ("--mos aerospace-pilot", "fighter"),
        ("--mos cavalry", "vehicle"),
        ("--mech kage", "suit"),
        ("--faction nova-cat", "mech"),
    ],
)
def test_everyone_else_rolls_on_their_factions_table(muster, options, kind):
    enlist(muster, "Hana", *options.split())
    assert "of 1,000" in muster("record", "hana", "--lose-mech", "--roll-mech").out
    assert called("Hana").machine.kind == kind


def test_each_design_has_its_share_of_the_thousand(muster, rules):
    enlist(muster, "Hana", "--mech", "kage")
    hana, shares = called("Hana"), rules.issue_table("combine").suits
    rolled = Counter(roll_machine(hana, LoadedDice(number)).design for number in range(1, 1001))
    assert rolled == pytest.approx({name: 1000 * share / sum(shares.values()) for name, share in shares.items()}, abs=1)


def test_a_script_cannot_age_the_table_by_ten_years_unasked(muster, herons):
    assert "--yes" in muster("record", "--force", "herons", "--months", 120, status=2).err
    assert (muster("date").out.strip(), called("Akiko").months) == ("3059-01-31", 0)
