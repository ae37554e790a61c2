"""Every school, MOS and package that may go together, with its skill lists."""

import pytest

from muster import Dice, Wishes, complete, evaluate, read_build
from muster.character.choices.school import SchoolChoices
from tests.character.engine.courses import COURSES, SCHOOLS, TRADE, lists_of
from tests.character.making import SIXES, SLOTS, codes, make


def test_the_86_courses_are_offered_and_no_other(rules):
    assert len(set(COURSES)) == 86
    assert sum(school == "standard" for school, _, _ in COURSES) == 28
    assert sorted(course.key for course in rules.open_courses) == sorted(COURSES)
    listed = [option.course.key for option in SchoolChoices(make().build, rules).courses()]
    assert sorted(listed) == sorted(COURSES)


@pytest.mark.parametrize(("school", "mos", "package"), COURSES)
def test_a_course_has_its_skill_lists(rules, school, mos, package):
    curriculum = rules.courses[school, mos, package].curriculum
    assert (set(map(frozenset, curriculum.required)), set(curriculum.electives)) == lists_of(school, mos, package)


@pytest.mark.parametrize(("school", "mos", "package"), COURSES)
def test_a_course_has_a_legal_graduate(rules, school, mos, package):
    application = {"school": school, "mos": mos, "dice": list(SIXES)}
    applied = read_build({"name": "Cadet", "training": {"package": package, "applications": [application]}}, rules)
    character = evaluate(complete(applied, rules, Wishes(insist=True), Dice(1)), rules)
    assert character.problems == []
    assert (character.course.key, character.admission) == ((school, mos, package), "admitted")

    required, electives = lists_of(school, mos, package)
    slotted = character.build.skills.package
    assert sorted(slotted.values(), reverse=True) == list(SLOTS[package])
    assert slotted.keys() <= electives.union(*required)
    assert all(group & character.levels.keys() for group in required)


@pytest.mark.parametrize("school", SCHOOLS)
def test_any_other_mos_or_package_is_a_problem(school):
    for mos in TRADE:
        for package in SLOTS:
            found = {"school.mos", "school.package"}.intersection(codes(make(school, mos=mos, package=package)))
            if mos not in SCHOOLS[school][3]:
                assert found == {"school.mos"}, (mos, package)
            else:
                assert found == (set() if (school, mos, package) in COURSES else {"school.package"}), (mos, package)
