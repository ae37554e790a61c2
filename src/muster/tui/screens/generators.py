"""The gamemaster's forms: NPCs, a force, a scenario."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from muster.character.figures import full_name, pilot_skills
from muster.dice import Dice
from muster.errors import InputError
from muster.forces.force import LANCES, SIZES
from muster.forces.generation import ForceRequest, Progress, roll_force
from muster.forces.npc import MOST_NPCS, Recruiter
from muster.forces.request import NpcRequest, find_design
from muster.forces.scenario import MIXED, Scenario, ScenarioRequest, briefing_lines, roll_scenario
from muster.roster.listing import force_entries
from muster.rules.book import Rules
from muster.rules.describe import counted
from muster.rules.schema import EXPERIENCES, RATINGS, TERRAINS, WEIGHT_CLASSES
from muster.session.forces import add_force, load_force
from muster.session.npcs import NpcBatch
from muster.tui import fields
from muster.tui.dialogs import Ask
from muster.tui.fields import Field
from muster.tui.form import SlowForm, Values
from muster.tui.screens.force import ForcePage
from muster.tui.screens.printing import print_form
from muster.tui.widgets.rows import Act

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

_ABOUT = "What you leave open is rolled. ← → change a choice, and Enter lists them."
_SHOWN = 8


def _seed() -> Field:
    return fields.number("seed", "Seed", None, 0, 2**63 - 1, "The same seed gives the same result.", optional=True)


def _regiment(rules: Rules) -> Field:
    return fields.named("regiment", "Regiment", rules.index("regiment"), required=False)


def npc_form(app: "MusterApp") -> SlowForm:
    session, rules = app.session, app.session.rules

    def work(values: Values, progress: Progress) -> Act:
        count, recruiter = values.pop("count"), Recruiter(rules, Dice(values.pop("seed")))
        if values["name"] and count > 1:
            raise InputError("A name is for one NPC.", "Leave out the name, or roll one.")
        values["rank"] = values["rank"] or ""
        request = NpcRequest(**values)
        batch = NpcBatch(session)
        batch.recruit(recruiter, request, count, progress)
        batch.store()
        names = [
            f"{full_name(npc)}, {pilot_skills(npc)}, {npc.mech or 'no machine'}"
            for npc in islice(batch.characters(), _SHOWN)
        ]
        text = "\n".join([*names, *["…"] * (count > _SHOWN), "", f"Seed {recruiter.dice.seed}.", *recruiter.remarks])
        answers = {"Print": lambda: app.push_screen(print_form(app, list(batch.characters()))), "Done": None}
        return lambda: app.push_screen(Ask(f"{counted(count, 'NPC')} in the roster", text, answers))

    mech = fields.named("mech", "Machine", rules.index("machine"), required=False, or_as_typed=True)
    typed: Callable[[], str | None] = mech.read
    mech.read = lambda: (text := typed()) and find_design(text, rules)
    form = [
        fields.number("count", "How many", 1, 1, MOST_NPCS),
        fields.one_of("experience", "Experience", EXPERIENCES, "A fresh graduate"),
        _regiment(rules),
        fields.choice("school", "School", {"Any": None} | {rules.schools[k].label: k for k in rules.offered("school")}),
        fields.choice("mos", "MOS", {"Usual": None} | {rules.mos[key].name: key for key in rules.offered("MOS")}),
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Any"),
        fields.line("name", "Name", about="For one particular NPC."),
        fields.one_of("rank", "Rank", rules.index("rank").names, "By experience"),
        mech,
        fields.number("gunnery", "Gunnery target", None, 0, 12, optional=True),
        fields.number("piloting", "Piloting target", None, 0, 12, optional=True),
        fields.comma_list("tags", "Tags"),
        _seed(),
    ]
    return SlowForm("Roll NPCs", form, work, "Roll", _ABOUT)


def _force_fields(rules: Rules) -> list[Field]:
    return [
        fields.choice(
            "lances", "Size", {f"{size.title()} ({4 * LANCES[size]} pilots)": LANCES[size] for size in SIZES}
        ),
        _regiment(rules),
        fields.one_of("experience", "Experience", EXPERIENCES, "Rolled"),
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Rolled"),
        fields.one_of("rating", "Equipment rating", RATINGS, "The regiment's, or rolled"),
        fields.line("name", "Name"),
        _seed(),
    ]


def force_form(app: "MusterApp") -> SlowForm:
    session, rules = app.session, app.session.rules

    def work(values: Values, progress: Progress) -> Act:
        recruiter = Recruiter(rules, Dice(values.pop("seed")))
        order = roll_force(ForceRequest(**values), recruiter, progress)
        with session.roster.transaction() as contents:
            order = add_force(contents, order)
        return lambda: app.push_screen(ForcePage(order))

    return SlowForm("Roll a force", _force_fields(rules), work, "Roll", _ABOUT)


def scenario_form(app: "MusterApp") -> SlowForm:
    session, rules = app.session, app.session.rules
    stored = {"Rolled": None} | {str(force): force.id for force in force_entries(session.roster.read())}

    def work(values: Values, progress: Progress) -> Act:
        dice, kind, terrain = Dice(values.pop("seed")), values.pop("type"), values.pop("terrain")
        keys = [values.pop(side) for side in ("attacker", "defender")]
        attacker, defender = (load_force(session, session.roster.read(), key) if key else None for key in keys)
        scenario = roll_scenario(
            ScenarioRequest(ForceRequest(**values), kind, terrain, attacker, defender), rules, dice, progress
        )
        with session.roster.transaction() as contents:
            scenario = scenario.with_rolled_sides(partial(add_force, contents))
        return partial(_brief, app, scenario)

    form = [
        fields.one_of("type", "Type", rules.offered("scenario type"), "Rolled"),
        fields.one_of("terrain", "Terrain", [*TERRAINS, MIXED], "Rolled"),
        fields.choice("attacker", "Attacker", stored, about="Against a stored force, the other is rolled to match."),
        fields.choice("defender", "Defender", stored, about="Against a stored force, the other is rolled to match."),
        *_force_fields(rules),
    ]
    form[4].applies = lambda chosen: not (chosen["attacker"] or chosen["defender"])
    for field in form[5:-1]:
        field.applies = lambda chosen: not (chosen["attacker"] and chosen["defender"])
    return SlowForm("Roll a scenario", form, work, "Roll", _ABOUT)


def _brief(app: "MusterApp", scenario: Scenario) -> None:
    sides = {"Attacker": scenario.attacker, "Defender": scenario.defender}
    lines = [*briefing_lines(scenario), *scenario.remarks]
    lines[1:1] = [f"{role}: {order.force.name} ({order.facts()})" for role, order in sides.items()]
    answers = {"Print the briefing": lambda: app.push_screen(print_form(app, scenario)), "Done": None}
    app.push_screen(Ask("Scenario", "\n".join(lines), answers))
