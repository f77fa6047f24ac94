"""The markup of the list of community puzzles, and of what is shown about one."""

import htpy as h
from msgspec.structs import replace

from backend.wire.accounts import Me
from backend.wire.puzzles import CommunityPuzzle, Order, PuzzlePage
from puzzles.puzzle import Theme
from web.py.board.drawing import close_up
from web.py.community.actions import (
    ASK_TO_REMOVE,
    AUTHOR,
    ORDER,
    PUZZLE_THEME,
    REPORT_PUZZLE,
    SEND_PUZZLE,
    SHARE_PUZZLE,
    THEMES,
    VOTE,
    VoteValue,
)
from web.py.community.filter import PuzzleFilter
from web.py.i18n.formats import date_text, number_text
from web.py.i18n.language import _, ngettext
from web.py.moderation.actions import CONFIRM_REMOVAL
from web.py.moderation.notes import puzzle_removal_text
from web.py.online.words import isolated_name, name_of
from web.py.puzzles.words import goal_text, theme_name
from web.py.ui.actions import CLOSE
from web.py.ui.controls import (
    badged,
    button,
    card,
    choice,
    copyable,
    danger_button,
    icon,
    link_button,
)
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def list_view(page: PuzzlePage, puzzle_filter: PuzzleFilter, me: Me | None) -> h.Node:
    nothing = _("No puzzles here yet. You can publish the first.")
    return [
        h.div(".lead")[
            h.h1[_("Community puzzles")],
            h.a(".button.primary", href="#/compose")[_("Make a puzzle")],
        ],
        _filters(page, puzzle_filter, me),
        h.div(".boards")[map(_tile, page.puzzles)] if page.puzzles else card(None, h.p[nothing]),
        _pages(puzzle_filter, more=page.more),
    ]


def _filters(page: PuzzlePage, puzzle_filter: PuzzleFilter, me: Me | None) -> h.Element:
    orders = {
        Order.NEW: _("Newest"),
        Order.BEST: _("Best"),
        Order.EASIEST: _("Easiest"),
        Order.HARDEST: _("Hardest"),
    }
    authors: dict[str | None, str] = {None: _("Everyone's")}
    if puzzle_filter.author and page.puzzles:
        authors[puzzle_filter.author] = isolated_name(page.puzzles[0].author)
    if me:
        authors[me.id] = _("Mine")
    theme = theme_name(puzzle_filter.theme) if puzzle_filter.theme else _("All themes")
    return h.div(".filters")[
        choice(_("Order"), ORDER, orders, puzzle_filter.order),
        h.button(".button", THEMES.attributes)[theme, icon(Icon.MORE)],
        choice(_("Author"), AUTHOR, authors, puzzle_filter.author)
        if me or puzzle_filter.author
        else None,
    ]


def themes_dialog(chosen: Theme | None) -> Dialog:
    # Only a forced win can be published.
    themes = {theme: theme_name(theme) for theme in Theme if theme is not Theme.DEFENCE}
    options: dict[Theme | None, str] = {None: _("All themes")}
    options.update(themes.items())
    title = _("Puzzle theme")
    return Dialog(title, choice(title, PUZZLE_THEME, options, chosen))


def _tile(shown: CommunityPuzzle) -> h.Element:
    puzzle = shown.puzzle
    return h.a(href=f"#/puzzle/{puzzle.id}")[
        close_up(puzzle.board),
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


def _pages(puzzle_filter: PuzzleFilter, *, more: bool) -> h.Node:
    def turn(label: str, step: int) -> h.Element:
        return link_button(label, replace(puzzle_filter, page=puzzle_filter.page + step).route)

    earlier = puzzle_filter.page > 1
    if not earlier and not more:
        return None
    return h.div(".buttons")[earlier and turn(_("Previous"), -1), more and turn(_("Next"), 1)]


def about_view(shown: CommunityPuzzle, me: Me | None, *, over: bool) -> h.Node:
    """The themes give the answer away, so they wait until the puzzle is `over`."""
    own = me is not None and me.id == shown.author.id
    rating = _rating_text(shown.puzzle.rating)
    author = h.a(".link", href=f"#/{PuzzleFilter(author=shown.author.id).route}")
    themes = (link_button(theme_name(t), PuzzleFilter(theme=t).route) for t in shown.puzzle.themes)
    return [
        h.p(".detail")[author[h.bdi[name_of(shown.author)]], f" · {date_text(shown.at)}"],
        h.p(".detail.muted")[f"{rating} · {_solves_text(shown.solves)}"],
        h.div(".chips")[
            # Once it is over, they are beside the verdict.
            not over and votes_view(shown, own=own),
            button(_("Share"), SHARE_PUZZLE),
            button(_("Withdraw"), ASK_TO_REMOVE) if own else button(_("Report"), REPORT_PUZZLE),
            button(_("Remove"), ASK_TO_REMOVE) if me and me.moderator and not own else None,
        ],
        over and h.div(".chips")[themes],
    ]


def votes_view(shown: CommunityPuzzle, *, own: bool) -> h.Element:
    def one(which: Icon, label: str, vote: VoteValue) -> h.Element:
        pressed = shown.vote == vote
        return h.button(
            VOTE(0 if pressed else vote).attributes,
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
            can_share and button(_("Share"), SEND_PUZZLE, primary=True),
        ],
    )


def withdrawal_dialog(shown: CommunityPuzzle) -> Dialog:
    return Dialog(
        shown.title,
        [
            h.p[puzzle_removal_text()],
            h.div(".buttons")[
                button(_("Cancel"), CLOSE),
                danger_button(_("Withdraw"), CONFIRM_REMOVAL(shown.puzzle.id)),
            ],
        ],
    )
