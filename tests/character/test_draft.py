"""Wishes, proposals and "finish for me", as the wizard uses them."""

import random

import pytest

from muster import Dice, Wishes, evaluate, load_rules, options
from muster.character.choices import rolls
from muster.character.drafting.draft import Draft
from muster.character.model.build import Build
from muster.character.model.character import STEPS


def wished(rules, wishes, seed=0):
    return Draft(build=Build(name="A"), seed=seed).wishing("", Wishes(), rules).wishing("wish", wishes, rules)


@pytest.mark.parametrize("concept", list(load_rules().concepts))
def test_every_concept_finishes_legal_with_every_point_spent(rules, concept):
    wishes = Wishes.from_concept(rules.concepts[concept])
    for seed in range(8):
        draft = wished(rules, wishes, seed)
        assert [each.school for each in draft.build.training.applications] == [wishes.school] * bool(wishes.school)
        character = evaluate(draft.finished(rules, Dice(seed)).build, rules)
        assert character.problems == []
        assert [character.unspent(pool) for pool in character.budgets] == [0, 0, 0]


def test_the_best_shot_has_gunnery_1(rules):
    # REF 6 and ITN 6 make Physical 6; 24 points buy the package (15) and levels 4 and 5 (9).
    draft = wished(rules, Wishes.from_concept(rules.concepts["The best shot I can be"])).finished(rules, Dice(0))
    assert evaluate(draft.build, rules).target("Gunnery/BattleMech") == 1


def test_any_school_and_mos_can_be_wished_for(rules):
    for school, mos in {course.key[:2] for course in rules.open_courses}:
        assert evaluate(wished(rules, Wishes(school=school, mos=mos)).build, rules).course.key[:2] == (school, mos)


def test_a_new_wish_replaces_proposals_and_keeps_choices(rules):
    draft = wished(rules, Wishes(school="sun-tzu"))
    draft = draft.changed(draft.build.put("attributes", cha=1), rules, "attributes")
    build = draft.wishing("other", Wishes(school="an-ting"), rules).finished(rules, Dice(0)).build
    assert (build.attributes.cha, build.training.applications[0].school) == (1, "an-ting")


@pytest.mark.parametrize("batch", range(4))
def test_any_walk_forward_from_any_wish_can_be_finished(rules, batch):
    for seed in range(batch * 40, batch * 40 + 40):
        pick, dice = random.Random(seed), Dice(seed)
        draft = wished(rules, Wishes.from_concept(pick.choice(list(rules.concepts.values()))), seed)
        for step in STEPS[1 : pick.randint(2, 9)]:
            for _ in range(pick.randrange(3)):
                offered = options(draft.build, rules, step)
                if option := next((each for each in pick.sample(offered, len(offered)) if not each.reason), None):
                    draft = draft.changed(option.build, rules, step)
            if any(each.selected and each.reason for each in options(draft.build, rules, step)):
                break  # What an earlier step upset is dimmed here, for the player to choose again.
            if call := rolls.due_roll(evaluate(draft.build, rules), step):
                draft = draft.changed(rolls.roll(draft.build, call, dice), rules, step)
            if evaluate(draft.build, rules).admission == "rejected":
                break
        assert evaluate(draft.finished(rules, dice).build, rules).problems == [], seed


@pytest.mark.parametrize(
    ("wishes", "step", "value"),
    [(Wishes(school="dieron"), "skills", None), (Wishes(), "attributes", ("ref", 7))],
    ids=["second package", "REF 7"],
)
def test_a_choice_that_takes_several_changes_still_has_a_mend(rules, wishes, step, value):
    draft = Draft(build=Build(name="A").put("priorities", race=0, attributes=4, skills=3, advantages=1, mech=2))
    draft = draft.but(build=draft.build.put("attributes", bld=6, ref=6, itn=4, lrn=5, cha=5)).wishing("", wishes, rules)
    (option,) = [each for each in options(draft.build, rules, step) if each.value == value]
    assert option.reason
    assert evaluate(draft.changed(option.mend.build, rules, step).finished(rules, Dice(0)).build, rules).legal
