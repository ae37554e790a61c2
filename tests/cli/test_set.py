"""`muster set`, on Akiko Mori.

She has BLD 4, REF 6, ITN 5, LRN 5 and CHA 5, and so Athletic 8, Physical 7, Mental 8 and Social 8; Blade 2,
Gunnery 4 and Tactics 2; and Edge 2.
"""

from pathlib import Path

import pytest

from muster.character.career import with_entry
from muster.character.model.log import SetFigures
from muster.session import careers
from muster.session.session import Session
from tests.character.making import GUNNERY, PILOTING, make
from tests.support import AKIKO, pdf_text, stored


@pytest.fixture(autouse=True)
def akiko(muster):
    muster("import", AKIKO)


def shown(muster, who="akiko"):
    return muster("show", who, "--json").json


def skill(character, name):
    return character["skills"][name]["level"], character["skills"][name]["target"]


def test_figures_go_up_and_down_and_targets_follow(muster):
    figures = ["--skill", "blade=5", "--skill", "tactics=0", "--attribute", "bld=2", "--attribute", "cha=7"]
    muster("set", "akiko", *figures, "--edge", 0)
    after = shown(muster)
    assert after["characteristics"] == {"athletic": 10, "physical": 7, "mental": 8, "social": 6}
    assert (skill(after, "Blade"), "Tactics" in after["skills"], after["edge"]) == ((5, 5), False, 0)
    assert (after["legal"], after["unspent"]) == (True, {"attributes": 0, "skills": 0, "advantages": 0})


def test_a_target_goes_by_the_attributes_that_are_set_with_it(muster):
    muster("set", "akiko", "--skill", "gunnery=2+", "--attribute", "ref=4")  # Physical is then 9.
    assert skill(shown(muster), "Gunnery/BattleMech") == (7, 2)


def test_each_figure_is_a_dated_entry_that_check_and_the_service_record_list(muster):
    muster("date", "3059-06-01")
    muster("set", "akiko", "--skill", "blade=5", "--attribute", "cha=4", "--reason", "A duel")
    listed = ["3059-06-01: Set CHA from 5 to 4 (A duel).", "3059-06-01: Set Blade from 2 to 5 (A duel)."]
    muster("export", "akiko", "-o", "akiko.toml")
    (verdict,) = muster("check", "akiko.toml", "--json").json
    assert (verdict["legal"], verdict["adjustments"], shown(muster)["adjustments"]) == (True, listed, listed)
    muster("sheet", "akiko", "--service-record", "-o", "akiko.pdf")
    assert all(line in pdf_text("akiko.pdf") for line in listed)


def test_one_figure_can_be_taken_back_alone(muster):
    muster("set", "akiko", "--skill", "blade=5", "--attribute", "cha=4")
    (seen,) = stored()
    careers.take_back(Session(), seen, len(seen.build.log) - 1)
    after = shown(muster)
    assert (skill(after, "Blade"), after["attributes"]["cha"], len(after["adjustments"])) == ((2, 6), 4, 1)


def test_improvements_build_on_a_set_level_with_the_points_earned_before(muster):
    muster("award", "akiko", "--skill", "medtech", "--skill-points", 10, "--adventure-points", 6)
    muster("set", "akiko", "--skill", "medtech=5")
    muster("improve", "akiko", "--skill", "medtech")
    after = shown(muster)
    assert (skill(after, "Medtech"), after["adventure_points"]) == ((6, 2), 0)


def test_advantages_come_and_go_with_their_edge(muster):
    muster("set", "akiko", "--advantage", "contact 1 (ISF)", "--advantage", "Sixth Sense", "--edge", 1)
    muster("set", "akiko", "--advantage", "Contact 2 (ISF)", "--drop-advantage", "sixth sense")
    held = [str(each) for each in stored()[0].advantages]
    assert ("Contact 2 (ISF)" in held, "Contact 1 (ISF)" in held, "Sixth Sense" in held) == (True, False, False)
    muster("npc", "--name", "Sato", "--role", "doctor", "--seed", 1)
    muster("set", "sato", "--edge", 1)
    muster("set", "sato", "--advantage", "Extra Edge 2")
    assert shown(muster, "sato")["edge"] == 3
    muster("set", "sato", "--drop-advantage", "Extra Edge")
    assert shown(muster, "sato")["edge"] == 1


def test_edge_that_a_school_offered_goes_with_the_advantage():
    offered = make("dieron", advantages=["Extra Edge"], bought={GUNNERY: 4, PILOTING: 3})
    dropped = with_entry(offered, SetFigures(kind="set", dropped_advantages=["Extra Edge"]))
    assert (offered.edge, dropped.edge) == (3, 1)


def test_an_earlier_date_is_refused_if_the_log_changes_that_figure_afterwards(muster):
    muster("set", "akiko", "--attribute", "bld=6", "--date", "3059-08-01")
    earlier = ["--date", "3059-07-01", "--yes"]
    for value in (3, 4):
        assert "changes BLD again" in muster("set", "akiko", "--attribute", f"bld={value}", *earlier, status=1).err
    muster("set", "akiko", "--attribute", "cha=3", *earlier)
    assert [shown(muster)["attributes"][name] for name in ("bld", "cha")] == [6, 3]


def test_details_change_and_are_no_entries(muster):
    muster("set", "akiko", "--name", "Akiko Sato", "--callsign", "Anvil", "--story", "Short.", "--notes", "")
    build = stored()[0].build
    assert (build.name, build.callsign, build.story, build.notes) == ("Akiko Sato", "Anvil", "Short.", "")
    assert shown(muster)["adjustments"] == []


@pytest.mark.parametrize(
    ("option", "value", "told"),
    [
        ("--skill", "blaed=5", "Blade"),
        ("--skill", "blade", "blade=5"),
        ("--skill", "blade=12", "The nearest is 9"),
        ("--skill", "blade=9+", "The nearest is 7+, at level 1"),
        ("--attribute", "cha=0", "The nearest is 1"),
        ("--attribute", "cha=4+", "Leave out the +"),
        ("--edge", "-1", "The nearest is 0"),
        ("--advantage", "Tuffness", "Toughness"),
        ("--advantage", "Toughness 2", "has no levels"),
        ("--advantage", "Title 3 (Knight)", "is level 1"),
        ("--drop-advantage", "Land Grant", "does not have"),
        ("--mech", "Grand Dargon", "Grand Dragon"),
    ],
)
def test_bad_input_gets_its_cause_and_the_nearest_and_changes_nothing(muster, home, option, value, told):
    before = (home / "roster.json").read_bytes()
    refusal = muster("set", "akiko", "--skill", "tactics=4", "--callsign", "Anvil", option, value, status=2)
    assert told in refusal.err
    assert (home / "roster.json").read_bytes() == before


def test_when_both_copies_set_one_figure_the_later_stands_and_is_pointed_out(muster):
    muster("export", "akiko", "-o", "akiko.toml")
    entry = '\n[[log]]\nkind = "set"\ndate = 3059-09-01\nskills = { Blade = 3 }\n'
    Path("akiko.toml").write_text(Path("akiko.toml").read_text(encoding="utf-8") + entry, encoding="utf-8")
    muster("set", "akiko", "--skill", "blade=5", "--skill", "tactics=4", "--date", "3059-08-01")
    told = muster("import", "akiko.toml", "--on-conflict", "merge").out
    assert ("Both copies set Blade" in told, "Both copies set Tactics" in told) == (True, False)
    assert (skill(shown(muster), "Blade"), skill(shown(muster), "Tactics")) == ((3, 5), (4, 4))


def test_a_rolled_villain_is_tuned_awarded_merged_and_printed(muster, monkeypatch, tmp_path):
    muster("npc", "--name", "Goro Matsuda", "--rank", "tai-sa", "--regiment", "2nd legion of vega", "--seed", 4)
    attributes = [word for each in ("bld=5", "ref=6", "itn=6") for word in ("--attribute", each)]
    muster("set", "goro", *attributes, "--skill", "blade=5", "--skill", "gunnery=0+", "--skill", "piloting=1+")
    muster("export", "goro", "-o", "goro.toml")
    muster("set", "goro", "--mech", "AS7-D", "--edge", 4)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("MUSTER_HOME", str(tmp_path / "elsewhere"))
        muster("import", "goro.toml")
        muster("award", "goro", "--skill", "blade", "--skill-points", 10, "--adventure-points", 6)
        muster("improve", "goro", "--skill", "blade")
        muster("export", "goro", "-o", "goro.toml", "--overwrite")
    muster("import", "goro.toml", "--on-conflict", "merge")
    goro = shown(muster, "goro")  # Athletic 7, Physical 6.
    assert (skill(goro, "Blade"), goro["gunnery"], goro["piloting"], goro["edge"]) == ((6, 1), 0, 1, 4)
    muster("sheet", "goro", "-o", "goro.pdf")
    assert all(text in pdf_text("goro.pdf") for text in ("Blade Ath 6 (1+)", "Phy 6 (0+)", "AS7-D Atlas"))
