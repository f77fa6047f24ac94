from typing import Any

from backend.accounts.hooks import GuestRegistered, PersonBanned
from backend.cluster.feature import Feature, On, PersonalData
from backend.games import archive, cheats, ratings, routes
from backend.games.tables import GamePlayerRow, GameRow, OpponentRow, RatingRow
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
        On(PersonBanned, cheats.after_ban),
    ],
    chores=[cheats.REFUND],
    personal_data=PersonalData(
        # Whom they have met is told by their games.
        exported=[GameRow, GamePlayerRow, OpponentRow],
        erased=[RatingRow],
        anonymised=[GamePlayerRow, OpponentRow],
        export=_export,
        erase=ratings.erase,
    ),
)
