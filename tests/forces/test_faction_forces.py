from collections import Counter
from pathlib import Path

import pytest

from muster import MusterError
from muster.exchange.reports import force_report
from muster.forces.force import SeatIndex
from muster.sheet.force import force_sheet
from tests.forces.battles import rolled


@pytest.mark.parametrize(
    ("size", "officers"),
    [
        ("star", {"Star Commander": 1}),
        ("binary", {"Star Captain": 1, "Star Commander": 1}),
        ("trinary", {"Star Captain": 1, "Star Commander": 2}),
        ("cluster", {"Star Colonel": 1, "Star Captain": 2, "Star Commander": 6}),
    ],
)
def test_clan_units_are_stars_of_five_under_their_own_officers(size, officers):
    order = rolled(size=size, faction="smoke-jaguar")
    assert [len(lance.seats) for lance in order.force.lances] == [5] * sum(officers.values())
    assert Counter(pilot.rank for pilot in order.everyone() if pilot.rank in order.faction.ranks.officers) == officers
    assert (order.size, order.command_at(SeatIndex(0, 0)), order.remarks) == (size, size, [])
    assert all(pilot.legal and pilot.is_clan for pilot in order.everyone())


def test_a_cluster_has_trinaries_and_nothing_of_the_combine():
    order = rolled(size="cluster", faction="smoke-jaguar")
    assert order.title_of(order.force.lances[4]) == "2nd Trinary, Bravo Star"
    assert order.command_at(SeatIndex(3, 0)) == "trinary"
    assert force_sheet(order).facts[0] == "Clan Smoke Jaguar"
    assert force_sheet(order).rating is None
    assert order.force.name.endswith("'s Cluster")


def test_a_stars_fifth_mech_is_of_its_own_class():
    order = rolled(size="cluster", faction="smoke-jaguar")
    for lance in order.force.lances:
        classes = Counter(order.rules.machines[pilot.mech].weight_class for pilot in order.in_lance(lance))
        four = classes - Counter([lance.weight_class])
        assert four in map(Counter, order.rules.tables.lance_composition.results[lance.weight_class])


@pytest.mark.parametrize(
    ("faction", "asked", "given", "pilots"),
    [("ghost-bear", "lance", "star", 5), ("ghost-bear", "company", "trinary", 15), ("davion", "star", "lance", 4)],
)
def test_a_size_that_the_faction_lacks_gives_its_nearest_and_says_so(faction, asked, given, pilots):
    order = rolled(size=asked, faction=faction)
    assert (order.size, len(order.everyone())) == (given, pilots)
    assert f"no {asked}: a {given.title()}" in order.remarks[0]


@pytest.mark.parametrize(
    ("faction", "rank"), [("davion", "Leftenant"), ("lyran", "First Leutnant"), ("mercenary", "Leftenant")]
)
def test_a_lance_has_its_factions_leader(faction, rank):
    report = force_report(rolled(faction=faction))
    assert (report["faction"], report["lances"][0]["pilots"][0]["rank"]) == (faction, rank)
    assert {(each["faction"], each["regiment"]) for each in report["lances"][0]["pilots"]} == {(faction, None)}


def test_elementals_are_rolled_as_a_star_of_points():
    order = rolled(faction="nova-cat", elementals=True)
    assert [pilot.rank for pilot in order.everyone()] == ["Star Commander", *["Point Commander"] * 4]
    assert {(pilot.build.race, pilot.machine.troopers, pilot.legal) for pilot in order.everyone()} == {
        ("Elemental", 5, True)
    }


@pytest.mark.parametrize(
    ("request_", "told"),
    [({"faction": "davion", "regiment": "Otomo"}, "do not serve"), ({"elementals": True}, "Only the Clans")],
)
def test_what_a_faction_does_not_have_is_refused(request_, told):
    with pytest.raises(MusterError, match=told):
        rolled(**request_)


@pytest.mark.parametrize(
    ("regiment", "levels"),
    [
        ("Otomo", {"Veteran", "Elite"}),
        ("Ryuken-ni", {"Regular", "Veteran", "Elite"}),
        ("Sun Zhang Academy Cadres", {"Green"}),
    ],
)
def test_famous_regiments_are_not_green_unless_asked(regiment, levels):
    assert {rolled(seed, regiment=regiment, pilots=1).experience for seed in range(12)} <= levels
    assert rolled(regiment=regiment, pilots=1, experience="Green").experience == "Green"


def test_a_faction_of_the_house_rules_has_its_own_units(muster):
    Path("house.toml").write_text("""
        name = "Guards"
        [factions.comstar]
        name = "Com Guards"
        source = "Ours"
        schools = ["standard"]
        lance_size = 6
        units = { "level II" = 1, "level III" = 6 }
        ranks = { enlisted = ["Acolyte"], officers = ["Adept"], commands = { "level II" = "Adept" }, source = "Ours" }
        [factions.comstar.mechs]
        Light = { "LCT-1V Locust" = 1 }
        Medium = { "CN9-A Centurion" = 1 }
        Heavy = { "MAD-3R Marauder" = 1 }
        Assault = { "AS7-D Atlas" = 1 }
    """)
    force = muster("--rules", "house.toml", "force", "--faction", "comstar", "--size", "lance", "--json").json
    (unit,) = force["lances"]
    assert (unit["name"], [pilot["rank"] for pilot in unit["pilots"]]) == ("1st Level II", ["Adept", *["Acolyte"] * 5])
