"""Keeps this tab's practice in step with the other tabs'."""

import js

from web.py.browser import dom
from web.py.progress.practice import PracticeStore
from web.py.progress.unowned import adopt
from web.py.shell.app import App


def follow_tabs(app: App, store: PracticeStore) -> None:
    def on_storage(event: dom.Event) -> None:
        if event.key and event.key == store.locker.key:
            if lost := store.locker.overwritten(event.key, event.oldValue, event.newValue):
                store.take(lost)
            app.render()

    def on_focus(_event: dom.Event) -> None:
        adopt(store)
        app.render()

    adopt(store)
    dom.listen(js.window, "storage", on_storage)
    # Every tab hears of a write, and each would add the same tally. Only one has the focus.
    dom.listen(js.window, "focus", on_focus)
