"""Time every feature beside its peer, and print a Markdown table.

Needs the 'peers' and 'cluster' extras, and NLTK's stop words and WordNet for the blog's plain loops.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.cases import Case, Side, all_cases
from benchmarks.inputs import Inputs
from benchmarks.measure import Measured, best_time, watch

GROUPS = ["library", "sources", "commands", "report", "large", "cluster"]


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
        cases = all_cases(data)
        if args.side:
            case = cases[args.side[0]]
            side = (case.ours, case.peer)[args.side[1]]
            assert side and side.call
            print(best_time(side.call, case.repeats))
            return
        print("| Work | Time | Memory | Peer | Its time | Its memory | Ratio | Target |\n" + "|---" * 8 + "|")
        results: dict[Side, Measured] = {}
        for group in args.groups:
            for number, case in enumerate(cases):
                if case.group == group and args.only in case.work:
                    sides = [side for side in (case.ours, case.peer) if side]
                    for i, side in enumerate(sides):
                        if side not in results:
                            results[side] = measure(side, case, [number, i], data)
                    print(row(case, *(results[side] for side in sides)), flush=True)


def measure(side: Side, case: Case, address: list[int], data: Inputs) -> Measured:
    """`address` lets a new process find the side: the case's number, then 0 for ours or 1 for the peer."""
    if side.command is None:
        measured, output = watch(
            [sys.executable, __file__, data.bbc, "--scratch", data.scratch, "--side", *address]
        )
        return measured._replace(seconds=float(output))
    runs = []
    for _ in range(case.repeats):
        out = data.scratch / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        runs.append(watch(side.command(out))[0])
        shutil.rmtree(out)
    return Measured(min(run.seconds for run in runs), max(run.peak_bytes for run in runs))


def row(case: Case, ours: Measured, theirs: Measured | None = None) -> str:
    def cells(measured: Measured) -> list[str]:
        return [f"{measured.seconds:.3g} s", f"{measured.peak_bytes / 1e6:,.0f} MB"]

    compared = [""] * 5
    if case.peer and theirs:
        ratio = theirs.seconds / ours.seconds
        target = (
            "" if case.target is None else f"{case.target}x" + (", **missed**" if ratio < case.target else "")
        )
        compared = [case.peer.name, *cells(theirs), f"{ratio:.{1 if ratio >= 1 else 2}f}x", target]
    return f"| {' | '.join([case.work, *cells(ours), *compared])} |"


if __name__ == "__main__":
    main()
