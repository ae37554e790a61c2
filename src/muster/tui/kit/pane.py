"""Text that is laid out for whatever width it is given, and changed in place."""

from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region, Size
from textual.selection import Selection
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from muster.tui.kit.text import Painter, fixed, wrapped


class Canvas(Widget):
    """Lines of text. Drawing is slow and laying out slower, so only the lines that change are drawn again."""

    DEFAULT_CSS = "Canvas { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, painter: Painter | None = None, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._painter = painter or fixed()
        self._painted: dict[int, list[Content]] = {}

    def _lines(self, width: int) -> list[Content]:
        if width not in self._painted:
            self._painted[width] = wrapped(self._painter(width), width)
        return self._painted[width]

    @property
    def text(self) -> str:
        return "\n".join(line.plain for line in self._lines(self.size.width))

    def paint(self, painter: Painter, least_height: int = 0) -> None:
        """Show other text. `least_height` is the height that its styles give it even when it is empty."""
        width = self.size.width
        before = self._painted.get(width)
        self._painter, self._painted = painter, {}
        if not width or before is None:
            self.refresh(layout=True)
            return
        after = self._lines(width)
        is_elastic = self.styles.height is not None and self.styles.height.is_auto
        if is_elastic and max(len(after), least_height) != max(len(before), least_height):
            self.refresh(layout=True)
            return
        pairs = enumerate(zip_longest(before, after, fillvalue=Content()))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*changed)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        width, style = self.size.width, self.visual_style
        lines = self._lines(width)
        if y >= len(lines) or not lines[y]:
            return Strip.blank(width, style.rich_style).apply_offsets(0, y)
        line = lines[y]
        if self.text_selection and (span := self.text_selection.get_span(y)):
            start, end = span
            line = line.stylize("reverse", start, None if end == -1 else end)
        strip, *_ = Visual.to_strips(self, line, width, 1, style, apply_selection=False, pad=True)
        return strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"


class Pane(VerticalScroll, can_focus=False):
    """A `Canvas` that scrolls."""

    DEFAULT_CSS = """
    Pane { padding-left: 1; scrollbar-gutter: stable; }
    Pane > Canvas { min-height: 100%; }
    """

    def __init__(self, title: str = "", *, more: str = "", id: str | None = None, classes: str = "") -> None:
        """`more` says how to read on, and is shown when there is more to read."""
        super().__init__(id=id, classes=classes)
        self._more = more
        self.canvas = Canvas()
        self.heading = ""
        self.entitle(title)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.watch(self, "show_vertical_scrollbar", self._tell_of_more)

    def _tell_of_more(self, has_more: bool) -> None:
        self.border_subtitle = self._more if has_more else ""

    def entitle(self, title: str) -> None:
        if title != self.heading:
            self.heading = title
            self.border_title = Content(title)

    def paint(self, painter: Painter) -> None:
        self.canvas.paint(painter, self.size.height)

    def turn_page(self, pages: int) -> None:
        self.scroll_relative(y=pages * max(1, self.size.height - 1), animate=False)
