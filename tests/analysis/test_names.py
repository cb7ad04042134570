"""Names, and the rows of clouds that show them whole. The texts are model-written."""

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.analysis.cloud_rows import cloud_rows


def names_in(text, language="en"):
    table = bt.names(bt.preprocess([text, "It is Ann."], bt.Recipe(language=language)))
    return {name: count for (doc, name), count in table["count"].items() if doc == 0}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gordon Brown spoke. Mr Brown left, and Brown's aides stayed.", {"Gordon Brown": 3}),
        ("Brown's plan failed. It upset Gordon Brown.", {"Gordon Brown": 2}),
        ("Gordon Brown met Nick Brown. Mr Brown left.", {"Gordon Brown": 1, "Nick Brown": 1, "Brown": 1}),
        ("Tony Blair came. Mr Blair spoke. Mr Blair sat. Mrs Blair left.", {"Tony Blair": 3, "Blair": 1}),
        ("Dick Pound spoke. Pound said the pound was weak.", {"Dick Pound": 2}),
        ("They met Sir Alex Ferguson, and Sir Alex smiled.", {"Alex Ferguson": 2}),
        ("He met Iain Duncan Smith, and Mr Duncan Smith agreed.", {"Iain Duncan Smith": 2}),
        ("It was George W. Bush who spoke, as George Bush does.", {"George W. Bush": 2}),
        ("The Bank of England met, and the Bank held rates.", {"Bank of England": 2}),
        ("The Bank of England is in England.", {"Bank of England": 1, "England": 1}),
        ("She left South Africa to tour Africa.", {"South Africa": 1, "Africa": 1}),
        ("They chose Sony Ericsson, which pleased Sony.", {"Sony Ericsson": 1, "Sony": 1}),
        ("He joined Exxon Corp. when Exxon was small.", {"Exxon": 2}),
        ("It hired Merrill Lynch. Merrill said no, and we left Merrill.", {"Merrill Lynch": 3}),
        ("Harnby win cup\n\nIt went to Harnby Rovers. Harnby scored twice.", {"Harnby Rovers": 3}),
        ("It went to Harnby Rovers, who play in Harnby.", {"Harnby Rovers": 1, "Harnby": 1}),
        ("We use Google Chrome. Google said so, as Google would.", {"Google Chrome": 1, "Google": 2}),
        ("It hit TimeWarner, and Time Warner fell.", {"Time Warner": 2}),
        ("The National Audit Office (NAO) spoke, as the NAO does.", {"National Audit Office": 3}),
        ("It rained. The US spoke, as did Universal Studios.", {"US": 1, "Universal Studios": 1}),
        ("It was Andy Parker who told AP.", {"Andy Parker": 1, "AP": 1}),
        ("They need Ruud van Nistelrooy. Van Nistelrooy is fit.", {"Ruud van Nistelrooy": 2}),
        ("It was Lindsay Davenport who won, a first for Davenport.", {"Lindsay Davenport": 2}),
        ("It was Eddie Jordan who raced in Jordan.", {"Eddie Jordan": 1, "Jordan": 1}),
        ("It is the General Government, or our Government.", {"General Government": 1}),
        ("In Europe, as in EUROPE, it rained.", {"Europe": 2}),
    ],
)
def test_short_mentions_count_under_the_one_name_that_fits(text, expected):
    assert names_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prices rose. Analysts agreed. However, nothing changed. Blogging is fun.", []),
        ('He said: "Markets are calm."', []),
        ("Markets Fall As Oil Prices Rise\n\nShares fell in London.", ["London"]),
        ("OIL PRICES RISE AGAIN IN TEXAS\nThey rose in Texas.", ["Texas"]),
        ("Zelensky spoke. Smartphones are everywhere.", ["Zelensky"]),
        ("Apple said sales rose. Yesterday Microsoft agreed.", ["Apple", "Microsoft"]),
        ("Bill Gates paid the bill.", ["Bill Gates"]),
        ("Theresa May met Will Smith on Monday, in May.", ["Theresa May", "Will Smith"]),
        ("Prime Minister Tony Blair met Gen. Colin Powell.", ["Tony Blair", "Colin Powell"]),
        ("He left General Motors for American Express.", ["General Motors", "American Express"]),
        ("The Frenchman Arsene Wenger likes British food and South African wine.", ["Arsene Wenger"]),
        ("It was Mike Smith of Leeds.", ["Mike Smith", "Leeds"]),
        ("She ran the Department of Trade and Industry.", ["Department of Trade and Industry"]),
        ("It sued the Professional Footballers' Association.", ["Professional Footballers' Association"]),
        ("They beat Arsenal and Chelsea.", ["Arsenal", "Chelsea"]),
        ("It hit Marks & Spencer and Ruud van Nistelrooy.", ["Marks & Spencer", "Ruud van Nistelrooy"]),
        (
            "Then McDonald's said no to England's Jonny Wilkinson.",
            ["McDonald's", "England", "Jonny Wilkinson"],
        ),
        ("The London-based firm sells on eBay.", ["eBay"]),
        ("A Falcon 9 flew, and the Falcon 9 landed. They gave Leeds 2 goals.", ["Falcon 9", "Leeds"]),
        ("A quake that was felt\nfor miles hit San\nFrancisco and shook\nthe bay.", ["San Francisco"]),
        ("We thank Oxford\nCambridge came later.", ["Oxford", "Cambridge"]),
        ("Apple unveiled a phone. Shell reported a loss. Rain stopped the match.", ["Apple", "Shell"]),
        ("Staff signed a petition. Paper sold in shops is dear.", []),
        ("Friends of the Earth sued Marks and Spencer.", ["Friends of the Earth", "Marks and Spencer"]),
        ("Residents of the Bronx saw Pirates of the Caribbean.", ["Bronx", "Pirates of the Caribbean"]),
        (
            "In Las Vegas Microsoft spoke. After Tony Blair left, we did.",
            ["Las Vegas", "Microsoft", "Tony Blair"],
        ),
        ("It was Boston GM Lou Gorman on Channel 4.", ["Lou Gorman", "Channel 4"]),
        ("The Daily Mail quoted Jeremy Dear.", ["Daily Mail", "Jeremy Dear"]),
        ("We owe the Government, the States and our Nation to Congress.", ["Congress"]),
        ("The Tenant signs this Deed with Acme Holdings under Section 4.", ["Acme Holdings"]),
        ("He read the Guardian with Larry Page.", ["Guardian", "Larry Page"]),
        ("Hi Sarah,\n\nIt holds 60GB.\n\nKind Regards\nJo Patel\nFinance Manager", ["Sarah", "Jo Patel"]),
        ("John Smith, Mary Jones, Wei Zhang", ["John Smith", "Mary Jones", "Wei Zhang"]),
    ],
)
def test_what_is_a_name(text, expected):
    assert list(names_in(text)) == expected


def test_other_languages():
    french = "Hier, M. Dominique de Villepin a quitté l'Assemblée nationale. Villepin part pour l'Égypte."
    assert names_in(french, "fr") == {"Dominique de Villepin": 2, "Assemblée nationale": 1, "Égypte": 1}
    french = "Le Parlement européen siège, et le Parlement vote."
    assert names_in(french, "fr") == {"Parlement européen": 2}
    german = "Die Regierung lobt Angela Merkel. Der Bericht der Europäischen Union nennt Frau Merkel."
    assert names_in(german, "de") == {"Angela Merkel": 2, "Europäischen Union": 1}


def test_the_table():
    table = bt.names(
        bt.preprocess({"b": "We saw Rome, Paris and Paris.", "a": "It rained.", "c": "To Rome."})
    )
    assert table.index.names == ["doc", "name"]
    assert table.reset_index().to_numpy().tolist() == [["b", "Paris", 2], ["b", "Rome", 1], ["c", "Rome", 1]]


@pytest.mark.parametrize("text", ["i saw gordon brown, and I left", "PRICES ROSE AGAIN", "猫が好きです。"])
def test_text_whose_capitals_tell_nothing_gets_a_notice(text):
    with pytest.warns(bt.Notice, match="capitals"):
        table = bt.names(bt.preprocess([text]))
    assert table.empty and list(table.columns) == ["count"]


def test_a_cloud_shows_a_name_whole_and_once_from_saved_tables(tmp_path):
    text = (
        "Mr Cory Doctorow said 15 banks would fail. Doctorow blames banks, more banks and the Bank of Japan."
    )
    corpus = bt.preprocess({"a": text, "b": "Nothing but rain."})
    weights = bt.tfidf(corpus)
    weights.to_parquet(tmp_path / "tfidf.parquet")
    bt.names(corpus).to_parquet(tmp_path / "names.parquet")
    saved = (pd.read_parquet(tmp_path / f"{name}.parquet") for name in ("tfidf", "names"))
    shown = cloud_rows(*saved, corpus.recipe).loc["a"].set_index("word")["tfidf"]
    own = weights.loc["a", "tfidf"]
    assert shown.to_dict() == {
        "Cory Doctorow": own["doctorow"],
        "Bank of Japan": own["japan"],
        "banks": own["bank"],
        "blames": own["blame"],
        "fail": own["fail"],
    }


def test_a_cloud_takes_any_rows_of_the_weights(sample_folder):
    corpus = bt.preprocess(bt.load(sample_folder))
    weights, names = bt.tfidf(corpus), bt.names(corpus)
    whole, some = cloud_rows(weights, names, corpus.recipe), list(corpus.ids[5:9])
    assert whole.index.is_unique
    part = cloud_rows(weights.loc[some], names, corpus.recipe)
    pd.testing.assert_frame_equal(part.reset_index(), whole.loc[some].reset_index())
    assert len(cloud_rows(weights, names[:0], corpus.recipe)) < len(weights)


def test_a_cloud_has_no_scraps():
    text = "Then Time Warner eventually paid football's Al Smith Jr, and TimeWarner went anywhere."
    corpus = bt.preprocess([text, "It rained."])
    words = set(cloud_rows(bt.tfidf(corpus), bt.names(corpus), corpus.recipe).loc[0, "word"])
    assert {"Time Warner", "Al Smith", "football"} <= words
    assert not {"TimeWarner", "Jr", "eventually", "anywhere", "football's"} & words


def test_two_names_side_by_side_do_not_swallow_either():
    found = names_in("In Las Vegas Microsoft spoke. We left Las Vegas, as did Microsoft.")
    assert {"Las Vegas", "Microsoft"} <= set(found)
