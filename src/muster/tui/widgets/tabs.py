"""A line of steps or tabs that can be clicked."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from muster.tui.look import draw_line, tagged


class Tabs(Widget):
    ALLOW_SELECT = False

    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self._go_to = go_to
        self._shown: tuple[Sequence[str], int] = ((), 0)

    def show(self, labels: Sequence[str], current: int) -> None:
        if self._shown != (labels, current):
            self._shown = (labels, current)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        labels, current = self._shown
        spare = self.size.width - sum(len(label) + 2 for label in labels)
        text = Text(" MUSTER ", "none") if spare >= 8 else Text()
        text.stylize("heading")
        for index, label in enumerate(labels):
            tab = Text(f" {label} " if spare >= 0 else f" {label}" if index - current != 1 else label)
            if index == current:
                tab = Text(f"[{label}]", "current")
            tab.stylize(tagged("tab", index))
            text.append_text(tab)
        return draw_line(text, self.size.width, self.app.theme).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if "tab" in event.style.meta:
            self._go_to(event.style.meta["tab"])
