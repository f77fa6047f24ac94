from typing import Any

from backend.accounts.hooks import GuestRegistered
from backend.cluster.feature import Feature, On, PersonalData
from backend.games import archive, ratings, routes
from backend.games.tables import GamePlayerRow, GameRow, RatingRow
from backend.rooms.hooks import GameFinished, GameStarted, RoomOpened


async def _export(person: str) -> dict[str, Any]:
    return {"games": await archive.all_games_of(person)}


GAMES = Feature(
    routers=[routes.router],
    subscriptions=[
        On(RoomOpened, ratings.show_on_seats),
        On(GameStarted, ratings.show_on_seats),
        On(GameFinished, archive.file_game),
        On(GuestRegistered, ratings.show_first_rating),
    ],
    personal_data=PersonalData(
        exported=[GameRow, GamePlayerRow],
        erased=[RatingRow],
        anonymised=[GamePlayerRow],
        export=_export,
        erase=ratings.erase,
    ),
)
