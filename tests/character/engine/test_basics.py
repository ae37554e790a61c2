"""The core rules of creation. See making.py for the figures that everyone starts with."""

import pytest

from muster import evaluate, read_build
from tests.character.making import (
    FOUR_ADVANTAGE_POINTS,
    GUNNERY,
    PILOTING,
    THIRTY_ATTRIBUTE_POINTS,
    advice,
    codes,
    faults,
    legal,
    make,
    spent,
)

FLEXIBLE = {"options": {"flexible_priorities": True}}
NAMES = ("bld", "ref", "itn", "lrn", "cha")
# Priorities that allow each race, with 27 attribute points or more.
CLAN = {"Clan MechWarrior": (2, 3, 4, 1, 0), "Clan Pilot": (3, 4, 2, 1, 0), "Elemental": (4, 3, 2, 1, 0)}


def of_race(race, **changes):
    return make(**{"race": race, "priorities": CLAN.get(race, THIRTY_ATTRIBUTE_POINTS)} | changes)


@pytest.mark.parametrize(
    ("priority", "attributes", "skills", "advantages", "weight_class"),
    [
        (0, 18, 8, 0, None),
        (1, 21, 12, 1, "Light"),
        (2, 24, 16, 2, "Medium"),
        (3, 27, 20, 3, "Heavy"),
        (4, 30, 24, 4, "Assault"),
    ],
)
def test_what_each_priority_gives(priority, attributes, skills, advantages, weight_class):
    character = make(priorities=[priority] * 5)
    assert character.budgets == {"attributes": attributes, "skills": skills, "advantages": advantages}
    assert character.weight_class == weight_class


@pytest.mark.parametrize(
    ("priorities", "standard", "flexible"),
    [
        ((0, 3, 4, 2, 1), [], []),
        ((0, 4, 4, 1, 1), ["priorities.repeated"], []),  # 10 in all
        ((0, 3, 0, 0, 0), ["priorities.repeated"], []),
        ((0, 4, 4, 2, 1), ["priorities.repeated"], ["priorities.overspent"]),  # 11
        ((0, 3, 4, 2), ["priorities.missing"], ["priorities.missing"]),
    ],
)
def test_priorities_are_each_used_once_or_under_the_switch_add_up_to_10(priorities, standard, flexible):
    assert codes(make(priorities=priorities)) == standard
    assert codes(make(priorities=priorities, house=FLEXIBLE)) == flexible


@pytest.mark.parametrize(
    ("pool", "exact", "over"),
    [
        ("attributes", {}, {"cha": 4}),
        ("skills", {"bought": {"Blade": 5, "Stealth": 3, "Running": 2}}, {"bought": {"Blade": 5, "Stealth": 4}}),
        ("advantages", {"advantages": ["Wealth 2"]}, {"advantages": ["Wealth 3"]}),
    ],
)
def test_a_pool_may_be_spent_to_the_last_point_and_no_further(pool, exact, over):
    character = legal(**exact)
    assert (character.unspent(pool), f"{pool}.unspent" in advice(character)) == (0, False)
    character = make(**over)
    assert (character.unspent(pool), codes(character)) == (-1, [f"{pool}.overspent"])


def test_unspent_points_are_legal_with_advice():
    assert advice(legal(cha=2)) == {"attributes.unspent", "skills.unspent", "advantages.unspent"}
    assert "priorities.unspent" in advice(legal(priorities=(0, 3, 3, 3, 0), house=FLEXIBLE))


@pytest.mark.parametrize(
    ("race", "least"), [("Human", 0), ("Clan MechWarrior", 2), ("Clan Pilot", 3), ("Elemental", 4)]
)
def test_a_race_needs_its_priority_or_a_higher_one(race, least):
    for priority in range(5):
        character = make(race=race, priorities=(priority, 3, 0, 0, 0), house=FLEXIBLE)
        assert codes(character) == ["race.priority"] * (priority < least)


@pytest.mark.parametrize(
    ("race", "changes", "highest", "free"),
    [
        ("Human", (0, 0, 0, 0, 0), (6, 6, 6, 6, 6), []),
        ("Clan MechWarrior", (0, 1, 1, 0, 0), (6, 7, 7, 6, 6), []),
        ("Clan Pilot", (-1, 2, 1, 0, 0), (5, 8, 7, 6, 6), []),
        ("Elemental", (2, 1, 0, 0, -1), (8, 7, 6, 6, 5), ["Toughness"]),
    ],
)
def test_a_race_changes_attributes_after_buying_and_sets_their_range(race, changes, highest, free):
    threes = dict.fromkeys(NAMES, 3)
    character = of_race(race, **threes)
    assert [character.attributes[name] - 3 for name in NAMES] == list(changes)
    assert (spent(character, "attributes"), spent(character, "advantages")) == (18, 0)  # ITN costs double
    assert [held.name for held in character.advantages] == free
    for name, change, top in zip(NAMES, changes, highest, strict=True):
        for value, expected in [(0, ["low"]), (1, []), (top, []), (top + 1, ["high"])]:
            if value >= change:
                found = faults(of_race(race, **threes | {name: value - change}))
                assert found == [(f"attributes.{code}", name) for code in expected], (name, value)


def test_a_blank_file_lacks_a_name_priorities_and_attributes(rules):
    character = evaluate(read_build({}, rules), rules)
    assert codes(character) == ["attributes.missing"] * 5 + ["name.missing", "priorities.missing"]
    assert (character.build.race, character.equipment_rating, character.edge) == ("Human", "D", 1)


@pytest.mark.parametrize(
    ("school", "changes", "advised"),
    [
        ("standard", {"ref": 4, "itn": 4}, False),
        ("standard", {"ref": 3}, True),
        ("standard", {"itn": 3}, True),
        (None, {"ref": 3}, False),
    ],
)
def test_a_mechwarrior_with_ref_or_itn_below_4_is_legal_with_advice(school, changes, advised):
    assert ("attributes.mechwarrior" in advice(legal(school, **changes))) == advised


@pytest.mark.parametrize(
    ("package", "cost", "slots"),
    [
        ("basic-academy", 9, [2, 2, 2, 1, 1, 1]),
        ("advanced-academy", 15, [3, 3, 2, 2, 1, 1]),
        ("basic-university", 12, [2, 2, 2, 2, 1, 1, 1, 1]),
        ("advanced-university", 18, [3, 3, 2, 2, 2, 1, 1, 1]),
    ],
)
def test_a_package_has_its_cost_and_slots(package, cost, slots):
    # Required skills may take the lowest slots.
    skills = [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade", "Survival", "Strategy", "Tactics"]
    filled = dict(zip(skills, reversed(slots), strict=False))
    character = legal("standard", package=package, slots=filled)
    assert (character.levels, spent(character, "skills")) == (filled, cost)
    assert codes(make("standard", package=package, slots=filled | {GUNNERY: 2})) == ["skills.slots"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"slots": [GUNNERY, PILOTING, "Small Arms", "Medtech", "Blade"]}, ["skills.unfilled"]),
        ({"swap": {"Blade": "Gambling"}}, ["skills.not-listed"]),
        ({"swap": {"Blade": "Tactics"}}, ["skills.not-listed"]),  # for university packages only
        ({"swap": {"Medtech": "Leadership"}}, ["skills.required", "skills.required-first"]),
        ({"swap": {"Medtech": "Leadership"}, "bought": {"Medtech": 1}}, ["skills.required-first"]),
        ({"bought": {GUNNERY: 1}}, ["skills.bought-below"]),
        ({"bought": {"Basket Weaving": 1}}, ["name.unknown"]),
        ({"lrn": 1}, ["skills.above-lrn"] * 3),
    ],
)
def test_ways_to_fill_a_package_wrongly(changes, expected):
    assert codes(make("standard", **changes)) == expected


def test_a_package_needs_a_school():
    assert "school.missing" in codes(make(package="basic-academy"))


@pytest.mark.parametrize(("level", "cost"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 15), (6, 21)])
def test_with_no_package_every_level_is_bought_up_to_lrn(level, cost):
    character = legal(lrn=6, cha=2, bought={"Career: Merchant": level})
    assert (character.levels, spent(character, "skills")) == ({"Career: Merchant": level}, cost)
    assert codes(make(lrn=3, bought={"Career: Merchant": level})) == ["skills.above-lrn"] * (level > 3)


def test_a_package_skill_is_raised_for_the_difference():
    assert spent(legal("standard", bought={GUNNERY: 3}), "skills") == 9 + 3
    assert spent(legal("standard", bought={GUNNERY: 4, "Blade": 3}), "skills") == 9 + (3 + 4) + (2 + 3)


@pytest.mark.parametrize(
    ("race", "package", "cost", "high", "at_1"),
    [
        (
            *("Clan MechWarrior", "clan-warrior-primary", 20),
            {GUNNERY: 4, PILOTING: 3, "Small Arms": 2, "Tactics": 2, "Technician/BattleMech": 2},
            ["Interrogation", "Leadership", "Medtech", "Survival", "Unarmed Combat"],
        ),
        (
            *("Clan MechWarrior", "clan-warrior-secondary", 12),
            {GUNNERY: 3, PILOTING: 2, "Small Arms": 2},
            ["Leadership", "Medtech", "Survival", "Tactics", "Technician/BattleMech", "Unarmed Combat"],
        ),
        (
            *("Clan Pilot", "clan-pilot", 16),
            {"Gunnery/Aerospace": 4, "Piloting/Aerospace": 3, "Tactics": 2, "Technician/Aerospace": 2},
            ["Medtech", "Small Arms"],
        ),
        (
            *("Elemental", "clan-elemental", 16),
            {"Gunnery/Battlesuit": 3, "Piloting/Battlesuit": 3, "Small Arms": 2, "Unarmed Combat": 2},
            ["Blade", "Interrogation", "Medtech", "Survival", "Tactics", "Technician/Battlesuit"],
        ),
    ],
)
def test_a_clan_package_is_fixed_and_for_its_own_race(race, package, cost, high, at_1):
    character = of_race(race, package=package)
    assert (character.problems, spent(character, "skills")) == ([], cost)
    assert character.levels == high | dict.fromkeys(at_1, 1)
    assert codes(of_race(race, package=package, slots={"Gambling": 1})) == ["skills.fixed"]
    assert codes(of_race(race, package=package, lrn=2))[0] == "skills.above-lrn"
    for other in {"Human", *CLAN} - {race}:
        assert "package.race" in codes(of_race(other, package=package))


@pytest.mark.parametrize("race", CLAN)
def test_the_clan_races_attend_no_school(race):
    assert codes(make("standard", race=race, priorities=CLAN[race])) == ["school.race"]
    assert codes(of_race(race, bought={"Blade": 2})) == []


class TestAdvantages:
    def buying(self, *advantages, **changes):
        return make("standard", priorities=FOUR_ADVANTAGE_POINTS, advantages=advantages, **changes)

    FLAT = {"Ambidextrous": 1, "Land Grant": 1, "Reputation": 1, "Sixth Sense": 2, "Toughness": 2, "Combat Sense": 2}
    LEVELLED = ["Extra Edge", "Title", "Wealth", "Well-Equipped", "Contact", "Well-Connected"]

    def test_there_are_fourteen(self, rules):
        assert set(rules.advantages) == {*self.FLAT, *self.LEVELLED, "Exceptional Attribute", "Natural Aptitude"}

    @pytest.mark.parametrize(("name", "cost"), FLAT.items())
    def test_a_flat_one_has_its_cost_and_is_taken_once(self, name, cost):
        character = self.buying(name)
        assert (character.problems, spent(character, "advantages")) == ([], cost)
        assert codes(self.buying(name, name)) == ["advantages.repeated"]
        assert codes(self.buying(f"{name} 3")) == ["advantages.level"]

    @pytest.mark.parametrize("name", LEVELLED)
    def test_one_with_levels_takes_1_to_3_points(self, name):
        for points in (1, 2, 3, 4):
            character = self.buying(f"{name} {points}")
            assert (spent(character, "advantages"), codes(character)) == (points, ["advantages.level"] * (points > 3))
        assert codes(self.buying(f"{name} 1", f"{name} 1")) == ["advantages.repeated"]

    @pytest.mark.parametrize(
        ("points", "title", "wealth", "equipment"),
        [(1, "Knight", 5_000, 1_000), (2, "Baronet", 50_000, 5_000), (3, "Baron", 500_000, 25_000)],
    )
    def test_what_each_level_brings(self, points, title, wealth, equipment):
        assert str(self.buying(f"Title {points}").advantages[0]) == f"Title ({title})"
        assert self.buying(f"Extra Edge {points}").edge == 1 + points
        wealthy, equipped = self.buying(f"Wealth {points}"), self.buying(f"Well-Equipped {points}")
        assert (wealthy.cbills, wealthy.equipment_cbills) == (wealth, 0)
        assert (equipped.cbills, equipped.equipment_cbills) == (0, equipment)

    def test_wealth_adds_to_any_starting_money(self):
        assert self.buying("Wealth 1", house={"options": {"starting_cbills": 700}}).cbills == 5_700

    @pytest.mark.parametrize(
        ("name", "one", "another"),
        [
            ("Exceptional Attribute", "REF", "LRN"),
            ("Natural Aptitude", "Medtech", "Survival"),
            ("Contact", "DCMS", "yakuza"),
            ("Well-Connected", "Draconis Combine", "ComStar"),
        ],
    )
    def test_four_may_be_taken_again_for_another_subject(self, name, one, another):
        assert codes(self.buying(f"{name}: {one}", f"{name}: {another}")) == []
        assert codes(self.buying(f"{name}: {one}", f"{name}: {one.lower()}")) == ["advantages.repeated"]

    def test_exceptional_attribute_lifts_one_limit_by_one_and_the_point_is_still_bought(self):
        gifted = "Exceptional Attribute: REF"
        assert self.buying(gifted).attributes["ref"] == 6
        character = self.buying(gifted, ref=7, cha=2)
        assert (character.problems, spent(character, "attributes"), spent(character, "advantages")) == ([], 27, 2)
        assert faults(self.buying(gifted, ref=8, cha=1)) == [("attributes.high", "ref")]
        assert faults(self.buying(gifted, lrn=7, cha=1)) == [("attributes.high", "lrn")]

    def test_exceptional_attribute_is_for_humans(self):
        character = make(race="Elemental", priorities=(4, 3, 1, 2, 0), advantages=["Exceptional Attribute: BLD"])
        assert (codes(character), character.highest["bld"]) == (["advantages.race"], 8)

    def test_an_aptitude_is_for_a_named_skill_that_is_held(self):
        assert codes(self.buying("Natural Aptitude: Gambling")) == ["advantages.skill"]
        assert codes(self.buying("Natural Aptitude")) == ["advantages.detail"]


class TestWaivers:
    BROKEN = {"lrn": 2, "bought": {"Blade": 3, "Stealth": 3}}

    def test_a_waiver_lifts_only_the_problem_that_it_names(self):
        character = make(**self.BROKEN, waivers=[{"code": "skills.above-lrn", "subject": "Blade"}])
        assert faults(character) == [("skills.above-lrn", "Stealth")]
        assert [(problem.code, problem.subject) for problem, _ in character.waived] == [("skills.above-lrn", "Blade")]
        assert len(make(**self.BROKEN, waivers=[{"code": "skills.twice", "subject": "Blade"}]).problems) == 2

    def test_a_waived_character_is_legal_except_to_a_judge_who_ignores_waivers(self, rules):
        waivers = [{"code": "skills.above-lrn", "subject": skill} for skill in ("Blade", "Stealth")]
        character = make(**self.BROKEN, waivers=waivers)
        assert (character.legal, character.level("Blade")) == (True, 3)
        assert codes(evaluate(character.build, rules, honour_waivers=False)) == ["skills.above-lrn"] * 2
