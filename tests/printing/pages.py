"""Measures rendered pages, with a PDF reader that is not the one that wrote them."""

from itertools import combinations

import pypdfium2
from PIL import ImageOps
from pypdfium2 import raw

MARGIN = 12 / 25.4 * 72
SIZES = {"a4": (595, 842), "letter": (612, 792)}
_SCALE = 2
_TOUCH = 0.3


def text_boxes(page):
    return [each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1)]


def overlaps(page):
    return [
        (one, other)
        for one, other in combinations(text_boxes(page), 2)
        if min(one[2], other[2]) - max(one[0], other[0]) > _TOUCH
        and min(one[3], other[3]) - max(one[1], other[1]) > _TOUCH
    ]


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
