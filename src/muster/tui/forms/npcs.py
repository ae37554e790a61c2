"""The form that rolls NPCs."""

from functools import partial
from itertools import islice

from muster.character.life.lore import lore_for
from muster.forces.npc_checks import learnt_in_the_field, specialties
from muster.forces.requests import MOST_NPCS, NpcRequest
from muster.progress import Progress
from muster.rules.book import Rules
from muster.rules.schema.base import EXPERIENCES, WEIGHT_CLASSES
from muster.session.npcs import RolledNpcs, roll_npcs
from muster.sheet.character import CharacterSheet, character_sheet
from muster.text import counted
from muster.tui.forms.forces import ABOUT, faction_field, regiment_field, seed_field
from muster.tui.forms.printing import print_characters
from muster.tui.kit import fields
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import SlowForm, filling
from muster.tui.kit.page import AppContext, OpenCharacter
from muster.tui.kit.text import MUTED, Act, TextLine, grid, styled

_MOST_SHOWN = 8


def npc_form(context: AppContext) -> SlowForm:
    rules = context.session.rules

    def work(request: NpcRequest, progress: Progress) -> Act:
        rolled = roll_npcs(context.session, request, progress)
        return partial(context.show, _introduction(context, rolled, roll_more))

    def roll_more() -> None:
        """The same choices, but for those that would bring the same person again."""
        entries = {key: entry for key, entry in dialog.entries().items() if key not in ("name", "seed")}
        context.show(npc_form(context).start_from(entries))

    roles = {"A soldier": None} | {rules.roles[key].name: key for key in rules.roles.offered}

    def ranks(chosen: Values) -> dict[str, str | None]:
        role = chosen["role"]
        names = rules.roles[role].titles.values() if role else rules.faction(chosen["faction"]).ranks.rising
        return {"By experience": None} | {name: name for name in names}

    def peoples(chosen: Values) -> dict[str, str | None]:
        known = lore_for(rules, chosen["faction"]).peoples
        return {"Any": None} | {key.replace("-", " ").title(): key for key in known if rules.peoples.allows(key)}

    form = [
        fields.number("count", "How many", 1, 1, MOST_NPCS),
        fields.choice("role", "Who", roles, about="A soldier has a school and a machine; the others have a trade."),
        fields.one_of("experience", "Experience", EXPERIENCES, "A fresh graduate"),
        faction_field(rules),
        regiment_field(rules),
        fields.depending("rank", "Rank", ranks, "Rank brings the years, skills and machine that go with it."),
        *_soldier_fields(rules),
        fields.line("name", "Name", about="For one particular NPC.", hint="made up"),
        fields.depending("people", "People", peoples, "Whose names to draw on."),
        fields.choice("gender", "Gender", {"Any": None, "Female": "female", "Male": "male"}),
        fields.comma_list("tags", "Tags"),
        seed_field(),
    ]
    dialog = SlowForm("Roll NPCs", form, filling(NpcRequest, rules, work), "Roll", ABOUT)
    return dialog


def _soldier_fields(rules: Rules) -> list[Field]:
    def is_soldier(chosen: Values) -> bool:
        return not chosen["role"]

    def schools(chosen: Values) -> dict[str, str | None]:
        keys = [key for key in rules.schools_of(chosen["faction"]) if is_soldier(chosen) and rules.schools.allows(key)]
        return {"Any": None} | {rules.schools[key].label: key for key in keys}

    def races(chosen: Values) -> dict[str, str | None]:
        names = rules.faction(chosen["faction"]).races if is_soldier(chosen) else ()
        return {"The usual": None} | {name: name for name in names if len(names) > 1}

    def open_specialties(chosen: Values) -> dict[str, str | None]:
        request = NpcRequest(faction=chosen["faction"])
        keys = [*specialties(request, rules), *learnt_in_the_field(request, rules)] if is_soldier(chosen) else []
        return {"The usual": None} | {rules.mos[key].name: key for key in keys if rules.mos.allows(key)}

    always = [
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Any"),
        fields.named("mech", "Machine", rules.machines.names, unset="rolled", resolve=str),
        fields.number("gunnery", "Gunnery target", None, 0, 12, unset="rolled"),
        fields.number("piloting", "Piloting target", None, 0, 12, unset="rolled"),
    ]
    return [
        fields.depending("race", "Race", races),
        fields.depending("school", "School", schools),
        fields.depending("mos", "Specialty", open_specialties),
        *(field.when(is_soldier) for field in always),
    ]


def _introduction(context: AppContext, rolled: RolledNpcs, roll_more: Act) -> Question:
    keys = [record["id"] for record in rolled.records]
    shown = [character_sheet(npc) for npc in islice(rolled.characters(), _MOST_SHOWN)]
    rows = [(styled(npc.full_name, "bold"), _trade(npc)) for npc in shown]
    closing: list[TextLine] = [shown[0].hook] if len(keys) == 1 else []
    if len(keys) > _MOST_SHOWN:
        closing.append(f"And {len(keys) - _MOST_SHOWN:,} more.")
    closing += ["", *rolled.remarks, styled(f"Seed {rolled.seed}", MUTED)]
    answers: Answers = {"Print": partial(print_characters, context, keys)}
    if len(keys) == 1:
        answers["Open"] = lambda: context.go(OpenCharacter(keys[0]))
    answers |= {"Roll more": roll_more, "Done": None}
    return Question(f"{counted(len(keys), 'NPC')} in the roster", lambda width: [*grid(rows, width), *closing], answers)


def _trade(npc: CharacterSheet) -> str:
    return npc.role.name if npc.role else f"{npc.pilot}  {npc.machine_name or 'no machine'}"
