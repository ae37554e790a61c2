"""Warriors of every faction."""

import json
import re
from collections import Counter

import pytest

from muster import Wishes, load_rules
from muster.character.engine.figures import pilot_skills
from tests.forces.odds import assert_falls_as
from tests.forces.people import EXPERIENCES, finished, npcs, read_back

CLANS = ["smoke-jaguar", "nova-cat", "ghost-bear"]
ENEMIES = [*CLANS, "davion", "lyran", "mercenary", "pirate"]
OF_THE_COMBINE = re.compile(r"DCMS|yakuza|Kensai|Draconis Combine|Haiku|Bonsai|Tea Ceremony|Kage|Raiden|Kanazuchi")


def assert_nothing_leaks(character):
    build, rules = character.build, character.rules
    assert (character.posting.regiment, character.kensai_kami) == (None, False)
    assert {application.school for application in build.training.applications} <= {"standard"}
    assert character.rank not in rules.ranks.rising
    assert not OF_THE_COMBINE.search(
        json.dumps([list(character.levels), build.tables().get("advantages"), character.mech])
    )


@pytest.mark.parametrize("faction", ENEMIES)
def test_every_experience_is_legal_and_of_the_faction(faction):
    for experience in (None, *EXPERIENCES):
        for npc in map(read_back, npcs(5, faction=faction, experience=experience)):
            assert (npc.problems, npc.build.faction) == ([], faction)
            assert npc.build.race == ("Clan MechWarrior" if faction in CLANS else "Human")
            assert npc.rank in npc.faction.ranks.enlisted
            assert npc.rules.machines[npc.mech].weight_class == npc.weight_class
            assert_nothing_leaks(npc)


@pytest.mark.parametrize("faction", ENEMIES)
def test_complete_keeps_the_faction(faction):
    for character in [*finished(6, Wishes(faction="combine"), faction=faction), *finished(2, Wishes(faction=faction))]:
        assert (character.legal, character.build.faction) == (True, faction)
        assert character.mech in character.rules.machines
        assert_nothing_leaks(character)


@pytest.mark.parametrize("name", [name for name, each in load_rules().concepts.items() if each.faction])
def test_a_concept_gives_what_it_promises(rules, name):
    concept = rules.concepts[name]
    for character in finished(3, Wishes.from_concept(concept)):
        assert (character.build.faction, character.build.race) == (concept.faction, concept.race or "Human")
        assert concept.package in (None, character.build.training.package)
        assert concept.weight_class in (None, character.weight_class)
        assert all(character.has(wanted.partition(":")[0]) for wanted in concept.advantages)
        assert pilot_skills(character).gunnery <= 7
        assert character.mech


def test_every_faction_has_concepts(rules):
    assert {concept.faction for concept in rules.concepts.values()} == {None, *ENEMIES}


@pytest.mark.parametrize(
    ("request_", "shares"),
    [
        (
            {"faction": "ghost-bear", "weight_class": "Medium"},
            "Black Hawk A 1, Ryoken Prime 2, Fenris Prime 3, Dragonfly A 4, Black Hawk Prime 5, Dragonfly Prime 6,"
            " Dragonfly B 5, Ryoken C 4, Dragonfly D 3, Dragonfly C 2, Hunchback IIC 1",
        ),
        (
            {"faction": "davion", "weight_class": "Heavy"},
            "FLC-8R Falconer 6, MDG-1A Rakshasa 5, AXM-1N Axman 3, BNDR-01A Bandersnatch 4, CES-3R Caesar 5,"
            " JM6-DD JagerMech 10, CTF-3D Cataphract 2, PTR-4D Penetrator 1",
        ),
        (
            {"faction": "mercenary", "weight_class": "Light", "rating": "F"},
            "OTT-7J Ostscout 1, FS9-H Firestarter 3, LCT-1E Locust 3, WSP-1A Wasp 6, LCT-1V Locust 5,"
            " UM-R60 UrbanMech 9, STG-3R Stinger 5, LCT-1S Locust 4",
        ),
    ],
)
@pytest.mark.slow
def test_mechs_and_skills_fall_as_the_tables_say(request_, shares):
    pilots = npcs(250, experience="Regular", **request_)
    odds = {design: int(share) for design, _, share in (each.rpartition(" ") for each in shares.split(", "))}
    assert_falls_as([pilot.mech for pilot in pilots], odds)
    # The Regular column, in rows 1 to 6; for a Clan, rows 3 to 8.
    is_clan = request_["faction"] in CLANS
    gunnery = [4, 4, 3, 3, 2, 2] if is_clan else [4, 4, 4, 4, 3, 3]
    piloting = [5, 5, 4, 4, 3, 3] if is_clan else [6, 6, 5, 5, 4, 4]
    assert_falls_as([pilot_skills(pilot).gunnery for pilot in pilots], Counter(gunnery))
    assert_falls_as([pilot_skills(pilot).piloting for pilot in pilots], Counter(piloting))


def test_a_clan_mech_that_priorities_cannot_yield_is_a_log_entry():
    for npc in npcs(3, faction="nova-cat", weight_class="Medium"):
        assert npc.build.training.package.startswith("clan-warrior")
        assert [entry.design for entry in npc.build.log] == [npc.mech]


@pytest.mark.parametrize("experience", EXPERIENCES)
def test_elementals_are_huge_and_wear_their_own_armour(experience):
    elementals = npcs(8, faction="smoke-jaguar", race="Elemental", experience=experience)
    assert any(npc.attributes["bld"] >= 7 for npc in elementals)
    for npc in elementals:
        assert (npc.legal, npc.build.training.package, npc.machine.troopers) == (True, "clan-elemental", 5)
        assert npc.attributes["bld"] >= 6


def test_most_pirates_had_no_school_and_every_davion_had():
    assert 20 < sum(npc.course is None for npc in npcs(40, faction="pirate")) < 40
    assert all(npc.course for npc in npcs(20, faction="davion"))


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("--faction davion --school szma", "closed to those who serve"),
        ("--faction lyran --regiment otomo", "do not serve"),
        ("--faction pirate --race elemental", "of the race Human"),
        ("--faction nova-cat --mos infantry", "Choose from battlemech-pilot"),
    ],
)
def test_what_a_faction_lacks_is_refused(muster, request_, reason):
    assert reason in muster("npc", *request_.split(), status=1).err


def test_a_faction_of_house_rules_needs_only_a_name_and_mechs(tmp_path):
    designs = {"Light": "LCT-1V Locust", "Medium": "CN9-A Centurion", "Heavy": "ON1-K Orion", "Assault": "AS7-D Atlas"}
    table = "".join(f'mechs.{weight} = {{ "{design}" = 1 }}\n' for weight, design in designs.items())
    (tmp_path / "house.toml").write_text(f'[factions.marik]\nname = "House Marik"\n{table}')
    for npc in npcs(6, rules=load_rules(tmp_path / "house.toml"), faction="marik", experience="Veteran"):
        assert (npc.legal, npc.course, npc.mech) == (True, None, designs[npc.weight_class])


def test_an_elemental_may_buy_the_cha_that_the_race_takes_a_point_from():
    # 6 as bought, less 1, is the race's highest: no Exceptional Attribute is called for.
    character = finished(1, faction="nova-cat", race="Elemental", attributes={"cha": 6})[0]
    assert (character.legal, character.attributes["cha"]) == (True, 5)
