"""Random keys and clicks all over the app, with names that Textual would read as markup."""

import random

import pytest
from textual import events
from textual.widgets import Button

from muster.roster.records import is_binned
from muster.session import characters
from muster.session.session import Session
from muster.tui.kit.controls import PathInput
from tests.support import first_quick, store_examples, stored
from tests.tui.driving import key_event, mouse_events, running
from tests.tui.watching import looked_at, records, state_of

NAMES = ["[/]", "[@click=app.quit]"]
KEYS = {
    **dict.fromkeys(["enter", "down"], 14),
    **dict.fromkeys(["up", "left", "right", "tab", "escape"], 5),
    **dict.fromkeys(["ctrl+n", "ctrl+z", "ctrl+s", "f4", "end", "pagedown"], 2),
    **dict.fromkeys(["ctrl+y", "f5", "backspace", "space", "shift+tab", "slash", "asterisk", "home"], 1),
    **dict.fromkeys(["f1", "f2", "f3", "ctrl+p", "ctrl+r", "plus", "minus", *"nepgstacdrxuvwbfjkoP0135"], 0.4),
}
EDITORS = ["end a 3 ctrl+s e", "m x ctrl+s 4 4 4 4 4"]
OPENINGS = ["n", "e", "", "enter", "enter tab tab", "tab enter", "tab a", "tab tab enter", *EDITORS]
WATCHED_OPENINGS = ["a 3", "space", "e", "enter tab tab", "tab enter", *EDITORS]
ACTS = 80
ONLY_MOVING = {"up", "down", "left", "right", "tab", "shift+tab", "home", "end", "pagedown", "escape", "f1", "f2"}


@pytest.fixture(autouse=True)
def fenced_in(monkeypatch):
    monkeypatch.setattr("click.launch", lambda path: None)
    monkeypatch.setattr("muster.tui.forms.npcs.MOST_NPCS", 20)
    monkeypatch.setattr(PathInput, "action_browse", lambda self: None)  # Stay in the test's folder.


def store_awkward_names(muster):
    for character, name in zip(store_examples(), NAMES, strict=False):
        texts = dict.fromkeys(["name", "callsign", "notes", "homeworld", "rank", "story", "hook"], name)
        characters.edit(Session(), character, character.build.replace(tags=(name,), equipment=(name,), **texts))
    muster("force", "--name", NAMES[0], *(word for each in stored() for word in ("--pilot", each.build.id)))
    muster("scenario", "--name", NAMES[1], "--seed", 1)


@pytest.mark.parametrize(
    ("seed", "opening"),
    first_quick(1, list(enumerate(OPENINGS))),
)
async def test_random_keys_and_clicks_never_crash(seed, opening, muster, monkeypatch):
    store_awkward_names(muster)
    before = {each.build.id for each in stored()}
    pick, size = random.Random(seed), [(80, 24), (120, 40)][seed % 2]
    async with running(size=size, seed=seed) as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda *arguments, **options: None)  # Quit is in the palette.
        await user.press(*opening.split())
        for key in pick.choices(list(KEYS), list(KEYS.values()), k=ACTS):
            chance = pick.random()
            if chance < 0.03:
                app.post_message(events.Paste(pick.choice(NAMES)))
            elif chance < 0.2:
                for event in mouse_events(*map(pick.randrange, size)):
                    app.post_message(event)
            app.post_message(key_event(key))
            if pick.random() < 0.7:
                await user.pilot.pause(0)
        await user.settle()
        assert app.is_running
    # Every record still loads, and nobody has gone further than the bin.
    assert before <= {each.build.id for each in [*stored(), *stored(binned=True)]}
    assert muster("list").err == ""


def changed_players(before):
    """Leaves out the day that ages count from, which the table's date gives to everyone."""

    def told(record):
        return record["build"] | {"start_date": None}, is_binned(record)

    now = records()
    players = (key for key, record in before.items() if record.get("build", {}).get("kind") == "pc")
    return {key for key in players if key not in now or told(now[key]) != told(before[key])}


@pytest.mark.parametrize(("seed", "opening"), first_quick(0, list(enumerate(WATCHED_OPENINGS))))
async def test_a_random_gesture_changes_only_whom_the_user_is_looking_at(seed, opening, muster, monkeypatch):
    store_awkward_names(muster)
    pick, size = random.Random(seed), [(80, 24), (120, 40)][seed % 2]
    async with running(size=size, seed=seed) as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda *arguments, **options: None)
        await user.press(*opening.split())
        for key in pick.choices(list(KEYS), list(KEYS.values()), k=ACTS):
            before, in_view = records(), looked_at(app)
            buttons = [each for each in app.screen.query(Button) if each.region.area]
            if buttons and pick.random() < 0.2:
                await user.click_at(*map(int, pick.choice(buttons).region.center))
                after_one = state_of(app)
                await user.click_again()
                assert state_of(app) == after_one
            else:
                await user.press(key)
                assert key not in ONLY_MOVING or records() == before
            assert changed_players(before) <= in_view


async def test_names_are_shown_as_typed_and_do_nothing_when_clicked(muster):
    store_awkward_names(muster)
    async with running(size=(120, 40)) as user:
        for keys in ([], ["down", "down", "enter"], ["p"], ["escape", "escape", "tab", "end", "enter"], ["b"]):
            await user.press(*keys)
            assert NAMES[0] in await user.sees()
        await user.click(NAMES[1])
        assert user.app.is_running
