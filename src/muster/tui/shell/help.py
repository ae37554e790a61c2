"""The help and the command palette. Both are made from a screen's real bindings, so they offer what applies."""

from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.screen import Screen

from muster.tui.shell.dialogs import Dialog, Reader
from muster.tui.shell.look import ACCENT, HEADING, MUTED
from muster.tui.shell.page import Page
from muster.tui.shell.picker import Pick, Picker


def help_for(screen: Screen[Any]) -> Reader:
    """The screen's guide, the `HELP` of the widget in focus, and the keys."""
    parts: list[RenderableType] = []
    if isinstance(screen, Page | Dialog):
        for heading, text in screen.guide().items():
            parts += [Text(heading, HEADING), Text(text), ""]
    if screen.focused and screen.focused.HELP and type(screen.focused).__module__.startswith("muster"):
        parts += [Text(screen.focused.HELP), ""]
    return Reader("Help", Group(*parts, Text("Keys", HEADING), _key_table(screen)))


def palette_for(screen: Screen[Any]) -> Picker:
    """Every binding that has a tooltip, and that applies."""
    app = screen.app
    picks: dict[str, Pick] = {}
    for node, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.tooltip and binding.action != "palette":
            act = partial(app.call_later, app.run_action, binding.action, node)
            key = app.get_key_display(binding)
            picks.setdefault(binding.action, Pick(binding.description, act, key, binding.tooltip))
    return Picker("Commands", picks.values())


def _key_table(screen: Screen[Any]) -> Table:
    keys: dict[tuple[str, str], list[str]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        if _is_declared_by_us(node, binding.description):
            keys.setdefault((binding.description, binding.tooltip), []).append(screen.app.get_key_display(binding))
    table = Table.grid(padding=(0, 2))
    for (description, tooltip), pressed in keys.items():
        table.add_row(Text(" ".join(pressed), ACCENT), Text(description), Text(tooltip, MUTED))
    return table


def _is_declared_by_us(node: object, description: str) -> bool:
    """Stock widgets have dozens of keys for moving about, which need no telling."""
    ours = (each for each in type(node).__mro__ if each.__module__.startswith("muster"))
    declared = (binding for each in ours for binding in vars(each).get("BINDINGS", ()))
    return bool(description) and any(getattr(binding, "description", "") == description for binding in declared)
