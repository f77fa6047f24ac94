"""Two threats with one stone."""

from engine.reasons import Reason
from engine.rules import Outcome, Side
from engine.shapes import Shape
from puzzles.lessons.claims import Forces, HoldsAt, Makes, Result, Row, Safe, WinsAt
from puzzles.lessons.lesson import N_, Chapter, Diagram, Exercise, Goal, Lesson, Step
from puzzles.puzzle import Theme

_TWO_PAIRS = Diagram("d5 e5 h8 c3", "c6 d6 f3 f4")

_FOUR_FOUR = Lesson(
    "four-four",
    N_("The 4–4 fork"),
    Theme.FOUR_FOUR,
    explains=(Reason.FOUR_FOUR, Theme.FOUR_FOUR),
    steps=(
        Step(
            N_("X has two blocked threes. Find the point where their lines cross."),
            (WinsAt(Side.X, "f5", within=2),),
            Diagram("c5 d5 e5 f6 f7 f8", "b5 d6 e4 e7 f9 g7"),
        ),
        Step(
            N_("One stone makes two fours. This is a fork, and no fork is forbidden."),
            (Makes((Shape.FOUR, Shape.FOUR)), WinsAt(Side.X, "f4 g5"), Forces(Side.X, 1)),
            moves="f5",
        ),
        Step(
            N_("O blocks one four, and X wins with the other."), (Result(Outcome.X),), moves="g5 f4"
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("c6 d6 e6 f3 f4 f5", "b6 d7 e2 e4 e7 f2"), "f6", length=2),
        Exercise(Goal.WIN, Diagram("c3 d4 e5 g4 g5 g6", "b2 c2 c5 f3 g3 i7"), "g7", length=2),
        Exercise(Goal.WIN, Diagram("c7 d7 e3 e4 e5 g7", "b7 c9 d8 e2 f4 g6"), "e7", length=2),
    ),
)

_FOUR_THREE = Lesson(
    "four-three",
    N_("The 4–3 fork"),
    Theme.FOUR_THREE,
    explains=(Reason.FOUR_THREE, Theme.FOUR_THREE),
    steps=(
        Step(
            N_("One stone makes a four and an open three."),
            (Makes((Shape.FOUR, Shape.OPEN_THREE)), Forces(Side.X, 2)),
            Diagram("c5 d5 e5 f6 f7", "b5 d4 e6 e7 g7"),
            "f5",
        ),
        Step(
            N_("O must answer the four, and has no time for the three."),
            (WinsAt(Side.X, "f4 f8", within=2),),
            moves="g5",
        ),
        Step(
            N_("The three becomes an open four, and X wins."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            moves="f4",
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("c4 d4 e4 f5 f6", "b4 c3 d5 e5 e6"), "f4", length=3),
        Exercise(Goal.WIN, Diagram("d4 e3 e5 e7 f2 f8 f9", "c4 f4 f5 f6 f7 g4 g5"), "c5", length=3),
        Exercise(
            Goal.WIN, Diagram("c4 c5 d6 d7 e5 e6 f7 g7", "c3 c8 e7 e8 f6 f9 g8 h8"), "d5", length=3
        ),
    ),
)

_THREE_THREE = Lesson(
    "three-three",
    N_("The 3–3 fork"),
    Theme.THREE_THREE,
    explains=(Reason.THREE_THREE, Theme.THREE_THREE),
    steps=(
        Step(
            N_("One stone makes two open threes."),
            (Makes((Shape.OPEN_THREE, Shape.OPEN_THREE)), Forces(Side.X, 2)),
            Diagram("d5 e5 f6 f7", "d4 e6 e7 h7"),
            "f5",
        ),
        Step(N_("O can block only one of them."), (WinsAt(Side.X, "f4 f8", within=2),), moves="g5"),
        Step(
            N_("The three becomes an open four, and X wins."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            moves="f4",
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("d4 d5 e6 f6", "c4 e5 f3 f7"), "d6", length=3),
        Exercise(Goal.WIN, Diagram("e4 f5 f7 g7", "c5 c6 d4 e5"), "h7", length=3),
        Exercise(Goal.WIN, Diagram("b6 d4 e5 e6 f5 g3 g6", "c4 c5 d5 d6 e8 f6 h6"), "g4", length=3),
    ),
)

_CROSSING = Lesson(
    "crossing",
    N_("Where lines cross"),
    Theme.DEFENCE,
    explains=(
        Reason.STOPS_FORK,
        Reason.TAKES_CROSSING,
        Reason.TAKES_WINNING_START,
        Reason.BUILDS_LINES,
        Reason.HINDERS,
    ),
    steps=(
        Step(
            N_(
                "Forks are found where lines cross. O has no three yet, "
                "but two of its lines meet here."
            ),
            (WinsAt(Side.O, "", within=2), WinsAt(Side.O, "f6", within=3)),
            _TWO_PAIRS,
        ),
        Step(
            N_("If X ignores it, O makes a fork and wins."),
            (Makes((Shape.OPEN_THREE, Shape.OPEN_THREE)), Forces(Side.O, 2)),
            moves="h3 f6",
        ),
        Step(
            N_("Take the crossing point first, and both lines are stopped."),
            (Safe(Side.X),),
            _TWO_PAIRS,
            "f6",
        ),
    ),
    exercises=(
        Exercise(Goal.DEFEND, Diagram("d2 d4 d7 e6 f6", "d6 e5 f5 f7 g6"), "h5 g5"),
        Exercise(Goal.DEFEND, Diagram("c3 d4 d5 e5 h4", "d3 f5 f6 g4 g5"), "g6"),
        Exercise(
            Goal.DEFEND,
            Diagram("c5 d4 e6 g4 h3 i4", "b4 b6 c6 e4 f4 f5"),
            "f3 b7 d5 f1 f2 f6 f7 f8",
        ),
    ),
)

_BLOCKED_LINE = Lesson(
    "blocked-line",
    N_("Win through a blocked line"),
    Theme.OVERLINE,
    explains=(Theme.OVERLINE,),
    steps=(
        Step(
            N_(
                "O has closed both ends of this line. But six stones fit, "
                "so X can still make a four in it."
            ),
            (Makes((Shape.FOUR,)), WinsAt(Side.X, "g5")),
            Diagram("c5 d5 e5 h5", "b5 d6 e4 i5"),
            "f5",
        ),
        Step(N_("Closing an end cannot stop an overline. Only the gap holds."), (HoldsAt("g5"),)),
        Step(
            N_("Such a four can be part of a fork."),
            (Makes((Shape.FOUR, Shape.FOUR)), WinsAt(Side.X, "f4 g5")),
            Diagram("c5 d5 e5 f6 f7 f8 h5", "b5 d6 e4 e7 f9 g7 i5"),
            "f5",
        ),
        Step(
            N_("O blocks one four, and X wins with the other."),
            (Row(6, 0), Result(Outcome.X)),
            moves="f4 g5",
        ),
    ),
    exercises=(
        Exercise(Goal.FOUR, Diagram("e3 e4 e7 e8", "c6 e2 e9 g2"), "e5 e6"),
        Exercise(Goal.WIN, Diagram("c3 c4 c7 c8 d5 e5 f5", "b4 c2 c9 d6 e6 f3 g5"), "c5", length=2),
        Exercise(Goal.WIN, Diagram("a6 b6 c6 e4 e5 f6", "c5 d5 f5 f8 g6 g7"), "e6", length=3),
    ),
)

CHAPTER = Chapter(N_("Forks"), (_FOUR_FOUR, _FOUR_THREE, _THREE_THREE, _CROSSING, _BLOCKED_LINE))
