"""Taking a new concept: it is honoured, and each of the player's choices stays unless it is in the way."""

from collections.abc import Iterator
from typing import NamedTuple

from muster.character.choices.failures import RollStands, escape_from, standing_failures, verdict_on, with_failures
from muster.character.drafting import life_and_kit
from muster.character.drafting.concepts import with_first_proposals, with_place
from muster.character.drafting.draft import CHOICE_TABLES, WIZARD_STEPS, Draft, WizardStep, step_of, values_of
from muster.character.drafting.promises import promised_race, promised_specialty, shortfalls
from muster.character.engine.basics import rank_flaw
from muster.character.engine.evaluate import created
from muster.character.engine.rolls import MECH_ROLL, since_permit
from muster.character.model.build import Assignment, Build, StartingKit, Wishes
from muster.character.model.character import Character
from muster.character.solver.enrolment import find_place
from muster.character.solver.feasibility import apply_to, firm_problems
from muster.character.solver.search import Fit
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.prose.terms import describe_failure
from muster.rules.schema.base import DEFAULT_FACTION

_TO_KEEP: tuple[WizardStep, ...] = ("priorities", "attributes", "school", "skills", "regiment", "advantages", "mech")
"""Where two steps' choices cannot both stay, the earlier here does. A regiment may make an advantage cheaper."""
_RESTS_ON: dict[WizardStep, set[WizardStep]] = {"skills": {"school"}, "mech": {"priorities", "school", "regiment"}}


def with_concept(draft: Draft, name: str, wishes: Wishes, rules: Rules, *, from_scratch: bool = False) -> Draft:
    """Make the draft follow a concept. With `from_scratch` no choice is kept, only the name and what was typed.

    Raises `RollStands` if a failed entrance roll forbids the concept.
    """
    before = created(draft.build, rules)
    draft = draft.withdrawing(WIZARD_STEPS).replace(wishes=wishes, wish_name=name)
    trial = _Trial(draft, before)
    start = trial.best_start(set() if from_scratch else trial.own - trial.outgrown())
    draft = draft.unvisited(set(_TO_KEEP) - start.kept).replace(build=start.build, passed=frozenset())
    draft = draft.proposing(start.filled_in)
    is_someone_else = from_scratch or _calling(draft.build) != _calling(before.build)
    if is_someone_else or trial.own != start.kept:
        details = [key for key in life_and_kit.LIFE_KEYS if key != "name"] if is_someone_else else ["story"]
        draft = life_and_kit.without_kit(life_and_kit.without_life(draft, details))
        draft = draft.unvisited({"kensai-kami", "review"})
    return life_and_kit.with_fitting_name(with_first_proposals(draft, rules), before)


def _calling(build: Build) -> tuple[str, str | None, str]:
    return build.faction, build.role, build.race


def _what_follows(character: Character) -> str:
    """What the rules make of the last failed roll."""
    failed, rules = standing_failures(character)[-1], character.rules
    courses = (course for course in rules.courses.values() if course.key[:2] == (failed.school, failed.mos))
    entrance = next((course.entrance for course in courses), None)
    return f"So {describe_failure(entrance, rules)}. " if entrance and not entrance.washout else ""


class _Start(NamedTuple):
    kept: set[WizardStep]
    build: Build
    filled_in: Build
    """With proposals that leave room for what is kept."""


class _Trial:
    """Tries out which choices can stay under the draft's concept. `before` is the character under the last one."""

    def __init__(self, draft: Draft, before: Character) -> None:
        self.before, self.rules, self.wishes, self.seed = before, before.rules, draft.wishes, draft.seed
        self.born = draft.build.replace(
            faction=self.wishes.faction or DEFAULT_FACTION,
            role=self.wishes.role,
            race=promised_race(self.wishes, self.rules),
        )
        if self.born.rank and rank_flaw(created(self.born, self.rules), self.born.rank):
            self.born = self.born.replace(rank="")
        self.own = {step_of(path) for path in values_of(self.born)}
        """The steps on which the player has choices."""
        if self.born.mech.dice:
            self.own.add("mech")

    def outgrown(self) -> set[WizardStep]:
        """The steps whose choices would still be legal, but were made for someone else."""
        steps: set[WizardStep] = set()
        if self.born.role != self.before.build.role:
            steps |= {"school", "skills"}
        if _calling(self.born) != _calling(self.before.build):
            steps.add("mech")
        if self.wishes.master:
            steps.add("skills")
        return steps

    def best_start(self, wanted: set[WizardStep]) -> _Start:
        """Keep as many of the `wanted` steps' choices as the concept allows."""
        bare = self._keeping(set())
        start = _Start(set(), bare, bare)
        if not wanted and not standing_failures(self.before):
            return start
        at_best = self._fit(bare)
        if at_best is None:  # House rules have closed the concept, so giving up a choice would gain nothing.
            build = with_failures(self.before, self._keeping(wanted))
            return _Start(wanted, build, build)
        unavoidable = self._unmet(at_best)
        if wanted == self.own and (whole := self._honouring(wanted, unavoidable)):
            return whole
        start = self._honouring(set(), unavoidable) or start
        if escape_from(self.before, start.build):
            raise RollStands(f"{verdict_on(self.before)} {_what_follows(self.before)}That rules out this concept.")
        for step in _TO_KEEP:
            given_up = self.own - start.kept
            if step in wanted and given_up.isdisjoint(_RESTS_ON.get(step, ())):
                start = self._honouring({*start.kept, step}, unavoidable) or start
        return start

    def _keeping(self, steps: set[WizardStep]) -> Build:
        build = self.born
        # Dice on the ledger come back when they are rolled again. Those copied from paper must stay where they are.
        blank = Build(mech=Assignment(dice=() if since_permit(build, MECH_ROLL) else build.mech.dice))
        given_up = [table for step, table in CHOICE_TABLES.items() if step not in steps]
        build = build.replace(**{table: getattr(blank, table) for table in given_up})
        if "skills" not in steps:
            for_a_skill = {name for name, rule in self.rules.advantages.items() if rule.detail == "skill"}
            advantages = tuple(each for each in build.advantages if each.name not in for_a_skill)
            build = build.put("training", kensai_kami=False).replace(advantages=advantages)
        # The money for purchases comes from advantages.
        return build.put("kit", bought=()) if "advantages" in self.own - steps else build

    def _honouring(self, steps: set[WizardStep], unavoidable: set[tuple[str, str]]) -> _Start | None:
        """A start that keeps these steps' choices and any failed roll, if the concept can be had from there."""
        for build in self._with_failed_rolls(self._keeping(steps)):
            fit = self._fit(build)
            if fit and self._unmet(fit) <= unavoidable and not escape_from(self.before, fit.build):
                return _Start(steps, build, with_place(build, fit.build))
        return None

    def _with_failed_rolls(self, build: Build) -> Iterator[Build]:
        """The ways to go on from the failed rolls that stand: as a washout, or by applying to the concept's school."""
        if not escape_from(self.before, build):
            yield build
            return
        figures = {"priorities": self.before.build.priorities, "attributes": self.before.build.attributes}
        applicant = created(with_failures(self.before, build.replace(**figures)), self.rules)
        if applicant.admission != "rejected":
            yield applicant.build.replace(log=build.log)
        if self.wishes.no_school:
            return
        specialty = promised_specialty(self.wishes, self.rules)
        for course in self.rules.open_courses:
            if self.wishes.school in (None, course.school_id) and course.mos_id == specialty:
                applied = apply_to(applicant, course).replace(log=build.log)
                if not any(problem.step == "school" for problem in firm_problems(created(applied, self.rules))):
                    yield applied
                    # Once there is another application, the figures behind the failed roll may change.
                    yield applied.replace(priorities=build.priorities, attributes=build.attributes)

    def _fit(self, build: Build) -> Character | None:
        found = find_place(build.replace(log=(), kit=StartingKit()), self.rules, self.wishes, Dice(self.seed))
        return found.character if isinstance(found, Fit) else None

    def _unmet(self, character: Character) -> set[tuple[str, str]]:
        return {(each.subject, each.promised) for each in shortfalls(character, self.wishes)}
