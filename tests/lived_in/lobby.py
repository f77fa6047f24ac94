SEEKS = (
    {"size": 10, "clock": {"seconds": 180, "increment": 2}},
    {"clock": {"seconds": 600, "increment": 5}},
    {"size": 20, "clock": {"per_move": 60}, "rated": True, "opening": "swap2"},
)


def fill(lived_in):
    """People who look for a game, and suit neither each other nor any room."""
    for person, terms in zip(lived_in.others[40:], SEEKS, strict=False):
        home = person.home()
        home.send("seek", **terms)
        home.until(lambda state: state.seek)
