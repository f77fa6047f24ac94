"""Two players and a spectator use one room, in an order that a seed decides."""

from random import Random

from backend.wire.rooms import Status
from engine.openings.rule import Opening
from engine.rules import COLUMNS
from tests.browser.player import DESKTOP, SMALL_PHONE
from tests.browser.walk.agreement import Agreement, is_in
from tests.browser.walk.network import Network
from tests.browser.walk.person import PROBE, Person
from tests.lived_in import writing

SIZE = 10
CLOCKS = (None, {"seconds": 3 * 3600, "increment": 5}, {"days": 3})
# These would part the three for good, begin a call, or come and go with the machine's speed.
AVOIDED = ("sign-out", "ignore block", "remove", "allow-spectators False", "voice", "act claim")
# Steps are dealt from this deck, so that one round of it has every kind.
DECK = {
    "move": 16,
    "chat": 5,
    "send_a_phrase": 2,
    "offer": 6,
    "resign": 1,
    "step_back": 2,
    "press_anything": 16,
    "go_elsewhere": 2,
    "go_back": 3,
    "go_forward": 2,
    "reload": 1,
    "change_tabs": 1,
    "lose_network": 1,
    "lose_the_answers": 1,
    "reload_offline": 1,
}


class Walk:
    """`diary` has a line for all that anyone did. `stack` closes the networks."""

    def __init__(self, site, visit, stack, seed):
        self._random, self.diary, self._offline_for = Random(seed), [], {}
        scripts = self._random.sample(range(len(writing.NAMES)), 3)
        users = [site.account(writing.name(script)) for script in scripts]
        clock = CLOCKS[seed % len(CLOCKS)]
        # Nine seeds in a row have every clock with every opening.
        opening = list(Opening)[seed // len(CLOCKS) % len(Opening)]
        terms = {"size": SIZE, "clock": clock, "opening": opening.value, "shared_chat": True}
        self._room = site.game(*users[:2], **terms).room
        self._people = []
        devices = {"host": SMALL_PHONE, "guest": DESKTOP, "spectator": SMALL_PHONE}
        for user, (role, device) in zip(users, devices.items(), strict=True):
            network = stack.enter_context(Network(site.server.port))
            options = {"script": PROBE, "origin": network.url, "reduced_motion": "reduce"}
            tab = visit(f"#/room/{self._room}", user=user, **options | device)
            self._people.append(Person(role, user, network, tab))
        self._players = self._people[:2]
        self._agreement = Agreement(site, self._room, self._people)
        self._settle()

    def steps(self, count):
        deck = []
        for number in range(1, count + 1):
            if not deck:
                deck = [name for name, copies in DECK.items() for _ in range(copies)]
                self._random.shuffle(deck)
            self.diary.append(f"{number}. {deck[-1]}")
            getattr(self, deck.pop())()
            self._settle()
            for person, left in list(self._offline_for.items()):
                self._offline_for[person] = left - 1
                if not left:
                    self._regain_network(person)
            yield number
        self.diary.append("Everyone comes back.")
        for person in list(self._offline_for):
            self._regain_network(person)
        for person in self._people:
            self._come_to_the_room(person)
        self._settle()

    def _note(self, person, deed):
        self.diary.append(f"    {person.role} {deed}")

    def _settle(self):
        for person in self._people:
            person.settle()
        self._agreement.reach()

    def _anyone(self):
        return self._random.choice(self._people)

    def _press(self, person, label):
        twice = self._random.random() < 0.3
        self._note(person, f"{'double-taps' if twice else 'presses'} {label}")
        person.press(label, twice=twice)

    def _press_one_of(self, person, *prefixes):
        """Whether there was a control whose label begins with one of these."""
        labels = [
            label
            for label in person.controls()
            if label.startswith(prefixes) and not label.startswith(AVOIDED)
        ]
        # The action first, so that a long row of like buttons counts once.
        if actions := list(dict.fromkeys(label.split()[0] for label in labels)):
            action = self._random.choice(actions)
            alike = [label for label in labels if label.split()[0] == action]
            self._press(person, self._random.choice(alike))
        return bool(actions)

    def _come_to_the_room(self, person):
        if person.has("dialog[open]"):
            self._press(person, "close")
        if not is_in(person.tab, self._room):
            self._note(person, "opens the room's link")
            person.tab.go(f"room/{self._room}")
            person.page.wait_for_selector("main.room")
            self._settle()

    def _come_to_the_controls(self, person):
        self._come_to_the_present(person)
        self._press_one_of(person, "hide-chat")

    def _on_turn(self):
        """The player to move, after a rematch if the game is over."""
        # One whose offer was declined may not make another yet, but may accept one.
        for player in self._players * 2:
            if self._agreement.state.status is not Status.PLAYING:
                self._regain_network(player)
                self._come_to_the_controls(player)
                self._press_one_of(player, "act rematch")
                self._settle()
        state = self._agreement.state
        mover = state.seat_on(state.actor).user.id
        return next(player for player in self._players if player.user.id == mover)

    def _come_to_the_present(self, person):
        self._come_to_the_room(person)
        if person.page.evaluate("probe.room().looks_back"):
            last = [label for label in person.controls() if label.startswith("view ")][-1]
            self._press(person, last)

    def _play(self, person):
        self._come_to_the_present(person)
        state, shown = self._agreement.state, person.page.evaluate("probe.room()")
        if state.offered:
            self._press_one_of(person, "hide-chat")
            self._press_one_of(person, "act take_", "act place_two")
            return
        # A page that is offline may be behind the game, and its move is then rightly refused.
        if person.move or not shown["may_move"] or {*shown["stones"]} != {*state.moves}:
            return
        if not person.user.look(self._room).may.move:
            return
        if person.has("[data-action=zoom][aria-pressed=true]"):
            self._press(person, "zoom")
        # Each side keeps mostly to a row of its own, so that some games end in a five.
        rows = [3 + len(state.moves) % 2] * 4 + list(range(1, SIZE + 1))
        points = [f"{column}{row}" for column in COLUMNS[:SIZE] for row in rows]
        point = self._random.choice([each for each in points if each not in state.moves])
        person.move = (state.game, state.moves, point)
        self._note(person, f"taps {point}")
        person.tab.point(point).click()
        person.page.wait_for_selector(f"[data-point={point}]:is([data-stone], [data-preview])")
        if person.has("[data-preview]"):
            self._press(person, "place")
        person.settle()

    def _write(self, person):
        self._come_to_the_room(person)
        if not person.has("#chat-text"):
            self._press_one_of(person, "show-chat")
        if person.has("#chat-text"):
            text = f"№{len(self.diary)}. {self._random.choice(writing.SENTENCES)}"
            self._note(person, f"writes {text.split()[0]}")
            person.tab.submit("chat", text=text)
            person.said.append(text)
            person.settle()

    def _cut_off(self, person):
        self._note(person, "loses the network")
        person.network.cut()
        self._offline_for[person] = self._random.randrange(4)

    def _regain_network(self, person):
        if self._offline_for.pop(person, None) is not None:
            self._note(person, "has the network again")
            person.regain_network()
            self._settle()

    def _ready_to_move(self):
        player = self._on_turn()
        self._regain_network(player)
        self._come_to_the_present(player)
        return self._on_turn()

    def _reload(self, person):
        self._note(person, "reloads")
        person.tab.reload()

    def _travel(self, direction):
        can_go = f"navigation.canGo{direction.title()}"
        if able := [person for person in self._people if person.page.evaluate(can_go)]:
            person = self._random.choice(able)
            self._note(person, f"goes {direction}")
            getattr(person.page, f"go_{direction}")()
            person.tab.ready()

    def move(self):
        self._play(self._on_turn())

    def chat(self):
        self._write(self._anyone())

    def send_a_phrase(self):
        self._come_to_the_room(person := self._anyone())
        if "phrases" not in person.controls():
            self._press_one_of(person, "show-chat")
        if self._press_one_of(person, "phrases"):
            self._press_one_of(person, "phrase ")

    def offer(self):
        """One player makes, answers or withdraws an offer, and often the other does so next."""
        for player in self._random.sample(self._players, self._random.choice([1, 2, 2])):
            self._come_to_the_controls(player)
            self._press_one_of(player, "act ")
            self._settle()

    def resign(self):
        self._come_to_the_controls(player := self._random.choice(self._players))
        if self._press_one_of(player, "resign"):
            self._press_one_of(player, "give-up")

    def step_back(self):
        self._come_to_the_controls(person := self._anyone())
        self._press_one_of(person, "step -1", "view 0")

    def press_anything(self):
        person = self._anyone()
        self._press_one_of(person, "")
        if person.has("dialog[open]"):
            self._press_one_of(person, "")

    def go_elsewhere(self):
        self._come_to_the_controls(person := self._anyone())
        self._press_one_of(person, "menu")
        self._press_one_of(person, "#/")

    def go_back(self):
        self._travel("back")

    def go_forward(self):
        self._travel("forward")

    def reload(self):
        self._reload(self._anyone())

    def change_tabs(self):
        person = self._random.choice(self._players)
        if len(person.tabs) == 1:
            self._note(person, "opens a second tab")
            person.tabs.append(person.tab.new_tab(f"#/room/{self._room}"))
        elif self._random.random() < 0.5:
            self._note(person, "turns to the other tab")
            person.tabs.reverse()
        else:
            self._note(person, "closes the tab")
            person.tabs.pop().page.close()

    def lose_network(self):
        self._cut_off(self._anyone())

    def lose_the_answers(self):
        """The server gets a move and a message, and the page does not learn that it did."""
        player = self._ready_to_move()
        self._note(player, "stops hearing from the server")
        player.network.loses_answers = True
        self._play(player)
        self._write(player)
        self._cut_off(player)

    def reload_offline(self):
        player = self._ready_to_move()
        self._cut_off(player)
        self._play(player)
        self._write(player)
        self._reload(player)
