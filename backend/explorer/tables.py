from piccolo.columns import Integer, Text

from backend.database.rows import CompositeKeyRow


class OpeningMoveRow(CompositeKeyRow, tablename="opening_move", key=("board", "move")):
    """`board` is a `Canonical.key`, and `move` is in its orientation.

    `game_1` to `game_3` are the last games that were counted, the latest first.
    """

    board = Text()
    move = Text()
    x_wins = Integer()
    draws = Integer()
    o_wins = Integer()
    game_1 = Text()
    game_2 = Text(null=True, default=None)
    game_3 = Text(null=True, default=None)
