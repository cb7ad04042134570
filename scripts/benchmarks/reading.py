"""A folder of PDF, Word and HTML files, and MarkItDown reading it."""

from html import escape
from pathlib import Path

from benchmarks.inputs import Inputs


def mixed_folder(data: Inputs, n_files: int = 1000) -> Path:
    """BBC articles, a third of them in each format, written by ReportLab, python-docx and a template."""

    def make(folder: Path) -> None:
        articles = data.articles.sample(n_files, random_state=0)["text"]
        for number, (doc, text) in enumerate(articles.items()):
            suffix, write = [("pdf", _pdf), ("docx", _docx), ("html", _html)][number % 3]
            path = folder / f"{doc}.{suffix}"
            path.parent.mkdir(parents=True, exist_ok=True)
            write(path, list(filter(None, text.split("\n"))))

    return data._made(f"{n_files}-mixed", make)


def markitdown(folder: Path) -> dict[Path, str]:
    from markitdown import MarkItDown

    converter = MarkItDown()
    return {path: converter.convert(path).text_content for path in sorted(folder.glob("*/*"))}


def _pdf(path: Path, paragraphs: list[str]) -> None:
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    SimpleDocTemplate(str(path)).build([Paragraph(escape(text)) for text in paragraphs])


def _docx(path: Path, paragraphs: list[str]) -> None:
    import docx

    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(str(path))


def _html(path: Path, paragraphs: list[str]) -> None:
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(30))
    body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    head = '<meta charset="utf-8"><script>var seen = 1;</script>'
    path.write_text(f"<!doctype html><head>{head}</head><nav><ul>{menu}</ul></nav>{body}", encoding="utf-8")
