"""The whole page in a fake browser, used as a person would use it."""

import asyncio
import time
from html import unescape
from html.parser import HTMLParser
from re import sub

from web.py.computer.client import Computer
from web.py.main import start
from web.py.ui.action_types import BaseAction, FormAction

# Only ever spent when a test is about to fail.
PATIENCE = 60


class _Controls(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.presses, self.forms, self.links = [], {}, []
        self._form = self._offer = None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "div":
            self._offer = attributes.get("data-offer")
        if "data-action" in attributes:
            self.presses.append(attributes | {"offer": self._offer})
        if tag == "a":
            self.links.append(attributes["href"])
        elif tag == "form":
            self._form = self.forms[attributes["data-submit"]] = {}
        elif tag in ("input", "textarea") and self._form is not None:
            self._form[attributes["name"]] = attributes.get("value") or ""

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


class Tab:
    """After each step, it checks that every control on show has a handler that takes its value."""

    def __init__(self, loop, browser, engine):
        self._loop, self.browser, self.document = loop, browser, browser.document
        worker = loop.create_future()
        worker.set_result(engine)
        self.app = loop.run_until_complete(start(browser, Computer(worker)))
        self.until(lambda: True)

    @property
    def address(self):
        return self.browser.location.address

    @property
    def stones(self):
        return self.marked("data-stone")

    def marked(self, attribute):
        return self.browser.board.attributes[attribute]

    def markup(self, region=None):
        regions = self.document.regions
        return regions.get(region, "") if region else "".join(regions.values())

    def text(self, region=None):
        return sub("[\u2068\u2069]", "", unescape(sub("<[^>]*>", "", self.markup(region))))

    def links(self, region=None):
        return _Controls(self.markup(region)).links

    def controls(self):
        """Those that can be pressed now."""
        return [each for each in self._within_reach().presses if "disabled" not in each]

    def _within_reach(self):
        return _Controls(self.markup("dialog" if self.document.is_dialog_open else None))

    def until(self, holds):
        """Let the page run until it has drawn everything and `holds()` is true."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self._loop.run_until_complete(asyncio.sleep(0.002))
            assert self.browser.errors == []
            if not self.document.frames_due and (seen := holds()):
                self._check_controls()
                return seen
            assert time.monotonic() < deadline, self.text()

    def _check_controls(self):
        shown = _Controls(self.markup())
        sent = [
            (BaseAction.named(each["data-action"]), each.get("value") or "")
            for each in shown.presses
        ]
        sent += [(FormAction.named(name), fields) for name, fields in shown.forms.items()]
        for action, value in sent:
            assert self.app.dispatcher.handler_of(action), f"nothing handles {action}"
            action.arguments(value)

    def do(self, act):
        """Call `act` as the browser would, and wait for any work that it starts."""
        self._loop.call_soon(act)
        self.until(lambda: not self.app.tasks.is_busy)
        return self

    def sees(self, text, region=None):
        self.until(lambda: text in self.text(region))
        return self

    def sees_stones(self, count):
        self.until(lambda: len(self.stones) == count)
        return self

    def go(self, address):
        self.browser.location.address = address
        return self.do(lambda: self.browser.fire("hashchange"))

    def press(self, action, value=None):
        def find():
            named = (each for each in self.controls() if each["data-action"] == action)
            return next((c for c in named if value is None or c["value"] == str(value)), None)

        control = self.until(find)
        self.browser.room.pressed_offer = control["offer"]
        return self.do(lambda: self.document.listener.press(action, control.get("value") or ""))

    def submit(self, form, **typed):
        self.until(lambda: form in self._within_reach().forms)
        fields = self._within_reach().forms[form]
        assert typed.keys() <= fields.keys()
        return self.do(lambda: self.document.listener.submit(form, fields | typed))

    def tap(self, point, *, touch=False):
        board = self.browser.board
        return self.do(lambda: board.listener.tap(point, touch=touch, point_pixels=20))

    def play(self, points):
        for point in points.split():
            self.until(lambda: self.browser.board.placing)
            self.tap(point)
        return self
