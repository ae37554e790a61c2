"""The character whom all the tabs show, the one way in which they change it, and the sheet's and the shop's tabs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from textual.app import ComposeResult

from muster.character.model.build import Build
from muster.character.model.character import Character, Event
from muster.character.model.log import LogEntry
from muster.character.shop import gift, purchase, sale, with_worn
from muster.errors import ConfirmationNeeded
from muster.roster.records import EditConflict
from muster.session import careers, characters
from muster.tui.kit.dialogs import confirmation
from muster.tui.kit.page import AppContext
from muster.tui.kit.tabbed import PagePane
from muster.tui.views.sheet import SheetView
from muster.tui.views.shop import Shop


class OpenedCharacter:
    def __init__(self, context: AppContext, key: str, on_change: Callable[[], object]) -> None:
        self._context, self._session, self._on_change = context, context.session, on_change
        self.seen = characters.fetch(self._session, key)

    def reload(self) -> None:
        self.seen = characters.fetch(self._session, self.seen.build.id)

    def edit(self, change: Callable[[Build], Build]) -> None:
        with self._writing():
            self.seen = characters.edit(self._session, self.seen, change(self.seen.build))

    def record(self, entries: Sequence[LogEntry], then: Callable[[Event], object], *, yes: bool = False) -> None:
        """Add to the log, asking first if need be. `then` is given the last event that was added."""
        try:
            with self._writing():
                ((self.seen, events),) = careers.record(self._session, [self.seen], entries, yes=yes)
        except ConfirmationNeeded as needed:
            self._context.show(confirmation(needed, partial(self.record, entries, then, yes=True)))
        else:
            then(events[-1])

    def take_back(self, seen: Character, place: int) -> None:
        """`seen` is the character whose log the place is in, which may have been read again since."""
        with self._writing():
            self.seen = careers.take_back(self._session, seen, place)

    def put_back(self, seen: Character, place: int) -> None:
        with self._writing():
            self.seen = careers.put_back(self._session, seen, place)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Once the user has been told of a clash, a second try is made on what is stored."""
        try:
            yield
        except EditConflict:
            self.reload()
            raise
        finally:
            self._on_change()


class CharacterPane(PagePane):
    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context)
        self.opened = opened

    @property
    def character(self) -> Character:
        return self.opened.seen


class SheetPane(CharacterPane):
    GUIDE = (
        "The character as they are today. A target such as 4+ is the roll needed on two dice, so lower is better. "
        "The other tabs roll dice, spend points, and buy and sell."
    )

    def compose(self) -> ComposeResult:
        yield SheetView(full=True, classes="panel")

    def redraw(self) -> None:
        self.query_one(SheetView).show(self.character)

    def take_focus(self) -> None:
        self.screen.set_focus(self.query_one(SheetView))


_ENTRIES: dict[str, Callable[[Character, str], Sequence[LogEntry]]] = {
    "buy": purchase,
    "give": gift,
    "sell": sale,
}


class ShopPane(CharacterPane):
    GUIDE = (
        "Buy and sell with C-bills. Each trade goes into the log, where it can be taken back. "
        "What the stores lack can be typed in on the Details tab."
    )

    def compose(self) -> ComposeResult:
        yield Shop()

    def redraw(self) -> None:
        self.query_one(Shop).show(self.character)

    def take_focus(self) -> None:
        self.query_one(Shop).action_to_departments()

    def on_shop_asked(self, asked: Shop.Asked) -> None:
        with self.reporting():
            if asked.trade == "wear":
                self.opened.edit(lambda build: with_worn(self.character, asked.name))
            else:
                entries = _ENTRIES[asked.trade](self.character, asked.name)
                self.opened.record(entries, lambda event: self.context.tell(event.text))
