"""The print dialogs. What is printed is what is stored at that moment."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from muster.character.model.character import Character
from muster.errors import InputError, MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario, Side
from muster.printing.job import Layout
from muster.session import printouts
from muster.session.characters import fetch_all
from muster.session.subjects import characters_of
from muster.styles import SCALES, STYLES, Style, style_named
from muster.tui.forms.delivery import deliver, destination
from muster.tui.forms.wording import name_of
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act
from muster.tui.shell.fields import Field, Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext
from muster.tui.shell.paths import path_field

Subject = Sequence[Character] | OrderOfBattle | Scenario
_LAYOUTS: dict[str, Layout] = {
    "Record sheets": "sheet",
    "'Mech record sheets alone": "mech",
    "Cast list, for personal combat": "cast",
    "Pilot cards": "cards",
    "Roster": "roster",
}
_SCENARIO_LAYOUTS: dict[str, Layout] = {
    "The briefing": "roster",
    "The briefing, and every pilot's sheet": "sheet",
    **{label: layout for label, layout in _LAYOUTS.items() if layout not in ("roster", "sheet")},
}
_READERS = {"The gamemaster: both sides": "gamemaster", "The players: nothing of the enemy": "players"}
_OPTIONS = ("layout", "paper", "mech_sheet", "service_record", "combat_reference", "attach", "font")
_ABOUT = "Enter prints. ↑ goes to the choices, and ← → change one."


class PrintForm(SlowForm):
    AUTO_FOCUS = "#submit"


def print_characters(context: AppContext, keys: Sequence[str]) -> None:
    context.show(print_form(context, fetch_all(context.session, keys)))


def print_form(context: AppContext, subject: Subject) -> PrintForm:
    session = context.session

    def work(values: Values, report: Report) -> Act:
        options = printouts.print_options(session, **{key: values.get(key) for key in _OPTIONS})
        style = style_named(values["style"], values["scale"], bool(values["roll_skills"]))
        if values.get("reader") == "players" and not values["side"]:
            raise InputError("Muster cannot tell which side is the players'.", "Choose it, under Their side.")
        made = printouts.make_pdf(session, subject, options, style, report, players_side=values.get("side"))
        return deliver(context, made, values, partial(_remember, context, values))

    font = session.settings.get("font")
    form = [
        *_layout_fields(subject),
        _paper(context),
        *_style_fields(session.settings.get("style")),
        *destination(context),
        path_field("font", "Extra font", font, "A TrueType file, for letters that the main font lacks.", hint="none"),
    ]
    return PrintForm(f"Print {_title(subject)}", form, work, "Print", _ABOUT)


def _title(subject: Subject) -> str:
    if isinstance(subject, Scenario):
        return "the scenario"
    return subject.force.name if isinstance(subject, OrderOfBattle) else name_of(subject)


def _layout_fields(subject: Subject) -> list[Field]:
    if isinstance(subject, Scenario):
        form = [
            fields.choice("reader", "For", _READERS),
            _side_field(subject),
            fields.choice("layout", "Pages", _SCENARIO_LAYOUTS),
        ]
        has_machines = True
    else:
        has_machines = any(each.mech for each in characters_of(subject))
        layouts = {label: layout for label, layout in _LAYOUTS.items() if has_machines or layout != "mech"}
        form = [fields.choice("layout", "Layout", layouts)]

    def is_sheet(chosen: Values) -> bool:
        return bool(chosen["layout"] == "sheet")

    if has_machines:
        caption = "The machine's own page, after each pilot"
        form.append(fields.switch("mech_sheet", "'Mech sheet", True, caption=caption).when(is_sheet))
    reference = fields.switch("combat_reference", "Combat reference", caption="A page of modifiers and hit locations")
    return [
        *form,
        fields.switch("service_record", "Service record", caption="A page of rolls, accounts and career").when(
            is_sheet
        ),
        reference.when(lambda chosen: chosen["layout"] in ("sheet", "cast")),
        _attach_field(characters_of(subject)).when(
            lambda chosen: is_sheet(chosen) and chosen.get("reader") != "players"
        ),
    ]


def _side_field(scenario: Scenario) -> Field:
    sides: dict[str, Side | None] = {} if scenario.players_side else {"Choose…": None}
    sides |= {f"{side}: {order.force.name}": side for side, order in scenario.sides.items()}
    field = fields.choice("side", "Their side", sides, scenario.players_side)
    return field.when(lambda chosen: chosen["reader"] == "players")


def _attach_field(people: Sequence[Character]) -> Field:
    kinds = {each.build.kind for each in people}
    if kinds == {"pc"}:
        return fields.switch("attach", "Attach save file", True, caption="So that the PDF can be imported")
    if kinds == {"npc"}:
        return fields.switch("attach", "Attach save file", caption="It holds their tags and log too")
    choices = {"The players' only": None, "Everyone's, with the NPCs' tags and logs": True, "None": False}
    return fields.choice("attach", "Attach save files", choices, about="So that the PDF can be imported.")


def _style_fields(usual: str) -> list[Field]:
    def is_styled(chosen: Values) -> bool:
        return chosen["layout"] in ("cards", "roster")

    def style_of(chosen: Values) -> Style:
        return style_named(chosen["style"] if is_styled(chosen) else None)

    names = {"None": None} | {style().name: key for key, style in STYLES.items()}
    return [
        fields.choice("style", "Fan rule set", names, usual).when(is_styled),
        fields.one_of("scale", "Scale", SCALES).when(lambda chosen: style_of(chosen).heeds_scale),
        fields.switch("roll_skills", "Roll NPCs' skills").when(lambda chosen: style_of(chosen).heeds_roll_skills),
    ]


def _paper(context: AppContext) -> Field:
    usual = printouts.print_options(context.session).paper
    return fields.choice("paper", "Paper", {"A4": "a4", "Letter": "letter"}, usual)


def _remember(context: AppContext, values: Values) -> None:
    with suppress(MusterError):  # A choice that cannot be remembered must not stop the printing.
        context.session.settings.set("paper", values["paper"])
        if values.get("font"):
            context.session.settings.set("font", str(values["font"].absolute()))


def blank_form(context: AppContext) -> PrintForm:
    session = context.session

    def work(values: Values, report: Report) -> Act:
        layout = "sheet" if values["page"] == "sheet" else "mech"
        options = printouts.print_options(session, paper=values["paper"], layout=layout)
        design = values["design"]
        made = printouts.design_sheet(session, design, options) if design else printouts.blank(session, options)
        return deliver(context, made, values, partial(_remember, context, values))

    pages = {"A blank character sheet": "sheet", "A blank 'Mech sheet": "mech", "Any 'Mech, with no pilot": "design"}
    design = fields.named("design", "Design", session.rules.index("machine"), or_as_typed=True)
    form = [
        fields.choice("page", "Page", pages),
        design.when(lambda chosen: chosen["page"] == "design"),
        _paper(context),
        *destination(context),
    ]
    return PrintForm("Print a sheet to fill in", form, work, "Print", _ABOUT)
