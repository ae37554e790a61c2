"""The rows for a roll of character creation: roll it here, or type what real dice showed."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from muster.character.choices import rolls
from muster.character.choices.rolls import DueRoll
from muster.character.model.build import Build
from muster.errors import InputError
from muster.tui import fields
from muster.tui.dialogs import Ask
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import OPEN, Act, Gate, Lines, Row
from muster.tui.wizard.step import WizardStep


def shown(call: DueRoll) -> str:
    return f"{' '.join(f'[{face}]' for face in call.faces)} = {call.throw.total(call.faces)}"


def _read_faces(count: int, text: str) -> tuple[int, ...]:
    digits = re.sub(r"[\s,+]", "", text)
    if not re.fullmatch(f"[1-6]{{{count}}}", digits):
        raise InputError(f"Give all {count} dice, each from 1 to 6,", f"such as {' '.join('524'[:count])}.")
    return tuple(map(int, digits))


def roll_rows(
    step: WizardStep, call: DueRoll, outcome: str, detail: Callable[[], Lines], gate: Gate = OPEN
) -> Iterator[Row]:
    def enter(build: Build) -> None:
        step.change(build, "rolled")

    def typed(values: Values) -> Act:
        return partial(enter, rolls.record(step.build, call, values["faces"], "typed"))

    def type_dice() -> None:
        faces = fields.typed("faces", f"The {call.throw.size} dice", partial(_read_faces, call.throw.size))
        about = "Type each die as it fell. The service record shows that they were typed."
        step.app.push_screen(Form(f"{call.what}: {call.throw}", [faces], typed, about=about))

    def roll_again() -> None:
        enter(rolls.record(step.build, call, step.app.dice.roll(call.throw.size), "rolled"))

    def type_again() -> None:
        step.app.push_screen(Ask("Other dice?", text, {"Type dice": type_dice, "Back": None}))

    text = "The rules give one roll, so ask your gamemaster. Every roll stays on the service record."
    if call.faces:
        answers = {"Roll again": roll_again, "Type dice": type_dice, "Keep this roll": None}
        yield Row(f"Rolled {shown(call)}: {outcome}", detail=detail, key="rolled", style="bold")
        yield Row("Roll again…", act=lambda: step.app.push_screen(Ask("Roll again?", text, answers)), detail=text)
    else:
        was_rolled = bool(rolls.on_ledger(step.build, call))
        label = "Take the roll already on record" if was_rolled else "Roll the dice"
        yield Row(
            label, outcome, lambda: enter(rolls.roll(step.build, call, step.app.dice)), detail, gate=gate, key="roll"
        )
        yield Row("Type in real dice…", act=type_again if was_rolled else type_dice, detail=detail, gate=gate)
