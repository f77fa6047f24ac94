"""A room's chat and its list of people."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from backend.wire.accounts import Person
from backend.wire.chat import CHAT_MAX, Phrase, Said
from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Action
from web.py import language
from web.py.controls import button, choice, icon, icon_button
from web.py.icons import Icon
from web.py.language import _, ngettext
from web.py.lobby.new_room import spectators_choice
from web.py.online.words import name_of, phrase_text, readers_text, said_text, settings_text
from web.py.room.invitation import ways_in
from web.py.room.visit import Visit
from web.py.shell.views import Dialog


@lru_cache(maxsize=256)
def _line(said: Said, *, own: bool, _language: str) -> Markup:
    return Markup(
        h.p(f"#said-{said.seq}", class_={"own": own, "spectator": not said.by_player})[
            h.button(data_action="person", value=said.author.id, disabled=own)[
                not said.by_player and icon(Icon.WATCH), h.bdi[name_of(said.author)]
            ],
            " ",
            h.bdi[said_text(said)],
        ]
    )


def messages(visit: Visit, state: State) -> h.Node:
    code = language.current()
    return [
        (_line(said, own=said.author.id == state.me, _language=code) for said in visit.audible()),
        (h.p(".pending")[h.bdi[said_text(say)]] for say in visit.unsent),
    ]


def composer(state: State, draft: str) -> h.Node:
    """Who will read a message is said beside where it is typed, and so never scrolls away."""
    is_shared = bool(state.may.side) and state.settings.shared_chat
    return [
        h.p(class_={"readers": True, "shared": is_shared})[readers_text(state, state.me)],
        _message_form(draft)
        if state.may.chat
        else button(_("Choose a nickname to chat"), "nickname"),
        icon_button(Icon.CLOSE, _("Close"), "hide-chat"),
    ]


def _message_form(draft: str) -> h.Element:
    label = _("Message")
    return h.form(data_submit="chat")[
        icon_button(Icon.PHRASES, _("Quick phrases"), "phrases"),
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
            h.div(".chips")[
                (button(phrase_text(phrase), "phrase", phrase.value) for phrase in Phrase)
            ],
        ],
    )


def room_dialog(state: State, address: str) -> Dialog:
    def person(who: Person) -> h.Element:
        return h.button(".button", data_action="person", value=who.id, disabled=who.id == state.me)[
            h.bdi[name_of(who)]
        ]

    settings, watching = state.settings, state.watching
    sharing = {"False": _("Players only"), "True": _("Spectators too")}
    return Dialog(
        _("Room"),
        [
            h.p[settings_text(settings)],
            h.p(".muted")[ngettext("{n} spectator", "{n} spectators", watching).format(n=watching)],
            h.div(".chips")[map(person, state.spectators)] if state.spectators else None,
            settings.pace is Pace.CORRESPONDENCE
            and Action.TAKEBACK in state.may.actions
            and button(_("Take back"), "act", "takeback"),
            state.may.role is Role.HOST
            and [
                spectators_choice("allow-spectators", allowed=settings.spectators),
                choice(
                    _("Who reads the players' chat"), "share-chat", sharing, settings.shared_chat
                ),
            ],
            settings.spectators and ways_in(state, address),
        ],
    )
