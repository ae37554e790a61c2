"""`data/` is validated as it is read, and not normalized, so it must be spelt exactly."""

import shutil

import pytest
from pydantic import TypeAdapter

from muster.rules.book import built_in_rules
from muster.rules.data_files import DATA
from muster.rules.normalize import normalize
from muster.rules.source import TABLES, RuleSource


@pytest.mark.parametrize("table", TABLES)
def test_every_key_and_name_is_known_and_spelt_as_its_table_has_it(table):
    source, annotation = RuleSource(), TABLES[table].annotation
    written, read = source.written(table), TypeAdapter(annotation).validate_python
    assert read(normalize(annotation, written, source.canonical_name)) == read(written)


def test_an_editors_hidden_file_is_passed_over(tmp_path):
    folder = shutil.copytree(DATA, tmp_path / "data")
    (folder / ".#core.toml").write_text("someone@somewhere.4242")
    assert built_in_rules(folder).starting.edge == 1
