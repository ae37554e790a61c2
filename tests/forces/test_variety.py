"""People differ, and serve where it makes sense."""

import pytest

from muster import Dice, Wishes, complete, evaluate, load_rules, read_build
from muster.character.engine.figures import pilot_skills
from muster.character.solver.tastes import experience_in
from tests.forces.people import GUNNERY, PILOTING, commonest, finished, npcs

GRAND = ("Otomo", "Izanagi", "Genyosha", "Sword of Light")


@pytest.fixture(scope="module")
def crowds():
    return {"veterans": npcs(200, experience="Veteran"), "default": npcs(200), "players": finished(200)}


@pytest.mark.parametrize("crowd", ["veterans", "default", "players"])
@pytest.mark.slow
def test_few_share_one_set_of_skills_or_one_bld_or_cha(crowds, crowd):
    people = crowds[crowd]
    assert commonest(frozenset(each.levels) for each in people) <= 20
    assert commonest(each.attributes["bld"] for each in people) <= 80
    assert commonest(each.attributes["cha"] for each in people) <= 80


@pytest.mark.slow
def test_by_default_npcs_are_no_better_than_regulars(crowds):
    # The table gives a Regular 3/4 on two rolls of 5 or 6, one time in nine, and nothing better.
    targets = [(npc.target(GUNNERY), npc.target(PILOTING)) for npc in crowds["default"]]
    assert all(gunnery >= 3 and piloting >= 4 for gunnery, piloting in targets)
    assert targets.count((3, 4)) <= 200 / 9


@pytest.mark.parametrize("crowd", ["veterans", "default"])
def test_every_npc_is_ready_to_play(crowds, crowd):
    for npc in crowds[crowd]:
        build = npc.build
        assert npc.legal
        assert all([build.kit.issued, npc.rank, build.age, build.homeworld, build.height, build.hook, build.story])


@pytest.mark.parametrize("crowd", ["default", "players"])
def test_no_raw_graduate_is_posted_to_a_famous_regiment_unasked(crowds, crowd):
    regiments = {each.posting.regiment for each in crowds[crowd]}
    assert len(regiments) > 30
    assert not [name for name in regiments if any(word in name for word in (*GRAND, "Ryuken", "Cadres"))]


def test_veterans_may_be(crowds):
    assert any(word in npc.posting.regiment for npc in crowds["veterans"] for word in GRAND)


def test_no_noble_serves_among_the_ghosts(crowds):
    everyone = [*crowds["veterans"], *crowds["default"], *crowds["players"], *finished(30, Wishes(school="pagoda"))]
    ghosts = [each for each in everyone if "Ghost" in each.posting.regiment]
    assert len(ghosts) > 30
    assert not [each for each in ghosts if each.has("Title") or each.course.school_id in ("pagoda", "sun-zhang")]


def test_many_ghosts_have_streetwise_and_few_others(crowds):
    ghosts = [*npcs(20, regiment="1st Ghost"), *finished(20, Wishes(regiment="7th Ghost"))]
    assert sum(each.level("Streetwise") > 0 for each in ghosts) >= 20
    regulars = [npc for npc in crowds["veterans"] if "Regulars" in npc.posting.regiment]
    assert sum(npc.level("Streetwise") > 0 for npc in regulars) <= len(regulars) / 5


@pytest.mark.parametrize(
    ("regiment", "rolled", "expected"),
    [
        *((name, "Green", "Veteran") for name in ("Otomo", "Izanagi Warriors", "1st Genyosha", "2nd Genyosha")),
        *((f"{number} Sword of Light", "Regular", "Veteran") for number in ("1st", "2nd", "7th")),
        ("8th Sword of Light", "Green", "Regular"),
        ("5th Sword of Light", "Green", "Green"),
        *((f"Ryuken-{number}", "Green", "Regular") for number in ("ni", "san", "yon", "go", "roku")),
        ("Otomo", "Elite", "Elite"),
        ("Sun Zhang Academy Cadres", "Elite", "Green"),
        (None, "Green", "Green"),
    ],
)
def test_a_regiments_fame_bounds_a_rolled_experience(rules, regiment, rolled, expected):
    assert experience_in(regiment, rolled, rules) == expected


def test_one_of_the_otomo_is_a_veteran_unless_told_otherwise(tmp_path):
    assert all(npc.months >= 55 and npc.target(PILOTING) <= 5 for npc in npcs(10, regiment="Otomo"))
    assert all(npc.months < 30 for npc in npcs(5, regiment="Otomo", experience="Green"))
    (tmp_path / "house.toml").write_text('[regiments.Otomo]\nleast_experience = "Green"\n')
    assert not npcs(1, rules=load_rules(tmp_path / "house.toml"), regiment="Otomo")[0].months


def test_having_no_school_is_a_choice(rules):
    start = read_build({"name": "A", "training": {"no_school": True}}, rules)
    character = evaluate(complete(start, rules, Wishes(school="sun-zhang"), Dice(1)), rules)
    assert (character.legal, character.course) == (True, None)
    assert character.mech


@pytest.mark.parametrize("name", [None, *(name for name, each in load_rules().concepts.items() if not each.role)])
def test_a_players_pilot_starts_at_4_5_or_better(rules, name):
    wishes = Wishes.from_concept(rules.concepts[name]) if name else Wishes(mos="battlemech-pilot")
    for character in finished(8, wishes):
        pilot = pilot_skills(character)
        assert pilot.gunnery <= 4
        assert pilot.piloting <= 5
        assert character.attributes["ref"] + character.attributes["itn"] >= 10
