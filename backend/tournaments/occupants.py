"""Keeps tournaments in step with what happens to the people in them."""

from collections.abc import Sequence

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster import backlog
from backend.cluster.feature import Chore
from backend.cluster.node import Write
from backend.database.current import DB
from backend.tournaments import entering, organising, store
from backend.tournaments.record import TournamentRecord
from backend.wire.tournaments import Ending, Stage


async def take_out(write: Write, hook: PersonDeactivated) -> None:
    """A banned player is removed, and a deleted one withdrawn. Opponents keep their points.

    What they organise goes on by itself if it has started, and is called off if it has not.
    """
    person = hook.person
    banned = await people.is_banned(person)
    for record in await _entered_by(person):
        if record.status is Stage.FINISHED:
            continue
        if banned:
            await organising.expel(write, record, person)
        else:
            await entering.withdraw(write, record.id, person)
    for record in await _organised_by(person):
        if record.status is Stage.WAITING:
            record = await organising.stop(write, record, Ending.ORGANISER)
        if banned:
            await store.commit(replace(record, terms=replace(record.terms, listed=False)))


async def rename(write: Write, hook: PersonRenamed) -> None:
    """No name is stored here, but nodes read a name again only when its row has changed."""
    person = hook.person.id
    theirs = (
        "SELECT tournament AS id FROM entry WHERE person = ?"
        " UNION SELECT id FROM tournament WHERE organiser = ?"
    )
    rows = await DB.run(theirs, person, person)
    await backlog.add(write, RENAME, person, [row["id"] for row in rows])


async def _mark_changed(_: Write, person: str, tournaments: Sequence[str]) -> None:
    for tournament in tournaments:
        for record, _organiser in await store.find("WHERE tournament.id = ?", tournament):
            entry = await store.find_entry(tournament, person)
            await (store.commit(record, (entry, entry)) if entry else store.commit(record))


RENAME = Chore("rename in tournaments", _mark_changed, at_once=25)


async def _entered_by(person: str) -> list[TournamentRecord]:
    return [record for record, _ in await store.find(store.ENTERED_BY, person)]


async def _organised_by(person: str) -> list[TournamentRecord]:
    return [record for record, _ in await store.find("WHERE organiser = ?", person)]
