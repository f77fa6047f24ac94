"""What the server says in codes, in the player's language."""

from math import ceil
from urllib.parse import quote

import htpy as h

from backend.wire.accounts import NAME_MAX, PASSWORD_MIN, Person
from backend.wire.chat import CHAT_MAX, Phrase, Readers, Said, Say
from backend.wire.clocks import TimeControl
from backend.wire.errors import ErrorCode
from backend.wire.rights import readers_of
from backend.wire.rooms import Reason, Room, Seat, Settings
from engine.openings.rule import Opening
from engine.rules import Outcome
from web.py.board.opening_words import opening_name
from web.py.i18n.formats import number_text
from web.py.i18n.language import _, ngettext
from web.py.online.avatars import avatar

# After one of these, the same request may work later.
PASSING = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED, ErrorCode.SOLVER_BUSY)


def error_text(code: ErrorCode | None) -> str:
    """None stands for no answer at all."""
    fault = _("The server did not understand. Reload the page and try again.")
    texts = {
        None: _("The server cannot be reached. Check your connection."),
        ErrorCode.MALFORMED: fault,
        ErrorCode.METHOD_NOT_ALLOWED: fault,
        ErrorCode.BAD_POINT: fault,
        ErrorCode.TOO_LARGE: _("That is too long."),
        ErrorCode.NOT_FOUND: _("That was not found."),
        ErrorCode.ORIGIN_NOT_ALLOWED: _("The server does not accept this site."),
        ErrorCode.RATE_LIMITED: _("Too many tries. Wait a little and try again."),
        ErrorCode.UNAVAILABLE: _("The server has a problem. Try again soon."),
        ErrorCode.SIGN_IN_NEEDED: _("You are signed out. Please sign in again."),
        ErrorCode.ACCOUNT_NEEDED: _("Rated games need an account for each player."),
        ErrorCode.MODERATOR_NEEDED: _("Only a moderator can do that."),
        ErrorCode.BANNED: _("This account is banned."),
        ErrorCode.MUTED: _("A moderator has turned off your chat and voice for a while."),
        ErrorCode.BAD_LENGTH: _("That time is too short or too long."),
        ErrorCode.BAD_TIME: _("Choose a time in the next few weeks."),
        ErrorCode.BAD_NAME: ngettext(
            "A name needs 1 to {name_max} character that can be seen.",
            "A name needs 1 to {name_max} characters that can be seen.",
            NAME_MAX,
        ),
        ErrorCode.NAME_TAKEN: _("That name is taken. Try another."),
        ErrorCode.NAME_RESERVED: _("That name is kept for the site itself. Try another."),
        ErrorCode.NAME_TOO_SIMILAR: _("That name looks too much like someone else's. Try another."),
        ErrorCode.BAD_PASSWORD: ngettext(
            "A password needs at least {password_min} character.",
            "A password needs at least {password_min} characters.",
            PASSWORD_MIN,
        ),
        ErrorCode.WRONG_CREDENTIALS: _("The name, password or code is wrong."),
        ErrorCode.NO_SUCH_USER: _("Nobody has that name."),
        ErrorCode.NOT_YOURSELF: _("That is you."),
        ErrorCode.BLOCKED: _("One of you has blocked the other."),
        ErrorCode.BAD_HANDOVER: _("This link has been used, or is too old. Make a new one."),
        ErrorCode.NOT_ADMITTED: _("A player must let you into voice chat first."),
        ErrorCode.NOT_IN_CALL: _("You are not in voice chat."),
        ErrorCode.CALL_FULL: _("Voice chat is full."),
        ErrorCode.BAD_PLAN: _("Those conditional moves cannot be saved. There may be too many."),
        ErrorCode.NO_VACATION_LEFT: _("You have no vacation days left this year."),
        ErrorCode.BAD_PREFERENCES: _("Those settings cannot be saved."),
        ErrorCode.BAD_SUBSCRIPTION: _("The server cannot send notifications to this browser."),
        ErrorCode.BAD_SIZE: _("That board size is not possible."),
        ErrorCode.BAD_CLOCK: _("That clock is not possible."),
        ErrorCode.NO_SUCH_ROOM: _("There is no such room. Check the link or the code."),
        ErrorCode.NO_SUCH_GAME: _("There is no such game."),
        ErrorCode.ROOM_FULL: _("Someone else has taken the seat."),
        ErrorCode.ROOM_CLOSED: _("This room is closed."),
        ErrorCode.NOT_INVITED: _("This seat is kept for someone else."),
        ErrorCode.NO_SPECTATORS: _(
            "Both seats are taken, and this room does not allow spectators."
        ),
        ErrorCode.REMOVED: _("The host has removed you from this room."),
        ErrorCode.NOT_A_PLAYER: _("Only the players can do that."),
        ErrorCode.NOT_THE_HOST: _("Only the host can do that."),
        ErrorCode.NOT_ALLOWED: _("That is not possible now."),
        ErrorCode.NOT_STARTED: _("The game has not started."),
        ErrorCode.GAME_OVER: _("The game is over."),
        ErrorCode.WRONG_TURN: _("It is not your move."),
        ErrorCode.WRONG_PLY: _("The game has moved on."),
        ErrorCode.OFF_BOARD: _("That point is off the board."),
        ErrorCode.POINT_TAKEN: _("That point is taken."),
        ErrorCode.BAD_TEXT: ngettext(
            "A message needs 1 to {chat_max} character that can be seen.",
            "A message needs 1 to {chat_max} characters that can be seen.",
            CHAT_MAX,
        ),
        ErrorCode.NO_SUCH_PUZZLE: _("There is no such puzzle. It may have been withdrawn."),
        ErrorCode.BAD_TITLE: _("The title is empty or too long."),
        ErrorCode.ALREADY_SHIPPED: _("Caro's own collection already has this puzzle."),
        ErrorCode.ALREADY_PUBLISHED: _("This puzzle has already been published."),
        ErrorCode.ALREADY_OVER: _("This game is already over."),
        ErrorCode.NO_FORCED_WIN: _("No forced win was found."),
        ErrorCode.TOO_DEEP: _("This is too deep to prove."),
        ErrorCode.NOT_SOLVED: fault,
        ErrorCode.SOLVER_BUSY: _("The server is busy checking puzzles. Try again soon."),
        ErrorCode.NO_SUCH_SEEK: _("That player is no longer looking for a game."),
        ErrorCode.CHOICE_NEEDED: _("A side must be chosen first."),
        ErrorCode.CHAT_OFF: _("Chat is off in this tournament."),
        ErrorCode.NO_STRANGERS: _("Someone here has turned off chat and voice from strangers."),
        ErrorCode.NO_CHALLENGES: _("This player takes challenges only from people they follow."),
        ErrorCode.FOLLOWING_FULL: _("You cannot follow any more people."),
        ErrorCode.NO_SUCH_TOURNAMENT: _("There is no such tournament. Check the link."),
        ErrorCode.BAD_TOURNAMENT: _("A tournament cannot have those settings."),
        ErrorCode.BAD_START: _("The start time is in the past, or too far ahead."),
        ErrorCode.NOT_THE_ORGANISER: _("Only the organiser can do that."),
        ErrorCode.TOURNAMENT_FULL: _("This tournament is full."),
        ErrorCode.TOURNAMENT_OVER: _("This tournament is over."),
        ErrorCode.TOO_FEW_PLAYERS: _("At least two players are needed."),
        ErrorCode.ROUND_NOT_OVER: _("Some games of this round are still being played."),
        ErrorCode.REMOVED_FROM_TOURNAMENT: _("The organiser has removed you from this tournament."),
    }
    return texts[code].format(name_max=NAME_MAX, password_min=PASSWORD_MIN, chat_max=CHAT_MAX)


def wait_text(seconds: int) -> str:
    """For a refusal that says when the next try will be allowed."""
    if seconds <= 60:
        return ngettext(
            "Too many tries. Try again in {n} second.",
            "Too many tries. Try again in {n} seconds.",
            seconds,
        ).format(n=number_text(seconds))
    minutes = ceil(seconds / 60)
    return ngettext(
        "Too many tries. Try again in {n} minute.",
        "Too many tries. Try again in {n} minutes.",
        minutes,
    ).format(n=number_text(minutes))


def phrase_text(phrase: Phrase) -> str:
    return {
        Phrase.HELLO: _("Hello!"),
        Phrase.GOOD_LUCK: _("Good luck!"),
        Phrase.NICE_MOVE: _("Nice move!"),
        Phrase.OOPS: _("Oops!"),
        Phrase.ONE_MOMENT: _("One moment, please."),
        Phrase.GOOD_GAME: _("Good game!"),
        Phrase.THANKS: _("Thank you!"),
        Phrase.GOODBYE: _("Goodbye!"),
    }[phrase]


def said_text(message: Said | Say) -> str:
    return phrase_text(message.phrase) if message.phrase else message.text or ""


def readers_text(room: Room, author: str | None) -> str:
    return {
        Readers.PLAYERS: _("Only the two players can read what you write."),
        Readers.SPECTATORS: _("Only spectators can read what you write."),
        Readers.EVERYONE: _("Spectators can read what you write too.")
        if room.seat_of(author)
        else _("The players can read what you write too."),
    }[readers_of(room, author)]


def ending_text(reason: Reason, result: Outcome | None, name: str | None = None) -> str:
    """`name` is the loser's. Without it, they are X or O."""
    if reason is Reason.TIME and result is Outcome.DRAW:
        return _("Time ran out, but the other side had no room left for a winning line.")
    loser = (name or result.winner.other.name) if result and result.winner else ""
    return {
        Reason.LINE: "",
        Reason.FULL_BOARD: _("The board is full."),
        Reason.RESIGNED: _("{side} resigned."),
        Reason.TIME: _("{side} ran out of time.") if loser else _("Time ran out."),
        Reason.AGREED: _("Both players agreed."),
        Reason.LEFT: _("{side} left the game."),
        Reason.ABORTED: _("The game was aborted before it began."),
        Reason.CANCELLED: _("The host closed this room."),
        Reason.DECLINED: _("The challenge was declined."),
        Reason.EXPIRED: _("Nobody came, so this room has closed."),
    }[reason].format(side=loser)


def name_of(person: Person) -> str:
    return person.name or _("Anonymous")


def isolated(name: str) -> str:
    """For use in a sentence, which a right-to-left name must not reorder."""
    return f"\u2068{name}\u2069"


def isolated_name(person: Person) -> str:
    return isolated(name_of(person))


def rating_text(rating: int | None, *, provisional: bool = False) -> str:
    return _("Guest") if rating is None else f"{rating}{'?' * provisional}"


def seat_name(seat: Seat) -> h.Node:
    rating = rating_text(seat.rating, provisional=seat.provisional)
    return [avatar(seat.user), h.bdi[name_of(seat.user)], " ", h.small[rating]]


def change_tag(change: int | None) -> h.Node:
    return None if change is None else h.bdi(".down" if change < 0 else ".up")[f"{change:+}"]


def clock_text(clock: TimeControl | None) -> str:
    if clock is None:
        return _("No clock")
    if days := clock.days:
        return ngettext("{n} day a move", "{n} days a move", days).format(n=days)
    if clock.per_move:
        return _("{n} s a move").format(n=clock.per_move)
    text = _("{minutes} min + {seconds} s")
    return text.format(minutes=number_text((clock.seconds or 0) / 60), seconds=clock.increment)


def terms_text(
    size: int, clock: TimeControl | None, *, rated: bool, opening: Opening = Opening.FREE
) -> str:
    kind = _("Rated") if rated else _("Casual")
    terms = f"{size}×{size} · {clock_text(clock)} · {kind}"
    return terms if opening is Opening.FREE else f"{terms} · {opening_name(opening)}"


def settings_text(settings: Settings) -> str:
    return terms_text(settings.size, settings.clock, rated=settings.rated, opening=settings.opening)


def time_text(seconds: float) -> str:
    minutes, seconds = divmod(ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 24:
        return _("{days} d {hours} h").format(days=hours // 24, hours=hours % 24)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def profile_route(name: str) -> str:
    return f"user/{quote(name, safe='')}"
