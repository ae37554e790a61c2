import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise
from math import dist
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader

from muster import load_rules
from muster.printing.machines import figure
from tests.printing.making import akiko_with, printed
from tests.printing.pages import MARGIN, assert_well_set, missing_from, overlapping, page_count, text_boxes
from tests.support import first_quick, pdf_text

papers = pytest.mark.parametrize("paper", ["a4", "letter"])
OUT = Path("out.pdf")
# A circle is a move and four curves. A plate is a filled outline of straight lines, and its pips follow it.
CIRCLE = re.compile(rb"n\n([\d.]+) \S+ m\n(?:\S+ ){4}([\d.]+) \S+ c\n(?:[^\n]* c\n){3}B")
PLATE = re.compile(rb" l h\nB\*?\n(?:[^\n]* (?:RG|w|rg)\n)+((?:n\n[^\n]* m\n(?:[^\n]* c\n){4}B\*?\n)+)")
DRAWN = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
QUAD_NAMES = {"RA": "FRL", "LA": "FLL", "RL": "RRL", "LL": "RLL"}
MILLIMETRE = 72 / 25.4


def sheet_of(rules, design, *log, **options):
    return printed([akiko_with(rules, {"kind": "mech", "design": design}, *log)], layout="mech", **options)


def circles(pdf):
    return len(CIRCLE.findall(PdfReader(BytesIO(pdf)).pages[0].get_contents().get_data()))


@papers
@pytest.mark.parametrize("step", first_quick(1, [10, 1]))
def test_every_design_is_one_clear_page_whose_pips_count_up(rules, paper, step):
    mechs = rules.machines.of_kind("mech")[::step]
    wordiest = max(rules.regiments, key=lambda name: sum(len(str(term)) for term in rules.regiments[name].terms))
    pilot = akiko_with(rules, service={"regiment": wordiest})
    pdf = printed([replace(pilot, machine=mech) for mech in mechs], layout="mech", paper=paper)
    pages = zip(mechs, pypdfium2.PdfDocument(pdf), PdfReader(BytesIO(pdf)).pages, strict=True)
    for mech, page, source in pages:
        name = mech.name
        design, boxes, (width, height) = mech.blueprint, text_boxes(page), page.get_size()
        assert overlapping(boxes) == [], name
        assert min(min(box.left, box.bottom, width - box.right, height - box.top) for box in boxes) >= MARGIN, name

        diagrams = (design.armour, design.structure, design.rear_armour)
        points = [(at, diagram[at]) for diagram in diagrams for at in DRAWN if at in diagram]
        plates = PLATE.findall(source.get_contents().get_data())
        assert [len(CIRCLE.findall(pips)) for pips in plates] == [count for _, count in points], name
        radii = (float(right) - float(middle) for right, middle in CIRCLE.findall(b"".join(plates)))
        assert 2 * min(radii) >= 1.7 * MILLIMETRE, name

        text, names = "".join(page.get_textpage().get_text_range().split()), QUAD_NAMES if design.quad else {}
        numbers = [f"{names.get(at, at)}{count}" for at, count in points]
        wanted = [name, *mech.weapons, *numbers]
        assert [each for each in wanted if each.replace(" ", "") not in text] == [], name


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
    for design in (mech.blueprint for mech in rules.machines.of_kind("mech")):
        build = "QUAD" if design.quad else "BIPED"
        diagrams = {f"{build}_ARMOUR": design.armour, f"{build}_STRUCTURE": design.structure}
        for drawing, points in (diagrams | {"REAR_ARMOUR": design.rear_armour}).items():
            cases |= {(drawing, re.sub("^L", "R", at), count) for at, count in points.items()}
    for case in cases:
        drawing, at, count = case
        shape = getattr(figure, drawing)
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


@pytest.mark.parametrize(("suit", "armour"), [("Kage", 5), ("Kanazuchi", 15), ("Raiden", 9)])
def test_a_battlesuit_has_a_track_for_each_trooper_and_one_on_its_wearers_sheet(rules, suit, armour):
    assert circles(sheet_of(rules, suit)) == 4 * (armour + 1)
    assert circles(printed([akiko_with(rules, {"kind": "mech", "design": suit})])) == armour + 1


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
    assert "Nobody here has a 'Mech" in muster("sheet", "ren ono", "--layout", "mech", status=2).err
