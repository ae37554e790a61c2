"""The forms that make a force, rolled or of stored characters."""

from collections.abc import Sequence
from functools import partial

from muster.dice import Dice
from muster.errors import InputError
from muster.forces.generation import ForceRequest
from muster.forces.order import OrderOfBattle
from muster.roster.listing import entries
from muster.session import forces
from muster.tui.forms import rolling
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act, Answers, Question
from muster.tui.shell.fields import Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext
from muster.tui.shell.routes import OpenForce

_MOST_OFFERED = 40


def force_form(context: AppContext) -> SlowForm:
    rules = context.session.rules

    def work(values: Values, report: Report) -> Act:
        dice = Dice(values.pop("seed"))
        order = forces.add_rolled(context.session, ForceRequest(**rolling.given(values)), dice, report)
        return partial(_open, context, order)

    size, regiment, *rest = rolling.force_fields(rules)
    form = [size, regiment, rolling.faction_field(rules), *rest, rolling.seed_field()]
    return SlowForm("Roll a force", form, work, "Roll", rolling.ABOUT)


def party_form(context: AppContext, keys: Sequence[str] = ()) -> SlowForm:
    """Of these characters, or with none of the players'."""
    session = context.session
    roster = entries(session.roster.read())
    players = [entry for entry in roster if entry.kind == "pc" and entry.status == "active"]
    offered = [entry for entry in roster if entry.id in keys] if keys else players
    if not offered:
        raise InputError("There are no players' characters yet.", "Make some, or mark NPCs in the roster and press f.")
    ticked = offered if len(offered) <= _MOST_OFFERED else []

    def work(values: Values, report: Report) -> Act:
        chosen = [entry.id for entry in offered if values.get(f"pilot {entry.id}", True)]
        order = forces.make_party(session, values["name"], chosen, context.dice if values["fill"] else None)
        return partial(_open, context, order)

    form = [
        fields.line("name", "Name", "The party", required=True),
        fields.switch("fill", "Empty seats", caption="Roll NPCs for the rest of the lance"),
    ]
    for number, entry in enumerate(ticked):
        caption = f"{entry.name}  {entry.skills}  {entry.mech}" if entry.mech else entry.name
        form.append(fields.switch(f"pilot {entry.id}", "" if number else "Members", True, caption=caption))
    about = f"{len(offered):,} to be seated in lances. Their experience and weight are the force's."
    return SlowForm("Form a force", form, work, "Form it", about)


def _open(context: AppContext, order: OrderOfBattle) -> None:
    context.go(OpenForce(order.force.id))
    if order.remarks:
        context.tell(" ".join(order.remarks))


def ask_to_disband(context: AppContext, order: OrderOfBattle, then: Act | None = None) -> None:
    def disband() -> None:
        forces.disband(context.session, order)
        if then:
            then()

    text = "It goes to the bin with its NPCs, and can be restored. Players' characters stay in the roster."
    answers: Answers = {"Disband": disband, "Keep it": None}
    context.show(Question(f"Disband {order.force.name}?", text, answers))
