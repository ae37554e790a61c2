"""A list of rows with a cursor. Only the rows in view are drawn, so ten thousand cost no more than ten."""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.strip import Strip

from muster.tui.look import draw_line, tagged
from muster.tui.widgets.lines import LineView
from muster.tui.widgets.rows import Act, Gate, Row

_WIDEST_LABEL = 44


class Menu(LineView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("up", "move(-1)", "Move up", show=False),
        Binding("down", "move(1)", "Move down", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        Binding("left,minus", "shift(-1)", "Lower a value", show=False),
        Binding("right,plus", "shift(1)", "Raise a value", show=False),
        Binding("enter", "choose", "Choose", show=False),
    ]

    def __init__(self, on_move: Act, attempt: Callable[[Act | None, Gate], None]) -> None:
        super().__init__()
        self._on_move, self._attempt = on_move, attempt
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self._drawn: dict[tuple[int, int, bool], Strip] = {}
        self._columns: list[tuple[int, int]] = []
        """For each row, the widest label and the widest value under its heading."""

    @property
    def row(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[Row], focus: Hashable = None) -> None:
        """The cursor goes to the row whose identity is `focus`, or else stays with its own."""
        wanted = focus if focus is not None else self.row.identity if self.row else None
        self.rows, self._columns, self._drawn = rows, [], {}
        for _, section in groupby(rows, key=lambda row: row.is_heading):
            run = list(section)
            widest = max((cell_len(row.label) for row in run if row.value or row.cells), default=0)
            self._columns += [(min(_WIDEST_LABEL, widest), max(len(row.value) for row in run))] * len(run)
        self.set_length(len(rows))
        found = next((index for index, row in enumerate(rows) if row.identity == wanted), self.cursor)
        self._place(found, 1)

    def _place(self, index: int, direction: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        onward, back = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        candidates = (at for span in ((onward, back) if direction > 0 else (back, onward)) for at in span)
        self.cursor = next((at for at in candidates if not self.rows[at].is_heading), 0)
        self._reveal()
        self.repaint_changes()
        self._on_move()

    def _reveal(self) -> None:
        top = min(self.scroll_offset.y, self.cursor - 1)
        top = max(0, top, min(self.cursor + 2, len(self.rows)) - self.size.height)
        if self.size.height and top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, immediate=True)

    def on_resize(self) -> None:
        self._reveal()

    def action_move(self, rows: int) -> None:
        self._place(self.cursor + rows, rows)

    def action_choose(self) -> None:
        if not (row := self.row):
            return
        if row.act or not row.cells:
            self._attempt(row.act, row.gate)
        else:
            self.action_cell((self._chosen_cell() + 1) % len(row.made_cells()))

    def action_shift(self, direction: int) -> None:
        if self.row and 0 <= self._chosen_cell() + direction < len(self.row.made_cells()):
            self.action_cell(self._chosen_cell() + direction)

    def action_cell(self, index: int) -> None:
        for cell in self.row.made_cells()[index : index + 1] if self.row else ():
            self._attempt(cell.act, cell.gate)

    def _chosen_cell(self) -> int:
        return next((at for at, cell in enumerate(self.row.made_cells() if self.row else ()) if cell.chosen), -1)

    async def on_key(self, event: events.Key) -> None:
        for index, cell in enumerate(self.row.made_cells() if self.row else ()):
            if cell.text.isdigit() and cell.text == event.character:
                event.stop()
                await self.run_action(f"cell({index})")
                return

    async def on_click(self, event: events.Click) -> None:
        """The first click on a row shows what it is, and the second chooses it."""
        index = event.style.meta.get("row")
        if index is None or index >= len(self.rows) or self.rows[index].is_heading:
            return
        was_there = index == self.cursor
        self._place(index, 1)
        if "cell" in event.style.meta:
            await self.run_action(f"cell({event.style.meta['cell']})")
        elif was_there:
            await self.run_action("choose")

    def strip_at(self, line: int, width: int) -> Strip | None:
        if line >= len(self.rows):
            return None
        key = (line, width, line == self.cursor)
        if key not in self._drawn:
            self._drawn[key] = draw_line(self._text_of(line, width), width, self.app.theme)
        return self._drawn[key]

    def _text_of(self, index: int, width: int) -> Text:
        row = self.rows[index]
        if row.is_heading:
            return Text.assemble((row.label, "heading"), (f"  {row.value}", "muted"))
        is_closed = row.gate.is_closed
        mark = "●" if row.chosen else "×" if is_closed else "○" if row.chosen is False else " "
        right = Text(" ")
        for at, cell in enumerate(row.made_cells()):
            if cell.chosen:
                shown = Text(f"[{cell.text}]", "heading")
            elif cell.gate.is_closed:
                shown = Text({"−": "   ", "+": " × "}.get(cell.text, f"×{cell.text} "), "muted")
            else:
                shown = Text(f" {cell.text} ")
            shown.stylize(tagged("cell", at))
            right.append_text(shown)
        right.append(f" {row.value}" * bool(row.value))
        label = Text(row.label.rstrip())
        if row.value or row.cells:
            labels, values = self._columns[index]
            room = max(width // 2 - 3, width - 3 - max(right.cell_len, values + 2))
            label.truncate(max(1, min(room, labels)), overflow="ellipsis", pad=True)
        line = Text.assemble(("▸" if index == self.cursor else " ", "accent"), f"{mark} ", label, right)
        line.rstrip()
        line.truncate(width, overflow="ellipsis", pad=True)
        line.stylize_before("muted" if is_closed else row.style or "none")
        line.stylize_before("cursor" if index == self.cursor else "none")
        line.stylize_before(tagged("row", index))
        return line
