"""What a room says under its board, and asks of the player. `now` is the server's time."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import State
from backend.wire.rights import both_have_played
from backend.wire.rooms import Action, Offer, Reason, Seat, Status
from engine.openings.swap2 import Step
from engine.rules import Side
from puzzles.lessons.library import LESSONS
from web.py.board.opening_words import opening_name
from web.py.board.words import outcome_text
from web.py.i18n.language import _, ngettext
from web.py.online.actions import SIGN_IN
from web.py.online.words import ending_text, error_text, isolated_name
from web.py.play.verdict import verdict
from web.py.room.actions import ACT, STAY
from web.py.room.countdown import countdown
from web.py.room.opening_guide import opening_note, swap2_guide
from web.py.room.session import RoomSession
from web.py.ui.controls import button, link_button, stone

# A brief drop is not worth a word.
_AWAY_SECONDS = 5
_TOLD_BY_THE_BOARD = (Reason.LINE, Reason.RESIGNED)


def status(
    room_session: RoomSession, state: State, now: float, note: h.Node, onward: h.Node = None
) -> h.Node:
    """`note` is shown during a game, when there is nothing more pressing to say.

    `onward` has buttons for a player who is waiting, which give way to the same things.
    """
    if not room_session.connected:
        waiting = (
            _("Your move will be sent when the connection is back.") if room_session.move else ""
        )
        return [h.p(".title.busy")[_("Reconnecting…")], h.p(".detail")[waiting]]
    if state.status is Status.FINISHED:
        title = h.p(".title")[_title(room_session, state)]
        return [title, _ending(room_session, state, now), _offers(state)]
    if seat := room_session.lost_seat:
        return signed_out(seat, is_anonymous=state.me is None)
    if state.step is not Step.PLAY:
        return _in_swap2(room_session, state, now, onward)
    waits = [_absence(state, now), _first_move(state, now), _pause(state, now)]
    prompts = [prompt for prompt in (*waits, *_offers(state)) if prompt]
    rows: list[h.Node] = [*prompts]
    if not rows:
        # One sentence, since a second would push a small phone's controls out of sight.
        rows = [row for row in (note or _cooldown(state) or opening_note(state), onward) if row]
    return [_heading(is_crowded=len(rows) > 1)[_title(room_session, state)], rows]


def _heading(*, is_crowded: bool) -> h.Element:
    """A crowded status has no room for its title on a phone."""
    return h.p(".title.crowded" if is_crowded else ".title")


def _in_swap2(room_session: RoomSession, state: State, now: float, onward: h.Node) -> h.Node:
    is_mine = state.may.side is state.actor
    has_buttons = bool(state.offered if is_mine else onward)
    next_stone = room_session.may_move and stone(state.turn)
    absence = None if is_mine else _absence(state, now)
    return [
        _heading(is_crowded=has_buttons)[_title(room_session, state), next_stone],
        absence or swap2_guide(state, now),
        onward,
    ]


def signed_out(seat: Seat, *, is_anonymous: bool) -> h.Node:
    text = _("You are no longer signed in as {name}.").format(name=isolated_name(seat.user))
    # A guest, who has no rating, has no password either.
    if seat.rating is None:
        return h.p(".title")[text]
    return [
        h.p(".title")[error_text(ErrorCode.SIGN_IN_NEEDED) if is_anonymous else text],
        h.div(".buttons")[button(_("Sign in"), SIGN_IN, primary=True)],
    ]


def _title(room_session: RoomSession, state: State) -> str:
    side, winner = state.may.side, state.result.winner if state.result else None
    if state.status is Status.FINISHED:
        if state.tournament and state.no_show:
            return _("Game over")
        if not winner:
            return outcome_text(state.result) if state.result else _("No result")
        name = isolated_name(state.seat_on(winner).user)
        return _("You win!") if winner is side else _("{name} wins").format(name=name)
    if room_session.move:
        return _("Sending your move…")
    if side:
        return _("Your move") if side is state.actor else _("Your opponent's move")
    if state.step is not Step.PLAY:
        return opening_name(state.settings.opening)
    return _("{side} to move").format(side=state.turn.name)


def _act(label: str, action: Action, *, primary: bool = False) -> h.Element:
    return button(label, ACT(action), primary=primary)


def _offer_key(offer: Offer) -> str:
    return f"{offer.action.value}-{offer.by.value}"


def offer_from(key: str) -> Offer:
    """The offer whose row has this `data-offer`."""
    action, side = key.split("-")
    return Offer(Action(action), Side(side))


def _offers(state: State) -> list[h.Element]:
    """The opponent's first. A row's id keeps its buttons from being reused for another offer."""
    if not (side := state.may.side):
        return []
    theirs = {
        Action.DRAW: _("Your opponent offers a draw."),
        Action.TAKEBACK: _("Your opponent asks to take a move back."),
        Action.REMATCH: _("Your opponent wants a rematch."),
    }
    mine = {
        Action.DRAW: _("You have offered a draw."),
        Action.TAKEBACK: _("You have asked to take a move back."),
        Action.REMATCH: _("Waiting for your opponent's answer."),
    }

    def row(offer: Offer) -> h.Element:
        is_mine, key = offer.by is side, _offer_key(offer)
        return h.div(f"#offer-{key}.prompt", data_offer=key)[
            h.p(".detail")[(mine if is_mine else theirs)[offer.action]],
            not is_mine and _act(_("Accept"), offer.action, primary=True),
            _act(_("Cancel") if is_mine else _("Decline"), Action.DECLINE),
        ]

    return [row(offer) for offer in sorted(state.offers, key=lambda offer: offer.by is side)]


def _cooldown(state: State) -> h.Element | None:
    """The latest wait before an offer may be repeated."""

    def text(action: Action, n: int) -> str:
        if action is Action.DRAW:
            return ngettext(
                "You can offer a draw again in {n} move.",
                "You can offer a draw again in {n} moves.",
                n,
            ).format(n=n)
        return ngettext(
            "You can ask to take back again in {n} move.",
            "You can ask to take back again in {n} moves.",
            n,
        ).format(n=n)

    waits = [
        h.p(".detail")[text(each.offer.action, each.ply - len(state.moves))]
        for each in state.cooldowns
        if each.offer.by is state.may.side and each.ply > len(state.moves)
    ]
    return waits[-1] if waits else None


def _absence(state: State, now: float) -> h.Element | None:
    if not (side := state.may.side) or state.settings.pace is not Pace.LIVE:
        return None
    opponent, claim_at = state.seat_on(side.other), state.may.actions.get(Action.CLAIM)
    if opponent.away_since is None or now - opponent.away_since < _AWAY_SECONDS:
        return None
    if not both_have_played(state) and not state.first_move:
        text = _("{name} is away. You can wait, or abort the game.")
        return h.p(".detail")[text.format(name=isolated_name(opponent.user))]
    if claim_at is None:
        return None
    if now < claim_at:
        text = _("Your opponent is away. You can claim the win in {time}.")
        return countdown(text, claim_at - now)
    return h.div("#claim.prompt")[
        h.p(".detail")[_("Your opponent has left.")],
        _act(_("Claim the win"), Action.CLAIM, primary=True),
    ]


def _first_move(state: State, now: float) -> h.Element | None:
    if not (wait := state.first_move) or state.settings.pace is not Pace.LIVE:
        return None
    if state.tournament:
        mine = _("Make your first move within {time}, or you lose.")
        text = mine if state.may.move else _("{name} must move within {time}.")
    elif state.may.move:
        text = _("Make your first move within {time}, or the game is aborted.")
    elif wait.away:
        text = _("{name} is away. If they do not move within {time}, the game is aborted.")
    else:
        text = _("If {name} does not move within {time}, the game is aborted.")
    return countdown(text, wait.due_at - now, isolated_name(state.seat_on(state.actor).user))


def _pause(state: State, now: float) -> h.Element | None:
    until = state.clocks.paused_until if state.clocks else None
    if not until or until <= now or state.settings.pace is not Pace.LIVE:
        return None
    text = _("The server had a problem, so the clock is paused for up to {time}.")
    return countdown(text, until - now)


def _why_it_ended(room_session: RoomSession, state: State) -> h.Node:
    if missing := state.no_show:
        text = _("{name} made no first move, so the game was aborted.")
        if state.tournament or state.step is not Step.PLAY:
            text = _("{name} did not move in time.")
        return text.format(name=isolated_name(missing))
    if state.tournament and state.reason is Reason.ABORTED:
        return _("The organiser ended this game.")
    winner = state.result.winner if state.result else None
    loser = isolated_name(state.seat_on(winner.other).user) if winner else None
    how = ending_text(state.reason, state.result, loser) if state.reason else ""
    # A phone has no room for the verdict beside an offer of a rematch, or the way to a tournament.
    has_room = not (state.offers or state.tournament)
    if state.result and state.may.side and state.reason in _TOLD_BY_THE_BOARD and has_room:
        found = verdict(room_session.game, state.result, state.may.side)
        if found.lesson:
            return [how, " ", found.sentence, " ", _lesson_link(found.lesson)]
        if state.reason is Reason.LINE:
            return found.sentence
    return how


def _lesson_link(lesson: str) -> h.Element:
    text = _("Lesson: {title}").format(title=_(LESSONS[lesson].title))
    return h.a(".lesson-link", href=f"#/learn/{lesson}")[text]


def _way_back(room_session: RoomSession, state: State, now: float) -> h.Element:
    if room_session.leaves_at is None:
        back = link_button(_("Back to the tournament"), f"tournament/{state.tournament}")
        return h.div(".buttons")[back]
    return h.div("#way-back.prompt")[
        countdown(_("Back to the tournament in {time}."), room_session.leaves_at - now),
        button(_("Stay here"), STAY),
    ]


def _ending(room_session: RoomSession, state: State, now: float) -> h.Node:
    why = _why_it_ended(room_session, state)
    if state.settings.rated and state.result and state.seats[0].rating_change is None:
        why = [why, " ", _("This game does not change the ratings.")]
    if state.tournament:
        return [h.p("#ending.detail")[why], _way_back(room_session, state, now)]
    # With an offer on show, its own row has the buttons.
    rematch_at = None if state.offers else state.may.actions.get(Action.REMATCH)
    if rematch_at is not None and rematch_at > now:
        wait = countdown(_("You can offer a rematch again in {time}."), rematch_at - now)
        return [h.p("#ending.detail")[why], wait]
    rematch = rematch_at is not None and _act(_("Rematch"), Action.REMATCH, primary=True)
    return h.div("#ending", class_={"prompt": rematch})[h.p(".detail")[why], rematch]
