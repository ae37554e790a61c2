"""Fair fights, and scenarios that are stored."""

from dataclasses import replace

import pytest

from muster import Dice, MusterError
from muster.character.model import log
from muster.forces.filling import fill_force, roll_replacement
from muster.forces.force import SeatIndex
from muster.forces.objectives import victory_for
from muster.forces.party import form_force, seated
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import StoredScenario
from muster.forces.staging import roll_scenario
from tests.forces.battles import after, player, rolled, with_pilots, with_status

ATLAS = 1897
FACTIONS = ["combine", "smoke-jaguar", "nova-cat", "ghost-bear", "davion", "lyran", "mercenary", "pirate"]


@pytest.fixture
def us(rules):
    return form_force("Us", [player(name, "AS7-D Atlas") for name in "ABC"], rules)


def staged(rules, seed=1, forces=None, **request):
    return roll_scenario(ScenarioRequest(**forces or {}, **request), rules, Dice(seed))


@pytest.mark.parametrize("enemy", FACTIONS)
@pytest.mark.parametrize("balance", [40, 100, 250])
def test_the_enemy_is_within_a_twentieth_of_the_share(rules, us, enemy, balance):
    scenario = staged(rules, balance, defender=us, enemy=enemy, balance=balance)
    assert scenario.attacker.battle_value == pytest.approx(3 * ATLAS * balance / 100, rel=0.05)
    assert {(pilot.build.faction, pilot.legal) for pilot in scenario.attacker.everyone()} == {(enemy, True)}
    assert scenario.players_side == "Defender"


@pytest.mark.parametrize(("kind", "share"), [(None, 1), ("Hold the Line", 0.5), ("The Chase", 2)])
def test_without_a_balance_the_share_is_the_types_own(rules, us, kind, share):
    scenario = staged(rules, attacker=us, enemy="davion", type=kind)
    assert scenario.defender.battle_value == pytest.approx(3 * ATLAS * share, rel=0.05)
    assert scenario.players_side == "Attacker"


def test_with_both_sides_rolled_the_attacker_is_the_enemy(rules):
    scenario = staged(rules, forces={"size": "company", "regiment": "Otomo"}, enemy="nova-cat", balance=120)
    assert (scenario.defender.force.regiment, len(scenario.defender.everyone())) == ("Otomo", 12)
    assert (scenario.attacker.force.faction, scenario.attacker.force.regiment) == ("nova-cat", None)
    assert scenario.attacker.battle_value == pytest.approx(1.2 * scenario.defender.battle_value, rel=0.05)


def test_a_named_weight_and_experience_are_kept_in_a_balanced_force(rules, us):
    forces = {"weight_class": "Light", "experience": "Green"}
    enemy = staged(rules, forces=forces, defender=us, enemy="pirate").attacker
    assert {lance.weight_class for lance in enemy.force.lances} == {"Light"}
    assert (enemy.experience, enemy.battle_value) == ("Green", pytest.approx(3 * ATLAS, rel=0.05))


def test_a_share_that_nothing_meets_is_refused_with_the_nearest(rules, us):
    with pytest.raises(MusterError, match=r"Battle Value of 114\. The nearest was [\d,]+, with 1 Green pilot"):
        staged(rules, defender=us, enemy="smoke-jaguar", balance=2)


def test_those_with_no_battle_value_are_named(rules, us):
    dispossessed = [after(pilot, log.LoseMech(kind="mech-lost")) for pilot in us.everyone()]
    scenario = staged(rules, defender=with_pilots(us, dispossessed[2]), enemy="lyran")
    assert scenario.remarks[-1].endswith("no machine to field: C.")
    with pytest.raises(MusterError, match="nothing to match"):
        staged(rules, defender=with_pilots(us, *dispossessed), enemy="lyran")


@pytest.mark.parametrize("status", ["killed", "captured", "retired"])
def test_the_fallen_fight_no_more(rules, us, status):
    fallen = [with_status(pilot, status) for pilot in us.everyone()]
    scenario = staged(rules, defender=with_pilots(us, fallen[0]), type="Stand-up Fight")
    assert [pilot.build.name for pilot in scenario.defender.everyone()] == ["B", "C"]
    assert len(scenario.attacker.everyone()) == 2
    with pytest.raises(MusterError, match="nobody left to fight"):
        staged(rules, defender=with_pilots(us, *fallen))


def test_the_inner_sphere_brings_two_for_each_of_a_clans(rules):
    scenario = staged(rules, attacker=rolled(faction="ghost-bear"), type="Stand-up Fight")
    assert (len(scenario.defender.everyone()), scenario.remarks) == (10, [])


def test_a_stored_scenario_opens_as_it_was_rolled(rules, us):
    scenario = staged(rules, attacker=us, night=True, enemy="davion")
    again = StoredScenario.model_validate(scenario.record().tables()).opened([us, scenario.defender], [], [], rules)
    assert again.record() == scenario.record()
    assert (again.id, again.night, again.mapsheets) == (scenario.id, True, scenario.mapsheets)


def test_the_players_own_reckoning_tells_nothing_of_the_enemy(rules):
    ours = rolled(regiment="8th Alshain Avengers")
    against = [staged(rules, defender=ours, enemy=enemy, terrain="Hill") for enemy in ("nova-cat", "davion")]
    assert [scenario.initiative("Defender").bonus for scenario in against] == [2, 0]
    assert [str(scenario.initiative("Defender", secret=True)) for scenario in against] == ["+0*", "+0*"]


def test_between_two_forces_of_npcs_the_players_side_is_not_guessed(rules):
    scenario = staged(rules, attacker=rolled(size="lance"), defender=rolled(size="star", faction="smoke-jaguar"))
    assert scenario.players_side is None


@pytest.mark.parametrize("balance", [100, 200])
def test_a_stored_villain_leads_and_the_rest_is_rolled_to_the_balance(rules, us, balance):
    villain = player("Villain", "AS7-D Atlas")
    enemy = staged(rules, defender=us, lead=villain, enemy="pirate", balance=balance).attacker
    assert (enemy.commander, enemy.everyone().count(villain)) == (villain, 1)
    assert enemy.battle_value == pytest.approx(3 * ATLAS * balance / 100, rel=0.05)


def test_a_leader_who_is_the_whole_balance_comes_alone_and_one_who_is_over_it_is_refused(rules, us):
    villain = player("Villain", "AS7-D Atlas")
    assert staged(rules, defender=us, lead=villain, balance=33).attacker.everyone() == [villain]
    # A quarter of three Atlases is 1,423.
    with pytest.raises(MusterError, match="over the balance, by 474"):
        staged(rules, defender=us, lead=villain, balance=25)


def test_a_leader_must_be_free_active_and_mounted(rules, us):
    villain = player("Villain")
    unfit = {
        "cannot lead its enemy": us.everyone()[0],
        "killed": with_status(villain, "killed"),
        "no machine": after(villain, log.LoseMech(kind="mech-lost")),
    }
    for reason, lead in unfit.items():
        with pytest.raises(MusterError, match=reason):
            staged(rules, defender=us, lead=lead)


def test_a_night_on_foot_has_no_use_for_a_force(rules, us):
    assert staged(rules, on_foot=True, title="Tea").sides == {}
    with pytest.raises(MusterError, match="--defender has nothing to apply to"):
        staged(rules, on_foot=True, defender=us)


def test_as_the_dice_fall_a_clan_brings_half_the_numbers_at_any_value(rules):
    scenario = staged(rules, defender=rolled(size="lance"), enemy="smoke-jaguar", unbalanced=True, type="Extraction")
    assert (scenario.attacker.strength, scenario.attacker.force.balanced_to, scenario.remarks) == (2, None, [])


@pytest.mark.parametrize(("attackers", "kills"), [(2, "1 unit"), (5, "3 units"), (8, "4 units"), (12, "4 units")])
def test_a_lance_holds_the_line_by_destroying_its_number_or_half_the_attackers(rules, attackers, kills):
    sides = {"Attacker": rolled(2, pilots=attackers), "Defender": rolled(size="lance")}
    assert f"at least {kills}." in victory_for(rules.scenarios["Hold the Line"], sides)[1]


def test_objectives_fit_the_arm(rules):
    sides = {"Attacker": rolled(size="lance", arm=("vehicle",)), "Defender": rolled(size="lance")}
    assert "crippled (unable to move)" in victory_for(rules.scenarios["Breakthrough"], sides)[0]
    fighters = rolled(size="lance", arm=("fighter",))
    assert "Extraction" not in {
        staged(rules, seed, attacker=fighters, defender=sides["Defender"]).type for seed in range(30)
    }
    assert "only fighters" in staged(rules, attacker=fighters, type="Extraction").remarks[-1]


@pytest.mark.parametrize("seed", range(3))
def test_a_balanced_enemy_is_filled_to_its_own_numbers_and_value(rules, us, seed):
    enemy = staged(rules, seed, defender=us, enemy="smoke-jaguar", balance=100).attacker
    first, *others = enemy.everyone()
    assert (enemy.short, enemy.strength < 5) == (0, True)
    rerolled = seated(enemy, SeatIndex(0, 0), roll_replacement(enemy, SeatIndex(0, 0), Dice(seed)))
    emptied, bereaved = replace(enemy, pilots={}), with_pilots(enemy, with_status(first, "killed"))
    for order in (rerolled, fill_force(emptied, Dice(seed)), fill_force(bereaved, Dice(seed))):
        assert (order.strength, order.battle_value) == (1 + len(others), pytest.approx(3 * ATLAS, rel=0.05))
