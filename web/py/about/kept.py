"""What the server keeps about a person, who can see it, and for how long."""

from enum import Enum, auto
from typing import NamedTuple

from backend.wire import retention
from web.py.i18n.language import _, ngettext


class Kept(Enum):
    """A test names one of these for every table that has anything of a person's."""

    PROFILE = auto()
    GAMES = auto()
    PUZZLES = auto()
    PRESENCE = auto()
    ROOMS = auto()
    AVAILABILITY = auto()
    CHOICES = auto()
    PROGRESS = auto()
    NOTICES = auto()
    REPORTS = auto()
    MODERATION = auto()
    FORMER_NAME = auto()
    TRANSLATIONS = auto()
    SIGN_IN = auto()
    PUSH = auto()
    ADDRESS = auto()
    KNOWN_ADDRESS = auto()


class Item(NamedTuple):
    what: str
    how_long: str


def days_text(seconds: int) -> str:
    days = seconds // retention.DAY
    return ngettext("{n} day", "{n} days", days).format(n=days)


def _minutes_text(seconds: int) -> str:
    return ngettext("{n} minute", "{n} minutes", seconds // 60).format(n=seconds // 60)


def kept_by_reader() -> dict[str, dict[Kept, Item]]:
    until_deleted, always = _("Until you delete your account"), _("For ever")
    at_most, unused = _("At most {time}"), _("Until it is not used for {time}")
    return {
        _("Everyone can see"): {
            Kept.PROFILE: Item(
                _("Your name, picture and ratings, and the day you joined."), until_deleted
            ),
            Kept.GAMES: Item(
                _(
                    "Your finished online games, even from private rooms, and your tournaments. "
                    "The games also count in the opening explorer."
                ),
                always,
            ),
            Kept.PUZZLES: Item(_("Puzzles that you publish."), until_deleted),
            Kept.PRESENCE: Item(
                _("That you are online, playing or looking for a game."), _("While it lasts")
            ),
        },
        _("People in the room can see"): {
            Kept.ROOMS: Item(
                _("The room, its game and chat, and who is in its call."),
                unused.format(time=days_text(retention.ROOMS_KEPT_FOR)),
            ),
            Kept.AVAILABILITY: Item(
                _("That you are on vacation, or have turned off chat and voice from strangers."),
                until_deleted,
            ),
        },
        _("Only you can see"): {
            Kept.CHOICES: Item(
                _("Your settings, time zone, planned moves, and whom you follow, mute or block."),
                until_deleted,
            ),
            Kept.PROGRESS: Item(
                _(
                    "Your offline games, your votes, and your progress in puzzles, lessons "
                    "and quests."
                ),
                until_deleted,
            ),
            Kept.NOTICES: Item(
                _("Your notifications."), at_most.format(time=days_text(retention.NOTICES_KEPT_FOR))
            ),
        },
        _("Moderators can see"): {
            Kept.REPORTS: Item(
                _("Reports by you or about you, with the chat and the game."),
                _("Until a moderator deals with them"),
            ),
            Kept.MODERATION: Item(
                _("Warnings, mutes, bans and other acts of moderators."),
                _("{time}, or as long as a ban lasts").format(
                    time=days_text(retention.MODERATION_LOG_KEPT_FOR)
                ),
            ),
            Kept.FORMER_NAME: Item(_("Your old name, if a moderator changed it."), until_deleted),
            Kept.TRANSLATIONS: Item(
                _("Reports of bad translations, without your name."),
                at_most.format(time=days_text(retention.TRANSLATION_REPORTS_KEPT_FOR)),
            ),
        },
        _("Only the server uses"): {
            Kept.SIGN_IN: Item(
                _("Your password and sign-in codes, scrambled so that nobody can read them."),
                until_deleted,
            ),
            Kept.PUSH: Item(
                _("Where to send notifications to your device."),
                _("Until you turn them off or sign out"),
            ),
            Kept.ADDRESS: Item(
                _("Your network (IP) address, to stop abuse."),
                _("Until {time} after you leave").format(
                    time=_minutes_text(retention.ADDRESSES_KEPT_FOR)
                ),
            ),
            Kept.KNOWN_ADDRESS: Item(
                _("The address that you signed in from, scrambled, to protect your account."),
                at_most.format(time=days_text(retention.ADDRESS_KNOWN_FOR)),
            ),
        },
    }
