"""From any concept to any other, with either answer, the character is the last asked for, or Muster says why not."""

import random

import pytest

from muster import Dice, Wishes, load_rules
from muster.character.choices.failures import RollStands
from muster.character.drafting.draft import Draft
from muster.character.drafting.drafter import Drafter
from muster.character.model.build import Build
from tests.character.drafting.playing import next_to_the_end
from tests.support import first_quick

RULES = load_rules()
CONCEPTS = {
    "Any MechWarrior": Wishes(),
    **{name: Wishes.from_concept(concept) for name, concept in RULES.concepts.items()},
    "Doctor": Wishes(role="doctor"),
    "A Davion spy": Wishes(faction="davion", role="spy"),
    "A Smoke Jaguar": Wishes(faction="smoke-jaguar"),
    "A tank crew": Wishes(school="standard", mos="cavalry"),
}
NOT_MECHWARRIORS = {
    "A Kage trooper": "Gunnery/Battlesuit",
    "A fighter ace": "Gunnery/Aerospace",
    "A 'Mech technician": "Technician/BattleMech",
    "A Smoke Jaguar Elemental": "Gunnery/Battlesuit",
    "A Ghost Bear Elemental": "Gunnery/Battlesuit",
    "Doctor": "Medtech",
    "A Davion spy": "Stealth",
    "A tank crew": "Gunnery/Conventional",
}


def part_way(concept, chance, dice):
    """A player who took the concept and went on for a step, past the school, or to the end."""
    drafter = Drafter(Draft(build=Build(name="Hana Ito"), seed=chance.randrange(10**6)), RULES)
    drafter.choose_concept(concept, CONCEPTS[concept])
    for step in chance.choice([["priorities"], ["priorities", "attributes", "school"], []]):
        drafter.visit(step)
        drafter.go_on(dice)
    if drafter.draft.step == "identity":
        drafter.finish(dice)
    drafter.visit("identity")
    return drafter


def assert_is(concept, drafter):
    character, wishes = drafter.character, CONCEPTS[concept]
    build, applications = character.build, character.build.training.applications
    has_failed_a_roll = character.entrance_failed or len(applications) > 1
    # The next school may charge a fee that the advantages which were kept leave no room for.
    assert drafter.is_ready or (has_failed_a_roll and drafter.fixes(drafter.marks[0].step))
    assert build.name == "Hana Ito" and build.kit.issued
    assert (build.faction, build.role) == (wishes.faction or "combine", wishes.role)
    assert build.race == (wishes.race or ("Clan MechWarrior" if build.faction == "smoke-jaguar" else "Human"))
    assert wishes.school in (None, *(each.school for each in applications))
    if drafter.shortfalls:
        assert has_failed_a_roll and drafter.shortfalls[-1].endswith("failed, and the dice stand.")
        return
    assert character.level(NOT_MECHWARRIORS.get(concept, "Gunnery/BattleMech"))
    assert bool(character.weight_class) == (concept not in NOT_MECHWARRIORS)
    assert not (wishes.no_school and applications)
    assert not wishes.school or (applications[-1].school, character.admission) == (wishes.school, "admitted")
    assert wishes.regiment in (None, build.service.regiment) and wishes.design in (None, character.mech)
    assert wishes.weight_class in (None, character.weight_class)
    assert all(character.has(advantage.partition(":")[0]) for advantage in wishes.advantages)


def change_concept(first, second, from_scratch):
    chance = random.Random(f"{first} {second} {from_scratch}")
    dice = Dice(chance.randrange(10**6))
    drafter = part_way(first, chance, dice)
    try:
        drafter.choose_concept(second, CONCEPTS[second], from_scratch=from_scratch)
    except RollStands as refusal:
        assert "turned you down" in refusal.cause or "washed out" in refusal.cause
        drafter.choose_concept(second, CONCEPTS[second], from_scratch=from_scratch, permit=True)
    if chance.random() < 0.5:
        drafter.finish(dice)
    else:
        next_to_the_end(drafter, dice)
    return drafter


@pytest.mark.parametrize("from_scratch", [False, True])
@pytest.mark.parametrize("first", first_quick(1, list(CONCEPTS)))
def test_the_finished_character_is_the_one_last_asked_for(first, from_scratch):
    for second in CONCEPTS:
        assert_is(second, change_concept(first, second, from_scratch))
