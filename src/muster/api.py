"""The names of the Python API. The package loads them from here on first use, so that `muster --help` is quick."""

from muster.character.choices.overview import options
from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Wishes
from muster.character.model.reading import read_build
from muster.character.solver.complete import complete
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.house import load_rules

__all__ = ["Dice", "MusterError", "Wishes", "complete", "evaluate", "load_rules", "options", "read_build"]
