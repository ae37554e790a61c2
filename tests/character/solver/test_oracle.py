"""The solver against a plain search that shares no code with it, for every course of every school."""

import math
import random
from dataclasses import asdict

import pytest

from muster import evaluate, read_build
from muster.character.solver.feasibility import obstacle
from muster.character.solver.skill_costs import skill_costs_of
from tests.character.engine.courses import COURSES
from tests.character.making import MECH, SIXES, codes, purchase
from tests.character.solver import oracle
from tests.character.solver.oracle import Cadet
from tests.support import first_quick

PACKAGE_COSTS = {"basic-academy": 9, "advanced-academy": 15, "basic-university": 12, "advanced-university": 18}
SKILL_POINTS = (8, 12, 16, 20, 24)
OWED = {"osaka": ["Wealth 1"], "pagoda": ["Title 1"]}


def build_of(cadet, rules, skills=None, priority=None):
    """With only Skills given a priority, no other budget can be the obstacle."""
    school, mos, package = cadet.course
    chosen = {key: value for key, value in asdict(cadet).items() if isinstance(value, dict)}
    tables = {
        "name": "Cadet",
        "priorities": {"skills": priority},
        "attributes": {"bld": 4, "ref": 18 - cadet.physical - 5, "itn": 5, "lrn": cadet.lrn, "cha": 4},
        "training": {"package": package, "applications": [{"school": school, "mos": mos, "dice": list(SIXES)}]},
        "skills": skills or chosen,
        "advantages": [purchase(text) for text in OWED.get(school, [])],
    }
    return read_build(tables, rules)


def half_made(course, dice):
    """Some slots are given out, wisely or not, and some levels are bought."""
    cadet = Cadet(course, lrn=dice.choice([2, 3, 3, 4, 5, 6]), physical=dice.randint(7, 10))
    if cadet.school == "dieron" and dice.random() < 0.5:
        cadet.second_package = {"Computer": 1}
    held = {*oracle.FREE.get(cadet.school, ()), *cadet.second_package}
    groups, _ = oracle.lists_of(*course)
    required = set().union(*groups)
    for name, (levels, allowed) in cadet.slots().items():
        most = 2 if name == "second_package" else len(levels) - 1 or 1
        for level in dice.sample(levels, dice.randint(name == "package", most)):
            unheld = [skill for skill in allowed if skill not in held]
            skill = dice.choices(unheld, [6 if skill in required else 1 for skill in unheld])[0]
            getattr(cadet, name)[skill] = level
            held.add(skill)
    starts = oracle.FREE.get(cadet.school, {}) | cadet.package | cadet.bonus | cadet.second_package
    for skill in dice.sample([*cadet.slots()["package"][1], "Stealth"], dice.randint(0, 2)):
        cadet.bought[skill] = starts.get(skill, 0) + dice.randint(1, 2)
    return cadet


def check(cadet, rules):
    best = oracle.cheapest(cadet)
    character = evaluate(build_of(cadet, rules), rules)
    # An elective that already has a required skill's slot is for `evaluate` to refuse, before any cost is asked.
    if "skills.required-first" not in codes(character):
        plan = skill_costs_of(character).cheapest()
        assert (plan and plan.cost) == (best and best[0]), cadet

    packages = PACKAGE_COSTS[cadet.course[2]] + (9 if cadet.second_package else 0)
    for priority, points in enumerate(SKILL_POINTS):
        is_feasible = best is not None and packages + best[0] <= points
        assert (obstacle(build_of(cadet, rules, priority=priority), rules) is None) == is_feasible, (cadet, points)

    if best:
        graduate = evaluate(build_of(cadet, rules, best[1]), rules)
        assert [problem for problem in graduate.problems if problem.step == "skills"] == [], cadet
        assert -graduate.unspent("skills") == packages + best[0], cadet


@pytest.mark.parametrize("course", COURSES, ids="/".join)
@pytest.mark.parametrize("share", first_quick(1, [0.1, 1]))
def test_the_solver_and_a_plain_search_agree(rules, course, share):
    check(Cadet(course, lrn=4, physical=8), rules)
    dice = random.Random("/".join(course))
    cases = {"standard": 4, "dieron": 60, "osaka": 60, "galedon": 60}.get(course[0], 12)
    for _ in range(math.ceil(cases * share)):
        check(half_made(course, dice), rules)


def test_the_search_gives_the_answers_worked_out_by_hand():
    # Eight required skills: six take the slots and two are bonus skills, so the package alone is enough.
    assert oracle.cheapest(Cadet(("sun-zhang", MECH, "advanced-academy"), lrn=3, physical=7))[0] == 0
    # Gunnery 4 and Piloting 3 from slots of 2 cost 7 and 3; Medtech and Small Arms cost 1 each.
    assert oracle.cheapest(Cadet(("osaka", MECH, "basic-academy"), lrn=4, physical=8))[0] == 12
    assert oracle.cheapest(Cadet(("osaka", MECH, "basic-academy"), lrn=3, physical=8)) is None
