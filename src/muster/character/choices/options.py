"""`options`: what may be chosen at a step, and for the rest, why not."""

from muster.character.choices.advantages import AdvantageChoices
from muster.character.choices.attributes import AttributeChoices
from muster.character.choices.kensai import KensaiChoices
from muster.character.choices.mech import MechChoices
from muster.character.choices.option import Choices, Option
from muster.character.choices.priorities import PriorityChoices
from muster.character.choices.regiment import RegimentChoices
from muster.character.choices.school import SchoolChoices
from muster.character.choices.skills import SkillChoices
from muster.character.model.build import Build
from muster.character.model.problems import STEPS, Step
from muster.errors import InputError
from muster.rules.book import Rules
from muster.rules.lookup import listed

_BY_STEP: dict[Step, type[Choices]] = {
    choices.STEP: choices
    for choices in (
        PriorityChoices,
        AttributeChoices,
        SchoolChoices,
        SkillChoices,
        KensaiChoices,
        AdvantageChoices,
        RegimentChoices,
        MechChoices,
    )
}


def options(build: Build, rules: Rules, step: Step) -> list[Option]:
    """An option with no `reason` can still end in a legal character, given the earlier steps and the dice."""
    if step not in STEPS:
        raise InputError(f"There is no step {step!r}.", f"Choose from {listed(_BY_STEP)}.")
    return list(_BY_STEP[step](build, rules).all()) if step in _BY_STEP else []
