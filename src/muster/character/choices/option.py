"""One thing that may be chosen, and how a step judges whether it may."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from muster.character.choices.failures import escape_from, standing_failures
from muster.character.engine.evaluate import created
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import STEPS, Code, Problem, Step
from muster.character.solver.attribute_search import describe_refit, refit
from muster.character.solver.feasibility import firm_problems, obliged, obstacle, up_to
from muster.rules.book import Rules

# What other priorities or attributes might put right.
_REFITTABLE = (
    Code.SKILLS_OVERSPENT,
    Code.SKILLS_ABOVE_LRN,
    Code.SKILLS_UNREACHABLE,
    Code.ADVANTAGES_OVERSPENT,
    Code.ATTRIBUTES_LOW,
)
OVERSPENT: dict[Step, Code] = {
    "priorities": Code.PRIORITIES_OVERSPENT,
    "attributes": Code.ATTRIBUTES_OVERSPENT,
    "skills": Code.SKILLS_OVERSPENT,
    "advantages": Code.ADVANTAGES_OVERSPENT,
}


class OptionFix(NamedTuple):
    """A change that opens a dimmed choice. `build` has both the change and the choice."""

    text: str
    build: Build


class Outcome(NamedTuple):
    """How to work out what an option leads to."""

    make: Callable[[], Build]
    find_obstacle: Callable[[], Problem | None]
    find_fix: Callable[[Problem], OptionFix | None]


@dataclass(eq=False)
class Option:
    """One thing that may be chosen. Its result, reason and fix are worked out on first use, so a long list is cheap."""

    label: str
    selected: bool
    _outcome: Outcome

    @cached_property
    def build(self) -> Build:
        """The whole build with this chosen. Later choices are kept, even those that it upsets."""
        return self._outcome.make()

    @cached_property
    def _obstacle(self) -> Problem | None:
        return self._outcome.find_obstacle()

    @property
    def reason(self) -> str:
        """Why no legal character could follow; empty if one can."""
        return self._obstacle.cause if self._obstacle else ""

    @cached_property
    def mend(self) -> OptionFix | None:
        return self._outcome.find_fix(self._obstacle) if self._obstacle else None


class Choices:
    """What may be chosen at one step of one build, judged against earlier steps and recorded dice alone."""

    STEP: ClassVar[Step]
    REPLACES: ClassVar[bool] = False
    """Whether a choice here takes the place of the last one, and so of its problems."""

    def __init__(self, build: Build, rules: Rules) -> None:
        self.build, self.rules = build, rules

    def all(self) -> Iterator[Option]:
        raise NotImplementedError

    @cached_property
    def character(self) -> Character:
        return created(self.build, self.rules)

    @cached_property
    def so_far(self) -> Character:
        return obliged(up_to(self.build, self.rules, self.STEP), self.rules)

    def _before_choosing(self) -> Build:
        step = STEPS[STEPS.index(self.STEP) - 1] if self.REPLACES else self.STEP
        return up_to(self.build, self.rules, step)

    @cached_property
    def _tolerated(self) -> set[tuple[str, str]]:
        """What is already wrong must not dim every choice, or nothing could be put right."""
        before = self._before_choosing()
        problems = [*firm_problems(obliged(before, self.rules)), obstacle(before, self.rules)]
        return {(each.code, each.subject) for each in problems if each and each.code != OVERSPENT.get(self.STEP)}

    def _obstacle(self, changed: Build) -> Problem | None:
        return obstacle(up_to(changed, self.rules, self.STEP), self.rules, self._tolerated)

    def _refit(self, changed: Build, problem: Problem, first: str = "") -> OptionFix | None:
        """The fix that changes priorities and attributes to allow a choice.

        `first` says what `changed` already has besides the choice.
        """
        if problem.code not in _REFITTABLE:
            return None
        fitted = refit(up_to(changed, self.rules, self.STEP), self.rules)
        if fitted is None:
            return None
        text = ", ".join(filter(None, [first, describe_refit(changed, fitted)]))
        refitted = changed.replace(priorities=fitted.priorities, attributes=fitted.attributes)
        return OptionFix(text, refitted) if text else None

    def _fix(self, changed: Build, problem: Problem) -> OptionFix | None:
        return self._refit(changed, problem)

    @cached_property
    def _has_failed_a_roll(self) -> bool:
        return bool(standing_failures(self.character))

    def _escape(self, changed: Build) -> Problem | None:
        cause = escape_from(self.character, changed) if self._has_failed_a_roll else ""
        return self._closed(cause) if cause else None

    def _outcome(
        self,
        make: Callable[[], Build],
        judged_by: Callable[[], Problem | None] | None = None,
        fixed_by: Callable[[Problem], OptionFix | None] | None = None,
    ) -> Outcome:
        def find_obstacle() -> Problem | None:
            if self._has_failed_a_roll and (escape := self._escape(make())):
                return escape
            return judged_by() if judged_by else self._obstacle(make())

        def find_fix(problem: Problem) -> OptionFix | None:
            fix = fixed_by(problem) if fixed_by else self._fix(make(), problem)
            return None if fix is None or self._escape(fix.build) else fix

        return Outcome(make, find_obstacle, find_fix)

    def _always_open(self, make: Callable[[], Build]) -> Outcome:
        """An outcome that is never closed, for taking something back: whatever that undoes can be done again."""
        return self._outcome(make, lambda: None)

    def _refused(self, make: Callable[[], Build], cause: str) -> Outcome:
        return self._outcome(make, lambda: self._closed(cause))

    def _closed(self, cause: str) -> Problem:
        return Problem(Code.OPTION_CLOSED, self.STEP, "", cause)
