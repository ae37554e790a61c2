"""Two windows on one roster. Whatever either of them took without a warning must be there at the end."""

import random
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from muster.roster.listing import force_entries
from muster.session.session import Session
from muster.tui.kit.form import Form
from tests.support import first_quick, pdf_text, stored
from tests.tui.driving import running


class Windows(AsyncExitStack):
    async def open(self, *keys):
        user = await self.enter_async_context(running())
        await user.press(*keys)
        return user


DETAILS = ("end", "enter", "shift+tab")


def typed_in(user, key):
    return next(field.widget.text for field in user.app.screen.fields if field.key == key)


async def begin_edit(user, kind, word):
    """Opens a form and fills it in, on top of what this window shows."""
    user.app.clear_notifications()
    if kind == "award":
        await user.click(" Career ")
        await user.press("a")
        await user.fill(adventure_points="1", note=word)
        return
    await user.click(" Details ")
    if kind == "notes":
        await user.click("Notes…")
        await user.fill(notes=f"{typed_in(user, 'notes')}\n{word}")
    elif kind == "equipment":
        await user.click("Typed equipment…")
        await user.fill(equipment=f"{typed_in(user, 'equipment')}\n{word}")
    elif kind == "tags":
        await user.click("Name, rank and tags…")
        await user.fill(tags=", ".join([*user.app.screen_stack[1].opened.seen.build.tags, word]))
    else:
        await user.click("Type in a weapon…")
        await user.fill(name=word)


async def is_acknowledged(user):
    await user.press("ctrl+s")
    if not user.app.screen.is_modal:
        return True
    assert "elsewhere" in await user.reads()
    if not isinstance(user.app.screen, Form):
        await user.press("enter")
    await user.press("escape", "d")
    return False


def times_stored(word):
    return str(stored()[0].build.tables()).count(word)


@pytest.mark.parametrize("kind", first_quick(1, ["equipment", "notes", "tags", "weapon"]))
async def test_rope_and_lantern_are_both_kept(party, kind):
    async with Windows() as windows:
        one, other = await windows.open(*DETAILS), await windows.open(*DETAILS)
        await begin_edit(one, kind, "Rope")
        await begin_edit(other, kind, "Lantern")
        assert await is_acknowledged(one)
        assert await is_acknowledged(other)
    assert (times_stored("Rope"), times_stored("Lantern")) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_interleaved_edits_lose_nothing_that_was_acknowledged(party, seed):
    pick, acknowledged, pending = random.Random(seed), [], {}
    kinds = pick.sample(["notes", "equipment", "tags", "weapon", "award"] * 2, 10)
    async with Windows() as windows:
        users = [await windows.open(*DETAILS), await windows.open(*DETAILS)]
        while kinds or pending:
            user = pick.choice(users)
            if user in pending:
                word = pending.pop(user)
                if await is_acknowledged(user):
                    acknowledged.append(word)
            elif kinds:
                pending[user] = f"word{len(kinds)}x"
                await begin_edit(user, kinds.pop(), pending[user])
    assert len(acknowledged) >= 8
    assert [times_stored(word) for word in acknowledged] == [1] * len(acknowledged)


async def test_a_callsign_that_clashes_is_shown_before_it_can_be_replaced(party):
    async with Windows() as windows:
        one, other = await windows.open(*DETAILS, "enter"), await windows.open(*DETAILS, "enter")
        await one.submit(callsign="Rope")
        await other.submit(callsign="Lantern")
        assert "Callsign is now: “Rope”" in await other.reads()
    assert stored()[0].build.callsign == "Rope"


async def test_saving_again_replaces_what_the_clash_named_and_nothing_else(party):
    async with Windows() as windows:
        one, other = await windows.open(*DETAILS, "enter"), await windows.open(*DETAILS, "enter")
        await one.submit(callsign="Rope", tags="guards", homeworld="Luthien")
        await other.submit(callsign="Lantern", tags="spies")
        assert "Akiko Mori's callsign changed elsewhere" in await other.reads()
        await other.press("ctrl+s")
    build = stored()[0].build
    assert (build.callsign, build.tags, build.homeworld) == ("Lantern", ("guards", "spies"), "Luthien")


async def test_an_edit_does_not_bring_back_someone_who_was_binned(party):
    async with Windows() as windows:
        one, other = await windows.open("end"), await windows.open(*DETAILS)
        await begin_edit(other, "equipment", "Rope")
        await one.press("d")
        await other.press("ctrl+s")
        assert "bin" in await other.reads()
    assert [each.build.name for each in stored(binned=True)] == ["Akiko Mori"]


async def test_what_prints_is_what_is_stored(party, muster):
    async with running() as user:
        await user.press("end", "enter", "p")
        muster("record", "akiko", "--rank", "Tai-sa")
        await user.submit(output="akiko.pdf")
    assert "tai-sa" in pdf_text(Path("akiko.pdf")).lower()


@pytest.mark.slow
async def test_a_reroll_does_not_take_a_pilot_who_was_seated_elsewhere(muster):
    muster("force", "--size", "lance")
    async with Windows() as windows:
        one, other = await windows.open("tab", "enter"), await windows.open("tab", "enter")
        await one.press("s", "enter")
        (before,) = force_entries(Session().roster.read())
        await other.press("r")
        assert "elsewhere" in await other.reads()
    assert force_entries(Session().roster.read()) == [before]
