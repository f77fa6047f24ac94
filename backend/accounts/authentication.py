"""Becoming a guest or an account, and proving that one is its owner."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hmac import compare_digest

from backend.accounts import name_index, people, sessions
from backend.accounts.hooks import GuestRegistered, PersonRenamed
from backend.accounts.names import name_key, tidy_name
from backend.accounts.passwords import hash_password, is_password
from backend.accounts.tables import PersonRow
from backend.cluster.node import Node, Write
from backend.cluster.rate_limits import Limit
from backend.codes import digest, new_code, new_id, read_code
from backend.errors import RefusedError, require
from backend.wire.accounts import Credentials, Me, PasswordChange, Recovery, SignedIn
from backend.wire.errors import ErrorCode


async def add_guest(write: Write, name: str) -> SignedIn:
    row = await _add_person(write, tidy_name(name))
    return SignedIn(await sessions.issue_token(write, row.id), people.as_me(row))


async def add_account(node: Node, credentials: Credentials, token: str) -> SignedIn:
    """The guest who holds `token` becomes the account, and keeps everything, that token too."""
    name = tidy_name(credentials.name)
    hashed = await hash_password(credentials.password)

    async def add(write: Write) -> SignedIn:
        caller = await sessions.holder_of(token) if token else None
        if not (caller and caller.guest):
            row = await _add_person(write, name)
            return await _set_password(row, hashed, await sessions.issue_token(write, row.id))
        row = await people.with_id(caller.id)
        if row.name != name:
            await give_name(row, name)
            await write.emit(PersonRenamed(people.as_person(row)))
        signed_in = await _set_password(row, hashed, token)
        await write.emit(GuestRegistered(row.id))
        return signed_in

    return await node.write(add)


async def sign_in(
    node: Node, address: str, credentials: Credentials, *, even_if_banned: bool
) -> SignedIn:
    """A banned person's token opens only the routes that are theirs `even_if_banned`."""
    proved = await prove(node, address, credentials)

    async def issue(write: Write) -> SignedIn:
        row = await _unchanged(proved)
        require(even_if_banned or not row.banned, ErrorCode.BANNED)
        return SignedIn(await sessions.issue_token(write, row.id), people.as_me(row))

    return await node.write(issue)


async def change_password(
    node: Node, address: str, me: Me, token: str, change: PasswordChange
) -> SignedIn:
    require(not me.guest, ErrorCode.ACCOUNT_NEEDED)
    proved = await prove(node, address, Credentials(me.name, change.password))
    return await node.write(_reset, proved, await hash_password(change.new_password), token)


async def recover(
    node: Node, address: str, recovery: Recovery, *, even_if_banned: bool
) -> SignedIn:
    async with _attempt(node, address, recovery.name) as row:
        offered = digest(read_code(recovery.recovery_code))
        issued = row.issued_code_hash if node.now() < (row.issued_code_until or 0) else None
        right = (compare_digest(offered, hashed or "") for hashed in (row.recovery_hash, issued))
        require(any(right), ErrorCode.WRONG_CREDENTIALS)
    require(even_if_banned or not row.banned, ErrorCode.BANNED)
    return await node.write(_reset, row, await hash_password(recovery.password), None)


async def prove(node: Node, address: str, credentials: Credentials) -> PersonRow:
    async with _attempt(node, address, credentials.name) as row:
        right = await is_password(credentials.password, row.password_hash)
        require(right, ErrorCode.WRONG_CREDENTIALS)
    return row


@asynccontextmanager
async def _attempt(node: Node, address: str, name: str) -> AsyncIterator[PersonRow]:
    """Counted as wrong until proved right, so that guesses sent together all count."""
    key = digest(name_key(name))
    await node.limits.spend(Limit.SIGN_INS, address)
    await node.limits.spend(Limit.GUESSES, key, address)
    await node.limits.spend(Limit.SPREAD_GUESSES, key)
    row = await people.find_named(name) or await people.find_formerly_named(name)
    if not row:
        raise RefusedError(ErrorCode.WRONG_CREDENTIALS)
    yield row
    await node.limits.forgive(Limit.GUESSES, key, address)
    await node.limits.forgive(Limit.SPREAD_GUESSES, key)


async def _unchanged(proved: PersonRow) -> PersonRow:
    """The proof was checked outside the transaction, and the password may have changed since."""
    row = await people.with_id(proved.id)
    require(row.password_hash == proved.password_hash, ErrorCode.WRONG_CREDENTIALS)
    return row


async def _reset(write: Write, proved: PersonRow, hashed: str, token: str | None) -> SignedIn:
    row = await _unchanged(proved)
    token = token or await sessions.issue_token(write, row.id)
    await sessions.end_tokens(write, row.id, but=token)
    return await _set_password(row, hashed, token)


def new_recovery_code() -> tuple[str, str]:
    """The code, and its hash."""
    code = "-".join(new_code(5) for _ in range(4))
    return code, digest(read_code(code))


async def _set_password(row: PersonRow, hashed: str, token: str) -> SignedIn:
    code, row.recovery_hash = new_recovery_code()
    row.password_hash = hashed
    await row.save([PersonRow.password_hash, PersonRow.recovery_hash])
    await PersonRow.update(issued_code_hash=None).where(PersonRow.id == row.id)
    return SignedIn(token, people.as_me(row), code)


async def _add_person(write: Write, name: str) -> PersonRow:
    require(not await people.find_formerly_named(name), ErrorCode.NAME_TAKEN)
    row = PersonRow(
        id=new_id(), name=name, name_key=name_key(name), joined_at=write.now, seen_at=write.now
    )
    require(await PersonRow.insert(row).on_conflict(action="DO NOTHING"), ErrorCode.NAME_TAKEN)
    await name_index.put(row.id, name)
    return await people.with_id(row.id)


async def give_name(row: PersonRow, name: str) -> None:
    require(not await people.find_formerly_named(name), ErrorCode.NAME_TAKEN)
    holder = await people.find_named(name)
    require(not holder or holder.id == row.id, ErrorCode.NAME_TAKEN)
    row.name, row.name_key = name, name_key(name)
    await row.save([PersonRow.name, PersonRow.name_key])
    await name_index.put(row.id, name)
