"""Which columns of a table hold prose, whatever they are called."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from bbc_tfidf.reading.columns import ROLES, USUAL_NAMES, plain

WORD = re.compile(r"(?<!\S)[^\W\d_][^\s\d@/_=]*(?!\S)")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]{7}")
JSON = re.compile(r"""[\[{\s]*[\[{]\s*["']""")
QUESTION = re.compile(r"[?？؟]|^Q\d|(?:\S+ ){3}")
LABEL = re.compile(r"(?:title|headline|subject|name|address)$")
MANY_WORDS, MOST_CHOICES, FEWEST_ANSWERS = 12, 200, 4
# A column with so many times less than another is nearly empty beside it.
DWARFED = 5


def is_sentence(value: str) -> bool:
    """Names and addresses have capitals or a number in front, and few words.

    >>> [is_sentence(value) for value in ("It is cold.", "Anna de Vries", "12 rue de la Paix")]
    [True, False, False]
    """
    words = WORD.findall(value := value[:300])
    is_running = (
        len(words) > 2 and sum(not word[0].isupper() for word in words) > 1 and not value[0].isdigit()
    )
    return not JSON.match(value) and (is_running or len(words) >= MANY_WORDS or bool(UNSPACED.search(value)))


def is_prose(values: Sequence[str]) -> bool:
    """Many answers are only "None". Choices come again, alone or in lists of those that were ticked."""
    sentences = list(filter(is_sentence, values))
    clauses = [clause.strip() for value in sentences for clause in re.split("[,;|]", value[:300])]
    is_varied = len(set(clauses)) > min(len(clauses) / 2, MOST_CHOICES)
    # Where nearly all say "No", the few who say more still write most of the letters.
    is_bulk = 2 * sum(map(len, sentences)) > sum(map(len, values))
    return is_varied and len(set(sentences)) > min(
        len(values) / 4, FEWEST_ANSWERS if is_bulk else MOST_CHOICES
    )


def prose_columns(names: Sequence[str], sample: Callable[[int], list[str]]) -> tuple[list[int], list[int]]:
    """The places of the text's columns, or none if a usual name tells it, and of prose too slight to count.

    `sample` gives a column's values in some rows, the same for all.
    """

    @cache
    def prose(place: int) -> list[str]:
        """The column's filled values, or none unless they are prose."""
        return values if is_prose(values := list(filter(None, sample(place)))) else []

    plains = list(map(plain, names))
    usual = [i for group in USUAL_NAMES["text"] for i, name in enumerate(plains) if name in group]
    rows = sample(usual[0]) if usual else []
    n_usual = sum(map(bool, rows))
    free = [i for i, name in enumerate(plains) if ROLES.get(name, "text") == "text"]
    titles = [i for i, name in enumerate(plains) if ROLES.get(name) == "title"][:1]
    titles = [i for i in titles if 2 * len(set(values := sample(i))) > len(values)]
    # A `Comment` beside open questions is one more of them.
    is_sure = bool(usual) and not (
        plains[usual[0]] in USUAL_NAMES["text"][-1]
        and any("?" in names[i] and prose(i) for i in free if i != usual[0])
    )
    is_full = n_usual * DWARFED > len(rows)
    if is_sure and (is_full or (titles and n_usual)):
        return [], []
    filled = {i: prose(i) for i in free if prose(i)}
    sizes = {i: sum(map(len, values)) for i, values in filled.items()}
    asked = [i for i in filled if QUESTION.search(names[i])]
    if usual and n_usual * DWARFED > max(map(len, filled.values()), default=-1) and (is_sure or not asked):
        return [], []
    large = [i for i in filled if sizes[i] * DWARFED > max(sizes.values())]
    texts = sorted({*asked, *usual[:is_full], *(i for i in large if not LABEL.search(plains[i]))}) or [
        i for i in large if sizes[i] > 100 * len(filled[i])
    ]
    # A title cannot go in front of several answers, so it is one of them.
    texts = sorted(texts + titles) if len(texts) > 1 else texts
    return texts, [i for i in filled if texts and i not in texts]
