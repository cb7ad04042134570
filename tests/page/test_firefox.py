"""The main path in Firefox, which Playwright can drive only in a build of its own."""

import shutil
import socket

import pytest

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE
from tests.page.visit import A_PAGE, expected

# No updates, no look-ups of the network, and no use of it.
OFFLINE = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_search_open_reload_and_close(sample, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on PATH.")
    from marionette_driver import By, Wait
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    firefox = Marionette(
        port=port,
        bin=program,
        headless=True,
        prefs=OFFLINE,
        gecko_log=str(tmp_path / "log"),
        workspace=str(tmp_path),
    )

    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def until(script):
        return Wait(firefox, 20).until(lambda _: firefox.execute_script(f"return {script}"))

    try:
        firefox.start_session()
        firefox.navigate((sample / "index.html").as_uri())
        until("document.querySelector('#map path') && document.querySelector('.document') !== null")
        find("#query").send_keys("companies" + Keys.ENTER)
        until("document.title.startsWith('companies –')")
        ids = until("[...document.querySelectorAll('.document')].map((item) => item.dataset.id)")
        assert ids == expected(bt.preprocess(docs := bt.load(SAMPLE)), "companies")[:A_PAGE]
        find(".document h3 a").click()
        until("document.querySelector('#reader[open]') !== null")
        firefox.refresh()
        assert until("document.querySelector('#reader[open] h2')?.textContent") == docs["title"][ids[0]]
        find("#reader .close").click()
        until("!document.querySelector('#reader[open]') && location.hash === '#q=companies'")
    finally:
        firefox.cleanup()
