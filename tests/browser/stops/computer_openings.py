"""A balanced opening and Swap2 on the Play screen. It leaves a free game against the computer."""


def _begin(tour, opening, opponent="computer"):
    tour.press("setup", "dialog[open]")
    for action, value in (("next-opponent", opponent), ("next-opening", opening)):
        tour.press(action, f"[data-action={action}][value={value}][aria-pressed=true]", value)
    tour.press("start", "dialog:not([open])")


def stops(tour):
    _begin(tour, "balanced")
    tour.wait("[data-placing] [data-stone]")
    yield "balanced opening"
    _begin(tour, "swap2")
    tour.wait("[data-step=place_three]")
    yield "Swap2: the first three"
    tour.press("swap", "[data-action=local-choice]")
    yield "Swap2: the choice"
    tour.press("local-choice", "[data-step=place_two]", "place_two")
    yield "Swap2: two more"
    _begin(tour, "swap2", "person")
    tour.player.play("h8 h9 c3")
    tour.press("local-choice", "#seats .stone", "take_x")
    yield "Swap2: sides taken"
    _begin(tour, "free")
