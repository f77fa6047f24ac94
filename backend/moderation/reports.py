"""Reports, which wait until a moderator dismisses them or acts on them."""

import msgspec
from piccolo.custom_types import Combinable

from backend.accounts import people
from backend.accounts.hooks import PersonDeactivated
from backend.cluster.node import Write
from backend.codes import new_id
from backend.errors import require
from backend.moderation import evidence, log
from backend.moderation.tables import ReportRow
from backend.puzzles import catalogue
from backend.puzzles.hooks import PuzzleModerated
from backend.rooms import chat, store
from backend.rooms.viewing import viewer_of
from backend.wire.chat import Said
from backend.wire.errors import ErrorCode
from backend.wire.moderation import NOTE_MAX, NewReport, Offence, Report, ReportedPuzzle
from backend.wire.sanctions import ModAction

LISTED = 100


async def file_report(write: Write, reporter: str, report: NewReport) -> None:
    require(report.user != reporter, ErrorCode.NOT_YOURSELF)
    note = chat.checked_text(report.note, NOTE_MAX)
    await people.with_id(report.user)
    said, room = [], None
    if report.room:
        record = await store.load(report.room)
        # Only what the reporter could read, so that a report uncovers no one's private chat.
        said = await chat.shown_to(await viewer_of(record, reporter), record.room, report.user)
        room = record.room
    game, played_in = await evidence.game_for(reporter, report, room)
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
            chat=msgspec.json.encode(said).decode(),
            puzzle=report.puzzle or None,
            title=puzzle and puzzle.title,
            game=game,
            room=played_in,
        )
    )


async def about(person: str) -> list[Report]:
    return await waiting(ReportRow.accused == person)


async def with_id(report: str) -> Report:
    found = await waiting(ReportRow.id == report)
    require(found, ErrorCode.NOT_FOUND)
    return found[0]


async def waiting(*conditions: Combinable) -> list[Report]:
    names = (*people.joined(ReportRow.reporter), *people.joined(ReportRow.accused))
    rows = (
        await ReportRow.select(*ReportRow.all_columns(), *names)
        .where(*conditions)
        .order_by(ReportRow.at)
        .limit(LISTED)
    )
    games = await evidence.games_of(rows)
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
            game=games.get(row["game"]),
        )
        for row in rows
    ]


async def made_by(reporter: str) -> tuple[NewReport, ...]:
    rows = await ReportRow.select().where(ReportRow.reporter == reporter).order_by(ReportRow.at)
    return tuple(
        NewReport(
            row["accused"], Offence(row["offence"]), row["note"], None, row["puzzle"], row["game"]
        )
        for row in rows
    )


async def dismiss(write: Write, moderator: str, report: str, note: str) -> None:
    for row in await ReportRow.select().where(ReportRow.id == report):
        await ReportRow.delete().where(ReportRow.id == report)
        action, offence = ModAction.DISMISS_REPORT, Offence(row["offence"])
        await log.record(
            write, action, moderator, row["accused"], note, offence=offence, game=row["game"]
        )


async def settle(report: str, accused: str) -> str | None:
    """Gives its game. Another moderator may have settled it already."""
    rows = await (
        ReportRow.delete()
        .where(ReportRow.id == report, ReportRow.accused == accused)
        .returning(ReportRow.game)
    )
    return rows[0]["game"] if rows else None


async def dismiss_about_person(_: Write, hook: PersonDeactivated) -> None:
    await ReportRow.delete().where(ReportRow.accused == hook.person)


async def dismiss_about_puzzle(_: Write, hook: PuzzleModerated) -> None:
    await ReportRow.delete().where(ReportRow.puzzle == hook.puzzle)
