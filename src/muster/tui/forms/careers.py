"""The forms that add an entry to a career log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

from muster.character.choices.service import best_drill
from muster.character.model import log
from muster.character.model.character import Character
from muster.errors import InputError
from muster.rules.normalize import validate
from muster.rules.schema.base import ATTRIBUTES, CHARACTERISTICS
from muster.session import careers
from muster.session.careers import Recorded
from muster.session.results import (
    OWN_SKILLS,
    AwardRequest,
    PilotResult,
    award,
    is_dispossessed,
    record_fate,
    record_for_all,
)
from muster.styles.style import Style
from muster.text import first_few
from muster.tui.kit import fields
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext, name_of
from muster.tui.kit.text import Act

_MOST_MONEY = 10**12
_MOST_TOLD = 6
_AWARDED_SKILLS = ("skill", "second skill", "third skill")
AWARD = "Award points"
ABOUT_AWARDS = "Skill Points, Adventure Points, or both."
ROLL_MACHINE = "Roll a new machine"
ABOUT_MACHINE_ROLLS = "On the regiment's table. The dice are recorded."


def _as_typed(values: Values) -> Values:
    return values


class EntryKind(NamedTuple):
    title: str
    about: str
    model: type[log.Dated]
    kind: str
    fields: Callable[[Character], list[Field]] = lambda character: []
    keys: Callable[[Values], Values] = _as_typed
    """Turns the form's values into the entry's keys."""


def _awarded_skill(character: Character, key: str) -> Field:
    names = character.rules.skills.names

    def resolve(text: str) -> str:
        return OWN_SKILLS.exact(text) or names.require(text)

    about = "Gunnery or Piloting alone means each one's own. → or a click accepts what is suggested."
    likely = [*OWN_SKILLS.names, *character.levels]
    return fields.named(key, key.capitalize(), names, about=about, unset="none", resolve=resolve, likely=likely)


def _study_fields(character: Character) -> list[Field]:
    return [
        fields.named("skill", "Skill", character.rules.skills.names, likely=character.levels),
        fields.number("skill_points", "Skill Points", character.unplaced_skill_points or None, 1),
    ]


def _attribute_fields(character: Character) -> list[Field]:
    attribute = fields.choice("attribute", "Attribute", {name.upper(): name for name in ATTRIBUTES})
    return [attribute, fields.number("adventure_points", "Adventure Points", None)]


def _rank_fields(character: Character) -> list[Field]:
    ranks = character.rank_names
    about = f"{character.rank or 'No rank'} at present. The ranks are {', '.join(ranks.names)}."
    return [fields.named("rank", "New rank", ranks, about=about)]


def _transfer_fields(character: Character) -> list[Field]:
    rules, posting = character.rules, character.posting
    regiments = {key: rules.regiments[key] for key in rules.regiments_of(character.build.faction)}
    with_mentor = [key for key, regiment in regiments.items() if regiment.mentor]
    with_drill = [key for key, regiment in regiments.items() if regiment.has_drill]
    skills = sorted({*character.levels, *rules.skills.offered, *posting.drill})
    drilled = posting.drill if len(posting.drill) == len(CHARACTERISTICS) else best_drill(character)
    turns = [
        fields.one_of(f"drill {turn}", f"Drill, turn {turn}", skills, value=skill, about="One for each characteristic.")
        for turn, skill in enumerate(drilled, 1)
    ]
    offered = [key for key in regiments if rules.regiments.allows(key)]
    mentor = fields.switch("mentored", "Under the mentor", posting.mentored)
    drills = fields.switch("drills", "Join the drill", bool(posting.drill))
    return [
        fields.one_of("regiment", "Regiment", offered, "None", posting.regiment),
        fields.one_of("battalion", "Battalion", (1, 2, 3), "Any", posting.battalion),
        fields.one_of("company", "Company", (1, 2, 3), "Any", posting.company),
        mentor.when(lambda chosen: chosen["regiment"] in with_mentor),
        drills.when(lambda chosen: chosen["regiment"] in with_drill),
        *(turn.when(lambda chosen: chosen["regiment"] in with_drill and chosen["drills"]) for turn in turns),
    ]


def _transfer(values: Values) -> Values:
    turns = [values.pop(key) for key in list(values) if key.startswith("drill ")]
    drill = turns if values.pop("drills") else []
    return values | {"drill": drill, "mentored": bool(values["mentored"])}


def _machine_fields(character: Character) -> list[Field]:
    machines = character.rules.machines
    return [fields.named("design", "Machine", machines.names, resolve=lambda text: machines.resolve(text).name)]


def _scenario_fields(character: Character, style: Style) -> list[Field]:
    return [fields.number(key, label, None) for key, label in style.tallies().items()]


def _wound_fields(character: Character) -> list[Field]:
    about = "On top of those already marked. A minus sign heals."
    return [fields.number(key, f"{key.title()} boxes", None, -999, 999, about) for key in ("lethal", "bruise")]


def _status_fields(character: Character) -> list[Field]:
    others = {status.title(): status for status in log.STATUSES if status != character.status}
    return [fields.choice("status", "Now", others)]


def entry_kinds(style: Style) -> list[EntryKind]:
    def months(character: Character) -> list[Field]:
        return [fields.number("months", "Months", 1, 1, 1200)]

    def money(character: Character) -> list[Field]:
        return [fields.number("amount", "C-bills", None, -_MOST_MONEY, _MOST_MONEY)]

    scenario = partial(_scenario_fields, style=style)
    return [
        EntryKind("Pass months", "Each earns as many Skill Points as LRN.", log.MonthsPass, "months", months),
        EntryKind("Place Skill Points", "Those that months have earned.", log.Study, "study", _study_fields),
        EntryKind(
            "Raise an attribute", "The gamemaster sets the cost.", log.RaiseAttribute, "attribute", _attribute_fields
        ),
        EntryKind("Gain or spend C-bills", "A minus sign spends them.", log.Cbills, "cbills", money),
        EntryKind("Promote or demote", "To any rank of the service.", log.Promote, "promote", _rank_fields),
        EntryKind(
            "Transfer",
            "The new regiment's terms apply from then on.",
            log.Transfer,
            "transfer",
            _transfer_fields,
            _transfer,
        ),
        EntryKind(
            "Change machine", "One that the rules lack is printed as typed.", log.ChangeMech, "mech", _machine_fields
        ),
        EntryKind("Lose the machine", "Destroyed, captured or sold.", log.LoseMech, "mech-lost"),
        EntryKind("Record a scenario", "One fought and survived.", log.ScenarioPlayed, "scenario", scenario),
        EntryKind("Record wounds", "They show on the condition monitor.", log.Wounded, "wounds", _wound_fields),
        EntryKind("Record an injury", "Say what it is in the note.", log.Injury, "injury"),
        EntryKind("Record a recovery", "From every injury and wound.", log.Recovery, "recovery"),
        EntryKind(
            "Killed, captured, retired", "They stay on the rolls, marked.", log.ChangeStatus, "status", _status_fields
        ),
    ]


def entry_form(context: AppContext, kind: EntryKind, character: Character) -> Form:
    def submit(values: Values) -> Act:
        keys = kind.keys({key: value for key, value in values.items() if key != "yes"})
        entry = cast(log.LogEntry, validate(kind.model, {"kind": kind.kind, **keys}))
        (recorded,) = careers.record(context.session, [character], [entry], yes="yes" in values)
        if not recorded.events:
            raise InputError("That would change nothing, so there is nothing to record.")
        if recorded.needs_a_fate:
            return partial(context.show, _fate_question(context, recorded))
        return partial(_tell, context, recorded)

    form = [*kind.fields(character), fields.line("note", "Note"), date_field(context, character)]
    return Form(f"{kind.title}: {character.build.name}", form, submit, "Record", kind.about)


def _tell(context: AppContext, *everyone: Recorded) -> None:
    """Say who got what. Clearing the notices would hide those that came with it, such as that the date has moved."""
    alike: dict[str, list[Character]] = {}
    for recorded in everyone:
        alike.setdefault(". ".join(recorded.lines).removesuffix("."), []).append(recorded.character)
    lines = (f"{name_of(characters)}: {text}." for text, characters in alike.items())
    context.tell("\n".join(first_few(lines, _MOST_TOLD)), keep_others=True)


def _fate_question(context: AppContext, wounded: Recorded) -> Question:
    def record(status: log.Status) -> None:
        _tell(context, record_fate(context.session, wounded, status))

    answers: Answers = {status.title(): partial(record, status) for status in log.STATUSES if status != "active"}
    text = f"{'. '.join(wounded.lines)}.\n\n{wounded.needs_a_fate}"
    return Question("What is their fate?", text, answers | {"Still active": None}, "Still active")


def award_form(context: AppContext, group: Sequence[Character]) -> Form:
    first, *others = group

    def submit(values: Values) -> Act:
        skills = [values[key] for key in _AWARDED_SKILLS if values[key]]
        rest = {key: value for key, value in values.items() if key not in _AWARDED_SKILLS}
        request = AwardRequest.read(rest | {"skills": skills}, first.rules)
        everyone = award(context.session, group, request, by_name=not others)
        return partial(_tell, context, *everyone)

    form = [
        fields.number("adventure_points", "Adventure Points", None),
        fields.number("skill_points", "Skill Points", None, about="For each skill, before any regiment's multiplier."),
        *(_awarded_skill(first, key) for key in _AWARDED_SKILLS),
        fields.line("note", "Note"),
        date_field(context, first),
    ]
    return Form(f"{AWARD}: {name_of(group)}", form, submit, "Record", ABOUT_AWARDS)


def months_form(context: AppContext, group: Sequence[Character]) -> Form:
    """The time between two game nights, for a whole party."""

    def submit(values: Values) -> Act:
        result = PilotResult.read(values | {"months": values["months"] or None}, group[0].rules)
        everyone = record_for_all(context.session, group, result, by_name=False, dice=context.dice)
        return partial(_show, context, [each for each in everyone if each.events])

    form = [fields.number("months", "Months", 1, 0, 1200)]
    if dispossessed := list(filter(is_dispossessed, group)):
        caption = f"Roll for {name_of(dispossessed)}"
        form.append(fields.switch("roll_mech", "New machines", about="On the regiment's table.", caption=caption))
    form.append(fields.line("note", "Note"))
    return Form(
        f"Months pass: {name_of(group)}",
        form,
        submit,
        "Record",
        "Each earns as many Skill Points as LRN. For the players' party, the table's date moves on too, if it is set.",
    )


def machine_roll_form(context: AppContext, character: Character) -> Form:
    def submit(values: Values) -> Act:
        result = PilotResult.read(values | {"roll_mech": True}, character.rules)
        return partial(
            _show, context, record_for_all(context.session, [character], result, by_name=True, dice=context.dice)
        )

    form = [fields.line("note", "Note"), date_field(context, character)]
    return Form(f"{ROLL_MACHINE}: {character.build.name}", form, submit, "Roll", ABOUT_MACHINE_ROLLS)


def _show(context: AppContext, everyone: Sequence[Recorded]) -> None:
    """For what the dice decided, which a notice would take away too soon."""
    lines = (f"{each.character.build.name}: {'. '.join(each.lines)}." for each in everyone)
    context.show(Question("Recorded", "\n".join(lines)))


def date_field(context: AppContext, character: Character) -> Field:
    today = context.session.roster.read().date or character.date
    return fields.date("date", "Game date", None, "Leave it empty for the present day.", str(today))
