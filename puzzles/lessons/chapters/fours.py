"""Making fours and stopping them."""

from engine.reasons import Reason
from engine.rules import Outcome, Side
from engine.shapes import Shape
from puzzles.lessons.claims import Forces, HoldsAt, Makes, Result, Row, Safe, WinsAt
from puzzles.lessons.lesson import N_, Chapter, Diagram, Exercise, Goal, Lesson, Step
from puzzles.puzzle import Theme

_BLOCKED = Diagram("c5 e4 e6 f7", "d5 e5 f5 g5")
_LOOKS_OPEN = Diagram("b5 e4 e6 f7", "d5 e5 f5 g5")

_FOUR = Lesson(
    "four",
    N_("Make a four"),
    Theme.FIVE,
    explains=(Reason.FOUR,),
    steps=(
        Step(
            N_("A four is a line that wins with one more stone. The mark shows its winning point."),
            (Makes((Shape.FOUR,)), WinsAt(Side.X, "h5")),
            Diagram("d5 e5 f5", "c5 e6 f4"),
            "g5",
        ),
        Step(
            N_("O must answer at once, so with a four you keep the attack."),
            (WinsAt(Side.X, ""), Safe(Side.O)),
            moves="h5",
        ),
        Step(
            N_("A four can have a gap. Then the gap is its winning point."),
            (Makes((Shape.FOUR,)), WinsAt(Side.X, "e5")),
            Diagram("c5 d5 f5", "d6 e7 f4"),
            "g5",
        ),
    ),
    exercises=(
        Exercise(Goal.FOUR, Diagram("d6 e6 f6", "d4 d8 g6"), "c6 b6"),
        Exercise(Goal.FOUR, Diagram("e3 e4 e7", "d3 f4 f7"), "e5 e6"),
        Exercise(Goal.FOUR, Diagram("c7 d2 d7 e3 e7 g5", "b7 c1 e6 f5 g3 h7"), "f4 h6"),
    ),
)

_BLOCK_FOUR = Lesson(
    "block-four",
    N_("Answer a four"),
    Theme.DEFENCE,
    explains=(Reason.BLOCKS_FOUR, Reason.LEAVES_FOUR),
    steps=(
        Step(
            N_("O has a four. Count its open ends, and find its winning point."),
            (WinsAt(Side.O, "h5"),),
            _BLOCKED,
        ),
        Step(N_("If X ignores it, O wins."), (Result(Outcome.O),), moves="d7 h5"),
        Step(N_("So answer a four at once."), (Safe(Side.X),), _BLOCKED, "h5"),
        Step(
            N_("This four has a gap and two open ends. Only the gap stops it."),
            (HoldsAt("e5"),),
            Diagram("d4 d6 f7 g4", "c5 d5 f5 g5"),
        ),
    ),
    exercises=(
        Exercise(Goal.DEFEND, Diagram("e5 e8 g6 h4", "c6 d6 e6 f6"), "b6 a6"),
        Exercise(Goal.DEFEND, Diagram("d3 d5 f2 g7", "e3 e4 e6 e7"), "e5"),
        Exercise(Goal.DEFEND, Diagram("b6 b8 e7 g7", "c7 d6 e5 g3"), "f4 h2"),
    ),
)

_OPEN_FOUR = Lesson(
    "open-four",
    N_("The open four"),
    Theme.OPEN_FOUR,
    explains=(Reason.OPEN_FOUR, Reason.BLOCKS_ONE_OF_TWO, Theme.OPEN_FOUR),
    steps=(
        Step(
            N_(
                "Four in a row with two empty points on each side is an open four. "
                "It wins at either end."
            ),
            (Makes((Shape.OPEN_FOUR,)), WinsAt(Side.X, "c5 h5")),
            Diagram("d5 e5 f5", "d6 e4 f7"),
            "g5",
        ),
        Step(
            N_("No reply stops an open four. O can block only one end."),
            (Forces(Side.X, 1), WinsAt(Side.X, "h5")),
            moves="c5",
        ),
        Step(N_("X wins at the other end."), (Result(Outcome.X),), moves="h5"),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("d6 e6 f6", "c7 f7 h8"), "c6 g6", length=2),
        Exercise(Goal.WIN, Diagram("e3 e4 e6", "c4 d4 g6"), "e5", length=2),
        Exercise(Goal.WIN, Diagram("d4 e5 g7", "c7 e4 g3"), "f6", length=2),
    ),
)

_BOTH_ENDS = Lesson(
    "both-ends",
    N_("Check both ends"),
    Theme.DEAD_FIVE,
    explains=(),
    steps=(
        Step(
            N_("This looks like a four, but it could only become a dead five. It is no threat."),
            (Makes(()), WinsAt(Side.X, "")),
            Diagram("c4 d4 e4", "b4 d7 e7 f7 h4"),
            "f4",
        ),
        Step(
            N_("O does not have to answer, and makes an open four."),
            (Makes((Shape.OPEN_FOUR,)), Forces(Side.O, 1)),
            moves="g7",
        ),
        Step(N_("The dead five does not help X, and O wins."), (Result(Outcome.O),), moves="g4 h7"),
        Step(
            N_(
                "Before you count on a five, look one point past each end. "
                "Here only the upper line can win."
            ),
            (WinsAt(Side.X, "c7 g7", within=2),),
            Diagram("c4 d4 e4 d7 e7 f7", "b4 d5 e6 f8 g5 h4"),
        ),
    ),
    exercises=(
        Exercise(Goal.WIN, Diagram("c4 c5 c6 e7 f7 h7", "c3 c9 d6 e3 f6 f9"), "g7", length=2),
        Exercise(
            Goal.DEFEND, Diagram("b5 b9 e4 g2 g4 g8 h9", "c9 d3 d9 e3 e9 f3 f9"), "c3 g3 b3 h3"
        ),
        Exercise(Goal.WIN, Diagram("c4 d5 e6 h3 h4 h5 h6", "b4 f6 g6 h2 h8 i4 i5"), "f7", length=2),
    ),
)

_FAR_END = Lesson(
    "far-end",
    N_("Close the far end"),
    Theme.FAR_END,
    explains=(Reason.CLOSES_FAR_END, Theme.FAR_END),
    steps=(
        Step(
            N_("This four is already blocked on one side. There are two ways to stop it."),
            (HoldsAt("h5 i5"),),
            _BLOCKED,
        ),
        Step(
            N_("X closes the far end, one point past the winning point."),
            (WinsAt(Side.O, ""), Safe(Side.X)),
            moves="i5",
        ),
        Step(N_("Now O can only make a dead five."), (Row(5, 0), Result(None)), moves="h5"),
        Step(
            N_("It works on a four with a gap too. Choose the answer that helps you most."),
            (HoldsAt("e5 h5"),),
            Diagram("b5 d6 f7 g4", "c5 d5 f5 g5"),
        ),
    ),
    exercises=(
        Exercise(Goal.FAR_END, Diagram("c7 e5 f5 h6", "d6 e6 f6 g6"), "b6"),
        Exercise(Goal.FAR_END, Diagram("d3 d4 f3 g3", "e1 e2 e3 e4"), "e6"),
        Exercise(Goal.DEFEND, Diagram("b5 e3 e7 f6 g4 g6 g7 h10", "c5 d5 e5 f5 h6 h7 h8 h9"), "h5"),
    ),
)

_FALSE_OPEN_FOUR = Lesson(
    "false-open-four",
    N_("Fours that only look open"),
    Theme.FAR_END,
    explains=(),
    steps=(
        Step(
            N_("This four wins at both ends, so it looks open. But an X stands near one end."),
            (WinsAt(Side.O, "c5 h5"),),
            _LOOKS_OPEN,
        ),
        Step(
            N_("If X blocks on that side, O wins on the other."),
            (Result(Outcome.O),),
            moves="c5 h5",
        ),
        Step(
            N_("Block the side that has more room. Then the five is dead."),
            (Row(5, 0), Result(None)),
            _LOOKS_OPEN,
            "h5 c5",
        ),
        Step(
            N_("The edge does the same work as that X. Only the point with a tick holds."),
            (WinsAt(Side.O, "a5 f5"), HoldsAt("f5")),
            Diagram("c4 c6 d7 e3", "b5 c5 d5 e5"),
        ),
        Step(
            N_("With an X near each end, either block holds."),
            (HoldsAt("c5 h5"),),
            Diagram("b5 e6 f4 i5", "d5 e5 f5 g5"),
        ),
    ),
    exercises=(
        Exercise(Goal.DEFEND, Diagram("d5 e2 g3 i4", "d4 e4 f4 g4"), "c4"),
        Exercise(Goal.DEFEND, Diagram("c7 d9 f6 g8", "e6 e7 e8 e9"), "e5"),
        Exercise(Goal.DEFEND, Diagram("g3 g9 h6 i9", "d4 e5 f6 g7"), "c3"),
    ),
)

CHAPTER = Chapter(
    N_("Fours"), (_FOUR, _BLOCK_FOUR, _OPEN_FOUR, _BOTH_ENDS, _FAR_END, _FALSE_OPEN_FOUR)
)
