import shutil
from pathlib import Path

import pytest

from muster import Dice, MusterError, Wishes, complete, evaluate, load_rules, options, read_build
from muster.rules.book import built_in_rules
from muster.rules.data_files import DATA
from muster.rules.prose.articles import articles
from tests.support import HOUSE_RULES


def laid_over(text):
    Path("house.toml").write_text(text, encoding="utf-8")
    return load_rules("house.toml")


def test_the_data_is_all_there_and_names_its_sources(rules):
    assert (len(rules.schools), len(rules.regiments), len(rules.own_designs("combine", "suit"))) == (12, 73, 3)
    assert sum(len(school.mos) for key, school in rules.schools.items() if key != "standard") == 35
    assert sum(len(column) for columns in rules.tables.mech.columns.values() for column in columns.values()) == 220
    assert all(article.source and article.lines for article in articles(rules))
    assert all(each.mark for table in (rules.skills, rules.advantages, rules.packages) for each in table.values())


def test_broken_data_names_its_file_and_key(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "data")
    school = folder / "schools" / "dover.toml"
    school.write_text(school.read_text(encoding="utf-8").replace('"mental"', '"mentle"'), encoding="utf-8")
    with pytest.raises(MusterError, match=r"dover\.toml, at schools\.dover\.entrance\.save: .*'mental'"):
        built_in_rules(folder)


def test_a_thirteenth_school_needs_no_code():
    rules = load_rules(HOUSE_RULES)
    build = complete(read_build({"name": "A"}), rules, Wishes(school="hachiman"), Dice(2))
    character = evaluate(build, rules)
    assert (character.legal, character.course.school_id, character.cbills >= 500) == (True, "hachiman", True)
    assert character.skill_parts["Tinker"][0] == ("free from Hachiman", 1)


def test_a_figure_is_corrected_key_by_key():
    rules = laid_over('[regiments."second sword of light"]\nrating = "f"')
    assert rules.regiments["2nd Sword of Light"].rating == "F"
    assert rules.regiments["2nd Sword of Light"].terms == load_rules().regiments["2nd Sword of Light"].terms


def test_what_is_banned_is_never_offered_or_rolled(muster):
    rules = laid_over(
        """
        schools.standard.disabled = true
        schools.sun-tzu.mos.battlemech-pilot.disabled = true
        skills.Blade.disabled = true
        advantages.Wealth.disabled = true
        mechs."JR7-K Jenner".disabled = true
        regiments."1st Ghost".disabled = true
        """
    )
    assert "1st Ghost" not in [option.label for option in options(read_build({}), rules, "regiment")]
    out = muster("--rules", "house.toml", "npc", "-n", 60, "--weight", "light", "--seed", 1, "--json").json
    for npc in out:
        assert npc["legal"]
        assert npc["school"] not in ("standard", "sun-tzu", "osaka")  # Osaka Fields needs Wealth.
        assert "Blade" not in npc["skills"]
        assert npc["mech"] != "JR7-K Jenner"


def test_a_new_skill_advantage_and_mech_can_be_used():
    rules = laid_over(
        """
        skills.Calligraphy = { characteristic = "mental" }
        advantages.Lucky = { cost = 1, edge = 2 }
        [mechs."XX-1 Tanuki"]
        chassis = "Tanuki"
        model = "XX-1"
        tons = 20
        weight_class = "Light"
        move = [8, 12, 0]
        armour = 64
        heat_sinks = 10
        """
    )
    tables = {"skills": {"bought": {"calligraphy": 1}}, "advantages": [{"name": "lucky"}], "mech": {"design": "xx-1"}}
    character = evaluate(read_build(tables, rules), rules)
    assert (character.level("Calligraphy"), character.edge, character.mech) == (1, 3, "XX-1 Tanuki")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[options]\nflexible_priority = true", r"options\.flexible_priority: .*flexible_priorities\?"),
        ("[schools.galedom]\ndisabled = true", r"schools\.galedom: .*galedon\?"),
        ('[schools.dover.mos.battlemech-pilot]\nelectives = ["Tactcs"]', r"electives\[1\]: .*Tactics\?"),
        ('[regiments."1st Ghost"]\nterms = [{ kind = "initiatve" }]', r"terms\[1\]\.kind: .*initiative\?"),
        ('[regiments."Home Guard"]\nabout = "New"', r"'rating' is missing"),
        ("format = 2", "newer Muster"),
    ],
)
def test_a_mistake_gives_the_file_the_key_and_the_nearest_name(text, told):
    with pytest.raises(MusterError, match=rf"house\.toml.*{told}"):
        laid_over(text)


def test_a_name_that_is_declared_is_told_from_the_files_own():
    named, unnamed = laid_over('name = "house"'), laid_over("format = 1")
    assert (named.house.name, unnamed.house.name) == ("house", "house")
    assert (named.house_is_named, unnamed.house_is_named) == (True, False)


def test_broken_data_that_loads_on_first_use_is_not_read_before_and_names_its_file(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "data")
    faction = folder / "factions" / "lyran.toml"
    faction.write_text(faction.read_text(encoding="utf-8").replace('["standard"]', "7"), encoding="utf-8")
    rules = built_in_rules(folder)
    with pytest.raises(MusterError, match=r"lyran\.toml, at factions\.lyran\.schools"):
        rules.faction("lyran")


def test_a_weapon_is_corrected_by_its_name_and_added_by_any_other():
    rules = laid_over('weapons."laser pistol".shots = "3"\nweapons."Laser pistols".damage = "9D6"')
    built_in = load_rules().weapons["Laser Pistol"]
    assert (rules.weapons["Laser Pistol"].shots, rules.weapons["Laser Pistol"].damage) == ("3", built_in.damage)
    assert rules.weapons["Laser pistols"].damage == "9D6"


def test_regiments_and_schools_keep_their_order_whatever_file_adds_to_them(rules):
    assert list(rules.regiments)[:2] == ["8th Alshain Avengers", "11th Alshain Avengers"]
    assert list(rules.schools) == sorted(rules.schools)


def test_rules_that_added_a_weapon_before_the_catalogue_had_it_keep_their_hash():
    rules = laid_over('weapons."Auto Pistol".shots = "3"')
    assert rules.weapons["Auto-Pistol"].shots == "3"
    # As format 1 stored them.
    assert (rules.house.rules, rules.house.hash) == ({"weapons": {"Auto Pistol": {"shots": "3"}}}, "df8117bf8a9a")
