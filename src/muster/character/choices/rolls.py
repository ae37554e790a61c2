"""The three rolls of character creation, and the ledger that keeps every one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from muster.character.evaluation.evaluate import evaluate
from muster.character.evaluation.training import is_waived
from muster.character.model.build import Build, Roll, Skills, Training
from muster.character.model.character import Character, Step
from muster.dice import PLAIN, Dice, Throw, chance, odds
from muster.rules.course import Course


@dataclass(frozen=True)
class DueRoll:
    """A roll that the character may make now."""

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


def due_roll(character: Character, step: Step) -> DueRoll | None:
    build, rules, course = character.build, character.rules, character.course
    if step == "school" and course and character.entrance_target is not None:
        faces = build.training.applications[-1].dice
        what, throw, target = f"{course.school.name} entrance", rules.saving_throw, character.entrance_target
        return DueRoll(step, what, throw, target, faces if len(faces) == throw.size else ())
    if step == "kensai-kami" and character.kensai_target is not None:
        faces = build.training.kensai_kami_dice
        return DueRoll(step, rules.kensai_kami.name, PLAIN, character.kensai_target, faces if len(faces) == 2 else ())
    if step == "mech" and character.mech_by != "free":
        return DueRoll(step, "'Mech assignment", PLAIN, None, build.mech.dice if len(build.mech.dice) == 2 else ())
    return None


def entrance_odds(character: Character) -> Iterator[tuple[Course, int, Fraction]]:
    """For each school with a roll: a course that has it, the target and the chance, by the attributes as bought."""
    rules = character.rules
    if character.is_clan:
        return
    applicant = evaluate(character.build.but(training=Training(), skills=Skills(), log=()), rules)
    for course in {course.school_id: course for course in rules.open_courses if course.entrance}.values():
        if course.entrance:
            target = applicant.characteristic(course.entrance.save) + course.entrance.penalty
            yield course, target, Fraction(1) if is_waived(applicant, course) else chance(rules.saving_throw, target)


def on_ledger(build: Build, call: DueRoll) -> tuple[int, ...]:
    """The dice last rolled for this purpose, though the roll was since undone."""
    earlier = (roll.dice for roll in reversed(build.rolls) if roll.what == call.what)
    return next((faces for faces in earlier if len(faces) == call.throw.size), ())


def roll(build: Build, call: DueRoll, dice: Dice) -> Build:
    """Make a roll, unless the ledger already has it: undoing a roll never buys a second try."""
    if faces := on_ledger(build, call):
        return _attach(build, call, faces)
    return record(build, call, dice.roll(call.throw.size), "rolled")


def record(build: Build, call: DueRoll, faces: tuple[int, ...], how: Literal["rolled", "typed"]) -> Build:
    """Enter new dice. The ledger shows them beside any earlier ones."""
    entry = Roll(what=call.what, dice=faces, target=call.target, how=how)
    return _attach(build.but(rolls=(*build.rolls, entry)), call, faces)


def _attach(build: Build, call: DueRoll, faces: tuple[int, ...]) -> Build:
    if call.step == "school":
        *earlier, last = build.training.applications
        return build.put("training", applications=(*earlier, last.but(dice=faces)))
    if call.step == "kensai-kami":
        return build.put("training", kensai_kami_dice=faces)
    return build.put("mech", dice=faces, design=None)
