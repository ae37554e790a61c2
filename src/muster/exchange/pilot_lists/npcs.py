"""Makes a whole NPC of each listed pilot."""

import datetime
from dataclasses import replace

from muster.character.career import possible_wounds
from muster.character.engine.evaluate import evaluate
from muster.character.engine.figures import pilot_skills, wounds_for
from muster.character.engine.set_figures import one_by_one, would_change
from muster.character.model import log
from muster.character.model.character import Character
from muster.character.tuning import level_for_target
from muster.dice import Dice
from muster.errors import InputError, MusterError
from muster.exchange.pilot_lists.pilots import Design, ListedPilot, PilotList, mention_few, quoted
from muster.exchange.pilot_lists.ranks import settle_ranks
from muster.forces.npc import Recruiter, id_from
from muster.forces.requests import NpcRequest
from muster.rules.book import Rules
from muster.rules.machines.names import HOW_TO_ADD

_MOST_REASONS = 5


def enrol(listing: PilotList, rules: Rules, today: datetime.date | None) -> list[tuple[ListedPilot, Character]]:
    """Make an NPC of each pilot. The same pilots give the same people, however the file was saved."""
    settle_ranks(listing, rules)
    fingerprint = _fingerprint(listing)
    news = [_results_in_list(pilot) for pilot in listing.pilots]
    occasion = id_from([listing.damage, [pilot.export_mark for pilot in listing.pilots[:1]]])
    battle = id_from([fingerprint, news, occasion])
    recruiter = Recruiter(rules, Dice(int(fingerprint, 16)), [pilot.name for pilot in listing.pilots])
    enrolled = []
    for number, pilot in enumerate(listing.pilots):
        pilot.list_id, pilot.news_id = battle, id_from([battle, number])
        pilot.own_news_id = id_from([fingerprint, news[number], occasion])
        try:
            enrolled.append((pilot, _npc(pilot, id_from([fingerprint, number]), recruiter, today, listing)))
        except MusterError as error:
            listing.skip(pilot.where, pilot.name, error.cause.rstrip("."))
    if not enrolled:
        reasons = " ".join(listing.remarks[:_MOST_REASONS])
        raise InputError(
            f"{listing.origin} holds no pilot that Muster can read.", reasons or "Check that it was saved."
        )
    _name_unknown_designs(listing, rules)
    return enrolled


def _results_in_list(pilot: ListedPilot) -> tuple[object, ...]:
    casualties = (pilot.hits, pilot.wounds, pilot.status)
    return (*casualties, pilot.kills, pilot.lost_mech) if pilot.fought else casualties


def _fingerprint(listing: PilotList) -> str:
    """Tells one list of pilots from another, whatever has befallen them. Only its title tells the nameless apart."""
    return id_from(
        [
            (each.rank, each.name, each.external.id, each.gunnery, each.piloting, _named(each.design), each.named_force)
            for each in listing.pilots
        ]
        + [listing.title for each in listing.pilots if not (each.name or each.external.id)]
    )


def _named(design: Design | None) -> tuple[str, str, str] | None:
    return design and (design.name, design.chassis, design.model)


def _npc(
    pilot: ListedPilot, key: str, recruiter: Recruiter, today: datetime.date | None, listing: PilotList
) -> Character:
    rules, faction = recruiter.rules, recruiter.rules.faction(pilot.faction)
    rank = faction.rank_names.find(pilot.rank) if pilot.rank else None
    notes = [pilot.notes]
    if pilot.rank and rank is None:
        listing.remark(pilot.where, f"{quoted(pilot.rank)} is no rank of {faction.label}, and is kept in the notes.")
        notes.append(f"Listed with the rank of {pilot.rank}.")
    request = NpcRequest(
        exact=True,
        name=pilot.name,
        callsign=pilot.callsign,
        gender=pilot.gender,
        rank=rank or "",
        faction=pilot.faction,
        gunnery=pilot.gunnery,
        piloting=pilot.piloting,
        edge=pilot.edge,
        mech=pilot.design.name if pilot.design else None,
        mos=rules.mos_id_for(pilot.design.arm) if pilot.design else None,
        no_regiment=True,
        note="\n".join(filter(None, notes)),
        today=today,
    )
    npc = recruiter.recruit(request)
    if not pilot.name:
        listing.remark(pilot.where, f"The pilot has no name, and if new is called {npc.build.name}.")
    day = today or npc.date
    if pilot.design and pilot.design.chassis:
        npc = evaluate(npc.build.replace(log=tuple(_spelt(entry, pilot.design) for entry in npc.build.log)), rules)
    news = [*_exact_figures(pilot, npc, day), *_news(pilot, npc, day, listing)]
    return evaluate(npc.build.replace(id=key, log=(*npc.build.log, *news), external=pilot.external), rules)


def _exact_figures(pilot: ListedPilot, npc: Character, day: datetime.date) -> list[log.LogEntry]:
    """Set what no training gives: an Edge of 0, or a Gunnery of 0 beside a Piloting of 8."""
    skills = pilot_skills(npc)
    listed_targets = {skills.gunnery_skill: pilot.gunnery, skills.piloting_skill: pilot.piloting}
    figures = log.SetFigures(kind="set", date=day, note="as listed", edge=pilot.edge)
    if any(npc.target(skill) != target for skill, target in listed_targets.items()):
        figures = _with_targets(figures, npc, listed_targets)
    changes = [each for each in one_by_one(figures) if would_change(npc, each)]
    return [each.replace(id=pilot.entry_id(f"set {number}")) for number, each in enumerate(changes)]


def _with_targets(figures: log.SetFigures, npc: Character, targets: dict[str, int]) -> log.SetFigures:
    """Even the worse skill needs a level, so an attribute gives way where the pilot is too gifted for that."""
    worse, attributes = max(targets, key=targets.__getitem__), dict(npc.attributes)
    feeding = getattr(npc.rules.characteristics, npc.characteristic_of(worse))
    for _ in range(targets[worse] + 1 - npc.characteristic(npc.characteristic_of(worse))):
        attributes[max(feeding, key=attributes.__getitem__)] -= 1
    slower = replace(npc, attributes=attributes)
    levels = {skill: level_for_target(slower, skill, target) for skill, target in targets.items()}
    return figures.replace(attributes=attributes, skills=levels)


def _spelt(entry: log.LogEntry, design: Design) -> log.LogEntry:
    if isinstance(entry, log.ChangeMech) and entry.design == design.name:
        return entry.replace(chassis=design.chassis, model=design.model, arm=design.arm, motion=design.motion)
    return entry


def _news(pilot: ListedPilot, npc: Character, day: datetime.date, listing: PilotList) -> list[log.LogEntry]:
    """What has befallen the pilot."""
    entries: list[log.LogEntry] = []
    if pilot.kills or pilot.fought:
        entries.append(log.ScenarioPlayed(kind="scenario", date=day, kills=pilot.kills))
    wounds = pilot.wounds if pilot.wounds.boxes else wounds_for(pilot.hits, npc)
    if wounds.boxes:
        given = log.Wounded(kind="wounds", date=day, lethal=wounds.lethal, bruise=wounds.bruise)
        entries.append(possible_wounds(npc, given))
        if entries[-1] != given:
            listing.remark(pilot.where, f"{wounds.boxes} boxes of wounds are cut down to fit the condition monitor.")
    if pilot.lost_mech:
        entries.append(log.LoseMech(kind="mech-lost", date=day))
    if pilot.status != "active":
        entries.append(log.ChangeStatus(kind="status", date=day, status=pilot.status))
    return [entry.replace(id=pilot.entry_id(entry.kind)) for entry in entries]


def _name_unknown_designs(listing: PilotList, rules: Rules) -> None:
    names = {pilot.design.name: pilot.where for pilot in reversed(listing.pilots) if pilot.design}
    for name, where in reversed(names.items()):
        if name not in rules.machines:
            models = rules.machines.names.models_of(name)
            lack = (
                f"It could be any of the {mention_few(models)}"
                if models
                else f"Muster has no figures for it. {HOW_TO_ADD.rstrip('.')}"
            )
            listing.remark(where, f"The design {quoted(name)} is kept by name. {lack}.")
