"""Taking or declining a place at the Kensai Kami."""

from collections.abc import Iterator
from functools import partial

from muster.character.choices.failures import missed_kensai_kami
from muster.character.choices.option import Choices, Option


class KensaiChoices(Choices):
    STEP = "kensai-kami"
    REPLACES = True

    def all(self) -> Iterator[Option]:
        yield self.decline()
        yield self.attend()

    def decline(self) -> Option:
        make = partial(self.build.put, "training", kensai_kami=False)
        return Option("Do not attend", not self.build.training.kensai_kami, self._always_open(make))

    def attend(self) -> Option:
        make, selected = partial(self.build.put, "training", kensai_kami=True), self.build.training.kensai_kami
        if missed_kensai_kami(self.character) and not selected:
            cause = "The roll offered no place. That stands, unless your gamemaster allows another try."
            return Option("Take the place", False, self._refused(make, cause))
        return Option("Take the place", selected, self._outcome(make))
