"""Becoming a guest or an account, and proving that one is its owner."""

from hmac import compare_digest

from backend.accounts import guesses, name_index, people, sessions
from backend.accounts.hooks import GuestRegistered, PersonRenamed
from backend.accounts.names import name_key, tidy_name
from backend.accounts.passwords import hash_password, is_password
from backend.accounts.reserved_names import is_reserved
from backend.accounts.tables import PersonRow
from backend.cluster.node import Node, Write
from backend.cluster.rate_limits import Limit, site_of
from backend.codes import digest, new_code, new_id, read_code
from backend.errors import RefusedError, require
from backend.wire.accounts import Credentials, Me, PasswordChange, Recovery, SignedIn
from backend.wire.errors import ErrorCode


async def add_guest(write: Write, name: str) -> SignedIn:
    row = await _add_person(write, tidy_name(name))
    return SignedIn(await sessions.issue_token(write, row.id), people.as_me(row))


async def add_account(node: Node, address: str, credentials: Credentials, token: str) -> SignedIn:
    """The guest who holds `token` becomes the account, and keeps everything, that token too."""
    name = tidy_name(credentials.name)
    hashed = await hash_password(credentials.password, site_of(address))

    async def add(write: Write) -> SignedIn:
        caller = await sessions.holder_of(token) if token else None
        if not (caller and caller.guest):
            row = await _add_person(write, name)
            return await _set_password(row, hashed, await sessions.issue_token(write, row.id))
        row = await people.with_id(caller.id)
        if row.name != name:
            await give_name(write, row, name)
            await write.emit(PersonRenamed(people.as_person(row)))
        signed_in = await _set_password(row, hashed, token)
        await write.emit(GuestRegistered(row.id))
        return signed_in

    signed_in = await node.write(add)
    await guesses.note_address(node.limits, hashed, address)
    return signed_in


async def sign_in(
    node: Node, address: str, credentials: Credentials, *, even_if_banned: bool
) -> SignedIn:
    """A banned person's token opens only the routes that are theirs `even_if_banned`."""
    proved = await prove(node, address, credentials)

    async def issue(write: Write) -> SignedIn:
        row = await _unchanged(proved)
        require(even_if_banned or not row.banned, ErrorCode.BANNED)
        token = await sessions.issue_token(write, row.id)
        known = guesses.proof_among(credentials.devices, row.password_hash)
        device = known or guesses.device_proof(row.password_hash)
        return SignedIn(token, people.as_me(row), device=device)

    signed_in = await node.write(issue)
    await guesses.note_address(node.limits, proved.password_hash, address)
    return signed_in


async def change_password(
    node: Node, address: str, me: Me, token: str, change: PasswordChange
) -> SignedIn:
    require(not me.guest, ErrorCode.ACCOUNT_NEEDED)
    proved = await prove(node, address, Credentials(me.name, change.password), token)
    return await _replace_password(node, address, proved, change.new_password, token)


async def recover(
    node: Node, address: str, recovery: Recovery, *, even_if_banned: bool
) -> SignedIn:
    row, key = await _claimed(recovery.name)
    if not (row and _is_recovery_code(recovery.recovery_code, row, node.now())):
        await guesses.count_wrong_code(node.limits, key, address)
        raise RefusedError(ErrorCode.WRONG_CREDENTIALS)
    await node.limits.spend(Limit.PASSWORDS, row.id, "recovery")
    require(even_if_banned or not row.banned, ErrorCode.BANNED)
    return await _replace_password(node, address, row, recovery.password, None)


async def prove(node: Node, address: str, credentials: Credentials, token: str = "") -> PersonRow:
    """`token` is a session of that same person, if they are signed in."""
    row, key = await _claimed(credentials.name)
    async with guesses.attempt(
        node.limits, row, key, address, devices=credentials.devices, token=token
    ) as queue:
        if not (row and await is_password(credentials.password, row.password_hash, queue)):
            raise RefusedError(ErrorCode.WRONG_CREDENTIALS)
    return row


async def _claimed(name: str) -> tuple[PersonRow | None, str]:
    """Whose name it is or was, and what guesses at it are counted as."""
    row = await people.find_named(name) or await people.find_formerly_named(name)
    return row, row.id if row else digest(name_key(name))


def _is_recovery_code(code: str, row: PersonRow, now: float) -> bool:
    offered = digest(read_code(code))
    issued = row.issued_code_hash if now < (row.issued_code_until or 0) else None
    return any(compare_digest(offered, hashed or "") for hashed in (row.recovery_hash, issued))


async def _replace_password(
    node: Node, address: str, proved: PersonRow, password: str, token: str | None
) -> SignedIn:
    hashed = await hash_password(password, proved.id)
    signed_in = await node.write(_reset, proved, hashed, token)
    await guesses.note_address(node.limits, hashed, address)
    return signed_in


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
    return SignedIn(token, people.as_me(row), code, guesses.device_proof(hashed))


async def _add_person(write: Write, name: str) -> PersonRow:
    require(not await people.find_formerly_named(name), ErrorCode.NAME_TAKEN)
    row = PersonRow(
        id=new_id(), name=name, name_key=name_key(name), joined_at=write.now, seen_at=write.now
    )
    require(await PersonRow.insert(row).on_conflict(action="DO NOTHING"), ErrorCode.NAME_TAKEN)
    await _check_new_name(write, row.id, name)
    await name_index.put(row.id, name)
    return await people.with_id(row.id)


async def give_name(write: Write, row: PersonRow, name: str) -> None:
    require(not await people.find_formerly_named(name), ErrorCode.NAME_TAKEN)
    holder = await people.find_named(name)
    require(not holder or holder.id == row.id, ErrorCode.NAME_TAKEN)
    if name_key(name) not in (row.name_key, row.former_key):
        await _check_new_name(write, row.id, name)
    row.name, row.name_key = name, name_key(name)
    await row.save([PersonRow.name, PersonRow.name_key])
    await name_index.put(row.id, name)


async def _check_new_name(write: Write, person: str, name: str) -> None:
    require(not is_reserved(name, write.settings.site_name), ErrorCode.NAME_RESERVED)
    require(not await name_index.looks_like_anothers(name, person), ErrorCode.NAME_TOO_SIMILAR)
