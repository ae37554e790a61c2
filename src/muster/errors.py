"""The errors that users see. Each names its cause and, where there is one, a hint at what to do."""

import re


class MusterError(Exception):
    """A game rule is broken, or a request cannot be met."""

    exit_status = 1

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}".strip())
        self.cause = cause
        self.hint = hint


class InputError(MusterError):
    """Wrong usage, or a file that cannot be read or written."""

    exit_status = 2


KeyPath = tuple[str | int, ...]


def describe_place(place: KeyPath) -> str:
    """Write a place in a file as a TOML key, with the entries of a list counted from 1."""
    parts = [
        f"[{part + 1}]" if isinstance(part, int) else "." + (part if re.fullmatch(r"[\w-]+", part) else repr(part[:60]))
        for part in place
    ]
    return "".join(parts).lstrip(".")


class FieldError(InputError):
    """One key of a file, a form or a request has a wrong value."""

    def __init__(self, place: KeyPath, cause: str, hint: str = "") -> None:
        super().__init__(f"At {describe_place(place)}: {cause}" if place else cause, hint)
        self.place, self.reason = place, cause

    def under(self, *place: str | int) -> "FieldError":
        """The same error, as seen from an outer table."""
        return FieldError((*place, *self.place), self.reason, self.hint)

    def within(self, origin: str) -> InputError:
        """The same error, naming the file that it is in."""
        where = f"{origin}, at {describe_place(self.place)}" if self.place else origin
        return InputError(f"{where}: {self.reason}", self.hint)


class ConfirmationNeeded(InputError):
    """A use case will not go on unasked. Put `question` to the user, and on a yes try again with `option` set.

    Unless it `stops_a_script`, a script is only warned, and goes on.
    """

    def __init__(self, cause: str, question: str, option: str, *, stops_a_script: bool = True) -> None:
        super().__init__(cause, f"Nothing was changed. Add --{option} to go ahead.")
        self.question, self.option, self.stops_a_script = question, option, stops_a_script
