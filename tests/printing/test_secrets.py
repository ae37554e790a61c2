"""What the gamemaster knows of an NPC reaches nobody else unless he asks for that."""

import tomllib
from io import BytesIO
from pathlib import Path

import pytest
import tomli_w
from PIL import Image
from pypdf import PdfReader

from muster.printing.request import LAYOUTS
from muster.session.session import Session
from muster.session.subjects import fetch_scenario
from muster.sheet.force import SheetOptions
from muster.sheet.scenario import scenario_sheet
from tests.support import AKIKO, at_a_terminal, first_quick, pdf_text, stored
from tests.tui.driving import running

OUT = Path("out.pdf")
SECRET = "Zzsecret"
ROLF = {
    "name": "Rolf Berg",
    "kind": "npc",
    **{key: f"{SECRET} {key}" for key in ("notes", "hook", "story")},
    "tags": [f"{SECRET}-tag"],
    "log": [
        {"kind": "injury", "note": f"{SECRET} injury"},
        {"kind": "transfer", "regiment": "2nd Legion of Vega", "note": f"{SECRET} transfer"},
        {"kind": "cbills", "amount": -9000, "note": f"{SECRET} bribe that he cannot afford"},
        {"kind": "cbills", "amount": -8000, "note": f"{SECRET} bribe that is waived"},
        {"kind": "scenario", "kills": 7, "victory_points": 4},
    ],
    "waivers": [{"code": "career.entry", "subject": "4", "note": f"{SECRET} waiver"}],
}


def attached(pdf):
    return sorted(PdfReader(BytesIO(pdf.read_bytes())).attachments)


@pytest.fixture
def scenario(muster):
    """Akiko, a player's character, defends with Rolf, an NPC who has her figures and many secrets."""
    akiko = tomllib.loads(AKIKO.read_text(encoding="utf-8"))
    Path("akiko.toml").write_text(tomli_w.dumps(akiko | {"notes": "Her own note."}), encoding="utf-8")
    Path("rolf.toml").write_text(tomli_w.dumps(akiko | ROLF), encoding="utf-8")
    muster("import", "akiko.toml", "rolf.toml")
    muster("force", "--name", "Party", "--pilot", "akiko", "--pilot", "rolf")
    return muster("scenario", "--defender", "party", "--seed", 1, "--json").json["id"]


@pytest.mark.parametrize(
    "options",
    ["", "--mech-sheet --service-record", *(f"--layout {layout}" for layout in LAYOUTS)],
)
def test_the_players_get_none_of_an_npcs_secrets(muster, scenario, options):
    muster("sheet", "--scenario", scenario, "--players", *options.split(), "-o", OUT)
    assert "Rolf Berg" in pdf_text(OUT)
    assert SECRET not in pdf_text(OUT)
    assert attached(OUT) == []


def test_the_players_sheet_holds_no_secret_for_any_layout_to_print(scenario):
    whole, options = fetch_scenario(Session(), scenario), SheetOptions(with_record=True)
    original = scenario_sheet(whole, options).sides["Defender"].pilots[1]
    briefing = scenario_sheet(whole, options, for_players=True)
    (force,) = briefing.sides.values()
    rolf = force.pilots[1]
    assert SECRET in repr(original)
    assert SECRET not in repr(rolf)
    assert (rolf.service_record, briefing.seed) == (None, None)
    assert (rolf.kills, rolf.regiment, rolf.skills) == (7, "2nd Legion of Vega", original.skills)


def test_a_player_keeps_their_own_notes_and_the_gamemaster_gets_everything(muster, scenario):
    muster("sheet", "--scenario", scenario, "--players", "--service-record", "-o", OUT)
    assert "Her own note." in pdf_text(OUT)
    assert pdf_text(OUT).lower().count("career log") == 1
    muster("sheet", "--scenario", scenario, "--service-record", "-o", "gamemaster.pdf")
    for secret in ("notes", "hook", "story", "injury", "transfer", "waiver"):
        assert f"{SECRET} {secret}" in pdf_text("gamemaster.pdf")


@pytest.mark.parametrize(("style", "figure"), [("modern", "4 VP"), ("arminas", "kills 7")])
def test_a_fan_rule_sets_figures_are_right_without_the_log(muster, scenario, style, figure):
    muster("sheet", "--scenario", scenario, "--players", "--style", style, "-o", OUT)
    assert figure in pdf_text(OUT)


def test_nothing_can_be_attached_for_the_players(muster, scenario):
    assert "Nothing is attached" in muster("sheet", "--scenario", scenario, "--players", "--attach", status=2).err


async def test_the_app_prints_no_secret_for_the_players(scenario):
    async with running() as user:
        await user.click("Scenarios")
        await user.press("p")
        await user.submit(players="The players", layout="The briefing, and", output=OUT)
    assert "Rolf Berg" in pdf_text(OUT)
    assert SECRET not in pdf_text(OUT)


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("npc --tag secret-traitor --pdf", []),
        ("force --size lance --pdf", []),
        ("scenario --defender party --pdf", []),
        ("sheet rolf -o", []),
        ("sheet rolf --attach -o", ["rolf-berg.toml"]),
        ("npc --name Sato --attach --pdf", ["sato.toml"]),
        ("sheet akiko -o", ["akiko-mori.toml"]),
        ("sheet akiko --no-attach -o", []),
        ("sheet --force party -o", ["akiko-mori.toml"]),
        ("sheet --force party --attach -o", ["akiko-mori.toml", "party.toml", "rolf-berg.toml"]),
    ],
)
def test_an_npcs_file_is_attached_only_when_asked_for(muster, scenario, command, files):
    muster(*command.split(), OUT)
    assert attached(OUT) == files


@pytest.mark.parametrize(
    ("keys", "files"),
    first_quick(1, [(["end"], []), (["home"], ["akiko-mori.toml"]), (["asterisk"], ["akiko-mori.toml"])]),
)
async def test_the_app_attaches_only_a_players_file(muster, scenario, keys, files):
    muster("delete", *(each.build.id for each in stored()[2:]))
    async with running() as user:
        await user.press(*keys, "p")
        await user.submit(output=OUT)
    assert attached(OUT) == files


@pytest.fixture
def between_npcs(muster):
    """All three have one seed, which must not make either force look as if it was rolled with the scenario."""
    muster("force", "--size", "lance", "--name", "Ours", "--faction", "davion", "--seed", 1)
    muster("force", "--size", "lance", "--name", "Theirs", "--seed", 1)
    return muster("scenario", "--attacker", "ours", "--defender", "theirs", "--seed", 1, "--json").json["id"]


def test_a_script_must_say_which_side_is_the_players_and_a_terminal_is_asked(muster, between_npcs, monkeypatch):
    command = ("sheet", "--scenario", between_npcs, "--players", "-o", OUT)
    assert "--side attacker (Ours) or defender (Theirs)" in muster(*command, status=2).err
    assert not OUT.exists()
    at_a_terminal(monkeypatch, "Attacker")
    muster(*command)
    assert ("Ours" in pdf_text(OUT), "Theirs" in pdf_text(OUT)) == (True, False)


@pytest.mark.parametrize(
    ("faction", "options", "has_players", "side"),
    [
        ("combine", "", False, "attacker"),
        ("davion", "--enemy combine", False, "attacker"),
        ("smoke-jaguar", "", False, None),
        ("combine", "--enemy davion", True, None),
    ],
)
def test_a_stored_force_of_npcs_may_be_the_enemy(muster, faction, options, has_players, side):
    muster("force", "--size", "lance", "--name", "Stored", "--faction", faction, "--seed", 1)
    key = muster("scenario", "--attacker", "stored", *options.split(), "--seed", 2, "--json").json["id"]
    if has_players:
        muster("import", AKIKO)
    muster("sheet", "--scenario", key, "--players", status=0 if side else 2)
    assert muster("list", "--scenarios", "--json").json[0]["players_side"] == side


def test_a_side_that_an_earlier_release_guessed_is_not_trusted(muster, home):
    muster("force", "--size", "lance", "--name", "Ours", "--seed", 1)
    muster("force", "--size", "lance", "--name", "Theirs", "--seed", 2)
    key = muster("scenario", "--attacker", "ours", "--defender", "theirs", "--seed", 3, "--json").json["id"]
    roster = home / "roster.json"
    roster.write_bytes(roster.read_bytes().replace(b'"mapsheets":', b'"players_side":"Defender","mapsheets":'))
    assert "--side" in muster("sheet", "--scenario", key, "--players", status=2).err


async def test_the_app_asks_which_side_is_the_players(between_npcs):
    async with running() as user:
        await user.click("Scenarios")
        await user.press("p")
        await user.submit(players="The players", output=OUT)
        assert "cannot tell which side" in await user.reads()
        assert not OUT.exists()
        await user.submit(side="Attacker")
    assert ("Ours" in pdf_text(OUT), "Theirs" in pdf_text(OUT)) == (True, False)


async def test_the_app_asks_whose_results_to_record(between_npcs):
    async with running() as user:
        await user.click("Scenarios")
        await user.press("enter", "b")
        assert "Which side is the players'?" in await user.reads()
        await user.press("a")
        assert "Ours" in await user.reads()


@pytest.mark.parametrize("who", ["rolf", "--force party", "rolf --layout cast --combat-reference"])
def test_an_npc_printed_for_the_players_is_a_handout(muster, scenario, who):
    muster("sheet", *who.split(), "--players", "-o", OUT)
    page = next(text for page in PdfReader(OUT).pages if "Rolf Berg" in (text := page.extract_text()))
    assert [each in page for each in ("Chu-i", "2nd Legion of Vega", "Raptor", "Gunnery", "+")] == [True] * 2 + [
        False
    ] * 3
    assert (SECRET in pdf_text(OUT), attached(OUT)) == (False, [])


def test_a_handout_has_the_portrait(muster):
    Image.new("RGB", (80, 100), "red").save("face.png")
    Path("rolf.toml").write_text(f'kind = "npc"\nportrait = "face.png"\n{AKIKO.read_text("utf-8")}', encoding="utf-8")
    muster("import", "rolf.toml")
    muster("sheet", "akiko", "--players", "-o", OUT)
    assert len(PdfReader(OUT).pages[0].images) == 1
