"""One person on the walk: their tabs, their network, and what they have entrusted to the page."""

from functools import cache
from pathlib import Path
from string import digits

from playwright.sync_api import TimeoutError as PageTimeoutError

from tests.web.modules import page_modules
from web.py.ui.action_types import handler_names

PROBE = Path(__file__).with_name("probe.js").read_text("utf-8")
# Only ever spent when the walk is about to fail.
PATIENCE = 30


@cache
def handled_actions():
    kinds = (
        kind
        for module in page_modules()
        for kind in vars(module).values()
        if isinstance(kind, type)
    )
    return {action.name for kind in kinds for action in handler_names(kind)}


class Person:
    def __init__(self, role, user, network, tab):
        self.role, self.user, self.network, self.tabs = role, user, network, [tab]
        self.said = []
        """Each message's text, or the name of its phrase."""
        self.move = None
        """The game, its earlier moves and the point, until the server has the move."""

    @property
    def tab(self):
        return self.tabs[-1]

    @property
    def page(self):
        return self.tab.page

    @property
    def is_online(self):
        return not (self.network.is_cut or self.network.loses_answers)

    def has(self, selector):
        return self.page.locator(selector).filter(visible=True).count() > 0

    def controls(self):
        """What can be pressed now: an address, or an action and its value."""
        labels = self.page.evaluate("probe.controls().map(probe.label)")
        actions = {label.split()[0] for label in labels if not label.startswith("#")}
        assert actions <= handled_actions(), f"no handler for {actions - handled_actions()}"
        return labels

    def press(self, label, *, twice=False, patience=PATIENCE):
        page = self.page
        find = "(label) => probe.controls().findLast((each) => probe.label(each) === label)"
        control = page.wait_for_function(find, arg=label).as_element()
        control.scroll_into_view_if_needed()
        page.evaluate("probe.painted()")
        before = page.evaluate("probe.trace()")
        if twice:
            page.evaluate("probe.tapAgainAfterTheNext()")
        control.click()
        if twice:
            first, second = page.evaluate("probe.taps")
            # A button that steps may count on, as from "turn-to 2" to "turn-to 3".
            is_harmless = not second or second.rstrip(digits) == first.rstrip(digits)
            assert is_harmless, f"a second tap on {first!r} pressed {second!r}"
        # Offline, a press may only repeat a refusal. A second tap may undo the first.
        if self.is_online and not (twice and second):
            changed = "(before) => probe.trace() !== before"
            try:
                page.wait_for_function(changed, arg=before, timeout=patience * 1000)
            except PageTimeoutError:
                raise AssertionError(f"{label!r} is a dead control") from None
        if label.startswith("phrase "):
            self.said.append(label.removeprefix("phrase "))
        self.settle()

    def settle(self):
        for tab in reversed(self.tabs):
            waits = "probe.quiet()" if self.is_online else "probe.painted()"
            late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE}_000, 'never quiet'))"
            tab.page.evaluate(f"Promise.race([{waits}, {late}])")

    def regain_network(self):
        self.network.mend()
        for tab in self.tabs:
            tab.page.evaluate("dispatchEvent(new Event('online'))")
