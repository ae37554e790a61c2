"""What the steps share: the editor, buttons, and turning an option into something to choose."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget

from muster.character.choices.option import Option
from muster.character.drafting.draft import WizardStep
from muster.character.engine.evaluate import evaluate
from muster.character.engine.rolls import DueRoll
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.rules.book import Rules
from muster.session.editing import Editor
from muster.tui.kit.choices import Choice, Refusal
from muster.tui.kit.dialogs import ActButton
from muster.tui.kit.page import AppContext
from muster.tui.kit.picker import refusal_question
from muster.tui.kit.text import Act, Painter

TALL = 39
"""From this many rows the wizard has the class `-tall`, and below it `-short`."""


def offer_roll(button: ActButton, label: str, due: DueRoll | None) -> None:
    """Label the button that rolls. Once the roll is made, it shows that roll again."""
    is_made = bool(due and due.faces)
    button.offer("The roll" if is_made else label, shown=due, primary=not is_made)


class StepView(Vertical):
    STEP: ClassVar[WizardStep]
    TITLE: ClassVar[str]
    SHORT: ClassVar[str] = ""
    GUIDE: ClassVar[str]

    class Done(Message):
        """The player is ready for the next step."""

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(id=self.STEP)
        self.context, self.editor = context, editor
        self.report: Act = lambda: None
        """Tells the screen of a change. A message would come a frame late, and each key would be drawn twice."""

    @property
    def rules(self) -> Rules:
        return self.editor.rules

    @property
    def build(self) -> Build:
        return self.editor.build

    @property
    def character(self) -> Character:
        return self.editor.character

    @property
    def is_tall(self) -> bool:
        return self.app.size.height >= TALL

    def update(self, cursor: Hashable = None) -> None:
        """Shows the character as it is now, with the cursor on the row of that key."""
        raise NotImplementedError

    def begin(self) -> Widget | None:
        """Start a visit to the step. Returns what should have the focus, or None for the Next button."""
        self.update()
        return None

    def commit(self) -> None:
        """Takes in any typing whose message is still on its way."""

    def holds_up_next(self) -> bool:
        """Whether the step has shown something that Next should wait for."""
        return False

    def hint(self) -> str:
        return self.GUIDE

    def with_what_next_does(self, hint: str) -> str:
        """For a step with points. Next spends them only once, so that a player can leave some unspent."""
        has_spent = self.STEP in self.editor.draft.passed
        return f"{hint} {'What you leave stays unspent.' if has_spent else 'Next spends what you leave.'}"

    def refusal(self) -> Refusal | None:
        return None

    def go_on(self) -> None:
        self.post_message(self.Done())

    def to_next_button(self) -> None:
        """For Enter on a row that has nothing to choose. Going on at once would let a second Enter skip the step."""
        self.screen.set_focus(self.screen.query_one("#next"))

    def explanation(self) -> Mapping[str, str]:
        """What the help says about whatever is under the cursor, by its heading."""
        return {}

    def changed(self, cursor: Hashable = None) -> None:
        self.update(cursor)
        self.report()

    def change(self, build: Build, cursor: Hashable = None) -> None:
        self.editor.change(build, self.STEP)
        self.changed(cursor)

    def edit(self, edit: Callable[[Build], Build]) -> None:
        self.change(edit(self.build))

    def refusal_of(self, option: Option, cursor: Hashable = None) -> Refusal | None:
        if not option.reason:
            return None
        if option.mend is None:
            return Refusal(option.reason)
        fixed = evaluate(self.build.replace(attributes=option.mend.build.attributes, log=()), self.rules)
        worse = fixed.characteristic("physical") - self.character.characteristic("physical")
        cost = f" (Gunnery and Piloting get worse by {worse})" if worse > 0 else ""
        return Refusal(option.reason, option.mend.text + cost, partial(self.change, option.mend.build, cursor))

    def take(self, option: Option, cursor: Hashable = None) -> None:
        if refusal := self.refusal_of(option, cursor):
            self.context.show(refusal_question(refusal))
        else:
            self.change(option.build, cursor)

    def choice(
        self,
        key: Hashable,
        option: Option,
        paint: Painter,
        title: str,
        about: Painter,
        cursor: Hashable = None,
        aliases: Sequence[str] = (),
    ) -> Choice:
        return Choice(
            key,
            paint,
            partial(self.take, option, cursor),
            title,
            about,
            chosen=option.selected,
            aliases=aliases,
            is_closed=lambda: option.reason,
            refusal=partial(self.refusal_of, option, cursor),
        )
