"""The text of Word, PowerPoint and OpenDocument files, which are zips of XML.

python-docx and python-pptx miss footnotes, text boxes and tracked insertions, so lxml reads the XML itself.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.hidden import OFF, Hides, strip_microsoft, strip_open_document, word_styles
from bbc_tfidf.reading.limits import Damaged, Unreadable
from bbc_tfidf.reading.mail import read_mail
from bbc_tfidf.reading.margins import with_headers
from bbc_tfidf.reading.outline import FLAGS, paged, with_headings
from bbc_tfidf.reading.package import Package, attribute
from bbc_tfidf.reading.reader import HEAD_BYTES, Document, Reading
from bbc_tfidf.reading.rtf import read_rtf
from bbc_tfidf.reading.webpage import decoded, read_page

SPACES = dict.fromkeys(["p", "h", "br", "cr", "line-break"], "\n")
SPACES |= {"tab": "\t", "ptab": "\t", "s": " ", "noBreakHyphen": "-"}
# The tags that stand for another part (a file, a chart, SmartArt), and the attribute that says which.
INSERTS = {"altChunk": "id", "chart": "id", "relIds": "dm"}
CHART_LABELS = """//*[local-name()='strCache' or local-name()='strLit' or local-name()='lvl' and
    local-name(..)!='numDim']/*[local-name()='pt']
    | //*[starts-with(local-name(), 'tx')]/*[local-name()='v']"""


def read_office(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    yield {"text": _Office(Package(stream), reading).text()}


class _Office:
    def __init__(self, package: Package, reading: Reading, depth: int = 0) -> None:
        self.package, self.reading, self.depth = package, reading, depth
        self.hides: Hides | None = None

    def text(self) -> str:
        """A line for each paragraph. What the zip holds shows which of the formats it is."""
        if "content.xml" in self.package.parts:
            return self.open_document()
        if "ppt/presentation.xml" in self.package.parts:
            return self.slides()
        if not self.named("document"):
            raise Unreadable("not a Word, PowerPoint or OpenDocument text")
        return self.word()

    def named(self, pattern: str) -> list[str]:
        return [name for name in self.package.parts if re.fullmatch(rf"word/({pattern})\d*\.xml", name)]

    def word(self) -> str:
        for styles in map(self.package.read, self.named("styles")):
            # Few files have a style that hides, and to look up the styles of every run is slow.
            self.hides = word_styles(self.package.parse(styles)) if b"vanish" in styles else None
        texts, unseen_notes = [], set()
        for name in self.named("document") + self.named("footnotes") + self.named("endnotes"):
            root = self.package.xml(name)
            for note in list(root.iter("{*}footnote", "{*}endnote")):
                if (note.tag + "Reference", attribute(note, "id")) in unseen_notes:
                    note.clear()
            marks = _note_marks(root)
            texts.append(self.runs(root, name))
            unseen_notes |= marks and marks - _note_marks(root)
        headers = [self.runs(self.package.xml(name), name) for name in self.named("header|footer")]
        return with_headers("\n".join(filter(None, texts)), headers)

    def slides(self) -> str:
        links, texts, n_hidden = self.package.links("ppt/presentation.xml"), [], 0
        slides = self.package.xml("ppt/presentation.xml").iter("{*}sldId")
        names = [links.get(attribute(slide, "id"), "") for slide in slides]
        for name in names:
            if (root := self.package.xml(name)).get("show") in OFF:
                n_hidden += 1
                texts.append("")
                continue
            notes = [part for part in self.package.links(name).values() if "notesSlide" in part]
            said = [self.runs(self.package.xml(part), part) for part in notes if part in self.package.parts]
            texts.append("\n".join([self.runs(root, name), *said]))
        if n_hidden:
            self.reading.omit(f"{n_hidden} of {len(names)} slides", "hidden slides")
        return paged(texts)

    @cached_property
    def levels(self) -> dict[str, int]:
        """Of Word's heading styles, whose ids are in the writer's language."""
        levels = {f"Heading{level}": level for level in FLAGS}
        for name in self.named("styles"):
            for mark in self.package.xml(name).iterfind("{*}style/{*}pPr/{*}outlineLvl"):
                levels[attribute(mark.getparent().getparent(), "styleId")] = _level(mark, "val") + 1
        return levels

    def headings(self, root: Any) -> dict[Any, str]:
        """The flag of each paragraph that has a style."""
        flags = {}
        for mark in root.iterfind(".//{*}p/{*}pPr/{*}pStyle"):
            flags[mark.getparent().getparent()] = FLAGS.get(self.levels.get(attribute(mark, "val"), 0), "")
        return flags

    def runs(self, root: Any, name: str) -> str:
        strip_microsoft(root, self.hides)
        for box in list(root.iter("{*}txbxContent")):
            box.append(box.makeelement("br"))
        texts, links, flags, flag = [], None, self.headings(root), ""
        for node in root.iter("{*}t", *(f"{{*}}{tag}" for tag in SPACES | INSERTS)):
            if (tag := node.tag.rpartition("}")[2]) == "p":
                flag = flags.get(node, "")
            if tag not in INSERTS:
                texts.append(SPACES.get(tag) or flag + (node.text or ""))
            elif link := attribute(node, INSERTS[tag]):
                links = self.package.links(name) if links is None else links
                texts.append(f"\n{self.inserted(tag, links.get(link, link))}\n")
        return with_headings("".join(texts)).strip()

    def inserted(self, tag: str, name: str) -> str:
        limits.check_depth(self.depth + 1, limits.INSERT_DEPTH)
        inner = _Office(self.package, self.reading, self.depth + 1)
        try:
            if tag == "altChunk":
                return inner.chunk(name)
            root = self.package.xml(name)
        except Damaged as error:
            self.reading.omit(name, str(error))
            return ""
        if tag == "relIds":
            return inner.runs(root, name)
        # A chart repeats its labels for each series, and keeps those that are filtered out in extensions.
        for node in list(root.iter("{*}extLst")):
            node.clear()
        labels = ["".join(label.itertext()) for label in root.xpath(CHART_LABELS)]
        return with_headers("", [inner.runs(root, name), *labels])

    def chunk(self, name: str) -> str:
        """A whole file, which Word merges in when it opens the document."""
        data = self.package.read(name)
        stream, head = io.BytesIO(data), data[:HEAD_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip()
        if head.startswith(b"PK\x03\x04"):
            return _Office(Package(stream, self.package.budget), self.reading, self.depth).text()
        if re.search(rb"<(w:wordDocument|w:document|pkg:package)\s", head):
            return self.runs(self.package.parse(data), name)
        self.package.budget.spend(len(data) - len(data.translate(None, b"<\\{\n")))
        if head.startswith(b"{\\rtf"):
            return next(read_rtf(stream, self.reading))["text"]
        if re.match(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Content-Type):", head):
            return next(read_mail(stream, self.reading))["text"]
        is_page = b"<" in head and not name.endswith(".txt")
        return read_page(decoded(data, self.reading))["text"] if is_page else self.reading.decode(data)

    def open_document(self) -> str:
        content, headers = self.package.xml("content.xml"), []
        styles = self.package.xml("styles.xml") if "styles.xml" in self.package.parts else None
        strip_open_document(content, [] if styles is None else list(styles.iter("{*}style")))
        if (body := content.find("{*}body")) is None:
            raise Damaged("it has no body")
        if styles is not None and body.find("{*}text") is not None:
            strip_open_document(styles, [])
            headers = list(styles.iter("{*}header", "{*}footer", "{*}header-first", "{*}footer-first"))
        for node in body.iter("{*}object"):
            if (name := posixpath.normpath(attribute(node, "href") + "/content.xml")) in self.package.parts:
                charts = self.package.xml(name).iterfind("{*}body/{*}chart")
                labels = ("".join(p.itertext()) for chart in charts for p in chart.iter("{*}p"))
                node.text = "\n" + with_headers("", (x for x in labels if re.search(r"[^\W\d]", x))) + "\n"
        if slides := body.findall("{*}presentation/{*}page"):
            return paged(map(_open_document, slides))
        return with_headers(_open_document(body), map(_open_document, headers))


def _level(node: Any, name: str) -> int:
    return int(level) if re.fullmatch("[0-9]", level := attribute(node, name)) else 1


def _note_marks(root: Any) -> set[tuple[str, str]]:
    return {
        (mark.tag, attribute(mark, "id")) for mark in root.iter("{*}footnoteReference", "{*}endnoteReference")
    }


def _open_document(root: Any) -> str:
    for node in root.iter("{*}note-body", "{*}text-box"):
        node.text = "\n"
    for node in root.iter(*(f"{{*}}{tag}" for tag in SPACES)):
        node.tail = SPACES[node.tag.rpartition("}")[2]] + (node.tail or "")
    for picture in root.iter("{*}frame"):
        for title in picture.findall("{*}title"):
            title.text = ""
    for heading in root.iter("{*}h"):
        heading.text = FLAGS.get(_level(heading, "outline-level"), "") + (heading.text or "")
    return with_headings("".join(root.itertext()))
