"""The forms that make a force, and the fields that they share with the forms for NPCs and scenarios."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from muster.errors import ConfirmationNeeded, InputError
from muster.forces.force import common_arm, unit_for
from muster.forces.generation import formation_for, pilots_in
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ForceRequest
from muster.progress import Progress
from muster.roster.listing import active_players, entries
from muster.rules.book import Rules
from muster.rules.schema.base import ARM_NAMES, ARMS, DEFAULT_FACTION, EXPERIENCES, RATINGS, WEIGHT_CLASSES
from muster.session import forces
from muster.text import capitalised, joined, listed
from muster.tui.kit import fields
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import SlowForm, filling
from muster.tui.kit.page import AppContext, OpenForce
from muster.tui.kit.text import Act

ABOUT = "What you leave open is rolled. ← → change a choice; Enter lists them."


def factions(rules: Rules) -> dict[str, str]:
    """The factions' ids by their names, the Combine first."""
    keys = sorted(rules.factions.offered, key=lambda key: key != DEFAULT_FACTION)
    return {rules.faction(key).name: key for key in keys}


def faction_field(rules: Rules) -> Field:
    return fields.choice("faction", "Faction", factions(rules))


def _faction_in(chosen: Values) -> str:
    """The faction of whoever is rolled."""
    return str(chosen.get("faction") or chosen.get("enemy") or DEFAULT_FACTION)


def seed_field() -> Field:
    return fields.number("seed", "Seed", None, 0, 2**63 - 1, "The same seed gives the same result.", unset="any")


def regiment_field(rules: Rules) -> Field:
    field = fields.named("regiment", "Regiment", rules.regiments.names, unset="any")
    return field.when(lambda chosen: rules.regiments_of(_faction_in(chosen)))


def force_fields(rules: Rules) -> list[Field]:
    """The fields of a `ForceRequest`, but for its faction."""

    def sizes(chosen: Values) -> dict[str, str]:
        request = ForceRequest(faction=_faction_in(chosen), arm=chosen.get("arm") or ())
        faction, formation = rules.faction(request.faction), formation_for(request, rules)
        noun = {"mech": "pilots", "vehicle": "crews", "fighter": "pilots", "suit": "squads"}[common_arm(request.arms)]
        labels: dict[str, str] = {}
        for size in faction.units:
            count = pilots_in(request.replace(size=size), rules)
            labels.setdefault(f"{unit_for(size, faction, formation).title()} ({count} {noun})", size)
        return labels

    lances_in = {size: lances for faction in rules.factions.values() for size, lances in faction.units.items()}
    rating = fields.one_of("rating", "Equipment rating", RATINGS, "The usual", about="A has the best 'Mechs.")
    mixes = (arms for count in range(1, len(ARMS) + 1) for arms in combinations(ARMS, count))
    arms = {
        capitalised(listed((ARM_NAMES[arm] for arm in mix), "and")): () if mix == ("mech",) else mix for mix in mixes
    }
    return [
        fields.depending("size", "Size", sizes, kind_of=lances_in.get),
        regiment_field(rules),
        fields.one_of("experience", "Experience", EXPERIENCES, "Rolled"),
        fields.one_of("weight_class", "Weight class", WEIGHT_CLASSES, "Rolled"),
        rating.when(lambda chosen: rules.faction(_faction_in(chosen)).is_rated),
        fields.choice("arm", "Arms", arms, about="Several arms share the lances in turn."),
        fields.line("name", "Name", hint="made up"),
    ]


_MOST_OFFERED = 40


def force_form(context: AppContext) -> SlowForm:
    rules = context.session.rules

    def work(request: ForceRequest, progress: Progress) -> Act:
        return partial(_open, context, forces.add_force(context.session, request, progress))

    size, regiment, *rest = force_fields(rules)
    form = [size, regiment, faction_field(rules), *rest, seed_field()]
    return SlowForm("Roll a force", form, filling(ForceRequest, rules, work), "Roll", ABOUT)


def party_form(context: AppContext, keys: Sequence[str] = ()) -> SlowForm:
    """The form that makes a force of these characters or, with none, of the players'."""
    session = context.session
    roster = entries(session.roster.read())
    players = active_players(roster)
    offered = [entry for entry in roster if entry.id in keys] if keys else players
    if not offered:
        raise InputError("There are no players' characters yet.", "Make some, or mark NPCs in the roster and press f.")
    ticked = offered if len(offered) <= _MOST_OFFERED else []

    def work(values: Values, progress: Progress) -> Act:
        chosen = [entry.id for entry in offered if values.get(f"pilot {entry.id}", True)]
        if "yes" not in values and (old := forces.parties_to_replace(session.roster.read(), values["name"], chosen)):
            cause = f"{old[0].name} is a force already. It would go to the bin, for a new one of {len(chosen):,}."
            raise ConfirmationNeeded(f"{cause} To keep both, go back and give another name.", "Replace it?", "yes")
        order = forces.make_party(session, values["name"], chosen, context.dice if values["fill"] else None)
        return partial(_open, context, order)

    form = [
        fields.line("name", "Name", "The party", required=True),
        fields.switch("fill", "Empty seats", caption="Roll NPCs for the rest of the lance and squad"),
    ]
    for number, entry in enumerate(ticked):
        caption = joined(entry.distinct_name, entry.mech and entry.skills, entry.mech, by="  ")
        form.append(fields.switch(f"pilot {entry.id}", "" if number else "Members", True, caption=caption))
    who = "Those ticked" if ticked else f"All {len(offered):,}"
    about = f"{who} are seated in lances. Their experience and weight are the force's."
    return SlowForm("Form a force", form, work, "Form it", about)


def _open(context: AppContext, order: OrderOfBattle) -> None:
    context.go(OpenForce(order.force.id))
    if order.remarks:
        context.tell(" ".join(order.remarks))


def ask_to_disband(context: AppContext, order: OrderOfBattle, then: Act | None = None) -> None:
    def disband() -> None:
        forces.disband(context.session, order)
        context.tell(f"{order.force.name} went to the bin. The Bin tab can undo that.")
        if then:
            then()

    text = "It goes to the bin with its NPCs, and can be restored. Players' characters stay in the roster."
    answers: Answers = {"Disband": disband, "Keep it": None}
    context.show(Question(f"Disband {order.force.name}?", text, answers))
