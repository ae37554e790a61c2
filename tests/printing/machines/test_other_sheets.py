"""The record sheets of vehicles, fighters and squads, and the battle reference."""

from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.printing.making import akiko_with, printed
from tests.printing.pages import CIRCLE, assert_well_set, missing_from, page_count
from tests.support import pdf_text

OUT = Path("out.pdf")


def sheet_of(muster, design, gunnery=3, piloting=4):
    muster("npc", "--mech", design, "--gunnery", gunnery, "--piloting", piloting, "--name", "Rin Abe", "--seed", 1)
    muster("sheet", "rin abe", "--layout", "mech", "-o", OUT)
    return OUT


@pytest.mark.parametrize(
    ("design", "texts"),
    [
        (
            "Tokugawa Heavy Tank TKG-150",
            # 731 × 1.32. A wheeled tank of 60 tons has 6 structure a face.
            ["Driving 4+", "965", "AC/10 Turret 10 – 1–5 3+ 6–10 5+ 11–15 7+", "Turret 36", "Rear 6", "Motive damage"],
        ),
        ("Warrior Attack Helicopter H-7", ["Driving 4+", "Rotor 2", "Flight stabiliser", "AC/2 Front 2 4 1–8 3+"]),
        (
            "Shilone SL-17",
            [
                "LRM 20 N 6 12 3+ 12 5+ 12 7+ 5+",  # It can strike, but not strafe.
                "Large Laser N 8 8 3+ 8 5+ 5+ 7+",
                "SRM 4 A 3 4 3+ Ammunition",  # An aft weapon does neither.
                "Threshold 6 5 5 4",
                "To hit 5+ 7+ 5+ 5+",
                "SI 6",
                "400 points of fuel",
            ],
        ),
        (
            "Kage",
            [
                "Small Laser No. 1 3 – 1 3+ 2 5+ 3 7+",
                "Leg attack 4+ 6+ 9+ 11+",
                "Swarm 6+ 9+ 9+ 9+",
                "+1 at medium and +2 at long",
                "Rin Abe",
            ],
        ),
        # 372 × 1.2, since a squad with no anti-'Mech attacks counts as Piloting 5.
        ("Kanazuchi", ["446", "Medium Laser Each 5 – 1–3 3+", "2 SRM 2 (OS)", "no leg or swarm attacks", "Size 8"]),
    ],
)
def test_a_sheet_has_its_crews_rolls_and_the_tables_of_its_kind(muster, design, texts):
    assert missing_from(sheet_of(muster, design), texts) == []
    assert "as printed" not in pdf_text(OUT)


@pytest.mark.parametrize(("suit", "armour"), [("Kage", 5), ("Kanazuchi", 15), ("Golem Assault Armor", 18)])
def test_a_troopers_own_sheet_has_the_suits_pips(rules, suit, armour):
    pdf = printed([akiko_with(rules, {"kind": "mech", "design": suit})])
    assert len(CIRCLE.findall(PdfReader(BytesIO(pdf)).pages[0].get_contents().get_data())) == armour + 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_squad_has_one_sheet_with_its_troopers_names(muster, paper):
    names = ["Aki Ono", "Ben Ito", "Cho Abe", "Dai Mori"]
    for seed, name in enumerate(names):
        muster("npc", "--mech", "Kanazuchi", "--name", name, "--seed", seed)
    muster("force", "--name", "Hammers", *(word for name in names for word in ("--pilot", name)))
    for selection in (["--force", "hammers"], names, names[-1:]):
        muster("sheet", *selection, "--layout", "mech", "--paper", paper, "-o", OUT, "--overwrite")
        assert page_count(OUT) == 1
        assert missing_from(OUT, [*names, "Damage to suit 4"]) == []
    assert_well_set(OUT, paper)
    muster("sheet", *names, "--mech-sheet", "-o", OUT, "--overwrite")
    assert ["Kanazuchi" in mark.title for mark in PdfReader(OUT).outline] == [False] * 4 + [True]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_battle_reference_is_one_page_and_marks_its_sources(muster, paper):
    muster("sheet", "--design", "Shilone", "--battle-reference", "--paper", paper, "-o", OUT)
    assert page_count(OUT) == 2
    assert_well_set(OUT, paper)
    texts = ["Heavy woods +2 +2", "Slots hit none 1 2 3, or blown off", "Its gyro is hit +3", "Size 30 10 10 12 18"]
    marks = ["Determining critical hits MegaMek (single)", "Piloting Skill Rolls MegaMek (single)"]
    assert missing_from(OUT, [*texts, *marks]) == []
