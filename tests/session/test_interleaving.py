"""Two windows make edits of every kind, each from its own stale view. A plain model says what must be stored."""

import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from muster.character.model import log
from muster.character.model.record import TypedWeapon
from muster.dice import Dice
from muster.errors import MusterError
from muster.exchange.own_files import as_toml, character_tables
from muster.session import bin, careers, characters, forces, importing
from muster.session.editing import Editor
from muster.session.intake.questions import Answers
from muster.session.results import PilotResult, record_results
from muster.session.session import Session
from muster.session.subjects import load_force
from tests.support import first_quick, stored

STEPS = 150


@dataclass
class Facts:
    """What has been acknowledged of one character. Each thing written is a word that is used only once."""

    single: dict
    equipment: set = field(default_factory=set)
    weapons: set = field(default_factory=set)
    tags: set = field(default_factory=set)
    notes: set = field(default_factory=set)
    log: set = field(default_factory=set)
    binned: bool = False

    @classmethod
    def of(cls, build, binned=False):
        return cls(
            {"callsign": build.callsign, "homeworld": build.homeworld, "bld": build.attributes.bld},
            set(build.equipment),
            {weapon.name for weapon in build.weapons},
            set(build.tags),
            set(build.notes.split()),
            {entry.note for entry in build.log if not entry.taken_back},
            binned,
        )

    def overwrite(self, key, seen, value):
        assert self.single[key] in (Facts.of(seen).single[key], value), f"{key} was written over unseen"
        self.single[key] = value


@dataclass
class Table:
    characters: dict
    force_name: str
    seats: list
    disbanded: bool = False


class Window:
    """Each method that starts with `try_` acts, and then, if it was not refused, brings the model up to date."""

    def __init__(self, table, force_id, pick):
        self.session, self.table, self.force_id, self.pick = Session(), table, force_id, pick
        self.keys = list(table.characters)
        self.seen, self.editors = {}, {}
        for key in self.keys:
            self.look(key)

    def look(self, key):
        contents = self.session.roster.read()
        self.seen[key] = characters.load(self.session, contents, key)
        self.order = load_force(self.session, contents, self.force_id)

    def edit(self, key, **changes):
        self.seen[key] = characters.edit(self.session, self.seen[key], self.seen[key].build.replace(**changes))

    def try_looking(self, key, word, facts):
        self.look(key)

    def try_equipment(self, key, word, facts):
        items = self.seen[key].build.equipment
        dropped = set(items[:1]) if self.pick.random() < 0.3 else set()
        self.edit(key, equipment=(*(item for item in items if item not in dropped), word))
        facts.equipment = facts.equipment - dropped | {word}

    def try_weapon(self, key, word, facts):
        weapons = self.seen[key].build.weapons
        self.edit(key, weapons=(*weapons[1:], TypedWeapon(name=word)))
        renamed = {weapon.name for weapon in weapons[:1]}
        assert renamed <= facts.weapons, "a weapon was doubled"
        facts.weapons = facts.weapons - renamed | {word}

    def try_notes(self, key, word, facts):
        self.edit(key, notes=f"{self.seen[key].build.notes} {word}".strip())
        facts.notes.add(word)

    def try_detail(self, key, word, facts):
        seen, detail = self.seen[key].build, self.pick.choice(["callsign", "homeworld"])
        self.edit(key, **{detail: word})
        facts.overwrite(detail, seen, word)

    def try_tags(self, key, word, facts):
        dropped = self.seen[key].build.tags[:1]
        characters.retag(self.session, [key], [word], dropped)
        facts.tags = facts.tags - set(dropped) | {word}

    def try_money(self, key, word, facts):
        careers.record(self.session, [self.seen[key]], [log.Cbills(kind="cbills", amount=5, note=word)])
        facts.log.add(word)

    def try_results(self, key, word, facts):
        record_results(self.session, [(self.seen[each], PilotResult(kills=1, note=word)) for each in self.keys])
        for each in self.keys:
            self.table.characters[each].log.add(word)

    def try_taking_back(self, key, word, facts):
        if entries := self.seen[key].build.log:
            index = self.pick.randrange(len(entries))
            if entries[index].taken_back:
                careers.put_back(self.session, self.seen[key], index)
                facts.log.add(entries[index].note)
            else:
                careers.take_back(self.session, self.seen[key], index)
                facts.log.remove(entries[index].note)

    def try_opening_the_wizard(self, key, word, facts):
        self.editors[key] = Editor.opening(self.session, key)

    def try_saving_the_wizard(self, key, word, facts):
        editor = self.editors.pop(key, None) or Editor.opening(self.session, key)
        opened = editor.build
        bld = self.pick.choice([score for score in (2, 3, 4) if score != opened.attributes.bld])
        editor.change(opened.replace(callsign=word).put("attributes", bld=bld), "attributes")
        editor.save()
        facts.overwrite("callsign", opened, word)
        facts.overwrite("bld", opened, bld)

    def try_merging_a_copy(self, key, word, facts):
        copy = self.seen[key].build.replace(log=(log.Injury(kind="injury", id=word, note=word),), notes="")
        tables = character_tables(self.seen[key]) | {"log": copy.tables()["log"]}
        kept = {name: value for name, value in tables.items() if name not in ("equipment", "weapons", "tags", "notes")}
        Path("copy.toml").write_bytes(as_toml(kept))
        importing.store(self.session, importing.read_files(self.session, [Path("copy.toml")]), Answers("merge"))
        facts.log.add(word)
        facts.binned = False

    def try_deleting(self, key, word, facts):
        if self.pick.random() < 0.4:
            bin.delete(self.session, [key])
            facts.binned = True

    def try_restoring(self, key, word, facts):
        bin.restore(self.session, [entry for entry in bin.binned(self.session) if entry.why != "rolled again"])
        self.table.disbanded = False
        for each in self.table.characters.values():
            each.binned = False

    def try_renaming(self, key, word, facts):
        forces.rename(self.session, self.order, word)
        assert self.table.force_name == self.order.force.name, "the name was written over unseen"
        self.table.force_name = word

    def seats_as_seen(self, count):
        return self.pick.sample(list(self.order.force.places()), count)

    def assert_seen(self, place):
        there = self.table.seats[place.seat]
        is_vacant = there in self.keys and self.table.characters[there].binned and not self.order.at(place)
        assert is_vacant or there == self.order.force.seat(place).pilot, "the wrong pilot was moved"

    def try_swapping(self, key, word, facts):
        one, other = self.seats_as_seen(2)
        forces.swap(self.session, self.order, one, other)
        self.assert_seen(one)
        self.assert_seen(other)
        seats = self.table.seats
        seats[one.seat], seats[other.seat] = seats[other.seat], seats[one.seat]

    def try_seating(self, key, word, facts):
        (place,) = self.seats_as_seen(1)
        forces.seat(self.session, self.order, place, key)
        self.table.seats = ["" if pilot == key else pilot for pilot in self.table.seats]
        self.table.seats[place.seat] = key

    def try_rolling_again(self, key, word, facts):
        (place,) = self.seats_as_seen(1)
        after = forces.roll_again(self.session, self.order, place, Dice(self.pick.randrange(10**6)))
        assert self.order.at(place) is None or self.order.at(place).build.id == self.table.seats[place.seat]
        self.table.seats[place.seat] = after.force.seat(place).pilot

    def try_disbanding(self, key, word, facts):
        if self.pick.random() < 0.3:
            forces.disband(self.session, self.order)
            self.table.disbanded = True


ACTS = [name for name in vars(Window) if name.startswith("try_")]


@pytest.mark.parametrize("seed", first_quick(1, range(4)))
def test_no_acknowledged_edit_is_lost(party, home, seed):
    pick, party = random.Random(seed), party[:2]
    keys = [each.build.id for each in party]
    order = forces.make_party(Session(), "Party", keys, Dice(seed))
    table = Table({each.build.id: Facts.of(each.build) for each in party}, "Party", order.force.pilot_ids())
    windows = [Window(table, order.force.id, pick) for _ in range(2)]
    outcomes = Counter()
    for step in range(STEPS):
        window, key = pick.choice(windows), pick.choice(keys)
        act = pick.choice([*ACTS, "try_looking", "try_looking", "try_restoring"])
        before = (home / "roster.json").read_bytes()
        is_stale = Facts.of(window.seen[key].build) != table.characters[key]
        try:
            getattr(window, act)(key, f"word{step}", table.characters[key])
            outcomes["stale, and done" if is_stale else "done"] += 1
        except MusterError:
            assert (home / "roster.json").read_bytes() == before, f"{act} was refused, yet changed the roster"
            outcomes["refused"] += 1

        contents = window.session.roster.read()
        for each in keys:
            build = characters.load(window.session, contents, each).build
            assert Facts.of(build, contents.characters.raw[each]["binned"]) == table.characters[each], act
        force = contents.forces.raw[order.force.id]
        seats = [seat["pilot"] for seat in force["force"]["lances"][0]["seats"]]
        assert (force["force"]["name"], seats, force["binned"]) == (table.force_name, table.seats, table.disbanded), act
    assert outcomes["stale, and done"] > 20
    assert outcomes["refused"] > 10
    assert set(order.force.pilot_ids()) <= {each.build.id for each in (*stored(), *stored(binned=True))}
