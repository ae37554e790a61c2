"""Two sessions on one roster, each acting on what it last saw."""

import pytest

from muster.character.engine.evaluate import evaluate
from muster.character.kit import issue_kit
from muster.character.life.proposals import propose_life
from muster.character.model import log
from muster.character.model.record import TypedWeapon
from muster.character.shop import purchase, sale
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import SeatIndex
from muster.forces.requests import ForceRequest
from muster.printing.request import PrintRequest
from muster.roster.records import EditConflict
from muster.session import bin, careers, characters, exporting, forces, importing, printouts
from muster.session.characters import edit, fetch
from muster.session.editing import Editor
from muster.session.intake.questions import Answers, Unanswered
from muster.session.results import PilotResult, record_results
from muster.session.session import Session
from muster.session.subjects import refreshed
from tests.support import AKIKO, pdf_text, stored

FIRST, SECOND = SeatIndex(0, 0), SeatIndex(0, 1)


@pytest.fixture
def akiko(party):
    return party[0]


@pytest.fixture
def lance():
    return forces.add_force(Session(), ForceRequest(name="Iron Lance", seed=1))


def change(seen, **changes):
    return edit(Session(), seen, seen.build.replace(**changes))


def award(seen, **points):
    return record_results(Session(), [(seen, PilotResult(**points))])[0].character


@pytest.mark.parametrize(
    ("key", "one", "other", "both"),
    [
        ("equipment", ("Rope",), ("Lantern",), ("Rope", "Lantern")),
        ("equipment", ("Rope",), ("Rope",), ("Rope",)),
        ("tags", ("guards",), ("spies",), ("guards", "spies")),
        ("notes", "Owes Sato.\nHates rain.", "Owes Sato.", "Owes Sato.\nHates rain."),
        ("notes", "Owes Sato.", "Hates rain.", "Owes Sato.\nHates rain."),
    ],
)
def test_what_two_windows_add_is_all_kept(akiko, key, one, other, both):
    change(akiko, **{key: one})
    change(akiko, **{key: other})
    assert getattr(stored()[0].build, key) == both


def test_different_details_are_both_kept_and_the_same_one_is_refused(akiko):
    change(akiko, callsign="Crane")
    change(akiko, homeworld="Luthien")
    with pytest.raises(EditConflict, match="callsign changed elsewhere"):
        change(akiko, callsign="Owl")
    assert (stored()[0].build.callsign, stored()[0].build.homeworld) == ("Crane", "Luthien")


def test_a_weapon_changed_in_both_windows_is_not_doubled(akiko):
    armed = change(akiko, weapons=(TypedWeapon(name="Knife", damage="1D6"),))
    change(armed, weapons=(TypedWeapon(name="Knife", damage="2D6"),))
    with pytest.raises(EditConflict):
        change(armed, weapons=(TypedWeapon(name="Knife", damage="3D6"),))
    assert [weapon.damage for weapon in stored()[0].build.weapons] == ["2D6"]


def test_two_changes_to_creation_are_not_joined(akiko):
    edit(Session(), akiko, akiko.build.put("attributes", bld=3))
    with pytest.raises(EditConflict, match="creation"):
        change(akiko, advantages=())


def test_no_edit_brings_a_character_out_of_the_bin(akiko):
    session, editor = Session(), Editor.opening(Session(), akiko.build.id)
    editor.change(editor.build.replace(callsign="Crane"), "identity")
    bin.delete(session, [akiko.build.id])
    for attempt in (
        lambda: change(akiko, notes="Back?"),
        lambda: award(akiko, adventure_points=1),
        lambda: characters.retag(session, [akiko.build.id], ["ghost"]),
        editor.save,
    ):
        with pytest.raises(EditConflict, match="moved to the bin"):
            attempt()
    assert [each.build for each in stored(binned=True)] == [akiko.build]


def test_a_wizard_that_says_what_it_opened_keeps_an_award_made_meanwhile(akiko):
    award(akiko, adventure_points=3)
    characters.save(Session(), evaluate(akiko.build.replace(callsign="Crane"), akiko.rules), 1, opened=akiko.build)
    assert (stored()[0].build.callsign, stored()[0].adventure_points) == ("Crane", 3)


def test_nothing_is_bought_at_another_price_than_was_shown(akiko):
    rich = award(akiko, adventure_points=20, skill_points={"Blade": 20})
    improve = [log.Improve(kind="improve", skill="Blade")]
    careers.record(Session(), [rich], improve)
    with pytest.raises(EditConflict, match="level 4"):
        careers.record(Session(), [rich], improve)
    assert stored()[0].level("Blade") == 3


def test_the_entry_that_was_chosen_is_taken_back_wherever_it_has_moved(akiko):
    seen = award(award(akiko, adventure_points=1), adventure_points=2)
    careers.take_back(Session(), award(seen, adventure_points=4), 0)
    assert careers.take_back(Session(), seen, 1).adventure_points == 4
    with pytest.raises(EditConflict):
        careers.take_back(Session(), seen, 1)


def test_one_of_two_like_entries_without_ids_is_taken_back_only_once(akiko):
    seen = change(akiko, log=(log.Award(kind="award", adventure_points=3),) * 2)
    careers.take_back(Session(), seen, 0)
    with pytest.raises(EditConflict):
        careers.take_back(Session(), seen, 0)
    assert stored()[0].adventure_points == 3


def test_a_new_character_is_not_stored_without_a_name(akiko):
    with pytest.raises(MusterError, match="no name"):
        characters.save(Session(), evaluate(akiko.build.replace(id="new", name=""), akiko.rules), None)
    assert len(stored()) == 3


def test_printing_and_exporting_use_what_is_stored(akiko):
    record_results(Session(), [(akiko, PilotResult(rank="tai-i"))])
    (printed,) = printouts.make_pdf(Session(), PrintRequest(), refreshed(Session(), [akiko])).files
    (exported,) = exporting.export(Session(), [akiko], "text").files
    assert "Tai-i" in pdf_text(printed.content)
    assert b"Tai-i Akiko Mori" in exported.content


def test_a_seat_that_changed_elsewhere_is_not_rolled_again(lance):
    swapped = forces.swap(Session(), lance, FIRST, SECOND)
    with pytest.raises(EditConflict, match="seats were changed elsewhere"):
        forces.roll_again(Session(), lance, FIRST, Dice(2))
    assert not stored(binned=True)
    after = forces.roll_again(Session(), lance, SeatIndex(0, 3), Dice(2))
    assert after.force.pilot_ids()[:3] == swapped.force.pilot_ids()[:3]
    assert [each.build.id for each in stored(binned=True)] == [lance.force.pilot_ids()[3]]


def test_a_force_renamed_elsewhere_keeps_that_name(lance):
    forces.rename(Session(), lance, "Steel Lance")
    with pytest.raises(EditConflict):
        forces.rename(Session(), lance, "Tin Lance")
    assert forces.swap(Session(), lance, FIRST, SECOND).force.name == "Steel Lance"


def test_an_answer_to_a_clash_holds_only_for_the_character_it_was_asked_about(akiko):
    session = Session()
    plan = importing.read_files(session, [AKIKO])
    with pytest.raises(Unanswered, match="They are the same") as question:
        importing.store(session, plan, Answers())
    award(akiko, adventure_points=3)
    with pytest.raises(Unanswered, match="Only the roster has 1 entry"):
        importing.store(session, plan, Answers(given={question.value.topic: "replace"}))


def test_results_are_recorded_for_all_or_for_none(party):
    results = [(party[0], PilotResult(kills=2)), (party[1], PilotResult(skill_points={"Basket Weaving": 1}))]
    with pytest.raises(MusterError, match="Basket Weaving"):
        record_results(Session(), results)
    bin.delete(Session(), [party[2].build.id])
    with pytest.raises(EditConflict):
        record_results(Session(), [(each, PilotResult(kills=2)) for each in party])
    assert [each.kills for each in stored()] == [0, 0]


def test_a_stored_character_gets_a_kit_and_a_life_only_by_asking(akiko):
    session = Session()
    assert not (award(akiko, adventure_points=1).possessions or stored()[0].build.story)
    edit(session, akiko, issue_kit(akiko, Dice(1)))
    edit(session, akiko, propose_life(akiko, Dice(1), ["homeworld"]))
    after = fetch(session, akiko.build.id)
    assert after.possessions
    assert after.build.homeworld
    assert (after.build.story, after.adventure_points) == ("", 1)


def test_one_thing_cannot_be_sold_from_two_windows(akiko):
    session = Session()
    ((rich, _),) = careers.record(session, [akiko], [log.Cbills(kind="cbills", amount=100)])
    ((armed, _),) = careers.record(session, [rich], purchase(rich, "knife"))
    assert armed.cbills < rich.cbills
    careers.record(session, [armed], sale(armed, "knife"))
    with pytest.raises(MusterError):
        careers.record(session, [armed], sale(armed, "knife"))
    assert not stored()[0].possessions


@pytest.mark.parametrize("changes", [{"name": ""}, {"race": "Martian"}])
def test_no_edit_stores_what_could_not_be_imported_again(akiko, changes):
    with pytest.raises(MusterError, match="Nothing was changed"):
        change(akiko, **changes)
    assert stored()[0].build == akiko.build


def test_a_stale_transfer_carries_only_what_was_changed(akiko):
    def transfer(**changes):
        return careers.record(Session(), [akiko], [log.Transfer(kind="transfer", **dict(akiko.posting) | changes)])

    transfer(regiment="1st Genyosha", drill=())
    transfer(battalion=3)
    assert (stored()[0].posting.regiment, stored()[0].posting.battalion) == ("1st Genyosha", 3)
    with pytest.raises(EditConflict, match="battalion changed elsewhere, and it is now 1st Genyosha"):
        transfer(battalion=2)
