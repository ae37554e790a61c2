"""Text that is laid out for whatever width it is given, and changed in place."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.css.styles import RulesMap
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import Static

from muster.tui.views.ink import Painter, wrapped


class Painting(Visual):
    """Painted only when it is seen. If its `height` is known, it can be measured without that."""

    def __init__(self, painter: Painter, height: int | None = None) -> None:
        self._painter, self._height = painter, height
        self._by_width: dict[int, Content] = {}

    def repaint(self, painter: Painter) -> None:
        self._painter, self._by_width = painter, {}

    def at(self, width: int) -> Content:
        if width not in self._by_width:
            self._by_width[width] = Content("\n").join(wrapped(self._painter(width), width))
        return self._by_width[width]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height or self.at(width).plain.count("\n") + 1

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        return self.at(width).render_strips(width, height or self._height, style, options)


class Canvas(Static):
    """Laying a screen out is slow, so it asks for that only when its height must change."""

    DEFAULT_CSS = "Canvas { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, painter: Painter = lambda width: (), *, id: str | None = None, classes: str = "") -> None:
        self._painting = Painting(painter)
        super().__init__(self._painting, id=id, classes=classes)

    @property
    def text(self) -> str:
        return self._painting.at(self.size.width).plain

    def paint(self, painter: Painter, least_height: int = 0) -> None:
        width = self.size.width
        if not width:
            self._painting.repaint(painter)
            self.refresh(layout=True)
            return
        before = self._painting.at(width)
        self._painting.repaint(painter)
        if not self._painting.at(width).is_same(before):
            height = max(least_height, self._painting.get_height({}, width))
            self.refresh(layout=height != self.size.height)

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
