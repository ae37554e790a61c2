"""Awards, records and the table's date, and the house rules that a character is stored with."""

import re
from pathlib import Path

import pytest

from muster.character.model import log
from muster.session import careers
from muster.session.session import Session
from tests.support import AKIKO, HOUSE_RULES, stored


@pytest.fixture
def akiko(muster):
    muster("import", AKIKO)
    return lambda: muster("show", "akiko", "--json").json


def days(character):
    return [str(event.date) for event in character.history]


def test_each_skill_named_gets_the_points_and_the_adventure_points_come_once(muster, akiko):
    skills = ("--skill", "blade", "--skill", "tactics", "--skill", "BLADE")
    muster("award", "akiko", *skills, "--skill-points", "2", "--adventure-points", "3")
    after = akiko()
    assert [after["skills"][skill]["skill_points"] for skill in ("Blade", "Tactics")] == [2, 2]
    assert after["adventure_points"] == 3


def test_record(muster, akiko):
    muster("record", "akiko", "--rank", "tai-i", "--kills", "2", "--mech", "Centurion CN9-A", "--note", "Wolcott")
    assert (stored()[0].rank, stored()[0].kills, stored()[0].mech) == ("Tai-i", 2, "CN9-A Centurion")
    muster("record", "akiko", "--lethal", "3", "--bruise", "4")
    muster("record", "akiko", "--bruise", "-4")
    assert stored()[0].wounds == (3, 0)
    muster("record", "akiko", "--lose-mech", "--status", "captured")
    assert (stored()[0].mech, stored()[0].status) == (None, "captured")
    assert "captured" in muster("list").out
    assert "on record already" in muster("record", "akiko", "--status", "captured", "--rank", "tai-i").out
    muster("record", "akiko", "--status", "active", "--kills", "1")
    assert (stored()[0].status, stored()[0].kills) == ("active", 3)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([], "nothing to record"),
        (["--mech", "Atlas", "--lose-mech"], "one or the other"),
        (["--kills", "1", "--rank", "Taii-sa-ho"], "no rank"),
        (["--kills", "1", "--mech", "Centurion"], "CN9-A"),
    ],
)
def test_a_record_that_is_wrong_changes_nothing(muster, akiko, arguments, told):
    assert told in muster("record", "akiko", *arguments, status=2).err
    assert stored()[0].build.log == ()


def test_the_date_follows_when_months_are_taken_back(muster, akiko):
    careers.record(Session(), stored(), [log.MonthsPass(kind="months", months=60)])
    muster("award", "akiko", "--adventure-points", "1")
    assert days(stored()[0]) == ["3059-01-01", "3064-01-01"]
    assert days(careers.take_back(Session(), stored()[0], 0)) == ["3059-01-01"]


def test_new_entries_take_the_tables_date_which_may_be_in_3058(muster, party):
    muster("npc", "--name", "Sato", "--experience", "veteran")
    assert muster("date", "3058-06-01").out == "3058-06-01\n"
    assert muster("award", "--all", "--adventure-points", "1").err == ""
    assert {days(each)[-1] for each in stored()} == {"3058-06-01"}
    assert "3058-07-04" in muster("record", "akiko", "--kills", "1", "--date", "3058-07-04").err
    muster("record", "samir", "--kills", "1", "--date", "3058-06-15")
    muster("record", "sato", "--kills", "1")
    assert [days(each)[-1] for each in stored()] == ["3058-07-04", "3058-06-15", "3058-06-01", "3058-07-04"]


def test_one_who_has_passed_the_tables_date_goes_on_from_their_own(muster, akiko):
    muster("date", "3059-03-01")
    careers.record(Session(), stored(), [log.MonthsPass(kind="months", months=2)])
    assert "past the table's date" in muster("award", "akiko", "--adventure-points", "1").err
    assert days(stored()[0]) == ["3059-03-01", "3059-05-01"]


def award_under(muster, rules, file="house.toml"):
    Path(file).write_text(rules, encoding="utf-8")
    return muster("--rules", file, "award", "akiko", "--adventure-points", "1")


def import_under(muster, rules, character=AKIKO):
    Path("house.toml").write_text(rules, encoding="utf-8")
    muster("--rules", "house.toml", "import", character)


def test_rules_given_for_one_command_are_not_taken_on(muster, akiko):
    award_under(muster, 'name = "Other"\n[starting]\nedge = 2\n')
    assert (akiko()["house_rules"], akiko()["adventure_points"]) == (None, 1)
    assert muster("show", "akiko").err == ""


def test_a_new_edition_is_taken_on_saying_what_changes(muster):
    import_under(muster, 'name = "Friday"\n[options]\nstarting_cbills = 500\n')
    told = award_under(muster, 'name = "Friday"\n[options]\nstarting_cbills = 900\n', "second.toml").err
    assert "new edition of Friday: options.starting_cbills was 500, and is 900" in told
    assert stored()[0].cbills == 900


def test_a_file_of_the_same_name_is_no_new_edition(muster):
    import_under(muster, "[options]\nstarting_cbills = 500\n")
    award_under(muster, "[options]\nstarting_cbills = 900\n")
    assert stored()[0].cbills == 500


def test_an_edition_that_lacks_what_she_has_is_not_taken_on(muster):
    posted = AKIKO.read_text(encoding="utf-8").replace("2nd Sword of Light", "Hachiman Home Guard")
    Path("posted.toml").write_text(posted, encoding="utf-8")
    import_under(muster, HOUSE_RULES.read_text(encoding="utf-8"), "posted.toml")
    told = award_under(muster, f'name = "{stored()[0].rules.house.name}"\n[options]\nstarting_cbills = 900\n').err
    assert "keeps the old edition" in told
    muster("export", "akiko", "-o", "akiko.toml")
    muster("import", "akiko.toml", "--on-conflict", "skip")
    assert (stored()[0].posting.regiment, stored()[0].adventure_points) == ("Hachiman Home Guard", 1)


def test_what_a_group_is_given_passes_over_the_fallen(muster, party):
    muster("record", "samir", "--status", "killed")
    muster("record", "toshiro", "--status", "captured")
    assert "Samir Haddad (killed)" in muster("award", "--all", "--adventure-points", "2").err
    muster("record", "--all", "--status", "active")
    muster("award", "samir", "--adventure-points", "1", "--yes")
    assert [(each.status, each.adventure_points) for each in stored()] == [("active", 2), ("killed", 1), ("active", 0)]


def test_house_rules_that_a_character_does_not_carry_give_no_second_answer(muster, party):
    doubled = '{ kind = "award-multiplier", times = 2, skills = ["Blade"] }'
    Path("blade.toml").write_text(f'[regiments."2nd Sword of Light"]\nterms = [{doubled}]')
    muster("--rules", "blade.toml", "award", "akiko", "--skill", "blade", "--skill-points", 5)
    assert muster("--rules", "blade.toml", "show", "akiko", "--json").json["skills"]["Blade"]["skill_points"] == 5
    assert re.search(r"\b5\b", muster("--rules", "blade.toml", "improve", "akiko", "--skill", "blade", status=1).err)
