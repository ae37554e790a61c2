"""What every full screen is, and what it is given to work with."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.screen import Screen

from muster.dice import Dice
from muster.session.session import Session
from muster.tui.shell.dialogs import Dialog, reporting
from muster.tui.shell.look import WIDE
from muster.tui.shell.routes import Route

if TYPE_CHECKING:
    from muster.rules.book import Rules


@dataclass(frozen=True)
class AppContext:
    session: Session
    dice: Dice
    is_served: bool
    """In a browser, where files go out as downloads."""
    app: App[Any]

    def show(self, dialog: Dialog) -> None:
        self.app.push_screen(dialog)

    def go(self, route: Route) -> None:
        self.app.post_message(route)

    def tell(self, text: str, *, warning: bool = False) -> None:
        self.app.clear_notifications()
        seconds_to_read = 3 + len(text) / 30
        self.app.notify(text, markup=False, severity="warning" if warning else "information", timeout=seconds_to_read)


class Page(Screen[None]):
    """A `MusterError` in an action is shown by the app. In a message's handler, use `with self.reporting()`."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        self.session, self.dice = context.session, context.dice
        self.show, self.go, self.tell = context.show, context.go, context.tell

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE

    def guide(self) -> Mapping[str, str]:
        """For the help: paragraphs by their headings, first about what is under the cursor."""
        return {}

    def rules_in_use(self) -> "Rules":
        """For the rules browser."""
        return self.session.rules

    def reporting(self) -> AbstractContextManager[None]:
        return reporting(self.app)

    def leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()
