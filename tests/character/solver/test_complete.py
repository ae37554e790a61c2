"""`complete` keeps what the build has, and says at once when it cannot."""

import random
from pathlib import Path

import pytest

from muster import Dice, Wishes, complete, evaluate, read_build
from muster.character.solver import enrolment

GUNNERY = "Gunnery/BattleMech"


def cadet(rules, school="standard", package="advanced-academy", **tables):
    training = {"package": package, "applications": [{"school": school, "mos": "battlemech-pilot"}]}
    return read_build({"name": "A", "training": training, **tables}, rules)


@pytest.mark.parametrize("skill", [GUNNERY, "Small Arms", "Blade", "Streetwise"])
def test_a_level_that_was_bought_is_neither_raised_nor_dropped(rules, skill):
    for seed in range(4):
        build = complete(cadet(rules, skills={"bought": {skill: 1}}), rules, Wishes(), Dice(seed))
        assert build.skills.bought[skill] == evaluate(build, rules).level(skill) == 1


def test_a_free_increase_goes_to_a_skill_that_was_not_bought(rules):
    start = cadet(rules, "an-ting", "basic-university", skills={"bought": {GUNNERY: 2}})
    assert evaluate(complete(start, rules, Wishes(), Dice(1)), rules).level(GUNNERY) == 2


def test_a_bought_level_that_is_too_low_for_the_school_is_lifted_no_further_than_needed(rules):
    # Physical is 18 - 5 - 5 = 8, so Dieron's Gunnery of 4+ takes level 4.
    start = cadet(rules, "dieron", "basic-academy", attributes={"ref": 5, "itn": 5}, skills={"bought": {GUNNERY: 2}})
    assert evaluate(complete(start, rules, Wishes(), Dice(1)), rules).level(GUNNERY) == 4


def test_an_advantage_keeps_its_level_though_more_is_wished_for(rules):
    start = cadet(rules, priorities={"advantages": 3}, advantages=[{"name": "Extra Edge", "points": 1}])
    build = complete(start, rules, Wishes(advantages=("Extra Edge",)), Dice(1))
    assert [each.points for each in build.advantages if each.name == "Extra Edge"] == [1]


def test_any_part_of_a_legal_character_is_kept_whole(rules):
    for seed in range(40):
        pick = random.Random(seed)
        whole = complete(read_build({"name": "A"}, rules), rules, Wishes(), Dice(seed)).tables()
        part = {key: whole[key] for key in ("name", "priorities", "attributes", "training", "service")}
        part["advantages"] = [each for each in whole.get("advantages", []) if pick.random() < 0.5]
        bought = whole["skills"].get("bought", {})
        part["skills"] = {"bought": {skill: level for skill, level in bought.items() if pick.random() < 0.5}}
        start = read_build(part, rules)
        build = complete(start, rules, Wishes(), Dice(seed + 100))
        assert (build.priorities, build.attributes) == (start.priorities, start.attributes)
        assert build.training == start.training
        assert start.skills.bought.items() <= build.skills.bought.items()
        assert build.advantages[: len(start.advantages)] == start.advantages


def test_targets_that_nobody_can_have_are_refused_without_a_search(muster, monkeypatch):
    monkeypatch.delattr(enrolment, "Search")
    outcome = muster("npc", "--experience", "elite", "--gunnery", 12, "--piloting", 3, status=1)
    assert "differ by 7 at most" in outcome.err


@pytest.mark.parametrize("command", [["npc"], ["force", "--size", "lance"]])
def test_with_every_school_banned_the_answer_is_a_sentence(muster, rules, command):
    Path("ban.toml").write_text("".join(f"[schools.{school}]\ndisabled = true\n" for school in rules.schools))
    assert "ban every school" in muster("--rules", "ban.toml", *command, status=1).err
