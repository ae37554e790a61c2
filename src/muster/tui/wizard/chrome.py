"""What surrounds every step: the bar of steps, the points left, and the lines that say what is wrong or has changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message

from muster.character.drafting.draft import WizardStep
from muster.character.drafting.fixes import Fix, StepMark
from muster.character.model.character import POOLS, Character
from muster.session.editing import Editor
from muster.tui.kit.choices import Choice, Refusal
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Picker
from muster.tui.kit.text import (
    ACCENT,
    FAINT,
    GOOD,
    HEADING,
    MUTED,
    WARNING,
    Act,
    TextLine,
    bulleted,
    clickable,
    fixed,
    styled,
    wrapped,
)
from muster.tui.wizard.steps import VIEWS


class Stop(NamedTuple):
    step: WizardStep
    title: str
    short: str
    standing: Standing


def stop_of(step: WizardStep, editor: Editor) -> Stop:
    marks = [mark for mark in editor.marks if mark.step == step]
    standing: Standing = "seen" if step in editor.draft.seen else "ahead"
    if marks:
        standing = "to do" if all(mark.is_to_do for mark in marks) else "upset"
    view = VIEWS[step]
    return Stop(step, view.TITLE, view.SHORT or view.TITLE, standing)


def upsets(editor: Editor) -> list[StepMark]:
    """What no longer holds. That of the present step comes first."""
    marks = [mark for mark in editor.marks if not mark.is_to_do]
    return sorted(marks, key=lambda mark: mark.step != editor.draft.step)


def notices(editor: Editor, refusal: Refusal | None) -> list[Content]:
    lines = []
    if refusal:
        fix = f" Fix (Ctrl+X): {refusal.fix}." if refusal.fix else ""
        lines.append(Content.assemble((f"× {refusal.reason}", WARNING), fix))
    if editor.news:
        lines.append(Content.assemble(("Changed · ", f"bold {GOOD}"), " ".join(editor.news)))
    lines += [styled(f"! {VIEWS[mark.step].TITLE}: {mark.text}", WARNING) for mark in upsets(editor)]
    if upsets(editor) and not (refusal and refusal.fix):
        lines[-1] += styled(" Fix (Ctrl+X) offers a choice.")
    if failure := editor.autosave_failure:
        lines.append(styled(f"! No draft is being kept. {failure}", WARNING))
    return lines


def fix_picker(mark: StepMark, fixes: list[Fix], apply: Callable[[Fix], object], go_there: Act) -> Picker:
    def about(changes: list[str], width: int) -> list[TextLine]:
        return [styled(mark.text, WARNING), *bulleted(changes, width)]

    def row(text: str, act: Act, changes: list[str]) -> Choice:
        return Choice(text, fixed(text), act, text, partial(about, changes))

    title = VIEWS[mark.step].TITLE
    rows = [row(fix.text, partial(apply, fix), fix.changes) for fix in fixes]
    return Picker(f"Fix: {title}", [*rows, row(f"Put it right myself, at the {title} step", go_there, [])])


_SAVE = "A save is a roll against a characteristic alone. 2D6 is two dice, and 3D6 three."
_DCMS = "The DCMS is the Combine's army."
_EDGE = "Edge is luck: a point of it buys a reroll."
_SI = "SI is a Special Interest: a field of study, or a hobby."
_CLANS = "The Clans are invaders who breed their warriors. An Elemental is one bred to fight in powered armour."
_MACHINE = (
    "Walk, Run and Jump are hexes a turn. Weapons make heat, and heat sinks shed it. Ranges are short, medium and long."
)

WORDS: dict[WizardStep, tuple[str, ...]] = {
    "identity": (_CLANS, "A bondsman is a prisoner of war who now serves the captor.", "The yakuza are gangsters."),
    "priorities": (_CLANS,),
    "attributes": ("Athletic, Physical, Mental and Social are your characteristics. Each skill rests on one.", _SAVE),
    "school": (
        "A package is a set of skills sold together. Your specialty (MOS) decides which skills may fill it.",
        "A cadre tour is nine months in the school's own regiment.",
        "A pledge is a promise, made before you apply, to serve in a regiment that helps you in return.",
        _SAVE,
        _EDGE,
        _SI,
    ),
    "skills": (_SI, "Gunnery is firing a machine's weapons, and Piloting is keeping it upright."),
    "kensai-kami": (_DCMS, _EDGE),
    "advantages": (_EDGE, _DCMS, "C-bills are money."),
    "regiment": (
        _DCMS,
        "The side that wins Initiative moves second, and so sees what the enemy does.",
        "A lance is four 'Mechs, a company three lances, and a battalion three companies.",
    ),
    "mech": (_MACHINE, "The table has a column for each equipment rating, from A (best) to F."),
    "kit": ("C-bills are money.", "Roll is what you need on two dice to hit at short range."),
    "review": ("A number such as 4+ is what you need on two dice, so lower is better.", _SAVE, _EDGE, _SI, _MACHINE),
}


Standing = Literal["ahead", "seen", "to do", "upset"]
_MOST_HINTED_LINES = 3


class StepBar(Canvas):
    """The steps' names over a track. A click on either goes to the step."""

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        step: WizardStep

    def __init__(self) -> None:
        super().__init__()
        self._stops: Sequence[Stop] = ()
        self._current: WizardStep | None = None
        self._hovered: str | None = None

    def show(self, stops: Sequence[Stop], current: WizardStep | None) -> None:
        self._stops, self._current = stops, current
        self.paint(partial(_bar, stops, current, self._hovered))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event.style.meta.get("key"))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, step: str | None) -> None:
        if step != self._hovered:
            self._hovered = step
            self.show(self._stops, self._current)

    def on_click(self, event: events.Click) -> None:
        if step := event.style.meta.get("key"):
            self.post_message(self.Chosen(step))


def _bar(stops: Sequence[Stop], current: WizardStep | None, hovered: str | None, width: int) -> list[Content]:
    names = [stop.title for stop in stops]
    if len(" ".join(names)) > width:
        names = [stop.short for stop in stops]
    spare = max(0, width - len(" ".join(names)))
    labels, track = [], []
    for place, (stop, name) in enumerate(zip(stops, names, strict=True)):
        room = len(name) + spare * (place + 1) // len(stops) - spare * place // len(stops)
        style = {"ahead": MUTED, "seen": "", "to do": "", "upset": WARNING}[stop.standing]
        if stop.step == current:
            style = HEADING
        label = styled(name.center(room), style)
        labels.append(clickable(label.stylize("on $panel") if stop.step == hovered else label, stop.step))
        track.append(clickable(_track(stop.standing, stop.step == current, room), stop.step))
    return [Content(" ").join(line).truncate(width) for line in (labels, track)]


def _track(standing: Standing, is_current: bool, width: int) -> Content:
    line = "▀" if is_current else "━"
    if standing == "upset":
        return styled(" ! ".center(width, line), f"bold {WARNING}")
    if standing == "to do" and not is_current:
        return styled(" ? ".center(width, "─"), MUTED)
    if standing == "ahead":
        return styled("─" * width, FAINT)
    return styled(line * width, ACCENT if is_current else "$primary")


def points_left(character: Character, step: WizardStep, width: int) -> list[Content]:
    parts = []
    for pool in POOLS:
        left = character.unspent(pool)
        amount = styled(left, "bold" if left else MUTED)
        if left < 0:
            amount = styled(f"{-left} over", f"bold {WARNING}")
        parts.append(Content.assemble((f"{pool.title()} ", HEADING if pool == step else MUTED), amount))
    line = Content("  ").join(parts)
    leads = (lead for lead in ("Points left:  ", "Left: ") if len(lead) + line.cell_length <= width)
    line = styled(next(leads, ""), MUTED) + line
    return [line.pad_left(max(0, width - line.cell_length)).truncate(width)]


def notice(lines: Sequence[TextLine], hint: str, most: int, width: int) -> list[Content]:
    """The lines under a step. The hint gives way to anything that needs the room."""
    shown, hinted = wrapped(lines, width), wrapped([styled(hint, MUTED)], width)
    if not shown or len(shown) + len(hinted) <= _MOST_HINTED_LINES:
        return shown + hinted
    if len(shown) > most:
        return [*shown[: most - 1], styled("… and more: F1 or ? shows it all.", MUTED)]
    return shown
