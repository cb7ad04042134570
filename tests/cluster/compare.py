"""A cluster's report beside the one that one process writes."""

from pandas.testing import assert_frame_equal

import bbc_tfidf as bt
from tests.cli.harness import files, ok


def assert_as_in_one_process(out, source, *options):
    """Returns what the one process printed."""
    alone = out.with_name("alone")
    printed = ok("rank", source, "--out", alone, *options)
    ours, expected = bt.read_report(out), bt.read_report(alone)
    assert list(ours) == list(expected)
    for name, table in expected.items():
        assert_frame_equal(ours[name], table, check_exact=True, obj=name)
    for key in ("counts", "columns", "skipped", "settings"):
        assert ours.run[key] == expected.run[key]
    shown = {name: data for name, data in files(alone).items() if name.endswith((".png", ".html", ".js"))}
    assert [name for name, data in shown.items() if (out / name).read_bytes() != data] == []
    return printed
