"""Each figure is worked out from the regiment's entry in the Field Manual."""

import pytest

from muster.forces.initiative import Battle, initiative, initiative_in
from tests.forces.battles import rolled
from tests.support import first_quick


def side(regiment=None, pilots=4, experience="Veteran", **request):
    return rolled(regiment=regiment, pilots=pilots, experience=experience, **request)


def met(own, enemy=None, terrain="Hill", scenario="Extraction", defending=False, night=False):
    return initiative_in(Battle(own, terrain, night, scenario, defending, enemy or side()))


@pytest.mark.parametrize(
    ("regiment", "battle", "bonus"),
    [
        ("2nd An Ting Legion", {"scenario": "Stand-up Fight"}, -1),
        ("2nd An Ting Legion", {}, 0),
        ("2nd Genyosha", {"terrain": "Flatlands", "defending": True}, 1),
        ("2nd Genyosha", {"terrain": "Urban", "defending": True}, 2),
        ("2nd Genyosha", {"terrain": "Flatlands"}, 0),
        ("8th Dieron Regulars", {"night": True}, 1),
        ("8th Alshain Avengers", {}, 0),
    ],
)
def test_the_scenario_settles_its_type_side_and_time(regiment, battle, bonus):
    modifier = met(side(regiment), **battle)
    assert (modifier.bonus, modifier.besides) == (bonus, [])


@pytest.mark.parametrize(
    ("regiment", "pilots", "enemy", "terrain", "bonus"),
    [
        ("8th Alshain Avengers", 4, {"faction": "nova-cat"}, "Hill", 2),
        ("2nd Galedon Regulars", 4, {"pilots": 12}, "Hill", 0),
        ("2nd Galedon Regulars", 4, {"pilots": 13}, "Hill", -1),
        ("3rd Benjamin Regulars", 4, {"pilots": 12}, "Flatlands", 1),
        ("3rd Benjamin Regulars", 4, {"pilots": 2}, "Flatlands", 2),
        ("3rd Benjamin Regulars", 4, {"pilots": 1}, "Flatlands", 4),
        ("1st Ghost", 4, {}, "Urban", 1),
        ("1st Ghost", 4, {"pilots": 5}, "Urban", 0),
        (None, 2, {"regiment": "11th Alshain Avengers"}, "Hill", -1),
        (None, 4, {"regiment": "11th Alshain Avengers"}, "Hill", 0),
        ("2nd Legion of Vega", 4, {"regiment": "8th Sword of Light"}, "Wooded", 0),
        ("2nd Legion of Vega", 4, {"regiment": "8th Sword of Light"}, "Flatlands", -1),
        ("2nd Benjamin Regulars", 4, {"regiment": "1st Shin Legion"}, "Urban", 1),
        ("2nd Sword of Light", 4, {"regiment": "2nd Sword of Light"}, "Hill", 0),
    ],
)
def test_the_scenario_settles_who_the_enemy_is(regiment, pilots, enemy, terrain, bonus):
    assert met(side(regiment, pilots), side(**enemy), terrain).bonus == bonus


@pytest.mark.parametrize(("experience", "bonus"), [("Green", -2), ("Regular", -1), ("Veteran", 0)])
def test_the_ryuken_san_cow_the_inexperienced(experience, bonus):
    assert met(side(experience=experience), side("Ryuken-san")).bonus == bonus


@pytest.mark.parametrize(("enemies", "defending", "wins"), [(5, True, True), (8, True, True), (5, False, False)])
def test_an_outcome_is_listed_only_where_it_can_apply(enemies, defending, wins):
    """Outnumbered by 2 to 1 at the start, a lance may not be after the enemy's first loss."""
    modifier = met(side("9th Benjamin Regulars"), side(pilots=enemies), "Urban", defending=defending)
    assert bool(modifier.besides) is wins


def test_what_is_not_known_is_starred_and_not_added():
    assert str(initiative(side("2nd Genyosha"), "Flatlands")) == "+0*"
    assert str(initiative(side("3rd Benjamin Regulars"), "Flatlands")) == "+1*"
    assert str(met(side("1st Genyosha"))) == "+0*"
    assert str(met(side("14th Alshain Avengers"))) == "+0*"


def test_a_briefing_gives_the_settled_initiative_and_says_that_it_is_night(muster):
    muster("force", "--size", "lance", "--regiment", "2nd an ting", "--name", "Ours")
    told = muster("scenario", "--type", "stand-up fight", "--defender", "ours", "--night").out
    assert "Initiative: attacker +0, defender −1" in told
    assert "Fought at night" in told


@pytest.mark.parametrize(
    ("regiment", "size", "enemy", "bonus"),
    first_quick(
        2,
        [
            ("45th dieron", "lance", "--size battalion", -1),
            ("45th dieron", "lance", "--size trinary --faction nova-cat", -1),
            ("45th dieron", "company", "--size company", 1),
            ("ryuken-roku", "company", "--size battalion", 2),
            ("ryuken-roku", "company", "--size company", 0),
            ("2nd galedon", "lance", "--size trinary --faction nova-cat", -1),
            ("2nd galedon", "lance", "--size binary --faction nova-cat", 0),
            ("2nd benjamin", "company", "--size battalion", 1),
        ],
    ),
)
def test_an_engagement_is_as_large_as_its_larger_side(muster, regiment, size, enemy, bonus):
    muster("force", "--name", "Ours", "--regiment", regiment, "--size", size, "--seed", 1)
    muster("force", "--name", "Theirs", *enemy.split(), "--seed", 2)
    scenario = muster("scenario", "--defender", "ours", "--attacker", "theirs", "--terrain", "hill", "--json").json
    assert scenario["initiative"]["defender"] == bonus


def test_a_small_force_cannot_know_the_size_of_its_engagement_until_it_has_an_enemy():
    assert str(initiative(side("45th Dieron Regulars"), "Hill")) == "+0*"
    assert str(initiative(side("45th Dieron Regulars", 13), "Hill")) == "−1"


def test_house_rules_that_count_in_lances_still_hold(muster, tmp_path):
    terms = "terms = [{ kind = 'initiative', bonus = 3, least_lances = 2, most_lances = 3, enemy_least_lances = 2 }]"
    (tmp_path / "house.toml").write_text(f"[regiments.Otomo]\n{terms}")
    muster("--rules", "house.toml", "force", "--name", "Ours", "--regiment", "otomo", "--size", "company")
    muster("force", "--name", "Theirs", "--size", "binary", "--faction", "nova-cat")
    assert (
        muster("scenario", "--defender", "ours", "--attacker", "theirs", "--json").json["initiative"]["defender"] == 3
    )


def test_the_ryuken_sans_penalty_falls_on_opponents_who_are_regular_or_green(muster):
    told = muster("rules", "ryuken-san").out
    assert "An opponent who is Regular takes −1 Initiative." in told
    assert "An opponent who is Green takes −2 Initiative." in told
