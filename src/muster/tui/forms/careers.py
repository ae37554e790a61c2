"""The forms that add an entry to a career log."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from muster.character.choices.regiment import best_drill
from muster.character.model import log
from muster.character.model.character import Character
from muster.errors import InputError
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS
from muster.rules.tidy import Mistake, validate
from muster.session import careers
from muster.session.calendar import RunsBackwards, table_date
from muster.styles import Style
from muster.tui.forms.wording import name_of
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act
from muster.tui.shell.fields import Field, Values
from muster.tui.shell.form import Doubt, Form
from muster.tui.shell.page import AppContext

_MOST_MONEY = 10**12
_MORE_SKILLS = ("second skill", "third skill")


def _as_typed(values: Values) -> list[Values]:
    return [values]


class EntryKind(NamedTuple):
    title: str
    about: str
    model: type[log.Dated]
    kind: str
    fields: Callable[[Character], list[Field]] = lambda character: []
    entries: Callable[[Values], list[Values]] = _as_typed
    """The keys of each entry that the form's values make."""


def _skill(character: Character, key: str = "skill", unset: str = "") -> Field:
    return fields.named(key, key.capitalize(), character.rules.index("skill"), unset=unset, likely=character.levels)


def _award_fields(character: Character) -> list[Field]:
    return [
        fields.number("adventure_points", "Adventure Points", None),
        fields.number("skill_points", "Skill Points", None, about="For each skill, before any regiment's multiplier."),
        *(_skill(character, key, "none") for key in ("skill", *_MORE_SKILLS)),
    ]


def _awards(values: Values) -> list[Values]:
    if not (values["skill_points"] or values["adventure_points"]):
        raise InputError("Give some Skill Points or Adventure Points.")
    typed = [values.pop(key) for key in ("skill", *_MORE_SKILLS)]
    first, *others = list(dict.fromkeys(filter(None, typed))) or [None]
    return [values | {"skill": first}, *(values | {"skill": skill, "adventure_points": 0} for skill in others)]


def _study_fields(character: Character) -> list[Field]:
    return [
        _skill(character),
        fields.number("skill_points", "Skill Points", character.unplaced_skill_points or None, 1),
    ]


def _attribute_fields(character: Character) -> list[Field]:
    attribute = fields.choice("attribute", "Attribute", {name.upper(): name for name in ATTRIBUTES})
    return [attribute, fields.number("adventure_points", "Adventure Points", None)]


def _rank_fields(character: Character) -> list[Field]:
    ranks = character.faction.rank_names
    about = f"{character.rank or 'No rank'} at present. The ranks are {', '.join(ranks.names)}."
    return [fields.named("rank", "New rank", ranks, about=about)]


def _transfer_fields(character: Character) -> list[Field]:
    rules, posting = character.rules, character.posting
    regiments = {key: rules.regiments[key] for key in rules.regiments_of(character.build.faction)}
    with_mentor = [key for key, regiment in regiments.items() if regiment.mentor]
    with_drill = [key for key, regiment in regiments.items() if regiment.has_drill]
    skills = sorted({*character.levels, *rules.offered("skill"), *posting.drill})
    drilled = posting.drill if len(posting.drill) == len(CHARACTERISTICS) else best_drill(character)
    turns = [
        fields.one_of(f"drill {turn}", f"Drill, turn {turn}", skills, value=skill, about="One for each characteristic.")
        for turn, skill in enumerate(drilled, 1)
    ]
    offered = [key for key in regiments if rules.allows("regiment", key)]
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


def _transfer(values: Values) -> list[Values]:
    turns = [values.pop(key) for key in list(values) if key.startswith("drill ")]
    drill = turns if values.pop("drills") else []
    return [values | {"drill": drill, "mentored": bool(values["mentored"])}]


def _machine_fields(character: Character) -> list[Field]:
    rules = character.rules
    typed = fields.named("design", "Machine", rules.index("machine"), or_as_typed=True)

    def read() -> str:
        """A chassis alone is refused with a list of its models."""
        text: str = typed.read()
        return rules.mechs.named(text) if not rules.machine(text) and rules.mechs.models_of(text) else text

    return [replace(typed, read=read)]


def _scenario_fields(character: Character, style: Style) -> list[Field]:
    return [fields.number(key, label, None) for key, label in style.tallies().items()]


def _wound_fields(character: Character) -> list[Field]:
    about = "On top of those already marked. A minus sign heals."
    return [fields.number(key, f"{key.title()} boxes", None, -999, 999, about) for key in ("lethal", "bruise")]


def _status_fields(character: Character) -> list[Field]:
    others = {status.title(): status for status in log.STATUSES if status != character.status}
    return [fields.choice("status", "Now", others)]


AWARD = EntryKind(
    "Award points", "Skill Points, Adventure Points, or both.", log.Award, "award", _award_fields, _awards
)


def entry_kinds(style: Style) -> list[EntryKind]:
    def months(character: Character) -> list[Field]:
        return [fields.number("months", "Months", 1, 1, 1200)]

    def money(character: Character) -> list[Field]:
        return [fields.number("amount", "C-bills", None, -_MOST_MONEY, _MOST_MONEY)]

    scenario = partial(_scenario_fields, style=style)
    return [
        AWARD,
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
            "Change 'Mech", "One that the rules lack is printed as typed.", log.ChangeMech, "mech", _machine_fields
        ),
        EntryKind("Lose the 'Mech", "Destroyed, captured or sold.", log.LoseMech, "mech-lost"),
        EntryKind("Record a scenario", "One fought and survived.", log.ScenarioPlayed, "scenario", scenario),
        EntryKind("Record wounds", "They show on the condition monitor.", log.Wounded, "wounds", _wound_fields),
        EntryKind("Record an injury", "Say what it is in the note.", log.Injury, "injury"),
        EntryKind("Record a recovery", "From every injury and wound.", log.Recovery, "recovery"),
        EntryKind(
            "Killed, captured, retired", "They stay on the rolls, marked.", log.ChangeStatus, "status", _status_fields
        ),
    ]


def entry_form(context: AppContext, kind: EntryKind, party: Sequence[Character]) -> Form:
    def submit(values: Values) -> Act:
        try:
            entries = [validate(kind.model, {"kind": kind.kind, **keys}) for keys in kind.entries(values)]
        except Mistake as mistake:
            raise mistake.within(kind.title) from None
        return querying_the_date(partial(record, cast(list[log.LogEntry], entries)))

    def record(entries: list[log.LogEntry], backdate: bool) -> Act:
        after = careers.record(context.session, party, entries, backdate=backdate)
        told = [event.text for event in after[0].history[-len(entries) :]]
        return partial(context.tell, ". ".join(told) if len(after) == 1 else f"Recorded for {name_of(after)}.")

    form = [*kind.fields(party[0]), fields.line("note", "Note"), date_field(context, party[0])]
    return Form(f"{kind.title}: {name_of(party)}", form, submit, "Record", kind.about)


def date_field(context: AppContext, character: Character) -> Field:
    today = table_date(context.session.roster.read()) or character.date
    return fields.date("date", "Game date", None, "Leave it empty for the present day.", str(today))


def querying_the_date(record: Callable[[bool], Act]) -> Act:
    """For a form's `submit`. `record` is told whether the user has agreed to a date that runs backwards."""
    try:
        return record(False)
    except RunsBackwards as early:
        raise Doubt("An earlier date?", early.cause, "Record it so", partial(record, True)) from None
