from backend.cluster.feature import Feature
from backend.privacy import retention, routes

PRIVACY = Feature(routers=[routes.router], jobs={retention.clean_up: 3600})
