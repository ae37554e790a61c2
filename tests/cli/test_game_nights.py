"""Two whole game nights, by the commands alone."""

import shlex

from pypdf import PdfReader

from tests.printing.pages import assert_well_set, missing_from, page_count
from tests.session.nights import battle_of, called, career, enlist, names_in, night
from tests.support import AKIKO, pdf_text

THE_BATTLE = """
npc --faction smoke-jaguar --name "Dorian Wirth" --mech "Koshi Prime" --seed 1
set dorian --notes "Zzsecret: he will take any duel."
scenario --title "Wolcott Bridge" --situation "Hold until dawn." --notes "Zzsecret: the convoy is a decoy." --defender herons --lead dorian --cast dorian --balance 120 --type "hold the line" --seed 1
sheet --scenario wolcott --layout packet --paper a4 -o battle.pdf
sheet --scenario wolcott --layout packet --paper a4 --players -o battle-players.pdf
"""  # noqa: E501
THE_NIGHT_ON_FOOT = """
npc --role yakuza --name "Goro Abe" --rank oyabun --seed 1
scenario --on-foot --title "Tea with Goro" --situation "You are invited." --notes "Zzsecret: poison." --cast goro
sheet --scenario tea --layout packet --paper a4 -o tea.pdf
sheet --scenario tea --layout packet --paper a4 --players -o tea-players.pdf
"""
PARTY = ["Akiko Mori", "Hana Sato", "Ken Ito"]


def prepare(muster, script):
    commands = script.strip().splitlines()
    assert len(commands) <= 5
    for command in commands:
        muster(*shlex.split(command))


def bookmarks(pdf):
    return [mark.title for mark in PdfReader(pdf).outline]


def test_a_party_of_three_arms_goes_through_a_battle_and_a_night_on_foot(muster):
    muster("date", "3059-02-01")
    muster("import", AKIKO)
    enlist(muster, "Hana Sato", "--mech", "Shilone SL-17")
    enlist(muster, "Ken Ito", "--mech", "Kage")
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "hana", "--pilot", "ken")

    prepare(muster, THE_BATTLE)
    before = night(muster, "Wolcott Bridge")
    enemy = before["attacker"]
    assert (before["winner"], before["cast"], enemy["commander"]) == (None, [called("Dorian").build.id], "Dorian Wirth")
    assert abs(enemy["battle_value"] / before["defender"]["battle_value"] - 1.2) <= 0.05
    # Two briefings, the enemy's machines and a page of cast; one briefing, three sheets, three machines and a handout.
    assert (page_count("battle.pdf"), page_count("battle-players.pdf")) == (2 + len(names_in(enemy)) + 1, 8)
    assert missing_from("battle.pdf", ["Hold until dawn", "is a decoy", "take any duel", *names_in(enemy)]) == []
    assert missing_from("battle-players.pdf", ["Hold until dawn", "Shilone", "Kage", "Dorian Wirth", *PARTY]) == []
    secrets = ["Zzsecret", "Koshi", enemy["name"], *names_in(enemy)[1:]]
    assert missing_from("battle-players.pdf", secrets) == secrets
    assert bookmarks("battle.pdf")[:2] == ["Briefing: Herons", f"Briefing: {enemy['name']}"]
    assert bookmarks("battle-players.pdf")[-1] == "Handout: Dorian Wirth"

    battle = battle_of(muster, "wolcott")
    battle.kill("Hana", battle.enemies[1])
    battle.move("Hana", "survivors", hits="1")
    battle.pick_up("Akiko", "Dorian")
    battle.lose_trooper("Ken", 3)
    muster("import", battle.save(), "--yes")
    muster("record", "--scenario", "wolcott", "--winner", "attacker")
    assert career("Akiko") == ["Fought in “Wolcott Bridge”", "Lost the RTX1-O Raptor", "Captured"]
    assert (career("Hana")[0], called("Hana").wounds.lethal > 0) == ("Fought in “Wolcott Bridge”, 1 kill", True)
    assert career("Ken") == ["Fought in “Wolcott Bridge”"]
    assert called(battle.enemies[1]).status == "killed"

    muster("record", "akiko", "--status", "active")
    muster("record", "--force", "herons", "--roll-mech", "--months", 2)
    assert (muster("date").out.strip(), called("Akiko").machine.weight_class) == ("3059-04-01", "Light")
    assert [called(name).mech for name in PARTY[1:]] == ["Shilone SL-17", "Kage"]

    prepare(muster, THE_NIGHT_ON_FOOT)
    assert (page_count("tea.pdf"), page_count("tea-players.pdf")) == (2, 5)
    assert missing_from("tea.pdf", ["You are invited", "poison", "Goro Abe", "Streetwise", *PARTY]) == []
    assert missing_from("tea-players.pdf", ["You are invited", "Oyabun", "Goro Abe", "Zzsecret", *PARTY]) == [
        "Zzsecret"
    ]
    muster("record", "--scenario", "tea", "--winner", "draw")
    for packet in ("battle.pdf", "battle-players.pdf", "tea.pdf", "tea-players.pdf"):
        assert_well_set(packet, "a4")
        assert not PdfReader(packet).attachments

    after = night(muster, "Wolcott Bridge")
    assert (after["winner"], after["attacker"], after["defender"]) == ("attacker", enemy, before["defender"])
    muster("sheet", "--scenario", "wolcott", "-o", "again.pdf")
    assert missing_from("again.pdf", ["played 3059-02-01, won by the attacker", "Raptor", *names_in(enemy)]) == []
    for name in PARTY:
        muster("sheet", name, "--service-record", "-o", "record.pdf", "--overwrite")
        assert all(line in pdf_text("record.pdf") for line in ("Fought in “Wolcott Bridge”", "Took part in “Tea with"))
