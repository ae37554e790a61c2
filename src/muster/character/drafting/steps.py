"""The wizard's steps: those of the rules, then the ones that make a character ready to play."""

from typing import Literal, get_args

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
