"""The print dialogs. What is printed is what is stored at that moment."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario
from muster.printing.request import Layout, PrintRequest
from muster.progress import Progress
from muster.rules.schema.generation import Side
from muster.session.characters import fetch_all
from muster.session.printouts import destination_of, make_pdf, with_defaults
from muster.session.subjects import Subject, characters_of, refreshed
from muster.styles import STYLES, style_named
from muster.styles.style import SCALES, Style
from muster.tui.forms.files import deliver, destination
from muster.tui.kit import fields
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import SlowForm, filling
from muster.tui.kit.page import AppContext, name_of
from muster.tui.kit.text import Act

_LAYOUTS: dict[str, Layout] = {
    "Record sheets": "sheet",
    "Machines' record sheets alone": "mech",
    "Cast list, for personal combat": "cast",
    "Pilot cards": "cards",
    "Roster": "roster",
}
_SCENARIO_LAYOUTS: dict[str, Layout] = {
    "The packet: all that the night needs": "packet",
    "The briefing alone": "roster",
    "The briefing, and everyone's sheet": "sheet",
    **{label: layout for label, layout in _LAYOUTS.items() if layout not in ("roster", "sheet")},
}
_READERS = {"The gamemaster: everything": False, "The players: no enemy and no secret": True}
_NPCS_READERS = {"The gamemaster: everything": False, "The players: for an NPC, only a handout": True}
_BATTLE_REFERENCE = "A page of terrain, critical hits and falls"
_ABOUT = "Enter prints. ↑ goes to the choices, and ← → change one."


class PrintForm(SlowForm):
    AUTO_FOCUS = "#submit"


def print_characters(context: AppContext, keys: Sequence[str]) -> None:
    context.show(print_form(context, fetch_all(context.session, keys)))


def _print(context: AppContext, subject: Subject | None, request: PrintRequest, progress: Progress) -> Act:
    session = context.session
    told = deliver(
        context,
        destination_of(session, request),
        lambda: make_pdf(session, request, subject and refreshed(session, subject), progress),
    )
    with suppress(MusterError):  # A choice that cannot be remembered must not stop the printing.
        session.settings.set("paper", request.paper or "")
        if request.font:
            session.settings.set("font", str(request.font.absolute()))
    return told


def print_form(context: AppContext, subject: Subject) -> PrintForm:
    session = context.session
    font = session.settings.get("font")
    form = [
        *_layout_fields(subject),
        _paper(context),
        *_style_fields(session.settings.get("style")),
        *destination(context),
        fields.path_field(
            "font", "Extra font", font, "A TrueType file, for letters that the main font lacks.", hint="none"
        ),
    ]
    work = filling(PrintRequest, session.given_rules, partial(_print, context, subject))
    return PrintForm(f"Print {_title(subject)}", form, work, "Print", _ABOUT)


def _title(subject: Subject) -> str:
    if isinstance(subject, Scenario):
        return "the scenario"
    return subject.force.name if isinstance(subject, OrderOfBattle) else name_of(subject)


def _layout_fields(subject: Subject) -> list[Field]:
    kinds = {each.build.kind for each in characters_of(subject)}

    def has_layout(chosen: Values) -> bool:
        """Handouts have only the one."""
        return isinstance(subject, Scenario) or "pc" in kinds or not chosen.get("players")

    def is_sheet(chosen: Values) -> bool:
        return bool(chosen["layout"] == "sheet") and has_layout(chosen)

    if isinstance(subject, Scenario):
        form = [
            fields.choice("players", "For", _READERS),
            *([_side_field(subject)] if subject.sides else []),
            fields.choice("layout", "Pages", _SCENARIO_LAYOUTS),
        ]
        has_machines = bool(subject.sides)
    else:
        has_machines = any(each.mech for each in characters_of(subject))
        layouts = {label: layout for label, layout in _LAYOUTS.items() if has_machines or layout != "mech"}
        form = [fields.choice("layout", "Layout", layouts).when(has_layout)]
        if "npc" in kinds:
            form.append(fields.choice("players", "For", _NPCS_READERS))

    if has_machines:
        caption = "The machine's own page, after each pilot"
        form.append(fields.switch("mech_sheet", "Machine's sheet", True, caption=caption).when(is_sheet))
    reference = fields.switch("combat_reference", "Combat reference", caption="A page of modifiers and hit locations")
    return [
        *form,
        fields.switch("service_record", "Service record", caption="A page of rolls, accounts and career").when(
            is_sheet
        ),
        reference.when(lambda chosen: chosen["layout"] in ("sheet", "cast", "packet")),
        *([fields.switch("battle_reference", "Battle reference", caption=_BATTLE_REFERENCE)] if has_machines else []),
        _attach_field(characters_of(subject)).when(lambda chosen: is_sheet(chosen) and not chosen.get("players")),
    ]


def _side_field(scenario: Scenario) -> Field:
    sides: dict[str, Side | None] = {} if scenario.players_side else {"Choose…": None}
    sides |= {f"{side}: {order.force.name}": side for side, order in scenario.sides.items()}
    field = fields.choice("side", "Their side", sides, scenario.players_side)
    return field.when(lambda chosen: chosen["players"])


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
        return chosen["layout"] in ("cards", "roster", "packet")

    def style_of(chosen: Values) -> Style:
        return style_named(chosen["style"] if is_styled(chosen) else None)

    names = {"None": None} | {style().name: key for key, style in STYLES.items()}
    return [
        fields.choice("style", "Fan rule set", names, usual).when(is_styled),
        fields.one_of("scale", "Scale", SCALES).when(lambda chosen: style_of(chosen).heeds_scale),
        fields.switch("roll_skills", "Roll NPCs' skills").when(lambda chosen: style_of(chosen).heeds_roll_skills),
    ]


def _paper(context: AppContext) -> Field:
    usual = with_defaults(context.session, PrintRequest(), None).paper
    return fields.choice("paper", "Paper", {"A4": "a4", "Letter": "letter"}, usual)


def blank_form(context: AppContext) -> PrintForm:
    rules = context.session.rules
    design = fields.named("design", "Design", rules.machines.names, unset="none: a blank sheet")
    form = [
        fields.choice(
            "layout", "Page", {"A blank character sheet": "sheet", "A machine's sheet, with no pilot": "mech"}
        ),
        design.when(lambda chosen: chosen["layout"] == "mech"),
        _paper(context),
        *destination(context),
    ]
    work = filling(PrintRequest, rules, partial(_print, context, None))
    return PrintForm("Print a sheet to fill in", form, work, "Print", _ABOUT)
