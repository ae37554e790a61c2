"""The editor, by keys and by clicks."""

from pathlib import Path

import pytest

from muster.tui.screens.editor.pages import EditorPage
from muster.tui.wizard.screen import Wizard
from tests.support import pdf_text, stored
from tests.tui.driving import running

ATTRIBUTES = ["bld=5", "ref=6", "itn=6", "lrn=5", "cha=3"]


@pytest.fixture
def goro(muster):
    """He has Athletic 7, Physical 6, Mental 7 and Social 9; Blade 4; and Gunnery 4 and Piloting 5 in an Atlas."""
    muster("npc", "--name", "Goro Matsuda", "--rank", "tai-sa", "--regiment", "2nd legion of vega", "--seed", 4)
    figures = ["--skill", "blade=4", "--skill", "gunnery=4+", "--skill", "piloting=5+", "--mech", "AS7-D"]
    muster("set", "goro", *figures, *(word for each in ATTRIBUTES for word in ("--attribute", each)))
    return stored()[0]


async def find(user, text, *keys):
    await user.type(text)
    await user.press("enter", *keys)


def new_entries(before):
    return [event.text for event in stored()[0].history[len(before.history) :]]


async def test_targets_and_battle_value_follow_each_key_and_nothing_is_stored_until_save(goro):
    async with running() as user:
        await user.press("e")
        assert "BV 1,897" in await user.reads()  # The Atlas's own, with a 4/5 pilot.
        await find(user, "gun", "right")
        assert "BV 2,276" in await user.reads()  # 1.2 times that, for 3/5.
        await user.press("left")
        await find(user, "blade", "5")
        assert "1 change: Blade 4 → 5." in await user.reads()
        assert stored()[0].build == goro.build
        await user.press("ctrl+s")
        await user.submit(note="A better sword")
    assert (stored()[0].target("Blade"), new_entries(goro)) == (2, ["Set Blade from 4 to 5 (A better sword)"])


async def test_a_double_click_on_plus_is_two_levels_and_undo_takes_one_back(goro):
    async with running() as user:
        await user.click("Edit")
        await user.click_first("+", in_row="CHA", times=2)
        assert "CHA 3 → 5" in await user.reads()
        await user.click("Undo")
        await user.click("Save")
        await user.click("Save")
    assert new_entries(goro) == ["Set CHA from 3 to 4"]


async def test_edge_that_was_set_moves_by_what_an_advantage_brings(goro, muster):
    muster("set", "goro", "--advantage", "Extra Edge 1", "--edge", 2)
    async with running() as user:
        await user.press("e")
        await find(user, "extra", "right")
        await user.click_first("+", in_row="Edge ")
        await find(user, "extra")
        edges = [user.app.screen.tuning.after.edge]
        for key in ("right", "left", "delete"):
            await user.press(key)
            edges.append(user.app.screen.tuning.after.edge)
    assert edges == [4, 5, 4, 2]


async def test_a_number_with_a_plus_is_a_roll_and_one_that_no_level_gives_changes_nothing(goro):
    async with running() as user:
        await user.press("e")
        await find(user, "blade", "6", "plus")
        assert "1 change: Blade 4 → 1." in await user.reads()
        await user.press("1", "0", "plus")
        assert "The nearest is 6+, at level 1." in await user.reads()
        await user.press("plus")
        assert "1 change: Blade 4 → 2." in await user.reads()


async def test_the_search_finds_edge_a_skill_as_printed_and_the_technician_of_the_pilots_machine():
    async with running(new=True, as_written=True) as user:
        await user.submit(name="Mariko Endo")
        await user.type("56654")
        for text in ("si: poetry", "tech", "edge"):
            await find(user, text, "2")
        await user.press("ctrl+s")
    (mariko,) = stored()
    assert (mariko.levels, mariko.edge, mariko.advantages) == ({"SI: Poetry": 2, "Technician/BattleMech": 2}, 2, [])


async def test_a_figure_out_of_range_is_refused_with_the_nearest(goro):
    async with running() as user:
        await user.press("e", "0")
        assert "BLD runs from 1 to 9, not 0. The nearest is 1." in await user.reads()
        assert not user.app.screen.tuning.has_changes


@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
async def test_leaving_with_changes_asks_first(goro, key):
    async with running() as user:
        await user.press("e", "right", key)
        assert "is not saved" in await user.reads()
        await user.click("Back")
        assert "BLD 5 → 6" in await user.reads()


async def test_an_award_from_another_window_is_kept(goro, muster):
    async with running() as user:
        await user.press("e", "right")
        muster("award", "goro", "--adventure-points", 7)
        await user.press("ctrl+s", "ctrl+s")
    assert (stored()[0].attributes["bld"], stored()[0].adventure_points) == (6, goro.adventure_points + 7)


async def test_creation_shows_the_graduate_and_comes_back_to_the_changes(goro):
    async with running() as user:
        await user.press("e", "right", "ctrl+o")
        assert (isinstance(user.app.screen, Wizard), "at graduation" in await user.reads()) == (True, True)
        await user.press("ctrl+o")
        assert "BLD 5 → 6" in await user.reads()


async def test_a_new_players_character_opens_in_the_wizard_until_they_have_a_career(party, muster):
    for screen in (Wizard, EditorPage):
        async with running(edit=party[0].build.id) as user:
            assert isinstance(user.app.screen, screen)
        muster("award", party[0].build.id, "--adventure-points", 1)


async def award_merge_and_print(muster):
    """The only character gets 3 Adventure Points here, and Tactics 6 in another copy. Returns the sheet's text."""
    muster("export", stored()[0].build.id, "-o", "copy.toml")
    with Path("copy.toml").open("a", encoding="utf-8") as copy:
        copy.write('\n[[log]]\nkind = "set"\nskills = { Tactics = 6 }\n')
    async with running() as user:
        await user.press("a")
        await user.submit(adventure_points="3")
        await user.press("i")
        await user.submit(path="copy.toml")
        await user.click("Merge")
        await user.press("escape", "p")
        await user.submit(output="sheet.pdf")
    return pdf_text("sheet.pdf")


async def copy_mariko(user):
    await user.submit(name="Mariko Endo", rank="sho-sa", regiment="2nd legion of vega", school="Sun Zhang")
    await user.type("566543")
    for text, keys in [("gun", "5"), ("pil", "4"), ("tact", "3"), ("tough", ""), ("extra", "2"), ("drg-5k", "")]:
        await find(user, text, *keys)
    await find(user, "wealth")
    assert user.app.screen.tuning.after.cbills == 0
    await user.press("ctrl+s")


async def test_a_sheet_is_copied_by_keyboard_and_then_awarded_merged_and_printed(muster):
    async with running(new=True, as_written=True) as user:
        await copy_mariko(user)
    assert stored()[0].build.tables()["as_written"] == {
        "attributes": {"bld": 5, "ref": 6, "itn": 6, "lrn": 5, "cha": 4},
        "skills": {"Gunnery/BattleMech": 5, "Piloting/BattleMech": 4, "Tactics": 3},
        "advantages": ["Toughness", "Extra Edge 2", "Wealth 1"],
        "edge": 3,
        "mech": "DRG-5K Grand Dragon",
        "school": "sun-zhang",
    }
    printed = await award_merge_and_print(muster)
    assert (stored()[0].adventure_points, "Tactics Men 6 (1+)" in printed) == (3, True)


async def test_a_tuned_villain_is_awarded_merged_and_printed(goro, muster):
    async with running() as user:
        await user.press("e")
        await find(user, "blade", "5", "ctrl+s", "ctrl+s")
    printed = await award_merge_and_print(muster)
    assert stored()[0].adventure_points == goro.adventure_points + 3
    assert ("Blade Ath 5 (2+)" in printed, "Tactics Men 6 (1+)" in printed) == (True, True)


async def test_a_slip_of_the_copying_is_corrected_under_creation_and_is_no_adjustment():
    async with running(new=True, as_written=True) as user:
        await copy_mariko(user)
    async with running() as user:
        await user.press("e", "ctrl+o", "4", "ctrl+s")
        assert "BLD − 4 +" in await user.reads()
    assert (stored()[0].attributes["bld"], stored()[0].build.log) == (4, ())


async def test_a_correction_that_the_log_overrules_is_pointed_out(muster):
    async with running(new=True, as_written=True) as user:
        await copy_mariko(user)
    muster("set", "mariko", "--attribute", "bld=6")
    async with running() as user:
        await user.press("e", "ctrl+o", "4", "ctrl+s")
        assert "The log sets BLD later" in await user.reads()


async def test_a_roll_is_refused_while_an_attribute_behind_it_is_blank():
    async with running(new=True, as_written=True) as user:
        await user.submit(name="Mariko Endo")
        await user.press("down", "6")
        await find(user, "blade", "4", "plus")
        assert "The roll for Blade depends on BLD." in await user.reads()
        assert user.app.screen.tuning.after.level("Blade") == 1


async def test_a_sheet_without_its_attributes_is_not_stored():
    async with running(new=True, as_written=True) as user:
        await user.submit(name="Mariko Endo")
        await user.press(*"566", "ctrl+s")
        assert "LRN and CHA must be given" in await user.reads()
    assert stored() == []
