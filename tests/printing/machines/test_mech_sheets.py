import re
from itertools import combinations, pairwise
from math import dist
from pathlib import Path

import pytest
from pypdf import PdfReader

from muster import load_rules
from muster.printing.machines import mech_figure
from tests.printing.making import akiko_with, printed
from tests.printing.pages import assert_well_set, missing_from, page_count
from tests.support import every_design, pdf_text

papers = pytest.mark.parametrize("paper", ["a4", "letter"])
OUT = Path("out.pdf")


def sheet_of(rules, design, *log, **options):
    return printed([akiko_with(rules, {"kind": "mech", "design": design}, *log)], layout="mech", **options)


def clearance(point, outline):
    """How far inside the outline the point is; negative if it is outside."""
    (x, y), inside, nearest = point, False, []
    for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]]):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
        along = min(1, max(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2)))
        nearest.append(dist(point, (x1 + along * (x2 - x1), y1 + along * (y2 - y1))))
    return min(nearest) if inside else -1


def test_pips_stay_on_their_plate_and_off_each_other(rules):
    cases = set()
    for design in (mech.blueprint for mech in every_design(rules, "mechs")):
        build = "QUAD" if design.quad else "BIPED"
        diagrams = {f"{build}_ARMOUR": design.armour, f"{build}_STRUCTURE": design.structure}
        for drawing, points in (diagrams | {"REAR_ARMOUR": design.rear_armour}).items():
            cases |= {(drawing, re.sub("^L", "R", at), count) for at, count in points.items()}
    for case in cases:
        drawing, at, count = case
        shape = getattr(mech_figure, drawing)
        pips = list(shape.plates[at].pips(count, shape.pip))
        assert all(clearance(pip, shape.plates[at].outline) >= shape.pip / 2 for pip in pips), case
        assert all(dist(*pair) > shape.pip for pair in combinations(pips, 2)), case


def test_the_pilots_own_to_hit_battle_value_and_regiment(rules):
    pdf = sheet_of(rules, "AKU-1X")
    rows = [
        "ER PPC LA 15 10 – 1–7 3+ 8–14 5+ 15–23 7+",
        "Medium Pulse Laser LA 4 6 – 1–2 1+ 3–4 3+ 5–6 5+",
        "MRM 30 LT 10 1/msl – 1–3 4+ 4–8 6+ 9–15 8+",
    ]
    # 1,959 × 1.32
    assert missing_from(pdf, [*rows, "Chu-i Akiko Mori", "2,586", "+2 Initiative", "MRM 30 LT, 16", "13 (26)"]) == []


@pytest.mark.parametrize(
    ("design", "sizes"),
    [("AKU-1X", ["10", "15"]), ("AWS-8Q", []), ("Daishi Prime", ["2", "10"]), ("CPLT-C1", ["15"])],
)
def test_only_the_cluster_rows_that_the_design_needs(rules, design, sizes):
    assert re.findall(r"Cluster (\d+) \d", pdf_text(sheet_of(rules, design))) == sizes


def test_a_sword_has_the_field_manuals_damage(rules):
    assert missing_from(sheet_of(rules, "NDA-1K"), ["Sword RA – 8", "base to-hit 3"]) == []


@pytest.mark.parametrize(
    ("design", "texts"),
    [
        # Akiko's Piloting is 4. An Atlas weighs 100 tons, and has both hands.
        ("AS7-D Atlas", ["Physical Punch Kick Push Club Charge To hit 4+ 2+ 3+ 3+ 4+ ‡ Damage 10 20 – 20 10 a hex"]),
        # 35 tons, no lower arms, and jump jets.
        ("JR7-D", ["Punch Kick Push Charge Death from above To hit 6+ 2+ 3+ 4+ ‡ 4+ ‡ Damage 2 7 – 3.5 a hex 11"]),
        ("SCP-1N", ["Physical Kick Charge To hit 2+ 4+ ‡ Damage 11 5.5 a hex"]),
        ("AXM-1N", ["Hatchet RA – 13 – to hit: 3+ (Piloting −1)", "Punch 1 2 3 4 5 6 Kick 1–3 4–6"]),
        ("NDA-1K", ["Field Manual 3+; today 2+ (Piloting −2)", "L punch R punch"]),
        ("OBK-M10", ["Arrow IV", "10 20 – up to 8 mapsheets"]),
        ("Goshawk 4", ["An ATM adds 2 to its cluster roll", "HE: 3/msl, no minimum, range 3/6/9"]),
        ("Loki Prime", ["a further −1 to hit with the ER PPC and ER Medium Laser"]),
        ("KTO-19", ["add 2 to the cluster roll against a target that a Narc pod has hit"]),
        ("FNR-5", ["Heavy Gauss Rifle LT 2 25/20/10 4"]),
    ],
)
def test_blows_and_unusual_weapons(rules, design, texts):
    assert missing_from(sheet_of(rules, design), texts) == []


@pytest.mark.parametrize("layout", ["mech", "cards"])
def test_toughness_and_a_natural_aptitude_are_marked(rules, layout):
    gifts = {"kind": "set", "advantages": ["Toughness", "Natural Aptitude (Gunnery/BattleMech)"]}
    marks = ["3+*" if layout == "mech" else "*", "Natural Aptitude: for Gunnery, roll", "Toughness: to stay conscious"]
    assert missing_from(printed([akiko_with(rules, gifts)], layout=layout), marks) == []
    plain = {"kind": "set", "dropped_advantages": [str(each) for each in akiko_with(rules).advantages]}
    assert missing_from(printed([akiko_with(rules, plain)], layout=layout), marks[1:]) == marks[1:]


@papers
@pytest.mark.parametrize("guns", [1, 60])
def test_a_design_of_totals_has_blanks_and_no_battle_value(guns, paper):
    weapons = ", ".join(['"Large Laser" = 2', *(f'"Beam {number}" = 1' for number in range(guns))])
    totals = 'tons = 50\nweight_class = "Medium"\nmove = [5, 8, 0]\narmour = 131\nheat_sinks = 12'
    Path("house.toml").write_text(f'[mechs.Zaku]\nchassis = "Zaku"\nmodel = "Z"\n{totals}\nweapons = {{ {weapons} }}')
    pdf = sheet_of(load_rules("house.toml"), "Zaku", paper=paper)
    assert page_count(pdf) == 1
    assert_well_set(pdf, paper)
    assert missing_from(pdf, ["Ink in 131 points", "CT 16", "Large Laser 8 8 – 1–5 3+", f"Beam {guns - 1}"]) == []
    assert missing_from(pdf, ["Inner Sphere weapons", "Gyro 4", "base 1"]) == ["Gyro 4", "base 1"]


@papers
@pytest.mark.parametrize(
    "arguments", [["--design", "Timber Wolf Prime"], ["--design", "kanazuchi"], ["--blank", "--layout", "mech"]]
)
def test_sheets_with_no_pilot(muster, arguments, paper):
    muster("sheet", *arguments, "--paper", paper, "-o", OUT)
    assert page_count(OUT) == 1
    assert_well_set(OUT, paper)


def test_a_mech_sheet_follows_each_pilot_and_whoever_has_none_is_named(muster, party):
    muster("npc", "--role", "doctor", "--name", "Ren Ono", "--seed", 1)
    muster("sheet", "akiko", "ren ono", "--mech-sheet", "-o", OUT)
    assert [mark.title.split()[-1] for mark in PdfReader(OUT).outline] == ["Mori", "Mori", "Ono"]
    assert "Ren Ono" in muster("sheet", "akiko", "ren ono", "--layout", "mech", "-o", OUT, "--overwrite").err
    assert page_count(OUT) == 1
    assert "Nobody here has a machine" in muster("sheet", "ren ono", "--layout", "mech", status=2).err
