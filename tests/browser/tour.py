"""Every screen and dialog, on one loaded page. A tour leaves all as it was, so it can be repeated.

What people have written here has no Latin letter, which sets it apart from untranslated text.
"""

from itertools import count

from playwright.sync_api import expect

from puzzles.lessons.library import LESSONS
from tests.backend.clients import PASSWORD, X_WINS, ok
from tests.backend.puzzles.authors import publish
from web.py.analysis.study import link_to_moves

LOST_BY_O = link_to_moves(15, ["h8", "h9", "i8", "a1", "j8", "a3", "k8", "g8", "l8"])
OPEN_THREE = link_to_moves(10, ["d5", "a1", "e5", "a3", "f5", "j1"])
TWO_GAMES = "(;GM[4]SZ[15]RE[W+];B[hh];W[aa];B[hg];W[ab];B[hf];W[ac];B[he];W[ad];B[hd])" * 2
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 10)))"
_SIDE_EFFECTS_OFF = {"caro.settings": '{"version":1,"confirm":"never","sound":"off"}'}
_numbers = count()


class Tour:
    """Iterating goes to each stop in turn, and gives its name."""

    def __init__(self, site, visit, **options):
        me, friend = site.account("ສົມສັກ ແກ້ວມະນີ"), site.account("Дмитрий")
        self.me, self.friend, other = me, friend, site.guest("ليلى")
        site.server.caro("moderator", "add", me.name)
        self.finished = site.game(me, friend, X_WINS, rated=True).room
        self.live = site.game(
            me, friend, ["h8", "h9"], clock={"seconds": 3600, "increment": 5}
        ).room
        self.by_post = site.game(me, friend, ["h8"], clock={"days": 3}).room
        self.watched = site.game(friend, other, ["h8"]).room
        self.offered = friend.open_room(listed=True)
        self.hosted = me.open_room()
        friend.open_room(opponent=me.name)
        friend.enter(self.live).say("Привет!")
        ok(friend.act(self.live, "draw"))
        ok(me.ignore(other, "mute"))
        ok(friend.post("/reports", user=other.id, offence="spam", note="Реклама"))
        self.own_puzzle = publish(me, title="ປິດສະໜາງ່າຍໆ").puzzle.id
        self.puzzle = publish(friend, title="Один ход").puzzle.id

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
        yield from self.offline()
        yield from self._walk(self._stranger, self._rooms, self._community, self._account)

    def offline(self):
        """The first part of the tour, which needs no server."""
        return self._walk(self._play, self._learning, self._analysis)

    def _walk(self, *legs):
        for leg in legs:
            for name in leg():
                self.page.evaluate(_PAINTED)
                yield name

    def _wait(self, selector):
        # Playwright's own waiting looks less and less often.
        self.page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)

    def _go(self, route, shows):
        self.page.evaluate(
            """(route) => new Promise((done) => {
                addEventListener("hashchange", () => requestAnimationFrame(done), { once: true });
                history.replaceState(null, "", "#/elsewhere");
                location.hash = `#/${route}`;
            })""",
            route,
        )
        self._wait(f"body:not(:has(dialog[open])) main {shows}")
        return route or "play"

    def _press(self, action, shows, value=None):
        control = f"[data-action='{action}']" + (f"[value='{value}']" if value else "")
        self._wait(control := f"{control}:enabled")
        self.page.locator(control).last.dispatch_event("click")
        self._wait(shows)
        return action

    def _dialog(self, action, shows="", value=None):
        yield self._press(action, f"dialog[open] {shows}", value)
        self._press("close", "dialog:not([open])")

    def _play(self):
        yield self._go("", "[data-placing]")
        for action in ("menu", "languages", "settings", "setup"):
            yield from self._dialog(action)
        self.player.play("h8")
        yield self._press("hint", "[data-reason]")
        yield from self._dialog("resign")
        self._press("resign", "dialog[open]")
        yield self._press("give-up", "[data-action=again]")
        self._press("again", "[data-placing]")

    def _learning(self):
        yield self._go("rules", ".steps")
        yield self._go("learn", ".chapters")
        lesson = next(iter(LESSONS.values()))
        yield self._go(f"learn/{lesson.id}", ".sentence")
        yield self._press("turn-to", "[data-action=hint]", len(lesson.steps))
        yield self._go("puzzles", ".today")
        yield self._go("puzzles/archive", ".month")
        yield self._go("puzzles/daily", "[data-verdict]")
        yield self._go("puzzles/theme/five", "[data-verdict]")
        yield self._press("solution", "[data-verdict=shown]")
        yield self._go("puzzles/failed", ".boards")
        yield self._go("quests", ".quest")
        yield self._go("quests/achievements", "[data-quest=friend]")
        yield self._go("quests/styles", ".styles")

    def _analysis(self):
        yield self._go(f"review/{LOST_BY_O}", ".moment")
        yield self._go(f"analysis/{link_to_moves(15, X_WINS[:8])}", ".candidates")
        yield from self._dialog("share")
        yield self._press("edit", "[data-action=brush]")
        self._press("cancel-edit", "[data-action=open]")
        yield self._press("open", "dialog[open]")
        self.page.fill("#game-text", TWO_GAMES)
        yield self._press("open-text", ".file-games")
        yield self._press("pick-game", "dialog[open] .primary")

    def _stranger(self):
        yield self._go(f"room/{self.offered}", "[data-submit=join]")
        yield self._go("room/nowhere", ".title")
        yield self._go(f"room/{self.watched}", "[data-action=nickname]")
        yield from self._dialog("nickname")
        yield self._go("account", "[data-action=register]")
        yield self._press("register", "[data-submit=register]")
        self.player.submit("register", name=f"ນ້ອຍ {next(_numbers)}", password=PASSWORD)
        self._wait("#recovery-code")
        yield "recovery-code"
        self._press("go-on", "dialog:not([open])")
        self._press("sign-out", "[data-action=register]")
        self._press("sign-in", "[data-submit=sign-in]")
        yield self._press("recover", "[data-submit=recover]")
        self._press("close", "dialog:not([open])")
        yield self._press("sign-in", "[data-submit=sign-in]")
        self.player.submit("sign-in", name=self.me.name, password=PASSWORD)
        self._wait("[data-action=sign-out]")

    def _rooms(self):
        yield self._go("online", f"[href$='{self.by_post}']")
        self._press("challenge", "dialog[open]")
        yield from self._dialog("room-clock", "[name=room-minutes]", "total")
        yield self._go("games", "[data-action=vacation]")
        yield self._go(f"room/{self.hosted}", ".qr")
        yield self._go(f"room/{self.live}", "[value=decline]")
        yield from self._dialog("room")
        yield from self._dialog("phrases")
        yield self._press("person", "[data-action=report]", self.friend.id)
        yield from self._dialog("report", "[data-submit=report]")
        yield self._go(f"room/{self.finished}", "[data-action=review]")
        yield self._go(f"room/{self.by_post}", "[data-action=try-lines]")
        yield self._go(f"try/{self.by_post}", "[data-placing]")
        yield self._go(f"handover/code/{self.live}", "[data-action=take-over]")

    def _community(self):
        yield self._go("community", ".boards")
        yield from self._dialog("themes")
        yield self._go(f"puzzle/{self.puzzle}", ".votes")
        yield from self._dialog("share-puzzle")
        self._go(f"puzzle/{self.own_puzzle}", "[data-action=ask-to-remove]")
        yield from self._dialog("ask-to-remove")
        yield self._go(f"compose/{OPEN_THREE}", "[data-verdict]")
        yield from self._dialog("my-games")
        yield from self._dialog("publish")

    def _account(self):
        yield self._go("leaderboard", ".row")
        yield self._go(f"user/{self.friend.name}", ".rating-chart")
        yield self._go("inbox", ".switch")
        yield self._go("moderation", "[data-action=ban]")
        yield self._go("account", "[data-action=unignore]")
        yield from self._dialog("change-password")
        yield from self._dialog("delete")
        self._press("sign-out", "[data-action=register]")
