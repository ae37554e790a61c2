"""A key or a click acts on what the user was looking at, and the app says who and how much."""

import pytest

from muster.roster.listing import force_entries
from muster.session.session import Session
from tests.support import HOUSE_RULES, first_quick, stored
from tests.tui.driving import key_event, mouse_events, running
from tests.tui.wizard.enlisting import enlisting


def names(binned=False):
    return sorted(each.build.name for each in stored(binned=binned))


def form_values(user):
    return {field.key: field.read() for field in user.app.screen.fields}


@pytest.fixture
def the_party(party, muster):
    muster("force", "--name", "The party", "--pilot", "akiko", "--pilot", "samir")


@pytest.mark.slow
async def test_every_roster_action_goes_by_the_marks(party):
    async with running() as user:
        await user.press("space", "c")
        assert "Copied Tōshirō Endō." in await user.reads()
        await user.press("end", "space", "home", "enter")
        assert user.app.screen.opened.seen.build.name == "Akiko Mori"
        await user.press("escape", "space", "e", *"akiko", "enter")
        assert user.app.screen.editor.build.name == "Akiko Mori"
    assert names() == ["Akiko Mori", "Samir Haddad", "Tōshirō Endō", "Tōshirō Endō (copy)"]


async def test_in_the_bin_a_click_selects_and_enter_twice_restores_one(party, muster):
    muster("delete", "akiko", "samir")
    async with running() as user:
        await user.press("shift+tab")
        await user.click("Samir")
        assert len(names(binned=True)) == 2
        await user.press("enter", "enter")
    assert names(binned=True) == ["Akiko Mori"]


async def test_a_typed_number_replaces_the_last_and_the_confirmation_lists_everything(the_party, party):
    async with running() as user:
        await user.press("tab", "a", "3")
        cell = next((line.index("3"), y) for y, line in enumerate((await user.sees()).splitlines()) if "Every" in line)
        await user.click("Akiko")
        await user.click_at(*cell)
        await user.press("2", "enter", "down", "right", "1", "2", "enter", "r")
        seen = await user.reads()
        assert "Akiko Mori: a scenario fought, 2 AP, 12 SP in Gunnery/BattleMech." in seen
        assert "Samir Haddad: a scenario fought, 2 AP." in seen


async def test_a_click_into_a_number_field_and_a_digit_replace_its_number(party):
    async with running() as user:
        await user.press("a", "7", "down")
        await user.click("7")
        await user.press("2")
        assert form_values(user)["adventure_points"] == 2


@pytest.mark.slow
async def test_a_bare_gunnery_is_each_ones_own(party, muster):
    muster("npc", "--name", "Tor", "--faction", "smoke-jaguar", "--race", "Elemental", "--seed", 1)
    async with running() as user:
        await user.press("end", "space", "up", "space", "a", "down", "3", "down", *"gunnery", "enter")
        seen = await user.reads()
    awarded = {
        each.build.name: each.build.log[-1].skill for each in stored() if each.build.name in seen and each.build.log
    }
    assert (awarded["Akiko Mori"], awarded["Tor"]) == ("Gunnery/BattleMech", "Gunnery/Battlesuit")
    assert "Tor: Awarded 3 SP in Gunnery/Battlesuit" in seen


@pytest.mark.slow
async def test_a_players_character_is_not_rerolled_unasked(the_party):
    async with running() as user:
        await user.press("tab", "enter", "r")
        assert "Akiko Mori is a player's character" in await user.reads()
        await user.press("enter")
        assert len(names()) == 3
        await user.press("r", "r")
        assert "takes the seat. Akiko Mori stays" in await user.reads()


async def test_a_party_is_not_replaced_unasked(the_party):
    async with running() as user:
        await user.press("end", "f", "enter")
        assert "The party is a force already" in await user.reads()
        await user.press("enter")
        assert [len(force.seats) for force in force_entries(Session().roster.read(), binned=True)] == []
        await user.press("enter", "r")
    assert len(force_entries(Session().roster.read(), binned=True)) == 1


@pytest.mark.slow
async def test_a_size_holds_while_the_faction_changes_and_escape_asks(party):
    async with running() as user:
        await user.press("tab", "r", "right")
        assert form_values(user)["size"] == "company"
        sizes = set()
        await user.press("down", "down")
        for _ in user.app.screen.field.widget.labels:
            await user.press("right")
            sizes.add(form_values(user)["size"])
        assert (sizes, form_values(user)["size"]) == ({"company", "trinary"}, "company")
        await user.press("escape")
        assert "Leave this form?" in await user.sees()


@pytest.mark.slow
async def test_leaving_an_open_dropdown_takes_what_is_highlighted(party):
    async with running() as user:
        await user.press("tab", "r", "down", "down", "enter", *"pir", "ctrl+s")
        assert form_values(user)["faction"] == "pirate"


@pytest.mark.slow
async def test_roll_more_remembers_the_choices_but_not_the_name(party):
    async with running() as user:
        await user.press("r")
        await user.fill(faction="House Davion", name="Ono", tags="cast")
        await user.submit(rank="Captain")
        await user.press("r")
        values = form_values(user)
        assert [values[key] for key in ("faction", "rank", "tags", "name")] == ["davion", "Captain", ("cast",), ""]


@pytest.mark.slow
async def test_another_tab_shows_what_another_window_did_and_nothing_is_cut(party, muster):
    async with running(rules_file=HOUSE_RULES) as user:
        muster("npc", "--name", "Wolfgang Amadeus von Hohenzollern-Sigmaringen", "--seed", 1)
        muster("record", "wolfgang", "--status", "captured")
        muster("date", "3059-12-31")
        await user.press("tab", "shift+tab")
        seen = await user.sees()
        assert "… (captured)" in seen and "3059-12-31" in seen


async def test_a_suggestion_is_never_another_name_than_enter_would_take(party):
    async with running() as user:
        await user.press("a", "down", "down")
        suggester = user.app.focused.suggester
        assert await suggester.get_suggestion("gun") == "Gunnery"
        assert await suggester.get_suggestion("blades") is None


async def test_a_click_accepts_a_suggestion(party):
    async with running() as user:
        await user.press("a", "down", "down", *"tac")
        await user.click("tics")
        assert user.app.focused.value == "Tactics"


async def test_letters_typed_before_a_click_all_reach_the_name():
    async with enlisting() as user:
        y = next(y for y, line in enumerate((await user.sees()).splitlines()) if "A Kage trooper" in line)
        for event in [*map(key_event, [*"Tomoe Kurita", "enter"]), *mouse_events(10, y)]:
            user.app.post_message(event)
        await user.settle()
        assert (user.build.name, user.editor.draft.wish_name) == ("Tomoe Kurita", "A Kage trooper")


@pytest.mark.parametrize(("answer", "is_taken"), first_quick(1, [("t", True), ("k", False)]))
async def test_next_asks_before_it_takes_a_regiment_that_a_search_hides(answer, is_taken):
    async with enlisting("An assault") as user:
        await user.go_to("Regiment")
        proposed = user.build.service.regiment
        await user.press(*"ryuken-ni", "tab")
        assert f"You have {proposed}, and the cursor is on Ryuken-ni" in await user.reads()
        await user.press(answer)
        assert (user.step, user.build.service.regiment) == ("Machine", "Ryuken-ni" if is_taken else proposed)


@pytest.mark.slow
async def test_next_asks_nothing_when_the_cursor_has_not_moved():
    async with enlisting("A noble") as user:
        await user.press("ctrl+f")
        await user.go_to("Machine")
        await user.press("tab")
        assert user.step == "Life"


@pytest.mark.slow
async def test_a_concept_that_a_roll_forbids_offers_the_gamemasters_permission():
    async with enlisting("A Sun Zhang") as user:
        await user.go_to("School")
        await user.type_dice("111")
        await user.press("escape")
        await user.go_to("Concept")
        await user.choose("A 'Mech technician")
        await user.press("s")
        assert "turned you down. So you keep the package and apply elsewhere" in await user.reads()
        await user.press("y", "ctrl+f")
        assert (user.build.role, len(user.build.leaves), user.editor.is_ready) == ("technician", 1, True)


@pytest.mark.parametrize(
    ("concept", "offer"),
    first_quick(
        1,
        [
            ("A fighter ace", "Extra Edge gives +1 for 1 advantage point"),
            ("A born commander", "One advantage costs 1 point less"),
        ],
    ),
)
async def test_a_schools_offer_is_shown_where_it_is_chosen_and_where_it_is_spent(concept, offer):
    async with enlisting(size=(120, 40)) as user:
        await user.move_to(concept)
        assert offer[:24] in await user.reads()
        await user.press("enter")
        for step in ("School", "Advantages"):
            await user.go_to(step)
            assert offer[:24] in await user.reads()


@pytest.mark.slow
async def test_a_typed_weapon_is_listed_and_an_outdated_story_is_not_saved_unasked():
    async with enlisting("An assault") as user:
        await user.press("ctrl+f")
        await user.go_to("Kit")
        await user.click("Type a weapon")
        await user.submit(name="Father's tanto")
        assert "● Father's tanto – typed in" in await user.reads()
        user.editor.change(user.build.replace(homeworld="Nowhere"), "life")
        await user.press("ctrl+s")
        assert ("Something no longer fits" in await user.sees(), stored()) == (True, [])
