"""MegaMek's unit lists, in and out."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from muster.character.model import log
from muster.exchange.megamek import as_mul
from muster.forces.force import SeatIndex
from muster.sheet.character import character_sheet
from tests.forces.battles import after, rolled, with_pilots, with_status
from tests.session.intake.lists import unit, unit_list
from tests.support import sheets_of, stored

UNIT = """<?xml version="1.0" encoding="UTF-8"?>
<unit version="0.49.19" >
  <entity chassis="Atlas" model="AS7-D" type="Biped" commander="false" externalId="1" quirks="imp_com">
    <pilot size="1" name="Zoë Hansen & Co" nick="Tiny" gender="FEMALE" gunnery="2" piloting="6" hits="2"
      edge="edge 3::edge_when_headhit" ejected="false" autoeject="true"/>
    The first slot in a location is at index="1".
    <location index="0"> Head <armor points="3"/> </location>
    <Force force="Iron Company|1||Alpha|2||"/>
  </entity>
  <entity chassis="Marauder II" model="MAD-4Z (Bob)" type="Biped" commander="true">
    <crew crewType="DUAL" edge="edge 0">
      <crewMember slot="0" name="Ben Oke" gunnery="0" piloting="7"/>
      <crewMember slot="1" name="Backseat" gunnery="4" piloting="5"/>
    </crew>
    <Force force="Iron Company|1|Kurita/|red.png||Bravo|3||"/>
  </entity>
  <entity chassis="Foot Platoon" model="(Rifle)" type="Leg">
    <pilot name="Grunt" gunnery="4" piloting="5"/>
  </entity>
  <entity chassis="Jenner" model="JR7-D" type="Biped"><pilot name="Slip" gunnery="44" piloting="5"/></entity>
  <entity chassis="Jenner" model="JR7-K" type="Biped"/>
</unit>
"""
RECORD = """<record version="0.50.0">
  <survivors>
    <entity chassis="Jenner" model="JR7-D"><pilot name="Unnamed" gunnery="4" piloting="5"/></entity>
    <entity chassis="MechWarrior" model="Jumper" type="Leg">
      <pilot name="Jumper" gunnery="3" piloting="5" hits="3"/>
    </entity>
  </survivors>
  <salvage><entity chassis="Atlas" model="AS7-D">
    <pilot name="Jumper" gunnery="3" piloting="5" ejected="true"/>
  </entity></salvage>
  <devastated><entity chassis="Atlas" model="AS7-D">
    <pilot name="Gone" gunnery="5" piloting="6" hits="Dead"/>
  </entity></devastated>
  <kills><kill killed="1" killer="2"/></kills>
</record>
"""


def imported(muster, text, encoding="utf-8", status=0):
    Path("foes.mul").write_text(text, encoding=encoding)
    return muster("import", "foes.mul", status=status)


def entities(content):
    return list(ElementTree.fromstring(content))


def test_a_unit_list_becomes_whole_npcs_with_its_figures(muster):
    imported(muster, UNIT)
    zoe, ben = (muster("show", name, "--json").json for name in ("zoe", "ben"))
    keys = ("name", "callsign", "gunnery", "piloting", "edge", "mech", "kind", "legal")
    assert [zoe[key] for key in keys] == ["Zoë Hansen & Co", "Tiny", 2, 6, 3, "AS7-D Atlas", "npc", True]
    assert [ben[key] for key in keys[2:]] == [0, 7, 0, "Marauder II MAD-4Z (Bob)", "npc", True]
    assert zoe["weapons"] and zoe["story"]
    (force,) = muster("list", "--forces", "--json").json
    assert (force["name"], force["commander"]) == ("Iron Company", "Ben Oke")
    assert [lance["name"] for lance in force["lances"]] == ["Alpha", "Bravo"]


def test_whatever_is_skipped_is_named(muster):
    told = " ".join(imported(muster, UNIT).err.split())
    for part in ("“Backseat” is skipped", "Grunt, Foot Platoon", "not “44”", "JR7-K” is skipped: it has no pilot"):
        assert part in told
    assert "unit 1: A machine's damage, ammunition and quirks are not read" in told
    assert len(stored()) == 2


def test_a_list_goes_out_as_it_came_in(muster):
    imported(muster, UNIT)
    zoe, ben = entities(muster("export", "--force", "iron", "--format", "mul", "-o", "-").out)
    assert [ben.get(key) for key in ("chassis", "model", "commander")] == ["Marauder II", "MAD-4Z (Bob)", "true"]
    assert (zoe.get("externalId"), ben[0].get("edge")) == ("1", None)
    assert (zoe[0].get("hits"), zoe[0].get("edge"), ben[0].get("hits")) == ("2", "edge 3::edge_when_headhit", None)
    assert [each.find("Force").get("force") for each in (zoe, ben)] == [
        "Iron Company|1||Alpha|2||",
        "Iron Company|1||Bravo|3||",
    ]


def test_the_record_of_a_battle_brings_its_dead_and_each_pilot_once(muster):
    imported(muster, RECORD, "utf-16")
    nameless, jumper, gone = stored()
    assert nameless.build.name != "Unnamed"
    assert (jumper.mech, jumper.wounds.lethal) == ("AS7-D Atlas", 5 * jumper.attributes["bld"])
    assert (gone.status, gone.mech) == ("killed", None)


def test_clan_pilots_are_of_a_clan_and_a_standard_model_is_empty(muster):
    pilot = '<pilot name="Vlad" clanperson="true" gunnery="3" piloting="4"/>'
    imported(muster, f'<unit><entity chassis="Peregrine (Horned Owl)" model="">{pilot}</entity></unit>')
    (vlad,) = stored()
    assert (vlad.mech, vlad.faction.clan, vlad.legal) == ("Peregrine", True, True)
    (entity,) = entities(as_mul([character_sheet(vlad)])[0])
    assert (entity.get("chassis"), entity.get("model"), entity[0].get("clanperson")) == (
        "Peregrine (Horned Owl)",
        "",
        "true",
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('<!DOCTYPE unit [<!ENTITY a "aaaa">]><unit><entity chassis="&a;"/></unit>', "entities"),
        ("<unit><entity></unit>", "not valid XML"),
        ("<unit/>", "holds no pilot"),
        ("<unit>" + '<pilot gunnery="4" piloting="5"/>' * 2001 + "</unit>", "2,000 pilots"),
    ],
    ids=["entities", "broken", "empty", "too many"],
)
def test_a_bad_list_is_refused_whole(muster, text, told):
    assert told in imported(muster, text, status=2).err
    assert not stored()


def test_a_battalion_keeps_its_companies_there_and_back(muster):
    order = rolled(size="battalion", name="A|B")
    content, _ = as_mul(*sheets_of(order))
    assert entities(content)[16].find("Force").get("force") == "A/B|1||2nd Company|6||5th Lance|8||"
    imported(muster, content.decode())
    (force,) = muster("list", "--forces", "--json").json
    assert [(lance["company"], len(lance["pilots"])) for lance in force["lances"]] == [
        (company, 4) for company in (1, 1, 1, 2, 2, 2, 3, 3, 3)
    ]


@pytest.mark.parametrize(
    "loss", [lambda pilot: with_status(pilot, "killed"), lambda pilot: after(pilot, log.LoseMech(kind="mech-lost"))]
)
def test_a_list_has_a_commander_though_the_first_is_left_out(loss):
    order = rolled(size="company")
    order = with_pilots(order, loss(order.commander))
    content, remarks = as_mul(*sheets_of(order))
    commanders = [entity[0].get("name") for entity in entities(content) if entity.get("commander")]
    assert commanders == [order.at(SeatIndex(1, 0)).build.name]
    assert (len(entities(content)), len(remarks)) == (11, 1)


@pytest.mark.parametrize(("rows", "more", "hits"), [(0, 1, "1"), (1, 0, "1"), (1, 1, "2"), (5, 9, "5")])
def test_wounds_are_a_hit_for_each_row_reached(rows, more, hits):
    pilot = rolled().commander
    wounded = after(pilot, log.Wounded(kind="wounds", lethal=rows * 2 * pilot.attributes["bld"], bruise=more))
    assert entities(as_mul([character_sheet(wounded)])[0])[0][0].get("hits") == hits


def test_a_design_that_the_rules_lack_is_never_a_near_one_and_goes_back_as_it_came(muster):
    pilot = '<pilot name="Ulla" gunnery="4" piloting="5"/>'
    Path("in.mul").write_text(f'<unit><entity chassis="Marauder II" model="C">{pilot}</entity></unit>')
    muster("import", "in.mul")
    assert muster("show", "ulla", "--json").json["mech"] == "Marauder II C"
    muster("export", "ulla", "-o", "out.mul")
    (entity,) = entities(Path("out.mul").read_bytes())
    assert (entity.get("chassis"), entity.get("model")) == ("Marauder II", "C")


def exported(muster):
    return entities(muster("export", "--all", "--format", "mul", "-o", "-").out)


@pytest.mark.parametrize("name", ["Hansen & Sons", "I <3 Guns", "R&D; Smith", "A &#0; <b>"])
def test_what_megamek_leaves_unescaped_is_read(muster, name):
    pilot = f'<pilot name="{name}" nick="&quot;Q" gunnery="4" piloting="5"/><Force force="The "Best" Lance|1||"/>'
    imported(
        muster,
        f'<?xml version="1.0" encoding="UTF-8"?>\n<unit><entity chassis="Atlas" model="AS7-D">{pilot}</entity></unit>',
    )
    assert (stored()[0].build.name, stored()[0].build.callsign) == (name, '"Q')
    assert muster("list", "--forces", "--json").json[0]["name"] == 'The "Best" Lance'


def test_ranks_and_callsigns_come_out_of_names_and_the_senior_commands(muster):
    names = ("Sgt. Osei Barlow", 'Captain Ines "Kettle" Varga', "Prince Adams")
    muster("import", unit_list(*map(unit, names)))
    osei, ines, prince = stored()
    assert [(each.rank, each.build.name) for each in (osei, ines)] == [
        ("Sergeant", "Osei Barlow"),
        ("Captain", "Ines Varga"),
    ]
    assert (ines.build.callsign, prince.build.name) == ("Kettle", "Prince Adams")
    assert muster("list", "--forces", "--json").json[0]["commander"] == "Ines Varga"


def test_one_who_ejects_is_one_pilot_even_with_no_name(muster):
    on_foot = unit("Unnamed", "MechWarrior Unnamed", hits="2")
    muster("import", unit_list(unit("Unnamed"), unit("Unnamed", "Wasp WSP-1A", ejected="true"), on_foot))
    assert [(each.mech, each.wounds.boxes > 0) for each in stored()] == [("AS7-D Atlas", False), ("WSP-1A Wasp", True)]


def test_split_gunnery_is_its_mean_rounded_down(muster):
    told = muster("import", unit_list(unit("Tova", gunnery="", gunneryL="3", gunneryM="4", gunneryB="4"))).err
    assert "3, 4 and 4 by kind of weapon" in told
    assert muster("show", "tova", "--json").json["gunnery"] == 3


def test_ids_and_abilities_are_written_back(muster):
    kept = {"advantages": "sniper::melee_master", "initB": "1", "externalId": "p-7", "gender": "OTHER_MALE"}
    muster("import", unit_list(unit("Rolf", **kept)))
    assert kept.items() <= exported(muster)[0][0].attrib.items()


def test_companies_commanders_and_edge_are_as_in_the_list(muster):
    muster(
        "import",
        unit_list(
            unit("Edda", force="Thorns/Thistle Company/Anvil", commander="true"),
            unit("Tai-i Suvi", force="Thorns/Bramble Company/Hammer"),
            unit("Colm", force="Thorns/Bramble Company/Hammer", commander="true"),
        ),
    )
    (force,) = muster("list", "--forces", "--json").json
    assert (force["commander"], [lance["commander"] for lance in force["lances"]]) == ("Edda", ["Edda", "Colm"])
    assert [each.edge for each in stored()] == [0, 0, 0]
    *_, colm = exported(muster)
    assert (colm.get("commander"), colm[1].get("force")) == ("true", "Thorns|1||Bramble Company|4||Hammer|5||")
