"""The gamemaster's menu, and the settings of the table: its date, house rules and fan rule set."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from muster.errors import MusterError
from muster.roster.listing import active_players, entries
from muster.session.characters import fetch_all
from muster.session.dates import set_table_date
from muster.styles import STYLES
from muster.tui.forms.careers import months_form
from muster.tui.forms.files import export_form
from muster.tui.forms.forces import force_form, party_form
from muster.tui.forms.npcs import npc_form
from muster.tui.forms.printing import blank_form
from muster.tui.forms.scenarios import scenario_form
from muster.tui.kit import fields
from muster.tui.kit.choices import Choice, pick
from muster.tui.kit.dialogs import Dialog, Question
from muster.tui.kit.fields import Values
from muster.tui.kit.form import Form
from muster.tui.kit.page import AppContext
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import Act


def gamemaster_menu(context: AppContext) -> Menu:
    def opening(label: str, dialog: Callable[[AppContext], Dialog], about: str, note: str = "") -> Choice:
        return pick(label, lambda: context.show(dialog(context)), note, about)

    session = context.session
    today = str(session.roster.read().date or "not set")
    house_rules = Path(session.rules_file or session.settings.get("house_rules")).name or "none"
    style = session.settings.get("style") or "none"
    picks = [
        opening("Roll a force…", force_form, "A lance, company, battalion or regiment of named pilots."),
        opening("Roll NPCs…", npc_form, "A doctor, a yakuza contact, one officer or a thousand graduates."),
        opening(
            "Prepare a scenario…", scenario_form, "A game night: your words, a cast, and an enemy for a fair fight."
        ),
        opening("Form the party…", party_form, "Make the players' characters into a force."),
        opening(
            "Months pass…", _players_months, "For all the players' characters, and new machines for the dispossessed."
        ),
        opening("The table's date…", date_form, "The day in the game, which new entries of every log take.", today),
        opening("House rules…", house_rules_form, "One file of changes, for new characters and NPCs.", house_rules),
        opening("Fan rule set…", _style_picker, "Its figures on cards and rosters, and its promotions.", style),
        opening("Blank and record sheets…", blank_form, "To fill in by hand, or for any design with no pilot."),
        opening("Export everything…", partial(export_form, subject=None), "All characters, forces and scenarios."),
    ]
    return Menu("Gamemaster", picks)


def _players_months(context: AppContext) -> Form:
    players = [each.id for each in active_players(entries(context.session.roster.read()))]
    if not players:
        raise MusterError("There are no players' characters yet.", "For NPCs, open their force and press m.")
    return months_form(context, fetch_all(context.session, players))


def date_form(context: AppContext) -> Form:
    def submit(values: Values) -> None:
        set_table_date(context.session, values["date"])
        context.tell(f"The table's date is {values['date'] or 'not set'}.")

    date = fields.date("date", "Today is", context.session.roster.read().date, hint="such as 3059-01-31")
    about = "New entries of every log take this date. Left empty, each log goes by its own last day."
    return Form("The table's date", [date], submit, "Set", about)


def house_rules_form(context: AppContext) -> Form:
    def submit(values: Values) -> Act:
        rules = context.session.choose_rules(values["path"])
        news = f"New characters follow {rules.house.name if rules.house else 'the built-in rules'}."
        if rules.warnings:
            return partial(context.show, Question("House rules", "\n\n! ".join([news, *rules.warnings])))
        return partial(context.tell, news)

    about = "For new characters; stored ones keep their own. Leave it empty for the built-in rules."
    field = fields.path_field("path", "File", context.session.settings.get("house_rules"), hint="none")
    return Form("House rules", [field], submit, about=about)


def _style_picker(context: AppContext) -> Menu:
    settings = context.session.settings
    names = {"": "None"} | {key: style().name for key, style in STYLES.items()}
    picks = [
        pick(name, partial(settings.set, "style", key), "in use" if key == settings.get("style") else "")
        for key, name in names.items()
    ]
    return Menu("Fan rule set", picks)
