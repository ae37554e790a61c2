"""Forgiving name look-up. Case, accents, punctuation and ordinals are forgiven; spelling is never guessed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from muster.errors import InputError

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_NUMBERS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "twentieth": 20, "thirtieth": 30, "fortieth": 40}
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)


def plain(text: str) -> str:
    """Lower case, without accents or apostrophes."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
        text = "".join(letter for letter in letters if not _is_accent(letter) and unicodedata.category(letter) != "Cf")
    return re.sub("['\u2018\u2019\u02bc`]", "", text)


def _is_accent(letter: str) -> bool:
    return "\u0300" <= letter <= "\u036f"


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    found: list[str] = []
    tens = 0
    for word in re.findall(r"[^\W_]+", plain(text)):
        if word in _NUMBERS and tens:
            found[-1] = str(tens + _NUMBERS[word])
        elif word in _NUMBERS or word in _TENS:
            found.append(str(_NUMBERS.get(word) or _TENS[word]))
        elif word != "the":
            found.append(word[:-2] if re.fullmatch(r"\d+(st|nd|rd|th)", word) else word)
        tens = _TENS.get(word, 0)
    return tuple(found)


def squash(text: str) -> str:
    return "".join(words(text))


def mentions(text: str, phrase: str) -> bool:
    return set(words(phrase)) <= set(words(text))


def listed(names: Iterable[str], last: str = "or") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


class Index:
    """The names of one kind of thing. With `shortened`, whole words that fit only one name will do."""

    def __init__(self, kind: str, names: Mapping[str, Iterable[str]] | Iterable[str], shortened: bool = False) -> None:
        self.kind = kind
        self.names: Mapping[str, Iterable[str]] = names if isinstance(names, Mapping) else dict.fromkeys(names, ())
        self._shortened = shortened

    @cached_property
    def _spellings(self) -> dict[str, str]:
        aliases = {squash(alias): name for name, aliases in self.names.items() for alias in aliases}
        return aliases | {squash(name): name for name in self.names}

    def exact(self, text: str) -> str | None:
        """The name of the kind may follow, as the book has it: "Advanced Academy Package", "Infantry MOS"."""
        if text in self.names:
            return text
        typed = squash(text)
        bare = typed.removesuffix(squash(self.kind)).removesuffix("skill")
        return self._spellings.get(typed) or self._spellings.get(bare)

    def find(self, text: str) -> str | None:
        found = self.exact(text)
        if found is None and self._shortened and len(matches := self.containing(text)) == 1:
            return matches[0]
        return found

    def containing(self, text: str) -> list[str]:
        if not words(text):
            return []
        return [name for name, aliases in self.names.items() if any(mentions(each, text) for each in (name, *aliases))]

    def nearest(self, text: str, cutoff: float = 0.6) -> str | None:
        from difflib import get_close_matches

        close = get_close_matches(squash(text)[:100], self._spellings, 1, cutoff)
        return self._spellings[close[0]] if close else None

    def suggest(self, text: str) -> str:
        matches = self.containing(text)
        if 0 < len(matches) <= 8:
            return f"Did you mean {listed(matches)}?"
        if nearest := self.nearest(text):
            return f"Did you mean {nearest}?"
        if len(self.names) <= 25:
            return f"Choose from {listed(self.names)}." if self.names else "There are none to choose from."
        return f"The nearest is {self.nearest(text, 0)}."

    def miss(self, text: str) -> str:
        return f"There is no {self.kind} {text[:80]!r}."

    def require(self, text: str) -> str:
        found = self.find(text)
        if found is None:
            raise InputError(self.miss(text), self.suggest(text))
        return found


class SkillIndex(Index):
    """Skills, among them the families that take any subject, such as "SI: Poetry"."""

    def __init__(self, names: Mapping[str, Iterable[str]], families: Mapping[str, Iterable[str]]) -> None:
        super().__init__("skill", names)
        self._families = Index("skill", families)

    def find(self, text: str) -> str | None:
        if found := self.exact(text):
            return found
        parts = re.fullmatch(r"([^:/]+)[:/]\s*(\S.*)", text)
        family = parts and self._families.find(parts[1])
        return f"{family}: {_titled(parts[2])}" if parts and family else None

    def suggest(self, text: str) -> str:
        family = self._families.find(text)
        return f'Give it a subject, as in "{family}: Poetry".' if family else super().suggest(text)


def _titled(subject: str) -> str:
    """One spelling for a subject typed in any case; mixed case and short acronyms are meant, and stay."""
    subject = " ".join(subject.replace("\u2019", "'").split())
    if subject.isupper() and len(subject) > 4:
        subject = subject.lower()
    small = {"a", "and", "in", "of", "the"}
    return " ".join(
        word if index and word in small else word[0].upper() + word[1:] for index, word in enumerate(subject.split())
    )
