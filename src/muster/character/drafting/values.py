"""The values of a build that can be proposed, each named by a path such as "attributes/ref"."""

from collections.abc import Iterable

from muster.character.drafting.steps import WizardStep
from muster.character.evaluation.skills import SOURCES
from muster.character.model.build import Build, Service, Training
from muster.rules.schema import ATTRIBUTES, COLUMNS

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
    """Going without a school counts as one."""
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
            build = build.but(advantages=kept)
        elif table == "course":
            build = build.but(training=Training())
        elif table == "regiment":
            build = build.but(service=Service())
        else:
            build = build.put("mech", design=None)
    return build
