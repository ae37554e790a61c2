"""One character in the wizard: its draft, undo, autosave, and storing it."""

from collections.abc import Iterator
from contextlib import suppress

from muster.character.drafting.changes import describe_differences
from muster.character.drafting.draft import WIZARD_STEPS, Draft
from muster.character.drafting.drafter import Drafter, History
from muster.character.drafting.navigation import reopened
from muster.character.drafting.new_concept import with_concept
from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.model.record import new_id
from muster.dice import Dice
from muster.errors import MusterError
from muster.roster.drafts import DraftFile, abandoned_drafts
from muster.roster.migration import migrated_draft
from muster.rules.book import Rules
from muster.session.characters import edit, load_to_change, rules_of, save
from muster.session.session import Session


class Editor(Drafter):
    """A drafter whose every change is kept on disk until the character is stored."""

    def __init__(self, session: Session, draft: Draft, rules: Rules, file: DraftFile | None = None) -> None:
        super().__init__(draft, rules)
        self.session = session
        self._file = file or DraftFile.new(session.home)
        self._stored = draft.opened if file else draft.build
        self.autosave_failure = ""

    @classmethod
    def new(cls, session: Session, dice: Dice) -> "Editor":
        rules = session.rules
        build = Build(id=new_id(), start_date=session.roster.read().date, house_rules=rules.house)
        draft = Draft(build=build, seed=dice.between(0, 10**9))
        return cls(session, with_concept(draft.having_seen(["identity"]), "", Wishes(), rules), rules)

    @classmethod
    def opening(cls, session: Session, key: str) -> "Editor":
        character, revision = _as_stored(session, key)
        return cls(session, reopened(character.build, revision, character.rules), character.rules)

    @classmethod
    def abandoned(cls, session: Session, damaged: list[str]) -> Iterator["Editor"]:
        """Open the drafts of wizards that quit or died.

        Any that cannot be read are set aside, and named in `damaged`.
        """
        for file in abandoned_drafts(session.home):
            try:
                draft = Draft.model_validate(migrated_draft(file.read()))
                rules = rules_of(session, draft.build.house_rules, draft.build.name)
            except (OSError, ValueError, RecursionError, MusterError):
                damaged.append(str(file.set_aside()))
            else:
                yield cls(session, draft, rules, file)

    @property
    def unsaved(self) -> bool:
        return self.build != self._stored

    def _keep(self) -> None:
        if not self.unsaved:
            self._file.remove()
            return
        try:
            self._file.write(self.draft.model_dump_json().encode())
            self.autosave_failure = ""
        except MusterError as error:  # The player can still work, and save once the disk allows.
            self.autosave_failure = error.cause

    def save(self, *, as_copy: bool = False) -> Character:
        """Store the character, keeping changes made elsewhere too. Raises `EditConflict` if they clash with these."""
        draft = self.draft.replace(build=self.build.as_another(new_id()), revision=None) if as_copy else self.draft
        save(self.session, evaluate(draft.build, self.rules), draft.revision, draft.opened)
        character, revision = _as_stored(self.session, draft.build.id)
        self._stored, self.rules = character.build, character.rules
        found = self._settle(
            draft.chosen(character.build).having_seen(WIZARD_STEPS).replace(revision=revision, opened=character.build)
        )
        self.news = describe_differences(found)
        if character.build.tables() != draft.build.tables():
            self._history = History(self.draft)  # Undo would take back what was done elsewhere.
            self.news.insert(0, "What was changed elsewhere meanwhile is kept too.")
        return character

    def close(self, *, keep_draft: bool) -> None:
        """Let go of the draft. One that is not kept goes to the bin."""
        if not self.unsaved:
            self._file.remove()
        elif keep_draft:
            self._file.release()
        else:
            self._file.to_bin()
            self._store_ledger()

    def _store_ledger(self) -> None:
        """Put a discarded edit's rolls on the stored character's record, so that discarding buys no second try."""
        opened, build = self.draft.opened, self.build
        if opened and (build.rolls, build.leaves) != (opened.rolls, opened.leaves):
            with suppress(MusterError):  # The character is gone or changed, and the draft in the bin has the rolls.
                edit(self.session, evaluate(opened, self.rules), opened.replace(rolls=build.rolls, leaves=build.leaves))


def _as_stored(session: Session, key: str) -> tuple[Character, int]:
    """Load a character to edit, with the revision of the same reading."""
    contents = session.roster.read()
    character = load_to_change(session, contents, key)
    build = character.build.replace(house_rules=character.rules.house)
    return evaluate(build, character.rules), contents.characters.revision(key)
