"""Time every feature beside its peer, and print a Markdown table.

Needs the 'peers' and 'cluster' extras, and NLTK's stop words and WordNet for the blog's plain loops.
"""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.cases import Case, Side, all_cases
from benchmarks.inputs import Inputs
from benchmarks.languages import language_cases
from benchmarks.measure import ENOUGH_SECONDS, Measured, best_time, watch
from benchmarks.page import page_cases
from benchmarks.phrases import phrase_cases
from benchmarks.themes import theme_cases

GROUPS = ["library", "languages", "sources", "commands", "report", "page", "1GB", "cluster", "extra", "5GB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bbc", nargs="?", default="bbc", type=Path, help="the BBC corpus (default: bbc)")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows whose work has this text")
    parser.add_argument("--scratch", type=Path, help="keep the generated inputs here, for the next run")
    parser.add_argument("--side", nargs=2, type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not args.bbc.is_dir():
        parser.error(f"No folder {str(args.bbc)!r}. Run 'bbc-tfidf fetch', or give the corpus's folder")

    with tempfile.TemporaryDirectory() as temporary:
        data = Inputs(args.bbc.resolve(), args.scratch or Path(temporary))
        makers = [all_cases, phrase_cases, theme_cases, language_cases, page_cases]
        cases = [case for make in makers for case in make(data)]
        if args.side:
            case = cases[args.side[0]]
            side = (case.ours, case.peer)[args.side[1]]
            assert side and side.call
            print(best_time(side.call, 1 if case.first_call else case.repeats))
            return
        print("| Work | Time | Memory | Peer | Its time | Its memory | Ratio | Target |\n" + "|---" * 8 + "|")
        results: dict[tuple[Side, bool], Measured] = {}
        failures = []
        for group in args.groups:
            start = time.perf_counter()
            for number, case in enumerate(cases):
                if case.group == group and args.only in case.work:
                    keys = [(side, case.first_call) for side in (case.ours, case.peer) if side]
                    try:
                        for i, key in enumerate(keys):
                            results[key] = results.get(key) or measure(key[0], case, [number, i], data)
                        print(row(case, *map(results.__getitem__, keys)), flush=True)
                    except ChildProcessError as error:
                        print(f"| {case.work} | **failed** |", flush=True)
                        failures.append(str(error))
            print(f"The group {group!r} took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    sys.exit("\n".join(failures) or None)


def measure(side: Side, case: Case, address: list[int], data: Inputs) -> Measured:
    """`address` lets a new process find the side: the case's number, then 0 for ours or 1 for the peer."""

    def in_new_process() -> Measured:
        if side.command is None:
            measured, output = watch(
                [sys.executable, __file__, data.bbc, "--scratch", data.scratch, "--side", *address]
            )
            return measured._replace(seconds=float(output))
        out = data.scratch / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        return watch(side.command(out))[0]

    runs: list[Measured] = []
    n_processes = case.repeats if side.command or case.first_call else 1
    while len(runs) < n_processes and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(in_new_process())
    return Measured(min(run.seconds for run in runs), max(run.peak_bytes for run in runs))


def row(case: Case, ours: Measured, theirs: Measured | None = None) -> str:
    def cells(measured: Measured) -> list[str]:
        taken = (
            f"{measured.seconds:.3g} s" if measured.seconds >= 0.9995 else f"{measured.seconds * 1e3:.3g} ms"
        )
        return [taken, f"{measured.peak_bytes / 1e6:,.0f} MB"]

    compared, targets = [""] * 4, {}
    if case.peer and theirs:
        ratio = theirs.seconds / ours.seconds
        compared = [case.peer.name, *cells(theirs), f"{ratio:.{1 if ratio >= 1 else 2}f}x"]
        if case.target:
            targets[f"{case.target}x"] = ratio >= case.target
    if case.most_seconds:
        targets[f"{case.most_seconds * 1e3:,g} ms"] = ours.seconds <= case.most_seconds
    if case.most_bytes:
        targets[f"{case.most_bytes / 1e6:,.0f} MB"] = ours.peak_bytes <= case.most_bytes
    met = "; ".join(target + ("" if is_met else ", **missed**") for target, is_met in targets.items())
    return f"| {' | '.join([case.work, *cells(ours), *compared, met])} |"


if __name__ == "__main__":
    main()
