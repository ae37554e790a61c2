"""From an empty roster to a stored character, by each of the ways through."""

from pathlib import Path

import pytest

from tests.support import HOUSE_RULES, first_quick, pdf_text, stored
from tests.tui.wizard.enlisting import enlisting


async def test_a_name_and_three_keys_print_a_sheet():
    async with enlisting() as user:
        await user.type("Tōshirō Endō")
        await user.press("f5")
        told = await user.reads()
        await user.press("enter", "enter")
        assert "toshiro-endo.pdf" in (await user.reads()).replace(" ", "")
    (character,) = stored()
    assert character.legal
    for part in ("WHAT HAPPENED", character.course.school.name, character.posting.regiment, character.mech):
        assert part in told
    text = pdf_text(Path("sheets/toshiro-endo.pdf"))
    assert "Tōshirō Endō" in text
    assert character.mech in text


async def test_by_keyboard_alone_through_a_rejection_and_with_no_function_key():
    async with enlisting() as user:
        await user.type("Kenji")
        await user.choose("A Sun Zhang MechWarrior")
        await user.press("tab", "tab", "r", "t", *"17", "enter")
        assert "Give all 3 dice" in await user.reads()
        await user.press("backspace", *"12", "enter")
        assert "1 + 2 = 3" in await user.reads()
        assert "TURNED DOWN" in await user.reads()
        await user.press("enter")
        for closed, reason in (("Sun Zhang", "not tried again"), ("University of Proserpina", "not to Proserpina")):
            await user.move_to(closed)
            assert reason in await user.reads()
        await user.choose("Sun Tzu")
        await user.press("enter", "tab", *"stealth", "enter", "tab", "tab")
        await user.choose("Reputation")
        await user.press("tab", *"second sword of light", "enter", "tab", "tab", "enter", "enter", "tab")
        await user.press("ctrl+u", *"Owl", "tab", "tab", "enter", "enter")
    (character,) = stored()
    assert character.problems == []
    assert [each.school for each in character.build.training.applications] == ["sun-zhang", "sun-tzu"]
    assert character.build.callsign == "Owl"
    text = pdf_text(Path("sheets/kenji.pdf"))
    for expected in ("Kenji", "Sun Tzu", "2nd Sword of Light", "Stealth", "Reputation", character.mech):
        assert expected in text


@pytest.mark.slow
async def test_by_single_clicks_alone():
    async with enlisting(size=(140, 42)) as user:
        await user.click("Suggest a name")
        await user.click("An assault 'Mech pilot")
        await user.click("Heavy")
        await user.click("Next ›")
        await user.click_first("−", in_row="Charisma")
        charisma = user.build.attributes.cha
        await user.click("Next ›")
        await user.click_first("Sun Tzu")
        await user.click_first("Basic Academy", in_row="BattleMech Pilot ")
        await user.click("Next ›")
        await user.click_first("+", in_row="Medtech")
        medtech = user.build.skills.bought["Medtech"]
        for _ in ("Skills", "Kensai Kami"):
            await user.click("Next ›")
        await user.click_first("1", in_row="Wealth")
        await user.click("Next ›")
        await user.click_first("Any rating")
        await user.click_first("Rating A")
        await user.click_first("8th Alshain Avengers")
        for button in ("Next ›", "Roll for it", "Roll the dice", "Look it over", "Next ›"):
            await user.click(button)
        homeworld = user.build.homeworld
        await user.click_first("Reroll", in_row="Homeworld")
        await user.click("Next ›")
        await user.click("Rifles")
        await user.click_first("Buy", in_row="Pump Shotgun")
        await user.click("Next ›")
        assert "Ready to play" in await user.reads()
        await user.click("Save and close")
        assert user.app.screen is user.app.screen_stack[0]
    (character,) = stored()
    build = character.build
    assert (character.legal, character.weight_class, character.course.school_id) == (True, "Heavy", "sun-tzu")
    assert (build.attributes.cha, build.service.regiment) == (charisma, "8th Alshain Avengers")
    assert build.skills.bought["Medtech"] >= medtech
    assert build.name and build.homeworld != homeworld
    assert character.cbills == 5000 - 40


@pytest.mark.parametrize(
    ("concept", "skill"),
    first_quick(1, [("Any MechWarrior", "Gunnery/BattleMech"), ("A Kage trooper", "Gunnery/Battlesuit")]),
)
async def test_next_alone_gives_the_whole_character_that_was_promised(concept, skill):
    async with enlisting(concept) as user:
        await user.tab_to_review()
        assert "Ready to play" in await user.reads()
        character = user.editor.character
    assert character.course and character.level(skill)
    assert character.mech == "Kage" if "Kage" in concept else character.mech in character.rules.machines
    assert character.build.name and character.build.story and character.build.kit.issued


@pytest.mark.slow
async def test_a_doctor_meets_no_step_about_mechs():
    async with enlisting("Someone who is no pilot") as user:
        await user.press(*"doctor", "enter")
        bar = (await user.sees()).splitlines()[1]
        assert "Kensai" not in bar
        assert "Machine" not in bar
        await user.tab_to_review()
        character = user.editor.character
    assert (character.legal, character.build.role, character.mech) == (True, "doctor", None)
    assert character.level("Medtech")


@pytest.mark.slow
async def test_a_clan_warrior_meets_nothing_of_the_combine():
    async with enlisting("From outside the Combine") as user:
        await user.press(*"jaguar", "enter", "enter", "tab", "tab")
        screen = await user.reads()
        assert "Clan Warrior (primary)" in screen
        for foreign in ("Sun Zhang", "Kensai", "Regiment", "Pledge"):
            assert foreign not in screen
        await user.tab_to_review()
        character = user.editor.character
    assert (character.legal, character.build.faction) == (True, "smoke-jaguar")
    assert character.rules.machines[character.mech].clan


@pytest.mark.slow
async def test_a_school_and_a_regiment_of_the_house_rules_need_no_dossier():
    async with enlisting("Any school", rules_file=HOUSE_RULES) as user:
        await user.press(*"hachiman", "enter", "tab", "tab")
        assert "Trains pilots who can mend" in await user.reads()
        await user.type_dice("666")
        assert "Your name is on the list" in await user.reads()
        await user.press("enter")
        await user.go_to("Regiment")
        await user.press(*"home guard", "enter")
        assert "Equipment rating C" in await user.reads()
        await user.press("f5", "ctrl+s")
    (character,) = stored()
    assert (character.course.school_id, character.posting.regiment) == ("hachiman", "Hachiman Home Guard")
