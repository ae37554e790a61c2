"""Which screen answers each request. Each is imported when it is first asked for."""

from collections.abc import Sequence
from typing import Any

from textual.screen import Screen

from muster.session.editing import Editor
from muster.tui.shell import routes
from muster.tui.shell.page import AppContext, Page


def page_for(route: routes.Route, context: AppContext, open_screens: Sequence[Screen[Any]]) -> Page | None:
    match route:
        case routes.NewCharacter():
            return _wizard(context, Editor.new(context.session, context.dice))
        case routes.EditCharacter(key):
            return _wizard(context, Editor.opening(context.session, key))
        case routes.ResumeDraft(editor):
            return _wizard(context, editor)
        case routes.OpenCharacter(key):
            from muster.tui.screens.character.page import CharacterPage

            return CharacterPage(context, key)
        case routes.OpenForce(key):
            from muster.tui.screens.force import ForcePage

            return ForcePage(context, key)
        case routes.RecordResults(key, note):
            from muster.tui.screens.results import ResultsPage

            return ResultsPage(context, key, note)
        case routes.OpenScenario(key):
            from muster.tui.screens.scenario import ScenarioPage

            return ScenarioPage(context, key)
        case routes.OpenRules(search):
            from muster.tui.screens.rules import RulesPage

            pages = [screen for screen in open_screens if isinstance(screen, Page)]
            is_open = any(isinstance(page, RulesPage) for page in pages)
            return None if is_open else RulesPage(context, pages[-1].rules_in_use(), search)
    raise NotImplementedError(route)


def _wizard(context: AppContext, editor: Editor) -> Page:
    from muster.tui.wizard.screen import Wizard

    return Wizard(context, editor)
