"""The built-in rules, kept ready-made beside Python's own compiled code.

Reading and checking `data/` is a sixth of the time that a sheet takes. Like bytecode, the copy is made again whenever
its sources change, and Muster does without it where it cannot be written.
"""

import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

import pydantic

from muster.errors import InputError
from muster.files import write_atomically

_CODE = Path(__file__).parent
FILE = _CODE / "__pycache__" / "built-in-rules.pickle"


def stamp_of(folder: Path) -> bytes:
    """Changes when the data does, or the code that reads it."""
    sources = sorted([*folder.rglob("*.*"), *_CODE.glob("*.py")])
    facts = [(str(path), (stat := path.stat()).st_mtime_ns, stat.st_size) for path in sources]
    return repr([pydantic.VERSION, facts]).encode(errors="backslashreplace")


def read(stamp: bytes) -> Any:
    """None if there is no copy of these sources."""
    with suppress(Exception):  # A damaged pickle can raise errors of every kind.
        head, _, body = FILE.read_bytes().partition(b"\n")
        if head == stamp:
            return pickle.loads(body)
    return None


def keep(stamp: bytes, value: object) -> None:
    with suppress(InputError):
        write_atomically(FILE, stamp + b"\n" + pickle.dumps(value), durable=False)
