import re
from collections import Counter

import pytest

from muster import Dice, MusterError, evaluate
from muster.character.life.lore import Casting, lore_for
from muster.character.life.proposals import LIFE_FIELDS, propose_life, ready_to_play
from tests.character.making import legal, make

CLANS = ("smoke-jaguar", "nova-cat", "ghost-bear")
ENEMIES = (*CLANS, "davion", "lyran", "mercenary", "pirate")
OF_THE_COMBINE = re.compile(
    r"Combine|Kurita|Dragon\b|Coordinator|DCMS|ISF|yakuza|oyabun|samurai|\bryu\b|Dictum|Kensai|Sun Zhang|Warlord"
)


def clan_warrior(faction="smoke-jaguar", **changes):
    choices = {"race": "Clan MechWarrior", "package": "clan-warrior-secondary", "priorities": (2, 3, 4, 0, 1)}
    return make(faction=faction, **{"name": ""} | choices | changes)


def lives(character, count, **asked):
    casting = Casting(Dice(1))
    return [ready_to_play(character, casting, **asked) for _ in range(count)]


def centimetres(builds):
    return [int(build.height.removesuffix(" cm")) for build in builds]


def test_a_whole_life_is_proposed_and_changes_no_figure():
    before = make("sun-zhang", name="", regiment="2nd Genyosha")
    after = evaluate(ready_to_play(before, Casting(Dice(1))), before.rules)
    keys = ("name", "gender", "rank", "callsign", "age", "homeworld", "height", "weight", "hook", "story")
    assert all(getattr(after.build, key) for key in keys)
    assert (after.legal, after.levels, after.cbills) == (True, before.levels, before.cbills)


def test_what_is_already_there_stays():
    own = {"rank": "Tai-i", "age": 0, "height": "six feet", "homeworld": "Atlantis", "story": "Mine.", "gender": "none"}
    build = propose_life(legal("standard", **own), Dice(1))
    assert {key: getattr(build, key) for key in own} == own
    assert (build.name, build.weight[-2:]) == ("Test Pilot", "kg")


@pytest.mark.parametrize("field", LIFE_FIELDS)
def test_one_thing_is_rerolled_alone_and_comes_out_different(field):
    character = make("standard", name="")
    for seed in range(10):
        before = propose_life(character, Dice(seed))
        after = propose_life(evaluate(before, character.rules), Dice(seed), [field])
        changed = {key for key, value in after if value != getattr(before, key)}
        assert changed
        assert changed <= ({"height", "weight"} if field == "build" else {field})


@pytest.mark.parametrize(
    ("name", "gender"), [("Akiko Mori", "female"), ("goro", "male"), ("Makoto Abe", ""), ("Zzz", "")]
)
def test_a_typed_name_is_given_no_gender_at_random(name, gender):
    assert {build.gender for build in lives(legal("standard", name=name), 10)} == {gender}


def test_a_name_is_asked_for_by_people_and_gender(rules):
    arkab = rules.peoples["arkab"]
    for build in lives(make("standard", name="", gender="F"), 20, people="Arkab"):
        given, family = build.name.split()
        assert given in arkab.female
        assert family in arkab.family
    with pytest.raises(MusterError, match="no people 'Martian'"):
        lives(make("standard", name=""), 1, people="Martian")


def test_a_regiment_draws_on_its_own_people_and_their_worlds(rules):
    builds = lives(make("standard", name="", regiment="2nd Arkab Legion"), 100)
    assert sum(build.name.split()[1] in rules.peoples["arkab"].family for build in builds) > 65
    assert sum(build.homeworld in rules.lore["combine"].homelands["arkab"] for build in builds) > 50


def test_stature_follows_bld_and_race():
    slight, burly = (lives(make("standard", bld=bld, gender="male"), 20) for bld in (1, 6))
    assert max(centimetres(slight)) < min(centimetres(burly))
    assert max(int(build.weight[:-3]) for build in slight) < min(int(build.weight[:-3]) for build in burly)
    assert min(centimetres(lives(clan_warrior(race="Elemental", package="clan-elemental", bld=5), 20))) > 210


def test_the_schools_for_officers_give_a_commission():
    assert {build.rank for build in lives(legal("wisdom"), 10)} == {"Chu-i"}
    assert {build.rank for build in lives(legal("standard"), 30)} == {"Heishi", "Gunjin", "Go-cho"}


@pytest.mark.parametrize("faction", ["combine", *ENEMIES])
def test_there_are_names_enough_for_a_regiment(faction):
    character = clan_warrior(faction) if faction in CLANS else make("standard", name="", faction=faction)
    builds = lives(character, 108)
    assert len({build.name for build in builds}) == len({build.hook for build in builds}) == 108
    assert len({build.callsign for build in builds}) >= (45 if faction in CLANS else 108)
    assert {build.rank for build in builds} <= set(character.faction.ranks.rising)


@pytest.mark.parametrize("faction", ENEMIES)
def test_nothing_of_the_combine_leaks_into_an_enemy(rules, faction):
    combine = lore_for(rules, "combine", None)
    for role in (None, "doctor", "noble", "spy", "a role with no lore"):
        lore = lore_for(rules, faction, role)
        assert not OF_THE_COMBINE.search(lore.model_dump_json())
        assert not set(lore.homeworlds) & set(combine.homeworlds)
        assert not set(lore.callsigns) & set(combine.callsigns)
        assert "japanese" not in lore.peoples


@pytest.mark.parametrize("faction", CLANS)
def test_clanfolk_use_no_contractions(rules, faction):
    for role in (None, "technician"):
        text = lore_for(rules, faction, role).model_dump_json()
        assert not re.search(r"n't|'(ll|ve|re|d|m)\b|\b(it|he|she|that|there|who)'s", text, re.IGNORECASE)


def test_bloodnames_are_of_the_clan_and_mostly_for_officers(rules):
    def bloodnames(rank):
        names = (build.name.partition(" ")[2] for build in lives(clan_warrior("nova-cat", rank=rank), 100))
        return Counter(filter(None, names))

    assert bloodnames("Warrior").total() < 8 < bloodnames("Star Commander").total() < 40
    colonels = bloodnames("Star Colonel")
    assert colonels.total() == 100
    assert {"Rosse", "Lossey"} <= set(colonels)
    assert "Osis" not in colonels


def test_a_bondsman_keeps_a_clan_name_and_homeworld():
    for build in lives(clan_warrior("combine"), 10):
        assert (" " in build.name, build.homeworld) == (False, "Strana Mechty")


def test_a_faction_from_house_rules_brings_its_own_lore_and_kit():
    mechs = {"Light": {"LCT-1V": 1}, "Medium": {"CN9-A": 1}, "Heavy": {"DRG-1N": 1}, "Assault": {"AS7-D": 1}}
    house = {
        "factions": {
            "marik": {"name": "Marik", "schools": ["standard"], "mechs": mechs, "ranks": {"enlisted": ["Private"]}}
        },
        "peoples": {"greek": {"female": ["Eleni"], "male": ["Nikos"], "family": ["Pappas"]}},
        "lore": {"marik": {"peoples": {"greek": 1}, "homeworlds": ["Atreus"], "hooks": ["Hates Parliament."]}},
        "kits": {"League sidearm": {"to": {"factions": ["marik"]}, "slot": "sidearm", "weapons": ["Mydron Pistol"]}},
    }
    [build] = lives(make("standard", name="", gender="male", faction="marik", house=house), 1)
    assert (build.rank, build.name, build.homeworld) == ("Private", "Nikos Pappas", "Atreus")
    assert build.hook.endswith(" Hates Parliament.")
    assert "Atreus" in build.story
    assert not OF_THE_COMBINE.search(build.story + build.hook)
    assert "Mydron Pistol" in build.kit.issued
