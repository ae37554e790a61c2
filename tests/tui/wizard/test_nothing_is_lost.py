"""What the player has seen is theirs, and the dice stand."""

import pytest

from muster.session import characters
from muster.session.session import Session
from tests.support import store_examples, stored
from tests.tui.wizard.enlisting import enlisting


async def test_lowering_a_priority_after_finishing_changes_only_the_two_that_swap():
    async with enlisting() as user:
        await user.press("a", "f5", "ctrl+s")
        finished = user.build
        await user.go_to("Prior.")
        await user.move_to("Skills")
        await user.press("0")
        assert user.build.replace(priorities=finished.priorities) == finished
        assert "Changed" in await user.reads()
        await user.press("ctrl+r")
        assert "Not legal yet" in await user.reads()
        await user.press("ctrl+z")
        assert user.build == finished


@pytest.mark.slow
async def test_reaching_the_review_makes_the_rolled_mech_the_players_own():
    async with enlisting("An assault") as user:
        await user.tab_to_review()
        before = user.editor.character
        await user.go_to("Prior.")
        await user.move_to("Skills")
        await user.press("0")
        after = user.editor.character
    assert (after.course, after.levels, after.mech) == (before.course, before.levels, before.mech)


async def test_lowering_charisma_after_finishing_leaves_the_skills_alone():
    async with enlisting() as user:
        await user.press("a", "f5")
        before = user.build
        await user.go_to("Attr")
        await user.move_to("Charisma")
        await user.press("left")
        assert user.build == before.put("attributes", cha=before.attributes.cha - 1)


async def test_a_school_out_of_reach_is_marked_and_has_a_choice_of_fixes():
    async with enlisting("A Sun Zhang") as user:
        await user.press("tab", "tab")
        await user.type_dice("666")
        await user.press("escape", "f5")
        await user.go_to("Prior.")
        await user.move_to("Skills")
        await user.press("1")
        names, track = (await user.sees()).splitlines()[1:3]
        assert "!" in track[names.index("School") : names.index("Skills")]
        assert "Sun Zhang is out of reach" in await user.reads()
        await user.press("ctrl+x")
        await user.choose("Train at")
        assert user.editor.character.course.package.cost <= 12
        assert "out of reach" not in await user.reads()


async def test_a_new_concept_after_finishing_offers_to_start_from_it():
    async with enlisting() as user:
        await user.press("a", "f5")
        await user.go_to("Concept")
        await user.choose("A fighter ace")
        await user.click("Start again")
        assert (user.build.name, user.editor.character.course.school_id) == ("a", "aii")


async def test_undo_does_not_get_round_a_rejection():
    async with enlisting("A Sun Zhang") as user:
        await user.press("tab", "tab")
        await user.type_dice("112")
        await user.press("enter", "ctrl+z", "p")
        await user.choose("6th Benjamin")
        assert "That is closed to you" in await user.reads()
        await user.press("escape", "escape")
        await user.choose("University of Proserpina")
        assert "not to Proserpina" in await user.reads()
        assert user.editor.character.admission == "rejected"


async def test_a_washout_stands_until_the_gamemaster_allows_another_try():
    async with enlisting("Any school") as user:
        await user.press(*"dover", "enter", "tab", "tab")
        await user.type_dice("112")
        assert "WASHED OUT" in await user.reads()
        await user.press("escape")
        await user.choose("Sun Zhang")
        await user.press("escape", "r")
        await user.click("Another try")
        await user.press("enter")
        assert (user.editor.character.admission, user.build.leaves) == ("washed-out", ())
        await user.click("Another try")
        await user.press("y", "t", *"666", "enter")
        assert "ADMITTED" in await user.reads()
        assert [roll.dice for roll in user.build.rolls] == [(1, 1, 2), (6, 6, 6)]
        assert len(user.build.leaves) == 1


async def test_undo_takes_back_a_roll_but_never_rolls_anew():
    async with enlisting("An assault") as user:
        await user.go_to("Machine")
        await user.press("r", "enter", "enter")
        rolled = user.build
        await user.press("ctrl+z")
        assert user.build.mech.dice == ()
        await user.press("r")
        await user.click("Take the roll on record")
        assert user.build == rolled


async def test_a_name_that_next_suggests_is_kept():
    async with enlisting() as user:
        await user.press("tab")
        name = user.build.name
        await user.press("escape", "tab")
        assert name and user.build.name == name


@pytest.mark.slow
async def test_a_story_that_was_typed_survives_escape_and_quitting():
    async with enlisting() as user:
        await user.press(*"Hana", "f5")
        await user.go_to("Life")
        await user.pilot.click("#story")
        await user.press("f7", *"[/] Ran.", "escape")
    async with enlisting() as again:
        await again.press("g", "ctrl+r")
        assert again.build.story == "[/] Ran."
        assert "[/] Ran." in await again.reads()


@pytest.mark.slow
async def test_a_draft_is_offered_again_but_not_to_a_second_terminal():
    async with enlisting() as first:
        await first.type("Hana")
        async with enlisting() as second:
            assert second.build.name == ""
    async with enlisting() as again:
        await again.press("g")
        assert again.build.name == "Hana"
        await again.press("f5", "ctrl+s", "ctrl+s")
    async with enlisting() as last:
        assert last.build.name == ""
    assert [each.build.name for each in stored()] == ["Hana"]


@pytest.mark.parametrize("content", ["", '{"build": 3}'])
async def test_a_damaged_draft_is_set_aside(home, content):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "old.json").write_text(content)
    async with enlisting() as user:
        assert user.step == "Concept"
    assert (home / "drafts" / "old.damaged").read_text() == content


async def test_the_second_of_two_editors_of_one_detail_saves_a_copy():
    akiko = store_examples()[0]
    async with enlisting(edit=akiko.build.id) as user:
        await user.go_to("Life")
        await user.press("ctrl+u", *"Owl")
        characters.edit(Session(), akiko, akiko.build.replace(callsign="Crane"))
        await user.press("ctrl+s")
        assert "Changed elsewhere" in await user.reads()
        await user.press("s")
    assert sorted(each.build.callsign for each in stored() if each.build.name == akiko.build.name) == ["Crane", "Owl"]


@pytest.mark.slow
async def test_a_stored_character_gains_nothing_by_being_looked_at():
    akiko = store_examples()[0]
    async with enlisting(edit=akiko.build.id) as user:
        await user.go_to("Concept")
        await user.tab_to_review()
        assert not user.editor.unsaved
