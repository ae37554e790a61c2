"""NPCs, forces, scenarios and the results of a battle."""

from pathlib import Path

import pytest

from muster.roster.listing import force_entries, scenario_entries
from muster.session.session import Session
from muster.session.subjects import fetch_force, fetch_scenario
from tests.support import pdf_text, stored
from tests.tui.driving import running


def forces():
    session = Session()
    return [fetch_force(session, entry.id) for entry in force_entries(session.roster.read())]


@pytest.mark.slow
async def test_a_force_is_rolled_edited_and_printed(party):
    async with running() as user:
        await user.press("g", "enter", "right", "down", *"2nd sword of light", "enter")
        (before,) = force_entries(Session().roster.read())
        await user.press("r", "down", "s", "enter", "down", "a", *"akiko", "enter")
        await user.press("down", "v", "n", *"Iron", "enter", "p")
        await user.submit(layout="Roster", output="iron.pdf")
    (after,) = force_entries(Session().roster.read())
    assert (after.name, len(after.seats)) == ("Iron", 12)
    assert after.seats[0] == before.seats[1]
    assert after.seats[1] not in before.seats
    assert after.seats[2:] == (party[0].build.id, "", *before.seats[4:])
    assert "acant" in pdf_text(Path("iron.pdf"))


async def test_the_senior_pilot_commands_unless_one_is_chosen(muster):
    muster("force", "--size", "lance", "--seed", 1)
    senior, junior, *_ = forces()[0].everyone()
    async with running() as user:
        await user.press("tab", "enter", "s", "enter")
        assert f"★ {senior.rank} {senior.build.name}" in await user.reads()
        await user.click(junior.build.name)
        await user.click("Command")
        assert f"★ {junior.rank} {junior.build.name}" in await user.reads()


async def test_initiative_follows_the_hour(muster):
    muster("force", "--size", "lance", "--regiment", "2nd night stalkers")
    async with running() as user:
        await user.press("tab", "enter")
        assert "Initiative +0" in await user.reads()
        await user.press("up", "space")
        assert "Initiative +1" in await user.reads()


async def test_the_arrows_move_between_the_fields_of_a_form_that_scrolls(party):
    async with running() as user:
        await user.press("r", "down", "down", "right", "right", "right", "ctrl+s")
    assert stored()[-1].build.log, "A veteran has years of service, and a fresh graduate none."


async def test_a_refused_request_keeps_its_form_open(party):
    async with running() as user:
        await user.press("r")
        await user.submit(count="3", regiment="2nd galedon", school="Sun Zhang")
        assert "take only graduates" in await user.reads()
        await user.submit(school="Any")
    assert [each.posting.regiment for each in stored()[3:]] == ["2nd Galedon Regulars"] * 3


async def test_another_faction_brings_its_own_sizes_and_no_regiment(party):
    async with running() as user:
        await user.press("g", "enter")
        await user.fill(regiment="2nd sword of light", faction="Clan Smoke Jaguar")
        assert "Regiment" not in await user.sees()
        await user.submit(size="Binary")
    (order,) = forces()
    assert (order.force.faction, len(order.everyone()), order.force.regiment) == ("smoke-jaguar", 10, None)


@pytest.mark.slow
async def test_the_whole_cast_is_made_and_printed_by_the_app_alone(party):
    requests = [
        {"rank": "Tai-sa"},
        *({"role": role} for role in ("Technician", "Doctor", "ISF", "Yakuza", "Noble")),
        {"role": "A soldier", "experience": "Veteran", "name": "Kenji Oda"},
    ]
    async with running() as user:
        await user.press("r")
        for request in requests:
            await user.submit(**request, tags="cast")
            await user.click("Roll more")
        await user.press("escape", "slash", *"cast", "enter", "asterisk", "p")
        await user.submit(layout="Cast", output="cast.pdf")
        await user.press("d", "g", "enter")
        await user.submit(faction="House Davion", size="Company")
        await user.press("p")
        await user.submit(layout="Pilot cards", output="enemy.pdf")
    cast = [each for each in stored() if "cast" in each.build.tags]
    assert [each.build.role for each in cast] == [None, "technician", "doctor", "isf-agent", "yakuza", "noble", None]
    assert all(each.legal and each.build.name.lower() in pdf_text(Path("cast.pdf")).lower() for each in cast)
    (enemy,) = forces()
    assert len(enemy.everyone()) == 12
    assert all(each.build.name.lower() in pdf_text(Path("enemy.pdf")).lower() for each in enemy.everyone())


@pytest.mark.slow
async def test_a_game_night_by_single_clicks(party):
    async with running() as user:
        for text in ("Forces", "Form the party", "Roll NPCs for the rest", "Form it", "Find an enemy"):
            await user.click(text)
        await user.fill(enemy="Clan Ghost Bear")
        await user.click("Prepare it")
        await user.click("Print")
        await user.fill(players="The players", output="players.pdf")
        for text in (" Print ", "Done", "After the battle", "+ More", "+ More", "Record", "Record"):
            await user.click(text)
    session = Session()
    scenario = fetch_scenario(session, scenario_entries(session.roster.read())[0].id)
    ours, theirs = scenario.defender, scenario.attacker
    assert (ours.force.name, len(ours.everyone()), theirs.force.faction) == ("The party", 4, "ghost-bear")
    assert 0.95 <= theirs.battle_value / ours.battle_value <= 1.05
    assert not any(each.build.name in pdf_text(Path("players.pdf")) for each in theirs.everyone())
    assert [each.adventure_points for each in stored()[:3]] == [2, 2, 2]


async def test_one_screen_records_a_battle_for_the_whole_force(party, muster):
    muster("force", "--name", "Iron", "--pilot", "akiko", "--pilot", "samir", "--pilot", "toshiro")
    first, second, third = (pilot.build.id for pilot in forces()[0].everyone())
    async with running() as user:
        await user.press("tab", "a", "1", "2", "down", "right", "3", "right", "right", "2", "right", "4")
        await user.press("o", *"tactics", "enter", "down", "right", "right", "plus", "right", "plus", "down", "minus")
        await user.press("escape", "escape", "r")
        assert "killed, machine lost" in await user.reads()
        await user.press(*"Wolcott", "enter", "enter")
        assert "[killed]" in await user.sees()
    after = {each.build.id: each for each in stored()}
    awards = [(entry.skill, entry.skill_points) for entry in after[first].build.log if entry.kind == "award"]
    assert sorted(awards) == [("Gunnery/BattleMech", 3), ("Tactics", 1)]
    assert (after[first].adventure_points, after[first].kills, after[first].wounds.lethal) == (12, 2, 4)
    assert (after[second].status, after[second].mech) == ("killed", None)
    assert after[third].build.log == ()


async def test_an_npc_can_be_asked_for_by_people_and_gender(party, rules):
    async with running() as user:
        await user.press("r")
        await user.submit(people="Arkab", gender="Female")
    assert stored()[-1].build.name.split()[0] in rules.peoples["arkab"].female
