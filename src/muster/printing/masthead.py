"""The top of a page."""

from collections.abc import Sequence

from muster.printing.banners import Banner
from muster.printing.document import Document
from muster.printing.flow import Section, pour_pages
from muster.printing.fonts import BOLD
from muster.printing.pen import ACCENT, BLACK, BODY, GREY, Box, Ink, Pen
from muster.printing.wording import dotted

HEIGHT = 62
_KICKER = Ink(7.5, BOLD, ACCENT, 1.5)


def masthead(
    pen: Pen, box: Box, banner: Banner, kind: str, title: str, subtitle: str, marks: str = "", *, reserved: float = 0
) -> None:
    """`reserved` is kept clear to the right of the titles."""
    banner.hoist(pen, box.x + 27, box.y + 27, 27)
    text = Box(box.x + 64, box.y, box.width - 64, HEIGHT)
    pen.fit(dotted(banner.heading, kind).upper(), text.band(0, 11), _KICKER)
    text = text._replace(width=text.width - reserved)
    pen.fit(title, text.band(12, 30), Ink(25, BOLD))
    line, room = text.band(43, 14), pen.width(marks, _KICKER) + 8 if marks else 0
    pen.fit(marks, line._replace(x=line.right - room, width=room), _KICKER, "right")
    pen.fit(subtitle, line._replace(width=line.width - room), BODY._replace(size=10.5, colour=GREY))
    pen.underline(box.band(0, HEIGHT - 2), 1.6, BLACK)
    pen.underline(box.band(0, HEIGHT + 0.5), 0.5, ACCENT)


def fits_one_page(document: Document, sections: Sequence[Section]) -> bool:
    return len(pour_pages(document, sections, HEIGHT + 2, 1)) == 1


def print_pages(
    document: Document,
    banner: Banner,
    kind: str,
    title: str,
    subtitle: str,
    sections: Sequence[Section],
    columns: int = 1,
) -> None:
    """Under a masthead, for as many pages as it takes."""
    pages = pour_pages(document, sections, HEIGHT + 2, columns)
    for number, page in enumerate(pages, 1):
        masthead(document.pen, document.body, banner, kind, title, subtitle)
        for column in page:
            column.draw(document.pen, fill=False)
        document.end_page(number, len(pages))
