"""Every output gives one answer. Akiko has Gunnery 3+, Piloting 4+ and Blade 6+, and walks 4 hexes."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from muster.session import characters
from muster.session.session import Session
from muster.sheet.character import DETAILS, character_sheet
from tests.character.making import months
from tests.printing.making import akiko_with
from tests.support import pdf_text, stored
from tests.tui.driving import running


def changed(character, **changes):
    return characters.edit(Session(), character, character.build.replace(**changes))


@pytest.fixture
def armoured(party):
    """An Ablative Body Suit adds 1 to Physical targets and 3 to Athletic ones, and halves movement."""
    return changed(party[0], kit={"issued": ["Ablative Body Suit"]})


def test_armour_hinders_a_person_and_never_their_machine(armoured):
    sheet = character_sheet(armoured)
    targets = {line.name: (line.target, line.in_armour) for line in sheet.skills}
    assert (targets["Blade"], targets["Gunnery/BattleMech"], targets["Piloting/BattleMech"]) == ((6, 9), (3, 3), (4, 4))
    assert {mode: tuple(pace) for mode, pace in sheet.movement.items()} == {
        "Walk": (4, 2),
        "Run": (10, 5),
        "Sprint": (14, 7),
        "Evade": (6, 6),
    }


def test_the_pdf_and_the_stat_block_show_both_targets_and_json_the_plain_one(armoured, muster):
    muster("sheet", "akiko", "-o", "akiko.pdf")
    for text in (pdf_text("akiko.pdf"), muster("show", "akiko").out):
        assert re.search(r"Blade\D+2\D+6\+\D+9\+", text)
        assert re.search(r"Gunnery/BattleMech\D+4\D+3\+(?!\W+\d+\+)", text)
        assert re.search(r"10 (\(|becomes )5", text)
    assert muster("show", "akiko", "--json").json["skills"]["Blade"]["target"] == 6


async def test_the_app_shows_both_targets_and_rolls_against_the_armoured_one(armoured):
    async with running(size=(120, 40)) as user:
        await user.press("end", "enter")
        assert re.search(r"Blade.* 2 +6\+\D+9\+", await user.sees())
        await user.click(" Roll ")
        rolls = await user.sees()
        assert re.search(r"Blade +\D*9\+", rolls)
        assert re.search(r"Gunnery/BattleMech +\D*3\+", rolls)


@pytest.fixture
def described(party):
    """Akiko with a word of its own in every detail."""
    words = {detail.key: 77 if detail.key == "age" else f"Zq{detail.key}" for detail in DETAILS}
    changed(party[0], **words)
    return [str(word) for word in words.values()]


def test_every_detail_is_printed_and_exported(described, muster):
    muster("sheet", "akiko", "-o", "akiko.pdf")
    muster("export", "akiko", "-o", "akiko.csv")
    outputs = {
        "PDF": pdf_text("akiko.pdf"),
        "stat block": muster("show", "akiko").out,
        "JSON": muster("show", "akiko", "--json").out,
        "CSV": Path("akiko.csv").read_text(encoding="utf-8"),
    }
    assert [(name, word) for name, text in outputs.items() for word in described if word not in text] == []


async def test_every_detail_is_on_the_apps_sheet_and_in_its_form(described):
    async with running(size=(140, 50)) as user:
        await user.press("end", "enter")
        sheet = await user.reads()
        await user.click(" Details ")
        await user.press("enter")
        form = await user.reads()
        assert user.app.screen.is_modal
    assert [word for word in described if word not in sheet or word not in form] == []


def test_someone_untrained_for_their_mech_has_the_untrained_targets_everywhere(muster):
    muster("npc", "--mos", "aerospace-pilot", "--name", "Ace", "--seed", 1)
    muster("record", "ace", "--mech", "Jenner JR7-D")
    (ace,) = stored()
    untrained = 18 - ace.attributes["ref"] - ace.attributes["itn"]
    muster("export", "ace", "-o", "ace.mul")
    muster("export", "ace", "-o", "ace.csv")
    shown, (listed,) = muster("show", "ace", "--json").json, ElementTree.parse("ace.mul").iter("pilot")
    (row,) = csv.DictReader(Path("ace.csv").read_text(encoding="utf-8-sig").splitlines())
    for output in (shown, listed, row):
        assert (int(output.get("gunnery")), int(output.get("piloting"))) == (untrained, untrained)
    assert shown["battle_value"] == ace.machine.value_with(untrained, untrained)
    assert f"{untrained}/{untrained}" in muster("list").out


def conditions(lines):
    return [line.partition(":")[0] for line in lines]


PUPIL = "3rd Battalion, under Chu-sa K'uang-yin as her chosen pupil, after 6 months"


@pytest.mark.parametrize(
    ("posting", "log", "unmet"),
    [
        ({"regiment": "14th Alshain"}, [], ["1st Battalion", "2nd Battalion", "3rd Battalion", "3rd Battalion"]),
        ({"regiment": "14th Alshain", "battalion": 3}, [], ["1st Battalion", "2nd Battalion"]),
        ({"regiment": "15th Dieron", "battalion": 3, "company": 1}, [], ["3rd Battalion, 2nd Company"]),
        ({"regiment": "15th Dieron", "battalion": 3, "company": 2}, [], []),
        ({"regiment": "6th Pesht"}, [], ["Under Chu-sa MacDonnal"] * 2),
        ({"regiment": "6th Pesht", "mentored": True}, [], []),
        ({"regiment": "7th Pesht", "battalion": 3, "mentored": True}, [months(5)], [PUPIL]),
        ({"regiment": "7th Pesht", "battalion": 3, "mentored": True}, [months(6)], []),
        ({"regiment": "2nd Sword of Light"}, [], []),
    ],
)
def test_a_regiments_rules_that_are_not_in_force_are_kept_apart(rules, posting, log, unmet):
    sheet = character_sheet(akiko_with(rules, *log, service=posting))
    assert conditions(sheet.rules_not_in_force) == unmet
    assert not {*sheet.rules_not_in_force} & {*sheet.regiment_rules, *sheet.battle_rules, *sheet.roll_modifiers}


def test_a_doctor_is_not_told_of_another_battalions_battle_rules(muster):
    muster("npc", "--role", "doctor", "--regiment", "42nd galedon", "--seed", 2)
    assert character_sheet(*stored()).rules_not_in_force == []


async def test_every_output_marks_a_rule_that_is_not_in_force(party, muster):
    changed(party[0], service=party[0].build.service.replace(regiment="42nd Galedon Regulars", battalion=2))
    muster("sheet", "akiko", "-o", "akiko.pdf")
    outputs = [pdf_text("akiko.pdf"), muster("show", "akiko").out]
    async with running(size=(140, 60)) as user:
        await user.press("end", "enter")
        outputs.append(await user.reads())
        await user.click(" Details ")
        outputs.append(await user.reads())
    for text in outputs:
        assert re.search(r"(?is)2nd Battalion: Up to a quarter.*not in force.*1st Battalion: \+1 Initiative", text)
