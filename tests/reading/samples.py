"""The smallest valid file of each format, written without an office program."""

import io
import json
import struct
import tempfile
import zipfile
from email.message import EmailMessage
from pathlib import Path

from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.files import File
from bbc_tfidf.reading.formats import read_files
from bbc_tfidf.reading.reader import Options

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
OPEN = 'xmlns:office="urn:office" xmlns:text="urn:text"'


def text_of(name, data):
    """A file's text, or the reason that it has none."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        [(documents, reading)] = read_files([File(name, str(path), len(data))], Options(None, Columns()))
    return documents[0]["text"] if documents else reading.skipped[0].reason


def links(target):
    return f'<x><Relationship Id="a" Target="{target}"/></x>'


def package(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return data.getvalue()


def paragraphs(lines, prefix="w"):
    """Each line is split in mid-word, as Word's spelling checker leaves it."""
    run = "<w:r><w:t>{}</w:t></w:r>"
    return "".join(f"<w:p>{run.format(x[:2])}{run.format(x[2:])}</w:p>" for x in lines).replace(
        "w:", f"{prefix}:"
    )


def docx(body, before="", **others):
    parts = {"document": body, **others}
    return package({f"word/{name}.xml": f"{before}<w:x {WORD}>{xml}</w:x>" for name, xml in parts.items()})


def odt(body):
    return package(
        {"content.xml": f"<x {OPEN}><office:body><office:text>{body}</office:text></office:body></x>"}
    )


def pptx(lines):
    """The slides' files are numbered in the opposite order to the show's."""
    numbers = range(len(lines), 0, -1)
    slides = "".join(f'<sldId id="{300 + n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="r{n}" Target="slides/slide{n}.xml"/>' for n in numbers)
    members = {"ppt/presentation.xml": f'<x xmlns:r="urn:r">{slides}</x>'}
    members["ppt/_rels/presentation.xml.rels"] = f"<x>{links}</x>"
    for n, line in zip(numbers, lines, strict=True):
        members[f"ppt/slides/slide{n}.xml"] = f'<x xmlns:a="urn:a">{paragraphs([line], "a")}</x>'
    return package(members)


def pdf(*pages, locked=False):
    """Each page is a list of lines, None for a picture, or the operators that draw it."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        shown = "".join(f"({line}) '" for line in lines or [])
        drawn = f"BT /F 9 Tf 12 TL 20 700 Td {shown} ET" if lines else "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        drawn = lines if isinstance(lines, str) else drawn
        page = f"/MediaBox[0 0 600 800]/Resources<</Font<</F{font}>>>>/Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type/Page/Parent 2 0 R{page}>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]" * locked
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{lock}>>\n%%EOF".encode("cp1252")


def mail(subject, body):
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.org", subject
    message["Date"] = "Tue, 3 Mar 2026 09:00:00 +0100"
    message.set_content(body, cte="quoted-printable")
    message.add_alternative(f"<p>{body}</p>", subtype="html", charset="windows-1252", cte="base64")
    return message


def msg(properties):
    """Outlook's file, from properties by number and folders by name. Streams are padded to whole sectors."""
    sectors, chain, entries, end = [], [], [], 2**32 - 2

    def store(data):
        first, n = len(chain), -(-len(data) // 4096)
        chain.extend([*range(first + 1, first + n), end])
        sectors.append(data.ljust(n * 4096, b"\0"))
        return first

    def add(name, value, sibling):
        entries.append(b"")
        place, kid, start, size = len(entries) - 1, -1, end, 0
        if isinstance(value, dict):
            numbers = [(3 if n < 2**32 else 64, tag, n) for tag, n in value.items() if isinstance(n, int)]
            rows = bytes(8 if place else 32) + b"".join(struct.pack("<HH4xQ", *row) for row in numbers)
            kid = add("__properties_version1.0", rows + bytes(4096), kid)
            for tag, one in value.items():
                if isinstance(one, dict):
                    kid = add(tag, one, kid)
                elif isinstance(one, str):
                    kid = add(f"__substg1.0_{tag:04X}001F", one.encode("utf-16-le").ljust(4096, b"\0"), kid)
                elif isinstance(one, bytes):
                    kid = add(f"__substg1.0_{tag:04X}0102", one.ljust(4096, b"\0"), kid)
        else:
            start, size = store(value), len(value)
        head = (name.encode("utf-16-le"), 2 * len(name) + 2, 2 if size else 1 if place else 5)
        entries[place] = struct.pack("<64sHBx3i36xIQ", *head, -1, sibling, kid, start, size)
        return place

    add("Root Entry", properties, -1)
    folder = store(b"".join(entries))
    fields = (62, 4, 0xFFFE, 12, 6, 1, 1, folder, 0, 4096, end, 0, end, 0, len(chain))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x10I", *fields)
    table = struct.pack(f"<{len(chain) + 1}I", *chain, end - 1).ljust(4096, b"\xff")
    return header.ljust(512, b"\xff").ljust(4096, b"\0") + b"".join(sectors) + table


def in_every_format(title, *lines):
    everything, body = [title, *lines], "\n".join(lines)
    page = "<script>var x</script><nav>Home</nav>" + "".join(
        f"<p><a href='to'>{x}</a></p>" for x in everything
    )
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in "\\par ".join(everything))
    return {
        "txt": "\n".join(everything),
        "pdf": pdf(everything),
        "docx": docx(paragraphs(everything)),
        "pptx": pptx(everything),
        "odt": odt("".join(f"<text:p>{x[:2]}<text:span>{x[2:]}</text:span></text:p>" for x in everything)),
        "rtf": "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}" + escaped + "}",
        "html": f"<html><body>{page}".encode("cp1252"),
        "md": f"---\ntitle: {title}\nlayout: post\n---\n" + "\n\n".join(f"[{x}](http://to)" for x in lines),
        "xml": f"<?xml version='1.0'?><a><title>{title}</title><b>{body}</b></a>",
        "eml": bytes(mail(title, body)),
        "json": json.dumps({"title": title, "text": body}, indent=1),
    }
