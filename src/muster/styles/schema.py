"""The schema of the styles' data."""

from functools import cache

from muster.rules.loading import read_extra
from muster.rules.schema import Model


class ModernRating(Model):
    name: str
    gunnery: int
    piloting: int
    cost: int


class ModernFigures(Model):
    name: str
    bands: tuple[int, ...]
    scenarios_a_step: int
    missions: tuple[str, ...]
    ratings: tuple[ModernRating, ...]


class ArminasFigures(Model):
    name: str
    converted: tuple[int, ...]
    rolled: tuple[int, ...]
    kills_a_point: int
    assists_a_kill: int
    jumps: int
    ranges: tuple[int, ...]


class MiniaturesFigures(Model):
    name: str
    hex_centimetres: int
    scales: dict[str, float]


class DiplomacyFigures(Model):
    name: str
    damage: dict[str, int]
    academy: int
    tech_levels: tuple[int, ...]


class StyleFigures(Model):
    modern: ModernFigures
    arminas: ArminasFigures
    miniatures: MiniaturesFigures
    diplomacy: DiplomacyFigures


@cache
def style_figures() -> StyleFigures:
    return read_extra("styles.toml", StyleFigures)
