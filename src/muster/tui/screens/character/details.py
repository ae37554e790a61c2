"""The tab for what no rule decides: names, notes, the story, a portrait, and the gamemaster's waivers."""

from collections.abc import Iterator, Mapping
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static

from muster.character import figures
from muster.character.kit.issue import issue_kit
from muster.character.life.proposing import LIFE_FIELDS, LifeField, propose_life
from muster.tui.forms.details import detail_picks
from muster.tui.screens.character.stored import CharacterPane, OpenedCharacter
from muster.tui.shell.dialogs import Answers, Question
from muster.tui.shell.look import HEADING, WARNING, bullets
from muster.tui.shell.page import AppContext
from muster.tui.shell.picker import Pick, Picker, pick_row


class DetailsPane(CharacterPane):
    GUIDE = "Names, notes, the story and the portrait. Kits and lives are Muster's suggestions, not the book's."

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._picks: list[Pick] = []
        self._list = OptionList(id="details", classes="panel")
        self._text = Static()

    def compose(self) -> ComposeResult:
        self._list.border_title = "Change"
        yield Horizontal(self._list, VerticalScroll(self._text, can_focus=False, classes="panel reading"))

    def redraw(self) -> None:
        at = self._list.highlighted or 0
        self._picks = [*detail_picks(self.context, self.character, self.opened.edit), *self._suggestions()]
        self._list.set_options(map(pick_row, self._picks))
        self._list.highlighted = at
        self.on_option_list_option_highlighted()

    def take_focus(self) -> None:
        self.screen.set_focus(self._list)

    @property
    def _pick(self) -> Pick:
        return self._picks[self._list.highlighted or 0]

    def guide(self) -> Mapping[str, str]:
        return {self._pick.label: self._pick.about}

    def on_option_list_option_highlighted(self) -> None:
        character = self.character
        parts: list[RenderableType] = [
            Text(self._pick.label.removesuffix("…"), HEADING),
            Text(self._pick.about),
            Text(),
        ]
        parts += [Text(f"! {mark}", WARNING) for mark in figures.marks(character)]
        if reminders := [*figures.standing_modifiers(character), *figures.regiment_rules(character)]:
            parts += [Text("Rules to remember", HEADING), bullets(reminders)]
        self._text.update(Group(*parts))

    def on_option_list_option_selected(self) -> None:
        if self.screen.is_active:
            with self.reporting():
                self._pick.act()

    def _suggestions(self) -> Iterator[Pick]:
        if not self.character.build.kit.issued:
            about = "One that suits the specialty, school and rank. It costs nothing."
            yield Pick("Issue a kit", self._issue_kit, "", about)
        picks = [Pick("Whatever is blank", partial(self._suggest, None))]
        picks += [Pick(field.title(), partial(self._suggest, [field])) for field in LIFE_FIELDS]
        about = "A rank, age, homeworld, build, callsign or story to fit. You see it before it is stored."
        yield Pick("Suggest a life…", lambda: self.context.show(Picker("Suggest", picks)), "", about)

    def _issue_kit(self) -> None:
        self.opened.edit(lambda build: issue_kit(self.character, self.context.dice))
        self.context.tell(f"Issued: {', '.join(self.character.build.kit.issued) or 'nothing'}.")

    def _suggest(self, which: list[LifeField] | None) -> None:
        proposed = propose_life(self.character, self.context.dice, which)
        present = dict(self.character.build)
        changed = {key: value for key, value in proposed if value != present[key]}
        if not changed:
            self.context.tell("There is nothing to suggest.")
            return
        text = "\n".join(f"{key.title()}: {value}" for key, value in changed.items())
        answers: Answers = {"Take it": partial(self.opened.edit, lambda now: now.but(**changed)), "No": None}
        self.context.show(Question("How about this?", text, answers))
