from backend.cluster.feature import Feature, PersonalData
from backend.history import pages, routes, uploads
from backend.history.tables import HistoryRow

HISTORY = Feature(
    routers=[routes.router],
    personal_data=PersonalData([HistoryRow], [HistoryRow], pages.export, uploads.erase),
    chores=[uploads.ERASE],
)
