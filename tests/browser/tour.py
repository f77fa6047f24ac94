"""Every screen and dialog of a lived-in site, on one loaded page. A tour can be repeated."""

from functools import partial
from itertools import count

from playwright.sync_api import expect

from puzzles.lessons.library import LESSONS
from tests.backend.clients import PASSWORD, X_WINS, ok
from tests.browser.stops import (
    about,
    computer_openings,
    friends,
    lobby,
    moderation,
    ratings,
    room_openings,
    rush,
    studies,
    tournaments,
)
from tests.lived_in.history import LONGEST_CLOCK
from web.py.board.study import link_to_moves

LOST_BY_O = link_to_moves(15, ["h8", "h9", "i8", "a1", "j8", "a3", "k8", "g8", "l8"])
OPEN_THREE = link_to_moves(10, ["d5", "a1", "e5", "a3", "f5", "j1"])
TWO_GAMES = "(;GM[4]SZ[15]RE[W+];B[hh];W[aa];B[hg];W[ab];B[hf];W[ac];B[he];W[ad];B[hd])" * 2
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 10)))"
_SIDE_EFFECTS_OFF = {"caro.settings": '{"version":1,"confirm":"never","sound":"off"}'}
_numbers = count()


class Tour:
    """Iterating goes to each stop in turn, and gives its name."""

    def __init__(self, lived_in, visit, **options):
        self.lived_in, self.me, self.friend = lived_in, lived_in.me, lived_in.friend
        self._names = {id: name for name, id in vars(lived_in).items() if isinstance(id, str)}
        options = {"reduced_motion": "reduce"} | options
        self.player = visit(storage=_SIDE_EFFECTS_OFF, **options)
        self.page = self.player.page
        self.page.wait_for_selector("html[data-ready]")

    def speak(self, code):
        self.player.press("languages")
        self.player.press("language", code)
        expect(self.page.locator("html")).to_have_attribute("lang", code)
        self.page.wait_for_selector("#dialog", state="hidden")

    def __iter__(self):
        signed_in = (lobby, moderation, friends, ratings, room_openings, tournaments, about)
        legs = (self._play, partial(computer_openings.stops, self), self._learning, self._analysis)
        legs += (partial(studies.stops, self), partial(rush.stops, self))
        legs += (self._stranger, *(partial(part.stops, self) for part in signed_in))
        legs += (self._rooms, self._live_game, self._community, self._account)
        for leg in legs:
            for name in leg():
                self.page.evaluate(_PAINTED)
                yield name

    def wait(self, selector):
        # Playwright's own waiting looks less and less often.
        self.page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)

    def go(self, route, shows):
        self.page.evaluate(
            """(route) => new Promise((done) => {
                addEventListener("hashchange", () => requestAnimationFrame(done), { once: true });
                history.replaceState(null, "", "#/elsewhere");
                location.hash = `#/${route}`;
            })""",
            route,
        )
        self.wait(f"body:not(:has(dialog[open])) main {shows}")
        return self._names.get(route.rpartition("/")[2], route or "play")

    def press(self, action, shows, value=None):
        control = f"[data-action='{action}']" + (f"[value='{value}']" if value else "")
        # Text is drawn a frame after the board, so a control may be enabled only until then.
        self.page.evaluate(_PAINTED)
        self.wait(control := f"{control}:enabled")
        self.page.locator(control).last.dispatch_event("click")
        self.wait(shows)
        return action

    def dialog(self, action, shows="", value=None):
        yield self.press(action, f"dialog[open] {shows}", value)
        self.press("close", "dialog:not([open])")

    def _play(self):
        yield self.go("", "[data-placing]")
        for action in ("menu", "languages", "settings", "setup"):
            yield from self.dialog(action)
        self.player.play("h8")
        yield self.press("hint", "[data-reason]")
        yield from self.dialog("resign")
        self.press("resign", "dialog[open]")
        yield self.press("give-up", "[data-action=again]")
        self.press("setup", "dialog[open]")
        self.press("next-opponent", "dialog[open]:not(:has(.face))", "person")
        self.press("start", "dialog:not([open])")
        self.player.play("g8 h8 a1 i8 a3 j8 a15 k8")
        yield self.press("coach", "[data-action=coach][aria-pressed=true]")
        self.player.point("o1").click()
        self.wait("[data-action=think-again]")
        yield "coach's warning"
        self.press("coach", "[data-action=coach][aria-pressed=false]")
        self.press("setup", "dialog[open]")
        self.press("next-opponent", "dialog[open] .face", "computer")
        self.press("start", "dialog:not([open])")

    def _learning(self):
        yield self.go("rules", ".steps")
        yield self.go("learn", ".chapters")
        lesson = next(iter(LESSONS.values()))
        yield self.go(f"learn/{lesson.id}", ".sentence")
        yield self.press("turn-to", "[data-action=hint]", len(lesson.steps))
        yield self.go("learn/openings/5", "[data-action=lesson-side]")
        yield self.press("lesson-side", ".wrong", "o")
        yield self.go("puzzles", ".today")
        yield self.go("puzzles/archive", ".month")
        yield self.go("puzzles/daily", "[data-verdict]")
        yield self.go("puzzles/theme/five", "[data-verdict]")
        yield self.press("solution", "[data-verdict=shown]")
        yield self.go("puzzles/failed", ".boards")
        yield self.go("quests", ".quest")
        yield self.go("quests/achievements", "[data-quest=friend]")
        yield self.go("quests/styles", ".styles")

    def _analysis(self):
        yield self.go(f"review/{LOST_BY_O}&side=o", ".moment")
        yield self.press("line", "[data-action=line][aria-pressed=true]")
        yield self.go(f"analysis/{link_to_moves(15, X_WINS[:8])}", ".candidates")
        yield from self.dialog("share")
        self.press("step", "[data-action=step][value='1']:enabled", -1)
        self.player.play("o15")
        self.wait(".lines")
        yield "variation"
        yield self.press("edit", "[data-action=brush]")
        self.press("clear", "#board:not(:has([data-stone]))")
        yield from self.dialog("finish-edit", "[data-action=replace-study]")
        self.press("cancel-edit", "[data-action=open]")
        yield self.press("delete-line", "dialog[open]")
        self.press("confirm-deletion", "main:not(:has(.lines))")
        yield self.press("open", "dialog[open]")
        self.page.fill("#game-text", "https://www.playok.com/p/?g=gm1")
        yield self.press("open-text", "dialog .problem")
        self.page.fill("#game-text", f"{TWO_GAMES}(;SZ[19])")
        yield self.press("open-text", ".file-games")
        yield self.press("pick-game", "dialog[open] .primary")
        self.press("close", "dialog:not([open])")
        yield self.press("open", "[data-action=games-from]")

    def _stranger(self):
        yield self.go(f"room/{self.lived_in.offered}", "[data-submit=join]")
        yield self.go("room/nowhere", ".title")
        yield self.go(f"room/{self.lived_in.live}", "[data-action=nickname]")
        yield from self.dialog("nickname")
        self.go("conduct", "[data-action=strangers]")
        yield from self.dialog("strangers", "[data-submit=nickname]")
        self.go("online", "[data-action=challenge]")
        self.press("challenge", "dialog[open]")
        yield from self.dialog("room-clock", ".advice", "days")
        yield self.go("account", "[data-action=register]")
        yield self.press("register", "[data-submit=register]")
        self.player.submit("register", name=f"ນ້ອຍ {next(_numbers)}", password=PASSWORD)
        self.wait("#recovery-code")
        yield "recovery-code"
        yield self.press("close", "[data-action=discard-code]")
        self.press("discard-code", "dialog:not([open])")
        self.press("sign-out", "[data-action=register]")
        self.press("sign-in", "[data-submit=sign-in]")
        yield self.press("recover", "[data-submit=recover]")
        self.press("close", "dialog:not([open])")
        yield self.press("sign-in", "[data-submit=sign-in]")
        self.player.submit("sign-in", name=self.me.name, password=PASSWORD)
        self.wait("[data-action=sign-out]")

    def _rooms(self):
        yield self.go("online", "#watch .boards")
        self.press("challenge", "dialog[open]")
        yield from self.dialog("room-clock", "[name=room-minutes]", "total")
        yield self.go("games", "[data-action=vacation]")
        yield from self.dialog("vacation", "[data-action=begin-vacation]")
        yield self.go(f"room/{self.lived_in.hosted}", ".qr")
        yield self.go(f"room/{self.lived_in.live}", "[value=decline]")
        yield self.press("show-chat", ".chatting")
        self.press("hide-chat", "main:not(.chatting)")
        yield from self.dialog("room")
        yield from self.dialog("phrases")
        yield self.press("person", "[data-action=report]", self.friend.id)
        yield from self.dialog("report", "[data-submit=report]")
        yield self.go(f"room/{self.lived_in.finished}", "[data-action=review]")
        yield self.go(f"room/{self.lived_in.by_post}", "[data-action=try-lines]")
        yield self.go(f"try/{self.lived_in.by_post}", "[data-placing]")
        yield self.go(f"room/{self.lived_in.deserted}", "[data-action=review]")
        yield self.go(f"handover/code/{self.lived_in.live}", "[data-action=take-over]")

    def _live_game(self):
        game = self.lived_in.site.game(self.me, self.friend, clock=LONGEST_CLOCK)
        socket = self.friend.enter(game.room)
        self.go(f"room/{game.room}", "#status [role=timer]")
        yield "first move"
        game.play(*X_WINS[:4])
        self.press("act", "[data-offer]", "draw")
        ok(self.friend.act(game.room, "takeback"))
        self.wait("[data-offer] + [data-offer]")
        yield "two offers"
        ok(self.friend.act(game.room, "decline"))
        self.wait("#status:not(:has([data-offer]))")
        yield "cooldown"
        ok(self.me.act(game.room, "resign"))
        ok(self.friend.act(game.room, "rematch"))
        self.wait("[data-offer^=rematch]")
        yield "rematch"
        socket.close()

    def _community(self):
        yield self.go("community", ".boards")
        yield from self.dialog("themes")
        yield self.go(f"puzzle/{self.lived_in.puzzle}", ".votes")
        yield from self.dialog("share-puzzle")
        self.go(f"puzzle/{self.lived_in.own_puzzle}", "[data-action=ask-to-remove]")
        yield from self.dialog("ask-to-remove")
        yield self.go(f"compose/{OPEN_THREE}", "[data-verdict]")
        yield from self.dialog("my-games")
        yield from self.dialog("publish")

    def _account(self):
        yield self.go("leaderboard", ".row")
        yield self.go(f"user/{self.friend.name}", ".rating-chart")
        yield self.go(f"user/{self.me.name}", ".rating-chart")
        yield self.go("inbox", ".switch")
        yield self.go("me", ".standing")
        yield self.go("history", "[data-game]")
        yield from self.dialog("history-filter", ".history-choice", "opponent")
        yield self.go(f"history/{self.friend.id}", ".head-to-head")
        yield self.go("game/nothing", ".no-games")
        yield self.go(f"game/{self.lived_in.online_game}", "[data-action=game-share]")
        yield self.press("game-share", "dialog[open] #game-link")
        yield from self.dialog("game-picture", ".poster")
        yield self.go(f"game/{self.lived_in.local_game}", "[data-action=game-share]")
        yield self.go("mistakes", "[data-mistake]")
        key = self.page.locator("[data-mistake]").first.get_attribute("data-mistake")
        self.go(f"mistakes/{key}", "[data-verdict=open]")
        yield "mistake"
        yield self.go("account", "[data-action=unignore]")
        yield from self.dialog("change-password")
        yield from self.dialog("delete")
        self.press("sign-out", "[data-action=register]")
