"""A rejection or a washout stands until the gamemaster allows another try."""

import pytest

from muster import Dice, Wishes
from muster.character.choices.failures import RollStands, failed_applications
from muster.character.choices.school import KensaiChoices, SchoolChoices
from muster.character.solver.complete import Impossible
from muster.session.editing import Editor
from muster.session.session import Session
from muster.sheet.explanations import service_record
from tests.character.drafting.playing import applicant, choose, course, resumed, score


def rejected(faces=(1, 1, 2)):
    editor = applicant("sun-zhang", "advanced-academy")
    editor.type_dice("school", faces)
    assert editor.character.admission == "rejected"
    return editor


def washed_out():
    editor = applicant("dover", "basic-university")
    editor.type_dice("school", (1, 1, 2))
    assert editor.character.admission == "washed-out"
    return editor


def test_undo_leaves_a_rejection_standing_and_says_so():
    editor = rejected()
    editor.undo()
    assert "Sun Zhang turned you down" in editor.news[0]
    while editor.undo():
        assert editor.character.admission == "rejected"
    while editor.redo():
        assert editor.character.admission == "rejected"


def test_after_undoing_a_rejection_neither_a_pledge_nor_a_barred_school_gets_round_it():
    editor = rejected()
    editor.undo()
    (pledge,) = [each for each in SchoolChoices(editor.build, editor.rules).pledges() if "6th Benjamin" in each.label]
    assert pledge.reason and course(editor, "proserpina", "advanced-academy", "infantry").reason
    with pytest.raises(RollStands):
        editor.change(pledge.build, "school")


def test_undoing_back_to_a_pledge_does_not_waive_a_roll_that_failed():
    editor = applicant("sun-zhang", "advanced-academy")
    none, *pledges = SchoolChoices(editor.build, editor.rules).pledges()
    choose(editor, next(each for each in pledges if "6th Benjamin" in each.label), "school")
    editor.change(none.build, "school")
    editor.type_dice("school", (1, 1, 2))
    while editor.undo():
        assert editor.character.admission == "rejected"


def test_a_washout_is_not_erased_by_another_school_a_new_concept_or_a_resumed_draft():
    editor = resumed(washed_out())
    option = course(editor, "sun-zhang", "advanced-academy")
    assert "washed out of Dover" in option.reason
    with pytest.raises(RollStands):
        editor.change(option.build, "school")
    with pytest.raises(RollStands, match="You washed out of Dover"):
        editor.choose_concept("Another", Wishes(school="sun-zhang"), from_scratch=True)
    editor.finish(Dice(0))
    assert (editor.character.course.school_id, editor.character.admission) == ("dover", "washed-out")


def test_better_attributes_cannot_make_failed_dice_pass_but_may_follow_the_next_application():
    editor = rejected((1, 3, 4))  # 7 against Mental 8; LRN 6 would make it 7.
    choose(editor, score(editor, "cha", 3), "attributes")
    assert "same dice pass" in score(editor, "lrn", 6).reason
    choose(editor, course(editor, "sun-tzu", "advanced-academy"), "school")
    choose(editor, score(editor, "lrn", 6), "attributes")
    assert [each.school for each in editor.build.training.applications] == ["sun-zhang", "sun-tzu"]


def test_a_roll_that_passed_does_not_bind_when_an_attribute_dips():
    editor = applicant("sun-zhang", "advanced-academy")
    editor.type_dice("school", (1, 4, 4))
    choose(editor, score(editor, "lrn", 4), "attributes")
    assert editor.character.admission == "rejected"
    choose(editor, score(editor, "lrn", 5), "attributes")
    assert editor.character.admission == "admitted"


def passed_then_lowered():
    editor = applicant("sun-zhang", "advanced-academy")
    editor.type_dice("school", (1, 4, 4))  # 8 against Mental 8.
    editor.finish(Dice(0))
    editor.change(editor.build.put("attributes", lrn=4), "attributes")
    return editor


def test_lowering_an_attribute_after_a_pass_marks_the_school_alone_and_the_first_fix_puts_it_back():
    editor = passed_then_lowered()
    assert [(mark.step, mark.text) for mark in editor.marks] == [
        ("school", "Your entrance roll of 8 no longer passes: with these attributes Sun Zhang needs 9.")
    ]
    assert failed_applications(editor.character) == ()
    with pytest.raises(Impossible, match="no longer passes"):
        editor.finish(Dice(0))
    first, *_ = editor.fixes("school")
    editor.apply(first)
    assert (first.text, editor.build.attributes.lrn, editor.is_ready) == ("Go back to LRN 5", 5, True)


def test_a_failed_roll_that_undo_brings_back_after_leave_is_not_said_to_have_passed():
    editor = rejected()
    editor.allow_another_try("school")
    editor.undo()
    editor.finish(Dice(0))
    assert editor.is_ready


def test_a_resumed_draft_still_offers_to_raise_the_attribute():
    assert "Raise LRN to 5" in [fix.text for fix in resumed(passed_then_lowered()).fixes("school")]


def test_dice_from_paper_that_passed_do_not_bind_when_an_attribute_dips(party):
    editor = Editor.opening(Session(), party[0].build.id)
    stored = editor.build.attributes
    editor.change(editor.build.put("attributes", lrn=1, itn=1), "attributes")
    assert editor.character.admission == "rejected"
    editor.apply(editor.fixes("school")[0])
    assert (editor.build.attributes, editor.character.admission) == (stored, "admitted")


def test_a_rejection_forbids_a_doctor_until_the_gamemaster_allows_a_fresh_start():
    editor, doctor = rejected(), Wishes(role="doctor")
    with pytest.raises(RollStands, match="Sun Zhang turned you down"):
        editor.choose_concept("Doctor", doctor, from_scratch=True)
    assert editor.build.role is None
    editor.choose_concept("Doctor", doctor, from_scratch=True, permit=True)
    editor.finish(Dice(0))
    assert (editor.build.role, editor.build.training.applications) == ("doctor", ())
    assert [leave.what for leave in editor.build.leaves] == ["Sun Zhang MechWarrior Academy entrance"]


def test_after_a_rejection_a_concept_at_another_school_is_the_next_application():
    editor = rejected()
    editor.choose_concept("Another", Wishes(school="sun-tzu", weight_class="Assault"), from_scratch=True)
    editor.finish(Dice(0))
    assert [each.school for each in editor.build.training.applications] == ["sun-zhang", "sun-tzu"]
    assert (editor.character.weight_class, editor.build.leaves) == ("Assault", ())


def test_another_try_takes_the_gamemasters_leave_which_is_on_the_record():
    editor = rejected()
    with pytest.raises(RollStands):
        editor.type_dice("school", (6, 6, 6))
    editor.allow_another_try("school")
    editor.type_dice("school", (6, 6, 6))
    assert editor.character.admission == "admitted"
    assert "gamemaster" in str(service_record(editor.character).rolls[1])


def test_the_applications_start_again_only_with_recorded_leave():
    editor = washed_out()
    editor.start_applications_again()
    choose(editor, course(editor, "sun-zhang", "advanced-academy"), "school")
    assert [leave.what for leave in editor.build.leaves] == ["Dover Institute for Higher Learning entrance"]


def test_undone_dice_come_back_as_they_fell():
    editor = applicant("standard", "basic-academy")
    editor.visit("mech")
    editor.type_dice("mech", (1, 2))
    editor.undo()
    assert editor.needs_permit("mech")
    editor.roll("mech", Dice(0))
    assert editor.build.mech.dice == (1, 2)


def test_better_skills_do_not_reopen_a_kensai_kami_roll_that_failed():
    editor = applicant("standard", "advanced-academy")
    editor.visit("kensai-kami")
    editor.type_dice("kensai-kami", (4, 4))  # Both targets are 7 − 3, and 8 is not above their sum.
    editor.change(editor.build.put("skills", bought={"Gunnery/BattleMech": 4}), "skills")
    assert editor.character.kensai_target == 8
    assert "offered no place" in KensaiChoices(editor.build, editor.rules).attend().reason
