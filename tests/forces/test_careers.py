"""Officers' careers, and pilots whose figures are given."""

import datetime
from itertools import product

import pytest

from tests.forces.people import GUNNERY, PILOTING, npcs, read_back
from tests.support import first_quick


def promotions(npc):
    return [entry.rank for entry in npc.build.log if entry.kind == "promote"]


def test_colonels_have_the_years_promotions_skills_and_machine():
    colonels = npcs(40, rank="Tai-sa")
    assert len({npc.age for npc in colonels}) >= 8
    for npc in colonels:
        assert (npc.legal, npc.build.rank, npc.rank) == (True, "Chu-i", "Tai-sa")
        assert promotions(npc) == ["Tai-i", "Sho-sa", "Chu-sa", "Tai-sa"]
        assert 35 <= npc.age <= 58
        assert min(npc.level("Strategy"), npc.level("Leadership")) >= 3
        assert npc.rules.machines[npc.mech].weight_class in ("Heavy", "Assault")


@pytest.mark.parametrize(
    ("faction", "rank", "climbed"),
    [
        ("davion", "Major", ["Captain", "Major"]),
        ("lyran", "First Leutnant", ["First Leutnant"]),
        ("smoke-jaguar", "Star Colonel", ["Star Captain", "Star Colonel"]),
        ("pirate", "Skipper", ["Skipper"]),
    ],
)
def test_other_factions_officers_climb_their_own_ranks(faction, rank, climbed):
    for npc in npcs(3, faction=faction, rank=rank):
        assert (npc.legal, npc.rank, promotions(npc)) == (True, rank, climbed)


def test_what_is_asked_beats_what_the_rank_would_bring():
    for npc in npcs(5, rank="Tai-sa", weight_class="Light", experience="Green"):
        assert (npc.weight_class, npc.target(PILOTING) >= 5) == ("Light", True)


def test_a_general_serves_in_no_regiment():
    assert npcs(1, rank="Tai-shu")[0].posting.regiment is None


@pytest.mark.parametrize("request_", [{"experience": "Elite"}, {"rank": "Chu-sa"}, {"role": "doctor"}])
def test_the_log_ends_on_the_tables_date_and_never_runs_backwards(request_):
    today = datetime.date(3058, 5, 14)
    npc = npcs(1, today=today, **request_)[0]
    days = [entry.date for entry in npc.build.log]
    assert (npc.date, days) == (today, sorted(days))
    assert len({entry.id for entry in npc.build.log} - {""}) == len(days)


@pytest.mark.parametrize("faction", first_quick(1, ["combine", "nova-cat", "pirate"]))
def test_a_listed_pilot_has_any_targets_that_levels_1_to_8_can_give(faction):
    for gunnery, piloting in product(range(9), repeat=2):
        if abs(gunnery - piloting) <= 7:
            npc = npcs(1, exact=True, faction=faction, gunnery=gunnery, piloting=piloting)[0]
            assert (npc.legal, npc.target(GUNNERY), npc.target(PILOTING)) == (True, gunnery, piloting)


def test_a_listed_pilot_has_the_nearest_to_targets_that_they_cannot():
    npc = npcs(1, exact=True, gunnery=0, piloting=8)[0]
    assert (npc.target(GUNNERY), npc.target(PILOTING)) == (0, 7)


@pytest.mark.parametrize(("design", "edge"), [("AS7-D Atlas", 1), ("Homemade HM-1", 3), (None, 20), ("Kage", 2)])
def test_a_listed_pilot_keeps_name_callsign_edge_and_design(design, edge):
    for npc in npcs(6, exact=True, name="Kai Ito", callsign="Rook", gunnery=3, piloting=4, edge=edge, mech=design):
        npc = read_back(npc)
        assert (npc.problems, npc.build.name, npc.build.callsign) == ([], "Kai Ito", "Rook")
        assert (npc.edge, npc.mech) == (edge, design)
