"""A party for the tests of game nights, and the record that MegaMek saves after a battle."""

import json
from pathlib import Path
from xml.etree import ElementTree

from tests.support import stored


def enlist(muster, name, *options):
    """Store a player's character with the figures of an NPC."""
    (npc,) = muster("npc", "--name", name, *options, "--seed", 1, "--no-save", "--json").json
    Path("pc.json").write_text(json.dumps(npc["build"] | {"kind": "pc"}), encoding="utf-8")
    muster("import", "pc.json")


def called(name):
    return next(each for each in stored() if each.build.name.startswith(name))


def career(name):
    """What has happened since the character was stored: generated years end with the table's date."""
    kinds = ("scenario", "wounds", "mech-lost", "status", "months")
    return [event.text for event in called(name).history if event.entry.kind in kinds]


def night(muster, title):
    return next(each for each in muster("list", "--scenarios", "--json").json if each["title"] == title)


def pilots_of(force):
    return [pilot for lance in force["lances"] for pilot in lance["pilots"]]


def names_in(force):
    return [pilot["name"] for pilot in pilots_of(force)]


class Battle:
    """Starts from exported lists: the first is the side that saves the record, and it wins unharmed."""

    def __init__(self, ours, theirs):
        self.root = ElementTree.Element("record", version="0.51.0")
        names = ("survivors", "salvage", "retreated", "devastated", "kills")
        self.sections = {name: ElementTree.SubElement(self.root, name) for name in names}
        self.sections["survivors"].extend(ElementTree.parse(ours).getroot())
        self.sections["retreated"].extend(ElementTree.parse(theirs).getroot())
        self.enemies = [each[0].get("name") for each in self.sections["retreated"]]

    def unit(self, name):
        return next(each for each in self.root.iter("entity") if each[0].get("name").startswith(name))

    def move(self, name, section, **pilot):
        unit = self.unit(name)
        next(each for each in self.sections.values() if unit in each).remove(unit)
        self.sections[section].append(unit)
        unit[0].attrib |= pilot

    def kill(self, killer, victim):
        self.move(victim, "devastated", hits="Dead")
        killed = f"{self.unit(victim).get('chassis')} {self.unit(victim).get('model')} (Foes)"
        ElementTree.SubElement(
            self.sections["kills"], "kill", killed=killed, killer=self.unit(killer).get("externalId")
        )

    def pick_up(self, name, carrier, section="survivors"):
        self.move(name, "devastated", ejected="true")
        pilot, by = self.unit(name)[0], self.unit(carrier).get("externalId")
        on_foot = {"chassis": "Pilot", "model": pilot.get("name"), "type": "Leg", "pickUpId": by}
        ElementTree.SubElement(self.sections[section], "entity", on_foot).append(pilot)

    def lose_trooper(self, leader, number):
        ElementTree.SubElement(self.unit(leader), "location", index=str(number), isDestroyed="true")

    def save(self, file="after.mul"):
        ElementTree.ElementTree(self.root).write(file, encoding="utf-8")
        return file


def battle_of(muster, title):
    """Export a scenario in which the players defend."""
    theirs, ours = muster("export", "--scenario", title, "-o", "megamek/").out.splitlines()
    return Battle(ours, theirs)
