"""What the tables of a character file have in common."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from muster.rules.schema import Line, RegimentName, SkillName

Die = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[tuple[Die, ...], Field(max_length=3)]
Number = Annotated[int, Field(ge=1, le=99)]


class Record(BaseModel):
    # Unknown keys in the roster are written back untouched. In users' files `tidy` refuses them first.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def without_unknown_keys(self) -> Self:
        """For a file that leaves the roster, which no reader would accept with them."""
        return self.model_validate(self.model_dump(), extra="ignore") if _has_unknown_keys(self) else self


def _has_unknown_keys(value: object) -> bool:
    if isinstance(value, Record):
        return bool(value.model_extra) or any(map(_has_unknown_keys, value.__dict__.values()))
    return type(value) is tuple and any(map(_has_unknown_keys, value))


class Posting(Record):
    """Where a character serves, with the switches that some regiments' terms need."""

    regiment: RegimentName | None = None
    battalion: Number | None = None
    company: Number | None = None
    mentored: bool = False
    drill: Annotated[tuple[SkillName, ...], Field(max_length=4)] = ()


class TypedWeapon(Record):
    name: Annotated[Line, Field(min_length=1)]
    damage: Line = ""
    short: Line = ""
    medium: Line = ""
    long: Line = ""
    shots: Line = ""
