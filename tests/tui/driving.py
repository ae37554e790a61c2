"""Drives the real app by its keys."""

from contextlib import asynccontextmanager

from muster.dice import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            if self.app.screen.has_class("working"):
                await self.app.workers.wait_for_complete()
                await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    @property
    def menu(self):
        return self.app.screen.browser.menu

    @property
    def labels(self):
        return [row.label.strip() for row in self.menu.rows]

    async def move_to(self, label):
        """To the first row whose label starts so."""
        wanted = next(n for n, row in enumerate(self.menu.rows) if row.label.startswith(label) and not row.is_heading)
        for _ in self.menu.rows:
            if self.menu.cursor != wanted:
                await self.press("down" if self.menu.cursor < wanted else "up")
        assert self.menu.cursor == wanted

    async def choose(self, label):
        await self.move_to(label)
        await self.press("enter")

    async def sees(self):
        """The text on the screen."""
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def click(self, text, times=1):
        lines = (await self.sees()).splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        for _ in range(times):
            await self.pilot.click(offset=(lines[y].index(text) + len(text) // 2, y))
            await self.pilot.pause()

    @property
    def detail(self):
        return " ".join(map(str, self.app.screen.browser.explanation()))

    @property
    def build(self):
        return next(screen for screen in reversed(self.app.screen_stack) if hasattr(screen, "editor")).editor.build


@asynccontextmanager
async def running(size=(80, 24), seed=1, rules_file=None, **options):
    app = MusterApp(Session(rules_file), dice=Dice(seed), **options)
    async with app.run_test(size=size) as pilot:
        while not app.screen_stack[0].has_started:
            await pilot.pause(0.01)
        await pilot.pause()
        await pilot.pause()
        yield User(app, pilot)
    assert app.failure is None
