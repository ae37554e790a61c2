"""What the player has seen is theirs: it is marked when it no longer holds, and never rewritten."""

import shutil

import pytest

from muster import Dice, Wishes
from muster.character.choices.service import RegimentChoices
from muster.character.model.build import Purchase, Waiver
from muster.character.shop import with_given
from muster.roster.drafts import binned_drafts, purge_drafts, restore_drafts
from muster.session.editing import Editor
from muster.session.session import Session
from tests.character.drafting.playing import applicant, choose, course, marked, resumed, score, set_priority, starting
from tests.support import ROOT


def but_for(build, *tables):
    return {key: value for key, value in build.tables().items() if key not in tables}


@pytest.mark.parametrize("owning", ["finish", "save", "resume"])
def test_a_lower_priority_rewrites_nothing_and_is_not_called_ready(owning):
    editor = applicant("standard", "advanced-academy")
    editor.finish(Dice(0))
    if owning == "save":
        editor.save()
    elif owning == "resume":
        editor = resumed(editor)
    before = editor.build
    set_priority(editor, "skills", 1)
    assert but_for(editor.build, "priorities") == but_for(before, "priorities")
    assert editor.news == ["Priorities: Skills 3 → 1, Advantages 1 → 3."]
    assert not editor.is_ready


def test_the_review_makes_the_school_skills_and_rolled_mech_the_players_own():
    editor = starting("An assault 'Mech pilot")
    editor.visit("mech")
    editor.roll("mech", Dice(0))
    editor.visit("review")
    before, mech = editor.build, editor.character.mech
    set_priority(editor, "skills", 0)
    assert but_for(editor.build, "priorities") == but_for(before, "priorities")
    assert (editor.character.mech, "school" in marked(editor)) == (mech, True)


def test_lowering_charisma_after_finishing_changes_no_skill():
    editor = starting()
    editor.finish(Dice(0))
    before = editor.build
    choose(editor, score(editor, "cha", before.attributes.cha - 1), "attributes")
    assert but_for(editor.build, "attributes") == but_for(before, "attributes")


@pytest.mark.parametrize("seed", range(4))
def test_a_school_that_is_too_dear_is_marked_with_fixes_that_each_mend_it(seed):
    editor = applicant("sun-zhang", "advanced-academy")
    editor.type_dice("school", (6, 6, 6))
    editor.finish(Dice(seed))
    set_priority(editor, "skills", 1)
    assert "school" in marked(editor)
    upset, fixes = editor.build, editor.fixes("school")
    assert any(fix.text.startswith("Train at") for fix in fixes)
    assert fixes[0].text == "Go back to Skills 3, Advantages 1"
    for fix in fixes:
        editor.apply(fix)
        assert editor.news == fix.changes != []
        assert not marked(editor) & {"school", "skills"}
        editor.undo()
        assert editor.build == upset


def test_a_cheaper_package_at_the_same_school_is_the_first_other_course_offered():
    editor = applicant("sun-tzu", "advanced-academy")
    editor.finish(Dice(0))
    set_priority(editor, "skills", 1)
    assert [fix.text for fix in editor.fixes("school")][1] == "Train at Sun Tzu: Basic Academy"


def test_too_few_attribute_points_can_be_fixed_either_way():
    editor = applicant("standard", "basic-academy")
    set_priority(editor, "attributes", 3)
    back, lower = editor.fixes("attributes")
    assert back.text == "Go back to Attributes 4, Skills 3"
    editor.apply(lower)
    assert editor.character.unspent("attributes") in (0, 1)


def test_a_regiment_that_changes_the_rolled_mech_says_so():
    editor = applicant("standard", "basic-academy")
    editor.visit("mech")
    choose(editor, RegimentChoices(editor.build, editor.rules).joining("2nd Sword of Light"), "regiment")
    editor.type_dice("mech", (3, 4))
    first = editor.character.mech
    choose(editor, RegimentChoices(editor.build, editor.rules).joining("6th An Ting Legion"), "regiment")
    assert f"Machine: {first} → {editor.character.mech}." in editor.news


def test_a_story_that_no_longer_fits_is_marked_and_never_rewritten_unasked():
    editor = starting(Wishes(school="sun-tzu", regiment="2nd Benjamin Regulars"))
    editor.finish(Dice(0))
    story = editor.build.story
    choose(editor, RegimentChoices(editor.build, editor.rules).joining("2nd Sword of Light"), "regiment")
    assert (editor.build.story, "life" in marked(editor)) == (story, True)
    editor.apply(editor.fixes("life")[0])
    assert "2nd Sword of Light" in editor.build.story and "life" not in marked(editor)
    editor.change(editor.build.replace(story="Mine."), "life")
    editor.reroll(["homeworld"], Dice(1))
    assert (editor.build.story, "life" in marked(editor)) == ("Mine.", True)
    editor.change(editor.build.replace(story="Still mine."), "life")
    assert "life" not in marked(editor)


@pytest.mark.parametrize("concept", ["", "Doctor"])
def test_a_reopened_character_is_marked_as_a_new_one_is(concept):
    new = applicant("sun-zhang", "advanced-academy")
    new.type_dice("school", (6, 6, 6))
    new.finish(Dice(0))
    stored = new.save().build
    reopened = Editor.opening(Session(), stored.id)
    for editor in (new, reopened):
        if concept:
            editor.choose_concept(concept, Wishes(role="doctor"))
            editor.finish(Dice(0))
        else:
            choose(editor, course(editor, "sun-tzu", "advanced-academy"), "school")
    assert "Sun Zhang" in stored.story == reopened.build.story
    assert "life" in marked(reopened)
    if concept:
        assert reopened.build.kit == new.build.kit != stored.kit
    else:
        assert reopened.marks == new.marks


def test_a_new_issue_replaces_the_old_one_whole_and_keeps_a_gift_that_it_might_have_held():
    editor = applicant("standard", "basic-academy")
    editor.change(editor.build.replace(rank="Tai-i"), "life")
    editor.finish(Dice(0))
    assert "Dress Uniform" in editor.build.kit.issued
    editor.change(with_given(editor.character, "Pistol"), "kit")
    editor.change(editor.build.replace(rank="Gunsho"), "life")
    editor.apply(editor.fixes("kit")[-1])
    editor.reissue_kit(Dice(0))
    assert "Dress Uniform" not in editor.build.kit.issued
    editor = Editor.opening(Session(), editor.save().build.id)
    editor.choose_concept("Doctor", Wishes(role="doctor"))
    assert editor.build.kit.issued == ("Pistol",)


def test_a_gift_is_kept_beside_the_kit_whenever_that_is_issued():
    editor = starting()
    editor.visit("kit")
    editor.change(with_given(editor.character, "Katana"), "kit")
    editor.finish(Dice(0))
    issued = editor.build.kit.issued
    assert {"Katana", "Neurohelmet"} <= set(issued)
    editor.reissue_kit(Dice(0))
    assert editor.build.kit.issued.count("Katana") == issued.count("Katana")


def test_a_stored_character_gains_nothing_by_being_looked_at(party):
    editor = Editor.opening(Session(), party[0].build.id)
    for step in editor.steps:
        editor.visit(step)
        editor.go_on(Dice(0))
    assert not editor.unsaved


def test_a_discarded_draft_can_be_brought_back_until_it_is_purged(home):
    starting().close(keep_draft=False)
    ((key, name),) = binned_drafts(home)
    assert (name, list(Editor.abandoned(Session(), []))) == ("Hana Ito", [])
    restore_drafts(home, [key])
    (editor,) = Editor.abandoned(Session(), [])
    assert editor.build.name == "Hana Ito"
    editor.close(keep_draft=False)
    assert (purge_drafts(home, [key]), binned_drafts(home)) == (1, [])


def test_a_draft_of_format_1_is_resumed_whole_and_finished(home):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "saved" / "draft-format-1.json", home / "drafts")
    (editor,) = Editor.abandoned(Session(), [])
    assert (editor.build.name, editor.character.course.school_id) == ("Old Draft", "sun-tzu")
    package = editor.build.skills.package
    editor.finish(Dice(0))
    assert editor.is_ready and editor.build.skills.package == package


def test_an_award_made_while_the_wizard_is_open_survives_saving_and_undo(party, muster):
    editor = Editor.opening(Session(), party[0].build.id)
    editor.change(editor.build.replace(callsign="Crane"), "life")
    muster("award", "akiko", "--adventure-points", "7")
    editor.save()
    editor.undo()
    editor.save()
    shown = muster("show", "akiko", "--json").json
    assert (shown["callsign"], shown["adventure_points"]) == ("Crane", party[0].adventure_points + 7)


def test_a_resumed_edit_is_joined_with_an_award_made_meanwhile(party, muster):
    editor = Editor.opening(Session(), party[0].build.id)
    editor.change(editor.build.replace(callsign="Crane"), "life")
    editor.close(keep_draft=True)
    muster("award", "akiko", "--adventure-points", "7")
    saved = next(Editor.abandoned(Session(), [])).save()
    assert (saved.build.callsign, saved.adventure_points) == ("Crane", party[0].adventure_points + 7)


def test_next_does_not_send_a_stored_self_taught_character_to_school():
    editor = starting("A 'Mech technician")
    editor.finish(Dice(0))
    editor.change(editor.build.put("training", no_school=False), "review")
    editor = Editor.opening(Session(), editor.save().build.id)
    editor.visit("school")
    assert editor.go_on(Dice(0)) and not editor.unsaved


def test_finishing_a_stored_character_keeps_a_waiver_and_lists_what_it_adds(party):
    editor = Editor.opening(Session(), party[0].build.id)
    advantages = (*editor.build.advantages, Purchase(name="Toughness"))
    editor.change(editor.build.replace(advantages=advantages, waivers=(Waiver(code="advantages.overspent"),)), "review")
    editor.finish(Dice(0))
    assert editor.build.advantages == advantages
    assert [line.partition(":")[0] for line in editor.news] == ["Life", "Kit"]


def test_discarding_an_edit_leaves_its_failed_roll_on_the_record():
    editor = applicant("standard", "advanced-academy")
    editor.finish(Dice(0))
    key = editor.save().build.id
    for attempt in range(2):
        editor = Editor.opening(Session(), key)
        choose(editor, course(editor, "galedon", "advanced-academy"), "school")
        assert editor.needs_permit("school") == bool(attempt)
        if not attempt:
            editor.type_dice("school", (1, 1, 2))
        editor.close(keep_draft=False)


def test_starting_afresh_keeps_mech_dice_that_were_copied_from_paper(party):
    editor = Editor.opening(Session(), party[0].build.id)
    editor.choose_concept("Another", Wishes(school="sun-tzu", mos="battlemech-pilot"), from_scratch=True)
    editor.finish(Dice(0))
    assert editor.build.mech.dice == party[0].build.mech.dice
