"""The tournaments that the lobby shows, and one person's own."""

from backend.accounts import people
from backend.database.current import DB
from backend.tournaments import store
from backend.tournaments.record import TournamentRecord
from backend.tournaments.snapshots import Snapshot
from backend.wire.accounts import Person
from backend.wire.tournaments import (
    Ending,
    Entered,
    Placing,
    Stage,
    Summary,
    TournamentData,
    Tournaments,
)

LISTED = 30
FINISHED_LISTED = 5
OWN_LISTED = 50
PLACINGS = 50
_LISTED = "WHERE listed = ? AND status = ?"
_LATEST = " ORDER BY at DESC LIMIT ?"
_PLACINGS = (
    "SELECT tournament.record, own.record AS entry, own.place, viewer.person AS viewer"
    " FROM entry own JOIN tournament ON tournament.id = own.tournament"
    " LEFT JOIN entry viewer ON viewer.tournament = own.tournament AND viewer.person = ?"
    " WHERE own.person = ? AND own.place IS NOT NULL" + _LATEST
)
_OWN_ENTRIES = f"SELECT id, entry.record FROM tournament {store.ENTERED_BY}{_LATEST}"
_STAGES = [Stage.PLAYING, Stage.WAITING, Stage.FINISHED]

_Found = tuple[TournamentRecord, Person | None]


async def tournaments(user: str | None, now: float) -> Tournaments:
    # The site's own first, so that no flood of others can hide them.
    soonest = f"{_LISTED} ORDER BY organiser IS NOT NULL, at LIMIT ?"
    listed: list[_Found] = []
    for stage in (Stage.PLAYING, Stage.WAITING):
        listed += await store.find(soonest, True, stage.value, LISTED)
    finished = await store.find(_LISTED + _LATEST, True, Stage.FINISHED.value, LISTED)
    listed += [found for found in finished if found[0].games][:FINISHED_LISTED]
    return Tournaments(_in_order(listed), _in_order(await _own(user)) if user else (), now)


async def placings(person: str, viewer: str | None) -> list[Placing]:
    """The id of a tournament by link would lead a stranger on to its `again`."""
    await people.with_id(person)
    found = []
    for row in await DB.run(_PLACINGS, viewer, person, PLACINGS):
        record = store.RECORDS.decode(row["record"])
        tally, terms = store.ENTRIES.decode(row["entry"]).tally, record.terms
        knows_link = viewer is not None and viewer in (row["viewer"], record.organiser)
        if record.ending is not Ending.MODERATOR:
            found.append(
                Placing(
                    id=record.id if terms.listed or knows_link else None,
                    name=terms.name,
                    kind=terms.kind,
                    at=record.at,
                    rank=row["place"],
                    players=record.players,
                    score=tally.score,
                    played=tally.played,
                    wins=tally.wins,
                )
            )
    return found


async def data_of(person: str) -> TournamentData:
    entered = []
    for record, organiser in await store.find(store.ENTERED_BY + " ORDER BY at", person):
        snapshot = Snapshot(record, organiser)
        await snapshot.catch_up(record, organiser)
        games = await snapshot.pairings(await store.games_of(record.id, person))
        entered.append(Entered(record.id, snapshot.row(person), games))
    return TournamentData(
        _in_order(await store.find("WHERE organiser = ?", person)), tuple(entered)
    )


async def _own(user: str) -> list[_Found]:
    organised = await store.find("WHERE organiser = ?" + _LATEST, user, OWN_LISTED)
    own = {record.id: (record, organiser) for record, organiser in organised}
    rows = await DB.run(_OWN_ENTRIES, user, OWN_LISTED)
    shown = {row["id"] for row in rows if store.ENTRIES.decode(row["record"]).is_shown}
    for record, organiser in await store.find(store.ENTERED_BY + _LATEST, user, OWN_LISTED):
        if record.id in shown:
            own[record.id] = record, organiser
    return list(own.values())


def _in_order(found: list[_Found]) -> tuple[Summary, ...]:
    """Those in play, those to come with the soonest first, and then the latest to finish."""

    def order(one: _Found) -> tuple[int, float]:
        record = one[0]
        at = -record.at if record.status is Stage.FINISHED else record.at
        return _STAGES.index(record.status), at

    return tuple(record.summary(organiser) for record, organiser in sorted(found, key=order))
