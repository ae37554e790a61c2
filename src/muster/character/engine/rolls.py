"""The three rolls of character creation, and the ledger that keeps every one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from muster.character.engine.evaluate import evaluate
from muster.character.engine.training import is_waived
from muster.character.model.build import Build, RerollPermit, Roll, Skills, Training
from muster.character.model.character import Character
from muster.character.model.problems import Step
from muster.dice import PLAIN, Dice, Throw, chance, odds
from muster.rules.course import Course
from muster.rules.schema.creation import School

MECH_ROLL = "'Mech assignment"


@dataclass(frozen=True)
class DueRoll:
    """A roll that the character may make now, or has made."""

    step: Step
    what: str
    throw: Throw
    target: int | None
    faces: tuple[int, ...]
    """As the build has them; empty until rolled."""

    @property
    def chance(self) -> Fraction:
        if self.step == "school":
            return chance(self.throw, self.target or 0)
        return sum((share for total, share in odds(self.throw).items() if total >= (self.target or 0)), Fraction(0))


class EntranceOdds(NamedTuple):
    course: Course
    target: int
    chance: Fraction


def entrance_roll_name(school: School) -> str:
    return f"{school.name} entrance"


def due_roll(character: Character, step: Step) -> DueRoll | None:
    build, rules, course = character.build, character.rules, character.course

    def due(what: str, throw: Throw, target: int | None, faces: tuple[int, ...]) -> DueRoll:
        return DueRoll(step, what, throw, target, faces if len(faces) == throw.size else ())

    if step == "school" and course and character.entrance_target is not None:
        faces = build.training.applications[-1].dice
        return due(entrance_roll_name(course.school), rules.saving_throw, character.entrance_target, faces)
    if step == "kensai-kami" and character.kensai_target is not None:
        return due(rules.kensai_kami.name, PLAIN, character.kensai_target, build.training.kensai_kami_dice)
    if step == "mech" and character.mech_by != "free":
        return due(MECH_ROLL, PLAIN, None, build.mech.dice)
    return None


def entrance_odds(character: Character) -> Iterator[EntranceOdds]:
    """For each school with an entrance roll, give a course, the target and the chance, by the attributes as bought."""
    rules = character.rules
    if character.is_clan:
        return
    applicant = evaluate(character.build.replace(training=Training(), skills=Skills(), log=()), rules)
    schools = rules.schools_of(character.build.faction)
    for course in {course.school_id: course for course in rules.open_courses if course.entrance}.values():
        if course.entrance and course.school_id in schools:
            target = applicant.characteristic(course.entrance.save) + course.entrance.penalty
            share = Fraction(1) if is_waived(applicant, course) else chance(rules.saving_throw, target)
            yield EntranceOdds(course, target, share)


def since_permit(build: Build, what: str) -> list[Roll]:
    """The rolls made for one purpose since the gamemaster last allowed another try at it."""
    start = max((permit.after_rolls for permit in build.leaves if permit.what == what), default=0)
    return [roll for roll in build.rolls[start:] if roll.what == what]


def on_ledger(build: Build, due: DueRoll) -> tuple[int, ...]:
    """The dice that stand for this purpose, though the roll was since undone."""
    earlier = (roll.dice for roll in reversed(since_permit(build, due.what)))
    return next((faces for faces in earlier if len(faces) == due.throw.size), ())


def roll(build: Build, due: DueRoll, dice: Dice) -> Build:
    """Make a roll, unless the ledger already has it: undoing a roll never buys a second try."""
    if faces := on_ledger(build, due):
        return with_faces(build, due.step, faces)
    return record(build, due, dice.roll(due.throw.size), "rolled")


def record(build: Build, due: DueRoll, faces: tuple[int, ...], how: Literal["rolled", "typed"]) -> Build:
    """Enter new dice. The ledger shows them beside any earlier ones."""
    entry = Roll(what=due.what, dice=faces, target=due.target, how=how)
    return with_faces(build.replace(rolls=(*build.rolls, entry)), due.step, faces)


def with_permit(build: Build, what: str) -> Build:
    return build.replace(leaves=(*build.leaves, RerollPermit(what=what, after_rolls=len(build.rolls))))


def with_faces(build: Build, step: Step, faces: tuple[int, ...]) -> Build:
    if step == "school":
        *earlier, last = build.training.applications
        return build.put("training", applications=(*earlier, last.replace(dice=faces)))
    if step == "kensai-kami":
        return build.put("training", kensai_kami_dice=faces)
    return build.put("mech", dice=faces, design=None)
