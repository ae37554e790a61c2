"""Tables of pilots, as people save them, and the ones that Muster writes."""

import csv
import datetime
from io import BytesIO, StringIO
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from muster import MusterError, evaluate
from muster.character.engine.figures import pilot_skills
from muster.character.model import log
from muster.exchange.reading import read_file
from muster.exchange.spreadsheet import as_csv, as_xlsx
from muster.exchange.stat_block import as_text
from muster.sheet.character import character_sheet
from tests.forces.battles import after, rolled, with_pilots
from tests.support import sheets_of

CLEAN = "Name,Gunnery,Piloting,Mech\nRené Roy,3,5,AS7-D Atlas\nAnn Lee,5,4,Jenner JR7-D\n"
EXPECTED = [("René Roy", "3/5", "AS7-D Atlas"), ("Ann Lee", "5/4", "JR7-D Jenner")]


def workbook(**sheets):
    book, content = openpyxl.Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


SAVED = {
    "plain": CLEAN.encode(),
    "semicolons in Windows-1252": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "a hint for Excel": ("sep=|\n" + CLEAN.replace(",", "|")).encode("utf-8-sig"),
    "a title and empty rows": ("Pilots; name, rank\n\n" + CLEAN.replace("\n", "\n,,,\n")).encode(),
    "other words": "'Mech,Model,Pil.,Gun Skill,Warrior\nAtlas,AS7-D,5+,3.0,René Roy\nJenner,JR7-D,4,5,Ann Lee".encode(),
    "one column for both": "Pilot,Skills (P/G),Unit\nRené Roy,5/3,Atlas AS7-D\nAnn Lee,4 / 5,JR7-D".encode(),
    "two names": "First name,Surname,G,P,Design\nRené,Roy,3,5,AS7-D\nAnn,Lee,5,4,JR7-D".encode(),
    "Gun and Pilot": CLEAN.replace("Gunnery,Piloting", "Gun,Pilot").encode(),
    "a header again": CLEAN.replace("Ann Lee,5,4", "Name,Piloting,Gunnery,Mech\nAnn Lee,4,5").encode(),
    "a workbook": workbook(
        Pilots=[
            ["Our foes"],
            [],
            [None, "NAME", "Gunnery", "Piloting", "BattleMech"],
            [None, "René Roy", 3.0, "5", "AS7-D"],
        ],
        More=[["Name", "G/P", "Mech"], ["Ann Lee", "5/4", "JR7-D"]],
    ),
}


def read(content, rules, name="pilots.csv"):
    Path(name).write_bytes(content)
    found = read_file(Path(name), lambda carried: rules)
    return [evaluate(each.build, rules) for each in found.characters], found


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(rules, way):
    npcs, found = read(SAVED[way], rules)
    assert [(npc.build.name, str(pilot_skills(npc)), npc.mech) for npc in npcs] == EXPECTED
    assert all(npc.legal for npc in npcs)
    assert found.forces == []
    assert ["read in the encoding Windows-1252" in remark for remark in found.remarks] == [True] * ("1252" in way)


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("Bad,x,5,AS7-D", "row 4: “Bad” is skipped: Gunnery should be a whole number from 0 to 8, not “x”."),
        ("Bad,4,4.5,AS7-D", "not “4.5”"),
        ("Bad,4,,AS7-D", "it has no Piloting"),
        ("Average,4,5", "“Average” is skipped"),
        ("Grand Total,8,8", "“Grand Total” is skipped: it sums up"),
        ("Lance average,4,5", "“Lance average” is skipped: it sums up"),
        ("\x1b[32mHana\x1b[0m,4,5", "cell A4 holds a control character (U+001B)"),
        ("Hana,4,5,#REF!", "cell D4 holds the error #REF!"),
        ("Second Lance", "“Second Lance” is skipped"),
        ("Roy,4,5,6,AS7-D", "more cells than there are headings"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(rules, row, told):
    npcs, found = read((CLEAN + row).encode(), rules)
    assert len(npcs) == 2
    assert told in found.remarks[0]


def test_unread_columns_and_sheets_and_skills_turned_into_dates_are_named(rules):
    rows = [["Name", "G/P", "Pay"], ["Ann", "4/5", 10, "owes me"], ["Bob", datetime.date(2026, 4, 5), 10]]
    npcs, found = read(workbook(Pilots=rows, Money=[["Owed", 5]]), rules, "book.xlsx")
    assert [(npc.build.name, npc.mech) for npc in npcs] == [("Ann", None)]
    assert all(
        part in remark for part, remark in zip(("“Pay” and column 4", "date", "“Money”"), found.remarks, strict=True)
    )


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"Name,Gunnery,Mech\nAnn,4,AS7-D", "no column for Piloting"),
        (CLEAN.replace("René", '"René').encode(), "a quote is never closed"),
        (b"Name,G,P\n" + b"x\n" * 20_000, "20,000 rows"),
        (workbook(Pilots=[["Name"]])[:-30], "damaged"),
        (b"Name,G,P" + b",x" * 998, "row 1 is over the limit of 1,000 columns"),
        (workbook(Wide=[{1: "Name", 2: "G/P"}, {1001: "x"}]), "sheet “Wide”, row 2 is over the limit of 1,000 columns"),
        (b"Name,G,P\n" + b"x," * 600_000, "row 2 cannot be read: it is over the limit of 1 MB"),
        (b"Name,G,P,Lance\n" + b"".join(b"A,4,5,%d\n" % n for n in range(201)), "201 lances, over the limit of 200"),
    ],
    ids=["column", "quote", "rows", "damaged", "columns", "a wide sheet", "a long row", "lances"],
)
def test_a_table_that_cannot_be_read_says_why(rules, content, told):
    with pytest.raises(MusterError, match=told):
        read(content, rules)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["plain", "tabs in UTF-16", "a workbook"]), st.integers(0, 10**6), st.binary(max_size=4))
def test_a_damaged_table_gives_legal_people_or_a_known_error(rules, way, place, noise):
    start = place % len(SAVED[way])
    try:
        npcs, _ = read(SAVED[way][:start] + noise + SAVED[way][start + 2 :], rules)
    except MusterError as error:
        assert "pilots.csv" in error.cause
    else:
        assert npcs and all(npc.legal for npc in npcs)


def test_an_unknown_design_is_kept_and_goes_out_to_megamek(muster):
    Path("a.csv").write_text("Name,G,P,Mech\nAnn,4,5,MAD-4Z Marauder II\nBob,4,5,Atlas")
    told = " ".join(muster("import", "a.csv").err.split())
    assert "“Atlas” is kept by name. It could be any of the AS7-A Atlas" in told
    assert muster("show", "ann", "--json").json["mech"] == "MAD-4Z Marauder II"
    assert 'chassis="Marauder II" model="MAD-4Z"' in muster("export", "ann", "--format", "mul", "-o", "-").out


def test_a_lance_named_once_holds_for_the_rows_below(rules):
    _, found = read(b"Lance,Name,G,P\nFire,A,4,5\n,B,4,5\nRecon,C,4,5", rules, "Red Band.csv")
    (force,) = found.forces
    assert (force.name, [(lance.name, len(lance.seats)) for lance in force.lances]) == (
        "Red Band",
        [("Fire", 2), ("Recon", 1)],
    )


@pytest.fixture
def battered():
    order = rolled(pilots=16, name="=Iron")
    news = (log.Wounded(kind="wounds", lethal=3, bruise=2), log.ChangeStatus(kind="status", status="captured"))
    return with_pilots(order, after(order.everyone()[-1], *news))


def test_csv_has_lances_and_wounds(battered):
    table = csv.DictReader(StringIO(as_csv(*sheets_of(battered)).decode()))
    last = list(table)[-1]
    keys = ("force", "company", "lance", "lethal", "bruise", "status")
    assert [last[key] for key in keys] == ["'=Iron", "2", "4th Lance", "3", "2", "captured"]


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_our_own_tables_are_read_back(rules, battered, write):
    def figures(pilots):
        return [(p.build.name, p.rank, pilot_skills(p), p.edge, p.mech, p.wounds, p.status) for p in pilots]

    npcs, found = read(write(*sheets_of(battered)), rules)
    assert figures(npcs) == figures(battered.everyone())
    assert (found.forces[0].name, [lance.company for lance in found.forces[0].lances]) == ("=Iron", [1, 1, 1, 2])


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    pilot = rolled().commander
    pilot = evaluate(pilot.build.replace(id="000012e34567", name="=Jirō+1", callsign="#N/A"), pilot.rules)
    headings, row = openpyxl.load_workbook(BytesIO(as_xlsx([character_sheet(pilot)]))).active.iter_rows()
    cells = {heading.value: (cell.value, cell.data_type) for heading, cell in zip(headings, row, strict=True)}
    assert [cells[key] for key in ("id", "name", "callsign")] == [
        ("000012e34567", "s"),
        ("=Jirō+1", "s"),
        ("#N/A", "s"),
    ]
    assert cells["bld"] == (pilot.attributes["bld"], "n")


def test_stat_blocks_keep_lances_and_wounds(battered):
    text = as_text(*sheets_of(battered))
    assert text.startswith("# =Iron\n")
    last = text.partition("## 2nd Company, 4th Lance\n")[2]
    assert last.count("**Attributes:**") == 4
    assert "**Status:** Captured" in last
    assert "**Wounds:** 3 lethal and 2 bruise" in last


def test_a_table_in_an_encoding_that_muster_cannot_read_names_the_encoding(muster):
    Path("pilots.csv").write_bytes("name,gunnery,piloting\n山田太郎,3,4\n".encode("shift_jis"))
    outcome = muster("import", "pilots.csv", status=None)
    assert "encoding" in outcome.err
    assert "UTF-8" in outcome.err


def test_six_hits_kill_and_five_do_not(rules):
    npcs, _ = read(b"name,gunnery,piloting,hits\nFive,4,5,5\nSix,4,5,6\n", rules)
    assert [npc.status for npc in npcs] == ["active", "killed"]


def test_mekhqs_personnel_table_is_read(rules):
    npcs, found = read(
        b"Rank,Name,Role,Mech,Aero,Skill Level,Unit Assignment,Force\n"
        b"Captain,Ines Varga,Mechwarrior,3/4,-/-,Veteran,Marauder MAD-3R,Command Lance\n"
        b"Sergeant,Osei Barlow,Mechwarrior,4/5,-/-,Regular,Jenner JR7-D,-\n"
        b"Corporal,Pim Oduya,Mech Tech,-/-,-/-,Regular,-,-\n",
        rules,
    )
    assert [(npc.rank, str(pilot_skills(npc)), npc.mech) for npc in npcs] == [
        ("Captain", "3/4", "MAD-3R Marauder"),
        ("Sergeant", "4/5", "JR7-D Jenner"),
    ]
    assert [(force.name, len(force.pilot_ids())) for force in found.forces] == [("Command Lance", 1)]
    assert "“Pim Oduya” is skipped" in found.remarks[1]


def test_fates_genders_and_line_breaks_are_kept_and_no_machine_is_invented(rules):
    rows = 'River Okafor,4,5,Killed in Action,non-binary,"One\nTwo"\nAlex Dunn,4,5,Prisoner of War,F,'
    npcs, found = read(f"Name,G,P,Status,Gender,Notes\n{rows}".encode(), rules)
    assert [(npc.status, npc.build.gender, npc.build.notes, npc.mech) for npc in npcs] == [
        ("killed", "non-binary", "One\nTwo", None),
        ("captured", "female", "", None),
    ]
    assert found.remarks == []


@pytest.mark.parametrize(
    ("names", "seats", "told"),
    [
        ("Red,Red,,Blue", [2, 1], False),
        ("Red,Red,RED", [3], False),
        ("Red,,,Blue", [3, 1], True),
        ("Red,,-,", [2], True),
    ],
)
def test_an_empty_force_is_the_one_above_only_where_names_are_written_once(rules, names, seats, told):
    rows = "".join(f"\nP{number},4,5,{name}" for number, name in enumerate(names.split(",")))
    _, found = read(f"Name,G,P,Force{rows}".encode(), rules)
    assert [len(force.pilot_ids()) for force in found.forces] == seats
    assert any("from the row above" in remark for remark in found.remarks) == told


def test_notes_over_the_limit_are_never_cut(rules):
    npcs, found = read(f"Name,G,P,Notes\nAnn,4,5,\nBob,4,5,{'x' * 20_001}".encode(), rules)
    assert (len(npcs), found.remarks) == (
        1,
        ["pilots.csv, row 3: “Bob” is skipped: the notes are over the limit of 20,000 letters."],
    )


def test_what_a_workbook_hides_or_has_spoilt_is_named_by_its_cell(rules):
    book, content = openpyxl.Workbook(), BytesIO()
    for row in (
        ["Name", "G/P", "Status", "Lance", "Notes"],
        ["Ann", "4/5", None, "-", "One_x000D_\nTwo"],
        ["Hidden", "4/5"],
        ["Formula", "4/5", '=IF(1,"dead")'],
        ["Dated", "4/5", None, datetime.date(2026, 1, 2)],
        ["Under it", "4/5"],
    ):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    old = book.copy_worksheet(book.active)
    old.sheet_state = "hidden"
    book.save(content)
    npcs, found = read(content.getvalue(), rules, "book.xlsx")
    assert [(npc.build.name, npc.build.notes) for npc in npcs] == [("Ann", "One\nTwo")]
    causes = (
        "row is hidden",
        "C4 is a formula that was never",
        "D5 has become a date",
        "D5 has become",
        "sheet is hidden",
    )
    assert all(cause in remark for cause, remark in zip(causes, found.remarks, strict=True))


def test_a_sheet_without_pilots_is_read_no_further_than_its_top(rules):
    past_the_limits = [*[["x"]] * 50, {1001: "x"}]
    npcs, _ = read(workbook(Pilots=[["Name", "G/P"], ["Ann", "4/5"]], Money=past_the_limits), rules, "book.xlsx")
    assert len(npcs) == 1
