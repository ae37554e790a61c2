"""Next, Next, Next, or "finish for me", gives the whole character that the concept promised."""

import pytest

from muster import Dice, Wishes, load_rules
from muster.character.choices.basics import AttributeChoices
from muster.character.choices.skills import SkillChoices
from tests.character.drafting.playing import applicant, choose, next_to_the_end, score, starting

CONCEPTS = ["", *load_rules().concepts]


def assert_as_promised(editor):
    character, wishes = editor.character, editor.draft.wishes
    assert character.problems == []
    assert editor.is_ready
    assert [character.unspent(pool) for pool in ("attributes", "skills")] == [0, 0]
    assert character.build.story and character.build.kit.issued and character.build.age
    assert (character.build.faction, character.build.role) == (wishes.faction or "combine", wishes.role)
    if wishes.school:
        assert character.build.training.applications[0].school == wishes.school


@pytest.mark.parametrize("concept", CONCEPTS)
def test_every_concept_is_finished_whole(concept):
    for seed in range(4):
        editor = starting(concept, seed)
        editor.finish(Dice(seed))
        assert_as_promised(editor)


@pytest.mark.parametrize("concept", CONCEPTS)
def test_next_alone_gives_a_whole_character(concept):
    for seed in range(3):
        editor = starting(concept, seed)
        next_to_the_end(editor, Dice(seed))
        assert_as_promised(editor)


@pytest.mark.parametrize("seed", range(8))
def test_next_alone_gives_any_mechwarrior_a_school_skills_and_a_mech(seed):
    editor = starting("", seed)
    next_to_the_end(editor, Dice(seed))
    assert editor.character.course and editor.character.level("Gunnery/BattleMech")
    assert editor.character.mech in editor.rules.machines


def test_next_alone_gives_a_kage_trooper_the_suit():
    editor = starting("A Kage trooper")
    next_to_the_end(editor, Dice(0))
    assert editor.character.mech == "Kage"


def test_the_best_shot_has_gunnery_1():
    # REF 6 and ITN 6 make Physical 6; 24 points buy the package (15) and levels 4 and 5 (9).
    editor = starting("The best shot I can be")
    editor.finish(Dice(0))
    assert editor.character.target("Gunnery/BattleMech") == 1


def test_any_school_and_mos_can_be_wished_for(rules):
    editor = starting()
    for school, mos in {course.key[:2] for course in rules.open_courses}:
        editor.choose_concept("A wish", Wishes(school=school, mos=mos))
        assert editor.character.course.key[:2] == (school, mos)


def test_a_new_concept_replaces_proposals_and_keeps_choices():
    editor = starting(Wishes(school="sun-tzu"))
    editor.change(editor.build.put("attributes", cha=1), "attributes")
    editor.choose_concept("Another", Wishes(school="an-ting"))
    editor.finish(Dice(0))
    assert (editor.build.attributes.cha, editor.build.training.applications[0].school) == (1, "an-ting")


def test_after_finishing_another_concept_can_be_started_afresh_and_undone(rules):
    editor = starting(Wishes(school="sun-tzu", mos="battlemech-pilot"))
    assert not editor.draft.has_own_choices
    editor.finish(Dice(0))
    first = editor.build
    assert editor.draft.has_own_choices
    editor.choose_concept("Kage", Wishes.from_concept(rules.concepts["A Kage trooper"]), from_scratch=True)
    assert "Sun Tzu" in " ".join(editor.news)
    assert (editor.build.name, editor.build.story) == ("Hana Ito", "")
    assert editor.character.course.key[:2] == ("proserpina", "armored-infantry")
    editor.undo()
    assert editor.build == first


def test_points_that_next_spent_stay_unspent_after_an_undo():
    editor = applicant("standard", "basic-academy")
    editor.visit("skills")
    editor.go_on(Dice(0))
    assert (editor.character.unspent("skills"), bool(editor.news)) == (0, True)
    editor.undo()
    editor.go_on(Dice(0))
    assert editor.character.unspent("skills") == 20 - 9


@pytest.mark.parametrize(("school", "package"), [("standard", "basic-academy"), ("sun-zhang", "advanced-academy")])
def test_next_spends_the_points_after_a_finish_that_was_undone(school, package):
    editor = applicant(school, package)
    editor.finish(Dice(5))
    assert editor.character.course.school_id == school
    editor.undo()
    editor.visit("skills")
    next_to_the_end(editor, Dice(0))
    assert editor.character.unspent("skills") == 0


@pytest.mark.parametrize("from_scratch", [False, True])
def test_a_suggested_name_stays_unless_no_one_of_the_new_side_has_such_a_name(from_scratch, rules):
    editor = starting()
    editor.reroll(["name"], Dice(0), "japanese")
    name = editor.build.name
    editor.choose_concept("Doctor", Wishes(role="doctor"), from_scratch=from_scratch)
    assert editor.build.name == name
    editor.choose_concept("Jaguar", Wishes(faction="smoke-jaguar"), from_scratch=from_scratch)
    clan = rules.peoples["smoke-jaguar"]
    assert editor.build.name.split()[0] in (*clan.female, *clan.male)
    assert f"name {name} → {editor.build.name}, side Draconis Combine → Clan Smoke Jaguar" in editor.news[0]


def test_choices_that_go_with_the_new_concept_are_kept(rules):
    editor = applicant("standard", "basic-academy")
    editor.finish(Dice(0))
    before = editor.build
    editor.choose_concept("Pirate", Wishes.from_concept(rules.concepts["A deserter turned pirate"]))
    editor.finish(Dice(0))
    for table in ("priorities", "attributes", "training", "skills", "advantages"):
        assert getattr(editor.build, table) == getattr(before, table)
    assert (editor.build.faction, editor.build.service.regiment, editor.is_ready) == ("pirate", None, True)


def test_a_concept_that_the_character_already_fits_changes_nothing():
    editor = starting("A yakuza in a Ghost regiment")
    editor.finish(Dice(1))
    before = editor.build
    editor.choose_concept("Any pilot", Wishes(mos="battlemech-pilot"))
    assert (editor.build, editor.is_ready) == (before, True)


def test_a_concept_that_the_dice_refused_is_owned_up_to():
    editor = starting("A Sun Zhang MechWarrior")
    editor.type_dice("school", (1, 1, 1))
    editor.finish(Dice(0))
    assert editor.shortfalls == [
        f"School: {editor.character.course.school.label}, where the concept has Sun Zhang.",
        "The entrance roll at Sun Zhang failed, and the dice stand.",
    ]


def test_finishing_tells_of_the_rolls_the_school_the_posting_and_the_machine():
    editor = applicant("sun-zhang", "advanced-academy")
    editor.type_dice("school", (1, 1, 2))
    account = " ".join(editor.finish(Dice(0)))
    assert "Sun Zhang MechWarrior Academy turned you down: you rolled 3, needing 8." in account
    character = editor.character
    assert all(name in account for name in (character.course.school.name, character.posting.regiment, character.mech))


def test_the_mend_for_a_second_package_leads_to_a_legal_character():
    editor = applicant("dieron", "basic-academy")
    editor.visit("skills")
    option = SkillChoices(editor.build, editor.rules).second_package()
    assert option.reason
    editor.change(option.mend.build, "skills")
    editor.finish(Dice(0))
    assert editor.character.legal and len(editor.build.skills.second_package) == 6


def test_the_mend_for_ref_7_leads_to_a_legal_character():
    editor = applicant("standard", "basic-academy")
    assert 7 in AttributeChoices(editor.build, editor.rules).span("ref")
    editor.change(score(editor, "ref", 7).mend.build, "attributes")
    editor.finish(Dice(0))
    assert editor.character.legal and editor.character.attributes["ref"] == 7


def test_a_proposal_follows_other_choices_until_its_step_is_seen():
    editor = starting(Wishes(school="standard", mos="battlemech-pilot"))
    editor.visit("priorities")
    editor.change(editor.build.put("priorities", race=0, attributes=1, skills=4, advantages=2, mech=3), "priorities")
    assert (editor.character.budgets["attributes"], editor.character.unspent("attributes")) == (21, 0)
    editor.visit("attributes")
    choose(editor, score(editor, "cha", 1), "attributes")
    seen = editor.build.attributes
    editor.change(editor.build.put("priorities", attributes=4, skills=1), "priorities")
    assert editor.build.attributes == seen
