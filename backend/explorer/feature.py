from backend.cluster.feature import Feature
from backend.explorer import counting, routes

EXPLORER = Feature(routers=[routes.router], jobs={counting.count_games: 2})
