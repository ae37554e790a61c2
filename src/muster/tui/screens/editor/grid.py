"""What the editor's two uses share: the lists of figures, their keys, and leaving without losing anything."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Static

from muster.character.engine.set_figures import held_as, read_advantage
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import SetFigures
from muster.character.tuning import Tuning, level_for_target
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.sheet.character import character_sheet
from muster.text import counted, dotted, joined
from muster.tui.forms.details import text_picks
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import Choice, ChoiceList, explanation_of, pick
from muster.tui.kit.dialogs import Answers, Dialog, Question
from muster.tui.kit.page import AppContext, Page, masthead
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import MUTED, WARNING, styled, wrapped
from muster.tui.screens.editor.adding import Additions, FindAnything, SkillSearch
from muster.tui.screens.editor.rows import FigureList, FigureRows
from muster.tui.views.sheet import SheetView

KEYS = "← → or a digit sets a figure, and 4+ a skill's roll. Type part of a name to find a skill, advantage or machine."
_MORE = "… F1 or ? lists them all"
_NOTICE_LINES = 3


class FigureGrid(Page):
    """Nothing is stored until Save. Every letter starts a search, so no letter is a button's key."""

    CSS_PATH = "../screens.tcss"
    AUTO_FOCUS = "#person"
    BINDINGS = [
        Binding("escape", "back", "Cancel", tooltip="Leave; it asks about unsaved changes"),
        Binding("ctrl+s", "save", "Save", tooltip="Store the changes"),
        Binding("ctrl+d", "details", "Details…", tooltip="Name, rank, unit, story, notes and equipment"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo the last change"),
    ]
    BUTTONS: tuple[str, ...] = ("undo", "details", "back", "save")
    GUIDE = ""

    def __init__(self, context: AppContext, character: Character, *, is_new: bool = False) -> None:
        super().__init__(context)
        self.tuning, self.is_new = Tuning(character), is_new
        self._skill_rows = sorted(character.levels, key=lambda skill: (-character.level(skill), skill))
        """A row keeps its place whatever its level becomes, so that the next click finds it there."""
        self._person, self._skills = FigureList(id="person"), FigureList(id="skills")
        self._sheet = SheetView(classes="panel preview")
        self._title, self._status = Static(classes="title"), Static(classes="status")
        self._notice = Canvas(id="changes")
        self._refusal = self.title_ending = ""

    def compose(self) -> ComposeResult:
        yield masthead(self._title, self._status)
        yield Horizontal(self._person, self._skills, self._sheet, id="figures")
        yield self._notice
        yield Horizontal(Static(classes="subject"), ActionBar(self, *self.BUTTONS, primary="save"), classes="toolbar")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.redraw()

    def rules_in_use(self) -> Rules:
        return self.tuning.after.rules

    def guide(self) -> Mapping[str, str]:
        changes = {"Changes": "\n".join(self._changes())} if self._changes() else {}
        return explanation_of(self._current) | {"The editor": f"{self.GUIDE}\n{KEYS} Tab changes list."} | changes

    def unsaved_work(self) -> str:
        name = self.tuning.build.name or "the new character"
        return f"What you have set for {name} is not saved." if self.tuning.has_changes else ""

    # Showing

    @property
    def _current(self) -> Choice | None:
        return self.focused.current if isinstance(self.focused, FigureList) else None

    def redraw(self, cursor: Hashable = None) -> None:
        before, after = self.tuning.before, self.tuning.after
        self._skill_rows += [skill for skill in after.levels if skill not in self._skill_rows]
        rows = FigureRows(None if self.is_new else before, after, self._set, self._aim)
        self._person.show(rows.person(self._change_machine, self._add_advantage), cursor)
        self._skills.show(rows.skills(self._skill_rows, self._add_skill), cursor)
        for each in (self._person, self._skills):
            each.dials = rows.dials
            if cursor is not None and each.current and each.current.key == cursor:
                self.set_focus(each)
        sheet, is_whole = character_sheet(after), all(after.attributes.values())
        value = f"BV {sheet.battle_value:,}" if is_whole and sheet.battle_value else ""
        self._title.update(styled(joined(sheet.full_name, sheet.called, by=" ") + self.title_ending))
        self._status.update(styled(dotted(sheet.regiment, value)))
        self._sheet.show(after if is_whole else None)
        self._sheet.visible = is_whole
        self._refusal = ""
        self._show_notice()

    def _changes(self) -> list[str]:
        return [] if self.is_new else self.tuning.changes()

    @on(ChoiceList.Pointed)
    def _show_notice(self) -> None:
        self._notice.paint(self._notice_lines)
        self.query_one(ActionBar).update()

    def _notice_lines(self, width: int) -> list[Content]:
        """The changes so far, and under them a refusal, or else what the row under the cursor is."""
        changes, current = self._changes(), self._current
        about = " ".join(map(str, current.about(width))) if current else ""
        last = [styled(about, MUTED).truncate(width, ellipsis=True)]
        if self._refusal:
            last = wrapped([styled(f"× {self._refusal}", WARNING)], width)
        summary = f"{counted(len(changes), 'change')}: {', '.join(changes)}." if changes else styled(KEYS, MUTED)
        room = max(1, _NOTICE_LINES - len(last))
        first = wrapped([summary], width)
        if len(first) > room:
            first[room - 1] = first[room - 1].truncate(width - len(_MORE)) + styled(_MORE, MUTED)
        return [*[*first, Content()][:room], *last]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or self.tuning.can_undo

    # Changing

    def apply(self, figure: SetFigures) -> None:
        self.tuning.change(figure)

    def _set(self, cursor: Hashable = None, **figures: object) -> None:
        with self._showing_refusal():
            self.apply(SetFigures.model_validate({"kind": "set", **figures}))
            self.redraw(cursor)

    def _aim(self, skill: str, target: int) -> None:
        with self._showing_refusal():
            self._set(skills={skill: level_for_target(self.tuning.after, skill, target)})

    @contextmanager
    def _showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except MusterError as error:
            self._refusal = str(error)
            self._show_notice()

    def edit(self, change: Callable[[Build], Build]) -> None:
        self.tuning.change(edit=change)
        self.redraw()

    def action_undo(self) -> None:
        self.tuning.undo()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isalpha():
            event.stop()
            adding = self._additions()
            edge = pick("Edge", partial(self.redraw, "edge"), str(self.tuning.after.edge), "Go to it.")
            choices = chain(adding.skills(), [edge], adding.advantages(), [adding.no_machine()])
            self.show(FindAnything("Find or add", choices, adding, event.character))

    def _additions(self) -> Additions:
        return Additions(self.context, self.tuning.after, self._take_skill, self._take_advantage, self._take_machine)

    def _add_skill(self) -> None:
        adding = self._additions()
        self.show(SkillSearch("Add a skill", adding.skills(), adding))

    def _add_advantage(self) -> None:
        self.show(Menu("Add an advantage", self._additions().advantages()))

    def _change_machine(self) -> None:
        self.show(self._additions().machine_picker())

    def _take_skill(self, skill: str) -> None:
        self._set(("skill", skill), skills={skill: self.tuning.after.level(skill) or 1})

    def _take_advantage(self, text: str) -> None:
        held = held_as(self.tuning.after, text) or read_advantage(text, self.tuning.after.rules)
        self._set((held.name, held.detail), advantages=[str(held)])

    def _take_machine(self, name: str) -> None:
        self._set("machine", mech=name)

    def who_they_are(self) -> Dialog:
        raise NotImplementedError

    def action_details(self) -> None:
        about = "Name, callsign, rank, regiment, gender, age and player."
        first = pick("Who they are…", lambda: self.show(self.who_they_are()), "", about)
        self.show(Menu("Details", [first, *text_picks(self.context, self.tuning.after, self.edit)]))

    # Leaving

    def action_save(self) -> None:
        raise NotImplementedError

    def action_back(self) -> None:
        if unsaved := self.unsaved_work():
            answers: Answers = {"Save": self.action_save, "Discard": self.leave, "Back": None}
            self.show(Question("Leave the editor?", unsaved, answers))
        else:
            self.leave()
