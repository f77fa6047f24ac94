"""Finding a person, and how they stand: for a moderator, and for themselves."""

from piccolo.columns import Boolean

from backend.accounts import name_index, people
from backend.accounts.tables import PersonRow
from backend.errors import require
from backend.games import archive
from backend.moderation import log, reports
from backend.profiles.profile import profile_of
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.friends import FOUND_MAX, QUERY_MAX
from backend.wire.sanctions import Ban, Found, ModAction, PersonRecord, Standing

_GAMES_SHOWN = 10


async def find(text: str) -> list[Found]:
    """By id, name, the name that a moderator took away, or a part of the name. Nobody is hidden."""
    require(len(text) <= QUERY_MAX, ErrorCode.MALFORMED)
    exact = (await people.find_named(text), await people.find_formerly_named(text))
    ids = [text.strip(), *(row.id for row in exact if row)]
    for later in (False, True):
        found = await name_index.starting_with(text, FOUND_MAX, later=later, banned_too=True)
        ids += (person.id for person in found)
    ids += (person.id for person in await name_index.with_words(text, FOUND_MAX, banned_too=True))
    rows = await PersonRow.objects().where(PersonRow.id.is_in(ids), PersonRow.name.is_not_null())
    rows.sort(key=lambda row: ids.index(row.id))
    return [Found(people.as_person(row), row.banned) for row in rows[:FOUND_MAX]]


async def everyone_who_is(flag: Boolean, limit: int | None = None) -> list[Person]:
    """`flag` is `PersonRow.banned` or `PersonRow.moderator`."""
    rows = PersonRow.select(PersonRow.id, PersonRow.name, PersonRow.avatar).where(flag.eq(True))
    rows = rows.order_by(PersonRow.name_key)
    return [Person(**row) for row in await (rows.limit(limit) if limit else rows)]


async def record_of(person: str, now: float) -> PersonRecord:
    row = await people.with_id(person)
    return PersonRecord(
        profile=await profile_of(row),
        moderator=row.moderator,
        ban=await _ban_of(row),
        muted_until=people.muted_until(row, now),
        former_name=row.former_name,
        warnings=len(await log.standing_acts(person, ModAction.WARN)),
        reports=tuple(await reports.about(person)),
        games=(await archive.games_of(person, None)).games[:_GAMES_SHOWN],
        log=await log.page(person, None),
    )


async def standing_of(person: str, now: float) -> Standing:
    row = await people.with_id(person)
    unseen = await log.unseen_by(person) if row.unseen_sanction else ()
    return Standing(people.as_me(row), await _ban_of(row), people.muted_until(row, now), unseen)


async def _ban_of(row: PersonRow) -> Ban | None:
    if not row.banned:
        return None
    for latest in await log.standing_acts(row.id, ModAction.BAN):
        return Ban(row.banned_until, latest.offence, latest.note)
    # It is from a release that kept no log.
    return Ban(None, None, "")
