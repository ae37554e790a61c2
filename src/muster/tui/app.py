"""The app: its themes, the keys that work everywhere, and how errors are shown."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from muster.dice import Dice
from muster.errors import MusterError
from muster.session.session import Session
from muster.tui.look import DARK, LIGHT, THEMES
from muster.tui.page import Page
from muster.tui.screens.roster import RosterPage

_WIDE = 110


class MusterApp(App[None], inherit_bindings=False):
    TITLE = "Muster"
    ENABLE_COMMAND_PALETTE = False  # Ours is a Picker: Textual's crashes on Page Down while it opens.
    CSS_PATH = "muster.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]
    BINDINGS = [
        Binding("f1", "help", "Help", tooltip="Explain what is under the cursor, and list the keys"),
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
        self.session, self.dice = session, dice or Dice()
        self._new, self._edit = new, edit
        self.failure: Exception | None = None
        self.is_served = is_served
        self.animation_level = "none"
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES.get(session.settings.get("theme"), DARK).name

    def get_default_screen(self) -> Screen[Any]:
        return RosterPage(new=self._new, edit=self._edit)

    def _handle_exception(self, error: Exception) -> None:
        """The command line reports it in a line, in place of Textual's traceback."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    @contextmanager
    def reporting(self, leaving: Page | None = None) -> Iterator[None]:
        """Shows a `MusterError` and carries on, after closing the page `leaving`."""
        try:
            yield
        except MusterError as error:
            from muster.tui.dialogs import Ask

            if leaving:
                leaving.leave()
            self.push_screen(Ask("That could not be done", f"{error.cause}\n\n{error.mend}".strip()))

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Mapping[str, DOMNode] | None = None
    ) -> bool:
        node = default_namespace
        if isinstance(node, Widget) and not (node.is_attached and node.is_mounted and node.screen is self.screen):
            return True  # A key that was on its way while its screen opened or closed.
        with self.reporting():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    @property
    def is_wide(self) -> bool:
        return self.size.width >= _WIDE

    def opening(self, make: Callable[[], Screen[None]]) -> Callable[[], object]:
        """For a row that opens a screen, which is made only when the row is chosen."""
        return lambda: self.push_screen(make())

    def tell(self, text: str, *, warning: bool = False) -> None:
        self.clear_notifications()
        self.notify(text, markup=False, severity="warning" if warning else "information", timeout=3 + len(text) / 30)

    def action_palette(self) -> None:
        from muster.tui.help import palette_for

        self.push_screen(palette_for(self.screen))

    def action_help(self) -> None:
        from muster.tui.help import help_for

        self.push_screen(help_for(self.screen))

    def action_rules(self) -> None:
        from muster.tui.screens.rules import RulesPage

        if not any(isinstance(screen, RulesPage) for screen in self.screen_stack):
            in_use = (screen.rules for screen in reversed(self.screen_stack) if hasattr(screen, "rules"))
            self.push_screen(RulesPage(next(in_use, None) or self.session.rules))

    def action_switch_theme(self) -> None:
        self.theme = (LIGHT if self.theme == DARK.name else DARK).name
        with suppress(MusterError):
            self.session.settings.set("theme", self.theme)
        if isinstance(self.screen, Page):
            self.screen.redraw()
