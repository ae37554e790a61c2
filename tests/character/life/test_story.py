import re

import pytest

from muster import Dice
from muster.character.life.grammar import pronouns, slots, span, with_article
from muster.character.life.proposals import propose_life
from tests.character.making import MECH, ONES, entry, legal, make

FACTS = {"homeworld", "family", "trade", "school", "refusers", "toured", "regiment", "subject"}
FACTS |= {"years", "duty", "duties", "rank", "a_rank"}


def stories(character):
    return [propose_life(character, Dice(seed), ["story"]).story for seed in range(20)]


def test_it_tells_of_the_school_that_said_no_and_the_one_that_said_yes():
    character = legal("galedon", rejected_by=[("sun-zhang", MECH)], homeworld="Vega", regiment="1st Ghost")
    for story in stories(character):
        places = [story.index(name) for name in ("Vega", "Sun Zhang", "Galedon Military", "2nd Galedon", "1st Ghost")]
        assert places == sorted(places)


def test_a_tour_is_told_only_if_it_was_taken():
    assert all("Cadres" in story for story in stories(legal("sun-zhang", cadre_tour=True)))
    assert not any("Cadres" in story for story in stories(legal("sun-zhang")))


def test_a_washout_is_no_graduate():
    assert all(
        re.search("washed him out|five months", story) for story in stories(make("dover", dice=ONES, gender="m"))
    )


def test_it_tells_of_years_rank_and_advantages():
    served = [entry("service", months=100, note="pirate hunting"), entry("promote", rank="Tai-i")]
    for story in stories(legal("standard", log=served, advantages=["Title 2"])):
        assert all(words in story.lower() for words in ("eight years", "tai-i", "baronet"))


def test_money_that_went_on_training_is_not_boasted_of():
    assert not any(re.search("money|inheritance|bank", story) for story in stories(legal("osaka")))


@pytest.mark.parametrize(
    ("gender", "wrong"),
    [
        ("female", r"\b(he|him|his|their)\b"),
        ("Man", r"\b(she|her|their)\b"),
        ("", r"\b(s?he|him|his|her)\b|they (is|was|has)"),
    ],
)
def test_pronouns_follow_gender(gender, wrong):
    for story in stories(legal("sun-zhang", gender=gender, homeworld="Vega", advantages=["Extra Edge 1"])):
        assert not re.search(wrong, story, re.IGNORECASE)


def test_stories_differ_and_hold_whatever_was_typed_as_it_was_typed():
    told = stories(legal("standard", homeworld="{school} st. \\1", regiment="Otomo", advantages=["Toughness"]))
    assert len(set(told)) == 20
    assert all("{school} st. \\1" in story for story in told)


def test_a_blank_character_has_a_story_with_no_gaps():
    for story in stories(make(name="")):
        assert re.fullmatch(r"([A-Z][^{}]*?\w\. ?)+", story)
        assert "  " not in story


def test_every_wording_can_be_used_and_agrees_with_its_subject(rules):
    for lore in rules.lore.values():
        for text in (text for texts in lore.phrases.values() for text in texts):
            assert slots(text) <= FACTS | {"interest"} | pronouns("").keys(), text
            assert not re.search(r"\{they\} (is|was|has|does|are|were|have|do|(?!always)[a-z]+[^s\W]s)\b", text), text


@pytest.mark.parametrize(
    ("months", "words"),
    [(1, "a month"), (11, "eleven months"), (23, "a year"), (300, "twenty-five years"), (480, "forty years")],
)
def test_spans_of_time(months, words):
    assert span(months) == words


@pytest.mark.parametrize("words", ["an ISF agent", "an ilKhan", "a union boss", "an honour guard", "a Tai-i"])
def test_articles_go_by_sound(words):
    assert with_article(words.partition(" ")[2]) == words
