"""What the pages say of a person: kit, wounds, life, faction and fate."""

from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.character.making import legal
from tests.printing.making import akiko_with, printed
from tests.printing.pages import assert_well_set, missing_from, page_count
from tests.support import pdf_text

OUT = Path("out.pdf")
KIT = {"issued": ["Pistol", "Knife", "Flak Vest", "Flak Pants"]}
HOOK = "Bows too low, and means it."


@pytest.mark.parametrize("layout", ["sheet", "cast"])
def test_a_shoot_out_can_be_resolved_from_the_pages(rules, layout):
    pdf = printed([akiko_with(rules, kit=KIT, hook=HOOK)], layout=layout, combat_reference=True)
    assert page_count(pdf) == 2
    assert_well_set(pdf, "letter")
    # Flak pants add 1 to Athletic targets, and so to Blade's 6.
    shooter = ["2D6 + 6", "Pistol 2D6+3 1–2 5+ 3–4 7+ 5–8 9+", "6 shots", "Knife 1D6−1 7+", "+1 to Athletic", HOOK]
    victim = ["Head 8 Torso 24 Flak Vest 2 pts 1/2 1/4 25 Arms 12 Legs 12 Flak Pants", "Good 1 3+", "Critical 5 11+"]
    reference = ["Target running +1 +1", "Aimed at the head +6 +4", "3 Left arm Right leg Torso Torso", "Doubles"]
    assert missing_from(pdf, [*shooter, *victim, *reference]) == []


def test_the_sheet_has_the_story_and_the_armoured_targets(rules):
    pdf = printed([akiko_with(rules, kit=KIT, story="She ran from the farm.")])
    assert missing_from(pdf, ["She ran from the farm.", "Blade Ath 2 (6+) 7+"]) == []


def test_where_the_points_went_is_on_the_service_record_alone(rules):
    akiko, spending = akiko_with(rules), ["Admission to Sun Zhang", "spent", "left"]
    assert missing_from(printed([akiko]), spending) == spending
    assert missing_from(printed([akiko], service_record=True), ["Admission to Sun Zhang: 1"]) == []


def test_each_advantage_is_described_once(rules):
    contacts = [{"name": "Contact", "detail": subject} for subject in ("DCMS", "yakuza")]
    pdf = printed([akiko_with(rules, advantages=[{"name": "Toughness"}, *contacts])])
    assert_well_set(pdf, "letter")
    described = ["Toughness Hard to knock out: roll an extra die", "Contact 1 (DCMS), Contact 1 (yakuza) Someone who"]
    assert missing_from(pdf, described) == []
    assert pdf_text(pdf).count("Someone who") == 1


def test_wealth_that_went_on_osakas_simulators_is_not_called_money():
    assert missing_from(printed([legal("osaka")]), ["Wealth 1 Used up", "Money"]) == ["Money"]


def test_a_cast_card_has_a_labelled_line_for_each_list(rules):
    kit = {"advantages": [{"name": "Toughness"}], "equipment": ["Tea set"]}
    pdf = printed([akiko_with(rules, {"kind": "mech", "design": "AS7-D"}, **kit)], layout="cast")
    lines = [" ".join(line.split()) for line in PdfReader(BytesIO(pdf)).pages[0].extract_text().splitlines()]
    # BLD 4 and REF 6.
    wanted = [
        "MOVEMENT Walk 4, Run 10, Sprint 14, Evade 6",
        "ADVANTAGES Toughness",
        "MACHINE AS7-D Atlas",
        "GEAR Tea set",
    ]
    assert [line for line in wanted if line not in lines] == []
    assert missing_from(printed([akiko_with(rules, equipment=[])], layout="cast"), ["Gear"]) == ["Gear"]


def strokes(pdf):
    return PdfReader(BytesIO(pdf)).pages[0].get_contents().get_data().count(b" RG\n.9 w\n")


# Nine boxes reach the second of Akiko's rows of eight: two hits, in BattleTech.
@pytest.mark.parametrize(("layout", "marks"), [("sheet", 14), ("cast", 14), ("cards", 2), ("roster", 2), ("mech", 2)])
def test_a_bruise_is_a_stroke_and_a_lethal_wound_a_cross(rules, layout, marks):
    wounded = akiko_with(rules, {"kind": "wounds", "lethal": 5, "bruise": 4})
    assert strokes(printed([wounded], layout=layout)) - strokes(printed([akiko_with(rules)], layout=layout)) == marks


@pytest.mark.parametrize("layout", ["sheet", "cards", "roster"])
def test_battle_value_is_the_pilots(rules, layout):
    atlas = akiko_with(rules, {"kind": "mech", "design": "AS7-D"})
    assert "2,504" in pdf_text(printed([atlas], layout=layout))  # 1,897 × 1.32


def test_a_card_has_the_line_to_play_by(rules):
    assert missing_from(printed([akiko_with(rules, hook=HOOK)], layout="cards"), [HOOK]) == []


@pytest.mark.parametrize("status", ["killed", "captured", "retired"])
@pytest.mark.parametrize("layout", ["sheet", "cards", "roster", "cast", "mech"])
def test_the_fallen_are_marked(rules, layout, status):
    assert status.upper() in pdf_text(printed([akiko_with(rules, {"kind": "status", "status": status})], layout=layout))


def test_the_service_record_has_the_gamemasters_leave_between_the_rolls(rules):
    rolls = [{"what": "Entrance", "dice": dice, "target": 8, "how": "rolled"} for dice in ([1, 1, 2], [6, 5, 4])]
    akiko = akiko_with(rules, rolls=rolls, leaves=[{"what": "Entrance", "after_rolls": 1}])
    ledger = "1 1 2 8+ rolled Entrance: the gamemaster allowed another try allowed Entrance 6 5 4"
    assert missing_from(printed([akiko], service_record=True), [ledger]) == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_cast_is_four_to_a_page(muster, paper):
    for kind in ("--role yakuza", "--role guard", "--mos infantry", "--faction ghost-bear"):
        muster("npc", "-n", 2, *kind.split(), "--seed", 1)
    muster("sheet", "--all", "--layout", "cast", "--paper", paper, "-o", OUT)
    assert page_count(OUT) == 2
    assert_well_set(OUT, paper)
    people = muster("list", "--json").json
    assert missing_from(OUT, [person["name"] for person in people]) == []


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_a_doctor_has_no_room_for_a_mech(muster, layout):
    muster("npc", "--role", "doctor", "--regiment", "2nd sword of light", "--seed", 2)
    muster("sheet", "--all", "--layout", layout, "-o", OUT)
    of_mechs = ["Gunnery", "Piloting", "Machine", "Tons", "stay conscious", "+2 Initiative"]
    assert missing_from(OUT, ["Medtech", *of_mechs]) == of_mechs


def test_each_faction_has_a_device_of_its_own(rules):
    devices = [faction.device for faction in rules.factions.values()]
    assert len(set(devices)) == len(devices) == 8


@pytest.mark.parametrize(
    ("faction", "size", "words"),
    [("smoke-jaguar", "binary", ["Clan Smoke Jaguar", "Star"]), ("davion", "lance", ["Federated Suns", "Lance"])],
)
def test_an_enemys_pages_have_its_heading_and_nothing_of_the_combine(muster, faction, size, words):
    force = muster("force", "--faction", faction, "--size", size, "--seed", 1, "--json").json
    muster("sheet", "--force", force["id"], "--mech-sheet", "--paper", "a4", "-o", OUT)
    assert_well_set(OUT, "a4")
    assert missing_from(OUT, [*words, f"BV {force['battle_value']:,}", "Mustered Soldiery"]) == ["Mustered Soldiery"]


def test_a_forces_pages_for_play_leave_out_the_dead_and_say_so(muster):
    force = muster("force", "--size", "lance", "--seed", 1, "--json").json
    fallen = force["lances"][0]["pilots"][1]
    muster("record", fallen["id"], "--status", "killed")
    assert fallen["name"] in muster("sheet", "--force", force["id"], "--layout", "mech", "-o", OUT).err
    assert page_count(OUT) == 3
