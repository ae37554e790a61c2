"""The forms that prepare a scenario, change its words, and record who won."""

from collections.abc import Callable, Sequence
from functools import partial

from muster.errors import InputError
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import MIXED, Scenario, Words
from muster.progress import Progress
from muster.roster.listing import RosterEntry, active_players, entries, force_entries
from muster.roster.records import Contents
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION, TERRAINS
from muster.session import scenarios
from muster.session.characters import fetch_all
from muster.session.playing import Outcome, mark_as_unplayed, record_night
from muster.session.subjects import fetch_force
from muster.text import dotted
from muster.tui.forms.forces import ABOUT, factions, force_fields, seed_field
from muster.tui.kit import fields
from muster.tui.kit.controls import Dropdown
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import Form, SlowForm
from muster.tui.kit.page import AppContext, OpenScenario
from muster.tui.kit.text import Act

_SIDES = ("attacker", "defender")
_UNPLAYED = "unplayed"


def _offered(people: Sequence[RosterEntry]) -> dict[str, tuple[str, str]]:
    """NPCs first, and the newest of them first."""
    return {each.id: (each.distinct_name, dotted(each.rank, each.mech or each.role)) for each in reversed(people)}


def _word_fields(words: Words) -> list[Field]:
    return [
        fields.line("title", "Title", words.title, "The players see it too.", hint="such as Raid on Wolcott"),
        fields.prose("situation", "Situation", words.situation, "What the players are told.", grows=True),
        fields.prose("notes", "Your notes", words.notes, "Never printed for the players.", grows=True),
    ]


def _cast_field(roster: Sequence[RosterEntry], chosen: Sequence[str] = ()) -> Field:
    about = "Whom the players will meet: you get their figures, and the players a handout of each."
    return fields.picked("cast", "Cast", _offered(roster), chosen, about)


def scenario_form(context: AppContext, players: str | None = None) -> SlowForm:
    """The form that prepares a scenario.

    `players` is the key of the force that defends; by default, the newest with a player in it.
    """
    session, rules = context.session, context.session.rules
    contents = session.roster.read()
    roster = entries(contents)

    def work(values: Values, progress: Progress) -> Act:
        lead = next(iter(fetch_all(session, values["lead"] or ())), None)
        values = values | {side: values[side] and fetch_force(session, values[side]) for side in _SIDES}
        values |= {"cast": fetch_all(session, values["cast"]), "lead": lead, "unbalanced": values["balance"] is None}
        if lead:
            values["enemy"] = values["enemy"] or DEFAULT_FACTION
        scenario = scenarios.add_scenario(session, ScenarioRequest.read(values, rules), progress)
        return partial(context.go, OpenScenario(scenario.id))

    battle = _battle_fields(rules, contents, roster, players or _players_force(contents, roster))
    form = [
        *_word_fields(Words()),
        _cast_field(roster),
        fields.switch("on_foot", "On foot", caption="No forces: only the text and the cast"),
        *(_only_if(field, lambda chosen: not chosen["on_foot"]) for field in battle),
    ]
    return SlowForm("Prepare a scenario", form, work, "Prepare it", ABOUT)


def _battle_fields(rules: Rules, contents: Contents, roster: Sequence[RosterEntry], players: str | None) -> list[Field]:
    def stored_sides(chosen: Values) -> int:
        return sum(bool(chosen[side]) for side in _SIDES)

    def own_ratio(chosen: Values) -> int | None:
        if not (stored_sides(chosen) or chosen["enemy"]):
            return None
        rule = rules.scenarios.get(chosen["type"] or "")
        return round(100 * rule.share_of("Defender" if chosen["attacker"] else "Attacker")) if rule else 100

    enemies = factions(rules)
    enemy = fields.choice(
        "enemy", "Enemy", {name: None if key == DEFAULT_FACTION else key for name, key in enemies.items()}
    )

    def follow_the_leader(keys: Sequence[str]) -> None:
        faction = next((each.faction for each in roster if each.id in keys), "")
        if faction in enemies.values() and isinstance(enemy.widget, Dropdown):
            enemy.widget.value = list(enemies.values()).index(faction)

    leaders = _offered([each for each in roster if each.kind == "npc" and each.mech and each.status == "active"])
    leads = "Someone from the roster commands the enemy, and the rest is rolled to the balance."
    share = "The enemy's Battle Value, in percent of the other side's. It starts at the type's own ratio of forces."
    matched, stored = "Against a stored force, the other is rolled to match.", _stored_forces(contents)
    size, *rest = force_fields(rules)
    rolled = [
        enemy,
        fields.picked("lead", "Their leader", leaders, (), leads, several=False, changed=follow_the_leader),
        fields.suggested_number("balance", "Balance, %", own_ratio, 1, 1000, share, unset="as the dice fall"),
        _only_if(size, lambda chosen: not stored_sides(chosen)),
        *rest,
    ]
    return [
        fields.one_of("type", "Type", rules.scenarios.offered, "Rolled"),
        fields.one_of("terrain", "Terrain", [*TERRAINS, MIXED], "Rolled"),
        fields.switch("night", "Night", caption="Fought in the dark"),
        fields.choice("attacker", "Attacker", stored, about=matched),
        fields.choice("defender", "Defender", stored, players, matched),
        *(_only_if(field, lambda chosen: stored_sides(chosen) < len(_SIDES)) for field in rolled),
        seed_field(),
    ]


def _only_if(field: Field, applies: Callable[[Values], bool]) -> Field:
    own = field.applies
    return field.when(lambda chosen: (own is None or own(chosen)) and applies(chosen))


def _stored_forces(contents: Contents) -> dict[str, str | None]:
    choices: dict[str, str | None] = {"Rolled": None}
    for force in reversed(force_entries(contents)):
        choices[str(force) if force.name in choices else force.name] = force.id
    return choices


def _players_force(contents: Contents, roster: Sequence[RosterEntry]) -> str | None:
    players = {entry.id for entry in active_players(roster)}
    return next((force.id for force in reversed(force_entries(contents)) if players.intersection(force.seats)), None)


def words_form(context: AppContext, scenario: Scenario) -> Form:
    """The cast of a played scenario stays as it was."""
    cast = tuple(each.build.id for each in scenario.cast)

    def submit(values: Values) -> None:
        words = Words.model_validate({key: values[key] for key in Words.model_fields})
        scenarios.rewrite(context.session, scenario, words, values.get("cast", cast))

    form = _word_fields(scenario.words)
    if not scenario.played:
        roster = entries(context.session.roster.read())
        present = {each.id for each in roster}
        form.append(_cast_field(roster, [key for key in cast if key in present]))
    return Form("Edit the scenario", form, submit, "Save")


def winner_field(scenario: Scenario, *, may_undo: bool = False) -> Field:
    """Nobody is the winner until one is chosen."""
    names = {side.lower(): f"{side}: {order.force.name}" for side, order in scenario.sides.items()}
    choices: dict[str, str | None] = {} if scenario.winner else {"Choose…": None}
    choices |= {names.get(side, side.title()): side for side in _SIDES} | {"A draw": "draw"}
    about = "" if scenario.sides else "On foot, the attacker is whoever set out to do something."
    unplayed = {"Nobody: it is not played after all": _UNPLAYED} if scenario.played and may_undo else {}
    return fields.choice("winner", "Winner", choices | unplayed, scenario.winner, about)


def winner_form(context: AppContext, scenario: Scenario) -> Form:
    def submit(values: Values) -> None:
        if values["winner"] is None:
            raise InputError("No winner is chosen.", "← → go through them.")
        if values["winner"] == _UNPLAYED:
            mark_as_unplayed(context.session, scenario.id)
            context.tell("It follows its forces again. No log names it now, but kills, wounds and losses stay.")
        else:
            record_night(context.session, scenario.id, Outcome.read(values, scenario.rules))

    form = [winner_field(scenario, may_undo=True)]
    if not scenario.played:
        today = context.session.roster.read().date
        form.append(fields.date("date", "Played on", None, "Leave it empty for the present day.", str(today or "")))
    about = "A played scenario keeps its forces as they fought, and each pilot's log names it."
    return Form(f"Who won {scenario.words.title or 'it'}?", form, submit, "Record", about)
