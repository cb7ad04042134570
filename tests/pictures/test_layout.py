"""What every cloud promises, checked on its pixels."""

from itertools import pairwise, permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import bbc_tfidf as bt
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.pictures.design import Design
from bbc_tfidf.pictures.drawing import SHADES, _stamp
from bbc_tfidf.pictures.mask import read_mask


def invented(n, seed=0):
    chance = Random(seed)
    words = {
        "".join(chance.choices("aaeeiioulnrstbdgjkpyfwm", k=chance.randint(3, 11))) for _ in range(2 * n)
    }
    return {word: 1 / rank**0.7 for rank, word in enumerate(chance.sample(sorted(words), n), 1)}


def check(weights, width=800, height=400, **options):
    """Assert that no word is lost, clipped, touched, miscoloured or out of order. Return sizes and ink."""
    drawing = Design(width, height, **options).compose(list(weights), list(weights.values()))
    assert sorted(word.text for word in drawing.words) == sorted(weights)
    picture = np.asarray(drawing.image())
    colors = list(dict.fromkeys(word.color for word in drawing.words))
    paper = np.zeros((height, width), np.uint8)
    near = np.zeros((height + 2, width + 2), bool)
    for word in drawing.words:
        rows, columns = _stamp(word, paper)
        y, x = np.nonzero(paper[rows, columns])
        y, x = y + rows.start, x + columns.start
        assert len(y) and y.min() > 0 and x.min() > 0 and y.max() < height - 1 and x.max() < width - 1
        assert not near[y + 1, x + 1].any(), word.text
        assert (picture[y, x] == colors.index(word.color) * SHADES + paper[y, x]).all()
        for down, across in np.ndindex(3, 3):
            near[y + down, x + across] = True
        paper[rows, columns] = 0
    assert not paper.any()
    for heavier, lighter in pairwise(drawing.words):
        assert weights[heavier.text] >= weights[lighter.text]
        assert heavier.place.size >= lighter.place.size
        assert weights[heavier.text] > weights[lighter.text] or heavier.place.size == lighter.place.size
    return [word.place.size for word in drawing.words], picture > 0


def check_looks(weights, sizes, ink):
    values = sorted(weights.values(), reverse=True)
    assert sizes[0] >= 1.2 * sizes[values.count(values[0])]
    assert sizes[0] >= 2.3 * sizes[-1] and sizes[-1] >= 9
    y, x = np.nonzero(ink)
    assert abs(y.mean() - 200) < 40 and abs(x.mean() - 400) < 80
    assert np.ptp(y) > 0.75 * 400 and np.ptp(x) > 0.75 * 800
    assert ink.mean() > 0.16


@pytest.mark.parametrize("seed", range(10))
def test_a_usual_cloud_is_full_balanced_and_led_by_its_heaviest_word(seed):
    weights = invented(50, seed)
    check_looks(weights, *check(weights, seed=seed))


def test_the_heaviest_word_is_in_the_middle():
    for seed in range(5):
        weights = invented(50, seed)
        _, lettering, (size, x, y), _ = Design(800, 400, seed).compose(weights, weights.values()).words[0]
        left, top, right, bottom = lettering.box
        assert abs(x + size * (left + right) / 2 - 400) < 60 and abs(y + size * (top + bottom) / 2 - 200) < 30


def test_words_side_by_side_differ_in_colour():
    weights = invented(50)
    neighbours = [
        (a, b)
        for seed in range(10)
        for a, b in permutations(Design(800, 400, seed).compose(weights, weights.values()).words, 2)
        if abs(a.place.y - b.place.y) < 6
        and 0 < b.place.x - a.place.x - a.lettering.box.right * a.place.size < 14
    ]
    assert len(neighbours) > 20 and all(a.color != b.color for a, b in neighbours)


@pytest.mark.parametrize("size", [(120, 60), (200, 200), (150, 900), (3000, 40), (4000, 3000)])
def test_any_size(size):
    check(invented(50), *size)


@pytest.mark.parametrize(
    "weights",
    [
        {"alone": 1},
        {"i": 2, ".": 1},
        dict.fromkeys(invented(50), 0.5),
        invented(50) | {"w" * 5000: 9},
        invented(50) | {"w" * 5000: 0.3},
        invented(400),
        {"huge": 1e308, "small": 1, "tiny": 5e-324},
        {"close": 1 + 2e-16, "closer": 1 + 4e-16, "closest": 1},
        {"Ångström": 5, "Москва": 4, "العربية": 3, "e\u0301\u0301\u0301": 2, "two words": 1},
    ],
    ids=lambda weights: f"{len(weights)}-{list(weights)[-1][:8]}",
)
def test_awkward_words_and_weights(weights):
    check(weights)


@settings(max_examples=30)
@given(
    st.dictionaries(st.text("ijlfWQgy_'.,£Å1", min_size=1, max_size=15), st.integers(1, 9), min_size=1),
    st.integers(120, 600),
    st.integers(120, 600),
)
def test_generated_clouds(weights, width, height):
    check(weights, width, height)


def test_a_long_first_word_still_leaves_the_rest_readable():
    sizes, _ = check(invented(50) | {"telecommunications-equipment": 9})
    assert sizes[0] >= 1.2 * sizes[1] and sizes[-1] >= 12


def test_too_small_a_picture_is_refused_rather_than_losing_words():
    with pytest.raises(InputError, match="50 words do not fit in 20 x 20"):
        check(invented(50), 20, 20)


def test_words_fill_a_mask_and_stay_inside_it():
    ring = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(ring).ellipse((0, 0, 299, 299), outline=0, width=90)
    _, ink = check(invented(80), 600, 500, mask=ring)
    inside = np.asarray(read_mask(ring, 600, 500)) > 0
    assert not inside[250, 300] and not ink[~inside].any()
    for rows in slice(250), slice(250, None):
        for columns in slice(300), slice(300, None):
            assert ink[rows, columns].sum() > 0.1 * inside[rows, columns].sum()


@pytest.mark.slow
def test_every_bbc_article(shared):
    best = bt.top_terms(bt.tfidf(bt.preprocess(bt.load(shared / "data" / "bbc"))), k=50)
    documents = best[best["tfidf"] > 0].groupby(level="doc")
    assert len(documents) == 2225
    for _, rows in documents:
        weights = dict(zip(rows["word"], rows["tfidf"], strict=True))
        check_looks(weights, *check(weights))
