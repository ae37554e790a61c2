"""Undo and redo, as whole drafts. The dice, and what the player has seen, stand outside them."""

from muster.character.choices.failures import missed_kensai_kami, with_failures
from muster.character.drafting.draft import Draft
from muster.character.model.character import Character


class History:
    def __init__(self, draft: Draft) -> None:
        self.present = draft
        self._past: list[Draft] = []
        self._future: list[Draft] = []

    def remember(self, *, merge: bool = False) -> None:
        """Before a change. With `merge`, it shares one undo step with the last, as the letters of a name do."""
        if not (merge and self._past):
            self._past.append(self.present)
        self._future = []

    def undo(self, character: Character) -> Draft | None:
        """`character` is the present one. Returns the draft as it was kept, before failed rolls were put back in."""
        return self._move(self._past, self._future, character)

    def redo(self, character: Character) -> Draft | None:
        return self._move(self._future, self._past, character)

    def _move(self, source: list[Draft], target: list[Draft], character: Character) -> Draft | None:
        if not source:
            return None
        now, kept = self.present, source.pop()
        target.append(now)
        kept = kept.but(build=kept.build.but(id=now.build.id, rolls=now.build.rolls, leaves=now.build.leaves))
        build = with_failures(character, kept.build)
        if missed_kensai_kami(character) and not now.build.training.kensai_kami:
            build = build.put("training", kensai_kami=False)
        restored = kept.chosen(build).having_seen(now.seen)
        self.present = restored.but(
            passed=kept.passed | now.passed, step=now.step, revision=now.revision, opened=now.opened
        )
        return kept
