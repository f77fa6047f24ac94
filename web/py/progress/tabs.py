"""The page's one `PracticeStore`, kept in step with the other tabs'."""

from web.py.browser.interface import StorageChange
from web.py.progress.legacy import adopt
from web.py.progress.player_store import PlayerStores
from web.py.progress.practice import PracticeStore
from web.py.shell.app import App


def practice_store(app: App) -> PracticeStore:
    """For `App.shared`."""
    store = PracticeStore(PlayerStores(app.storage))

    def on_storage(event: StorageChange) -> None:
        if event.key and event.key == store.player_store.key:
            if lost := store.player_store.overwritten(event.key, event.old, event.new):
                store.take(lost)
            app.render()

    def on_focus() -> None:
        adopt(store)
        app.render()

    adopt(store)
    app.browser.on_storage(on_storage)
    # Every tab hears of a write, and each would add the same tally. Only one has the focus.
    app.browser.on("focus", on_focus)
    return store
