import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support import AKIKO, HOUSE_RULES, pdf_text, stored


def import_changed(muster, **tables):
    muster("import", AKIKO)
    muster("export", "akiko", "-o", "akiko.json")
    Path("akiko.json").write_text(json.dumps(json.loads(Path("akiko.json").read_bytes()) | tables))
    muster("import", "akiko.json", "--on-conflict", "replace")


@pytest.mark.parametrize("file", ["out.toml", "out.json", "out.pdf"])
def test_a_hundred_log_entries_survive_export_printing_and_import(muster, monkeypatch, tmp_path, file):
    cycle = [
        {"kind": "award", "skill": "Blade", "skill_points": 2, "adventure_points": 3, "note": "Duel & <win>"},
        {"kind": "months", "months": 1},
        {"kind": "cbills", "amount": 10},
        {"kind": "study", "skill": "Tactics", "skill_points": 5},
        {"kind": "scenario", "kills": 1, "date": "3060-02-03"},
    ]
    Image.new("RGB", (90, 70), "red").save("face.png")
    import_changed(muster, log=cycle * 20, portrait="face.png")
    before = muster("show", "akiko", "--json").json
    assert (before["adventure_points"], before["cbills"], before["skills"]["Tactics"]["skill_points"]) == (60, 200, 100)
    muster(*(["sheet", "--service-record"] if file == "out.pdf" else ["export"]), "akiko", "-o", file)
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", file)
    assert muster("show", "akiko", "--json").json == before
    assert len(list((tmp_path / "elsewhere" / "portraits").iterdir())) == 1
    muster("sheet", "--service-record", "-o", "again.pdf")
    assert pdf_text(Path("again.pdf")).count("Duel & <win>") == 20


@pytest.mark.parametrize("command", [["list"], ["force", "--size", "lance"], ["scenario"], ["npc", "-n", "2"]])
def test_the_output_of_json_can_be_imported(muster, party, monkeypatch, tmp_path, command):
    Path("out.json").write_text(muster(*command, "--json").out, encoding="utf-8")
    before = [each.build for each in stored()]
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", "out.json")
    assert [each.build for each in stored()] == (before if command == ["list"] else before[3:])


def test_several_in_toml_go_to_a_folder_a_file_each(muster, party):
    muster("export", "--all", "--format", "toml", "-o", "party")
    assert sorted(path.name for path in Path("party").iterdir()) == [
        "akiko-mori.toml",
        "samir-haddad.toml",
        "toshiro-endo.toml",
    ]


def test_a_character_carries_its_house_rules_and_check_is_not_fooled(muster, monkeypatch, tmp_path):
    muster("--rules", HOUSE_RULES, "npc", "--school", "hachiman", "--name", "Goro", "--seed", "1")
    muster("export", "goro", "-o", "goro.toml")
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
    muster("import", "goro.toml")
    assert muster("show", "goro", "--json").json["legal"]
    (verdict,) = muster("check", "goro.toml", "--json", status=1).json
    assert verdict["house_rules"]["name"] == "Friday Night"
    muster("--rules", HOUSE_RULES, "check", "goro.toml")


def test_a_waiver_shows_everywhere_and_check_is_not_fooled(muster):
    import_changed(muster, waivers=[{"code": "mech.unrolled", "note": "A gift"}], mech={})
    assert "waiver" in muster("list").out
    assert "A gift" in " ".join(muster("show", "akiko").out.split())
    muster("sheet", "-o", "akiko.pdf")
    assert "A gift" in pdf_text(Path("akiko.pdf"))
    (verdict,) = muster("check", "akiko.json", "--json", status=1).json
    assert [each["code"] for each in verdict["problems"]] == [each["code"] for each in verdict["waivers"]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_no_cell_starts_a_formula(muster, name):
    import_changed(muster, name=name, notes=f"\t{name}")
    muster("export", "-o", "all.csv")
    with Path("all.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["name"], row["notes"]) == (f"'{name}", f"'{name}")
    assert (row["gunnery"], row["Gunnery/BattleMech level"], row["bld"], row["bld_save"]) == ("3", "4", "4", "10")


def test_a_unit_list_has_megameks_names_and_tells_of_every_change(muster):
    log = [{"kind": "mech", "design": "WFT-1"}, {"kind": "service", "months": 99, "adventure_points": 99}]
    log[1]["levels"] = {"Gunnery/BattleMech": 8}
    import_changed(muster, name='Jirō <"&">', log=log)
    muster("npc", "--mos", "infantry", "--name", "Foot", "--seed", "2", "--weight", "light")
    muster("npc", "--mech", "Kage", "--name", "Suit")
    warnings = muster("export", "--format", "mul", "-o", "all.mul").err
    entity, key = ElementTree.parse("all.mul").getroot()[0], muster("show", "heron", "--json").json["id"]
    assert entity.attrib == {"chassis": "Wolf Trap (Tora)", "model": "WFT-1", "type": "Biped", "externalId": key}
    assert entity[0].attrib == {
        "name": 'Jirō <"&">',
        "nick": "Heron",
        "gunnery": "0",
        "piloting": "4",
        "externalId": key,
        "edge": "edge 2::edge_when_headhit::edge_when_tac::edge_when_ko::edge_when_explosion::edge_when_masc_fails",
    }
    assert [told in warnings for told in ("Gunnery -1 is clamped to 0", "Foot is left out", "Suit is")] == [1, 1, 0]


def test_a_stat_block_keeps_text_as_text(muster):
    import_changed(muster, name="*Aki* @everyone")
    assert r"**Chu-i \*Aki\* \@everyone" in muster("export", "--format", "text", "-o", "-").out
