import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from bbc_tfidf.base.errors import InputError, Notice
from bbc_tfidf.pictures.cloud import save_cloud, word_cloud
from bbc_tfidf.pictures.colors import read_colors
from bbc_tfidf.pictures.fonts import BUNDLED, DEFAULT_FONT, fonts_for, letters_of
from bbc_tfidf.pictures.heaviest import heaviest
from bbc_tfidf.pictures.lettering import _typeface, letter

WORDS = {"companies": 5.0, "merger": 3.0, "£600m": 2.0, "shares": 1.0}
ONLY_IN_STIX = "⨳⨴"
SVG = "{http://www.w3.org/2000/svg}"


def table(rows, measure="tfidf", first="doc"):
    return pd.DataFrame(rows, columns=[first, "term", "word", "count", measure]).set_index([first, "term"])


def chosen(weights, k=50):
    return heaviest(weights, k)[0][["word", "weight"]].values.tolist()


def test_the_image_is_rgb_on_white_and_saves_as_jpeg(tmp_path):
    image = word_cloud(WORDS)
    assert (image.mode, image.size, image.getpixel((0, 0))) == ("RGB", (800, 400), (255, 255, 255))
    image.save(tmp_path / "cloud.jpg")
    assert Image.open(tmp_path / "cloud.jpg").size == (800, 400)


def test_every_kind_of_input_gives_the_same_picture():
    rows = table([("a", word[:5], word, 1, weight) for word, weight in WORDS.items()])
    kinds = [
        dict(reversed(WORDS.items())),
        pd.Series(WORDS),
        WORDS | {"zero": 0, "negative": -1},
        rows,
        rows.loc["a"],
        rows.reset_index(),
        rows.astype({"word": "category"}),
        rows.rename(columns={"tfidf": "g2"}),
    ]
    assert all(word_cloud(kind) == word_cloud(WORDS) for kind in kinds)
    assert word_cloud(WORDS, seed=1) != word_cloud(WORDS)
    assert word_cloud(WORDS, max_words=1) == word_cloud({"companies": 1})


def test_a_term_is_shown_once_at_its_highest_weight_as_spelled_there():
    rows = [(f"d{i}", "compani", "company", 1, 5 + i / 1000) for i in range(500)]
    rows += [("x", "compani", "companies", 1, 9), ("x", "bid", "bids", 1, 1), ("x", "low", "low", 1, 0.5)]
    assert chosen(table(rows), 2) == [["companies", 9], ["bids", 1]]


def test_ties_go_by_count_then_term():
    rows = table([("a", "c", "first", 2, 1), ("a", "b", "and", 1, 1), ("a", "a", "then", 1, 1)])
    assert [word for word, _ in chosen(rows)] == ["first", "then", "and"]


@pytest.mark.parametrize("weight", [0, -0.1])
def test_a_corpus_of_one_goes_by_count_and_says_so(weight):
    rows = table([("a", "cup", "cups", 1, weight), ("a", "goal", "goals", 3, 3 * weight)])
    with pytest.warns(Notice, match="go by count") as caught:
        assert word_cloud(rows) == word_cloud({"goals": 3, "cups": 1})
    assert caught[0].filename == __file__


def test_no_words_give_a_quiet_picture():
    assert word_cloud({}) == word_cloud(table([])) == word_cloud({" ": 1})
    assert 0 < (np.asarray(word_cloud({})) < 255).mean() < 0.02


@pytest.mark.parametrize(
    ("weights", "options", "message"),
    [
        ({"fine": 1, "odd": float("nan")}, {}, "'odd' is nan"),
        ({"fine": 1, "odd": -float("inf")}, {}, "'odd' is -inf"),
        ({"odd": None}, {}, "'odd' is None"),
        ({"odd": "many"}, {}, "'odd' is many"),
        ({None: 1}, {}, "word is missing"),
        ({"none": 0}, {}, "above zero"),
        (table([("a", "rare", "rare", 1, -3.0)], "g2"), {}, "above zero"),
        (table([("a", "compani", "company", 1, 1)]).loc["a"]["tfidf"], {}, "stems"),
        (table([("a", "compani", "company", 1, 1)]).drop(columns="word"), {}, "needs the columns 'word'"),
        ("some text", {}, "not str"),
        (WORDS, {"max_words": 0}, "max_words"),
        (WORDS, {"width": 10.5}, "width"),
        (WORDS, {"width": 20_000, "height": 20_000}, "limit"),
        (WORDS, {"seed": None}, "seed"),
        (WORDS, {"colors": "bleu"}, "Unknown colour 'bleu'"),
        (WORDS, {"colors": []}, "empty"),
        (WORDS, {"font": "DejaVu Snas"}, "Unknown font.*'DejaVu Sans'"),
        (WORDS, {"font": "absent.ttf"}, "No font file"),
        (WORDS, {"font": __file__}, "Cannot read"),
        (WORDS, {"mask": "absent.png"}, "Cannot read the mask"),
        (WORDS, {"mask": np.full((9, 9), 255)}, "no room"),
        (WORDS, {"mask": np.eye(900, dtype=bool)}, "too thin"),
        (WORDS, {"mask": [1, 2]}, "mask must be"),
    ],
)
def test_bad_input_gets_one_clear_line(weights, options, message):
    with pytest.raises(InputError, match=message) as caught:
        word_cloud(weights, **options)
    assert "\n" not in str(caught.value)


def test_every_kind_of_mask_means_the_same(tmp_path):
    shape = np.tri(60, 90, dtype=bool)
    grey = np.where(shape, 0, 255).astype(np.uint8)
    transparent = np.zeros((60, 90, 4), np.uint8)
    transparent[..., 3] = 255 - grey
    Image.fromarray(transparent).save(tmp_path / "mask.png")
    kinds = [grey, grey / 255, 1 - shape, Image.fromarray(grey), transparent, tmp_path / "mask.png"]
    expected = word_cloud(WORDS, mask=shape)
    assert all(word_cloud(WORDS, mask=kind) == expected for kind in kinds)
    assert expected != word_cloud(WORDS)


@pytest.mark.parametrize("n_colors", [1, 3, 16, 17, 30])
def test_words_take_the_colours_given(n_colors):
    colors = [(200, 8 * i, 0) for i in range(n_colors)]
    image = word_cloud({f"word{i}": 1 for i in range(30)}, colors=colors)
    assert {color for _, color in image.getcolors(1000) if color[2] == 0} == set(colors)


def test_a_colormap_loses_its_palest_end():
    assert 3 <= len(read_colors("Greys")) < 8 and max(map(max, read_colors("Greys"))) < 190


def test_the_palette_has_contrast_and_survives_colour_blindness():
    srgb = np.array(read_colors(None)) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    assert (1.05 / (linear @ [0.2126, 0.7152, 0.0722] + 0.05) >= 4.5).all()
    # Machado, Oliveira and Fernandes (2009): full protanopia, deuteranopia and tritanopia.
    for eye in (
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ):
        seen = 255 * (linear @ np.transpose(eye)).clip(0, 1) ** (1 / 2.2)
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 60


def test_a_font_by_name_or_by_file():
    by_name = word_cloud(WORDS, font="dejavu serif")
    assert by_name == word_cloud(WORDS, font=BUNDLED / "DejaVuSerif-Bold.ttf") != word_cloud(WORDS)


def test_letters_set_one_by_one_stand_where_the_font_would_put_them():
    word = "AVATAR’s office"
    expected = [x for x, path in _typeface((DEFAULT_FONT,)).shape(word) if len(path)]
    assert [x for _, x in letter(word, DEFAULT_FONT).glyphs] == pytest.approx(expected, abs=1e-3)


@pytest.mark.filterwarnings("error")
def test_another_font_supplies_missing_letters():
    assert not set(ONLY_IN_STIX) & letters_of(DEFAULT_FONT)
    (stix,) = fonts_for(ONLY_IN_STIX, DEFAULT_FONT)
    assert "STIXGeneral" in stix
    assert word_cloud({ONLY_IN_STIX: 1}) == word_cloud({ONLY_IN_STIX: 1}, font=stix.path) != word_cloud({})
    assert word_cloud({"א" + ONLY_IN_STIX: 1}) != word_cloud({})


def test_words_that_no_font_has_are_named_and_not_drawn_as_boxes():
    with pytest.warns(Notice, match="Left out '中文'.*font="):
        assert word_cloud(WORDS | {"中文": 9}) == word_cloud(WORDS)


def test_the_saved_png_is_the_image(tmp_path):
    save_cloud(WORDS, tmp_path / "new" / "cloud.PNG", seed=3)
    saved = Image.open(tmp_path / "new" / "cloud.PNG").convert("RGB")
    assert saved.tobytes() == word_cloud(WORDS, seed=3).tobytes()
    with pytest.raises(InputError, match=r"'\.gif'.*'\.svg'"):
        save_cloud(WORDS, tmp_path / "cloud.gif")


def test_svg_is_escaped_and_needs_nothing_else(tmp_path):
    save_cloud({"<b>&amp;</b>": 2, 'a"\x00b': 1}, tmp_path / "cloud.svg")
    root = ElementTree.parse(tmp_path / "cloud.svg").getroot()
    assert [title.text for title in root.iter(SVG + "title")] == ["<b>&amp;</b>", 'a" b']
    assert {node.tag.removeprefix(SVG) for node in root.iter()} == {"svg", "rect", "path", "title"}


def test_svg_looks_like_the_png(tmp_path):
    save_cloud(WORDS, tmp_path / "cloud.svg")
    renderer = RendererAgg(800, 400, 72)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    codes = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
    for node in ElementTree.parse(tmp_path / "cloud.svg").iter(SVG + "path"):
        x, y, scale = map(float, re.findall(r"-?[\d.]+", node.get("transform")))
        steps = [
            (point, codes[command])
            for command, numbers in re.findall("([A-Z])([^A-Z]*)", node.get("d"))
            for point in np.array(numbers.split() or [0, 0], float).reshape(-1, 2)
        ]
        into_place = Affine2D().scale(scale, -scale).translate(x, 400 - y)
        color = [part / 255 for part in bytes.fromhex(node.get("fill")[1:])]
        renderer.draw_path(pen, Path(*zip(*steps, strict=True)), into_place, color)
    drawn = Image.fromarray(np.asarray(renderer.buffer_rgba()))
    svg = Image.alpha_composite(Image.new("RGBA", (800, 400), "white"), drawn).convert("RGB")
    assert np.abs(np.asarray(svg, int) - np.asarray(word_cloud(WORDS))).max() < 160
