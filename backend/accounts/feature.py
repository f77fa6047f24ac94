from backend.accounts import name_index, routes
from backend.accounts.guest_activity import tracking_guests
from backend.accounts.hooks import PersonRenamed
from backend.accounts.tables import HandoverRow, PersonRow, SearchKeyRow, SessionRow, SkeletonRow
from backend.cluster.feature import Feature, PersonalData
from backend.cluster.node import Write
from backend.wire.accounts import Person


async def _erase(write: Write, person: str) -> None:
    """Their row stays, with no name, for the sake of their opponents' games."""
    await PersonRow.update(name=None, name_key=None, avatar=None).where(PersonRow.id == person)
    await name_index.put(person, None)
    await write.emit(PersonRenamed(Person(person, None)))


ACCOUNTS = Feature(
    routers=[routes.router],
    service=tracking_guests,
    personal_data=PersonalData(
        erased=[SessionRow, HandoverRow, SearchKeyRow, SkeletonRow], erase=_erase
    ),
)
