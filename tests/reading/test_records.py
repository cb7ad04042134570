"""What the standard library writes as CSV or JSON comes back whole, and noise is read or refused."""

import csv
import io
import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.delimited import find_layout, read_delimited
from bbc_tfidf.reading.json import json_records
from bbc_tfidf.reading.limits import Unreadable

TEXTS = st.lists(st.text('aé ,;|\t\n"\\{}[]', max_size=12), min_size=1, max_size=5)


@given(TEXTS, st.sampled_from(",;|\t"))
def test_quoted_rows_come_back_whole(texts, delimiter):
    rows, file = [[str(n), text] for n, text in enumerate(texts)], io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows([["id", "text"], *rows])
    data = file.getvalue().encode()
    assert read_delimited(data, find_layout(data, Columns())).column(1).to_pylist() == texts


@given(TEXTS, st.integers(0, 60))
def test_json_lines_come_back_whole_and_a_cut_one_is_not_made_up(texts, cut):
    records = [{"text": text} for text in texts]
    lines = "\n".join(map(json.dumps, records))
    assert json_records(lines) == records
    with suppress(Unreadable):
        found = json_records(lines[:cut])
        assert found == records[: len(found)]
