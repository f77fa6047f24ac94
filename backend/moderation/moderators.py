"""Appointing moderators, and logging what they do in other features."""

from backend.accounts import people
from backend.accounts.tables import PersonRow
from backend.cluster.node import Write
from backend.errors import require
from backend.moderation import log
from backend.puzzles.hooks import PuzzleModerated
from backend.tournaments.hooks import TournamentTakenDown
from backend.wire.errors import ErrorCode
from backend.wire.sanctions import ModAction


async def set_moderator(write: Write, name: str, note: str, *, appointed: bool) -> None:
    """A recovery code that a moderator issued must not open another's account, so it goes."""
    person = await people.named(name)
    require(not people.as_me(person).guest, ErrorCode.ACCOUNT_NEEDED)
    if person.moderator != appointed:
        await PersonRow.update(
            moderator=appointed, issued_code_hash=None, issued_code_until=None
        ).where(PersonRow.id == person.id)
        action = ModAction.APPOINT if appointed else ModAction.REMOVE_MODERATOR
        await log.record(write, action, None, person.id, note)


async def log_puzzle(write: Write, hook: PuzzleModerated) -> None:
    action = ModAction.REMOVE_PUZZLE
    await log.record(write, action, hook.moderator, hook.author, hook.note, detail=hook.title)


async def log_tournament(write: Write, hook: TournamentTakenDown) -> None:
    action = ModAction.TAKE_DOWN_TOURNAMENT
    await log.record(write, action, hook.moderator, hook.organiser, hook.note, detail=hook.name)
