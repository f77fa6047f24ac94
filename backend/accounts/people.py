"""Finding people, by name, id or token."""

import secrets

from backend.accounts.names import name_key
from backend.accounts.tables import PersonRow, SignInRow
from backend.bus import Stale, person_topic
from backend.codes import digest
from backend.database.conf import DB
from backend.node import Write
from backend.refusals import RefusedError, require
from backend.wire.accounts import Me, Person
from backend.wire.errors import ErrorCode

_HOLDER = (
    "SELECT id, name, password_hash IS NULL AS guest, moderator, banned"
    " FROM sign_in JOIN person ON person.id = sign_in.person WHERE token_hash = ?"
)


def as_me(row: PersonRow) -> Me:
    return Me(row.id, row.name, guest=row.password_hash is None, moderator=row.moderator)


def as_person(who: Me | PersonRow) -> Person:
    return Person(who.id, who.name)


async def find_named(name: str) -> PersonRow | None:
    return await PersonRow.objects().where(PersonRow.name_key == name_key(name)).first()


async def named(name: str) -> PersonRow:
    return _living(await find_named(name))


async def with_id(person: str) -> PersonRow:
    return _living(await PersonRow.objects().where(PersonRow.id == person).first())


def _living(row: PersonRow | None) -> PersonRow:
    if not row or row.name is None:
        raise RefusedError(ErrorCode.NO_SUCH_USER)
    return row


async def holder_of(token: str | None) -> Me:
    rows = await DB.run(_HOLDER, digest(token or ""))
    require(rows, ErrorCode.SIGN_IN_NEEDED)
    (row,) = rows
    require(not row["banned"], ErrorCode.BANNED)
    return Me(row["id"], row["name"], guest=bool(row["guest"]), moderator=row["moderator"])


async def issue_token(write: Write, person: str) -> str:
    token = secrets.token_urlsafe(32)
    await SignInRow.insert(SignInRow(token_hash=digest(token), person=person, at=write.now))
    return token


async def end_token(write: Write, person: str, token: str) -> None:
    await SignInRow.delete().where(SignInRow.token_hash == digest(token))
    write.tell(person_topic(person), Stale())


async def end_tokens(write: Write, person: str, *, but: str = "") -> None:
    await SignInRow.delete().where(SignInRow.person == person, SignInRow.token_hash != digest(but))
    write.tell(person_topic(person), Stale())
