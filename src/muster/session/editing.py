"""One character in the wizard: its draft, undo, autosave, and storing it."""

from collections.abc import Iterator
from functools import cached_property

from muster.character.drafting.draft import Draft, History
from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, new_id
from muster.character.model.character import Character, Step
from muster.character.model.wishes import Wishes
from muster.character.solver.complete import Impossible
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.people import Casting
from muster.roster.drafts import DraftFile, abandoned_drafts
from muster.roster.store import revision_of
from muster.rules.book import Rules
from muster.session.characters import load, rules_of, save
from muster.session.session import Session


class Editor:
    def __init__(self, session: Session, draft: Draft, rules: Rules, file: DraftFile | None = None) -> None:
        self.session, self.rules = session, rules
        self._history = History(draft)
        self._file = file or DraftFile.new(session.home)
        self._stored = None if file else draft.build
        self.autosave_failure = ""

    @classmethod
    def new(cls, session: Session, dice: Dice) -> "Editor":
        rules = session.rules
        draft = Draft(build=Build(id=new_id(), house_rules=rules.house), step="identity", seed=dice.between(0, 10**9))
        return cls(session, draft.wishing("", Wishes(), rules), rules)

    @classmethod
    def opening(cls, session: Session, key: str) -> "Editor":
        contents = session.roster.read()
        character = load(session, contents, key)
        revision = revision_of(contents.records("characters")[key])
        build = character.build.but(house_rules=character.rules.house)
        return cls(session, Draft(build=build, revision=revision), character.rules)

    @classmethod
    def abandoned(cls, session: Session, damaged: list[str]) -> Iterator["Editor"]:
        """Drafts left by a wizard that quit or died. Any that cannot be read are set aside, and named in `damaged`."""
        for file in abandoned_drafts(session.home):
            try:
                draft = Draft.model_validate(file.read())
                rules = rules_of(session, draft.build.house_rules, draft.build.name)
            except (OSError, ValueError, RecursionError, MusterError):
                damaged.append(str(file.set_aside()))
            else:
                yield cls(session, draft, rules, file)

    @property
    def draft(self) -> Draft:
        return self._history.present

    @property
    def build(self) -> Build:
        return self.draft.build

    @property
    def unsaved(self) -> bool:
        return self.build != self._stored

    @cached_property
    def character(self) -> Character:
        """As created, before the career log."""
        return evaluate(self.build.but(log=()), self.rules)

    def with_career(self) -> Character:
        return evaluate(self.build, self.rules) if self.build.log else self.character

    def change(self, build: Build, step: Step, *, merge: bool = False) -> None:
        self._push(self.draft.changed(build, self.rules, step), merge=merge)

    def wish(self, name: str, wishes: Wishes) -> None:
        self._push(self.draft.wishing(name, wishes, self.rules))

    def go_without_school(self, build: Build) -> None:
        """A build cannot tell this choice from none made yet, so it is kept as a wish."""
        draft = self.draft.changed(build, self.rules, "school")
        wishes = draft.wishes.model_copy(update={"no_school": True, "school": None, "mos": None, "package": None})
        self._push(draft.but(wishes=wishes))

    def suggest_name(self, dice: Dice) -> None:
        regiment = self.rules.regiments.get(self.build.service.regiment or "")
        name = Casting(dice, ()).persona(regiment.people if regiment else "").name
        self.change(self.build.but(name=name), "identity")

    def finish(self, dice: Dice) -> None:
        """Raises `Impossible`; any dice rolled on the way stay on the ledger even then."""
        try:
            self._push(self.draft.finished(self.rules, dice).but(step=None))
        except Impossible as impossible:
            self._push(self.draft.but(build=self.build.but(rolls=impossible.build.rolls)), merge=True)
            raise

    def undo(self) -> bool:
        return self._history.undo() and self._changed()

    def redo(self) -> bool:
        return self._history.redo() and self._changed()

    def _push(self, draft: Draft, *, merge: bool = False) -> None:
        if draft != self.draft:
            self._history.push(draft, merge=merge)
            self._changed()

    def _changed(self) -> bool:
        self.__dict__.pop("character", None)
        try:
            self._file.write(self.draft.model_dump_json().encode())
            self.autosave_failure = ""
        except MusterError as error:  # The player can still work, and save once the disk allows.
            self.autosave_failure = error.cause
        return True

    def save(self, *, as_copy: bool = False) -> Character:
        """Raises `EditConflict` if the stored character was changed elsewhere."""
        draft = self.draft.but(build=self.build.but(id=new_id()), revision=None) if as_copy else self.draft
        character = evaluate(draft.build, self.rules)
        self._history.push(draft.but(revision=save(self.session, character, draft.revision)), merge=True)
        self.__dict__.pop("character", None)
        self._stored = self.build
        self._file.discard()
        return character

    def close(self, *, keep_draft: bool) -> None:
        if keep_draft and self.unsaved:
            self._file.release()
        else:
            self._file.discard()
