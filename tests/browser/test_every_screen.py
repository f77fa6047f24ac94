import re
from pathlib import Path

from builder.catalogues import compile_messages, read_catalogue, source_messages, write_catalogue
from builder.steps import NODE_MODULES
from tests.browser.player import DESKTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE
from tests.browser.tour import Tour
from web.py.screens import SCREENS

SCRIPTS = (NODE_MODULES / "axe-core/axe.min.js", Path(__file__).with_name("inspection.js"))
# It lends the pseudo-language its name and its dates, which have no Latin letter.
HOST_LANGUAGE = "ru"
ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)
SAME_IN_EVERY_LANGUAGE = {"Caro", "CSV", "SGF", "psq"}


def pseudo_catalogue():
    """English with an accent on every letter, so that a plain word has bypassed gettext."""

    def accented(text):
        return re.sub(r"(\{\w+\})|\w", lambda part: part[1] or part[0].translate(ACCENTED), text)

    catalogue = read_catalogue(HOST_LANGUAGE)
    for message in filter(lambda message: message.id, source_messages()):
        catalogue.delete(message.id)
        if message.pluralizable:
            catalogue.add(message.id, [accented(message.id[1])] * catalogue.num_plurals)
        else:
            catalogue.add(message.id, accented(message.id))
    return compile_messages(catalogue, HOST_LANGUAGE)


def untranslated(page):
    texts = page.evaluate("inspection.wording()")
    return [text for text in texts if {*re.findall("[A-Za-z]{2,}", text)} - SAME_IN_EVERY_LANGUAGE]


def violations(page):
    found = page.evaluate("inspection.violations()")
    page.emulate_media(color_scheme="dark")
    # Only colours differ in the dark.
    found += [f"dark {each}" for each in page.evaluate("inspection.violations('color-contrast')")]
    page.emulate_media(color_scheme="light")
    return found


def misfits(page):
    """It leaves the phone upright."""
    found = page.evaluate("inspection.fit()")
    if page.locator("main.with-board").count():
        page.set_viewport_size(PHONE_ON_ITS_SIDE["viewport"])
        found += page.evaluate("inspection.fit()")
        page.set_viewport_size(SMALL_PHONE["viewport"])
    return found


def test_every_screen_is_accessible_translated_and_legible(lived_in, visit, tmp_path):
    tour = Tour(lived_in, visit, **SMALL_PHONE)
    page, faults, seen = tour.page, set(), set()
    for script in SCRIPTS:
        page.evaluate(f"() => {{ {script.read_text('utf-8')} }}")
    page.evaluate("inspection.setWritten", lived_in.written)

    def note(stop, found):
        # Printed at once, so that a stop that cannot be reached hides nothing found before it.
        for fault in sorted({*found} - faults):
            print(f"{stop}: {fault}", flush=True)
        faults.update(found)

    pseudo = write_catalogue(tmp_path, HOST_LANGUAGE, pseudo_catalogue())
    page.route(f"**/{pseudo.name}", lambda route: route.fulfill(path=pseudo))
    tour.speak(HOST_LANGUAGE)
    for stop in tour:
        seen.add(page.locator("main").get_attribute("class").split()[0])
        note(stop, untranslated(page) + violations(page) + page.evaluate("inspection.layout()"))
        note(stop, page.evaluate("inspection.fit()"))
    assert seen == {route.name for route in SCREENS}

    tour.speak("lo")
    for stop in tour:
        note(f"{stop}, in Lao", page.evaluate("inspection.layout()") + misfits(page))
        page.set_viewport_size(DESKTOP["viewport"])
        note(f"{stop}, in Lao on a desktop", page.evaluate("inspection.layout()"))
        page.set_viewport_size(SMALL_PHONE["viewport"])

    page.set_viewport_size(DESKTOP["viewport"])
    note("desktop", violations(page))
    assert faults == set()
