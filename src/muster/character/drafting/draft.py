"""A character being made: the build, what the player has seen of it, and what is only proposed."""

from collections.abc import Iterable

from pydantic import Field

from muster.character.drafting.steps import WIZARD_STEPS, WizardStep
from muster.character.drafting.values import step_of, values_of, without
from muster.character.model.build import Build
from muster.character.model.record import Record
from muster.character.model.wishes import Wishes


class Draft(Record):
    build: Build = Field(default_factory=Build)
    proposed: frozenset[str] = frozenset()
    """Paths of the values that may still follow other choices. None is on a step that has been seen."""
    seen: frozenset[WizardStep] = frozenset()
    furnished: frozenset[WizardStep] = frozenset()
    """Steps that have had their proposals. What the player then removes is not put back."""
    passed: frozenset[WizardStep] = frozenset()
    """Steps on which Next has already spent the points left."""
    suggested: dict[str, str] = {}
    """The details of a life that Muster made up, as it made them, to tell them from what the player wrote."""
    suited: dict[WizardStep, str] = {}
    """The facts that the story and the kit were made to suit."""
    wishes: Wishes = Field(default_factory=Wishes)
    wish_name: str = ""
    step: WizardStep = "identity"
    seed: int = 0
    """Proposals are drawn from this, so that they hold still while the player works."""
    revision: int | None = None
    """Of the stored character that is being edited; None for a new one."""
    opened: Build | None = None
    """That character as it was stored, to tell this draft's changes from those made elsewhere."""

    @classmethod
    def of_stored(cls, build: Build, revision: int | None) -> "Draft":
        """Nothing is proposed to a character who is already made."""
        every = frozenset(WIZARD_STEPS)
        draft = cls(build=build, revision=revision, opened=build)
        return draft.but(step="review", seen=every, furnished=every, passed=every)

    @property
    def has_own_choices(self) -> bool:
        return bool(values_of(self.build).keys() - self.proposed)

    def chosen(self, build: Build) -> "Draft":
        """What differs in `build` is the player's own."""
        before, after = values_of(self.build), values_of(build)
        unchanged = frozenset(path for path in self.proposed if before.get(path) == after.get(path))
        return self.but(build=build, proposed=unchanged)

    def proposing(self, build: Build) -> "Draft":
        """What is new in `build` is a proposal, unless the player has seen its step."""
        before, after = values_of(self.build), values_of(build)
        new = {path for path in after.keys() - before.keys() if step_of(path) not in self.seen}
        return self.but(build=build, proposed=frozenset((self.proposed | new) & after.keys()))

    def having_seen(self, steps: Iterable[WizardStep]) -> "Draft":
        seen = self.seen.union(steps)
        return self.but(seen=seen, proposed=frozenset(path for path in self.proposed if step_of(path) not in seen))

    def withdrawing(self, steps: Iterable[WizardStep]) -> "Draft":
        """Without the proposals for those steps, which are made again when they are needed."""
        unseen = set(steps) - self.seen
        paths = {path for path in self.proposed if step_of(path) in unseen}
        build = without(self.build, paths)
        return self.but(build=build, proposed=self.proposed - paths, furnished=self.furnished - unseen)
