"""What the wizard says of a draft: how each step stands, what has just changed, and what can be fixed."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from muster.character.drafting.fixes import Fix
from muster.character.drafting.marks import StepMark
from muster.character.drafting.steps import WizardStep
from muster.session.editing import Editor
from muster.tui.views.choices import Act, Choice, Refusal
from muster.tui.views.ink import GOOD, WARNING, Words, bulleted, fixed, ink
from muster.tui.wizard.chooser import Chooser
from muster.tui.wizard.chrome import Standing, Stop
from muster.tui.wizard.steps import VIEWS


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
    lines += [ink(f"! {VIEWS[mark.step].TITLE}: {mark.text}", WARNING) for mark in upsets(editor)]
    if upsets(editor) and not (refusal and refusal.fix):
        lines[-1] += ink(" Fix (Ctrl+X) offers a choice.")
    if failure := editor.autosave_failure:
        lines.append(ink(f"! No draft is being kept. {failure}", WARNING))
    return lines


def fix_chooser(mark: StepMark, fixes: list[Fix], apply: Callable[[Fix], object], go_there: Act) -> Chooser:
    def about(changes: list[str], width: int) -> list[Words]:
        return [ink(mark.text, WARNING), *bulleted(changes, width)]

    def row(text: str, act: Act, changes: list[str]) -> Choice:
        return Choice(text, fixed(text), act, text, partial(about, changes))

    title = VIEWS[mark.step].TITLE
    rows = [row(fix.text, partial(apply, fix), fix.changes) for fix in fixes]
    return Chooser(f"Fix: {title}", [*rows, row(f"Put it right myself, at the {title} step", go_there, [])])
