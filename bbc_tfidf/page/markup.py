"""`index.html`: the page's markup, style and scripts in one file, with the data of its first screen."""

import base64
import hashlib
import html
import re
from importlib.resources import files
from string import Template
from typing import Any

from bbc_tfidf.page.parts import as_json

IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)
STYLES = ("base.css", "overview.css", "documents.css", "print.css")


def markup(name: str, data: dict[str, Any]) -> bytes:
    script = "\n".join(_with_imports("main.js", {}).values())
    page = Template(_asset("page.html")).substitute(
        name=html.escape(name),
        style="\n".join(_asset("styles", style) for style in STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=as_json(data),
    )
    return page.encode(errors="replace")


def _with_imports(module: str, found: dict[str, str]) -> dict[str, str]:
    """Each module after those that it imports. Browsers refuse imports from disk, so they share one scope."""
    if module not in found:
        source = _asset("scripts", module)
        for imported in IMPORT.findall(source):
            _with_imports(imported, found)
        found[module] = EXPORT.sub("", IMPORT.sub("", source))
    return found


def _asset(*path: str) -> str:
    return files("bbc_tfidf.page").joinpath(*path).read_text(encoding="utf-8")
