import logging

from litestar import Router, delete, get, post
from litestar.params import FromPath

from backend.cluster.rate_limits import Limit
from backend.errors import require
from backend.http.request import ApiRequest
from backend.notices.languages import nearest_language
from backend.translations import reports
from backend.wire.errors import ErrorCode
from backend.wire.translations import BadTranslation, TranslationReport

_log = logging.getLogger(__name__)


@post("/translation-reports", status_code=204)
async def report_translation(request: ApiRequest, data: BadTranslation) -> None:
    await request.count(Limit.TRANSLATIONS)
    language = nearest_language(request.app.state.site, [data.language])
    require(language == data.language, ErrorCode.MALFORMED)
    await request.node.write(reports.add, data)
    _log.info("A bad translation was reported", extra={"fields": {"language": language}})


@get("/translation-reports")
async def list_translation_reports(request: ApiRequest) -> list[TranslationReport]:
    await request.moderator()
    return await reports.oldest()


@delete("/translation-reports/{report:str}")
async def dismiss_translation_report(request: ApiRequest, report: FromPath[str]) -> None:
    await request.moderator()
    await request.node.write(reports.dismiss, report)


router = Router(
    "/api",
    tags=["moderation"],
    route_handlers=[report_translation, list_translation_reports, dismiss_translation_report],
)
