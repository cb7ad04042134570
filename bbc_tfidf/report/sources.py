"""The source of a report, and the archive that it is weighed against."""

from bbc_tfidf.reading.load import open_source
from bbc_tfidf.reading.source import Source
from bbc_tfidf.reading.text_files import TextFiles
from bbc_tfidf.report.settings import Settings


def open_sources(settings: Settings) -> tuple[Source, Source | None]:
    """Of a text and a table, as with one new contract and the archive, only the table gets column options."""
    if settings.reference is None:
        return open_source(settings.source, **settings.reading), None
    paths, encoding = (settings.source, settings.reference), settings.reading.get("encoding")
    opened = [open_source(path, encoding=encoding) for path in paths]
    if any(value is not None for name, value in settings.reading.items() if name != "encoding"):
        tables = [i for i, source in enumerate(opened) if not isinstance(source.contents, TextFiles)]
        for i in tables or [0]:
            opened[i] = open_source(paths[i], **settings.reading)
    return opened[0], opened[1]
