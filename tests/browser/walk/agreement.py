"""What must hold once all is quiet: nothing is lost or doubled, and pages show what is stored."""

import re
import time
from collections import Counter

from backend.wire.rooms import Status
from tests.browser.walk.person import PATIENCE


def is_in(tab, room):
    return tab.page.evaluate("location.hash") == f"#/room/{room}"


class Agreement:
    def __init__(self, site, room, people):
        self._site, self._room, self._people = site, room, people
        self.state = people[0].user.look(room)

    def reach(self, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while faults := list(self._faults()):
            assert time.monotonic() < deadline, "\n".join(faults)
            self._people[0].page.wait_for_timeout(50)

    def _faults(self):
        self._follow_the_game()
        for person in self._people:
            tabs = [tab for tab in person.tabs if person.is_online and is_in(tab, self._room)]
            for fault in self._undelivered(person, is_due=bool(tabs)):
                yield f"{person.role}: {fault}"
            for tab in tabs:
                shown = tab.page.evaluate("probe.room()")
                for fault in differences(shown, person.user.look(self._room)):
                    yield f"{person.role}, tab {person.tabs.index(tab) + 1}: {fault}"

    def _follow_the_game(self):
        before = self.state
        self.state = state = self._people[0].user.look(self._room)
        known = before.moves if before.game == state.game else state.moves[: state.dealt]
        made = [person.move for person in self._people]
        for ply in range(len(known), len(state.moves)):
            point = state.moves[ply]
            assert (state.game, state.moves[:ply], point) in made, f"no one played {point}"
        for person in self._people:
            if person.move:
                game, earlier, point = person.move
                is_open = (state.game, state.moves, state.status) == (game, earlier, Status.PLAYING)
                if not is_open:
                    # It has arrived, or else the game has ended or gone back without it.
                    person.move = None

    def _undelivered(self, person, *, is_due):
        query = "SELECT coalesce(text, phrase) FROM message WHERE room = ? AND author = ?"
        stored = Counter(text for (text,) in self._site.sql(query, self._room, person.user.id))
        said = Counter(person.said)
        yield from (f"the message {text!r} was doubled" for text in stored - said)
        if is_due:
            yield from (f"the message {text!r} was lost" for text in said - stored)
            if person.move:
                yield f"the move {person.move[-1]} was lost"


def differences(shown, state):
    """How a page's room differs from the server's `state` for the same person."""
    heard = (said.text or "" for said in state.chat if said.author.id not in state.ignored)
    moves = state.moves[: len(shown["stones"])] if shown["looks_back"] else state.moves
    expected = {
        "stones": {point: "xo"[ply % 2] for ply, point in enumerate(moves)},
        "may_move": state.may.move and not shown["looks_back"],
        "messages": re.findall(r"№\d+\.", " ".join(heard)),
        "waiting": False,
    }
    if not shown["looks_back"]:
        side = state.may.side
        theirs = (offer for offer in state.offers if side and offer.by is not side)
        expected["answers"] = sorted(offer.action.value for offer in theirs)
    for name, value in expected.items():
        if shown[name] != value:
            yield f"{name} is {shown[name]} on the page, and {value} on the server"
