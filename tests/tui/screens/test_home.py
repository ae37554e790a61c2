"""The home screen: its lists, the bin, and what is asked at the start."""

import asyncio

import pytest
from textual import events

from muster.roster.listing import force_entries
from muster.session.session import Session
from muster.tui.app import MusterApp
from muster.tui.screens.home.roster import RosterPane
from tests.support import HOUSE_RULES, stored
from tests.tui.driving import running

AKIKO, SAMIR, TOSHIRO = "Akiko Mori", "Samir Haddad", "Tōshirō Endō"


async def test_search_sort_tag_and_duplicate(party):
    async with running() as user:
        assert user.names == [TOSHIRO, SAMIR, AKIKO]
        await user.press("s")
        assert user.names == [AKIKO, SAMIR, TOSHIRO]
        await user.press("t", *"ronin", "enter", "slash", *"RONIN")
        assert user.names == [AKIKO]
        await user.press("down", "c")
        assert user.names == [AKIKO, f"{AKIKO} (copy)"]


async def test_a_click_on_a_heading_sorts_by_seniority_and_a_second_reverses_it(muster):
    for rank in ("Chu-i", "Tai-sa", "Gunsho", "Sho-sa"):
        muster("npc", "--rank", rank)
    async with running() as user:
        await user.click("Rank")
        assert [entry.rank for entry in user.table.items] == ["Tai-sa", "Sho-sa", "Chu-i", "Gunsho"]
        await user.click("Rank")
        assert [entry.rank for entry in user.table.items] == ["Gunsho", "Chu-i", "Sho-sa", "Tai-sa"]


async def test_the_search_reads_ordinals_and_the_names_of_forces(party, muster):
    muster("force", "--name", "Iron Chrysanthemum", "--pilot", "samir")
    async with running() as user:
        await user.press("slash")
        await user.type("second sword")
        assert user.names == [AKIKO]
        await user.press("escape", "slash")
        await user.type("chrysanthemum")
        assert user.names == [SAMIR]


async def test_players_and_npcs_can_be_listed_apart(party, muster):
    muster("npc", "--name", "Ono")
    async with running() as user:
        await user.click("Everyone")
        assert user.names == [TOSHIRO, SAMIR, AKIKO]
        await user.press("k")
        assert user.names == ["Ono"]


async def test_marks_that_a_search_hides_are_not_acted_on(party):
    async with running() as user:
        await user.press("space", "space", "slash", *"akiko", "enter", "t", *"ronin", "enter")
        assert [each.build.name for each in stored() if "ronin" in each.build.tags] == [AKIKO]
        await user.press("d")
    assert [each.build.name for each in stored(binned=True)] == [AKIKO]


async def test_one_click_marks_and_one_more_deletes(party):
    async with running() as user:
        await user.click("○")
        assert "1 marked" in await user.sees()
        await user.click("Delete")
    assert [each.build.name for each in stored(binned=True)] == [AKIKO]


async def test_to_the_bin_back_and_gone(party):
    async with running() as user:
        await user.press("space", "space", "d", "d")
        assert len(stored()) == 1
        await user.press("shift+tab", "r")
        assert (len(stored()), len(stored(binned=True))) == (2, 1)
        await user.press("P", "enter")
        assert len(stored(binned=True)) == 1
        await user.press("P", "r")
        assert "The bin is empty" in await user.sees()
    assert (len(stored()), len(stored(binned=True))) == (2, 0)


@pytest.mark.slow
async def test_a_disbanded_force_comes_back_from_the_bin_with_its_pilots(muster):
    muster("force", "--size", "lance", "--name", "Iron")
    async with running() as user:
        await user.press("tab", "enter", "d", "d")
        assert (force_entries(Session().roster.read()), stored()) == ([], [])
        await user.click_first("Bin")
        await user.press("slash", *"force", "enter", "r")
    assert [force.name for force in force_entries(Session().roster.read())] == ["Iron"]
    assert len(stored()) == 4


async def test_a_draft_that_is_thrown_away_comes_back_from_the_bin(party):
    async with running(new=True) as user:
        await user.type("Hana")
    async with running() as user:
        assert "Hana was left in the wizard" in await user.reads()
        await user.press("t", "shift+tab")
        assert user.names == ["Hana"]
        await user.press("r")
        await user.click("Unfinished")
        await user.click("Go on")
        assert user.app.screen.editor.build.name == "Hana"


@pytest.mark.slow
async def test_an_empty_tab_says_what_it_is_for_and_has_the_button_that_fills_it(party):
    async with running() as user:
        await user.click("Forces")
        assert "A force is a lance" in await user.sees()
        await user.click("Roll a force")
        await user.click(" Roll ")
        await user.click("Back")
        assert "1 force" in await user.sees()
        await user.click("Scenarios")
        assert "A scenario is a night" in await user.sees()
        await user.press("enter", "ctrl+s", "escape")
        assert "1 scenario" in await user.sees()


@pytest.mark.slow
async def test_a_long_roster_has_an_end_that_one_key_reaches(muster):
    muster("npc", "-n", "200", "--seed", "1")
    async with running() as user:
        await user.press("end")
        assert user.table.current.id == stored()[0].build.id


async def test_a_damaged_roster_is_recovered_only_when_asked(party, home):
    (home / "roster.json").write_text("")
    async with running() as user:
        assert "The roster cannot be read" in await user.sees()
        await user.press("escape")
        assert (home / "roster.json").read_text() == ""
        await user.click("Recover")
        await user.press("r")
        assert len(user.names) == 3


async def test_a_roster_that_a_sync_program_renamed_is_offered_back(party, home):
    (home / "roster.json").rename(home / "roster (conflicted copy).json")
    async with running() as user:
        assert "conflicted copy" in await user.reads()
        await user.press("r")
        assert len(user.names) == 3


async def test_house_rules_and_the_theme_are_chosen_once(party):
    async with running() as user:
        await user.press("f3", "h")
        await user.submit(path=HOUSE_RULES)
    async with running() as user:
        assert (user.app.context.session.rules.house.name, user.app.theme) == ("Friday Night", "rice-paper")
        assert "House rules" in await user.sees()


@pytest.mark.slow
async def test_the_palette_offers_what_applies_and_no_job_needs_a_function_key(party):
    async with running(size=(120, 60)) as user:
        await user.press("ctrl+p", *"restore")
        assert "Nothing fits" in await user.sees()
        await user.press("escape", "ctrl+p", *"duplicate", "enter")
        assert len(stored()) == 4
        await user.press("ctrl+p", *"theme", "enter", "question_mark")
        assert user.app.theme == "rice-paper"
        assert "c Copy Make a duplicate of the character" in await user.reads()
        await user.press("escape", "ctrl+p", *"rules", "enter", *"szma")
        assert "Source Field Manual" in await user.sees()


async def test_the_rules_browser_shows_a_characters_own_rules_from_a_dialog_too(muster):
    muster("--rules", HOUSE_RULES, "npc")
    async with running() as user:
        await user.press("enter", "p", "f2", *"hachiman")
        assert "Hachiman Technical Institute" in await user.sees()


async def test_keys_typed_ahead_reach_the_screen_that_they_were_meant_for(party):
    async with running() as user:
        for key in ["t", *"dxq", "enter"]:
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.settle()
    assert [each.build.name for each in stored() if "dxq" in each.build.tags] == [TOSHIRO]


async def test_a_fault_ends_the_app_with_a_failing_status(party, monkeypatch):
    monkeypatch.setattr(RosterPane, "action_sort", lambda self: 1 / 0)
    app = MusterApp(Session())
    with pytest.raises(ZeroDivisionError):
        async with app.run_test() as pilot:
            await pilot.press("s")
            while app.is_running and not app.return_code:
                await asyncio.sleep(0.02)
    assert app.return_code == 1


async def test_without_colour_marks_and_ticks_still_show(party, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running() as user:
        await user.press("space")
        assert f"● {TOSHIRO}" in await user.reads()
        await user.press("p")
        seen = await user.reads()
        assert "Attach save file ▐✓▌" in seen
        assert "Service record ▐ ▌" in seen
