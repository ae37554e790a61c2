"""What the tables of a character file have in common."""

import os
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from muster.rules.schema import Line, Money, Name, RegimentName, SkillName
from muster.rules.tidy import mistake_in

Id = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$", max_length=64)]
Die = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[tuple[Die, ...], Field(max_length=3)]
Number = Annotated[int, Field(ge=1, le=99)]
Cost = Annotated[Money, Field(ge=0)]


def new_id() -> str:
    return os.urandom(6).hex()


class Record(BaseModel):
    # Unknown keys in the roster are written back untouched. In users' files `tidy` refuses them first.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some keys changed. Only the new values are checked, so that copying stays cheap.

        A misspelt key or a value of the wrong type is a `TypeError`. A value out of bounds may be a user's, and is an
        `InputError`.
        """
        copy = self.__copy__()
        for key, value in changes.items():
            if key not in self.__dict__:
                raise TypeError(f"{type(self).__name__} has no key {key!r}.")
            try:
                self.__pydantic_validator__.validate_assignment(copy, key, value, strict=True)
            except ValidationError as error:
                if error.errors()[0]["type"].endswith(("_type", "is_instance_of")):
                    raise TypeError(str(error)) from None
                raise mistake_in({key: value}, error).within("The change") from None
        return copy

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
    name: Name
    skill: SkillName | None = None
    damage: Line = ""
    short: Line = ""
    medium: Line = ""
    long: Line = ""
    shots: Line = ""
