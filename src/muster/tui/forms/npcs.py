"""The form that rolls NPCs."""

from functools import partial
from itertools import islice

from rich.console import Group
from rich.table import Table
from rich.text import Text

from muster.character.figures import full_name, pilot_skills
from muster.character.life.lore import lore_for
from muster.character.model.character import Character
from muster.dice import Dice
from muster.forces.npc import MOST_NPCS
from muster.forces.request import NpcRequest, find_design, specialties
from muster.rules.book import Rules
from muster.rules.describe import counted
from muster.rules.schema import EXPERIENCES, WEIGHT_CLASSES
from muster.session.npcs import RolledNpcs, roll_npcs
from muster.tui.forms import rolling
from muster.tui.forms.printing import print_characters
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act, Answers, Question
from muster.tui.shell.fields import Field, Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.look import MUTED
from muster.tui.shell.page import AppContext
from muster.tui.shell.routes import OpenCharacter

_MOST_SHOWN = 8


def npc_form(context: AppContext) -> SlowForm:
    rules = context.session.rules

    def work(values: Values, report: Report) -> Act:
        count, dice = values.pop("count"), Dice(values.pop("seed"))
        if values["mech"]:
            values["mech"] = find_design(values["mech"], rules, values["faction"])
        rolled = roll_npcs(context.session, NpcRequest(**rolling.given(values)), count, dice, report)
        return partial(context.show, _introduction(context, rolled))

    roles = {"A soldier": None} | {rules.roles[key].name: key for key in rules.offered("role")}

    def ranks(chosen: Values) -> dict[str, str | None]:
        names = () if chosen["role"] else rules.faction(chosen["faction"]).ranks.rising
        return {"By experience": None} | {name: name for name in names}

    def peoples(chosen: Values) -> dict[str, str | None]:
        known = lore_for(rules, chosen["faction"], None).peoples
        return {"Any": None} | {key.replace("-", " ").title(): key for key in known if rules.allows("people", key)}

    form = [
        fields.number("count", "How many", 1, 1, MOST_NPCS),
        fields.choice("role", "Who", roles, about="A soldier has a school and a machine; the others have a trade."),
        fields.one_of("experience", "Experience", EXPERIENCES, "A fresh graduate"),
        rolling.faction_field(rules),
        rolling.regiment_field(rules),
        fields.depending("rank", "Rank", ranks, "Rank brings the years, skills and machine that go with it."),
        *_soldier_fields(rules),
        fields.line("name", "Name", about="For one particular NPC.", hint="made up"),
        fields.depending("people", "People", peoples, "Whose names to draw on."),
        fields.choice("gender", "Gender", {"Any": None, "Female": "female", "Male": "male"}),
        fields.comma_list("tags", "Tags"),
        rolling.seed_field(),
    ]
    return SlowForm("Roll NPCs", form, work, "Roll", rolling.ABOUT)


def _soldier_fields(rules: Rules) -> list[Field]:
    def is_soldier(chosen: Values) -> bool:
        return not chosen["role"]

    def schools(chosen: Values) -> dict[str, str | None]:
        keys = [
            key for key in rules.schools_of(chosen["faction"]) if is_soldier(chosen) and rules.allows("school", key)
        ]
        return {"Any": None} | {rules.schools[key].label: key for key in keys}

    def races(chosen: Values) -> dict[str, str | None]:
        names = rules.faction(chosen["faction"]).races if is_soldier(chosen) else ()
        return {"The usual": None} | {name: name for name in names if len(names) > 1}

    def open_specialties(chosen: Values) -> dict[str, str | None]:
        keys = specialties(NpcRequest(faction=chosen["faction"]), rules) if is_soldier(chosen) else []
        return {"The usual": None} | {rules.mos[key].name: key for key in keys if rules.allows("MOS", key)}

    always = [
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Any"),
        fields.named("mech", "Machine", rules.index("machine"), unset="rolled", or_as_typed=True),
        fields.number("gunnery", "Gunnery target", None, 0, 12, unset="rolled"),
        fields.number("piloting", "Piloting target", None, 0, 12, unset="rolled"),
    ]
    return [
        fields.depending("race", "Race", races),
        fields.depending("school", "School", schools),
        fields.depending("mos", "Specialty", open_specialties),
        *(field.when(is_soldier) for field in always),
    ]


def _introduction(context: AppContext, rolled: RolledNpcs) -> Question:
    keys = [record["id"] for record in rolled.records]
    shown = list(islice(rolled.characters(), _MOST_SHOWN))
    table = Table.grid(padding=(0, 2))
    for npc in shown:
        table.add_row(Text(full_name(npc), "bold"), Text(_trade(npc)))
    closing = [shown[0].build.hook] if len(keys) == 1 else []
    if len(keys) > _MOST_SHOWN:
        closing.append(f"And {len(keys) - _MOST_SHOWN:,} more.")
    text = Group(table, Text("\n".join([*closing, "", *rolled.remarks])), Text(f"Seed {rolled.seed}", MUTED))
    answers: Answers = {"Print": partial(print_characters, context, keys)}
    if len(keys) == 1:
        answers["Open"] = lambda: context.go(OpenCharacter(keys[0]))
    answers |= {"Roll more": lambda: context.show(npc_form(context)), "Done": None}
    return Question(f"{counted(len(keys), 'NPC')} in the roster", text, answers)


def _trade(npc: Character) -> str:
    if npc.build.role:
        return npc.rules.roles[npc.build.role].name
    return f"{pilot_skills(npc)}  {npc.mech or 'no machine'}"
