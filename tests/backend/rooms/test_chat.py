from backend.wire.chat import CHAT_MAX, CHAT_SHOWN, Phrase
from backend.wire.errors import ErrorCode
from backend.wire.events import Changes, Updated
from backend.wire.sockets import Error
from tests.backend.clients import ok


def test_chat_stays_text_and_is_kept_across_a_reload(site):
    game = site.game()
    socket = game.host.enter(game.room)
    socket.say("<script>ສະບາຍດີ {} %s</script>")
    socket.say(None, phrase="good_luck")
    written, phrase = game.opponent.enter(game.room).state.chat
    assert (written.text, written.author.id) == ("<script>ສະບາຍດີ {} %s</script>", game.host.id)
    assert phrase.phrase is Phrase.GOOD_LUCK
    assert game.host.enter(game.host.open_room()).chat() == []


def test_spectators_read_the_players_only_while_the_host_shares(site):
    game, watcher = site.game(), site.guest()
    hosting, watching = game.host.enter(game.room), watcher.enter(game.room)
    before = watching.state
    hosting.say("private")
    hidden = watching.receive()
    assert hidden == Updated(before.seq + 1, hidden.at, Changes())
    assert game.opponent.enter(game.room).refused("configure", shared_chat=True) == "not_the_host"
    hosting.send("configure", shared_chat=True)
    hosting.say("shared")
    for socket in (watching, watcher.enter(game.room), watcher.enter(game.room, before)):
        assert socket.chat() == ["shared"]
    assert "private" not in site.stranger.get(f"/rooms/{game.room}").text


def test_players_do_not_read_spectators_during_a_rated_game(site):
    game = site.game(rated=True)
    playing, watching = game.host.enter(game.room), site.guest().enter(game.room)
    watching.say("play h8")
    assert site.stranger.enter(game.room).chat() == ["play h8"]
    ok(game.host.act(game.room, "abort"))
    watching.say("again?")
    assert playing.chat() == game.opponent.enter(game.room).chat() == ["again?"]


def test_a_message_sent_again_is_kept_once(site):
    game = site.game()
    for user in (game.host, game.host, game.opponent):
        socket = user.enter(game.room)
        socket.say(user.name, id="first")
    assert socket.chat() == [game.host.name, game.opponent.name]


def test_a_state_has_the_latest_messages(site):
    game = site.game()
    socket = game.host.enter(game.room)
    for number in range(CHAT_SHOWN + 1):
        socket.send("chat", text=str(number))
    assert socket.settled().chat == game.state.chat
    assert socket.state.chat[0].text == "1"


def test_bad_chat_is_refused(site):
    game = site.game()
    socket = game.host.enter(game.room)
    for text in ("", " \n", "x" * (CHAT_MAX + 1), "\x1b[2J"):
        socket.send("chat", text=text, id="mine")
        assert socket.next(Error) == Error(ErrorCode.BAD_TEXT, "chat", "mine")
    for fields in ({}, {"text": "a", "phrase": "oops"}, {"phrase": "?"}, {"text": "a", "id": ""}):
        assert socket.refused("chat", **fields) == "malformed"
    assert site.stranger.enter(game.room).refused("chat", text="hi") == "sign_in_needed"
    assert socket.chat() == []
    socket.say("🐉" * CHAT_MAX)
