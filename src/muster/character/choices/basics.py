"""Priorities, race and attributes."""

from collections.abc import Iterator
from functools import partial

from muster.character.choices.option import Judge, Mend, Option
from muster.character.model.build import Attributes, Build
from muster.character.model.character import Problem
from muster.character.model.wishes import Wishes
from muster.character.solver.attribute_search import describe_refit
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import firm_problems, obliged, up_to
from muster.dice import Dice
from muster.rules.schema import ATTRIBUTES, COLUMNS, Attribute, Column


def _rejections_only(judge: Judge, build: Build) -> Build | None:
    """The build with just the applications that failed, which bind what follows; None if there are none."""
    applications = build.training.applications
    failed = applications if judge.character.admission == "rejected" else applications[:-1]
    if not failed:
        return None
    # Ones all round, so that a rejection stands whatever the attributes become.
    last = failed[-1].but(dice=(1,) * judge.rules.saving_throw.size)
    return up_to(build, judge.rules, "school").put("training", applications=(*failed[:-1], last), cadre_tour=False)


def _obstacle(judge: Judge, build: Build) -> Problem | None:
    rules = judge.rules
    alone = up_to(build.put("training", applications=()), rules, "attributes")
    if judge.step == "priorities":
        alone = alone.but(attributes=Attributes())
    for problem in firm_problems(obliged(alone, rules), judge.tolerated):
        return problem
    if rejected := _rejections_only(judge, build):
        outcome = enrol(rejected.but(attributes=alone.attributes, advantages=()), rules, Wishes(), Dice(0))
        if isinstance(outcome, Problem):
            return outcome._replace(
                code="option.closed", cause="After the rejection on record, no school would be open."
            )
    return None


def _with_priority(judge: Judge, build: Build, column: Column, level: int) -> Build:
    """Changing a priority swaps two, unless priorities are flexible."""
    changes: dict[str, int | None] = {column: level}
    if not judge.rules.options.flexible_priorities:
        holders = [other for other in COLUMNS if other != column and getattr(build.priorities, other) == level]
        changes |= dict.fromkeys(holders[:1], getattr(build.priorities, column))
    return build.put("priorities", **changes)


def priority_options(judge: Judge) -> Iterator[Option]:
    build, rules = judge.build, judge.rules

    def offer(group: str, value: object, label: str, changed: Build, selected: bool, mend: Mend) -> Option:
        def obstacle() -> Problem | None:
            # A race needs its priority kept free, even while Race has none.
            needed = rules.races[changed.race].priority if changed.race in rules.races else 0
            if changed.priorities.race is None and needed:
                return _obstacle(judge, changed) or _race_left_out(judge, changed, needed)
            return _obstacle(judge, changed)

        def mended(problem: Problem) -> Mend | None:
            if problem.code == "priorities.overspent":
                return _within_total(judge, changed)
            return mend if problem.code == "race.priority" and not _obstacle(judge, mend.build) else None

        return judge.offer(
            group, value, label, lambda: changed, selected=selected, judged_by=obstacle, mended_by=mended
        )

    for column in COLUMNS:
        for level in range(5):
            changed = _with_priority(judge, build, column, level)
            selected = getattr(build.priorities, column) == level
            mend = Mend("become Human", changed.but(race="Human"))
            yield offer("priority", (column, level), f"{column} {level}", changed, selected, mend)
    for name in rules.offered("race"):
        changed, needed = build.but(race=name), rules.races[name].priority
        mend = Mend(f"raise Race to priority {needed}", _with_priority(judge, changed, "race", needed))
        yield offer("race", name, name, changed, build.race == name, mend)


def _within_total(judge: Judge, changed: Build) -> Mend | None:
    """With flexible priorities, takes the excess from one of the others."""
    excess = sum(level or 0 for level in dict(changed.priorities).values()) - judge.rules.priorities.flexible_total
    for column in ("race", "advantages", "mech", "skills", "attributes"):
        level = getattr(changed.priorities, column) or 0
        if level >= excess and level == getattr(judge.build.priorities, column):
            mended = changed.put("priorities", **{column: level - excess})
            if not _obstacle(judge, mended):
                return Mend(describe_refit(changed, mended), mended)
    return None


def _race_left_out(judge: Judge, build: Build, needed: int) -> Problem | None:
    if any(not _obstacle(judge, build.put("priorities", race=level)) for level in range(needed, 5)):
        return None
    return Problem("race.priority", "priorities", build.race, f"{build.race} needs Race priority {needed}.")


def attribute_options(judge: Judge) -> Iterator[Option]:
    build, rules = judge.build, judge.rules
    race = rules.races.get(build.race) or rules.races["Human"]

    def changed(name: Attribute, value: int) -> Build:
        return build.put("attributes", **{name: value})

    def obstacle(name: Attribute, value: int) -> Problem | None:
        problem = _obstacle(judge, changed(name, value))
        is_lowering = value < (getattr(build.attributes, name) or 0)
        return None if problem and problem.code.endswith(".overspent") and is_lowering else problem

    def take_from_others(name: Attribute, value: int, problem: Problem) -> Mend | None:
        mended = changed(name, value)
        physical = rules.characteristics.physical
        while problem.code == "attributes.overspent":
            others = {other: getattr(mended.attributes, other) or 0 for other in ATTRIBUTES if other != name}
            # A pilot's two targets rest on REF and ITN, so those give way last.
            richest = max(reversed(others), key=lambda other: others[other] - 2.5 * (other in physical))
            mended = mended.put("attributes", **{richest: others[richest] - 1})
            if not (next_problem := _obstacle(judge, mended)):
                return Mend(describe_refit(changed(name, value), mended), mended)
            problem = next_problem
        # Above the race's highest it takes an advantage too.
        for level in range((build.priorities.advantages or 0) + 1, 5) if problem.code == "advantages.overspent" else ():
            raised = _with_priority(judge, mended, "advantages", level)
            if not _obstacle(judge, raised):
                return Mend(describe_refit(changed(name, value), raised), raised)
        return None

    for name in ATTRIBUTES:
        change = race.changes.get(name, 0)
        for value in range(max(0, 1 - change), race.highest[name] - change + 1 + (not race.clan)):
            yield judge.offer(
                "attribute",
                (name, value),
                f"{name.upper()} {value}",
                partial(changed, name, value),
                selected=getattr(build.attributes, name) == value,
                judged_by=partial(obstacle, name, value),
                mended_by=partial(take_from_others, name, value),
            )
