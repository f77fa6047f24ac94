"""Every quest. To add one, add a line. An id is stored, so it is never changed or used again."""

# A table reads best with one quest to a line.
# ruff: noqa: E501

from collections.abc import Callable

from puzzles.puzzle import Theme
from web.py.i18n.language import _, ngettext
from web.py.quests.facts import Beat, Fact
from web.py.quests.quest import Count, Quest
from web.py.ui.icons import Icon

# fmt: off

# A day has one quest from each of these, in turn. None needs a server, or a strong player.
DAILY = (
    (
        Quest("day-games", Icon.PLAY, lambda n: ngettext("Finish {n} game", "Finish {n} games", n), {Fact.GAME}, 2),
        Quest("day-win", Icon.LEADERS, lambda n: _("Win a game"), {Fact.WON}),
        Quest("day-small", Icon.PLAY, lambda n: _("Finish a game on the 10×10 board"), {Fact.SMALL_BOARD}),
        Quest("day-block", Icon.SHIELD, lambda n: _("Block a four in a game"), {Fact.BLOCKED_FOUR}),
        Quest("day-diagonal", Icon.LEADERS, lambda n: _("Win with a diagonal line"), {Fact.WON_BY_DIAGONAL}),
    ),
    (
        Quest("day-daily", Icon.CALENDAR, lambda n: _("Solve the daily puzzle"), {Fact.DAILY}),
        Quest("day-puzzles", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle", "Solve {n} puzzles", n), {Fact.PUZZLE}, 3),
        Quest("day-clean", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle at the first try", "Solve {n} puzzles at the first try", n), {Fact.CLEAN}, 2),
    ),
    (
        Quest("day-lesson", Icon.LEARN, lambda n: _("Finish a lesson"), {Fact.LESSON}),
        Quest("day-review", Icon.REVIEW, lambda n: _("Review a game"), {Fact.REVIEW}),
        Quest("day-defence", Icon.SHIELD, lambda n: _("Solve a defence puzzle"), {Theme.DEFENCE}),
        Quest("day-as-o", Icon.SWAP, lambda n: _("Win as O: swap sides before the first move"), {Fact.WON_AS_O}),
    ),
)

WEEKLY = (
    (
        Quest("week-games", Icon.PLAY, lambda n: ngettext("Finish {n} game", "Finish {n} games", n), {Fact.GAME}, 10),
        Quest("week-wins", Icon.LEADERS, lambda n: ngettext("Win {n} game", "Win {n} games", n), {Fact.WON}, 5),
        Quest("week-days", Icon.CALENDAR, lambda n: ngettext("Finish a game on {n} different day", "Finish a game on {n} different days", n), {Fact.GAME}, 3, counting=Count.DAYS),
    ),
    (
        Quest("week-puzzles", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle", "Solve {n} puzzles", n), {Fact.PUZZLE}, 20),
        Quest("week-daily", Icon.CALENDAR, lambda n: ngettext("Solve the daily puzzle on {n} day", "Solve the daily puzzle on {n} days", n), {Fact.DAILY}, 4, counting=Count.DAYS),
        Quest("week-clean", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle at the first try", "Solve {n} puzzles at the first try", n), {Fact.CLEAN}, 10),
        Quest("week-defence", Icon.SHIELD, lambda n: ngettext("Solve {n} defence puzzle", "Solve {n} defence puzzles", n), {Theme.DEFENCE}, 5),
    ),
    (
        Quest("week-lessons", Icon.LEARN, lambda n: ngettext("Finish {n} lesson", "Finish {n} lessons", n), {Fact.LESSON}, 3),
        Quest("week-reviews", Icon.REVIEW, lambda n: ngettext("Review {n} game", "Review {n} games", n), {Fact.REVIEW}, 3),
    ),
    (
        Quest("week-online", Icon.ONLINE, lambda n: ngettext("Finish {n} game online", "Finish {n} games online", n), {Fact.ONLINE}, 3),
        Quest("week-community", Icon.ONLINE, lambda n: ngettext("Solve {n} community puzzle", "Solve {n} community puzzles", n), {Fact.COMMUNITY}, 3),
    ),
)

# Under their headings. After the goal comes the experience.
SECTIONS: dict[Callable[[], str], tuple[Quest, ...]] = {
    lambda: _("Against the computer"): tuple(
        Quest(f"beat-{level}", Icon.COMPUTER, lambda n: _("Beat {name} (level {level}) or a stronger opponent"), {Beat(level)}, 1, 20 * level)
        for level in (1, 2, 4, 6, 8, 10, 11, 12)
    ),
    lambda: _("At the board"): (
        Quest("games-1", Icon.PLAY, lambda n: _("Finish your first game"), {Fact.GAME}, 1, 20),
        Quest("games-25", Icon.PLAY, lambda n: ngettext("Finish {n} game", "Finish {n} games", n), {Fact.GAME}, 25, 80),
        Quest("games-200", Icon.PLAY, lambda n: ngettext("Finish {n} game", "Finish {n} games", n), {Fact.GAME}, 200, 250),
        Quest("wins-10", Icon.LEADERS, lambda n: ngettext("Win {n} game", "Win {n} games", n), {Fact.WON}, 10, 60),
        Quest("wins-100", Icon.LEADERS, lambda n: ngettext("Win {n} game", "Win {n} games", n), {Fact.WON}, 100, 250),
        Quest("win-small", Icon.PLAY, lambda n: _("Win on the 10×10 board"), {Fact.WON, Fact.SMALL_BOARD}, 1, 30),
        Quest("win-large", Icon.PLAY, lambda n: _("Win on the 20×20 board"), {Fact.WON, Fact.LARGE_BOARD}, 1, 30),
        Quest("win-as-o", Icon.SWAP, lambda n: _("Win as O: swap sides before the first move"), {Fact.WON_AS_O}, 1, 40),
        Quest("win-long", Icon.LEADERS, lambda n: _("Win a game of 60 stones or more"), {Fact.WON, Fact.LONG_GAME}, 1, 60),
    ),
    lambda: _("Tactics"): (
        Quest("overline", Icon.LINE, lambda n: _("Win with an overline: six or more in a row"), {Fact.WON_BY_OVERLINE}, 1, 80),
        Quest("far-end", Icon.SHIELD, lambda n: _("Kill a five by closing its far end"), {Fact.CLOSED_FAR_END}, 1, 80),
        Quest("win-edge", Icon.LINE, lambda n: _("Win with a line that ends at the edge"), {Fact.WON_AT_EDGE}, 1, 50),
        Quest("win-quick", Icon.THREATS, lambda n: _("Make a winning line within 10 moves"), {Fact.WON_QUICKLY}, 1, 30),
        Quest("comeback", Icon.SHIELD, lambda n: _("Block three fours in one game, and win it"), {Fact.CAME_BACK}, 1, 80),
    ),
    lambda: _("Puzzles"): (
        Quest("puzzles-1", Icon.PUZZLES, lambda n: _("Solve your first puzzle"), {Fact.PUZZLE}, 1, 20),
        Quest("puzzles-25", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle", "Solve {n} puzzles", n), {Fact.PUZZLE}, 25, 80),
        Quest("puzzles-250", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle", "Solve {n} puzzles", n), {Fact.PUZZLE}, 250, 300),
        Quest("clean-50", Icon.PUZZLES, lambda n: ngettext("Solve {n} puzzle at the first try", "Solve {n} puzzles at the first try", n), {Fact.CLEAN}, 50, 150),
        Quest("deep-puzzle", Icon.THREATS, lambda n: _("Solve a win in 5 or more at the first try"), {Fact.DEEP_PUZZLE, Fact.CLEAN}, 1, 80),
        Quest("defence-10", Icon.SHIELD, lambda n: ngettext("Solve {n} defence puzzle", "Solve {n} defence puzzles", n), {Theme.DEFENCE}, 10, 80),
        Quest("rule-10", Icon.LINE, lambda n: ngettext("Solve {n} puzzle about dead fives, overlines or the edge", "Solve {n} puzzles about dead fives, overlines or the edge", n), {Fact.RULE_PUZZLE}, 10, 80),
    ),
    lambda: _("Streaks"): (
        Quest("streak-3", Icon.STREAK, lambda n: ngettext("Solve the daily puzzle {n} day in a row", "Solve the daily puzzle {n} days in a row", n), {Fact.DAILY}, 3, 50, Count.STREAK),
        Quest("streak-7", Icon.STREAK, lambda n: ngettext("Solve the daily puzzle {n} day in a row", "Solve the daily puzzle {n} days in a row", n), {Fact.DAILY}, 7, 120, Count.STREAK),
        Quest("streak-30", Icon.STREAK, lambda n: ngettext("Solve the daily puzzle {n} day in a row", "Solve the daily puzzle {n} days in a row", n), {Fact.DAILY}, 30, 400, Count.STREAK),
        Quest("play-streak-5", Icon.STREAK, lambda n: ngettext("Finish a game {n} day in a row", "Finish a game {n} days in a row", n), {Fact.GAME}, 5, 80, Count.STREAK),
    ),
    lambda: _("Learning"): (
        Quest("lessons-1", Icon.LEARN, lambda n: _("Finish your first lesson"), {Fact.LESSON}, 1, 20),
        Quest("lessons-10", Icon.LEARN, lambda n: ngettext("Finish {n} lesson", "Finish {n} lessons", n), {Fact.LESSON}, 10, 100),
        Quest("lessons-20", Icon.LEARN, lambda n: ngettext("Finish {n} lesson", "Finish {n} lessons", n), {Fact.LESSON}, 20, 200),
        Quest("reviews-1", Icon.REVIEW, lambda n: _("Review your first game"), {Fact.REVIEW}, 1, 20),
        Quest("reviews-10", Icon.REVIEW, lambda n: ngettext("Review {n} game", "Review {n} games", n), {Fact.REVIEW}, 10, 80),
    ),
    lambda: _("With other people"): (
        Quest("friend", Icon.DRAW, lambda n: _("Finish a game with a friend, on one device or online"), {Fact.FRIEND}, 1, 30),
        Quest("online-win", Icon.ONLINE, lambda n: _("Win a game online"), {Fact.ONLINE, Fact.WON}, 1, 50),
        Quest("online-25", Icon.ONLINE, lambda n: ngettext("Finish {n} game online", "Finish {n} games online", n), {Fact.ONLINE}, 25, 150),
        Quest("rated-win", Icon.LEADERS, lambda n: _("Win a rated game"), {Fact.RATED, Fact.WON}, 1, 80),
        Quest("correspondence", Icon.CALENDAR, lambda n: _("Finish a correspondence game"), {Fact.CORRESPONDENCE}, 1, 80),
        # A tournament is told again whenever its page is opened, so no daily or weekly quest counts one.
        Quest("tournament", Icon.TOURNAMENT, lambda n: _("Play a tournament to its end"), {Fact.TOURNAMENT}, 1, 60),
        Quest("podium", Icon.LEADERS, lambda n: _("Finish in the top 3 of a tournament of 4 or more"), {Fact.TOURNAMENT, Fact.PODIUM}, 1, 120),
        Quest("publish", Icon.EDIT, lambda n: _("Publish a puzzle"), {Fact.PUBLISHED}, 1, 80),
        Quest("community-10", Icon.PUZZLES, lambda n: ngettext("Solve {n} community puzzle", "Solve {n} community puzzles", n), {Fact.COMMUNITY}, 10, 80),
    ),
}

# fmt: on

ACHIEVEMENTS = tuple(quest for section in SECTIONS.values() for quest in section)
