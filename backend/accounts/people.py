"""Finding people, by name or id."""

from collections.abc import Mapping
from typing import Any

from piccolo.columns import Column, ForeignKey

from backend.accounts.names import name_key
from backend.accounts.tables import PersonRow
from backend.database.current import DB
from backend.errors import RefusedError, require
from backend.wire.accounts import Me, Person
from backend.wire.errors import ErrorCode

_LIVING = (
    "SELECT name, password_hash IS NULL AS guest, moderator, avatar, unseen_sanction FROM person"
    " WHERE id = ? AND name IS NOT NULL"
)


def as_me(row: PersonRow) -> Me:
    guest = row.password_hash is None
    return Me(row.id, row.name, guest, row.moderator, row.avatar, row.unseen_sanction)


def as_person(who: Me | PersonRow) -> Person:
    return Person(who.id, who.name, who.avatar)


def joined(key: ForeignKey[PersonRow]) -> tuple[Column, ...]:
    """What to select with `key`, for `person_in`."""
    return key._.name, key._.avatar


def person_in(row: Mapping[str, Any], key: str) -> Person:
    return Person(row[key], row[f"{key}.name"], row[f"{key}.avatar"])


async def find_named(name: str) -> PersonRow | None:
    return await PersonRow.objects().where(PersonRow.name_key == name_key(name)).first()


async def find_formerly_named(name: str) -> PersonRow | None:
    return await PersonRow.objects().where(PersonRow.former_key == name_key(name)).first()


def muted_until(row: PersonRow, now: float) -> float | None:
    return row.muted_until if row.muted_until and row.muted_until > now else None


async def require_unmuted(person: str, now: float) -> None:
    muted = await DB.run("SELECT 1 FROM person WHERE id = ? AND muted_until > ?", person, now)
    require(not muted, ErrorCode.MUTED)


async def named(name: str) -> PersonRow:
    return _living(await find_named(name))


async def with_id(person: str) -> PersonRow:
    return _living(await PersonRow.objects().where(PersonRow.id == person).first())


async def me_with_id(person: str) -> Me:
    """As `with_id`, but quick enough for the start of every game."""
    rows = await DB.run(_LIVING, person)
    require(rows, ErrorCode.NO_SUCH_USER)
    name, guest, moderator, avatar, sanction = rows[0].values()
    return Me(person, name, bool(guest), moderator, avatar, sanction)


async def is_banned(person: str) -> bool:
    rows = await DB.run("SELECT banned FROM person WHERE id = ? AND name IS NOT NULL", person)
    require(rows, ErrorCode.NO_SUCH_USER)
    return bool(rows[0]["banned"])


def _living(row: PersonRow | None) -> PersonRow:
    if not row or row.name is None:
        raise RefusedError(ErrorCode.NO_SUCH_USER)
    return row
