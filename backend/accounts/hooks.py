"""What happens to a person, announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass

from backend.wire.accounts import Person


@dataclass(frozen=True)
class PersonRenamed:
    """The name is None once they are deleted.

    An avatar may change often, and with `only_avatar`, what is over need not follow.
    """

    person: Person
    only_avatar: bool = False


@dataclass(frozen=True)
class GuestRegistered:
    """A guest has become an account."""

    person: str


@dataclass(frozen=True)
class PersonDeactivated:
    """They are banned or about to be deleted, so all that they have under way must end."""

    person: str


@dataclass(frozen=True)
class PersonBanned:
    """Comes after `PersonDeactivated`, and again whenever a ban's terms are changed."""

    person: str
    for_good: bool
    for_cheating: bool


@dataclass(frozen=True)
class PersonMuted:
    """A moderator has taken chat and voice from them."""

    person: str
