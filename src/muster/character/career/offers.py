"""What a character could buy with the points earned, and what stands in the way."""

from typing import NamedTuple

from muster.character.career.entries import EntryRefused, with_entry
from muster.character.career.prices import edge_price, improvement_price
from muster.character.figures import skills_on_record
from muster.character.model import log
from muster.character.model.character import Character


class Advance(NamedTuple):
    label: str
    price: str
    about: str
    entry: log.LogEntry
    reason: str
    """Why it cannot be had yet; empty if it can."""


def advances(character: Character) -> list[Advance]:
    """The next level of each skill on record, the next point of Edge, and the Kensai Kami."""

    def offer(label: str, price: str, about: str, entry: log.LogEntry) -> Advance:
        return Advance(label, price, about, entry, refusal(character, entry))

    found = []
    for skill in skills_on_record(character):
        level, held = character.level(skill) + 1, character.skill_points.get(skill, 0)
        skill_points, adventure_points = improvement_price(character, skill, level)
        price = f"{held}/{skill_points} SP, {adventure_points} AP"
        about = f"Level {level} takes {skill_points} Skill Points in it, and {adventure_points} AP."
        found.append(offer(f"{skill} {level}", price, about, log.Improve(kind="improve", skill=skill)))
    edge = log.RaiseEdge(kind="edge")
    found.append(offer(f"Edge {character.edge + 1}", f"{edge_price(character)} AP", "One more reroll.", edge))
    kensai = character.rules.kensai_kami
    if character.faction.dcms and not (character.kensai_kami or kensai.disabled):
        found.append(offer(f"Attend the {kensai.name}", "", kensai.about, log.AttendKensaiKami(kind="kensai-kami")))
    return found


def refusal(character: Character, entry: log.LogEntry) -> str:
    try:
        with_entry(character, entry)
    except EntryRefused as refused:
        return refused.reason
    return ""
