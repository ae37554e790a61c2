"""What the roster's keys do. It is imported after the first paint, since it needs the models."""

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.roster.listing import RosterEntry
from muster.roster.store import Contents
from muster.rules.describe import counted
from muster.session import characters
from muster.session.bin import purge, set_binned
from muster.session.editing import Editor
from muster.tui import fields, summary
from muster.tui.dialogs import Ask
from muster.tui.form import Form, Values
from muster.tui.screens import files
from muster.tui.screens.career_forms import party_award_form
from muster.tui.screens.character import CharacterPage
from muster.tui.screens.gamemaster import GamemasterPage
from muster.tui.screens.printing import blank_form, print_form
from muster.tui.screens.start import offer_drafts
from muster.tui.widgets.rows import Lines
from muster.tui.wizard.screen import Wizard

if TYPE_CHECKING:
    from muster.tui.screens.roster import RosterPage


class RosterActions:
    def __init__(self, page: "RosterPage") -> None:
        self.page, self.app, self.session = page, page.app, page.app.session

    def preview(self, contents: Contents, entry: RosterEntry) -> Lines:
        try:
            character = characters.load(self.session, contents, entry.id)
        except MusterError as error:
            return [Text(f"! {error}", "warning")]
        notice = characters.changed_figures(contents, character)
        return [
            Text(f"! {notice}", "warning") if notice else "",
            *summary.preview(character, self.page.browser.detail.columns),
        ]

    def _selected(self) -> list[Character]:
        contents = self.session.roster.read()
        return [characters.load(self.session, contents, key) for key in self.page.selected]

    def open(self, key: str) -> None:
        self.app.push_screen(CharacterPage(characters.load(self.session, self.session.roster.read(), key)))

    def new(self) -> None:
        self.app.push_screen(Wizard(Editor.new(self.session, self.app.dice)))

    def edit(self, key: str | None = None) -> None:
        self.app.push_screen(Wizard(Editor.opening(self.session, key or self.page.current or "")))

    def drafts(self) -> None:
        offer_drafts(self.app, partial(self.app.tell, "There are no more drafts."))

    def gamemaster(self) -> None:
        self.app.push_screen(GamemasterPage())

    def print(self) -> None:
        self.app.push_screen(print_form(self.app, self._selected()))

    def blank(self) -> None:
        self.app.push_screen(blank_form(self.app))

    def import_files(self) -> None:
        self.app.push_screen(files.import_form(self.app))

    def export(self) -> None:
        self.app.push_screen(files.export_form(self.app, self._selected()))

    def house_rules(self) -> None:
        self.app.push_screen(files.house_rules_form(self.app))

    def award(self) -> None:
        self.app.push_screen(party_award_form(self.app, self._selected()))

    def duplicate(self) -> None:
        characters.duplicate(self.session, self.page.current or "")
        self.page.refresh_page()

    def tag(self) -> None:
        chosen = self._selected()
        shared = [tag for tag in chosen[0].build.tags if all(tag in each.build.tags for each in chosen)]

        def submit(values: Values) -> None:
            def retagged(tags: tuple[str, ...]) -> tuple[str, ...]:
                return tuple(dict.fromkeys([*values["tags"], *(tag for tag in tags if tag not in shared)]))

            keys = [each.build.id for each in chosen]
            characters.change(self.session, keys, lambda each: each.build.but(tags=retagged(each.build.tags)))

        title = f"Tags of {counted(len(chosen), 'character')}"
        self.app.push_screen(Form(title, [fields.comma_list("tags", "Tags", shared)], submit))

    def _set_binned(self, binned: bool, outcome: str) -> None:
        keys = self.page.selected
        with self.session.roster.transaction() as contents:
            set_binned(contents, keys, binned)
        self.page.refresh_page()
        self.app.tell(f"{counted(len(keys), 'character')} {outcome}")

    def delete(self) -> None:
        self._set_binned(True, "moved to the bin. Its tab restores them.")

    def restore(self) -> None:
        self._set_binned(False, "restored.")

    def purge(self) -> None:
        keys = [entry.id for entry in self.page.listed]

        def for_good() -> None:
            with self.session.roster.transaction() as contents:
                purge(contents, keys)

        text = f"{counted(len(keys), 'character')} will be gone for good."
        self.app.push_screen(
            Ask("Empty the bin?", text, {"Keep them": None, "Remove for good": for_good, "Back": None})
        )
