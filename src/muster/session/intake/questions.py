"""What an import may have to ask, and the answers so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from muster.errors import MusterError

Policy = Literal["copy", "replace", "skip", "merge"]
"""What becomes of something that the roster already has."""
POLICIES: tuple[Policy, ...] = get_args(Policy)


class Topic(NamedTuple):
    """What a question is about. Its answer holds only while the stored record is at this revision."""

    noun: str
    number: int
    """Counting the import's own characters, forces or scenarios."""
    revision: int
    detail: str = ""


class Unanswered(MusterError):
    """Put this to the user, give the answer to `Answers.add`, and try again. A script is refused."""

    def __init__(
        self, topic: Topic, title: str, text: str, choices: Mapping[str, str], hint: str, *, is_general: bool = False
    ) -> None:
        """`choices` has what each word would do. The answer to a general question may hold for the rest."""
        super().__init__(" ".join(text.split()), f"Nothing was imported. {hint}")
        self.topic, self.title, self.text, self.choices, self.is_general = topic, title, text, choices, is_general


@dataclass
class Answers:
    ordered: Policy | None = None
    """By --on-conflict."""
    for_the_rest: Policy | None = None
    """The answer to one question, which the user let hold for others."""
    agrees_to_battles: bool = False
    """To record what a battle's record says, without being shown it first."""
    given: dict[Topic, str] = field(default_factory=dict)

    @property
    def policy(self) -> Policy | None:
        return self.ordered or self.for_the_rest

    def add(self, question: Unanswered, choice: str, *, for_the_rest: bool = False) -> None:
        self.given[question.topic] = choice
        if for_the_rest:
            self.for_the_rest = next(policy for policy in POLICIES if policy == choice)

    def to(self, question: Unanswered) -> str:
        """The answer to this very question. Raises it if there is none."""
        if self.given.get(question.topic) not in question.choices:
            raise question
        return self.given[question.topic]
