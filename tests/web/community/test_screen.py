from tests.names import unique


def test_a_puzzle_is_made_found_solved_liked_and_withdrawn(site, open_tab):
    title, author = unique("title"), site.guest()
    maker = open_tab("compose/v=1&size=10&moves=d5a1e5a3f5j1g5j3", user=author)
    maker.press("step", -1).press("step", -1).sees("X wins in 2 moves")
    maker.press("publish").submit("publish", title=title).sees("Your puzzle is published!")
    solver = open_tab("community", user=site.guest()).sees(title).press("order", "best")
    assert solver.address == "community/order=best"
    assert f"#/{maker.address}" in solver.links("page")
    solver.go(maker.address).play("g5").sees("Right!")
    solver.play("c5" if "h5" in solver.stones else "h5").sees("Solved!", "status")
    solver.press("vote", 1).press("vote", 0)
    maker.press("close").press("ask-to-remove").press("confirm-removal").sees("has been deleted")
    solver.go(solver.address).sees("There is no such puzzle.")
