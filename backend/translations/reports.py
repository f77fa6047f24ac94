"""Storing, listing and dismissing the reports."""

from msgspec import convert
from msgspec.structs import asdict

from backend.cluster.node import Node, Write
from backend.codes import new_id
from backend.errors import RefusedError
from backend.translations.tables import TranslationReportRow as Report
from backend.wire.errors import ErrorCode
from backend.wire.retention import DAY, TRANSLATION_REPORTS_KEPT_FOR
from backend.wire.translations import BadTranslation, TranslationReport

WAITING_MAX = 5000
LISTED_MAX = 200


async def add(write: Write, translation: BadTranslation) -> None:
    if await Report.count() >= WAITING_MAX:
        raise RefusedError(ErrorCode.RATE_LIMITED, DAY)
    await Report.insert(Report(id=new_id(), at=write.now, **asdict(translation)))


async def oldest() -> list[TranslationReport]:
    rows = await Report.select().order_by(Report.at).limit(LISTED_MAX)
    return [TranslationReport(row["id"], row["at"], convert(row, BadTranslation)) for row in rows]


async def dismiss(_: Write, report: str) -> None:
    await Report.delete().where(Report.id == report)


async def forget_old(node: Node) -> None:
    async def forget(write: Write) -> None:
        await Report.delete().where(Report.at < write.now - TRANSLATION_REPORTS_KEPT_FOR)

    await node.write(forget)
