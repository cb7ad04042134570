"""Download the BBC corpus."""

import os
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from bbc_tfidf.base.errors import InputError

URLS = (
    "https://raw.githubusercontent.com/derekgreene/bbc-datasets/"
    "d81c6d9543cb90683b6927f35f6d06ccb4f59b55/raw/bbc-fulltext.zip",
    "http://mlg.ucd.ie/files/datasets/bbc-fulltext.zip",
)
SHA256 = "a351031a62325b3d7ff13146eeb035c22feca8290913b5183d1ff3be35109495"
TERMS = "The BBC holds the copyright in these articles. They are offered for non-commercial research only."
CITATION = (
    'D. Greene and P. Cunningham, "Practical Solutions to the Problem of Diagonal Dominance in '
    'Kernel Document Clustering", Proc. ICML 2006.'
)
TIMEOUT_SECONDS = 20


def fetch(
    folder: str | os.PathLike[str] = "bbc", *, urls: Sequence[str] = URLS, sha256: str = SHA256
) -> Path:
    """Put the corpus in a new or empty folder, whole or not at all, and return the folder."""
    shown = os.fspath(folder)
    try:
        target = Path(folder).expanduser().resolve()
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(
                f"{shown!r} exists and is not an empty folder, so it was left alone. "
                "If it holds the corpus, use it as it is; otherwise give a new folder."
            )
        if target == Path.cwd():
            raise InputError("The corpus cannot replace the current directory. Give a new folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Beside the target, so that one rename puts everything in place.
        with tempfile.TemporaryDirectory(prefix=".fetch-", dir=target.parent) as scratch:
            corpus = _download(urls, sha256, Path(scratch))
            if target.exists():
                target.rmdir()
            corpus.rename(target)
    except (OSError, RuntimeError, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot put the corpus in {shown!r}: {reason}. Give another folder.") from None
    return Path(folder).expanduser()


def _download(urls: Sequence[str], sha256: str, scratch: Path) -> Path:
    """The corpus's top folder, from the first address that gives the right file."""
    import pooch
    from requests import RequestException

    download, failures = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS, chunk_size=2**16), []
    logger = pooch.get_logger()
    # Its log would name the scratch folder.
    was_disabled, logger.disabled = logger.disabled, True
    try:
        for url in urls:
            try:
                pooch.retrieve(
                    url, sha256, "corpus.zip", scratch, pooch.Unzip(extract_dir="corpus"), download
                )
            except RequestException as error:
                status = error.response is not None and f"HTTP {error.response.status_code}"
                failures.append(f"{url} ({status or type(error).__name__})")
            except ValueError:
                failures.append(f"{url} (the file has the wrong sha256)")
            else:
                inside = [path for path in (scratch / "corpus").iterdir() if path.name != "__MACOSX"]
                return inside[0] if len(inside) == 1 and inside[0].is_dir() else scratch / "corpus"
    finally:
        logger.disabled = was_disabled
    raise InputError(
        f"Could not download the corpus from {' or '.join(failures)}. "
        "Check the connection, or get the zip another way and give it as the source."
    )
