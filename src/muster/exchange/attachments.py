"""The files that a PDF carries, or a browser's download."""

import logging
import re
from io import BytesIO

from muster.errors import InputError
from muster.exchange.recognising import WHAT_IS_READ, ZIP_SIGNATURE, opened_archive
from muster.files import LARGEST_FILE, MEGABYTE

_LONGEST_MAKER = 60
_MOST_ATTACHMENTS = 50_000
"""More than the sheets that fit in the largest file. pypdf's own limit is 1,000."""
_EXPORTED_NAME = re.compile(r"[^/]+\.(toml|json|jpg)")


def _printable(text: object) -> str:
    return "".join(filter(str.isprintable, str(text)))


def exported_files_in(content: bytes, origin: str) -> dict[str, bytes]:
    """The files of a ZIP archive such as the browser downloads. Any other content has none."""
    if not content.startswith(ZIP_SIGNATURE):
        return {}
    with opened_archive(content, origin) as archive:
        if not all(map(_EXPORTED_NAME.fullmatch, archive.namelist())):
            return {}
        if sum(part.file_size for part in archive.infolist()) <= LARGEST_FILE:
            return {_printable(name): archive.read(name) for name in archive.namelist()}
    raise InputError(f"{origin} unpacks to over the limit of {LARGEST_FILE // MEGABYTE} MB.", "Split it.")


def attachments_of(content: bytes, origin: str) -> dict[str, bytes]:
    """Refuses a PDF that carries no character file, saying why that may be."""
    from pypdf import PdfReader, apply_configuration

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    found: dict[str, bytes] = {}
    size = 0
    try:
        reader = PdfReader(BytesIO(content[content.index(b"%PDF-") :]))
        about = reader.metadata
        creator, producer = (_printable(text or "") for text in (about and about.creator, about and about.producer))
        with apply_configuration(embedded_files_maximum_count=_MOST_ATTACHMENTS):
            for attachment in reader.attachment_list:
                name = _printable(attachment.name)
                found[name] = attachment.content
                if (size := size + len(found[name])) > LARGEST_FILE:
                    break
    except Exception:  # A damaged PDF makes pypdf raise errors of every kind.
        raise InputError(f"{origin} is a damaged or locked PDF.", "Use the file as Muster wrote it.") from None
    if size > LARGEST_FILE:
        raise InputError(f"{origin} has attachments over the limit of {LARGEST_FILE // MEGABYTE} MB.", "Split it.")
    if any(name.endswith(".toml") for name in found):
        return found
    if creator == "Muster" and "ReportLab" in producer:
        mend = "Only a player's sheet carries one, unless --attach is given. Import a character file instead."
        raise InputError(f"{origin} has no character attached.", mend)
    maker = (producer or creator)[:_LONGEST_MAKER]
    cause = f"{origin} is a PDF that another program{f' ({maker})' if maker else ''} made or rebuilt"
    mend = f"Muster reads the attachments of a PDF as it wrote it, never the pages. {WHAT_IS_READ}"
    raise InputError(f"{cause}, and has no character attached.", mend)
