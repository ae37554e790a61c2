"""A PDF: its pages, bookmarks, pictures and attachments. The same input gives the same bytes."""

import re
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from muster.printing.fonts import Typeface
from muster.printing.pen import Box, Ink, Pen
from muster.printing.request import Printout, PrintRequest

MARGIN = 12.3 * 72 / 25.4
_FOOT = Ink(6.5, colour="#737373")
_FOOT_HEIGHT = 13
_SMALL_PRINT = "Muster · an unofficial fan tool for MechWarrior, Second Edition"
_PDF_VERSION = (1, 7)  # The first to let an attachment have a Unicode name.
_HIGH_LETTER = re.compile(rb"(?<=> <)[0-9A-F]{5,6}(?=>)")
rl_config.useA85 = 0


class Document:
    def __init__(self, title: str, request: PrintRequest, portrait: Callable[[str], bytes | None]) -> None:
        self.portrait = portrait
        width, self._height = size = A4 if request.paper == "a4" else LETTER
        self._typeface = Typeface(request.font)
        self._file = BytesIO()
        first_font: Any = self._typeface.name  # Or Helvetica is named on every page, and not embedded.
        self._canvas = Canvas(
            self._file, size, invariant=1, pageCompression=1, initialFontName=first_font, pdfVersion=_PDF_VERSION
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Muster")
        self._bookmarks = 0
        self.warnings: list[str] = []
        self.pen = Pen(self._canvas, self._typeface, self._height)
        self.body = Box(MARGIN, MARGIN, width - 2 * MARGIN, self._height - 2 * MARGIN - _FOOT_HEIGHT)

    def bookmark(self, title: str) -> None:
        self._bookmarks += 1
        self._canvas.bookmarkPage(f"b{self._bookmarks}")
        self._canvas.addOutlineEntry(title, f"b{self._bookmarks}")

    def picture(self, jpeg: bytes, box: Box) -> None:
        self._canvas.drawImage(ImageReader(BytesIO(jpeg)), box.x, self._height - box.bottom, box.width, box.height)

    def end_page(self, number: int, of: int) -> None:
        baseline = self.body.bottom + _FOOT_HEIGHT - 2.5
        self.pen.text(_SMALL_PRINT, self.body.x, baseline, _FOOT)
        self.pen.text(f"Page {number} of {of}", self.body.right, baseline, _FOOT, "right")
        self._canvas.showPage()

    def finish(self, attachments: Mapping[str, bytes]) -> Printout:
        self._canvas.save()
        pdf = _with_high_letters_mended(self._file) if self._typeface.has_high_letters else self._file
        pdf = _with_attachments(pdf, attachments) if attachments else pdf
        return Printout(pdf.getvalue(), [*self.warnings, *self._typeface.warnings()])


def _with_high_letters_mended(pdf: BytesIO) -> BytesIO:
    """Make letters beyond U+FFFF copy as themselves.

    A font's ToUnicode map must be in UTF-16, where they take a pair of codes. ReportLab writes the bare code point.
    """
    from pypdf import PdfWriter  # Slow to import.

    def as_pair(code: re.Match[bytes]) -> bytes:
        return chr(int(code[0], 16)).encode("utf-16-be").hex().upper().encode()

    writer, whole = PdfWriter(clone_from=pdf, keep_initial_header=True), BytesIO()
    resources: Any = writer.pages[0]["/Resources"]  # Every page names all the fonts.
    for font in resources["/Font"].values():
        letters = font["/ToUnicode"]
        letters.set_data(_HIGH_LETTER.sub(as_pair, letters.get_data()))
    writer.write(whole)
    return whole


def _with_attachments(pdf: BytesIO, attachments: Mapping[str, bytes]) -> BytesIO:
    from pypdf import PdfWriter  # Slow to import.

    writer, whole = PdfWriter(clone_from=pdf, keep_initial_header=True), BytesIO()
    for name, content in attachments.items():
        writer.add_attachment(name, content)
    writer.write(whole)
    return whole
