"""People who are no pilots."""

from pathlib import Path

import pytest

from muster import Wishes, load_rules
from muster.character.engine.loadout import weapons_of
from tests.forces.people import EXPERIENCES, finished, npcs, read_back

ROLES = list(load_rules().roles)
CHIEF_SKILLS = {
    "technician": "Technician/BattleMech",
    "doctor": "Medtech",
    "isf-agent": "Interrogation",
    "yakuza": "Streetwise",
    "noble": "Protocol",
    "merchant": "Negotiation",
    "guard": "Small Arms",
    "thug": "Unarmed Combat",
}


def test_there_are_at_least_twelve_with_the_skills_of_their_trades(rules):
    assert len(ROLES) >= 12
    assert {role: rules.roles[role].skills[0] for role in CHIEF_SKILLS} == CHIEF_SKILLS


@pytest.mark.parametrize("role", ROLES)
def test_each_is_legal_has_no_mech_and_improves_with_experience(rules, role):
    chief, worst_so_far = rules.roles[role].skills[0], 99
    for experience in EXPERIENCES:
        people = npcs(3, role=role, experience=experience)
        for npc in map(read_back, people):
            assert npc.problems == []
            assert (npc.mech, npc.weight_class, npc.build.training.package) == (None, None, None)
            assert all(map(npc.level, rules.roles[role].skills))
            assert all([npc.level(chief) >= 2, npc.build.kit.issued, npc.build.hook, npc.build.story])
            assert npc.target(chief) < worst_so_far
        worst_so_far = min(npc.target(chief) for npc in people)


def test_a_noble_has_a_title_and_a_yakuza_contacts():
    assert all(npc.has("Title") for npc in [*npcs(8, role="noble"), *finished(8, Wishes(role="noble"))])
    assert all("(yakuza)" in str(npc.advantages[0]) for npc in npcs(8, role="yakuza"))


@pytest.mark.parametrize("role", ROLES)
def test_a_player_can_start_from_one(rules, role):
    for character in [*finished(1, Wishes(role=role)), *finished(1, role=role)]:
        assert (character.legal, character.build.role, character.mech) == (True, role, None)
        assert character.level(rules.roles[role].skills[0]) == max(character.levels.values())


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("--role isf-agent --faction davion", "spy"),
        ("--role noble --faction smoke-jaguar", "not found in Clan Smoke Jaguar"),
        ("--role guard --regiment 2nd-galedon", "only graduates of Galedon"),
        ("--role doctor --weight heavy --gunnery 3", "weight and Gunnery"),
    ],
)
def test_what_does_not_go_with_a_role_is_refused(muster, request_, reason):
    assert reason in muster("npc", *request_.split(), status=1).err


def test_house_rules_add_one_and_ban_another(muster):
    Path("house.toml").write_text(
        '[roles.rancher]\nname = "Rancher"\nskills = ["Riding", "Tracking"]\nadvantages = ["Land Grant"]\n'
        "[roles.thug]\ndisabled = true\n"
    )
    npc = muster("--rules", "house.toml", "npc", "--role", "rancher", "--experience", "elite", "--json").json[0]
    assert (npc["legal"], npc["role"], npc["skills"]["Riding"]["target"]) == (True, "rancher", 2)
    assert "ban" in muster("--rules", "house.toml", "npc", "--role", "thug", status=1).err


def test_one_seed_gives_each_role_a_different_person():
    assert len({npcs(1, seed=3, role=role)[0].build.name for role in ROLES}) == len(ROLES)


@pytest.mark.parametrize("role", ["noble", "yakuza", "guard", "thug", "isf-agent", "spy"])
def test_those_who_go_armed_can_use_their_weapons(role):
    armed = [(each, weapon) for each in npcs(5, role=role, experience="Green") for weapon in weapons_of(each)]
    assert armed
    assert [weapon.name for character, weapon in armed if not character.level(weapon.skill)] == []
