"""A character being made: the wizard's steps, what the player has seen, and what is only proposed."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import Field

from muster.character.engine.skills import SOURCES
from muster.character.model.build import Build, Service, Training, Wishes
from muster.character.model.record import Record
from muster.rules.schema.base import ATTRIBUTES, COLUMNS

WizardStep = Literal[
    "identity",
    "priorities",
    "attributes",
    "school",
    "skills",
    "kensai-kami",
    "advantages",
    "regiment",
    "mech",
    "life",
    "kit",
    "review",
]
WIZARD_STEPS: tuple[WizardStep, ...] = get_args(WizardStep)


def steps_up_to(step: WizardStep) -> tuple[WizardStep, ...]:
    return WIZARD_STEPS[: WIZARD_STEPS.index(step) + 1]


def steps_after(step: WizardStep) -> tuple[WizardStep, ...]:
    return WIZARD_STEPS[WIZARD_STEPS.index(step) + 1 :]


CHOICE_TABLES: dict[WizardStep, str] = {
    "priorities": "priorities",
    "attributes": "attributes",
    "school": "training",
    "skills": "skills",
    "advantages": "advantages",
    "regiment": "service",
    "mech": "mech",
}
"""The table of the build that holds each step's choices."""
_SKILL_TABLES = (*SOURCES, "bought")
_STEP_OF_TABLE: dict[str, WizardStep] = {
    "priorities": "priorities",
    "attributes": "attributes",
    "course": "school",
    **dict.fromkeys(_SKILL_TABLES, "skills"),
    "advantages": "advantages",
    "regiment": "regiment",
    "design": "mech",
}


def step_of(path: str) -> WizardStep:
    return _STEP_OF_TABLE[path.partition("/")[0]]


def has_course(build: Build) -> bool:
    """Whether a course is chosen. Going without a school counts as one."""
    training = build.training
    return bool(training.package or training.applications or training.no_school)


def values_of(build: Build) -> dict[str, object]:
    values: dict[str, object] = {f"priorities/{key}": getattr(build.priorities, key) for key in COLUMNS}
    values |= {f"attributes/{key}": getattr(build.attributes, key) for key in ATTRIBUTES}
    for table in _SKILL_TABLES:
        values |= {f"{table}/{skill}": level for skill, level in getattr(build.skills, table).items()}
    values |= {f"advantages/{each.name}/{each.detail}": each.points or 1 for each in build.advantages}
    if has_course(build):
        values["course/"] = build.training
    if build.service.regiment:
        values["regiment/"] = build.service
    values["design/"] = build.mech.design
    return {path: value for path, value in values.items() if value is not None}


def without(build: Build, paths: Iterable[str]) -> Build:
    for path in paths:
        table, _, key = path.partition("/")
        if table in ("priorities", "attributes"):
            build = build.put(table, **{key: None})
        elif table in _SKILL_TABLES:
            levels = {skill: level for skill, level in getattr(build.skills, table).items() if skill != key}
            build = build.put("skills", **{table: levels})
        elif table == "advantages":
            kept = tuple(each for each in build.advantages if f"{each.name}/{each.detail}" != key)
            build = build.replace(advantages=kept)
        elif table == "course":
            build = build.replace(training=Training())
        elif table == "regiment":
            build = build.replace(service=Service())
        else:
            build = build.put("mech", design=None)
    return build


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
    gifts: tuple[str, ...] = ()
    """What is among the kit's `issued` though no kit brought it, and so outlasts a new issue."""
    wishes: Wishes = Field(default_factory=Wishes)
    wish_name: str = ""
    step: WizardStep = "identity"
    seed: int = 0
    """Proposals are drawn from this, so that they hold still while the player works."""
    revision: int | None = None
    """Of the stored character that is being edited; None for a new one."""
    opened: Build | None = None
    """That character as it was stored, to tell this draft's changes from those made elsewhere."""

    @property
    def has_own_choices(self) -> bool:
        return bool(values_of(self.build).keys() - self.proposed)

    def chosen(self, build: Build) -> "Draft":
        """What differs in `build` is the player's own."""
        before, after = values_of(self.build), values_of(build)
        unchanged = frozenset(path for path in self.proposed if before.get(path) == after.get(path))
        had, has = Counter(self.build.kit.issued), Counter(build.kit.issued)
        gifts = (Counter(self.gifts) + (has - had)) & has
        return self.replace(build=build, proposed=unchanged, gifts=tuple(gifts.elements()))

    def proposing(self, build: Build) -> "Draft":
        """What is new in `build` is a proposal, unless the player has seen its step."""
        before, after = values_of(self.build), values_of(build)
        new = {path for path in after.keys() - before.keys() if step_of(path) not in self.seen}
        return self.replace(build=build, proposed=frozenset((self.proposed | new) & after.keys()))

    def having_seen(self, steps: Iterable[WizardStep]) -> "Draft":
        seen = self.seen.union(steps)
        return self.replace(seen=seen, proposed=frozenset(path for path in self.proposed if step_of(path) not in seen))

    def unvisited(self, steps: set[WizardStep]) -> "Draft":
        """Have these steps lie ahead again, so that they get new proposals."""
        return self.replace(seen=self.seen - steps, furnished=self.furnished - steps)

    def withdrawing(self, steps: Iterable[WizardStep]) -> "Draft":
        """Drop the proposals for these steps. They are made again when they are needed."""
        unseen = set(steps) - self.seen
        paths = {path for path in self.proposed if step_of(path) in unseen}
        build = without(self.build, paths)
        return self.replace(build=build, proposed=self.proposed - paths, furnished=self.furnished - unseen)
