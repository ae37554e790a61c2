"""Each kind of log entry. The pilot has Gunnery, Piloting and Small Arms 2, and Medtech, Blade and Survival 1."""

import datetime

import pytest

from muster.character.engine.figures import modifiers_for
from muster.exchange.reports import sheet_figures
from muster.sheet.character import character_sheet
from tests.character.making import (
    GUNNERY,
    PILOTING,
    award,
    codes,
    entry,
    faults,
    improve,
    legal,
    make,
    months,
    transfer,
)

KENSAI = entry("kensai-kami")
GOOD_ENOUGH = {GUNNERY: 3, PILOTING: 3, "Tactics": 1}  # 4+ and 4+


def after(*log, **changes):
    return legal("standard", log=log, **changes)


def figures_of(character):
    figures = sheet_figures(character_sheet(character))
    return {key: figures[key] for key in figures.keys() - {"legal", "problems", "kills"}}


def test_awards_add_up_even_in_a_skill_not_yet_learnt():
    character = after(award("Blade", 3, 2), award("Blade", 4), award(None, 0, 5), award("Gambling", 1))
    assert (character.skill_points, character.adventure_points) == ({"Blade": 7, "Gambling": 1}, 7)
    assert (character.level("Gambling"), "Gambling" in character.skills_on_record) == (0, True)


@pytest.mark.parametrize(("skill", "level", "target"), [("Gambling", 1, 7), ("Blade", 2, 7), (GUNNERY, 3, 4)])
def test_a_level_takes_10_skill_points_and_its_number_in_adventure_points(skill, level, target):
    character = after(award(skill, 12, 5), improve(skill))
    assert (character.level(skill), character.target(skill)) == (level, target)
    assert (character.skill_points[skill], character.adventure_points) == (2, 5 - level)
    assert character.unspent("skills") == 24 - 9  # the creation budget is another thing


def test_a_skill_may_pass_lrn_up_to_level_8():
    log = [award(GUNNERY, 70, 50), *[improve(GUNNERY)] * 6]
    character = after(*log)
    assert (character.level(GUNNERY), character.adventure_points) == (8, 50 - (3 + 4 + 5 + 6 + 7 + 8))
    assert faults(make("standard", log=[*log, improve(GUNNERY)])) == [("career.entry", "8")]


def test_the_cadre_tours_points_count_towards_a_level():
    character = legal("sun-zhang", cadre_tour=True, log=[award(GUNNERY, 5, 4), improve(GUNNERY)])
    assert (character.level(GUNNERY), character.skill_points[GUNNERY], character.adventure_points) == (4, 0, 0)


def test_each_month_earns_lrn_skill_points_to_place():
    character = after(months(3), entry("study", skill="Tinker", skill_points=11))
    assert (character.skill_points, character.unplaced_skill_points) == ({"Tinker": 11}, 3 * 5 - 11)


def test_months_move_the_date_and_the_age():
    character = after(entry("months", months=11, date=datetime.date(3060, 3, 10)), months(14), age=20)
    assert (character.date, character.age) == (datetime.date(3062, 4, 10), 22)


def test_edge_costs_ten_times_its_new_value():
    character = after(award(None, 0, 55), entry("edge"), entry("edge"))
    assert (character.edge, character.adventure_points) == (3, 55 - 20 - 30)
    character = after(award(None, 0, 40), entry("edge"), advantages=["Extra Edge 2"])
    assert (character.edge, character.adventure_points) == (4, 0)


def test_an_attribute_rises_at_the_gamemasters_price_and_its_figures_follow():
    character = after(award(None, 0, 30), entry("attribute", attribute="lrn", adventure_points=25), months(2))
    assert (character.attributes["lrn"], character.saves["lrn"], character.adventure_points) == (6, 6, 5)
    assert (character.target("Medtech"), character.unplaced_skill_points) == (7 - 1, 2 * 6)
    assert character.unspent("attributes") == 0


def test_exceptional_attribute_lifts_the_limit_in_a_career_too():
    raised = after(entry("attribute", attribute="ref", adventure_points=0), advantages=["Exceptional Attribute: REF"])
    assert raised.attributes["ref"] == 7


def test_a_later_gain_does_not_mend_a_fault_at_creation():
    log = [award(GUNNERY, 10, 3), improve(GUNNERY)]
    assert faults(make("dieron", bought={}, log=log)) == [("skills.target", GUNNERY)]
    log = [entry("attribute", attribute="lrn", adventure_points=0)]
    assert codes(make("sun-zhang", dice=(3, 4, 1), log=log)) == ["entrance.rejected"]


def test_cbills_come_and_go():
    assert after(entry("cbills", amount=250), entry("cbills", amount=-5_250), advantages=["Wealth 1"]).cbills == 0


def test_a_promotion_changes_the_rank():
    character = after(entry("promote", rank="Chu-i"), entry("promote", rank="Tai-i"), rank="Gunsho")
    assert (character.rank, character.build.rank) == ("Tai-i", "Gunsho")


def test_a_new_mech_brings_its_weight_class():
    character = after(entry("mech", design="AS7-D Atlas"))
    assert (character.mech, character.weight_class) == ("AS7-D Atlas", "Assault")


def test_a_transfer_changes_the_regiment_and_rating_but_not_the_mech():
    character = after(transfer("Ryuken-ni"), regiment="12th Ghost", mech_dice=[1, 1])
    assert (character.posting.regiment, character.equipment_rating) == ("Ryuken-ni", "A")
    assert character.mech == "UM-R60 UrbanMech"  # Light, F, 2


def test_one_who_leaves_keeps_the_rating_of_the_last_regiment():
    character = after(transfer("Otomo"), entry("transfer"))
    assert (character.posting.regiment, character.equipment_rating) == (None, "B")


def test_the_gamemasters_rating_outlasts_a_transfer():
    assert after(transfer("Ryuken-ni"), rating="C").equipment_rating == "C"


def test_injuries_last_until_a_recovery():
    hurt = [entry("injury", note="broken arm"), entry("injury", note="burns")]
    assert after(*hurt).injuries == ["broken arm", "burns"]
    assert after(*hurt, entry("recovery")).injuries == []


def test_scenarios_and_the_fan_rules_leave_the_character_alone():
    fought = [entry("scenario", victory_points=3, kills=1, assists=2)] * 5
    character = after(*fought, entry("modern-promotion"), entry("arminas-point", skill="gunnery"))
    assert (figures_of(character), len(character.history)) == (figures_of(after()), 7)


def test_years_of_service_buy_levels_at_the_usual_price():
    # 6 months earn 30 Skill Points, for three levels at 3 + 4 + 1 Adventure Points.
    character = after(entry("service", months=6, adventure_points=9, levels={GUNNERY: 4, "Tactics": 1}))
    assert (character.level(GUNNERY), character.level("Tactics"), character.adventure_points) == (4, 1, 1)
    assert (character.months, character.unplaced_skill_points) == (6, 0)


@pytest.mark.parametrize(
    ("before", "flawed"),
    [
        ([award("Blade", 9, 2)], improve("Blade")),
        ([award("Blade", 10, 1)], improve("Blade")),
        ([award("Medtech", 10, 2)], improve("Blade")),  # earned in another skill
        ([months(2), award(None, 0, 2)], improve("Blade")),  # not placed yet
        ([], award(None, 5, 5)),
        ([months(1)], entry("study", skill="Blade", skill_points=6)),
        ([award(None, 0, 19)], entry("edge")),
        ([award(None, 0, 9)], entry("attribute", attribute="bld", adventure_points=10)),
        ([award(None, 0, 10)], entry("attribute", attribute="ref", adventure_points=10)),  # already 6
        ([entry("cbills", amount=99)], entry("cbills", amount=-100)),
        ([], transfer("2nd Galedon Regulars")),
        ([], transfer("Otomo", mentored=True)),
        ([], KENSAI),
        ([], entry("service", months=5, adventure_points=8, levels={GUNNERY: 4, "Tactics": 1})),  # 25 of 30 SP
        ([], entry("service", months=6, adventure_points=7, levels={GUNNERY: 4, "Tactics": 1})),  # 7 of 8 AP
        ([], entry("service", months=120, adventure_points=99, levels={GUNNERY: 9})),
    ],
)
def test_an_entry_that_does_not_hold_is_flagged_and_kept_and_does_nothing(before, flawed):
    later = award("Tinker", 1, 1)
    character = make("standard", log=[*before, flawed, later])
    assert faults(character) == [("career.entry", str(len(before) + 1))]
    assert [bool(event.flaw) for event in character.history] == [False] * len(before) + [True, False]
    assert len(character.build.tables()["log"]) == len(before) + 2
    assert figures_of(character) == figures_of(after(*before, later))


def test_an_entry_stops_holding_when_an_earlier_choice_changes():
    log = [award("Blade", 5, 2), improve("Blade")]
    assert after(*log, regiment="Izanagi Warriors").level("Blade") == 2
    moved = make("standard", log=log, regiment="Otomo")
    assert (faults(moved), moved.level("Blade"), len(moved.history)) == ([("career.entry", "2")], 1, 2)


@pytest.mark.parametrize("flawed", [award("Basket Weaving", 5, 5), transfer("Wolf's Dragoons")])
def test_an_entry_with_an_unknown_name_does_nothing(flawed):
    character = make("standard", log=[flawed])
    assert (codes(character), figures_of(character)) == (["name.unknown"], figures_of(after()))


class TestKensaiKami:
    def test_takes_no_roll_or_point_and_gives_tactics_edge_and_standing(self):
        character = after(KENSAI, bought=GOOD_ENOUGH)
        assert (character.level("Tactics"), character.edge, character.unspent("advantages")) == (2, 2, 2)
        assert [term.change for _, term in modifiers_for(character, "Protocol")] == [-1]

    @pytest.mark.parametrize("lacking", GOOD_ENOUGH)
    def test_needs_both_targets_at_4_and_tactics(self, lacking):
        bought = {skill: level for skill, level in GOOD_ENOUGH.items() if skill != lacking}
        character = make("standard", bought=bought, log=[KENSAI])
        assert (codes(character), character.edge) == (["career.entry"], 1)

    def test_judges_the_skills_of_the_day(self):
        bought, training = {PILOTING: 3, "Tactics": 1}, [award(GUNNERY, 10, 3), improve(GUNNERY)]
        assert after(*training, KENSAI, bought=bought).kensai_kami
        assert faults(make("standard", bought=bought, log=[KENSAI, *training])) == [("career.entry", "1")]

    def test_may_take_tactics_past_lrn(self):
        assert after(KENSAI, lrn=3, bought=GOOD_ENOUGH | {"Tactics": 3}).level("Tactics") == 4

    def test_is_attended_once(self):
        again = make("standard", bought=GOOD_ENOUGH, log=[KENSAI, KENSAI])
        assert (faults(again), again.edge) == ([("career.entry", "2")], 2)
        alumnus = make("standard", bought=GOOD_ENOUGH, kensai_kami=True, kensai_kami_dice=[6, 6], log=[KENSAI])
        assert (codes(alumnus), alumnus.edge, alumnus.level("Tactics")) == (["career.entry"], 2, 2)
