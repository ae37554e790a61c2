"""Draws text and lines on a page, measuring down from its top. Nothing that it writes is parsed as markup."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from muster.printing.fonts import BOLD, REGULAR, Typeface

BLACK, GREY, PALE, WASH, WHITE = "#141414", "#616161", "#adadad", "#ebebeb", "#ffffff"
ACCENT = "accent"
"""Stands for the colour of the faction whose page is being drawn."""
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
_SHARE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_CAP_HEIGHT = 0.66
LEADING, TIGHT_LEADING = 1.24, 1.15
LEAST_SHRINK = 0.8
"""Text that would have to be smaller than this to fit its line is wrapped."""
NO_BREAK = "\u00a0"
_BLEED = 12
"""How far a repeated drawing may reach outside its box."""


class Ink(NamedTuple):
    size: float
    weight: str = REGULAR
    colour: str = BLACK
    tracking: float = 0.0

    def sized(self, size: float) -> "Ink":
        return Ink(size, self.weight, self.colour, self.tracking * size / self.size)


LABEL = Ink(6, BOLD, GREY, 0.35)
HEADING = Ink(8.5, BOLD, ACCENT, 0.9)
SMALL = Ink(7.8)
FAINT = Ink(7.5, colour=GREY)
BODY = Ink(9.2)
STRONG = Ink(9.2, BOLD)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, sides: float, ends: float = 0) -> "Box":
        return Box(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def band(self, down: float, height: float) -> "Box":
        return Box(self.x, self.y + down, self.width, height)

    def columns(self, shares: Iterable[float], gap: float = 0) -> list["Box"]:
        shares = list(shares)
        unit, x, found = (self.width - gap * (len(shares) - 1)) / sum(shares), self.x, []
        for share in shares:
            found.append(Box(x, self.y, share * unit, self.height))
            x += share * unit + gap
        return found


@cache
def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = (round(part / 255, 2) for part in bytes.fromhex(colour.removeprefix("#")))
    return red, green, blue


class Pen:
    def __init__(self, canvas: Canvas, typeface: Typeface, page_height: float) -> None:
        self._canvas, self._typeface, self._top = canvas, typeface, page_height
        self.accent = BLACK
        self._forms: dict[Hashable, str | None] = {}
        self._numbers = itertools.count()
        self.width, self.wrap = cache(self._width), cache(self._wrap)

    def _paint(self, colour: str) -> tuple[float, float, float]:
        return _rgb(self.accent if colour == ACCENT else colour)

    def _stroke_with(self, colour: str, weight: float) -> None:
        self._canvas.setStrokeColor(self._paint(colour))
        self._canvas.setLineWidth(weight)

    def text(self, text: str, x: float, baseline: float, ink: Ink, align: Align = "left") -> None:
        if not text:
            return
        written = self._canvas.beginText(x - self.width(text, ink) * _SHARE_LEFT[align], self._top - baseline)
        written.setFillColor(self._paint(ink.colour))
        written.setCharSpace(ink.tracking)
        for font, run in self._typeface.runs(text, ink.weight):
            written.setFont(font.fontName, ink.size)
            written.textOut(run)
        self._canvas.drawText(written)

    def repeated(self, key: Hashable, box: Box, draw: Callable[[Box], None]) -> None:
        """Draw something that may come again under the same `key`. From the second time on, it is a form to reuse."""
        known = (key, box.width, box.height, self.accent)
        if known not in self._forms:
            self._forms[known] = None
            draw(box)
            return
        canvas, name = self._canvas, self._forms[known]
        if name is None:
            name = self._forms[known] = f"f{next(self._numbers)}"
            canvas.beginForm(
                name, -_BLEED, int(self._top - box.height - _BLEED), box.width + _BLEED, self._top + _BLEED
            )
            draw(Box(0, 0, box.width, box.height))
            canvas.endForm()
        with self._transformed(1, 0, 0, 1, box.x, -box.y):
            canvas.doForm(name)

    @contextmanager
    def _transformed(self, *matrix: float) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.transform(*matrix)
        yield
        self._canvas.restoreState()

    def upright(self, text: str, baseline: float, middle: float, ink: Ink) -> None:
        """Write text that reads up the page."""
        with self._transformed(0, 1, -1, 0, baseline, self._top - middle):
            self.text(text, 0, self._top, ink, "centre")

    @contextmanager
    def shrunk(self, box: Box, scale: float) -> Iterator[Box]:
        """Give a larger box, in which whatever is drawn lands inside `box`."""
        with self._transformed(scale, 0, 0, scale, box.x * (1 - scale), (self._top - box.y) * (1 - scale)):
            yield Box(box.x, box.y, box.width / scale, box.height / scale)

    def fit(self, text: str, box: Box, ink: Ink, align: Align = "left") -> None:
        """Write all of the text, centred down the box: shrunk a little if that is enough, else wrapped and shrunk."""
        if not text:
            return
        lines, needed = [text], self.width(text, ink)
        if needed > box.width:
            one_line = ink.size * box.width / needed
            size = ink.size if one_line < LEAST_SHRINK * ink.size else one_line
            while (
                size > one_line and len(self.wrap(text, ink.sized(size), box.width)) * size * TIGHT_LEADING > box.height
            ):
                size *= 0.94
            ink = ink.sized(int(max(size, one_line) * 20) / 20 or 0.05)
            if size > one_line:
                lines = self.wrap(text, ink, box.width)
        step, x = ink.size * TIGHT_LEADING, box.x + box.width * _SHARE_LEFT[align]
        baseline = box.y + (box.height - step * (len(lines) - 1) + ink.size * _CAP_HEIGHT) / 2
        for number, line in enumerate(lines):
            self.text(line, x, baseline + number * step, ink, align)

    def line(self, x1: float, y1: float, x2: float, y2: float, weight: float = 0.4, colour: str = PALE) -> None:
        self._stroke_with(colour, weight)
        self._canvas.line(x1, self._top - y1, x2, self._top - y2)

    def squares(
        self, x: float, y: float, size: float, count: int, step: float, stroked: int = 0, crossed: int = 0
    ) -> None:
        """Draw a row of boxes to tick. The first `stroked` have a stroke through them, and the first `crossed` two."""

        def draw(box: Box) -> None:
            self._stroke_with(GREY, 0.45)
            for index in range(count):
                self._canvas.rect(box.x + index * step, self._top - box.bottom, size, size)

        self.repeated(("squares", count), Box(x, y, count * step, size), draw)
        for left in (x + index * step for index in range(min(stroked, count))):
            self.line(left, y + size, left + size, y, 0.9, BLACK)
        for left in (x + index * step for index in range(min(crossed, count))):
            self.line(left, y, left + size, y + size, 0.9, BLACK)

    def circles(self, centres: Iterable[Point], radius: float, colour: str = BLACK, weight: float = 0.5) -> None:
        """Draw pips, white inside to take a pencil."""
        self._stroke_with(colour, weight)
        self._canvas.setFillColor(_rgb(WHITE))
        for x, y in centres:
            self._canvas.circle(x, self._top - y, radius, fill=1)

    def polygon(self, points: Iterable[Point], colour: str, weight: float = 0, fill: str = "") -> None:
        """Fill a shape with `colour`. Given a line's `weight`, outline it instead, round any `fill`."""
        path, ((x, y), *rest) = self._canvas.beginPath(), points
        path.moveTo(x, self._top - y)
        for x, y in rest:
            path.lineTo(x, self._top - y)
        path.close()
        if weight:
            self._stroke_with(colour, weight)
        if inside := fill if weight else colour:
            self._canvas.setFillColor(self._paint(inside))
        self._canvas.drawPath(path, stroke=bool(weight), fill=bool(inside))

    def panel(self, box: Box, weight: float = 0.6, colour: str = BLACK, cut: float = 5) -> None:
        """Draw a frame with two corners cut, like armour plate."""
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        cut_top, cut_bottom = [(left, top + cut), (left + cut, top)], [(right, bottom - cut), (right - cut, bottom)]
        self.polygon([*cut_top, (right, top), *cut_bottom, (left, bottom)], colour, weight)

    def _width(self, text: str, ink: Ink) -> float:
        return self._typeface.width(text, ink.weight) * ink.size + ink.tracking * max(0, len(text) - 1)

    def _wrap(self, text: str, ink: Ink, width: float) -> list[str]:
        """Break text into lines: between words, and inside any word that is longer than a line."""
        return [line for part in text.split("\n") for line in self._wrap_paragraph(part, ink, width)]

    def _wrap_paragraph(self, text: str, ink: Ink, width: float) -> list[str]:
        lines, line, used, space = [], "", 0.0, self.width(" ", ink) + 2 * ink.tracking
        for word in filter(None, text.expandtabs(1).split(" ")):
            size = self.width(word, ink)
            if line and used + space + size <= width:
                line, used = f"{line} {word}", used + space + size
                continue
            if line:
                lines.append(line)
            line, used = word, size
            if size > width:
                line, used = "", 0.0
                for letter in word:
                    size = self.width(letter, ink) + ink.tracking
                    if line and used + size > width:
                        lines.append(line)
                        line, used = "", 0.0
                    line, used = line + letter, used + size
        return [each.replace(NO_BREAK, " ") for each in (*lines, line)]

    def underline(self, box: Box, weight: float = 0.4, colour: str = PALE) -> None:
        x, y, width, height = box
        self.line(x, y + height, x + width, y + height, weight, colour)

    def shade(self, box: Box, colour: str = WASH) -> None:
        self.polygon([(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)], colour)

    def lozenge(self, x: float, y: float, radius: float, colour: str = ACCENT, weight: float = 0) -> None:
        self.polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)], colour, weight)
