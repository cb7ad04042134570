"""Reload, Back, copied addresses, and handling by mouse and keyboard."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.page.visit import MARKUP, ODD_ID


def open_first(page):
    page.locator(".document h3 a").first.click()
    expect(page.locator("#reader")).to_be_visible()
    return page.settled()


@pytest.mark.slow
def test_reload_and_a_copied_address_restore_everything(visit, dated):
    page = visit(dated)
    page.ask("*e*")
    page.locator("#pager-above").get_by_text("Next").click()
    second_page = page.ids()
    page.get_by_role("navigation").get_by_text("About").click()
    title = open_first(page).inner_text("#reader h2")
    page.reload()
    for shown in (page.settled(), visit(dated, "#" + page.url.partition("#")[2])):
        expect(shown.locator("#reader h2")).to_have_text(title)
        expect(shown.locator("#query")).to_have_value("*e*")
        expect(shown.locator("#pager-above")).to_contain_text("Page 2 of 4")
        assert shown.ids() == second_page and shown.title().startswith(title)


@pytest.mark.slow
def test_back_undoes_one_choice_at_a_time(visit, sample):
    page = visit(sample)
    key_word = page.locator("#category-list .word").first
    key_word.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    key_word.click()
    chosen = page.ids()
    expect(page.locator("#found")).to_be_focused()
    expect(page.locator("#found")).to_be_in_viewport()
    page.fill("#query", "")
    for letter in "rain":
        page.type("#query", letter)
        page.settled()
    page.go_back()
    expect(page.locator("#query")).not_to_have_value("rain")
    assert page.ids() == chosen
    page.go_back()
    expect(page.locator("#found")).to_have_text("40 documents")
    assert page.settled().evaluate("scrollY") == place


def test_closing_leaves_no_dead_steps(visit, sample):
    page = visit(sample)
    page.ask("company")
    for close in (
        lambda: page.keyboard.press("Escape"),
        lambda: page.click("#reader .close"),
        lambda: page.mouse.click(5, 5),
    ):
        first = open_first(page).inner_text("#reader h2")
        page.locator(".nearest a").first.click()
        expect(page.locator("#reader h2")).not_to_have_text(first)
        close()
        page.wait_for_url("**/index.html#q=company")
        expect(page.locator("#reader")).to_be_hidden()
        expect(page.locator(".document h3 a").first).to_be_focused()
    assert page.settled().title() == "company – sample"
    page.go_back()
    expect(page.locator("#found")).to_have_text("40 documents")


@pytest.mark.slow
def test_a_document_that_was_come_to_directly_closes_onto_the_page(visit, dated):
    page = visit(dated, f"#doc={quote(ODD_ID, safe='')}")
    expect(page.locator("#reader h2")).to_have_text(MARKUP)
    page.locator(".nearest a").first.click()
    page.settled().click("#reader .close")
    expect(page.locator("#reader")).to_be_hidden()
    assert page.url.endswith("index.html#")


def test_unknown_things_get_a_message(visit, sample):
    page = visit(sample, "#doc=nowhere&category=nothing&page=99")
    expect(page.locator("#reader")).to_contain_text("There is no document “nowhere”")
    expect(page.locator("#remarks")).to_contain_text("Nothing matches within the category “nothing”")


def test_a_filter_that_hides_every_hit_is_named(visit, sample):
    page = visit(sample)
    n_found, ids = page.ask("profits")
    assert n_found and not any(doc.startswith("sport") for doc in ids)
    page.select_option("select[name=category]", label="sport")
    expect(page.locator("#remarks")).to_contain_text("Nothing matches within the category “sport”")
    page.get_by_role("link", name="without this filter").click()
    assert page.ids() == ids


@pytest.mark.slow
def test_dragging_and_double_clicks_leave_a_document_open(visit, sample):
    page = visit(sample, "#q=company")
    link = page.locator(".document h3 a").first.bounding_box()
    page.mouse.move(link["x"] + 5, link["y"] + 5)
    for n_clicks in (1, 2):
        page.mouse.down(click_count=n_clicks)
        page.mouse.up(click_count=n_clicks)
        expect(page.locator("#reader")).to_be_visible()
    heading = page.locator("#reader h2").bounding_box()
    page.mouse.move(heading["x"] + 200, heading["y"] + 15)
    page.mouse.down()
    page.mouse.move(5, heading["y"] + 15)
    page.mouse.up()
    assert page.evaluate("String(getSelection())") and "doc=" in page.settled().url


@pytest.mark.slow
def test_by_keyboard_the_next_page_is_two_tabs_from_a_search(visit, sample):
    page = visit(sample)
    page.keyboard.type("/*e*\n")
    page.settled()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pager-above")).to_contain_text("Page 2 of 4")
    page.keyboard.press("Enter")
    expect(page.locator("#pager-above")).to_contain_text("Page 3 of 4")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reader h2")).to_be_focused()
