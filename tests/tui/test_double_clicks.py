"""The second click of a double click changes nothing, on any button of any screen."""

import shutil

import pytest
from textual.widgets import Button

from muster.tui.kit.clicks import EVERY_CLICK
from tests.support import first_quick, stored
from tests.tui.driving import running
from tests.tui.watching import state_of
from tests.tui.wizard.enlisting import enlisting

AKIKO = "slash a k i k o enter"
WIZARD_STEPS = ["Priorit", "Attrib", "School", "Skills", "Kensai", "Advant", "Regiment", "Machine", "Life", "Kit"]
CHARACTER_TABS = ["sheet", "roll", "career", "log"]
SCREENS = {
    "bin": "shift+tab",
    "roster": "",
    "forces": "tab",
    "scenarios": "tab tab",
    "force": "tab enter",
    "scenario": "tab tab enter",
    "results": "tab a 3",
    "record the results": "tab a 3 r",
    "rules": "f2",
    "help": "f1",
    "palette": "ctrl+p",
    "gamemaster": "g",
    "award": "a 3",
    "tags": "t x",
    "print": "p",
    "export": "x",
    "import": "i",
    "roll NPCs": "r",
    "rolled NPCs": "r ctrl+s",
    "roll a force": "tab r",
    "form a force": "f",
    "prepare a scenario": "tab tab r",
    "choose the cast": "tab tab r down down down enter",
    "edit a scenario": "tab tab enter e",
    "winner": "tab tab enter w right",
    "export to MegaMek": "tab tab enter x",
    "months pass": "tab enter m",
    "disband": "tab d",
    "purge": "shift+tab P",
    "leave a form": "a 3 escape",
    **{tab: f"{AKIKO} enter" + " tab" * place for place, tab in enumerate(CHARACTER_TABS)},
    "editor": f"{AKIKO} e right right",
    "find or add": f"{AKIKO} e b",
    "pick a machine": f"{AKIKO} e" + " down" * 6 + " enter",
    "editor's details": f"{AKIKO} e ctrl+d",
    "save the figures": f"{AKIKO} e right ctrl+s",
    "leave the editor": f"{AKIKO} e right escape",
    "who is on the paper": "m x",
    "from paper": "m x ctrl+s 4 4 4 4 4",
    "concept": "n",
    "new concept": "n tab escape down down enter",
    "entrance roll": "n down down enter tab tab r",
    "leave the wizard": "n x escape",
    "review": "n ctrl+f",
    **{step: f"{AKIKO} e ctrl+o ctrl+g {' '.join(step.lower())} enter" for step in WIZARD_STEPS},
}


@pytest.fixture
def campaign(party, muster, home, tmp_path, monkeypatch):
    """Returns what puts it back as it was."""
    monkeypatch.setattr("click.launch", lambda path: None)
    muster("award", "akiko", "--skill", "blade", "--skill", "medtech", "--skill-points", 10, "--adventure-points", 20)
    for name in ("Ono", "Uno"):
        muster("npc", "--name", name, "--seed", 1)
        muster("delete", name)
    muster("scenario", "--size", "lance", "--seed", 1)
    shutil.copytree(home, tmp_path / "kept")

    def put_back():
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "kept", home)

    return put_back


async def buttons_on(user, name):
    """Those that stand under every step or tab are tried under the first alone."""
    await user.sees()
    buttons = user.app.screen.query(Button).exclude(f".{EVERY_CLICK}")
    if name in (*WIZARD_STEPS, *CHARACTER_TABS[1:]):
        buttons = buttons.exclude("#step_back, #undo, #close, #finish, CharacterPage > .toolbar Button")
    return [button for button in buttons if button.region.area and not button.disabled]


@pytest.mark.parametrize("name", first_quick(1, list(SCREENS)))
async def test_every_button_is_whole_and_a_double_click_on_it_does_one_thing(name, campaign):
    place, count = 0, 1
    while place < count:
        campaign()
        async with running() as user:
            await user.press(*SCREENS[name].split())
            buttons = await buttons_on(user, name)
            button, count = buttons[place], len(buttons)
            assert user.app.screen.region.contains_region(button.region), f"{button.label} is cut off"
            x, y = map(int, button.region.center)
            await user.click_at(x, y)
            await user.sees()
            after_one = state_of(user.app)
            await user.click_again()
            assert state_of(user.app) == after_one, button.label
        place += 1


async def test_a_double_click_on_drop_drops_one_thing(muster):
    muster("npc", "--seed", 1)
    before = len(stored()[0].possessions)
    async with running() as user:
        await user.press("enter", "shift+tab", "shift+tab")
        await user.click_first("Drop", times=2)
        assert "Gave up" in await user.reads()
    assert len(stored()[0].possessions) == before - 1


async def test_a_double_click_on_a_concept_goes_one_step():
    async with enlisting() as user:
        await user.click_first("'Mech pilot")  # There the next step has a cell of its grid.
        await user.sees()
        after_one = state_of(user.app)
        await user.click_again()
        assert (user.step, state_of(user.app)) == ("Priorities", after_one)


async def test_a_click_selects_a_row_and_a_double_click_opens_it_whatever_is_marked(party):
    async with running() as user:
        await user.click("Tōshirō")
        await user.click_first("○")
        assert (user.app.screen.tab, [each.name for each in user.table.marked]) == ("Roster", ["Tōshirō Endō"])
        await user.click("Samir", times=2)
        assert user.app.screen.opened.seen.build.name == "Samir Haddad"


async def test_a_button_that_adds_one_counts_every_click(party, muster):
    muster("force", "--name", "Ours", "--pilot", "akiko")
    async with running() as user:
        await user.press("tab", "a")
        await user.click("+ More", times=3)
        await user.press("r", "ctrl+s")
    assert stored()[0].adventure_points == party[0].adventure_points + 3
