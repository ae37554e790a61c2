import json
import re
import tomllib
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from muster.printing import fonts
from tests.printing.pages import assert_well_set, missing_from, overlaps, page_count
from tests.support import AKIKO, HOUSE_RULES, first_quick, pdf_text

papers = pytest.mark.parametrize("paper", ["a4", "letter"])
OUT = Path("out.pdf")


def store(muster, *before, **changes):
    Path("in.json").write_text(json.dumps(tomllib.loads(AKIKO.read_text(encoding="utf-8")) | changes))
    muster(*before, "import", "in.json", "--on-conflict", "copy")


def missing(items):
    return missing_from(OUT, items)


def test_the_overlap_check_can_fail():
    canvas = Canvas(str(OUT))
    canvas.drawString(100, 100, "over")
    canvas.drawString(110, 103, "under")
    canvas.save()
    assert overlaps(pypdfium2.PdfDocument(OUT)[0])


@papers
def test_an_ordinary_character_is_one_page_with_everything(muster, party, paper):
    muster("sheet", "akiko", "--paper", paper, "-o", OUT)
    assert page_count(OUT) == 1
    assert_well_set(OUT, paper)
    akiko = party[0]
    labels = (
        "player regiment homeworld age height weight priorities advantages edge adventure c-bills weapons equipment"
    )
    labels += (
        " damage short medium long shots good fair poor serious critical head torso walk run sprint evade initiative"
    )
    given = ["Akiko Mori", "Heron", "Chu-i", "Sun Zhang MechWarrior Academy", akiko.mech, "people of the Combine"]
    assert missing([*labels.split(), *given, *akiko.levels]) == []
    text = pdf_text(OUT)
    assert "Gunnery/BattleMech Phy 4 (3+)" in text
    assert "Blade Ath 2 (6+)" in text


@pytest.fixture
def fullest(muster, rules):
    """Everything that a character can hold, at lengths that force every block to wrap or carry over."""
    Image.new("RGB", (300, 300), "grey").save("face.png")
    long = {
        key: f"{key.title()} {'Wolfeschlegelstein ' * 9}end{key}" for key in ("name", "callsign", "player", "homeworld")
    }
    skills = [*list(rules.skills.offered)[:45], f"SI: {'Very long subject ' * 8}End"]
    weapons = [
        {"name": f"Weapon {n} {'of great renown ' * (n % 6)}w{n}", "damage": "4D6+3", "shots": "30"} for n in range(25)
    ]
    equipment = [f"Item {n} {'with many parts ' * (n % 12)}e{n}" for n in range(70)]
    log = [{"kind": "injury", "note": f"Wound i{n}."} for n in range(3)]
    log += [{"kind": "award", "adventure_points": 1, "note": f"Battle b{n}."} for n in range(100)]
    store(
        muster,
        "--rules",
        HOUSE_RULES,
        **long,
        notes=" ".join(f"Note n{n}." for n in range(900)) + "\n" + "x" * 400,
        portrait="face.png",
        attributes={"bld": 7, "ref": 6, "itn": 6, "lrn": 6, "cha": 6},
        skills={"bought": dict.fromkeys(skills, 1)},
        weapons=weapons,
        equipment=equipment,
        log=[*log, {"kind": "mech", "design": "AKU-1X"}],
        service={"regiment": "14th Alshain", "battalion": 3},
        advantages=[{"name": name} for name in rules.advantages.offered],
    )
    tails = [f"w{n}" for n in range(25)] + [f"e{n}" for n in range(70)] + [f"n{n}." for n in range(900)]
    return [*long.values(), *skills[:45], *tails, *(f"b{n}." for n in range(100)), "Friday Night", "Akuma"]


@papers
def test_the_fullest_character_carries_over_and_loses_nothing(muster, fullest, paper):
    muster("sheet", "--service-record", "--paper", paper, "-o", OUT)
    assert_well_set(OUT, paper)
    assert missing([*fullest, f"2 of {page_count(OUT)}"]) == []
    assert sum(map(len, re.findall(r"\bx+\b", pdf_text(OUT)))) == 400  # A heading may come between its lines.
    assert PdfReader(OUT).pages[0].images


@papers
@pytest.mark.parametrize("layout", ["cards", "roster", "cast", "mech"])
def test_the_fullest_character_fits_every_other_layout(muster, fullest, layout, paper):
    muster("sheet", "--layout", layout, "--paper", paper, "-o", OUT)
    assert_well_set(OUT, paper)
    assert missing([*fullest[:2], "Akuma", "not legal", "house rules"]) == []


STYLED = {None: "Edge", "modern": '" +', "arminas": "Jump fuel", "miniatures": " cm", "diplomacy": "Damage per turn: 3"}


@papers
@pytest.mark.parametrize("style", STYLED)
@pytest.mark.parametrize(("layout", "pages"), first_quick(2, [("cards", 2), ("roster", 1)]))
def test_a_company_as_cards_and_as_a_roster(muster, layout, pages, style, paper):
    force = muster("force", "--size", "company", "--regiment", "2nd sword of light", "--seed", 4, "--json").json
    muster(
        "sheet",
        "--force",
        force["id"],
        "--layout",
        layout,
        "--paper",
        paper,
        "-o",
        OUT,
        *["--style", style] * bool(style),
    )
    assert page_count(OUT) == pages
    assert_well_set(OUT, paper)
    pilots = [pilot for lance in force["lances"] for pilot in lance["pilots"]]
    assert missing([STYLED[style], *(pilot[key] for pilot in pilots for key in ("name", "rank", "mech"))]) == []
    assert "no character attached" in muster("import", OUT, status=2).err


@papers
def test_a_company_of_any_regiment_fits_one_page(muster, rules, paper):
    def length(name):
        return sum(len(str(term)) for term in rules.regiments[name].terms)

    for regiment in sorted(rules.regiments, key=length)[-4:]:
        force = muster("force", "--size", "company", "--regiment", regiment, "--json").json
        muster("sheet", "--force", force["id"], "--layout", "roster", "--paper", paper, "-o", OUT, "--overwrite")
        assert page_count(OUT) == 1, regiment


@papers
def test_a_forces_pdf_is_its_roster_and_then_its_sheets(muster, paper):
    printing = ("--pdf", OUT, "--attach", "--paper", paper)
    force = muster("force", "--size", "lance", "--seed", 1, "--no-save", "--json", *printing).json
    assert_well_set(OUT, paper)
    titles = [mark.title for mark in PdfReader(OUT).outline]
    assert titles[1:] == [f"{pilot['rank']} {pilot['name']}" for pilot in force["lances"][0]["pilots"]]
    muster("import", OUT)
    assert muster("list", "--forces", "--json").json == [force]


@papers
@pytest.mark.parametrize(
    ("command", "items"),
    [
        ("sheet --blank -o", ["skills", "condition"]),
        ("scenario --type extraction --seed 1 --pdf", ["Extraction", "mapsheets", "victory", "attacker", "defender"]),
        ("npc --mech kanazuchi --seed 1 --pdf", ["Kanazuchi"]),
        ("npc --mech tatsumaki --seed 1 --pdf", ["Tatsumaki"]),
        ("npc --mech NDA-1K --seed 1 --pdf", ["Sword", "MRM"]),
    ],
)
def test_other_pages(muster, command, items, paper):
    muster(*command.split(), OUT, "--paper", paper)
    assert_well_set(OUT, paper)
    assert missing(items) == []


@pytest.mark.parametrize(
    "kind",
    ["--experience elite", "--mos infantry", "--mos armored-infantry", "--faction nova-cat", "--role isf-agent"],
)
def test_npcs_of_every_kind_are_one_page_each(muster, kind):
    muster("npc", "-n", 20, *kind.split(), "--seed", 1, "--pdf", OUT, "--paper", "letter")
    assert page_count(OUT) == 20


@pytest.mark.parametrize(("locale", "width"), [("en_US.UTF-8", 612), ("de_DE.UTF-8", 595)])
def test_paper_follows_the_locale(muster, monkeypatch, locale, width):
    monkeypatch.setenv("LANG", locale)
    muster("sheet", "--blank", "-o", OUT)
    assert round(PdfReader(OUT).pages[0].mediabox.width) == width


def test_the_same_input_gives_the_same_bytes_and_never_the_same_file(muster, party):
    first, second = (Path(muster("sheet", "toshiro", "--service-record").out.strip()) for _ in range(2))
    assert (first.name, second.name) == ("toshiro-endo.pdf", "toshiro-endo-2.pdf")
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize(("name", "file"), [("<b>R&D</b>", "b-r-d-b.pdf"), ("../x", "x.pdf"), ("CON", "con_.pdf")])
def test_a_name_stays_text_on_the_page_and_in_the_files_name(muster, name, file):
    store(muster, name=name)
    muster("sheet")
    assert name in pdf_text(Path("sheets", file))


def test_letters_that_no_font_has_are_named(muster, monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", list)
    store(muster, name="Tōshirō 武田")
    warning = muster("sheet", "-o", OUT).err
    assert all(part in warning for part in ("武", "田", "--font"))
    assert "ō" not in warning


def test_a_font_on_the_system_prints_japanese(muster):
    if not any("vl-" in path.name.lower() for path in fonts.system_fonts()):
        pytest.skip("It needs VL Gothic.")
    store(muster, name="武田 信玄")
    assert muster("sheet", "-o", OUT).err == ""
    assert missing(["武田 信玄"]) == []
    embedded = [font.get_object() for font in PdfReader(OUT).pages[0]["/Resources"]["/Font"].values()]
    assert any("VL-" in font["/BaseFont"] for font in embedded)
    assert all("/FontFile2" in font["/FontDescriptor"] for font in embedded)


@pytest.mark.parametrize("attach", ["--attach", "--no-attach"])
@pytest.mark.parametrize("letter", ["\U0001f16a", "𠮷"])  # The main font has the first.
def test_a_letter_beyond_the_basic_plane_copies_as_itself(muster, letter, attach):
    store(muster, name=f"Aki{letter}ko", log=[{"kind": "award", "adventure_points": 1, "note": "Won \U0001f16b."}])
    if "No font here" in muster("sheet", attach, "--service-record", "-o", OUT).err:
        pytest.skip("It needs VL Gothic.")
    first, last = (page.extract_text() for page in PdfReader(OUT).pages)
    assert f"Aki{letter}ko" in "".join(first.split())
    assert "Won \U0001f16b." in last


@pytest.mark.parametrize("unseen", ["\ufe00", "\ufe0f", "\U000e0100", "\u200d", "\u200c"])
def test_a_variation_selector_or_joiner_prints_as_nothing(muster, monkeypatch, unseen):
    monkeypatch.setattr(fonts, "system_fonts", list)
    store(muster, name=f"Aki{unseen}ko Mori")
    assert muster("sheet", "-o", OUT).err == ""
    assert "Akiko Mori" in pdf_text(OUT)


def test_no_attach_leaves_the_file_out(muster, party):
    muster("sheet", "akiko", "--no-attach", "-o", OUT)
    assert "no character attached" in muster("import", OUT, status=2).err
