"""Fits people who have just been rolled into the roster as it stands."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from muster.character.life.lore import lore_of
from muster.character.model.character import Character
from muster.forces.order import OrderOfBattle
from muster.roster.listing import entries
from muster.roster.records import Contents
from muster.search import plain
from muster.text import first_few_listed

_MOST_NAMED = 4


class Newcomers:
    """Gives them callsigns that nobody has, and notices machines that are ahead of the table's date.

    It rolls no dice, so a seed gives the same people whoever is in the roster.
    """

    def __init__(self, contents: Contents) -> None:
        self._today = contents.date
        self._holders = defaultdict[str, set[str]](set)
        self._players_callsigns: set[str] = set()
        self._too_new: dict[str, int] = {}
        for entry in entries(contents):
            self._holders[plain(entry.callsign)].add(entry.name)
            if entry.kind == "pc":
                self._players_callsigns.add(plain(entry.callsign))

    def admit(self, npc: Character) -> Character:
        if self._today and npc.machine and npc.machine.year > self._today.year:
            self._too_new[npc.machine.name] = npc.machine.year
        return self.with_free_callsign(npc)

    def admit_force(self, order: OrderOfBattle, stored: Container[str] = ()) -> OrderOfBattle:
        pilots = {key: pilot if key in stored else self.admit(pilot) for key, pilot in order.pilots.items()}
        return replace(order, pilots=pilots)

    def with_free_callsign(self, npc: Character) -> Character:
        """When every callsign is in use, an NPC's is shared before a player's is."""
        name, rolled = npc.build.name, npc.build.callsign

        def use_of(callsign: str) -> tuple[bool, bool]:
            # A holder of the same name is this very person, from a seed that is used again.
            holders = self._holders[plain(callsign)]
            return plain(callsign) in self._players_callsigns, bool(holders) and name not in holders

        if not rolled:
            return npc
        callsign = min([rolled, *lore_of(npc).callsigns], key=use_of) if any(use_of(rolled)) else rolled
        self._holders[plain(callsign)].add(name)
        return npc if callsign == rolled else replace(npc, build=npc.build.replace(callsign=callsign))

    @property
    def remarks(self) -> list[str]:
        if not self._too_new:
            return []
        designs = first_few_listed((f"the {name} ({year})" for name, year in self._too_new.items()), _MOST_NAMED)
        return [
            f"The table's date, {self._today}, is too early for {designs}. "
            "Such a design is issued only if it is asked for, or if its table has nothing old enough."
        ]
