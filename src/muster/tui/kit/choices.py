"""A list of things to choose, each row drawn when it comes into view."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.cache import LRUCache
from textual.containers import Vertical
from textual.content import Content
from textual.css.styles import RulesMap
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option as ListOption

from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import HEADING, MUTED, Act, Columns, Painter, as_content, fixed, ruled, spread, styled

_Drawn = LRUCache[Hashable, list[Strip]]
_MARGIN = 3
_MOST_ROWS_KEPT = 300


class Refusal(NamedTuple):
    """Why a choice is closed, and any change that would open it."""

    reason: str
    fix: str = ""
    apply_fix: Act | None = None


@dataclass(eq=False)
class Choice:
    key: Hashable
    """The cursor stays with it when the list changes. A heading has None."""
    paint: Painter
    choose: Act | None = None
    """For Enter, and for a click."""
    title: str = ""
    about: Painter = lambda width: ()
    chosen: bool | None = None
    keys: Mapping[str, Act] = field(default_factory=dict)
    """What other keys do on this row, and so what its `clickable` parts do."""
    is_closed: Callable[[], object] = lambda: False
    refusal: Callable[[], Refusal | None] = lambda: None
    """Slower than `is_closed`, so asked only of the row under the cursor."""
    height: int = 1
    aliases: Sequence[str] = ()
    """Other names that a search finds it by, besides its title."""
    mentions: Sequence[str] = ()
    """Other text that a search looks through."""


def heading(title: str, note: str = "") -> Choice:
    return Choice(None, lambda width: [ruled(title, width, note)])


def gap() -> Choice:
    return Choice(None, lambda width: [""])


def pick(label: str, act: Act, note: str = "", about: str = "") -> Choice:
    """A line of a menu, with a note at its right."""

    def paint(width: int) -> list[Content]:
        return [spread(label, styled(note, "dim").truncate(width // 2, ellipsis=True), width)]

    return Choice(object(), paint, act, label, fixed(about), mentions=(note, about))


def explanation_of(choice: Choice | None) -> dict[str, str]:
    """What the help says of the row under the cursor."""
    return {choice.title: "\n".join(str(line).rstrip() for line in choice.about(66))} if choice else {}


def _with_margin(choice: Choice, width: int, has_mark: bool) -> list[Content]:
    if choice.key is None or not has_mark:
        return [as_content(line).pad_left(1) for line in choice.paint(width - 2)]
    lines = [as_content(line) for line in choice.paint(width - _MARGIN - 1)]
    mark = {True: styled("●", HEADING), False: styled("○", MUTED), None: styled(" ")}[choice.chosen]
    if choice.is_closed():
        mark = styled("!" if choice.chosen else "×", MUTED)
        lines = [line.stylize_before(MUTED) for line in lines]
    first, *rest = lines
    return [Content.assemble(" ", mark, " ", first), *(line.pad_left(_MARGIN) for line in rest)]


def _shape(choices: list[Choice]) -> list[tuple[Hashable, int]]:
    return [(choice.key, choice.height) for choice in choices]


class _Row(Visual):
    """One row of the list. Judging a choice is slow, so it is painted only when it comes into view."""

    def __init__(self, choice: Choice, drawn: _Drawn, has_mark: bool) -> None:
        self.choice, self._drawn, self._has_mark = choice, drawn, has_mark

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.choice.height

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        content = Content("\n").join(_with_margin(self.choice, width, self._has_mark))
        key = (content.plain, tuple(content.spans), width, style)
        if key not in self._drawn:
            self._drawn[key] = content.render_strips(width, self.choice.height, style, options)
        return self._drawn[key]


class ChoiceList(OptionList):
    """One click chooses. Past its first or last row, the arrows go on to the next widget."""

    DEFAULT_CSS = """
    ChoiceList, ChoiceList:focus {
        height: 1fr;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        scrollbar-gutter: stable;
        & > .option-list--option-highlighted { color: $foreground; background: $surface; text-style: none; }
        & > .option-list--option-disabled { color: $foreground; }
    }
    ChoiceList:focus > .option-list--option-highlighted { background: $primary 28%; text-style: bold; }
    """
    BINDINGS = [Binding("enter", "select", "Choose", show=False)]
    HAS_MARKS = True
    """Whether a margin shows which rows are chosen or closed."""

    @dataclass
    class Pointed(Message):
        """The cursor has come to another row, or the mouse has: then it is `hovered`."""

        hovered: Choice | None = None

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, compact=True)
        self.choices: list[Choice] = []
        self.auto_links = False
        self._hovered: int | None = None
        self._stops: list[int] = []
        self._rows: list[_Row] = []
        self._drawn: _Drawn = LRUCache(_MOST_ROWS_KEPT)

    @property
    def current(self) -> Choice | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    def show(self, choices: Iterable[Choice], cursor: Hashable = None) -> None:
        """Replace the rows. The cursor goes to the row with the key `cursor`, or else stays where it was."""
        kept, place, scrolled = self.current, self.highlighted or 0, self.scroll_y
        before, self.choices, self._hovered = self.choices, list(choices), None
        self._stops = [index for index, choice in enumerate(self.choices) if choice.key is not None]
        places = {self.choices[index].key: index for index in self._stops}
        nearest = min(self._stops, key=lambda index: abs(index - place), default=None)
        with self.prevent(OptionList.OptionHighlighted):
            if _shape(before) == _shape(self.choices):  # Then nothing need be scrolled or laid out.
                for row, choice in zip(self._rows, self.choices, strict=True):
                    row.choice = choice
                self.redraw()
            else:
                self._rows = [_Row(choice, self._drawn, self.HAS_MARKS) for choice in self.choices]
                self.set_options(ListOption(row, disabled=row.choice.key is None) for row in self._rows)
                self.scroll_y = scrolled
            self.highlighted = places.get(cursor, places.get(kept.key if kept else None, nearest))

    def redraw(self) -> None:
        if self._rows:
            self.replace_option_prompt_at_index(0, self._rows[0])  # Which has them all drawn again.

    def _lines_above(self, index: int) -> int:
        return sum(choice.height for choice in self.choices[:index])

    def is_in_sight(self, choice: Choice) -> bool:
        return 0 <= self._lines_above(self.choices.index(choice)) - self.scroll_y < self.size.height

    def centre_cursor(self) -> None:
        self.scroll_y = self._lines_above(self.highlighted or 0) - self.size.height // 2

    def to_top(self) -> None:
        self.highlighted = min(self._stops, default=None)
        self.scroll_y = 0

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        if self.highlighted == min(self._stops, default=None):
            self.scroll_y = 0  # To show any heading above it.
        self.post_message(self.Pointed())

    def on_focus(self) -> None:
        self.post_message(self.Pointed())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = event.style.meta.get("option")
        if index != self._hovered and index in self._stops:
            self._hovered = index
            self.post_message(self.Pointed(self.choices[index]))

    def on_leave(self) -> None:
        if self._hovered is not None:
            self._hovered = None
            self.post_message(self.Pointed())

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        index, key = event.style.meta.get("option"), event.style.meta.get("key")
        if index in self._stops:
            self.highlighted = index
            await self.run_action(f"press({key!r})" if key else "select")

    def part_for_every_click(self, meta: Mapping[str, Any]) -> Hashable:
        """The − and + of a row's value."""
        index, key = meta.get("option"), meta.get("key")
        return (self.choices[index].key, key) if index in self._stops and key in ("left", "right") else None

    async def on_key(self, event: events.Key) -> None:
        if self.current and event.key in self.current.keys:
            event.stop()
            event.prevent_default()
            await self.run_action(f"press({event.key!r})")

    # Choices act at once, not by a message, so that the next key always finds the rows up to date.
    def action_press(self, key: str) -> None:
        if self.current and key in self.current.keys:
            self.current.keys[key]()

    def action_select(self) -> None:
        if self.current and self.current.choose:
            self.current.choose()

    def action_cursor_down(self) -> None:
        if self.highlighted == max(self._stops, default=None):
            self.screen.focus_next()
        else:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.highlighted == min(self._stops, default=None):
            self.screen.focus_previous()
        else:
            super().action_cursor_up()


class RowList(ChoiceList):
    """A list of things to act on, where a click only moves the cursor, and the arrows stop at the ends."""

    DEFAULT_CSS = """
    RowList > .option-list--option-highlighted { background: $panel; }
    RowList:focus > .option-list--option-highlighted, RowList.-steered > .option-list--option-highlighted {
        color: #ffffff;
        background: $primary;
    }
    """
    HAS_MARKS = False

    def lit(self, index: int, lines: list[Content]) -> list[Content]:
        """The row's own colours would not show on the cursor's."""
        is_lit = index == self.highlighted and (self.has_focus or self.has_class("-steered"))
        return [line.stylize("#ffffff") for line in lines] if is_lit else lines

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()

    def part_for_every_click(self, meta: Mapping[str, Any]) -> Hashable:
        """A whole row, which a double click opens."""
        index = meta.get("option")
        return self.choices[index].key if index in self._stops else None

    def action_cursor_down(self) -> None:
        if self.highlighted is not None:
            self.highlighted += 1

    def action_cursor_up(self) -> None:
        if self.highlighted:
            self.highlighted -= 1


class ChoiceTable(Vertical):
    """A `ChoiceList` under the headings of its columns."""

    DEFAULT_CSS = """
    ChoiceTable > Canvas { height: 1; padding: 0 2 0 3; color: $secondary; background: $surface; }
    """

    def __init__(
        self,
        columns: Columns | None = None,
        rows: ChoiceList | None = None,
        *,
        id: str | None = None,
        classes: str = "",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.headings = Canvas(columns.headings) if columns else Canvas()
        self.headings.display = columns is not None
        self.list = ChoiceList() if rows is None else rows

    def compose(self) -> ComposeResult:
        yield self.headings
        yield self.list
