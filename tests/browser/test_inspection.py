"""The tour's checks, on markup that is made to fail them."""

from pathlib import Path

import pytest

from tests.browser.player import SMALL_PHONE

SCRIPT = Path(__file__).with_name("inspection.js")
PAGE = """<!doctype html><html lang=en><meta name=viewport content="width=device-width">
<style>body, p { margin: 0; font: 16px/1.4 sans-serif }</style>"""
ROWS = "<p>a message</p>" * 20
LONG = "a name that is far too long for its place"
BAR = "<div style='position: fixed; inset: auto 0 0; height: 60px; background: red'></div>"
ONE_LINE = "white-space: nowrap; overflow: hidden"
CASES = {
    "a list that scrolls": (f"<div style='height: 90px; overflow: auto'>{ROWS}</div>", set()),
    "rows that shrink": (
        "<style>p { overflow: hidden }</style>"
        f"<div style='display: grid; height: 90px; overflow: auto'>{ROWS}</div>",
        {"isSquashed", "isClipped"},
    ),
    "rows that overlap": (f"<style>p {{ height: 4px }}</style>{ROWS}", {"isSquashed", "isCovered"}),
    "text over text": ("<p>under</p><p style='margin-top: -22px'>over it</p>", {"isCovered"}),
    "an ellipsis": (
        f"<p style='width: 90px; {ONE_LINE}; text-overflow: ellipsis'>{LONG}</p>",
        set(),
    ),
    "only an ellipsis": (
        f"<p style='width: 20px; {ONE_LINE}; text-overflow: ellipsis'>{LONG}</p>",
        {"isCutShort"},
    ),
    "no ellipsis": (f"<p style='width: 90px; {ONE_LINE}'>{LONG}</p>", {"isCutShort"}),
    "marks cut off": ("<p style='line-height: 0.7; overflow: hidden'>Ẩy</p>", {"isClipped"}),
    "a narrow button": (
        f"<button style='width: 90px; white-space: nowrap'>{LONG}</button>",
        {"spills"},
    ),
    "a code that fits by luck": (
        "<p class='card' style='width: 110px; white-space: nowrap'><b class=code>111 111 111</b>",
        {"spills"},
    ),
    "an id that fits by luck": (
        f"<p class=code style='width: 170px; overflow-wrap: anywhere'>{'1' * 16}</p>",
        {"breaksAWord"},
    ),
    "a broken word": (
        "<p style='width: 40px; overflow-wrap: anywhere'>Settings</p>",
        {"breaksAWord"},
    ),
    "a broken name": ("<p style='width: 40px; overflow-wrap: anywhere'>Somsak</p>", set()),
    "a wide page": (
        "<p style='width: 900px'>wide</p>",
        {"HTML scrolls sideways", "BODY scrolls sideways"},
    ),
    "a bar over the end": (f"{ROWS * 2}{BAR}", {"isCovered"}),
    "a bar with room to scroll": (f"{ROWS * 2}<div style='height: 60px'></div>{BAR}", set()),
    "a tall sticky top": (
        f"<div style='position: sticky; top: 0; height: 400px; background: red'></div>{ROWS}",
        set(),
    ),
    "a cover that lets taps through": (
        "<p>under<div style='position: fixed; inset: 0; background: red; pointer-events: none'>",
        {"isCovered"},
    ),
    "a clear cover": ("<p>under</p><div style='position: fixed; inset: 0'></div>", set()),
    "text out of reach": ("<p style='position: fixed; top: 900px'>below</p>", {"isCovered"}),
}


@pytest.fixture(scope="module")
def inspect(browser):
    def run(markup, check):
        page.set_content(PAGE + markup)
        page.add_script_tag(path=SCRIPT)
        page.evaluate("inspection.setWritten", ["Somsak"])
        return page.evaluate(f"inspection.{check}()")

    with browser.new_context(viewport=SMALL_PHONE["viewport"]) as context:
        page = context.new_page()
        yield run


@pytest.mark.parametrize("case", CASES)
def test_text_that_is_hard_to_read_is_found_and_other_text_is_not(inspect, case):
    markup, faults = CASES[case]
    assert {fault.partition(":")[0] for fault in inspect(markup, "layout")} == faults


@pytest.mark.parametrize(
    ("board", "status", "faults"),
    [(344, 84, set()), (344, 200, {"needsScrolling"}), (200, 84, {"smallBoard"})],
)
def test_a_board_screen_that_does_not_fit_is_found(inspect, board, status, faults):
    markup = f"""<main class=with-board>
        <div id=board style='width: {board}px; aspect-ratio: 1'></div>
        <div id=status style='height: {status}px'></div><div id=tools style='height: 48px'></div>"""
    assert {fault.partition(":")[0] for fault in inspect(markup, "fit")} == faults


def test_what_people_wrote_is_left_out_of_the_wording(inspect):
    texts = inspect("<p title='Mute Somsak'>Somsak wins</p>", "wording")
    assert " ".join(texts).split() == ["Mute", "wins"]
