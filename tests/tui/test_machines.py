"""Choosing a machine in the wizard and in the editor, and rolling a force of another arm."""

from muster.session.session import Session
from muster.session.subjects import named_force
from tests.support import stored
from tests.tui.driving import running
from tests.tui.wizard.enlisting import enlisting


async def test_a_kage_trooper_chooses_the_suits_weapon_and_keeps_the_concept():
    async with enlisting("A Kage trooper") as user:
        await user.go_to("Machine")
        assert user.editor.character.mech == "Kage"
        await user.choose("Kage Light Battle Armor [Flamer]")
        await user.tab_to_review()
        character = user.editor.character
        assert "Ready to play" in await user.reads()
    assert (character.legal, character.machine.armament) == (True, "Flamer (trooper 1), Auto-Rifle")


async def test_a_fighter_ace_is_issued_a_fighter_and_may_roll_or_search_for_another():
    async with enlisting("A fighter ace") as user:
        await user.go_to("Machine")
        assert user.editor.character.machine.kind == "fighter"
        await user.choose("No machine")
        await user.press("r")
        assert user.editor.character.machine.kind == "fighter"
        await user.press("slash")
        await user.type("centurion")
        assert "CN9" not in await user.reads()  # The 'Mech of that name is no use to a fighter pilot.
        await user.press(*["backspace"] * len("centurion"))
        await user.type("shilone sl-17")
        assert "Shilone SL-17 65 tons 6/9 2796 1,230 fighter: LRM 20, Large Laser" in (await user.reads()).replace(
            "│ ", ""
        )
        assert "In service from 2796" in (await user.reads()).replace("│ ", "")
        await user.press("enter")
        assert user.editor.character.mech == "Shilone SL-17"


async def test_a_machine_that_the_character_cannot_use_is_marked_and_can_be_put_right():
    async with enlisting("A fighter ace") as user:
        await user.go_to("Machine")
        user.wizard.view.change(user.build.put("mech", design="Tokugawa Heavy Tank TKG-150"))
        assert "needs Gunnery/Conventional" in await user.reads()
        await user.press("ctrl+x")
        await user.press("enter")
        assert user.editor.character.machine.kind == "fighter"


async def test_the_editor_finds_any_design_and_never_swaps_an_unknown_one(muster):
    muster("npc", "--mos", "cavalry", "--seed", 1)
    to_the_machine = ("e", *["down"] * 6, "enter")
    async with running() as user:
        await user.press(*to_the_machine)
        await user.type("hover gauss medium")
        await user.press("enter")
        assert "Regulator Hovertank" in await user.reads()
        await user.press("enter")
        await user.type("Regulator Hovertonk")
        assert "by name only" in await user.reads()
        await user.press("enter", "ctrl+s", "ctrl+s")
    assert (stored()[0].mech, stored()[0].machine.battle_value) == ("Regulator Hovertonk", None)


async def test_the_form_rolls_a_force_of_fighters(party):
    async with running() as user:
        await user.press("tab", "r")
        await user.fill(arm="Fighters", name="Wings")
        assert "Lance (2 pilots)" in await user.reads()
        await user.submit()
    session = Session()
    order = named_force(session, session.roster.read(), "Wings")
    assert [pilot.machine.kind for pilot in order.everyone()] == ["fighter", "fighter"]
