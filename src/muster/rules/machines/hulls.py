"""Vehicles and aerospace fighters: a few armoured faces, each with what is mounted on it."""

from functools import cached_property
from math import ceil
from types import MappingProxyType
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from muster.rules.machines.base import BaseMachine, sinks_figure, sinks_phrase
from muster.rules.machines.design_files import Row, items_in, numbers_in
from muster.rules.machines.weapons import Loadout
from muster.rules.schema.base import Count, Line, MachineKind, Name
from muster.text import listed

VehicleFace = Literal["front", "left", "right", "rear", "turret", "rotor"]
FighterFace = Literal["nose", "left_wing", "right_wing", "aft"]
Items = Annotated[tuple[Name, ...], Field(max_length=60)]
_SIDES: tuple[VehicleFace, ...] = ("front", "left", "right", "rear")
_TONS_A_CREWMAN = 15


class Hull(BaseMachine):
    needed = frozenset({"chassis", "tons", "move", "armour"})

    chassis: Name
    model: Line = ""
    tons: Annotated[int, Field(ge=1, le=100)]
    move: Annotated[tuple[Count, ...], Field(min_length=2, max_length=2)]
    armour: dict[Any, int]
    carried: dict[Any, Items] = {}
    battle_value: Count | None = None
    clan: bool = False
    omni: bool = False

    @classmethod
    def hull_from(cls, row: Row, pace: str, faces: tuple[str, ...], places: tuple[str, ...]) -> dict[str, Any]:
        return super().tables_from(row) | {
            "tons": int(row["tons"]),
            "move": (int(row[pace]), ceil(int(row[pace]) * 1.5)),
            "armour": dict(zip(faces, numbers_in(row["armour"]), strict=False)),
            "carried": {place: items_in(row[place]) for place in places if row[place]},
            "omni": "omni" in row["traits"].split(),
        }

    @model_validator(mode="before")
    @classmethod
    def _with_weight_class(cls, tables: Any) -> Any:
        tons = tables.get("tons") if isinstance(tables, dict) else None
        return tables | {"weight_class": cls.class_by_tons(tons)} if isinstance(tons, int) else tables

    def check_faces(self, needed: tuple[str, ...]) -> None:
        if missing := [face for face in needed if face not in self.armour]:
            raise ValueError(f"Its armour needs a figure for {listed(missing, 'and')}")

    @cached_property
    def loadout(self) -> Loadout:
        items = ((place, item) for place, items in self.carried.items() for item in items)
        return Loadout.of(items, "Clan" if self.clan else "IS")

    @property
    def total_armour(self) -> int:
        return sum(self.armour.values())

    @property
    def chief_figures(self) -> dict[str, str]:
        figures = {"Tons": self.tons, **self.paces, "Armour": self.total_armour}
        return {label: str(figure) for label, figure in figures.items()}


class Vehicle(Hull):
    kind: MachineKind = Field(default="vehicle", exclude=True)
    noun = "vehicle"
    heading = "Vehicle"
    file = "vehicles.csv"
    pace_names = ("Cruise", "Flank")

    motion: Literal["Tracked", "Wheeled", "Hover", "VTOL"] = "Tracked"
    armour: dict[VehicleFace, Annotated[int, Field(ge=0, le=120)]]
    carried: dict[Literal[VehicleFace, "body"], Items] = {}
    burns_fuel: bool = False

    @classmethod
    def tables_from(cls, row: Row) -> dict[str, Any]:
        faces = (*_SIDES, "rotor" if row["motion"] == "VTOL" else "turret")
        tables = cls.hull_from(row, "cruise", faces, ("turret", *_SIDES, "rotor", "body"))
        return tables | {"motion": row["motion"], "burns_fuel": "ICE" in row["traits"].split()}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        self.check_faces((*_SIDES, "rotor") if self.is_vtol else _SIDES)
        if ("turret" if self.is_vtol else "rotor") in self.armour:
            raise ValueError("Only a VTOL has a rotor, and it has no turret")
        return self

    @property
    def structure(self) -> dict[str, int]:
        return dict.fromkeys(self.armour, ceil(self.tons / 10))

    @property
    def crew_size(self) -> int:
        return ceil(self.tons / _TONS_A_CREWMAN)

    @property
    def motion_text(self) -> str:
        """How it moves, as a word within a sentence."""
        return self.motion if self.is_vtol else self.motion.lower()

    @property
    def summary(self) -> str:
        return f"{self.weight}, {self.motion_text}, move {self.speed}, armour {self.total_armour}"


class Fighter(Hull):
    kind: MachineKind = Field(default="fighter", exclude=True)
    noun = "fighter"
    heading = "Aerospace fighter"
    file = "fighters.csv"
    pace_names = ("Thrust", "Max")
    heaviest = MappingProxyType({"Light": 45, "Medium": 70, "Heavy": 100})

    motion: Literal["Aerodyne"] = Field(default="Aerodyne", exclude=True)
    armour: dict[FighterFace, Annotated[int, Field(ge=0, le=150)]]
    carried: dict[Literal[FighterFace, "fuselage"], Items] = {}
    integrity: Annotated[int, Field(ge=1, le=15)]
    fuel: Count = 400
    heat_sinks: Annotated[int, Field(ge=0, le=50)] = 10
    double_heat_sinks: bool = False

    @classmethod
    def tables_from(cls, row: Row) -> dict[str, Any]:
        faces = get_args(FighterFace)
        tables = cls.hull_from(row, "thrust", faces, (*faces, "fuselage"))
        tables |= {column: int(row[column]) for column in ("integrity", "fuel", "heat_sinks")}
        return tables | {"double_heat_sinks": "double" in row["traits"].split()}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        self.check_faces(get_args(FighterFace))
        return self

    @property
    def thresholds(self) -> dict[str, int]:
        """A hit of more than this may be critical."""
        return {face: ceil(points / 10) for face, points in self.armour.items()}

    @property
    def chief_figures(self) -> dict[str, str]:
        sinks = sinks_figure(self.heat_sinks, self.double_heat_sinks)
        return super().chief_figures | {"SI": str(self.integrity), "Sinks": sinks}

    @property
    def summary(self) -> str:
        sinks = sinks_phrase(self.heat_sinks, self.double_heat_sinks)
        return f"{self.weight}, thrust {self.speed}, armour {self.total_armour}, {sinks}"
