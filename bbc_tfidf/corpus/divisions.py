"""The chapters of a long text, and the turns of a transcript."""

from collections import Counter
from itertools import pairwise

import regex

from bbc_tfidf.reading.documents import LONGEST_TITLE
from bbc_tfidf.reading.outline import HEADING_END

# Where a chapter starts, and its title.
Chapter = tuple[int, str]

LINE_START = r"(?<![^\n\f])[ \t]*+"
HEADING = regex.compile(rf"{LINE_START}([^\n\f]{{0,{LONGEST_TITLE}}}\S)[ \t]*+({HEADING_END}++)(?![^\r\n])")
CHAPTERS = "chapter|chapitre|kapitel|cap[ií]tulo|capitolo|hoofdstuk|kapittel|rozdział|kapitola|luku|глава"
VOLUMES = "volume|book|part|act|tome|livre|partie|band|buch|teil|libro|parte|deel|том|книга|часть"
SPELT = r"""(?: (?:twen|thir|for|fif|six|seven|eigh|nine)ty [-\ ]? )?
    (?: one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen | (?<=ty) )"""
NUMBERED = regex.compile(
    rf"""{LINE_START} (?P<line>
        (?=\p{{Lu}}) (?i: {CHAPTERS} | (?P<volume>{VOLUMES}) ) [ \xa0]++
        (?: (?P<number> \d{{1,3}} | [IVXLC]+ | (?i: {SPELT} ) )
            (?: (?: [.:] | [ ]*+[-–—] | [ \t]++\p{{Lu}} ) (?!\d) [^\r\n\f]{{0,100}} )?
        # Any word may be another language's number, but "Chapter Summary" opens none.
        | (?(volume)(*FAIL)) (?P<number> (?:(?i:the[ ])|(?<!(?i:chapter)[ ]+)) [\p{{L}}-]+ | [ivxlc]+ ) \.? )
      | (?P<number> \d+\. | \p{{Lu}}\w+(?i:tes) ) [ ] (?i:kapitel) \.?
      | 第 (?P<number> [\d一二三四五六七八九十百零〇]+ ) [章回] (?: [ \u3000] [^\r\n\f]{{0,40}} )?
    ) [^\S\n\f]*+ (?![^\n\f])""",
    regex.VERBOSE,
)
AFTER_WRAPPED = regex.compile(r"(?<=.{40}[\p{Ll},] ?\r?\n)")
LONGEST_ENTRY = 200
"""Characters between two lines of a table of contents."""

LONGEST_TURN = 10_000
"""Characters, on average. Any long book has a few lines that start like "First:"."""
TIME = r"[\[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?(?: ?[AaPp][Mm])?[\])]?"
NAME = r"[\p{Lu}\p{Lo}][\w.'’-]{0,24}+(?: (?:[\p{Lu}\p{Lo}\d][\w.'’-]{0,24}+(?!:\d)|de|van|von|der)){0,3}"
LABEL = regex.compile(
    rf"{LINE_START}(?:{TIME}[ \t-]*+)?({NAME})(?:(?:[ \t]*+{TIME})?(?: ?:(?=\s)|：)|[ \t]++{TIME}(?=\r?\n))"
)


def chapters_of(text: str) -> list[tuple[str, str]]:
    """Each one's title and text. What stands before the first has no title, and one line there joins it."""
    chapters = _by_headings(text) or _by_numbers(text) or [(0, "")]
    has_front = "\n" in text[: chapters[0][0]].strip()
    chapters = [(0, ""), *chapters] if has_front else [(0, chapters[0][1]), *chapters[1:]]
    return [(title, text[start:end]) for (start, title), (end, _) in pairwise([*chapters, (len(text), "")])]


def _by_headings(text: str) -> list[Chapter]:
    """Down to the highest level that has two. A heading with nothing under it joins the next."""
    found = list(HEADING.finditer(text)) if HEADING_END in text else []
    levels = Counter(len(heading[2]) for heading in found)
    lowest = min((level for level, n in levels.items() if n > 1), default=0)
    chapters: list[Chapter] = []
    end = 0
    for heading in (heading for heading in found if len(heading[2]) <= lowest):
        joins = chapters and not text[end : heading.start()].strip()
        start, above = chapters.pop() if joins else (heading.start(), "")
        chapters.append((start, f"{above}: {heading[1]}" if above else heading[1]))
        end = heading.end()
    return chapters


def _by_numbers(text: str) -> list[Chapter]:
    """A volume counts where it stands straight above a chapter. With no chapters, volumes serve."""
    lines = [line for line in NUMBERED.finditer(text) if not _goes_on(text, line)]
    has_chapters = any(not line["volume"] for line in lines)
    found, volume, start = [], "", None
    for line, end in zip(lines, [*(line.start() for line in lines[1:]), len(text)], strict=False):
        size = len(text[line.end() : end].strip())
        if has_chapters and line["volume"]:
            volume, start = (line["line"].strip(), line.start()) if size < LONGEST_ENTRY else (volume, None)
            continue
        title = ", ".join(filter(None, [volume, " ".join(line["line"].split())]))
        key = (*volume.casefold().replace(".", " ").split()[:2], line["number"].casefold())
        found.append((line.start() if start is None else start, title, key, size))
        start = None
    # A table of contents names what stands elsewhere too. Its last line may be above a long preface.
    n_named, listed, in_list = Counter(key for _, _, key, _ in found), set(), False
    chapters, current = [], None
    for start, title, key, size in found:
        is_close = size < LONGEST_ENTRY
        if n_named[key] > 1 and key not in listed and (is_close or in_list):
            listed.add(key)
            in_list = is_close
            continue
        in_list = False
        # A page's header repeats the chapter that it is in.
        if size and key != current:
            chapters.append((start, title))
            current = key
    return chapters


def _goes_on(text: str, line: regex.Match[str]) -> bool:
    """Whether it is the rest of a wrapped sentence, as in "we saw this in / Chapter 3. It follows"."""
    return "." in line["line"] and bool(AFTER_WRAPPED.match(text, line.start()))


def turns_of(text: str, named: object = None) -> list[tuple[str, str]]:
    """Each one's speaker and words. In a transcript someone speaks twice, or two labels open the text."""
    # Subtitles have a turn in each paragraph, and its speaker on a line of their own column.
    if isinstance(named, str) and named.count("\n") == text.count("\n\n"):
        return list(zip(named.split("\n"), text.split("\n\n"), strict=True))
    front, *rest = LABEL.split(text)
    speakers = rest[::2]
    is_talk = len(set(speakers)) < len(speakers) or (len(speakers) > 1 and not front.strip())
    if not is_talk or len(text) > LONGEST_TURN * len(speakers):
        return [("", text)]
    return [("", front), *zip(speakers, rest[1::2], strict=True)]
