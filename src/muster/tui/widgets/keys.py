"""The line of keys at the foot of a screen. Unlike Textual's footer it is one widget, so it paints at once."""

from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from muster.tui.look import draw_line, tagged


class Keys(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def render_line(self, y: int) -> Strip:
        text = Text()
        active = [each for each in self.screen.active_bindings.values() if each.binding.show]
        for _, binding, *_ in sorted(active, key=lambda each: each.node is self.app):
            part = Text.assemble(" ", (self.app.get_key_display(binding), "heading"), f" {binding.description} ")
            part.stylize(tagged("key", binding.key))
            text.append_text(part)
        return draw_line(text, self.size.width, self.app.theme).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if "key" in event.style.meta:
            self.app.simulate_key(event.style.meta["key"])
