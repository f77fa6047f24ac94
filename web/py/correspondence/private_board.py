"""A private board for a correspondence game, at `#/try/ID`, with no engine. A line that is tried
on it can be left with the server as conditional moves."""

from dataclasses import replace

import htpy as h

from backend.wire.correspondence import LINE_MOVES_MAX, Line, Plan
from backend.wire.events import State
from backend.wire.rooms import Status
from engine.openings.swap2 import Step
from engine.rules import Game, Point
from web.py.board.actions import UNDO, ZOOM
from web.py.board.picture import Picture, Stroke
from web.py.board.views import preview_prompt
from web.py.board.words import outcome_text
from web.py.correspondence.actions import DELETE_PLAN_LINE, RESET, RETURN, SAVE_LINE
from web.py.correspondence.planning import with_line
from web.py.i18n.language import _
from web.py.online.api import room_path
from web.py.online.screen import OnlineScreen
from web.py.ui.controls import button, icon_button, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


class PrivateBoardScreen(OnlineScreen):
    poll_seconds = 15

    def enter(self, argument: str) -> None:
        self._state: State | None = None
        self._real = self._tried = Game.new()
        self._plan = Plan(0, ())
        super().enter(argument)

    async def load(self) -> None:
        state = await self.api.get(room_path(self.argument), State)
        self._plan = await self.api.get(f"{room_path(self.argument)}/plan", Plan)
        if not self._state or self._state.moves != state.moves:
            if self._state:
                self.app.overlays.toast(_("The game has moved on."), f"room/{state.id}")
            self._real = self._tried = Game.new(state.size, state.moves)
        self._state = state

    @property
    def _line(self) -> Line:
        return tuple(map(str, self._tried.moves[len(self._real.moves) :]))

    @property
    def _may_plan(self) -> bool:
        state = self._state
        if state is None or state.step is not Step.PLAY:
            return False
        return state.status is Status.PLAYING and not state.may.move

    def picture(self) -> Picture:
        """Tried moves are tinted, so that none is taken for a real one."""
        game, first = self._tried, len(self._real.moves)
        tints = tuple(
            Stroke("o" if ply % 2 else "x", point, point)
            for ply, point in enumerate(game.moves[first:], first)
        )
        picture = Picture.of(game, None if game.outcome or not self._state else game.turn)
        return replace(picture, strokes=picture.strokes + tints)

    def view(self) -> h.Node:
        line, game = self._line, self._tried
        title = (
            outcome_text(game.outcome)
            if game.outcome
            else _("{side} to move").format(side=game.turn.name)
        )
        advice = _("Try moves for both sides. Nobody else sees them.")
        if self._may_plan:
            advice = _(
                "Play your opponent's move and your answer, then save them as conditional moves."
            )
        if self._may_plan and 0 < len(line) <= LINE_MOVES_MAX and len(line) % 2 == 0:
            save = button(_("Save as conditional moves"), SAVE_LINE, primary=True)
            return [h.p(".title")[title], h.div(".buttons")[save]]
        return [h.p(".title")[title], h.p(".detail")[advice]]

    def parts(self) -> Parts:
        preview, tried = self.app.board.preview, bool(self._line)
        return {
            "gauge": h.h1[_("Private board")],
            "board": None,
            "status": preview_prompt(preview) if preview else super().parts()["page"],
            "tools": [
                tool(Icon.UNDO, _("Undo"), UNDO, enabled=tried),
                tool(Icon.RETRY, _("Start again"), RESET, enabled=tried),
                tool(Icon.ZOOM_IN, _("Zoom in"), ZOOM, pressed=self.app.board.is_zoomed),
                tool(Icon.BACK, _("Back to the game"), RETURN),
            ],
            "plan": _plan_view(self._plan.lines),
        }

    def choose(self, point: Point) -> None:
        if self.picture().placing and self._tried.board.is_empty(point):
            self._tried = self._tried.play(point)

    @UNDO.handler
    def do_undo(self) -> None:
        self._tried = self._tried.until(max(len(self._tried.moves) - 1, len(self._real.moves)))

    @RESET.handler
    def do_reset(self) -> None:
        self._tried = self._real

    @RETURN.handler
    def do_return(self) -> None:
        self.app.router.go(f"room/{self.argument}")

    async def _store(self, lines: list[Line]) -> None:
        plan = Plan(len(self._real.moves), tuple(lines), self._plan.game)
        await self.api.send("PUT", f"{room_path(self.argument)}/plan", plan)
        # The next line may be saved before the plan has been fetched again.
        self._plan, self._tried = plan, self._real
        self.refresh()

    @SAVE_LINE.handler
    async def do_save_line(self) -> None:
        await self._store(with_line(self._plan.lines, self._line))
        self.app.overlays.tell(
            _("Saved. The server will answer for you if your opponent plays this.")
        )

    @DELETE_PLAN_LINE.handler
    async def do_delete_plan_line(self, moves: Line) -> None:
        await self._store([line for line in self._plan.lines if line != moves])


def _plan_view(lines: tuple[Line, ...]) -> h.Node:
    def row(line: Line) -> h.Element:
        step = _("if {theirs}, then {mine}")
        pairs = zip(line[::2], line[1::2], strict=True)
        return h.div(".row")[
            h.span["; ".join(step.format(theirs=theirs, mine=mine) for theirs, mine in pairs)],
            icon_button(Icon.DELETE, _("Delete this variation"), DELETE_PLAN_LINE(line)),
        ]

    return [h.h2[_("Conditional moves")], map(row, lines)] if lines else None
