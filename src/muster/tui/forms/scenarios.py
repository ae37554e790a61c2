"""The form that rolls a scenario."""

from collections.abc import Callable
from functools import partial

from muster.dice import Dice
from muster.forces.generation import ForceRequest
from muster.forces.scenario import MIXED
from muster.forces.staging import ScenarioRequest
from muster.roster.listing import entries, fielded, force_entries
from muster.roster.store import Contents
from muster.rules.schema import DEFAULT_FACTION, TERRAINS
from muster.session import scenarios
from muster.session.forces import fetch_force
from muster.tui.forms import rolling
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act
from muster.tui.shell.fields import Field, Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext
from muster.tui.shell.routes import OpenScenario

_SIDES = ("attacker", "defender")


def scenario_form(context: AppContext, players: str | None = None) -> SlowForm:
    """`players` is the key of the force that defends; by default, the newest with a player in it."""
    session, rules = context.session, context.session.rules
    contents = session.roster.read()

    def work(values: Values, report: Report) -> Act:
        dice = Dice(values.pop("seed"))
        attacker, defender = (fetch_force(session, key) if key else None for key in map(values.pop, _SIDES))
        setting = {key: values.pop(key) for key in ("type", "terrain", "night", "balance")}
        faction = values.pop("faction")
        enemy = None if faction == DEFAULT_FACTION else faction
        forces = ForceRequest(**rolling.given(values))
        request = ScenarioRequest(forces, attacker=attacker, defender=defender, enemy=enemy, **setting)
        scenario = scenarios.add_rolled(session, request, dice, report)
        return partial(context.go, OpenScenario(scenario.id))

    def stored_sides(chosen: Values) -> int:
        return sum(bool(chosen[side]) for side in _SIDES)

    def is_one_rolled(chosen: Values) -> bool:
        return stored_sides(chosen) < len(_SIDES)

    stored = _stored_forces(contents)
    matched = "Against a stored force, the other is rolled to match."
    share = "The enemy's Battle Value, as a percentage of the other side's. 100 is a fair fight."
    players = players or _players_force(contents)
    size, *rest = rolling.force_fields(rules)
    form = [
        fields.one_of("type", "Type", rules.offered("scenario type"), "Rolled"),
        fields.one_of("terrain", "Terrain", [*TERRAINS, MIXED], "Rolled"),
        fields.switch("night", "Night", caption="Fought in the dark"),
        fields.choice("attacker", "Attacker", stored, about=matched),
        fields.choice("defender", "Defender", stored, players, matched),
        rolling.faction_field(rules, "Enemy").when(is_one_rolled),
        fields.number("balance", "Balance, %", 100 if players else None, 1, 1000, share, unset="as the dice fall").when(
            is_one_rolled
        ),
        _also(size, lambda chosen: not stored_sides(chosen)),
        *(_also(field, is_one_rolled) for field in rest),
        rolling.seed_field(),
    ]
    return SlowForm("Roll a scenario", form, work, "Roll", rolling.ABOUT)


def _also(field: Field, applies: Callable[[Values], bool]) -> Field:
    own = field.applies
    return field.when(lambda chosen: (own is None or own(chosen)) and applies(chosen))


def _stored_forces(contents: Contents) -> dict[str, str | None]:
    choices: dict[str, str | None] = {"Rolled": None}
    for force in reversed(force_entries(contents)):
        choices[str(force) if force.name in choices else force.name] = force.id
    return choices


def _players_force(contents: Contents) -> str | None:
    players = {entry.id: entry for entry in entries(contents) if entry.kind == "pc"}
    return next((force.id for force in reversed(force_entries(contents)) if fielded(force, players)), None)
