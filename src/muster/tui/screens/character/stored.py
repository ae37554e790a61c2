"""The character whom all the tabs show, and the one way in which they change it."""

from collections.abc import Callable, Sequence

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import LogEntry
from muster.session import careers, characters
from muster.session.characters import EditConflict
from muster.tui.shell.page import AppContext
from muster.tui.shell.tabbed import PagePane


class OpenedCharacter:
    def __init__(self, context: AppContext, key: str, on_change: Callable[[], object]) -> None:
        self._session, self._on_change = context.session, on_change
        self.seen = characters.fetch(self._session, key)

    def reload(self) -> None:
        self.seen = characters.fetch(self._session, self.seen.build.id)

    def edit(self, change: Callable[[Build], Build]) -> None:
        """A clash shows what was written elsewhere, since the form that is open hides it."""
        shown = dict(self.seen.build)
        try:
            self._write(lambda: characters.edit(self._session, self.seen, change(self.seen.build)))
        except EditConflict as clash:
            theirs = [f"{key}: {now}" for key, now in self.seen.build if isinstance(now, str) and now != shown[key]]
            if not theirs:
                raise
            mend = f"Saving again puts yours in place of what is stored. That is, for {'; '.join(theirs)}"
            raise EditConflict(clash.cause, mend) from None

    def record(self, entries: Sequence[LogEntry]) -> None:
        self._write(lambda: careers.record(self._session, [self.seen], entries)[0])

    def take_back(self, index: int) -> None:
        self._write(lambda: careers.take_back(self._session, self.seen, index))

    def _write(self, write: Callable[[], Character]) -> None:
        """Once the user has been told of a clash, a second try is made on what is stored."""
        try:
            self.seen = write()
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
