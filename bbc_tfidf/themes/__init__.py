"""What a whole collection is about: its documents in groups, each with a heading.

`themes` is these steps for a corpus in one part. However a corpus is cut, they give the same values:

1. `sample_rows` says which documents to learn from.
2. `fit_themes` makes a `ThemeModel` from them.
3. `ThemeModel.assign` puts each part's documents into groups, and `ThemeModel.sizes` counts them.
4. `describe_themes` numbers and labels the groups, from the sum of the parts' sizes.
5. `numbered` gives each part's documents those numbers and labels.
"""

import pandas as pd

from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.themes.labels import describe_themes, numbered
from bbc_tfidf.themes.model import ThemeModel, fit_themes
from bbc_tfidf.themes.sample import sample_of, sample_rows

__all__ = ["ThemeModel", "describe_themes", "fit_themes", "numbered", "sample_of", "sample_rows", "themes"]


def themes(corpus: Corpus, n: int | None = None, *, seed: int = 0) -> pd.DataFrame:
    """A row for each document, with its `theme`, that theme's `label`, and `fit`, its cosine with the theme.

    Themes are numbered from 1, largest first. A document that has no terms or fits nowhere has theme 0.
    Without `n`, the number of themes is chosen from the documents.

    >>> from bbc_tfidf import preprocess
    >>> texts = ["Rates and banks", "The cup final", "Banks, rates, loans", "Goals in the cup", "Bank loans"]
    >>> themes(preprocess(texts), 2)["theme"].tolist()
    [1, 2, 1, 2, 1]
    """
    model, phrases = fit_themes(sample_of(checked(corpus)), n, seed=seed, with_map=False)
    assigned = model.assign(corpus)
    return numbered(assigned, describe_themes(phrases, model.sizes(assigned)))
