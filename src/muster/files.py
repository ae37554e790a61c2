"""Reading users' files as they really save them, and writing ours without ever leaving half of one."""

import json
import os
import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import tomli
from pathvalidate import sanitize_filename

from muster.errors import InputError

MEGABYTE = 1024 * 1024
LARGEST_FILE = 64 * MEGABYTE
LARGEST_TOML = 4 * MEGABYTE
DEEPEST_NESTING = 20
_OPEN_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+")
# Left to guess among every encoding, the library misreads most short Western files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
T = TypeVar("T")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.", "Check the name and its permissions.") from None
    if len(content) > limit:
        raise InputError(f"{path} is over the limit of {limit // MEGABYTE} MB.", "Split it, or check the name.")
    return content


def typed_path(text: str) -> Path:
    """A path as people type it, or as a file dragged onto the terminal arrives: quoted, escaped or as a URL."""
    if os.path.lexists(text):
        return Path(text)
    text = text.strip().removeprefix("& ")  # PowerShell puts its call operator first.
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1].replace("'\\''", "'")
    elif os.name != "nt":
        text = re.sub(r"\\(\W)", r"\1", text)
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname  # Slow to import.

        text = url2pathname(urlsplit(text).path)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser can raise)


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


class Decoded(NamedTuple):
    text: str
    warning: str
    """Empty, unless the encoding is a guess."""


def decode(content: bytes, origin: str) -> Decoded:
    import charset_normalizer  # Slow to import.

    # By default the library drops whatever looks untidy, and it prefers Windows-1252 for short Cyrillic in UTF-8.
    is_utf_8 = b"\0" not in content and content.decode(errors="ignore").encode() == content
    best = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8"] if is_utf_8 else _ENCODINGS, threshold=1
    ).best()
    if best is None:
        raise InputError(f"{origin} is not text that Muster can read.", "Save it as UTF-8.")
    text = str(best).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    guessed = f"{origin} was read in the encoding Windows-1252. If names look wrong, save it as UTF-8 and try again."
    return Decoded(text, guessed if best.encoding == "cp1252" else "")


def parse(text: str, origin: str) -> Any:
    """The tables of a TOML or JSON file, told apart by their content."""
    if fenced := re.fullmatch(r"```\w*(\n.*)```", text.strip(), re.DOTALL):  # As copied from a chat.
        text = fenced[1]
    if not text.strip():
        raise InputError(f"{origin} is empty.", "Check that it was saved.")
    is_json = re.match(r"\s*(//|\{|\[\s*(\{|\]\s*$))", text) is not None
    if not is_json and len(text) > LARGEST_TOML:
        raise InputError(f"{origin} is over the limit of {LARGEST_TOML // MEGABYTE} MB for TOML.", "Split it.")
    try:
        tables = _parse_json(text) if is_json else _parse_toml(text)
    except RecursionError:
        raise _too_deep(origin) from None
    except ValueError as error:
        hint = "Use straight quotes around text." if re.search("[“”]", text) else "Fix it there and try again."
        raise InputError(f"{origin} is not valid {'JSON' if is_json else 'TOML'}: {error}.", hint) from None
    level = [tables]
    for _ in range(DEEPEST_NESTING):
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise _too_deep(origin)
    return tables


def _too_deep(origin: str) -> InputError:
    return InputError(f"{origin} is nested deeper than the limit of {DEEPEST_NESTING} levels.", "Check the name.")


def _parse_toml(text: str) -> Any:
    if re.search(rf"^[ \t\[]*(?:[\w-]+\.){{{DEEPEST_NESTING}}}", text, re.MULTILINE):
        raise RecursionError  # The parser takes quadratic time over a very long dotted key.
    try:
        return tomli.loads(text)
    except ValueError:  # Text copied from a web page has no-break spaces where TOML wants plain ones.
        return tomli.loads(text.replace("\xa0", " "))


def _parse_json(text: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    raise ValueError(f"the key {key!r} is given twice")
                seen.add(key)
        return table

    return json.loads(text, object_pairs_hook=without_repeats)


def is_stream(path: Path) -> bool:
    """Whether it can only be added to, never replaced: a pipe, a terminal, or a name such as /dev/stderr."""
    with suppress(OSError):
        return bool(_OPEN_DESCRIPTOR.fullmatch(str(path))) or path.is_fifo() or path.is_char_device()
    return False


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Write a file so that afterwards it holds all of `content`, or else just what it held before."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            with suppress(OSError):
                temporary.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            if durable:
                _flush_to_disk(file.fileno())
        retry_while_in_use(lambda: temporary.replace(target))
    except OSError as error:
        hint = "Nothing was changed. Free some space, close any program that has it open, or check its permissions."
        raise InputError(f"Cannot write {path}: {reason(error)}.", hint) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
    if durable:
        _sync_folder(target.parent)


def retry_while_in_use(action: Callable[[], T]) -> T:
    """Try a file operation for up to a second.

    Windows refuses to replace a file while it is being read, and to read one while it is being replaced.
    """
    for _ in range(20):
        with suppress(PermissionError):
            return action()
        time.sleep(0.05)
    return action()


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network drive has only fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and does not need to.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def file_stem(name: str) -> str:
    """A name that is safe as a file's on every system."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not "\u0300" <= letter <= "\u036f")
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", bare).casefold())[:50].strip("-") or "character"
    return sanitize_filename(stem)


class FreeNames:
    """Hands out file names that differ from each other and from those `taken`, whatever their letter case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {unicodedata.normalize("NFC", name).casefold() for name in taken}

    def claim(self, name: str, suffix: str) -> str:
        stem = file_stem(name)
        candidate, number = stem + suffix, 1
        while candidate in self._taken:
            number += 1
            candidate = f"{stem}-{number}{suffix}"
        self._taken.add(candidate)
        return candidate


def write_new_files(folder: Path, contents: Iterable[tuple[str, bytes]], suffix: str) -> list[Path]:
    """Write each (name, content) to a file of its own in `folder`, never over another."""
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = FreeNames(path.name for path in folder.iterdir())
        for name, content in contents:
            while True:
                path = folder / names.claim(name, suffix)
                with suppress(FileExistsError):  # Another process got there first.
                    path.touch(exist_ok=False)
                    break
            try:
                write_atomically(path, content)
            except BaseException:
                path.unlink()
                raise
            written.append(path)
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {reason(error)}.", "Choose another folder.") from None
    return written


def home_folder() -> Path:
    """The folder that the manual names. It is spelt out here, since a library's choice can change with an upgrade."""
    if chosen := os.environ.get("MUSTER_HOME"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "muster"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "muster"
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local" / "share") / "muster"
