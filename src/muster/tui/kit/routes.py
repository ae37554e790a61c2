"""Requests for another screen. Screens post them, and only the app knows what answers them."""

from dataclasses import dataclass

from textual.message import Message

from muster.session.editing import Editor


class Route(Message):
    pass


class NewCharacter(Route):
    pass


@dataclass
class EditCharacter(Route):
    key: str


@dataclass
class ResumeDraft(Route):
    editor: Editor


@dataclass
class OpenCharacter(Route):
    key: str


@dataclass
class OpenForce(Route):
    key: str


@dataclass
class RecordResults(Route):
    """After a battle, for the force with this key."""

    key: str
    note: str = ""


@dataclass
class OpenScenario(Route):
    key: str


@dataclass
class OpenRules(Route):
    search: str = ""
