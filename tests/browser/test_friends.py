import pytest
from playwright.sync_api import expect

from tests.backend.friends.watching import follow
from tests.browser.player import SMALL_PHONE

_CARET = "() => [document.activeElement.id, document.activeElement.selectionStart]"


@pytest.mark.no_engine
def test_typing_goes_on_undisturbed_while_answers_and_news_arrive(site, visit):
    me, other = site.guest(), site.guest("Tuấn Sài Gòn")
    follow(me, other)
    page = visit("#/online", user=me, **SMALL_PHONE).page
    box, found = page.locator("#field-opponent"), page.locator(".found")
    box.click()
    keys = page.context.new_cdp_session(page)

    def compose(text):
        end = len(text)
        keys.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": end, "selectionEnd": end}
        )

    compose("tua")
    expect(found).to_contain_text(other.name)
    # A challenge puts a new card above the field.
    room = other.open_room(opponent=me.name)
    page.wait_for_selector(f"#page a[href='#/room/{room}']")
    compose("tuấn")
    keys.send("Input.insertText", {"text": "tuấn"})
    page.keyboard.type(" si")
    expect(found).to_have_text("Nobody has that name.")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("a")
    expect(found).to_contain_text(other.name)
    expect(box).to_have_value("tuấn sai")
    assert page.evaluate(_CARET) == ["field-opponent", 7]
