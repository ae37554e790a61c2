"""A widget for each step."""

from muster.character.drafting.draft import WizardStep
from muster.tui.wizard.step import StepView
from muster.tui.wizard.steps.advantages import AdvantagesStep
from muster.tui.wizard.steps.attributes import AttributesStep
from muster.tui.wizard.steps.concept import ConceptStep
from muster.tui.wizard.steps.kensai_kami import KensaiStep
from muster.tui.wizard.steps.kit import KitStep
from muster.tui.wizard.steps.life import LifeStep
from muster.tui.wizard.steps.mech import MechStep
from muster.tui.wizard.steps.priorities import PrioritiesStep
from muster.tui.wizard.steps.regiment import RegimentStep
from muster.tui.wizard.steps.review import ReviewStep
from muster.tui.wizard.steps.school import SchoolStep
from muster.tui.wizard.steps.skills import SkillsStep

VIEWS: dict[WizardStep, type[StepView]] = {
    view.STEP: view
    for view in (
        ConceptStep,
        PrioritiesStep,
        AttributesStep,
        SchoolStep,
        SkillsStep,
        KensaiStep,
        AdvantagesStep,
        RegimentStep,
        MechStep,
        LifeStep,
        KitStep,
        ReviewStep,
    )
}
