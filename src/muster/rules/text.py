"""What users type or paste, as it may be stored."""

import re
import unicodedata

from muster.errors import InputError

# Control characters can drive a terminal and break XML; direction overrides can disguise a line.
REFUSED = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff"
# What word processors and chat programs put in unseen: optional hyphens, zero-width spaces, marks of direction.
_UNSEEN = re.compile("[\x1c\x1d\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_WORDS_HYPHEN = "\x1e"


def without_invisibles(text: str, *, lines: bool = False) -> str:
    """Changes nothing that the user could see. What would matter is left, to be refused."""
    if not (text.isascii() and text.isprintable()):
        text = _UNSEEN.sub("", text).replace(_WORDS_HYPHEN, "-")
        text = _BREAKS.sub("\n", text) if lines else _BREAKS.sub(" ", text).replace("\t", " ")
    return unicodedata.normalize("NFC", text).strip()


def clean_text(text: str, longest: int, *, lines: bool = False) -> str:
    text = without_invisibles(text, lines=lines)
    if found := re.search(rf"[{REFUSED}\ud800-\udfff]", text):
        where = f"U+{ord(found[0]):04X}, at letter {found.start() + 1}"
        raise InputError(f"It holds a control character, or bytes that are not text ({where}).", "Take them out.")
    if "\n" in text and not lines:
        raise InputError("It holds a line break, which is a control character here.", "Put it on one line.")
    if len(text) > longest:
        raise InputError(f"It is over the limit of {longest:,} letters.", "Shorten it.")
    return text
