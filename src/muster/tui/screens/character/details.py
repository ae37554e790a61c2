"""The tab for what no rule decides: names, notes, the story, a portrait, and the gamemaster's waivers."""

from collections.abc import Iterator, Mapping
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from muster.character.kit import issue_kit
from muster.character.life.proposals import LIFE_FIELDS, LifeField, propose_life
from muster.sheet.character import character_sheet
from muster.tui.forms.details import detail_picks
from muster.tui.kit.choices import Choice, ChoiceList, explanation_of, pick
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Pane
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import HEADING, WARNING, TextLine, listing, stacked, styled
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter
from muster.tui.views.sheet import rules_not_in_force


class DetailsPane(CharacterPane):
    GUIDE = "Names, notes, the story and the portrait. Kits and lives are Muster's suggestions, not the book's."

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._list = ChoiceList(id="details").add_class("panel")
        self._text = Pane(classes="panel reading")

    def compose(self) -> ComposeResult:
        self._list.border_title = "Change"
        yield Horizontal(self._list, self._text)

    def redraw(self) -> None:
        self._list.show([*detail_picks(self.context, self.character, self.opened.edit), *self._suggestions()])
        self._text.paint(self._about)

    def take_focus(self) -> None:
        self.screen.set_focus(self._list)

    def guide(self) -> Mapping[str, str]:
        return explanation_of(self._list.current)

    def on_choice_list_pointed(self) -> None:
        self._text.paint(self._about)

    def _about(self, width: int) -> list[TextLine]:
        sheet, choice = character_sheet(self.character), self._list.current
        about = [styled(choice.title.removesuffix("…"), HEADING), *choice.about(width)] if choice else []
        marks = [styled(f"! {mark}", WARNING) for mark in sheet.marks]
        in_force = listing("Rules to remember", [*sheet.standing_modifiers, *sheet.regiment_rules], width)
        return stacked([about, marks, in_force, rules_not_in_force(sheet, width)])

    def _suggestions(self) -> Iterator[Choice]:
        if not self.character.build.kit.issued:
            about = "One that suits the specialty, school and rank. It costs nothing."
            yield pick("Issue a kit", self._issue_kit, "", about)
        picks = [pick("Whatever is blank", partial(self._suggest, None))]
        picks += [pick(field.title(), partial(self._suggest, [field])) for field in LIFE_FIELDS]
        about = "A rank, age, homeworld, build, callsign or story to fit. You see it before it is stored."
        yield pick("Suggest a life…", lambda: self.context.show(Menu("Suggest", picks)), "", about)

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
        answers: Answers = {"Take it": partial(self.opened.edit, lambda now: now.replace(**changed)), "No": None}
        self.context.show(Question("How about this?", text, answers))
