"""Draw many clouds, on all cores.

The layout holds the GIL, so the work goes to processes. They are plain subprocesses fed through pipes,
because multiprocessing would either fork a process that has Arrow's threads or run the user's script again.
A worker ends as soon as its input closes, so it cannot outlive even a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from traceback import format_exc
from typing import TYPE_CHECKING, Any, NamedTuple

from bbc_tfidf.errors import whole_number
from bbc_tfidf.parallel import cores
from bbc_tfidf.progress import progress

if TYPE_CHECKING:
    from bbc_tfidf.pictures.design import Design

CLOUDS_PER_WORKER = 50  # Starting a worker takes about as long as drawing this many.
MOST_WORKERS = 4  # By default, since each takes over 100 MB.
BATCH = 16


class Cloud(NamedTuple):
    """A .png or .svg file to write, and its words with their weights."""

    path: Path | str
    words: Sequence[str]
    weights: Sequence[float]


def draw_clouds(
    jobs: Iterable[Cloud],
    *,
    width: int = 800,
    height: int = 400,
    seed: int = 0,
    colors: Any = None,
    font: str | os.PathLike[str] | None = None,
    workers: int | None = None,
) -> list[str]:
    """Write each cloud, and return the words that no font could show, in alphabetical order.

    With one worker, which is the default for a few clouds, all is done in this process.
    """
    from bbc_tfidf.pictures.design import Design

    jobs = list(jobs)
    # Made here even when workers draw, so that a wrong option is refused before any starts.
    options: dict[str, Any] = {"width": width, "height": height, "seed": seed, "colors": colors, "font": font}
    design = Design(**options)
    if workers is None:
        workers = max(1, min(cores(), MOST_WORKERS, len(jobs) // CLOUDS_PER_WORKER))
    workers = min(whole_number("workers", workers), len(jobs))
    results = _on_processes(jobs, options, workers) if workers > 1 else (_draw(job, design) for job in jobs)
    with closing(results):
        return sorted({word for words in progress(results, len(jobs), "Clouds", "cloud") for word in words})


def _draw(job: Cloud, design: "Design") -> list[str]:
    drawing = design.compose(job.words, job.weights)
    drawing.save(Path(job.path))
    return drawing.left_out


def _on_processes(jobs: list[Cloud], options: dict[str, Any], workers: int) -> Generator[list[str]]:
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def draw(batch: list[Cloud]) -> list[list[str]]:
        # Plain lists, since unpickling a Series would load pandas in the worker.
        plain = [
            Cloud(str(path), list(map(str, words)), list(map(float, values))) for path, words, values in batch
        ]
        worker = idle.get()
        try:
            return _ask(worker, (options, plain))
        finally:
            idle.put(worker)

    size = min(BATCH, len(jobs) // workers)
    # On the way out, the workers are killed first: that frees the threads that wait for them.
    with ExitStack() as stack:
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(workers):
            worker = _start()
            stack.callback(_stop, worker)
            idle.put(worker)
        for results in threads.map(draw, [jobs[i : i + size] for i in range(0, len(jobs), size)]):
            yield from results


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        # Out of the terminal's reach, so that Ctrl-C goes to the parent alone.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    # Leaving the block closes the pipes and waits. A request may be half sent.
    with suppress(OSError), worker:
        pass


def _ask(worker: subprocess.Popen[bytes], request: object) -> list[list[str]]:
    assert worker.stdin and worker.stdout
    message = pickle.dumps(request)
    try:
        worker.stdin.write(message)
        worker.stdin.flush()
        answer = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise ChildProcessError(
            f"A process drawing clouds ended early (status {worker.wait()}). It may have run out of memory."
        ) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve() -> None:
    """A worker's life: answer each batch with its left-out words, or with the error that it met."""
    requests: SimpleQueue[tuple[dict[str, Any], list[Cloud]]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    # Whatever a library prints must not get among the answers.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    Thread(target=listen, daemon=True).start()
    from bbc_tfidf.pictures.design import Design

    while True:
        options, batch = requests.get()
        answer: object
        try:
            design = Design(**options)
            answer = [_draw(job, design) for job in batch]
        except Exception as error:
            error.add_note(f"In the worker:\n{format_exc()}")
            answer = error
        try:
            answers.write(pickle.dumps(answer))
            answers.flush()
        except OSError:
            os._exit(0)
