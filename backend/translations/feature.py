from backend.cluster.feature import Feature
from backend.translations import reports, routes

TRANSLATIONS = Feature(routers=[routes.router], jobs={reports.forget_old: 3600})
