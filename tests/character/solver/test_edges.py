"""Cases of the solver in which a changed condition went unnoticed by the other tests."""

import pytest

from muster import Dice, MusterError, Wishes, complete, evaluate, read_build
from muster.character.solver.feasibility import apply_to, obliged, obstacle, up_to
from muster.character.solver.skill_costs import skill_costs_of
from tests.character.making import FOUR_ADVANTAGE_POINTS, GUNNERY, MECH, ONES, PILOTING, make

SEEDS = range(4)


def completed(rules, seed, tables=None, **wishes):
    build = read_build({"name": "A"} | (tables or {}), rules)
    character = evaluate(complete(build, rules, Wishes(**wishes), Dice(seed)), rules)
    assert character.problems == []
    return character


def test_each_step_is_judged_without_the_later_ones(rules):
    chosen = {"regiment": "Otomo", "kensai_kami": True, "advantages": ["Wealth 1"], "kit": {"issued": ["Sword"]}}
    build = make("standard", **chosen).build

    def kept(step):
        cut = up_to(build, rules, step)
        parts = [cut.training.package, cut.skills.package, cut.training.kensai_kami, cut.advantages]
        return [bool(part) for part in (*parts, cut.service.regiment, cut.mech.dice, cut.kit.issued)]

    steps = ["attributes", "school", "skills", "kensai-kami", "advantages", "regiment", "mech", "kit"]
    for reached, step in enumerate(steps):
        assert kept(step) == [index < reached for index in range(7)], step


def test_a_discount_a_pledge_and_a_rejection_count_before_their_steps(rules):
    ghost = make("standard", regiment="3rd Ghost").build
    assert [up_to(ghost, rules, step).service.regiment for step in ("skills", "advantages")] == [None, "3rd Ghost"]
    pledged = {"regiment": "6th An Ting Legion", "pledged": True}
    cadet, rejected = make("an-ting", **pledged).build, make("an-ting", rejected_by=[("wisdom", MECH)], **pledged).build
    assert [up_to(cadet, rules, step).service.pledged for step in ("attributes", "school")] == [False, True]
    early = up_to(rejected, rules, "attributes")
    assert (len(early.training.applications), early.service.pledged) == (2, True)


def test_an_attribute_above_its_highest_obliges_the_advantage_and_one_at_it_does_not(rules):
    assert list(map(str, obliged(make(ref=7).build, rules).advantages)) == ["Exceptional Attribute (REF)"]
    assert obliged(make(ref=6).build, rules).advantages == []


def test_an_aptitude_needs_its_skill_bought_only_if_it_is_not_held():
    def cost(skill):
        character = make("standard", priorities=FOUR_ADVANTAGE_POINTS, advantages=[f"Natural Aptitude: {skill}"])
        return skill_costs_of(character).cheapest().cost

    assert (cost("Stealth"), cost("Blade")) == (1, 0)


def test_a_bonus_skill_from_a_list_needs_one_on_it_that_is_still_free(rules):
    # Osaka's is Tactics or Strategy at 1, and points cannot raise it.
    bought = {GUNNERY: 3, "Small Arms": 1, "Medtech": 1, "Tactics": 2}
    assert obstacle(make("osaka", bonus={}, bought=bought).build, rules) is None
    assert obstacle(make("osaka", bonus={}, bought=bought | {"Strategy": 2}).build, rules).code == "skills.unreachable"


@pytest.mark.parametrize("seed", SEEDS)
def test_advantage_points_that_are_just_enough_will_do(rules, seed):
    tables = {"priorities": {"advantages": 2}, "advantages": [{"name": "Toughness"}]}
    assert completed(rules, seed, tables).unspent("advantages") == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wish_for_a_banned_advantage_is_passed_over(seed):
    rules = make(house={"advantages": {"Toughness": {"disabled": True}}}).rules
    character = completed(rules, seed, advantages=("Toughness", "Wealth"))
    assert (character.has("Toughness"), character.has("Wealth")) == (False, True)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("package", ["clan-warrior-primary", "clan-warrior-secondary"])
def test_a_clan_warrior_has_the_package_wished_for(rules, seed, package):
    assert completed(rules, seed, race="Clan MechWarrior", package=package).build.training.package == package


@pytest.mark.parametrize("seed", SEEDS)
def test_a_package_chosen_or_wished_for_brings_a_school_even_to_a_pirate(rules, seed):
    assert completed(rules, seed, {"faction": "pirate"}, package="basic-academy").course.package_id == "basic-academy"
    chosen = {"faction": "pirate", "training": {"package": "basic-academy"}}
    assert completed(rules, seed, chosen).course.package_id == "basic-academy"


def test_a_pilot_with_no_mech_priority_is_given_no_mech(rules):
    pilot = completed(rules, 1, {"priorities": {"race": 1, "mech": 0}}, school="standard", mos=MECH)
    assert (pilot.level(PILOTING) > 0, pilot.mech) == (True, None)


def test_when_nothing_fits_the_reason_names_what_is_short(rules):
    # Wisdom's package costs 18, and Skills priority 1 gives 12.
    with pytest.raises(MusterError, match=r"18 skill points.*12"):
        completed(rules, 1, {"priorities": {"skills": 1}}, school="wisdom")


def test_a_chosen_priority_stays_and_flexible_ones_keep_to_their_total():
    rules = make(house={"options": {"flexible_priorities": True}}).rules
    priorities = completed(rules, 1, {"priorities": {"skills": 2, "advantages": 2}}).build.priorities
    assert (priorities.skills, priorities.advantages) == (2, 2)
    assert sum(level for _, level in priorities) <= 10


@pytest.mark.parametrize("seed", SEEDS)
def test_no_attribute_point_is_left_that_could_be_spent(rules, seed):
    assert completed(rules, seed, {"priorities": {"attributes": 1}}).unspent("attributes") == 0


def test_a_place_at_the_kensai_kami_is_kept_by_finding_skills_that_earn_it(rules):
    tables = {"training": {"kensai_kami": True, "kensai_kami_dice": [6, 6]}}
    assert completed(rules, 1, tables, school="standard", mos=MECH).kensai_kami


def test_a_clan_warrior_may_wish_for_no_package(rules):
    assert completed(rules, 1, race="Clan MechWarrior", no_school=True).build.training.package is None


def test_a_pledge_that_needs_a_school_beats_skills_bought_singly(rules):
    tables = {"service": {"regiment": "6th An Ting Legion", "pledged": True}, "skills": {"bought": {"Stealth": 1}}}
    assert completed(rules, 1, tables).course.school_id == "an-ting"


def test_only_a_rejection_or_a_way_in_that_was_bought_stays_on_record(rules):
    def applied_elsewhere(character):
        build = apply_to(character, rules.courses["standard", MECH, "basic-university"])
        return [application.school for application in build.training.applications]

    assert applied_elsewhere(make("dover", dice=ONES)) == ["standard"]
    assert applied_elsewhere(make("pagoda")) == ["standard"]
    assert applied_elsewhere(make("pagoda", dice=ONES)) == ["pagoda", "standard"]
    assert applied_elsewhere(make("pagoda", dice=ONES, advantages=["Title 1", "Land Grant"])) == ["pagoda", "standard"]


def test_a_graduate_is_posted_to_a_regiment_that_is_no_schools_tour(rules):
    regiments = {completed(rules, seed, school="standard").posting.regiment for seed in range(12)}
    assert len(regiments) > 5
    assert regiments.isdisjoint({None, "Sun Zhang Academy Cadres"})


def test_an_entrance_roll_stands_when_only_the_mos_changes(rules):
    build = apply_to(
        make("sun-zhang", dice=(6, 5, 4)), rules.courses["sun-zhang", "aerospace-pilot", "advanced-academy"]
    )
    assert [(each.mos, each.dice) for each in build.training.applications] == [("aerospace-pilot", (6, 5, 4))]
