"""A listed pilot arrives with exactly the figures of the list."""

from itertools import product
from pathlib import Path

import pytest

from tests.support import first_quick

EXTREMES = [(0, 8), (8, 0), (0, 0), (8, 8)]


@pytest.mark.parametrize(
    ("pairs", "design"),
    first_quick(1, [(EXTREMES, "AS7-D"), *((list(product(range(9), repeat=2)), each) for each in ("AS7-D", ""))]),
)
def test_gunnery_piloting_and_edge_are_as_listed(muster, pairs, design):
    rows = [f"Pilot {place},{g},{p},{place % 3},{design}" for place, (g, p) in enumerate(pairs)]
    Path("pilots.csv").write_text("\n".join(["Name,Gunnery,Piloting,Edge,Mech", *rows]), encoding="utf-8")
    muster("import", "pilots.csv")
    found = {each["name"]: (each["gunnery"], each["piloting"], each["edge"], each["legal"]) for each in listed(muster)}
    assert found == {f"Pilot {place}": (g, p, place % 3, True) for place, (g, p) in enumerate(pairs)}


def listed(muster):
    return muster("list", "--json").json
