"""A log entry in words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import assert_never

from muster.character.engine.possessions import CannotTrade, next_to_go
from muster.character.engine.set_figures import held_as
from muster.character.model import log
from muster.character.model.character import Character
from muster.rules.prose.terms import describe_posting
from muster.text import capitalised, counted, listed


def summarise(entry: log.LogEntry, character: Character) -> str:
    """Describe a log entry in a line. `character` is as the entry finds them."""
    text = _what_happened(entry, character)
    return f"{text} ({entry.note})" if entry.note else text


def _what_happened(entry: log.LogEntry, character: Character) -> str:
    match entry:
        case log.Award():
            return _award(entry)
        case log.MonthsPass():
            return f"{counted(entry.months, 'month')} passed"
        case log.Study():
            return f"Placed {entry.skill_points} SP in {entry.skill}"
        case log.Improve():
            return f"Improved {entry.skill}"
        case log.RaiseEdge():
            return "Raised Edge"
        case log.RaiseAttribute():
            return f"Raised {entry.attribute.upper()} for {entry.adventure_points} AP"
        case log.SetFigures():
            return capitalised(listed(_settings(entry, character), "and") or "set nothing")
        case log.Cbills():
            return f"{'Spent' if entry.amount < 0 else 'Gained'} {abs(entry.amount):,} C-bills"
        case log.Buy():
            return f"Was given {entry.item}" if entry.price == 0 else f"Bought {entry.item}"
        case log.Sell():
            return _sale(entry.item, character)
        case log.Promote():
            return _change_of_rank(entry.rank, character)
        case log.Transfer():
            unit = ", ".join(filter(None, [entry.regiment, describe_posting(entry.battalion, entry.company)]))
            return f"Posted to the {unit}" if entry.regiment else "Left the regiment"
        case log.ChangeMech():
            change = f"Changed to the {entry.design}" if character.mech else f"Was issued the {entry.design}"
            return f"{change}, rolling {entry.roll} on {entry.table or 'the table'}" if entry.roll else change
        case log.LoseMech():
            return f"Lost the {character.mech or 'machine'}"
        case log.AttendKensaiKami():
            return f"Attended the {character.rules.kensai_kami.name}"
        case log.ScenarioPlayed():
            named = f"{'Took part' if entry.on_foot else 'Fought'} in “{entry.title}”"
            return ", ".join([named if entry.title else "Fought a scenario", *entry.tallies])
        case log.Injury():
            return "Injured"
        case log.Wounded():
            return _wounds(entry)
        case log.Recovery():
            return "Recovered"
        case log.ChangeStatus():
            return "Returned to duty" if entry.status == "active" else entry.status.title()
        case log.YearsOfService():
            years, months = divmod(entry.months, 12)
            return f"Served {listed(_counted({'year': years, 'month': months}), 'and')}"
        case log.ModernPromotion():
            return "Rose a rating in Modern BattleTech"
        case log.ArminasPoint():
            return f"Bought {entry.skill.title()} with kills, by Arminas's rules"
        case _:
            assert_never(entry)


def _counted(tallies: dict[str, int]) -> list[str]:
    return [counted(number, noun) for noun, number in tallies.items() if number]


def _award(entry: log.Award) -> str:
    points = []
    if entry.skill_points:
        points.append(f"{entry.skill_points} SP in {entry.skill or 'no skill'}")
    if entry.adventure_points:
        points.append(f"{entry.adventure_points} AP")
    return f"Awarded {listed(points, 'and') or 'nothing'}"


def _settings(entry: log.SetFigures, character: Character) -> Iterator[str]:
    def setting(label: str, old: object, new: object) -> str:
        return f"set {label} to {new}" if str(old) == str(new) else f"set {label} from {old} to {new}"

    for name, value in entry.attributes.items():
        yield setting(name.upper(), character.attributes[name], value)
    for skill, level in entry.skills.items():
        yield setting(skill, character.level(skill), level)
    for text in entry.dropped_advantages:
        yield f"lost the advantage {text}"
    for text in entry.advantages:
        old = held_as(character, text)
        yield setting("an advantage", old, text) if old else f"was given the advantage {text}"
    if entry.edge is not None:
        yield setting("Edge", character.edge, entry.edge)
    if entry.mech is not None:
        yield setting("the machine", character.mech or "none", entry.mech or "none")


def _sale(item: str, character: Character) -> str:
    """What was issued or given brings nothing back."""
    with suppress(CannotTrade):
        going = next_to_go(character, item)
        if not going.was_paid_for:
            return f"Gave up {item}"
    return f"Sold {item}"


def _change_of_rank(rank: str, character: Character) -> str:
    ladder, before = character.faction.ranks.rising, character.rank
    if not rank:
        return "Gave up all rank"
    if rank == before:
        return f"Confirmed as {rank}"
    if rank not in ladder:
        return f"Appointed {rank}"
    if before in ladder and ladder.index(rank) < ladder.index(before):
        return f"Demoted to {rank}"
    return f"Promoted to {rank}"


def _wounds(entry: log.Wounded) -> str:
    boxes = {"lethal": entry.lethal, "bruise": entry.bruise}
    taken = listed((f"{count} {kind}" for kind, count in boxes.items() if count > 0), "and")
    healed = listed((f"{-count} {kind}" for kind, count in boxes.items() if count < 0), "and")
    if taken and healed:
        return f"Took {taken} damage, and healed {healed}"
    return f"Healed {healed} damage" if healed else f"Took {taken or 'no'} damage"
