from pathlib import Path

from muster.roster.listing import force_entries
from muster.session.session import Session
from muster.tui.screens import delivery
from tests.support import EXAMPLES, HOUSE_RULES, pdf_text, stored
from tests.tui.driving import running


async def test_search_sort_tag_and_duplicate(party):
    names = [each.build.name for each in party]
    async with running() as user:
        assert user.labels == names[::-1]
        await user.press("s")
        assert user.labels == sorted(names)
        await user.press("t", *"ronin", "enter", "slash", *"RONIN")
        assert user.labels == [min(names)]
        await user.press("down", "c")
        assert user.labels == [min(names), f"{min(names)} (copy)"]


async def test_to_the_bin_back_and_gone(party):
    async with running() as user:
        await user.press("space", "space", "d")
        assert len(stored()) == 1
        await user.press("shift+tab", "r")
        assert (len(stored()), len(stored(binned=True))) == (2, 1)
        await user.press("P", "enter")
        assert len(stored(binned=True)) == 1
        await user.press("P", "r")
    assert (len(stored()), len(stored(binned=True))) == (2, 0)


async def test_a_damaged_roster_is_recovered_only_when_asked(party, home):
    (home / "roster.json").write_text("")
    async with running() as user:
        assert "The roster is damaged" in await user.sees()
        await user.press("escape")
        assert (home / "roster.json").read_text() == ""
        await user.press("enter", "r")
        assert len(user.labels) == 3


async def test_an_award_to_the_party_is_spent_and_taken_back(party):
    async with running() as user:
        await user.press("asterisk", "a", "1", "down", *"10", "down", *"swiming", "enter")
        assert "Did you mean Swimming?" in await user.sees()
        await user.press(*["backspace"] * 3, *"ming", "enter")
        assert [each.adventure_points for each in stored()] == [1, 1, 1]
        await user.press("enter", "tab")
        assert user.labels[:2] == ["You can afford", "Swimming 1"]
        await user.press("enter")
        assert stored()[-1].level("Swimming") == 1
        await user.press("tab", "end", "enter", "t")
        assert user.labels[1].startswith("! ")
    assert [problem.code for problem in stored()[-1].problems] == ["career.entry"]


async def test_every_career_form_records_its_entry(party):
    typed = {
        "Pass months": ["enter"],
        "Place Skill": [*"blade", "down", "backspace", "backspace", "1", "enter"],
        "Gain or spend": [*"500", "enter"],
        "Promote": ["right", "ctrl+s"],
        "Transfer": ["ctrl+s"],
        "Change": [*"akuma", "enter"],
        "Record a scenario": ["enter"],
        "Record an injury": ["enter"],
        "Record a recovery": ["enter"],
    }
    async with running() as user:
        await user.press("enter", "tab")
        for label, keys in typed.items():
            await user.choose(label)
            await user.press(*keys)
    kinds = ["months", "study", "cbills", "promote", "transfer", "mech", "scenario", "injury", "recovery"]
    assert [entry.kind for entry in stored()[-1].build.log] == kinds


async def test_a_roll_takes_the_modifiers_that_are_ticked(party):
    graduate = next(each for each in party if each.course.school_id == "sun-zhang")
    async with running() as user:
        await user.choose(graduate.build.name)
        await user.choose("Untrained")
        await user.press(*"seduction", "enter")
        await user.choose("+2")
        await user.choose("Roll")
        assert f"against {graduate.characteristic('social') + 2}+" in user.detail
        assert "lowest two of 3D6" in await user.sees()


async def test_a_force_is_rolled_edited_and_printed(party):
    async with running() as user:
        await user.press("g", "enter", "right", "down", *"2nd sword of light", "enter")
        (before,) = force_entries(Session().roster.read())
        await user.press("down", "down", "r", "down", "s", "enter", "down", "a", *party[0].build.name[:4], "enter")
        await user.press("down", "v", "n", *"Iron", "enter", "p", "enter")
    (after,) = force_entries(Session().roster.read())
    assert after.seats[0] == before.seats[1]
    assert after.seats[1] not in before.seats
    assert after.seats[2:] == (party[0].build.id, "", *before.seats[4:])
    assert "acant" in pdf_text(Path("sheets/iron.pdf"))


async def test_npcs_and_a_scenario_from_the_gamemasters_screen(party):
    async with running() as user:
        await user.press("g")
        await user.choose("NPCs")
        await user.press("3", "down", "down", *"2nd galedon", "down", "right", "ctrl+s")
        assert "take only graduates" in await user.sees()
        await user.press("left", "ctrl+s", "escape")
        assert [each.posting.regiment for each in stored()[3:]] == ["2nd Galedon Regulars"] * 3
        await user.choose("A scenario")
        await user.press("ctrl+s")
        assert "Mapsheets" in await user.sees()
    assert len(force_entries(Session().roster.read())) == 2


async def test_import_export_and_opening_the_file(party, monkeypatch):
    opened = []
    monkeypatch.setattr(delivery, "open_file", opened.append)
    async with running() as user:
        await user.press("i")
        user.app.focused.value = f'"{EXAMPLES[0]}"'
        await user.press("enter", "c", "escape")
        assert len(stored()) == 4
        await user.press("x", "ctrl+s", "o")
    assert party[0].build.name in opened[0].read_text(encoding="utf-8")


async def test_house_rules_and_the_theme_are_chosen_once(party):
    async with running() as user:
        await user.press("f3", "h")
        user.app.focused.value = str(HOUSE_RULES)
        await user.press("enter")
    async with running(new=True) as user:
        assert (user.build.house_rules.name, user.app.theme) == ("Friday Night", "rice-paper")


async def test_help_the_palette_and_the_rules_browser(party):
    async with running(size=(120, 60)) as user:
        await user.press("ctrl+p")
        assert "Duplicate" in user.labels
        assert "Restore" not in user.labels
        await user.press(*"new", "enter", "ctrl+n", "f1")
        seen = await user.sees()
        assert "Points for body and mind" in seen
        assert "Undo; dice are never rolled anew" in seen
        await user.press("escape", "f2", *"szma")
        assert "Source Field Manual" in user.detail


async def test_without_colour_the_cursor_and_closed_choices_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running() as user:
        await user.press("ctrl+n")
        seen = await user.sees()
        for mark in ("[Priority]", "▸  Attributes", "× Elemental", "● Human"):
            assert mark in seen


async def test_the_rules_browser_shows_a_characters_own_rules_from_a_dialog_too(muster):
    muster("--rules", HOUSE_RULES, "npc")
    async with running() as user:
        await user.press("enter", "enter", "f2", *"hachiman")
        assert "Hachiman Technical Institute" in user.labels
