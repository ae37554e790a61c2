"""The wizard's screen: moving between steps, undo, finishing, saving and leaving."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding

from muster.character.choices.rolls import due_roll
from muster.character.model.build import Build
from muster.character.model.character import POOLS, Problem, Step
from muster.character.solver.complete import Impossible
from muster.dice import percent
from muster.errors import InputError
from muster.rules.lookup import listed
from muster.rules.schema import LONGEST_NAME, clean_text
from muster.session.characters import EditConflict
from muster.session.editing import Editor
from muster.tui import summary
from muster.tui.dialogs import Answers, Ask
from muster.tui.look import labelled
from muster.tui.page import Page
from muster.tui.widgets.rows import Act, Lines, Row
from muster.tui.wizard.steps import STEPS

_REVIEW = len(STEPS) - 1
_MARKS = (
    "In the bar of steps, ! marks a choice that no longer holds and ? something still to do. "
    "× marks a choice that could not end in a legal character: move to it for the reason."
)


class Wizard(Page):
    AUTO_FOCUS = ""
    HAS_SIDE = True
    BINDINGS = [
        Binding("escape", "back", "Back", tooltip="Go back a step; later choices are kept"),
        Binding("ctrl+n", "turn(1)", "Next", tooltip="Go on to the next step"),
        Binding("f5", "finish", "Finish for me", tooltip="Keep what you chose, and fill in the rest"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo; dice are never rolled anew"),
        Binding("ctrl+y", "redo", "Redo", show=False, tooltip="Redo what was undone"),
        Binding("ctrl+s", "save", "Save", show=False, tooltip="Store the character in the roster"),
        Binding("ctrl+r", "review", "Review", show=False, tooltip="Go to the last step"),
        Binding("tab", "turn(1)", "Next", show=False, tooltip="Go on to the next step"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("f10", "close", "Close", show=False, tooltip="Leave the wizard for the roster"),
    ]

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.rules = editor, editor.rules
        self.filters: dict[str, str] = {}
        self._furthest = 0
        self._is_typing_name = False

    def on_mount(self) -> None:
        self.go_to_step(self.editor.draft.step) if self.editor.draft.step else self.go_to(_REVIEW)

    def rows(self) -> Iterator[Row]:
        yield from STEPS[self.tab](self).rows()
        if self.tab < _REVIEW and not self.browser.search:
            following = STEPS[self.tab + 1]
            yield Row(
                f"Next: {following.TITLE} ›",
                "",
                partial(self.action_turn, 1),
                following.GUIDE,
                key="next",
                style="accent",
            )

    def caption(self) -> str:
        return f"{self.tab + 1} of {len(STEPS)} · {STEPS[self.tab].TITLE}"

    def guide(self) -> str:
        return f"{STEPS[self.tab].GUIDE}\n\n{_MARKS}"

    def _problems(self, tab: int) -> list[Problem]:
        return [
            problem for problem in self.editor.character.problems if problem.step == STEPS[tab].STEP and tab < _REVIEW
        ]

    def tab_labels(self) -> Sequence[str]:
        labels = []
        for tab, step in enumerate(STEPS):
            problems = self._problems(tab)
            mark = "!" if any(not each.pending for each in problems) else "?" * bool(problems and tab < self._furthest)
            labels.append((step.TITLE if self.app.size.width >= 120 else step.SHORT or step.TITLE) + mark)
        return labels

    def side_lines(self) -> Lines:
        character, house = self.editor.character, self.rules.house
        lines: list[RenderableType] = [
            Text(character.build.name or "Unnamed", "heading", no_wrap=True, overflow="ellipsis")
        ]
        for pool in POOLS:
            left, budget = character.unspent(pool), character.budgets.get(pool, 0)
            amount = (f"{-left:>2} over!", "warning") if left < 0 else (f"{left:>2} left", "bold" if left else "")
            lines.append(Text.assemble((f"{pool.title():<10} ", "muted"), amount, (f" /{budget}", "muted")))
        if failure := self.editor.autosave_failure:
            lines.append(Text(f"! No draft is being kept. {failure}", "warning"))
        firm = [problem for problem in self._problems(self.tab) if not problem.pending]
        lines += [Text(f"! {problem.message}", "warning") for problem in firm[:2]]
        lines += ["", *summary.vitals(character), *summary.background(character)]
        if (call := due_roll(character, "school")) and not call.faces:
            lines.append(labelled("Entrance", f"{call.target}+, {percent(call.chance)}"))
        lines += [labelled("House rules", house.name)] if house else []
        lines += [labelled("Waivers", str(len(character.waived)))] if character.waived else []
        return [*lines, "", *summary.skill_lines(character, self.side.columns)]

    def go_to(self, tab: int) -> None:
        self.tab, self._furthest, self._is_typing_name = tab, max(tab, self._furthest), False
        self.app.clear_notifications()
        self._offer_entry()
        self.redraw(STEPS[tab](self).first_focus(), from_top=True)
        self.set_focus(self.browser.menu if tab else self.browser.entry)

    def go_to_step(self, step: Step) -> None:
        self.go_to(next((tab for tab, each in enumerate(STEPS) if step == each.STEP), _REVIEW))

    def _offer_entry(self) -> None:
        if self.tab:
            self.browser.offer_entry(STEPS[self.tab].SEARCH)
        else:
            self.browser.offer_entry("Type a name", self.editor.build.name, self._name_typed)

    def _name_typed(self, text: str) -> None:
        try:
            name = clean_text(text, LONGEST_NAME)
        except InputError as error:
            self.app.tell(str(error), warning=True)
            self._offer_entry()
            return
        if name != self.editor.build.name:
            self.editor.change(self.editor.build.but(name=name), "identity", merge=self._is_typing_name)
            self._is_typing_name = True
            self.redraw()

    def change(self, build: Build, step: Step, focus: Hashable = None) -> None:
        self.editor.change(build, step)
        self.changed(focus)

    def changed(self, focus: Hashable = None) -> None:
        self._is_typing_name = False
        self.app.clear_notifications()
        if not self.tab:
            self._offer_entry()
        self.redraw(focus)

    def action_turn(self, tabs: int) -> None:
        self.go_to(max(0, min(_REVIEW, self.tab + tabs)))

    def action_review(self) -> None:
        self.go_to(_REVIEW)

    def action_undo(self) -> None:
        self.changed() if self.editor.undo() else self.app.tell("There is nothing to undo.")

    def action_redo(self) -> None:
        self.changed() if self.editor.redo() else self.app.tell("There is nothing to redo.")

    def action_finish(self) -> None:
        rolls = len(self.editor.build.rolls)
        try:
            self.editor.finish(self.app.dice)
        except Impossible as impossible:
            self.go_to_step(impossible.problem.step)
            self.app.push_screen(Ask("No legal character keeps every choice", str(impossible)))
            return
        if not self.editor.build.name:
            self.editor.suggest_name(self.app.dice)
        self.go_to(_REVIEW)
        if len(self.editor.build.rolls) > rolls:
            self._tell_of_failed_rolls()

    def _tell_of_failed_rolls(self) -> None:
        character = self.editor.character
        schools = [self.rules.schools[each.school].label for each in character.build.training.applications]
        if character.admission == "washed-out":
            self.app.tell(f"The entrance roll failed: you washed out of {schools[-1]}.", warning=True)
        elif rejected := listed(schools[:-1], "and"):
            self.app.tell(f"{rejected} turned you down, so you trained at {schools[-1]}.", warning=True)

    def action_save(self) -> None:
        self.save(lambda: self.app.tell(f"{self.editor.build.name} is saved."))

    def save(self, then: Act) -> None:
        problems = self.editor.with_career().problems
        if not self.editor.build.name:
            self.go_to(0)
            self.app.tell("Give the character a name first.", warning=True)
        elif problems and self.editor.unsaved:
            text = "\n".join([*(f"! {each.cause}" for each in problems), "", "If you save now, the sheet will say so."])
            firm = [each.step for each in problems if not each.pending]
            answers: Answers = {"Finish for me": self.action_finish}
            if firm:
                answers = {"Go and mend it": partial(self.go_to_step, firm[0])}
            answers |= {"Save anyway": partial(self._store, then), "Back": None}
            self.app.push_screen(Ask("Not legal yet", text, answers))
        else:
            self._store(then)

    def _store(self, then: Act, *, as_copy: bool = False) -> None:
        try:
            self.editor.save(as_copy=as_copy)
        except EditConflict as conflict:
            answers: Answers = {"Save as a copy": partial(self._store, then, as_copy=True), "Back": None}
            self.app.push_screen(Ask("Changed elsewhere", str(conflict), answers))
        else:
            self.redraw()
            then()

    def leave(self) -> None:
        self.go_to(self.tab - 1) if self.tab else self.action_close()

    def action_close(self) -> None:
        if not self.editor.unsaved:
            self.close()
            return
        answers: Answers = {
            "Save": partial(self.save, self.close),
            "Keep as a draft": self.close,
            "Discard": partial(self.close, keep_draft=False),
            "Back": None,
        }
        self.app.push_screen(Ask("Leave the wizard?", "There are changes that are not in the roster yet.", answers))

    def close(self, *, keep_draft: bool = True) -> None:
        self.editor.close(keep_draft=keep_draft)
        super().leave()

    def on_unmount(self) -> None:
        self.editor.close(keep_draft=True)
