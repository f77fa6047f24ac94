"""Rows of people."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.friends import Friend
from web.py.challenges.actions import CHALLENGE
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.words import name_of, profile_route
from web.py.ui.controls import button, link_button


def person_row(person: Person, *controls: h.Node, status: h.Node = None) -> h.Element:
    return h.div(".row.friend", data_user=person.id)[
        h.a(href=f"#/{profile_route(name_of(person))}")[
            avatar(person), h.span[h.b[h.bdi[name_of(person)]], status]
        ],
        controls,
    ]


def challenge_button(person: Person) -> h.Element:
    return button(_("Challenge"), CHALLENGE(person.name))


def friend_row(friend: Friend) -> h.Element:
    status = None
    if friend.playing:
        status = h.small(data_presence="playing")[_("In a game")]
    elif friend.online:
        status = h.small(data_presence="online")[_("Online")]
    watch = link_button(_("Watch"), f"room/{friend.room}") if friend.room else None
    return person_row(friend.user, watch or challenge_button(friend.user), status=status)
