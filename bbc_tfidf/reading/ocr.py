"""Pictures of pages, read by Tesseract."""

import io
import os
import shutil
import subprocess
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache
from typing import IO, Any

from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.base.parallel import cores
from bbc_tfidf.reading.limits import Damaged, Unreadable
from bbc_tfidf.reading.outline import paged
from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.workers import allow, count_pages

LANGUAGES = "BBC_TFIDF_OCR_LANGUAGES"
# So few were installed on purpose. Some builds come with over a hundred, and each one adds to the time.
MOST_LANGUAGES = 4
NOT_LANGUAGES = {"osd", "equ", "snum"}
PAGE_SECONDS = 600
# A larger page is shrunk. Tesseract takes no side of over 32,767 pixels.
MOST_PIXELS, LONGEST_SIDE = 40_000_000, 32_000
NOTHING_FOUND = "no text that Tesseract can read"


def check_tesseract() -> None:
    """Stop, and say how to get it, if it is not installed."""
    if _languages()[1]:
        notify(f"Scans are read as English. For other languages, set {LANGUAGES} to their codes: fra+deu.")


@cache
def _installed() -> list[str]:
    if not shutil.which("tesseract"):
        raise InputError(
            "--ocr needs the program Tesseract, which is not on the PATH. "
            "Run 'apt install tesseract-ocr', or 'conda install -c conda-forge tesseract'."
        )
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, check=False).stdout
    return listing.decode(errors="replace").splitlines()[1:]


def _languages() -> tuple[list[str], bool]:
    """Those to read, and whether there were too many to take them all."""
    known = sorted(set(_installed()) - NOT_LANGUAGES, key=lambda code: (code != "eng", code))
    asked = os.environ.get(LANGUAGES, "").replace("+", " ").split()
    too_many = not asked and len(known) > MOST_LANGUAGES
    chosen = asked or (known if known and not too_many else ["eng"])
    if missing := [code for code in chosen if code not in known]:
        raise InputError(
            f"Tesseract lacks the language {missing[0]!r}. "
            f"Run 'apt install tesseract-ocr-{missing[0]}', or set {LANGUAGES} to one that it has."
        )
    return chosen, too_many


def read_picture(stream: IO[bytes], reading: Reading) -> Iterator[Document]:
    from PIL import Image

    if not reading.options.ocr:
        raise Unreadable("a picture, which --ocr reads")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Any = Image.open(stream, formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP"])
            # The other kinds' frames are previews or animation.
            n_pages = picture.n_frames if picture.format == "TIFF" else 1
            pages = read_pages((_page(picture, number) for number in range(n_pages)), n_pages)
    except Image.DecompressionBombError:
        raise Unreadable(f"over the limit of {2 * (Image.MAX_IMAGE_PIXELS or 0):,} pixels") from None
    except InputError:
        raise
    except (Image.UnidentifiedImageError, SyntaxError, ValueError, TypeError, LookupError):
        raise Damaged("not a picture that can be opened") from None
    if not any(pages):
        raise Unreadable(NOTHING_FOUND)
    if not all(pages):
        reading.omit(f"{pages.count('')} of {n_pages} pages", NOTHING_FOUND)
    yield {"text": paged(pages)}


def _page(picture: Any, number: int) -> Any:
    """Upright, grey on white, and with square pixels, which a fax's are not."""
    from PIL import Image, ImageOps

    picture.seek(number)
    across, down = (float(n) for n in picture.info.get("dpi", (1, 1)))
    page: Any = ImageOps.exif_transpose(picture)
    if page.mode.startswith("I"):
        page = page.convert("I").point(lambda shade: shade / 256)
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    width, height = page.width, page.height * (across / down if 0 < down < across else 1)
    scale = min(1, largest_scale(width, height))
    return page.convert("L").resize((max(1, int(width * scale)), max(1, int(height * scale))))


def largest_scale(width: float, height: float) -> float:
    return min((MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height))


def read_pages(pictures: Iterable[Any], n_pages: int) -> list[str]:
    """The text of each. Workers share the cores, so a second page starts only if there is one to spare."""
    import psutil

    def n_busy() -> int:
        return sum((p.info["name"] or "").startswith("tesseract") for p in psutil.process_iter(["name"]))

    # Mode 1 also turns a page that was scanned on its side or upside down.
    mode = "1" if "osd" in _installed() else "3"
    command = ["tesseract", "stdin", "stdout", "-l", "+".join(_languages()[0]), "--psm", mode]
    jobs: list[Future[str]] = []
    count_pages(found=n_pages)
    with ThreadPoolExecutor(cores()) as pool:
        for picture in pictures:
            while (running := [j for j in jobs if not j.done()]) and max(len(running), n_busy()) >= cores():
                wait(running, return_when=FIRST_COMPLETED)
            allow(PAGE_SECONDS)
            jobs.append(pool.submit(_recognise, command, picture))
    return [job.result() for job in jobs]


def _recognise(command: list[str], picture: Any) -> str:
    picture.save(data := io.BytesIO(), "PPM")
    # Tesseract's own threads fight each other when several pages are read at once.
    env = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        return (
            subprocess.check_output(
                command, input=data.getvalue(), stderr=subprocess.DEVNULL, env=env, timeout=PAGE_SECONDS
            )
            .decode(errors="replace")
            .replace("\r", "")
            .strip()
        )
    except subprocess.SubprocessError:
        return ""  # The page is noted as unread, and does not cost the others.
    finally:
        count_pages(done=1)
