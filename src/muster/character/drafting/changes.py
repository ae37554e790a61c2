"""What happened to a character, in the player's words: between two states, or while Muster finished it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from muster.character.choices.advantages import describe_purchase
from muster.character.choices.failures import failed_applications
from muster.character.drafting.draft import WIZARD_STEPS, WizardStep
from muster.character.drafting.life_and_kit import LIFE_KEYS
from muster.character.engine.figures import describe_parts, schooling, unit_name
from muster.character.engine.rolls import MECH_ROLL, entrance_roll_name
from muster.character.model.build import Application
from muster.character.model.character import Character
from muster.rules.schema.base import ATTRIBUTES, COLUMN_NAMES, COLUMNS
from muster.text import counted, joined

_HEADINGS: dict[str, str] = {"identity": "Concept", "mech": "Machine", "kensai-kami": "Kensai Kami"}
_LIFE_WORDS = {"hook": "how to play them"}
_LONGEST_SHOWN = 80
_JUST_ONE = "×1"


class Difference(NamedTuple):
    step: WizardStep
    subject: str
    before: str | None
    after: str | None
    """None where the character lacks it; empty where having it is all that there is to say."""

    def __str__(self) -> str:
        """For what is gone, only what it was."""
        if max(len(self.before or ""), len(self.after or "")) > _LONGEST_SHOWN:
            return self.subject if self.after is None else f"{self.subject} written anew"
        if self.after is None or self.before is None:
            return _words(self.subject, self.before, self.after)
        return _words(self.subject, self.before or _JUST_ONE, "→", self.after or _JUST_ONE)


def _words(*words: str | None) -> str:
    return " ".join(filter(None, words))


def differences(before: Character, after: Character) -> list[Difference]:
    old, new = _shown_facts(before), _shown_facts(after)
    found = [
        Difference(step, subject, old.get((step, subject)), new.get((step, subject)))
        for step, subject in old | new
        if old.get((step, subject)) != new.get((step, subject))
    ]
    for skill, level in before.levels.items():
        sources = [describe_parts(each.skill_parts.get(skill, [])) for each in (before, after)]
        if level == after.level(skill) and len(set(sources)) > 1:
            found.append(Difference("skills", skill, *sources))
    return found


def describe_differences(found: Iterable[Difference]) -> list[str]:
    """A line for each step."""
    lines = []
    for step, group in groupby(sorted(found, key=lambda each: WIZARD_STEPS.index(each.step)), lambda each: each.step):
        there = list(group)
        changed = ", ".join(str(each) for each in there if each.after is not None)
        gone = ", ".join(str(each) for each in there if each.after is None)
        lines.append(f"{_HEADINGS.get(step, step.title())}: {joined(changed, gone and f'dropped {gone}', by='; ')}.")
    return lines


def describe_return(found: Sequence[Difference]) -> str:
    """Name a way back by the earliest step that it changes, from which the rest follows."""
    step = min((each.step for each in found), key=WIZARD_STEPS.index)
    there = (each for each in found if each.step == step)
    states = (
        f"no {each.subject or each.before}" if each.after is None else _words(each.subject, each.after)
        for each in there
    )
    return f"Go back to {', '.join(states)}"


def _shown_facts(character: Character) -> dict[tuple[WizardStep, str], str]:
    build, service = character.build, character.build.service
    by_step: dict[WizardStep, dict[str, object]] = {
        "identity": {key: getattr(build, key) or None for key in ("name", "player", "notes")}
        | {"side": character.faction.name, "": character.role.name if character.role else "Soldier"}
        | {"tags": ", ".join(build.tags) or None},
        "priorities": {"": build.race} | {COLUMN_NAMES[key]: getattr(build.priorities, key) for key in COLUMNS},
        "attributes": {key.upper(): getattr(build.attributes, key) for key in ATTRIBUTES},
        "school": {
            "": _course(character),
            "cadre tour": _if(build.training.cadre_tour),
            "pledge": _if(service.pledged),
        }
        | dict.fromkeys(_failed_rolls(character), ""),
        "skills": dict(character.levels),
        "kensai-kami": {"place": _if(build.training.kensai_kami)},
        "advantages": dict.fromkeys(map(describe_purchase, build.advantages), ""),
        "regiment": {
            "": service.regiment,
            "battalion": service.battalion,
            "company": service.company,
            "mentor": _if(service.mentored),
            "drill": ", ".join(service.drill) or None,
            "equipment rating": service.rating,
        },
        "mech": {"": character.mech, "column of the table": build.mech.column},
        "life": {_LIFE_WORDS.get(key, key): getattr(build, key) or None for key in LIFE_KEYS if key != "name"},
        "kit": {name: _count(build.kit.issued, name) for name in build.kit.issued}
        | {f"bought {name}": _count(build.kit.bought, name) for name in build.kit.bought}
        | {f"stowed {name}": "" for name in build.kit.stowed if name not in build.kit.issued}
        | dict.fromkeys([*(weapon.name for weapon in build.weapons), *build.equipment], ""),
    }
    return {
        (step, subject): str(value)
        for step, facts in by_step.items()
        for subject, value in facts.items()
        if value is not None
    }


def _failed_rolls(character: Character) -> list[str]:
    failed, schools = failed_applications(character), character.rules.schools
    return [f"failed roll at {schools[each.school].label}" for each in failed if each.school in schools]


def _if(applies: bool) -> str | None:
    return "" if applies else None


def _count(names: tuple[str, ...], name: str) -> str:
    return f"×{names.count(name)}" if names.count(name) > 1 else ""


def _course(character: Character) -> str | None:
    if course := character.course:
        return f"{course.school.label} ({course.mos.name}, {course.package.name})"
    training = character.build.training
    return schooling(character) if training.package or training.no_school else None


_SELF_TAUGHT = "You went to no school, and learnt what you know by doing it."


def account_of(character: Character) -> list[str]:
    build = character.build
    lines = [_application(character, application) for application in build.training.applications]
    if not lines:
        lines.append(f"Your training: {schooling(character)}." if build.training.package else _SELF_TAUGHT)
    if build.training.cadre_tour:
        lines.append("You served a cadre tour.")
    if character.kensai_kami:
        lines.append(f"The {character.rules.kensai_kami.name} took you in.")
    if unit := unit_name(character):
        lines.append(f"You were posted to the {unit}.")
    if build.mech.dice and not build.mech.design and any(roll.what == MECH_ROLL for roll in build.rolls):
        lines.append(f"You rolled {sum(build.mech.dice)} for your 'Mech, and drew the {character.mech}.")
    elif character.mech:
        lines.append(f"Your machine is the {character.mech}.")
    if (left := character.unspent("attributes")) > 0:
        lines.append(f"Your attributes stay as you left them, with {counted(left, 'point')} unspent.")
    return lines


def _application(character: Character, application: Application) -> str:
    rules = character.rules
    school, mos = rules.schools[application.school], rules.mos[application.mos]
    name = school.name[0].upper() + school.name[1:]
    if not application.dice:
        return f"{name} took you with no entrance roll, to train as {mos.name}."
    made = [roll for roll in character.build.rolls if roll.what == entrance_roll_name(school)]
    needed = f", needing {made[-1].target}" if made and made[-1].target else ""
    rolled = f"you rolled {rules.saving_throw.total(application.dice)}{needed}"
    if application is not character.build.training.applications[-1]:
        return f"{name} turned you down: {rolled}."
    if character.admission == "washed-out":
        return f"You washed out of {school.name}: {rolled}."
    entrance = character.course.entrance if character.course else None
    if character.entrance_failed and entrance:
        return f"{name} admitted you for your {entrance.admitted_anyway_with}, though {rolled}."
    return f"{name} admitted you to train as {mos.name}: {rolled}."
