"""The wizard's steps, in order."""

from muster.tui.wizard.step import WizardStep
from muster.tui.wizard.steps.advantages import Advantages
from muster.tui.wizard.steps.attributes import Attributes
from muster.tui.wizard.steps.identity import Identity
from muster.tui.wizard.steps.kensai_kami import KensaiKami
from muster.tui.wizard.steps.mech import Mech
from muster.tui.wizard.steps.priorities import Priorities
from muster.tui.wizard.steps.regiment import Regiment
from muster.tui.wizard.steps.review import Review
from muster.tui.wizard.steps.school import School
from muster.tui.wizard.steps.skills import Skills

STEPS: tuple[type[WizardStep], ...] = (
    Identity,
    Priorities,
    Attributes,
    School,
    Skills,
    KensaiKami,
    Advantages,
    Regiment,
    Mech,
    Review,
)
