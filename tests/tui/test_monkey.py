"""Random keys and clicks all over the app, with names that Textual would read as markup."""

import random

import pytest
from textual import events

from muster.session import characters
from muster.session.session import Session
from muster.tui.kit.fields import PathInput
from tests.support import first_quick, store_examples, stored
from tests.tui.driving import key_event, running

NAMES = ["[/]", "[@click=app.quit]"]
KEYS = {
    **dict.fromkeys(["enter", "down"], 14),
    **dict.fromkeys(["up", "left", "right", "tab", "escape"], 5),
    **dict.fromkeys(["ctrl+n", "ctrl+z", "ctrl+s", "f4", "end", "pagedown"], 2),
    **dict.fromkeys(["ctrl+y", "f5", "backspace", "space", "shift+tab", "slash", "asterisk", "home"], 1),
    **dict.fromkeys(["f1", "f2", "f3", "ctrl+p", "ctrl+r", "plus", "minus", *"nepgstacdrxuvwbfjkoP0135"], 0.4),
}
OPENINGS = ["n", "e", "", "enter", "enter tab tab", "tab enter", "tab a", "tab tab enter"]
ACTS = 80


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
    monkeypatch.setattr("click.launch", lambda path: None)
    monkeypatch.setattr("muster.tui.forms.npcs.MOST_NPCS", 20)
    monkeypatch.setattr(PathInput, "action_browse", lambda self: None)  # Stay in the test's folder.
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
                x, y = map(pick.randrange, size)
                for kind in (events.MouseDown, events.MouseUp):
                    app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y))
            app.post_message(key_event(key))
            if pick.random() < 0.7:
                await user.pilot.pause(0)
        await user.settle()
        assert app.is_running
    # Every record still loads, and nobody has gone further than the bin.
    assert before <= {each.build.id for each in [*stored(), *stored(binned=True)]}
    assert muster("list").err == ""


async def test_names_are_shown_as_typed_and_do_nothing_when_clicked(muster):
    store_awkward_names(muster)
    async with running(size=(120, 40)) as user:
        for keys in ([], ["down", "down", "enter"], ["p"], ["escape", "escape", "tab", "end", "enter"], ["b"]):
            await user.press(*keys)
            assert NAMES[0] in await user.sees()
        await user.click(NAMES[1])
        assert user.app.is_running
