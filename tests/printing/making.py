"""Characters to print, and their pages."""

import tomllib

from muster import evaluate, read_build
from muster.printing.request import PrintRequest
from muster.session.printouts import make_pdf
from muster.session.session import Session
from tests.support import AKIKO


def akiko_with(rules, *log, **changes):
    """BLD 4, Gunnery 3 and Piloting 4; Small Arms 5+ and Blade 6+; of the 2nd Sword of Light."""
    tables = tomllib.loads(AKIKO.read_text(encoding="utf-8"))
    return evaluate(read_build(tables | {"log": list(log)} | changes, rules), rules)


def printed(subject, **options):
    return make_pdf(Session(), PrintRequest(**{"paper": "letter"} | options), subject).files[0].content
