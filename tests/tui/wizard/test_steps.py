"""What each step shows and does."""

import pytest

from tests.tui.wizard.enlisting import enlisting


async def test_a_closed_school_shows_its_reason_and_one_key_fixes_it():
    async with enlisting("Any MechWarrior") as user:
        await user.move_to("Skills")
        await user.press("2", "ctrl+n", "ctrl+n")
        await user.move_to("Wisdom")
        assert "18 skill points" in await user.reads()
        assert "raise Skills to priority 3" in await user.reads()
        await user.press("f4")
        assert (user.build.priorities.skills, user.build.training.package) == (3, "advanced-university")


async def test_entrance_odds_move_with_the_attributes():
    async def odds():
        return next(line for line in (await user.sees()).splitlines() if "Sun Zhang" in line and "%" in line)

    async with enlisting("Any MechWarrior") as user:
        await user.press("tab")
        await user.move_to("Intuition")
        await user.press("4")
        await user.move_to("Learn")
        await user.press("4")
        assert "35.6%" in await odds()  # Mental 18 − 8 = 10, on the best two of three dice.
        await user.press("right")
        assert "52.3%" in await odds()


async def test_a_point_too_many_is_refused_in_its_row_with_a_fix():
    async with enlisting("A 'Mech technician") as user:
        await user.press("tab")
        before = user.build.attributes
        await user.move_to("Charisma")
        await user.press("6")
        assert user.build.attributes == before
        await user.click("Fix")
        assert (user.build.attributes.cha, user.editor.character.unspent("attributes") >= 0) == (6, True)


async def test_schools_are_compared_side_by_side():
    async with enlisting("A Galedon") as user:
        await user.press("tab", "tab", "c")
        assert any("BLD +1" in line and "Edge +1" in line for line in (await user.sees()).splitlines())
        await user.press("tab", "right")
        assert "Protocol +1" in await user.reads()


async def test_a_pledge_waives_the_entrance_roll_and_fixes_the_regiment():
    async with enlisting("A Sun Zhang") as user:
        await user.press("tab", "tab", "p", *"6th benj", "enter")
        assert user.editor.character.admission == "admitted"
        await user.go_to("Regiment")
        await user.press(*"otomo")
        assert "fixes the regiment" in await user.reads()


async def test_the_dice_tumble_until_any_key_and_give_nothing_away_meanwhile():
    async with enlisting("A Sun Zhang") as user:
        await user.press("tab", "tab", "r")
        user.app.animation_level = "full"
        event = user.app.screen
        event.action_press(0)
        assert event.query_one("DiceTray").is_tumbling
        assert "=" not in event.query_one("#result").text
        await user.press("x")
        assert user.app.screen is event
        assert f"= {sum(sorted(user.build.rolls[0].dice)[1:])}" in await user.reads()


async def test_slots_come_first_and_a_skill_is_swapped_into_one():
    async with enlisting("An assault") as user:
        await user.go_to("Skills")
        assert set(user.titles[:4]) == {"Gunnery/BattleMech", "Piloting/BattleMech", "Medtech", "Small Arms"}
        assert len(user.titles) < len(user.editor.rules.skills.offered) / 2
        slots = user.build.skills.package
        await user.choose("Gunnery/BattleMech")
        await user.press(*"medtech", "enter")
        swapped = {"Medtech": slots["Gunnery/BattleMech"], "Gunnery/BattleMech": slots["Medtech"]}
        assert user.build.skills.package == slots | swapped


async def test_a_skill_is_found_raised_and_sold_without_leaving_the_search():
    async with enlisting("A 'Mech technician") as user:
        await user.go_to("Skills")
        await user.press(*"swim", "right", "right", "left")
        assert user.build.skills.bought["Swimming"] == 1
        await user.press("escape")
        assert (user.step, "Swimming" in user.titles) == ("Skills", True)


async def test_a_place_at_the_kensai_kami_is_rolled_for_and_taken():
    async with enlisting("Any MechWarrior") as user:
        await user.move_to("Advantages")
        await user.press("2")
        await user.go_to("Skills")
        await user.press("tab")
        await user.type_dice("66")
        await user.click("Take the place")
        assert user.editor.character.kensai_kami


async def test_a_fix_finds_the_points_and_leaves_the_choice_to_the_player():
    async with enlisting("An assault") as user:
        await user.go_to("Adv")
        await user.move_to("Exceptional Attribute")
        await user.press("f4")
        assert (user.build.advantages, user.titles) == ((), ["BLD", "REF", "ITN", "LRN", "CHA"])
        await user.press(*"ref", "enter")
        assert [each.detail for each in user.build.advantages] == ["REF"]


async def test_regiments_are_filtered_by_rating_and_by_what_they_give():
    async with enlisting() as user:
        await user.go_to("Regiment")
        await user.press("home", "up", "up", "right", "right", "up", "right", "right")
        assert user.titles == ["No regiment", "15th Alshain Avengers", "2nd Dieron Regulars"]


async def test_a_posting_sets_the_battalion_and_the_drill():
    async with enlisting() as user:
        await user.go_to("Regiment")
        await user.press(*"15th benj", "enter")
        await user.click("Posting")
        await user.submit(Battalion="2nd", drills=True)
        assert (user.build.service.battalion, len(user.build.service.drill)) == (2, 4)


async def test_a_name_is_made_up_by_people_and_gender(rules):
    async with enlisting() as user:
        await user.press("f5")
        await user.go_to("Life")
        before = user.build
        await user.click_first("Any people")
        await user.press(*"arkab", "enter", "down", "enter", *"man", "enter", "ctrl+d")
        assert user.build.name.split()[0] in rules.peoples["arkab"].male
        assert (user.build.gender, user.build.callsign) == ("male", before.callsign)


async def test_an_age_that_is_no_number_is_refused_and_the_last_good_one_kept():
    async with enlisting() as user:
        await user.press("f5")
        await user.go_to("Life")
        await user.press("down", "down", *"31x")
        assert "Give a whole number" in await user.reads()
        assert user.build.age == 31


async def test_letters_typed_in_the_list_of_concepts_go_to_the_name():
    async with enlisting() as user:
        await user.press("enter", *"Yuki Ono", "tab")
        assert user.build.name == "Yuki Ono"


async def test_text_is_selected_by_dragging():
    async with enlisting() as user:
        await user.pilot.mouse_down("#notice", offset=(1, 0))
        await user.pilot.hover("#notice", offset=(12, 0))
        await user.pilot.mouse_up("#notice", offset=(12, 0))
        assert user.wizard.get_selected_text().strip() == "Type a name"


async def test_on_a_wide_screen_the_sheet_grows_beside_the_step():
    async with enlisting("Any MechWarrior", size=(120, 40)) as user:
        await user.press("tab", "2")
        assert "BLD 2 ■■□□□□" in await user.reads()


async def test_formulas_are_one_key_away_at_the_review():
    async with enlisting() as user:
        await user.press("f5")
        assert "= 18 −" not in await user.reads()
        await user.press("f")
        assert "= 18 −" in await user.reads()


@pytest.mark.slow
async def test_back_next_and_finish_are_in_sight_on_every_step_of_the_smallest_screen():
    async with enlisting() as user:
        await user.press("f5")
        await user.go_to("Concept")
        while user.step != "Review":
            assert "‹ Back Undo Close Fix Finish for me Next ›" in await user.reads()
            assert "^p More" in await user.reads()
            await user.press("tab")


async def test_the_school_picker_knows_every_name_of_a_school():
    async with enlisting() as user:
        await user.choose("Any school")
        await user.press(*"aerospace inst")
        assert user.titles == ["AII: Aerospace Pilot", "AII: DropShip Pilot"]
