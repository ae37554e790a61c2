"""A roll as an event: the stakes, the dice, the answer, and what the player can do now."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from muster.character.engine.rolls import DueRoll
from muster.character.model.problems import Step
from muster.dice import Throw
from muster.errors import InputError
from muster.session.editing import Editor
from muster.tui.kit import fields
from muster.tui.kit.dialogs import HELP_KEYS, ActButton, Answers, Dialog, Question, frame
from muster.tui.kit.dice import DiceTray, kept_sum
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import MUTED, Act, TextLine, styled

_MOST_BUTTONS = 4


class Stakes(NamedTuple):
    need: str
    lines: list[TextLine]


class Verdict(NamedTuple):
    word: TextLine
    lines: list[TextLine]
    answers: Answers
    """The first is the usual one."""


def read_faces(count: int, text: str) -> tuple[int, ...]:
    digits = re.sub(r"[\s,+]", "", text)
    if not re.fullmatch(f"[1-6]{{{count}}}", digits):
        raise InputError(f"Give all {count} dice, each from 1 to 6,", f"such as {' '.join('524'[:count])}.")
    return tuple(map(int, digits))


def _counting(throw: Throw) -> str:
    return f"on the {throw.keep} two of three dice" if throw.size > 2 else "on two dice"


class RollEvent(Dialog):
    """The dialog of one roll. The step behind it is told only when it closes, so as not to give the dice away."""

    AUTO_FOCUS = "ActButton"
    BINDINGS = [
        *HELP_KEYS,
        Binding("tab,ctrl+n", "press(0)", "Roll, or go on", show=False),
        Binding("t", "type_dice", "Type in real dice", show=False),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(
        self,
        context: AppContext,
        editor: Editor,
        step: Step,
        stakes: Callable[[DueRoll], Stakes],
        verdict: Callable[[DueRoll], Verdict],
        on_close: Act,
    ) -> None:
        super().__init__()
        self._app_context, self._editor, self._step = context, editor, step
        self._stakes, self._verdict, self._on_close = stakes, verdict, on_close
        self._tray = DiceTray()
        self._result = Canvas(id="result")
        self._text = Canvas(id="answer")
        self._buttons = [ActButton("…", partial(self.action_press, place)) for place in range(_MOST_BUTTONS)]
        self._acts: list[Act] = []

    @property
    def _due(self) -> DueRoll:
        due = self._editor.due_roll(self._step)
        assert due is not None
        return due

    def compose(self) -> ComposeResult:
        with frame(self._due.what.upper()):
            yield Horizontal(self._tray, self._result, id="table")
            yield self._text
            yield Horizontal(*self._buttons, classes="buttons")

    def on_mount(self) -> None:
        self._present()

    def on_dice_tray_landed(self) -> None:
        self._present()

    def _present(self) -> None:
        due = self._due
        stakes = self._stakes(due)
        self._tray.show(due.faces, due.throw)
        if due.faces:
            verdict = self._verdict(due)
            result = [styled(stakes.need, MUTED), styled(kept_sum(due.faces, due.throw), "bold"), verdict.word]
            answers = {label: partial(self.close, act) for label, act in verdict.answers.items()}
            self._show(result, verdict.lines, {**answers, "Another try…": self._ask_permission})
            return
        result = [styled(stakes.need, "bold"), styled(_counting(due.throw), MUTED)]
        if self._editor.needs_permit(self._step):
            first = {"Take the roll on record": self._roll, "Another try…": self._ask_permission}
        else:
            first = {"Roll the dice": self._roll, "Type real dice": self.action_type_dice}
        self._show(result, stakes.lines, {**first, "Not yet": self.close})

    def _show(self, result: list[TextLine], text: list[TextLine], answers: dict[str, Act]) -> None:
        self._result.paint(lambda width: result)
        self._text.paint(lambda width: text)
        self._acts, labels = list(answers.values()), list(answers)
        for place, (each, label) in enumerate(zip(self._buttons, chain(labels, repeat("")), strict=False)):
            each.offer(label, shown=label, primary=place == 0)
        self.set_focus(self._buttons[0])

    def action_press(self, place: int) -> None:
        if self._tray.is_tumbling:
            self._tray.land()
        elif place < len(self._acts):
            self._acts[place]()

    def on_key(self, event: events.Key) -> None:
        if self._tray.is_tumbling:
            event.stop()
            self._tray.land()

    def on_click(self) -> None:
        self._tray.land()

    def _roll(self) -> None:
        self._editor.roll(self._step, self._app_context.dice)
        due = self._due
        self._show([styled(self._stakes(due).need, "bold")], [], {"Skip": self._tray.land})
        self._tray.tumble(due.faces, due.throw)

    def action_type_dice(self) -> None:
        def submit(values: Values) -> Act:
            self._editor.type_dice(self._step, values["faces"])
            return self._present

        if self._editor.needs_permit(self._step):
            self._ask_permission()
            return
        size = self._due.throw.size
        about = "Type each die as it fell. The service record shows that they were typed."
        faces = fields.typed("faces", f"The {size} dice", partial(read_faces, size))
        self._app_context.show(Form(self._due.what, [faces], submit, about=about))

    def _ask_permission(self) -> None:
        def allow() -> None:
            self._editor.allow_another_try(self._step)
            self._present()

        self._app_context.show(permission_question(allow))

    def close(self, then: Act | None = None) -> None:
        if self.is_active:
            super().close(self._on_close)
            if then:
                then()


def permission_question(allow: Act, cause: str = "") -> Question:
    text = (
        f"{cause} By the rules, the dice stand. Does your gamemaster allow another try?\n\n"
        "If so, the service record will show both rolls, and that it was allowed."
    )
    return Question("Another try", text.strip(), {"Yes, it is allowed": allow, "No": None}, default="No")
