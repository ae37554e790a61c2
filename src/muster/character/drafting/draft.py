"""A character being made: the build, which of its values were only proposed, and undo."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import Field

from muster.character.evaluation.evaluate import evaluate
from muster.character.evaluation.skills import SOURCES
from muster.character.model.build import Build, Service, Training
from muster.character.model.character import STEPS, Step
from muster.character.model.record import Record
from muster.character.model.wishes import Wishes
from muster.character.solver.complete import Impossible, complete
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import obliged, up_to
from muster.character.solver.skill_picks import fill_slots, liking_for
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema import ATTRIBUTES, COLUMNS

_SKILL_TABLES = (*SOURCES, "bought")
_MECHWARRIOR = Wishes(school="standard", mos="battlemech-pilot")


def _values(build: Build) -> dict[str, Any]:
    """Every value that can be proposed, by a path that names it."""
    values: dict[str, Any] = {f"priorities/{key}": getattr(build.priorities, key) for key in COLUMNS}
    values |= {f"attributes/{key}": getattr(build.attributes, key) for key in ATTRIBUTES}
    values |= {f"{table}/{skill}": n for table in _SKILL_TABLES for skill, n in getattr(build.skills, table).items()}
    values |= {f"advantages/{each.name}/{each.detail}": each.points or 1 for each in build.advantages}
    values["course/"] = build.training.package and (build.training.package, build.training.applications)
    values["regiment/"] = build.service.regiment and (build.service.regiment, build.service.pledged)
    return {path: value for path, value in values.items() if value is not None}


def _without(build: Build, paths: Iterable[str]) -> Build:
    for path in paths:
        table, _, key = path.partition("/")
        if table in ("priorities", "attributes"):
            build = build.put(table, **{key: None})
        elif table in _SKILL_TABLES:
            levels = {skill: n for skill, n in getattr(build.skills, table).items() if skill != key}
            build = build.put("skills", **{table: levels})
        elif table == "advantages":
            build = build.but(
                advantages=tuple(each for each in build.advantages if f"{each.name}/{each.detail}" != key)
            )
        elif table == "course":
            build = build.but(training=Training())
        elif table == "regiment":
            build = build.but(service=Service())
    return build


class Draft(Record):
    build: Build = Field(default_factory=Build)
    proposed: frozenset[str] = frozenset()
    wishes: Wishes = Field(default_factory=Wishes)
    wish_name: str = ""
    step: Step | None = None
    """Where the last change was made, to go on from."""
    seed: int = 0
    """Proposals are drawn from this, so that they hold still while the player works."""
    revision: int | None = None
    """Of the stored character that is being edited; None for a new one."""

    def is_proposed(self, path: str) -> bool:
        return path in self.proposed

    def _strip(self, *tables: str) -> "Draft":
        paths = {path for path in self.proposed if path.startswith(tables)}
        return self.but(build=_without(self.build, paths), proposed=self.proposed - paths)

    def _propose(self, build: Build) -> "Draft":
        before, after = _values(self.build), _values(build)
        return self.but(
            build=build, proposed=frozenset((self.proposed | (after.keys() - before.keys())) & after.keys())
        )

    def changed(self, build: Build, rules: Rules, step: Step) -> "Draft":
        """What differs in `build` is now the player's own. Proposals for later steps are made again to suit it."""
        before, after = _values(self.build), _values(build)
        still_proposed = frozenset(path for path in self.proposed if path in after and before.get(path) == after[path])
        draft = self.but(build=build, proposed=still_proposed, step=step)
        if step == "priorities" and not any(application.dice for application in build.training.applications):
            draft = draft._strip("attributes/", "course/")._with_basics(rules)
        if STEPS.index(step) < STEPS.index("skills") and step != "identity":
            draft = draft._strip(*_SKILL_TABLES)
        if step == "skills" and build.skills.but(bought={}) != self.build.skills.but(bought={}):
            draft = draft._strip("bought/")
        return draft._with_obligations(rules) if step in STEPS[1:5] else draft

    def wishing(self, name: str, wishes: Wishes, rules: Rules) -> "Draft":
        """Replaces every proposal; what the player chose stays."""
        draft = self._strip("").but(wishes=wishes, wish_name=name)
        if draft.build.priorities.race is None:
            draft = draft.but(build=draft.build.but(race=wishes.race or "Human"))
        return draft._with_basics(rules)._with_obligations(rules)

    def _with_basics(self, rules: Rules) -> "Draft":
        """Priorities and attributes, and the course if one was wished for and can be had."""
        build, wishes = self.build, self.wishes
        bare = up_to(build, rules, "attributes").but(training=Training(), service=Service())
        is_wished = bool(wishes.school or wishes.race or wishes.no_school)
        attempts = [(up_to(build, rules, "school"), wishes)] if is_wished or build.training.package else []
        for start, wanted in [*attempts, (bare, _MECHWARRIOR), (bare, Wishes(no_school=True))]:
            fitted = enrol(start, rules, wanted, Dice(self.seed))
            if isinstance(fitted, Build):
                build = build.but(priorities=fitted.priorities, attributes=fitted.attributes)
                if wanted is wishes and build.training.package is None:
                    held = {purchase.name for purchase in build.advantages}
                    extras = (purchase for purchase in fitted.advantages if purchase.name not in held)
                    build = build.but(training=fitted.training, advantages=(*build.advantages, *extras))
                    build = build.put("service", regiment=build.service.regiment or fitted.service.regiment)
                break
        return self._propose(build)

    def _with_obligations(self, rules: Rules) -> "Draft":
        """Filled slots, and the levels and advantages that are required."""
        schools = [application.school for application in self.build.training.applications]
        wanted = self.wishes.advantages if self.wishes.school in (None, *schools) else ()
        wished = tuple(f"advantages/{advantage.partition(':')[0]}/" for advantage in wanted)
        stale = [path for path in self.proposed if path.startswith("advantages/") and not path.startswith(wished)]
        draft = self.but(build=_without(self.build, stale), proposed=self.proposed.difference(stale))
        character = obliged(draft.build.but(log=()), rules)
        build = character.build
        if any(problem.pending and problem.step == "skills" for problem in character.problems):
            build = fill_slots(character, self.wishes, liking_for(character, self.wishes, Dice(self.seed)))
        return draft._propose(build.but(log=self.build.log))

    def finished(self, rules: Rules, dice: Dice) -> "Draft":
        """Keeps the proposals too if it can, since the player has seen them. Raises `Impossible`."""
        raisable = tuple(name for name in ATTRIBUTES if self.is_proposed(f"attributes/{name}"))
        # The course's own proposals go, because a rejection would leave them behind.
        awaits_roll = evaluate(self.build, rules).admission in (None, "unrolled", "rejected")
        draft = self._strip(*_SKILL_TABLES, "advantages/") if awaits_roll else self
        build, wishes = draft.build, self.wishes
        attempts = [
            (build, wishes.model_copy(update={"raisable": raisable})),
            (self._strip("").build, wishes),
            (self._strip("").build, Wishes(no_regiment=wishes.no_regiment)),
        ]
        rolls, failures = build.rolls, []
        for start, wanted in attempts:
            try:
                return self._accept(complete(start.but(rolls=rolls), rules, wanted, dice))
            except Impossible as impossible:
                rolls = impossible.build.rolls
                failures.append(impossible)
        raise failures[-1]

    def _accept(self, build: Build) -> "Draft":
        chosen = _values(self.build).keys() - self.proposed
        return self.but(
            build=build,
            proposed=frozenset(
                path for path in _values(build).keys() - chosen if not path.startswith(("course/", "regiment/"))
            ),
        )


class History:
    """Undo and redo, as whole drafts. The ledger of rolls stands outside it."""

    def __init__(self, draft: Draft) -> None:
        self.present = draft
        self._past: list[Draft] = []
        self._future: list[Draft] = []

    def push(self, draft: Draft, *, merge: bool = False) -> None:
        """With `merge`, it shares one undo step with the change before, as the letters of a name do."""
        if not merge:
            self._past.append(self.present)
        self.present, self._future = draft, []

    def undo(self) -> bool:
        return self._move(self._past, self._future)

    def redo(self) -> bool:
        return self._move(self._future, self._past)

    def _move(self, source: list[Draft], target: list[Draft]) -> bool:
        with suppress(IndexError):
            draft = source.pop()
            target.append(self.present)
            now = self.present
            self.present = draft.but(
                build=draft.build.but(id=now.build.id, rolls=now.build.rolls), revision=now.revision
            )
            return True
        return False
