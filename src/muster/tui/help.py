"""F1 and the command palette. Both are made from the screen's real bindings, so they offer what applies."""

from functools import partial

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.screen import Screen

from muster.tui.dialogs import Picker, Reader
from muster.tui.form import Form
from muster.tui.page import Page
from muster.tui.widgets.browser import Browser
from muster.tui.widgets.rows import Row


def help_for(screen: Screen[object]) -> Reader:
    lines: list[RenderableType] = []
    for browser in screen.query(Browser):
        if row := browser.menu.row:
            lines += [Text(row.label, "heading"), *browser.explanation(), ""]
    if isinstance(screen, Page):
        lines += [Text(screen.caption(), "heading"), screen.guide(), ""]
    if isinstance(screen, Form):
        if field := screen.field:
            lines += [Text(field.label, "heading"), field.about or "Type it, or leave it as it is.", ""]
        lines += [Text(screen.heading, "heading"), screen.about or "Nothing changes until you confirm.", ""]
    return Reader("Help", [*lines, Text("Keys", "heading"), _key_table(screen)])


def palette_for(screen: Screen[object]) -> Picker:
    app, rows = screen.app, dict[str, Row]()
    for node, binding, *_ in screen.active_bindings.values():
        if binding.tooltip and node in (screen, app) and binding.action != "palette":
            act = partial(app.call_later, app.run_action, binding.action, node)
            rows.setdefault(
                binding.action, Row(binding.description, app.get_key_display(binding), act, binding.tooltip)
            )
    return Picker("Commands", rows.values())


def _key_table(screen: Screen[object]) -> Table:
    keys: dict[str, list[str]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        is_ours = type(node).__module__.startswith("muster") and not hasattr(node, "cursor_position")
        if binding.description and is_ours and not binding.action.startswith(("scroll", "page_", "screen.copy")):
            keys.setdefault(binding.tooltip or binding.description, []).append(screen.app.get_key_display(binding))
    table = Table.grid(padding=(0, 2))
    for description, pressed in keys.items():
        table.add_row(Text(" ".join(pressed), "accent"), description)
    return table
