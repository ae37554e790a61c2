"""Ranks and callsigns that a list writes into names, and the factions that its ranks point to."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from muster.exchange.pilot_lists.pilots import ListedPilot, PilotList, mention_few, quoted
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION, WEIGHT_CLASSES
from muster.search import Index
from muster.text import joined

_SPELLINGS = {
    "Private": ["Pvt"],
    "Corporal": ["Cpl"],
    "Sergeant": ["Sgt"],
    "Leftenant": ["Lieutenant", "Lt"],
    "Captain": ["Capt", "Cpt"],
    "Major": ["Maj"],
    "Leftenant Colonel": ["Lieutenant Colonel", "Lt Col"],
    "Colonel": ["Col"],
}
_LONGEST_RANK = 4
"""In words."""
_ALSO_GIVEN_NAMES = ("Prince", "Marshal", "Khan", "Archon")
_CALLSIGN = re.compile(r"""(?:^| )(?:["“]([^"“”]+)["”]|'([^']+)')(?= |$)""")
_LIKELIEST = (DEFAULT_FACTION, "mercenary")


class SplitName(NamedTuple):
    rank: str
    name: str
    callsign: str


@lru_cache(maxsize=1)
def _every_rank(rules: Rules) -> Index:
    ranks = (rank for key in rules.factions.offered for rank in rules.faction(key).ranks.rising)
    return Index("rank", {rank: _SPELLINGS.get(rank, []) for rank in ranks})


def split_name(written: str, rules: Rules) -> SplitName:
    """Take apart such a name as: Captain Ines "Kettle" Varga."""
    found = _CALLSIGN.search(written)
    if found and found[0] != written:
        parts, callsign = written.replace(found[0], "", 1).split(), found[1] or found[2]
    else:
        parts, callsign = written.split(), ""
    for length in range(min(_LONGEST_RANK, len(parts) - 1), 0, -1):
        rank = _every_rank(rules).find(" ".join(parts[:length]))
        if rank and not (rank in _ALSO_GIVEN_NAMES and len(parts) == 2):
            return SplitName(rank, " ".join(parts[length:]), callsign)
    return SplitName("", " ".join(parts), callsign)


def settle_ranks(listing: PilotList, rules: Rules) -> None:
    """Take ranks and callsigns out of names, and give a faction to each pilot who has none."""
    forces: dict[str, list[ListedPilot]] = {}
    for pilot in listing.pilots:
        _read_name(listing, pilot, rules)
        if not pilot.faction:
            forces.setdefault(pilot.unit.force if pilot.unit else "", []).append(pilot)
    guessed: dict[str, list[str]] = {}
    clans = _likeliest_clans(listing.pilots, rules)
    for pilots in forces.values():
        _give_factions(pilots, clans, rules)
        for pilot in pilots:
            guessed.setdefault(pilot.faction, []).append(pilot.name or pilot.where)
    guessed.pop(DEFAULT_FACTION, None)
    for key, names in guessed.items():
        clue = "'Mechs" if key in clans else "ranks"
        guess = f"Any who are new are taken to be of {rules.faction(key).label}, by their {clue}."
        listing.remark("", f"It gives no faction for {mention_few(names)}. {guess}")


def _read_name(listing: PilotList, pilot: ListedPilot, rules: Rules) -> None:
    """A name stays as written if it contradicts a rank or callsign that is given beside it."""
    pilot.rank = _every_rank(rules).find_or_keep(pilot.rank)
    rank, name, callsign = split_name(pilot.name, rules)
    if name == pilot.name or any(a and b and a != b for a, b in ((rank, pilot.rank), (callsign, pilot.callsign))):
        return
    parts = joined(rank and f"the rank of {rank}", callsign and f"the callsign {callsign}", by=" and ")
    listing.remark(pilot.where, f"{quoted(pilot.name)} is read as {name}, with {parts}.")
    pilot.name, pilot.rank, pilot.callsign = name, pilot.rank or rank, pilot.callsign or callsign


def _likeliest_clans(pilots: Sequence[ListedPilot], rules: Rules) -> list[str]:
    """A list does not say which Clan, so the one that fields such 'Mechs most often comes first."""
    clans = [key for key in rules.factions.offered if rules.faction(key).clan]
    ranks = {rank for key in clans for rank in rules.faction(key).ranks.rising}
    designs = Counter(each.design.name for each in pilots if each.design and (each.is_clan_born or each.rank in ranks))

    def likeness(clan: str) -> int:
        return sum(designs[design] for weight in WEIGHT_CLASSES for design in rules.mech_odds(clan, weight, "A"))

    return sorted(clans, key=likeness, reverse=True) if designs else clans


def _give_factions(comrades: Sequence[ListedPilot], clans: Sequence[str], rules: Rules) -> None:
    """Each is of a faction that has their rank: if possible, the one that has the ranks of most of their comrades."""

    def has_rank(key: str, pilot: ListedPilot) -> bool:
        return pilot.rank in rules.faction(key).ranks.rising

    offered = [key for key in dict.fromkeys([*_LIKELIEST, *clans, *rules.factions.offered]) if key in rules.factions]
    offered.sort(key=lambda key: -sum(has_rank(key, pilot) for pilot in comrades if not pilot.is_clan_born))
    for pilot in comrades:
        possible = clans if pilot.is_clan_born and clans else offered
        pilot.faction = next((key for key in possible if has_rank(key, pilot)), possible[0])
