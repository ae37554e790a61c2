"""A PDF: its pages, bookmarks, pictures and attachments. The same input gives the same bytes."""

from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from muster.printing.fonts import Typeface
from muster.printing.job import PrintOptions, Printout
from muster.printing.pen import Box, Ink, Pen

MARGIN = 12.3 * 72 / 25.4
_FOOT = Ink(6.5, colour="0.45 0.45 0.45")
_FOOT_HEIGHT = 13
_SMALL_PRINT = "Muster · an unofficial fan tool for MechWarrior, Second Edition"
_PDF_VERSION = (1, 7)  # The first to let an attachment have a Unicode name.
rl_config.useA85 = 0


class Document:
    def __init__(self, title: str, options: PrintOptions) -> None:
        self.options = options
        width, self._height = size = A4 if options.paper == "a4" else LETTER
        self._typeface = Typeface(options.font)
        self._file = BytesIO()
        first_font: Any = self._typeface.name  # Or Helvetica is named on every page, and not embedded.
        self._canvas = Canvas(
            self._file, size, invariant=1, pageCompression=1, initialFontName=first_font, pdfVersion=_PDF_VERSION
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Muster")
        self._attachments: dict[str, bytes] = {}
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
        self.pen.flush()
        self._canvas.showPage()

    def attach(self, name: str, content: bytes) -> None:
        self._attachments[name] = content

    def finish(self) -> Printout:
        names: list[object] = []
        # Readers search the names by their bytes, so all are in one encoding, and sorted in it.
        encoding = "utf-8" if all(name.isascii() for name in self._attachments) else "utf-16-be"
        mark = "" if encoding == "utf-8" else "\ufeff"
        for name in sorted(self._attachments, key=lambda name: name.encode(encoding)):
            about = pdfdoc.PDFDictionary({"Type": "/EmbeddedFile"})
            stream = pdfdoc.PDFStream(about, self._attachments[name], [pdfdoc.PDFZCompress])
            text = f"<{(mark + name).encode(encoding).hex()}>"
            entry = {"Type": "/Filespec", "F": text, "UF": text, "EF": pdfdoc.PDFDictionary({"F": stream})}
            names += [text, pdfdoc.PDFDictionary(entry)]
        if names:
            files = pdfdoc.PDFDictionary({"Names": pdfdoc.PDFArray(names)})
            self._canvas.setCatalogEntry("Names", pdfdoc.PDFDictionary({"EmbeddedFiles": files}))
        self._canvas.save()
        return Printout(self._file.getvalue(), [*self.warnings, *self._typeface.warnings()])
