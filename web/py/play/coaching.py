"""A move that the coach holds back: what it says, and what it shows on the board."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import htpy as h

from engine.attacks import Attack, Kind, attacks
from engine.coach import advise
from engine.position import Position
from engine.reasons import Line
from engine.rules import Board, Point, Side
from engine.threats import forced_replies
from web.py.board.picture import Badge, Picture, Stroke
from web.py.i18n.language import _
from web.py.play.actions import PLAY_ANYWAY, THINK_AGAIN
from web.py.play.remark import remark
from web.py.ui.controls import button


class HeldMove(NamedTuple):
    point: Point
    attack: Attack


def held_move(board: Board, point: Point) -> HeldMove | None:
    advice = advise(board, point)
    attack = advice.attack if advice else _ignored_threat(board, point)
    return HeldMove(point, attack) if attack else None


def _ignored_threat(board: Board, point: Point) -> Attack | None:
    """A threat that can be blocked. The game may be lost anyway, but few opponents see so far."""
    position = Position(board)
    cell, foe = position.cell(point), 1 - position.turn
    replies = forced_replies(position)
    if not replies or cell in replies or board.play(point).outcome_after(point):
        return None
    if not position.wins(foe) and not position.fork_defences():
        return None
    position.push(cell)
    return next(iter(attacks(position, foe)), None)


def _sentence(attack: Attack, mover: Side) -> str:
    if attack.side is mover:
        return {
            Kind.FIVE: _("You have a four, and can win with this move."),
            Kind.OPEN_FOUR: _("You can make an open four, which no reply can stop."),
            Kind.FOUR_FOUR: _("You can win with a 4–4 fork: two fours at once."),
        }[attack.kind]
    return {
        Kind.FIVE: _("{side} has a four, and would win on the next move."),
        Kind.OPEN_FOUR: _("{side} has an open three, and would make an open four."),
        Kind.FOUR_FOUR: _("{side} would win with a 4–4 fork: two fours at once."),
        Kind.FOUR_THREE: _("{side} would win with a 4–3 fork: a four and an open three."),
        Kind.THREE_THREE: _("{side} would win with a 3–3 fork: two open threes."),
    }[attack.kind].format(side=attack.side.name)


def warning_view(held: HeldMove, mover: Side) -> h.Node:
    return remark(
        h.p(".title.coach", data_shape=held.attack.kind.value)[_("Wait!")],
        _sentence(held.attack, mover),
        button(_("Think again"), THINK_AGAIN, primary=True),
        button(_("Play anyway"), PLAY_ANYWAY),
    )


def with_lines(picture: Picture, lines: Iterable[Line]) -> Picture:
    strokes = (Stroke(line.side.value, line.start, line.end) for line in lines)
    return replace(picture, strokes=(*picture.strokes, *strokes))


def with_warning(picture: Picture, held: HeldMove) -> Picture:
    return replace(
        with_lines(picture, held.attack.lines), badges=(Badge(held.point, "fault", "?"),)
    )
