"""The wizard's screen: its keys, and moving between steps."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import ContentSwitcher, Footer, Label

from muster.character.drafting.draft import WizardStep
from muster.character.drafting.fixes import Fix
from muster.character.solver.complete import Impossible
from muster.rules.book import Rules
from muster.session.editing import Editor
from muster.tui.kit.buttons import button
from muster.tui.kit.choices import ChoiceList, pick
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext, Page
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import Act
from muster.tui.views.sheet import SheetView
from muster.tui.wizard.chrome import StepBar, notice, points_left
from muster.tui.wizard.notices import WORDS, fix_picker, notices, stop_of, upsets
from muster.tui.wizard.saving import Saver
from muster.tui.wizard.step import TALL, StepView
from muster.tui.wizard.steps import VIEWS
from muster.tui.wizard.steps.review import ReviewStep

_BUTTONS = {"‹ Back": "step_back", "Undo": "undo", "Close": "close", "Finish for me": "finish"}
_AT_GRADUATION = "The wizard shows the character at graduation. The career log comes after it."
_SIGNS = (
    "In the bar of steps, ! marks a choice that no longer holds, and ? something still to do. In a list, × marks a "
    "choice that could not end in a legal character: move to it for the reason, and often a fix."
)


class Wizard(Page):
    AUTO_FOCUS = ""
    CSS_PATH = "wizard.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = [
        Binding("tab", "next", "Next", tooltip="Go on to the next step"),
        Binding("ctrl+n", "next", "Next", show=False, tooltip="Go on to the next step"),
        Binding("escape", "step_back", "Back", tooltip="Go back a step; later choices are kept"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("ctrl+f", "finish", "Finish", priority=True, tooltip="Keep what you chose, and fill in the rest"),
        Binding("f5", "finish", "Finish", show=False, tooltip="Keep what you chose, and fill in the rest"),
        Binding("ctrl+x,f4", "fix", "Fix", show=False, tooltip="Open a closed choice, or put right what is marked"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo; dice are never rolled anew"),
        Binding("ctrl+y", "redo", "Redo", show=False, tooltip="Redo what was undone"),
        Binding("ctrl+s", "save", "Save", show=False, tooltip="Store the character in the roster"),
        Binding("ctrl+o", "close", "Close", show=False, tooltip="Leave the wizard; it asks about unsaved changes"),
        Binding("ctrl+r", "go_to('review')", "Review", show=False, tooltip="Go to the last step"),
        Binding("ctrl+g", "pick_step", "Go to a step", show=False, tooltip="Go to any step"),
        Binding("f", "formulas", "Formulas", tooltip="Where every figure comes from, or the sheet again"),
        Binding("up,pageup", "move(-1)", show=False),
        Binding("down,pagedown", "move(1)", show=False),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context)
        self.editor = editor
        self._views: dict[str, StepView] = {}
        self._mounting = asyncio.Lock()
        self._steps = ContentSwitcher()
        self._title = Label(classes="title")
        self._points = Canvas(classes="status")
        self._bar = StepBar()
        self._sheet = SheetView(is_growing=True, id="side", classes="panel")
        self._notice = Canvas(id="notice")
        self._fix = button("Fix", "fix", primary=True, id="fix")
        self._next = button("Next ›", "next_or_print", primary=True, id="next")
        self._saver = Saver(
            context,
            editor,
            ask_for_name=self._going_to("identity"),
            fix=self.action_fix,
            finish=partial(self.call_later, self.run_action, "finish"),
            on_saved=lambda: self.view.changed(),
            leave=self.leave,
        )

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("MUSTER", classes="brand"), self._title, self._points, classes="masthead")
        yield self._bar
        self._sheet.entitle("Record sheet")
        yield Horizontal(self._steps, self._sheet, id="body")
        yield self._notice
        keyed = [button(label, action, id=action) for label, action in _BUTTONS.items()]
        for each in (*keyed, self._fix):
            each.can_focus = False  # They have keys of their own, and so need never take the focus from a list.
        yield Horizontal(*keyed, self._fix, self._next, id="navigation")
        yield Footer(compact=True)

    async def on_mount(self) -> None:
        news = [_AT_GRADUATION] if self.editor.build.log else []
        await self.action_go_to(self.editor.draft.step, news)

    def on_resize(self) -> None:
        """Space the rows to suit the height."""
        if self._steps.current:
            self.view.commit()
            self.view.update()

    def on_unmount(self) -> None:
        self.editor.close(keep_draft=True)

    @property
    def view(self) -> StepView:
        """The one on show. While the next is being mounted, the draft may be ahead of it."""
        return self._views[self._steps.current or ""]

    def rules_in_use(self) -> Rules:
        return self.editor.rules

    def guide(self) -> Mapping[str, str]:
        view = self.view
        lines = notices(self.editor, view.refusal())
        told = {"Just now": "\n".join(map(str, lines))} if lines else {}
        parts = {**told, **view.explanation(), f"The {view.TITLE} step": view.GUIDE}
        if words := WORDS.get(view.STEP):
            parts["Words"] = "\n".join(words)
        return {**parts, "Signs": _SIGNS}

    # What stands round the step

    def _show_changes(self) -> None:
        editor, step = self.editor, self.editor.draft.step
        self._bar.show([stop_of(each, editor) for each in editor.steps], step)
        name = editor.build.name or "A new character"
        name += ", at graduation" if editor.build.log else ""
        if name != str(self._title.content):
            self._title.update(Content(name), layout=False)
        self._points.paint(partial(points_left, editor.character, step))
        self._sheet.show(editor.character)
        self._show_notices()

    @on(ChoiceList.Pointed)
    def _show_notices(self) -> None:
        refusal = self.view.refusal()
        self._fix.disabled = not ((refusal and refusal.apply_fix) or upsets(self.editor))
        most = 4 if self.view.is_tall else 5  # A tall screen keeps room for them, and a short one makes it.
        self._notice.paint(partial(notice, notices(self.editor, refusal), self.view.hint(), most), least_height=2)

    # Moving about

    async def action_go_to(self, step: WizardStep, news: Sequence[str] = ()) -> None:
        """Go to a step. `news` is of what was done on the way there."""
        async with self._mounting:  # A click may come while a key is still being answered.
            if step not in self._views:
                view = VIEWS[step](self.context, self.editor)
                await self._steps.add_content(view)
                view.report, self._views[step] = self._show_changes, view
        if self._steps.current:
            self.view.commit()
        self.editor.visit(step)
        self.editor.news[:0] = news
        self._steps.current = step
        self._sheet.set_class(step == "review", "superseded")
        self._next.label = "Save and print" if step == "review" else "Next ›"
        self.set_focus(self.view.begin() or self._next)
        self._show_changes()

    @on(StepBar.Chosen)
    async def _on_step_chosen(self, event: StepBar.Chosen) -> None:
        await self.run_action(f"go_to({event.step!r})")

    @on(StepView.Done)
    async def _on_step_done(self) -> None:
        with self.reporting():
            if self.is_active:
                await self.action_next(self.editor.news)

    @on(ReviewStep.Finished)
    def _on_review_finished(self) -> None:
        with self.reporting():
            self._saver.save_and_close()

    def _going_to(self, step: WizardStep) -> Act:
        """An action that goes to a step, for the answer to a dialog."""
        return partial(self.call_later, self.run_action, f"go_to({step!r})")

    async def action_turn(self, by: int, news: Sequence[str] = ()) -> None:
        steps = self.editor.steps
        place = steps.index(self.editor.draft.step) + by
        if 0 <= place < len(steps):
            await self.action_go_to(steps[place], news)

    async def action_next(self, news: Sequence[str] = ()) -> None:
        self.view.commit()
        if self.editor.draft.step == "review":
            self.focus_next()
        elif self.view.holds_up_next():
            return
        elif self.editor.go_on(self.dice):
            await self.action_turn(1, [*news, *self.editor.news])
        else:
            self._show_again()

    def _show_again(self) -> None:
        self.set_focus(self.view.begin() or self._next)
        self._show_changes()

    async def action_next_or_print(self) -> None:
        if self.editor.draft.step == "review":
            self._saver.save_and_print()
        else:
            await self.action_next()

    async def action_step_back(self) -> None:
        if self.editor.draft.step == "identity":
            self.action_close()
        else:
            await self.action_turn(-1)

    def action_move(self, by: int) -> None:
        """Move up or down. At the review the focus is on a button, and the sheet scrolls all the same."""
        if isinstance(self.view, ReviewStep):
            self.view.sheet.scroll_relative(y=by * self.view.sheet.size.height // 2, animate=False)
        elif by > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_formulas(self) -> None:
        self.query_one(ReviewStep).toggle_formulas()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "formulas" or self._steps.current == "review"

    def action_pick_step(self) -> None:
        steps = self.editor.steps
        picks = [pick(VIEWS[step].TITLE, self._going_to(step), "", VIEWS[step].GUIDE) for step in steps]
        self.show(Menu("Go to a step", picks))

    # Changing the character

    def action_undo(self) -> None:
        self.view.commit()
        if self.editor.undo():
            self.view.changed()
        else:
            self.tell("There is nothing to undo.")

    def action_redo(self) -> None:
        if self.editor.redo():
            self.view.changed()
        else:
            self.tell("There is nothing to redo.")

    def action_fix(self) -> None:
        refusal = self.view.refusal()
        if refusal and refusal.apply_fix:
            refusal.apply_fix()
        elif marks := upsets(self.editor):
            mark, *_ = marks
            self.show(fix_picker(mark, self.editor.fixes(mark.step), self._apply, self._going_to(mark.step)))
        else:
            self.tell("There is nothing here to fix.")

    def _apply(self, fix: Fix) -> None:
        self.editor.apply(fix)
        self._show_again()

    async def action_finish(self) -> None:
        self.view.commit()
        try:
            account = self.editor.finish(self.dice)
        except Impossible as impossible:
            await self.action_go_to(self.editor.draft.step, self.editor.news)
            answers: Answers = {"Fix it": self.action_fix} if upsets(self.editor) else {}
            self.show(Question("No legal character keeps every choice", str(impossible), answers | {"Back": None}))
            return
        await self.action_go_to("review", self.editor.news)
        self.query_one(ReviewStep).tell(account)

    def action_save(self) -> None:
        self.view.commit()
        self._saver.save(lambda: self.tell(f"{self.editor.build.name} is saved."))

    def action_close(self) -> None:
        self.view.commit()
        self._saver.ask_to_close()
