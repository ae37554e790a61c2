"""A process in a pseudo-terminal, timed by what it draws. It needs Linux or macOS."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        env = env | {"TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
        self.started = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._ours)

    def wait_for(self, text: str) -> float:
        """The moment at which the text was drawn."""
        drawn = b""
        while text.encode() not in drawn:
            if not select.select([self._ours], [], [], 20)[0]:
                raise TimeoutError(f"{text!r} was never drawn")
            drawn += os.read(self._ours, 1 << 16)
        return time.perf_counter()

    def settle(self, quiet: float = 0.15) -> float:
        """Reads until nothing more is drawn, and returns the moment of the last output."""
        last = 0.0
        while select.select([self._ours], [], [], quiet)[0]:
            os.read(self._ours, 1 << 16)
            last = time.perf_counter()
        return last

    def send(self, keys: str) -> None:
        os.write(self._ours, keys.encode())

    def press(self, keys: str) -> float:
        """Seconds from a key to the end of the repaint that it causes."""
        start = time.perf_counter()
        self.send(keys)
        if not select.select([self._ours], [], [], 5)[0]:
            raise TimeoutError(f"{keys!r} drew nothing")
        return self.settle() - start
