"""Keeps tournaments in step with what happens to the people in them."""

from msgspec.structs import replace

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated, PersonRenamed
from backend.cluster.node import Write
from backend.tournaments import entering, organising, store
from backend.tournaments.record import TournamentRecord
from backend.wire.tournaments import Ending, Stage


async def take_out(write: Write, hook: PersonDeactivated) -> None:
    """A banned player is removed, and a deleted one withdrawn. Opponents keep their points.

    What they organise goes on by itself if it has started, and is called off if it has not.
    """
    person = hook.person
    banned = (await people.with_id(person)).banned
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


async def rename(_: Write, hook: PersonRenamed) -> None:
    """No name is stored here, but nodes read a name again only when its row has changed."""
    person = hook.person.id
    for record in await _entered_by(person):
        entry = await store.entry(record.id, person)
        await store.commit(record, (entry, entry))
    for record in await _organised_by(person):
        await store.commit(record)


async def _entered_by(person: str) -> list[TournamentRecord]:
    return [record for record, _ in await store.find(store.ENTERED_BY, person)]


async def _organised_by(person: str) -> list[TournamentRecord]:
    return [record for record, _ in await store.find("WHERE organiser = ?", person)]
