"""Keys and clicks made ahead. Textual hands each on at once, though the one before may yet move the focus."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from muster.tui.kit.clicks import DoubleClickFilter

_GESTURES = (events.Key, events.Paste, events.MouseDown, events.MouseUp)
_LONGEST_WAIT = 5
_GLANCE = 0.02


class OrderlyApp(App[None]):
    """An app in which each key or click waits until the one before it has had its whole effect."""

    def __init__(self) -> None:
        super().__init__()
        self._typed_ahead: deque[events.Event] = deque()
        self._let_through: events.Event | None = None
        self._double_clicks = DoubleClickFilter(self)
        self.is_taking_keys = False

    @property
    def has_started(self) -> bool:
        """Whether the screen that the keys are meant for is there yet."""
        return True

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _GESTURES) or event.is_forwarded:
            await super().on_event(event)
            return
        if event is not self._let_through and (self.is_taking_keys or not self.has_started):
            self._typed_ahead.append(event)
        elif self._double_clicks.admits(event):
            await super().on_event(event)
        if not self.is_taking_keys:
            self.is_taking_keys = True
            self.run_worker(self._take_keys(), group="keys")

    async def _take_keys(self) -> None:
        while not self.has_started:
            await asyncio.sleep(_GLANCE)
        await self._settle()
        while self._typed_ahead:
            self._let_through = self._typed_ahead.popleft()
            self.post_message(self._let_through)
            await _caught_up(self)
            await self._settle()
        self.is_taking_keys = False

    async def _settle(self) -> None:
        """Follows a key, and then what it caused, from the focus up to the app, until the focus stays put."""
        rounds, path = 0, None
        while rounds < 2 and self.screen_stack:
            before, path = path, (self.focused or self.screen).ancestors_with_self
            rounds = rounds + 1 if path == before else 0
            for node in path:
                await _caught_up(node)


async def _caught_up(node: MessagePump) -> None:
    """Waits until it has dealt with the messages that it has now, or has closed."""
    done = asyncio.Event()
    if node.call_later(done.set):
        for _ in range(int(_LONGEST_WAIT / _GLANCE)):
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _GLANCE)
            if done.is_set() or not node.is_running:
                return
