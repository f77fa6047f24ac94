"""Carries the game from one state to the next, whoever acts: the player, the computer or a tab."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.rules import Board, Side
from web.py.browser.device_interface import Sound
from web.py.browser.interface import StorageChange
from web.py.play import learner, rule_notes
from web.py.play.computer_turn import after_computer
from web.py.play.learner import Learner
from web.py.play.local_game import LocalGame
from web.py.play.shared_game import SharedGame
from web.py.play.standing import Standing
from web.py.play.state import PlayState
from web.py.shell.app import App
from web.py.shell.events import AccountDeleted, PlayerEvent
from web.py.shell.tasks import TaskSlot

Change = Callable[[LocalGame], LocalGame]

# The tab in which a move was made answers it. Another steps in after this long, as it may be gone.
_OTHER_TAB_SECONDS = 3


class GameFlow:
    def __init__(self, app: App) -> None:
        self._app, self._games = app, SharedGame(app.storage)
        self.standing = Standing(app)
        self.state = PlayState(self._games.current, learner=self.standing.learner)
        self.thinking = TaskSlot(app.tasks, lambda: self.show(wants_hint=False))
        """The engine's work on the game as it stands. Any change ends it."""
        self.on_ended_again: list[Callable[[LocalGame], object]] = []
        self.on_begin: list[Callable[[], None]] = []
        self._is_open = False
        app.computer.on_advice.append(self._note_advice)
        app.browser.on_storage(self._on_storage)
        app.on_player_event.append(self._on_player_event)

    @property
    def local_game(self) -> LocalGame:
        return self.state.local_game

    def show(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def open(self) -> None:
        """The computer plays only while the game is on show."""
        self.take_first_moves()
        self._is_open = True
        self._change(self.local_game)

    def close(self) -> None:
        self.thinking.stop()
        self._is_open = False

    def take_first_moves(self) -> None:
        moves = self._app.browser.launcher.take_first_moves()
        self.follow()
        if (opened := self.local_game.opened_with(moves)) != self.local_game:
            self._games.settle_for(opened)
            self._change(opened)

    def follow(self) -> bool:
        """Take up what another tab has stored. Is the game now other than the one shown?"""
        if not self._games.refresh():
            return False
        local_game = self._games.current
        differs = replace(local_game, helped=self.local_game.helped) != self.local_game
        if differs:
            self._take_up(local_game, wait=_OTHER_TAB_SECONDS)
        else:
            self.show(local_game=local_game, can_restore=self._games.previous is not None)
        if self._is_open:
            if differs:
                self._app.board.preview = None
            self._app.render()
        return differs

    def act(self, how: Change) -> None:
        """What was meant for a game that another tab has since changed is dropped."""
        if not self.follow():
            self._change(how(self.local_game))

    def advance(self, how: Change) -> None:
        """Like `act`, for a stone or a choice of side."""
        if self.follow():
            return
        before, after = self.local_game, how(self.local_game)
        self._games.settle_for(after)
        self._change(after)
        if after.game != before.game:
            self._app.preferences.play_sound(_sound_of(after))

    def begin(self, local_game: LocalGame) -> None:
        self.follow()
        self._games.set_aside()
        for listener in self.on_begin:
            listener()
        self._change(local_game)
        self._app.board.reset_zoom()

    def restore(self) -> None:
        if not self.follow() and (previous := self._games.take_previous()):
            self._change(previous)
            self._app.board.reset_zoom()

    def note_help(self) -> None:
        if not self.local_game.helped:
            self._games.save(replace(self.local_game, helped=True))
            self.show(local_game=self._games.current)

    def learn(self, how: Callable[[Learner], Learner]) -> None:
        if (changed := self.standing.learn(how)) != self.state.learner:
            self.show(learner=changed, held=self.state.held if changed.coach else None)

    def _change(self, local_game: LocalGame) -> None:
        """Every change of the game comes through here, just after `follow`."""
        outcome = local_game.outcome
        if outcome and not local_game.counted:
            self.standing.count(local_game)
            local_game = replace(local_game, counted=True)
        elif outcome and not self.local_game.outcome and local_game.continues(self.local_game):
            for listener in self.on_ended_again:
                listener(local_game)
        self._games.save(local_game)
        self._take_up(local_game)

    def _take_up(self, local_game: LocalGame, wait: float = 0) -> None:
        self.thinking.stop()
        known = self.standing.learner
        note = rule_notes.note_for(local_game, known) if self._is_open else None
        self.state = PlayState(
            local_game,
            self.state.tally,
            can_restore=self._games.previous is not None,
            learner=known,
            lessons_done=self.state.lessons_done,
            note=note,
        )
        if note:
            self.learn(lambda stored: rule_notes.taught(stored, note))
        if self._is_open and local_game.waits_for_computer:
            self.thinking.start(self._reply(wait))

    async def _reply(self, wait: float) -> None:
        if wait:
            await asyncio.sleep(wait)
        after = await after_computer(self._app.computer, self.local_game)
        # Another tab may have marked the game as helped meanwhile.
        self.advance(lambda now: replace(after, helped=now.helped))

    def _note_advice(self, board: Board) -> None:
        self.follow()
        self._games.note_advice(board)
        self.show(local_game=self._games.current)

    def _on_storage(self, change: StorageChange) -> None:
        if change.key == learner.KEY:
            self.learn(lambda stored: stored)
            self._app.render()
        self.follow()

    def _on_player_event(self, event: PlayerEvent) -> None:
        if isinstance(event, AccountDeleted):
            self.learn(lambda _stored: Learner())


def _sound_of(local_game: LocalGame) -> Sound:
    """For the stone that has just been placed."""
    mover = local_game.game.turn.other
    if outcome := local_game.outcome:
        by_person = local_game.level is None or mover is local_game.side
        return Sound.WIN if outcome.winner and by_person else Sound.END
    return Sound.X if mover is Side.X else Sound.O
