"""Text: cleaning what users type, and the small phrases that every output shares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from muster.errors import InputError

# Control characters can drive a terminal and break XML; direction overrides can disguise a line.
REFUSED = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff"
NOT_TEXT = re.compile(rf"[{REFUSED}\ud800-\udfff]")

# What word processors and chat programs put in unseen: optional hyphens, zero-width spaces, marks of direction.
_UNSEEN = re.compile("[\x1c\x1d\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")

_WORDS_HYPHEN = "\x1e"


def without_invisibles(text: str, *, lines: bool = False) -> str:
    """Remove invisible characters.

    It changes nothing that the user could see: what would matter is left, to be refused.
    """
    if not (text.isascii() and text.isprintable()):
        text = _UNSEEN.sub("", text).replace(_WORDS_HYPHEN, "-")
        text = _BREAKS.sub("\n", text) if lines else _BREAKS.sub(" ", text).replace("\t", " ")
    return unicodedata.normalize("NFC", text).strip()


def clean_text(text: str, longest: int, *, lines: bool = False) -> str:
    text = without_invisibles(text, lines=lines)
    if found := NOT_TEXT.search(text):
        where = f"U+{ord(found[0]):04X}, at letter {found.start() + 1}"
        raise InputError(f"It holds a control character, or bytes that are not text ({where}).", "Take them out.")
    if "\n" in text and not lines:
        raise InputError("It holds a line break, which is a control character here.", "Put it on one line.")
    if len(text) > longest:
        raise InputError(f"It is over the limit of {longest:,} letters.", "Shorten it.")
    return text


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], last: str = "or") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(*parts: object, by: str = ", ") -> str:
    """Join the parts that are not empty."""
    return by.join(str(part) for part in parts if part)


def dotted(*parts: object) -> str:
    return joined(*parts, by=" · ")


def first_few(names: Iterable[object], most: int) -> list[str]:
    """The first names, and then a count of the rest: ["Akiko", "Goro", "3 more"]."""
    every = [str(name) for name in names]
    return every if len(every) <= most else [*every[:most], f"{len(every) - most:,} more"]


def first_few_listed(names: Iterable[object], most: int) -> str:
    """The same as a phrase: "Akiko, Goro and 3 more"."""
    return listed(first_few(names, most), "and")


def target_text(target: int | None) -> str:
    return "–" if target is None else f"{target}+"


def amount_text(amount: int | None) -> str:
    """A figure such as 1,897, or nothing where there is none."""
    return f"{amount:,}" if amount else ""


def multiplied(name: str, count: int) -> str:
    """A phrase such as "2 × Medium Laser", or for one, the name alone."""
    return f"{count} × {name}" if count > 1 else name


def tallied(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items()]
