"""The picture that a person has chosen."""

import htpy as h

from backend.wire.accounts import Avatar, Person

_KNOWN = {each.value: each for each in Avatar}
# Fixed, so that a new picture changes nobody's default.
_DEFAULTS = tuple(Avatar)[:18]


def avatar_of(person: Person) -> Avatar:
    """Without a choice that this release knows, it follows from their id."""
    return _KNOWN.get(person.avatar or "") or _DEFAULTS[sum(person.id.encode()) % len(_DEFAULTS)]


def picture(which: Avatar) -> h.Element:
    return h.span(".avatar", data_avatar=which.value, aria_hidden="true")


def avatar(person: Person) -> h.Node:
    """1.5em square, unless `--avatar-size` says otherwise. Everyone has one."""
    return picture(avatar_of(person))
