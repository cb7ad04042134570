"""The benchmark's inputs, made once from the BBC corpus and kept in a scratch folder.

Generated text is runs of real text in which every rare word is replaced by an invented one. Those come
from a Zipf law with no last rank, so the vocabulary keeps growing as real text's does.
"""

import shutil
import string
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

import bbc_tfidf as bt
from bbc_tfidf.base.arrays import Ints, Strings, column, encode, join, ranges, strings

PART_MB = 10
RUNS, RUN_WORDS = 2, 190
RARE = 3
"""A spelling that the corpus has at most this often is replaced."""
HEAPS = 0.65
"""The number of invented words grows as this power of the text's length."""
FIRST_RANK = 600
"""Set so that 5 MB of generated text has about as many terms as the corpus."""
SYLLABLES = strings([a + b for a in "bcdfghklmnprstvw" for b in ("a", "e", "i", "o", "u", "an", "er", "ol")])
ENDINGS = strings(["", "", "", "", "s", "s", "ed", "ing", "ly", "ation", "ers", "'s", "-based", "-led"])


def invented(rank: Ints) -> Strings:
    """A spelling for each rank: words, names and sums in about the corpus's proportions."""
    base = len(SYLLABLES)
    digits = [pa.array(rank // base**i % base, mask=rank < base**i) for i in range(6)]
    parts = [SYLLABLES.take(digit).fill_null("") for digit in digits]
    words = join([*parts, ENDINGS.take(rank % 1009 % len(ENDINGS))], "")
    words = pc.if_else(rank % 3 == 0, pc.ascii_capitalize(words), words)
    sums = join([strings(["£", "$", ""]).take(rank % 3), strings(pa.array(rank / 10))], "")
    return pc.if_else(rank % 11 == 0, sums, words)


def _texts_in(path: Path) -> list[str]:
    return pd.read_parquet(path)["text"].tolist()


@dataclass
class Inputs:
    bbc: Path
    scratch: Path

    @cached_property
    def articles(self) -> pd.DataFrame:
        return bt.load(self.bbc)

    @cached_property
    def _words(self) -> tuple[Ints, Strings, Ints, Strings]:
        """The corpus as codes, and for each code its text, whether it is rare, and its punctuation."""
        codes, words = encode(pc.split_pattern(strings(self.articles["text"]), " ").flatten())
        tails = pc.replace_substring_regex(words, r'(?s)^.*?([.,"]*)$', r"\1")
        return codes, words, np.bincount(codes) <= RARE, tails

    def generate(self, seed: int, n_docs: int, run_words: int = RUN_WORDS) -> pd.DataFrame:
        codes, words, is_rare, tails = self._words
        random = np.random.default_rng(seed)
        near = random.integers(0, len(codes) - 50_000, n_docs)
        firsts = np.repeat(near, RUNS) + random.integers(0, 50_000 - run_words, n_docs * RUNS)
        drawn = codes[ranges(firsts, np.full(len(firsts), run_words))]
        rare = is_rare[drawn]
        # Within one document, a rare word is always replaced by the same one.
        same, distinct = pd.factorize(np.flatnonzero(rare) // (RUNS * run_words) * len(words) + drawn[rare])
        rank = FIRST_RANK * (1 + random.pareto(1 / HEAPS - 1, len(distinct)))
        rank = np.minimum(rank, 2**41).astype(np.int64)[same]
        fresh = join([invented(rank), tails.take(drawn[rare])], "")
        stream = pc.replace_with_mask(words.take(drawn), rare, fresh)
        lists = pa.LargeListArray.from_arrays(np.arange(n_docs + 1) * RUNS * run_words, stream)
        texts = pc.binary_join(lists, pa.scalar(" ", pa.large_string()))
        ids = [f"{seed:04}-{i:06}" for i in range(n_docs)]
        return pd.DataFrame(
            {"id": ids, "category": (near * 5 // len(codes)).astype(str), "text": column(texts)}
        )

    def _made(self, name: str, make: Callable[[Path], object]) -> Path:
        path = self.scratch / name
        if not path.exists():
            unfinished = self.scratch / "unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            make(unfinished / name)
            (unfinished / name).rename(path)
        return path

    def parts(self, megabytes: int) -> Path:
        """A folder of Parquet parts with that much generated text."""

        def make(folder: Path) -> None:
            folder.mkdir()
            n_docs = round(PART_MB * 1e6 / self.generate(0, 2000)["text"].str.encode("utf-8").map(len).mean())
            for seed in range(megabytes // PART_MB):
                self.generate(seed, n_docs).to_parquet(folder / f"{seed:04}.parquet", index=False)

        return self._made(f"{megabytes}MB", make)

    def texts(self, megabytes: int | None) -> list[str]:
        """The BBC's texts, or that much generated text."""
        if megabytes is None:
            return self.articles["text"].tolist()
        return [text for part in sorted(self.parts(megabytes).iterdir()) for text in _texts_in(part)]

    def kept(self, name: str, make: Callable[[], list[str]]) -> list[str]:
        """The texts that `make` gives, which is called only once."""
        return _texts_in(
            self._made(f"{name}.parquet", lambda to: pd.DataFrame({"text": make()}).to_parquet(to))
        )

    def posts(self) -> list[str]:
        """30,000 very short posts, 3.4 MB. Most name a user, half have a link, and some a tag or emoji."""
        random = Random(0)

        def code(n: int) -> str:
            return "".join(random.choices(string.ascii_letters + string.digits, k=n))

        def post(text: str) -> str:
            words = text.split()
            user = f"@{random.choice(words).strip(string.punctuation)}_{int(random.paretovariate(0.5))}"
            extras = {
                f"#{random.choice(words)}": 0.3,
                random.choice("😀😭🎉👍"): 0.2,
                f"https://t.co/{code(10)}": 0.5,
            }
            ending = [extra for extra, share in extras.items() if random.random() < share]
            return " ".join([user] * (random.random() < 0.7) + words + ending)

        return self.kept("posts", lambda: list(map(post, self.generate(3, 30_000, run_words=8)["text"])))

    def wire_copy(self) -> list[str]:
        """10,000 stories, 8 MB: a headline in capitals, wrapped lines, and one word in six a figure."""
        random = Random(0)

        def figure() -> str:
            n = int(10 ** random.uniform(0, 6))
            return random.choice(
                [f"{n:,}", f"{n / 100:.2f}", f"${n / 10:.1f}m", f"{n % 999 / 10}%", f"{n % 99}-1/2"]
            )

        def story(text: str) -> str:
            words = text.split()
            body = " ".join(figure() if random.random() < 1 / 6 else word for word in words[7:])
            return f"{' '.join(words[:7]).upper()}\n{textwrap.fill(body, 64)}"

        return self.kept("wire", lambda: list(map(story, self.generate(4, 10_000, run_words=66)["text"])))

    def long_documents(self) -> list[str]:
        """Five documents of 2 MB."""
        return self.kept("long", lambda: ["\n\n".join(self.texts(PART_MB)[i::5]) for i in range(5)])

    def tiny_files(self, n_files: int) -> Path:
        def make(folder: Path) -> None:
            for doc in self.generate(1, n_files, run_words=16).itertuples():
                (folder / doc.category).mkdir(parents=True, exist_ok=True)
                (folder / doc.category / f"{doc.id}.txt").write_text(doc.text, encoding="utf-8")

        return self._made(f"{n_files}-files", make)

    def one_document(self, megabytes: int, spaces: bool = True) -> Path:
        def make(path: Path) -> None:
            text = "\n\n".join(self.texts(-(-megabytes // PART_MB) * PART_MB))
            text = text if spaces else "".join(text.split())
            path.write_text(text[: megabytes * 10**6], encoding="utf-8")

        return self._made(f"{megabytes}MB-{'prose' if spaces else 'unspaced'}.txt", make)

    def saved_as(self, suffix: str) -> Path:
        """The BBC corpus as a zip or a table."""
        table = self.articles[["category", "text"]]
        writers: dict[str, Callable[[Path], object]] = {
            "zip": lambda path: shutil.make_archive(str(path.with_suffix("")), "zip", self.bbc),
            "csv": lambda path: table.to_csv(path, index=False),
            "csv.gz": lambda path: table.to_csv(path, index=False),
            "tsv": lambda path: table.to_csv(path, index=False, sep="\t"),
            "jsonl": lambda path: table.to_json(path, orient="records", lines=True),
            "parquet": lambda path: table.to_parquet(path, index=False),
        }
        return self._made(f"bbc.{suffix}", writers[suffix])
