"""What is different in the room of a tournament's game."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from backend.accounts.authentication import add_guest
from backend.accounts.tables import PersonRow
from backend.app import FEATURES
from backend.cluster.feature import Features
from backend.cluster.node import Node
from backend.database.opening import open_database
from backend.errors import RefusedError
from backend.games.tables import GameRow
from backend.moderation import sanctions
from backend.notices.tables import NoticeRow
from backend.relations.ignoring import set_distance
from backend.rooms import chat, deadlines, hosting, starting, store, turns
from backend.rooms.record import Source
from backend.rooms.voice import calling
from backend.settings import ServerSettings
from backend.tournaments.feature import TOURNAMENTS
from backend.wire.chat import Say
from backend.wire.clocks import TimeControl
from backend.wire.moderation import Distance
from backend.wire.rights import Role, rights
from backend.wire.rooms import Act, Action, Configure, Move, Reason, Settings, Status
from backend.wire.sanctions import NewBan
from backend.wire.voice import JoinCall
from engine.openings.rule import Opening
from engine.rules import Outcome
from tests.loops import run

# These rooms belong to no real one.
WITHOUT_TOURNAMENTS = Features(each for each in FEATURES.all if each is not TOURNAMENTS)


class Hall:
    def __init__(self, node, time, people):
        self.node, self.time, (self.x, self.o, self.watcher) = node, time, people

    async def start(self, *moves, chat_open=True, **terms):
        record = await self.node.write(
            starting.start_game,
            *(self.x, self.o, Settings(**terms), Source.TOURNAMENT),
            tournament="cup",
            chat_open=chat_open,
        )
        self.id = record.room.id
        for point in moves:
            sent = Move(len(record.room.moves), point)
            record = await turns.move(self.node, self.id, record.to_move, sent)
        return record.room

    async def room(self):
        return (await store.load(self.id)).room

    async def after(self, seconds):
        self.time.now += seconds
        await deadlines.meet_deadlines(self.node)
        return await self.room()

    async def refusal(self, step, *args):
        with pytest.raises(RefusedError) as refused:
            await self.node.write(step, self.id, *args)
        return refused.value.code.value

    async def is_silent(self):
        me, peer = self.x.person, JoinCall("peer")
        assert await self.refusal(chat.say, me, Say("hello")) == "chat_off"
        assert await self.refusal(calling.join, me, "socket", peer) == "chat_off"
        assert await self.refusal(calling.ask, self.watcher.person) == "chat_off"
        record = await store.load(self.id)
        return not (record.roster.people or rights(record.room, me.id).chat)


@pytest.fixture
def in_hall(tmp_path):
    async def main(scenario):
        settings = replace(ServerSettings.from_environment(), data=tmp_path, database_url="")
        time = SimpleNamespace(now=1e9)
        node = Node(settings, lambda: time.now, WITHOUT_TOURNAMENTS)
        async with open_database(settings):
            people = [(await node.write(add_guest, name)).user for name in ("xx", "oo", "ww")]
            await scenario(Hall(node, time, people))

    return lambda scenario: run(main(scenario))


def test_there_is_no_abort_takeback_rematch_or_host(in_hall):
    @in_hall
    async def _(hall):
        may = rights(await hall.start("h8"), hall.x.id)
        assert (may.role, set(may.actions)) == (Role.PLAYER, {Action.RESIGN})
        assert await hall.refusal(hosting.configure, hall.x.id, Configure(False)) == "not_the_host"
        assert await hall.refusal(hosting.remove, hall.x.id, hall.watcher.id) == "not_the_host"
        room = (await turns.act(hall.node, hall.id, hall.x.id, Act(Action.RESIGN))).room
        assert (rights(room, hall.x.id).actions, room.no_show) == ({}, None)


def test_both_players_are_told_that_they_are_paired(in_hall):
    @in_hall
    async def _(hall):
        await hall.start()
        told = {(row.person, row.kind) for row in await NoticeRow.objects()}
        assert told == {(hall.x.id, "paired"), (hall.o.id, "paired")}


@pytest.mark.parametrize("clock", [None, TimeControl(seconds=300)])
def test_someone_who_is_away_for_a_minute_is_a_no_show(in_hall, clock):
    @in_hall
    async def _(hall):
        cases = [
            (Opening.FREE, [], hall.x),
            (Opening.FREE, ["h8"], hall.o),
            (Opening.SWAP2, ["h8"], hall.x),
            (Opening.SWAP2, ["h8", "h9", "a1"], hall.o),
        ]
        for opening, moves, missing in cases:
            await hall.start(*moves, clock=clock, opening=opening)
            assert (await hall.after(59)).status is Status.PLAYING
            room = await hall.after(3)
            assert (room.result, room.reason) == (None, Reason.ABORTED)
            assert room.no_show == missing.person
        assert not (await hall.start("h8", "h9", clock=clock)).first_move


@pytest.mark.parametrize("moves", [[], ["h8", "h9"]])
def test_a_ban_makes_a_no_show_or_later_a_loss(in_hall, moves):
    @in_hall
    async def _(hall):
        async def appoint(_write):
            await PersonRow.update(moderator=True).where(PersonRow.id == hall.watcher.id)

        await hall.start(*moves)
        await hall.node.write(appoint)
        await hall.node.write(sanctions.ban, hall.watcher.id, hall.o.id, NewBan())
        room = await hall.room()
        expected = (Outcome.X, None) if moves else (None, hall.o.person)
        assert (room.result, room.no_show) == expected


def test_the_organiser_closes_and_opens_chat_and_calls(in_hall):
    @in_hall
    async def _(hall):
        await hall.start(chat_open=False)
        assert await hall.is_silent()
        await hall.node.write(hosting.set_chat_open, hall.id, True)
        await hall.node.write(chat.say, hall.id, hall.x.person, Say("hello"))
        await hall.node.write(calling.join, hall.id, hall.x.person, "socket", JoinCall("peer"))
        await hall.node.write(hosting.set_chat_open, hall.id, False)
        assert await hall.is_silent()


def test_players_who_block_each_other_play_in_silence(in_hall):
    @in_hall
    async def _(hall):
        await hall.start()
        await hall.node.write(set_distance, hall.o.id, hall.x.id, Distance.BLOCK)
        assert await hall.is_silent()
        await hall.start("h8", "h9")
        await hall.node.write(hosting.set_chat_open, hall.id, True)
        assert await hall.is_silent()


def test_the_organiser_ends_a_game_once(in_hall):
    @in_hall
    async def _(hall):
        for loser, result in [(None, None), (hall.x.id, Outcome.O)]:
            await hall.start("h8", "h9")
            await hall.node.write(hosting.end_tournament_game, hall.id, loser)
            room = (await hall.node.write(hosting.end_tournament_game, hall.id, hall.o.id)).room
            assert (room.status, room.result, room.no_show) == (Status.FINISHED, result, None)
            assert await GameRow.count() == bool(loser)
