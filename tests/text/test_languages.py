"""Other languages: their rules, and how a corpus's is told. The short samples are model-written."""

from collections import Counter

import pandas as pd
import pytest
import Stemmer
from icu4py.breakers import WordBreaker

import bbc_tfidf as bt
from bbc_tfidf.corpus import build_corpus
from bbc_tfidf.languages.detect import choose_language
from bbc_tfidf.languages.table import LANGUAGES
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.text import steps
from bbc_tfidf.text.version import word_rules

pytestmark = pytest.mark.filterwarnings("error::bbc_tfidf.base.errors.Notice")

SAMPLES = {
    "en": "The horses drink from the river, and they do not look at the cats.",
    "fr": "Les chevaux boivent l'eau de la rivière, et ils ne regardent pas les chats.",
    "de": "Die Pferde trinken aus dem Fluss, und sie sehen die Katzen nicht an.",
    "es": "Los caballos beben del río, y no miran a los gatos que están en la casa.",
    "pt": "Os cavalos bebem do rio, e não olham para os gatos que estão em casa.",
    "it": "I cavalli bevono dal fiume, e non guardano i gatti che sono nella casa.",
    "nl": "De paarden drinken uit de rivier, en ze kijken niet naar het huis.",
    "ru": "Лошади пьют из реки, и они не смотрят на кошек.",
    "el": "Τα άλογα πίνουν από το ποτάμι και δεν κοιτάζουν τις γάτες.",
    "zh": "马在河边喝水，它们没有看猫。",
    "ja": "馬は川で水を飲み、猫を見ない。",
    "th": "ม้าดื่มน้ำจากแม่น้ำและไม่มองแมว",
    "ko": "말은 강에서 물을 마신다.",
}


def tokens(text, language, **options):
    return bt.tokens(bt.preprocess([text], bt.Recipe(language=language, **options)))


@pytest.fixture(scope="module")
def real(shared):
    return pd.read_parquet(shared / "data" / "languages.parquet").groupby("language").head(16)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", "eau l'eau d’eau L'EAU qu'eau l&#39;eau eaux"),
        ("fr", "cheval chevaux"),
        ("fr", "pense pense-t-il pensez-vous"),
        ("it", "acqua l'acqua dell'acqua un'acqua"),
        ("ca", "aigua l'aigua d'aigua"),
        ("ga", "athair t-athair nAthair"),
        ("de", "Katze Katzen KATZEN"),
        ("tr", "ışık IŞIK Işık"),
        ("tr", "İzmir izmir İZMİR İzmir'de"),
        ("el", "δρόμος ΔΡΟΜΟΣ δρόμοι"),
        ("ru", "ёлка ЕЛКИ елку"),
        ("ar", "كتاب الكتاب كِتَاب"),
        ("pl", "prawo prawa"),
    ],
)
def test_a_family_is_one_term(language, words):
    terms = tokens(words, language)["term"].tolist()
    assert terms == terms[:1] * len(words.split())


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("fr", "L'état n'est pas aujourd'hui au rendez-vous d'O'Neill", "état rendez-vous O'Neill"),
        ("es", "Los Estados tienen sentido", "Estados sentido"),
        ("de", "Die Zeit ist für uns da", "Zeit"),
        ("ru", "Это её жизнь", "жизнь"),
        ("el", "Αυτό είναι ΑΠΟ το σπίτι", "σπίτι"),
        ("zh", "我的猫和iPhone在2005年。", "猫 iPhone 2005 年"),
        ("zh", "這個貓", "貓"),
        ("ja", "「猫」はコーヒーを飲みます。", "猫 コーヒー 飲"),
        ("th", "แมวและสุนัข", "แมว สุนัข"),
        ("en", "The 猫 and 我喜欢", "猫 我 喜欢"),
    ],
)
def test_the_words_that_are_kept(language, text, words):
    assert tokens(text, language)["word"].tolist() == words.split()


def test_every_language_of_pystemmer_is_stemmed_by_it_and_filtered():
    words = ["Katzen", "chevaux", "kissoissa", "жизнями", "किताबों", "الكتاب", "kitaplar", "huizen", "gatos"]
    names = [name for name in Stemmer.algorithms() if "porter" not in name]
    assert len(names) > 30
    for name in names:
        recipe, lower = bt.Recipe(language=name), [word.lower() for word in words]
        assert steps.stem(lower, recipe).to_pylist() == Stemmer.Stemmer(name).stemWords(lower), name
        stop_words = sorted(recipe.language_rules.stop_words)
        assert steps.drop_stop_words(stop_words, recipe).null_count == len(stop_words) > 25, name


def test_a_stop_word_of_ones_own_follows_the_language():
    assert tokens("IŞIK ışık güneş", "tr", extra_stop_words=["Işık"])["word"].tolist() == ["güneş"]
    assert tokens("l'eau du lac", "fr", extra_stop_words=["d'eau"])["word"].tolist() == ["lac"]


@pytest.mark.parametrize("name", ["fr", "FR", "French", "french", "fr-CA", "fr_FR"])
def test_a_language_has_a_name_and_a_code(name):
    assert bt.Recipe(language=name) == bt.Recipe(language="fr")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "frensh"}, "Unknown language 'frensh'.*'french'"),
        ({"language": None}, "Unknown language"),
        ({"language": "fr", "rules": "blog"}, "for English, not French"),
    ],
)
def test_a_wrong_language_is_refused(options, message):
    with pytest.raises(bt.InputError, match=message):
        bt.Recipe(**options)


@pytest.mark.parametrize(("code", "text"), SAMPLES.items(), ids=SAMPLES)
def test_one_sentence_tells_the_language(code, text):
    corpus = bt.preprocess([text])
    assert corpus.recipe.language == code
    assert f"language: {LANGUAGES[code].name} ({code})" in repr(corpus)
    assert bt.preprocess([text], "blog").recipe.language == "en"


@pytest.mark.parametrize(
    "texts",
    [
        ["moon sun", "star"],
        ["Fed chief warning on US deficit"],
        ["war man", "die hat"],
        ["Los Angeles", "Las Vegas", "El Paso", "La Jolla", "Del Mar"],
        ["Charles de Gaulle", "Ludwig van Beethoven", "Leonardo da Vinci", "Otto von Bismarck"],
        ["He said c'est la vie, and that was the end of it"],
        ["1 2 3 40", "Москва news"],
    ],
)
def test_english_is_taken_unless_another_is_plain(texts):
    assert bt.preprocess(texts).recipe.language == "en"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "Les chevaux de la ferme et un chat"),
        ("es", "Un gato de la casa en el campo"),
        ("ca", "Els gats són amb els cavalls perquè aquest camp és molt gran"),
    ],
)
def test_a_close_call_goes_to_the_likelier_language(code, text):
    assert bt.preprocess([text]).recipe.language == code


def test_a_mix_is_named():
    with pytest.warns(bt.Notice, match="mix languages: English, German, Russian. All are read as English"):
        bt.preprocess([SAMPLES["en"]] * 8 + [SAMPLES["de"]] * 6 + [SAMPLES["ru"]] * 4)


def test_queries_and_new_documents_use_the_corpus_language():
    corpus = bt.preprocess([SAMPLES["fr"], "Le chat dort dans une maison."])
    assert bt.search(corpus, "d'eau cheval")["doc"].tolist() == [0]
    assert bt.concordance(corpus, "eaux", width=4).iloc[0].tolist() == [0, 3, "t l'", "eau", " de "]
    assert bt.concordance(corpus, "l’eau", exact=True)["match"].tolist() == ["l'eau"]
    assert bt.tfidf(bt.preprocess(["chevaux"]), reference=corpus)["df"].to_dict() == {(0, "cheval"): 1}
    assert ["stem", "cheval"] in bt.explain(corpus, 0, "chevaux").to_numpy().tolist()


def test_the_real_samples_are_told_apart(real):
    for code, texts in real.groupby("language")["text"]:
        assert bt.preprocess(texts).recipe.language == code


def test_scripts_without_spaces_are_split_as_icu_splits_them(real):
    for text in real.loc[real["language"].isin(["ja", "th", "zh"]), "text"].iloc[1::4]:
        ours, theirs = bt.tokens(bt.preprocess([text], "plain"))["word"], WordBreaker(text, "")
        assert [word for word in ours if word[0].isalpha()] == [word for word in theirs if word[0].isalpha()]


@pytest.mark.parametrize("n_parts", [2, 7])
def test_the_evidence_of_parts_adds_up(n_parts):
    docs = as_documents([*SAMPLES.values(), "IT IS THE END", "", "infor-\nmation"] * 3)
    parts = [build_corpus(docs.iloc[i::n_parts], bt.Recipe()) for i in range(n_parts)]
    whole = build_corpus(docs, bt.Recipe())
    total = sum((part.evidence() for part in parts), Counter())
    assert total == whole.evidence() != Counter()
    assert choose_language(total) == choose_language(whole.evidence())
    assert choose_language(total).language == whole.recipe.language


def test_the_rules_for_words_name_their_libraries():
    assert f"PyStemmer {Stemmer.version()}" in word_rules(bt.Recipe())
    assert "nltk" in word_rules(bt.RECIPES["blog"])
