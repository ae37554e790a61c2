"""Tells what a file is by its content, unpacks what it carries, and names the kinds that Muster does not read."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml import DefusedXmlException, ElementTree

from muster.character.model.build import Build
from muster.errors import InputError
from muster.files import LARGEST_FILE, MEGABYTE
from muster.rules.source import TABLES
from muster.search import Index
from muster.text import listed

WHAT_IS_READ = (
    "Muster reads its own character and force files (.toml, .json) and PDFs, "
    "and imports MegaMek unit lists (.mul) and tables of pilots (.csv, .xlsx)."
)
LARGEST_XML = 16 * MEGABYTE
ZIP_SIGNATURE = b"PK\x03\x04"
_PDF_STARTS_WITHIN = 1024
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc), or one locked with a password",
    b"\x1f\x8b": "a gzip archive, such as a MekHQ campaign or a MegaMek saved game",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"RIFF": "a WebP picture or a recording",
    b"SQLite format 3": "an SQLite database",
    b"{\\rtf": "a Rich Text document",
    b"%!PS": "a PostScript file",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
}
_ARCHIVES = {
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "content.xml": "an OpenDocument file (.ods, .odt)",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_XML_ROOTS = {
    "campaign": "a MekHQ campaign",
    "personnel": "a MekHQ personnel file",
    "mech": "a Solaris Skunk Werks 'Mech design",
    "character": "another program's character, in XML",
    "workbook": "an Excel 2003 XML spreadsheet",
    "html": "a web page",
    "svg": "an SVG picture",
}
_TEXTS = {
    r"(?im)^(chassis|mass|walk mp):": "a MegaMek design file",
    r"(?m)^- \*\*Attributes:\*\*": "a stat block, which is for people to read",
}
# Up to the quote that the next attribute or the tag's end follows. Ending with the line keeps the search quick.
_ATTRIBUTE_VALUE = re.compile(r'="(.*?)(?="\s+[\w:.-]+\s*=\s*["\']|"\s*[/?]?>|$)', re.MULTILINE)
_KEYS_NAMED = 4
_SLIP_LIKENESS = 0.8


def not_read(origin: str, what: str) -> InputError:
    return InputError(f"{origin} is {what}.", WHAT_IS_READ)


def is_pdf(content: bytes) -> bool:
    """Whether the content is a PDF.

    Some programs put a few bytes before the header. A character's notes may mention one too, but not its end.
    """
    return content.lstrip().startswith(b"%PDF-") or (b"%PDF-" in content[:_PDF_STARTS_WITHIN] and b"%%EOF" in content)


@contextmanager
def opened_archive(content: bytes, origin: str) -> Iterator[ZipFile]:
    """Open a zip archive. Any error in opening or reading it is reported as damage."""
    try:
        yield ZipFile(BytesIO(content))
    except Exception:  # Each method of compression has errors of its own.
        raise not_read(origin, "a damaged workbook or ZIP archive") from None


def is_workbook(content: bytes, origin: str) -> bool:
    """Refuses any other archive."""
    if not content.startswith(ZIP_SIGNATURE):
        return False
    with opened_archive(content, origin) as archive:
        parts = archive.namelist()
    if "xl/workbook.xml" in parts:
        return True
    raise not_read(
        origin, next((what for part, what in _ARCHIVES.items() if part in parts), "a ZIP archive: unpack it")
    )


def refuse_known_binary(content: bytes, origin: str) -> None:
    for signature, what in _SIGNATURES.items():
        if content.startswith(signature):
            raise not_read(origin, what)


def parse_xml(text: str, origin: str, roots: tuple[str, ...]) -> Element:
    """Refuses a document whose root is not one of `roots`. No entity is ever expanded."""
    first = re.search(r"<([A-Za-z_][\w.-]{0,60})", re.sub(r"(?s)<!--.*?(-->|$)|<!\[CDATA\[", "", text[:MEGABYTE]))
    root = first[1].lower() if first else ""
    if root not in roots:
        raise not_read(origin, _XML_ROOTS.get(root, f"another program's XML, which begins with <{root}>"))
    if len(text) > LARGEST_XML:
        raise InputError(f"{origin} is over the limit of {LARGEST_XML // MEGABYTE} MB for XML.", "Split it.")
    try:
        with suppress(ElementTree.ParseError):
            return ElementTree.fromstring(text.lstrip())
        return ElementTree.fromstring(_ATTRIBUTE_VALUE.sub(_escaped, text.lstrip()))
    except DefusedXmlException:
        hint = "MegaMek writes none. Take out the <!DOCTYPE>, or save the list again from MegaMek."
        raise InputError(f"{origin} declares XML entities, which Muster never expands.", hint) from None
    except ElementTree.ParseError as error:
        raise InputError(f"{origin} is not valid XML: {error}.", "Fix it there, or save it again.") from None


def _escaped(value: re.Match[str]) -> str:
    """MegaMek does not escape what its users type, such as "Hansen & Sons" or "<3"."""
    text = re.sub(r"&(?!(amp|lt|gt|quot|apos|#[1-9]\d{1,4}|#x[\dA-Fa-f]{2,4});)", "&amp;", value[1])
    return '="' + text.replace("<", "&lt;").replace('"', "&quot;")


def looks_like_tables(text: str) -> bool:
    """Whether it was meant as TOML or JSON, so that the parser's complaint will help."""
    return re.search(r"\A\s*[{\[]|^[ \t\xa0]*[\w\"“'./-]+[ \t\xa0]*=", text, re.MULTILINE) is not None


def describe_text(text: str) -> str:
    for pattern, what in _TEXTS.items():
        if re.search(pattern, text):
            return what
    return "not text, and of no kind that Muster knows" if "\0" in text else "text of no kind that Muster knows"


def refuse_other_tables(tables: Mapping[str, Any], origin: str) -> None:
    """Refuse TOML or JSON that is plainly no character. A few wrong keys are slips, and `normalize` points to each."""
    own = Index("key", list(Build.model_fields))
    strange = [key for key in tables if not own.find(key)]
    if len(strange) < 2 or 2 * len(strange) < len(tables):
        return
    if {"characters", "forces"} & set(strange):
        raise InputError(f"{origin} is a whole roster.", "Import it, or export a character from it.")
    rule_tables = Index("table", list(TABLES))
    if 2 * sum(rule_tables.find(key) is not None for key in strange) >= len(strange):
        raise InputError(f"{origin} is a file of house rules.", "Give it to Muster with --rules.")
    if not all(own.nearest(key, _SLIP_LIKENESS) for key in strange):
        keys = listed((repr(key[:30]) for key in strange[:_KEYS_NAMED]), "and")
        raise not_read(origin, f"another program's file, with keys such as {keys}")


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
        hint = "Only a player's sheet carries one, unless --attach is given. Import a character file instead."
        raise InputError(f"{origin} has no character attached.", hint)
    maker = (producer or creator)[:_LONGEST_MAKER]
    cause = f"{origin} is a PDF that another program{f' ({maker})' if maker else ''} made or rebuilt"
    hint = f"Muster reads the attachments of a PDF as it wrote it, never the pages. {WHAT_IS_READ}"
    raise InputError(f"{cause}, and has no character attached.", hint)
