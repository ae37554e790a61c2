"""Everything that a player can do to a draft. Each action leaves in `news` what it changed beyond what was asked."""

from collections.abc import Sequence
from functools import cached_property

from muster.character.choices.failures import (
    RollStands,
    escape_from,
    missed_kensai_kami,
    with_failures,
    with_fresh_start,
    with_pass_on_record,
)
from muster.character.drafting import concepts, life_and_kit, navigation
from muster.character.drafting.changes import Difference, account_of, describe_differences, differences
from muster.character.drafting.draft import WIZARD_STEPS, Draft, WizardStep
from muster.character.drafting.fixes import Fix, fixes_for
from muster.character.drafting.marks import StepMark, marks_of
from muster.character.drafting.new_concept import with_concept
from muster.character.drafting.promises import explain_shortfalls
from muster.character.engine.evaluate import created, evaluate
from muster.character.engine.rolls import (
    DueRoll,
    due_roll,
    on_ledger,
    record,
    roll,
    with_faces,
    with_permit,
)
from muster.character.life.proposals import LifeField
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.model.problems import Step
from muster.character.solver.complete import Impossible
from muster.dice import Dice
from muster.rules.book import Rules


class Drafter:
    def __init__(self, draft: Draft, rules: Rules) -> None:
        self.rules = rules
        self.news: list[str] = []
        self._history = History(draft)

    @property
    def draft(self) -> Draft:
        return self._history.present

    @property
    def build(self) -> Build:
        return self.draft.build

    @cached_property
    def character(self) -> Character:
        """The character as created, before the career log."""
        return created(self.build, self.rules)

    def with_career(self) -> Character:
        return evaluate(self.build, self.rules) if self.build.log else self.character

    @property
    def steps(self) -> list[WizardStep]:
        """Those that bear on this character."""
        build, marked = self.build, {mark.step for mark in self.marks}
        is_soldier = build.role is None
        has_kensai = is_soldier and self.character.faction.has_kensai_kami and not self.rules.kensai_kami.disabled
        bears: dict[WizardStep, bool] = {
            "kensai-kami": has_kensai or build.training.kensai_kami,
            "regiment": bool(self.rules.regiments_of(build.faction) or build.service.regiment),
            "mech": is_soldier or self.character.mech_by != "free" or self.character.mech is not None,
        }
        return [step for step in WIZARD_STEPS if bears.get(step, True) or step in marked or step == self.draft.step]

    @cached_property
    def marks(self) -> list[StepMark]:
        return marks_of(self.draft, self.character)

    @property
    def is_ready(self) -> bool:
        """Whether the character is legal, with nothing marked, and has a life and a kit."""
        return not self.marks and self.with_career().legal and {"life", "kit"} <= self.draft.furnished

    def visit(self, step: WizardStep) -> None:
        """Note that a step is being shown, and make its proposals."""
        seen = self.draft.seen
        found = self._settle(navigation.arrived(self.draft, step, self.rules))
        self.news = describe_differences(each for each in found if each.step in seen)

    def go_on(self, dice: Dice) -> bool:
        """Do what the present step still needs, for Next.

        Returns False if that made a roll or an application to look at.
        """
        before, step = self.build, self.draft.step
        self._act(navigation.after_next(self.draft, self.rules, dice))
        return step not in ("school", "mech") or self.build == before

    def choose_concept(self, name: str, wishes: Wishes, *, from_scratch: bool = False, permit: bool = False) -> None:
        """Take a concept. Without `from_scratch`, those of the player's own choices stay that go with it.

        Raises `RollStands` if a failed roll forbids it, unless `permit` says that the gamemaster allows a fresh start.
        """
        draft = self.draft.chosen(with_fresh_start(self.character, self.build)) if permit else self.draft
        self._act(with_concept(draft, name, wishes, self.rules, from_scratch=from_scratch))

    @property
    def shortfalls(self) -> list[str]:
        """How the character differs from the concept that was picked, and why."""
        return explain_shortfalls(self.character, self.draft.wishes) if self.draft.wish_name else []

    def change(self, build: Build, step: WizardStep, *, merge: bool = False) -> None:
        """Make the player's change to the build.

        With `merge`, it shares an undo step with the change before. Raises `RollStands`.
        """
        if cause := escape_from(self.character, build):
            raise RollStands(cause)
        build = with_pass_on_record(self.character, build.replace(rolls=self.build.rolls, leaves=self.build.leaves))
        draft = concepts.with_choice(self.draft, build, step, self.rules)
        if build.story != self.build.story and "life" in draft.furnished:
            draft = life_and_kit.suiting(draft, "life", self.rules)
        self._act(draft, asked=step, merge=merge)

    def fixes(self, step: WizardStep) -> list[Fix]:
        return fixes_for(self.draft, self.character, step, self._history.past)

    def apply(self, fix: Fix) -> None:
        self._act(fix.draft)

    def reroll(self, fields: Sequence[LifeField], dice: Dice, people: str = "") -> None:
        """Make up details of the life again. A story that Muster wrote follows them."""
        was_outdated = life_and_kit.is_outdated(self.draft, self.character, "life")
        draft = life_and_kit.with_life(self.draft, self.rules, dice, fields, people)
        follows = life_and_kit.is_suggested(draft, "story") and not was_outdated
        if follows and life_and_kit.is_outdated(draft, created(draft.build, self.rules), "life"):
            draft = life_and_kit.with_life(draft, self.rules, dice, ["story"])
        self._act(draft, asked="identity" if list(fields) == ["name"] else "life")

    def reissue_kit(self, dice: Dice) -> None:
        self._act(life_and_kit.with_kit(self.draft, self.rules, dice))

    def due_roll(self, step: Step) -> DueRoll | None:
        return due_roll(self.character, step)

    def needs_permit(self, step: Step) -> bool:
        """Whether new dice at this step would be a second try."""
        due = self.due_roll(step)
        return due is not None and bool(due.faces or on_ledger(self.build, due))

    def roll(self, step: Step, dice: Dice) -> None:
        """Make a roll. Dice that are on the ledger come back as they fell."""
        due = self.due_roll(step)
        if due and not due.faces:
            self._act(navigation.with_roll(self.draft, roll(self.build, due, dice), self.rules), asked=step)

    def type_dice(self, step: Step, faces: tuple[int, ...]) -> None:
        if self.needs_permit(step):
            raise RollStands("That roll is already on record.", "Your gamemaster must allow another try.")
        if due := self.due_roll(step):
            build = record(self.build, due, faces, "typed")
            self._act(navigation.with_roll(self.draft, build, self.rules), asked=step)

    def allow_another_try(self, step: Step) -> None:
        """Record that the gamemaster allows another try, and clear the dice."""
        due = self.due_roll(step)
        if due and self.needs_permit(step):
            build = with_faces(with_permit(self.build, due.what), step, ())
            build = build.put("training", kensai_kami=False) if step == "kensai-kami" else build
            self._act(self.draft.chosen(build))

    def start_applications_again(self) -> None:
        """Record that the gamemaster allows another try at each failed roll."""
        build = with_fresh_start(self.character, self.build)
        self._act(concepts.with_choice(self.draft, build, "school", self.rules))

    def finish(self, dice: Dice) -> list[str]:
        """Returns what happened, in a few lines. Raises `Impossible`; dice rolled on the way stand even then."""
        try:
            self._act(navigation.finished(self.draft, self.rules, dice))
        except Impossible as impossible:
            build = navigation.after_failure(self.build, impossible, self.rules)
            if build != self.build:
                self._act(navigation.with_roll(self.draft, build, self.rules))
            raise
        return account_of(self.character)

    def undo(self) -> bool:
        before = self.character
        return self._moved(before, self._history.undo(before))

    def redo(self) -> bool:
        before = self.character
        return self._moved(before, self._history.redo(before))

    def _moved(self, before: Character, kept: Draft | None) -> bool:
        self.news = []
        if kept is None:
            return False
        self._forget()
        self._keep()
        self.news = describe_differences(differences(before, self.character))
        if cause := escape_from(before, kept.build):
            self.news.insert(0, cause)
        return True

    def _act(self, draft: Draft, *, asked: WizardStep | Step | None = None, merge: bool = False) -> None:
        """Make one change to the draft.

        One undo takes it back. What changed on steps already seen is news, unless it is one thing at `asked`.
        """
        seen = self.draft.seen
        if draft.build != self.build or draft.wishes != self.draft.wishes or draft.suited != self.draft.suited:
            self._history.remember(merge=merge)
        found = [each for each in self._settle(draft) if each.step in seen]
        is_only_what_was_asked = len(found) == 1 and found[0].step == asked
        self.news = [] if is_only_what_was_asked else describe_differences(found)

    def _settle(self, draft: Draft) -> list[Difference]:
        """Makes it the present draft, with no undo step of its own."""
        before = self.character
        if draft == self.draft:
            return []
        self._history.present = draft
        self._forget()
        self._keep()
        return differences(before, self.character)

    def _forget(self) -> None:
        for worked_out in ("character", "marks"):
            vars(self).pop(worked_out, None)

    def _keep(self) -> None:
        """Do nothing. It is called after each change, for a subclass that stores its draft."""


class History:
    def __init__(self, draft: Draft) -> None:
        self.present = draft
        self.past: list[Draft] = []
        self._future: list[Draft] = []

    def remember(self, *, merge: bool = False) -> None:
        """Save a draft before it changes.

        With `merge`, the change shares the last undo step, as a name's letters do.
        """
        if not (merge and self.past):
            self.past.append(self.present)
        self._future = []

    def undo(self, character: Character) -> Draft | None:
        """Return the draft as it was before the last change, without failed rolls put back in.

        `character` is the present one.
        """
        return self._move(self.past, self._future, character)

    def redo(self, character: Character) -> Draft | None:
        return self._move(self._future, self.past, character)

    def _move(self, source: list[Draft], target: list[Draft], character: Character) -> Draft | None:
        if not source:
            return None
        now, kept = self.present, source.pop()
        target.append(now)
        kept = kept.replace(build=kept.build.replace(id=now.build.id, rolls=now.build.rolls, leaves=now.build.leaves))
        build = with_failures(character, kept.build)
        if missed_kensai_kami(character) and not now.build.training.kensai_kami:
            build = build.put("training", kensai_kami=False)
        restored = kept.chosen(build).having_seen(now.seen)
        self.present = restored.replace(
            passed=kept.passed | now.passed, step=now.step, revision=now.revision, opened=now.opened
        )
        return kept
