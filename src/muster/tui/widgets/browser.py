"""A list, a line to type in above it, and a pane that explains the row under the cursor."""

from collections.abc import Callable, Hashable, Iterable

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Input

from muster.tui.look import tagged
from muster.tui.widgets.menu import Menu
from muster.tui.widgets.pane import Pane
from muster.tui.widgets.rows import OPEN, Act, Gate, Row


class Entry(Input):
    BINDINGS = [
        Binding("down", "leave(1)", show=False),
        Binding("up", "leave(-1)", show=False),
        Binding("tab", "leave(0)", show=False),
        Binding("enter", "finish", show=False),
        Binding("left", "sideways(-1)", show=False),
        Binding("right", "sideways(1)", show=False),
    ]

    def __init__(self, menu: Menu) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=200)
        self._menu = menu
        self.searches = True
        self.cursor_blink = False

    def action_leave(self, rows: int) -> None:
        self.screen.set_focus(self._menu)
        self._menu.action_move(rows)

    def action_sideways(self, direction: int) -> None:
        if self.searches and self._menu.row and self._menu.row.cells:
            self.action_leave(0)
            self._menu.action_shift(direction)
        else:
            self.cursor_position += direction

    def action_finish(self) -> None:
        self.action_leave(0)
        if self.searches:
            self._menu.action_choose()


class Browser(Container):
    BINDINGS = [Binding("f4", "mend", "Mend", show=False, tooltip="Make the change that opens a dimmed choice")]

    def __init__(
        self, rows: Callable[[], Iterable[Row]], *, types_anywhere: bool = True, more: str = "F1 shows it all"
    ) -> None:
        """With `types_anywhere`, a letter typed in the list goes to the line above it."""
        super().__init__()
        self._rows, self._types_anywhere = rows, types_anywhere
        self.menu = Menu(self._moved, self._attempt)
        self.entry = Entry(self.menu)
        self.entry.display = False
        self.detail = Pane(id="detail", more=more)
        self._frame, self._title = Vertical(self.entry, self.menu, id="list"), ""
        self._refused: Gate | None = None
        self._typed: Callable[[str], object] | None = None
        self._seen = ""
        self.searched: Act = lambda: self.reload(from_top=True)

    def compose(self) -> ComposeResult:
        yield self._frame
        yield self.detail

    def entitle(self, title: str) -> None:
        if title != self._title:
            self._title, self._frame.border_title = title, Text(title)

    def offer_entry(self, placeholder: str, value: str = "", typed: Callable[[str], object] | None = None) -> None:
        """With no `typed` it is a search, whose words are in `search`. With no placeholder it is hidden."""
        self._typed, self._seen, entry = typed, value, self.entry
        entry.display, entry.placeholder, entry.searches = bool(placeholder), placeholder, typed is None
        with entry.prevent(Input.Changed):
            entry.value = value
        entry.cursor_position = len(value)

    @property
    def search(self) -> str:
        return self._seen if self._typed is None else ""

    def reload(self, focus: Hashable = None, *, from_top: bool = False) -> None:
        rows = list(self._rows())
        if from_top:
            self.menu.rows, self.menu.cursor = (), 0
        self.menu.show(rows, focus)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.entry.value != self._seen:
            self._seen = self.entry.value
            if self._typed:
                self._typed(self._seen)
            else:
                self.searched()

    def on_key(self, event: events.Key) -> None:
        is_letter = event.is_printable and event.key not in ("plus", "minus") and (event.key != "space" or self.search)
        if (is_letter or (event.key == "backspace" and self.menu.has_focus)) and self._type(
            event.character or "" if is_letter else None
        ):
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._type(" ".join(event.text.split()))

    def _type(self, text: str | None) -> bool:
        """What is typed in the list goes to its search. None rubs out a letter."""
        entry = self.entry
        if not (self._types_anywhere and entry.display and entry.searches):
            return False
        entry.value = entry.value[:-1] if text is None else (entry.value + text)[:200]
        entry.cursor_position = len(entry.value)
        self.screen.set_focus(entry)
        return True

    def _moved(self) -> None:
        self._refused = None
        self.detail.show(self.explanation())

    def _attempt(self, act: Act | None, gate: Gate) -> None:
        if gate.reason():
            self._refused = gate
            self.detail.show(self.explanation())
        elif act:
            act()

    @property
    def _gate(self) -> Gate:
        return self._refused or (self.menu.row.gate if self.menu.row else OPEN)

    def explanation(self) -> list[RenderableType]:
        if (row := self.menu.row) is None or row.is_heading:
            return [Text("Nothing here fits.", "muted")] if self.search else []
        lines: list[RenderableType] = []
        if reason := self._gate.reason():
            lines.append(Text(f"× {reason}", "warning"))
            if remedy := self._gate.remedy():
                offer = Text.assemble((" F4 ", "current"), f" Mend: {remedy.text}.")
                offer.stylize(tagged("mend", 1))
                lines.append(offer)
        detail = row.detail() if callable(row.detail) else [row.detail]
        return [*lines, *(line for line in detail if line != "")]

    async def on_click(self, event: events.Click) -> None:
        if "mend" in event.style.meta:
            await self.run_action("mend")

    def action_mend(self) -> None:
        if self._gate.reason() and (remedy := self._gate.remedy()):
            remedy.apply()
        else:
            self.notify("Nothing to mend here. A dimmed choice says when it has a mend.", markup=False)
