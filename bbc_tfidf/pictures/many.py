"""Draw many clouds, on all cores. The layout holds the GIL, so the work goes to processes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from bbc_tfidf.base.parallel import cores, on_processes
from bbc_tfidf.base.progress import progress
from bbc_tfidf.pictures.design import Design
from bbc_tfidf.pictures.fonts import note_no_font

CLOUDS_PER_WORKER = 50  # Starting a worker takes about as long as drawing this many.
MOST_WORKERS = 4  # Each takes over 100 MB.
BATCH = 16
MOST_HELD = 2500


class Cloud(NamedTuple):
    """A .png or .svg file to write, and its words with their weights."""

    path: Path
    words: Sequence[str]
    weights: Sequence[float]


def draw_clouds(clouds: Iterable[Cloud], n_clouds: int, **options: Any) -> None:
    """Write each cloud, with the options of `Design`."""
    with drawing(clouds, n_clouds, **options):
        pass


@contextmanager
def drawing(clouds: Iterable[Cloud], n_clouds: int, **options: Any) -> Iterator[None]:
    """`draw_clouds`, while the block does other work. Its end waits for them."""
    Design(**options)  # A wrong option is refused before any worker starts.
    waiting = iter(clouds)
    batches = iter(lambda: list(islice(waiting, BATCH)), [])
    workers = min(cores(), MOST_WORKERS, n_clouds // CLOUDS_PER_WORKER)
    with closing(on_processes(partial(_draw, options), batches, workers, MOST_HELD // BATCH)) as drawn:
        first = next(drawn, [])
        yield
        left_out = progress(chain(first, chain.from_iterable(drawn)), n_clouds, "Clouds", "cloud")
        note_no_font(sorted(set(chain.from_iterable(left_out))))


def _draw(options: dict[str, Any], clouds: list[Cloud]) -> list[list[str]]:
    """For each cloud, the words that no font could show."""
    design, left_out = Design(**options), []
    for path, words, weights in clouds:
        drawing = design.compose(words, weights)
        drawing.save(path)
        left_out.append(drawing.left_out)
    return left_out
