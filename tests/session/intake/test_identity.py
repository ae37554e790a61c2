"""Whether someone in a list is someone in the roster."""

import json
import random
import re
from xml.etree import ElementTree

import pytest

from muster.character.engine.evaluate import evaluate
from muster.session import characters
from muster.session.session import Session
from tests.session.intake.lists import fates, merge, table, unit, unit_list, with_hits
from tests.support import AKIKO, at_a_terminal, first_quick, stored

UUID = "0b9d3a52-6c1e-4f0a-9d57-3f1c2b7a8e4"


def statuses():
    return [status for _, status in fates()]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"externalId": "p-1"}, {"externalId": "p-2"}),
        ({"design": "Jenner JR7-D"}, {"design": "Dragon DRG-1N"}),
        ({"force": "Red"}, {"force": "Blue"}),
    ],
)
def test_namesakes_are_told_apart_by_id_machine_or_force(muster, first, second):
    muster("import", unit_list(unit("Orlan", **first), unit("Orlan", **second)))
    merge(muster, unit_list(unit("Orlan", hits="Dead", **second)))
    assert statuses() == ["active", "killed"]


def test_when_it_is_not_sure_a_script_is_refused_and_a_person_is_asked(muster, monkeypatch):
    muster("import", unit_list(unit("Orlan", force="Red"), unit("Orlan", force="Blue")))
    after = unit_list(unit("Orlan", hits="Dead"))
    refusal = merge(muster, after, status=1).err
    assert ("AS7-D Atlas, Red" in refusal, "AS7-D Atlas, Blue" in refusal, statuses()) == (True, True, ["active"] * 2)
    at_a_terminal(monkeypatch, re.search(r"(\d)\. Orlan [^.]*Blue", refusal)[1])
    merge(muster, after)
    assert statuses() == ["active", "killed"]


def test_more_namesakes_than_fit_in_one_question_can_all_be_chosen(muster, monkeypatch):
    muster("import", table("Name,G,P" + "\nOrlan,4,5" * 7))
    asked = at_a_terminal(monkeypatch, "more", "1")
    merge(muster, table("Name,G,P,Status\nOrlan,4,5,KIA"))
    (killed,) = [each.build.id for each in stored() if each.status == "killed"]
    assert [killed in question for question in asked] == [False, True]


@pytest.mark.parametrize(("policy", "people"), [("copy", 2), ("skip", 1)])
def test_one_word_in_another_machine_is_not_enough(muster, policy, people):
    muster("npc", "--name", "Orlan", "--mech", "JR7-D")
    after = unit_list(unit("Orlan", hits="Dead"))
    merge(muster, after, status=1)
    muster("import", after, "--on-conflict", policy)
    assert statuses() == ["active", "killed"][:people]


def test_a_long_id_outlasts_a_new_name_and_its_clone_is_someone_else(muster):
    muster("import", unit_list(unit("Ines Varga", externalId=f"{UUID}1")))
    assert "listed as Kettle" in merge(muster, unit_list(unit("Kettle", externalId=f"{UUID}1", hits="1"))).out
    clone = unit("Osei Barlow", externalId=f"{UUID}1", hits="Dead")
    merge(muster, unit_list(clone, unit("Ines Varga", externalId=f"{UUID}1")))
    assert fates() == [("Ines Varga", "active"), ("Osei Barlow", "killed")]


def test_a_short_id_in_another_list_is_someone_elses(muster):
    muster("import", unit_list(unit("Ines Varga", externalId="1")))
    merge(muster, unit_list(unit("Osei Barlow", "Jenner JR7-D", externalId="1", hits="Dead"), file="other.mul"))
    assert fates() == [("Ines Varga", "active"), ("Osei Barlow", "killed")]


def test_a_short_id_and_one_word_do_not_outweigh_another_machine_and_force(muster):
    muster("import", unit_list(unit("Orlan", force="Red", externalId="1")))
    merge(muster, unit_list(unit("Orlan", "Jenner JR7-D", force="Blue", externalId="1", hits="Dead")), status=1)
    assert statuses() == ["active"]


def test_our_ids_travel_in_tables(muster):
    keys = [muster("npc", "--name", "Orlan", "--mech", "AS7-D", "--json").json[0]["id"] for _ in range(2)]
    merge(muster, table(f"Id,Name,G,P,Status\n{keys[1]},Orlan,4,5,captured"))
    assert statuses() == ["active", "captured"]


def test_the_living_come_before_the_bin(muster):
    hit = unit_list(unit("Akiko Mori", "Raptor RTX1-O", hits="3"))
    muster("import", hit)
    muster("delete", "akiko")
    muster("import", AKIKO)
    merge(muster, hit)
    assert [(each.build.kind, each.wounds.lethal) for each in stored()] == [("pc", 20)]


def test_the_nameless_are_the_same_people_only_in_the_same_list(muster):
    heavies = unit_list(unit("Unnamed"), unit("Unnamed Person", "Awesome AWS-8Q"), file="heavies.mul")
    muster("import", heavies)
    merge(muster, unit_list(unit("Unnamed", "Locust LCT-1V"), unit("Unnamed", "Jenner JR7-D"), file="scouts.mul"))
    merge(muster, with_hits(heavies, "Dead"))
    assert statuses() == ["killed", "active", "active", "active"]
    assert len({name for name, _ in fates()} - {"Unnamed", "Unnamed Person"}) == 4


def test_a_promotion_in_the_name_makes_no_new_person(muster):
    muster("import", unit_list(unit('Captain Ines "Kettle" Varga')))
    merge(muster, unit_list(unit('Major Ines "Kettle" Varga', hits="Dead")))
    assert fates() == [("Ines Varga", "killed")]


def test_no_script_replaces_a_players_character_from_a_list(muster, party):
    pilots = table("Name,G,P\nAkiko Mori,4,5")
    assert "player's character" in muster("import", pilots, "--on-conflict", "replace", status=1).err
    assert stored()[0].build == party[0].build


def test_the_roster_shows_the_forces_of_namesakes(muster):
    muster("import", unit_list(unit("Orlan", force="Red"), unit("Orlan", force="Blue"), unit("Pell", force="Green")))
    listing = muster("list").out
    assert [force in listing for force in ("Red", "Blue", "Green")] == [True, True, False]


NAMES = ["Orlan", "Orlan", "Orlan", "Ann Lee", "Ann Lee", 'Major "Tom" <&> Jones', "Unnamed", "Jirō", "=1+1"]


def random_roster(muster, pick):
    """Rolled and imported forces, full of namesakes, with some wounded, some fallen and some in the bin."""
    muster("import", AKIKO)
    for faction in pick.sample(["combine", "smoke-jaguar", "smoke-jaguar", "mercenary"], 2):
        muster(
            "force",
            "--faction",
            faction,
            "--size",
            "lance",
            "--seed",
            pick.randrange(10**6),
            "--name",
            pick.choice("AB"),
        )
    for number in range(2):
        foreign = [
            unit("Orlan", externalId=pick.choice(["", "1", f"{UUID}{number}"]), advantages="sniper") for _ in range(2)
        ]
        muster("import", unit_list(*foreign, file=f"{number}.mul"), "--on-conflict", "copy")
    session = Session()
    with session.transaction() as contents:
        renamed = (each.build.replace(name=pick.choice([each.build.name, *NAMES])) for each in stored())
        characters.put(contents, [evaluate(build, session.rules) for build in renamed])
    for each in pick.sample(stored(), 7):
        news = pick.choice(
            [("--lethal", pick.randint(1, 25)), ("--bruise", pick.randint(1, 25)), ("--status", "captured")]
        )
        muster("record", each.build.id, *news)
    muster("delete", pick.choice(stored()).build.id)


def everything(home):
    tables = json.loads((home / "roster.json").read_bytes())
    return tables["characters"], tables["forces"]


@pytest.mark.parametrize("seed", first_quick(2, range(25)))
def test_any_export_merged_straight_back_changes_nothing(muster, home, seed):
    pick = random.Random(seed)
    random_roster(muster, pick)
    before, force = everything(home), pick.choice(muster("list", "--forces", "--json").json)["id"]
    some = [each.build.id for each in pick.sample(stored(), 4)]
    for number, selection in enumerate([["--all"], ["--force", force], some]):
        for file in (f"out{number}.mul", f"out{number}.{pick.choice(['csv', 'xlsx'])}"):
            if muster("export", *selection, "-o", file, status=None).status == 0:
                merge(muster, file)
            else:
                assert number, "Only a part of the roster may have nobody to list."
            assert everything(home) == before


@pytest.mark.parametrize("seed", first_quick(2, range(25)))
def test_among_namesakes_a_merge_changes_only_who_it_names(muster, seed):
    pick = random.Random(seed)
    random_roster(muster, pick)
    for has_ids in (False, True):
        before = {each.build.id: each.build for each in (*stored(), *stored(binned=True))}
        muster("export", "--all", "-o", "all.mul", "--overwrite")
        entities = pick.sample(list(ElementTree.parse("all.mul").getroot()), 3)
        victim = entities[0].get("externalId")
        entities[0][0].set("hits", "Dead")
        for element in (each for entity in entities for each in entity.iter() if not has_ids):
            element.attrib.pop("externalId", None)
        outcome = merge(muster, unit_list(*entities, file="after.mul"), status=0 if has_ids else None)
        after = {each.build.id: each for each in (*stored(), *stored(binned=True))}
        changed = [key for key in before if after[key].build != before[key]]
        is_nameless = entities[0][0].get("name") == "Unnamed" and not has_ids
        assert changed == ([] if outcome.status or is_nameless else [victim])
        assert all(after[key].status == "killed" for key in changed)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (unit("Hana Ito", force="Red"), unit("Hana Ito", force="Blue", hits="Dead")),
        (unit("Captain Ito"), unit("Sergeant Ito", hits="Dead")),
        (unit("Hana Ito"), unit("Hana Ito", "Wasp WSP-1A", externalId="aaaaaaaaaaaa", hits="Dead")),
    ],
)
def test_a_name_alone_does_not_outweigh_what_speaks_against_it(muster, ours, theirs):
    muster("import", unit_list(ours))
    assert "not sure" in merge(muster, unit_list(theirs), status=1).err


def test_an_enemy_with_a_players_name_is_not_taken_for_her(muster, party):
    assert "not sure" in merge(muster, unit_list(unit("Akiko Mori", force="Pirates", hits="Dead")), status=1).err


def test_one_who_is_found_by_name_is_not_said_to_have_an_id(muster):
    muster("npc", "--name", 'Ines "Kettle" Varga')
    assert "Varga is already in the roster" in muster("import", table("Name,G,P\nInes Varga,4,5"), status=1).err
