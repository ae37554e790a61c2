"""A stored character's screen. The roster lists Akiko last, and her Social is 8+."""

import datetime
import re

import pytest
from PIL import Image

from muster.session.session import Session
from tests.support import first_quick, stored
from tests.tui.driving import running


def akiko():
    return stored()[0]


async def open_tab(user, tab):
    await user.press("end", "enter")
    await user.click(f" {tab} ")


async def test_a_character_opens_on_the_sheet(party):
    async with running() as user:
        await user.press("end", "enter")
        assert re.search(r"Gunnery/BattleMech.* 4 +3\+", await user.sees())


async def test_an_award_to_the_party_is_spent_and_taken_back(party):
    async with running() as user:
        await user.press("asterisk", "a", "1", "down", *"10", "down", *"swiming", "enter")
        assert "Did you mean Swimming?" in await user.reads()
        await user.press(*["backspace"] * 3, *"ming", "enter")
        assert [each.adventure_points for each in stored()] == [1, 1, 1]
        await user.press("escape", "enter", "tab", "tab", "enter", "enter")
        assert stored()[-1].level("Swimming") == 1
        await user.press("tab", "end", "enter", "t", "home")
        user.app.clear_notifications()
        assert "It does not hold" in await user.reads()
        assert [problem.code for problem in stored()[-1].problems] == ["career.entry"]
        await user.press("end", "u", "p")
    assert (stored()[-1].level("Swimming"), stored()[-1].problems) == (1, [])


async def test_enter_twice_buys_one_thing(party, muster):
    muster("award", "akiko", "--skill", "blade", "--skill", "medtech", "--skill-points", 10, "--adventure-points", 20)
    async with running() as user:
        await open_tab(user, "Career")
        await user.pilot.press("enter", "enter")
        await user.settle()
    assert [entry.skill for entry in akiko().build.log if entry.kind == "improve"] == ["Blade"]


async def test_each_skill_of_an_award_gets_the_points_and_the_adventure_points_come_once(party):
    async with running() as user:
        await user.press("end", "a")
        await user.submit(adventure_points="3", skill_points="2", skill="blade", **{"second skill": "tactics"})
    awards = [(entry.skill, entry.skill_points, entry.adventure_points) for entry in akiko().build.log]
    assert awards == [("Blade", 2, 3), ("Tactics", 2, 0)]


@pytest.mark.slow
async def test_every_career_form_records_its_entry(party):
    forms = {
        "Pass months": ("months", {"months": "2"}),
        "Place Skill": ("study", {"skill": "blade", "skill_points": "1"}),
        "Raise an attribute": ("attribute", {}),
        "Gain or spend": ("cbills", {"amount": "500"}),
        "Promote": ("promote", {"rank": "tai-i"}),
        "Transfer": ("transfer", {"regiment": "1st Genyosha"}),
        "Change machine": ("mech", {"design": "akuma"}),
        "Lose the": ("mech-lost", {}),
        "Record a scenario": ("scenario", {"kills": "2"}),
        "Record wounds": ("wounds", {"lethal": "3"}),
        "Record an injury": ("injury", {}),
        "Record a recovery": ("recovery", {}),
        "Killed, captured": ("status", {"status": "Retired"}),
    }
    async with running() as user:
        await open_tab(user, "Career")
        for label, (_, values) in forms.items():
            user.app.clear_notifications()
            await user.click(label)
            await user.submit(**values)
    assert [entry.kind for entry in akiko().build.log] == [kind for kind, _ in forms.values()]
    assert (akiko().rank, akiko().kills, akiko().status, akiko().mech) == ("Tai-i", 2, "retired", None)


async def test_a_rank_is_typed_and_a_suggestion_is_accepted_by_the_right_arrow(party):
    async with running() as user:
        await user.press("enter", "tab", "tab")
        await user.click("Promote")
        await user.press(*"Chu-i", "enter", "a", "down", "2", "down", *"percep", "right", "enter")
    assert stored()[-1].rank == "Chu-i"
    assert stored()[-1].build.log[-1].skill == "Perception"


async def test_new_entries_take_the_tables_date_and_an_earlier_one_is_queried(party):
    async with running() as user:
        await user.press("g", *"date", "enter", *"3058-05-01", "enter", "end", "a", "1", "enter")
        assert akiko().history[-1].date == datetime.date(3058, 5, 1)
        await user.press("a")
        await user.submit(adventure_points="1", date="3058-03-25")
        assert "goes into the log earlier" in await user.reads()
        await user.press("enter")
        assert len(akiko().history) == 1
        await user.press("ctrl+s", "r")
    assert akiko().history[0].date == datetime.date(3058, 3, 25)
    assert Session().roster.read().date == datetime.date(3058, 5, 1)


async def test_sun_zhangs_penalty_with_an_ting_replaces_its_bonus(party):
    async with running() as user:
        await open_tab(user, "Roll")
        await user.press("slash", *"seduction", "enter")
        assert "lowest two of 3D6" in await user.reads()
        await user.click("[ ] −1")
        await user.click(" Roll ")
        assert "against 7+" in await user.sees()
        await user.click("[ ] +2")
        await user.press("r")
        assert "against 10+" in await user.sees()
        await user.press("minus", "r")
        assert "against 9+" in await user.sees()


async def test_a_purchase_in_the_shop_is_an_entry_of_the_log(party, muster):
    async with running() as user:
        await open_tab(user, "Career")
        await user.click("Gain or spend")
        await user.submit(amount="1000")
        await user.click(" Shop ")
        await user.click("Pistols")
        await user.press("right", "enter")
    purchase = akiko().build.log[-1]
    assert purchase.kind == "buy"
    assert akiko().cbills == 1000 - purchase.price < 1000


async def test_escape_asks_before_typed_notes_are_lost(party):
    async with running() as user:
        await open_tab(user, "Details")
        await user.click("Notes…")
        await user.type("Owes Ono.")
        await user.press("escape", "escape")
        assert "Owes Ono." in await user.sees()
        await user.press("escape", "enter")
    assert akiko().build.notes.endswith("Owes Ono.")


async def test_pasted_invisible_characters_are_cleaned(party):
    async with running() as user:
        await open_tab(user, "Details")
        await user.click("Notes…")
        await user.submit(notes="para\u001fgraph")
    assert akiko().build.notes == "paragraph"


async def test_a_portrait_goes_only_when_that_is_asked(party, tmp_path):
    Image.new("RGB", (40, 50), "red").save(tmp_path / "face.png")
    async with running() as user:
        await open_tab(user, "Details")
        await user.click("Portrait…")
        await user.submit(path="face.png")
        await user.press("enter", "enter")
        assert akiko().build.portrait
        await user.press("enter")
        await user.submit(remove=True)
    assert not akiko().build.portrait


@pytest.mark.parametrize(("answer", "is_taken"), first_quick(1, [("t", True), ("escape", False)]))
async def test_a_suggested_story_is_shown_before_it_is_stored(party, answer, is_taken):
    async with running() as user:
        await open_tab(user, "Details")
        await user.click("Suggest a life")
        await user.press(*"story", "enter")
        assert "Sun Zhang" in await user.reads()
        await user.press(answer)
    assert bool(akiko().build.story) == is_taken


async def test_a_suggestion_counts_only_once_it_is_accepted(party):
    async with running() as user:
        await open_tab(user, "Career")
        await user.click("Change machine")
        await user.press(*"Dragon", "enter")
        assert "Choose DRG-1C Dragon, " in await user.reads()
    assert akiko().mech == party[0].mech


async def test_a_hook_may_be_as_long_as_the_model_allows(party):
    async with running() as user:
        await open_tab(user, "Details")
        await user.click("Story")
        await user.submit(hook="x" * 300)
    assert akiko().build.hook == "x" * 300


async def test_an_award_to_the_marked_passes_over_the_dead_and_names_them(party, muster):
    muster("record", "akiko", "--status", "killed")
    async with running() as user:
        await user.press("asterisk", "a", "3", "enter")
        assert "Passed over, unless named: Akiko Mori (killed)" in await user.reads()
    assert [each.adventure_points for each in stored()] == [0, 3, 3]


async def test_the_roll_tab_fills_its_list_and_a_search_puts_the_cursor_on_the_best_match(party):
    async with running() as user:
        await open_tab(user, "Roll")
        assert "Unarmed Combat" in await user.sees()  # Her tenth skill.
        await user.press("slash", *"sa")
        assert user.table.current.name == "BLD save"
