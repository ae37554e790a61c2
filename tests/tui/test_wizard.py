from pathlib import Path

import pytest

from muster.session import characters
from muster.session.session import Session
from tests.support import HOUSE_RULES, pdf_text, store_examples, stored
from tests.tui.driving import running


async def test_from_an_empty_roster_to_a_sheet_in_three_keys():
    async with running() as user:
        await user.type("Tōshirō Endō")
        await user.press("f5", "enter", "enter")
        assert "toshiro-endo.pdf" in await user.sees()
    (character,) = stored()
    assert character.legal
    text = pdf_text(Path("sheets/toshiro-endo.pdf"))
    assert "Tōshirō Endō" in text
    assert character.mech in text


async def test_every_step_by_hand_through_a_failed_entrance_roll():
    async with running() as user:
        await user.type("Kenji")
        await user.press("enter")
        await user.choose("A Sun Zhang MechWarrior")
        await user.press("ctrl+n", "ctrl+n")
        await user.choose("Type in real dice")
        await user.press(*"17", "enter")
        assert "Give all 3 dice" in await user.sees()
        await user.press("backspace", *"11", "enter")
        assert "turned down" in await user.sees()
        for closed, reason in (("Sun Zhang", "not tried again"), ("Proserpina", "not to Proserpina")):
            await user.choose(closed)
            assert reason in user.detail
        await user.choose("Sun Tzu")
        await user.type("battlemech")
        await user.press("down", "enter")
        await user.press("ctrl+n", *"stealth", "enter", "ctrl+n", "ctrl+n")
        await user.choose("Reputation")
        await user.press("ctrl+n", *"second sword of light", "enter", "ctrl+n")
        await user.choose("Roll the dice")
        await user.press("ctrl+n")
        await user.choose("Save and print")
        await user.press("enter")
    (character,) = stored()
    assert character.problems == []
    assert [each.school for each in character.build.training.applications] == ["sun-zhang", "sun-tzu"]
    text = pdf_text(Path("sheets/kenji.pdf"))
    for expected in ("Kenji", "Sun Tzu", "2nd Sword of Light", "Stealth", "Reputation", character.mech):
        assert expected in text


async def test_by_mouse_alone():
    async with running(size=(120, 40)) as user:
        await user.click("A Kage trooper", times=2)
        await user.click("Finish for me")
        await user.click("Save and close", times=2)
        assert "Kage" in await user.sees()
    (character,) = stored()
    assert (character.legal, character.mech) == (True, "Kage")


async def test_a_dimmed_school_shows_its_reason_and_one_key_mends_it():
    async with running() as user:
        await user.press("ctrl+n")
        await user.move_to("Skills")
        await user.press("2", "ctrl+n", "ctrl+n")
        await user.choose("Wisdom")
        assert user.build.training.package is None
        assert "18 skill points" in user.detail
        assert "raise Skills to priority 3" in user.detail
        await user.press("f4")
        assert (user.build.priorities.skills, user.build.training.package) == (3, "advanced-university")


async def test_entrance_odds_move_with_the_attributes():
    async with running() as user:
        await user.press("ctrl+n", "ctrl+n")
        await user.move_to("Intuition")
        await user.press("4")
        await user.move_to("Learn")
        await user.press("4")
        assert "Sun Zhang 35.6%" in user.detail  # Mental 18 − 8 = 10
        await user.press("right")
        assert "Sun Zhang 52.3%" in user.detail


async def test_undo_takes_back_a_roll_but_never_rolls_anew():
    async with running() as user:
        await user.press("enter")
        await user.choose("A Sun Zhang MechWarrior")
        await user.press("ctrl+n", "ctrl+n", "enter")
        rolled = user.build
        await user.press("ctrl+z")
        assert user.build.training.applications[-1].dice == ()
        await user.choose("Take the roll already on record")
        assert user.build == rolled
        await user.press("ctrl+z", "ctrl+z")
        assert user.build.training.package is None
        await user.press("ctrl+y", "ctrl+y")
        assert user.build == rolled


async def test_going_back_keeps_later_choices_and_flags_those_upset():
    async with running() as user:
        await user.press("a", "f5")
        finished = user.build
        await user.click("Priority")
        await user.move_to("Skills")
        await user.press("0")
        assert user.build.training == finished.training
        assert "Skills!" in await user.sees()


async def test_a_draft_is_offered_again_but_not_to_a_second_terminal():
    async with running() as first:
        await first.type("Hana")
        async with running() as second:
            assert second.build.name == ""
    async with running() as again:
        assert "Hana was left in the wizard" in await again.sees()
        await again.press("g")
        assert again.build.name == "Hana"
        await again.press("f5", "ctrl+s", "ctrl+s")
    async with running() as last:
        assert "was left" not in await last.sees()
    assert [each.build.name for each in stored()] == ["Hana"]


@pytest.mark.parametrize("content", ["", '{"build": {"name', '{"build": 3}', "[]"])
async def test_a_damaged_draft_is_set_aside(home, content):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "old.json").write_text(content)
    async with running() as user:
        assert "1 of 10" in await user.sees()
    assert (home / "drafts" / "old.damaged").read_text() == content


async def test_the_second_of_two_editors_saves_a_copy():
    key = store_examples()[0].build.id
    async with running(edit=key) as user:
        await user.choose("Name, rank")
        await user.press("down", *"Owl", "enter")
        characters.change(Session(), [key], lambda each: each.build.but(homeworld="Luthien"))
        await user.press("ctrl+s")
        assert "Changed elsewhere" in await user.sees()
        await user.press("s")
    theirs, *_, mine = stored()
    assert (theirs.build.id, theirs.build.homeworld) == (key, "Luthien")
    assert mine.build.callsign.endswith("Owl")


async def test_regiments_are_filtered_by_rating_and_by_what_they_give(rules):
    async with running(size=(120, 40)) as user:
        await user.click("Regiment")
        await user.move_to("Rating")
        await user.press("right", "right", "down", "right", "right")
        shown = [label for label in user.labels if label in rules.regiments]
        assert "15th Alshain Avengers" in shown
        assert "8th Alshain Avengers" not in shown
        assert {rules.regiments[name].rating for name in shown} == {"B"}


async def test_a_school_from_house_rules_goes_from_the_wizard_to_the_sheet():
    async with running(rules_file=HOUSE_RULES) as user:
        await user.press("a", "enter")
        await user.choose("Any school")
        await user.press(*"hachiman", "enter", "ctrl+n", "ctrl+n")
        await user.choose("Type in real dice")
        await user.press(*"666", "enter", "f5")
        await user.choose("Pick a weapon")
        await user.press(*"kit", "enter")
        await user.choose("Save and print")
        await user.press("enter")
    text = pdf_text(Path("sheets/a.pdf"))
    for expected in ("Hachiman Technical Institute", "House rules: Friday Night", "Service pistol"):
        assert expected in text


async def test_a_mend_finds_the_points_and_leaves_the_choice_to_the_player():
    async with running(size=(120, 40)) as user:
        await user.click("Advantages")
        await user.move_to("Exceptional Attribute")
        await user.press("f4")
        assert (user.build.advantages, user.labels) == ((), ["BLD", "REF", "ITN", "LRN", "CHA"])
        await user.press(*"ref", "enter")
        assert [each.detail for each in user.build.advantages] == ["REF"]


async def test_a_skill_is_found_and_raised_without_leaving_the_search():
    async with running(size=(120, 40)) as user:
        await user.click("Skills")
        await user.press(*"gunnery/battlem", "right", "right")
        assert user.build.skills.bought == {"Gunnery/BattleMech": 2}


async def test_no_school_is_a_choice_that_finishing_keeps():
    async with running() as user:
        await user.press("ctrl+n", "ctrl+n", "ctrl+n")
        await user.choose("No school")
        await user.press("f5")
        assert user.build.training.applications == ()
        assert "Gunnery/BattleMech" in user.build.skills.bought
