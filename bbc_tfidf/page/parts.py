"""The page's data, in files that it loads as they are needed.

A page that is opened from disk may not fetch a file, but it may run one. So each part is a script that hands
over one JSON value.
"""

import base64
import hashlib
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = "page"
OPENING, CLOSING = "receivePart(", ");\n"


class Parts:
    def __init__(self, report: Path) -> None:
        self._report, self._digest = report, hashlib.sha256()

    def write(self, name: str, value: Any) -> None:
        script = f"{OPENING}{as_json([name, value])}{CLOSING}".encode(errors="replace")
        self._digest.update(script)
        (self._report / FOLDER).mkdir(exist_ok=True)
        (self._report / path_of(name)).write_bytes(script)

    @property
    def version(self) -> str:
        """It goes into each part's address, so that a browser never mixes in those of an earlier run."""
        return self._digest.hexdigest()[:12]


def path_of(name: str) -> str:
    return f"{FOLDER}/{name}.js"


def read_part(report: Path, name: str) -> Any:
    script = (report / path_of(name)).read_text(encoding="utf-8")
    return json.loads(script.strip()[len(OPENING) : -len(CLOSING.strip())])[1]


def as_json(value: Any) -> str:
    """With no "<" in it, no text can end the element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_packed)
    return text.replace("<", "\\u003c")


def _packed(values: NDArray[Any]) -> dict[str, str]:
    """Fractions, or whole numbers from 0, as the compressed bytes of a JavaScript typed array."""
    dtype = np.dtype("f4") if values.dtype.kind == "f" else np.min_scalar_type(int(values.max(initial=0)))
    raw = values.astype(dtype.newbyteorder("<")).tobytes()
    return {"packed": dtype.name, "bytes": base64.b64encode(zlib.compress(raw, 1)).decode()}
