"""Measures rendered pages, with a PDF reader that is not the one that wrote them."""

import re
from collections import namedtuple
from ctypes import c_float

import pypdfium2
from PIL import ImageOps
from pypdfium2 import raw

from tests.support import pdf_text

MARGIN = 12 / 25.4 * 72
SIZES = {"a4": (595, 842), "letter": (612, 792)}
_SCALE = 2
_TOUCH = 0.3
# A circle is a move and four curves. A plate is a filled outline of straight lines, and its pips follow it.
CIRCLE = re.compile(rb"n\n([\d.]+) \S+ m\n(?:\S+ ){4}([\d.]+) \S+ c\n(?:[^\n]* c\n){3}B")
PLATE = re.compile(rb" l h\nB\*?\n(?:[^\n]* (?:RG|w|rg)\n)+((?:n\n[^\n]* m\n(?:[^\n]* c\n){4}B\*?\n)+)")
Bounds = namedtuple("Bounds", "left bottom right top")


def text_boxes(page):
    """By PDFium's own calls, since its wrappers would take most of a long test's time."""
    edges, boxes = [c_float() for _ in Bounds._fields], []
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        each = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_TEXT and raw.FPDFPageObj_GetBounds(each, *edges):
            boxes.append(Bounds(*(edge.value for edge in edges)))
    return boxes


def overlaps(page):
    return overlapping(text_boxes(page))


def overlapping(boxes):
    """Sweeps up the page, so that each box meets only those at its own height."""
    found, level = [], []
    for box in sorted(boxes, key=lambda box: box.bottom):
        level = [other for other in level if other.top - box.bottom > _TOUCH]
        found += [(box, other) for other in level if min(box.right, other.right) - max(box.left, other.left) > _TOUCH]
        level.append(box)
    return found


def assert_well_set(path, paper):
    """No text lies on other text, and no ink of any kind is in the margins."""
    for number, page in enumerate(pypdfium2.PdfDocument(path), 1):
        width, height = page.get_size()
        assert (round(width), round(height)) == SIZES[paper]
        assert text_boxes(page)
        assert overlaps(page) == [], number
        left, top, right, bottom = (
            n / _SCALE for n in ImageOps.invert(page.render(_SCALE).to_pil().convert("L")).getbbox()
        )
        assert min(left, top, width - right, height - bottom) >= MARGIN - 1 / _SCALE, number


def page_count(path):
    return len(pypdfium2.PdfDocument(path))


def missing_from(pdf, items):
    """Lines may wrap anywhere, and labels are set in capitals."""
    text = "".join(pdf_text(pdf).split()).lower()
    return [item for item in items if "".join(item.split()).lower() not in text]
