import pytest

from muster.dice import Dice
from muster.forces.requests import ForceRequest
from muster.roster.records import EditConflict
from muster.session import bin, forces
from muster.session.editing import Editor
from muster.session.session import Session
from muster.session.subjects import fetch_force
from tests.support import pdf_text, stored


@pytest.fixture
def session():
    return Session()


def test_a_disbanded_force_comes_back_with_its_npcs_but_not_one_deleted_before(muster, session, party):
    order = forces.make_party(session, "Iron Lance", [party[0].build.id], Dice(1))
    deserter = order.force.pilot_ids()[1]
    bin.delete(session, [deserter])
    forces.disband(session, order)
    assert (len(stored()), muster("list", "--forces", "--json").json) == (3, [])
    assert "Iron Lance" in muster("list", "--bin").out
    with pytest.raises(EditConflict, match="disbanded"):
        forces.rename(session, order, "Tin Lance")
    muster("restore", "--force", "iron lance")
    assert len(muster("list", "--force", "iron lance", "--json").json) == 3
    assert [each.build.id for each in stored(binned=True)] == [deserter]


def test_restoring_a_standing_force_restores_its_deleted_pilots(muster):
    muster("force", "--size", "lance", "--name", "Iron Lance")
    muster("delete", "--force", "iron")
    muster("restore", "--force", "iron")
    assert len(stored()) == 4


def test_a_scenario_goes_to_the_bin_and_back_and_outlives_its_disbanded_enemy(muster, session):
    scenario = muster("scenario", "--seed", "1", "--json").json
    muster("delete", "--scenario", scenario["id"])
    assert muster("list", "--scenarios", "--json").json == []
    muster("restore", "--scenario", scenario["id"])
    forces.disband(session, fetch_force(session, scenario["attacker"]["id"]))
    muster("sheet", "--scenario", scenario["id"], "-o", "again.pdf")
    assert scenario["attacker"]["commander"] in pdf_text("again.pdf")
    muster("purge", "--yes")
    assert "no longer in the roster" in muster("sheet", "--scenario", scenario["id"], status=1).err


def test_purge_empties_the_bin_of_every_kind(muster, session):
    forces.disband(session, forces.add_force(session, ForceRequest(seed=1)))
    muster("delete", "--scenario", muster("scenario", "--json").json["id"])
    editor = Editor.new(session, Dice(1))
    editor.change(editor.build.replace(name="Hana"), "identity")
    editor.close(keep_draft=False)
    assert sorted(entry.kind for entry in bin.binned(session)) == [*["character"] * 4, "draft", "force", "scenario"]
    assert "Removed 7 " in muster("purge", "--yes").out
    assert bin.binned(session) == []


def test_a_discarded_draft_is_restored(session):
    editor = Editor.new(session, Dice(1))
    editor.change(editor.build.replace(name="Hana"), "identity")
    editor.close(keep_draft=False)
    bin.restore(session, bin.binned(session))
    assert [each.build.name for each in Editor.abandoned(session, [])] == ["Hana"]


def test_purge_spares_what_the_user_was_not_shown_and_what_has_been_restored(session, party):
    keys = [each.build.id for each in party]
    bin.delete(session, keys[:2])
    seen = bin.binned(session)
    bin.restore(session, seen[:1])
    bin.delete(session, keys[2:])
    assert bin.purge(session, seen, yes=True) == 1
    assert [[each.build.id for each in stored(binned)] for binned in (False, True)] == [keys[:1], keys[2:]]


def test_a_party_formed_again_under_its_name_takes_the_old_ones_place(muster, party):
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "samir")
    assert "now in the bin" in muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "toshiro").err
    assert [each["name"] for each in muster("list", "--force", "herons", "--json").json] == [
        "Akiko Mori",
        "Tōshirō Endō",
    ]
    assert (len(stored()), len(muster("list", "--forces", "--bin", "--json").json)) == (3, 1)


def test_a_command_disbands_a_force_and_spares_the_players(muster, party):
    muster("force", "--name", "Herons", "--pilot", "akiko", "--fill")
    muster("delete", "akiko", "--disband", status=2)
    muster("delete", "--force", "herons", "--disband")
    assert (len(stored()), len(stored(binned=True)), muster("list", "--forces", "--json").json) == (3, 3, [])
