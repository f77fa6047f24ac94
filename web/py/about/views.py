"""The pages about the site. The app shows them, and the build also writes them as static pages."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import htpy as h

from backend.wire.retention import GUESTS_KEPT_FOR
from backend.wire.site import SiteIdentity
from web.py.about.kept import Item, days_text, kept_by_reader
from web.py.i18n.language import _
from web.py.ui.controls import card, site_name

LICENCES = "licences.txt"
# Gives the address of one of the `PAGES`, of a screen, or of the `LICENCES`.
Link: TypeAlias = Callable[[str], str]


class AboutPage(NamedTuple):
    title: str
    summary: str
    content: h.Node


def about_links(link: Link) -> h.Element:
    titles = {"about": _("About"), "privacy": _("Privacy"), "conduct": _("Code of conduct")}
    return h.nav(".about-links", aria_label=_("About"))[
        (h.a(href=link(name))[title] for name, title in titles.items())
    ]


def _operator(site: SiteIdentity) -> h.Element:
    """In a built page, the server finds these lines by their attributes, and fills them in."""
    return h.section(".card.operator")[
        h.h2[site_name(site.name)],
        h.p(data_site="operator", hidden=not site.operator)[
            h.small[_("Run by")], h.bdi[site.operator]
        ],
        h.p(data_site="contact", hidden=not site.contact)[
            h.small[_("Contact")], h.a(href=site.contact_url)[h.bdi[site.contact]]
        ],
        h.p[_("Whoever runs this site answers for it, and can read all that its server keeps.")],
    ]


def _list(*lines: str) -> h.Element:
    return h.ul[(h.li[line] for line in lines)]


def _about(site: SiteIdentity, link: Link) -> AboutPage:
    summary = _(
        "Play Gomoku under the Vietnamese rule, and learn it with lessons and puzzles. "
        "It is free, and runs in your browser."
    )
    content = [
        _operator(site),
        card(
            _("Language"),
            h.p[model_translated()],
            h.a(".button", href=link("translation"))[_("Report a bad translation")],
        ),
        card(
            _("Licences"),
            h.p[_("This site uses free software and fonts that other people made.")],
            h.a(".button", href=link(LICENCES), target="_blank")[_("Read their licences")],
        ),
    ]
    return AboutPage(_("About"), summary, content)


def model_translated() -> str:
    return _("An AI model made the translations. No native speaker has checked them.")


def _item(item: Item) -> h.Element:
    return h.li[item.what, h.small[item.how_long]]


def _privacy(site: SiteIdentity, _link: Link) -> AboutPage:
    summary = _("There are no ads and no trackers. We never ask for your email or phone number.")
    guests = _("A guest who stays away for {time} is deleted.")
    content = [
        card(
            _("On your device"),
            h.p[
                _(
                    "Your browser keeps your settings, games, studies, progress and sign-in, "
                    "until you clear this site's data."
                )
            ],
            h.p[
                _(
                    "If you play online, the server keeps the things below. "
                    "Under each, it says for how long."
                )
            ],
        ),
        (
            card(reader, h.ul(".kept")[map(_item, items.values())])
            for reader, items in kept_by_reader().items()
        ),
        card(
            _("Voice and notifications"),
            _list(
                _("The site does not record voice chat."),
                _(
                    "Others in a call can learn your IP address, unless you hide it in Settings. "
                    "The relay that carries a call sees your address and may log it, "
                    "but cannot listen."
                ),
                _(
                    "Notifications pass through your browser's maker, such as Google or Apple, "
                    "who cannot read them."
                ),
            ),
        ),
        card(
            _("Your choices"),
            _list(
                _("You can turn off chat and voice from strangers in Settings."),
                _("You can download or delete your data on the Account page."),
                _("If you delete it, your finished games and tournaments stay, without your name."),
                _("Reports that you sent, and the moderators' log, also stay without your name."),
                guests.format(time=days_text(GUESTS_KEPT_FOR)),
                _("Backups may keep a copy for longer."),
            ),
        ),
        _operator(site),
    ]
    return AboutPage(_("Privacy"), summary, content)


def _conduct(site: SiteIdentity, _link: Link) -> AboutPage:
    content = [
        card(
            _("Be kind and honest"),
            _list(
                _("No insults, threats, hate, sexual talk or spam, in chat, voice or names."),
                _("In a game against a person, take no help from a program or from anyone else."),
                _("Do not lose on purpose, or use extra accounts, to change a rating."),
                _("If you must leave a game, resign. Do not keep your opponent waiting."),
                _("Do not pretend to be someone else."),
            ),
            h.p[_("Moderators can warn, mute, rename or ban anyone who breaks these rules.")],
        ),
        card(
            _("Stay safe"),
            _list(
                _("Never share your real name, address, school, phone number or password."),
                _("Never send photos to someone you met here, or agree to meet them."),
                _("If someone upsets you, tap their name to block or report them."),
                _("Tell an adult you trust if anything worries you."),
                _("You can turn off chat and voice from strangers in Settings."),
            ),
        ),
        _operator(site),
    ]
    return AboutPage(
        _("Code of conduct"), _("Children play here too. Help keep it friendly."), content
    )


PAGES: dict[str, Callable[[SiteIdentity, Link], AboutPage]] = {
    "about": _about,
    "privacy": _privacy,
    "conduct": _conduct,
}
