"""The forms that add an entry to a career log."""

import datetime
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from muster.character.choices.service import best_drill
from muster.character.model import log
from muster.character.model.character import Character
from muster.errors import InputError
from muster.rules.describe import counted
from muster.rules.schema import ATTRIBUTES, CHARACTERISTICS
from muster.rules.terms import Drill
from muster.rules.tidy import Mistake, validate
from muster.session import careers
from muster.tui import fields
from muster.tui.fields import Field
from muster.tui.form import Form, Values
from muster.tui.widgets.rows import Act

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

_MONEY = 10**12


class EntryKind(NamedTuple):
    title: str
    about: str
    model: type[log.Dated]
    kind: str
    fields: Callable[[Character], list[Field]] = lambda character: []


def drill_fields(character: Character, chosen: Sequence[str]) -> list[Field]:
    """In the order in which they are drilled."""
    skills = sorted({*character.levels, *character.rules.offered("skill"), *chosen})
    return [
        fields.one_of(f"drill {turn}", f"Drill, turn {turn}", skills, value=skill, about="One for each characteristic.")
        for turn, skill in enumerate(chosen, 1)
    ]


def read_drill(values: Values) -> tuple[str, ...]:
    return tuple(values.pop(f"drill {turn}") for turn in range(1, len(CHARACTERISTICS) + 1))


def _skill(character: Character, *, required: bool = True) -> Field:
    return fields.named("skill", "Skill", character.rules.index("skill"), required=required, likely=character.levels)


def _award(character: Character) -> list[Field]:
    return [
        fields.number("adventure_points", "Adventure Points", None),
        fields.number("skill_points", "Skill Points", None, about="Before any regiment's multiplier."),
        _skill(character, required=False),
    ]


def _transfer(character: Character) -> list[Field]:
    rules, posting = character.rules, character.posting
    mentor, drills = (
        fields.switch("mentored", "Under the mentor", posting.mentored),
        fields.switch("drills", "Join the drill", bool(posting.drill)),
    )
    mentor.applies = lambda chosen: any(
        term.mentor for term in getattr(rules.regiments.get(chosen["regiment"]), "terms", ())
    )
    drills.applies = lambda chosen: Drill in getattr(rules.regiments.get(chosen["regiment"]), "kinds", ())
    drilled = drill_fields(character, posting.drill if len(posting.drill) == 4 else best_drill(character))
    for field in drilled:
        field.applies = lambda chosen: chosen["drills"]
    return [
        fields.one_of("regiment", "Regiment", rules.offered("regiment"), "None", posting.regiment),
        fields.one_of("battalion", "Battalion", (1, 2, 3), "Any", posting.battalion),
        fields.one_of("company", "Company", (1, 2, 3), "Any", posting.company),
        mentor,
        drills,
        *drilled,
    ]


def _scenario(character: Character, style: str = "") -> list[Field]:
    tallies = {"modern": {"victory_points": "Victory Points"}, "arminas": {"kills": "Kills", "assists": "Assists"}}
    return [fields.number(key, label, None) for key, label in tallies.get(style, {}).items()]


AWARD = EntryKind("Award points", "Skill Points in one skill, Adventure Points, or both.", log.Award, "award", _award)


def entry_kinds(style: str) -> list[EntryKind]:
    return [
        AWARD,
        EntryKind(
            "Pass months",
            "Each month earns as many Skill Points as your LRN, to place freely.",
            log.MonthsPass,
            "months",
            lambda character: [fields.number("months", "Months", 1, 1, 1200)],
        ),
        EntryKind(
            "Place Skill Points",
            "Puts the points that months have earned into a skill.",
            log.Study,
            "study",
            lambda each: [
                _skill(each),
                fields.number("skill_points", "Skill Points", min(10, each.unplaced_skill_points), 1),
            ],
        ),
        EntryKind(
            "Raise an attribute",
            "The gamemaster sets the cost.",
            log.RaiseAttribute,
            "attribute",
            lambda character: [
                fields.choice("attribute", "Attribute", {name.upper(): name for name in ATTRIBUTES}),
                fields.number("adventure_points", "Adventure Points", None),
            ],
        ),
        EntryKind(
            "Gain or spend C-bills",
            "A minus sign spends them.",
            log.Cbills,
            "cbills",
            lambda character: [fields.number("amount", "C-bills", None, -_MONEY, _MONEY)],
        ),
        EntryKind(
            "Promote",
            "To any rank of the DCMS.",
            log.Promote,
            "promote",
            lambda each: [fields.one_of("rank", "Rank", each.rules.index("rank").names, value=each.rank)],
        ),
        EntryKind("Transfer", "The new regiment's terms apply from now on.", log.Transfer, "transfer", _transfer),
        EntryKind(
            "Change 'Mech",
            "A machine that the rules lack is printed as typed.",
            log.ChangeMech,
            "mech",
            lambda each: [fields.named("design", "Machine", each.rules.index("machine"), or_as_typed=True)],
        ),
        EntryKind(
            "Record a scenario",
            "One fought and survived.",
            log.ScenarioPlayed,
            "scenario",
            partial(_scenario, style=style),
        ),
        EntryKind("Record an injury", "Say what it is in the note.", log.Injury, "injury"),
        EntryKind("Record a recovery", "From every injury.", log.Recovery, "recovery"),
    ]


def _read_date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError("Give it as year, month and day,", "such as 3059-01-31.") from None


def entry_form(app: "MusterApp", kind: EntryKind, party: Sequence[Character]) -> Form:
    def submit(values: Values) -> Act:
        if "drills" in values:
            drill, regiment = read_drill(values), party[0].rules.regiments.get(values["regiment"])
            values["drill"] = drill if values.pop("drills") and regiment and Drill in regiment.kinds else ()
            values["mentored"] &= any(term.mentor for term in (regiment.terms if regiment else ()))
        if kind is AWARD and not (values["skill_points"] or values["adventure_points"]):
            raise InputError("Give some Skill Points or Adventure Points.")
        try:
            entry = validate(kind.model, {"kind": kind.kind, **values})
        except Mistake as mistake:
            raise mistake.within(kind.title) from None
        after = careers.record(app.session, [each.build.id for each in party], cast(log.LogEntry, entry))
        return partial(
            app.tell, after[0].history[-1].text if len(after) == 1 else f"{counted(len(after), 'character')} awarded."
        )

    date = fields.typed(
        "date", "Game date", _read_date, party[0].date if len(party) == 1 else "", "Such as 3059-01-31."
    )
    title = kind.title if len(party) == 1 else f"{kind.title} to {counted(len(party), 'character')}"
    return Form(title, [*kind.fields(party[0]), fields.line("note", "Note"), date], submit, "Record", kind.about)


def party_award_form(app: "MusterApp", party: Sequence[Character]) -> Form:
    return entry_form(app, AWARD, party)
