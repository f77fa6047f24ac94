"""Tokens: issuing them, finding whose one is, and ending them."""

import secrets

from backend.accounts.guest_activity import GuestActivity
from backend.accounts.tables import PersonRow, SessionRow
from backend.cluster.bus import Stale, person_topic
from backend.cluster.node import Node, Write
from backend.codes import digest
from backend.database.current import DB
from backend.errors import require
from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode

_HOLDER = (
    "SELECT id, name, password_hash IS NULL AS guest, moderator, banned, avatar, unseen_sanction"
    " FROM sign_in JOIN person ON person.id = sign_in.person WHERE token_hash = ?"
)


async def authenticate(node: Node, token: str, *, even_if_banned: bool = False) -> Me:
    """For a request or a socket, which also keeps a guest from being deleted as unused."""
    me = await holder_of(token, even_if_banned=even_if_banned)
    if me.guest:
        node.local(GuestActivity).seen.add(me.id)
    return me


async def holder_of(token: str | None, *, even_if_banned: bool = False) -> Me:
    rows = await DB.run(_HOLDER, digest(token or ""))
    require(rows, ErrorCode.SIGN_IN_NEEDED)
    (row,) = rows
    require(even_if_banned or not row["banned"], ErrorCode.BANNED)
    guest, unseen = bool(row["guest"]), bool(row["unseen_sanction"])
    return Me(row["id"], row["name"], guest, row["moderator"], row["avatar"], unseen)


async def issue_token(write: Write, person: str) -> str:
    token = secrets.token_urlsafe(32)
    await SessionRow.insert(SessionRow(token_hash=digest(token), person=person, at=write.now))
    return token


async def end_token(write: Write, person: str, token: str) -> None:
    await SessionRow.delete().where(SessionRow.token_hash == digest(token))
    write.broadcast(person_topic(person), Stale())


async def end_tokens(write: Write, person: str, *, but: str = "") -> None:
    await SessionRow.delete().where(
        SessionRow.person == person, SessionRow.token_hash != digest(but)
    )
    write.broadcast(person_topic(person), Stale())


async def shut_out(write: Write, person: str) -> None:
    """For good: nothing is left with which to sign in."""
    await end_tokens(write, person)
    await PersonRow.update(
        password_hash=None, recovery_hash=None, issued_code_hash=None, moderator=False
    ).where(PersonRow.id == person)
