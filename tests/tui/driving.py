"""Drives the real app by its keys, and by clicks on what it shows."""

import asyncio
import html
import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.events import Key, MouseDown, MouseUp
from textual.keys import key_to_character
from textual.widgets import TextArea

from muster.dice import Dice
from muster.session.session import Session
from muster.tui.app import MusterApp
from muster.tui.kit.controls import Dropdown, PathInput
from muster.tui.kit.table import ItemTable

_RUN_OF_TEXT = re.compile(r'<text class="[^"]*" x="([\d.]+)"[^>]*-line-(\d+)\)">(.*?)</text>')
_CELL_WIDTH = 12.2


def text_on(app):
    """What the terminal shows, read from a screenshot."""
    lines = [""] * app.size.height
    for x, y, text in _RUN_OF_TEXT.findall(app.export_screenshot()):
        gap = round(float(x) / _CELL_WIDTH) - cell_len(lines[int(y)])
        lines[int(y)] += " " * gap + html.unescape(text).replace("\xa0", " ")
    return "\n".join(lines)


def key_event(key):
    """As a terminal sends it: a letter, or a name such as "enter" or "asterisk"."""
    if len(key) == 1:
        return Key("space" if key == " " else key, key)
    return Key(key, key_to_character(key))


def mouse_events(x, y):
    return [kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y) for kind in (MouseDown, MouseUp)]


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self._clicked_at, self._click_time = None, 0

    async def settle(self):
        """Waits for the keys sent so far to take effect. Pilot's own waits are for an idle processor, which is slow."""
        await self.pilot.pause(0)
        while self.app.is_taking_keys or self.app.screen.has_class("working"):
            await asyncio.sleep(0.002)
        await self.pilot.pause(0)

    async def rest(self):
        """Waits until the screen has stopped changing."""
        before, now = None, self.app.export_screenshot()
        while now != before:
            await self.pilot.pause(0.15)
            before, now = now, self.app.export_screenshot()

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))
            await self.settle()

    async def type(self, text):
        for letter in text:
            self.app.post_message(key_event(letter))
        await self.settle()

    async def sees(self):
        await self.settle()
        await self.pilot.pause()  # For the layout and the paint.
        return text_on(self.app)

    async def click(self, text, times=1):
        """A click on the last place that shows the text: buttons are at the foot. In a dialog, only within it."""
        screen, top = await self.sees(), self.app.screen
        area = top.query("Vertical").first().region if top.is_modal else top.region
        places = [
            (cell_len(line[: line.rindex(text)]) + len(text) // 2, y)
            for y, line in enumerate(screen.splitlines())
            if text in line
        ]
        within = [place for place in places if area.contains(*place)]
        assert within, f"{text!r} is not on the screen:\n{screen}"
        await self.click_at(*within[-1], times=times)

    async def click_first(self, text, in_row="", times=1):
        lines = (await self.sees()).splitlines()
        y = next(y for y, line in enumerate(lines) if text in line and in_row in line)
        await self.click_at(lines[y].index(text, lines[y].index(in_row)) + len(text) // 2, y, times)

    async def click_at(self, x, y, times=1):
        """As a terminal sends it, which Pilot's clicks are not. It comes long after the click before."""
        self._clicked_at, self._click_time = (x, y), self._click_time + 10
        for _ in range(times):
            await self.click_again()

    async def click_again(self):
        """In the same place, and a moment later by the clock that the app is given."""
        self._click_time += 0.1
        for event in mouse_events(*self._clicked_at):
            event.time = self._click_time
            self.app.post_message(event)
        await self.settle()

    @property
    def table(self):
        """The list on the tab that is open."""
        return self.app.screen.pane.query_one(ItemTable)

    @property
    def names(self):
        return [entry.name for entry in self.table.items]

    async def fill(self, **values):
        """Sets a form's fields by their keys: text as typed, a choice by the start of its label, a tick as it is."""
        for key, value in values.items():
            widget = next(field.widget for field in self.app.screen.fields if field.key == key)
            if isinstance(widget, Dropdown):
                widget.value = next(at for at, label in enumerate(widget.labels) if label.startswith(value))
            elif isinstance(widget, TextArea):
                widget.text = value
            elif isinstance(widget, PathInput):
                widget.box.value = str(value)
            else:
                widget.value = value
            await self.pilot.pause(0)

    async def submit(self, **values):
        await self.fill(**values)
        await self.press("ctrl+s")

    async def reads(self):
        """The words on the screen, however they are wrapped and framed."""
        return " ".join(re.sub("[│╭╮╰╯─]", " ", await self.sees()).split())


@asynccontextmanager
async def running(size=(80, 24), seed=1, rules_file=None, **options):
    app = MusterApp(Session(rules_file), dice=Dice(seed), **options)
    app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(app, pilot)
        while not app.has_started:
            await pilot.pause(0.01)
        await user.settle()
        yield user
    assert not app.return_code
