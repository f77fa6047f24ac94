"""The play screen's markup."""

from dataclasses import dataclass, field
from functools import cached_property

import htpy as h

from engine.reasons import Hint
from engine.rules import Outcome, Point, Side
from web.py.board.picture import Picture
from web.py.board.views import dead_five_note, looking_back, move_list, preview_prompt, stepper
from web.py.controls import button, icon, stone, tool
from web.py.hint_text import hint_view, outcome_text
from web.py.icons import Icon
from web.py.language import _
from web.py.play.records import Score, Tally
from web.py.play.sitting import Sitting
from web.py.shell.views import Dialog, Parts


@dataclass(frozen=True)
class Table:
    """All that the screen shows."""

    sitting: Sitting
    tally: Tally = field(default_factory=Tally)
    viewing: int | None = None
    """How many moves are shown, when looking back."""
    hint: Hint | None = None
    wants_hint: bool = False
    can_restore: bool = False

    @cached_property
    def picture(self) -> Picture:
        game = self.sitting.game
        if self.viewing is not None:
            return Picture.of(game.until(self.viewing), tells_threats=True)
        placing = game.turn if self.sitting.person_to_move else None
        return Picture.of(game, placing, tells_threats=True).with_hint(self.hint)

    @property
    def ply(self) -> int:
        return len(self.sitting.game.moves) if self.viewing is None else self.viewing


def play_parts(table: Table, preview: Point | None = None, *, zoomed: bool = False) -> Parts:
    game = table.sitting.game
    return {
        "seats": _seats(table),
        "board": None,
        "status": preview_prompt(preview) if preview else _status(table),
        "tools": _tools(table.sitting),
        "stepper": stepper(table.ply, len(game.moves), zoomed=zoomed),
        "moves": move_list(game, table.ply),
    }


def level_name(level: int) -> str:
    return _("Level {level}").format(level=level)


def _seats(table: Table) -> h.Node:
    sitting, size = table.sitting, table.sitting.game.size

    def seat(side: Side) -> h.Element:
        name, detail = _("Player {side}").format(side=side.name), ""
        if sitting.level and side is sitting.side:
            score = table.tally.score(sitting.level)
            name, detail = _("You"), f"{score.wins} : {score.losses}" if score != Score() else ""
        elif sitting.level:
            name, detail = _("Computer"), level_name(sitting.level)
        to_move = not sitting.outcome and sitting.game.turn is side
        return h.button(class_=["seat", side.value, {"to-move": to_move}], data_action="setup")[
            stone(side), h.span[h.b[name], detail and h.small[detail]]
        ]

    return [
        seat(Side.X),
        h.button(".size", data_action="setup", title=_("Opponent and board"))[
            f"{size}×{size}", icon(Icon.MORE)
        ],
        seat(Side.O),
    ]


def _status(table: Table) -> h.Node:
    sitting = table.sitting
    if table.viewing is not None:
        return looking_back(len(sitting.game.moves))
    if table.hint:
        return hint_view(table.hint)
    detail: h.Node = table.picture.has_dead_five and dead_five_note()
    buttons = []
    if sitting.outcome:
        title, reason = _result(sitting, sitting.outcome)
        detail = reason and h.p(".detail")[reason]
        buttons = [_next_game(table), button(_("Review"), "review")]
    else:
        title = _("Looking for the best move…") if table.wants_hint else _turn(sitting)
        if sitting.game.board.is_deadlocked():
            detail = h.p(".detail")[_("Neither side can make a winning line any more.")]
            buttons.append(button(_("End as a draw"), "draw", primary=True))
        elif table.can_restore:
            buttons.append(button(_("Back to the previous game"), "restore"))
        elif not sitting.game.moves and sitting.person_to_move:
            detail = h.p(".detail")[_("Tap an intersection. Five in a row wins.")]
    busy = not sitting.outcome and not sitting.person_to_move
    return [
        h.p(class_=["title", {"busy": busy or table.wants_hint}])[title],
        detail,
        h.div(".buttons")[buttons] if buttons else None,
    ]


def _turn(sitting: Sitting) -> str:
    if sitting.level is None:
        return _("{side} to move").format(side=sitting.game.turn.name)
    return _("Your move") if sitting.person_to_move else _("The computer is thinking…")


def _result(sitting: Sitting, outcome: Outcome) -> tuple[str, str]:
    winner = outcome.winner
    if winner is None:
        return outcome_text(outcome), "" if sitting.conceded else _("The board is full.")
    reason = _("{side} resigned.").format(side=winner.other.name) if sitting.conceded else ""
    if sitting.level is None:
        return outcome_text(outcome), reason
    return _("You win!") if winner is sitting.side else _("The computer wins"), reason


def _next_game(table: Table) -> h.Element:
    sitting, level = table.sitting, table.sitting.level
    won = sitting.outcome is Outcome.won_by(sitting.side)
    if level and won and table.tally.has_outgrown(level):
        label = _("Try level {level}").format(level=level + 1)
        return button(label, "move-up", level + 1, primary=True)
    return button(_("Play again"), "again", primary=True)


def _tools(sitting: Sitting) -> h.Node:
    return [
        tool(Icon.HINT, _("Hint"), "hint", enabled=sitting.person_to_move),
        tool(Icon.UNDO, _("Undo"), "undo", enabled=sitting.can_undo),
        tool(Icon.SWAP, _("Swap sides"), "swap", enabled=sitting.can_swap),
        tool(Icon.RESIGN, _("Resign"), "resign", enabled=sitting.is_in_progress),
        tool(Icon.NEW, _("New game"), "new"),
    ]


def resign_dialog() -> Dialog:
    buttons = [button(_("Keep playing"), "close"), button(_("Resign"), "give-up", primary=True)]
    return Dialog(_("Resign this game?"), h.div(".buttons")[buttons])
