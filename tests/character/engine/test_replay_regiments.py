"""What serving in each regiment does to advancement."""

import pytest

from muster.character.engine.figures import modifiers_for
from muster.character.engine.replay import improvement_price
from muster.rules.schema.terms import sphere_of
from muster.sheet.character import character_sheet
from tests.character.making import (
    GUNNERY,
    REGIMENTS,
    award,
    codes,
    entry,
    improve,
    legal,
    make,
    months,
    spent,
    transfer,
)

ALSHAIN_14, ALSHAIN_15, BENJAMIN_15 = "14th Alshain Avengers", "15th Alshain Avengers", "15th Benjamin Regulars"
PESHT_6, PESHT_7, IZANAGI = "6th Pesht Regulars", "7th Pesht Regulars", "Izanagi Warriors"
COMMAND = {"Strategy": 2, "Tactics": 2}
DRILL = ["Tactics", GUNNERY, "Blade", "Leadership"]

# Regiment, posting, the multiplier for each skill's awards, and the skills that cost an Adventure Point less.
TERMS = [
    (ALSHAIN_14, {}, COMMAND, []),
    (ALSHAIN_14, {"battalion": 1}, COMMAND, []),
    (ALSHAIN_14, {"battalion": 2, "company": 3}, COMMAND, []),
    (ALSHAIN_14, {"battalion": 3}, {"Strategy": 3, "Tactics": 2}, ["Strategy"]),
    ("2nd Dieron Regulars", {}, {"Perception": 2}, []),
    ("15th Dieron Regulars", {"battalion": 3, "company": 2}, COMMAND, []),
    ("15th Dieron Regulars", {"battalion": 2, "company": 3}, {}, []),
    ("15th Dieron Regulars", {"battalion": 2, "company": 2}, {}, []),
    ("15th Dieron Regulars", {"battalion": 3}, {}, []),
    ("40th Dieron Regulars", {"mentored": True}, COMMAND, []),
    ("40th Dieron Regulars", {}, {}, []),
    (PESHT_6, {"mentored": True}, COMMAND, ["Strategy", "Tactics"]),
    (PESHT_6, {}, {}, []),
    ("9th Pesht Regulars", {}, {"Negotiation": 2, "Leadership": 2}, []),
    (IZANAGI, {}, {"Unarmed Combat": 2, "Blade": 2, "Throwing Weapons": 2}, []),
    ("10th Ghost", {}, {"Unarmed Combat": 2, "Perception": 2, "Streetwise": 2}, []),
]
WITH_TERMS = {row[0] for row in TERMS} | {ALSHAIN_15, BENJAMIN_15}


def serving(regiment, *log, **changes):
    return legal("standard", regiment=regiment, log=log, **changes)


@pytest.fixture(scope="module")
def skills(rules):
    return rules.skills.offered


@pytest.mark.parametrize(("regiment", "posting", "times", "cheaper"), TERMS)
def test_a_regiment_multiplies_awards_and_lowers_prices(skills, regiment, posting, times, cheaper):
    character = serving(regiment, *(award(skill, 3, 1) for skill in skills), **posting)
    assert character.skill_points == {skill: 3 * times.get(skill, 1) for skill in skills}
    assert character.adventure_points == len(skills)  # never multiplied
    prices = {skill: improvement_price(character, skill, 4) for skill in skills}
    assert prices == {skill: (10, 3 if skill in cheaper else 4) for skill in skills}


def test_no_other_regiment_has_an_advancement_term(rules):
    assert len(WITH_TERMS) == 10
    found = {name for name in REGIMENTS if any(sphere_of(term) == "career" for term in rules.regiments[name].terms)}
    assert found == WITH_TERMS


def test_three_regiments_have_a_mentor_and_one_a_drill():
    mentors = {name for name in REGIMENTS if make("galedon", regiment=name, mentored=True).legal}
    assert mentors == {"40th Dieron Regulars", PESHT_6, PESHT_7}
    assert {name for name in REGIMENTS if make("galedon", regiment=name, drill=DRILL).legal} == {BENJAMIN_15}


def test_a_discount_makes_a_first_level_cost_no_adventure_points():
    # 4 tripled is 12, less 10; level 1 costs 1 − 1.
    character = serving(ALSHAIN_14, award("Strategy", 4), improve("Strategy"), battalion=3)
    assert (character.level("Strategy"), character.skill_points["Strategy"], character.adventure_points) == (1, 2, 0)


@pytest.mark.parametrize(("skill", "level"), [("Gambling", 1), (GUNNERY, 3)])
def test_the_15th_alshain_improves_any_skill_for_5_skill_points(skill, level):
    character = serving(ALSHAIN_15, award(skill, 6, 4), improve(skill))
    assert (character.level(skill), character.skill_points[skill], character.adventure_points) == (level, 1, 4 - level)
    assert codes(make("standard", regiment=ALSHAIN_15, log=[award(skill, 4, 4), improve(skill)])) == ["career.entry"]


def test_years_of_service_are_at_the_regiments_prices():
    served = entry("service", months=2, adventure_points=7, levels={GUNNERY: 4})  # 10 Skill Points for two levels
    assert serving(ALSHAIN_15, served).level(GUNNERY) == 4
    assert codes(make("standard", regiment="Otomo", log=[served])) == ["career.entry"]


class TestThe15thBenjaminsDrill:
    @pytest.mark.parametrize(
        ("spans", "points"),
        [
            ([2], [0, 0, 0, 0]),
            ([3], [5, 0, 0, 0]),
            ([2, 2, 2], [5, 5, 0, 0]),
            ([12], [5, 5, 5, 5]),
            ([1] * 12, [5, 5, 5, 5]),
            ([14, 4], [10, 10, 5, 5]),
        ],
    )
    def test_gives_5_skill_points_every_three_months_to_each_skill_in_turn(self, spans, points):
        character = serving(BENJAMIN_15, *map(months, spans), drill=DRILL)
        assert [character.skill_points.get(skill, 0) for skill in DRILL] == points
        assert character.unplaced_skill_points == 5 * sum(spans)

    def test_is_optional(self):
        assert serving(BENJAMIN_15, months(12)).skill_points == {}

    @pytest.mark.parametrize("drill", [DRILL[:3], [*DRILL[:3], "Strategy"], [*DRILL[:3], "Tactics"]])
    def test_needs_a_skill_of_each_characteristic(self, drill):
        assert codes(make("standard", regiment=BENJAMIN_15, drill=drill)) == ["regiment.drill"]
        assert codes(make("standard", log=[transfer(BENJAMIN_15, drill=drill)])) == ["career.entry"]

    def test_counts_only_the_months_served_there(self):
        log = [months(8), transfer(BENJAMIN_15, drill=DRILL), months(5), transfer("Otomo"), months(12)]
        assert serving("Otomo", *log).skill_points == {"Tactics": 5}

    def test_goes_on_across_a_move_within_the_regiment(self):
        log = [months(4), transfer(BENJAMIN_15, battalion=2, drill=DRILL), months(2)]
        assert serving(BENJAMIN_15, *log, drill=DRILL).skill_points == {"Tactics": 5, GUNNERY: 5}


@pytest.mark.parametrize(
    ("posting", "log", "trained"),
    [
        ({"battalion": 3, "mentored": True}, [months(6)], True),
        ({"battalion": 3, "mentored": True}, [months(5)], False),
        ({"battalion": 3}, [months(6)], False),
        ({"battalion": 1, "mentored": True}, [months(6)], False),
        ({"battalion": 3}, [months(6), transfer(PESHT_7, battalion=3, mentored=True), months(5)], False),
        ({"battalion": 3}, [months(6), transfer(PESHT_7, battalion=3, mentored=True), months(6)], True),
    ],
)
def test_the_7th_peshts_better_jumping_takes_six_months_with_the_chu_sa(posting, log, trained):
    character = serving(PESHT_7, *log, **posting)
    found = [(term.change, "jump" in term.when) for _, term in modifiers_for(character, GUNNERY)]
    assert found == [(-1, True)] * trained  # +2 in place of +3


class TestTermsHoldOnlyWhileServing:
    def test_awards_before_and_after_are_plain(self):
        log = [award("Blade", 1), transfer(IZANAGI), award("Blade", 10), transfer("Otomo"), award("Blade", 100)]
        character = serving(None, *log)
        assert character.skill_points == {"Blade": 1 + 2 * 10 + 100}
        assert character.build.log[2].skill_points == 10  # recorded as given

    def test_leaving_the_service_ends_them(self):
        assert serving(IZANAGI, entry("transfer"), award("Blade", 3)).skill_points == {"Blade": 3}

    def test_a_move_between_battalions_changes_them(self):
        log = [award("Strategy", 1), transfer(ALSHAIN_14, battalion=3), award("Strategy", 10)]
        assert serving(ALSHAIN_14, *log, battalion=1).skill_points == {"Strategy": 2 + 30}

    def test_the_price_is_that_of_the_day(self):
        log = [award("Blade", 20, 5), improve("Blade"), transfer("Otomo"), improve("Blade")]
        character = serving(ALSHAIN_15, *log)
        assert (character.level("Blade"), character.skill_points["Blade"]) == (3, 20 - 5 - 10)

    def test_monthly_points_are_not_awards_and_are_not_multiplied(self):
        assert serving(IZANAGI, months(1), entry("study", skill="Blade", skill_points=5)).skill_points == {"Blade": 5}

    def test_a_standing_modifier_stays_with_the_regiment(self):
        assert len(character_sheet(serving(None, transfer("17th Benjamin Regulars"))).standing_modifiers) == 1
        assert character_sheet(serving("17th Benjamin Regulars", transfer("Otomo"))).standing_modifiers == []

    def test_a_transfer_neither_gives_nor_takes_what_creation_settled(self):
        contact = {"advantages": ["Contact 2: yakuza"]}
        assert spent(serving("1st Ghost", transfer("Otomo"), **contact), "advantages") == 1
        assert spent(serving("Otomo", transfer("1st Ghost"), **contact), "advantages") == 2
        pledged = legal("an-ting", regiment="6th An Ting Legion", pledged=True, log=[transfer("Otomo")])
        assert pledged.level("Training") == 1
        assert serving(None, transfer("Sun Zhang Academy Cadres"), months(9)).skill_points == {}
