"""One thing that may be chosen, and the judge that says when it may not."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import STEPS, Character, Problem, Step
from muster.character.solver.attribute_search import describe_refit, refit
from muster.character.solver.feasibility import firm_problems, obliged, obstacle, up_to
from muster.rules.book import Rules

# What other priorities or attributes might put right.
_REFITTABLE = ("skills.overspent", "skills.above-lrn", "skills.unreachable", "advantages.overspent", "attributes.low")


class Mend(NamedTuple):
    """A change that opens a dimmed choice. `build` has both the change and the choice."""

    text: str
    build: Build


@dataclass(eq=False)
class Option:
    """Its result, reason and mend are worked out when first asked for, so a long list costs little."""

    group: str
    value: Hashable
    label: str
    selected: bool
    _make: Callable[[], Build]
    _find_obstacle: Callable[[], Problem | None]
    _find_mend: Callable[[Problem], Mend | None]

    @cached_property
    def build(self) -> Build:
        """The whole build with this chosen. Later choices are kept, even those that it upsets."""
        return self._make()

    @cached_property
    def _obstacle(self) -> Problem | None:
        return self._find_obstacle()

    @property
    def reason(self) -> str:
        """Why no legal character could follow; empty if one can."""
        return self._obstacle.cause if self._obstacle else ""

    @cached_property
    def mend(self) -> Mend | None:
        return self._obstacle and self._find_mend(self._obstacle)


class Judge:
    """Judges changes to one build at one step, against earlier steps and recorded dice alone."""

    def __init__(self, build: Build, rules: Rules, step: Step) -> None:
        self.build, self.rules, self.step = build, rules, step

    @cached_property
    def character(self) -> Character:
        return evaluate(self.build.but(log=()), self.rules)

    @cached_property
    def so_far(self) -> Character:
        return obliged(up_to(self.build, self.rules, self.step), self.rules)

    @cached_property
    def tolerated(self) -> set[tuple[str, str]]:
        """What is already wrong must not dim every choice, or nothing could be put right."""
        # At these steps a choice replaces the last one, so only earlier steps' problems are carried over.
        replaces = self.step in ("school", "kensai-kami", "regiment", "mech")
        before = up_to(self.build, self.rules, STEPS[STEPS.index(self.step) - replaces])
        if self.step == "school":
            before = up_to(before.put("training", applications=()), self.rules, "attributes")
        problems = [*firm_problems(obliged(before, self.rules)), obstacle(before, self.rules)]
        return {(p.code, p.subject) for p in problems if p and p.code != f"{self.step}.overspent"}

    def obstacle(self, changed: Build) -> Problem | None:
        return obstacle(up_to(changed, self.rules, self.step), self.rules, self.tolerated)

    def refit(self, changed: Build, problem: Problem) -> Mend | None:
        if problem.code not in _REFITTABLE:
            return None
        attempts = {"": changed}
        if self.step == "skills" and changed.skills.bought and changed.skills.bought == self.build.skills.bought:
            attempts["sell back the levels bought"] = changed.put("skills", bought={})
        for first, build in attempts.items():
            fitted = refit(up_to(build, self.rules, self.step), self.rules)
            if fitted and (text := ", ".join(filter(None, [first, describe_refit(build, fitted)]))):
                return Mend(text, build.but(priorities=fitted.priorities, attributes=fitted.attributes))
        return None

    def offer(
        self,
        group: str,
        value: Hashable,
        label: str,
        make: Callable[[], Build],
        *,
        selected: bool = False,
        judged_by: Callable[[], Problem | None] | None = None,
        mended_by: Callable[[Problem], Mend | None] | None = None,
    ) -> Option:
        return Option(
            group,
            value,
            label,
            selected,
            make,
            judged_by or (lambda: self.obstacle(make())),
            mended_by or (lambda problem: self.refit(make(), problem)),
        )

    def refusal(self, cause: str) -> Callable[[], Problem]:
        return lambda: Problem("option.closed", self.step, "", cause)


def always_open() -> None:
    """For taking something back: whatever that leaves undone can be done again."""
