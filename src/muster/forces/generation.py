"""Rolls a force by the Field Manual's Unit Generation, and rolls one of its pilots again."""

from collections.abc import Callable
from dataclasses import dataclass

from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import LANCES, Force, Lance, OrderOfBattle, Place, Seat
from muster.forces.npc import Recruiter, id_from, roll_targets
from muster.forces.request import MECHWARRIOR, NpcRequest
from muster.rules.book import Rules
from muster.rules.describe import ordinal
from muster.rules.schema import RATINGS, WEIGHT_CLASSES, Experience, Rating, WeightClass
from muster.rules.terms import CommanderNote, OtherColumn

Progress = Callable[[int, int], None]
"""Told how many are done, of how many."""


def unwatched(done: int, total: int) -> None:
    """For callers that show no progress."""


@dataclass(frozen=True)
class ForceRequest:
    """What is left out is rolled."""

    lances: int = 1
    name: str = ""
    regiment: str | None = None
    rating: Rating | None = None
    experience: Experience | None = None
    weight_class: WeightClass | None = None


def roll_lance_weights(count: int, rules: Rules, dice: Dice) -> list[WeightClass]:
    """Whole companies on the company table, each with its heaviest lance first; the rest on the lance table."""
    companies, extra = divmod(count, LANCES["company"])
    weights = [weight for _ in range(companies) for weight in dice.on_table(rules.tables.company_weight.results)[::-1]]
    return weights + [dice.on_table(rules.tables.lance_weight.results, 2) for _ in range(extra)]


def roll_force(request: ForceRequest, recruiter: Recruiter, progress: Progress = unwatched) -> OrderOfBattle:
    rules, dice = recruiter.rules, recruiter.dice
    if request.regiment and not rules.allows("regiment", request.regiment):
        raise MusterError(f"The house rules ban the {request.regiment}.", "Choose another regiment.")
    rating = request.rating or (rules.regiments[request.regiment].rating if request.regiment else dice.pick(RATINGS))
    experience = request.experience or dice.on_table(rules.tables.experience.results, 2)
    count = request.lances
    weights = [request.weight_class] * count if request.weight_class else roll_lance_weights(count, rules, dice)

    lances = []
    targets: dict[Place, tuple[int, int]] = {}
    for index, weight in enumerate(weights):
        machines = dice.on_table(rules.tables.lance_composition.results[weight])
        rolled = [(each, roll_targets(experience, request.regiment, rules, dice)) for each in machines]
        # The most skilled pilot commands, and of equals the one in the heaviest 'Mech.
        rolled.sort(key=lambda pair: (sum(pair[1]), -WEIGHT_CLASSES.index(pair[0])))
        targets |= {Place(index, seat): skills for seat, (_, skills) in enumerate(rolled)}
        lances.append(
            Lance(
                name=f"{ordinal(index + 1)} Lance",
                company=index // 3 % 3 + 1 if count >= LANCES["company"] else None,
                battalion=index // 9 + 1 if count >= LANCES["battalion"] else None,
                weight_class=weight,
                seats=tuple(Seat(weight_class=each) for each, _ in rolled),
            )
        )
    force = Force(
        name=request.name or "Unnamed",
        seed=dice.seed,
        regiment=request.regiment,
        experience=experience,
        equipment_rating=rating,
        lances=tuple(lances),
        house_rules=rules.house,
    )

    pilots: dict[Place, Character] = {}
    for place, skills in targets.items():
        pilots[place] = recruiter.recruit(_request_for(force, place, rules, upgrades=place.seat == 0), skills)
        progress(len(pilots), len(targets))
    force = force.seating({place: force.seat(place).but(pilot=pilot.build.id) for place, pilot in pilots.items()})
    unit = force.size.title() if LANCES[force.size] == count else "Detachment"
    force = force.but(name=request.name or f"{pilots[Place(0, 0)].build.name.split()[-1]}'s {unit}")
    force = force.but(id=id_from(force.tables()))
    return OrderOfBattle(force, {pilot.build.id: pilot for pilot in pilots.values()}, rules)


def roll_replacement(order: OrderOfBattle, place: Place, dice: Dice) -> Character:
    """A new pilot for one seat, with its rank and weight class."""
    taken = [text for pilot in order.everyone() for text in (pilot.build.name, pilot.build.callsign)]
    comrades = [pilot for pilot in order.in_lance(order.force.lances[place.lance]) if pilot is not order.at(place)]
    upgrades = not any(pilot.build.mech.column for pilot in comrades)
    return Recruiter(order.rules, dice, taken).recruit(_request_for(order.force, place, order.rules, upgrades=upgrades))


def _request_for(force: Force, place: Place, rules: Rules, *, upgrades: bool) -> NpcRequest:
    regiment = rules.regiments.get(force.regiment or "")
    terms = regiment.terms if regiment else ()
    lance, command = force.lances[place.lance], force.command_at(place)
    columns = [term.column for term in terms if isinstance(term, OtherColumn) and term.column < force.equipment_rating]
    # A smaller force does not know which of the regiment's battalions it belongs to.
    is_whole = force.size == "regiment"
    return NpcRequest(
        regiment=force.regiment if regiment else None,
        no_regiment=regiment is None,
        rating=None if regiment and regiment.rating == force.equipment_rating else force.equipment_rating,
        column=columns[0] if columns and upgrades else None,
        battalion=lance.battalion if is_whole else None,
        company=lance.company if is_whole else None,
        mos=MECHWARRIOR,
        experience=force.experience,
        weight_class=force.seat(place).weight_class,
        rank=rules.ranks.commands[command] if command else "",
        note=" ".join(term.text for term in terms if isinstance(term, CommanderNote) and command),
    )
