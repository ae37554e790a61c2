"""Many people's stories do not read alike, and nothing in one happens before it could."""

import datetime
import re
from collections import Counter

import pytest

from muster import load_rules
from tests.forces.people import npcs

RULES = load_rules()
CROWDS = [
    *({"faction": faction, "experience": experience} for faction in RULES.factions for experience in (None, "Veteran")),
    *({"faction": faction, "rank": RULES.factions[faction].ranks.officers[2]} for faction in RULES.factions),
    *({"role": role} for role in RULES.roles),
    {"faction": "ghost-bear", "role": "technician"},
]
OF_THE_INVASION = re.compile(
    r"Clan|Jaguar|Falcons?\b|Nova Cat|Bear|invasion|occupation|occupied(?! him| her| them)"
    r"|truce|Tukayyid|Prince Victor|Chaos March"
)


def runs_of_five_words(story):
    words = re.findall(r"[\w'-]+", story.lower())
    return {" ".join(words[start : start + 5]) for start in range(len(words) - 4)}


def overused(people):
    counts = Counter(run for each in people for run in runs_of_five_words(each.build.story))
    return {run: count for run, count in counts.items() if count > len(people) / 10}


def test_no_run_of_five_words_is_in_more_than_a_tenth_of_the_stories():
    assert overused(npcs(200)) == {}


@pytest.mark.slow
@pytest.mark.parametrize("asked", CROWDS, ids=lambda asked: " ".join(filter(None, asked.values())))
def test_nor_in_those_of_any_faction_rank_or_trade(asked):
    assert overused(npcs(200, seed=2, **asked)) == {}


def test_no_tour_on_the_clan_front_begins_before_3049():
    events = [event for npc in npcs(60, experience="Elite") for event in npc.history]
    years = [event.date.year for event in events if "Clan" in event.text]
    assert years
    assert min(years) >= 3049


def test_no_story_gives_the_clans_more_years_than_there_have_been():
    veterans = [npc for npc in npcs(60, experience="Elite") if npc.months > 10 * 12]
    assert len(veterans) > 50
    assert not [npc.build.story for npc in veterans if "Clan" in npc.build.story]


@pytest.mark.parametrize("faction", ["combine", "davion", "lyran", "mercenary", "pirate"])
def test_in_3025_nobody_has_heard_of_the_clans(faction):
    today = datetime.date(3025, 1, 1)
    people = npcs(45, faction=faction, experience="Veteran", today=today)
    roles = [key for key, role in RULES.roles.items() if role.is_open_to(faction, RULES.factions[faction])]
    people += [npc for role in roles if faction == "combine" for npc in npcs(8, role=role, today=today)]
    told = [text for npc in people for text in (npc.build.story, npc.build.hook, *map(str, npc.history))]
    assert not [text for text in told if OF_THE_INVASION.search(text) or re.match(r"\d{4}: ", text)]
