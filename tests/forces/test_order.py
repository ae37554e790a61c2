"""Who commands, and what a force is, follow from who is in it."""

from dataclasses import replace

import pytest

from muster import Dice, MusterError
from muster.character.model import log
from muster.forces.filling import fill_force, roll_replacement
from muster.forces.force import SeatIndex
from muster.forces.party import enlist, form_force, seat_for
from muster.sheet.force import force_sheet
from tests.forces.battles import after, player, rolled, with_pilots, with_status

ATLAS = "AS7-D Atlas"


def changed(order, **changes):
    return replace(order, force=order.force.replace(**changes))


def swapped(order, one, other):
    return replace(order, force=order.force.seating({one: order.force.seat(other), other: order.force.seat(one)}))


def test_the_senior_pilot_commands_from_any_seat():
    order = swapped(rolled(size="company"), SeatIndex(0, 0), SeatIndex(2, 3))
    assert order.commander.rank == "Tai-i"
    assert [order.command_at(SeatIndex(2, seat)) for seat in range(4)] == [None, None, None, "company"]
    assert order.command_at(SeatIndex(1, 0)) == "lance"


def test_command_passes_to_the_next_in_rank():
    order = rolled(size="company")
    killed = with_pilots(order, with_status(order.commander, "killed"))
    deleted = replace(order, pilots={key: each for key, each in order.pilots.items() if each is not order.commander})
    assert killed.commander is deleted.commander is order.at(SeatIndex(1, 0))


def test_a_chosen_commander_holds_the_post_until_out_of_action():
    order = rolled()
    chosen = order.at(SeatIndex(0, 2))
    order = changed(order, led_by=chosen.build.id)
    assert order.commander is order.commander_of(order.force.lances[0]) is chosen
    assert order.force.with_ids({chosen.build.id: "new"}).led_by == "new"
    assert with_pilots(order, with_status(chosen, "captured")).commander.rank == "Chu-i"


def test_veteran_players_do_not_keep_the_labels_of_the_strangers_they_replaced():
    order = rolled(experience="Green", weight_class="Light")
    assert (order.experience, order.weight_of(order.force.lances[0])) == ("Green", "Light")
    players = [player(name, ATLAS, 3, 4) for name in "ABCD"]
    seats = {SeatIndex(0, number): seat_for(each) for number, each in enumerate(players)}
    order = with_pilots(replace(order, force=order.force.seating(seats)), *players)
    assert (order.experience, order.weight_of(order.force.lances[0])) == ("Veteran", "Assault")
    assert "Veteran" in force_sheet(order).facts


@pytest.mark.parametrize(
    ("gunnery", "piloting", "experience"), [(5, 6, "Green"), (4, 5, "Regular"), (3, 4, "Veteran"), (2, 3, "Elite")]
)
def test_a_partys_experience_is_battletechs_usual_one(rules, gunnery, piloting, experience):
    assert form_force("Us", [player("A", ATLAS, gunnery, piloting)], rules).experience == experience


@pytest.mark.parametrize(("count", "lances"), [(1, [1]), (4, [4]), (6, [4, 2]), (13, [4, 4, 4, 1])])
def test_a_party_may_be_of_any_number(rules, count, lances):
    order = form_force("Us", [player(f"P{number}") for number in range(count)], rules)
    assert [len(order.in_lance(lance)) for lance in order.force.lances] == lances


def test_battle_value_adds_up_those_who_can_fight(rules):
    veteran, regular = player("A", ATLAS, 3, 4), player("B", ATLAS)
    order = form_force("Us", [veteran, regular], rules)
    assert order.battle_value == 2504 + 1897  # 1,897 × 1.32, and × 1.
    assert with_pilots(order, with_status(veteran, "retired")).battle_value == 1897
    assert with_pilots(order, after(regular, log.LoseMech(kind="mech-lost"))).battle_value == 2504


def test_the_fallen_join_no_force(rules):
    with pytest.raises(MusterError, match=r"B \(killed\) cannot join"):
        form_force("Us", [player("A"), with_status(player("B"), "killed")], rules)


@pytest.mark.parametrize("rank", ["", "Hojuhei", "Gunjin", "Chu-i"])
def test_the_rest_of_the_lance_is_like_the_players_and_under_them(rules, rank):
    players = [player("A", ATLAS, 3, 4, rank), player("B", ATLAS, 3, 4)]
    order = fill_force(form_force("Us", players, rules), Dice(1))
    newcomers = order.everyone()[2:]
    assert order.everyone()[:2] == players
    assert order.commander is players[0]
    assert [(each.legal, each.weight_class) for each in newcomers] == [(True, "Assault")] * 2
    assert all(2 <= each.target("Gunnery/BattleMech") <= 4 for each in newcomers)
    with pytest.raises(MusterError, match="full strength"):
        fill_force(order, Dice(1))


def test_the_dead_stay_on_the_rolls_beside_their_replacements():
    order = rolled()
    dead = with_status(order.at(SeatIndex(0, 3)), "killed")
    order = fill_force(with_pilots(order, dead), Dice(2))
    assert (len(order.everyone()), len(order.ready()), order.at(SeatIndex(0, 3))) == (5, 4, dead)
    assert order.fielded().everyone() == order.ready()


def test_a_replacement_has_the_rank_of_the_officer_whose_seat_it_is():
    order = swapped(rolled(), SeatIndex(0, 0), SeatIndex(0, 2))
    assert roll_replacement(order, SeatIndex(0, 2), Dice(1)).rank == "Chu-i"
    assert roll_replacement(order, SeatIndex(0, 0), Dice(1)).rank not in order.faction.ranks.officers


def test_those_who_enlist_fill_one_lance_and_start_the_next(rules):
    order = enlist(form_force("Us", [player(name) for name in "ABC"], rules), [player(name) for name in "CDE"])
    assert [[each.build.name for each in order.in_lance(lance)] for lance in order.force.lances] == [
        list("ABCD"),
        ["E"],
    ]


def test_the_rest_of_a_mixed_partys_lance_comes_from_its_commanders_regiment(rules):
    leader = after(player("A", rank="Chu-i"), log.Transfer(kind="transfer", regiment="2nd Benjamin Regulars"))
    newcomers = fill_force(form_force("Us", [player("B"), leader], rules), Dice(1)).everyone()[2:]
    assert [pilot.posting.regiment for pilot in newcomers] == ["2nd Benjamin Regulars"] * 2


FAFNIR = """
[mechs."Fafnir FNR-9Z"]
chassis = "Fafnir"
model = "FNR-9Z"
tons = 100
weight_class = "Assault"
move = [3, 5, 0]
armour = 307
heat_sinks = 10
battle_value = 2600
"""


def test_a_machine_of_unknown_value_cannot_be_balanced_until_it_is_given_one(muster, tmp_path):
    rows = ["Name,Gunnery,Piloting,Mech,Force", "Hana Ito,4,5,Fafnir FNR-9Z,Players", "Ada Low,4,5,Atlas AS7-D,Players"]
    (tmp_path / "party.csv").write_text("\n".join(rows))
    muster("import", "party.csv")
    fight = ("scenario", "--defender", "players", "--enemy", "smoke-jaguar", "--balance", 100, "--seed", 1, "--json")
    refusal = muster(*fight, status=1).err
    assert "Hana Ito's Fafnir FNR-9Z" in refusal
    assert "battle_value" in refusal
    assert muster("list", "--scenarios", "--json").json == []
    assert "1,897+" in muster("list", "--forces").out
    assert "100+ tons" in muster("export", "--force", "players", "--format", "text", "-o", "-").out

    (tmp_path / "house.toml").write_text(FAFNIR)
    scenario = muster("--rules", "house.toml", *fight).json
    assert scenario["defender"]["battle_value"] == 2600 + 1897
    assert scenario["attacker"]["battle_value"] == pytest.approx(2600 + 1897, rel=0.05)


def test_nor_can_an_enemy_whose_table_has_one(muster, tmp_path):
    muster("force", "--size", "lance", "--name", "Players", "--seed", 1)
    table = '[factions.pirate.mechs.Assault]\n"Fafnir FNR-9Z" = 1000'
    (tmp_path / "house.toml").write_text(FAFNIR.replace("battle_value = 2600", table))
    fight = ("scenario", "--defender", "players", "--enemy", "pirate", "--weight", "assault", "--seed", 1)
    assert "the enemy's Fafnir FNR-9Z" in muster("--rules", "house.toml", *fight, status=1).err
