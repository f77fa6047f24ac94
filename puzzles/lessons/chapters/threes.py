"""The centre, and the threes that grow from it."""

from engine.reasons import Reason
from engine.rules import Side
from engine.shapes import Shape
from puzzles.lessons.claims import Forces, HoldsAt, Makes, Room, Safe, WinsAt
from puzzles.lessons.lesson import N_, Chapter, Diagram, Exercise, Goal, Lesson, Step
from puzzles.puzzle import Theme

_THREAT = Diagram("d4 e7 f6", "d5 e5 f5")

_CENTRE = Lesson(
    "centre",
    N_("Take the centre"),
    Theme.OPEN_FOUR,
    explains=(Reason.CENTRE, Reason.BUILDS_LINE),
    steps=(
        Step(N_("Only 3 rows of five can pass through a corner."), (Room("a1", 3),), Diagram()),
        Step(
            N_("Through the centre there are 20. The nearer the centre, the more ways to win."),
            (Room("a1", 3), Room("a5", 7), Room("c5", 14), Room("e5", 20)),
        ),
        Step(
            N_(
                "Start in the centre and keep your stones close, "
                "so that each works on several lines."
            ),
            (Makes((Shape.OPEN_TWO, Shape.OPEN_TWO)),),
            moves="e5 d7 f6 d3 f5",
        ),
    ),
    exercises=(
        Exercise(Goal.CENTRE, Diagram(), "e5 e6 f5 f6"),
        Exercise(Goal.CENTRE, Diagram("c8", "e6"), "e5 f5 f6"),
        Exercise(Goal.CENTRE, Diagram("e5 f6", "e6 f5"), "d5 d6 e4 e7 f4 f7 g5 g6"),
    ),
)

_OPEN_THREE = Lesson(
    "open-three",
    N_("The open three"),
    Theme.OPEN_FOUR,
    explains=(Reason.OPEN_THREE,),
    steps=(
        Step(
            N_("An open three is one stone from an open four. Here either marked point makes one."),
            (Makes((Shape.OPEN_THREE,)), WinsAt(Side.X, "c5 g5", within=2)),
            Diagram("d5 e5", "d6 f7"),
            "f5",
        ),
        Step(
            N_("If O does not stop it, X makes an open four and wins."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.X, 1)),
            moves="e3 g5",
        ),
        Step(
            N_("An open three can have a gap. These are easy to miss."),
            (Makes((Shape.OPEN_THREE,)), WinsAt(Side.X, "f5", within=2)),
            Diagram("d5 e5", "d6 f7"),
            "g5",
        ),
    ),
    exercises=(
        Exercise(Goal.OPEN_THREE, Diagram("e6 f6", "e7 h4"), "d6 g6 c6 h6"),
        Exercise(Goal.OPEN_THREE, Diagram("d4 f6", "d6 e6"), "e5 c3 g7"),
        Exercise(Goal.OPEN_THREE, Diagram("c7 d7 g3 g5", "b7 c8 f9 i3"), "g4 g6"),
    ),
)

_BLOCK_THREE = Lesson(
    "block-three",
    N_("Block an open three"),
    Theme.DEFENCE,
    explains=(Reason.STOPS_OPEN_THREE, Theme.DEFENCE),
    steps=(
        Step(
            N_("O has an open three. Stop it now, on any of the marked points."),
            (HoldsAt("b5 c5 g5 h5"),),
            _THREAT,
        ),
        Step(
            N_("After the block O can still make a four, but not an open one."),
            (Makes((Shape.FOUR,)), HoldsAt("a5 b5")),
            moves="g5 c5",
        ),
        Step(
            N_("If the three has a gap, you can block in the gap or near an end."),
            (HoldsAt("b5 c5 f5 h5 i5"),),
            Diagram("d4 e7 f7", "d5 e5 g5"),
        ),
    ),
    exercises=(
        Exercise(Goal.DEFEND, Diagram("e7 f7 i8", "e6 f6 g6"), "d6 h6 c6 i6"),
        Exercise(Goal.DEFEND, Diagram("c5 d6 f4", "e3 e5 e6"), "e4 e2 e7 e8 e1"),
        Exercise(Goal.DEFEND, Diagram("c7 d6 g6", "d7 e6 g4"), "f5 c8 h3 b9 i2"),
    ),
)

_FALSE_OPEN_THREE = Lesson(
    "false-open-three",
    N_("Threes that only look open"),
    Theme.OPEN_FOUR,
    explains=(),
    steps=(
        Step(
            N_("This three looks open, but an O is too near. It cannot become an open four."),
            (Makes(()), WinsAt(Side.X, "", within=2)),
            Diagram("d5 e5", "b5 e6"),
            "f5",
        ),
        Step(
            N_("X makes a four, and O blocks the side that has more room."),
            (WinsAt(Side.X, ""), Safe(Side.O)),
            moves="f7 g5 h5",
        ),
        Step(
            N_("With the O one point further away, the three is open."),
            (WinsAt(Side.X, "g5", within=2),),
            Diagram("d5 e5 f5", "a5 e6 f7"),
        ),
        Step(
            N_("With an O that far away on both sides, there is too little room again."),
            (WinsAt(Side.X, "", within=2),),
            Diagram("d5 e5 f5", "a5 e6 i5"),
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("d7 e3 e7 f3 f7 g3", "b7 d8 e2 e6 f5 f6"), "d3 h3", length=2),
        Exercise(Goal.DEFEND, Diagram("c2 e7 f6 f7 h6 i5", "b2 b3 b4 g5 g6 g7"), "g4 g8 g3 g9"),
        Exercise(Goal.WIN, Diagram("c8 d4 d8 e5 f6 f8", "a1 b9 d6 f4 g9 i9"), "e8", length=2),
    ),
)

CHAPTER = Chapter(N_("Threes"), (_CENTRE, _OPEN_THREE, _BLOCK_THREE, _FALSE_OPEN_THREE))
