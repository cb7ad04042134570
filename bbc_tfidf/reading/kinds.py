"""What a file is, by its name."""

KINDS = {
    "txt": "text",
    "zip": "zip",
    "csv": "delimited",
    "tsv": "delimited",
    "tab": "delimited",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "json",
    "parquet": "parquet",
    "pq": "parquet",
}
# In a folder the first of these that is present wins, since a .json beside a table mostly describes it.
TABLE_KINDS = ("parquet", "jsonl", "delimited", "json")


def kind_of(name: str) -> str | None:
    """A value of `KINDS`, or None. Only tables may be gzipped.

    >>> kind_of("a.TXT"), kind_of("a.csv.gz"), kind_of("a.txt.gz"), kind_of("csv")
    ('text', 'delimited', None, None)
    """
    stem, _, suffix = name.lower().rpartition(".")
    if suffix in ("gz", "gzip"):
        return kind if (kind := kind_of(stem)) in TABLE_KINDS else None
    return KINDS.get(suffix) if stem else None


def without_suffix(name: str) -> str:
    """A file's name without what says its kind.

    >>> without_suffix("business/001.TXT"), without_suffix("news.2005.csv.gz"), without_suffix("v1.2/notes")
    ('business/001', 'news.2005', 'v1.2/notes')
    """
    stem, _, suffix = name.rpartition(".")
    if not stem or "/" in suffix:
        return name
    return without_suffix(stem) if suffix.lower() in ("gz", "gzip") else stem
