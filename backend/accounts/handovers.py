"""Carrying a session to another browser, by a code that is worth nothing once it has been used."""

from backend.accounts import people, sessions
from backend.accounts.tables import HandoverRow, SessionRow
from backend.cluster.node import Write
from backend.codes import digest, new_id
from backend.errors import RefusedError, require
from backend.wire.accounts import Handover, SignedIn
from backend.wire.errors import ErrorCode

VALID_FOR = 300


async def offer(write: Write, token: str) -> Handover:
    await sessions.holder_of(token)
    code = new_id()
    await HandoverRow.delete().where(HandoverRow.sign_in == digest(token))
    await HandoverRow.insert(
        HandoverRow(code_hash=digest(code), sign_in=digest(token), expires_at=write.now + VALID_FOR)
    )
    return Handover(code)


async def redeem(write: Write, handover: Handover) -> SignedIn:
    spent = await (
        HandoverRow.delete()
        .where(HandoverRow.code_hash == digest(handover.code), HandoverRow.expires_at > write.now)
        .returning(HandoverRow.sign_in)
    )
    if not spent:
        raise RefusedError(ErrorCode.BAD_HANDOVER)
    (owner,) = await SessionRow.select().where(SessionRow.token_hash == spent[0]["sign_in"])
    person = await people.with_id(owner["person"])
    require(not person.banned, ErrorCode.BANNED)
    return SignedIn(await sessions.issue_token(write, person.id), people.as_me(person))
