"""A scrolling widget that repaints only the lines that changed, which is most of what makes keys quick."""

from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class LineView(ScrollView):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painted: dict[int, Strip | None] = {}

    def strip_at(self, line: int, width: int) -> Strip | None:
        """The same object as before if the line is unchanged; None for a blank line."""
        raise NotImplementedError

    def set_length(self, lines: int) -> None:
        """Setting `virtual_size` in the usual way would lay out the whole screen again."""
        if lines != self.virtual_size.height:
            self.set_reactive(ScrollView.virtual_size, Size(0, lines))
            self._scroll_update(self.virtual_size)

    def repaint_changes(self) -> None:
        width, height = self.scrollable_content_region.size
        top = self.scroll_offset.y
        changed = [y for y in range(height) if self.strip_at(top + y, width) is not self._painted.get(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._frame = self.scroll_offset.y, self.scrollable_content_region.width, self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        top, width, style = self._frame
        strip = self._painted[y] = self.strip_at(top + y, width)
        return strip.apply_style(style) if strip else Strip.blank(width, style)
