"""The help and the command palette. Both are made from a screen's real bindings, so they offer what applies."""

from functools import partial
from typing import Any

from textual.screen import Screen

from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.dialogs import Dialog, Reader
from muster.tui.kit.page import Page
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import ACCENT, HEADING, MUTED, TextLine, grid, stacked, styled


def help_for(screen: Screen[Any]) -> Reader:
    """The screen's guide, the `HELP` of the widget in focus, and the keys."""
    guide = screen.guide() if isinstance(screen, Page | Dialog) else {}
    blocks: list[list[TextLine]] = [[styled(heading, HEADING), text] for heading, text in guide.items()]
    if screen.focused and screen.focused.HELP and type(screen.focused).__module__.startswith("muster"):
        blocks.append([screen.focused.HELP])
    keys = _keys(screen)
    return Reader("Help", lambda width: stacked([*blocks, [styled("Keys", HEADING), *grid(keys, width)]]))


def palette_for(screen: Screen[Any]) -> Menu:
    """Every binding that has a tooltip, and that applies."""
    app = screen.app
    picks: dict[str, Choice] = {}
    for node, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.tooltip and binding.action != "palette":
            act = partial(app.call_later, app.run_action, binding.action, node)
            key = app.get_key_display(binding)
            picks.setdefault(binding.action, pick(binding.description, act, key, binding.tooltip))
    return Menu("Commands", picks.values())


def _keys(screen: Screen[Any]) -> list[list[TextLine]]:
    keys: dict[tuple[str, str], list[str]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        if _is_declared_by_us(node, binding.description):
            keys.setdefault((binding.description, binding.tooltip), []).append(screen.app.get_key_display(binding))
    return [[styled(" ".join(pressed), ACCENT), name, styled(tip, MUTED)] for (name, tip), pressed in keys.items()]


def _is_declared_by_us(node: object, description: str) -> bool:
    """Whether a key is Muster's own. Stock widgets have dozens for moving about, which need no telling."""
    ours = (each for each in type(node).__mro__ if each.__module__.startswith("muster"))
    declared = (binding for each in ours for binding in vars(each).get("BINDINGS", ()))
    return bool(description) and any(getattr(binding, "description", "") == description for binding in declared)
