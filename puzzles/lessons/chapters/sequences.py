"""Keeping the move, and taking it back."""

from engine.reasons import Reason
from engine.rules import Side
from engine.shapes import Shape
from puzzles.lessons.claims import Answers, Forces, HoldsAt, Makes, Safe, WinsAt
from puzzles.lessons.lesson import N_, Chapter, Diagram, Exercise, Goal, Lesson, Step
from puzzles.puzzle import Theme

_RACE = Lesson(
    "race",
    N_("Attack or defend?"),
    Theme.OPEN_FOUR,
    explains=(),
    steps=(
        Step(
            N_("Both sides have a four, and it is X's turn. Do not block: win first."),
            (WinsAt(Side.X, "h7"), WinsAt(Side.O, "g4")),
            Diagram("b4 d7 e7 f7 g7", "c4 c7 d4 e4 f4"),
        ),
        Step(
            N_("Both sides have an open three. The one who moves makes an open four first."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            Diagram("d7 e7 f7", "d4 e4 f4"),
            "g7",
        ),
        Step(
            N_("But a four is faster than an open three. Here X must block."),
            (HoldsAt("g4 h4"),),
            Diagram("b4 d7 e7 f7", "c4 d4 e4 f4"),
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("c3 c4 c6 c7", "f4 f5 f6 f7"), "c5", length=1),
        Exercise(Goal.WIN, Diagram("c4 d5 f7", "g3 g4 g5"), "e6", length=2),
        Exercise(Goal.DEFEND, Diagram("d4 d5 d6 g9", "e3 f4 h6 i7"), "g5"),
    ),
)

_CONTINUOUS_FOURS = Lesson(
    "continuous-fours",
    N_("Continuous fours"),
    Theme.FOURS,
    explains=(Theme.FOURS,),
    steps=(
        Step(
            N_("O has an open three, so X has no time for a slow move. But fours keep the attack."),
            (WinsAt(Side.O, "h5", within=2), Forces(Side.X, 4)),
            Diagram("d6 e5 e6 e7 f6 f7", "e4 f4 f9 h6 h7 h8"),
        ),
        Step(
            N_("X makes a four. It has two answers, so check that you win after each."),
            (Makes((Shape.FOUR,)), Answers("e9 e10"), Forces(Side.X, 3)),
            moves="e8",
        ),
        Step(
            N_("The new stone helps on another line. The next four is a 4–3 fork."),
            (Makes((Shape.FOUR, Shape.OPEN_THREE)), Forces(Side.X, 2)),
            moves="e9 g6",
        ),
        Step(
            N_("The three becomes an open four, and X wins."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            moves="c6 h5",
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("b7 d5 d6 d7 f6 f7", "d4 e6 f4 g3 g4 g6"), "d8 e7", length=4),
        Exercise(Goal.WIN, Diagram("d5 d7 e2 e4 e6 f7", "d6 f5 f6 g5 g6 g8"), "e5", length=4),
        Exercise(
            Goal.WIN, Diagram("d4 e5 f4 f5 f6 g3 g5", "d5 d6 e6 f7 g6 g7 h5"), "c3 f3", length=5
        ),
    ),
)

_CONTINUOUS_THREES = Lesson(
    "continuous-threes",
    N_("Continuous threes"),
    Theme.THREES,
    explains=(Theme.THREES,),
    steps=(
        Step(
            N_(
                "An open three also needs an answer. X makes one, "
                "and prepares a fork with the same stone."
            ),
            (Makes((Shape.OPEN_THREE,)), Forces(Side.X, 3)),
            Diagram("f5 g4 h5 h7", "h3 h4 i2 i4"),
            "g6",
        ),
        Step(
            N_("O blocks, and X goes on with a 3–3 fork."),
            (Makes((Shape.OPEN_THREE, Shape.OPEN_THREE)), Forces(Side.X, 2)),
            moves="e4 g5",
        ),
        Step(
            N_("The three becomes an open four, and X wins."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            moves="g7 e5",
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("e4 e6 f3 f5", "e5 g4 i4 i6"), "c6 f6", length=4),
        Exercise(Goal.WIN, Diagram("d5 d6 e5 e6 h5", "f6 g6 g7 h7 i6"), "d7", length=4),
        Exercise(Goal.WIN, Diagram("c5 c6 e5 f4 g7", "c4 d5 e2 e3 e4"), "d6 f6", length=4),
    ),
)

_COUNTER_FOUR = Lesson(
    "counter-four",
    N_("Defend with a four"),
    Theme.COUNTER_FOUR,
    explains=(Reason.COUNTER_FOUR, Theme.COUNTER_FOUR),
    steps=(
        Step(
            N_("O has made a 3–3 fork. One plain block is not enough."),
            (Makes((Shape.OPEN_THREE, Shape.OPEN_THREE)), HoldsAt("c5")),
            Diagram("c1 c2 c3 e6 g7", "d5 e5 f6 f7", Side.O),
            "f5",
        ),
        Step(
            N_("X blocks one three with a stone that also makes a four."),
            (Makes((Shape.FOUR,)), WinsAt(Side.X, "c4")),
            moves="c5",
        ),
        Step(
            N_("O must answer it, so X has time to block the other three."),
            (Safe(Side.X),),
            moves="c4 f4",
        ),
    ),
    exercises=(
        Exercise(Goal.DEFEND, Diagram("a7 b7 c7 f5 g7", "e4 e5 e6 f6 g6"), "e7"),
        Exercise(Goal.DEFEND, Diagram("b5 c7 c8 c9 e5 f6 g3", "b9 c5 d4 d5 d7 e4 f7"), "d6"),
        Exercise(
            Goal.DEFEND, Diagram("c7 d5 e5 e6 f2 f6 g3 g7 i8", "d4 e2 f5 g4 g5 h4 h6 h8 i6"), "f4"
        ),
    ),
)

_QUIET_MOVE = Lesson(
    "quiet-move",
    N_("The quiet move"),
    Theme.QUIET_MOVE,
    explains=(Reason.QUIET, Theme.QUIET_MOVE),
    steps=(
        Step(
            N_(
                "A quiet move makes no four and no open three. "
                "It can still be the fastest way to win."
            ),
            (Forces(Side.X, 4), WinsAt(Side.X, "e5", within=4)),
            Diagram("f4 f6 g4 g5", "c6 d6 e6 h4"),
        ),
        Step(
            N_("X now threatens a fork on each marked point, and no reply stops them all."),
            (Makes(()), WinsAt(Side.X, "f5 g7", within=3), Forces(Side.X, 3)),
            moves="e5",
        ),
        Step(
            N_("O takes one point, and X makes a fork on another."),
            (Makes((Shape.OPEN_THREE, Shape.OPEN_THREE)), Forces(Side.X, 2)),
            moves="f5 g7",
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("d5 e4 e6 f5 f6", "c5 f7 g6 g8 h9"), "d6 f4", length=4),
        Exercise(Goal.WIN, Diagram("d5 e6 e7 f5 f6", "d7 e5 f3 g4 i4"), "f8", length=4),
        Exercise(Goal.WIN, Diagram("c5 e4 e7 f5 f6", "c7 d6 g5 h5 i5"), "d4", length=4),
    ),
)

CHAPTER = Chapter(
    N_("Winning sequences"),
    (_RACE, _CONTINUOUS_FOURS, _CONTINUOUS_THREES, _COUNTER_FOUR, _QUIET_MOVE),
)
