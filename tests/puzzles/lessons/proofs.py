"""The right moves of a position, found by trying every empty point."""

from functools import cache

from engine.position import Position
from engine.shapes import Shape
from engine.slices import finish
from puzzles.lessons.lesson import Goal
from puzzles.proving import Allowance, Prover
from tests.diagrams import winning_points, wins_at


def to_move(board, side):
    return board if board.turn is side else board.passed()


def work():
    return Allowance(10**6)


@cache
def winning_moves(board, length):
    """Those that win within `length`, quiet moves and all."""
    if length == 1:
        return winning_points(board, board.turn)
    prover = Prover(board)
    return {
        prover.position.point(cell)
        for cell in prover.position.empty_cells()
        if finish(prover.try_move(cell, length, length, work()))
    }


@cache
def can_force_a_win(board):
    """It looks further than the judge does: ten moves of threats, or five with a quiet one."""
    prover = Prover(board)
    return bool(finish(prover.shortest(10, 0, work())) or finish(prover.find(5, 1, work())))


def holding_moves(board):
    return {point for point in board.empty_points() if not can_force_a_win(board.play(point))}


def shapes_made(board, point):
    position = Position(board)
    return sorted(position.shapes(position.cell(point), position.turn), reverse=True)


def right_moves(goal, board, length):
    me, empty = board.turn, board.empty_points()
    match goal:
        case Goal.WIN:
            return winning_moves(board, length)
        case Goal.DEFEND:
            return holding_moves(board)
        case Goal.FAR_END:
            return {point for point in holding_moves(board) if not wins_at(board, point, me.other)}
        case Goal.FOUR:
            return {point for point in empty if winning_points(board.play(point), me)}
        case Goal.OPEN_THREE:
            return {point for point in empty if Shape.OPEN_THREE in shapes_made(board, point)}
        case Goal.CENTRE:
            middle = complex(board.size - 1, board.size - 1) / 2
            away = {point: round(abs(complex(*point) - middle), 6) for point in empty}
            return {point for point in empty if away[point] == min(away.values())}
