from typing import Any

from backend.cluster.feature import Feature, PersonalData
from backend.notices.push import routes, subscriptions
from backend.notices.push.sender import running_sender
from backend.notices.push.tables import PushRow, SubscriptionRow


async def _export(person: str) -> dict[str, Any]:
    return {"push_endpoints": await subscriptions.endpoints_of(person)}


PUSH = Feature(
    routers=[routes.router],
    service=running_sender,
    # The database deletes both with the person's sessions.
    personal_data=PersonalData([SubscriptionRow], [SubscriptionRow, PushRow], _export),
)
