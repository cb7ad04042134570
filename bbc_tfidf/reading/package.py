"""The zip of XML parts that an office file or an EPUB is."""

import posixpath
import zipfile
from typing import IO, Any
from urllib.parse import unquote

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.limits import Damaged, Unreadable

OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Package:
    """One that is within the limits and has no password. One inside another shares its budget."""

    def __init__(self, stream: IO[bytes], budget: limits.Budget | None = None) -> None:
        stream.seek(0)
        if stream.read(4) == OLD_OFFICE:
            raise Unreadable("locked with a password, or in the format of Office 2003")
        n_bytes, self.zip = stream.seek(0, 2), zipfile.ZipFile(stream)
        self.parts = {member.filename: member for member in self.zip.infolist()}
        limits.check_unpacked(sum(part.file_size for part in self.parts.values()), n_bytes)
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in self.parts.values()):
            raise Unreadable("packed in a way that office programs do not use")
        if any(part.header_offset < 0 for part in self.parts.values()):
            raise Damaged("some of it is cut out")
        packed = sum(part.compress_size for name, part in self.parts.items() if "media/" not in name)
        self.budget = budget or limits.Budget(limits.TAGS, min(packed, n_bytes))
        manifest = "META-INF/manifest.xml"
        if manifest in self.parts and b"encryption-data" in self.zip.open(manifest).read(limits.MB):
            raise Unreadable("locked with a password")

    def read(self, name: str) -> bytes:
        if name not in self.parts:
            raise Damaged("a part is missing")
        self.budget.spend(limits.COST_OF_A_PART, n_bytes := self.parts[name].file_size)
        return self.zip.open(name).read(n_bytes)

    def xml(self, name: str) -> Any:
        return self.parse(self.read(name))

    def parse(self, data: bytes) -> Any:
        from lxml import etree

        self.budget.spend(len(data) - len(data.translate(None, b"<=&")))
        parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError:
            raise Damaged("its XML is not well formed") from None
        etree.strip_elements(root, etree.Entity, etree.Comment, etree.PI, with_tail=False)
        return root

    def links(self, name: str) -> dict[str, str]:
        """The parts that a part refers to, by the ids that it has for them."""
        folder, base = posixpath.split(name)
        listed = f"{folder}/_rels/{base}.rels"
        links = self.xml(listed) if listed in self.parts else []
        return {link.get("Id"): self.find(name, link.get("Target", "")) for link in links}

    def find(self, name: str, link: str) -> str:
        """The part that a link in the part `name` leads to."""
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(name), link)).lstrip("/")
        return path if path in self.parts else unquote(path)


def attribute(node: Any, name: str, default: str = "") -> str:
    """One in any namespace, since each format has had several. A node that is None has none."""
    pairs = () if node is None else node.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), default)
