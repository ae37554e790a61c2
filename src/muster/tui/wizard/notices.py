"""What the wizard says of a draft: how each step stands, what has changed, what can be fixed, and its words."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from muster.character.drafting.draft import WizardStep
from muster.character.drafting.fixes import Fix
from muster.character.drafting.marks import StepMark
from muster.session.editing import Editor
from muster.tui.kit.choices import Choice, Refusal
from muster.tui.kit.picker import Picker
from muster.tui.kit.text import GOOD, WARNING, Act, TextLine, bulleted, fixed, styled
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
