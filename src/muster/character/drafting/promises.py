"""What a concept promises, and where a character falls short of it."""

from typing import NamedTuple

from muster.character.choices.failures import failed_applications
from muster.character.engine.figures import specialty_id
from muster.character.model.build import Wishes
from muster.character.model.character import Character
from muster.character.solver.advantage_picks import purchase_of
from muster.character.solver.tastes import MECHWARRIOR
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION, DEFAULT_RACE

_NONE = "none"


class Shortfall(NamedTuple):
    subject: str
    actual: str
    promised: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.actual}, where the concept has {self.promised}."


def promised_race(wishes: Wishes, rules: Rules) -> str:
    usual = () if wishes.role else rules.faction(wishes.faction or DEFAULT_FACTION).races
    return wishes.race or next(iter(usual), DEFAULT_RACE)


def promised_specialty(wishes: Wishes, rules: Rules) -> str | None:
    """The one that is named, or the one that the race is bred for, or else a MechWarrior's. A trade has none."""
    if wishes.mos or wishes.role:
        return wishes.mos
    race = promised_race(wishes, rules)
    return next((each.mos for each in rules.packages.values() if each.race == race and each.mos), MECHWARRIOR)


def shortfalls(character: Character, wishes: Wishes) -> list[Shortfall]:
    """Where the character is not who the concept says. The skills that a concept only aims for are not judged."""
    found = [*_of_person(character, wishes), *_of_training(character, wishes), *_of_posting(character, wishes)]
    return [each for each in found if each.actual != each.promised]


def explain_shortfalls(character: Character, wishes: Wishes) -> list[str]:
    """The shortfalls, and then their cause. Empty if the concept is honoured."""
    lines = [str(each) for each in shortfalls(character, wishes)]
    failed, schools = failed_applications(character), character.rules.schools
    if lines and failed and failed[0].school in schools:
        return [*lines, f"The entrance roll at {schools[failed[0].school].label} failed, and the dice stand."]
    cause = "Your own choices, or the house rules," if character.rules.house else "Your own choices"
    return [*lines, f"{cause} came first."] if lines else []


def _of_person(character: Character, wishes: Wishes) -> list[Shortfall]:
    build, rules = character.build, character.rules

    def trade(role: str | None) -> str:
        return rules.roles[role].name if role and role in rules.roles else "a soldier's"

    found = [
        Shortfall("Side", character.faction.name, rules.faction(wishes.faction or DEFAULT_FACTION).name),
        Shortfall("Trade", trade(build.role), trade(wishes.role)),
        Shortfall("Born as", build.race, promised_race(wishes, rules)),
    ]
    names = (purchase_of(text, rules).name for text in wishes.advantages)
    return found + [Shortfall("Advantages", f"no {name}", name) for name in names if not character.has(name)]


def _of_training(character: Character, wishes: Wishes) -> list[Shortfall]:
    rules, course = character.rules, character.course
    school = course.school.label if course else _NONE
    if course and character.admission in ("rejected", "washed-out"):
        school = f"{character.admission.replace('-', ' ')} at {school}"
    found = []
    if wishes.school or wishes.no_school:
        found.append(Shortfall("School", school, rules.schools[wishes.school].label if wishes.school else _NONE))
    if wishes.package:
        package = rules.packages.get(character.build.training.package or "")
        found.append(Shortfall("Package", package.name if package else _NONE, rules.packages[wishes.package].name))
    # Without a school, there is no specialty to see until the skills are bought.
    if (actual := specialty_id(character)) and (promised := promised_specialty(wishes, rules)):
        found.append(Shortfall("Specialty", rules.mos[actual].name, rules.mos[promised].name))
    return found


def _of_posting(character: Character, wishes: Wishes) -> list[Shortfall]:
    rules, found = character.rules, []
    if wishes.regiment:
        found.append(Shortfall("Regiment", character.build.service.regiment or _NONE, wishes.regiment))
    specialty = promised_specialty(wishes, rules)
    pilots_a_mech = specialty is not None and rules.mos[specialty].machine == "mech"
    if wishes.weight_class or pilots_a_mech != bool(character.weight_class):
        promised = wishes.weight_class or ("one" if pilots_a_mech else _NONE)
        found.append(Shortfall("'Mech", character.weight_class or _NONE, promised))
    # Another weapon does not make a Kage another suit.
    if wishes.design and character.machine and character.machine.chassis != rules.machines[wishes.design].chassis:
        found.append(Shortfall("Machine", character.machine.name, wishes.design))
    return found
