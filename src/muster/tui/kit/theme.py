"""The two themes, and the sizes at which screens change their layout."""

from typing import NamedTuple

from textual.theme import Theme

WIDE = 120
"""From this many columns a screen has the class `-wide`, and below it `-narrow`."""
TALL = 34
"""Likewise, in lines, for `-tall` and `-short`."""


class Palette(NamedTuple):
    name: str
    dark: bool
    ink: str
    muted: str
    paper: str
    surface: str
    panel: str
    rule: str
    banner: str
    red: str
    amber: str
    green: str

    def without_colour(self) -> "Palette":
        """The palette for NO_COLOR. As greys, the colours that stress a word would be fainter than plain text."""
        return self._replace(red=self.ink, amber=self.ink, green=self.ink, banner="#6a6a6a")

    def theme(self) -> Theme:
        return Theme(
            self.name,
            primary=self.banner,
            secondary=self.muted,
            accent=self.red,
            warning=self.amber,
            error=self.red,
            success=self.green,
            foreground=self.ink,
            background=self.paper,
            surface=self.surface,
            panel=self.panel,
            dark=self.dark,
            variables={
                "border": self.banner,
                "border-blurred": self.rule,
                "text-muted": self.muted,
                "block-cursor-background": self.banner,
                "block-cursor-foreground": "#ffffff",
                "block-cursor-blurred-background": self.panel,
                "block-hover-background": f"{self.ink} 8%",
                "button-color-foreground": "#ffffff",
                "button-focus-text-style": "bold",
                "footer-background": self.surface,
                "footer-key-foreground": self.red,
                "input-selection-background": f"{self.banner} 45%",
                "scrollbar": self.rule,
                "scrollbar-hover": self.muted,
                "scrollbar-active": self.banner,
                "scrollbar-background": self.paper,
                "scrollbar-background-hover": self.paper,
                "scrollbar-background-active": self.paper,
                "scrollbar-corner-color": self.paper,
            },
        )


DARK = Palette(
    "combine",
    dark=True,
    ink="#e9e4da",
    muted="#9a928e",
    paper="#121013",
    surface="#1e1a1f",
    panel="#373039",
    rule="#4a414b",
    banner="#b0242f",
    red="#f2686a",
    amber="#e6b450",
    green="#8fc48a",
)
LIGHT = Palette(
    "rice-paper",
    dark=False,
    ink="#1d1a1a",
    muted="#6b645d",
    paper="#faf6ec",
    surface="#efe8d8",
    panel="#dcd1ba",
    rule="#bfb39b",
    banner="#a8202a",
    red="#a8202a",
    amber="#875400",
    green="#2c6b34",
)
