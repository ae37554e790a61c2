"""The files that a PDF carries."""

import logging
from io import BytesIO

from muster.errors import InputError
from muster.files import LARGEST_FILE, MEGABYTE


def attachments_of(content: bytes, origin: str) -> dict[str, bytes]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    found: dict[str, bytes] = {}
    size = 0
    try:
        for attachment in PdfReader(BytesIO(content)).attachment_list:
            name = "".join(filter(str.isprintable, attachment.name))
            found[name] = attachment.content
            if (size := size + len(found[name])) > LARGEST_FILE:
                break
    except Exception:  # A damaged PDF makes pypdf raise errors of every kind.
        raise InputError(f"{origin} is a damaged or locked PDF.", "Use the file as Muster wrote it.") from None
    if size > LARGEST_FILE:
        raise InputError(f"{origin} has attachments over the limit of {LARGEST_FILE // MEGABYTE} MB.", "Split it.")
    return found
