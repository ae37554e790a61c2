"""Fair fights, and scenarios that are stored."""

import pytest

from muster import Dice, MusterError
from muster.character.model import log
from muster.forces.party import form_force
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
