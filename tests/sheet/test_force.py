"""A force has one count of its units, one weight for each lance, and one Initiative, wherever it is shown."""

import re
from pathlib import Path

from muster.character.model import log
from muster.dice import Dice
from muster.forces.requests import ScenarioRequest
from muster.forces.staging import roll_scenario
from muster.sheet.force import force_sheet
from muster.sheet.scenario import scenario_sheet
from tests.forces.battles import after, rolled, with_pilots
from tests.support import pdf_text


def losing_a_mech(order, seat=-1):
    return with_pilots(order, after(order.everyone()[seat], log.LoseMech(kind="mech-lost")))


def test_a_pilot_with_no_machine_is_no_unit(rules):
    """The 11th Alshain Avengers give −1 Initiative to an enemy whom they outnumber."""
    avengers, pirates = rolled(regiment="11th Alshain Avengers"), rolled(faction="pirate", pilots=3)

    def met(defender):
        sheet = scenario_sheet(roll_scenario(ScenarioRequest(attacker=pirates, defender=defender), rules, Dice(1)))
        return sheet.sides["Defender"].units, sheet.sides["Attacker"].units, sheet.initiative["Attacker"].bonus

    assert (met(avengers), met(losing_a_mech(avengers))) == ((4, 3, -1), (3, 3, 0))


def test_a_lance_that_loses_a_mech_gets_no_heavier():
    classes = ["Light", "Medium", "Heavy", "Assault"]
    for seed in range(6):
        heavy = rolled(seed, weight_class="Heavy")
        assert force_sheet(heavy).lances[0].weight_class == "Heavy"
        for seat in range(4):
            assert force_sheet(losing_a_mech(heavy, seat)).lances[0].weight_class in classes[:3]


def test_a_lance_is_as_heavy_as_the_mechs_that_it_has_now():
    star = rolled(faction="smoke-jaguar", weight_class="Light")
    assert force_sheet(star).lances[0].weight_class == "Light"
    refitted = (after(pilot, log.ChangeMech(kind="mech", design="Mad Cat Prime")) for pilot in star.everyone())
    (lance,) = force_sheet(with_pilots(star, *refitted)).lances
    assert (lance.weight_class, lance.tons.amount) == ("Heavy", 5 * 75)


def test_both_briefings_give_the_players_the_same_initiative(muster, party):
    """The 2nd Sword of Light has +2, and wins outright once it outnumbers the enemy by more than 2 to 1."""
    muster("force", "--name", "Party", "--pilot", "akiko", "--fill", "--seed", 1)
    key = muster("scenario", "--defender", "party", "--enemy", "pirate", "--seed", 1, "--json").json["id"]
    muster("sheet", "--scenario", key, "-o", "gamemaster.pdf")
    muster("sheet", "--scenario", key, "--players", "-o", "players.pdf")
    for file in ("gamemaster.pdf", "players.pdf"):
        assert re.search(r"INITIATIVE \+2\*", pdf_text(file))


def test_a_stored_force_goes_by_the_same_rules_as_its_pilots(muster, party):
    muster("force", "--name", "Party", "--pilot", "akiko")
    Path("house.toml").write_text('[regiments."2nd Sword of Light"]\nterms = [{ kind = "initiative", bonus = 5 }]')
    muster("--rules", "house.toml", "sheet", "--force", "party", "-o", "party.pdf")
    assert set(re.findall(r"(\+\d) Initiative", pdf_text("party.pdf"))) == {"+2"}
