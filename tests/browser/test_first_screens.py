"""What works before Python has loaded, and that Python carries on from there."""

from datetime import date, timedelta
from random import Random

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from backend.wire.clocks import TimeControl
from backend.wire.rooms import Status
from builder.catalogues import compile_catalogue
from engine.openings.rule import Opening
from engine.position import Position
from engine.rules import Board, Game, Point, Side
from engine.threats import forced_replies
from puzzles.collection import shipped
from tests.browser.player import DESKTOP, SMALL_PHONE, saved_game
from web.py.board.opening_words import opening_text
from web.py.i18n import language
from web.py.i18n.formats import day_text
from web.py.online.words import terms_text
from web.py.puzzles.words import goal_text


class HeldPython:
    """A page whose interpreter does not arrive until it is let through."""

    def __init__(self, visit, **options):
        self.player = visit(None, **SMALL_PHONE | options)
        self.page, self._held = self.player.page, []
        self.page.route("**/runtime-*/**", self._hold)

    def _hold(self, route):
        route.continue_() if self._held is None else self._held.append(route)

    def open(self, path):
        self.page.goto("about:blank")
        self.page.goto(path, wait_until="domcontentloaded")
        return self.player

    def release(self):
        held, self._held = self._held, None
        for route in held:
            route.continue_()
        self.page.wait_for_selector("html[data-started]")


@pytest.fixture
def lao():
    language.use("lo", compile_catalogue("lo"))
    yield
    language.use("en", compile_catalogue("en"))


def blocks(player, size=15):
    """The moves that meet the computer's threat, if it has one. Its replies are random."""
    stones = player.stones().items()
    x, o = ([Point.parse(name) for name, mark in stones if mark == side] for side in "xo")
    position = Position(Board.set_up(size, x, o, Side.X))
    return {position.point(cell) for cell in forced_replies(position) or ()}


def play_near(player, rng, size=15):
    stones = [Point.parse(name) for name in player.stones()]
    board = Game.new(size).board
    near = {stone.step((col, row)) for stone in stones for col in (-1, 0, 1) for row in (-1, 0, 1)}
    near = near & blocks(player, size) or near
    player.play(str(rng.choice(sorted(p for p in near - set(stones) if p in board))))
    player.sees_stones(len(stones) + 2)


@pytest.mark.no_engine
def test_the_book_answers_four_moves_which_outlive_a_reload_and_python_plays_on(visit):
    held, rng = HeldPython(visit), Random(1)
    for size, stone in [(15, "a1"), (10, "j5"), (20, "t20")]:
        player = held.open(f"?size={size}&level=12")
        player.play(stone)
        player.sees_stones(2)

    for stone in ("g9", "j6", "h8"):
        player = held.open("")
        player.play(stone)
        player.sees_stones(2)
        for _ in range(3):
            play_near(player, rng)
        player.sees("Your move")
    stones = player.stones()
    assert sorted(stones.values()) == ["o"] * 4 + ["x"] * 4

    for tab in ("puzzles", ""):
        player.page.click(f"#header nav a[href='#/{tab}']")
        player.sees_stones(0 if tab else 8)
    player.page.reload(wait_until="domcontentloaded")
    player.sees_stones(8)
    last = str(min(blocks(player), default="a1"))
    player.play(last)
    expect(player.status.locator(".busy")).to_be_visible()
    held.release()
    player.sees_stones(10)
    assert player.stones().items() > stones.items() | {(last, "x")}
    player.press("undo")
    player.sees_stones(8)


def test_on_a_desktop_the_tools_stay_in_place_when_python_takes_over(visit):
    """Early in a game, since a word about a four would take the place of today's list."""
    held = HeldPython(visit)
    player = held.open("")
    player.page.set_viewport_size(DESKTOP["viewport"])
    player.play("h8")
    player.sees_stones(2)
    tools = player.page.locator("#tools")
    place = tools.bounding_box()
    held.release()
    expect(player.page.locator("#today li")).to_have_count(3)
    assert tools.bounding_box() == place


def test_a_game_in_progress_is_shown_and_left_to_python(visit):
    player = HeldPython(visit, storage=saved_game("h8 i9", level=5)).open("")
    player.sees("Loading the game")
    player.point("g7").click()
    assert player.stones() == {"h8": "x", "i9": "o"}
    expect(player.page.locator("#seats [data-level='5']")).to_be_visible()

    current = {"size": 15, "moves": [], "level": 2, "side": "x"}
    swap2 = {"version": 1, "current": current | {"opening": {"rule": "swap2", "stones": 0}}}
    player.page.evaluate("(game) => localStorage['caro.game'] = JSON.stringify(game)", swap2)
    player.page.reload(wait_until="domcontentloaded")
    player.sees("Loading the game")
    player.point("g7").click()
    assert player.stones() == {}
    expect(player.page.locator("#seats .stone")).to_have_count(0)


@pytest.mark.no_engine
def test_an_invitation_takes_a_nickname_at_once_and_the_seat_when_python_runs(visit, site, lao):
    host, held = site.guest("<b>{terms}</b>"), HeldPython(visit)
    clocks = [TimeControl(seconds=90, increment=2), TimeControl(per_move=30), TimeControl(days=3)]
    for clock, opening in zip([*clocks, None], [*Opening, Opening.SWAP2], strict=True):
        room = host.open_room(size=20, clock=to_builtins(clock), opening=opening.value)
        player = held.open(f"?hl=lo#/room/{room}")
        card = player.page.locator(".card")
        expect(card.locator("h2")).to_contain_text("<b>{terms}</b>")
        terms = terms_text(20, clock, rated=False, opening=opening)
        expect(card.locator(".muted").first).to_have_text(terms)
        explained = [] if opening is Opening.FREE else [opening_text(opening)]
        expect(card.locator(".opening")).to_have_text(explained)

    player.submit("join", name="   ")
    expect(player.page.locator("[data-submit=join] button")).to_be_visible()
    player.page.fill("[name=name]", "ນ້ອຍ")
    player.page.reload(wait_until="domcontentloaded")
    expect(player.page.locator("[name=name]")).to_have_value("ນ້ອຍ")
    player.page.locator("[data-submit=join] button").dblclick()
    expect(card.locator(".busy")).to_be_visible()
    expect(player.page.locator(".steps section").first).to_be_in_viewport()
    assert host.look(room).status is Status.WAITING

    held.release()
    player.sees_in("seats", "ນ້ອຍ")
    assert host.look(room).status is Status.PLAYING
    assert '"language":"lo"' in player.page.evaluate("localStorage['caro.settings']")


@pytest.mark.no_engine
def test_one_who_reads_the_rule_is_left_to_it(visit, site):
    room, held = site.guest().open_room(), HeldPython(visit)
    page = held.open(f"#/room/{room}").page
    last_step = page.locator(".steps section").last
    last_step.scroll_into_view_if_needed()
    held.release()
    page.wait_for_selector("#invite .card", state="attached")
    expect(last_step).to_be_in_viewport()
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#invite .card")).to_be_visible()


@pytest.mark.no_engine
def test_one_whose_seat_was_taken_while_python_loaded_is_told(visit, site):
    room, held = site.guest().open_room(), HeldPython(visit)
    held.open(f"#/room/{room}").submit("join", name="Late")
    site.guest().join(room)
    held.release()
    held.player.sees_in("notice", "Someone else has taken the seat")


@pytest.mark.no_engine
def test_python_takes_over_a_nickname_that_is_being_typed(visit, site):
    host, held = site.guest(), HeldPython(visit)
    held.open("#/room/nowhere").sees_in("screen", "There is no such room")
    room = host.open_room()
    page = held.open(f"#/room/{room}").page
    page.click("[name=name]")
    page.keyboard.type("Kha")
    held.release()
    page.wait_for_selector("#invite [name=name]:focus")
    assert host.look(room).status is Status.WAITING
    page.keyboard.type("m\n")
    held.player.sees_in("seats", "Kham")


def test_a_daily_puzzle_is_shown_at_once_and_a_tap_is_judged_later(visit, lao):
    held, today = HeldPython(visit, locale="lo"), date.today()
    for day in (today + timedelta(1), today - timedelta(40), today):
        puzzle = shipped().daily(day)
        player = held.open(f"#/puzzles/daily/{day}" if day != today else "#/puzzles/daily?fbclid=1")
        player.sees_in("goal", goal_text(puzzle.length))
        player.sees_in("goal", day_text(day))
        stones = {str(point): side.value for side in Side for point in puzzle.board.stones(side)}
        assert player.stones() == stones

    player.point(str(puzzle.wins[0])).click()
    held.release()
    player.page.wait_for_selector("[data-verdict=right], [data-verdict=solved]")


@pytest.mark.parametrize("day", [date.today() + timedelta(3), "2026-11-31", "2020-01-01"])
def test_a_puzzle_that_is_not_out_is_not_shown(visit, day):
    player = HeldPython(visit).open(f"#/puzzles/daily/{day}")
    player.page.evaluate("caro.firstScreen")
    assert player.stones() == {}


@pytest.mark.parametrize(
    ("locale", "chosen", "shown"), [("en", None, "lo"), ("de", None, "de"), ("en", "vi", "vi")]
)
def test_the_sharers_language_yields_to_the_visitors_own(visit, locale, chosen, shown):
    storage = chosen and {"caro.settings": f'{{"version":1,"language":"{chosen}"}}'}
    player = HeldPython(visit, locale=locale, storage=storage).open("?hl=lo")
    expect(player.page.locator("html")).to_have_attribute("lang", shown)
