"""The errors that users see. Each names its cause and, where there is one, the mend."""


class MusterError(Exception):
    """A game rule is broken, or a request cannot be met."""

    exit_status = 1

    def __init__(self, cause: str, mend: str = "") -> None:
        super().__init__(f"{cause} {mend}".strip())
        self.cause = cause
        self.mend = mend


class InputError(MusterError):
    """Wrong usage, or a file that cannot be read or written."""

    exit_status = 2
