"""The screens that exist only where the site has a server."""

from web.py.account.gate import Gate
from web.py.account.screen import AccountScreen
from web.py.community.compose import ComposeScreen
from web.py.community.puzzle import PuzzleScreen
from web.py.community.screen import CommunityScreen
from web.py.community.tries import Tries
from web.py.correspondence.games import GamesScreen
from web.py.correspondence.trial import TrialScreen
from web.py.lobby.screen import LobbyScreen
from web.py.moderation.person import PersonMenu
from web.py.moderation.screen import ModerationScreen
from web.py.notices.daily import watch_daily
from web.py.notices.screen import InboxScreen
from web.py.online.server import Server
from web.py.play.screen import PlayScreen
from web.py.profile.screen import LeaderboardScreen, ProfileScreen
from web.py.puzzles.notebook import Notebook
from web.py.quests.screen import QuestsScreen
from web.py.quests.sync import Sync
from web.py.room.handover import HandoverScreen
from web.py.room.screen import RoomScreen
from web.py.shell.app import App
from web.py.shell.screen import Screen


def online_screens(
    app: App, address: str, play: PlayScreen, notebook: Notebook, quests: QuestsScreen
) -> list[Screen]:
    server = Server(app, address)
    Sync(quests, server)
    gate = Gate(app, server)
    people = PersonMenu(app, server, gate)
    watch_daily(app, server.api)
    community, tries = CommunityScreen(app, server), Tries(app, server, notebook)
    puzzle = PuzzleScreen(app, server, gate, people, tries, lambda: community.browsing)
    return [
        community,
        puzzle,
        ComposeScreen(app, server, gate, puzzle, lambda: play.sitting.game),
        LobbyScreen(app, server, gate),
        RoomScreen(app, server, gate, people),
        ProfileScreen(app, server, people),
        LeaderboardScreen(app, server),
        GamesScreen(app, server),
        TrialScreen(app, server),
        InboxScreen(app, server),
        HandoverScreen(app, server),
        AccountScreen(app, server),
        ModerationScreen(app, server),
    ]
