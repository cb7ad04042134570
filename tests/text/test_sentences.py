"""Sentences, and where they and names stand in the text as it was given."""

import random
import re
import textwrap

import numpy as np
import pytest

import bbc_tfidf as bt
from bbc_tfidf.annotate import kept
from bbc_tfidf.corpus.spans import Spans

LONG = "The ferry left the harbour at dawn with two hundred people on"
CASES = {
    "stops": "It rained.| Did it?| Yes!| so it goes.| 20 came.",
    "titles": "Capt. Smith met Dr. Ames and Gen. Jones.| Thank you, sir.| Leeds is near St. Ives.",
    "initials": "J. K. Rowling and J.R.R. Tolkien wrote.| So did John I. Ames.",
    "a small initial": "It is by J. A. Smith.",
    "a postscript": "Goodbye.|\nP.S. The key is here.",
    "after dots": "The U.S. Congress, U.S. Hispanic voters and U.S. Sen. Ames agree.",
    "after a firm": "Acme Co. Ltd. and Acme Inc. President Lee and Acme Inc. Dr. Ames agree.",
    "an opener": "He lives on Main St.| The house is red.",
    "dots": "They sell in the U.S.| Microsoft too.| The U.S. Army, U.S. Army or U.S. NATO do not.",
    "firms": "It is Acme Inc.| Shares fell.| Acme Inc. said so.| Acme Inc. Chief Executive Ann Lee left.",
    "times": "We met at 5 p.m. Monday, e.g. Ann and I.| We left at 6 p.m.| It was late.",
    "figures": "See No. 5 and Fig. 2 for 3.5 tons.| I said no.| Ann agreed.",
    "citations": "Lee v. Ames, 12 U.S. 345 (1990).| See id. at 3.| See 3 F. Supp. 2d 4 (9th Cir. 2001).",
    "a last word": "Show your ID.| Staff check it.| See ibid.| Courts agree.",
    "versus": "See Lee v. The Queen, cl. 2.| It names Henry V.| The rest is lost.",
    "science": "Lee et al. (2019) grew E. coli and Bacillus sp. in it.| See Fig. 2a, Eq. 3 and ref. 12.",
    "quotes": '"Why?" he asked.| "Go home."| She left (at last).| Apples, pears etc., and more.',
    "ellipsis": "Well... maybe not...| Ann knows . . . or did.",
    "no space": "It ended.|Then came notes.txt today.",
    "apart": "It rained .| Mr . Ames left ! )| He ran.",
    "links": "See www.example.org/a.b for more.| Or http://example.org/x| Thanks :)| Bye",
    "notes": "It rained.[3]| We left.12| Ann read p.4 Monday.",
    "a rule": "Yours ------| This mail is private.",
    "paragraphs": "A heading|\n\nand a body that goes\n\fon over a page",
    "lines": "Ann Lee|\nHarbour Office|\nLeeds",
    "a small word": "We went to the\nHarbour Office.",
    "bullets": "We need:|\n- eggs|\n• milk|\n*bread",
    "numbers": "1. Open the box|\n2. Take it out|\na) look at it",
    "roman numbers": "It shall:|\n(i) pay;|\n(ii) repair|\niv. Close|\nIII. Other business",
    "wrapped before names": f"{LONG} deck told\nAmes, {LONG} the\nMersey, {LONG} the\nTyne.",
    "wrapped": f"{LONG}\nboard, and {LONG}e\ndeck, with its master and his long-serving mate, Mr\nAmes.",
    "a short line": f"Ferry sails|\n{LONG}\nboard, and {LONG}\nboard, and {LONG}\nboard.",
    "an indent": f"{LONG}\nboard, and {LONG}\nboard, and {LONG} board|\n    {LONG} board.",
    "all indented": f"{LONG}\n  board, and {LONG}\n  board, and {LONG} Mr\n  Ames's {LONG}\n  board.",
    "quoted mail": f"> {LONG} the high\n> deck.|\n> It sank.",
    "zh": "今天下雨。|「你好！」|我们回家？",
    "hi": "यह घर है।| वह बड़ा है।",
    "ur": "یہ گھر ہے۔| وہ بڑا ہے؟| ہاں",
    "el": "Τι κάνεις;| Καλά είμαι.",
    "de": "Am 3. Oktober kam Dr. Braun bzw. Frau Roth.| Es regnete, z.B. Montag.",
    "fr": "M. Dupont est venu.| Il pleut !| Quoi ?",
}


def sentences(texts, recipe="standard"):
    corpus = bt.preprocess(texts, recipe)
    return [texts[doc][a:b] for doc, a, b in np.transpose(corpus.in_texts(corpus.sentences, with_marks=True))]


@pytest.mark.parametrize("name", CASES)
def test_where_sentences_end(name):
    recipe = bt.Recipe(language=name if len(name) == 2 else "en")
    assert sentences([CASES[name].replace("|", "")], recipe) == list(map(str.strip, CASES[name].split("|")))


def test_the_blogs_recipe_has_the_same_sentences():
    text = (CASES["titles"] + " " + CASES["quotes"]).replace("|", "")
    assert sentences([text], "blog") == sentences([text])


def test_a_documents_sentences_do_not_depend_on_its_neighbours():
    texts = [text.replace("|", "") for name, text in CASES.items() if len(name) > 2] + ["", "Mr."]
    random.Random(0).shuffle(texts)
    assert sentences(texts) == [one for text in texts if text for one in sentences([text])]


def test_wrapping_a_text_keeps_its_sentences(sample_folder):
    texts = bt.load(sample_folder)["text"].tolist()
    wrapped = [
        "\n\n".join(textwrap.fill(one, 70, break_on_hyphens=False) for one in t.split("\n\n")) for t in texts
    ]
    assert [one.split() for one in sentences(wrapped)] == [one.split() for one in sentences(texts)]


def test_names_ngrams_and_search_agree():
    corpus = bt.preprocess(["They sell in the U.S. Microsoft said so. Capt. Smith joined the U.S. Army."])
    assert bt.names(corpus).index.get_level_values("name").tolist() == [
        "U.S.",
        "Microsoft",
        "Smith",
        "U.S. Army",
    ]
    pairs = set(bt.tfidf(corpus, ngrams=2)["word"])
    assert "U.S. Army" in pairs and "U.S. Microsoft" not in pairs
    assert [len(bt.concordance(corpus, words)) for words in ["Capt Smith", "US Army", "US Microsoft"]] == [
        1,
        1,
        0,
    ]


def test_spans_stand_in_the_text_as_it_was_given():
    text = " <p>Ren&eacute; Ames didnâ€™t see <b>Ann</b> Lee.</p><!-- x -->"
    text += "She gave infor-\nmation to 😀 Tom Reed._x000D_"
    corpus = bt.preprocess(["Clean text.", text])
    assert sentences([text]) == [text[4 : text.index("</p>")], text[text.index("She") : -7]]
    doc, start, end = corpus.in_texts(kept.mentions_of(corpus).spans)
    assert [text[a:b] for a, b in zip(start, end, strict=True)] == [
        "Ren&eacute; Ames",
        "Ann</b> Lee",
        "Tom Reed",
    ]
    assert set(doc) == {1}


def test_every_word_is_found_again_whatever_was_mended():
    chance = random.Random(0)
    gaps = [" ", ". ", "<br>", " <i>", "</i> ", "\\n ", "_x000A_", " <!-- a --> ", " â€” ", "\n\n", " &amp; "]
    words = [[chance.choice(["moon", "Tide", "harbour"]) for _ in range(12)] for _ in range(200)]
    texts = ["".join(word + chance.choice(gaps) for word in some) for some in words]
    corpus = bt.preprocess(texts)
    at = np.flatnonzero(corpus.words_at() >= 0)
    found = [texts[doc][a:b] for doc, a, b in np.transpose(corpus.in_texts(Spans(at, at + 1)))]
    assert found == bt.tokens(corpus)["word"].tolist()
    assert not any(re.match(r"\s|<br", one) for one in sentences(texts))


def test_names_and_phrases_are_found_once(sample_folder, monkeypatch):
    calls = []
    for name in ("find_mentions", "count_phrases"):
        find = getattr(kept, name)
        monkeypatch.setattr(kept, name, lambda *args, find=find: calls.append(find.__name__) or find(*args))
    corpus = bt.preprocess(bt.load(sample_folder))
    for question in (bt.names, bt.key_phrases, bt.themes, bt.names):
        question(corpus)
    assert calls == ["find_mentions", "count_phrases"]
