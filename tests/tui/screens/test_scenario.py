"""A game night in the app, from preparing it to the months after it."""

from pathlib import Path

import pytest

from muster.session.session import Session
from muster.styles.modern import standing
from tests.session.nights import Battle, called, career, names_in, night, pilots_of
from tests.support import pdf_text
from tests.tui.driving import running


@pytest.fixture
def herons(muster, party):
    muster("force", "--name", "Herons", "--pilot", "akiko", "--pilot", "samir")


def shown(user, key):
    return user.app.screen.entries()[key]


async def test_a_night_is_prepared_printed_played_and_brought_home(muster, herons):
    muster("npc", "--faction", "nova-cat", "--name", "Lucian", "--mech", "Koshi Prime", "--seed", 1)
    async with running() as user:
        await user.press("tab", "tab", "r")
        await user.type("Raid [/]")
        await user.press("down", *"Hold", "down", *"Decoy", "down", "enter", *"luc", "enter")
        await user.click_first("Nobody", "Their leader")
        await user.press(*"luc", "enter")
        await user.submit(type="Extraction", balance="150")
        assert "Raid [/]" in await user.reads()
        await user.press("e")
        await user.submit(title="Raid")
        await user.press("p")
        await user.submit(output="packet.pdf")
        await user.press("d", "x")
        await user.submit(output="megamek/")
        battle = Battle("megamek/herons.mul", next(Path("megamek").glob("lucian*")))
        battle.kill("Lucian", "Samir")
        await user.press("d", "i")
        await user.submit(path=battle.save())
        assert "Samir Haddad: Fought in “Raid”. Lost the DRG-1N Dragon. Killed." in await user.reads()
        assert career("Samir") == []
        await user.press("r", "enter", "w", "ctrl+s")
        assert "No winner is chosen" in await user.reads()
        await user.submit(winner="Attacker")
        assert "won by the attacker" in await user.reads()
    raid = night(muster, "Raid")
    assert (raid["situation"], raid["notes"], raid["cast"]) == ("Hold", "Decoy", [called("Lucian").build.id])
    assert (raid["attacker"]["commander"], raid["attacker"]["faction"]) == ("Lucian", "nova-cat")
    assert names_in(raid["defender"]) == ["Akiko Mori", "Samir Haddad"]
    assert "Decoy" in pdf_text("packet.pdf")


async def test_the_balance_starts_at_the_types_ratio_until_it_is_typed_over(herons):
    async with running() as user:
        await user.press("tab", "tab", "r")
        for choices, balance in (({}, "100"), ({"type": "Hold the Line"}, "200"), ({"type": "The Chase"}, "50")):
            await user.fill(**choices)
            await user.settle()
            assert shown(user, "balance") == balance
        await user.fill(balance="80", type="Extraction")
        await user.settle()
        assert shown(user, "balance") == "80"


async def test_elementals_and_an_empty_balance_do_what_they_say(muster, herons):
    async with running() as user:
        await user.press("tab", "tab", "r")
        await user.submit(title="Raid", type="Extraction", enemy="Clan Ghost Bear", arm="Battle", balance="")
    raid = night(muster, "Raid")
    # The book gives a Clan one unit for every two.
    assert ([each["machine_kind"] for each in pilots_of(raid["attacker"])], raid["remarks"]) == (["suit"], [])


async def test_victory_points_and_the_winner_make_one_entry_and_the_absent_get_none(muster, herons):
    muster("scenario", "--title", "Raid", "--defender", "herons", "--seed", 1)
    Session().settings.set("style", "modern")
    async with running() as user:
        await user.press("tab", "tab", "enter", "b", "down", *["right"] * 3, "1", "right", "4")
        await user.press("down", *["right"] * 4, "minus", "r")
        await user.submit(winner="Defender")
    assert (career("Akiko"), career("Samir")) == (["Fought in “Raid”, 4 Victory Points, 1 kill"], [])
    assert (standing(called("Akiko")).victory_points, names_in(night(muster, "Raid")["defender"])) == (
        4,
        ["Akiko Mori"],
    )


async def test_a_night_on_foot_has_its_awards_too(muster, party):
    async with running() as user:
        await user.press("tab", "tab", "r")
        await user.submit(title="Tea", on_foot=True)
        await user.press("a", "x", "b", "3", "r")
        await user.submit(winner="A draw")
    assert (career("Samir"), called("Samir").adventure_points) == (["Took part in “Tea”"], 3)


async def test_months_pass_for_a_force_and_the_dispossessed_roll(muster, herons):
    muster("record", "samir", "--lose-mech", "--date", "3059-02-01")
    async with running() as user:
        await user.press("tab", "enter", "m")
        await user.submit(months="2", roll_mech=True)
        assert "Samir Haddad: Was issued the" in await user.reads()
    assert (muster("date").out.strip(), called("Akiko").mech, called("Akiko").months) == (
        "3059-04-01",
        "RTX1-O Raptor",
        2,
    )


async def test_the_grid_starts_with_what_the_battle_brought_home_and_has_the_captured(muster, herons):
    muster("scenario", "--title", "Raid", "--defender", "herons", "--seed", 1)
    muster("record", "samir", "--scenario", "raid", "--kills", 2, "--lose-mech", "--status", "captured")
    async with running() as user:
        await user.press("tab", "tab", "enter", "b", "3", "down", "down")
        assert "On record: Lost the DRG-1N Dragon; Captured" in await user.reads()
        await user.press("r")
        await user.submit(winner="Attacker")
    assert career("Samir") == ["Fought in “Raid”, 2 kills", "Lost the DRG-1N Dragon", "Captured"]
    assert (called("Samir").adventure_points, night(muster, "Raid")["winner"]) == (3, "attacker")
