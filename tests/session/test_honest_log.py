"""A log tells it as it happened: in order, with what was taken back, and with nothing that cannot be."""

from pathlib import Path

import pytest

from muster.character.model import log
from muster.errors import MusterError
from muster.session import careers
from muster.session.session import Session
from tests.support import AKIKO, at_a_terminal, stored


@pytest.fixture(autouse=True)
def akiko(muster):
    muster("import", AKIKO)


def told():
    return [f"{event.date} {event}" for event in stored()[0].whole_log]


def take_back(place):
    careers.take_back(Session(), stored()[0], place)


def test_a_death_that_was_taken_back_does_not_come_again_and_can_be_put_back(muster):
    muster("record", "akiko", "--status", "killed")
    muster("export", "akiko", "-o", "dead.toml")
    take_back(0)
    muster("import", "dead.toml", "--on-conflict", "merge")
    assert (stored()[0].status, told()) == ("active", ["3059-01-01 Taken back: Killed"])
    muster("export", "akiko", "-o", "alive.toml")
    careers.put_back(Session(), stored()[0], 0)
    muster("import", "alive.toml", "--on-conflict", "merge")
    assert stored()[0].status == "killed"


def test_a_merge_brings_a_take_back_and_says_so(muster):
    muster("award", "akiko", "--adventure-points", "3")
    muster("export", "akiko", "-o", "before.toml")
    take_back(0)
    muster("export", "akiko", "-o", "after.toml")
    muster("import", "before.toml", "--on-conflict", "replace")
    assert "Taken back: Awarded 3 AP" in muster("import", "after.toml", "--on-conflict", "merge").out
    assert stored()[0].adventure_points == 0


def test_a_late_entry_goes_in_at_its_date(muster):
    muster("record", "akiko", "--mech", "DRG-1N", "--rank", "sho-sa", "--date", "3059-06-01")
    assert "earlier" in muster("record", "akiko", "--lose-mech", "--rank", "tai-i", "--date", "3059-03-01").err
    assert told()[:2] == ["3059-03-01 Lost the RTX1-O Raptor", "3059-03-01 Promoted to Tai-i"]
    assert (stored()[0].mech, stored()[0].rank, stored()[0].advice) == ("DRG-1N Dragon", "Sho-sa", [])


def test_a_late_entry_that_would_spoil_a_later_one_is_refused(muster):
    muster("record", "akiko", "--lose-mech", "--date", "3059-06-01")
    assert "3059-06-01" in muster("record", "akiko", "--lose-mech", "--date", "3059-03-01", status=1).err
    assert len(told()) == 1


def test_todays_real_date_is_refused(muster):
    assert "before 2780" in muster("award", "akiko", "--adventure-points", "1", "--date", "2026-12-25", status=2).err


@pytest.mark.parametrize(("day", "years"), [("3065-12-31", 6), ("3066-01-01", 7)])
def test_age_follows_the_calendar_until_death(muster, day, years):
    age = muster("npc", "--name", "Sato", "--json").json[0]["age"]
    muster("date", day)
    assert muster("show", "sato", "--json").json["age"] == age + years
    muster("record", "sato", "--status", "killed")
    muster("date", "3080-01-01")
    assert muster("show", "sato", "--json").json["age"] == age + years


def test_a_jump_of_years_is_queried_and_taking_it_back_restores_the_date(muster, monkeypatch):
    muster("date", "3059-05-01")
    slip = ("award", "akiko", "--adventure-points", "1", "--date", "3095-05-01")
    assert "36 years after" in muster(*slip, status=2).err
    at_a_terminal(monkeypatch, True)
    muster(*slip)
    assert muster("date").out == "3095-05-01\n"
    take_back(0)
    assert muster("date").out == "3059-05-01\n"


def test_wounds_are_cut_down_to_the_monitor_which_asks_for_a_fate_when_full(muster, monkeypatch):
    muster("record", "akiko", "--lethal", "7")
    assert "cut down" in muster("record", "akiko", "--lethal", "-20").err
    asked = at_a_terminal(monkeypatch, "killed")
    muster("record", "akiko", "--lethal", "200")
    assert "monitor is full" in asked[0]
    # With Build 4, five rows of 8 boxes.
    assert [line[11:] for line in told()[1:]] == ["Healed 7 lethal damage", "Took 40 lethal damage", "Killed"]


@pytest.mark.parametrize(
    "command", ["record akiko --kills 1", "record akiko --status retired", "improve akiko --skill blade"]
)
def test_a_script_adds_nothing_to_the_dead_unless_it_says_yes(muster, command):
    muster("award", "akiko", "--skill", "blade", "--skill-points", "10", "--adventure-points", "5")
    muster("record", "akiko", "--status", "killed")
    assert "on record as killed" in muster(*command.split(), status=2).err
    assert len(told()) == 2
    muster(*command.split(), "--yes")
    assert len(told()) == 3


def test_an_entry_that_says_nothing_is_not_written():
    (akiko,) = stored()
    nothings = [
        log.Cbills(kind="cbills", amount=0),
        log.Wounded(kind="wounds"),
        log.Award(kind="award", skill="Blade"),
        log.Transfer(kind="transfer", **dict(akiko.posting)),
    ]
    assert careers.record(Session(), [akiko], nothings)[0].events == told() == []


def test_one_pilot_cannot_fight_on_both_sides(muster):
    for name in ("Red", "Blue"):
        muster("force", "--name", name, "--pilot", "akiko")
    assert (
        "Akiko Mori would fight on both" in muster("scenario", "--attacker", "red", "--defender", "blue", status=1).err
    )


def test_late_wounds_cannot_overfill_the_monitor(muster):
    muster("record", "akiko", "--lethal", "30", "--date", "3059-06-01")
    assert "60 boxes, of 40" in muster("record", "akiko", "--lethal", "30", "--date", "3059-03-01", status=1).err


def aged_23(muster, log=""):
    Path("aged.toml").write_text(f"age = 23\n{AKIKO.read_text(encoding='utf-8')}\n{log}", encoding="utf-8")
    muster("import", "aged.toml", "--on-conflict", "replace")


def test_taking_back_the_first_entry_changes_nobodys_age(muster):
    aged_23(muster)
    for day in ("3059-01-01", "3066-01-02"):
        muster("date", day)
        muster("award", "akiko", "--adventure-points", "1")
    take_back(0)
    assert stored()[0].age == 30


def test_months_without_a_date_and_the_calendar_add_up(muster):
    aged_23(muster, '[[log]]\nkind = "months"\nmonths = 60')
    for day, age in (("3064-01-01", 28), ("3071-01-01", 35)):
        muster("date", day)
        assert stored()[0].age == age


def test_fan_rules_judge_an_entry_that_goes_in_before_one_taken_back(muster):
    for day in ("3059-01-01", "3060-01-01"):
        muster("award", "akiko", "--adventure-points", "1", "--date", day)
    take_back(1)
    with pytest.raises(MusterError, match="scenario"):
        careers.record(Session(), stored(), [log.ModernPromotion(kind="modern-promotion")])
