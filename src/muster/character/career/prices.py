"""What advancement costs where the character serves."""

from typing import NamedTuple

from muster.character.model.character import Character
from muster.rules.terms import ImproveCost, ImproveDiscount


class Price(NamedTuple):
    skill_points: int
    adventure_points: int


def improvement_price(character: Character, skill: str, level: int) -> Price:
    """What it takes to reach `level` from the one below."""
    skill_points = [term.skill_points for _, term in character.having(ImproveCost)]
    discount = sum(term.points for _, term in character.having(ImproveDiscount) if skill in term.skills)
    return Price(min(skill_points, default=character.rules.advancement.skill_points), max(0, level - discount))


def price_of_levels(character: Character, levels: dict[str, int]) -> Price:
    prices = [
        improvement_price(character, skill, level)
        for skill, reached in levels.items()
        for level in range(character.level(skill) + 1, reached + 1)
    ]
    return Price(sum(price.skill_points for price in prices), sum(price.adventure_points for price in prices))


def edge_price(character: Character) -> int:
    return character.rules.advancement.edge_cost * (character.edge + 1)
