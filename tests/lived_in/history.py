"""Fills a site through its API. The same seed gives the same people, moves and messages."""

from contextlib import contextmanager
from itertools import product
from random import Random

from backend.games.ratings import LEADERS
from backend.wire.chat import CHAT_SHOWN, Phrase
from backend.wire.clocks import DAYS
from backend.wire.moderation import Offence
from engine.rules import COLUMNS, SIZES
from tests.backend.clients import PASSWORD, X_WINS, Site, ok
from tests.backend.puzzles.authors import publish
from tests.lived_in import (
    about,
    friends,
    lobby,
    moderation,
    openings,
    ratings,
    tournaments,
    writing,
)
from tests.server import Server
from web.py.moderation.report_views import EXCERPT_MAX

DAY = 24 * 3600
DAYS_OF_HISTORY = 40
GAMES_A_DAY = 5
LONGEST_CLOCK = {"seconds": 3 * 3600, "increment": 180}
# No five can be made on points that are two apart.
_SCATTERED = [f"{column}{row}" for column, row in product(COLUMNS[:15:2], range(1, 16, 2))]


@contextmanager
def lived_in_site(data, port=0):
    server = Server(data, time_travel=True, CARO_RATE_LIMITS="off")
    server.port = port
    server.skip(-DAYS_OF_HISTORY * DAY)
    with server, Site(server) as site:
        yield LivedIn(site)


class LivedIn:
    """`me` is a moderator, and has some of everything. `friend` is their usual opponent.

    The other attributes are the ids of rooms, games and puzzles that are worth a look.
    """

    def __init__(self, site, seed=0):
        self.site, self.random = site, Random(seed)
        self._people = [site.account(writing.name(number)) for number in range(LEADERS + 2)]
        self.me, self.friend, *self.others = self._people
        self._play_for_weeks()
        self._begin_correspondence()
        self._fill_the_lobby()
        self._crowd_a_room()
        self._publish_puzzles()
        self._fall_out()
        self._lose_an_opponent()
        self._play_at_home()
        for part in (openings, tournaments, friends, lobby, ratings, moderation, about):
            part.fill(self)

    @property
    def written(self):
        """All text that came from people, the longest first."""
        texts = (*writing.SENTENCES, *writing.LONG_MESSAGES, *writing.TITLES, *writing.NOTES)
        texts += tuple(text[:EXCERPT_MAX] for text in texts)
        names = (person.name for person in self._people)
        return sorted(filter(None, {*texts, *names}), key=len, reverse=True)

    def newcomer(self):
        self._people.append(self.site.account(writing.name(len(self._people))))
        return self._people[-1]

    def _game(self, host, opponent, length, **settings):
        return self.site.game(host, opponent, self.random.sample(_SCATTERED, length), **settings)

    def _play_for_weeks(self):
        pairs = list(zip(self.others[::2], self.others[1::2], strict=True))
        while len(pairs) < DAYS_OF_HISTORY * GAMES_A_DAY:
            regulars = self.others[: len(writing.NAMES)]
            pairs.append((self.me, self.random.choice([self.friend] * 3 + regulars)))
        self.random.shuffle(pairs)
        for number, (host, opponent) in enumerate(pairs, 1):
            by_post = host is self.me and number % 4 == 0
            game = self._game(host, opponent, 2, rated=True, clock={"days": 3} if by_post else None)
            ok(self.random.choice([host, opponent, opponent]).act(game.room, "resign"))
            if number % GAMES_A_DAY == 0:
                self.site.server.skip(DAY)
        self.finished = self.site.game(self.me, self.friend, X_WINS, rated=True).room
        self.online_game = self.me.look(self.finished).game

    def _begin_correspondence(self):
        for number, opponent in enumerate(self.others[:30]):
            clock = {"days": self.random.choice(DAYS)}
            room = self._game(self.me, opponent, self.random.randrange(2, 8), clock=clock).room
            if number % 3 == 0:
                ok(opponent.act(room, "draw" if number % 2 else "takeback"))
            if number % 4 == 0:
                socket = opponent.enter(room)
                socket.say(self.random.choice(writing.SENTENCES))
                socket.close()
        self.by_post = self._game(self.me, self.friend, 3, clock={"days": 3}).room
        ok(self.others[3].put("/me/vacation"))

    def _fill_the_lobby(self):
        clocks = [None, LONGEST_CLOCK, {"per_move": 3600}, {"days": 14}]
        for number, host in enumerate(self.others[:12]):
            settings = {"clock": clocks[number % len(clocks)], "rated": number % 3 == 0}
            # The lobby hides a room whose host is away.
            host.enter(host.open_room(listed=True, **settings))
            if number < 6:
                host.open_room(opponent=self.me.name, **settings)
        for host, opponent in zip(self.others[:6], self.others[6:], strict=False):
            self._game(host, opponent, 4, listed=True, clock=LONGEST_CLOCK)
        self.offered = self.friend.open_room(listed=True)
        self.friend.enter(self.offered)
        self.hosted = self.me.open_room()
        self.me.open_room(opponent=self.others[6].name, clock={"days": 7})
        refuser = self.others[7]
        ok(refuser.act(self.me.open_room(opponent=refuser.name, clock={"days": 7}), "close"))

    def _crowd_a_room(self):
        settings = {"clock": LONGEST_CLOCK, "listed": True, "shared_chat": True}
        self.live = self._game(self.me, self.friend, 40, **settings).room
        sockets = [person.enter(self.live) for person in self._people[:14]]
        for number in range(CHAT_SHOWN):
            socket = self.random.choice(sockets[:2] * 6 + sockets)
            if number % 10 == 0:
                socket.send("chat", phrase=self.random.choice(list(Phrase)).value)
                socket.settled()
            else:
                texts = writing.LONG_MESSAGES if number % 12 == 1 else writing.SENTENCES
                socket.say(self.random.choice(texts))
        sockets[0].close()
        for action in ("draw", "takeback"):
            ok(self.friend.act(self.live, action))

    def _publish_puzzles(self):
        authors = zip(self._people, writing.TITLES[:9], strict=False)
        puzzles = [publish(author, title=title).puzzle.id for author, title in authors]
        self.own_puzzle, self.puzzle = puzzles[0], puzzles[-1]

    def _fall_out(self):
        assert self.site.server.caro("moderator", "add", self.me.name).returncode == 0
        for number, person in enumerate(self.others[-len(writing.NAMES) :]):
            ok(self.me.ignore(person, "mute" if number % 2 else "block"))
        for accused, offence, note in zip(self.others, Offence, writing.NOTES, strict=False):
            report = {"user": accused.id, "offence": offence.value, "note": note}
            ok(self.friend.post("/reports", room=self.live, **report))
        ok(self.friend.post("/reports", user=self.others[6].id, offence="name", puzzle=self.puzzle))

    def _lose_an_opponent(self):
        leaver = self.site.account()
        self.deserted = self._game(self.me, leaver, 6, rated=True, clock={"days": 3}).room
        ok(leaver.post("/me/deletion", password=PASSWORD))

    def _play_at_home(self):
        """Twice against each level and twice as two people. Each ends by resignation."""
        games = []
        for number, level in enumerate([None, *range(1, 13)] * 2):
            # Sixteen points in a square hold no five.
            square = [f"{column}{row}" for column, row in product("defg", range(4, 8))]
            game = {
                "id": f"L{number:015}",
                "ended_at": self.site.server.now - number * DAY / 3,
                "size": SIZES[number % 3],
                "moves": self.random.sample(square, self.random.randrange(7, 16)),
                "result": self.random.choice(["x", "x", "o", "draw"]),
            }
            games.append(game | ({"level": level, "side": "x"} if level else {}))
        ok(self.me.post("/me/history", local=games))
        self.local_game = games[1]["id"]
