"""Rolls a force to a Battle Value: lances are rolled on the usual tables, and kept when they bring it nearer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from muster.character.engine.figures import battle_value
from muster.errors import MusterError
from muster.forces.force import MOST_LANCES
from muster.forces.generation import LanceRoller, RolledLance, RolledSeat, recruit_force
from muster.forces.npc import Recruiter
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ForceRequest
from muster.progress import Progress
from muster.rules.schema.base import EXPERIENCES, Arm, Experience
from muster.text import counted, listed

TOLERANCE = 0.05
# Rolls of one lance before another number of 'Mechs is tried. More would keep the number, with ever odder lances.
_ROLLS = 150
_MORE_ROLLS_A_LANCE = 15
# Recruits can differ from the plan, as when a regiment's school graduates nobody so poor.
_RECRUITINGS = 3


class ForcePlan(NamedTuple):
    roller: LanceRoller
    lances: list[RolledLance]
    battle_value: int

    @property
    def pilots(self) -> int:
        return sum(len(lance.seats) for lance in self.lances)


class Goal(NamedTuple):
    """A share of the other side's Battle Value."""

    other_side: int
    share: float
    tolerance: float = TOLERANCE

    @property
    def value(self) -> float:
        return self.other_side * self.share

    def missed_by(self, value: int) -> float:
        return abs(value - self.value)

    def is_met_by(self, value: int) -> bool:
        """Whether a value is within the tolerance, reckoned from either side, so that 120% never comes out as 114%."""
        return self.missed_by(value) <= self.tolerance * min(self.value, self.other_side)


def unknown_value(machines: Iterable[str]) -> MusterError:
    """The error for a machine with no Battle Value.

    To count such a machine as nothing would make an unfair fight look fair.
    """
    cause = f"The fight cannot be balanced: Muster knows no Battle Value for {listed(machines, 'and')}."
    hint = (
        'Add it, with its battle_value, under [mechs."Its name"], or vehicles, fighters or suits, in a file for '
        "--rules (see House rules in the manual). Or leave that pilot out, or roll the enemy as a force of its own."
    )
    return MusterError(cause, hint)


def roll_balanced(
    request: ForceRequest, goal: Goal, usual: Experience, recruiter: Recruiter, progress: Progress
) -> OrderOfBattle:
    """Roll a force of about a given Battle Value.

    It keeps as near as it can to the request's number of pilots, and unless a level is named to the `usual` one.
    """
    if request.lead and (value := battle_value(request.lead) or 0) > goal.value and not goal.is_met_by(value):
        cause = (
            f"{request.lead.build.name} alone is over the balance, by {value - goal.value:,.0f}: a Battle Value of "
            f"{value:,} against {goal.other_side:,}, which is {value / goal.other_side:.0%} and not {goal.share:.0%}."
        )
        raise MusterError(cause, "Nothing was stored. Raise the balance, or give them a lesser machine.")
    by_nearness = sorted(EXPERIENCES, key=lambda level: abs(EXPERIENCES.index(level) - EXPERIENCES.index(usual)))
    misses: list[ForcePlan] = []
    for experience in [request.experience] if request.experience else by_nearness:
        roller = LanceRoller(request.replace(experience=experience), recruiter.rules, recruiter.dice)
        for _ in range(_RECRUITINGS):
            plan = _plan_any_number(roller, request.pilots or 1, goal)
            if not goal.is_met_by(plan.battle_value):
                misses.append(plan)
                break
            order = recruit_force(roller, plan.lances, recruiter, progress)
            if goal.is_met_by(order.battle_value):
                return _marked_as_balanced(order, goal)
            misses.append(plan._replace(battle_value=order.battle_value))
    nearest = _nearest(misses, goal)
    cause = (
        f"No such force came within {TOLERANCE:.0%} of a Battle Value of {goal.value:,.0f}. The nearest was "
        f"{nearest.battle_value:,}, with {counted(nearest.pilots, f'{nearest.roller.experience} pilot')}."
    )
    raise MusterError(cause, "Ask for another share, faction or arm, or leave out the weight, rating or experience.")


def _marked_as_balanced(order: OrderOfBattle, goal: Goal) -> OrderOfBattle:
    """Note the force's value and numbers, so that filling its seats later does not undo the balance."""
    lances = tuple(lance.replace(strength=len(lance.seats)) for lance in order.force.lances)
    return replace(order, force=order.force.replace(lances=lances, balanced_to=max(1, round(goal.value))))


def seats_worth(value: int, arms: Sequence[Arm], roller: LanceRoller) -> list[RolledSeat]:
    """Roll a seat of each of these arms, to come together as near to a Battle Value as the tables allow."""
    # No tolerance: the rest of the force may have used it up.
    plan = _improved(roller, [roller.lances(1, [arm])[0] for arm in arms], Goal(max(1, value), 1, tolerance=0))
    return [lance.seats[0] for lance in plan.lances]


def _nearest(plans: Sequence[ForcePlan], goal: Goal) -> ForcePlan:
    return min(plans, key=lambda plan: goal.missed_by(plan.battle_value))


def _plan_any_number(roller: LanceRoller, pilots: int, goal: Goal) -> ForcePlan:
    most = MOST_LANCES * min(
        roller.rules.formation(roller.request.faction, arm).lance_size for arm in roller.request.arms
    )
    pilots = min(pilots, most)
    plans: dict[int, ForcePlan] = {}
    while pilots not in plans:
        plan = plans[pilots] = _improved(roller, roller.lances(pilots), goal)
        if goal.is_met_by(plan.battle_value):
            break
        estimate = round(pilots * goal.value / max(1, plan.battle_value))
        if plan.battle_value < goal.value:
            pilots = min(most, max(pilots + 1, estimate))
        else:
            pilots = max(1, min(pilots - 1, estimate))
    return _nearest(list(plans.values()), goal)


def _improved(roller: LanceRoller, lances: Sequence[RolledLance], goal: Goal) -> ForcePlan:
    """Roll one lance after another again, and keep each that brings the total nearer."""
    lances = [_with_designs(lance, roller) for lance in roller.with_leader(lances)]
    values = [_value_of(lance, roller) for lance in lances]
    for _ in range(_ROLLS + _MORE_ROLLS_A_LANCE * len(lances)):
        total = sum(values)
        if goal.is_met_by(total):
            break
        index = roller.dice.between(0, len(lances) - 1)
        rolled = roller.lances(len(lances[index].seats), [lances[index].arm])
        other = _with_designs((rolled if index else roller.with_leader(rolled))[0], roller)
        value = _value_of(other, roller)
        if goal.missed_by(total - values[index] + value) < goal.missed_by(total):
            lances[index], values[index] = other, value
    return ForcePlan(roller, lances, sum(values))


def _with_designs(lance: RolledLance, roller: LanceRoller) -> RolledLance:
    seats = [each._replace(design=each.design or roller.design(lance.arm, each.weight_class)) for each in lance.seats]
    return lance._replace(seats=seats)


def _value_of(lance: RolledLance, roller: LanceRoller) -> int:
    total = 0
    for seat in lance.seats:
        if seat.design:
            machine = (seat.pilot and seat.pilot.machine) or roller.rules.machines[seat.design]
            value = machine.value_with(seat.gunnery, seat.piloting)
            if value is None:
                raise unknown_value([f"the enemy's {seat.design}"])
            total += value
    return total
