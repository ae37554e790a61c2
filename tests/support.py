"""What tests in several folders need."""

import io
import os
import subprocess
import sys
from pathlib import Path

import click
import pypdfium2
import pytest

from muster.roster.listing import entries
from muster.session import importing
from muster.session.characters import load
from muster.session.intake.questions import Answers
from muster.session.session import Session
from muster.sheet.force import force_sheet

ROOT = Path(__file__).parents[1]
EXAMPLES = sorted((ROOT / "tests" / "examples").glob("*.toml"))
AKIKO = EXAMPLES[0]
HOUSE_RULES = ROOT / "docs" / "house-rules-example.toml"


def stored(binned=False):
    session = Session()
    contents = session.roster.read()
    return [load(session, contents, entry.id) for entry in entries(contents, binned=binned)]


def store_examples():
    session = Session()
    importing.store(session, importing.read_files(session, EXAMPLES), Answers())
    return stored()


def at_a_terminal(monkeypatch, *answers):
    """Commands then take it that someone can be asked, and get these answers. Returns the questions, as they come."""
    questions, left = [], list(answers)

    def answer(question, abort=False, **options):
        questions.append(question)
        if abort and not left[0]:
            left.pop(0)
            raise click.Abort
        return left.pop(0)

    monkeypatch.setattr(click, "prompt", answer)
    monkeypatch.setattr(click, "confirm", answer)
    # The `muster` fixture makes standard input of one of these.
    monkeypatch.setattr("io.StringIO", type("Terminal", (io.StringIO,), {"isatty": lambda self: True}))
    return questions


def pdf_text(pdf):
    """With each run of white space as one space."""
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)).split())


def run_process(*arguments, env=None, **options):
    command = [sys.executable, "-m", "muster", *map(str, arguments)]
    options = {"capture_output": True, "stdin": subprocess.DEVNULL, "timeout": 120} | options
    return subprocess.run(command, env=os.environ | (env or {}), check=False, **options)


def sheets_of(order):
    """What an export of a force is given: its pilots' sheets, and its own."""
    sheet = force_sheet(order)
    return sheet.pilots, [sheet]


def first_quick(count, cases):
    """Cases for `parametrize`, of which all but the first few are left to the slow run."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*row, marks=[pytest.mark.slow] * (place >= count)) for place, row in enumerate(rows)]


def every_design(rules, table):
    return [rules.machines[name] for name in rules.machines.names_in(table).names]
