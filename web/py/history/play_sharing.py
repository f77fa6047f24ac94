"""Opens the sharing dialog over the Play screen's finished game."""

from web.py.history.store import GameHistory
from web.py.play.local_game import LocalGame
from web.py.play.screen import PlayScreen
from web.py.shell.app import App


def share_in_place(app: App) -> None:
    screen = app.shared(PlayScreen)

    async def share(local_game: LocalGame) -> None:
        # The dialog comes with the code of a game's page, and not with the first download.
        await app.code.fetch("game")
        from web.py.history.sharing import GameSharing

        is_on_show = app.router.screen is screen and screen.local_game == local_game
        if is_on_show and (entry := app.shared(GameHistory).entry_of(local_game)):
            app.shared(GameSharing).open(entry, local_game.game)

    screen.share = share
