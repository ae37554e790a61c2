"""What the tables of a character file have in common."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from muster.rules.book import Rules
from muster.rules.normalize import normalize, validate
from muster.rules.schema.base import Attribute, Line, Money, Name, Ref, RegimentName, SkillName
from muster.text import listed

LONGEST_LIST = 500

Id = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$", max_length=64)]
Die = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[tuple[Die, ...], Field(max_length=3)]
Number = Annotated[int, Field(ge=1, le=99)]
Cost = Annotated[Money, Field(ge=0)]


def new_id() -> str:
    return os.urandom(6).hex()


class Record(BaseModel):
    # Unknown keys in the roster are written back untouched. In users' files `normalize` refuses them first.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some keys changed. Unlike `model_copy` it validates them, and raises `FieldError`."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no key {listed(unknown)}.")
        return validate(type(self), {key: value for key, value in self if key in self.model_fields_set} | changes)

    def without_unknown_keys(self) -> Self:
        """Drop the keys that only the roster tolerates, for a file that leaves it."""
        return self.model_validate(self.model_dump(), extra="ignore")


class Request(Record):
    """What a user asks of a use case. A command and a form fill the same model, each option or field by its key."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def read(cls, values: Mapping[str, object], rules: Rules) -> Self:
        """Validate what was given, with names spelt as the rules spell them. None or "" keeps the default."""
        given = {key: value for key, value in values.items() if value != ""}
        return validate(cls, normalize(cls, given, rules.source.canonical_name))


class Posting(Record):
    """Where a character serves, with the switches that some regiments' terms need."""

    regiment: RegimentName | None = None
    battalion: Number | None = None
    company: Number | None = None
    mentored: bool = False
    drill: Annotated[tuple[SkillName, ...], Field(max_length=4)] = ()

    def changes_from(self, before: "Posting") -> dict[str, Any]:
        return {key: getattr(self, key) for key in Posting.model_fields if getattr(self, key) != getattr(before, key)}


class Figures(Record):
    """Figures that are given outright, each as it is to stand. The engine knows their ranges."""

    attributes: dict[Attribute, int] = {}
    skills: Annotated[dict[SkillName, int], Field(max_length=LONGEST_LIST)] = {}
    advantages: Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST)] = ()
    """As sheets print them."""
    edge: int | None = None
    mech: Annotated[Line, Ref("machines")] | None = None
    """Empty for no machine."""


class TypedWeapon(Record):
    name: Name
    skill: SkillName | None = None
    damage: Line = ""
    short: Line = ""
    medium: Line = ""
    long: Line = ""
    shots: Line = ""
