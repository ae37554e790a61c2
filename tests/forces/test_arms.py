"""Machines for every specialty, forces of every arm, and squads."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from muster import Dice, Wishes, evaluate, load_rules, read_build
from muster.character.engine.figures import pilot_skills
from muster.forces.filling import fill_force, roll_replacement
from muster.forces.force import Force, SeatIndex
from muster.forces.generation import roll_force
from muster.forces.npc import Recruiter
from muster.forces.order import OrderOfBattle
from muster.forces.party import enlist, form_force
from muster.forces.requests import ForceRequest
from tests.forces.people import finished, npcs
from tests.support import first_quick, stored


def rolled(**request):
    return roll_force(ForceRequest(**request), Recruiter(load_rules(), Dice(1)))


def kinds(order):
    return [pilot.machine.kind for pilot in order.everyone()]


@pytest.mark.parametrize(
    ("mos", "kind"),
    [
        ("aerospace-pilot", "fighter"),
        ("cavalry", "vehicle"),
        ("armored-infantry", "suit"),
        ("infantry", None),
        ("marine", None),
        ("dropship-pilot", None),
    ],
)
def test_each_specialty_is_issued_what_it_can_drive(mos, kind):
    for character in [*npcs(6, mos=mos), *finished(3, Wishes(mos=mos))]:
        assert character.legal
        assert (character.machine and character.machine.kind) == kind
        assert character.level(pilot_skills(character).piloting_skill)


def test_one_who_only_flies_vtols_is_issued_one():
    skills = {"package": {"Piloting/VTOL": 3, "Gunnery/Conventional": 3}}
    training = {"package": "advanced-academy", "applications": [{"school": "standard", "mos": "cavalry"}]}
    pilots = [each for each in finished(6, skills=skills, training=training) if each.level("Drive/Ground") < 3]
    assert pilots and all(each.machine.is_vtol for each in pilots)


def test_a_vtols_piloting_is_the_one_asked_for():
    (pilot,) = npcs(1, mech="Warrior Attack Helicopter H-7", gunnery=3, piloting=4)
    assert tuple(pilot_skills(pilot)) == ("Gunnery/Conventional", "Piloting/VTOL", 3, 4)


@pytest.mark.parametrize(("mos", "weight"), [("cavalry", "Assault"), ("aerospace-pilot", "Heavy")])
def test_a_weight_picks_the_design_and_takes_no_priority(mos, weight):
    for npc in npcs(4, mos=mos, weight_class=weight):
        assert (npc.machine.weight_class, npc.build.priorities.mech) == (weight, 0)


@pytest.mark.parametrize(
    ("faction", "arm", "size", "unit", "seats", "rank"),
    first_quick(
        6,
        [
            ("combine", "fighter", "lance", "lance", 2, "Chu-i"),
            ("combine", "suit", "lance", "platoon", 3, "Chu-i"),
            ("combine", "vehicle", "lance", "lance", 4, "Chu-i"),
            ("davion", "fighter", "company", "squadron", 6, "Captain"),
            ("lyran", "vehicle", "lance", "platoon", 4, "First Leutnant"),
            ("smoke-jaguar", "vehicle", "star", "star", 10, "Star Commander"),
            ("combine", "fighter", "company", "company", 12, "Sho-sa"),
            ("combine", "fighter", "battalion", "wing", 36, "Chu-sa"),
            ("davion", "suit", "company", "company", 16, "Captain"),
            ("ghost-bear", "fighter", "binary", "binary", 20, "Star Captain"),
        ],
    ),
)
def test_an_arm_has_its_own_units(faction, arm, size, unit, seats, rank):
    order = rolled(faction=faction, arm=[arm], size=size)
    assert (order.size, order.strength, order.commander.rank, order.short) == (unit, seats, rank, 0)
    assert kinds(order) == [arm] * seats
    assert all(pilot.legal for pilot in order.everyone())


def test_several_arms_share_the_lances():
    assert kinds(rolled(arm=["mech", "fighter"], size="company")) == ["mech"] * 4 + ["fighter"] * 2 + ["mech"] * 4
    small = rolled(arm=["vehicle", "suit"], size="lance")
    assert [lance.name for lance in small.force.lances] == ["1st Lance", "2nd Platoon"]
    assert "Each arm has a unit of its own" in small.remarks[0]


def troopers(count, suit="Kage", seed=1, **request):
    return npcs(count, seed, mech=suit, **{"gunnery": 4, "piloting": 5, "rank": "Heishi"} | request)


def test_stored_troopers_in_one_suit_are_one_squad_with_their_leaders_skills(rules):
    (leader,) = troopers(1, "Kage Light Battle Armor [Laser]", 2, gunnery=3, piloting=4, rank="Gunsho")
    order = form_force("Shadows", [*troopers(2), leader], rules)
    assert (order.strength, order.battle_value, order.short) == (1, 166, 1)  # 126 × 1.32
    order = enlist(order, [*troopers(2, seed=3), *troopers(1, "Raiden", 4)])
    assert (order.strength, order.battle_value) == (3, 166 + 126 + 231)


def test_filling_rolls_squadmates_who_do_not_take_command(rules):
    order = fill_force(form_force("Shadows", troopers(2, rank="Hojuhei"), rules), Dice(1))
    assert ([each.mech for each in order.everyone()], order.strength, order.battle_value) == (["Kage"] * 4, 1, 126)
    assert order.short == 0
    assert roll_replacement(order, SeatIndex(0, 3), Dice(2)).mech == "Kage"


def test_the_next_trooper_leads_when_the_leader_falls(rules):
    (leader,) = troopers(1, seed=2, gunnery=3, piloting=4, rank="Gunsho")
    order = form_force("Shadows", [leader, *troopers(1)], rules)
    assert killed(order, leader).battle_value == 126


def test_a_star_of_elementals_of_format_2_is_still_five_points(rules):
    points = npcs(5, faction="nova-cat", mech="Elemental", gunnery=4, piloting=5)
    lances = [{"name": "Alpha Star", "seats": [{"pilot": each.build.id} for each in points]}]
    tables = {"name": "A", "faction": "nova-cat", "experience": "Regular", "equipment_rating": "A", "lances": lances}
    force = Force.model_validate(tables | {"format": 2, "seed": 7})
    again = Force.model_validate(force.tables())
    assert OrderOfBattle(again, {each.build.id: each for each in points}, rules).battle_value == 5 * 447


@pytest.fixture
def mixed(muster):
    """At 4/5: an Atlas of 1,897, a Shilone of 1,230, a Tokugawa of 731, and one squad of 126."""
    designs = ["AS7-D", "Shilone", "Tokugawa Heavy Tank TKG-150", "Kage", "Kage"]
    names = ["Mia Mek", "Ace Aoki", "Tom Tank", "Kei Kage", "Ren Shade"]
    for seed, (name, design) in enumerate(zip(names, designs, strict=True)):
        muster(
            "npc", "--name", name, "--mech", design, "--gunnery", 4, "--piloting", 5, "--rank", "Gunjin", "--seed", seed
        )
    return muster("force", "--name", "Mixed", *(word for name in names for word in ("--pilot", name)), "--json").json


@pytest.mark.parametrize(
    "enemy", [["davion"], ["smoke-jaguar", "--arm", "suit"], ["pirate", "--arm", "vehicle", "--arm", "fighter"]]
)
def test_a_mixed_party_gets_a_fair_fight(muster, mixed, enemy):
    assert mixed["battle_value"] == 3984
    assert [each["machine_kind"] for each in mixed["lances"][0]["pilots"]] == [
        "mech",
        "fighter",
        "vehicle",
        "suit",
        "suit",
    ]
    fight = muster("scenario", "--defender", "mixed", "--balance", 100, "--seed", 1, "--json", "--enemy", *enemy).json
    assert fight["attacker"]["battle_value"] == pytest.approx(3984, rel=0.05)


def test_a_mixed_party_goes_to_megamek_and_back(muster, mixed):
    root = ElementTree.fromstring(muster("export", "--force", "mixed", "--format", "mul", "-o", "-").out)
    assert [(each.get("chassis"), each.get("model"), each.get("type"), each[0].get("size")) for each in root] == [
        ("Atlas", "AS7-D", "Biped", None),
        ("Shilone", "SL-17", "Aerodyne", None),
        ("Tokugawa Heavy Tank", "TKG-150", "Wheeled", "4"),
        ("Kage Light Battle Armor", "[Laser](Sqd4)", "Jump", "4"),
    ]
    assert "edge_when_aero_ko" in root[1][0].get("edge")
    root[1][0].set("hits", "2")
    ElementTree.ElementTree(root).write("after.mul")
    assert "Not taken" not in muster("import", "after.mul", "--on-conflict", "merge").err
    assert len(stored()) == 5
    assert muster("show", "ace aoki", "--json").json["wounds"]["lethal"] > 0
    assert muster("show", "kei kage", "--json").json["mech"] == "Kage"


def test_a_list_of_every_kind_comes_in_and_goes_out_as_it_was(muster):
    units = [
        ("Elemental Battle Armor", "[Laser](Sqd5)", "Jump"),
        ("Elemental Battle Armor", "[Laser](Sqd5)", "Jump"),
        ("Tomahawk", "'C'", "Aerodyne"),
        ("Tomahawk", "C", "Biped"),
        ("Warrior Attack Helicopter", "H-7", "VTOL"),
        ("Gnat Gunship", "Z", "VTOL"),
        ("Ogre Battle Armor", "(Sqd6)", "Leg"),
    ]
    entity = '<entity chassis="{}" model="{}" type="{}"><pilot name="P{}" gunnery="4" piloting="5"/></entity>'
    Path("a.mul").write_text(f"<unit>{''.join(entity.format(*unit, n) for n, unit in enumerate(units))}</unit>")
    assert "To add a design" in muster("import", "a.mul").err
    (force,) = muster("list", "--forces", "--json").json
    pilots = [pilot for lance in force["lances"] for pilot in lance["pilots"]]
    assert [each["machine_kind"] for each in pilots] == ["suit", "suit", "fighter", "mech", "vehicle", None, None]
    assert [each["battle_value"] for each in pilots[:2]] == [447, 447]
    assert {(each["gunnery"], each["piloting"]) for each in pilots} == {(4, 5)}
    assert pilots[5]["skills"]["Piloting/VTOL"]["target"] == 5
    root = ElementTree.fromstring(muster("export", "--force", force["id"], "--format", "mul", "-o", "-").out)
    assert [(each.get("chassis"), each.get("model"), each.get("type")) for each in root] == units


def test_a_design_that_an_older_release_kept_by_name_gains_its_figures(rules):
    (pilot,) = npcs(1, gunnery=4, piloting=5)
    entry = {"kind": "mech", "design": "Fafnir FNR-5", "chassis": "Fafnir", "model": "FNR-5"}
    build = pilot.build.model_validate(pilot.build.tables() | {"log": [*pilot.build.tables()["log"], entry]})
    machine = evaluate(build, rules).machine
    assert (machine.name, machine.tons) == ("Fafnir FNR-5", 100)


def killed(order, pilot):
    tables = pilot.build.tables()
    dead = evaluate(read_build(tables | {"log": [*tables["log"], {"kind": "status", "status": "killed"}]}), order.rules)
    return OrderOfBattle(order.force, {**order.pilots, pilot.build.id: dead}, order.rules)


def test_a_death_leaves_two_squads_as_they_were_and_the_seat_is_rolled_again_in_the_same_suit(rules):
    first, (second,) = troopers(4), troopers(1, seed=2, gunnery=3, piloting=4, rank="Gunsho")
    order = killed(form_force("Shadows", [*first, second, *troopers(1, seed=3)], rules), first[1])
    assert [len(order.squads[each.build.id]) for each in (first[0], second)] == [3, 2]
    assert order.battle_value == 126 + 166
    assert roll_replacement(order, SeatIndex(0, 1), Dice(1)).mech == "Kage"
    assert fill_force(order, Dice(1)).battle_value == 126 + 166


def test_a_squad_that_is_wiped_out_can_be_filled(rules):
    (only,) = troopers(1)
    assert fill_force(killed(form_force("Gone", [only], rules), only), Dice(1)).strength == 1


@pytest.mark.parametrize("request_", [{}, {"faction": "nova-cat"}, {"school": "galedon"}])
def test_a_fresh_vtol_crew_can_fly(request_):
    assert all(npc.level("Piloting/VTOL") for npc in npcs(10, mech="Karnov UR Gunship", **request_))


@pytest.mark.parametrize("typed", ["Scorpion", "Manticore", "Sprint"])
def test_a_tank_crews_short_name_for_their_tank_stays_as_typed_in_a_file(rules, typed):
    (npc,) = npcs(1, mech="Tokugawa Heavy Tank TKG-150", gunnery=3, piloting=4)
    again = evaluate(read_build(npc.build.tables() | {"mech": {"design": typed}}, rules), rules)
    assert (again.mech, str(pilot_skills(again))) == (typed, "3/4")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["Scorpion"], "SCP-1"),
        (["Scorpion", "--mos", "cavalry"], "Scorpion Light Tank"),
        (["Demolisher"], "Demolisher Heavy Tank"),
        (["Manticore"], "Manticore Heavy Tank"),
    ],
)
def test_npc_picks_a_model_that_suits_the_specialty_and_the_year(muster, rules, arguments, start):
    muster("date", "3025-01-01")
    name = muster("npc", "--mech", *arguments, "--json").json[0]["mech"]
    assert name.startswith(start)
    assert rules.machines[name].year <= 3025


def test_two_models_of_one_suit_are_two_squads_and_a_party_is_told_so(rules):
    party = [*troopers(1), *troopers(1, "Kage Light Battle Armor [MG]", 2)]
    order = form_force("Shadows", party, rules)
    assert "different models of the Kage" in order.remarks[0]
    assert [each.mech for each in fill_force(order, Dice(1)).everyone()] == [party[0].mech] * 4 + [party[1].mech] * 4


@pytest.mark.parametrize("typed", ["Wolf", "Karnov", "Shilome"])
def test_npc_never_takes_a_near_name(muster, typed):
    assert typed in muster("npc", "--mech", typed, status=2).err
