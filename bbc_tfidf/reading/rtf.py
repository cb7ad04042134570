"""The text of an RTF file."""

import re
from collections.abc import Iterator
from typing import IO

from bbc_tfidf.reading.files import document_bytes
from bbc_tfidf.reading.office import with_headers
from bbc_tfidf.reading.reader import Document, Reading


def read_rtf(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    import regex
    from striprtf.striprtf import rtf_to_text

    # striprtf would drop footnotes, keep link targets and deleted text, and crawl through pictures.
    source = re.sub(r"(?m)^[0-9a-f]{64,}\r?$", "", document_bytes(stream).decode("cp1252", "replace"))
    source = re.sub(r"\{(?:\\[a-z]+-?\d* ?|\s)*?\\(?:deleted|v)(?![a-z0])[^{}]*\}", "", source)
    header = regex.compile(r"(?s)(?=\{\\(?:header|footer)[lrf]?\b)(\{(?:[^{}\\]++|\\.|(?1))*+\})")
    headers = "".join(header.findall(source))
    # The headers need the fonts and the code page that the file starts with, so they are read in one go.
    source = header.sub("", source).rpartition("}")[0] + "\uffff" + headers + "}" if headers else source
    breaks = r"footnote|cell|nestcell|header[lrf]?|footer[lrf]?|shp|shpinst|shptxt"
    source = re.sub(rf"(?<!\\)(?:\\\*)?\\(?:{breaks})\b", r"\\par", source)
    text = rtf_to_text(source.replace("\\fldinst{", "\\fldinst {"), errors="replace")
    body, *margins = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\uffff")
    yield {"text": with_headers(body, margins)}
