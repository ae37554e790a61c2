"""The two themes, and drawing Rich text in them. Nothing drawn here is ever read as markup."""

import os
from functools import cache, lru_cache

from rich.console import Console, RenderableType
from rich.style import Style, StyleType
from rich.text import Span, Text
from rich.theme import Theme as RichTheme
from textual.strip import Strip
from textual.theme import Theme


def _theme(name: str, *, dark: bool, ink: str, paper: str, raised: str, muted: str, red: str, amber: str) -> Theme:
    return Theme(
        name,
        primary="#a8202a",
        secondary=muted,
        accent=red,
        warning=amber,
        error=red,
        success=muted,
        foreground=ink,
        background=paper,
        surface=raised,
        panel=raised,
        dark=dark,
        variables={"footer-background": raised, "footer-key-foreground": red, "scrollbar": muted},
    )


DARK = _theme(
    "combine",
    dark=True,
    ink="#e9e4da",
    paper="#111012",
    raised="#29252a",
    muted="#948d88",
    red="#f2605f",
    amber="#e6b450",
)
LIGHT = _theme(
    "rice-paper",
    dark=False,
    ink="#1d1a1a",
    paper="#f8f4ea",
    raised="#e4dccb",
    muted="#6b645d",
    red="#a8202a",
    amber="#875400",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@cache
def _console(theme_name: str) -> Console:
    theme = THEMES.get(theme_name, DARK)
    accent = theme.foreground if "NO_COLOR" in os.environ else theme.accent  # As a grey, red is fainter than dim text.
    styles = {
        "heading": f"bold {accent}",
        "accent": f"{accent}",
        "muted": f"{theme.secondary}",
        "warning": f"bold {theme.warning}",
        "cursor": f"bold on {theme.surface}",
        "current": f"bold #ffffff on {theme.primary}",
    }
    return Console(theme=RichTheme(styles), markup=False, emoji=False, highlight=False, width=80, height=24)


def draw(content: RenderableType, width: int, theme_name: str) -> list[Strip]:
    text = Text(content) if isinstance(content, str) else content
    if isinstance(text, Text):
        return _wrapped(text.plain, tuple(text.spans), text.style, bool(text.no_wrap), width, theme_name)
    return _strips(content, width, theme_name)


def draw_line(text: Text, width: int, theme_name: str) -> Strip:
    return _wrapped(text.plain, tuple(text.spans), text.style, True, width, theme_name)[0]


@lru_cache(maxsize=2000)
def _wrapped(
    plain: str, spans: tuple[Span, ...], style: StyleType, one_line: bool, width: int, theme: str
) -> list[Strip]:
    text = Text(plain, style, spans=list(spans), no_wrap=one_line, overflow="ellipsis" if one_line else "fold")
    return _strips(text, width, theme)


def _strips(content: RenderableType, width: int, theme_name: str) -> list[Strip]:
    console, width = _console(theme_name), max(1, width)
    options = console.options.update(width=width, no_wrap=getattr(content, "no_wrap", False))
    return [Strip(line, width) for line in console.render_lines(content, options)]


@lru_cache(maxsize=2000)
def tagged(name: str, value: int | str) -> Style:
    """Marks text so that a click on it can be told apart."""
    return Style(meta={name: value})


def labelled(label: str, text: str) -> Text:
    return Text.assemble((f"{label} ", "muted"), text)
