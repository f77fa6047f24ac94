"""Reports, which wait until a moderator dismisses them or bans."""

import msgspec

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated
from backend.cluster.node import Write
from backend.codes import new_id
from backend.errors import require
from backend.moderation.tables import ReportRow
from backend.puzzles import catalogue
from backend.puzzles.hooks import PuzzleModerated
from backend.rooms import chat, store
from backend.rooms.viewing import viewer_of
from backend.wire.chat import Said
from backend.wire.errors import ErrorCode
from backend.wire.moderation import NOTE_MAX, NewReport, Offence, Report, ReportedPuzzle

LISTED = 100


async def file_report(write: Write, reporter: str, report: NewReport) -> None:
    require(report.user != reporter, ErrorCode.NOT_YOURSELF)
    note = chat.checked_text(report.note, NOTE_MAX)
    await people.with_id(report.user)
    evidence = []
    if report.room:
        record = await store.load(report.room)
        # Only what the reporter could read, so that a report uncovers no one's private chat.
        evidence = await chat.shown_to(await viewer_of(record, reporter), record.room, report.user)
    puzzle = await catalogue.with_id(report.puzzle) if report.puzzle else None
    require(not puzzle or puzzle.author.id == report.user, ErrorCode.NO_SUCH_PUZZLE)
    await ReportRow.insert(
        ReportRow(
            id=new_id(),
            at=write.now,
            reporter=reporter,
            accused=report.user,
            offence=report.offence,
            note=note,
            chat=msgspec.json.encode(evidence).decode(),
            puzzle=report.puzzle or None,
            title=puzzle and puzzle.title,
        )
    )


async def waiting() -> list[Report]:
    names = (*people.joined(ReportRow.reporter), *people.joined(ReportRow.accused))
    rows = (
        await ReportRow.select(*ReportRow.all_columns(), *names)
        .order_by(ReportRow.at)
        .limit(LISTED)
    )
    return [
        Report(
            id=row["id"],
            at=row["at"],
            reporter=people.person_in(row, "reporter"),
            accused=people.person_in(row, "accused"),
            offence=Offence(row["offence"]),
            note=row["note"],
            chat=msgspec.json.decode(row["chat"], type=tuple[Said, ...]),
            puzzle=row["puzzle"] and ReportedPuzzle(row["puzzle"], row["title"]),
        )
        for row in rows
    ]


async def made_by(reporter: str) -> tuple[NewReport, ...]:
    rows = await ReportRow.select().where(ReportRow.reporter == reporter).order_by(ReportRow.at)
    return tuple(
        NewReport(row["accused"], Offence(row["offence"]), row["note"], puzzle=row["puzzle"])
        for row in rows
    )


async def dismiss(_: Write, report: str) -> None:
    await ReportRow.delete().where(ReportRow.id == report)


async def dismiss_about_person(_: Write, hook: PersonDeactivated) -> None:
    await ReportRow.delete().where(ReportRow.accused == hook.person)


async def dismiss_about_puzzle(_: Write, hook: PuzzleModerated) -> None:
    await ReportRow.delete().where(ReportRow.puzzle == hook.puzzle)
