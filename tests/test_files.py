import pytest

from muster.files import decode, parse


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("name", ["Иван", "Анна", "דוד", "山田太郎", "Bob"])
def test_a_short_file_in_unicode_is_read_as_written(name, encoding):
    text = f"Name,G,P\n{name},4,5\n"
    assert decode(text.encode(encoding), "a.csv") == (text, "")


def test_windows_1252_is_read_however_many_accents_it_has_and_is_named():
    text = "Name,Gunnery,Piloting\n" + "Päivi Määttä,4,5\n" * 4
    decoded = decode(text.encode("cp1252"), "a.csv")
    assert (decoded.text, "Windows-1252" in decoded.warning) == (text, True)


def test_an_inline_table_may_run_over_lines_and_end_in_a_comma():
    assert parse("options = {\n  starting_cbills = 500,\n}", "a.toml") == {"options": {"starting_cbills": 500}}
