"""The text of Word, PowerPoint and OpenDocument files, which are zips of XML.

python-docx and python-pptx miss footnotes, text boxes and tracked insertions, so lxml reads the XML itself.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading

# Deleted text, comments, phonetic guides, note numbers, and the second copy that is kept for old programs.
UNSEEN = """del moveFrom rt tabs Fallback fld tracked-changes annotation note-citation ruby-text
    desc binary-data page-number page-count"""
SPACES = dict.fromkeys(["p", "h", "br", "cr", "line-break"], "\n")
SPACES |= {"tab": "\t", "ptab": "\t", "s": " ", "noBreakHyphen": "-"}
PAGE_NUMBER = re.compile(r"(?i)\W*(page\s*)?\d*(\s*(/|of)\s*\d*)?\W*")


def read_office(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    yield {"text": office_text(stream)}


def with_headers(body: str, headers: Iterable[str]) -> str:
    """Each line of the page headers and footers follows the text once. A page number does not."""
    lines = dict.fromkeys(line.strip() for header in headers for line in header.splitlines())
    return "\n".join([body.strip(), *filterfalse(PAGE_NUMBER.fullmatch, lines)]).strip()


def open_package(stream: IO[bytes]) -> zipfile.ZipFile:
    """An office file as a zip, if it is within the limits and has no password."""
    stream.seek(0)
    if stream.read(4) == b"\xd0\xcf\x11\xe0":
        raise Unreadable("locked with a password, or in the format of Office 2003")
    n_bytes, package = stream.seek(0, 2), zipfile.ZipFile(stream)
    limits.check_unpacked(sum(member.file_size for member in package.infolist()), n_bytes)
    if any(member.compress_type > zipfile.ZIP_DEFLATED for member in package.infolist()):
        raise Unreadable("packed in a way that office programs do not use")
    manifest = "META-INF/manifest.xml"
    if manifest in package.namelist() and b"encryption-data" in package.open(manifest).read(limits.MB):
        raise Unreadable("locked with a password")
    return package


def office_text(stream: IO[bytes]) -> str:
    """A line for each paragraph. What the zip holds shows which of the formats it is."""
    package = open_package(stream)
    names = package.namelist()

    def named(pattern: str) -> list[str]:
        return [name for name in names if re.fullmatch(rf"{pattern}\d*\.xml", name)]

    def texts(parts: list[str]) -> list[str]:
        return ["".join(_runs(_xml(package, name))).strip() for name in parts]

    if "content.xml" in names:
        body, headers = _without_hidden(_xml(package, "content.xml")).find("{*}body"), []
        if "styles.xml" in names and body.find("{*}text") is not None:
            headers = _xml(package, "styles.xml").iter("{*}header", "{*}footer")
        return with_headers(_open_document(body), map(_open_document, headers))
    if "ppt/presentation.xml" in names:
        links = _xml(package, "ppt/_rels/presentation.xml.rels")
        targets = {link.get("Id"): "ppt/" + link.get("Target").removeprefix("/ppt/") for link in links}
        slides = _xml(package, "ppt/presentation.xml").iter("{*}sldId")
        parts = [targets[slide.xpath("string(@*[local-name()='id'][namespace-uri()])")] for slide in slides]
        parts += named("ppt/(notesSlides/notesSlide|diagrams/data)")
    else:
        parts = named("word/document") + named("word/footnotes") + named("word/endnotes")
    if not parts:
        raise Unreadable("not a Word, PowerPoint or OpenDocument text")
    return with_headers("\n".join(filter(None, texts(parts))), texts(named("word/(header|footer)")))


def _xml(package: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    limits.check_document(n_bytes := package.getinfo(name).file_size)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, huge_tree=True)
    root = etree.fromstring(package.open(name).read(n_bytes), parser)
    etree.strip_elements(root, etree.Entity, *(f"{{*}}{tag}" for tag in UNSEEN.split()), with_tail=False)
    return root


def _runs(root: Any) -> Iterator[str]:
    for mark in list(root.iter("{*}vanish")):
        run = mark.getparent().getparent()
        if run is not None and run.tag.endswith("}r") and not {"0", "false"} & set(mark.values()):
            run.clear()
    for box in root.iter("{*}txbxContent"):
        box.append(box.makeelement("br"))
    for node in root.iter("{*}t", *(f"{{*}}{tag}" for tag in SPACES)):
        yield SPACES.get(node.tag.rpartition("}")[2]) or node.text or ""


def _without_hidden(content: Any) -> Any:
    hidden = content.xpath("//*[*/@*[local-name()='display']='none']/@*[local-name()='name']")
    for node in list(content.iter("{*}span", "{*}p")) if hidden else []:
        if set(node.values()).intersection(hidden):
            node.clear(keep_tail=True)
    return content


def _open_document(root: Any) -> str:
    for node in root.iter("{*}note-body", "{*}text-box"):
        node.text = "\n"
    for node in root.iter(*(f"{{*}}{tag}" for tag in SPACES)):
        node.tail = SPACES[node.tag.rpartition("}")[2]] + (node.tail or "")
    for picture in root.iter("{*}frame"):
        for title in picture.findall("{*}title"):
            title.text = ""
    return "".join(root.itertext())
