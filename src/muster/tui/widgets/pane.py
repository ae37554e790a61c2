"""Text that wraps and scrolls, and is redrawn without laying the screen out again."""

from textual.strip import Strip

from muster.tui.look import draw
from muster.tui.widgets.lines import LineView
from muster.tui.widgets.rows import Lines


class Pane(LineView, can_focus=False):
    def __init__(self, lines: Lines = (), *, id: str | None = None, more: str = "") -> None:
        """`more` is shown in the border while there is more than fits."""
        super().__init__(id=id)
        self.lines, self._more = lines, more
        self._strips: list[Strip] = []

    @property
    def columns(self) -> int:
        return self.scrollable_content_region.width or 30

    def show(self, lines: Lines) -> None:
        self.lines = lines
        if self.scroll_y:
            self.scroll_home(animate=False, immediate=True)
        self.redraw()

    def read_on(self) -> None:
        """A page down, and from the end back to the top."""
        at_end = self.scroll_y >= self.max_scroll_y
        self.scroll_to(y=0 if at_end else self.scroll_y + self.size.height - 1, animate=False)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not (width := self.scrollable_content_region.width):
            return
        self._strips = [strip for line in self.lines for strip in draw(line, width, self.app.theme)]
        self.set_length(len(self._strips))
        subtitle = self._more if len(self._strips) > self.size.height else ""
        if subtitle != (self.border_subtitle or ""):
            self.border_subtitle = subtitle
        self.repaint_changes()

    def strip_at(self, line: int, width: int) -> Strip | None:
        return self._strips[line] if line < len(self._strips) else None
