"""`options`: what may be chosen at a step, and for the rest, why not."""

from collections.abc import Callable, Iterator

from muster.character.choices import advantages, basics, school, service, skills
from muster.character.choices.option import Judge, Option
from muster.character.model.build import Build
from muster.character.model.character import STEPS, Step
from muster.errors import InputError
from muster.rules.book import Rules
from muster.rules.lookup import listed

_BY_STEP: dict[Step, Callable[[Judge], Iterator[Option]]] = {
    "priorities": basics.priority_options,
    "attributes": basics.attribute_options,
    "school": school.school_options,
    "skills": skills.skill_options,
    "kensai-kami": advantages.kensai_options,
    "advantages": advantages.advantage_options,
    "regiment": service.regiment_options,
    "mech": service.mech_options,
}


def options(build: Build, rules: Rules, step: Step) -> list[Option]:
    """An option with no `reason` can still end in a legal character, given the earlier steps and the dice."""
    if step not in STEPS:
        raise InputError(f"There is no step {step!r}.", f"Choose from {listed(_BY_STEP)}.")
    return list(_BY_STEP[step](Judge(build, rules, step))) if step in _BY_STEP else []
