"""The PDF as a file: its version, attachments and fonts."""

from io import BytesIO

from pypdf import PdfReader

from muster.printing import fonts
from muster.printing.document import Document
from muster.printing.request import PrintRequest


def test_attachments_are_in_order_and_under_a_version_that_allows_their_names():
    document = Document("Names", PrintRequest(), lambda name: None)
    document.end_page(1, 1)
    attachments = {name: name.encode() for name in ("武田.toml", "aō.toml", "b.toml", "é.toml")}
    reader = PdfReader(BytesIO(document.finish(attachments).pdf))
    keys = reader.root_object["/Names"]["/EmbeddedFiles"]["/Names"][::2]
    assert keys == ["aō.toml", "b.toml", "é.toml", "武田.toml"]
    assert reader.attachments["武田.toml"] == ["武田.toml".encode()]
    assert reader.pdf_header == "%PDF-1.7"


def test_windows_prints_japanese_in_a_regular_weight(tmp_path, monkeypatch):
    (tmp_path / "Fonts").mkdir()
    for name in ("YuGothB.ttc", "YuGothL.ttc", "YuGothM.ttc", "YuGothR.ttc", "meiryob.ttc", "meiryo.ttc"):
        (tmp_path / "Fonts" / name).touch()
    monkeypatch.setenv("WINDIR", str(tmp_path))
    tried = [path.name for path in fonts.system_fonts() if path.parent == tmp_path / "Fonts"]
    assert tried[:3] == ["YuGothR.ttc", "YuGothM.ttc", "meiryo.ttc"]
