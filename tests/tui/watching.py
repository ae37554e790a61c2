"""What an onlooker can tell of the app's state, to compare before and after a gesture."""

from muster.session.session import Session
from muster.tui.kit.page import Page
from muster.tui.screens.character.page import CharacterPage
from muster.tui.screens.editor.grid import FigureGrid
from muster.tui.screens.home.page import HomePage
from muster.tui.wizard.screen import Wizard


def records():
    """All that is stored, by id."""
    return {key: record for store in Session().roster.read().stores for key, record in store.raw.items()}


def page_of(app):
    return next(screen for screen in reversed(app.screen_stack) if isinstance(screen, Page))


def state_of(app):
    page = page_of(app)
    draft = page.editor.draft if isinstance(page, Wizard) else None
    if isinstance(page, FigureGrid):
        draft = page.tuning.build, page.tuning.entries
    return records(), list(app.screen_stack), getattr(page, "tab", None), draft


def looked_at(app):
    """The ids of those whom the user is dealing with."""
    page = page_of(app)
    if isinstance(page, HomePage):
        return {item.id for item in (page.pane.table.items if page.tab == "Bin" else page.pane.table.chosen)}
    if isinstance(page, CharacterPage):
        return {page.opened.seen.build.id}
    if isinstance(page, Wizard):
        return {page.editor.build.id}
    if isinstance(page, FigureGrid):
        return {page.tuning.build.id}
    return set(page.order.pilots) if hasattr(page, "order") else set()
