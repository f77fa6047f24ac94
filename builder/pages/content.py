"""What each page says, in the current language, from the app's own texts and views."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from backend.sharing.words import Words
from backend.wire.site import DEFAULT_NAME, SiteIdentity
from engine.rules import Game
from puzzles.lessons.lesson import SIZE, Lesson
from puzzles.lessons.library import CHAPTERS, LESSONS
from web.py.about.views import LICENCES, PAGES
from web.py.board.drawing import stones
from web.py.board.picture import Picture
from web.py.board.views import badges, ruling, strokes
from web.py.i18n.language import _
from web.py.lessons.page import LessonPage
from web.py.lessons.page_views import task_text
from web.py.rules.views import rules_parts

_MOVES = "e5 e6 f6 d4 f5 d5 f7 f4 g7 f8 h8 c4 i9"
SHOWN_GAME = Game.new(SIZE, _MOVES.split())
RULES = "rules/"


class Page(NamedTuple):
    """In `content`, `href="#/…"` leads into the app, and `href="/…"` to a page of the language."""

    path: str
    title: str
    description: str
    content: h.Node
    lesson: Lesson | None = None


def pages(words: Words) -> Iterator[Page]:
    yield _home(words)
    rules = h.div(".rules")[rules_parts().values()]
    yield Page(RULES, f"{_('How to play')} · {DEFAULT_NAME}", words.rule(), rules)
    for name, page_of in PAGES.items():
        page = page_of(SiteIdentity(), page_link)
        content = h.div(".prose")[h.h1[page.title], h.p[page.summary], page.content]
        yield Page(f"{name}/", f"{page.title} · {DEFAULT_NAME}", page.summary, content)
    lessons = list(LESSONS.values())
    yield from map(_lesson, lessons, [None, *lessons], [*lessons[1:], None])


def page_link(name: str) -> str:
    """To a page about the site, from another. The rest are screens of the app, or files."""
    if name in PAGES:
        return f"/{name}/"
    return f"../../{name}" if name == LICENCES else f"#/{name}"


def _home(words: Words) -> Page:
    title, description = words.site_title(), words.site_description()
    content = [
        h.div(".welcome")[
            h.div[
                h.h1[title],
                h.p[description],
                h.a(".button.primary", href="#/")[_("Play")],
                h.a(".button", href="#/puzzles/daily")[_("Daily puzzle")],
            ],
            h.section[
                _diagram(Picture.of(SHOWN_GAME)),
                h.p[words.rule(), " ", h.a(href=f"/{RULES}")[_("How to play")]],
            ],
        ],
        h.h2("#lessons")[_("Learn")],
        h.div(".cards")[
            (
                h.section[
                    h.h3[_(chapter.title)],
                    h.ol(".links")[(h.li[_link(lesson)] for lesson in chapter.lessons)],
                ]
                for chapter in CHAPTERS
            )
        ],
    ]
    return Page("", title, description, content)


def _lesson(lesson: Lesson, before: Lesson | None, after: Lesson | None) -> Page:
    steps, title = len(lesson.steps), _(lesson.title)
    start = h.a(".button.primary", href=f"#/learn/{lesson.id}")[_("Try it on the board")]
    content = [
        h.p(".above")[h.a(href="/#lessons")[_("Learn")]],
        h.h1[title],
        start,
        h.ol(".cards.numbered")[
            (
                h.li[h.p[_(step.text)], _lesson_diagram(lesson.id, number)]
                for number, step in enumerate(lesson.steps)
            )
        ],
        h.div(".cards")[
            (
                h.section[
                    h.h2[_("Exercise {number}").format(number=index + 1)],
                    h.p[task_text(exercise)],
                    _lesson_diagram(lesson.id, steps + index),
                    h.a(".button", href=f"#/learn/{lesson.id}/{steps + index + 1}")[_("Play")],
                ]
                for index, exercise in enumerate(lesson.exercises)
            )
        ],
        h.nav(".neighbours")[
            h.p[h.small[_("Previous")], _link(before)] if before else None,
            h.p[h.small[_("Next lesson")], _link(after)] if after else None,
        ],
    ]
    description = " ".join(_(step.text) for step in lesson.steps[:2])
    return Page(_path(lesson), f"{title} · {DEFAULT_NAME}", description, content, lesson)


def _path(lesson: Lesson) -> str:
    return f"learn/{lesson.id}/"


def _link(lesson: Lesson) -> h.Element:
    return h.a(href=f"/{_path(lesson)}")[_(lesson.title)]


@cache
def _lesson_diagram(lesson: str, number: int) -> Markup:
    """It has no words, so one serves every language."""
    return Markup(_diagram(LessonPage.open(LESSONS[lesson], number, replay=False).picture))


def _diagram(picture: Picture) -> h.Element:
    size, last = picture.board.size, picture.last
    return h.svg(".diagram", viewBox=f"0 0 {size} {size}", aria_hidden="true")[
        ruling(size, size),
        h.rect(".edge", x=".5", y=".5", width=size - 1, height=size - 1),
        last and h.circle(".last", cx=f"{last.col}.5", cy=f"{size - last.row - 0.5}", r=".48"),
        strokes(picture.strokes, size),
        stones(picture.board, size),
        badges(picture.badges, size),
    ]
