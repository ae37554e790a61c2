"""The editor's two uses: setting a stored character's figures, and copying a character from paper."""

from textual.binding import Binding

from muster.character.engine.evaluate import created
from muster.character.model.character import Character
from muster.character.model.log import SetFigures
from muster.character.tuning import overruled
from muster.errors import MusterError
from muster.roster.records import EditConflict
from muster.session import characters
from muster.session.merging import EditClash, merge_edits
from muster.session.tuning import add_from_paper, tune
from muster.text import listed
from muster.tui.forms.careers import date_field
from muster.tui.kit import fields
from muster.tui.kit.dialogs import Dialog
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext, EditCreation, OpenCharacter
from muster.tui.kit.text import Act
from muster.tui.screens.editor.grid import FigureGrid
from muster.tui.screens.editor.person import person_form


class EditorPage(FigureGrid):
    BINDINGS = [Binding("ctrl+o", "creation", "Creation…", tooltip="The character at graduation, or as first copied")]
    BUTTONS = ("undo", "details", "creation", "back", "save")
    GUIDE = (
        "The character as they are now. Each figure that you set costs nothing, and goes into the log with its date, "
        "where it can be taken back."
    )

    def who_they_are(self) -> Dialog:
        return person_form(self.tuning, self.redraw, is_paper=False, is_new=False)

    def action_creation(self) -> None:
        self.go(EditCreation(self.tuning.build.id))

    def on_screen_resume(self) -> None:
        if self.is_active:
            with self.reporting():
                self._catch_up()

    def _catch_up(self) -> None:
        """Show what the wizard or another window has stored since, with the changes made here on top."""
        try:
            stored = characters.fetch_to_change(self.session, self.tuning.build.id)
        except EditConflict:
            return  # They are in the bin. Saving says so, and until then the work here is kept.
        if stored.build != self.tuning.before.build:
            mine = self.tuning
            try:
                build = merge_edits(mine.before.build, mine.build, stored.build)
            except EditClash as clash:
                build = merge_edits(mine.before.build.replace(**clash.stored), mine.build, stored.build)
                self.tell(f"{clash.cause} Saving puts yours in its place.", warning=True)
            if hidden := listed(overruled(mine.before, stored), "and"):
                self.tell(f"The log sets {hidden} later, and that stands. Take the entry back, or set it here.")
            mine.start_again(stored, build)
            self.redraw()

    def action_save(self) -> None:
        tuning = self.tuning
        if not tuning.entries:
            self._store({"note": "", "date": None})()
            return
        form = [
            fields.line("note", "Reason", about="The log keeps this reason beside each change.", hint="optional"),
            date_field(self.context, tuning.before),
        ]
        about = "Each goes into the log, where it can be taken back."
        self.show(Form(f"Save: {tuning.build.name}", form, self._store, "Save", about, tuning.changes()))

    def _store(self, values: Values) -> Act:
        tuning = self.tuning
        entries = [entry.replace(note=values["note"], date=values["date"]) for entry in tuning.entries]
        try:
            tune(self.session, tuning.before, tuning.build, entries, yes="yes" in values)
        except EditConflict:
            self._catch_up()
            raise
        if tuning.has_changes:
            self.tell(f"{tuning.build.name} is saved.", keep_others=True)
        return self.leave


class PaperPage(FigureGrid):
    GUIDE = (
        "Copy the figures as they stand on the paper sheet. The character is marked “as written”, with no creation to "
        "judge, and from then on is like any other."
    )

    def __init__(self, context: AppContext, character: Character, *, is_new: bool) -> None:
        """A stored character is shown as first copied, without the log."""
        super().__init__(context, created(character.build, character.rules), is_new=is_new)
        self._stored = character
        self.title_ending = "" if is_new else ", as first copied"

    def on_mount(self) -> None:
        if self.is_new:
            self.show(self.who_they_are())

    def who_they_are(self) -> Dialog:
        return person_form(self.tuning, self.redraw, is_paper=True, is_new=self.is_new)

    def apply(self, figure: SetFigures) -> None:
        self.tuning.write_down(figure)

    def action_save(self) -> None:
        tuning = self.tuning
        if not tuning.build.name:
            self.show(self.who_they_are())
        elif missing := [name.upper() for name, value in tuning.after.attributes.items() if not value]:
            raise MusterError(f"{listed(missing, 'and')} must be given.", "Move there, and type a digit.")
        elif self.is_new:
            add_from_paper(self.session, tuning.build, tuning.after.rules, tuning.entries)
            self.leave()
            self.go(OpenCharacter(tuning.build.id))
        else:
            characters.edit(self.session, self._stored, tuning.build.replace(log=self._stored.build.log))
            self.leave()
