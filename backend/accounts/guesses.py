"""Slows those who guess at a password, and not its owner.

The owner is known by a session, by a device's proof, or by an address that they have signed in
from. Each is counted apart from strangers. Proofs and addresses are signed with the password's
salted hash, so the database stores nothing more, and a new password ends them all.
"""

import hmac
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from backend.accounts.tables import PersonRow
from backend.cluster.rate_limits import Limit, RateLimits, site_of
from backend.codes import digest, new_id
from backend.wire.accounts import DEVICES_MAX
from backend.wire.retention import ADDRESS_KNOWN_FOR


def device_proof(password_hash: str) -> str:
    """OWASP calls it a device cookie. It opens nothing by itself."""
    device = new_id()
    return f"{device}.{_signed(password_hash, device)}"


async def note_address(limits: RateLimits, password_hash: str, address: str) -> None:
    await limits.remember(_address_key(password_hash, address), ADDRESS_KNOWN_FOR)


def attempt(
    limits: RateLimits,
    row: PersonRow | None,
    name: str,
    address: str,
    *,
    devices: Iterable[str] = (),
    token: str = "",
) -> AbstractAsyncContextManager[str]:
    """It counts as wrong unless the block ends well, so that guesses sent together all count.

    `token` has been checked as the person's. It gives the queue in which to wait for hashing.
    """
    if row and token:
        return _by_owner(limits, row.id, "session", token)
    if row and (proof := proof_among(devices, row.password_hash)):
        return _by_owner(limits, row.id, "device", proof)
    return _from_address(limits, row, name, address)


async def count_wrong_code(limits: RateLimits, name: str, address: str) -> None:
    """A recovery code has 100 bits, which no rate lets anyone guess. A right one always works."""
    await limits.spend_at(Limit.GUESSES, address, name)
    await limits.spend_at(Limit.SIGN_INS, address)


@asynccontextmanager
async def _by_owner(limits: RateLimits, person: str, kind: str, secret: str) -> AsyncIterator[str]:
    """A session or a device may be in the wrong hands, so it has a bound too."""
    await limits.spend(Limit.GUESSES, digest(secret))
    await limits.spend(Limit.SPREAD_GUESSES, person, kind)
    yield person
    await limits.spend(Limit.PASSWORDS, person, kind)
    await limits.refund(Limit.GUESSES, digest(secret), in_full=True)
    await limits.refund(Limit.SPREAD_GUESSES, person, kind)


@asynccontextmanager
async def _from_address(
    limits: RateLimits, row: PersonRow | None, name: str, address: str
) -> AsyncIterator[str]:
    hashed, site, shared = row.password_hash if row else None, site_of(address), None
    await limits.spend_at(Limit.GUESSES, address, name)
    is_known = hashed is not None and await limits.recalls(_address_key(hashed, address))
    if not is_known:
        await limits.spend_at(Limit.SIGN_INS, address)
    if hashed and not is_known:
        shared = await _spend_shared(limits, name, site)
    yield site
    await limits.spend(Limit.PASSWORDS, name)
    await limits.refund_at(Limit.GUESSES, address, name, in_full=True)
    if shared:
        await limits.refund_at(Limit.SIGN_INS, address)
        await limits.refund(Limit.FIRST_TRIES, name, site)
        await limits.refund(shared, name)


async def _spend_shared(limits: RateLimits, name: str, site: str) -> Limit:
    """A guesser's addresses soon have no first tries left, and the owner's new one has them all."""
    if not await limits.allows(Limit.FIRST_TRIES, name, site):
        await limits.spend(Limit.SPREAD_GUESSES, name)
    elif not await limits.allows(Limit.SPREAD_GUESSES, name):
        await limits.spend(Limit.FIRST_GUESSES, name)
        return Limit.FIRST_GUESSES
    return Limit.SPREAD_GUESSES


def proof_among(proofs: Iterable[str], password_hash: str | None) -> str | None:
    for proof in list(proofs)[:DEVICES_MAX] if password_hash else ():
        device, _, signature = proof.partition(".")
        if hmac.compare_digest(signature.encode(), _signed(password_hash or "", device).encode()):
            return proof
    return None


def _address_key(password_hash: str, address: str) -> str:
    return _signed(password_hash, f"address {address}")


def _signed(password_hash: str, text: str) -> str:
    return hmac.new(password_hash.encode(), text.encode(), "sha256").hexdigest()[:32]
