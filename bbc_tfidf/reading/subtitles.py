"""Subtitles and the transcripts of meetings."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading

# A cue's times, with its id if it has one.
CUE = r"(?m)(?:(?<=\n\n).+\n|^\d+ *\n)?^ *\d+:[\d:.,]+ *--> *\d+:.*"
# Comments, tags, styles, sounds such as [Music] or (laughs), and the marks for a new voice.
UNSPOKEN = (
    r"(?m)\n\nNOTE\b.*(?:\n.+)*|<rt>.*?</rt>|</?\w[^<>\n]*>|\{\\[^{}]*\}|\[[^\[\]]*\]:?|[♪♫]"
    r"|\([A-Z ]+\)|^[- ]*\([^()]*\):?|^(?:- ?|(?:>|&gt;){2,} *)"
)
LABEL = r"([\w+][^:\n?!]{0,59}):(?: +|$)"


def read_subtitles(data: bytes, reading: Reading) -> Iterator[Document]:
    """Each turn is a paragraph, and `turn_speakers` has a line for each."""
    _, *chunks = re.split(CUE, reading.decode(data).replace("\xa0", " "))
    if not chunks:
        raise Unreadable("no cues with times, such as 00:01.000 --> 00:04.000")
    cues = [_lines(chunk) for chunk in chunks]
    # YouTube shows each line again while the next comes in. Elsewhere a line that is repeated was said twice.
    overlaps = [0, *(_overlap(before, cue) for before, cue in pairwise(cues))]
    if 3 * sum(map(bool, overlaps)) >= len(cues) and max(map(len, cues)) > 1:
        cues = [cue[n:] for cue, n in zip(cues, overlaps, strict=True)]
    labels = Counter(found[1] for cue in cues for line in cue if (found := re.match(LABEL, line)))
    # Zoom labels every cue, with whatever people call themselves. Elsewhere "Remember:" may be speech.
    are_all_names = 2 * labels.total() > len(cues)
    names = {
        name for name, n in labels.items() if are_all_names or name.isupper() or (n > 1 and name.istitle())
    }
    turns: list[tuple[str, list[str]]] = [("", [])]
    for line in (line for cue in cues for line in cue):
        if (found := re.match("\0(.*?)\0", line)) or ((found := re.match(LABEL, line)) and found[1] in names):
            turns += [(found[1], [])] * (found[1] != turns[-1][0])
            line = line[found.end() :]
        turns[-1][1].extend(line.split())
    turns = [turn for turn in turns if turn[1]]
    speakers = "\n".join(name for name, _ in turns)
    yield {"text": "\n\n".join(" ".join(words) for _, words in turns), "turn_speakers": speakers or None}


def _lines(cue: str) -> list[str]:
    """A voice's name opens a line, between NULs."""
    spoken = re.sub(UNSPOKEN, "", re.sub(r"<v(?:\.[^ <>]*)? ([^<>\n]+)>", "\n\0\\1\0", cue))
    return list(filter(None, map(str.strip, html.unescape(spoken).split("\n"))))


def _overlap(before: list[str], cue: list[str]) -> int:
    """How many of a cue's first lines ended the one before. A screen shows only a few."""
    return next((n for n in (4, 3, 2, 1) if n <= len(cue) and cue[:n] == before[-n:]), 0)
