"""Puts the features together as one application: the API, its sockets, and the site."""

from pathlib import Path

from litestar import Litestar
from litestar.datastructures import State
from litestar.exceptions import NotFoundException
from litestar.types import ControllerRouterHandler

from backend.accounts.feature import ACCOUNTS
from backend.accounts.sessions import authenticate
from backend.cluster.feature import Features
from backend.cluster.node import Node
from backend.explorer.feature import EXPLORER
from backend.friends.feature import FRIENDS
from backend.friends.socket import FriendsSocketHandler
from backend.games.feature import GAMES
from backend.history.feature import HISTORY
from backend.http.errors import answer_error
from backend.http.health import health, server_address
from backend.http.openapi import schema_route
from backend.http.request import ApiRequest, count_request
from backend.http.socket_routes import SocketRoutes
from backend.http.sockets import SocketHandler
from backend.http.static import site_routes
from backend.lobby.feature import LOBBY
from backend.lobby.socket import HomeSocketHandler
from backend.lobby.viewer import LobbySocketHandler, OpenGamesSocketHandler
from backend.moderation.feature import MODERATION
from backend.notices.feature import NOTICES
from backend.notices.push.feature import PUSH
from backend.privacy.feature import PRIVACY
from backend.profiles.feature import PROFILES
from backend.puzzles.feature import PUZZLES
from backend.quests.feature import QUESTS
from backend.relations.feature import RELATIONS
from backend.rooms.correspondence.feature import CORRESPONDENCE
from backend.rooms.feature import ROOMS
from backend.rooms.socket import RoomSocketHandler
from backend.rooms.store import running_games
from backend.rooms.voice.feature import VOICE
from backend.sharing.branding import Branding
from backend.sharing.feature import SHARING
from backend.sharing.routes import answer_not_found
from backend.tournaments.feature import TOURNAMENTS
from backend.tournaments.socket import TournamentSocketHandler
from backend.translations.feature import TRANSLATIONS
from backend.wire.sockets import MESSAGE_BYTES

FEATURES = Features(
    [
        ACCOUNTS,
        RELATIONS,
        ROOMS,
        CORRESPONDENCE,
        VOICE,
        GAMES,
        NOTICES,
        PUSH,
        PUZZLES,
        QUESTS,
        HISTORY,
        EXPLORER,
        LOBBY,
        FRIENDS,
        TOURNAMENTS,
        SHARING,
        PROFILES,
        TRANSLATIONS,
        MODERATION,
        PRIVACY,
    ]
)
SOCKETS: dict[str, type[SocketHandler]] = {
    "/ws/rooms/{room}": RoomSocketHandler,
    "/ws/me": HomeSocketHandler,
    "/ws/lobby": LobbySocketHandler,
    "/ws/lobby/open": OpenGamesSocketHandler,
    "/ws/friends": FriendsSocketHandler,
    "/ws/tournament/{tournament}": TournamentSocketHandler,
}


def create_app(site: Path, node: Node) -> SocketRoutes:
    return SocketRoutes(_requests(site, node), SOCKETS, running_games)


def _requests(site: Path, node: Node) -> Litestar:
    api: list[ControllerRouterHandler] = [health]
    api += (router for feature in node.features.all for router in feature.routers)
    files = site_routes(site, node.settings.url, Branding(site, node.settings.identity))
    return Litestar(
        [*api, schema_route(api), server_address, files],
        state=State({"node": node, "authenticate": authenticate, "site": site}),
        request_class=ApiRequest,
        before_request=count_request,
        request_max_body_size=MESSAGE_BYTES,
        exception_handlers={NotFoundException: answer_not_found, Exception: answer_error},
        # Litestar would log each refusal with a traceback.
        logging_config=None,
        # Given one here, Litestar adds HTML pages, which load their scripts from another host.
        openapi_config=None,
    )
