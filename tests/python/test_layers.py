import re

from support import ROOT

LAYERS = ("staging", "core", "intermediate", "marts")


def test_no_layer_reads_from_a_later_one():
    paths = {path.stem: path for path in (ROOT / "models").rglob("*.sql")}
    layer = {name: LAYERS.index(path.relative_to(ROOT).parts[1]) for name, path in paths.items()}
    edges = [
        (name, parent)
        for name, path in paths.items()
        for parent in re.findall(r"ref\('(\w+)'\)", path.read_text("utf-8"))
    ]
    assert len(edges) > 200
    assert [(name, parent) for name, parent in edges if layer[parent] > layer[name]] == []
