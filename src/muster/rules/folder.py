"""Where `data/` is."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel has the data inside the package; a checkout has it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"
