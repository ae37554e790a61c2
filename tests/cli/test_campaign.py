"""A gamemaster's work from end to end, by the commands alone."""

import shlex
from xml.etree import ElementTree

import pypdfium2
import pytest

from muster.session.results import PilotResult, record_results
from muster.session.session import Session
from tests.support import EXAMPLES, pdf_text, stored

THE_CAST = """
npc --name "Hiro Tanaka" --rank tai-sa --regiment "2nd sword of light" --seed 1
npc --role technician --experience veteran --seed 2
npc --role doctor --gender female --seed 3
npc --role isf-agent --experience elite --seed 4
npc --role yakuza --seed 5
npc --role noble --seed 6
npc --name "Kenji Oda" --experience veteran --mech "Grand Dragon" --seed 7
force --size company --faction davion --name "Harper's Company" --seed 8
sheet --all --layout cast -o cast.pdf
"""


def pages(pdf):
    return len(pypdfium2.PdfDocument(pdf))


def test_the_whole_cast_is_made_and_printed_in_under_ten_commands(muster):
    commands = THE_CAST.strip().splitlines()
    assert len(commands) < 10
    for command in commands:
        muster(*shlex.split(command))

    everyone = muster("list", "--json").json
    commander, technician, doctor, handler, contact, patron, rival, *enemies = everyone
    assert commander["rank"] == "Tai-sa"
    assert {"Leadership", "Strategy"} <= commander["skills"].keys()
    assert any(skill.startswith("Technician/") for skill in technician["skills"])
    for person, skill in (
        (doctor, "Medtech"),
        (handler, "Interrogation"),
        (contact, "Streetwise"),
        (patron, "Protocol"),
    ):
        assert (skill in person["skills"], person["mech"]) == (True, None)
    assert "Grand Dragon" in rival["mech"]
    assert [(each["faction"], each["school"]) for each in enemies] == [("davion", "standard")] * 12

    printed = pdf_text("cast.pdf")
    assert all(each["name"].casefold() in printed.casefold() for each in everyone)
    assert pages("cast.pdf") <= 5
    muster("export", "--all", "-o", "cast.json")
    muster("check", "cast.json")


def pilots_of(force):
    return [pilot for lance in force["lances"] for pilot in lance["pilots"]]


def prepare_night(muster, enemy, balance, seed):
    """Rolls the opposition and prints both briefings and the party's 'Mech sheets. Returns the scenario."""
    asked = ("--type", "stand-up fight", "--enemy", enemy, "--balance", balance, "--seed", seed)
    scenario = muster("scenario", "--defender", "herons", *asked, "--json").json
    foes, party = scenario["attacker"], scenario["defender"]
    assert {pilot["faction"] for pilot in pilots_of(foes)} == {enemy}
    for side in (foes, party):
        assert side["battle_value"] == sum(pilot["battle_value"] or 0 for pilot in pilots_of(side))
    assert foes["battle_value"] == pytest.approx(party["battle_value"] * balance / 100, rel=0.05)

    muster("sheet", "--scenario", scenario["id"], "-o", "gamemaster.pdf", "--overwrite")
    muster("sheet", "--scenario", scenario["id"], "--players", "-o", "players.pdf", "--overwrite")
    gamemasters, players = pdf_text("gamemaster.pdf"), pdf_text("players.pdf")
    assert all(pilot["name"] in gamemasters and pilot["name"] in players for pilot in pilots_of(party))
    assert all(pilot["name"] in gamemasters and pilot["name"] not in players for pilot in pilots_of(foes))
    assert foes["name"].casefold() not in players.casefold()
    assert max(pages("gamemaster.pdf"), pages("players.pdf")) <= 3
    muster("sheet", "--force", "herons", "--layout", "mech", "-o", "mechs.pdf", "--overwrite")
    assert pages("mechs.pdf") == len([pilot for pilot in pilots_of(party) if pilot["mech"]])
    return scenario


def test_three_game_nights(muster, monkeypatch, home):
    muster("import", *EXAMPLES)
    muster("date", "3058-05-01")
    members = ("--pilot", "akiko", "--pilot", "samir", "--pilot", "toshiro")
    herons = muster("force", "--name", "Herons", *members, "--fill", "--seed", "1", "--json").json
    assert (herons["commander"], len(pilots_of(herons))) == ("Akiko Mori", 4)

    # The first night: the whole lance's results at once.
    prepare_night(muster, "pirate", 80, 1)
    akiko, samir, toshiro, recruit, *_ = stored()
    results = [
        (akiko, PilotResult(adventure_points=5, skill_points={"Gunnery/Mech": 5}, kills=2)),
        (samir, PilotResult(adventure_points=3, kills=1, bruise=4)),
        (toshiro, PilotResult(adventure_points=3, kills=0, lethal=2, lost_mech=True)),
        (recruit, PilotResult(kills=0)),
    ]
    record_results(Session(), [(pilot, result.replace(note="Raid on Wolcott")) for pilot, result in results])
    assert [(each.kills, each.wounds.boxes) for each in stored()[:3]] == [(2, 0), (1, 4), (0, 2)]
    assert stored()[2].mech is None
    muster("record", "toshiro", "--mech", "Jenner JR7-D")

    # Akiko's player takes her sheet home, and spends her points there.
    muster("sheet", "akiko", "-o", "akiko.pdf")
    monkeypatch.setenv("MUSTER_HOME", "player")
    muster("import", "akiko.pdf")
    muster("improve", "akiko", "--skill", "gunnery/mech")
    muster("export", "akiko", "-o", "hers.toml")
    monkeypatch.setenv("MUSTER_HOME", str(home))

    # The second night: Samir dies.
    muster("date", "3058-06-01")
    prepare_night(muster, "smoke-jaguar", 110, 2)
    muster("record", "akiko", "--kills", "1", "--rank", "tai-i")
    muster("record", "samir", "--status", "killed", "--note", "Held the bridge")
    muster("award", "akiko", "toshiro", "--adventure-points", "4")
    assert "took 1 entry" in muster("import", "hers.toml", "--on-conflict", "merge").out
    assert "took 0 entries" in muster("import", "hers.toml", "--on-conflict", "merge").out

    # The third night: he stays on the rolls, and out of the battle.
    muster("date", "3058-07-01")
    third = prepare_night(muster, "davion", 100, 3)
    assert "Samir Haddad" not in [pilot["name"] for pilot in pilots_of(third["defender"])]
    rolls = muster("list", "--force", "herons", "--json").json
    assert [each["status"] for each in rolls] == ["active", "killed", "active", "active"]
    assert "Samir Haddad" in muster("export", "--force", "herons", "-o", "herons.mul").err
    in_unit_list = {pilot.get("name"): pilot.get("gunnery") for pilot in ElementTree.parse("herons.mul").iter("pilot")}
    assert (len(in_unit_list), in_unit_list["Akiko Mori"]) == (3, "2")
    muster("record", "--force", "herons", "akiko", "--kills", "3")

    akiko = stored()[0]
    # Of 5 and 4 Adventure Points, level 5 of Gunnery took 5.
    assert (akiko.rank, akiko.kills, akiko.adventure_points, akiko.legal) == ("Tai-i", 6, 4, True)
    assert [event.date.month for event in akiko.history] == [5, 5, 5, 6, 6, 6, 7]
    assert len(muster("list", "--scenarios", "--json").json) == 3


def test_the_players_side_is_named_and_can_be_chosen(muster):
    scenario = muster("scenario", "--type", "stand-up fight", "--seed", "1", "--json").json
    for side, other in (("attacker", "defender"), ("defender", "attacker")):
        told = muster("sheet", "--scenario", scenario["id"], "--players", "--side", side, "-o", f"{side}.pdf").err
        assert scenario[side]["name"] in told
        assert scenario[side]["commander"] in pdf_text(f"{side}.pdf")
        assert scenario[other]["commander"] not in pdf_text(f"{side}.pdf")
