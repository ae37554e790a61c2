"""The grammar of a story: pronouns, articles, spans of time, and wordings with slots to fill."""

import re
from collections.abc import Mapping
from functools import cache

from muster.search import plain

FEMALE, MALE = "female", "male"
_GENDERS = {
    FEMALE: {"female", "f", "woman", "girl", "she", "she/her"},
    MALE: {"male", "m", "man", "boy", "he", "he/him"},
}
# A wording is written for "they". `s` ends a verb: "{they} serve{s}".
_SINGULAR = {"were": "was", "are": "is", "have": "has", "do": "does", "s": "s"}
_GRAMMAR = {
    FEMALE: {"they": "she", "them": "her", "their": "her", "themselves": "herself"} | _SINGULAR,
    MALE: {"they": "he", "them": "him", "their": "his", "themselves": "himself"} | _SINGULAR,
}
_THEY = {word: word for word in _GRAMMAR[FEMALE]} | {"s": ""}
_SMALL_NUMBERS = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SLOT = re.compile(r"\{(\w+)\}")


def known_gender(text: str) -> str:
    """Read a gender as female or male, however it was typed. Anything else gives a blank."""
    return next((gender for gender, spellings in _GENDERS.items() if text.strip().lower() in spellings), "")


def pronouns(gender: str) -> dict[str, str]:
    return _GRAMMAR.get(known_gender(gender), _THEY)


def with_article(noun: str) -> str:
    sounds_like_vowel = re.match(r"(?!uni|eu|one)[aeiou]|heir|hono", plain(noun))
    return f"an {noun}" if sounds_like_vowel else f"a {noun}"


def span(months: int) -> str:
    """Put a number of months roughly, as people say it."""
    number, unit = (months, "month") if months < 12 else (months // 12, "year")
    if number == 1:
        return f"a {unit}"
    return f"{_in_words(number)} {unit}s"


def _in_words(number: int) -> str:
    small, tens = _SMALL_NUMBERS.split(), _TENS.split()
    if number < 20:
        return small[number]
    if number >= 100:
        return str(number)
    ten, units = divmod(number, 10)
    return f"{tens[ten - 2]}-{small[units]}" if units else tens[ten - 2]


def echoes(text: str, before: str) -> bool:
    """Whether `text` opens as the last sentence `before` it does, or repeats one of the weightier words."""
    last_sentence = before.rpartition(". ")[2]
    if text.partition(" ")[0] == last_sentence.partition(" ")[0]:
        return True
    return any(word in before for word in _weighty_words(text))


@cache
def _weighty_words(wording: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z]{5,}", _SLOT.sub("", wording)))


def slots(wording: str) -> set[str]:
    return set(_SLOT.findall(wording))


@cache
def fillable(wordings: tuple[str, ...], known: frozenset[str]) -> tuple[str, ...]:
    return tuple(wording for wording in wordings if slots(wording) <= known)


def filled(wording: str, facts: Mapping[str, str]) -> str:
    return _SLOT.sub(lambda slot: facts[slot[1]], wording)


def as_sentences(text: str) -> str:
    return re.sub(r"(^|(?<=[.?]) )[a-z]", lambda start: start[0].upper(), text)
