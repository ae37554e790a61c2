"""The app: its themes, the keys that work everywhere, and which screen answers each request."""

import io
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rich.console import Console
from textual import on
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from muster.dice import Dice
from muster.errors import MusterError
from muster.session.session import Session
from muster.tui.screens.home.page import HomePage
from muster.tui.shell import routes
from muster.tui.shell.dialogs import reporting
from muster.tui.shell.look import DARK, LIGHT, TALL, WIDE
from muster.tui.shell.page import AppContext
from muster.tui.shell.typeahead import OrderlyApp


class MusterApp(OrderlyApp, inherit_bindings=False):
    TITLE = "Muster"
    ENABLE_COMMAND_PALETTE = False  # Ours is a Picker: Textual's crashes on Page Down while it opens.
    CSS_PATH = "muster.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = [
        Binding("f1", "help", "Help", tooltip="Explain this screen, and list its keys"),
        Binding("question_mark", "help", "Help", show=False, tooltip="Explain this screen, and list its keys"),
        Binding("f2", "rules", "Rules", show=False, tooltip="Look up a school, regiment, skill, 'Mech or ruling"),
        Binding("f3", "switch_theme", "Theme", show=False, tooltip="Switch between the dark and light themes"),
        Binding("ctrl+p", "palette", "More", tooltip="The command palette: all that can be done here"),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True, tooltip="Quit; a draft is kept"),
        Binding("ctrl+c", "help_quit", show=False, system=True),
    ]

    def __init__(
        self,
        session: Session,
        *,
        new: bool = False,
        edit: str | None = None,
        dice: Dice | None = None,
        is_served: bool = False,
    ) -> None:
        super().__init__()
        self.context = AppContext(session, dice or Dice(), is_served, self)
        session.warn = partial(self.notify, markup=False, severity="warning", timeout=10)
        self._first: routes.Route | None = None
        if edit or new:
            self._first = routes.EditCharacter(edit) if edit else routes.NewCharacter()
        self._last_opening = 0.0
        self._crash_report = io.StringIO()
        self.error_console = Console(file=self._crash_report, width=200)
        dark, light = (each.without_colour() if self.no_color else each for each in (DARK, LIGHT))
        self.register_theme(dark.theme())
        self.register_theme(light.theme())
        self.ansi_theme_dark, self.ansi_theme_light = dark.terminal_colours(), light.terminal_colours()
        self.theme = LIGHT.name if session.settings.get("theme") == LIGHT.name else DARK.name
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Choosing the first theme would have all the CSS parsed three times before the first paint."""
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    @property
    def failure(self) -> Exception | None:
        """The fault that ended the app, for the command line to report in a line in place of Textual's traceback."""
        report = self._crash_report.getvalue().strip()
        if not (report and self.return_code):
            return None
        failure = RuntimeError(report.rpartition("╯")[2].strip())
        failure.add_note(report)
        return failure

    @property
    def has_started(self) -> bool:
        return any(isinstance(screen, HomePage) and screen.has_started for screen in self.screen_stack)

    def get_default_screen(self) -> Screen[Any]:
        return HomePage(self.context, self._first)

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Mapping[str, DOMNode] | None = None
    ) -> bool:
        node = default_namespace
        if isinstance(node, Widget) and not (node.is_attached and node.is_mounted and node.screen is self.screen):
            return True  # A key or a click that was on its way while its screen opened or closed.
        with reporting(self):
            return await super().run_action(action, default_namespace, namespaces)
        return True

    @on(routes.Route)
    def _open(self, route: routes.Route) -> None:
        if route.time < self._last_opening:
            return  # A second press, from before the first was answered.
        from muster.tui.routing import page_for

        with reporting(self):
            if page := page_for(route, self.context, self.screen_stack):
                self.push_screen(page)
        self._last_opening = routes.Route().time

    def action_rules(self) -> None:
        self.post_message(routes.OpenRules())

    def action_palette(self) -> None:
        from muster.tui.shell.help import palette_for

        self.push_screen(palette_for(self.screen))

    def action_help(self) -> None:
        from muster.tui.shell.help import help_for

        self.push_screen(help_for(self.screen))

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        with suppress(MusterError):  # It holds for this sitting even if it cannot be remembered.
            self.context.session.settings.set("theme", self.theme)
