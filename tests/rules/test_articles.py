"""The rules browser tells all that the Field Manual asks or gives."""

import pytest


def told(muster, words):
    return " ".join(muster("rules", *words.split()).out.split())


@pytest.mark.parametrize(
    ("words", "fact"),
    [
        ("kensai kami", "2D6 must beat the sum of your Piloting/BattleMech and Gunnery/BattleMech targets"),
        ("kensai kami", "costs 1 advantage point"),
        ("kensai kami", "Piloting/BattleMech and Gunnery/BattleMech at 4+ or better, and Tactics"),
        # The book's last step is a total of 5, of which everyone has 1.
        ("aii", "+1 for 1 advantage point, +3 for 2 or +4 for 3."),
        # Two for the first point, and then the usual one for each.
        (
            "dieron",
            "+2 for 1 advantage point, +3 for 2 or +4 for 3, with Piloting/BattleMech 4+ and Gunnery/BattleMech 3+",
        ),
        ("sun-zhang", "Bonus skills at levels 2, 1 and 1, which points cannot raise"),
        ("galedon", "already served the 2 years owed to the 2nd Galedon Regulars"),
        ("2nd galedon regulars", "Galedon Military Academy, who serve here for at least 2 years"),
        ("40th dieron", "Doi, if you join his chess and war games: Skill Point awards ×2 for Strategy and Tactics"),
        ("7th pesht", "3rd Battalion, under Chu-sa K'uang-yin as her chosen pupil, after 6 months"),
        ("5th sword", "Spare tons should go to heat sinks"),
    ],
)
def test_a_school_or_regiment_has_its_conditions_and_prices(muster, words, fact):
    assert fact in told(muster, words)


USUAL_SHEETS = "Mapsheets: one for every 4 units in play"


@pytest.mark.parametrize(
    ("words", "facts"),
    [
        ("stand-up fight", ["equal in size", "Experience: usually the same", f"{USUAL_SHEETS}."]),
        ("hide and seek", ["2 attackers to 1 defender", "then halved (round up). Avoid Large Lakes and Lake Area"]),
        ("hold the line", ["2 attackers to 1 defender", "the defender is 1 level above", f"{USUAL_SHEETS}."]),
        ("extraction scenario type", ["equal in size", f"{USUAL_SHEETS}."]),
        ("breakthrough", ["equal in size", f"{USUAL_SHEETS}, and 1 more.", "equal points are a draw"]),
        ("the chase", ["1 attacker to 2 defenders", f"{USUAL_SHEETS}, and 1 more.", "equal points are a draw"]),
    ],
)
def test_a_scenario_type_has_its_forces_experience_and_mapsheets(muster, words, facts):
    text = told(muster, words)
    assert [fact for fact in facts if fact not in text] == []


@pytest.mark.parametrize("words", ["scenario type", "scenario types"])
def test_the_table_of_scenario_types_is_found_with_the_rules_they_share(muster, words):
    text = told(muster, words)
    assert "1 Stand-up Fight, 2 Hide and Seek, 3 Hold the Line, 4 Extraction, 5 Breakthrough, 6 The Chase" in text
    assert "first of the unit's move" in text
    assert "a push, a charge or death from above" in text
