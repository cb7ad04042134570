"""The text of Word, PowerPoint and OpenDocument files, which are zips of XML.

python-docx and python-pptx miss footnotes, text boxes and tracked insertions, so lxml reads the XML itself.
"""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.limits import Unreadable

# Deleted text, comments, phonetic guides, note numbers, and the second copy that is kept for old programs.
UNSEEN = "del moveFrom rt tabs Fallback fld tracked-changes annotation note-citation  ruby-text"
UNSEEN += " desc binary-data page-number"
SPACES = {
    "p": "\n",
    "h": "\n",
    "br": "\n",
    "cr": "\n",
    "line-break": "\n",
    "tab": "\t",
    "ptab": "\t",
    "s": " ",
}
SPACES |= {"noBreakHyphen": "-"}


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
    if "content.xml" in names:
        roots = [*_without_hidden(_xml(package, "content.xml")).iter("{*}body")]
        if "styles.xml" in names and roots[0].find("{*}text") is not None:
            roots += _xml(package, "styles.xml").iter("{*}header", "{*}footer")
        return "\n".join(map(_open_document, roots)).strip()
    if "ppt/presentation.xml" in names:
        links = _xml(package, "ppt/_rels/presentation.xml.rels")
        targets = {link.get("Id"): "ppt/" + link.get("Target").removeprefix("/ppt/") for link in links}
        slides = _xml(package, "ppt/presentation.xml").iter("{*}sldId")
        parts = [targets[slide.xpath("string(@*[local-name()='id'][namespace-uri()])")] for slide in slides]
        parts += [name for name in names if re.fullmatch(r"ppt/(notesSlides/|diagrams/data)\w+\.xml", name)]
    else:
        kinds = ("document", "footnotes", "endnotes", "header", "footer")
        parts = [name for kind in kinds for name in names if re.fullmatch(rf"word/{kind}\d*\.xml", name)]
    if not parts:
        raise Unreadable("not a Word, PowerPoint or OpenDocument text")
    return "\n".join(filter(None, ("".join(_runs(_xml(package, name))).strip() for name in parts)))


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
