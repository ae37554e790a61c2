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
