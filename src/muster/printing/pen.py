"""Draws text and lines on a page, measuring down from its top. Nothing that it writes is parsed as markup."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from muster.printing.fonts import BOLD, REGULAR, Typeface

BLACK, GREY, PALE, WASH, WHITE = (f"{shade} {shade} {shade}" for shade in (0.08, 0.38, 0.68, 0.92, 1))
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
_ARC = 0.5523  # How far along its tangents a Bézier curve must reach to be a quarter of a circle.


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


@lru_cache(maxsize=256)
def _squares(size: float, count: int, step: float) -> str:
    row = " ".join(f"{index * step:.2f} 0 {size:.2f} {size:.2f} re" for index in range(count))
    return f"{GREY} RG 0.45 w {row} S"


@lru_cache(maxsize=256)
def _panel(width: float, height: float, cut: float) -> str:
    corners = [(cut, 0), (width, 0), (width, height - cut), (width - cut, height), (0, height), (0, cut)]
    return _path(corners, 0)


def _path(points: Iterable[Point], top: float) -> str:
    first, *rest = (f"{x:.2f} {top - y:.2f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l"


class Pen:
    """Gathers a page's operators itself, which is several times faster than a canvas call for each."""

    def __init__(self, canvas: Canvas, typeface: Typeface, page_height: float) -> None:
        self._canvas, self._typeface, self._top = canvas, typeface, page_height
        self.accent = BLACK
        self._operators: list[str] = []
        # Most of what is on one page is on the next too.
        self._drawn: dict[Hashable, str] = {}
        self.width, self.wrap = cache(self._width), cache(self._wrap)
        self._set_once, self._fit_once = cache(self._set), cache(self._fit)

    def flush(self) -> None:
        self._canvas.addLiteral("\n".join(self._operators))
        self._operators.clear()

    def _paint(self, colour: str) -> str:
        return self.accent if colour == ACCENT else colour

    def _width(self, text: str, ink: Ink) -> float:
        return self._typeface.width(text, ink.weight) * ink.size + ink.tracking * max(0, len(text) - 1)

    def _set(self, text: str, x: float, baseline: float, ink: Ink, align: Align) -> str:
        """The operators for a line of text, measured from wherever they are later put."""
        written = self._canvas.beginText(round(x - self.width(text, ink) * _SHARE_LEFT[align], 2), round(-baseline, 2))
        written.setCharSpace(ink.tracking)
        for font, run in self._typeface.runs(text, ink.weight):
            written.setFont(font.fontName, ink.size)
            written.textOut(run)
        return written.getCode()

    def _put(self, operators: str, x: float, y: float, colour: str) -> None:
        self._operators.append(f"q 1 0 0 1 {x:.2f} {self._top - y:.2f} cm {self._paint(colour)} rg {operators} Q")

    def text(self, text: str, x: float, baseline: float, ink: Ink, align: Align = "left") -> None:
        if text:
            self._put(self._set_once(text, 0, 0, ink, align), x, baseline, ink.colour)

    def repeated(self, key: Hashable, box: Box, draw: Callable[[Box], None]) -> None:
        """Draws it once, and copies that wherever the same `key` comes again in a box of the same size."""
        known = (key, box.width, box.height, self.accent)
        if known not in self._drawn:
            start = len(self._operators)
            draw(Box(0, self._top, box.width, box.height))
            self._drawn[known] = "\n".join(self._operators[start:])
            del self._operators[start:]
        self._put(self._drawn[known], box.x, box.y, BLACK)

    def upright(self, text: str, baseline: float, middle: float, ink: Ink) -> None:
        """Reading up the page."""
        self._operators.append(f"q 0 1 -1 0 {baseline:.2f} {self._top - middle:.2f} cm")
        self.text(text, 0, self._top, ink, "centre")
        self._operators.append("Q")

    @contextmanager
    def shrunk(self, box: Box, scale: float) -> Iterator[Box]:
        """Gives a larger box, in which whatever is drawn lands inside `box`."""
        x, y = box.x * (1 - scale), (self._top - box.y) * (1 - scale)
        self._operators.append(f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm")
        yield Box(box.x, box.y, box.width / scale, box.height / scale)
        self._operators.append("Q")

    def _wrap(self, text: str, ink: Ink, width: float) -> list[str]:
        """Breaks between words, and inside any word that is longer than a line."""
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

    def fit(self, text: str, box: Box, ink: Ink, align: Align = "left") -> None:
        """All of the text, centred down the box: shrunk a little if that is enough, else wrapped and shrunk."""
        if text:
            self._put(self._fit_once(text, box.width, box.height, ink, align), box.x, box.y, ink.colour)

    def _fit(self, text: str, width: float, height: float, ink: Ink, align: Align) -> str:
        lines, needed = [text], self.width(text, ink)
        if needed > width:
            one_line = ink.size * width / needed
            size = ink.size if one_line < LEAST_SHRINK * ink.size else one_line
            while size > one_line and len(self.wrap(text, ink.sized(size), width)) * size * TIGHT_LEADING > height:
                size *= 0.94
            ink = ink.sized(int(max(size, one_line) * 20) / 20 or 0.05)
            if size > one_line:
                lines = self.wrap(text, ink, width)
        step, x = ink.size * TIGHT_LEADING, width * _SHARE_LEFT[align]
        baseline = (height - step * (len(lines) - 1) + ink.size * _CAP_HEIGHT) / 2
        return " ".join(self._set(line, x, baseline + number * step, ink, align) for number, line in enumerate(lines))

    def line(self, x1: float, y1: float, x2: float, y2: float, weight: float = 0.4, colour: str = PALE) -> None:
        path = f"{x1:.2f} {self._top - y1:.2f} m {x2:.2f} {self._top - y2:.2f} l"
        self._operators.append(f"{self._paint(colour)} RG {weight} w {path} S")

    def underline(self, box: Box, weight: float = 0.4, colour: str = PALE) -> None:
        x, y, width, height = box
        self.line(x, y + height, x + width, y + height, weight, colour)

    def squares(
        self, x: float, y: float, size: float, count: int, step: float, stroked: int = 0, crossed: int = 0
    ) -> None:
        """A row of boxes to tick. The first `stroked` have a stroke through them, and the first `crossed` another."""
        self._put(_squares(size, count, step), x, y + size, WHITE)
        for left in (x + index * step for index in range(min(stroked, count))):
            self.line(left, y + size, left + size, y, 0.9, BLACK)
        for left in (x + index * step for index in range(min(crossed, count))):
            self.line(left, y, left + size, y + size, 0.9, BLACK)

    def circles(self, centres: Iterable[Point], radius: float, colour: str = BLACK, weight: float = 0.5) -> None:
        """White inside, to take a pencil."""
        r, k = round(radius, 2), round(radius * _ARC, 2)
        ring = f"{r} 0 m {r} {k} {k} {r} 0 {r} c -{k} {r} -{r} {k} -{r} 0 c "
        ring += f"-{r} -{k} -{k} -{r} 0 -{r} c {k} -{r} {r} -{k} {r} 0 c b"
        self._operators.append(f"{self._paint(colour)} RG {WHITE} rg {weight} w")
        self._operators += [f"q 1 0 0 1 {x:.2f} {self._top - y:.2f} cm {ring} Q" for x, y in centres]

    def polygon(self, points: Iterable[Point], colour: str, weight: float = 0, fill: str = "") -> None:
        """Filled with `colour`, unless it is given a line's weight: then it is outlined, round any `fill`."""
        path, colour = _path(points, self._top), self._paint(colour)
        if not weight:
            self._operators.append(f"{colour} rg {path} f")
        elif fill:
            self._operators.append(f"{colour} RG {self._paint(fill)} rg {weight:.2f} w {path} b")
        else:
            self._operators.append(f"{colour} RG {weight:.2f} w {path} s")

    def shade(self, box: Box, colour: str = WASH) -> None:
        self.polygon([(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)], colour)

    def panel(self, box: Box, weight: float = 0.6, colour: str = BLACK, cut: float = 5) -> None:
        """A frame with two corners cut, like armour plate."""
        self._put(f"{self._paint(colour)} RG {weight} w {_panel(box.width, box.height, cut)} s", box.x, box.y, WHITE)

    def lozenge(self, x: float, y: float, radius: float, colour: str = ACCENT, weight: float = 0) -> None:
        self.polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)], colour, weight)
