"""Why the server refuses. The page translates each code."""

from enum import Enum

from msgspec import Struct


class ErrorCode(Enum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    NOT_FOUND = "not_found"
    METHOD_NOT_ALLOWED = "method_not_allowed"
    ORIGIN_NOT_ALLOWED = "origin_not_allowed"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"

    SIGN_IN_NEEDED = "sign_in_needed"
    ACCOUNT_NEEDED = "account_needed"
    MODERATOR_NEEDED = "moderator_needed"
    BANNED = "banned"
    MUTED = "muted"
    BAD_LENGTH = "bad_length"
    BAD_TIME = "bad_time"
    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    NAME_RESERVED = "name_reserved"
    NAME_TOO_SIMILAR = "name_too_similar"
    BAD_PASSWORD = "bad_password"
    WRONG_CREDENTIALS = "wrong_credentials"
    NO_SUCH_USER = "no_such_user"
    NOT_YOURSELF = "not_yourself"
    BLOCKED = "blocked"
    BAD_HANDOVER = "bad_handover"

    BAD_SIZE = "bad_size"
    BAD_CLOCK = "bad_clock"
    NO_SUCH_ROOM = "no_such_room"
    NO_SUCH_GAME = "no_such_game"
    ROOM_FULL = "room_full"
    ROOM_CLOSED = "room_closed"
    NOT_INVITED = "not_invited"
    NO_SPECTATORS = "no_spectators"
    REMOVED = "removed"
    NOT_A_PLAYER = "not_a_player"
    NOT_THE_HOST = "not_the_host"
    NOT_ALLOWED = "not_allowed"

    NOT_STARTED = "not_started"
    GAME_OVER = "game_over"
    WRONG_TURN = "wrong_turn"
    WRONG_PLY = "wrong_ply"
    BAD_POINT = "bad_point"
    OFF_BOARD = "off_board"
    POINT_TAKEN = "point_taken"
    BAD_TEXT = "bad_text"

    NOT_ADMITTED = "not_admitted"
    NOT_IN_CALL = "not_in_call"
    CALL_FULL = "call_full"

    BAD_PLAN = "bad_plan"
    NO_VACATION_LEFT = "no_vacation_left"
    BAD_PREFERENCES = "bad_preferences"
    BAD_SUBSCRIPTION = "bad_subscription"

    NO_SUCH_PUZZLE = "no_such_puzzle"
    BAD_TITLE = "bad_title"
    ALREADY_SHIPPED = "already_shipped"
    ALREADY_PUBLISHED = "already_published"
    ALREADY_OVER = "already_over"
    NO_FORCED_WIN = "no_forced_win"
    TOO_DEEP = "too_deep"
    NOT_SOLVED = "not_solved"
    SOLVER_BUSY = "solver_busy"

    NO_SUCH_SEEK = "no_such_seek"
    CHOICE_NEEDED = "choice_needed"
    CHAT_OFF = "chat_off"
    NO_STRANGERS = "no_strangers"
    NO_CHALLENGES = "no_challenges"
    FOLLOWING_FULL = "following_full"

    NO_SUCH_TOURNAMENT = "no_such_tournament"
    BAD_TOURNAMENT = "bad_tournament"
    BAD_START = "bad_start"
    NOT_THE_ORGANISER = "not_the_organiser"
    TOURNAMENT_FULL = "tournament_full"
    TOURNAMENT_OVER = "tournament_over"
    TOO_FEW_PLAYERS = "too_few_players"
    ROUND_NOT_OVER = "round_not_over"
    REMOVED_FROM_TOURNAMENT = "removed_from_tournament"


class Problem(Struct, frozen=True):
    """The body of every HTTP error."""

    error: ErrorCode
