"""What the steps share: turning the engine's options into rows."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from muster.character.choices.option import Option
from muster.character.choices.options import options
from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Step
from muster.errors import MusterError
from muster.tui.widgets.rows import Act, Cell, Gate, Lines, Remedy, Row

if TYPE_CHECKING:
    from muster.tui.wizard.screen import Wizard


class WizardStep:
    """Made afresh for each state of the build, so whatever it works out may be cached."""

    STEP: ClassVar[Step]
    TITLE: ClassVar[str]
    SHORT: ClassVar[str] = ""
    GUIDE: ClassVar[str]
    SEARCH: ClassVar[str] = ""

    def __init__(self, wizard: "Wizard") -> None:
        self.wizard, self.app, self.editor = wizard, wizard.app, wizard.editor
        self.build, self.rules, self.character = self.editor.build, self.editor.rules, self.editor.character

    def rows(self) -> Iterable[Row]:
        raise NotImplementedError

    def first_focus(self) -> Hashable:
        return None

    @cached_property
    def _options(self) -> list[Option]:
        return options(self.build, self.rules, self.STEP)

    def options(self, group: str) -> list[Option]:
        return [option for option in self._options if option.group == group]

    def change(self, build: Build, focus: Hashable = None) -> None:
        self.wizard.change(build, self.STEP, focus)

    def choosing(self, option: Option, focus: Hashable = None) -> Act:
        return lambda: self.change(option.build, focus)

    def gate(self, option: Option, focus: Hashable = None) -> Gate:
        def remedy() -> Remedy | None:
            mend = option.mend
            return mend and Remedy(mend.text + self._side_effect(mend.build), partial(apply, mend.build))

        def apply(build: Build) -> None:
            self.change(build, focus)
            self.app.tell("Mended. Ctrl+Z undoes it.")

        return Gate(lambda: option.reason, remedy)

    def _side_effect(self, mended: Build) -> str:
        after = evaluate(self.build.but(attributes=mended.attributes, log=()), self.rules)
        worse = after.characteristic("physical") - self.character.characteristic("physical")
        return f" (Gunnery and Piloting get worse by {worse})" if worse > 0 else ""

    def row(
        self,
        option: Option,
        label: str = "",
        value: str = "",
        detail: Callable[[], Lines] | str = "",
        focus: Hashable = None,
    ) -> Row:
        act, gate = self.choosing(option, focus), self.gate(option, focus)
        return Row(
            label or option.label, value, act, detail, option.selected, gate=gate, key=(option.group, option.value)
        )

    def cell(self, option: Option, text: str = "") -> Cell:
        return Cell(text or option.label, self.choosing(option), option.selected, self.gate(option))

    def checked(self, option: Option, focus: Hashable) -> Act:
        """For a form, which shows the reason if the option is closed."""
        if option.reason:
            raise MusterError(option.reason)
        return self.choosing(option, focus)

    def proposed(self, path: str) -> str:
        return "Proposed for you: change it at will." if self.editor.draft.is_proposed(path) else ""
