"""Writing unit lists and tables for a test to merge."""

from pathlib import Path
from xml.etree import ElementTree

from tests.support import stored


def unit(name, design="Atlas AS7-D", force="", **pilot):
    chassis, _, model = design.rpartition(" ")
    entity = ElementTree.Element("entity", chassis=chassis, model=model, commander=pilot.pop("commander", "false"))
    ElementTree.SubElement(entity, "pilot", {"name": name, "gunnery": "4", "piloting": "5", **pilot})
    if force:
        ElementTree.SubElement(entity, "Force", force="".join(f"{each}|1||" for each in force.split("/")))
    return entity


def unit_list(*units, file="foes.mul"):
    root = ElementTree.Element("unit")
    root.extend(units)
    ElementTree.ElementTree(root).write(file, encoding="utf-8")
    return file


def table(text, file="pilots.csv"):
    Path(file).write_text(text, encoding="utf-8")
    return file


def merge(muster, file, status=0):
    return muster("import", file, "--on-conflict", "merge", status=status)


def with_hits(file, *hits):
    """Change an exported list as a battle would."""
    tree = ElementTree.parse(file)
    for pilot, taken in zip(tree.iter("pilot"), hits, strict=False):
        pilot.set("hits", str(taken))
    tree.write(file, encoding="utf-8")
    return file


def fates():
    return [(each.build.name, each.status) for each in stored()]


def forces(muster):
    return [
        (force["name"], [pilot["name"] for lance in force["lances"] for pilot in lance["pilots"]])
        for force in muster("list", "--forces", "--json").json
    ]
