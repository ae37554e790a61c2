"""Thousands of random keys, with names that Textual would read as markup."""

import random

import pytest
from textual import events

from muster.session import characters
from muster.session.session import Session
from muster.tui.screens import delivery
from tests.support import store_examples, stored
from tests.tui.driving import running

NAMES = ["[/]", "[@click=app.quit]"]
KEYS = {
    **dict.fromkeys(["enter", "down"], 16),
    **dict.fromkeys(["up", "left", "right", "tab", "escape"], 5),
    **dict.fromkeys(["ctrl+n", "ctrl+z", "ctrl+s", "f4", "end", "pagedown"], 2),
    **dict.fromkeys(["ctrl+y", "f5", "f10", "backspace", "space", "shift+tab", "slash", "asterisk", "home"], 1),
    **dict.fromkeys(["f1", "f2", "f3", "ctrl+p", "ctrl+r", *"nepgstacdrxuvwbP0135"], 0.4),
}


@pytest.mark.parametrize(("seed", "opening"), list(enumerate(["n", "n", "e", "enter", "g", "g enter ctrl+s"])))
async def test_random_keys_never_crash(seed, opening, monkeypatch):
    monkeypatch.setattr(delivery, "open_file", lambda path: None)
    monkeypatch.setattr("muster.tui.screens.generators.MOST_NPCS", 20)
    for character, name in zip(store_examples(), NAMES, strict=False):
        texts = dict.fromkeys(["name", "callsign", "notes", "homeworld", "rank"], name) | {"tags": (name,)}
        characters.change(Session(), [character.build.id], lambda each, texts=texts: each.build.but(**texts))
    pick = random.Random(seed)
    async with running(size=[(80, 24), (120, 40)][seed % 2], seed=seed) as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda *arguments, **options: None)  # Quit is in the palette.
        await user.press("down", *opening.split())
        for key in pick.choices(list(KEYS), list(KEYS.values()), k=500):
            if pick.random() < 0.03:
                app.post_message(events.Paste(pick.choice(NAMES)))
            # Pilot's own press waits for the processor to idle, which is slow, and kinder than a real user.
            app.post_message(events.Key(key, key if len(key) == 1 else None))
            await user.pilot.pause(0)
        await app.workers.wait_for_complete()
        await user.pilot.pause()
        assert app.is_running
    assert all(each.build.id for each in [*stored(), *stored(binned=True)])


@pytest.mark.parametrize("name", [*NAMES, "[Ghost]", ":smile:"])
async def test_a_name_is_shown_as_typed_and_does_nothing_when_clicked(name):
    async with running(size=(120, 40)) as user:
        user.app.post_message(events.Paste(name))
        await user.sees()
        for keys in (["f5"], ["ctrl+s", "f10"], ["enter"]):
            await user.press(*keys)
            assert name in await user.sees()
        await user.click(name)
        assert user.app.is_running
