"""The PDF as a file: its version, attachments and fonts."""

from io import BytesIO

from pypdf import PdfReader

from muster.printing import fonts
from muster.printing.document import Document


def test_attachments_are_in_the_order_that_readers_search_and_under_a_version_that_allows_their_names():
    document = Document("Names", PrintOptions())
    document.end_page(1, 1)
    for name in ("武田.toml", "aō.toml", "b.toml", "é.toml"):
        document.attach(name, name.encode())
    reader = PdfReader(BytesIO(document.finish().pdf))
    keys = reader.root_object["/Names"]["/EmbeddedFiles"]["/Names"][::2]
    assert keys == ["aō.toml", "b.toml", "é.toml", "武田.toml"]
    assert [key.original_bytes for key in keys] == sorted(key.original_bytes for key in keys)
    assert reader.attachments["武田.toml"] == ["武田.toml".encode()]
    assert reader.pdf_header == "%PDF-1.7"


def test_windows_prints_japanese_in_a_regular_weight(tmp_path, monkeypatch):
    (tmp_path / "Fonts").mkdir()
    for name in ("YuGothB.ttc", "YuGothL.ttc", "YuGothM.ttc", "YuGothR.ttc", "meiryob.ttc", "meiryo.ttc"):
        (tmp_path / "Fonts" / name).touch()
    monkeypatch.setenv("WINDIR", str(tmp_path))
    tried = [path.name for path in fonts.system_fonts() if path.parent == tmp_path / "Fonts"]
    assert tried[:3] == ["YuGothR.ttc", "YuGothM.ttc", "meiryo.ttc"]
