"""What every screen has in common, and the messages by which one asks for another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.schema.generation import Side
from muster.session.editing import Editor
from muster.session.session import Session
from muster.text import first_few_listed
from muster.tui.kit.dialogs import Dialog, reporting

_MOST_NAMED = 2


class Route(Message):
    pass


class NewCharacter(Route):
    pass


@dataclass
class EditCharacter(Route):
    """Open the editor; or the wizard, for a player's character who has no career yet."""

    key: str


@dataclass
class EditFigures(Route):
    key: str


@dataclass
class EditCreation(Route):
    key: str


class CopyFromPaper(Route):
    pass


@dataclass
class ResumeDraft(Route):
    editor: Editor


@dataclass
class OpenCharacter(Route):
    key: str


@dataclass
class OpenForce(Route):
    key: str


@dataclass
class RecordResults(Route):
    """Open the screen for a battle's results, for the force with this key."""

    key: str


@dataclass
class RecordNight(Route):
    """Open the same screen for the scenario with this key: for one of its sides, or on foot for its party."""

    key: str
    side: Side | None


@dataclass
class OpenScenario(Route):
    key: str


@dataclass
class OpenRules(Route):
    search: str = ""


BACK = Binding("escape", "back", "‹ Back", show=False, tooltip="Go back to the screen before")


def masthead(title: Widget, status: Static) -> Horizontal:
    return Horizontal(Static("MUSTER", classes="brand"), title, status, classes="masthead")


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

    def tell(self, text: str, *, warning: bool = False, keep_others: bool = False) -> None:
        if not keep_others:
            self.app.clear_notifications()
        seconds_to_read = 3 + len(text) / 30
        self.app.notify(text, markup=False, severity="warning" if warning else "information", timeout=seconds_to_read)


class Page(Screen[None]):
    """A whole screen.

    A `MusterError` in an action is shown by the app. In a message's handler, use `with self.reporting()`.
    """

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        self.session, self.dice = context.session, context.dice
        self.show, self.go, self.tell = context.show, context.go, context.tell

    def guide(self) -> Mapping[str, str]:
        """What the help says: paragraphs by their headings, first about what is under the cursor."""
        return {}

    def rules_in_use(self) -> Rules:
        """The rules that the rules browser should show."""
        return self.session.rules

    def unsaved_work(self) -> str:
        """What would be lost by quitting now, in a sentence."""
        return ""

    def reporting(self) -> AbstractContextManager[None]:
        return reporting(self.app)

    @contextmanager
    def leaving_on_error(self) -> Iterator[None]:
        """Close the page if what it shows cannot be read again, since that may have gone."""
        with self.reporting():
            try:
                yield
            except MusterError:
                self.leave()
                raise

    def action_back(self) -> None:
        self.leave()

    def leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()


def name_of(characters: Sequence[Character]) -> str:
    """How a dialog names whom it is about."""
    return first_few_listed((each.build.name for each in characters), _MOST_NAMED)
