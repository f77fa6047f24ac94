from backend.cluster.feature import Feature
from backend.privacy import personal_data, retention, routes

PRIVACY = Feature(
    routers=[routes.router],
    jobs={retention.clean_up: 3600, retention.forget_addresses: 5},
    chores=[personal_data.ERASE],
)
