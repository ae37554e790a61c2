"""Finding things by what users type. Case, accents, punctuation and ordinals are forgiven, but not spelling."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from enum import IntEnum
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from muster.errors import InputError
from muster.text import listed

T = TypeVar("T")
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
    """Put text in lower case, without accents or apostrophes."""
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
    """The form in which two names are compared. A Roman II keeps its space: a Marauder II C is no Marauder IIC."""
    return "".join("ii " if word == "ii" else word for word in words(text)).strip()


def mentions(text: str, phrase: str) -> bool:
    return set(words(phrase)) <= set(words(text))


class Index:
    """The names of one kind of thing. With `shortened`, whole words that fit only one name will do."""

    def __init__(self, kind: str, names: Mapping[str, Iterable[str]] | Iterable[str], shortened: bool = False) -> None:
        self.kind = kind
        self.names: Mapping[str, Iterable[str]] = names if isinstance(names, Mapping) else dict.fromkeys(names, ())
        self._shortened = shortened

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        aliases = {squash(alias): name for name, aliases in self.names.items() for alias in aliases}
        return aliases | {squash(name): name for name in self.names}

    def exact(self, text: str) -> str | None:
        """Find a whole name or alias.

        The kind may follow, as in the book: "Advanced Academy Package", "Infantry MOS".
        """
        if text in self.names:
            return text
        typed = squash(text)
        bare = typed.removesuffix(squash(self.kind)).removesuffix("skill")
        return self._by_spelling.get(typed) or self._by_spelling.get(bare)

    def find(self, text: str) -> str | None:
        found = self.exact(text)
        if found is None and self._shortened and len(matches := self.containing(text)) == 1:
            return matches[0]
        return found

    def find_or_keep(self, text: str) -> str:
        """The name as it is spelt here, or else the text as it was typed."""
        return self.find(text) or text

    def containing(self, text: str) -> list[str]:
        wanted = set(words(text))
        return list(dict.fromkeys(name for name, its_words in self._words if wanted and wanted <= its_words))

    @cached_property
    def _words(self) -> list[tuple[str, set[str]]]:
        return [(name, set(words(each))) for name in self.names for each in self.spellings(name)]

    def _beginning_with(self, start: str) -> list[str]:
        return [name for name in self.names if squash(name).startswith(start)] if start else []

    def nearest(self, text: str, cutoff: float = 0.6) -> str | None:
        close = get_close_matches(squash(text)[:100], self._by_spelling, 1, cutoff)
        return self._by_spelling[close[0]] if close else None

    def suggest(self, text: str) -> str:
        matches = self.containing(text) or self._beginning_with(squash(text))
        if 0 < len(matches) <= 8:
            return f"Did you mean {listed(matches)}?"
        if nearest := self.nearest(text):
            return f"Did you mean {nearest}?"
        if len(self.names) <= 25:
            return f"Choose from {listed(self.names)}." if self.names else "There are none to choose from."
        return f"The nearest is {self.nearest(text, 0)}."

    def miss(self, text: str) -> str:
        return f"There is no {self.kind} {text[:80]!r}."

    def spellings(self, name: str) -> list[str]:
        """The name and its aliases, for a search."""
        return [name, *self.names.get(name, ())]

    def require(self, text: str) -> str:
        found = self.find(text)
        if found is None:
            raise InputError(self.miss(text), self.suggest(text))
        return found


class Fit(IntEnum):
    """How well a search fits one thing, the best first."""

    WHOLE_NAME = 0
    IN_NAME = 1
    FIRST_WORD_IN_NAME = 2
    IN_DETAILS = 3
    NONE = 4


class Searchable(NamedTuple):
    """One thing's names and details, in the form in which a search compares them."""

    squashed: list[str]
    named: str
    described: str
    everything: str

    @classmethod
    def of(cls, names: Iterable[str], details: Iterable[str] = ()) -> "Searchable":
        names = list(names)
        squashed, named, described = [squash(name) for name in names], _spaced(names), _spaced(details)
        return cls(squashed, named, described, " ".join([*squashed, named, described]))

    def fit(self, whole: str, wanted: tuple[str, ...]) -> Fit:
        """Every word that is wanted must be part of a word in the names, or begin a word in the details."""
        if whole in self.squashed:
            return Fit.WHOLE_NAME
        missing = [word for word in wanted if not _has_word(self.named, word, anywhere=True)]
        if not missing:
            return Fit.IN_NAME
        if not all(_has_word(self.described, word, anywhere=False) for word in missing):
            return Fit.NONE
        return Fit.IN_DETAILS if wanted[0] in missing else Fit.FIRST_WORD_IN_NAME


def fit(query: str, names: Iterable[str], details: Iterable[str] = ()) -> Fit:
    return Searchable.of(names, details).fit(squash(query), words(query))


def _spaced(texts: Iterable[str]) -> str:
    return "".join(f" {word}" for text in texts for word in words(text))


def _has_word(spaced: str, word: str, *, anywhere: bool) -> bool:
    """A plural finds its singular. A number must be whole, so that "2nd" does not find the 22nd."""
    if word.isdigit():
        return word in spaced and re.search(rf"(?<!\d){word}(?!\d)", spaced) is not None
    is_plural = len(word) > 3 and word.endswith("s")
    return (word if anywhere else f" {word}") in spaced or (is_plural and f" {word[:-1]}" in spaced)


def search(
    query: str,
    items: Iterable[T],
    names: Callable[[T], Iterable[str]],
    details: Callable[[T], Iterable[str]] = lambda item: (),
) -> list[T]:
    """The items that fit the query, the best first. An empty query leaves them all, in their order."""
    if not words(query):
        return list(items)
    return search_prepared(query, ((item, Searchable.of(names(item), details(item))) for item in items))


def search_prepared(query: str, items: Iterable[tuple[T, Searchable]]) -> list[T]:
    """As `search`, for a long list that is searched again and again."""
    whole, wanted, ranked = squash(query), words(query), []
    stem = max(wanted, key=len, default="").removesuffix("s")  # Whatever fits has this, which is quick to look for.
    for item, text in items:
        if stem in text.everything and (how := text.fit(whole, wanted)) != Fit.NONE:
            begins_a_name = any(name.startswith(whole) for name in text.squashed)
            ranked.append(((how, not begins_a_name), item))
    return [item for _, item in sorted(ranked, key=itemgetter(0))]
