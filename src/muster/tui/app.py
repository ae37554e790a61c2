"""The app: its themes, the keys that work everywhere, and which screen answers each request."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual import on
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.session.characters import fetch_to_change
from muster.session.editing import Editor
from muster.session.playing import survivors
from muster.session.session import Session
from muster.session.subjects import fetch_force, fetch_scenario
from muster.session.tuning import blank_paper
from muster.tui.kit.dialogs import Question, reporting
from muster.tui.kit.help import help_for, palette_for
from muster.tui.kit.page import (
    AppContext,
    CopyFromPaper,
    EditCharacter,
    EditCreation,
    EditFigures,
    NewCharacter,
    OpenCharacter,
    OpenForce,
    OpenRules,
    OpenScenario,
    Page,
    RecordNight,
    RecordResults,
    ResumeDraft,
    Route,
)
from muster.tui.kit.theme import DARK, LIGHT, TALL, WIDE
from muster.tui.kit.typeahead import OrderlyApp
from muster.tui.screens.character.page import CharacterPage
from muster.tui.screens.editor.pages import EditorPage, PaperPage
from muster.tui.screens.force import ForcePage
from muster.tui.screens.home.page import HomePage
from muster.tui.screens.results import ResultsPage
from muster.tui.screens.rules import RulesPage
from muster.tui.screens.scenario import ScenarioPage


class MusterApp(OrderlyApp, inherit_bindings=False):
    TITLE = "Muster"
    ENABLE_COMMAND_PALETTE = False  # Ours is a Picker: Textual's crashes on Page Down while it opens.
    CSS_PATH = "muster.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = [
        Binding("f1", "help", "Help", tooltip="Explain this screen, and list its keys"),
        Binding("question_mark", "help", "Help", show=False, tooltip="Explain this screen, and list its keys"),
        Binding("f2", "rules", "Rules", show=False, tooltip="Look up a school, regiment, skill, machine or ruling"),
        Binding("f3", "switch_theme", "Theme", show=False, tooltip="Switch between the dark and light themes"),
        Binding("ctrl+p", "palette", "More", tooltip="The command palette: all that can be done here"),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True, tooltip="Quit; a draft is kept"),
        Binding("ctrl+c", "help_quit", show=False, system=True),
    ]

    def __init__(
        self,
        session: Session,
        *,
        new: bool = False,
        as_written: bool = False,
        edit: str | None = None,
        dice: Dice | None = None,
        is_served: bool = False,
    ) -> None:
        super().__init__()
        self.context = AppContext(session, dice or Dice(), is_served, self)
        session.warn = partial(self.notify, markup=False, severity="warning", timeout=10)
        self._first: Route | None = None
        if edit:
            self._first = EditCharacter(edit)
        elif new:
            self._first = CopyFromPaper() if as_written else NewCharacter()
        self._last_opening = 0.0
        dark, light = (each.without_colour() if self.no_color else each for each in (DARK, LIGHT))
        self.register_theme(dark.theme())
        self.register_theme(light.theme())
        self.theme = LIGHT.name if session.settings.get("theme") == LIGHT.name else DARK.name

    @property
    def has_started(self) -> bool:
        return any(isinstance(screen, HomePage) and screen.has_started for screen in self.screen_stack)

    def get_default_screen(self) -> Screen[Any]:
        return HomePage(self.context, self._first)

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Mapping[str, DOMNode] | None = None
    ) -> bool:
        node = default_namespace
        if isinstance(node, Widget) and not (node.is_attached and node.is_mounted and node.screen is self.screen):
            return True  # A key or a click that was on its way while its screen opened or closed.
        with reporting(self):
            return await super().run_action(action, default_namespace, namespaces)
        return True

    @on(Route)
    def _open(self, route: Route) -> None:
        if route.time < self._last_opening:
            return  # A second press, from before the first was answered.

        with reporting(self):
            if page := page_for(route, self.context, self.screen_stack):
                self.push_screen(page)
        self._last_opening = Route().time

    async def action_quit(self) -> None:
        unsaved = " ".join(page.unsaved_work() for page in self.screen_stack if isinstance(page, Page)).strip()
        if unsaved:
            self.push_screen(Question("Quit?", unsaved, {"Quit": self.exit, "Back": None}, "Back"))
        else:
            self.exit()

    def action_rules(self) -> None:
        self.post_message(OpenRules())

    def action_palette(self) -> None:
        self.push_screen(palette_for(self.screen))

    def action_help(self) -> None:
        self.push_screen(help_for(self.screen))

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        with suppress(MusterError):  # It holds for this sitting even if it cannot be remembered.
            self.context.session.settings.set("theme", self.theme)


def page_for(route: Route, context: AppContext, open_screens: Sequence[Screen[Any]]) -> Page | None:
    match route:
        case NewCharacter():
            return _wizard(context, Editor.new(context.session, context.dice))
        case EditCharacter(key) | EditFigures(key) | EditCreation(key):
            return _editing(route, context, fetch_to_change(context.session, key))
        case CopyFromPaper():
            return PaperPage(context, blank_paper(context.session), is_new=True)
        case ResumeDraft(editor):
            return _wizard(context, editor)
        case OpenCharacter(key):
            return CharacterPage(context, key)
        case OpenForce(key):
            return ForcePage(context, key)
        case RecordResults(key):
            order = fetch_force(context.session, key)
            return ResultsPage(context, order.force.name, order.ready())
        case RecordNight(key, side):
            scenario = fetch_scenario(context.session, key)
            return ResultsPage(context, scenario.name, survivors(context.session, scenario, side), scenario)
        case OpenScenario(key):
            return ScenarioPage(context, key)
        case OpenRules(search):
            pages = [screen for screen in open_screens if isinstance(screen, Page)]
            is_open = any(isinstance(page, RulesPage) for page in pages)
            return None if is_open else RulesPage(context, pages[-1].rules_in_use(), search)
    raise NotImplementedError(route)


def _editing(route: Route, context: AppContext, character: Character) -> Page:
    build = character.build
    is_just_made = build.kind == "pc" and not (character.history or build.as_written)
    if isinstance(route, EditFigures) or (isinstance(route, EditCharacter) and not is_just_made):
        return EditorPage(context, character)
    if build.as_written:
        return PaperPage(context, character, is_new=False)
    return _wizard(context, Editor.opening(context.session, build.id))


def _wizard(context: AppContext, editor: Editor) -> Page:
    from muster.tui.wizard.screen import Wizard  # A third of the app, which a gamemaster may never open.

    return Wizard(context, editor)
