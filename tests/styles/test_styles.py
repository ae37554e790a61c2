"""Every worked figure of the four fan rule sets."""

import tomllib
from collections import Counter

import pytest

from muster import Dice, evaluate, read_build
from muster.forces.force import SeatIndex
from muster.forces.generation import roll_force
from muster.forces.npc import Recruiter
from muster.forces.requests import ForceRequest
from muster.styles import arminas, modern
from muster.styles.small_sets import Diplomacy, Miniatures, damage_per_turn
from tests.forces.odds import assert_falls_as
from tests.support import AKIKO

PROMOTION = {"kind": "modern-promotion"}


@pytest.fixture
def akiko(rules):
    """Gunnery 3, Piloting 4."""
    tables = tomllib.loads(AKIKO.read_text(encoding="utf-8"))
    return lambda *log, **changes: evaluate(read_build(tables | {"log": list(log)} | changes), rules)


def scenarios(count, **tallies):
    return [{"kind": "scenario", **tallies}] * count


def test_modern_target_modifiers(rules):
    assert [modern.target_modifier(distance) for distance in range(18)] == [0] * 3 + [1] * 2 + [2] * 2 + [3] * 3 + [
        4
    ] * 8
    assert modern.target_modifier(5, jumping=True) == 3
    atlas = rules.machines["AS7-D Atlas"]
    assert modern.Modern().movement(atlas) == '3" +1 / 5" +2'


def test_modern_a_pilot_starts_at_the_best_rating_met():
    pilots = [(5, 5), (4, 6), (4, 5), (2, 5), (3, 4), (2, 3), (1, 2), (0, 1)]
    ratings = ["Green", "Green", "Regular", "Regular", "Veteran", "Elite", "Heroic", "Legendary"]
    assert [modern.ModernStanding(modern.steps_met(*pilot), 0, {}).rating for pilot in pilots] == ratings


def test_modern_each_step_costs_its_victory_points(akiko):
    log, green = scenarios(25, victory_points=2), {"bld": 4, "ref": 3, "itn": 3, "lrn": 5, "cha": 5}
    standings = [modern.standing(akiko(*log, *[PROMOTION] * steps, attributes=green)) for steps in range(1, 6)]
    assert [each.victory_points for each in standings] == [49, 46, 40, 28, 4]  # Less 1, 3, 6, 12 and 24
    assert standings[-1].rating == "Legendary"


@pytest.mark.parametrize(
    ("log", "flaw"),
    [
        (scenarios(4, victory_points=2), "5 scenarios"),
        (scenarios(5, victory_points=1), "6 Victory Points"),
        ([*scenarios(5, victory_points=2), {"kind": "injury"}], "injured"),
        ([*scenarios(9, victory_points=9), PROMOTION], "10 scenarios"),
    ],
)
def test_modern_promotion_is_refused(akiko, log, flaw):
    assert flaw in modern.Modern().refusal(akiko(*log, PROMOTION), [], len(log))


def test_modern_promotes_one_pilot_a_scenario_and_leaves_the_character_alone(akiko):
    promoted = akiko(*scenarios(5, victory_points=2), PROMOTION)
    assert modern.Modern().skills(promoted) == ("2+", "3+")
    assert promoted.levels == akiko().levels
    assert modern.Modern().refusal(promoted, [akiko()], len(promoted.history) - 1) == ""
    assert "one pilot" in modern.Modern().refusal(promoted, [promoted], len(promoted.history) - 1)


def test_modern_commanders_and_missions(rules):
    order, style = roll_force(ForceRequest(size="company"), Recruiter(rules, Dice(1))), modern.Modern()
    posts = [style.post(order, SeatIndex(lance, seat)) for lance, seat in [(0, 0), (0, 1), (1, 0), (2, 0)]]
    assert posts == ["Force Commander", "", "Sub-Commander", "Sub-Commander"]
    assert len({style.lance_note(order.force.seed, lance) for lance in range(200)}) == 12
    assert "−2 Initiative" in " ".join(style.reference(12))


def test_arminas_conversion_and_figures(akiko):
    assert [arminas.converted(target) for target in (7, 6, 5, 4, 3, 2, 1, 0, -1)] == [0, 0, 1, 2, 3, 5, 6, 6, 6]
    assert arminas.Arminas().skills(akiko()) == ("3", "3")
    assert "Piloting check 3+, to hit −3, to be hit +3" in arminas.Arminas().pilot_note(akiko())
    assert arminas.Arminas().table() == [
        ["Hexes", "0–1", "2–3", "4–6", "7–10", "11–15", "16–20", "21–30", "31+"],
        ["Base to hit", *"23456789"],
    ]


def test_arminas_rolls_an_npcs_skills_but_never_a_players(akiko):
    style = arminas.Arminas(roll_skills=True)
    assert_falls_as([style.skills(akiko(kind="npc", id=f"n{n}"))[0] for n in range(300)], Counter("122223"))
    assert style.skills(akiko()) == ("3", "3")


def test_arminas_four_kills_buy_a_point_and_eight_assists_make_a_kill(akiko):
    point, style = {"kind": "arminas-point", "skill": "gunnery"}, arminas.Arminas()
    assert "4 kills" in style.refusal(akiko(*scenarios(1, kills=3, assists=7), point), [], 1)
    assert style.skills(akiko(*scenarios(1, kills=3, assists=4), *scenarios(1, assists=4), point)) == ("4", "3")
    assert "may not pass 6" in style.refusal(akiko(*scenarios(1, kills=16), *[point] * 4), [], 4)


def test_arminas_jump_fuel_and_inches(rules):
    jenner = rules.machines["JR7-D Jenner"]
    assert (arminas.Arminas().fuel(jenner), arminas.Arminas().movement(jenner)) == (24, '7/11/5 (14/22/10")')
    assert arminas.Arminas().fuel(jenner.model_copy(update={"move": (7, 11, 0)})) == 0


@pytest.mark.parametrize(
    ("scale", "hexes", "centimetres"),
    [
        ("lead", 1, 12),
        ("lead", 9, 108),
        ("cardboard", 9, 86),
        ("plastic", 9, 151),
        ("lead", 6, 72),
        ("cardboard", 1, 10),
        ("plastic", 1, 17),
    ],
)
def test_miniatures_centimetres(scale, hexes, centimetres):
    assert Miniatures(scale).centimetres(hexes) == centimetres


def test_diplomacy_damage_and_modifiers():
    assert [damage_per_turn(pilots) for pilots in (4, 12, 36, 108)] == [1, 3, 9, 27]
    assert "academy +1; tech level 1 +0, level 2 +1 and level 3 +2" in Diplomacy().reference(12)[1]
