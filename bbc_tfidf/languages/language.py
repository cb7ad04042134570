"""A language is one value: its stop list, stemmer, case rules and elisions."""

from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc
import regex
import Stemmer

from bbc_tfidf.base.arrays import Strings, flags, holding, matching, rewrite
from bbc_tfidf.languages.characters import APOSTROPHES, ONE_SHAPE, all_at_once, folded, replaced
from bbc_tfidf.languages.lists import stop_lists

SYMBOL = regex.compile(
    r"""(?=[^a-z\p{L}\p{N}\p{M}\n]) (?:
        ' [sS] $                                        # a possessive
      | , (?<=\d,) (?=\d{3}(?!\d) | \d\d,\d{3})         # a thousands mark
      | (?! [-.,:/⁄٫] (?<=[\d%].|^.|[-\p{Sc}]\.) [\p{Sc}.]? \d   # all else, but what tells numbers apart,
          | \p{Sc} (?:\.?\d|(?<=\d.)) | [%‰] (?<=\d.)
          | & (?<=\w&) \w | [+\#]+ (?<=^\w[+\#]+) $     # what tells M&S from Ms,
          | ' (?<=\w') (?i:t|ll|d|ve|re|m) (?:'|$)      # and what tells he'll from hell
        ) .
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
# The commonest kinds of word that SYMBOL leaves whole, and that it rids of all of `PLAIN_SYMBOLS`.
PLAIN_NUMBER = r"^[£$€]?[0-9]+([-./:][0-9]+)*(%|[a-z]*)$"
PLAIN_JOINED = r"^([a-z]+([-_][a-z]+)*([-_][0-9]+)?('s)?|[£$€]?[0-9]+(,[0-9]{3})+)$"
PLAIN_SYMBOLS = ["'s", "-", "_", ","]
APOSTROPHE = f"(?:[{APOSTROPHES}]|&(?:amp;)?(?:#0?39|#x27|#8217|#x2019|apos|rsquo);)"
TWO, BYTES = pa.scalar(2), pa.large_binary()
MANY = 500
"""Fewer words do not repay Arrow for compiling a pattern."""
DOTTED = regex.compile(r"(?:\p{Lu}\.)+\p{Lu}\.?")
SYLLABLE_WORD = regex.compile("[\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af]")
"""One Han character or Hangul syllable is a whole word."""


@dataclass(frozen=True, eq=False)
class Language:
    """The rules that the steps of the chain apply. `languages.py` has a row for each language."""

    code: str
    name: str
    script: str = "Latin"
    letters: dict[str, str] = field(default_factory=dict)
    """Letters to replace before folding case, such as Turkish `I`, and marks that writers may leave out."""
    elision: str = ""
    """A pattern for the small words that are written onto the front of the next, such as `l'`."""
    ending: str = ""
    """A pattern for those that are written onto the end, such as `-t-il`."""
    scraps: str = ""
    """A pattern, for Arrow, for stop words that are too many to list."""
    stemmed_as: str = ""
    """Another language whose stemmer serves."""
    acronyms: tuple[str, ...] = ()
    """These are no stop words when written in capitals."""
    stops: str = ""
    """Marks that end a sentence here, and not in other languages."""
    has_ordinal_dots: bool = False
    """`3. Oktober` is no end of a sentence."""
    nouns_have_capitals: bool = False
    has_word_classes: bool = False
    """A table gives each word's class. Without one, nouns are told by the small words around them."""
    inflects_names: bool = True
    """`Parlament` and `Parlaments` are one name."""
    has_of_in_names: bool = True
    """As in `Dominique de Villepin`."""

    is_tidy = True
    """Whether damaged text is mended, and a word that a step has made too short is dropped."""

    @cached_property
    def stemmer(self) -> str | None:
        """PyStemmer's name for the language, if it has it."""
        name = (self.stemmed_as or self.name).lower()
        return name if name in Stemmer.algorithms() else None

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """As the steps before leave them, with their symbols and without."""
        languages, words = stop_lists()
        listed = self.fold("\n".join(words.filter(pc.equal(languages, self.code)).to_pylist()))
        return frozenset([*listed.split(), *self.strip(listed).split()])

    @cached_property
    def attached(self) -> regex.Pattern | None:
        """Parts a word into its elisions, the word itself, and its ending."""
        if not (self.elision or self.ending):
            return None
        pattern = rf"((?:(?:{self.elision or '(?!)'})(?=\w)){{0,2}})(.+?)((?:{self.ending or '(?!)'})?)"
        return regex.compile(pattern.replace("'", APOSTROPHE), regex.IGNORECASE | regex.DOTALL)

    def fold(self, text: str) -> str:
        """Lower case, for one word or for the lines of a text."""
        return folded(replaced(text, self.letters))

    def lowercase(self, words: Strings) -> Strings:
        own_letters = "".join(filter(str.isascii, self.letters)).encode()
        unusual = flags(pc.invert(pc.string_is_ascii(words)))
        if own_letters:
            unusual |= holding(words, own_letters)
        return pc.ascii_lower(rewrite(words, unusual, all_at_once(self.fold)))

    def strip(self, text: str) -> str:
        """Without the symbols that tell no terms apart."""
        return SYMBOL.sub("", replaced(text, ONE_SHAPE))

    def strip_all(self, words: Strings) -> Strings:
        """`strip` for many words, of which few reach Python."""
        # Unicode counts one of the apostrophes as a letter.
        unusual = flags(pc.invert(pc.utf8_is_alnum(words))) | holding(words, "ʼ".encode()[:1])
        if self.is_tidy and unusual.sum() > MANY:
            unusual &= ~matching(words, PLAIN_NUMBER, unusual)
            is_joined = matching(words, PLAIN_JOINED, unusual)
            bare = words.filter(is_joined)
            for symbol in PLAIN_SYMBOLS:
                bare = pc.replace_substring(bare, symbol, "")
            words, unusual = pc.replace_with_mask(words, is_joined, bare), unusual & ~is_joined
        return rewrite(words, unusual, all_at_once(self.strip))

    def is_short(self, words: Strings) -> pa.BooleanArray:
        short = pc.less(pc.utf8_length(words), TWO)
        if not short.true_count:
            return short
        short = pa.array(flags(short))
        no_words = [not self.is_whole_word(word) for word in words.filter(short).to_pylist()]
        return pc.replace_with_mask(short, short, pa.array(no_words))

    def is_whole_word(self, character: str) -> bool:
        return bool(SYLLABLE_WORD.match(character))

    def uncontracted(self, words: Strings) -> Strings:
        """The word that decides whether each is a stop word."""
        return words

    def lemmatise(self, words: Strings, written: Strings | None, before_stem: bool) -> Strings:
        return words

    def stem(self, words: Strings) -> Strings:
        if self.stemmer is None:
            return words
        picked = self.may_have_ending(words).fill_null(False)
        # As bytes, which spares the stemmer a conversion each way.
        stemmed = Stemmer.Stemmer(self.stemmer, maxCacheSize=0).stemWords(
            words.filter(picked).cast(BYTES).to_numpy(zero_copy_only=False).tolist()
        )
        stems = pc.replace_with_mask(words, picked, pa.array(stemmed, BYTES).cast(words.type))
        return pc.if_else(pc.less(pc.utf8_length(stems), TWO), words, stems)

    def may_have_ending(self, words: Strings) -> pa.BooleanArray:
        return words.is_valid()

    def is_acronym(self, written: str) -> bool:
        """Whether a stop word is written so that it must be something else, as `US` and `A.M.` are."""
        bare = written[:-2] if written.endswith("s") and written[-2:-1] in APOSTROPHES else written
        return bare in self.acronyms or ("." in bare and bool(DOTTED.fullmatch(bare)))

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"
