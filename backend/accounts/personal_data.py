"""Everything about one person: handing it over, and erasing it."""

from backend.accounts import people
from backend.accounts.tables import PersonRow
from backend.correspondence import allowance, plans
from backend.games import archive, profiles, standings
from backend.lobby import pairing
from backend.moderation import ignoring, reports
from backend.node import Write
from backend.notices import inbox, preferences
from backend.push import subscriptions
from backend.puzzles import personal_data as puzzles
from backend.quests.progress import PRACTICE, QUESTS
from backend.rooms import chat, membership
from backend.wire.accounts import Person
from backend.wire.export import Export
from backend.wire.profiles import FinishedGame


async def export(person: str) -> Export:
    games: list[FinishedGame] = []
    before = None
    while True:
        page = await archive.games_of(person, before)
        games += page.games
        if not (before := page.next):
            break
    return Export(
        profile=await profiles.profile(await people.with_id(person)),
        games=tuple(games),
        chat=await chat.written_by(person),
        ignored=await ignoring.ignored_by(person),
        reports=await reports.made_by(person),
        plans=await plans.made_by(person),
        vacations=await allowance.taken_by(person),
        notices=tuple(await inbox.notices_of(person)),
        preferences=await preferences.preferences_of(person),
        push_endpoints=await subscriptions.endpoints_of(person),
        puzzles=await puzzles.export(person),
        quests=await QUESTS.of(person),
        practice=await PRACTICE.of(person),
    )


async def erase(write: Write, person: str) -> None:
    """The row stays, with no name, for the sake of the opponents' games.

    Push subscriptions go with the tokens, and conditional moves with the games.
    """
    await people.end_tokens(write, person)
    await pairing.stop_seeking(write, person)
    await membership.withdraw(write, person)
    await PersonRow.update(
        name=None, name_key=None, password_hash=None, recovery_hash=None, moderator=False
    ).where(PersonRow.id == person)
    await membership.rename(write, Person(person, None))
    await chat.erase(person)
    await standings.erase(person)
    await ignoring.erase(person)
    await reports.dismiss_about(person)
    await allowance.erase(person)
    await inbox.erase(write, person)
    await preferences.erase(person)
    await puzzles.erase(person)
    await QUESTS.erase(person)
    await PRACTICE.erase(person)
