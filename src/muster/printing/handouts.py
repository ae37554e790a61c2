"""Handouts, four to a page, to cut out and give the players as they meet each person."""

from collections.abc import Sequence

from muster.printing.cards import in_quarters
from muster.printing.cells import figure_line
from muster.printing.document import Document
from muster.printing.flow import Row, stack
from muster.printing.fonts import BOLD
from muster.printing.masthead import banner_of
from muster.printing.pen import ACCENT, BLACK, GREY, LABEL, Box, Ink
from muster.printing.sheet_head import draw_portrait
from muster.sheet.scenario import Handout

_PICTURE_WIDTH, _PICTURE_HEIGHT = 128, 160
_DEVICE_RADIUS = 46
_PENCIL_LINE = 16


def print_handouts(document: Document, handouts: Sequence[Handout]) -> None:
    for frame, handout in in_quarters(document, handouts):
        document.bookmark(f"Handout: {handout.name}")
        _draw(document, frame, handout)


def _draw(document: Document, frame: Box, handout: Handout) -> None:
    pen, banner, card = document.pen, banner_of(handout.faction), frame.inset(14, 12)
    pen.panel(frame, 0.8, BLACK, 8)
    middle = card.x + card.width / 2
    picture = Box(middle - _PICTURE_WIDTH / 2, card.y + 16, _PICTURE_WIDTH, _PICTURE_HEIGHT)
    if draw_portrait(document, picture, handout.portrait, handout.name):
        banner.hoist(pen, card.x + 14, card.y + 30, 14)
    else:
        picture = picture._replace(height=2 * _DEVICE_RADIUS + 16)
        banner.hoist(pen, middle, picture.y + picture.height / 2, _DEVICE_RADIUS)
    pen.fit(handout.faction.name.upper(), card.band(0, 10), Ink(7.5, BOLD, ACCENT, 1.5), "centre")

    def centred(text: str, height: float, ink: Ink) -> list[Row]:
        return [Row(height, lambda box: pen.fit(text, box, ink, "centre"))] if text else []

    rows = [
        *centred(handout.rank, 15, Ink(11, BOLD, ACCENT)),
        *centred(handout.name, 26, Ink(20, BOLD)),
        *centred(handout.unit, 15, Ink(10, colour=GREY)),
        Row(4, lambda box: pen.underline(box, 0.8, ACCENT)),
        Row(4, lambda box: None),
        *([figure_line(pen, handout.looks)] if handout.looks else []),
        Row(18, lambda box: pen.fit("WHAT WE KNOW", box.band(10, 8), LABEL)),
    ]
    spare = stack(card.band(picture.bottom + 6 - card.y, card.bottom - picture.bottom - 6), rows)
    stack(spare, [Row(_PENCIL_LINE, pen.underline)] * int(spare.height / _PENCIL_LINE))
