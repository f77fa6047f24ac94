"""People, and signing in."""

from enum import Enum

from msgspec import Struct

# Lengths are in code points.
NAME_MAX = 32
PASSWORD_MIN = 8
PASSWORD_MAX = 200
# The most proofs of a device that one sign-in can show.
DEVICES_MAX = 20


class Avatar(Enum):
    """A `Person` has the value as text, so that a page can read one that it does not know."""

    LOTUS = "lotus"
    FRANGIPANI = "frangipani"
    KITE = "kite"
    LANTERN = "lantern"
    HAT = "hat"
    BASKET = "basket"
    NOODLES = "noodles"
    COCONUT = "coconut"
    DRAGON_FRUIT = "dragon_fruit"
    KHAEN = "khaen"
    DRUM = "drum"
    FAN = "fan"
    BOAT = "boat"
    TUK_TUK = "tuk_tuk"
    STUPA = "stupa"
    BAMBOO = "bamboo"
    PARASOL = "parasol"
    SHUTTLECOCK = "shuttlecock"


class AvatarChoice(Struct, frozen=True):
    avatar: Avatar


class Person(Struct, frozen=True, omit_defaults=True):
    """The name is None once the account is deleted; the page then shows a word of its own."""

    id: str
    name: str | None
    avatar: str | None = None


class Me(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    guest: bool
    moderator: bool
    avatar: str | None = None
    unseen_sanction: bool = False
    """Their `sanctions.Standing` has something that they must be shown."""

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.avatar)


class NewGuest(Struct, frozen=True):
    name: str


class Credentials(Struct, frozen=True, omit_defaults=True):
    """`devices` are from earlier `SignedIn`s. With one of this name's, no guesser is in the way."""

    name: str
    password: str
    devices: tuple[str, ...] = ()


class Recovery(Struct, frozen=True):
    """`password` is the new one."""

    name: str
    recovery_code: str
    password: str


class PasswordChange(Struct, frozen=True):
    password: str
    new_password: str


class Confirmation(Struct, frozen=True):
    """A guest has no password to give."""

    password: str = ""


class SignedIn(Struct, frozen=True):
    """A recovery code comes with a new password, and is never shown again.

    `device` proves that this device has known the password.
    """

    token: str
    user: Me
    recovery_code: str | None = None
    device: str | None = None


class Handover(Struct, frozen=True):
    """Signs another browser in as the same person: once, and within five minutes."""

    code: str
