from collections import Counter

import pytest

from muster import Dice
from muster.forces.generation import roll_force, roll_lance_weights
from muster.forces.initiative import initiative
from muster.forces.npc import Recruiter
from muster.forces.requests import ForceRequest
from tests.forces.odds import assert_falls_as


def rolled(rules, seed=1, lances=1, **request):
    return roll_force(ForceRequest(pilots=4 * lances, **request), Recruiter(rules, Dice(seed)))


def test_lance_and_company_weights_fall_as_their_tables_say(rules):
    dice = Dice(1)
    lances = [roll_lance_weights(1, rules, dice)[0] for _ in range(5000)]
    assert_falls_as(lances, {"Light": 15, "Medium": 11, "Heavy": 7, "Assault": 3})  # 2-6, 7-8, 9-10, 11-12
    companies = ["".join(weight[0] for weight in roll_lance_weights(3, rules, dice)) for _ in range(3000)]
    assert_falls_as(companies, dict.fromkeys(["LLL", "HLL", "HML", "AHL", "AHM", "AHH"], 1))


@pytest.mark.slow
def test_compositions_and_mechs_fall_as_their_tables_say(rules):
    order = rolled(rules, lances=150, weight_class="Heavy", rating="C", experience="Veteran")
    lances = ["".join(sorted(pilot.weight_class[0] for pilot in order.in_lance(each))) for each in order.force.lances]
    assert_falls_as(lances, {"HHMM": 1, "HHHM": 2, "HHHH": 2, "AHHM": 1})
    odds = Counter()
    for design, ways in zip(rules.tables.mech.columns["Heavy"]["C"], [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True):
        odds[design] += ways
    heavies = [pilot for pilot in order.everyone() if pilot.weight_class == "Heavy"]
    assert_falls_as([pilot.mech for pilot in heavies], odds)
    assert_falls_as([sum(pilot.build.mech.dice) for pilot in heavies], {n: 6 - abs(n - 7) for n in range(2, 13)})


def test_a_regiment_has_its_commanders_and_repeats_no_name(rules):
    pilots = rolled(rules, lances=27, regiment="2nd Sword of Light", experience="Veteran").everyone()
    officers = Counter(pilot.rank for pilot in pilots if pilot.rank in rules.ranks.officers)
    assert officers == {"Tai-sa": 1, "Chu-sa": 2, "Tai-i": 6, "Chu-i": 18}
    assert len({pilot.build.name for pilot in pilots}) == 108
    assert {(pilot.legal, pilot.equipment_rating) for pilot in pilots} == {(True, "A")}


@pytest.mark.parametrize(("regiment", "column"), [("22nd Benjamin Regulars", "D"), ("21st Galedon Regulars", "B")])
def test_one_pilot_in_each_lance_reads_the_better_column(rules, regiment, column):
    order = rolled(rules, lances=3, regiment=regiment)
    assert [pilot.build.mech.column for pilot in order.everyone()] == [column, None, None, None] * 3


def test_the_fifth_swords_commanders_have_a_clan_weapon(rules):
    pilots = rolled(rules, regiment="5th Sword of Light").everyone()
    assert ["Clan" in pilot.build.notes for pilot in pilots] == [True, False, False, False]


@pytest.mark.parametrize(
    ("regiment", "lances", "terrain", "night", "bonus"),
    [
        ("2nd Benjamin Regulars", 1, "Urban", False, 2),
        ("2nd Benjamin Regulars", 4, "Hill", False, 0),
        ("1st Sword of Light", 1, "Hill", True, 2),
        ("1st Sword of Light", 1, "Hill", False, 0),
        ("16th Galedon Regulars", 1, "Wooded", False, -1),
        ("16th Galedon Regulars", 1, "Urban", False, 0),
        ("8th Alshain Avengers", 1, "Hill", False, 0),
    ],
)
def test_initiative_by_terrain_size_and_night(rules, regiment, lances, terrain, night, bonus):
    assert initiative(rolled(rules, lances=lances, regiment=regiment), terrain, night=night).bonus == bonus


def test_a_deleted_pilot_leaves_a_vacancy_until_restored(muster):
    force = muster("force", "--size", "lance", "--json").json
    assert {"id", "name", "seed", "commander", "regiment", "experience", "equipment_rating"} < force.keys()
    pilot = force["lances"][0]["pilots"][1]["id"]
    muster("delete", pilot)
    assert "3 of 4" in muster("list", "--forces").out
    muster("restore", pilot)
    assert muster("list", "--forces", "--json").json == [force]


def test_a_seed_used_again_replaces_nobody(muster):
    for _ in range(2):
        muster("force", "--size", "lance", "--seed", 1)
    assert len(muster("list", "--json").json) == 8


def strength(force):
    return sum(len(lance["pilots"]) for lance in force["lances"])


@pytest.mark.parametrize(
    ("kind", "attackers", "defenders", "sheets"),
    [
        ("stand-up fight", 4, 4, 2),
        ("hide and seek", 8, 4, 2),
        ("hold the line", 8, 4, 3),
        ("extraction", 4, 4, 2),
        ("breakthrough", 4, 4, 3),
        ("the chase", 4, 8, 4),
    ],
)
def test_each_scenario_type_has_its_sizes_and_mapsheets(muster, kind, attackers, defenders, sheets):
    scenario = muster("scenario", "--type", kind, "--terrain", "urban", "--json").json
    assert (strength(scenario["attacker"]), strength(scenario["defender"])) == (attackers, defenders)
    assert len(set(scenario["mapsheets"])) == sheets
    assert all(sheet.startswith("City") for sheet in scenario["mapsheets"])


def test_in_hold_the_line_the_attacker_is_at_most_veteran(muster):
    scenario = muster("scenario", "--type", "hold the line", "--experience", "veteran", "--json").json
    assert (scenario["attacker"]["experience"], scenario["defender"]["experience"]) == ("Veteran", "Elite")
    assert "at most Veteran" in muster("scenario", "--type", "hold the line", "--experience", "elite", status=1).err


def test_the_opposition_is_rolled_to_match_a_stored_lance(muster):
    ours = muster("force", "--size", "lance", "--name", "Ours", "--experience", "veteran", "--json").json
    scenario = muster("scenario", "--type", "hold the line", "--defender", "ours", "--json").json
    assert scenario["defender"] == ours
    assert (strength(scenario["attacker"]), scenario["attacker"]["experience"]) == (8, "Regular")


def test_a_stored_company_gives_chase_to_half_its_number(muster):
    muster("force", "--size", "company", "--name", "Ours")
    assert strength(muster("scenario", "--type", "chase", "--defender", "ours", "--json").json["attacker"]) == 6
