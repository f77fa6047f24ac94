"""What happens to tournaments as time passes, with no organiser."""

import asyncio
from contextlib import suppress

from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.errors import RefusedError
from backend.tournaments import results, rounds, store
from backend.tournaments.snapshots import Snapshot, Snapshots
from backend.wire.tournaments import WAITS_FOR_RETURN, Ending, Stage

# A tournament in which no game was played is deleted after this long.
UNPLAYED_KEPT_FOR = 30 * 86400


async def direct_tournaments(node: Node) -> None:
    """One that fails must not hold up the rest."""
    due = await DB.run("SELECT id FROM tournament WHERE due_at <= ?", node.now())
    steps = (_advance(node, row["id"]) for row in due)
    for failure in await asyncio.gather(*steps, return_exceptions=True):
        if failure:
            raise failure


class _Sweep:
    """Those that were played stay for good, so a node looks at each only once."""

    def __init__(self, _: Node) -> None:
        self.reached = 0.0


async def forget_unplayed(node: Node) -> None:
    async def forget(_: Write, tournament: str) -> None:
        await DB.run("DELETE FROM entry WHERE tournament = ?", tournament)
        await DB.run("DELETE FROM tournament WHERE id = ?", tournament)

    sweep, until = node.local(_Sweep), node.now() - UNPLAYED_KEPT_FOR
    for row in await DB.run(
        # `listed` is spelled out, to go by the index.
        "SELECT id FROM tournament WHERE listed IN (FALSE, TRUE) AND status = ?"
        " AND at >= ? AND at < ?"
        " AND NOT EXISTS (SELECT 1 FROM pairing WHERE tournament = tournament.id)",
        Stage.FINISHED.value,
        sweep.reached,
        until,
    ):
        await node.write(forget, row["id"])
    sweep.reached = until


async def _advance(node: Node, tournament: str) -> None:
    snapshot = await node.local(Snapshots).latest(tournament)
    record, now = snapshot.record, node.now()
    if record.due_at is None or now < record.due_at:
        return
    if _lacks_players(snapshot, now):
        await node.write(_give_up, tournament, record.seq)
    elif not record.is_arena:
        # It may wait for a player, or another node may have been first.
        with suppress(RefusedError):
            await rounds.start(node, tournament, only_after=record.round)
    elif record.status is Stage.WAITING:
        # Even with nobody in it, since an arena fills as it goes.
        await node.write(rounds.open_arena, tournament)
    elif now >= (record.ends_at or 0) or await results.refunded(record, now, node.id) != record:
        await node.write(results.end_if_time_is_up, tournament)
    else:
        await rounds.pair_arena(node, snapshot)


def _lacks_players(snapshot: Snapshot, now: float) -> bool:
    record, standings = snapshot.record, snapshot.standings
    if record.status is Stage.WAITING:
        return now >= record.expires_at
    if record.next_round_at is None or len(standings.active) >= 2:
        return False
    may_return = sum(not entry.has_left for entry in standings) >= 2
    return not may_return or now >= record.next_round_at + WAITS_FOR_RETURN


async def _give_up(write: Write, tournament: str, seq: int) -> None:
    record = await store.load(tournament)
    if record.seq == seq:
        await results.finish(write, record, Ending.TOO_FEW_PLAYERS)
