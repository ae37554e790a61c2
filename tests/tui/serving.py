"""Runs `muster serve`, with a stand-in for the program that opens a browser."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Served(NamedTuple):
    port: int
    address: str
    """As it was printed."""

    @property
    def query(self):
        return "?" + self.address.partition("?")[2]


def wait_until(has_happened):
    for _ in range(300):
        if has_happened():
            return
        time.sleep(0.1)
    raise TimeoutError


def serve_command(port, *options):
    # With -P it starts as the installed command does, which does not look for modules in the current folder.
    return [sys.executable, "-P", "-m", "muster", *options, "serve", "--port", str(port)]


def with_no_browser():
    """An environment in which the address to be opened is only written to opened.txt."""
    Path("bin").mkdir(exist_ok=True)
    for opener in (Path("bin/xdg-open"), Path("bin/open")):
        opener.write_text('#!/bin/sh\necho "$1" >> opened.txt\n')
        opener.chmod(0o755)
    return os.environ | {"PATH": f"{Path('bin').absolute()}{os.pathsep}{os.environ['PATH']}"}


@contextmanager
def serving(*options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = serve_command(port, *options)
    with subprocess.Popen(command, env=with_no_browser(), stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            wait_until(is_listening)
            yield Served(port, address)
        finally:
            server.terminate()
