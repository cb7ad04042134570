"""Split documents into groups, and learn the weights of terms that tell those groups apart.

One run of k-means depends on where it starts, and on how many of the documents' main directions it is given.
So many runs vote. Then each document is moved to the group that a classifier trained on all the others would
give it, which goes by all its terms and not only by the main directions.
"""

import warnings
from contextlib import AbstractContextManager
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from bbc_tfidf.base.arrays import Ints, count_codes
from bbc_tfidf.base.errors import notify
from bbc_tfidf.base.parallel import meanwhile
from bbc_tfidf.themes.vectors import narrowed
from bbc_tfidf.weighting.matrix import unit_rows

Table: TypeAlias = NDArray[Any]

DIRECTIONS = 100
RUNS, MOST_RUNS, DOCS_IN_RUNS = 12, 60, 30_000
"""A small sample has more runs, since they differ more and cost less."""
RIDGE, ROUNDS = 3.0, 15
NEAR_COPY = 0.9
"""The cosine above which two documents count as one."""
FEWEST_DOCS, MOST_THEMES = 10, 20
SMALLEST, SMALLEST_SHARE = 3, 0.01
ALIKE = 0.55
"""Two groups are one theme if the mean cosine between them is over this share of that inside them."""
BACKGROUND = 0.8
"""So much of the lowest mean is taken off each first: it is what all speeches, or all contracts, share."""
COMMON = 0.03
"""A term in over this share of the documents is quicker to multiply in a dense table."""


def one_thread() -> AbstractContextManager[Any]:
    """Keep BLAS and OpenMP to one thread. More crawl on a busy machine, and change the order of sums."""
    from threadpoolctl import threadpool_limits

    import_module("sklearn.cluster")  # Only the libraries that are loaded can be limited.
    return threadpool_limits(1)


def group_documents(vectors: csr_matrix, n: int | None, seed: int) -> tuple[Ints, Ints, Table]:
    """The rows that were used, each one's group from 0, and each term's weight for each group."""
    vectors = unit_rows(vectors).astype(np.float32)
    cosines = _cosines(vectors)
    is_new = np.count_nonzero(np.tril(cosines > NEAR_COPY, -1), axis=1) == 0
    rows = np.flatnonzero(narrowed(np.ones(len(cosines), bool), is_new))
    if len(rows) < len(cosines):
        vectors, cosines = vectors[rows], cosines.take(rows, 0).take(rows, 1)
    if (wanted := _number_to_try(len(rows), n)) == 1:
        return rows, np.zeros(len(rows), int), np.ones((vectors.shape[1], 1), np.float32)

    with meanwhile(_ridge_inverse, cosines) as inverting:
        group = _vote(_main_directions(cosines, max(DIRECTIONS, 2 * wanted)), wanted, seed)
    inverse = inverting.result()
    group = _settle(inverse, group, may_empty=n is None)
    while n is None and (merged := _merge(cosines, group)).max() < group.max():
        group = _settle(inverse, merged, may_empty=True)
    members = _members(group)
    return rows, group, vectors.T @ _regress(inverse @ members, members)[0]


def _number_to_try(n_docs: int, n: int | None) -> int:
    found = f"{n_docs} distinct document{' shares' if n_docs == 1 else 's share'} terms with others"
    if n is None and n_docs < FEWEST_DOCS:
        notify(f"There are too few documents to find themes: {found}, and it takes {FEWEST_DOCS}.")
        return 1
    if n is None:
        return min(round(np.sqrt(n_docs / 2)) + 1, MOST_THEMES)
    most = max(n_docs // 2, 1)
    if n > most:
        notify(f"There are too few documents for {n:,} themes: {found}, which is enough for {most:,}.")
    return min(n, most)


def _cosines(vectors: csr_matrix) -> Table:
    is_common = count_codes(vectors.indices, vectors.shape[1]) > COMMON * vectors.shape[0]
    common, rare = vectors[:, is_common].toarray(), vectors[:, ~is_common]
    cosines = (rare @ rare.T).toarray()
    cosines += common @ common.T
    return cosines


def _main_directions(cosines: Table, n: int) -> Table:
    """Latent semantic analysis: each document's place along the `n` directions in which they differ most."""
    from sklearn.utils.extmath import randomized_svd

    places, squares, _ = randomized_svd(cosines, min(n, len(cosines)), n_iter=2, random_state=0)
    return places * np.sqrt(squares)


def _vote(places: Table, n: int, seed: int) -> Ints:
    """Group the documents by the groups that they fall into in many runs."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize

    n_runs = int(np.clip(DOCS_IN_RUNS // len(places), RUNS, MOST_RUNS))
    # Past a fifth as many directions as documents, each is mostly one document's own.
    most = min(places.shape[1], max(len(places) // 5, 2 * n))
    widths = np.linspace(min(2 * n, most), most, n_runs).astype(int)
    random = np.random.RandomState(np.random.MT19937(seed))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        k_means = KMeans(n, n_init=1, random_state=random)
        votes = [_members(k_means.fit_predict(normalize(places[:, :width]))) for width in widths]
        return _renumber(KMeans(n, n_init=RUNS // 2, random_state=random).fit_predict(np.hstack(votes)))


def _ridge_inverse(cosines: Table) -> Table:
    """What ridge regression multiplies its targets by, to give each document's part in the weights."""
    from scipy.linalg.lapack import spotrf, spotri

    # By Cholesky's method, which gives one triangle. NumPy's `inv` takes several times as long.
    upper, _ = spotri(spotrf(cosines + RIDGE * np.eye(len(cosines), dtype=np.float32))[0], overwrite_c=True)
    return upper.T + np.triu(upper, 1)


def _settle(inverse: Table, group: Ints, may_empty: bool) -> Ints:
    """Move each document to the group that ridge regression on the others predicts, until none moves."""
    members = _members(group)
    solved = inverse @ members
    for _ in range(ROUNDS):
        parts, targets = _regress(solved, members)
        scores, sizes = targets - parts / inverse.diagonal()[:, None], members.sum(axis=0)
        moved = np.where(sizes > 0, scores, -np.inf).argmax(axis=1)
        least = 0 if may_empty else np.minimum(sizes, 2)
        while (is_lost := np.bincount(moved, minlength=len(sizes)) < least).any():
            moved = np.where(is_lost[group], group, moved)
        if not len(rows := np.flatnonzero(moved != group)):
            break
        change = (moved[rows, None] == np.arange(len(sizes))) - members[rows]
        solved += inverse[rows].T @ change
        members[rows] += change
        group = moved
    return _renumber(group)


def _merge(cosines: Table, group: Ints) -> Ints:
    """Join groups that are halves of one subject, and give each that is too small to the one most like it."""
    members = _members(group)
    sizes = np.bincount(group).astype(float)
    sums = (members.T @ cosines @ members).astype(float) - np.diag(sizes)
    smallest = max(SMALLEST, SMALLEST_SHARE * len(group))
    while len(sizes) > 1:
        means = np.maximum(sums / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1), 1e-6)
        means = np.maximum(means - BACKGROUND * means.min(), 1e-9)
        likeness = means / np.sqrt(np.outer(means.diagonal(), means.diagonal()))
        np.fill_diagonal(likeness, -1)
        if sizes.min() < smallest:
            one, other = sizes.argmin(), likeness[sizes.argmin()].argmax()
        elif likeness.max() > ALIKE:
            one, other = divmod(likeness.argmax(), len(sizes))
        else:
            break
        into = _renumber(np.where(np.arange(len(sizes)) == one, other, np.arange(len(sizes))))
        joined = _members(into)
        group, sizes, sums = into[group], sizes @ joined, joined.T @ sums @ joined
    return group


def _members(group: Ints) -> Table:
    return (group[:, None] == np.arange(group.max() + 1)).astype(np.float32)


def _regress(solved: Table, members: Table) -> tuple[Table, Table]:
    """Each document's part in each group's weights, and its target. `solved` is `inverse @ members`.

    Both are divided by the root of the length of the group's weights. As they come, large groups swallow
    small ones, and at equal lengths small groups take in what is not theirs.
    """
    shares = members.mean(axis=0)
    targets, parts = members - shares, solved - solved.sum(axis=1, keepdims=True) * shares
    scale = np.maximum((parts * (targets - RIDGE * parts)).sum(axis=0), 1e-12) ** 0.25
    return parts / scale, targets / scale


def _renumber(group: Ints) -> Ints:
    return np.unique(group, return_inverse=True)[1]


def centres_of(vectors: csr_matrix, group: Ints, n_groups: int) -> Table:
    """A column of length 1 for each group: the direction of its documents' sum."""
    sums = vectors.T @ (group[:, None] == np.arange(n_groups)).astype(np.float32)
    return sums / np.maximum(np.linalg.norm(sums, axis=0), 1e-12)
