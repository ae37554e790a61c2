"""Every design of every kind is one clear page, whose pips count up to its figures."""

from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfReader

from tests.printing.making import akiko_with, printed
from tests.printing.pages import CIRCLE, MARGIN, PLATE, overlapping, text_boxes
from tests.support import every_design, first_quick

MECH_ORDER = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
QUAD_NAMES = {"RA": "FRL", "LA": "FLL", "RL": "RRL", "LL": "RLL"}
MILLIMETRE = 72 / 25.4
EVERY = {"mechs": 1779, "vehicles": 524, "fighters": 285, "suits": 109 + 5}
SAMPLE = 24


def plates_of(machine):
    """Each plate's label and points."""
    if machine.kind == "suit":
        return [("", machine.armour), ("", 1)] * machine.troopers
    if machine.kind == "mech":
        design, names = machine.blueprint, QUAD_NAMES if machine.motion == "Quad" else {}
        diagrams = (design.armour, design.structure, design.rear_armour)
        return [(names.get(at, at), diagram[at]) for diagram in diagrams for at in MECH_ORDER if at in diagram]
    inside = {"SI": machine.integrity} if machine.kind == "fighter" else machine.structure
    return [(face.replace("_", "").upper(), points) for face, points in (*machine.armour.items(), *inside.items())]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("table", EVERY)
@pytest.mark.parametrize("is_sample", first_quick(1, [True, False]))
def test_a_design_is_one_clear_page_whose_pips_count_up(rules, table, paper, is_sample):
    machines = every_design(rules, table)
    assert len(machines) == EVERY[table]
    machines = machines[:: len(machines) // SAMPLE] if is_sample else machines
    wordiest = max(rules.regiments, key=lambda name: sum(len(str(term)) for term in rules.regiments[name].terms))
    pilot = akiko_with(rules, service={"regiment": wordiest})
    pdf = printed([replace(pilot, machine=each) for each in machines], layout="mech", paper=paper)
    pages = zip(machines, pypdfium2.PdfDocument(pdf), PdfReader(BytesIO(pdf)).pages, strict=True)
    for machine, page, source in pages:
        name, boxes, (width, height) = machine.name, text_boxes(page), page.get_size()
        assert overlapping(boxes) == [], name
        assert min(min(box.left, box.bottom, width - box.right, height - box.top) for box in boxes) >= MARGIN, name

        plates, drawn = plates_of(machine), PLATE.findall(source.get_contents().get_data())
        assert sorted(len(CIRCLE.findall(pips)) for pips in drawn) == sorted(n for _, n in plates if n), name
        radii = (float(right) - float(middle) for right, middle in CIRCLE.findall(b"".join(drawn)))
        assert 2 * min(radii) >= 1.65 * MILLIMETRE, name

        text = "".join(page.get_textpage().get_text_range().split())
        loadout = machine.loadout
        wanted = [name, *loadout.weapons, *loadout.equipment, *(each.name for each in loadout.ammunition)]
        wanted += [f"{label}{points}" for label, points in plates if label]
        assert [each for each in wanted if each.replace(" ", "") not in text] == [], name
