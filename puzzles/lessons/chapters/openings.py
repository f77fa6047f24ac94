"""The ways to start a game level."""

from engine.rules import Side
from puzzles.lessons.claims import Even, HoldsAt, Safe
from puzzles.lessons.lesson import N_, Chapter, Diagram, Exercise, Goal, Lesson, Step
from puzzles.puzzle import Theme

_FAIR = (Even(), Safe(Side.X), Safe(Side.O))

_OPENINGS = Lesson(
    "openings",
    N_("Openings and the swap"),
    Theme.THREES,
    explains=(),
    steps=(
        Step(
            N_("Moving first is an advantage. Here O stayed far away, and nothing can stop X now."),
            (HoldsAt(""),),
            Diagram(),
            "e5 a1 f5 j1 e6",
        ),
        Step(
            N_(
                "A balanced opening starts with a few stones that give both sides the same chances."
            ),
            _FAIR,
            Diagram("d4 g6", "e6 f4"),
        ),
        Step(
            N_("In Swap2, you place X, O and X. Keep them fair: your opponent chooses a side."),
            _FAIR,
            Diagram(),
            "e5 f5 g6",
        ),
        Step(
            N_("Or your opponent adds O and X, and then you choose a side. O always moves next."),
            _FAIR,
            moves="e7 d7",
        ),
    ),
    exercises=(
        Exercise(
            Goal.TAKE_SIDE,
            Diagram("e5 f4 f6", "a2 j9", Side.O),
            "",
            line="f5 d6 c7 e6 c6 h6 g6 e3 h7 e4 e7 e2",
        ),
        Exercise(
            Goal.TAKE_SIDE,
            Diagram("a2 b1 j9", "e6 f5", Side.O),
            "",
            line="f6 e5 f7 f4 d7 b9 d6 b6 d5 g8 d8 d9 d4",
        ),
        Exercise(Goal.WIN, Diagram("e4 f5 f7 e8", "b3 c6 e6 i9"), "g6", length=3),
    ),
)

CHAPTER = Chapter(N_("A fair start"), (_OPENINGS,))
