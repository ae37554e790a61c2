"""The embedded fonts, and finding another for letters that they lack."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from muster.errors import InputError

REGULAR, BOLD = "Regular", "Bold"
_STAND_IN = "?"
# Variation selectors, joiners and tags only bear on the shape of a neighbour, and have none of their own.
_SHAPELESS = re.compile("[\u034f\u061c\u180b-\u180f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\U000e0000-\U000e01ef]")
_LIKELY = (
    "vl-pgothic",
    "ipaex",
    "ipag",
    "yugothr",  # Windows keeps each weight in a file of its own, and the bold sorts first.
    "yugothm",
    "meiryo.",
    "msgothic",
    "arial unicode",
    "droidsansfallback",
    "dejavusans.",
)
_WINDOWS_FOLDERS = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
_MOST_FILES_TRIED = 300


def _register(path: Path) -> TTFont:
    font = TTFont(f"font-{sha256(os.fsencode(path)).hexdigest()[:8]}", str(path))
    pdfmetrics.registerFont(font)
    return font


@cache
def _main_font(weight: str) -> TTFont:
    return _register(Path(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")))


@cache
def _letters_of(weight: str) -> frozenset[str]:
    return frozenset(chr(code) for code, glyph in _main_font(weight).face.charToGlyph.items() if glyph)


@cache
def _other_font(path: Path) -> TTFont | None:
    try:
        return _register(path)
    except Exception:  # ReportLab raises errors of every kind for a font that it cannot read.
        return None


def system_fonts() -> list[Path]:
    home, environment = Path(os.path.expanduser("~")), os.environ  # noqa: PTH111 (Path.home can raise)
    folders = [Path(each) / "fonts" for each in (environment.get("XDG_DATA_DIRS") or "/usr/share").split(os.pathsep)]
    folders += [Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"]
    folders += [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    folders += [Path(environment[key], end) for key, end in _WINDOWS_FOLDERS.items() if key in environment]
    files = {path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]")}
    return sorted(files, key=lambda path: ([hint not in path.name.lower() for hint in _LIKELY], path))


def _has(font: TTFont, letter: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(letter)))


class Typeface:
    """Splits text into runs that one font can print, and remembers the letters that none could."""

    def __init__(self, named: Path | None) -> None:
        self.name = _main_font(REGULAR).fontName
        self._fallbacks: list[TTFont] = []
        if named is not None:
            if (font := _other_font(named)) is None:
                hint = "Name a .ttf or .ttc file with TrueType outlines, such as VL PGothic or IPAex Gothic."
                raise InputError(f"Cannot use the font {named}.", hint)
            self._fallbacks.append(font)
        self._untried = self._load_system_fonts()
        self._missing: dict[str, None] = {}
        self._right_to_left: dict[str, None] = {}
        self.has_high_letters = False
        """Whether it has met any beyond U+FFFF."""

    @staticmethod
    def _load_system_fonts() -> Iterator[TTFont]:
        yield from filter(None, map(_other_font, system_fonts()[:_MOST_FILES_TRIED]))

    def runs(self, text: str, weight: str) -> list[tuple[TTFont, str]]:
        main = _main_font(weight)
        if text.isascii():
            return [(main, text)]
        text = unicodedata.normalize("NFC", _SHAPELESS.sub("", text))
        self.has_high_letters |= any(letter > "\uffff" for letter in text)
        if _letters_of(weight).issuperset(text):
            return [(main, text)]
        letters = (self._font_for(letter, main) for letter in text)
        return [(font, "".join(letter for _, letter in run)) for font, run in groupby(letters, lambda pair: pair[0])]

    def _font_for(self, letter: str, main: TTFont) -> tuple[TTFont, str]:
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            self._right_to_left[letter] = None
        for font in (main, *self._fallbacks):
            if _has(font, letter):
                return font, letter
        for font in self._untried:
            self._fallbacks.append(font)
            if _has(font, letter):
                return font, letter
        self._missing[letter] = None
        return main, _STAND_IN

    def width(self, text: str, weight: str) -> float:
        """The width of some text at a size of one point."""
        return sum(font.stringWidth(run, 1) for font, run in self.runs(text, weight))

    def warnings(self) -> list[str]:
        found = []
        if self._missing:
            letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in list(self._missing)[:40])
            hint = "Name a TrueType font that has them with --font, or install one, such as VL PGothic for Japanese."
            found.append(f"No font here has {letters}, so each is printed as {_STAND_IN!r}. {hint}")
        if letters := "".join(letter for letter in self._right_to_left if letter not in self._missing):
            found.append(f"The letters {letters} are printed unjoined and left to right. Spell them in Latin letters.")
        return found
