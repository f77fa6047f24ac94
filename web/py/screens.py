"""The table of screens. Routing, the navigation, the build's bundles and the tests all read it.

The navigation keeps this order. The first screen is also at `#/`.
"""

from web.py.i18n.language import _
from web.py.shell.routes import NavItem, OnlineStatus, Place, Route
from web.py.ui.icons import Icon


def _account_label(status: OnlineStatus) -> str:
    return (status.name or _("Account")) if status.signed_in else _("Sign in")


SCREENS = (
    Route(
        "play", "play.screen:PlayScreen", NavItem(Icon.PLAY, lambda _status: _("Play"), Place.TAB)
    ),
    Route(
        "online",
        "lobby.screen:LobbyScreen",
        NavItem(
            Icon.ONLINE,
            lambda _status: _("Online"),
            Place.TAB,
            lambda status: status.challenges + status.my_moves,
        ),
        needs_server=True,
    ),
    Route(
        "puzzles",
        "puzzles.screen:PuzzlesScreen",
        NavItem(Icon.PUZZLES, lambda _status: _("Puzzles"), Place.TAB),
    ),
    Route(
        "learn",
        "lessons.screen:LearnScreen",
        NavItem(Icon.LEARN, lambda _status: _("Learn"), Place.TAB),
    ),
    Route("me", "me.screen:MeScreen", NavItem(Icon.ME, lambda _status: _("Me"), Place.TAB)),
    Route(
        "rules",
        "rules.screen:RulesScreen",
        NavItem(Icon.HELP, lambda _status: _("How to play"), Place.SHORTCUT),
        under="learn",
    ),
    Route(
        "analysis",
        "analysis.screen:AnalysisScreen",
        NavItem(Icon.ANALYSIS, lambda _status: _("Analysis"), Place.SHORTCUT),
        under="learn",
    ),
    Route(
        "studies",
        "analysis.library_screen:StudiesScreen",
        NavItem(Icon.SAVE, lambda _status: _("My studies")),
        under="learn",
    ),
    Route(
        "quests",
        "quests.screen:QuestsScreen",
        NavItem(Icon.QUESTS, lambda _status: _("Quests")),
        under="me",
    ),
    Route(
        "history",
        "history.screen:HistoryScreen",
        NavItem(Icon.HISTORY, lambda _status: _("History")),
        under="me",
    ),
    Route(
        "games",
        "correspondence.games:GamesScreen",
        NavItem(
            Icon.GAMES,
            lambda _status: _("My games"),
            waiting=lambda status: status.my_moves,
            needs_sign_in=True,
        ),
        needs_server=True,
        under="online",
    ),
    Route(
        "friends",
        "friends.screen:FriendsScreen",
        NavItem(Icon.FRIENDS, lambda _status: _("Friends")),
        needs_server=True,
        under="online",
    ),
    Route(
        "tournaments",
        "tournaments.list_screen:TournamentsScreen",
        NavItem(Icon.TOURNAMENT, lambda _status: _("Tournaments")),
        needs_server=True,
        under="online",
    ),
    Route(
        "leaderboard",
        "profile.screen:LeaderboardScreen",
        NavItem(Icon.LEADERS, lambda _status: _("Leaderboard")),
        needs_server=True,
        under="online",
    ),
    Route(
        "inbox",
        "notices.screen:InboxScreen",
        NavItem(
            Icon.INBOX,
            lambda _status: _("Notifications"),
            Place.SHORTCUT,
            lambda status: status.unread,
            needs_sign_in=True,
        ),
        needs_server=True,
        under="me",
    ),
    Route(
        "account",
        "account.screen:AccountScreen",
        NavItem(Icon.ACCOUNT, _account_label, Place.SHORTCUT),
        needs_server=True,
        under="me",
    ),
    Route(
        "about",
        "about.screen:AboutScreen",
        NavItem(Icon.INFO, lambda _status: _("About"), Place.FOOT),
        under="me",
    ),
    Route(
        "privacy",
        "about.screen:AboutScreen",
        NavItem(Icon.SHIELD, lambda _status: _("Privacy"), Place.FOOT),
        under="me",
    ),
    Route(
        "conduct",
        "about.screen:AboutScreen",
        NavItem(Icon.DRAW, lambda _status: _("Code of conduct"), Place.FOOT),
        under="me",
    ),
    Route("translation", "about.translation:TranslationScreen", under="me"),
    Route(
        "translations",
        "about.translation_list:TranslationListScreen",
        needs_server=True,
        under="me",
    ),
    Route("game", "history.game_screen:GameScreen", under="me"),
    Route(
        "rush",
        "rush.screen:RushScreen",
        under="puzzles",
        addresses=("puzzles/rush", "puzzles/streak"),
    ),
    Route("mistakes", "mistakes.screen:MistakesScreen", under="me"),
    Route("review", "review.screen:ReviewScreen", under="learn"),
    Route(
        "room",
        "room.screen:RoomScreen",
        needs_server=True,
        also_imports=("browser.room",),
        under="online",
    ),
    Route(
        "tournament",
        "tournaments.screen:TournamentScreen",
        needs_server=True,
        also_imports=("browser.room",),
        under="online",
    ),
    Route(
        "projector",
        "projector.screen:ProjectorScreen",
        needs_server=True,
        also_imports=("browser.room",),
        under="online",
    ),
    Route("handover", "room.handover:HandoverScreen", needs_server=True, under="online"),
    Route(
        "try", "correspondence.private_board:PrivateBoardScreen", needs_server=True, under="online"
    ),
    Route("user", "profile.screen:ProfileScreen", needs_server=True, under="online"),
    Route("moderation", "moderation.screen:ModerationScreen", needs_server=True, under="me"),
    Route("community", "community.screen:CommunityScreen", needs_server=True, under="puzzles"),
    Route("puzzle", "community.puzzle:PuzzleScreen", needs_server=True, under="puzzles"),
    Route("compose", "community.compose:ComposeScreen", needs_server=True, under="puzzles"),
)
