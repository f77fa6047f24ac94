"""The markup of a room's chat and of its list of people."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from backend.wire.accounts import Person
from backend.wire.chat import CHAT_MAX, Phrase, Readers, Said
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import State
from backend.wire.rights import Role, readers_of
from backend.wire.rooms import Action
from web.py.challenges.choices import spectators_choice
from web.py.i18n import language
from web.py.i18n.language import _, ngettext
from web.py.online.strangers import only_followed_text, unreached_texts
from web.py.online.words import (
    error_text,
    name_of,
    phrase_text,
    readers_text,
    said_text,
    settings_text,
)
from web.py.room.actions import (
    ACT,
    ALLOW_SPECTATORS,
    CHAT_FORM,
    HIDE_CHAT,
    PERSON,
    PHRASE,
    PHRASES,
    SHARE_CHAT,
)
from web.py.room.invitation import opening_line, ways_in
from web.py.room.session import RoomSession
from web.py.room.tools import may_offer
from web.py.shell.actions import OPEN_STRANGERS
from web.py.shell.settings_dialog import strangers_label
from web.py.sign_in.actions import NICKNAME
from web.py.ui.controls import button, choice, icon, icon_button, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


@lru_cache(maxsize=256)
def _message(said: Said, *, own: bool, _language: str) -> Markup:
    return Markup(
        h.p(f"#said-{said.seq}", class_={"own": own, "spectator": not said.by_player})[
            h.button(PERSON(said.author.id).attributes, disabled=own)[
                not said.by_player and icon(Icon.WATCH), h.bdi[name_of(said.author)]
            ],
            " ",
            h.bdi[said_text(said)],
        ]
    )


def messages(room_session: RoomSession, state: State) -> h.Node:
    code = language.current()
    return [
        (
            _message(said, own=said.author.id == state.me, _language=code)
            for said in room_session.audible()
        ),
        (h.p(".pending")[h.bdi[said_text(say)]] for say in room_session.unsent),
    ]


def composer(state: State, draft: str) -> h.Node:
    """Who will read a message is said beside where it is typed, and so never scrolls away."""
    close = icon_button(Icon.CLOSE, _("Close"), HIDE_CHAT)
    if not state.chat_open:
        return [h.p(".readers")[error_text(ErrorCode.CHAT_OFF)], close]
    is_shared = bool(state.may.side) and state.settings.shared_chat
    unreached = unreached_texts(state)
    if unreached and readers_of(state, state.me) is Readers.PLAYERS:
        return [h.p(".readers")[unreached], state.no_strangers and _shield(), close]
    notes = [readers_text(state, state.me), *unreached]
    if state.no_strangers:
        notes.append(only_followed_text())
    return [
        h.p(class_={"readers": True, "shared": is_shared})[" ".join(notes)],
        _message_form(draft)
        if state.may.chat
        else button(_("Choose a nickname to chat"), NICKNAME),
        close,
    ]


def _shield() -> h.Element:
    return icon_button(Icon.SHIELD, strangers_label(), OPEN_STRANGERS)


def _message_form(draft: str) -> h.Element:
    label = _("Message")
    return h.form(CHAT_FORM.attributes)[
        icon_button(Icon.PHRASES, _("Quick phrases"), PHRASES),
        _shield(),
        h.input(
            "#chat-text",
            name="text",
            value=draft or None,
            maxlength=CHAT_MAX,
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            enterkeyhint="send",
        ),
        h.button(".icon-button", aria_label=_("Send"))[icon(Icon.SEND)],
    ]


def phrases_dialog() -> Dialog:
    return Dialog(
        _("Quick phrases"),
        [
            h.p(".detail")[_("Everyone reads these in their own language.")],
            h.div(".chips")[(button(phrase_text(phrase), PHRASE(phrase)) for phrase in Phrase)],
        ],
    )


def room_dialog(state: State, address: str) -> Dialog:
    def person(who: Person) -> h.Element:
        return h.button(".button", PERSON(who.id).attributes, disabled=who.id == state.me)[
            h.bdi[name_of(who)]
        ]

    settings, watching = state.settings, state.watching
    sharing = {False: _("Players only"), True: _("Spectators too")}
    return Dialog(
        _("Room"),
        [
            h.p[settings_text(settings)],
            opening_line(settings),
            h.p(".muted")[ngettext("{n} spectator", "{n} spectators", watching).format(n=watching)],
            h.div(".chips")[map(person, state.spectators)] if state.spectators else None,
            settings.pace is Pace.CORRESPONDENCE
            and may_offer(state, Action.TAKEBACK)
            and button(_("Take back"), ACT(Action.TAKEBACK)),
            state.may.role is Role.HOST
            and [
                spectators_choice(ALLOW_SPECTATORS, allowed=settings.spectators),
                choice(_("Who reads the players' chat"), SHARE_CHAT, sharing, settings.shared_chat),
            ],
            settings.spectators and ways_in(state, address),
            link_button(_("Projector view"), f"projector/room/{state.id}"),
        ],
    )
