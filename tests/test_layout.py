"""Imports run one way, as the map of the code says."""

import ast
from pathlib import Path

import bbc_tfidf as bt

PACKAGE = Path(bt.__file__).parent
LAYERS = [
    "version",
    "base",
    "reading",
    "languages",
    "text",
    "corpus",
    "annotate",
    "weighting",
    "search",
    "themes",
    "analysis",
    "pictures",
    "report",
    "page",
    "cluster",
    "cli",
    "__main__",
    "__init__",
]


def test_imports_point_only_to_earlier_layers():
    wrong = []
    for path in PACKAGE.rglob("*.py"):
        own = LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("bbc_tfidf."):
                wrong += [(path.name, node.module)] * (LAYERS.index(node.module.split(".")[1]) > own)
    assert wrong == []


def test_every_public_name_loads_and_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in (PACKAGE.parent / "docs").glob("*.md"))
    assert [name for name in bt.__all__ if getattr(bt, name) is None or name not in manual] == []
