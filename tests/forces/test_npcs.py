from collections import Counter
from pathlib import Path

import pytest

from muster import Dice, load_rules
from muster.character.engine.figures import pilot_skills
from muster.forces.npc import Recruiter, roll_targets
from muster.forces.requests import NpcRequest
from tests.forces.odds import assert_falls_as
from tests.support import first_quick

# The Random Skills Table's Gunnery and Piloting, for rolls 1 to 6.
TARGETS = {
    "Green": ([6, 5, 5, 4, 4, 4], [7, 6, 6, 6, 6, 5]),
    "Regular": ([4, 4, 4, 4, 3, 3], [6, 6, 5, 5, 4, 4]),
    "Veteran": ([4, 4, 3, 3, 2, 2], [5, 5, 4, 4, 3, 3]),
    "Elite": ([3, 3, 2, 2, 1, 1], [4, 4, 3, 3, 2, 2]),
}


@pytest.mark.parametrize("school", list(load_rules().schools))
@pytest.mark.parametrize("count", first_quick(1, [1, 12]))
def test_npcs_of_every_school_specialty_and_experience_pass_check(muster, rules, school, count):
    specialties, made = list(rules.schools[school].mos), 0
    for turn in range(14):
        mos, experience = specialties[turn % len(specialties)], [None, *TARGETS][turn % 5]
        wanted = ["--school", school, "--mos", mos, *(["--experience", experience] if experience else [])]
        Path("npcs.json").write_text(
            muster("npc", "-n", count, *wanted, "--seed", turn, "--no-save", "--json").out, "utf-8"
        )
        for verdict in muster("check", "npcs.json", "--json").json:
            npc, made = verdict["character"], made + 1
            assert (npc["school"], npc["mos"], npc["legal"]) == (school, mos, True)
            assert min(npc["attributes"].values()) >= 2
            assert npc["unspent"]["skills"] == npc["unspent"]["attributes"] == 0
            assert bool(npc["build"].get("log")) == bool(experience)
    assert made == 14 * count


@pytest.mark.parametrize("count", first_quick(1, [100, 1000]))
def test_npcs_have_different_names_and_a_life(rules, count):
    # Each from a recruiter of its own, so that it is the lists that keep names apart, and not a memory of them.
    builds = [Recruiter(rules, Dice(seed)).recruit(NpcRequest()).build for seed in range(count)]
    assert len({build.name for build in builds}) >= 0.95 * count
    assert all(build.callsign and build.homeworld and build.hook and 20 <= build.age <= 26 for build in builds)


@pytest.mark.parametrize("experience", TARGETS)
def test_skills_fall_as_the_table_says(rules, experience):
    dice = Dice(5)
    gunnery, piloting = zip(*(roll_targets(experience, None, rules, dice) for _ in range(3000)), strict=True)
    assert_falls_as(gunnery, Counter(TARGETS[experience][0]))
    assert_falls_as(piloting, Counter(TARGETS[experience][1]))


@pytest.mark.parametrize("experience", TARGETS)
def test_an_npc_has_the_skills_that_were_rolled(rules, experience):
    recruiter = Recruiter(rules, Dice(5))
    for rolled in zip(*TARGETS[experience], strict=True):
        pilot = pilot_skills(recruiter.recruit(NpcRequest(experience=experience), rolled))
        assert (pilot.gunnery, pilot.piloting) == rolled


def test_ryuken_go_bends_both_dice(rules):
    dice = Dice(1)
    rolled = [roll_targets("Veteran", "Ryuken-go", rules, dice) for _ in range(3000)]
    assert_falls_as([gunnery for gunnery, _ in rolled], {4: 3, 3: 2, 2: 1})  # Rows 0 to 5
    assert_falls_as([piloting for _, piloting in rolled], {5: 1, 4: 2, 3: 2, 2: 1})  # Rows 2 to 7


def test_one_particular_officer(muster):
    npc = muster("npc", "--name", "Sato", "--rank", "tai-i", "--gunnery", 2, "--mech", "Grand Dragon", "--json").json[0]
    assert (npc["name"], npc["rank"], npc["gunnery"], npc["legal"]) == ("Sato", "Tai-i", 2, True)
    assert "Grand Dragon" in npc["mech"]
    assert npc["skills"]["Leadership"]["level"] >= 2
    assert npc["age"] >= 24


def test_every_part_of_a_request_is_honoured(muster):
    wanted = ["--regiment", "1st ghost", "--school", "szma", "--weight", "assault", "--experience", "elite"]
    for npc in muster("npc", "-n", 5, *wanted, "--seed", 3, "--json").json:
        assert (npc["regiment"], npc["school"], npc["weight_class"]) == ("1st Ghost", "sun-zhang", "Assault")
        assert npc["gunnery"] in TARGETS["Elite"][0]
        assert npc["build"]["rolls"][0]["dice"] == npc["build"]["training"]["applications"][0]["dice"]


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("--regiment 2nd-galedon --school szma", "only graduates of Galedon"),
        ("--school aii --mos battlemech-pilot", "does not teach"),
        ("--mech akuma --weight light", "Assault class"),
        ("--school dieron --gunnery 6", "worse than 4+"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(muster, request_, reason):
    assert reason in muster("npc", *request_.split(), status=1).err


def test_a_school_that_trains_no_mechwarriors_gives_another_mos(muster):
    assert muster("npc", "--school", "aii", "--json").json[0]["mos"] in ("aerospace-pilot", "dropship-pilot")


def test_green_graduates_of_dieron_are_rolled_again_and_it_says_so(muster):
    outcome = muster("npc", "-n", 8, "--school", "dieron", "--experience", "green", "--seed", 1, "--json")
    assert {(npc["gunnery"], npc["piloting"]) for npc in outcome.json} == {(4, 5)}
    assert "rolled again" in outcome.err


@pytest.mark.parametrize("command", [["npc", "-n", "3"], ["force", "--size", "lance"], ["scenario"]])
def test_the_seed_that_is_shown_gives_the_same_output_again(muster, command):
    first = muster(*command, "--no-save", "--json")
    seed = first.err.split("Seed ")[1].split(".")[0]
    assert muster(*command, "--no-save", "--json", "--seed", seed).out == first.out


def test_veterans_owe_their_targets_to_talent_as_well_as_to_years(muster):
    npcs = muster("npc", "-n", 60, "--experience", "veteran", "--weight", "heavy", "--json").json
    assert sum(npc["skills"]["Gunnery/BattleMech"]["level"] > 6 for npc in npcs) <= 2


def test_the_check_of_odds_tells_one_row_of_the_table_from_the_next(rules):
    dice = Dice(5)
    veterans = [roll_targets("Veteran", None, rules, dice)[0] for _ in range(200)]
    with pytest.raises(AssertionError):
        assert_falls_as(veterans, {4: 3, 3: 2, 2: 1})
