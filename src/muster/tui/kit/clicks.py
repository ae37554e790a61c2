"""The one rule for double clicks: the second click does nothing, unless the thing under it asks for every click."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.scrollbar import ScrollBar
from textual.widgets import Input, TextArea

EVERY_CLICK = "-every-click"
"""The class of a widget that is meant to be clicked again and again, such as a button that adds one."""


@runtime_checkable
class HasParts(Protocol):
    def part_for_every_click(self, meta: Mapping[str, Any]) -> Hashable:
        """What is under the pointer, if it takes every click, or else None. `meta` is that of the text there."""


class _Press(NamedTuple):
    time: float
    x: int
    y: int
    taker: Hashable
    """What is under the pointer, if it takes every click."""

    def repeats(self, last: "_Press") -> bool:
        return self.taker is not None and (self.x, self.taker) == (last.x, last.taker)


class DoubleClickFilter:
    """Holds back a second click, which may land on whatever the first one brought under the pointer."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last: _Press | None = None
        self._is_held_back = False

    def admits(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseUp):
            return not self._is_held_back
        if not isinstance(event, events.MouseDown):
            self._last = None
            return True
        press, last = _Press(event.time, event.screen_x, event.screen_y, self._taker(event)), self._last
        self._is_held_back = (
            last is not None
            and press.time - last.time <= self._app.CLICK_CHAIN_TIME_THRESHOLD
            and (press.y == last.y and abs(press.x - last.x) <= 1)  # A hand may slip between the two.
            and not press.repeats(last)
        )
        if not self._is_held_back:
            self._last = press
        return not self._is_held_back

    def _taker(self, event: events.MouseDown) -> Hashable:
        screen = self._app.screen
        try:
            widget, _ = screen.get_widget_at(event.screen_x, event.screen_y)
        except NoWidget:
            return None
        if isinstance(widget, HasParts):
            part = widget.part_for_every_click(screen.get_style_at(event.screen_x, event.screen_y).meta)
            return None if part is None else (widget, part)
        return widget if isinstance(widget, Input | TextArea | ScrollBar) or widget.has_class(EVERY_CLICK) else None
