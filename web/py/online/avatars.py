"""The picture that a person has chosen."""

import htpy as h

from backend.wire.accounts import Person


def avatar(person: Person) -> h.Node:
    """1.5em square, unless `--avatar-size` says otherwise. Everyone has one."""
    # PLACEHOLDER
    return h.span(".avatar", data_avatar=person.avatar, aria_hidden="true")
