"""The markup of the list of community puzzles, and of what is shown about one."""

import htpy as h
from msgspec.structs import replace

from backend.wire.accounts import Me
from backend.wire.puzzles import CommunityPuzzle, Order, PuzzlePage
from puzzles.puzzle import Theme
from web.py.board.drawing import thumbnail
from web.py.community.browsing import Browsing
from web.py.controls import badged, button, card, choice, copyable, icon, link_button
from web.py.formats import date_text, number_text
from web.py.icons import Icon
from web.py.language import _, ngettext
from web.py.online.words import isolated_name, name_of
from web.py.puzzles.words import goal_text, theme_name
from web.py.shell.views import Dialog


def list_view(page: PuzzlePage, browsing: Browsing, me: Me | None) -> h.Node:
    nothing = _("No puzzles here yet. You can publish the first.")
    return [
        h.div(".lead")[
            h.h1[_("Community puzzles")],
            h.a(".button.primary", href="#/compose")[_("Make a puzzle")],
        ],
        _filters(page, browsing, me),
        h.div(".boards")[map(_tile, page.puzzles)] if page.puzzles else card(None, h.p[nothing]),
        _pages(browsing, more=page.more),
    ]


def _filters(page: PuzzlePage, browsing: Browsing, me: Me | None) -> h.Element:
    orders = {
        Order.NEW.value: _("Newest"),
        Order.BEST.value: _("Best"),
        Order.EASIEST.value: _("Easiest"),
        Order.HARDEST.value: _("Hardest"),
    }
    authors = {"": _("Everyone's")}
    if browsing.author and page.puzzles:
        authors[browsing.author] = isolated_name(page.puzzles[0].author)
    if me:
        authors[me.id] = _("Mine")
    theme = theme_name(browsing.theme) if browsing.theme else _("All themes")
    return h.div(".filters")[
        choice(_("Order"), "order", orders, browsing.order.value),
        h.button(".button", data_action="themes")[theme, icon(Icon.MORE)],
        choice(_("Author"), "author", authors, browsing.author or "")
        if me or browsing.author
        else None,
    ]


def themes_dialog(chosen: Theme | None) -> Dialog:
    # Only a forced win can be published.
    themes = {theme.value: theme_name(theme) for theme in Theme if theme is not Theme.DEFENCE}
    options = {"": _("All themes")} | themes
    title = _("Puzzle theme")
    return Dialog(title, choice(title, "puzzle-theme", options, chosen.value if chosen else ""))


def _tile(shown: CommunityPuzzle) -> h.Element:
    puzzle = shown.puzzle
    return h.a(href=f"#/puzzle/{puzzle.id}")[
        thumbnail(puzzle.board),
        h.b[h.bdi[shown.title]],
        h.small(".author")[h.bdi[name_of(shown.author)]],
        h.span[goal_text(puzzle.length)],
        h.small(".counts")[
            _figure(Icon.REVIEW, _rating_text(puzzle.rating), str(puzzle.rating)),
            _figure(Icon.LIKE, badged(_("Votes"), shown.score), number_text(shown.score)),
            _figure(Icon.ONLINE, _solves_text(shown.solves), number_text(shown.solves)),
            shown.solved and h.i(".tag.proved")[_("Solved!")],
        ],
    ]


def _figure(which: Icon, label: str, figure: str) -> h.Element:
    return h.span(role="img", title=label)[icon(which), h.bdi[figure]]


def _rating_text(rating: int) -> str:
    return _("Puzzle rating: {rating}").format(rating=rating)


def _solves_text(count: int) -> str:
    text = ngettext("Solved by {n} player", "Solved by {n} players", count)
    return text.format(n=number_text(count))


def _pages(browsing: Browsing, *, more: bool) -> h.Node:
    def turn(label: str, step: int) -> h.Element:
        return link_button(label, replace(browsing, page=browsing.page + step).route)

    earlier = browsing.page > 1
    if not earlier and not more:
        return None
    return h.div(".buttons")[earlier and turn(_("Previous"), -1), more and turn(_("Next"), 1)]


def about_view(shown: CommunityPuzzle, me: Me | None, *, over: bool) -> h.Node:
    """The themes give the answer away, so they wait until the puzzle is `over`."""
    own = me is not None and me.id == shown.author.id
    rating = _rating_text(shown.puzzle.rating)
    author = h.a(".link", href=f"#/{Browsing(author=shown.author.id).route}")
    themes = (link_button(theme_name(t), Browsing(theme=t).route) for t in shown.puzzle.themes)
    return [
        h.p(".detail")[author[h.bdi[name_of(shown.author)]], f" · {date_text(shown.at)}"],
        h.p(".detail.muted")[f"{rating} · {_solves_text(shown.solves)}"],
        h.div(".chips")[
            # Once it is over, they are beside the verdict.
            not over and votes_view(shown, own=own),
            button(_("Share"), "share-puzzle"),
            button(_("Withdraw"), "ask-to-remove") if own else button(_("Report"), "report-puzzle"),
            button(_("Remove"), "ask-to-remove") if me and me.moderator and not own else None,
        ],
        over and h.div(".chips")[themes],
    ]


def votes_view(shown: CommunityPuzzle, *, own: bool) -> h.Element:
    def one(which: Icon, label: str, vote: int) -> h.Element:
        pressed = shown.vote == vote
        return h.button(
            data_action="vote",
            value=str(0 if pressed else vote),
            aria_pressed=str(pressed).lower(),
            aria_label=label,
            title=label,
            disabled=own,
        )[icon(which)]

    return h.div(".votes", role="group", aria_label=_("Votes"))[
        one(Icon.LIKE, _("A good puzzle"), 1),
        h.b(dir="ltr")[number_text(shown.score)],
        one(Icon.DISLIKE, _("A poor puzzle"), -1),
    ]


def share_dialog(title: str, address: str, *, can_share: bool) -> Dialog:
    return Dialog(
        title,
        [
            copyable(_("Link to this puzzle"), "puzzle-link", address),
            can_share and button(_("Share"), "send-puzzle", primary=True),
        ],
    )


def removal_dialog(shown: CommunityPuzzle, verb: str) -> Dialog:
    return Dialog(
        shown.title,
        [
            h.p[_("The puzzle will be deleted, with its votes and solves. This cannot be undone.")],
            h.div(".buttons")[button(_("Cancel"), "close"), button(verb, "remove", primary=True)],
        ],
    )
